//! `Races/*.yaml` and `Outfits/*.yaml`.

use super::{Colors, Format, Id, Number, Pair, Places, RandomRule, optional_keys, yaml::unique};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

optional_keys! {
    /// A race.
    pub struct RaceFile {
        /// The version of the file's form.
        format: Format,
        /// Its name in the catalog. Default: that of its file or folder.
        id: Option<Id>,
        /// The id of what it merges into.
        patch: Option<Id>,
        /// The id of what it takes the place of.
        replace: Option<Id>,
        /// The race that it starts from.
        extends: Option<Id>,
        /// Which part goes where.
        #[serde(deserialize_with = "unique")]
        parts: Places,
        /// Its usual colours.
        #[serde(deserialize_with = "unique")]
        colors: Colors,
        /// For each slider, the range of each `place.property` that it moves.
        #[serde(deserialize_with = "unique")]
        sliders: IndexMap<Id, IndexMap<Id, Pair>>,
        /// How places are chosen for its random members.
        #[serde(deserialize_with = "unique")]
        random: IndexMap<Id, RandomRule>,
        /// The clips that it plays in place of others.
        #[serde(deserialize_with = "unique")]
        animations: IndexMap<Id, Id>,
        /// Its state machine.
        states: Option<Id>,
        /// Where it stands, in its root's units.
        ground: Option<Ground>,
        /// `false` keeps it out of the game's random crowd.
        village: Option<bool>,
    }
}

/// Where a race stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "the y that the race stands on, or [x, y]")]
pub enum Ground {
    /// At this y, below its root's pivot.
    Level(Number),
    /// At this point.
    Point(Pair),
}

optional_keys! {
    /// An outfit.
    pub struct OutfitFile {
        /// The version of the file's form.
        format: Format,
        /// Its name in the catalog. Default: that of its file or folder.
        id: Option<Id>,
        /// The id of what it merges into.
        patch: Option<Id>,
        /// The id of what it takes the place of.
        replace: Option<Id>,
        /// These lie over a character's own.
        #[serde(deserialize_with = "unique")]
        parts: Places,
        /// So do these.
        #[serde(deserialize_with = "unique")]
        colors: Colors,
    }
}
