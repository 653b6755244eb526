//! What of a frame is on a target.

use super::{models::ModelSlot, tiles::Tiles};
use crate::{
    drawing::{Color, Rect},
    frame::{Frame, Source},
};
use glam::{Affine2, UVec2};
use std::ops::Range;

/// Where an item's bones, mixes, bends and tints are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Bones {
    /// One, in [`Visible::data`].
    Own(Range<u32>),
    /// Those of the frame's figure, whose pose has this stamp and size.
    Figure { stamp: u64, size: u32 },
}

/// An instance, a part of a figure or a whole figure, on the target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    /// To pixels.
    pub transform: Affine2,
    /// In its own units.
    pub bounds: Rect,
    /// Not cut to the target.
    pub tiles: Tiles,
    pub source: Source,
    pub slot: ModelSlot,
    pub model_id: u64,
    pub bones: Bones,
    /// Where among those its tints start, in `vec4`s. 0 if it has none.
    pub tints: u32,
    /// `STENCILLED`, or `STENCIL` for the item in front of such a one, or 0.
    pub role: u32,
    pub highlight: Color,
    pub is_bent: bool,
    pub is_faded: bool,
}

impl Item {
    pub fn is_figure(&self) -> bool {
        matches!(self.bones, Bones::Figure { .. })
    }

    /// Of its bones and what follows them, in `vec4`s.
    pub fn data_size(&self) -> u32 {
        match &self.bones {
            Bones::Own(range) => range.len() as u32,
            Bones::Figure { size, .. } => *size,
        }
    }
}

/// All that a picture depends on. Equal ones give the same picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Visible {
    pub size: UVec2,
    pub background: Color,
    /// How many times the shaders have been reloaded.
    pub shaders: u64,
    /// Back to front.
    pub items: Vec<Item>,
    pub data: Vec<[u32; 4]>,
}

impl Visible {
    /// An item's bones and what follows them. `frame` is the one that was culled.
    pub fn data_of<'a>(&'a self, item: &Item, frame: &'a Frame) -> &'a [[u32; 4]] {
        match &item.bones {
            Bones::Own(range) => &self.data[range.start as usize..range.end as usize],
            Bones::Figure { .. } => {
                &frame.figures.all[item.source.index - frame.instances.len()].pose.data
            }
        }
    }
}
