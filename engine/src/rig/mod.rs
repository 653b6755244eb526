//! What posing and drawing a character need, as numbers. Nothing here holds a string or knows of files.
//!
//! A [`Rig`] is fixed by a character's choices, and shares its [`Link`]s and [`Draw`]s with every
//! other that has the same. A [`PoseState`] is what changes in a frame.

mod bones;
mod chain;
mod channels;
mod draw;
mod drift;
mod figure;
mod gaze;
mod ground;
mod ik;
mod link;
mod pose;
mod recolor;
mod rest;
mod skeleton;
mod state;
mod sway;
mod tints;

pub(crate) use {
    bones::{Rig, Socket},
    channels::{Channel, Channels, Effect, Slide},
    drift::Drift,
    figure::Snapshot,
    link::{Draw, Gaze, Link, Mark, NameKey, Spring, Swatch},
    skeleton::Skeleton,
    state::PoseState,
    sway::Lever,
    tints::Tints,
};
pub use {
    ik::{Reach, Side},
    pose::{Pose, Property},
};
