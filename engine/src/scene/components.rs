//! The built-in components, beside [`Prop`](super::Prop), [`Character`](crate::Character) and
//! [`Animator`](crate::Animator).

use crate::{
    doc::Loose,
    drawing::{Color, Rect},
};
use glam::{Affine2, UVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Where an entity is, relative to its parent.
#[repr(C)]
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, bytemuck::Pod, bytemuck::Zeroable,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Transform {
    /// With y pointing down.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub position: Vec2,
    /// Clockwise, in degrees.
    pub rotation: f32,
    /// A negative x mirrors it.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub scale: Vec2,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl Transform {
    /// One that only moves.
    pub fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE }
    }

    /// From the entity's units to its parent's.
    pub fn matrix(&self) -> Affine2 {
        let x = crate::drawing::unit_vector(self.rotation.to_radians());
        Affine2::from_cols(x * self.scale.x, x.perp() * self.scale.y, self.position)
    }
}

/// A name to find an entity by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tag(pub String);

/// A game's own values by name, which every tool can read and convert without knowing them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Properties(pub serde_json::Map<String, serde_json::Value>);

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let map: indexmap::IndexMap<String, Loose> = crate::doc::yaml::unique(deserializer)?;
        // This is what YAML makes of `{gold: 0,5}`.
        match map.iter().find(|(key, value)| value.0.is_null() && key.parse::<u64>().is_ok()) {
            Some((key, _)) => Err(serde::de::Error::custom(format!("`{key}` has no value"))),
            None => Ok(Self(map.into_iter().map(|(key, value)| (key, value.0)).collect())),
        }
    }
}

/// The resource that says what a picture of the world shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    /// The point in the picture's middle.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub position: Vec2,
    /// The width and height that it shows at least, in the world's units.
    #[cfg_attr(feature = "schema", schemars(with = "[f32; 2]"))]
    pub size: Vec2,
    /// What lies behind everything.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub background: Color,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: Vec2::ZERO, size: Vec2::splat(1000.0), background: Color::CLEAR }
    }
}

impl Camera {
    /// What it shows at least.
    pub fn area(&self) -> Rect {
        Rect::new(self.position - self.size * 0.5, self.size)
    }

    /// From the world's units to the pixels of a picture of this size.
    pub fn view(&self, size: UVec2) -> Affine2 {
        self.area().fitted_into(Rect::new(Vec2::ZERO, size.as_vec2()))
    }
}
