//! What every kind of value hands to spawning, and is handed by it.

use crate::{
    diagnostic::{Diagnostic, Result},
    part::Library,
    source::Entry,
    world::{Component, Entity, EntityId, World},
};
use hecs::{ColumnBatchBuilder, ColumnBatchType};
use std::any::Any;

/// The paths that are typed in a value, and the folder that they start from.
pub(super) struct FileRef<'a> {
    pub paths: Vec<&'a mut String>,
    pub folder: &'a mut Option<Entry>,
}

/// The paths in commands, which have no folder, start from the top of the library's files: on disk,
/// the current folder.
pub(super) fn folder_or_top(folder: &Option<Entry>, library: &Library) -> Entry {
    folder.clone().unwrap_or_else(|| library.entry("".as_ref()))
}

/// Live values that are ready to go into a world, which can no longer fail.
pub(super) trait Staged: Any {
    /// The entities that get a component from it.
    fn rows(&self) -> &[u32] {
        &[]
    }
    fn declare(&self, _batch: &mut ColumnBatchType) {}
    fn fill(&mut self, _batches: &[ColumnBatchBuilder], _batch_of: &[u32]) {}
    /// Adds what has not gone into batches, now that the entities exist.
    fn finish(self: Box<Self>, world: &mut World, entities: &[Entity]);
}

pub(super) struct Components<T> {
    pub rows: Vec<u32>,
    pub values: Vec<T>,
}

impl<T> Components<T> {
    pub fn push(&mut self, row: u32, value: T) {
        self.rows.push(row);
        self.values.push(value);
    }
}

impl<T: Component> Staged for Components<T> {
    fn rows(&self) -> &[u32] {
        &self.rows
    }

    fn declare(&self, batch: &mut ColumnBatchType) {
        batch.add::<T>();
    }

    fn fill(&mut self, batches: &[ColumnBatchBuilder], batch_of: &[u32]) {
        let mut writers: Vec<_> = batches.iter().map(ColumnBatchBuilder::writer::<T>).collect();
        for (row, value) in self.rows.iter().zip(self.values.drain(..)) {
            writers[batch_of[*row as usize] as usize].as_mut().map(|writer| writer.push(value));
        }
    }

    fn finish(self: Box<Self>, world: &mut World, entities: &[Entity]) {
        for (row, value) in self.rows.into_iter().zip(self.values) {
            world.insert(entities[row as usize], value).ok();
        }
    }
}

type Work = dyn FnOnce(&mut World, &[Entity]);

pub(super) struct Later(Box<Work>);

impl Later {
    pub fn new(work: impl FnOnce(&mut World, &[Entity]) + 'static) -> Box<Self> {
        Box::new(Self(Box::new(work)))
    }
}

impl Staged for Later {
    fn finish(self: Box<Self>, world: &mut World, entities: &[Entity]) {
        self.0(world, entities);
    }
}

/// What staging a column may look at.
pub(super) struct Loading<'a> {
    pub world: &'a World,
    pub ids: &'a [EntityId],
    /// What messages call the scene.
    pub name: &'a str,
    /// It is a saved world, so what it names may have gone through no fault of its own.
    pub is_saved: bool,
    pub staged: &'a [Box<dyn Staged>],
}

impl Loading<'_> {
    pub fn library(&self) -> Result<&Library> {
        library_of(self.world)
    }

    /// The column of a kind that is registered earlier.
    pub fn earlier<S: Staged>(&self) -> Option<&S> {
        self.staged.iter().find_map(|staged| (&**staged as &dyn Any).downcast_ref())
    }
}

pub(super) fn bare_world() -> Diagnostic {
    Diagnostic::error("this world has no library or registry")
        .help("make it with `scene::new_world`")
}

pub(super) fn library_of(world: &World) -> Result<&Library> {
    world.singleton().ok_or_else(bare_world)
}
