//! A rig, and its links as measured at rest. Morphs seldom move in a frame, so posing mostly reads
//! these and not the links.

use super::{
    link::{Draw, Link},
    pose::Pose,
    tints::Tints,
};
use crate::morph::{Bend, Mix, PerHinge};
use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Vec2};
use smallvec::SmallVec;
use std::sync::{Arc, OnceLock};

/// Enough places for most characters, so that going over them allocates nothing.
pub(super) const USUAL: usize = 48;

/// Stands for no index.
pub(super) const NONE: u16 = u16::MAX;

/// How a place hangs from its parent. Most members of a race have the same, whatever their build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Socket {
    pub(super) turn: Mat2,
    pub(super) z: f32,
    pub(super) parent: u16,
}

impl Socket {
    pub(super) fn parent(&self) -> Option<usize> {
        (self.parent != NONE).then_some(self.parent.into())
    }
}

impl std::hash::Hash for Socket {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.parent, self.z.to_bits(), self.turn.to_cols_array().map(f32::to_bits)).hash(state);
    }
}

/// One place of one build, at rest. It is small, since a crowd's bones do not fit in the cache.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Bone {
    pub joint: Vec2,
    pub pivot: Vec2,
    /// Most rest poses have no more than these two. Any other has an index in [`Rig::other_rests`].
    pub morph: Vec2,
    rotation: f32,
    other_rest: u16,
    /// Its indices among the rig's chains and shares.
    pub chain: u16,
    pub shares: u16,
    flags: u16,
}

impl Bone {
    pub const EMPTY: u16 = 1;
    pub const FOLLOWS_PARENT: u16 = 2;
    pub const SHARES_BEND: u16 = 4;
    /// Its joint moves with its parent's bend.
    pub const CARRIED: u16 = 8;
    /// Its rest pose may turn, move or scale it.
    pub const POSED_AT_REST: u16 = 16;
    /// Its expressions move its pivot, its bones or a joint that something hangs from.
    pub const EXPRESSIVE: u16 = 32;
    pub const SPRUNG: u16 = 64;
    pub const GAZES: u16 = 128;

    /// Whether it has any of these flags.
    pub fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}

/// Where a limb is at rest, which is what a clip's reach starts from.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct LimbAtRest {
    pub end: Vec2,
    /// Where the bone past its end points, or 0 if there is none.
    pub heading: Vec2,
    /// -1 if it is mirrored.
    pub handedness: f32,
}

/// The bones of a part that has any.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Chain {
    /// Not bent.
    pub bend: Bend,
    pub limb: LimbAtRest,
}

/// Parents come before their children.
#[derive(Clone, Debug)]
pub(crate) struct Rig {
    /// Its bones, then its chains, then its shares. They are one block, so that they come from memory together.
    pub measures: Arc<[u32]>,
    chains_start: u32,
    shares_start: u32,
    pub has_springs: bool,
    /// No rig with other measures has it.
    pub(super) stamp: u64,
    /// Its draws and their stencils.
    pub(super) part_count: usize,
    pub(super) size: OnceLock<f32>,
    /// These two have one for each place.
    pub sockets: Arc<[Socket]>,
    pub links: Arc<[Arc<Link>]>,
    other_rests: Box<[Pose]>,
    /// In the order that settles ties of depth.
    pub draws: Arc<[Arc<Draw>]>,
    pub tints: Arc<Tints>,
}

impl Rig {
    /// It has no places until it is measured.
    pub(super) fn unmeasured(links: Vec<Arc<Link>>, draws: Vec<Arc<Draw>>, tints: Tints) -> Self {
        let socket = |link: &Arc<Link>| Socket {
            turn: link.turn,
            z: link.z,
            parent: link.parent.map_or(NONE, |parent| parent as u16),
        };
        Self {
            measures: Arc::default(),
            chains_start: 0,
            shares_start: 0,
            has_springs: links.iter().any(|link| link.spring.is_some()),
            stamp: 0,
            part_count: draws.len() + draws.iter().filter(|draw| draw.stencil.is_some()).count(),
            size: OnceLock::new(),
            sockets: links.iter().map(socket).collect(),
            links: links.into(),
            other_rests: Box::default(),
            draws: draws.into(),
            tints: Arc::new(tints),
        }
    }

    #[inline]
    pub(super) fn bones(&self) -> &[Bone] {
        bytemuck::cast_slice(&self.measures[..self.sockets.len() * (size_of::<Bone>() / 4)])
    }

    #[inline]
    pub(super) fn chain(&self, bone: &Bone) -> Option<&Chain> {
        (bone.chain != NONE).then(|| self.record(self.chains_start, bone.chain))
    }

    /// For a joint that its parent's chain carries, its share of each bend.
    #[inline]
    pub(super) fn shares(&self, bone: &Bone) -> Option<&PerHinge> {
        (bone.shares != NONE).then(|| self.record(self.shares_start, bone.shares))
    }

