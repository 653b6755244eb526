//! Limbs that reach for a point.

use super::{
    bones::Rig,
    chain::{self, Hinge},
    skeleton::{Placed, Skeleton},
    state::PoseState,
};
use crate::drawing::{angle_between, unit_vector};
use glam::{Affine2, Vec2};
use smallvec::SmallVec;

/// The way that a limb bends, as its part is drawn. A mirrored limb bends the mirrored way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Positive angles.
    Clockwise,
    /// Negative angles.
    Anticlockwise,
}

/// How a limb reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    /// In the character's units.
    pub target: Vec2,
    /// From 0, which leaves the pose as it is, to 1. The limb's end goes this share of the way.
    pub weight: f32,
    /// Default: the larger side of each joint's limits, or else the way that the limb is bent now.
    pub side: Option<Side>,
    /// How many places move: the one named, and then those that it hangs from.
    pub places: usize,
}

impl Reach {
    /// One place, wholly.
    pub fn to(target: Vec2) -> Self {
        Self { target, weight: 1.0, side: None, places: 1 }
    }
}

impl Skeleton<'_> {
    /// A limb's end, and the direction of the bone past it if there is one. A part without bones
    /// ends at its `reach` joint, or else as far past its middle as its pivot is before that.
    pub fn limb_end(&self, index: usize, placed: &Placed) -> (Vec2, Option<Vec2>) {
        let link = &self.rig.links[index];
        if let Some(end) = link.end
            && let Some(bend) = self.bend(index, placed)
        {
            return end_of(&bend.posed_joints()[..bend.joints().len()], end, placed);
        }
        let pivot = self.pivot(index, placed);
        let end = match (&link.tip, link.middle) {
            (Some(tip), _) => self.mix(index).map_or(pivot, |mix| tip.at(&mix)),
            (None, Some(middle)) => 2.0 * middle - pivot,
            (None, None) => pivot,
        };
        (placed.point(end), None)
    }
}

fn end_of(joints: &[Vec2], end: usize, placed: &Placed) -> (Vec2, Option<Vec2>) {
    (
        placed.point(joints[end]),
        joints.get(end + 1).map(|next| placed.matrix * (*next - joints[end])),
    )
}

/// The angle of a pose that a hinge stands for.
#[derive(Clone, Copy)]
struct Drive {
    place: usize,
    /// 0 for the place's rotation, or else its bends from 1.
    slot: usize,
    /// -1 if a clockwise turn lowers it.
    sign: f32,
}

/// The hinges of the places that move, in the units of the place above them.
#[derive(Default)]
struct Limb {
    hinges: SmallVec<[Hinge; 8]>,
    drives: SmallVec<[Drive; 8]>,
}

impl Limb {
    #[inline]
    fn add(&mut self, rig: &Rig, drive: Drive, position: Vec2, degrees: f32, side: Option<Side>) {
        /// In radians, far past any turn.
        const FREE: Vec2 = Vec2::new(-1e4, 1e4);
        let limits = rig.links[drive.place].limits[drive.slot];
        let ends =
            limits.map_or(FREE, |limits| (limits - degrees) * drive.sign * 1f32.to_radians());
        let side = match (side, limits.map_or(0.0, Vec2::element_sum)) {
            (Some(Side::Clockwise), _) => 1.0,
            (Some(Side::Anticlockwise), _) => -1.0,
            (None, 0.0) => 0.0,
            (None, larger) => larger.signum(),
        };
        self.hinges.push(Hinge {
            position,
            range: Vec2::new(ends.min_element(), ends.max_element()),
            side: side * drive.sign,
        });
        self.drives.push(drive);
    }
}

impl PoseState {
    fn angle_mut(&mut self, drive: Drive) -> &mut f32 {
        let pose = self.pose_mut(drive.place);
        match drive.slot {
            0 => &mut pose.rotation,
            slot => &mut pose.bends[slot - 1],
        }
    }

    /// Clips give their targets as if the character were never flipped.
    fn seen_as<'a>(&'a self, rig: &'a Rig, is_flipped: bool) -> Skeleton<'a> {
        let skeleton = self.skeleton(rig);
        if is_flipped == skeleton.is_flipped {
            skeleton
        } else {
            Skeleton { is_flipped, known: &[], ..skeleton }
        }
    }

