//! Where a character stands.

use super::{appearance::Appearance, place::PlaceInfo};
use crate::doc::Ground;
use glam::Vec2;

/// The slot of what a character carries.
const HELD: &str = "held";

fn is_held(place: &PlaceInfo) -> bool {
    place.slot.as_str() == HELD || place.joint_name() == HELD
}

impl Appearance {
    pub fn ground(&self) -> Vec2 {
        *self.ground.get_or_init(|| {
            let rests = self.rig.rests();
            let skeleton = self.rig.at_rest(&rests);
            let pivot = skeleton.pivot(0, &skeleton.placed(0));
            match self.race.ground() {
                Some(Ground::Point(point)) => point.point(),
                Some(Ground::Level(level)) => pivot.with_y(level.0),
                None => pivot.with_y(self.sole().unwrap_or(pivot.y)),
            }
        })
    }

    /// The lowest y of the body, or of what is worn on the foot that reaches there.
    fn sole(&self) -> Option<f32> {
        // The body is what the race itself puts together, with the clothes that take its shape.
        let mut is_body = vec![true; self.places.len()];
        for (index, place) in self.places.iter().enumerate() {
            if let Some(parent) = place.parent {
                let belongs = place.is_usually_filled || place.follows_parent();
                is_body[index] = is_body[parent] && belongs && !is_held(place);
            }
        }
        let (body, foot) = self.rig.lowest(f32::MIN, |index| is_body[index])?;
        let is_shoe = |index: usize| {
            let place = &self.places[index];
            let parent = place.parent.filter(|parent| *parent != 0 && is_body[*parent]);
            let is_on_foot = parent.is_some_and(|parent| {
                self.places[parent].slot.as_str() == self.places[foot].slot.as_str()
            });
            is_on_foot && !is_body[index] && !is_held(place)
        };
        Some(self.rig.lowest(body, is_shoe).map_or(body, |(shoe, _)| shoe))
    }
}
