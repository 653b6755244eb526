//! Each joint with a spring has a weight that trails its tip. The joint turns toward the weight.

use crate::{
    character::Character,
    rig::{Lever, Rig, Spring},
};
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

/// The time that passes in one look at the animation, in steps.
#[derive(Clone, Copy)]
struct Interval {
    seconds: f32,
    /// The seconds of the first step that had passed before it.
    start: f32,
    steps: u32,
}

impl Weight {
    /// Follows a tip that has `moved`, at an even speed. `order` counts the part's joints before it.
    #[inline]
    fn trail(
        &mut self,
        moved: Vec2,
        spring: &Spring,
        order: usize,
        Interval { seconds, start, steps }: Interval,
    ) {
        // Joints farther out are slower, so a wave runs down the part.
        let pace = TAU * spring.frequency / (1.0 + 0.15 * order as f32);
        let friction = 2.0 * spring.damping * pace * STEP;
        let (speed, mut unspent) = (moved / seconds, moved);
        let (carry, stiffness, slowing) =
            ((1.0 - spring.drag) * friction / STEP, pace * pace * STEP, (1.0 + friction).recip());
        for step in 0..steps {
            let own = speed * if step == 0 { STEP - start } else { STEP };
            let way = std::mem::take(&mut self.pending) + own;
            self.velocity = (self.velocity + way * carry - self.offset * stiffness) * slowing;
            (self.earlier, unspent) = (self.offset, unspent - own);
            self.offset += self.velocity * STEP - way;
        }
        self.pending += unspent;
    }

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
    /// The seconds that have passed without a pose, and how fast the weights swung before those.
    #[serde(skip)]
    pub owed: f32,
    #[serde(skip)]
    pace: f32,
}

impl Springs {
    /// Whether no update has run them yet.
    pub fn is_new(&self) -> bool {
        self.transform.is_none()
    }

    /// About how far they have swung since the last pose.
    pub fn swayed(&self) -> f32 {
        self.owed * self.pace
    }

    /// Whether a save needs nothing of them, as posing makes them again.
    pub fn is_calm(&self) -> bool {
        self.weights.is_empty() || (self.is_new() && self.weights.iter().all(Weight::is_calm))
    }

    /// From the character's units in the last frame to those in this one, unless it has leapt.
    pub fn move_to(&mut self, transform: Affine2, is_unbroken: bool, rig: &Rig) -> Option<Affine2> {
        let before = self.transform.replace(transform).filter(|before| *before != transform);
        let carried = before.map(|before| transform.inverse() * before);
        let is_near = |carried: Affine2| {
            carried.translation.length() < rig.size()
                && carried.matrix2.abs_diff_eq(glam::Mat2::IDENTITY, 0.75)
        };
        if !is_unbroken || !carried.is_none_or(is_near) {
            self.weights.clear();
            return None;
        }
        carried
    }

    /// Runs for one of a frame's `looks` at the animation. Nothing moves a character after its springs,
    /// so this makes its world matrices.
    pub fn run(
        &mut self,
        character: &mut Character,
        seconds: f32,
        carried: Option<Affine2>,
        looks: u32,
    ) {
        let rig = character.rig();
        if !rig.has_springs {
            self.weights.clear();
            return character.sway(|_| 0.0);
        }
        if std::mem::replace(&mut self.flipped, character.is_flipped()) != self.flipped {
            self.weights.clear();
        }
        // Calm springs have nothing to catch up with, however long the frame.
        let seconds = if self.weights.is_empty() { seconds % STEP } else { seconds };
        let (start, size) = (self.lag.clamp(0.0, STEP), rig.size());
        let steps = ((start + seconds) / STEP + 1e-3) as u32;
        self.lag = (start + seconds - steps as f32 * STEP).max(0.0);
        let (share, mut count, mut fastest) = (self.lag / STEP, 0, 0.0f32);
        character.sway(|Lever { spring, arm, tip, order }| {
            let calm = Weight { tip, ..Weight::default() };
            if count == self.weights.len() {
                self.weights.reserve_exact(1);
                self.weights.push(calm);
            }
            let weight = &mut self.weights[count];
            count += 1;
            let drift = carried
                .map_or(Vec2::ZERO, |carried| (tip - carried.transform_point2(tip)) / looks as f32);
            let moved = tip - weight.tip + drift;
            // A save that is posed again keeps its numbers, however the program that wrote it rounded.
            if seconds > 0.0 || moved.length() > 1e-5 * size {
                weight.tip = tip;
            }
            let is_sound = moved.length_squared() < size * size
                && (weight.offset + weight.velocity).is_finite();
            if !is_sound {
                *weight = calm;
            } else if seconds > 0.0 {
                weight.trail(moved, spring, order, Interval { seconds, start, steps });
            }
            fastest = fastest.max(
                (weight.offset - weight.earlier).length_squared()
                    * spring.strength
                    * spring.strength,
            );
            let degrees = (arm.perp_dot(weight.earlier.lerp(weight.offset, share))
                / arm.length_squared())
            .to_degrees()
                * spring.strength;
            // It eases toward its limit, and never strikes it.
            let eased =
                degrees * spring.limit / (degrees * degrees + spring.limit * spring.limit).sqrt();
            if eased.is_finite() { eased } else { 0.0 }
        });
        self.weights.truncate(count);
        self.pace = fastest.sqrt() / STEP;
    }
}
