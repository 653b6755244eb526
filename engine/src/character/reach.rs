//! Limbs that reach for a point.

use super::{
    Character,
    chain::{self, Hinge},
    skeleton::{Placed, Skeleton},
};
use crate::diagnostic::Result;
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

/// What IK needs of a place's part.
#[derive(Clone, Debug, Default)]
pub(super) struct Limb {
    /// Of its pivot, and then of each joint that it bends at.
    limits: [Option<Vec2>; 5],
    /// The index among its bones of the joint that reaches.
    end: Option<usize>,
    /// -1 if it is mirrored at rest.
    pub handedness: f32,
}

impl Limb {
    pub fn has_bones(&self) -> bool {
        self.end.is_some()
    }

    /// The index among the bends of the joint that reaches, if that is one.
    pub fn end_hinge(&self) -> Option<usize> {
        self.end.map(|end| end - 1).filter(|hinge| *hinge < crate::morph::Bend::MOST_HINGES)
    }

    pub fn of(place: &super::Place, placed: &Placed) -> Self {
        let (end, handedness) =
            (place.bones().map(|bones| bones.end), handedness(placed.transform));
        let mut limb = Self { end, handedness, ..Self::default() };
        limb.limits[0] = place.pivot.limits.or(place.node.joint.limits);
        let hinges = place.bones().map_or(&[][..], |bones| bones.hinges());
        limb.limits[1..].iter_mut().zip(hinges).for_each(|(limits, joint)| *limits = joint.limits);
        limb
    }
}

fn handedness(transform: Affine2) -> f32 {
    transform.matrix2.determinant().signum()
}

impl Skeleton<'_> {
    /// A limb's end, and the direction of the bone past it if there is one. A part without bones
    /// ends at its `reach` joint, or else as far past its middle as its pivot is before that.
    pub fn limb_end(&self, placed: &Placed) -> (Vec2, Option<Vec2>) {
        if let Some((end, bend)) = self.rig.limbs[placed.index].end.zip(self.bend(placed)) {
            let past =
                (end + 1 < bend.joints().len()).then(|| bend.joint(end + 1) - bend.joint(end));
            return (
                placed.transform.transform_point2(bend.joint(end)),
                past.map(|past| placed.transform.matrix2 * past),
            );
        }
        let end = self.rig.places[placed.index].part().zip(self.mix(placed)).map(|(part, mix)| {
            let named = part.info.file.reach.as_ref().and_then(|name| part.look.joint(name));
            named.map_or_else(
                || 2.0 * part.look.middle().unwrap_or(placed.pivot) - placed.pivot,
                |joint| joint.position(&mix),
            )
        });
        (placed.transform.transform_point2(end.unwrap_or(placed.pivot)), None)
    }
}

/// A number of a pose that a hinge stands for: its place, 0 for the rotation or else a bend, and
/// whether a clockwise turn raises it.
type Drive = (usize, usize, f32);

impl Character {
    /// Where a limb ends as now posed, in the character's units.
    pub fn limb_end(&self, place: &str) -> Result<Vec2> {
        let skeleton = self.skeleton();
        Ok(skeleton.limb_end(&skeleton.placed(self.place_index(place)?)).0)
    }

    /// Poses a limb so that its end is on the target, or straight toward one that is out of reach.
    pub fn reach(&mut self, place: &str, reach: Reach) -> Result<()> {
        self.reach_with(self.place_index(place)?, reach, self.is_flipped(), None);
        Ok(())
    }

    fn angle_mut(&mut self, (place, slot, _): Drive) -> &mut f32 {
        let pose = &mut self.poses[place];
        slot.checked_sub(1).map_or(&mut pose.rotation, |bend| &mut pose.bends[bend])
    }

    /// `heading` is where the bone past the end is to point. Default: as it does now.
    pub(super) fn reach_with(
        &mut self,
        index: usize,
        reach: Reach,
        is_flipped: bool,
        heading: Option<Vec2>,
    ) {
        if reach.weight >= 1.0 {
            self.solve_ik(index, reach, is_flipped, heading);
            return;
        }
        if !(reach.weight > 0.0 && reach.target.is_finite()) {
            return;
        }
        // A share of the solved angles would leap as the target passes behind the pivot, so it is the
        // target that moves partway.
        let skeleton = Skeleton { is_flipped, ..self.skeleton() };
        let (end, past) = skeleton.limb_end(&skeleton.placed(index));
        let heading = past.zip(heading).map(|(past, wanted)| {
            Vec2::from_angle(past.angle_to(wanted) * reach.weight).rotate(past)
        });
        // IK may change even a limb that is on its target, which is past a limit or bent the other way.
        // That change comes in with the weight too.
        let mut offsets = self.solve_ik(index, Reach { target: end, ..reach }, is_flipped, None);
        for (drive, angle) in &mut offsets {
            let before = *angle;
            *angle = std::mem::replace(self.angle_mut(*drive), before) - before;
        }
        let target = end.lerp(reach.target, reach.weight);
        self.solve_ik(index, Reach { target, ..reach }, is_flipped, heading);
        for (drive, offset) in offsets {
            *self.angle_mut(drive) -= offset * (1.0 - reach.weight);
        }
    }

