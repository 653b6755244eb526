//! The built-in commands. Components are given as a scene gives them, by their registered names.

use super::{Registry, Scene, amend::Amending, spawn::registry_of};
use crate::{
    animation::Animator,
    character::Character,
    diagnostic::{Diagnostic, Result},
    world::{ChildOf, Command, Entity, EntityId, World},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) fn register(world: &mut World) {
    world.register_command::<Spawn>();
    world.register_command::<Despawn>();
    world.register_command::<Set>();
    world.register_command::<SetParent>();
}

fn find(world: &World, id: EntityId) -> Result<Entity> {
    world.find(id).ok_or_else(|| Diagnostic::error(format!("no entity has the uuid {id}")))
}

/// Adds an entity.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Spawn {
    /// Give one so that later commands can name it.
    pub id: Option<EntityId>,
    /// Its parent.
    pub parent: Option<EntityId>,
    /// A map of components.
    pub components: Value,
}

impl Command for Spawn {
    const NAME: &str = "spawn";

    fn apply(self, world: &mut World) -> Result<()> {
        if let Some(id) = self.id.filter(|id| world.find(*id).is_some()) {
            return Err(Diagnostic::error(format!("an entity already has the uuid {id}")));
        }
        let parent = self.parent.map(|parent| find(world, parent)).transpose()?;
        let mut scene = Scene {
            ids: vec![self.id],
            parents: vec![None],
            ..Scene::new(registry_of(world)?, "a command")
        };
        scene.amend(
            0,
            &self.components,
            Amending { library: world.singleton(), is_command: true },
        )?;
        let child = scene.spawn(world)?[0];
        parent.map_or(Ok(()), |parent| world.relate::<ChildOf>(child, parent))
    }
}

/// Removes an entity, with its children.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Despawn(pub EntityId);

impl Command for Despawn {
    const NAME: &str = "despawn";

    fn apply(self, world: &mut World) -> Result<()> {
        world.despawn(find(world, self.0)?)
    }
}

/// Changes an entity's components. If it fails, none has changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Set {
    /// Which.
    pub entity: EntityId,
    /// A map of components, whose keys are merged into those that it has. Null removes one.
    pub components: Value,
}

impl Command for Set {
    const NAME: &str = "set";

    fn apply(self, world: &mut World) -> Result<()> {
        let entity = find(world, self.entity)?;
        let registry = registry_of(world)?;
        let mut scene = Scene {
            ids: vec![Some(self.entity)],
            parents: vec![None],
            ..Scene::new(registry, "a command")
        };
        let mut changed = Vec::new();
        for name in self.components.as_object().into_iter().flat_map(|components| components.keys())
        {
            changed.push(registry.find(name.as_bytes(), false)?);
        }
        // An animator that was only kept comes to life with its character.
        let is_replaced = self.components.get("character").is_some_and(|change| !change.is_null());
        if is_replaced && world.get::<Animator>(entity).is_none() {
            changed.push(Registry::ANIMATOR);
        }
        // An animator is made for its character, which is staged for that even if it stays as it is.
        let needed = changed.contains(&Registry::ANIMATOR).then_some(Registry::CHARACTER);
        for kind in changed.iter().copied().chain(needed) {
            scene.columns[kind].capture(world, &[entity])?;
        }
        scene.amend(
            0,
            &self.components,
            Amending { library: world.singleton(), is_command: true },
        )?;

        let kinds: Vec<usize> = (0..scene.columns.len())
            .filter(|kind| !scene.columns[*kind].rows().is_empty())
            .collect();
        let staged = scene.stage(world, &[self.entity])?;
        let posed =
            world.get::<Character>(entity).filter(|_| is_replaced).map(|old| (*old).clone());
        for kind in changed.iter().filter(|kind| !kinds.contains(kind)) {
            scene.columns[*kind].strip(world, entity);
        }
        for (column, kind) in staged.into_iter().zip(kinds) {
            if changed.contains(&kind) {
                column.finish(world, &[entity]);
            }
        }
        if let Some(old) = posed
            && let Some(character) = world.get_mut::<Character>(entity)
        {
            character.take_pose_of(&old);
        }
        Ok(())
    }
}

/// Gives an entity a parent, or none.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SetParent {
    /// Which.
    pub child: EntityId,
    /// Its new parent.
    pub parent: Option<EntityId>,
}

impl Command for SetParent {
    const NAME: &str = "set_parent";

    fn apply(self, world: &mut World) -> Result<()> {
        let child = find(world, self.child)?;
        if let Some(parent) = self.parent {
            return world.relate::<ChildOf>(child, find(world, parent)?);
        }
        world.parent(child).map(|parent| world.unrelate::<ChildOf>(child, parent));
        Ok(())
    }
}
