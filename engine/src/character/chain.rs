//! Inverse kinematics on a chain of points.

use glam::Vec2;
use smallvec::SmallVec;
use std::f32::consts::{PI, TAU};

/// A point that the rest of the chain turns about. Angles are clockwise radians from how it lies now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hinge {
    pub position: Vec2,
    /// The least and the most that it may turn.
    pub range: Vec2,
    /// 1 if it should bend clockwise, -1 if the other way, and 0 if it does not matter.
    pub side: f32,
}

pub(super) type Turns = SmallVec<[f32; 8]>;

impl Hinge {
    /// The allowed turn nearest to this direction.
    fn allowed(&self, turn: f32) -> f32 {
        let middle = self.range.x.midpoint(self.range.y);
        let turn = if (turn - middle).abs() > PI {
            middle + (turn - middle + PI).rem_euclid(TAU) - PI
        } else {
            turn
        };
        turn.max(self.range.x).min(self.range.y)
    }
}

fn angle(from: Vec2, to: Vec2) -> f32 {
    from.perp_dot(to).atan2(from.dot(to))
}

/// Where a point goes that lies past all these hinges.
fn carry(hinges: &[Hinge], turns: &[f32], point: Vec2) -> Vec2 {
    let turned = |point: Vec2, (hinge, turn): (&Hinge, &f32)| {
        hinge.position + Vec2::from_angle(*turn).rotate(point - hinge.position)
    };
    hinges.iter().zip(turns).rev().fold(point, turned)
}

/// The turn of each hinge that brings `end` to `target`, or as near as it can.
///
/// The chain first folds or opens until it is as long as the way to the target, and then aims.
pub(super) fn solve(hinges: &[Hinge], end: Vec2, target: Vec2) -> Turns {
    let root = hinges[0].position;
    let point = |index: usize| hinges.get(index).map_or(end, |hinge| hinge.position);
    let bone = |index: usize| point(index + 1) - point(index);
    let corners: Turns = (0..hinges.len())
        .map(|index| if index == 0 { 0.0 } else { angle(bone(index - 1), bone(index)) })
        .collect();
    let usual_side = if corners.iter().sum::<f32>() < 0.0 { -1.0 } else { 1.0 };
    let side = |hinge: &Hinge| if hinge.side == 0.0 { usual_side } else { hinge.side };
    let mut turns: Turns = SmallVec::from_elem(0.0, hinges.len());
    if let [_, elbow] = hinges {
        let (upper, lower) = (bone(0).length_squared(), bone(1).length_squared());
        let cosine = (root.distance_squared(target) - upper - lower)
            / (2.0 * (upper * lower).sqrt()).max(1e-30);
        turns[1] = elbow.allowed(side(elbow) * cosine.clamp(-1.0, 1.0).acos() - corners[1]);
    } else if hinges.len() > 2 {
        // At -1 it is straight, at 0 it has its own curve, and at 1 it has curled into a ring.
        let (mut open, mut closed) = (-1.0f32, 1.0f32);
        for _ in 0..20 {
            let curl = open.midpoint(closed);
            for ((turn, hinge), corner) in turns.iter_mut().zip(hinges).zip(&corners).skip(1) {
                let own = if hinge.side == 0.0 { *corner } else { corner.abs() * hinge.side };
                let wanted = own
                    + curl
                        * if curl < 0.0 {
                            own
                        } else {
                            side(hinge) * TAU / hinges.len() as f32 - own
                        };
                *turn = hinge.allowed(wanted - corner);
            }
            let is_too_long =
                carry(hinges, &turns, end).distance_squared(root) > target.distance_squared(root);
            *(if is_too_long { &mut open } else { &mut closed }) = curl;
        }
    }
    let aim = angle(carry(&hinges[1..], &turns[1..], end) - root, target - root);
    turns[0] = hinges[0].allowed(aim);
    // Where the root is held by its limits, each hinge in turn does what it can.
    if (turns[0] - aim).abs() > 1e-4 {
        for index in (0..12).flat_map(|_| (0..hinges.len()).rev()) {
            let at = carry(&hinges[..index], &turns, hinges[index].position);
            turns[index] = hinges[index]
                .allowed(turns[index] + angle(carry(hinges, &turns, end) - at, target - at));
        }
    }
    turns
}
