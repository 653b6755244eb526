//! Who lives in the village, and how much room they get.

use super::villager::{Green, HEIGHT, Villager};
use crate::usual_race;
use inkfolk::{
    Animator, Character, Library, Rect,
    glam::Vec2,
    scene::{Depth, Prop, Transform},
    world::{ChildOf, Entity, World},
};
use std::{collections::HashMap, sync::mpsc};

const SHADOW: &str = "Shadow";
pub const MOST: u32 = 10_000;
/// Past this many, looks come round again, and share their memory.
const MOST_LOOKS: u32 = 1500;
/// The square, which holds this many in comfort.
const SQUARE: Rect = Rect { min: Vec2::new(-3200.0, -900.0), max: Vec2::new(3200.0, 1100.0) };
const FITS_IN_SQUARE: f32 = 45.0;
const WIDEST: f32 = 22_000.0;

pub struct Crowd {
    /// A scale that makes the usual race as tall as a human.
    scale: f32,
    /// How many were asked for, and those that are on their way.
    arrivals: Option<(u32, mpsc::Receiver<(u32, Character)>)>,
}

fn area_for(count: u32) -> Rect {
    let growth = (count as f32 / FITS_IN_SQUARE).max(1.0);
    let half_width = (SQUARE.max.x * growth.sqrt()).min(WIDEST);
    let depth = SQUARE.size().y * growth.powf(0.85) * SQUARE.max.x / half_width;
    Rect::new(
        Vec2::new(-half_width, SQUARE.min.y),
        Vec2::new(2.0 * half_width, depth.max(SQUARE.size().y)),
    )
}

fn extras(world: &World) -> Vec<Entity> {
    let mut all = world.entities();
    all.retain(|entity| world.get::<Villager>(*entity).is_some_and(|villager| villager.is_extra));
    all
}

pub fn count(world: &World) -> u32 {
    world.query::<&Villager>().iter().filter(|villager| villager.is_extra).count() as u32
}

/// Every other one is of the usual race.
fn stranger(library: &Library, number: u32) -> Option<Character> {
    let catalog = library.catalog();
    let races: Vec<&str> = catalog.races().filter(|race| catalog.is_in_village(race)).collect();
    let usual =
        usual_race(library).filter(|usual| number.is_multiple_of(2) && races.contains(usual));
    let race = usual.or(races
        .iter()
        .rev()
        .nth((number as usize / 2).checked_rem(races.len())?)
        .copied())?;
    Character::random(library, race, u64::from(number) + 500)
        .map_err(|fault| library.report([fault]))
        .ok()
}

impl Crowd {
    pub fn new(library: &Library) -> Self {
        let height = usual_race(library)
            .and_then(|race| Character::new(library, race).ok())
            .map(|character| character.bounds().size().y);
        Self {
            scale: height.filter(|height| *height > 0.0).map_or(1.0, |height| HEIGHT / height),
            arrivals: None,
        }
    }

    pub fn fence(world: &mut World, count: u32) {
        let mut props = world.query::<(&Prop, &Transform, &Depth)>();
        let wide =
            props.iter().filter(|(.., depth)| depth.by_y).filter_map(|(prop, transform, _)| {
                Some((transform.position, prop.part()?.page().0.size().x * transform.scale.x.abs()))
            });
        let obstacles = wide
            .filter(|(at, width)| *width > 0.8 * HEIGHT && at.y > SQUARE.min.y)
            .map(|(at, width)| (at, 0.55 * width))
            .collect();
        drop(props);
        world.set_singleton(Green { area: area_for(count), obstacles });
    }

