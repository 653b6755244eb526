//! Giving a world its library, at first and after a reload.

use super::{Registry, characters::revive, commands, prop::Prop, stage::animate};
use crate::{
    animation::Animator,
    character::Character,
    crowd,
    diagnostic::Diagnostic,
    part::Library,
    source::Changes,
    world::{Runs, World},
};
use rayon::prelude::*;

/// A world that can load and save scenes and replay the built-in [`commands`]. Its first system is [`animate`].
pub fn new_world(library: &Library, registry: &Registry) -> World {
    let mut world = World::new();
    world.set_singleton(library.clone());
    world.set_singleton(registry.clone());
    commands::register(&mut world);
    world.add_system(Runs::Timed, animate);
    world
}

/// Gives every character and prop a reloaded library. Those that cannot take it stay as they
/// were, and their errors are returned. Those that a saved world kept for a missing mod show once it is back.
pub fn refresh(world: &mut World, library: &Library, changes: &Changes) -> Vec<Diagnostic> {
    world.set_singleton(library.clone());
    revive(world, library);
    let characters: Vec<_> = world.query_mut::<(&mut Character, Option<&mut Animator>)>().collect();
    let mut faults = crowd::refresh(characters.into_par_iter(), library);
    let mut drawings = Default::default();
    for prop in world.query_mut::<&mut Prop>() {
        if let Err(fault) = prop.refresh(library, changes, &mut drawings)
            && !faults.contains(&fault)
        {
            faults.push(fault);
        }
    }
    faults
}
