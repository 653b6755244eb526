//! Turns a character's choices into an [`Appearance`]. Names, mods and messages end here.

mod appearance;
mod bind;
mod choice;
mod complete;
mod gaps;
mod ground;
mod kin;
mod links;
mod place;
mod pool;
mod race;
mod random;
mod rigger;
mod root;
mod run;
mod stack;
mod tree;

pub use place::Place;
pub(crate) use {
    appearance::Appearance,
    choice::Choice,
    place::{PlaceInfo, names_place},
    race::{LooseRace, ResolvedRace},
    random::random_choices,
    run::{Assembly, unheeded},
};
