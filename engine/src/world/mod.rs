//! Entities and systems, on [`hecs`]. It knows nothing of characters: [`scene`](crate::scene) adds those.
//!
//! ```
//! use inkfolk::world::{Runs, Tick, With, World};
//!
//! struct Height(f32);
//! struct Falls;
//!
//! let mut world = World::new();
//! let apple = world.spawn((Height(3.0), Falls));
//! world.add_system(Runs::Timed, |world, seconds| {
//!     world.query_mut::<With<&mut Height, &Falls>>().for_each(|height| height.0 -= seconds);
//!     Ok(())
//! });
//! world.run(Tick::Timed(0.5));
//! assert_eq!(world.get::<Height>(apple).unwrap().0, 2.5);
//! ```

mod commands;
mod id;
mod observers;
mod relations;
mod systems;

pub use {
    commands::{Command, Commands, Recording},
    hecs::{self, Component, Entity, Query, With, Without},
    id::EntityId,
    observers::{Changed, ObserverId},
    relations::{ChildOf, Relation},
    systems::{Runs, SystemId, Tick},
};

use crate::diagnostic::{Diagnostic, Result};
use hecs::{DynamicBundle, QueryBorrow, QueryIter, QueryShared};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};

/// Every entity has one.
#[derive(Clone, Copy)]
pub(crate) struct Identity {
    pub id: EntityId,
    /// How many were spawned before it.
    pub serial: u64,
}

/// Entities with their components and relationships, singletons, and the systems that run on them.
#[derive(Default)]
pub struct World {
    ecs: hecs::World,
    by_id: FxHashMap<EntityId, Entity>,
    ids: id::IdSource,
    spawned: u64,
    singletons: FxHashMap<TypeId, Box<dyn Any + Send + Sync>>,
    relations: relations::Relations,
    observers: observers::Observers,
    commands: commands::Queue,
    systems: systems::Systems,
    errors: Vec<Diagnostic>,
}

fn gone() -> Diagnostic {
    Diagnostic::error("this entity is not in the world")
}

impl World {
    /// One with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an entity with a tuple of components.
    pub fn spawn(&mut self, components: impl DynamicBundle) -> Entity {
        let id = self.unused_id(0);
        let mut builder = hecs::EntityBuilder::new();
        let entity = self.ecs.spawn(
            builder.add_bundle(components).add(Identity { id, serial: self.spawned }).build(),
        );
        self.spawned += 1;
        self.ids.count = self.ids.count.wrapping_add(1);
        self.by_id.insert(id, entity);
        self.observers.touch(entity);
        entity
    }

    /// The id for the entity that is spawned after `skipped` others.
    pub(crate) fn unused_id(&self, skipped: u64) -> EntityId {
        let mut id = self.ids.seed.derive(&self.ids.count.wrapping_add(skipped).to_le_bytes());
        while self.by_id.contains_key(&id) {
            id = id.derive(&[]);
        }
        id
    }

    /// The serial number of the next entity.
    pub(crate) fn spawned(&self) -> u64 {
        self.spawned
    }

    /// Each batch has an [`Identity`] column, whose serials together go on from [`Self::spawned`]
    /// in the order of `ids`. `batch_of` gives the batch of each.
    ///
    /// None of the ids is in use. If two of them are the same, it fails and adds nothing.
    pub(crate) fn spawn_batches(
        &mut self,
        batches: Vec<hecs::ColumnBatch>,
        batch_of: &[u32],
        ids: &[EntityId],
    ) -> Result<Vec<Entity>, ()> {
        let spawn = |batch| Vec::from_iter(self.ecs.spawn_column_batch(batch)).into_iter();
        let mut spawned: Vec<_> = batches.into_iter().map(spawn).collect();
        let entities: Vec<Entity> =
            batch_of.iter().filter_map(|batch| spawned[*batch as usize].next()).collect();
        let expected = self.len() + ids.len();
        self.by_id.reserve(ids.len());
        self.by_id.extend(ids.iter().copied().zip(entities.iter().copied()));
        if self.len() != expected {
            for (id, entity) in ids.iter().zip(entities) {
                self.by_id.remove(id);
                self.ecs.despawn(entity).ok();
            }
            return Err(());
        }
        entities.iter().for_each(|entity| self.observers.touch(*entity));
        self.spawned += ids.len() as u64;
        // An id that a loaded scene once had, and still refers to, must not come up again.
        self.ids.seed =
            self.ids.seed.derive(bytemuck::cast_slice(&ids[ids.len().saturating_sub(4)..]));
        self.ids.count = self.ids.count.wrapping_add(ids.len() as u64);
        Ok(entities)
    }

