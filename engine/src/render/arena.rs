//! GPU memory that lasts from frame to frame.

use crate::{
    diagnostic::{Diagnostic, Result},
    gpu::{Buffer, Gpu, Memory},
};
use rustc_hash::FxHashMap;
use std::{collections::hash_map::Entry, hash::Hash};

/// The size of a `vec4`, in which addresses count.
pub(super) const UNIT: u64 = 16;

/// A storage buffer that only grows. Growing loses what it held.
pub(super) struct Scratch {
    pub buffer: Buffer,
}

impl Scratch {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { buffer: Buffer::new(gpu, 1 << 16, Memory::Device)? })
    }

    /// Grows with room to spare, so that a scene which sways does not grow it again.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: u64) -> Result<()> {
        let largest = gpu.largest_buffer() / UNIT * UNIT;
        if bytes > largest {
            let message = format!(
                "this picture needs a buffer of {} MiB, and the GPU allows {} MiB",
                bytes >> 20,
                largest >> 20
            );
            return Err(
                Diagnostic::error(message).help("simplify the drawing, or split it into parts")
            );
        }
        if bytes > self.buffer.size() {
            self.buffer = Buffer::new(
                gpu,
                (bytes + bytes / 8).next_multiple_of(1 << 16).min(largest),
                Memory::Device,
            )?;
        }
        Ok(())
    }
}

/// A cache in one buffer. It fills front to back, and starts again once full: refilling it costs
/// no more than a frame in which everything is new.
pub(super) struct Arena<Key> {
    pub memory: Scratch,
    addresses: FxHashMap<Key, u32>,
    used: u64,
    /// By the last batch that was tried beside what it held.
    last_added: u64,
}

/// Where each of a batch's items lies in an arena.
#[derive(Default)]
pub(super) struct Placement {
    pub addresses: Vec<u32>,
    /// The items that must be written. They lie one after another.
    pub new: Vec<usize>,
}

impl<Key: Hash + Eq> Arena<Key> {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            memory: Scratch::new(gpu)?,
            addresses: FxHashMap::default(),
            used: 0,
            last_added: 0,
        })
    }

    pub fn forget(&mut self) {
        self.addresses.clear();
        self.used = 0;
    }

    /// Finds or makes room for every key, given with its size.
    pub fn place(
        &mut self,
        gpu: &Gpu,
        items: impl Iterator<Item = (Key, u32)> + Clone,
        placement: &mut Placement,
    ) -> Result<()> {
        let (before, capacity) = (self.used, self.memory.buffer.size() / UNIT);
        // While every batch is all new, looking for room that is not there would double the work.
        let is_hopeless = before + self.last_added > capacity
            && !items.clone().take(8).any(|(key, _)| self.addresses.contains_key(&key));
        if !is_hopeless {
            self.assign(items.clone(), placement);
            self.last_added = self.used - before;
        }
        if is_hopeless || self.used > capacity {
            self.forget();
            self.assign(items, placement);
            // With room to spare, what stays the same is seldom lost to what changes.
            let needed = self.used * UNIT;
            self.memory
                .reserve(gpu, needed.max((needed + needed / 2).min(gpu.largest_buffer() - UNIT)))?;
        }
        Ok(())
    }

    fn assign(&mut self, items: impl Iterator<Item = (Key, u32)>, placement: &mut Placement) {
        placement.addresses.clear();
        placement.new.clear();
        for (index, (key, size)) in items.enumerate() {
            placement.addresses.push(match self.addresses.entry(key) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(vacant) => {
                    placement.new.push(index);
                    self.used += u64::from(size);
                    *vacant.insert((self.used - u64::from(size)) as u32)
                }
            });
        }
    }
}
