use super::{Character, Place};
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

    /// Moves a place from its rest as another has been moved from its own. Their parts may differ,
    /// so bends and expressions go by their names.
    fn follow(&mut self, place: &Place, other: &Place, posed: &Self) {
        let shift = |own: &mut f32, rest: f32, posed: f32| {
            *own = if *own == rest { posed } else { *own + (posed - rest) };
        };
        for &property in Property::ALL {
            let (own, rest, posed) =
                (self.get_mut(property), other.rest.get(property), posed.get(property));
            match property {
                Property::ScaleX | Property::ScaleY if *own != rest && rest != 0.0 => {
                    *own *= posed / rest
                }
                _ => shift(own, rest, posed),
            }
        }
        for (from, name) in other.bend_names().enumerate() {
            if let Some(to) = place.bend_names().position(|own| own == name) {
                shift(&mut self.bends[to], other.rest.bends[from], posed.bends[from]);
            }
        }
        let Some((part, other_part)) = place.part().zip(other.part()) else { return };
        for (from, name) in (0..).zip(&other_part.look.expressions) {
            let weight = posed.expressions.get(from);
            if weight != other.rest.expressions.get(from)
                && let Some(to) = part.look.expressions.iter().position(|own| own == name)
            {
                self.expressions.set(to as u32, weight);
            }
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

impl Character {
    /// Takes the pose of the character that it has been made in place of.
    pub(crate) fn take_pose_of(&mut self, old: &Self) {
        // A clip's switches and colours go by channels, which another library numbers anew.
        if self.library.is(&old.library) {
            self.show_as(old);
            self.dyes.clone_from(&old.dyes);
        }
        self.is_turned = old.is_turned;
        for (other, posed) in old.rig.places.iter().zip(&old.poses) {
            if *posed == other.rest {
                continue;
            }
            let places = &self.rig.places;
            if let Some(index) = places.iter().position(|own| own.node.path == other.node.path) {
                self.poses[index].follow(&places[index], other, posed);
            }
        }
    }
}
