use crate::{
    catalog::{PlaceSpec, Property},
    morph::{Bend, Weights},
};
use glam::{Affine2, Vec2};

/// How one place is posed.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub(super) expressions: Weights,
}

impl Default for Pose {
    fn default() -> Self {
        Self {
            morph: Vec2::ZERO,
            rotation: 0.0,
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            opacity: 1.0,
            z: 0.0,
            bends: Default::default(),
            expressions: Weights::default(),
        }
    }
}

impl Pose {
    /// One of its numbers.
    pub fn get(&self, property: Property) -> f32 {
        *{ *self }.get_mut(property)
    }

    /// One of its numbers, to change.
    pub fn get_mut(&mut self, property: Property) -> &mut f32 {
        match property {
            Property::MorphX => &mut self.morph.x,
            Property::MorphY => &mut self.morph.y,
            Property::Rotation => &mut self.rotation,
            Property::X => &mut self.offset.x,
            Property::Y => &mut self.offset.y,
            Property::ScaleX => &mut self.scale.x,
            Property::ScaleY => &mut self.scale.y,
            Property::Opacity => &mut self.opacity,
            Property::Z => &mut self.z,
        }
    }

    /// Moves from its rest as `posed` has moved from `rest`.
    pub(super) fn follow(&mut self, rest: &Self, posed: &Self) {
        for &property in Property::ALL {
            *self.get_mut(property) += posed.get(property) - rest.get(property);
        }
        self.bends =
            std::array::from_fn(|hinge| self.bends[hinge] + posed.bends[hinge] - rest.bends[hinge]);
        if posed.expressions != rest.expressions {
            self.expressions = posed.expressions;
        }
    }

    pub(super) fn with_numbers_of(mut self, spec: &PlaceSpec) -> Self {
        for &property in Property::ALL {
            if let Some(number) = spec.number(property) {
                *self.get_mut(property) = number;
            }
        }
        self
    }

    pub(super) fn transform(&self) -> Affine2 {
        match self.rotation {
            0.0 => {
                Affine2::from_mat2_translation(glam::Mat2::from_diagonal(self.scale), self.offset)
            }
            degrees => {
                Affine2::from_scale_angle_translation(self.scale, degrees.to_radians(), self.offset)
            }
        }
    }
}
