//! `part.yaml`.

use super::{
    ColorSpec, Format, Id, Number, Pair, Spanned, is_default, optional_keys, yaml::or_empty,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

optional_keys! {
    /// A part's `part.yaml`.
    pub struct PartFile {
        /// The version of the file's form.
        format: Format,
        /// Its name in the catalog. Default: that of its file or folder.
        id: Option<Id>,
        /// The id of what it merges into.
        patch: Option<Id>,
        /// The id of what it takes the place of.
        replace: Option<Id>,
        /// What a converted library called it.
        original_key: Option<String>,
        /// Its group in that library.
        resource: Option<String>,
        /// The kind of place that it fits.
        slot: Option<Id>,
        /// Its name among its slot's parts.
        variant: Option<Id>,
        /// The columns of its grid.
        morph_x: Option<Spanned<u32>>,
        /// The rows of its grid.
        morph_y: Option<Spanned<u32>>,
        /// Its drawings. Default: the files named like `x0y0.svg`.
        #[serde(deserialize_with = "or_empty")]
        variants: Vec<VariantSpec>,
        /// `false` jumps to the nearest drawing.
        blend: Option<bool>,
        /// The paints that a character's colours change.
        #[serde(deserialize_with = "or_empty")]
        fields: Vec<FieldSpec>,
        /// Its pivot, and the places that it offers.
        #[serde(deserialize_with = "or_empty")]
        joints: Vec<Spanned<JointSpec>>,
        /// Groups that are drawn at depths of their own.
        #[serde(deserialize_with = "or_empty")]
        layers: Vec<LayerSpec>,
        /// Places, or their layers, that are not drawn while it is worn.
        #[serde(deserialize_with = "or_empty")]
        hides: Vec<Id>,
        /// For each of some places, the group that rides on it.
        #[serde(deserialize_with = "or_empty")]
        pieces: IndexMap<Id, Id>,
        /// Whose morph it takes.
        follow: Option<Follow>,
        /// The drawing of each expression.
        #[serde(deserialize_with = "or_empty")]
        expressions: IndexMap<Id, Id>,
        /// The group of its parent that it shows inside.
        clip: Option<Id>,
        /// How it looks from other sides.
        #[serde(deserialize_with = "or_empty")]
        views: IndexMap<Id, ViewSpec>,
        /// For the rules of random characters.
        #[serde(deserialize_with = "or_empty")]
        tags: Vec<Id>,
        /// The chain of joints that it bends along.
        #[serde(deserialize_with = "or_empty")]
        bones: Vec<Id>,
        /// The joint that IK brings to its target.
        reach: Option<Id>,
        /// How it lags behind the character's motion.
        spring: Option<Spanned<SpringSpec>>,
        /// How it takes part in looking.
        gaze: Option<GazeSpec>,
        /// Who drew it.
        author: Option<String>,
        /// Its licence.
        license: Option<String>,
    }
}

/// A spring.
#[derive(Clone, Debug, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SpringSpec {
    /// Swings a second.
    pub frequency: Number,
    /// 1 settles without swinging past.
    pub damping: Number,
    /// A factor on the angle.
    pub strength: Number,
    /// How much it trails in steady motion, from 0 to 1.
    pub drag: Number,
    /// The most degrees at each joint.
    pub limit: Number,
}

impl Default for SpringSpec {
    fn default() -> Self {
        let [frequency, damping, strength, drag, limit] = [2.0, 0.35, 1.0, 0.2, 30.0].map(Number);
        Self { frequency, damping, strength, drag, limit }
    }
}

optional_keys! {
    /// How a head or an eye looks at a point.
    #[derive(Copy)]
    pub struct GazeSpec {
        /// The most degrees that it turns.
        turn: Number,
        /// The way that it is drawn facing, in degrees.
        facing: Number,
        /// The most that it moves.
        #[serde(rename = "move")]
        moves: Option<Pair>,
    }
}

/// Whose morph a part takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Follow {
    /// That of the part which it sits on.
    Parent,
}

/// One drawing of a grid.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct VariantSpec {
    /// Its column.
    #[serde(default)]
    pub x: u32,
    /// Its row.
    #[serde(default)]
    pub y: u32,
    /// Its path from the part's folder.
    pub file: Id,
    /// The one group of that file to take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub select: Option<Id>,
}

/// Paints that take one of a character's colours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FieldSpec {
    /// The name of its groups and shapes.
    pub name: Id,
    /// The colour that it takes. Default: `name`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Option<Id>,
    /// Paints that belong to it, whatever their shapes are called.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "match", deserialize_with = "or_empty")]
    pub paints: Vec<Spanned<ColorSpec>>,
    /// The paint that becomes exactly the colour.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(deserialize_with = "present")]
    pub base: Option<Spanned<ColorSpec>>,
    /// It recolours strokes too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strokes: Option<bool>,
}

/// Keeps a key with nothing after it apart from no key at all.
fn present<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

optional_keys! {
    /// A point of a part.
    pub struct JointSpec {
        /// The place that it offers, or `pivot`. Default: its index.
        name: Option<Id>,
        /// Where it lies, unless the drawings mark it.
        position: Option<Pair>,
        /// The slot of the parts that fit. Default: `name`.
        accepts: Option<Id>,
        /// The variant that fills it unless a file says otherwise.
        default: Option<Id>,
        /// Added to the depth of all that hangs from it.
        z: Option<Number>,
        /// It mirrors all that hangs from it.
        mirror: Option<bool>,
        /// It turns all that hangs from it, by clockwise degrees.
        rotation: Option<Number>,
        /// It scales all that hangs from it.
        scale: Option<Number>,
        /// The least and the most that it bends, in degrees.
        limits: Option<Pair>,
        /// How far its bend spreads, as a share of the shorter bone.
        softness: Option<Number>,
    }
}

/// A group that is drawn at a depth of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LayerSpec {
    /// Its name in the drawing.
    pub group: Id,
    /// Added to the part's depth.
    #[serde(default, skip_serializing_if = "is_default")]
    pub z: Number,
}

optional_keys! {
    /// A part from another side.
    pub struct ViewSpec {
        /// The folder of its drawings.
        dir: Option<Id>,
        /// Its drawings, one by one.
        #[serde(deserialize_with = "or_empty")]
        variants: Vec<VariantSpec>,
        /// These merge into the part's, by name.
        #[serde(deserialize_with = "or_empty")]
        joints: Vec<Spanned<JointSpec>>,
        /// So do these.
        #[serde(deserialize_with = "or_empty")]
        layers: Vec<LayerSpec>,
    }
}