    #[inline]
    fn record<T: Pod>(&self, start: u32, index: u16) -> &T {
        let words = size_of::<T>() / 4;
        &bytemuck::cast_slice(
            &self.measures[start as usize + usize::from(index) * words..][..words],
        )[0]
    }

    pub(super) fn set_limb(&mut self, place: usize, limb: LimbAtRest) {
        let start = self.chains_start as usize..self.shares_start as usize;
        let index = usize::from(self.bones()[place].chain);
        bytemuck::cast_slice_mut::<_, Chain>(&mut Arc::make_mut(&mut self.measures)[start])
            [index]
            .limb = limb;
    }

    #[inline]
    pub(super) fn rest_of(&self, bone: &Bone) -> Pose {
        match self.other_rests.get(usize::from(bone.other_rest)) {
            Some(rest) => *rest,
            None => Pose { morph: bone.morph, rotation: bone.rotation, ..Pose::PLAIN },
        }
    }

    #[inline]
    pub fn rest(&self, place: usize) -> Pose {
        self.rest_of(&self.bones()[place])
    }

    pub fn rests(&self) -> SmallVec<[Pose; USUAL]> {
        self.bones().iter().map(|bone| self.rest_of(bone)).collect()
    }

    /// All but its limbs at rest, which take placing.
    pub(super) fn measure_bones(&mut self, rests: &[Pose]) {
        let mut shapes: SmallVec<[(Vec2, Option<Mix>); USUAL]> = SmallVec::new();
        let mut bones: SmallVec<[Bone; USUAL]> = SmallVec::new();
        let (mut chains, mut shares) =
            (SmallVec::<[Chain; 16]>::new(), SmallVec::<[PerHinge; 16]>::new());
        let mut other_rests = Vec::new();
        for (link, rest) in self.links.iter().zip(rests) {
            let morph = link
                .parent
                .filter(|_| link.follows_parent)
                .map_or(rest.morph, |parent| shapes[parent].0);
            let mix = link.mix(morph, &rest.expressions);
            shapes.push((morph, mix));

            let is_other =
                *rest != Pose { morph: rest.morph, rotation: rest.rotation, ..Pose::PLAIN };
            let is_carried =
                link.parent.is_some_and(|parent| self.links[parent].bends()) && !link.shares_bend;
            let moves = |link: &Link, mark: &super::link::Mark| {
                link.expression_count > 0
                    && link.grid.as_ref().is_some_and(|grid| mark.moves_with_expressions(grid))
            };
            let is_expressive =
                moves(link, &link.pivot) || link.chain.iter().any(|(mark, _)| moves(link, mark));
            let flag = |is_set: bool, flag: u16| if is_set { flag } else { 0 };
            let mut bone = Bone {
                joint: Vec2::ZERO,
                pivot: mix.map_or(Vec2::ZERO, |mix| link.pivot.at(&mix)),
                morph: rest.morph,
                rotation: rest.rotation,
                other_rest: NONE,
                chain: NONE,
                shares: NONE,
                flags: flag(mix.is_none(), Bone::EMPTY)
                    | flag(link.follows_parent && link.parent.is_some(), Bone::FOLLOWS_PARENT)
                    | flag(link.shares_bend, Bone::SHARES_BEND)
                    | flag(is_carried, Bone::CARRIED)
                    | flag(is_other || rest.rotation != 0.0, Bone::POSED_AT_REST)
                    | flag(is_expressive, Bone::EXPRESSIVE)
                    | flag(link.spring.is_some(), Bone::SPRUNG)
                    | flag(link.gaze.is_some(), Bone::GAZES),
            };
            if is_other {
                bone.other_rest = other_rests.len() as u16;
                other_rests.push(*rest);
            }
            if let Some(mix) = mix.filter(|_| !link.chain.is_empty()) {
                bone.chain = chains.len() as u16;
                chains.push(Chain { bend: link.chain_at(&mix), limb: LimbAtRest::default() });
            }
            if let Some(parent) = link.parent
                && let Some(mix) = &shapes[parent].1
            {
                bone.joint = link.joint.at(mix);
                bones[parent].flags |=
                    flag(moves(&self.links[parent], &link.joint), Bone::EXPRESSIVE);
                if is_carried
                    && !bone.is(Bone::EMPTY)
                    && let Some(chain) = chains.get(usize::from(bones[parent].chain))
                {
                    bone.shares = shares.len() as u16;
                    shares.push(chain.bend.shares_at(bone.joint));
                }
            }
            bones.push(bone);
        }
        let blocks: [&[u32]; 3] = [
            bytemuck::cast_slice(&bones),
            bytemuck::cast_slice(&chains),
            bytemuck::cast_slice(&shares),
        ];
        self.stamp = crate::frame::FigurePose::new_stamp();
        self.chains_start = blocks[0].len() as u32;
        self.shares_start = self.chains_start + blocks[1].len() as u32;
        (self.measures, self.other_rests, self.size) =
            (blocks.concat().into(), other_rests.into(), OnceLock::new());
    }
}