    /// Removes an entity with its relationships, and all that it owns, such as its children.
    pub fn despawn(&mut self, entity: Entity) -> Result<()> {
        self.id(entity).ok_or_else(gone)?;
        let mut doomed = vec![entity];
        while let Some(entity) = doomed.pop() {
            let Some(id) = self.id(entity) else { continue };
            self.by_id.remove(&id);
            self.ecs.despawn(entity).map_err(|_| gone())?;
            self.relations.forget(entity, &mut doomed);
            self.observers.touch(entity);
        }
        Ok(())
    }

    /// Whether an entity is still here. One that has gone never comes back.
    pub fn contains(&self, entity: Entity) -> bool {
        self.ecs.contains(entity)
    }

    /// How many entities it has.
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    /// Whether it has no entities.
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Every entity, in the order spawned.
    pub fn entities(&self) -> Vec<Entity> {
        let mut all: Vec<_> = self
            .ecs
            .query::<(&Identity, Entity)>()
            .iter()
            .map(|(own, entity)| (own.serial, entity))
            .collect();
        all.sort_unstable();
        all.into_iter().map(|(_, entity)| entity).collect()
    }

    /// The id that an entity has in files and commands.
    pub fn id(&self, entity: Entity) -> Option<EntityId> {
        self.get::<Identity>(entity).map(|identity| identity.id)
    }

    /// The entity that has an id.
    pub fn find(&self, id: EntityId) -> Option<Entity> {
        self.by_id.get(&id).copied()
    }

    /// Gives an entity a component, in place of any that it has of that type.
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) -> Result<()> {
        self.ecs.insert_one(entity, component).map_err(|_| gone())?;
        self.observers.modify(entity, TypeId::of::<T>());
        Ok(())
    }

    /// Takes a component away.
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        self.ecs
            .remove_one(entity)
            .ok()
            .inspect(|_| self.observers.modify(entity, TypeId::of::<T>()))
    }

    /// One of an entity's components.
    pub fn get<T: Component>(&self, entity: Entity) -> Option<hecs::Ref<'_, T>> {
        self.ecs.get::<&T>(entity).ok()
    }

    /// The same, to change. Observers hear of it as modified.
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        self.query_one_mut::<&mut T>(entity)
    }

    /// A query of one entity.
    pub fn query_one_mut<Q: Query>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let item = self.ecs.query_one_mut::<Q>(entity).ok()?;
        observers::written::<Q>(|component| self.observers.modify(entity, component));
        Some(item)
    }

    /// Reads all entities that have some components: `query::<(Entity, &A, &B)>().iter()`.
    pub fn query<Q: Query + QueryShared>(&self) -> QueryBorrow<'_, Q> {
        self.ecs.query()
    }

    /// The same, and may change them. Observers hear of every component that it has as `&mut`.
    pub fn query_mut<Q: Query>(&mut self) -> QueryIter<'_, Q> {
        self.will_write::<Q>();
        self.ecs.query_mut::<Q>().into_iter()
    }

    pub(crate) fn will_write<Q: Query>(&mut self) {
        observers::written::<Q>(|component| {
            if self.observers.watch(component) {
                let mut matching = self.ecs.query::<With<Entity, Q>>();
                matching.iter().for_each(|entity| self.observers.modify(entity, component));
            }
        });
    }

    /// Writing through this goes unobserved, unless [`Self::will_write`] has been called.
    pub(crate) fn ecs(&self) -> &hecs::World {
        &self.ecs
    }

    /// Sets the one value of this type that belongs to no entity.
    pub fn set_singleton<T: Component>(&mut self, value: T) {
        self.singletons.insert(TypeId::of::<T>(), Box::new(value));
    }

    /// The singleton of this type.
    pub fn singleton<T: Component>(&self) -> Option<&T> {
        self.singletons.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The same, to change.
    pub fn singleton_mut<T: Component>(&mut self) -> Option<&mut T> {
        self.singletons.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// Takes the singleton of this type away.
    pub fn remove_singleton<T: Component>(&mut self) -> Option<T> {
        self.singletons.remove(&TypeId::of::<T>())?.downcast().ok().map(|value| *value)
    }

    /// The errors of the systems and commands that have failed since the last call.
    pub fn take_errors(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.errors)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "World({} entities)", self.len())
    }
}
