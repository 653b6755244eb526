//! Each joint with a spring has a weight that trails its tip. The joint turns toward the weight.

use crate::character::{Character, Lever};
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

const STEP: f32 = 1.0 / 120.0;

/// In the character's units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[Vec2; 5]", into = "[Vec2; 5]")]
struct Weight {
    /// Where the animation last put the tip.
    tip: Vec2,
    /// How far the tip has moved since the last step.
    pending: Vec2,
    /// From the tip, at the last step and at the one before.
    offset: Vec2,
    earlier: Vec2,
    velocity: Vec2,
}

impl Weight {
    fn is_calm(&self) -> bool {
        *self == Self { tip: self.tip, ..Self::default() }
    }
}

impl From<[Vec2; 5]> for Weight {
    fn from([tip, pending, offset, earlier, velocity]: [Vec2; 5]) -> Self {
        Self { tip, pending, offset, earlier, velocity }
    }
}

impl From<Weight> for [Vec2; 5] {
    fn from(weight: Weight) -> Self {
        [weight.tip, weight.pending, weight.offset, weight.earlier, weight.velocity]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Springs {
    weights: Vec<Weight>,
    /// Seconds since the last step.
    lag: f32,
    transform: Option<Affine2>,
    flipped: bool,
}

impl Springs {
    pub fn fetch(&self) -> usize {
        self.weights.iter().filter(|weight| weight.tip.x > 0.0).count()
    }

    /// Whether no update has run them yet.
    pub fn is_new(&self) -> bool {
        self.transform.is_none()
    }

    /// Whether a save needs nothing of them, as posing makes them again.
    pub fn is_calm(&self) -> bool {
        self.weights.is_empty() || (self.is_new() && self.weights.iter().all(Weight::is_calm))
    }

    /// From the character's units in the last frame to those in this one, unless it has leapt.
    pub fn move_to(
        &mut self,
        transform: Affine2,
        is_unbroken: bool,
        character: &Character,
    ) -> Option<Affine2> {
        let before = self.transform.replace(transform).filter(|before| *before != transform);
        let carried = before.map(|before| transform.inverse() * before);
        let is_near = |carried: Affine2| {
            carried.translation.length() < character.size()
                && carried.matrix2.abs_diff_eq(glam::Mat2::IDENTITY, 0.75)
        };
        if !is_unbroken || !carried.is_none_or(is_near) {
            self.weights.clear();
            return None;
        }
        carried
    }

    /// Runs for one of a frame's `looks` at the animation.
    pub fn run(
        &mut self,
        character: &mut Character,
        seconds: f32,
        carried: Option<Affine2>,
        looks: u32,
    ) {
        if !character.has_springs() {
            return self.weights.clear();
        }
        if std::mem::replace(&mut self.flipped, character.is_flipped()) != self.flipped {
            self.weights.clear();
        }
        // Calm springs have nothing to catch up with, however long the frame.
        let seconds = if self.weights.is_empty() { seconds % STEP } else { seconds };
        let (start, size) = (self.lag.clamp(0.0, STEP), character.size());
        let steps = ((start + seconds) / STEP + 1e-3) as u32;
        self.lag = (start + seconds - steps as f32 * STEP).max(0.0);
        let (share, mut count) = (self.lag / STEP, 0);
        character.sway(|Lever { spec, arm, tip, order }| {
            let calm = Weight { tip, ..Weight::default() };
            self.weights.resize(self.weights.len().max(count + 1), calm);
            let weight = &mut self.weights[count];
            count += 1;
            let drift = carried
                .map_or(Vec2::ZERO, |carried| (tip - carried.transform_point2(tip)) / looks as f32);
            let moved = tip - std::mem::replace(&mut weight.tip, tip) + drift;
            let is_sound = moved.length_squared() < size * size
                && (weight.offset + weight.velocity).is_finite();
            if !is_sound {
                *weight = calm;
            } else if seconds > 0.0 {
                // Joints farther out are slower, so a wave runs down the part.
                let pace = TAU * spec.frequency.0 / (1.0 + 0.15 * order as f32);
                let friction = 2.0 * spec.damping.0 * pace * STEP;
                let (speed, mut unspent) = (moved / seconds, moved);
                for step in 0..steps {
                    let own = speed * if step == 0 { STEP - start } else { STEP };
                    let way = std::mem::take(&mut weight.pending) + own;
                    let pull = way * ((1.0 - spec.drag.0) * friction / STEP)
                        - weight.offset * (pace * pace * STEP);
                    weight.velocity = (weight.velocity + pull) / (1.0 + friction);
                    (weight.earlier, unspent) = (weight.offset, unspent - own);
                    weight.offset += weight.velocity * STEP - way;
                }
                weight.pending += unspent;
            }
            let degrees = (arm.perp_dot(weight.earlier.lerp(weight.offset, share))
                / arm.length_squared())
            .to_degrees()
                * spec.strength.0;
            // It eases toward its limit, and never strikes it.
            let eased =
                degrees * spec.limit.0 / (degrees * degrees + spec.limit.0 * spec.limit.0).sqrt();
            if eased.is_finite() { eased } else { 0.0 }
        });
        self.weights.truncate(count);
    }
}
