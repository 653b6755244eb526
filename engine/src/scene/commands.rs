//! The built-in commands. Components are given as a scene gives them, by their registered names.

use super::{Scene, spawn::registry_of};
use crate::{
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
        scene.amend(0, &self.components)?;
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
        let mut scene = Scene::of_entities(world, &[entity])?;
        let changed = scene.amend(0, &self.components)?;
        let is_staged = |kind: usize| {
            changed.contains(&kind) || scene.registry.kinds()[kind].name == "character"
        };
        let unchanged: Vec<usize> =
            (0..scene.columns.len()).filter(|kind| !is_staged(*kind)).collect();
        unchanged.into_iter().try_for_each(|kind| scene.columns[kind].amend(0, &Value::Null))?;
        // An animator is made for its character, which is staged for that even if it stays as it is.
        let kinds: Vec<usize> = (0..scene.columns.len())
            .filter(|kind| !scene.columns[*kind].rows().is_empty())
            .collect();
        let staged = scene.stage(world, &[self.entity])?;
        changed
            .iter()
            .filter(|kind| !kinds.contains(kind))
            .for_each(|kind| scene.columns[*kind].strip(world, entity));
        staged
            .into_iter()
            .zip(kinds)
            .filter(|(_, kind)| changed.contains(kind))
            .for_each(|(column, _)| column.finish(world, &[entity]));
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
