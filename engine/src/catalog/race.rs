//! The files that say which part goes where: races, outfits and characters.

use super::{
    values::{Anchor, ColorSpec, Number, Pair},
    yaml::{Format, Id, Typed, unique},
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// A place that is there with nothing in it is emptied.
pub(crate) type Places = IndexMap<Id, Option<PlaceSpec>>;
pub(crate) type Colors = IndexMap<Id, Typed<ColorSpec>>;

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

macro_rules! place_spec {
    (numbers: $($number:ident = $property:ident),*; others: $($other:ident: $type:ty),*) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct PlaceSpec {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $other: Option<$type>,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $number: Option<Number>,)*
            #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique")]
            pub colors: Colors,
            #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique")]
            pub expressions: IndexMap<Id, Number>,
            #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique")]
            pub bends: IndexMap<Id, Number>,
        }

        /// How a place is chosen for a random character.
        #[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct RandomRule {
            /// A part must have one of these.
            pub tags: Vec<Id>,
            /// And none of these.
            pub without: Vec<Id>,
            pub weights: IndexMap<Id, Number>,
            pub empty: Number,
            pub same_as: Option<Id>,
            pub keep: bool,
            $(pub $number: Option<Pair>,)*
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
            pub fn number(&self, property: Property) -> Option<f32> {
                match property {
                    $(Property::$property => self.$number.map(|number| number.0),)*
                }
            }

            pub fn number_mut(&mut self, property: Property) -> &mut Option<Number> {
                match property {
                    $(Property::$property => &mut self.$number,)*
                }
            }

            /// Takes the keys that `over` has. A key pushes out its rivals: `part` and `variant`
            /// make one choice, as do `cell` and the morph.
            pub fn merge(&mut self, over: &Self) {
                if over.part.is_some() || over.variant.is_some() {
                    (self.part, self.variant, self.cell) = (None, None, None);
                }
                if over.cell.is_some() {
                    (self.morph_x, self.morph_y) = (None, None);
                }
                $(self.$other = over.$other.clone().or(self.$other.take());)*
                $(self.$number = over.$number.or(self.$number);)*
                merge_colors(&mut self.colors, &over.colors);
                self.expressions.extend(over.expressions.clone());
                self.bends.extend(over.bends.clone());
            }
        }

        impl RandomRule {
            pub fn range(&self, property: Property) -> Option<Pair> {
                match property {
                    $(Property::$property => self.$number,)*
                }
            }
        }
    };
}

place_spec! {
    numbers: morph_x = MorphX, morph_y = MorphY, rotation = Rotation, x = X, y = Y, scale_x = ScaleX, scale_y = ScaleY,
        opacity = Opacity, z = Z;
    others: part: Id, variant: Id, parent: Id, at: Typed<Anchor>, pivot: Typed<Anchor>, mirror: bool, cell: Typed<[u32; 2]>
}

pub(crate) fn merge_colors(colors: &mut Colors, over: &Colors) {
    for (name, color) in over {
        let mut color = color.clone();
        if let (ColorSpec::Swatch(new), Some(ColorSpec::Swatch(old))) =
            (&mut color.value, colors.get(name).map(|old| &old.value))
        {
            new.palette = new.palette.take().or(old.palette.clone());
        }
        colors.insert(name.clone(), color);
    }
}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RaceFile {
    #[serde(rename = "format")]
    _format: Format,
    pub id: Option<Id>,
    pub patch: Option<Id>,
    pub replace: Option<Id>,
    /// Its file's name.
    #[serde(skip)]
    pub source: String,
    pub extends: Option<Id>,
    #[serde(deserialize_with = "unique")]
    pub parts: Places,
    #[serde(deserialize_with = "unique")]
    pub colors: Colors,
    /// For each slider, the range of each `place.property` that it moves.
    #[serde(deserialize_with = "unique")]
    pub sliders: IndexMap<Id, IndexMap<Id, Pair>>,
    #[serde(deserialize_with = "unique")]
    pub random: IndexMap<Id, RandomRule>,
    /// The clips that it plays in place of others.
    #[serde(deserialize_with = "unique")]
    pub animations: IndexMap<Id, Id>,
    pub states: Option<Id>,
}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OutfitFile {
    #[serde(rename = "format")]
    _format: Format,
    pub id: Option<Id>,
    pub patch: Option<Id>,
    pub replace: Option<Id>,
    #[serde(deserialize_with = "unique")]
    pub parts: Places,
    #[serde(deserialize_with = "unique")]
    pub colors: Colors,
}

impl OutfitFile {
    pub fn merge(&mut self, over: &Self) {
        over.parts
            .iter()
            .for_each(|(key, spec)| lay_over(&mut self.parts, key.clone(), spec.clone()));
        merge_colors(&mut self.colors, &over.colors);
    }
}

/// Merges a change into a file's entry for a place. `None` empties the place.
pub(crate) fn lay_over(places: &mut Places, key: Id, change: Option<PlaceSpec>) {
    match (places.get_mut(&key), change) {
        (Some(Some(own)), Some(change)) => own.merge(&change),
        // Posing an emptied place does not fill it again.
        (Some(None), Some(change)) if change.part.is_none() && change.variant.is_none() => {}
        (_, change) => drop(places.insert(key, change)),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CharacterFile {
    pub format: Format,
    /// Another character's file, which this one lies over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// It lists every place and colour, so it takes none from its race.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub complete: bool,
    #[serde(deserialize_with = "unique")]
    pub parts: Places,
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub colors: Colors,
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub sliders: IndexMap<Id, Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wear: Option<Vec<Id>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flip: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<Id>,
}

impl CharacterFile {
    pub fn merge(&mut self, over: Self) {
        over.parts.into_iter().for_each(|(key, spec)| lay_over(&mut self.parts, key, spec));
        merge_colors(&mut self.colors, &over.colors);
        self.sliders.extend(over.sliders);
        self.race = over.race.or(self.race.take());
        self.name = over.name.or(self.name.take());
        self.wear = over.wear.or(self.wear.take());
        self.flip = over.flip.or(self.flip);
        self.view = over.view.or(self.view.take());
    }
}
