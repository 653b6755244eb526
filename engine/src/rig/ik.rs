//! Limbs that reach for a point.

use super::{
    bones::Rig,
    chain::{self, Hinge},
    pose::{Pose, Property},
    skeleton::{Placed, Skeleton},
    state::PoseState,
};
use crate::{
    drawing::{angle_between, unit_vector},
    morph::Bend,
};
use glam::Vec2;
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
            && let Some((joints, count)) = self.posed_joints(index, placed)
        {
            return end_of(&joints[..count], end, placed);
        }
        let pivot = self.pivot(index, placed);
        let end = match (&link.tip, link.middle) {
            (Some(tip), _) => self.mix(index).map_or(pivot, |mix| tip.at(&mix)),
            (None, Some(middle)) => 2.0 * middle - pivot,
            (None, None) => pivot,
        };
        (placed.point(end), None)
    }

    /// The joints of a place's bones as bent, in its part's units, and how many there are.
    #[inline(always)]
    fn posed_joints(
        &self,
        index: usize,
        placed: &Placed,
    ) -> Option<([Vec2; Bend::MOST_JOINTS], usize)> {
        self.with_chain(index, placed, |chain, angles| {
            (chain.posed_joints(angles), chain.joints().len())
        })
    }
}

fn end_of(joints: &[Vec2], end: usize, placed: &Placed) -> (Vec2, Option<Vec2>) {
    (
        placed.point(joints[end]),
        joints.get(end + 1).map(|next| placed.matrix * (*next - joints[end])),
    )
}

/// The angle of a pose that a hinge stands for.
#[derive(Clone, Copy, Default)]
struct Drive {
    place: u16,
    /// 0 for the place's rotation, or else its bends from 1.
    slot: u16,
    limits: Vec2,
    /// -1 if a clockwise turn lowers it.
    sign: f32,
}

/// The least and the most degrees of a joint that has no limits.
const FREE: Vec2 = Vec2::new(-1e30, 1e30);

/// A joint that stands at some degrees, as the solver sees it.
#[inline]
fn hinge(position: Vec2, degrees: f32, drive: &Drive, side: Option<Side>) -> Hinge {
    let ends = (drive.limits - degrees) * (drive.sign * 1f32.to_radians());
    let side = match (side, drive.limits.element_sum()) {
        (Some(Side::Clockwise), _) => 1.0,
        (Some(Side::Anticlockwise), _) => -1.0,
        (None, 0.0) => 0.0,
        (None, larger) => 1f32.copysign(larger),
    };
    Hinge {
        position,
        range: if drive.sign < 0.0 { Vec2::new(ends.y, ends.x) } else { ends },
        side: side * drive.sign,
    }
}

type Angles = SmallVec<[(Drive, f32); 8]>;

struct Task<'a> {
    rig: &'a Rig,
    reach: Reach,
    is_flipped: bool,
    heading: Option<Vec2>,
    before: Option<&'a mut Angles>,
}

/// The most hinges of one place.
const EACH: usize = Bend::MOST_JOINTS;

/// Room for the hinges of a limb, each with what it stands for and how far it is to turn.
struct Scratch<'a> {
    hinges: &'a mut [Hinge],
    drives: &'a mut [Drive],
    turns: &'a mut [f32],
}

impl PoseState {
    #[inline]
    fn angle_mut(&mut self, drive: Drive) -> &mut f32 {
        let number = if drive.slot == 0 {
            Property::Rotation as u8
        } else {
            Pose::FIRST_BEND + drive.slot as u8 - 1
        };
        self.rigid_mut(drive.place.into()).number_mut(number)
    }

