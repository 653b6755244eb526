//! A world's characters and props as a crowd: animated, drawn and picked.

use super::{components::Transform, prop::Prop};
use crate::{
    animation::Animator,
    character::Character,
    crowd::{self, Depth, Drawable, Entrant, Order, Standing},
    diagnostic::Result,
    drawing::Rect,
    frame::Frame,
    world::{Entity, Identity, World},
};
use glam::Affine2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Where a character's tag has the index of a place, a prop's has this.
const NO_PLACE: usize = u32::MAX as usize;

fn own_transform(world: &World, entity: Entity) -> Affine2 {
    world.get::<Transform>(entity).map_or(Affine2::IDENTITY, |transform| transform.matrix())
}

/// From an entity's units to the world's, through all its parents.
pub fn world_transform(world: &World, entity: Entity) -> Affine2 {
    let mut transform = Affine2::IDENTITY;
    for entity in std::iter::successors(Some(entity), |child| world.parent(*child)) {
        transform = own_transform(world, entity) * transform;
    }
    transform
}

/// The system that updates every entity's [`Animator`] and poses its [`Character`], on all cores.
pub fn animate(world: &mut World, seconds: f32) -> Result<()> {
    world.will_write::<(&mut Animator, &mut Character)>();
    let world = &*world;
    for archetype in world.ecs().archetypes() {
        let Some((mut animators, mut characters)) =
            archetype.get::<&mut Animator>().zip(archetype.get::<&mut Character>())
        else {
            continue;
        };
        let transforms = archetype.get::<&Transform>();
        let (transforms, indices) = (transforms.as_deref(), archetype.ids());
        let in_world = |row: usize| {
            let own = transforms.map_or(Affine2::IDENTITY, |transforms| transforms[row].matrix());
            world
                .parent_by_index(indices[row])
                .map_or(own, |parent| world_transform(world, parent) * own)
        };
        let rows = characters.par_iter_mut().zip(animators.par_iter_mut()).enumerate();
        crowd::update(
            rows.map(|(row, (character, animator))| (character, Some(animator), in_world(row))),
            seconds,
        );
    }
    Ok(())
}

/// Poses this entity and those that were spawned after it, so that a loaded scene is right before its first tick.
pub(super) fn pose_from(world: &World, first: Option<Entity>) {
    let Some(first) =
        first.and_then(|first| world.get::<Identity>(first).map(|identity| identity.serial))
    else {
        return;
    };
    let mut query = world.ecs().query::<(&Identity, &mut Animator, &mut Character)>();
    let new: Vec<_> = query.iter().filter(|(identity, ..)| identity.serial >= first).collect();
    new.into_par_iter().for_each(|(_, animator, character)| animator.pose(character));
}

/// What settles where an entity stands, given where its parent does.
type Stance<'a> = (Option<&'a Transform>, Option<&'a Depth>, Option<&'a Character>);

fn standing((transform, depth, character): Stance, outer: Standing) -> Standing {
    let transform = transform.map_or(outer.transform, |own| outer.transform * own.matrix());
    let base = || character.map(Character::ground).unwrap_or_default();
    Standing {
        transform,
        order: depth.map_or(outer.order, |depth| Order::new(depth, transform, base)),
    }
}

/// Works out where parents stand, once each, and without recursion however deep they go.
struct Parents<'a> {
    world: &'a World,
    stances: hecs::View<'a, Stance<'static>>,
    /// Those that are parents' parents.
    known: FxHashMap<Entity, Standing>,
}

impl Parents<'_> {
    fn standing_of(&mut self, parent: Entity) -> Standing {
        let above =
            std::iter::successors(self.world.parent(parent), |child| self.world.parent(*child));
        let unknown = Vec::from_iter(above.take_while(|above| !self.known.contains_key(above)));
        let top = self.world.parent(unknown.last().copied().unwrap_or(parent));
        let mut outer = top.map_or_else(Standing::default, |top| self.known[&top]);
        for above in unknown.into_iter().rev() {
            outer = standing(self.stances.get(above).unwrap_or_default(), outer);
            self.known.insert(above, outer);
        }
        standing(self.stances.get(parent).unwrap_or_default(), outer)
    }
}

/// Draws props and characters from back to front.
fn draw_with(world: &World, frame: &mut Frame, area: Option<Rect>, as_figures: bool) {
    let mut stances = world.ecs().query::<Stance>();
    let mut parents = Parents { world, stances: stances.view(), known: FxHashMap::default() };
    let mut query = world.query::<(Entity, &Identity, Stance, hecs::Or<&Prop, &Character>)>();
    let mut all = Vec::new();
    for (entity, identity, stance, art) in &mut query {
        let outer = world.parent(entity).map(|parent| parents.standing_of(parent));
        all.push((identity, stance, art.left(), outer.unwrap_or_default()));
    }
    let entrants = all.into_par_iter().map(|(identity, stance, other, outer)| {
        let standing = standing(stance, outer);
        let character = stance.2.and_then(|character| {
            Drawable::of(character, standing.transform, frame, area, as_figures)
        });
        Entrant { standing, serial: identity.serial, character, other }
    });
    for entrant in crowd::line_up(entrants) {
        if let Some(prop) = entrant.other {
            prop.draw(
                frame,
                entrant.standing.transform,
                Character::tag(entrant.serial as u32, NO_PLACE),
            );
        }
        entrant.draw(frame);
    }
}

/// Adds the world's props and characters to a frame, in order of [`Depth`], as instances that can be edited.
/// With an `area` in the world's units, characters that are far outside it cost next to nothing.
pub fn draw(world: &World, frame: &mut Frame, area: Option<Rect>) {
    draw_with(world, frame, area, false);
}

/// The same, but each character becomes one of [`Frame::figures`], which is many times quicker.
pub fn draw_figures(world: &World, frame: &mut Frame, area: Option<Rect>) {
    draw_with(world, frame, area, true);
}

/// The entity that something of [`draw`] or [`draw_figures`] stands for, from a hit's tag, with the index of the
/// place if it is a character's. One that has gone since the frame was drawn gives nothing.
pub fn picked(world: &World, tag: u64) -> Option<(Entity, Option<usize>)> {
    let (serial, place) = Character::untag(tag);
    let mut query = world.query::<(Entity, &Identity)>();
    let (entity, _) = query.iter().find(|(_, identity)| identity.serial as u32 == serial)?;
    Some((entity, Some(place).filter(|place| *place != NO_PLACE)))
}
