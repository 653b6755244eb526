//! The names by which files know a game's types.

use super::{
    Camera, Depth, Properties, Tag,
    characters::{Animators, Characters},
    column::{Column, Values},
    instances::SceneInstance,
    stored::{Links, Plain, Props, Resource, Stored, Transforms},
};
use crate::{
    diagnostic::{Diagnostic, Fault},
    world::{Component, Relation},
};
use bytemuck::Pod;
use serde::{Serialize, de::DeserializeOwned};
use std::sync::Arc;

/// How a fixed-size type lies in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    pub size: u32,
    /// It changes when a field is renamed, moved or given another type.
    pub fingerprint: u64,
}

#[derive(Clone)]
pub(super) struct Kind {
    pub name: String,
    pub is_resource: bool,
    /// It may hold ids of other entities.
    pub may_refer: bool,
    pub layout: Option<Layout>,
    pub column: fn() -> Box<dyn Column>,
}

/// Which components, resources and relationships scenes may hold, by stable names. The default
/// has `tag`, `transform`, `depth`, `character`, `animator`, `drawing`, `instance`,
/// `properties` and the resource `camera`.
///
/// # Panics
/// Registering a name twice panics, as does one that is empty, longer than 255 bytes or `uuid`.
#[derive(Clone)]
pub struct Registry(Arc<Vec<Kind>>);

impl Default for Registry {
    fn default() -> Self {
        let mut registry = Self(Arc::default())
            .component::<Tag>("tag")
            .add_fixed::<Transforms>("transform")
            .component::<Depth>("depth")
            .add::<Characters>("character")
            .add::<Animators>("animator")
            .add::<Props>("drawing")
            .add::<SceneInstance>("instance")
            .component::<Properties>("properties")
            .resource::<Camera>("camera");
        for kind in Arc::make_mut(&mut registry.0) {
            kind.may_refer = false;
        }
        registry
    }
}

impl Registry {
    pub(super) const CHARACTER: usize = 3;
    pub(super) const ANIMATOR: usize = 4;
    pub(super) const DRAWING: usize = 5;
    pub(super) const INSTANCE: usize = 6;
    pub(super) const TAG: usize = 0;

    fn push(mut self, kind: Kind) -> Self {
        let name = &kind.name;
        let is_free = name != "uuid"
            && self
                .0
                .iter()
                .all(|other| other.name != *name || other.is_resource != kind.is_resource);
        assert!(
            is_free && (1..256).contains(&name.len()),
            "the name `{name}` cannot be registered"
        );
        Arc::make_mut(&mut self.0).push(kind);
        self
    }

    fn add<S: Stored>(self, name: &str) -> Self {
        let column = || Box::new(Values::<S>::new(None)) as _;
        self.push(Kind {
            name: name.to_owned(),
            is_resource: S::IS_RESOURCE,
            may_refer: true,
            layout: None,
            column,
        })
    }

    fn add_fixed<S: Stored<Data: Pod>>(self, name: &str) -> Self {
        // Each byte is different, so its encoding shows which bytes each field takes, and as what.
        let pattern: Vec<u8> =
            (1..=size_of::<S::Data>()).map(|index| (index % 61) as u8 + 1).collect();
        let encoded = rmp_serde::to_vec_named(&bytemuck::pod_read_unaligned::<S::Data>(&pattern))
            .unwrap_or_default();
        let layout = Layout {
            size: pattern.len() as u32,
            fingerprint: twox_hash::XxHash64::oneshot(0, &encoded),
        };
        let column = || Box::new(Values::<S>::fixed()) as _;
        let layout = Some(layout).filter(|layout| layout.size > 0);
        self.push(Kind {
            name: name.to_owned(),
            is_resource: false,
            may_refer: true,
            layout,
            column,
        })
    }

    /// Adds a component.
    pub fn component<T: Component + Clone + Serialize + DeserializeOwned>(
        self,
        name: &str,
    ) -> Self {
        self.add::<Plain<T>>(name)
    }

    /// Adds a component of a fixed size, which a cooked scene copies by the column.
    pub fn fixed_component<T: Component + Pod + Serialize + DeserializeOwned>(
        self,
        name: &str,
    ) -> Self {
        self.add_fixed::<Plain<T>>(name)
    }

    /// Adds a singleton.
    pub fn resource<T: Component + Clone + Serialize + DeserializeOwned>(self, name: &str) -> Self {
        self.add::<Resource<T>>(name)
    }

    /// Adds a relationship. In a file it is a component that lists its targets' uuids.
    pub fn relation<R: Relation>(self, name: &str) -> Self {
        self.add::<Links<R>>(name)
    }

    /// The names of its components, or of its resources.
    pub fn names(&self, of_resources: bool) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |kind| kind.is_resource == of_resources).map(|kind| &*kind.name)
    }

    pub(super) fn kinds(&self) -> &[Kind] {
        &self.0
    }

    pub(super) fn find(&self, name: &[u8], is_resource: bool) -> Result<usize, Diagnostic> {
        self.0
            .iter()
            .position(|kind| kind.name.as_bytes() == name && kind.is_resource == is_resource)
            .ok_or_else(|| {
                let (what, name) = (
                    if is_resource { "resource" } else { "component" },
                    String::from_utf8_lossy(name),
                );
                let message =
                    Diagnostic::error(format!("no {what} `{}` is registered", name.escape_debug()));
                message
                    .of_kind(Fault::UnknownName)
                    .suggest(&name[..name.floor_char_boundary(255)], self.names(is_resource))
            })
    }
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.0.iter().map(|kind| &kind.name)).finish()
    }
}
