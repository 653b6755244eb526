//! A posed rig into a frame.

use super::{
    bones::{Rig, USUAL},
    skeleton::Skeleton,
    state::PoseState,
};
use crate::{
    frame::{Frame, Instance},
    morph::Bend,
};
use glam::Affine2;
use smallvec::SmallVec;

/// Adds a place's bend to a frame, if it is bent, and returns its index there.
fn add_bend(
    skeleton: &Skeleton,
    place: usize,
    fit: Option<Affine2>,
    frame: &mut Frame,
) -> Option<u32> {
    let bend = skeleton.bend(place, &skeleton.known[place]).filter(Bend::is_bent)?;
    frame.bends.push(fit.map_or(bend, |fit| bend.transformed(fit.inverse())));
    Some(frame.bends.len() as u32 - 1)
}

impl PoseState {
    /// Each instance's tag is `first_tag` plus the index of its place.
    pub fn draw(&self, rig: &Rig, frame: &mut Frame, transform: Affine2, first_tag: u64) {
        self.skeleton(rig).with_all(|skeleton| {
            let mut order: SmallVec<[(f32, usize); USUAL]> = SmallVec::new();
            for (index, draw) in rig.draws.iter().enumerate() {
                // Adding 0 turns -0 into 0, which `total_cmp` would tell apart.
                order.push((skeleton.known[draw.carrier].depth + draw.z + 0.0, index));
            }
            order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (_, index) in order {
                self.add_draw(skeleton, index, frame, transform, first_tag);
            }
        });
    }

    fn add_draw(
        &self,
        skeleton: &Skeleton,
        index: usize,
        frame: &mut Frame,
        transform: Affine2,
        first_tag: u64,
    ) {
        let (rig, draw) = (skeleton.rig, &*skeleton.rig.draws[index]);
        let (pose, tag) = (&skeleton.poses[draw.owner], first_tag + draw.owner as u64);
        if let Some(stencil) = &draw.stencil
            && let Some(parent) = rig.sockets[draw.owner].parent()
        {
            let instance = Instance {
                morph: skeleton.morph(parent),
                expressions: skeleton.poses[parent].expressions,
                bend: add_bend(skeleton, parent, None, frame),
                transform: transform * skeleton.known[parent].transform(),
                is_stencil: true,
                tag,
                ..Instance::new(stencil.clone())
            };
            frame.instances.push(instance);
        }
        let carrier = transform * skeleton.known[draw.carrier].transform();
        let mut instance = Instance {
            morph: if draw.follows_carrier { skeleton.morph(draw.carrier) } else { pose.morph },
            expressions: pose.expressions,
            bend: add_bend(skeleton, draw.carrier, draw.fit, frame),
            transform: draw.fit.map_or(carrier, |fit| carrier * fit),
            opacity: pose.opacity,
            tag,
            ..Instance::new(draw.artwork.clone())
        };
        let first_tint = frame.tints.len();
        rig.tints.write((index, draw), || instance.mix(), &self.color_overrides, &mut frame.tints);
        instance.tints = first_tint..frame.tints.len();
        frame.instances.push(instance);
    }
}