    /// Reaches wholly, and returns each angle that it has changed as it was before.
    fn solve_ik(
        &mut self,
        index: usize,
        reach: Reach,
        is_flipped: bool,
        mut heading: Option<Vec2>,
    ) -> SmallVec<[(Drive, f32); 8]> {
        let parents = std::iter::successors(Some(index), |index| self.rig.links[*index].parent);
        let mut places: SmallVec<[usize; 4]> = parents.take(reach.places.max(1)).collect();
        places.reverse();
        // A place that is stretched one way changes its bones' lengths as it bends, so it takes several tries.
        let is_even =
            |index: &usize| self.poses[*index].scale.x.abs() == self.poses[*index].scale.y.abs();
        let tries = if places.iter().all(is_even) { 1 } else { 8 };
        let mut before: SmallVec<[(Drive, f32); 8]> = SmallVec::new();
        for attempt in 0..tries {
            let skeleton = Skeleton { is_flipped, ..self.skeleton() };
            // The chain is solved in its parent's units, where a squashed or mirrored body cannot skew it.
            let above = self.rig.links[places[0]].parent.map(|parent| skeleton.placed(parent));
            let outer = above.map_or(Affine2::IDENTITY, |above| above.transform);
            let mut placed = above.map(|above| above.unplaced());
            let (mut hinges, mut drives) =
                (SmallVec::<[Hinge; 8]>::new(), SmallVec::<[Drive; 8]>::new());
            for &place in &places {
                let own = *placed.insert(skeleton.place(place, placed.as_ref()));
                let (pose, limb, sign) =
                    (&self.poses[place], &self.rig.limbs[place], handedness(own.transform));
                let mut add = |slot: usize, position: Vec2, now: f32, sign: f32| {
                    let limits = limb.limits[slot];
                    let ends = limits.map_or(Vec2::new(-1e4, 1e4), |limits| {
                        (limits - now) * sign * 1f32.to_radians()
                    });
                    let stated =
                        reach.side.map(|side| if side == Side::Clockwise { 1.0 } else { -1.0 });
                    let larger =
                        limits.map(Vec2::element_sum).filter(|sum| *sum != 0.0).map(f32::signum);
                    let range = Vec2::new(ends.min_element(), ends.max_element());
                    let side = stated.or(larger).unwrap_or(0.0) * sign;
                    hinges.push(Hinge {
                        position: own.transform.transform_point2(position),
                        range,
                        side,
                    });
                    drives.push((place, slot, sign));
                };
                add(0, own.pivot, pose.rotation, sign * pose.scale.element_product().signum());
                if let Some((end, bend)) = limb.end.zip(skeleton.bend(&own)) {
                    (1..end).for_each(|joint| {
                        add(joint, bend.joint(joint), pose.bends[joint - 1], sign)
                    });
                }
            }
            let Some(tip) = placed else { break };
            let ((end, past), inverse) = (skeleton.limb_end(&tip), outer.inverse());
            let mut turns = chain::solve(&hinges, end, inverse.transform_point2(reach.target));
            if let Some((past, slot)) = past.zip(self.rig.limbs[index].end) {
                let wanted = inverse.matrix2 * *heading.get_or_insert(outer.matrix2 * past);
                let past = Vec2::from_angle(turns.iter().sum()).rotate(past);
                turns.push(past.perp_dot(wanted).atan2(past.dot(wanted)));
                drives.push((index, slot, handedness(tip.transform)));
            }
            if !turns.iter().sum::<f32>().is_finite() {
                break;
            }
            for (drive, turn) in drives.into_iter().zip(turns) {
                let limits = self.rig.limbs[drive.0].limits[drive.1]
                    .unwrap_or(Vec2::new(f32::MIN, f32::MAX));
                let angle = self.angle_mut(drive);
                before.extend((attempt == 0).then_some((drive, *angle)));
                *angle = (*angle + turn.to_degrees() * drive.2).max(limits.x).min(limits.y);
            }
        }
        before
    }
}
