//! The numbers that pose one place.

use crate::morph::{Bend, Weights};
use glam::Vec2;

/// A number that poses a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// Across the part's grid, from 0 to 1.
    MorphX,
    /// Down the part's grid, from 0 to 1.
    MorphY,
    /// Clockwise, in degrees.
    Rotation,
    /// An offset from the joint.
    X,
    /// An offset from the joint, downward.
    Y,
    /// A factor on its width.
    ScaleX,
    /// A factor on its height.
    ScaleY,
    /// From 0 to 1, for that part alone.
    Opacity,
    /// Added to its depth, and to that of all that hangs from it.
    Z,
}

/// How one place is posed.
// Its numbers lie in the order of `Property`, and then its bends, so that a channel is an index.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Pose {
    /// Where in the part's grid, from 0 to 1 on each axis.
    pub morph: Vec2,
    /// Clockwise, in degrees.
    pub rotation: f32,
    /// From the joint.
    pub offset: Vec2,
    /// About the pivot.
    pub scale: Vec2,
    /// Of this part alone.
    pub opacity: f32,
    /// Added to its depth, and to that of all that hangs from it.
    pub z: f32,
    /// Clockwise, in degrees, at each joint that its part bends at, from the root outward.
    pub bends: [f32; Bend::MOST_HINGES],
    pub(crate) expressions: Weights,
}

impl Default for Pose {
    fn default() -> Self {
        Self::PLAIN
    }
}

type Numbers = [f32; size_of::<Pose>() / 4];

impl Pose {
    /// The index of its first bend among its numbers.
    pub(crate) const FIRST_BEND: u8 = (std::mem::offset_of!(Self, bends) / 4) as u8;

    pub(crate) const PLAIN: Self = Self {
        morph: Vec2::ZERO,
        rotation: 0.0,
        offset: Vec2::ZERO,
        scale: Vec2::ONE,
        opacity: 1.0,
        z: 0.0,
        bends: [0.0; Bend::MOST_HINGES],
        expressions: Weights { indices: [0; 4], weights: [0.0; 4] },
    };

    /// One of its numbers.
    pub fn get(&self, property: Property) -> f32 {
        bytemuck::cast_ref::<_, Numbers>(self)[property as usize]
    }

    /// One of its numbers, to change.
    #[inline]
    pub fn get_mut(&mut self, property: Property) -> &mut f32 {
        self.number_mut(property as u8)
    }

    #[inline]
    pub(super) fn number_mut(&mut self, index: u8) -> &mut f32 {
        &mut bytemuck::cast_mut::<_, Numbers>(self)[usize::from(index)]
    }

    /// Keeps one number as far from a new rest as it was from the old.
    pub(crate) fn move_rest(&mut self, property: Property, old: f32, new: f32) {
        let posed = self.get_mut(property);
        *posed = match property {
            Property::ScaleX | Property::ScaleY if new != old && old != 0.0 => new * (*posed / old),
            _ => shifted(*posed, old, new),
        };
    }

    /// The same for a bend, which may be at another joint of another part now.
    pub(crate) fn move_bend(&mut self, hinge: usize, posed: f32, old_rest: f32) {
        self.bends[hinge] = shifted(posed, old_rest, self.bends[hinge]);
    }
}

fn shifted(posed: f32, old_rest: f32, new_rest: f32) -> f32 {
    if new_rest == old_rest { posed } else { new_rest + (posed - old_rest) }
}
