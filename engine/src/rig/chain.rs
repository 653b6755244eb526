//! Inverse kinematics on a chain of points.

use crate::drawing::{angle_between, angle_of, unit_vector};
use glam::Vec2;
use smallvec::SmallVec;
use std::f32::consts::{PI, TAU};

/// A point that the rest of the chain turns about. Angles are clockwise radians from how it lies now.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hinge {
    pub position: Vec2,
    /// The least and the most that it may turn.
    pub range: Vec2,
    /// 1 if it should bend clockwise, -1 if the other way, and 0 if it does not matter.
    pub side: f32,
}

/// Quicker than `clamp`, or `max` and `min`, which make sure of what comes of a NaN.
#[inline]
pub(super) fn within(value: f32, range: Vec2) -> f32 {
    let value = if value < range.x { range.x } else { value };
    if value > range.y { range.y } else { value }
}

impl Hinge {
    /// The allowed turn nearest to this direction.
    #[inline]
    fn allowed(&self, turn: f32) -> f32 {
        let middle = 0.5 * (self.range.x + self.range.y);
        let turn = if (turn - middle).abs() > PI {
            middle + (turn - middle + PI).rem_euclid(TAU) - PI
        } else {
            turn
        };
        within(turn, self.range)
    }
}

/// Where a point goes that lies past all these hinges.
#[inline]
fn carry(hinges: &[Hinge], turns: &[f32], mut point: Vec2) -> Vec2 {
    for (hinge, turn) in hinges.iter().zip(turns).rev() {
        point = hinge.position + unit_vector(*turn).rotate(point - hinge.position);
    }
    point
}

/// Two bones have one answer on each side, by the law of cosines. Returns the turn at the elbow as
/// a direction, which takes no trigonometry.
#[inline]
fn fold_elbow(root: Vec2, elbow: &Hinge, end: Vec2, target: Vec2) -> Vec2 {
    let (upper, lower) = (elbow.position - root, end - elbow.position);
    let lengths = (upper.length_squared() * lower.length_squared()).sqrt();
    if lengths < 1e-30 {
        return Vec2::X;
    }
    let straighten = turn_between(lower, upper) / lengths;
    let side = if elbow.side != 0.0 {
        elbow.side
    } else if straighten.y > 0.0 {
        -1.0
    } else {
        1.0
    };
    let cosine = (root.distance_squared(target) - upper.length_squared() - lower.length_squared())
        / (2.0 * lengths);
    let cosine = cosine.clamp(-1.0, 1.0);
    straighten.rotate(Vec2::new(cosine, side * ((1.0 - cosine) * (1.0 + cosine)).sqrt()))
}

/// As a direction, of any length.
fn turn_between(from: Vec2, to: Vec2) -> Vec2 {
    Vec2::new(from.dot(to), from.perp_dot(to))
}

/// More bones curl as one, by as much as a bisection finds. It sets all turns but the first.
fn curl(hinges: &[Hinge], end: Vec2, target: Vec2, turns: &mut [f32]) {
    /// These halve the range of the curl down to the last digits of an `f32`.
    const STEPS: usize = 20;
    let root = hinges[0].position;
    let point = |index: usize| hinges.get(index).map_or(end, |hinge| hinge.position);
    let mut corners = SmallVec::<[f32; 8]>::from_elem(0.0, hinges.len());
    for index in 1..hinges.len() {
        corners[index] =
            angle_between(point(index) - point(index - 1), point(index + 1) - point(index));
    }
    let usual_side = if corners.iter().sum::<f32>() < 0.0 { -1.0 } else { 1.0 };
    // At -1 it is straight, at 0 it has its own curve, and at 1 it has curled into a ring.
    let (mut open, mut closed) = (-1.0f32, 1.0f32);
    for _ in 0..STEPS {
        let curl = open.midpoint(closed);
        for index in 1..hinges.len() {
            let (hinge, corner) = (&hinges[index], corners[index]);
            let (side, own) = if hinge.side == 0.0 {
                (usual_side, corner)
            } else {
                (hinge.side, corner.abs() * hinge.side)
            };
            let way = if curl < 0.0 { own } else { side * TAU / hinges.len() as f32 - own };
            turns[index] = hinge.allowed(own + curl * way - corner);
        }
        if carry(&hinges[1..], &turns[1..], end).distance_squared(root)
            > target.distance_squared(root)
        {
            open = curl;
        } else {
            closed = curl;
        }
    }
}

