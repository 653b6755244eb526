//! A scene into a world, all or nothing; and a world into a scene.

use super::{
    Registry, Scene, stage,
    staged::{Components, Loading, Staged, bare_world, library_of},
};
use crate::{
    diagnostic::Result,
    world::{ChildOf, Entity, EntityId, Identity, World},
};
use hecs::{ColumnBatchBuilder, ColumnBatchType};
use rustc_hash::FxHashMap;

pub(super) fn registry_of(world: &World) -> Result<&Registry> {
    world.singleton().ok_or_else(bare_world)
}

/// Sorts entities into batches by the components that they have. Returns each one's batch too.
fn batches(staged: &[Box<dyn Staged>], count: usize) -> (Vec<ColumnBatchBuilder>, Vec<u32>) {
    let (mut batch_of, mut types) = (vec![0u32; count], vec![ColumnBatchType::new()]);
    for column in staged {
        let mut with_this = vec![0; types.len()];
        for row in column.rows() {
            let batch = &mut batch_of[*row as usize];
            if with_this[*batch as usize] == 0 {
                with_this[*batch as usize] = types.len() as u32;
                let mut larger = types[*batch as usize].clone();
                column.declare(&mut larger);
                types.push(larger);
            }
            *batch = with_this[*batch as usize];
        }
    }
    let mut sizes = vec![0; types.len()];
    for batch in &batch_of {
        sizes[*batch as usize] += 1;
    }
    let (mut builders, mut kept) = (Vec::new(), vec![0; types.len()]);
    for (index, (batch, size)) in
        types.into_iter().zip(sizes).enumerate().filter(|(_, (_, size))| *size > 0)
    {
        kept[index] = builders.len() as u32;
        builders.push(batch.into_batch(size));
    }
    for batch in &mut batch_of {
        *batch = kept[*batch as usize];
    }
    (builders, batch_of)
}

impl Scene {
    /// Every entity of a world, with its registered components, and the registered singletons.
    pub fn of(world: &World) -> Result<Self> {
        let entities = &world.entities();
        let mut scene = Self::new(registry_of(world)?, "the world");
        let rows: FxHashMap<Entity, u32> = entities.iter().copied().zip(0..).collect();
        scene.ids = entities.iter().map(|entity| world.id(*entity)).collect();
        scene.parents =
            entities.iter().map(|entity| rows.get(&world.parent(*entity)?).copied()).collect();
        scene.columns.iter_mut().try_for_each(|column| column.capture(world, entities))?;
        Ok(Self { is_saved: true, ..scene })
    }

    /// Gives entities other ids, in the references to them as well.
    pub(super) fn rename(&mut self, names: FxHashMap<EntityId, EntityId>) -> Result<()> {
        for id in self.ids.iter_mut().flatten() {
            *id = names.get(id).copied().unwrap_or(*id);
        }
        let mut referring =
            self.columns.iter_mut().zip(self.registry.kinds()).filter(|(_, kind)| kind.may_refer);
        EntityId::renaming(names, || referring.try_for_each(|(column, _)| column.reread()))
    }

    pub(super) fn stage(
        &mut self,
        world: &World,
        ids: &[EntityId],
    ) -> Result<Vec<Box<dyn Staged>>> {
        let mut staged = Vec::new();
        for column in self.columns.iter_mut().filter(|column| !column.rows().is_empty()) {
            let loading =
                Loading { world, ids, name: &self.name, is_saved: self.is_saved, staged: &staged };
            staged.push(column.stage(&loading)?);
        }
        Ok(staged)
    }

    /// Adds its entities to those of a world, and returns them in its own order, followed by those
    /// of its instances. If it fails, the world is as it was.
    ///
    /// An entity whose uuid the world already has gets another, and references within the scene follow.
    pub fn spawn(mut self, world: &mut World) -> Result<Vec<Entity>> {
        if !self.columns[Registry::INSTANCE].rows().is_empty() {
            self.flatten(library_of(world)?)?;
        }
        let serials = world.spawned()..world.spawned() + self.len() as u64;
        let is_taken = |id: &EntityId| world.find(*id).is_some();
        let taken =
            self.ids.iter().zip(0..).filter_map(|(id, row)| Some((id.filter(is_taken)?, row)));
        let names: FxHashMap<_, _> =
            taken.map(|(id, row)| (id, id.derive(world.unused_id(row).0.as_bytes()))).collect();
        if !names.is_empty() {
            self.rename(names).map_err(|fault| self.located(fault))?;
        }
        // A scene that this world has not made may still hold an id that it would make next.
        let own = if self.ids.contains(&None) { self.rows()? } else { FxHashMap::default() };
        let fresh = |row: u64| {
            std::iter::successors(Some(world.unused_id(row)), |id| Some(id.derive(b"again")))
                .find(|id| !own.contains_key(id) && !is_taken(id))
        };
        let ids: Vec<EntityId> =
            self.ids.iter().zip(0..).filter_map(|(id, row)| id.or_else(|| fresh(row))).collect();
        let mut staged = self.stage(world, &ids).map_err(|fault| self.located(fault))?;
        let identities =
            ids.iter().zip(serials).map(|(id, serial)| Identity { id: *id, serial }).collect();
        staged.push(Box::new(Components {
            rows: (0..self.len() as u32).collect(),
            values: identities,
        }));

        let (builders, batch_of) = batches(&staged, self.len());
        for column in &mut staged {
            column.fill(&builders, &batch_of);
        }
        let built: Result<Vec<_>, _> =
            builders.into_iter().map(ColumnBatchBuilder::build).collect();
        let built = built.map_err(|_| {
            self.error("an entity has two components of one type, under two names".to_owned())
        })?;
        let entities = world
            .spawn_batches(built, &batch_of, &ids)
            .map_err(|()| self.rows().err().unwrap_or_else(bare_world))?;
        let children = entities
            .iter()
            .zip(&self.parents)
            .filter_map(|(child, parent)| Some((*child, entities[(*parent)? as usize])));
        world.relate_all::<ChildOf>(children);
        for column in staged {
            column.finish(world, &entities);
        }
        stage::pose_from(world, entities.first().copied());
        Ok(entities)
    }
}
