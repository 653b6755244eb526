//! The meshes and models that the GPU holds. Their buffer fills front to back, and starts again once
//! full: refilling it costs no more than a frame in which everything is new.

use super::{
    arena::{Capacity, VEC4},
    models::{ModelSlot, Models},
};
use crate::diagnostic::Result;
use rustc_hash::FxHashMap;

pub(crate) struct Residents {
    /// Counts the times that it has started again.
    epoch: u64,
    meshes: FxHashMap<u64, u32>,
    /// In `vec4`s.
    uploaded: u64,
    /// What is to follow that.
    new: Vec<[u32; 4]>,
}

impl Residents {
    pub fn new() -> Self {
        Self { epoch: 1, meshes: FxHashMap::default(), uploaded: 0, new: Vec::new() }
    }

    pub fn forget(&mut self) {
        *self = Self { epoch: self.epoch + 1, ..Self::new() };
    }

    fn used(&self) -> u64 {
        self.uploaded + self.new.len() as u64
    }

    /// Finds or makes room for these models and their meshes.
    pub fn place(
        &mut self,
        slots: impl Iterator<Item = ModelSlot> + Clone,
        models: &mut Models,
        capacity: &mut Capacity,
    ) -> Result<()> {
        let had_any = self.uploaded > 0;
        self.add(slots.clone(), models, capacity.largest);
        if self.used() * VEC4 <= capacity.bytes {
            return Ok(());
        }
        if had_any {
            self.forget();
            self.add(slots, models, capacity.largest);
        }
        capacity.reserve_with_room(self.used() * VEC4).inspect_err(|_| self.forget())
    }

    /// It stops once it has more than `most_bytes`.
    fn add(
        &mut self,
        slots: impl Iterator<Item = ModelSlot>,
        models: &mut Models,
        most_bytes: u64,
    ) {
        for slot in slots {
            let kept = &mut models[slot];
            if kept.epoch == self.epoch {
                continue;
            }
            for mesh in &kept.model.meshes {
                if !self.meshes.contains_key(&mesh.id) {
                    self.meshes.insert(mesh.id, self.used() as u32);
                    self.new.extend_from_slice(&mesh.data);
                }
            }
            (kept.epoch, kept.address) = (self.epoch, self.used() as u32);
            kept.model.write(|mesh| self.meshes[&mesh.id], &mut self.new);
            if self.used() * VEC4 > most_bytes {
                return;
            }
        }
    }

    /// What is yet to be uploaded, with the byte that it starts at.
    pub fn take_new(&mut self) -> (u64, Vec<[u32; 4]>) {
        let start = self.uploaded * VEC4;
        self.uploaded = self.used();
        (start, std::mem::take(&mut self.new))
    }
}
