//! A character's file.

use super::{ColorSpec, Colors, Format, Id, Number, Places, yaml::unique};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Parts and colours that lie over a character's outfits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct OverOutfits {
    /// Which part goes where.
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub parts: Places,
    /// Colours by their names.
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub colors: Colors,
}

impl OverOutfits {
    pub(crate) fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.colors.is_empty()
    }
}

/// A character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct CharacterFile {
    /// The version of the file's form.
    pub format: Format,
    /// Another character's file, which this one lies over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Id>,
    /// Its race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Id>,
    /// What it is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// It lists every place and colour, so it takes none from its race.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub complete: bool,
    /// Which part goes where.
    #[serde(deserialize_with = "unique")]
    pub parts: Places,
    /// Colours by their names.
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub colors: Colors,
    /// Where its race's sliders stand, from 0 to 1.
    #[serde(deserialize_with = "unique", skip_serializing_if = "IndexMap::is_empty")]
    pub sliders: IndexMap<Id, Number>,
    /// Its outfits, the outermost last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wear: Option<Vec<Id>>,
    /// What was chosen after the outfits were put on.
    #[serde(skip_serializing_if = "OverOutfits::is_empty")]
    pub over_outfits: OverOutfits,
    /// It is mirrored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flip: Option<bool>,
    /// The side that it is seen from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<Id>,
}

impl CharacterFile {
    /// Its own key for a place. A save spells out the paths that people leave out.
    pub(crate) fn key_for(&self, key: &Id) -> Id {
        let ending = format!("/{key}");
        let mut longer = self.parts.keys().filter(|own| own.ends_with(&ending));
        match (longer.next(), longer.next()) {
            (Some(only), None) if !self.parts.contains_key(key) => only.clone(),
            _ => key.clone(),
        }
    }

    /// Every name of a thing that a mod may own.
    pub(crate) fn names(&self) -> impl Iterator<Item = &Id> {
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
}
