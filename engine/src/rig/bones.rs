//! A rig, and its links as measured at rest. Morphs seldom move in a frame, so posing mostly reads
//! these and not the links.

use super::{
    link::{Draw, Link},
    pose::Pose,
    tints::Tints,
};
use crate::morph::{Bend, Mix, Shares};
use glam::Vec2;
use smallvec::SmallVec;
use std::sync::{Arc, OnceLock};

/// Enough places for most characters, so that going over them allocates nothing.
pub(super) const USUAL: usize = 48;

/// Stands for no index.
pub(super) const NONE: u16 = u16::MAX;

/// One place at rest. It is small, since a crowd's bones do not fit in the cache.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bone {
    /// A matrix would be aligned to 16 bytes.
    pub(super) turn: [f32; 4],
    pub(super) joint: Vec2,
    pub(super) pivot: Vec2,
    pub(super) z: f32,
    pub(super) parent: u16,
    /// Its index in [`Rig::chains`].
    pub(super) chain: u16,
    /// Its index in [`Rig::shares`].
    pub(super) shares: u16,
    flags: u8,
}

impl Bone {
    pub(super) const EMPTY: u8 = 1;
    pub(super) const FOLLOWS_PARENT: u8 = 2;
    pub(super) const SHARES_BEND: u8 = 4;
    /// Its joint moves with its parent's bend.
    pub(super) const CARRIED: u8 = 8;
    /// Its rest pose turns, moves or scales it.
    pub(super) const POSED_AT_REST: u8 = 16;
    /// Its expressions move its pivot, its bones or a joint that something hangs from.
    pub(super) const EXPRESSIVE: u8 = 32;
    pub(super) const SPRUNG: u8 = 64;
    pub(super) const GAZES: u8 = 128;

    /// Whether it has any of these flags.
    pub(super) fn is(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    pub(super) fn parent(&self) -> Option<usize> {
        (self.parent != NONE).then_some(self.parent.into())
    }
}

impl std::hash::Hash for Bone {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        bytemuck::bytes_of(&[self.joint, self.pivot]).hash(state);
    }
}

/// A limb that clips reach with, at rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct LimbAtRest {
    pub end: Vec2,
    /// Where the bone past its end points.
    pub heading: Option<Vec2>,
    /// -1 if it is mirrored.
    pub handedness: f32,
}

/// Parents come before their children.
#[derive(Clone, Debug)]
pub(crate) struct Rig {
    /// These three have one for each place.
    pub links: Arc<[Arc<Link>]>,
    /// `None` is the plain pose.
    pub rests: Arc<[Option<Arc<Pose>>]>,
    pub bones: Arc<[Bone]>,
    /// The bones of the parts that have any.
    pub chains: Arc<[Bend]>,
    /// For each joint that such a chain carries, its share of each bend.
    pub(super) shares: Box<[Shares]>,
    /// In the order that settles ties of depth.
    pub draws: Arc<[Arc<Draw>]>,
    pub tints: Arc<Tints>,
    pub has_springs: bool,
    pub(super) size: OnceLock<f32>,
    pub(super) limbs: OnceLock<Box<[LimbAtRest]>>,
}

impl Rig {
    pub fn new(
        links: Vec<Arc<Link>>,
        rests: Vec<Option<Arc<Pose>>>,
        draws: Vec<Arc<Draw>>,
        tints: Tints,
    ) -> Self {
        let mut rig = Self {
            has_springs: links.iter().any(|link| link.spring.is_some()),
            links: links.into(),
            rests: rests.into(),
            bones: Arc::default(),
            chains: Arc::default(),
            shares: Box::default(),
            draws: draws.into(),
            tints: Arc::new(tints),
            size: OnceLock::new(),
            limbs: OnceLock::new(),
        };
        rig.measure();
        rig
    }

    pub fn rest(&self, place: usize) -> &Pose {
        self.rests[place].as_deref().unwrap_or(&Pose::PLAIN)
    }

    /// Forgets what depends on which channels there are.
    pub fn unbind(&mut self) {
        self.limbs.take();
    }

    /// Call this after a change to `rests`.
    pub fn measure(&mut self) {
        let mut shapes: SmallVec<[(Vec2, Option<Mix>); USUAL]> = SmallVec::new();
        let mut bones: SmallVec<[Bone; USUAL]> = SmallVec::new();
        let (mut chains, mut shares) = (SmallVec::<[Bend; 16]>::new(), Vec::new());
        for (index, link) in self.links.iter().enumerate() {
            let rest = self.rest(index);
            let morph = link
                .parent
                .filter(|_| link.follows_parent)
                .map_or(rest.morph, |parent| shapes[parent].0);
            let mix = link.mix(morph, &rest.expressions);
            shapes.push((morph, mix));

            let is_carried =
                link.parent.is_some_and(|parent| self.links[parent].bends()) && !link.shares_bend;
            let mut marks = link.chain.iter().map(|(mark, _)| mark).chain([&link.pivot]);
            let is_expressive = link
                .grid
                .as_ref()
                .is_some_and(|grid| marks.any(|mark| mark.moves_with_expressions(grid)));
            let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
            let mut bone = Bone {
                turn: link.turn.to_cols_array(),
                joint: Vec2::ZERO,
                pivot: mix.map_or(Vec2::ZERO, |mix| link.pivot.at(&mix)),
                z: link.z,
                parent: link.parent.map_or(NONE, |parent| parent as u16),
                chain: NONE,
                shares: NONE,
                flags: flag(mix.is_none(), Bone::EMPTY)
                    | flag(link.follows_parent && link.parent.is_some(), Bone::FOLLOWS_PARENT)
                    | flag(link.shares_bend, Bone::SHARES_BEND)
                    | flag(is_carried, Bone::CARRIED)
                    | flag(!rest.stays_put(), Bone::POSED_AT_REST)
                    | flag(is_expressive, Bone::EXPRESSIVE)
                    | flag(link.spring.is_some(), Bone::SPRUNG)
                    | flag(link.gaze.is_some(), Bone::GAZES),
            };
            if let Some(mix) = mix.filter(|_| !link.chain.is_empty()) {
                bone.chain = chains.len() as u16;
                chains.push(link.chain_at(&mix));
            }
            if let Some(parent) = link.parent
                && let (Some(mix), Some(grid)) = (&shapes[parent].1, &self.links[parent].grid)
            {
                bone.joint = link.joint.at(mix);
                bones[parent].flags |=
                    flag(link.joint.moves_with_expressions(grid), Bone::EXPRESSIVE);
                if is_carried && !bone.is(Bone::EMPTY) && bones[parent].chain != NONE {
                    bone.shares = shares.len() as u16;
                    shares.push(chains[usize::from(bones[parent].chain)].shares_at(bone.joint));
                }
            }
            bones.push(bone);
        }
        (self.bones, self.chains, self.shares) =
            (bones[..].into(), chains[..].into(), shares.into());
        (self.size, self.limbs) = Default::default();
    }
}