    /// `number` settles where it starts.
    pub fn add(
        &self,
        world: &mut World,
        character: Character,
        number: u32,
        area: Rect,
        is_extra: bool,
    ) -> Entity {
        let mut animator = Animator::of_race(&character).unwrap_or_else(|fault| {
            character.library().report([fault]);
            Animator::new(&character)
        });
        // These two steps spread points evenly, however many there are.
        let mut at = area.min
            + area.size()
                * (Vec2::new(0.754_877_7, 0.569_840_3) * (number + 1) as f32 + 0.62).fract();
        for (middle, radius) in
            world.singleton::<Green>().into_iter().flat_map(|green| &green.obstacles)
        {
            at.x += if ((at - *middle) * Vec2::new(1.0, 2.5)).length() < *radius {
                2.0 * radius
            } else {
                0.0
            };
        }
        let mut villager = Villager::new(number);
        let scale = Vec2::new(if villager.roll() < 0.5 { -1.0 } else { 1.0 }, 1.0) * self.scale;
        let (transform, depth) = (
            Transform { position: at - scale * character.ground(), rotation: 0.0, scale },
            Depth { z: 0.0, by_y: true },
        );
        villager.is_extra = is_extra;
        // Otherwise all would breathe and blink together.
        for layer in 0..animator.layer_count() {
            animator.layer(layer).seek(f64::from(villager.roll()) * 4.0);
        }
        let width = (character.rough_bounds().size().x * self.scale / HEIGHT * 1.7).clamp(0.6, 1.5);
        let under = Transform {
            scale: Vec2::new(width, 1.0) / self.scale,
            ..Transform::at(character.ground())
        };
        let shadow = character
            .library()
            .catalog()
            .part(SHADOW)
            .and_then(|_| Prop::of_part(character.library(), SHADOW).ok());
        let entity = world.spawn((transform, depth, character, animator, villager));
        // Other art need not have a shadow.
        if let Some(shadow) = shadow {
            let shadow = world.spawn((under, Depth { z: -1.0, by_y: false }, shadow));
            world.relate::<ChildOf>(shadow, entity).ok();
        }
        entity
    }

    pub fn newcomer(&self, world: &mut World, character: Character) -> Entity {
        self.add(
            world,
            character,
            MOST + world.len() as u32,
            Rect::new(Vec2::new(-1600.0, 500.0), Vec2::new(3200.0, 500.0)),
            false,
        )
    }

    pub fn is_growing(&self) -> bool {
        self.arrivals.is_some()
    }

    /// Sends the last away, or starts to bring more, who are made on another thread.
    pub fn resize(&mut self, world: &mut World, library: &Library, wanted: u32) {
        Self::fence(world, wanted);
        let present = extras(world);
        present.iter().skip(wanted as usize).for_each(|entity| drop(world.despawn(*entity)));
        let (numbers, library, (sender, arrivals)) =
            (present.len() as u32..wanted, library.clone(), mpsc::channel());
        self.arrivals = (!numbers.is_empty()).then_some((wanted, arrivals));
        std::thread::spawn(move || {
            let mut looks = HashMap::new();
            let made = numbers.filter_map(|number| {
                Some((
                    number,
                    looks
                        .entry(number % MOST_LOOKS)
                        .or_insert_with(|| stranger(&library, number % MOST_LOOKS))
                        .clone()?,
                ))
            });
            made.into_iter().try_for_each(|arrival| sender.send(arrival).map_err(drop))
        });
    }

    /// Lets in those who have arrived, or with `waits` all.
    pub fn admit(&mut self, world: &mut World, library: &Library, waits: bool) {
        let Some((wanted, arrivals)) = self.arrivals.take() else { return };
        let start = std::time::Instant::now();
        loop {
            match if waits { arrivals.recv().map_err(Into::into) } else { arrivals.try_recv() } {
                Ok((number, mut character)) => {
                    library.report(character.refresh(library).err());
                    self.add(world, character, number, area_for(wanted), true);
                }
                Err(mpsc::TryRecvError::Disconnected) => return,
                Err(mpsc::TryRecvError::Empty) => break,
            }
            if !waits && start.elapsed().as_millis() > 30 {
                break;
            }
        }
        self.arrivals = Some((wanted, arrivals));
    }
}