    /// Clips give their targets as if the character were never flipped.
    #[inline]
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
            return self.solve_ik(rig, index, reach, is_flipped, heading, None);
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
        let mut offsets = Angles::new();
        self.solve_ik(
            rig,
            index,
            Reach { target: end, ..reach },
            is_flipped,
            None,
            Some(&mut offsets),
        );
        for (drive, angle) in &mut offsets {
            let before = *angle;
            *angle = std::mem::replace(self.angle_mut(*drive), before) - before;
        }
        let target = end.lerp(reach.target, reach.weight);
        self.solve_ik(rig, index, Reach { target, ..reach }, is_flipped, heading, None);
        for (drive, offset) in offsets {
            *self.angle_mut(drive) -= offset * (1.0 - reach.weight);
        }
    }

    /// Reaches wholly, and notes each angle that it changes as it was `before`.
    fn solve_ik(
        &mut self,
        rig: &Rig,
        index: usize,
        reach: Reach,
        is_flipped: bool,
        heading: Option<Vec2>,
        before: Option<&mut Angles>,
    ) {
        let task = Task { rig, reach, is_flipped, heading, before };
        if reach.places <= 1 {
            let scratch = Scratch {
                hinges: &mut [Hinge::default(); EACH],
                drives: &mut [Drive::default(); EACH],
                turns: &mut [0.0; EACH],
            };
            return self.solve_places(task, &[index], scratch);
        }
        self.solve_several(task, index)
    }

    #[inline(never)]
    fn solve_several(&mut self, task: Task, index: usize) {
        let Task { rig, reach, .. } = task;
        let upward = std::iter::successors(Some(index), |place| rig.sockets[*place].parent());
        let mut places: SmallVec<[usize; 4]> = upward.take(reach.places).collect();
        places.reverse();
        let scratch = Scratch {
            hinges: &mut SmallVec::<[_; 4 * EACH]>::from_elem(
                Hinge::default(),
                places.len() * EACH,
            ),
            drives: &mut SmallVec::<[_; 4 * EACH]>::from_elem(
                Drive::default(),
                places.len() * EACH,
            ),
            turns: &mut SmallVec::<[_; 4 * EACH]>::from_elem(0.0, places.len() * EACH),
        };
        self.solve_places(task, &places, scratch);
    }

    /// Each of `places` hangs from the one before it.
    #[inline(always)]
    fn solve_places(
        &mut self,
        task: Task,
        places: &[usize],
        Scratch { hinges, drives, turns }: Scratch,
    ) {
        let Task { rig, reach, is_flipped, mut heading, mut before } = task;
        // The chain is solved in its parent's units, where a squashed or mirrored body cannot skew it.
        let parent = rig.sockets[places[0]].parent();
        if let Some(parent) = parent.filter(|_| is_flipped == self.is_flipped()) {
            self.settle_to(rig, parent + 1);
        }
        let mut above = self.seen_as(rig, is_flipped).above(places[0]);
        let mut outer = glam::Affine2::IDENTITY;
        if parent.is_some() {
            (outer, above) = (above.transform(), above.unplaced());
        }
        let inverse = outer.inverse();

        // A place that is stretched one way changes its bones' lengths as it bends, so it takes several tries.
        let is_even = |place: &usize| {
            self.poses()[*place].scale.x.abs() == self.poses()[*place].scale.y.abs()
        };
        for _ in 0..if places.iter().all(is_even) { 1 } else { 8 } {
            let skeleton = self.seen_as(rig, is_flipped);
            let (mut own, mut count, mut tip) = (above, 0, None);
            for &place in places {
                own = skeleton.place(place, &own);
                let (link, pose, sign) =
                    (&*rig.links[place], &skeleton.poses[place], own.handedness());
                let drive = |slot: usize, sign: f32| Drive {
                    place: place as u16,
                    slot: slot as u16,
                    limits: link.limits[slot].unwrap_or(FREE),
                    sign,
                };
                drives[count] = drive(0, sign * 1f32.copysign(pose.scale.element_product()));
                hinges[count] = hinge(
                    own.point(skeleton.pivot(place, &own)),
                    pose.rotation,
                    &drives[count],
                    reach.side,
                );
                (count, tip) = (count + 1, None);
                if let Some(end) = link.end
                    && let Some((joints, length)) = skeleton.posed_joints(place, &own)
                {
                    for (slot, joint) in (1..end).zip(&joints[1..]) {
                        drives[count] = drive(slot, sign);
                        hinges[count] = hinge(
                            own.point(*joint),
                            pose.bends[slot - 1],
                            &drives[count],
                            reach.side,
                        );
                        count += 1;
                    }
                    if end + 1 < length {
                        drives[count] = drive(end, sign);
                    }
                    tip = Some(end_of(&joints[..length], end, &own));
                }
            }
            let (end, past) =
                tip.unwrap_or_else(|| skeleton.limb_end(places[places.len() - 1], &own));
            let turned = chain::solve(
                &hinges[..count],
                end,
                inverse.transform_point2(reach.target),
                &mut turns[..count],
            );
            let mut total: f32 = turns[..count].iter().sum();
            if let Some(past) = past {
                let wanted = inverse.matrix2 * *heading.get_or_insert(outer.matrix2 * past);
                turns[count] = angle_between(turned.rotate(past), wanted);
                total += turns[count];
                count += 1;
            }
            if !total.is_finite() {
                return;
            }
            if let Some(before) = before.take() {
                before
                    .extend(drives[..count].iter().map(|drive| (*drive, *self.angle_mut(*drive))));
            }
            for (drive, turn) in drives[..count].iter().zip(&*turns) {
                let angle = self.angle_mut(*drive);
                *angle = chain::within(*angle + turn.to_degrees() * drive.sign, drive.limits);
            }
        }
    }
}