    /// `heading` is where the bone past the end is to point. Default: as it does now.
    pub fn reach(
        &mut self,
        rig: &Rig,
        index: usize,
        reach: Reach,
        is_flipped: bool,
        heading: Option<Vec2>,
    ) {
        if reach.weight >= 1.0 {
            return self.solve_ik(rig, index, reach, is_flipped, heading, &mut |_, _| {});
        }
        if !(reach.weight > 0.0 && reach.target.is_finite()) {
            return;
        }
        // A share of the solved angles would leap as the target passes behind the pivot, so it is the
        // target that moves partway.
        let skeleton = self.seen_as(rig, is_flipped);
        let (end, past) = skeleton.limb_end(index, &skeleton.placed(index));
        let heading = past.zip(heading).map(|(past, wanted)| {
            unit_vector(angle_between(past, wanted) * reach.weight).rotate(past)
        });
        // IK may change even a limb that is on its target, which is past a limit or bent the other way.
        // That change comes in with the weight too.
        let mut offsets: SmallVec<[(Drive, f32); 8]> = SmallVec::new();
        self.solve_ik(
            rig,
            index,
            Reach { target: end, ..reach },
            is_flipped,
            None,
            &mut |drive, before| offsets.push((drive, before)),
        );
        for (drive, angle) in &mut offsets {
            let before = *angle;
            *angle = std::mem::replace(self.angle_mut(*drive), before) - before;
        }
        let target = end.lerp(reach.target, reach.weight);
        self.solve_ik(rig, index, Reach { target, ..reach }, is_flipped, heading, &mut |_, _| {});
        for (drive, offset) in offsets {
            *self.angle_mut(drive) -= offset * (1.0 - reach.weight);
        }
    }

    /// Reaches wholly, and tells `note` each angle that it changes as it was before.
    fn solve_ik(
        &mut self,
        rig: &Rig,
        index: usize,
        reach: Reach,
        is_flipped: bool,
        mut heading: Option<Vec2>,
        note: &mut dyn FnMut(Drive, f32),
    ) {
        let mut places: SmallVec<[usize; 4]> = SmallVec::from_slice(&[index]);
        while places.len() < reach.places
            && let Some(parent) = rig.bones[places[0]].parent()
        {
            places.insert(0, parent);
        }
        // The chain is solved in its parent's units, where a squashed or mirrored body cannot skew it.
        let above = rig.bones[places[0]].parent();
        if let Some(above) = above.filter(|_| is_flipped == self.is_flipped()) {
            self.settle_to(rig, above + 1);
        }
        let above = above.map(|above| self.seen_as(rig, is_flipped).placed(above));
        let outer = above.map_or(Affine2::IDENTITY, |above| above.transform());
        let inverse = outer.inverse();

        // A place that is stretched one way changes its bones' lengths as it bends, so it takes several tries.
        let is_even = |place: &usize| {
            self.poses()[*place].scale.x.abs() == self.poses()[*place].scale.y.abs()
        };
        let tries = if places.iter().all(is_even) { 1 } else { 8 };
        for attempt in 0..tries {
            let (skeleton, mut limb) = (self.seen_as(rig, is_flipped), Limb::default());
            let (mut parent, mut tip) = (above.map(Placed::unplaced), None);
            for &place in &places {
                let (own, pose) = (skeleton.place(place, parent.as_ref()), skeleton.pose(place));
                let sign = own.handedness();
                let pivot =
                    Drive { place, slot: 0, sign: sign * pose.scale.element_product().signum() };
                limb.add(
                    rig,
                    pivot,
                    own.point(skeleton.pivot(place, &own)),
                    pose.rotation,
                    reach.side,
                );
                (parent, tip) = (Some(own), None);
                if let Some(end) = rig.links[place].end
                    && let Some(bend) = skeleton.bend(place, &own)
                {
                    let joints = &bend.posed_joints()[..bend.joints().len()];
                    for (slot, joint) in (1..end).zip(&joints[1..]) {
                        limb.add(
                            rig,
                            Drive { place, slot, sign },
                            own.point(*joint),
                            pose.bends[slot - 1],
                            reach.side,
                        );
                    }
                    tip = Some(end_of(joints, end, &own));
                }
            }
            let Some(last) = parent else { return };
            let (end, past) = tip.unwrap_or_else(|| skeleton.limb_end(index, &last));
            let mut turns = chain::solve(&limb.hinges, end, inverse.transform_point2(reach.target));
            if let Some((past, slot)) = past.zip(rig.links[index].end) {
                let wanted = inverse.matrix2 * *heading.get_or_insert(outer.matrix2 * past);
                turns.push(angle_between(unit_vector(turns.iter().sum()).rotate(past), wanted));
                limb.drives.push(Drive { place: index, slot, sign: last.handedness() });
            }
            if !turns.iter().sum::<f32>().is_finite() {
                return;
            }
            for (&drive, turn) in limb.drives.iter().zip(&turns) {
                let limits = rig.links[drive.place].limits[drive.slot]
                    .unwrap_or(Vec2::new(f32::MIN, f32::MAX));
                let angle = self.angle_mut(drive);
                if attempt == 0 {
                    note(drive, *angle);
                }
                *angle = (*angle + turn.to_degrees() * drive.sign).max(limits.x).min(limits.y);
            }
        }
    }
}
