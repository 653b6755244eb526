//! What is drawn in front of what.

use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

/// What a character or an entity is drawn in front of. An entity without this takes its parent's
/// place in the order. Ties are drawn in the order added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Depth {
    /// Greater is nearer.
    pub z: f32,
    /// Among those of the same `z`, the one whose base is lower on the screen is nearer.
    pub by_y: bool,
}

/// A depth, for one who stands somewhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    z: f32,
    y: f32,
}

impl Default for Order {
    fn default() -> Self {
        Self { z: 0.0, y: f32::MIN }
    }
}

impl Order {
    /// `base` gives the point that it stands on, in its own units.
    pub fn new(depth: &Depth, transform: Affine2, base: impl FnOnce() -> Vec2) -> Self {
        // Adding 0 turns -0 into 0, which its key would tell apart.
        Self {
            z: depth.z + 0.0,
            y: if depth.by_y { transform.transform_point2(base()).y } else { f32::MIN },
        }
    }

    /// It sorts as `z` and then `y` do.
    pub(super) fn key(&self) -> [i32; 2] {
        // Turning over all but the sign of a negative float makes its bits sort as it does.
        [self.z, self.y]
            .map(|value| value.to_bits() as i32)
            .map(|bits| bits ^ ((bits >> 31) & i32::MAX))
    }
}

/// Where something is in a crowd or a world.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing {
    pub transform: Affine2,
    pub order: Order,
}
