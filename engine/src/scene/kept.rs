//! What a saved world has and the library lacks. It stays on its entity as data, is saved again, and
//! comes to life if a reload brings what it needs.

use super::staged::{Components, Staged};
use crate::world::{Component, Entity, World};
use hecs::{ColumnBatchBuilder, ColumnBatchType};

/// A component's data, on an entity that cannot have the component.
pub(super) struct Kept<D>(pub D);

/// A column of which some values are live, and the others only kept.
pub(super) struct WithKept<T, D> {
    pub live: Components<T>,
    pub kept: Components<Kept<D>>,
}

impl<T: Component, D: Component> WithKept<T, D> {
    pub fn new(rows: &[u32], values: impl IntoIterator<Item = Result<T, D>>) -> Box<Self> {
        let mut live = Components { rows: Vec::new(), values: Vec::with_capacity(rows.len()) };
        let mut kept = Components { rows: Vec::new(), values: Vec::new() };
        for (row, value) in rows.iter().zip(values) {
            match value {
                Ok(value) => live.push(*row, value),
                Err(data) => kept.push(*row, Kept(data)),
            }
        }
        Box::new(Self { live, kept })
    }

    pub fn strip(world: &mut World, entity: Entity) {
        world.remove::<T>(entity);
        world.remove::<Kept<D>>(entity);
    }
}

impl<T: Component, D: Component> Staged for WithKept<T, D> {
    fn rows(&self) -> &[u32] {
        self.live.rows()
    }

    fn declare(&self, batch: &mut ColumnBatchType) {
        self.live.declare(batch);
    }

    fn fill(&mut self, batches: &[ColumnBatchBuilder], batch_of: &[u32]) {
        self.live.fill(batches, batch_of);
    }

    fn finish(self: Box<Self>, world: &mut World, entities: &[Entity]) {
        let Self { live, kept } = *self;
        for row in live.rows.iter().take(live.values.len()) {
            world.remove::<Kept<D>>(entities[*row as usize]);
        }
        for row in &kept.rows {
            world.remove::<T>(entities[*row as usize]);
        }
        Box::new(live).finish(world, entities);
        Box::new(kept).finish(world, entities);
    }
}
