//! A posed rig into a frame.

use super::{
    bones::{Rig, USUAL},
    skeleton::Skeleton,
    state::PoseState,
};
use crate::{
    frame::{Frame, Instance},
    morph::{Artwork, Bend, Mix, Weights},
};
use glam::{Affine2, Vec2};
use smallvec::SmallVec;
use std::sync::Arc;

/// One of a rig's draws, or its stencil, as posed.
pub(super) struct Part<'a> {
    skeleton: &'a Skeleton<'a>,
    pub artwork: &'a Arc<Artwork>,
    /// The places that it moves with, and that it takes its expressions from.
    pub carrier: usize,
    owner: usize,
    /// It takes its morph from the first of those, and not the second.
    follows_carrier: bool,
    /// Its morph or its expressions may not be at rest.
    pub is_reshaped: bool,
    pub is_stencil: bool,
    /// To the character's units.
    pub transform: Affine2,
    pub bend: Option<Bend>,
    pub opacity: f32,
}

impl<'a> Part<'a> {
    /// `skeleton` knows all its places.
    #[inline]
    pub fn of(skeleton: &'a Skeleton<'a>, index: usize) -> Self {
        let draw = &*skeleton.rig.draws[index];
        let mut part =
            Self::on(skeleton, &draw.artwork, draw.carrier, draw.owner, draw.follows_carrier);
        part.opacity = skeleton.poses[draw.owner].opacity;
        if let Some(fit) = draw.fit {
            part.transform *= fit;
            part.bend = part.bend.map(|bend| bend.transformed(fit.inverse()));
        }
        part
    }

    #[inline]
    pub fn stencil_of(skeleton: &'a Skeleton<'a>, index: usize) -> Option<Self> {
        let draw = &*skeleton.rig.draws[index];
        let (stencil, parent) =
            (draw.stencil.as_ref()?, skeleton.rig.sockets[draw.owner].parent()?);
        Some(Self { is_stencil: true, ..Self::on(skeleton, stencil, parent, parent, true) })
    }

    #[inline]
    fn on(
        skeleton: &'a Skeleton<'a>,
        artwork: &'a Arc<Artwork>,
        carrier: usize,
        owner: usize,
        follows_carrier: bool,
    ) -> Self {
        let placed = &skeleton.known[carrier];
        Self {
            skeleton,
            artwork,
            carrier,
            owner,
            follows_carrier,
            is_reshaped: skeleton.reshaped.has(owner) || (follows_carrier && placed.is_reshaped()),
            is_stencil: false,
            transform: placed.transform(),
            bend: skeleton.bend(carrier, placed).filter(Bend::is_bent),
            opacity: 1.0,
        }
    }

    /// Its morph and its expressions, as some skeleton of its rig has them.
    pub fn shape_in(&self, skeleton: &Skeleton) -> (Vec2, Weights) {
        let pose = &skeleton.poses[self.owner];
        (
            if self.follows_carrier { skeleton.morph(self.carrier) } else { pose.morph },
            pose.expressions,
        )
    }

    pub fn mix(&self) -> Mix {
        let (morph, expressions) = self.shape_in(self.skeleton);
        self.artwork.mix(morph, &expressions)
    }

    fn instance(&self, frame: &mut Frame, transform: Affine2, tag: u64) -> Instance {
        let (morph, expressions) = self.shape_in(self.skeleton);
        let bend = self.bend.map(|_| frame.bends.len() as u32);
        frame.bends.extend(self.bend);
        Instance {
            morph,
            expressions,
            bend,
            transform: transform * self.transform,
            opacity: self.opacity,
            is_stencil: self.is_stencil,
            tag,
            ..Instance::new(self.artwork.clone())
        }
    }
}

/// The depth and the index of each draw, back to front.
#[inline]
pub(super) fn draw_order(skeleton: &Skeleton) -> SmallVec<[(f32, usize); USUAL]> {
    let mut order: SmallVec<[(f32, usize); USUAL]> = SmallVec::new();
    for (index, draw) in skeleton.rig.draws.iter().enumerate() {
        // Adding 0 turns -0 into 0, which `total_cmp` would tell apart.
        order.push((skeleton.known[draw.carrier].depth + draw.z + 0.0, index));
    }
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    order
}

impl PoseState {
    /// Each instance's tag is `first_tag` plus the index of its place.
    pub fn draw(&self, rig: &Rig, frame: &mut Frame, transform: Affine2, first_tag: u64) {
        self.skeleton(rig).with_all(|skeleton| {
            for (_, index) in draw_order(skeleton) {
                let draw = &*rig.draws[index];
                let tag = first_tag + draw.owner as u64;
                if let Some(stencil) = Part::stencil_of(skeleton, index) {
                    let instance = stencil.instance(frame, transform, tag);
                    frame.instances.push(instance);
                }
                let part = Part::of(skeleton, index);
                let (instance, first_tint) =
                    (part.instance(frame, transform, tag), frame.tints.len());
                rig.tints.write(
                    (index, draw),
                    || part.mix(),
                    &self.color_overrides,
                    &mut frame.tints,
                );
                frame.instances.push(Instance { tints: first_tint..frame.tints.len(), ..instance });
            }
        });
    }
}