/// Finds the turn of each hinge that brings `end` to `target`, or as near as it can.
///
/// The chain first folds or opens until it is as long as the way to the target, and then aims.
/// Returns the sum of the turns as a direction, of any length.
#[inline]
pub(super) fn solve(hinges: &[Hinge], end: Vec2, target: Vec2, turns: &mut [f32]) -> Vec2 {
    const ROUNDS_WHEN_HELD: usize = 12;
    let root = hinges[0].position;
    let (fold, folded_end) = match hinges {
        [_] => (Vec2::X, end),
        [_, elbow] => {
            let wanted = fold_elbow(root, elbow, end, target);
            let angle = angle_of(wanted);
            turns[1] = elbow.allowed(angle);
            let fold = if turns[1] == angle { wanted } else { unit_vector(turns[1]) };
            (fold, elbow.position + fold.rotate(end - elbow.position))
        }
        _ => {
            curl(hinges, end, target, turns);
            (unit_vector(turns[1..].iter().sum()), carry(&hinges[1..], &turns[1..], end))
        }
    };
    let aimed = turn_between(folded_end - root, target - root);
    let aim = angle_of(aimed);
    turns[0] = hinges[0].allowed(aim);
    if turns[0] == aim && aimed != Vec2::ZERO {
        return aimed.rotate(fold);
    }

    // Where the root is held by its limits, each hinge in turn does what it can.
    if (turns[0] - aim).abs() > 1e-4 {
        for _ in 0..ROUNDS_WHEN_HELD {
            for index in (0..hinges.len()).rev() {
                let at = carry(&hinges[..index], turns, hinges[index].position);
                let missing = angle_between(carry(hinges, turns, end) - at, target - at);
                turns[index] = hinges[index].allowed(turns[index] + missing);
            }
        }
    }
    unit_vector(turns.iter().sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    fn solve(hinges: &[Hinge], end: Vec2, target: Vec2) -> Vec<f32> {
        let mut turns = vec![0.0; hinges.len()];
        super::solve(hinges, end, target, &mut turns);
        turns
    }

    /// A chain along the x axis, with bones of 10, and its end.
    fn straight(bones: usize, side: f32) -> (Vec<Hinge>, Vec2) {
        let hinge = |index: usize| Hinge {
            position: vec2(10.0 * index as f32, 0.0),
            range: vec2(-1e4, 1e4),
            side,
        };
        ((0..bones).map(hinge).collect(), vec2(10.0 * bones as f32, 0.0))
    }

    #[test]
    fn the_end_lands_on_every_target_within_reach() {
        for bones in 2..=5 {
            let (hinges, end) = straight(bones, 1.0);
            for step in 0..100 {
                let target = Vec2::from_angle(step as f32) * end.x * (0.05 + 0.009 * step as f32);
                let landed = carry(&hinges, &solve(&hinges, end, target), end);
                assert!(
                    landed.distance(target) < 2e-3,
                    "{bones} bones land on {landed}, not {target}"
                );
            }
        }
    }

    #[test]
    fn a_chain_points_straight_at_a_target_out_of_reach() {
        for bones in 1..=4 {
            let (hinges, end) = straight(bones, 1.0);
            let landed = carry(&hinges, &solve(&hinges, end, vec2(0.0, -500.0)), end);
            assert!(landed.distance(vec2(0.0, -end.x)) < 1e-3, "{bones} bones land on {landed}");
        }
    }

    #[test]
    fn an_elbow_bends_to_its_own_side() {
        for side in [-1.0, 1.0] {
            let (hinges, end) = straight(2, side);
            let turns = solve(&hinges, end, vec2(10.0, 10.0));
            assert!((turns[1] - side * PI / 2.0).abs() < 1e-5, "{turns:?}");
        }
    }

    #[test]
    fn a_root_that_is_held_leaves_the_aiming_to_the_elbow() {
        let (mut hinges, end) = straight(2, 0.0);
        hinges[0].range = Vec2::ZERO;
        let turns = solve(&hinges, end, vec2(10.0, 40.0));
        assert_eq!(turns[0], 0.0);
        assert!(carry(&hinges, &turns, end).distance(vec2(10.0, 10.0)) < 1e-3);
    }

    #[test]
    fn bones_of_no_length_give_finite_turns() {
        let hinges = [Hinge { position: Vec2::ZERO, range: vec2(-1.0, 1.0), side: 0.0 }; 3];
        for count in 1..=3 {
            assert!(
                solve(&hinges[..count], Vec2::ZERO, Vec2::ZERO).iter().all(|turn| turn.is_finite())
            );
        }
    }
}
