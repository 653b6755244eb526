//! A posed rig as a figure.

use super::{
    bones::{Bone, Rig},
    draw::{Part, draw_order},
    state::PoseState,
};
use crate::{
    drawing::{Color, Rect, largest_scale, level_of},
    frame::{BONE_SIZE, Costume, FigurePose, Garment, write_bone, write_tints},
};
use std::{cell::RefCell, hash::Hasher, sync::Arc};

/// A mesh that had to follow each bend would change with each step. So it is made for a usual one, of
/// this many radians, at a joint that springs sway and at any other.
const SWAY: f32 = 0.6;
const BEND: f32 = 1.3;
/// 2^(-1/4), which turns a level's upper bound into its middle.
const HALF_LEVEL: f32 = 0.840_896_4;

thread_local! {
    static TINTS: RefCell<Vec<Color>> = RefCell::default();
}

/// A figure's pose, with what tells whether the next has the same costume.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    pub pose: Arc<FigurePose>,
    signature: u64,
}

impl Part<'_> {
    fn level(&self) -> i32 {
        level_of(largest_scale(self.transform.matrix2) * HALF_LEVEL)
    }

    fn style(&self) -> usize {
        if self.artwork.has_styles() { self.artwork.style(&self.mix()) } else { 0 }
    }

    fn can_show(&self) -> bool {
        self.opacity > 0.0
            && self.transform.is_finite()
            && self.transform.matrix2.determinant().is_normal()
    }
}

impl PoseState {
    /// Calls `visit` for each of its parts that can show, in the order of a costume, with the index of its draw.
    #[inline]
    fn visit_parts(&self, rig: &Rig, mut visit: impl FnMut(usize, &Part)) {
        self.skeleton(rig).with_all(|skeleton| {
            for &(_, index) in draw_order(skeleton).iter().rev() {
                let (part, stencil) =
                    (Part::of(skeleton, index), Part::stencil_of(skeleton, index));
                if part.can_show() && stencil.as_ref().is_none_or(Part::can_show) {
                    if let Some(stencil) = &stencil {
                        visit(index, stencil);
                    }
                    visit(index, &part);
                }
            }
        });
    }

    fn costume(&self, rig: &Rig) -> Costume {
        let rests = rig.rests();
        let (at_rest, mut garments) = (rig.at_rest(&rests), Vec::with_capacity(rig.draws.len()));
        let mut first_tint = 0;
        self.visit_parts(rig, |index, part| {
            let draw = &rig.draws[index];
            let (morph, expressions) = part.shape_in(&at_rest);
            let tint_count = if part.is_stencil { 0 } else { draw.swatches.len() as u32 };
            let has_tints = tint_count as usize >= part.artwork.tint_count();
            let usual_angle = if rig.bones()[part.carrier].is(Bone::SPRUNG) { SWAY } else { BEND };
            garments.push(Garment {
                artwork: part.artwork.clone(),
                mix: part.artwork.mix(morph, &expressions),
                style: part.style(),
                place: draw.owner as u32,
                tints: first_tint..first_tint + if has_tints { tint_count } else { 0 },
                level: part.level(),
                curvature: part.bend.map_or(0.0, |bend| bend.curvature_at(usual_angle)),
                is_faded: part.opacity < 1.0,
                is_stencil: part.is_stencil,
            });
            first_tint += tint_count;
        });
        Costume::new(garments)
    }

    /// Writes over `snapshot`, in place unless a frame still holds it. The costume is that of `last`, if it suits.
    pub fn snapshot(&self, rig: &Rig, last: &Snapshot, snapshot: &mut Snapshot) {
        if Arc::get_mut(&mut snapshot.pose).is_none() {
            snapshot.pose = Arc::default();
        }
        let Some(pose) = Arc::get_mut(&mut snapshot.pose) else { return };
        let (data, mut bounds) = (&mut pose.data, Rect::EMPTY);
        let mut hasher = rustc_hash::FxHasher::default();
        hasher.write_u64(rig.stamp);
        data.clear();
        data.reserve_exact(last.pose.data.len());
        data.resize(BONE_SIZE * rig.part_count, [0; 4]);
        TINTS.with_borrow_mut(|tints| {
            let mut next = 0;
            tints.clear();
            self.visit_parts(rig, |index, part| {
                let mix = part.is_reshaped.then(|| part.mix());
                write_bone(
                    data,
                    [0, next],
                    part.transform,
                    part.opacity.min(1.0),
                    mix.as_ref(),
                    part.bend.as_ref(),
                );
                next += BONE_SIZE;
                let flags = u64::from(part.opacity < 1.0) | u64::from(part.bend.is_some()) << 1;
                hasher.write_u64(
                    flags
                        | u64::from(part.level() as u8) << 8
                        | (part.style() as u64) << 16
                        | (index as u64) << 32,
                );
                if !part.is_stencil {
                    let reach = part.artwork.reach();
                    bounds = bounds.union(
                        part.bend
                            .as_ref()
                            .map_or(reach, |bend| bend.rough_reach(reach))
                            .transformed(part.transform),
                    );
                    rig.tints.write(
                        (index, &rig.draws[index]),
                        || part.mix(),
                        &self.color_overrides,
                        tints,
                    );
                }
            });
            pose.first_tints = write_tints(data, tints) as u32;
        });
        let signature = hasher.finish();
        if std::mem::replace(&mut snapshot.signature, signature) != signature || pose.key == 0 {
            pose.costume = if last.signature == signature {
                last.pose.costume.clone()
            } else {
                Arc::new(self.costume(rig))
            };
            pose.key = pose.costume.key;
        }
        (pose.bounds, pose.stamp) = (bounds, FigurePose::new_stamp());
    }
}
