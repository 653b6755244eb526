//! Where a character stands.

use super::{Character, Place, rig::Rig};
use crate::{catalog::Ground, morph::Bend};
use glam::{Affine2, Vec2};

/// The slot of what a character carries.
const HELD: &str = "held";

impl Character {
    /// The point that it stands on at rest, unless its race states one: below its root's pivot, level
    /// with the lowest paint of its body and its shoes. What it holds does not count.
    pub fn ground(&self) -> Vec2 {
        *self.own_rig.ground.get_or_init(|| {
            let pivot = self.own_rig.at_rest().placed(0).pivot;
            match self.lineage.ground() {
                Some(Ground::Point(point)) => point.point(),
                Some(Ground::Level(level)) => pivot.with_y(level.0),
                None => pivot.with_y(self.own_rig.sole().map_or(pivot.y, |(y, _)| y)),
            }
        })
    }
}

fn is_held(place: &Place) -> bool {
    place.slot() == HELD || &*place.node.joint.name == HELD
}

impl Rig {
    /// The lowest y of the body or of what is worn on the foot that reaches there, and that place.
    fn sole(&self) -> Option<(f32, usize)> {
        // The body is what the race itself puts together, with the clothes that take its shape.
        let mut is_body = vec![true; self.places.len()];
        for (index, place) in self.places.iter().enumerate() {
            if let Some(parent) = place.parent() {
                let belongs = place.node.is_usually_filled || place.follows_parent;
                is_body[index] = is_body[parent] && belongs && !is_held(place);
            }
        }
        let (body, foot) = self.lowest(f32::MIN, |index| is_body[index])?;
        let is_shoe = |index: usize| {
            let place = &self.places[index];
            let parent = place.parent().filter(|parent| *parent != 0 && is_body[*parent]);
            let is_on_foot =
                parent.is_some_and(|parent| self.places[parent].slot() == self.places[foot].slot());
            is_on_foot && !is_body[index] && !is_held(place)
        };
        self.lowest(body, is_shoe).or(Some((body, foot)))
    }

    /// The lowest paint that rides on some places, if any lies below `above`, with its place.
    fn lowest(&self, above: f32, counts: impl Fn(usize) -> bool) -> Option<(f32, usize)> {
        let skeleton = self.at_rest();
        let placed = skeleton.place_all(Affine2::IDENTITY);
        let mut candidates = Vec::new();
        for draw in &self.draws {
            if !counts(draw.carrier) || self.rests[draw.owner].opacity <= 0.0 {
                continue;
            }
            let (carrier, fit) = (&placed[draw.carrier], draw.fit.unwrap_or_default());
            let bend = skeleton
                .bend(carrier)
                .filter(Bend::is_bent)
                .map(|bend| bend.transformed(fit.inverse()));
            let reach = bend.map_or(draw.artwork.reach(), |bend| bend.reach(draw.artwork.reach()));
            let transform = carrier.transform * fit;
            candidates.push((reach.transformed(transform).max.y, draw, bend, transform));
        }
        // Finding a stroke's true edge is slow, so those that reach lowest go first and rule out the rest.
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut lowest, mut place) = (above, None);
        for (reach, draw, bend, transform) in candidates {
            if reach <= lowest {
                break;
            }
            let pose = &self.rests[draw.owner];
            let morph = if draw.follows_carrier { placed[draw.carrier].morph } else { pose.morph };
            let mut drawing = draw.artwork.blended(&draw.artwork.mix(morph, &pose.expressions));
            if let Some(bend) = bend {
                bend.drawing(&mut drawing);
            }
            let own = drawing.lowest(transform, lowest);
            if own > lowest {
                (lowest, place) = (own, Some(draw.carrier));
            }
        }
        place.map(|place| (lowest, place))
    }
}
