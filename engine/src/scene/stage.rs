//! A world's characters and props: animated, drawn, picked and reloaded.

use super::{Depth, Prop, Registry, Transform, commands};
use crate::{
    animation::Animator,
    character::Character,
    diagnostic::{Diagnostic, Result},
    drawing::{Rect, largest_scale},
    frame::Frame,
    part::Library,
    source::Changes,
    world::{Entity, Identity, Runs, World},
};
use glam::Affine2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A world that can load and save scenes and replay the built-in [`commands`]. Its first system is [`animate`].
pub fn new_world(library: &Library, registry: &Registry) -> World {
    let mut world = World::new();
    world.set_singleton(library.clone());
    world.set_singleton(registry.clone());
    commands::register(&mut world);
    world.add_system(Runs::Timed, animate);
    world
}

fn own_transform(world: &World, entity: Entity) -> Affine2 {
    world.get::<Transform>(entity).map_or(Affine2::IDENTITY, |transform| transform.matrix())
}

/// From an entity's units to the world's, through all its parents.
pub fn world_transform(world: &World, entity: Entity) -> Affine2 {
    let lineage = std::iter::successors(Some(entity), |child| world.parent(*child));
    lineage.fold(Affine2::IDENTITY, |inner, entity| own_transform(world, entity) * inner)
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
        /// A crowd does not fit in the cache, and posing mostly waits for memory. This many are fetched together.
        const BATCH: usize = 4;
        let batches = animators.par_chunks_mut(BATCH).zip(characters.par_chunks_mut(BATCH));
        batches.enumerate().with_min_len(8).for_each(|(batch, (animators, characters))| {
            std::hint::black_box(
                animators
                    .iter()
                    .zip(&*characters)
                    .map(|(animator, character)| animator.fetch() + character.fetch())
                    .sum::<usize>(),
            );
            for (index, (animator, character)) in
                (batch * BATCH..).zip(animators.iter_mut().zip(characters))
            {
                let own =
                    transforms.map_or(Affine2::IDENTITY, |transforms| transforms[index].matrix());
                let parent = world.parent_by_index(indices[index]);
                animator.update(
                    character,
                    seconds,
                    parent.map_or(own, |parent| world_transform(world, parent) * own),
                );
            }
        });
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

/// An entity's transform in the world, and its place in the order: its depth, and then its y.
type Standing = (Affine2, [f32; 2]);

fn standing(world: &World, entity: Entity, (outer, order): Standing) -> Standing {
    let transform = outer * own_transform(world, entity);
    let base =
        || world.get::<Character>(entity).map(|character| character.ground()).unwrap_or_default();
    let own = |depth: &Depth| {
        [depth.z + 0.0, if depth.by_y { transform.transform_point2(base()).y } else { f32::MIN }]
    };
    (transform, world.get::<Depth>(entity).map_or(order, |depth| own(&depth)))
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
    let outer = top.map_or((Affine2::IDENTITY, [0.0, f32::MIN]), |top| known[&top]);
    unknown
        .into_iter()
        .rev()
        .fold(outer, |outer, parent| *known.entry(parent).or_insert(standing(world, parent, outer)))
}

/// Adds the world's props and characters to a frame, in order of [`Depth`]. With an `area` in the
/// world's units, characters that are far outside it cost next to nothing.
pub fn draw(world: &World, frame: &mut Frame, area: Option<Rect>) {
    let mut query = world.query::<(Entity, &Identity, hecs::Or<&Prop, &Character>)>();
    let mut parents = FxHashMap::default();
    let mut shown = Vec::new();
    for (entity, identity, art) in &mut query {
        let (prop, character) = art.split();
        let (transform, order) =
            standing(world, entity, standing_of_parent(world, entity, &mut parents));
        let is_near = |character: &&Character| {
            let middle = transform.transform_point2(character.ground());
            let reach = Rect { min: middle, max: middle }
                .grown(3.0 * character.size() * largest_scale(transform.matrix2));
            area.is_none_or(|area| !area.intersection(reach).is_empty())
        };
        shown.push((order, identity.serial, transform, prop, character.filter(is_near)));
    }
    shown.sort_unstable_by(|a, b| {
        a.0[0].total_cmp(&b.0[0]).then(a.0[1].total_cmp(&b.0[1])).then(a.1.cmp(&b.1))
    });
    for (_, serial, transform, prop, character) in shown {
        prop.into_iter().for_each(|prop| {
            prop.draw(frame, transform, Character::tag(serial as u32, u32::MAX as usize))
        });
        character.into_iter().for_each(|character| character.draw(frame, transform, serial as u32));
    }
}

/// The entity that an instance of [`draw`] stands for, from a hit's tag, with the index of the
/// place if it is a character's. One that has gone since the frame was drawn gives nothing.
pub fn picked(world: &World, tag: u64) -> Option<(Entity, Option<usize>)> {
    let (serial, place) = Character::untag(tag);
    let mut query = world.query::<(Entity, &Identity)>();
    let (entity, _) = query.iter().find(|(_, identity)| identity.serial as u32 == serial)?;
    Some((entity, Some(place).filter(|place| *place != u32::MAX as usize)))
}

/// Gives every character and prop a reloaded library. Those that cannot take it stay as they
/// were, and their errors are returned. Those that a saved world kept for a missing mod show once it is back.
pub fn refresh(world: &mut World, library: &Library, changes: &Changes) -> Vec<Diagnostic> {
    world.set_singleton(library.clone());
    super::characters::revive(world, library);
    let characters: Vec<_> = world.query_mut::<(&mut Character, Option<&mut Animator>)>().collect();
    let refresh = |(character, animator): (&mut Character, Option<&mut Animator>)| {
        let fault = character.refresh(library).err();
        animator.into_iter().for_each(|animator| animator.pose(character));
        fault
    };
    let mut faults: Vec<Diagnostic> = characters.into_par_iter().filter_map(refresh).collect();
    let mut drawings = FxHashMap::default();
    faults.extend(
        world
            .query_mut::<&mut Prop>()
            .filter_map(|prop| prop.refresh(library, changes, &mut drawings).err()),
    );
    faults.sort_by(|a, b| a.message.cmp(&b.message));
    faults.dedup();
    faults
}
