//! What races, outfits and characters say of a place.

use super::{Anchor, ColorSpec, Id, Number, Pair, Spanned, optional_keys, yaml::unique};
use crate::rig::Property;
use indexmap::IndexMap;

/// Places by their names or paths. One that is there with nothing in it is emptied.
pub type Places = IndexMap<Id, Option<PlaceSpec>>;
/// Colours by their names.
pub type Colors = IndexMap<Id, Spanned<ColorSpec>>;

macro_rules! place_spec {
    (numbers: $($number:ident = $property:ident),*; others: $($(#[$doc:meta])* $other:ident: $type:ty),*) => {
        optional_keys! {
            /// The part in a place, and its pose at rest.
            pub struct PlaceSpec {
                $($(#[$doc])* $other: Option<$type>,)*
                $(#[doc = concat!("Its `", stringify!($number), "` at rest.")] $number: Option<Number>,)*
                /// Colours for this place alone.
                #[serde(deserialize_with = "unique")]
                colors: Colors,
                /// The weights of its expressions at rest.
                #[serde(deserialize_with = "unique")]
                expressions: IndexMap<Id, Number>,
                /// The degrees at its bones at rest.
                #[serde(deserialize_with = "unique")]
                bends: IndexMap<Id, Number>,
            }
        }

        optional_keys! {
            /// How a place is chosen for a random character.
            pub struct RandomRule {
                /// A part must have one of these.
                tags: Vec<Id>,
                /// And none of these.
                without: Vec<Id>,
                /// By variant or id. Others weigh 1.
                weights: IndexMap<Id, Number>,
                /// The chance that the place is left empty.
                empty: Number,
                /// The place whose rolls it takes.
                same_as: Option<Id>,
                /// The part stays the race's own.
                keep: bool,
                $(#[doc = concat!("The range of its `", stringify!($number), "`.")] $number: Option<Pair>,)*
            }
        }

        impl Property {
            /// Every property.
            pub const ALL: &[Self] = &[$(Self::$property),*];

            /// Its key in a file.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$property => stringify!($number),)*
                }
            }
        }

        impl PlaceSpec {
            /// One of its numbers.
            pub fn number(&self, property: Property) -> Option<f32> {
                match property {
                    $(Property::$property => self.$number.map(|number| number.0),)*
                }
            }

            /// The same, to change.
            pub fn number_mut(&mut self, property: Property) -> &mut Option<Number> {
                match property {
                    $(Property::$property => &mut self.$number,)*
                }
            }

            /// Whether all that it gives are numbers of a pose.
pub(crate) fn has_only_numbers(&self) -> bool {
    $(self.$other.is_none() &&)* self.colors.is_empty() && self.expressions.is_empty() && self.bends.is_empty()
}

pub(crate) fn has(&self, key: &str) -> bool {
                match key {
                    $(stringify!($other) => self.$other.is_some(),)*
                    $(stringify!($number) => self.$number.is_some(),)*
                    _ => false,
                }
            }

            /// Takes a key away, and says whether there is one of that name.
            pub(crate) fn clear(&mut self, key: &str) -> bool {
                match key {
                    $(stringify!($other) => self.$other = None,)*
                    $(stringify!($number) => self.$number = None,)*
                    "colors" => self.colors.clear(),
                    "expressions" => self.expressions.clear(),
                    "bends" => self.bends.clear(),
                    _ => return false,
                }
                true
            }

            /// Copies the keys of one value that another has.
            pub(crate) fn copy_single_keys(&mut self, other: &Self) {
                $(self.$other = other.$other.clone().or(self.$other.take());)*
                $(self.$number = other.$number.or(self.$number);)*
            }
        }

        impl RandomRule {
            /// The range of one of its numbers.
            pub fn range(&self, property: Property) -> Option<Pair> {
                match property {
                    $(Property::$property => self.$number,)*
                }
            }
        }
    };
}

place_spec! {
    numbers: morph_x = MorphX, morph_y = MorphY, rotation = Rotation, x = X, y = Y, scale_x = ScaleX,
        scale_y = ScaleY, opacity = Opacity, z = Z;
    others:
        /// The part, by its id.
        part: Id,
        /// The part, by its name within the slot.
        variant: Id,
        /// The place that it hangs from, if no joint offers it.
        parent: Id,
        /// Where on that place's part.
        at: Spanned<Anchor>,
        /// The point of its own part that lies there.
        pivot: Spanned<Anchor>,
        /// Whether it is mirrored, whatever its joint says.
        mirror: bool,
        /// Exactly one drawing of its grid.
        cell: Spanned<[u32; 2]>
}
