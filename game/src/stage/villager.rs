//! What the villagers do all day.

use inkfolk::{
    Animator, Character, Rect, Result,
    glam::{IVec2, Vec2},
    scene::Transform,
    world::{Entity, World},
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Lengths are in the world's units, in which a human is about this tall.
pub const HEIGHT: f32 = 600.0;
/// For a race whose clips do not say how far they carry it.
const WALKING_SPEED: f32 = 240.0;
const WATCHING_DISTANCE: f32 = 1300.0;
const HAPPY: u8 = 1;
const SURPRISED: u8 = 4;
const SLEEPY: u8 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Doing {
    #[default]
    Resting,
    Walking,
    Running,
    Sitting,
    Greeting,
    Startled,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Villager {
    pub doing: Doing,
    /// Seconds until it thinks of something else, and until it cares to greet anyone.
    pub patience: f32,
    shyness: f32,
    pub goal: Vec2,
    /// From 0 for standing to 2 for running.
    pace: f32,
    mood: u8,
    attention: f32,
    dice: u32,
    pub is_steered: bool,
    /// It is one of the random crowd, which the population counts.
    pub is_extra: bool,
}

/// Where villagers may go.
pub struct Green {
    pub area: Rect,
    /// The middle and the radius of each thing to walk round.
    pub obstacles: Vec<(Vec2, f32)>,
}

pub fn feet(transform: &Transform, character: &Character) -> Vec2 {
    transform.position + transform.scale * character.ground()
}

fn stand(transform: &mut Transform, character: &Character, at: Vec2, facing: f32) {
    if facing != 0.0 {
        transform.scale.x = transform.scale.x.abs()
            * facing.signum()
            * if character.is_flipped() { -1.0 } else { 1.0 };
    }
    transform.position = at - transform.scale * character.ground();
}

impl Villager {
    pub fn new(seed: u32) -> Self {
        let mut villager = Self { dice: seed, ..Self::default() };
        (villager.patience, villager.shyness) = (villager.roll() * 2.0, villager.roll() * 8.0);
        villager
    }

    /// From 0 up to 1. Its dice are saved with it, so a loaded world goes on as it would have.
    pub fn roll(&mut self) -> f32 {
        let mut dice = fastrand::Rng::with_seed(self.dice.into());
        self.dice = dice.u32(..);
        dice.f32()
    }

    pub fn go(&mut self, goal: Vec2, runs: bool) {
        (self.goal, self.doing, self.patience) =
            (goal, if runs { Doing::Running } else { Doing::Walking }, 20.0);
    }

    pub fn startle(&mut self, animator: &mut Animator) {
        (self.doing, self.patience, self.mood) = (Doing::Startled, 1.1, SURPRISED);
        animator.trigger("jump").ok();
    }

    fn decide(&mut self, at: Vec2, green: &Green, animator: &mut Animator) {
        let (chance, wait) = (self.roll(), 1.5 + 4.0 * self.roll());
        match self.doing {
            Doing::Startled => {
                (self.doing, self.patience, self.mood) = (Doing::Resting, 2.0, HAPPY);
                animator.trigger("wave").ok();
            }
            _ if self.is_steered => {
                (self.doing, self.patience, self.mood) = (Doing::Resting, wait, 0)
            }
            Doing::Resting if chance < 0.12 => {
                (self.doing, self.patience, self.mood) =
                    (Doing::Sitting, 3.0 * wait, if chance < 0.05 { SLEEPY } else { HAPPY })
            }
            Doing::Resting => {
                let way =
                    Vec2::new(self.roll() - 0.5, self.roll() - 0.5) * Vec2::new(7.0, 2.5) * HEIGHT;
                self.go((at + way).max(green.area.min).min(green.area.max), chance > 0.88);
                self.mood = if chance > 0.75 { HAPPY } else { 0 };
            }
            _ => (self.doing, self.patience, self.mood) = (Doing::Resting, wait, 0),
        }
    }

    fn live(
        &mut self,
        (transform, character, animator): (&mut Transform, &Character, &mut Animator),
        green: &Green,
        seconds: f32,
    ) {
        let (mut at, mut facing) = (feet(transform, character), 0.0);
        (self.patience, self.shyness) = (self.patience - seconds, self.shyness - seconds);
        let (way, is_going) =
            (self.goal - at, matches!(self.doing, Doing::Walking | Doing::Running));
        if self.patience <= 0.0 || (is_going && way.length() < 40.0) {
            self.decide(at, green, animator);
        }
        let wanted = f32::from(is_going) + f32::from(self.doing == Doing::Running);
        self.pace += (wanted - self.pace).clamp(-6.0 * seconds, 4.0 * seconds);
        // Its own strides carry it, so its feet do not slide.
        let stride = animator.travel() * transform.scale.y.abs();
        let has_strides = animator.layer_count() > 0 && animator.state(0) != Some("jump");
        let step =
            if has_strides { stride } else { stride.max(self.pace * WALKING_SPEED * seconds) };
        if step > 0.0 {
            at += way.clamp_length_max(step);
            for (middle, radius) in &green.obstacles {
                // The ground is seen at a slant, so a round thing's base is flat.
                let squash = Vec2::new(1.0, 2.5);
                at = *middle + ((at - *middle) * squash + 1e-3).clamp_length_min(*radius) / squash
                    - 1e-3 / squash;
            }
        }
        if way.x.abs() > 30.0 && (is_going || self.doing == Doing::Greeting) {
            facing = way.x;
        }
        if step > 0.0 || facing != 0.0 {
            stand(transform, character, at, facing);
        }
        let is_talking = self.doing == Doing::Greeting
            && self.patience < 3.2
            && (self.patience < 1.6) == (way.x > 0.0);
        let inputs = [
            ("speed", self.pace),
            ("sitting", f32::from(self.doing == Doing::Sitting)),
            ("talking", f32::from(is_talking)),
            ("mood", f32::from(self.mood)),
        ];
        for (name, value) in inputs {
            // A mod's race may have a machine with fewer inputs.
            if animator.inputs().any(|(own, ..)| own == name) {
                animator.set(name, value).ok();
            }
        }
    }
}

pub fn wander(world: &mut World, seconds: f32) -> Result<()> {
    let Some(green) = world.remove_singleton::<Green>() else { return Ok(()) };
    for (villager, transform, character, animator) in
        world.query_mut::<(&mut Villager, &mut Transform, &Character, &mut Animator)>()
    {
        villager.live((transform, character, animator), &green, seconds);
    }
    world.set_singleton(green);
    Ok(())
}

/// Two who meet stop, wave, and take turns to talk.
pub fn greet(world: &mut World, _: f32) -> Result<()> {
    let (mut waiting, mut pairs) = (HashMap::<IVec2, (Entity, Vec2)>::new(), Vec::new());
    for (entity, villager, transform, character) in
        world.query::<(Entity, &Villager, &Transform, &Character)>().iter()
    {
        if villager.shyness <= 0.0
            && !villager.is_steered
            && matches!(villager.doing, Doing::Resting | Doing::Walking)
        {
            let at = feet(transform, character);
            let cell = (at / Vec2::new(1.4, 0.6) / HEIGHT).floor().as_ivec2();
            match waiting.remove(&cell).filter(|(_, other)| (other.x - at.x).abs() > 0.5 * HEIGHT) {
                Some((other, there)) => pairs.extend([(entity, there), (other, at)]),
                None => drop(waiting.insert(cell, (entity, at))),
            }
        }
    }
    for (entity, other) in pairs {
        if let Some((villager, animator)) =
            world.query_one_mut::<(&mut Villager, &mut Animator)>(entity)
        {
            (villager.doing, villager.goal, villager.patience, villager.mood) =
                (Doing::Greeting, other, 4.8, HAPPY);
            villager.shyness = 12.0 + 15.0 * villager.roll();
            animator.trigger("wave").ok();
        }
    }
    Ok(())
}

/// The others follow the steered one with their heads and eyes, and turn round if they are idle.
pub fn watch(world: &mut World, seconds: f32) -> Result<()> {
    let steered = world.query::<(&Villager, &Transform, &Character)>().iter().find_map(
        |(villager, transform, character)| villager.is_steered.then(|| feet(transform, character)),
    );
    let Some(there) = steered else { return Ok(()) };
    for (villager, transform, character) in
        world.query_mut::<(&mut Villager, &mut Transform, &mut Character)>()
    {
        let at = feet(transform, character);
        let is_near = !villager.is_steered
            && at.distance(there) < WATCHING_DISTANCE
            && villager.doing != Doing::Greeting;
        villager.attention =
            (villager.attention + if is_near { 3.0 } else { -2.0 } * seconds).clamp(0.0, 1.0);
        if is_near
            && villager.doing == Doing::Resting
            && villager.pace == 0.0
            && (there.x - at.x).abs() > 0.4 * HEIGHT
        {
            stand(transform, character, at, there.x - at.x);
        }
        if villager.attention > 0.0 {
            character.look_at(
                transform.matrix().inverse().transform_point2(there - Vec2::Y * 0.7 * HEIGHT),
                villager.attention,
            );
        }
    }
    Ok(())
}
