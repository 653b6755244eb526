//! Rectangles of the tiles that the passes work in.

use crate::drawing::Rect;
use glam::UVec2;
use inkfolk_shaders::layout::{BIN, TILE};

/// The pixels around its bounds that `place.comp` gives a step.
pub(crate) const MARGIN: f32 = 1.0;

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tiles {
    pub first: UVec2,
    pub end: UVec2,
}

impl Tiles {
    pub fn covering(pixels: Rect) -> Self {
        // Casts saturate and round toward zero, so neither needs a call to round first.
        Self {
            first: ((pixels.min - MARGIN) / TILE as f32).as_uvec2(),
            end: ((pixels.max + MARGIN) / TILE as f32 + 1.0).as_uvec2(),
        }
    }

    pub fn size(self) -> UVec2 {
        self.end.saturating_sub(self.first)
    }

    pub fn area(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    /// Those of a picture of this many pixels.
    pub fn of_target(size: UVec2) -> Self {
        Self { first: UVec2::ZERO, end: size.map(|pixels| pixels.div_ceil(TILE)) }
    }

    /// Its longer side, as an index.
    pub fn long_axis(self) -> usize {
        usize::from(self.size().y > self.size().x)
    }

    /// Cut across its longer side, between two bins. That side must be longer than one.
    pub fn halves(self) -> [Self; 2] {
        let axis = self.long_axis();
        let (mut near, mut far) = (self, self);
        far.first[axis] += (self.size()[axis] / 2).next_multiple_of(BIN);
        near.end[axis] = far.first[axis];
        [near, far]
    }

    pub fn holds(self, other: Self) -> bool {
        other.within(self) == other
    }

    pub fn within(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), end: self.end.min(other.end) }
    }
}
