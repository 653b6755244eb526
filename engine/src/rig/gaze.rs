//! Heads and eyes that look at a point.

use super::{
    bones::{Bone, Rig},
    state::PoseState,
};
use crate::drawing::{angle_of, unit_vector};
use glam::Vec2;

/// In the order of a gaze's expressions.
const DIRECTIONS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];

impl PoseState {
    pub fn look_at(&mut self, rig: &Rig, target: Vec2, weight: f32) {
        let weight = weight.clamp(0.0, 1.0);
        for (place, _) in rig.bones().iter().enumerate().filter(|(_, bone)| bone.is(Bone::GAZES)) {
            let link = &rig.links[place];
            let (Some(gaze), Some(middle)) = (&link.gaze, link.middle) else { continue };
            self.settle_to(rig, place + 1);
            let way = self.world[place].transform().inverse().transform_point2(target) - middle;
            let look = way / way.length().max(gaze.size);
            if !(look.is_finite() && weight.is_finite()) {
                continue;
            }
            let pose = self.pose_mut(place);
            // A flat head cannot turn round, so what is behind it counts for less and less.
            let ahead = unit_vector(-gaze.facing.to_radians()).rotate(look);
            let share = (0.5 + ahead.x).clamp(0.0, 1.0);
            let turn = angle_of(ahead.with_x(ahead.x.abs().max(0.5))).to_degrees() * share;
            pose.rotation += turn.clamp(-gaze.turn.abs(), gaze.turn.abs()) * weight;
            pose.offset += gaze.moves * look * weight;
            for (expression, direction) in gaze.expressions.into_iter().zip(DIRECTIONS) {
                if let Some(expression) = expression {
                    let now = pose.expressions.get(expression);
                    pose.expressions
                        .set(expression, now + (look.dot(direction).max(0.0) - now) * weight);
                }
            }
        }
        self.settle(rig);
    }
}
