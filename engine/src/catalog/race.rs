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

            /// Takes a key away, and says whether there is one of that name.
            pub fn clear(&mut self, key: &str) -> bool {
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
    /// Where it stands, in its root's units.
    pub ground: Option<Ground>,
    /// `false` keeps it out of the game's random crowd.
    pub village: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "the y that the race stands on, or [x, y]")]
pub(crate) enum Ground {
    Level(Number),
    Point(Pair),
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

/// Parts and colours that lie over a character's outfits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Choices {
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub parts: Places,
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub colors: Colors,
}

impl Choices {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.colors.is_empty()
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
    /// What was chosen after the outfits were put on.
    #[serde(skip_serializing_if = "Choices::is_empty")]
    pub over_outfits: Choices,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flip: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<Id>,
}

impl CharacterFile {
    /// Its own key for a place. A save spells out the paths that people leave out.
    pub fn key_for(&self, key: &Id) -> Id {
        let ending = format!("/{key}");
        let mut longer = self.parts.keys().filter(|own| own.ends_with(&ending));
        match (longer.next(), longer.next()) {
            (Some(only), None) if !self.parts.contains_key(key) => only.clone(),
            _ => key.clone(),
        }
    }

    /// Every name of a thing that a mod may own.
    pub fn names(&self) -> impl Iterator<Item = &Id> {
        let over = &self.over_outfits;
        let specs = || self.parts.values().chain(over.parts.values()).flatten();
        let colors = self.colors.values().chain(over.colors.values());
        let colors = colors.chain(specs().flat_map(|spec| spec.colors.values()));
        let palettes = colors.filter_map(|color| match &color.value {
            ColorSpec::Swatch(swatch) => swatch.palette.as_ref(),
            _ => None,
        });
        let parts = specs().flat_map(|spec| spec.part.iter().chain(&spec.variant));
        self.race.iter().chain(self.wear.iter().flatten()).chain(parts).chain(palettes)
    }

    pub fn merge(&mut self, over: Self) {
        if over.wear.is_some() {
            self.over_outfits = Choices::default();
        }
        for (key, spec) in over.parts {
            let key = self.key_for(&key);
            if self.over_outfits.parts.contains_key(&key) {
                lay_over(&mut self.over_outfits.parts, key.clone(), spec.clone());
            }
            lay_over(&mut self.parts, key, spec);
        }
        for (key, spec) in over.over_outfits.parts {
            lay_over(&mut self.over_outfits.parts, key, spec);
        }
        merge_colors(&mut self.colors, &over.colors);
        for (name, color) in &mut self.over_outfits.colors {
            if over.colors.contains_key(name) {
                color.clone_from(&self.colors[name]);
            }
        }
        merge_colors(&mut self.over_outfits.colors, &over.over_outfits.colors);
        self.sliders.extend(over.sliders);
        self.race = over.race.or(self.race.take());
        self.name = over.name.or(self.name.take());
        self.wear = over.wear.or(self.wear.take());
        self.flip = over.flip.or(self.flip);
        self.view = over.view.or(self.view.take());
    }
}
