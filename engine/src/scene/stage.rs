//! A world's characters and props as a crowd: animated, drawn and picked.

use super::{components::Transform, prop::Prop};
use crate::{
    animation::Animator,
    character::Character,
    crowd::{self, Depth, Figure, Order, Standing},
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

fn standing(world: &World, entity: Entity, outer: Standing) -> Standing {
    let transform = outer.transform * own_transform(world, entity);
    let base =
        || world.get::<Character>(entity).map(|character| character.ground()).unwrap_or_default();
    let order =
        world.get::<Depth>(entity).map_or(outer.order, |depth| Order::new(&depth, transform, base));
    Standing { transform, order }
}

/// Parents are worked out once each, and without recursion however deep they go.
fn standing_of_parent(
    world: &World,
    entity: Entity,
    known: &mut FxHashMap<Entity, Standing>,
) -> Standing {
    let unknown: Vec<Entity> =
        std::iter::successors(world.parent(entity), |child| world.parent(*child))
            .take_while(|parent| !known.contains_key(parent))
            .collect();
    let top = world.parent(unknown.last().copied().unwrap_or(entity));
    let mut outer = top.map_or_else(Standing::default, |top| known[&top]);
    for parent in unknown.into_iter().rev() {
        outer = standing(world, parent, outer);
        known.insert(parent, outer);
    }
    outer
}

/// Adds the world's props and characters to a frame, in order of [`Depth`]. With an `area` in the
/// world's units, characters that are far outside it cost next to nothing.
pub fn draw(world: &World, frame: &mut Frame, area: Option<Rect>) {
    let mut query = world.query::<(Entity, &Identity, hecs::Or<&Prop, &Character>)>();
    let mut parents = FxHashMap::default();
    let mut figures = Vec::new();
    for (entity, identity, art) in &mut query {
        let (other, character) = art.split();
        let standing = standing(world, entity, standing_of_parent(world, entity, &mut parents));
        figures.push(Figure { standing, serial: identity.serial, character, other });
    }
    for figure in crowd::line_up(figures.into_par_iter(), area) {
        if let Some(prop) = figure.other {
            prop.draw(
                frame,
                figure.standing.transform,
                Character::tag(figure.serial as u32, NO_PLACE),
            );
        }
        figure.draw(frame);
    }
}

/// The entity that an instance of [`draw`] stands for, from a hit's tag, with the index of the
/// place if it is a character's. One that has gone since the frame was drawn gives nothing.
pub fn picked(world: &World, tag: u64) -> Option<(Entity, Option<usize>)> {
    let (serial, place) = Character::untag(tag);
    let mut query = world.query::<(Entity, &Identity)>();
    let (entity, _) = query.iter().find(|(_, identity)| identity.serial as u32 == serial)?;
    Some((entity, Some(place).filter(|place| *place != NO_PLACE)))
}
