//! A place as a game sees it.

use crate::{
    catalog::AssetKey,
    part::{Bones, Part},
    rig::Pose,
};
use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

/// Whether a name, or the end of a path, is that of the place with this whole path.
pub(crate) fn names_place(key: &str, path: &str) -> bool {
    path.strip_suffix(key).is_some_and(|before| before.is_empty() || before.ends_with('/'))
}

/// A path without the root's name, or the root's name.
pub(super) fn shortened(path: &str) -> &str {
    path.split_once('/').map_or(path, |(_, rest)| rest)
}

/// A part, which equals only itself.
#[derive(Clone, Debug)]
pub(super) struct Worn {
    pub part: Arc<Part>,
    pub asset: AssetKey,
}

impl PartialEq for Worn {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.part, &other.part)
    }
}

impl Hash for Worn {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.part).hash(state);
    }
}

/// All of a place but its pose. Characters with the same part there share it.
#[derive(Debug, PartialEq, Hash)]
pub(crate) struct PlaceInfo {
    /// The names from the root's to its own, with slashes between.
    pub path: String,
    pub slot: String,
    pub parent: Option<usize>,
    pub(super) worn: Option<Worn>,
    /// No other place has its joint's name.
    pub(super) is_unique: bool,
    pub is_hidden: bool,
    /// The part that was asked for is gone, and another stands in.
    pub is_stand_in: bool,
    /// A file hangs it from its parent, and no joint offers it.
    pub is_stated: bool,
    /// The race, or the joint itself, puts a part in it.
    pub(super) is_usually_filled: bool,
}

impl PlaceInfo {
    pub fn short_path(&self) -> &str {
        shortened(&self.path)
    }

    pub fn joint_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        if self.is_unique { self.joint_name() } else { self.short_path() }
    }

    pub fn part(&self) -> Option<&Arc<Part>> {
        self.worn.as_ref().map(|worn| &worn.part)
    }

    pub fn bones(&self) -> Option<&Bones> {
        self.part()?.look.bones.as_ref()
    }

    pub fn bend_names(&self) -> impl Iterator<Item = &str> {
        self.bones().into_iter().flat_map(Bones::hinges).map(|joint| &*joint.name)
    }

    pub fn follows_parent(&self) -> bool {
        self.part().is_some_and(|part| part.info.file.follow.is_some())
    }
}

/// A place of a character, filled or not.
#[derive(Clone, Debug)]
pub struct Place {
    pub(super) info: Arc<PlaceInfo>,
    pub(super) rest: Pose,
}

impl Place {
    /// Its joint's name or, where several joints have that, its path.
    pub fn name(&self) -> &str {
        self.info.name()
    }

    /// The slot that it accepts.
    pub fn slot(&self) -> &str {
        &self.info.slot
    }

    /// What is in it.
    pub fn part(&self) -> Option<&Arc<Part>> {
        self.info.part()
    }

    /// The index of the place that it hangs from.
    pub fn parent(&self) -> Option<usize> {
        self.info.parent
    }

    /// Its pose as the character's files give it.
    pub fn rest_pose(&self) -> &Pose {
        &self.rest
    }

    /// The joints that its part bends at, in the order of [`Pose::bends`].
    pub fn bend_names(&self) -> impl Iterator<Item = &str> {
        self.info.bend_names()
    }

    /// Whether a spring moves it.
    pub fn has_spring(&self) -> bool {
        self.part().is_some_and(|part| part.info.file.spring.is_some())
    }

    /// Whether its part takes its parent's morph, and not its own.
    pub fn follows_parent(&self) -> bool {
        self.info.follows_parent()
    }

    /// Whether another part hides it.
    pub fn is_hidden(&self) -> bool {
        self.info.is_hidden
    }
}
