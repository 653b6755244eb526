use crate::{
    catalog::{PlaceSpec, Property},
    morph::Weights,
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
            expressions: Weights::default(),
        }
    }
}

impl Pose {
    /// One of its numbers.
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

    pub(super) fn with_numbers_of(mut self, spec: &PlaceSpec) -> Self {
        for &property in Property::ALL {
            if let Some(number) = spec.number(property) {
                *self.get_mut(property) = number;
            }
        }
        self
    }

    pub(super) fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation.to_radians(), self.offset)
    }
}
