//! Characters in a world, and worlds in files. `docs/scenes.md` gives the forms.
//!
//! ```
//! use inkfolk::{Folders, Frame, Library, scene::{self, Registry, Scene}, world::Tick};
//!
//! #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! struct Health(u32);
//!
//! let registry = Registry::default().component::<Health>("health");
//! let mut world = scene::new_world(&Library::open(&Folders::default())?, &registry);
//! let text = "entities: [components: {character: {race: human}, animator: {clip: walk}, health: 3}]";
//! Scene::from_yaml(&registry, text, "hero.yaml")?.spawn(&mut world)?;
//!
//! world.run(Tick::Timed(1.0 / 60.0));
//! let mut frame = Frame::default();
//! scene::draw(&world, &mut frame, None);
//! assert!(Scene::of(&world)?.to_json()?.contains(r#""health":3"#));
//! # Ok::<(), inkfolk::Diagnostic>(())
//! ```

mod amend;
mod bytes;
mod characters;
mod column;
pub mod commands;
mod components;
mod cooked;
mod files;
mod instances;
mod kept;
mod paths;
mod prop;
mod registry;
mod saved;
#[cfg(feature = "schema")]
mod schema;
mod setup;
mod spawn;
mod stage;
mod staged;
mod stored;
mod text;

pub use {
    crate::crowd::Depth,
    components::{Camera, Properties, Tag, Transform},
    files::Form,
    prop::Prop,
    registry::Registry,
    setup::{new_world, refresh},
    stage::{animate, draw, draw_figures, picked, world_transform},
};

pub(crate) use paths::files_named_by;
#[cfg(feature = "schema")]
pub(crate) use schema::SceneFile;

use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    world::EntityId,
};
use column::Column;
use rustc_hash::FxHashMap;

/// The newest version of every form that this release reads, and the one that it writes.
const VERSION: u32 = 1;
/// The most entities that instances may bring a scene to.
const MOST_ENTITIES: usize = 1_000_000;

fn check_version(version: u32) -> Result<(), String> {
    match version {
        ..=VERSION => Ok(()),
        _ => Err(format!(
            "this scene has version {version}, which needs a newer inkfolk: this one reads version {VERSION}"
        )),
    }
}

/// Entities and resources as data, whichever form they came in. It needs no world and no GPU.
pub struct Scene {
    registry: Registry,
    /// What messages call it.
    name: String,
    /// One for each entity.
    ids: Vec<Option<EntityId>>,
    parents: Vec<Option<u32>>,
    /// One for each of the registry's kinds. A resource is in row 0 of its own.
    columns: Vec<Box<dyn Column>>,
    /// Its `id`, `patch` and `replace`, which only a catalog heeds.
    header: indexmap::IndexMap<String, String>,
    /// It is known to be a saved world, so what it names was there once.
    is_saved: bool,
}

impl Clone for Scene {
    fn clone(&self) -> Self {
        let mut copy = Self::new(&self.registry, &self.name);
        for (own, other) in copy.columns.iter_mut().zip(&self.columns) {
            own.append(&**other, &|row| row);
        }
        Self {
            ids: self.ids.clone(),
            parents: self.parents.clone(),
            header: self.header.clone(),
            is_saved: self.is_saved,
            ..copy
        }
    }
}

impl Scene {
    fn new(registry: &Registry, name: &str) -> Self {
        let columns = registry.kinds().iter().map(|kind| (kind.column)()).collect();
        Self {
            registry: registry.clone(),
            name: name.to_owned(),
            ids: Vec::new(),
            parents: Vec::new(),
            columns,
            header: Default::default(),
            is_saved: false,
        }
    }

    /// How many entities it lists.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether it lists no entities.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    fn located(&self, fault: Diagnostic) -> Diagnostic {
        if fault.location.is_none() { fault.in_file(&self.name) } else { fault }
    }

    fn error(&self, message: String) -> Diagnostic {
        self.located(Diagnostic::error(message))
    }

    /// Every parent is an entity, and no entity is its own ancestor.
    fn check_parents(&self) -> Result<()> {
        // Each entity is marked by the walk that first reaches it.
        let mut walks = vec![u32::MAX; self.len()];
        for start in 0..self.len() {
            let mut at = start;
            while walks[at] == u32::MAX {
                walks[at] = start as u32;
                let Some(parent) = self.parents[at] else { break };
                match walks.get(parent as usize) {
                    None => {
                        return Err(self.error(format!(
                            "entity {at} has parent {parent}, but the last entity is {}",
                            self.len() - 1
                        )));
                    }
                    Some(walk) if *walk == start as u32 => {
                        return Err(self
                            .error(format!(
                                "entity {parent} is its own ancestor: its parents form a cycle"
                            ))
                            .of_kind(Fault::Cycle));
                    }
                    Some(_) => at = parent as usize,
                }
            }
        }
        Ok(())
    }

    /// The entity of each uuid.
    fn rows(&self) -> Result<FxHashMap<EntityId, u32>> {
        let mut rows = FxHashMap::with_capacity_and_hasher(self.len(), Default::default());
        for (row, id) in (0..).zip(&self.ids).filter_map(|(row, id)| Some((row, (*id)?))) {
            if let Some(first) = rows.insert(id, row) {
                return Err(self
                    .error(format!("entities {first} and {row} have the same uuid, {id}"))
                    .help("give one of them another, or none"));
            }
        }
        Ok(rows)
    }

    /// For each entity, its components as a kind and an index in that kind's column, in the registry's order.
    fn entities(&self) -> Vec<smallvec::SmallVec<[(u32, u32); 6]>> {
        let mut entities = vec![smallvec::SmallVec::new(); self.len()];
        for (kind, column) in (0..)
            .zip(&self.columns)
            .filter(|(kind, _)| !self.registry.kinds()[*kind as usize].is_resource)
        {
            for (index, row) in (0..).zip(column.rows()) {
                entities[*row as usize].push((kind, index));
            }
        }
        entities
    }

    /// The same for its resources.
    fn resources(&self) -> Vec<(u32, u32)> {
        let kinds = (0..).zip(self.registry.kinds()).zip(&self.columns);
        kinds
            .filter(|((_, kind), column)| kind.is_resource && !column.rows().is_empty())
            .map(|((index, _), _)| (index, 0))
            .collect()
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Scene({}, {} entities)", self.name, self.len())
    }
}
