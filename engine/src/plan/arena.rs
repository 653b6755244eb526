//! How large each buffer must be, and where in one the things lie that last from frame to frame.

use crate::diagnostic::{Diagnostic, Result};
use rustc_hash::FxHashMap;
use std::{collections::hash_map::Entry, hash::Hash};

/// The size of a `vec4`, in which addresses count.
pub(super) const VEC4: u64 = 16;

/// Sizes are multiples of this many bytes.
const STEP: u64 = 1 << 16;

/// The size of a buffer that only grows. Growing loses what it held.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub bytes: u64,
    pub largest: u64,
}
impl Capacity {
    pub fn new(largest: u64) -> Self {
        Self { bytes: STEP, largest: largest / VEC4 * VEC4 }
    }

    /// Grows with room to spare, so that a scene which sways does not grow it again.
    pub fn reserve(&mut self, bytes: u64) -> Result<()> {
        if bytes > self.largest {
            let message = format!(
                "this picture needs a buffer of {} MiB, and the GPU allows {} MiB",
                bytes >> 20,
                self.largest >> 20
            );
            return Err(
                Diagnostic::error(message).help("simplify the drawing, or split it into parts")
            );
        }
        if bytes > self.bytes {
            self.bytes = (bytes + bytes / 8).next_multiple_of(STEP).min(self.largest);
        }
        Ok(())
    }

    /// The same for a cache. With more room, what stays the same is seldom lost to what changes.
    pub fn reserve_with_room(&mut self, bytes: u64) -> Result<()> {
        self.reserve(bytes.max((bytes + bytes / 2).min(self.largest)))
    }
}

/// A cache in one buffer. It fills front to back, and starts again once full: refilling it costs
/// no more than a frame in which everything is new.
#[derive(Default)]
pub(super) struct Arena<Key> {
    addresses: FxHashMap<Key, u32>,
    used: u64,
    /// By the last batch that was tried beside what it held.
    last_added: u64,
    /// Of the last batch.
    pub placement: Placement,
}

/// Where each of a batch's items lies in an arena.
#[derive(Default)]
pub(super) struct Placement {
    pub addresses: Vec<u32>,
    /// The items that must be written. They lie one after another.
    pub new: Vec<usize>,
}

impl<Key: Hash + Eq> Arena<Key> {
    pub fn forget(&mut self) {
        self.addresses.clear();
        self.used = 0;
    }

    /// Finds or makes room for every key, given with its size, and for `passing` more that are not kept.
    /// Returns where those start.
    pub fn place(
        &mut self,
        items: impl Iterator<Item = (Key, u32)> + Clone,
        passing: u64,
        capacity: &mut Capacity,
    ) -> Result<u32> {
        let (before, room) = (self.used, (capacity.bytes / VEC4).saturating_sub(passing));
        // While every batch is all new, looking for room that is not there would double the work.
        let is_hopeless = before + self.last_added > room
            && !items.clone().take(8).any(|(key, _)| self.addresses.contains_key(&key));
        if !is_hopeless {
            self.assign(items.clone());
            self.last_added = self.used - before;
        }
        if is_hopeless || (self.used + passing) * VEC4 > capacity.bytes {
            self.forget();
            self.assign(items);
            capacity.reserve_with_room((self.used + passing) * VEC4)?;
        }
        Ok(self.used as u32)
    }

    fn assign(&mut self, items: impl Iterator<Item = (Key, u32)>) {
        self.placement.addresses.clear();
        self.placement.new.clear();
        for (index, (key, size)) in items.enumerate() {
            let address = match self.addresses.entry(key) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(vacant) => {
                    let address = *vacant.insert(self.used as u32);
                    self.placement.new.push(index);
                    self.used += u64::from(size);
                    address
                }
            };
            self.placement.addresses.push(address);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a new buffer holds.
    const ROOM: u32 = (STEP / VEC4) as u32;

    fn place(
        arena: &mut Arena<char>,
        capacity: &mut Capacity,
        items: &[(char, u32)],
    ) -> (Vec<u32>, Vec<usize>) {
        arena.place(items.iter().copied(), 0, capacity).unwrap();
        (arena.placement.addresses.clone(), arena.placement.new.clone())
    }

    #[test]
    fn what_is_there_already_keeps_its_address_and_is_not_written_again() {
        let (arena, capacity) = (&mut Arena::default(), &mut Capacity::new(1 << 20));
        assert_eq!(
            place(arena, capacity, &[('a', 10), ('b', 5), ('a', 10)]),
            (vec![0, 10, 0], vec![0, 1])
        );
        assert_eq!(
            place(arena, capacity, &[('c', 1), ('b', 5), ('d', 2)]),
            (vec![15, 10, 16], vec![0, 2])
        );
        assert_eq!(capacity.bytes, STEP);
    }

    #[test]
    fn a_full_arena_starts_again_with_only_the_batch() {
        let (arena, capacity) = (&mut Arena::default(), &mut Capacity::new(1 << 20));
        place(arena, capacity, &[('a', ROOM - 10), ('b', 5)]);
        assert_eq!(place(arena, capacity, &[('b', 5), ('c', 20)]), (vec![0, 5], vec![0, 1]));
        assert_eq!(capacity.bytes, STEP);
    }

    #[test]
    fn growing_loses_the_buffer_so_all_is_written_again() {
        let (arena, capacity) = (&mut Arena::default(), &mut Capacity::new(1 << 20));
        place(arena, capacity, &[('a', 5)]);
        assert_eq!(place(arena, capacity, &[('a', 5), ('b', ROOM)]).1, [0, 1]);
        assert!(capacity.bytes >= STEP * 3 / 2);
    }

    #[test]
    fn a_batch_may_fill_the_largest_buffer_and_no_more() {
        let (arena, capacity) = (&mut Arena::default(), &mut Capacity::new(2 * STEP));
        place(arena, capacity, &[('a', 2 * ROOM)]);
        assert_eq!(capacity.bytes, 2 * STEP);
        assert!(arena.place([('b', 2 * ROOM + 1)].into_iter(), 0, capacity).is_err());
    }
}
