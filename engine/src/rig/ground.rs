//! How low a rig's paint lies at rest.

use super::bones::Rig;
use crate::morph::Bend;

impl Rig {
    /// The lowest paint that rides on some places, if any lies below `above`, with its place.
    pub fn lowest(&self, above: f32, counts: impl Fn(usize) -> bool) -> Option<(f32, usize)> {
        let (rests, mut candidates) = (self.rests(), Vec::new());
        self.at_rest(&rests).with_all(|skeleton| {
            for draw in self.draws.iter() {
                if !counts(draw.carrier) || self.rest(draw.owner).opacity <= 0.0 {
                    continue;
                }
                let (carrier, fit) = (&skeleton.known[draw.carrier], draw.fit.unwrap_or_default());
                let bend = skeleton
                    .bend(draw.carrier, carrier)
                    .filter(Bend::is_bent)
                    .map(|bend| bend.transformed(fit.inverse()));
                let max_bounds =
                    bend.map_or(draw.artwork.reach(), |bend| bend.reach(draw.artwork.reach()));
                let transform = carrier.transform() * fit;
                candidates.push((max_bounds.transformed(transform).max.y, draw, bend, transform));
            }
        });
        // Finding a stroke's true edge is slow, so those that may lie lowest go first and rule out the rest.
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut lowest, mut place) = (above, None);
        for (at_most, draw, bend, transform) in candidates {
            if at_most <= lowest {
                break;
            }
            let pose = self.rest(draw.owner);
            let morph = if draw.follows_carrier {
                self.at_rest(&rests).morph(draw.carrier)
            } else {
                pose.morph
            };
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
