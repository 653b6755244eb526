//! A tree with its names turned into indices, so that drawing it looks nothing up.

use super::{
    Pose,
    channels::Channels,
    gaze::Gazer,
    reach::Limb,
    skeleton::{self, Link, Skeleton},
    sway::Sprung,
    tree::Node,
};
use crate::{
    drawing::Color,
    morph::Artwork,
    part::{Bones, Joint, Part},
};
use glam::{Affine2, Vec2, Vec4};
use indexmap::IndexMap;
use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering},
};

/// A place of a character, filled or not.
#[derive(Clone, Debug)]
pub struct Place {
    pub(super) node: Node,
    /// As much of its path as tells it from the others.
    pub(super) name: String,
    pub(super) turn: Affine2,
    /// The point of its part that lies on its joint.
    pub(super) pivot: Joint,
    pub(super) follows_parent: bool,
    pub(super) rest: Pose,
    pub(super) is_hidden: bool,
}

impl Place {
    /// Its joint's name or, where several joints have that, its path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The slot that it accepts.
    pub fn slot(&self) -> &str {
        &self.node.joint.accepts
    }

    /// What is in it.
    pub fn part(&self) -> Option<&Arc<Part>> {
        self.node.part.as_ref()
    }

    /// The index of the place that it hangs from.
    pub fn parent(&self) -> Option<usize> {
        self.node.parent
    }

    /// Its pose as the character's files give it.
    pub fn rest_pose(&self) -> &Pose {
        &self.rest
    }

    /// The joints that its part bends at, in the order of [`Pose::bends`].
    pub fn bend_names(&self) -> impl Iterator<Item = &str> {
        self.bones().into_iter().flat_map(Bones::hinges).map(|joint| &*joint.name)
    }

    pub(super) fn bones(&self) -> Option<&Bones> {
        self.part()?.look.bones.as_ref()
    }

    /// Whether a spring moves it.
    pub fn has_spring(&self) -> bool {
        self.part().is_some_and(|part| part.info.file.spring.is_some())
    }

    /// Whether its part takes its parent's morph, and not its own.
    pub fn follows_parent(&self) -> bool {
        self.follows_parent
    }

    /// Whether another part hides it.
    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// From its part's units to its parent's, given where its joint and its pivot are.
    pub(super) fn local(&self, joint: Vec2, pose: &Pose, pivot: Vec2) -> Affine2 {
        Affine2::from_translation(joint)
            * self.turn
            * pose.transform()
            * Affine2::from_translation(-pivot)
    }
}

/// One layer of one part, as one instance.
#[derive(Clone, Debug)]
pub(super) struct Draw {
    /// The place whose part it belongs to.
    pub owner: usize,
    /// The place that it moves with: its owner, unless it is a piece.
    pub carrier: usize,
    /// For a piece: from its part's units to its carrier's.
    pub fit: Option<Affine2>,
    pub follows_carrier: bool,
    /// Its index among its part's.
    pub layer: usize,
    pub artwork: Arc<Artwork>,
    pub z: f32,
    /// For each swatch, its colour in each drawing, or one for all.
    pub tints: Vec<Vec<Vec4>>,
    /// In the units, and with the morph, of the owner's parent.
    pub stencil: Option<Arc<Artwork>>,
}

#[derive(Debug, Default)]
pub(super) struct Rig {
    /// Parents come before their children.
    pub places: Vec<Place>,
    /// In the order that settles ties of depth.
    pub draws: Vec<Draw>,
    pub colors: IndexMap<String, Color>,
    /// Never given to another.
    pub id: u64,
    /// These three have one for each place.
    pub rests: Vec<Pose>,
    pub links: Vec<Link>,
    pub limbs: Vec<Limb>,
    pub sprung: Vec<Sprung>,
    pub gazers: Vec<Gazer>,
    pub channels: OnceLock<Channels>,
    pub ground: OnceLock<Vec2>,
    pub size: OnceLock<f32>,
}

impl Rig {
    pub fn new(places: Vec<Place>, draws: Vec<Draw>, colors: IndexMap<String, Color>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let rig = Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            rests: places.iter().map(|place| place.rest).collect(),
            links: skeleton::links(&places),
            sprung: places.iter().enumerate().filter_map(Sprung::of).collect(),
            gazers: places.iter().enumerate().filter_map(Gazer::of).collect(),
            places,
            draws,
            colors,
            ..Self::default()
        };
        let placed = rig.at_rest().place_all(Affine2::IDENTITY);
        Self {
            limbs: rig
                .places
                .iter()
                .zip(&placed)
                .map(|(place, placed)| Limb::of(place, placed))
                .collect(),
            ..rig
        }
    }

    pub fn at_rest(&self) -> Skeleton<'_> {
        Skeleton { rig: self, poses: &self.rests, is_flipped: false }
    }
}
