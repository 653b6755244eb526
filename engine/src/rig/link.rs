//! What a part fixes of the place that it is in, whoever wears it.

use crate::morph::{Artwork, Bend, Grid, Mix, Weights};
use glam::{Affine2, Mat2, Vec2, Vec3};
use smallvec::SmallVec;
use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

/// Stands for a name. It is the same in every rig, and through any reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NameKey(u64);

impl NameKey {
    pub fn of(name: &str) -> Self {
        Self(twox_hash::XxHash3_128::oneshot(name.as_bytes()) as u64)
    }
}

/// A point of a part: where it is in each drawing, or in all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark(Arc<[Vec2]>);

impl Mark {
    pub fn new(positions: Vec<Vec2>) -> Self {
        Self(positions.into())
    }

    pub fn fixed(position: Vec2) -> Self {
        Self([position].into())
    }

    pub fn at(&self, mix: &Mix) -> Vec2 {
        match self.0[..] {
            [fixed] => fixed,
            _ => mix.of(|variant| self.0[variant]),
        }
    }

    /// The drawings of expressions follow those of the grid.
    pub(super) fn moves_with_expressions(&self, grid: &Grid) -> bool {
        self.0.iter().skip(grid.cells().len()).any(|position| *position != self.0[0])
    }
}

/// The keys of a `spring` in `docs/parts.md`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spring {
    pub frequency: f32,
    pub damping: f32,
    pub strength: f32,
    pub drag: f32,
    pub limit: f32,
}

/// How a place takes part in looking.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gaze {
    /// The most degrees that it turns.
    pub turn: f32,
    /// The way that it is drawn facing, in degrees.
    pub facing: f32,
    /// The most that it moves.
    pub moves: Vec2,
    /// Its expressions for looking left, right, up and down.
    pub expressions: [Option<u32>; 4],
    /// How far away a thing must be to get its whole gaze.
    pub size: f32,
}

/// One place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub parent: Option<usize>,
    /// Its joint on its parent's part, with that joint's rotation, scale, mirroring and depth.
    pub joint: Mark,
    pub turn: Mat2,
    pub z: f32,
    /// The point of its own part that lies on that joint.
    pub pivot: Mark,
    /// `None` if the place is empty.
    pub grid: Option<Grid>,
    pub expression_count: usize,
    pub follows_parent: bool,
    /// It was drawn in place on a part that bends, and bends with that.
    pub shares_bend: bool,
    /// The joints of its bones from the root outward, each with its softness.
    pub chain: Vec<(Mark, f32)>,
    /// The index in `chain` of the joint that IK brings to its target.
    pub end: Option<usize>,
    /// That joint, of a part without bones.
    pub tip: Option<Mark>,
    /// Of all that it paints.
    pub middle: Option<Vec2>,
    /// The least and the most degrees at its pivot, and then at each joint that it bends at.
    pub limits: [Option<Vec2>; Bend::MOST_HINGES + 1],
    pub spring: Option<Spring>,
    pub gaze: Option<Gaze>,
}

impl Link {
    pub fn mix(&self, morph: Vec2, expressions: &Weights) -> Option<Mix> {
        let grid = self.grid.as_ref()?;
        Some(grid.mix(morph).with_expressions(
            expressions,
            grid.cells().len(),
            self.expression_count,
        ))
    }

    pub fn bends(&self) -> bool {
        !self.chain.is_empty() || self.shares_bend
    }

    /// Its bones, not bent.
    pub(super) fn chain_at(&self, mix: &Mix) -> Bend {
        let joints: SmallVec<[(Vec2, f32); Bend::MOST_JOINTS]> =
            self.chain.iter().map(|(mark, softness)| (mark.at(mix), *softness)).collect();
        Bend::along(&joints)
    }
}

/// Floats have no hash, so this takes just enough to tell most links apart.
impl Hash for Link {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let points = [self.joint.0[0], self.pivot.0[0], self.middle.unwrap_or_default()];
        (self.parent, bytemuck::bytes_of(&points)).hash(state);
    }
}

/// One distinct paint of a field, which an instance's tint replaces.
#[derive(Debug, PartialEq)]
pub(crate) struct Swatch {
    /// Its field's index in the part.
    pub field: usize,
    /// The character's colour that it takes.
    pub color: NameKey,
    /// The paint that becomes exactly that colour.
    pub base: Vec3,
    /// In each drawing, or one for all.
    pub drawn: Vec<Vec3>,
}

/// One layer of one part, as one instance.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    /// The place whose part it belongs to.
    pub owner: usize,
    /// The place that it moves with: its owner, unless it is a piece.
    pub carrier: usize,
    /// For a piece: from its part's units to its carrier's.
    pub fit: Option<Affine2>,
    pub follows_carrier: bool,
    pub artwork: Arc<Artwork>,
    pub swatches: Arc<[Swatch]>,
    pub z: f32,
    /// In the units, and with the morph, of the owner's parent.
    pub stencil: Option<Arc<Artwork>>,
}

impl Draw {
    /// An artwork is of one layer of one part, which settles its other fields.
    fn identity(&self) -> (usize, usize, u64, Option<u64>) {
        (
            self.owner,
            self.carrier,
            self.artwork.id(),
            self.stencil.as_ref().map(|stencil| stencil.id()),
        )
    }
}

impl PartialEq for Draw {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity() && self.fit == other.fit
    }
}

impl Hash for Draw {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
