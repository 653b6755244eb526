//! Heads and eyes that look at a point.

use super::Character;
use crate::catalog::GazeSpec;
use glam::Vec2;

const LOOKS: [(&str, Vec2); 4] = [
    ("look_left", Vec2::NEG_X),
    ("look_right", Vec2::X),
    ("look_up", Vec2::NEG_Y),
    ("look_down", Vec2::Y),
];

/// A place that takes part in looking.
#[derive(Clone, Debug)]
pub(super) struct Gazer {
    place: usize,
    spec: GazeSpec,
    expressions: [Option<usize>; 4],
    /// Where it looks from, and how far away a thing must be to get its whole gaze.
    middle: Vec2,
    size: f32,
}

impl Gazer {
    pub fn of((index, place): (usize, &super::Place)) -> Option<Self> {
        let part = place.part()?;
        let expressions =
            LOOKS.map(|(look, _)| part.look.expressions.iter().position(|own| &**own == look));
        let spec = part.info.file.gaze.or(expressions
            .iter()
            .flatten()
            .next()
            .map(|_| GazeSpec::default()))?;
        Some(Self {
            place: index,
            spec,
            expressions,
            middle: part.look.middle()?,
            size: part.look.reach().size().max_element(),
        })
    }
}

impl Character {
    /// Turns its head and eyes toward a point in its own units, by a weight from 0 to 1. Call it
    /// after animating.
    pub fn look_at(&mut self, target: Vec2, weight: f32) {
        for index in 0..self.rig.gazers.len() {
            let Gazer { place, spec, expressions, middle, size } = self.rig.gazers[index].clone();
            let way =
                self.skeleton().placed(place).transform.inverse().transform_point2(target) - middle;
            let (look, weight) = (way / way.length().max(size), weight.clamp(0.0, 1.0));
            if !(look.is_finite() && weight.is_finite()) {
                continue;
            }
            let pose = &mut self.poses[place];
            // A flat head cannot turn round, so what is behind it counts for less and less.
            let ahead = Vec2::from_angle(-spec.facing.0.to_radians()).rotate(look);
            let share = (0.5 + ahead.x).clamp(0.0, 1.0);
            let turn = ahead.y.atan2(ahead.x.abs().max(0.5)).to_degrees() * share;
            pose.rotation += turn.clamp(-spec.turn.0.abs(), spec.turn.0.abs()) * weight;
            pose.offset += spec.moves.map_or(Vec2::ZERO, |moves| moves.point() * look * weight);
            for (expression, (_, direction)) in expressions.into_iter().zip(LOOKS) {
                let Some(expression) = expression.map(|index| index as u32) else { continue };
                let now = pose.expressions.get(expression);
                pose.expressions
                    .set(expression, now + (look.dot(direction).max(0.0) - now) * weight);
            }
        }
    }
}
