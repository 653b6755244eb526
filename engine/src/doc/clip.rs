//! `Animations/*.yaml`.

use super::{
    Aspect, ColorSpec, Ease, Format, Id, Number, Spanned, Target, is_default, optional_keys,
    yaml::or_empty,
};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};

optional_keys! {
    /// A clip.
    pub struct ClipFile {
        /// The version of the file's form.
        format: Format,
        /// Its name in the catalog. Default: that of its file or folder.
        id: Option<Id>,
        /// The id of what it merges into.
        patch: Option<Id>,
        /// The id of what it takes the place of.
        replace: Option<Id>,
        /// In seconds. Default: the last key's or event's time.
        duration: Option<Spanned<Number>>,
        /// It starts again at its end.
        #[serde(rename = "loop")]
        loops: Option<bool>,
        /// How far forward one run of it carries a character.
        travel: Option<Number>,
        /// What it moves.
        #[serde(deserialize_with = "or_empty")]
        tracks: Tracks,
        /// What it marks.
        events: Option<Vec<EventSpec>>,
    }
}

/// Something that a clip marks at one time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct EventSpec {
    /// In seconds.
    pub time: Spanned<Number>,
    /// What a game hears it as.
    pub name: Id,
}

/// A track's value at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeySpec<T> {
    /// In seconds.
    pub time: Spanned<Number>,
    /// The value.
    pub value: T,
    /// The way to the next key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ease: Ease,
}

impl<T> KeySpec<T> {
    /// One that goes straight to the next.
    pub fn new(seconds: f32, value: impl Into<T>) -> Self {
        Self { time: seconds.into(), value: value.into(), ease: Ease::default() }
    }
}

/// A track's keys, in order of time. The track's name says which kind they are.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Keys {
    /// Of a property, an expression, a bend, a reach or a slider.
    Numbers(Vec<KeySpec<Number>>),
    /// Of `colors.NAME`.
    Colors(Vec<KeySpec<Spanned<ColorSpec>>>),
    /// Of `flip`.
    Flags(Vec<KeySpec<bool>>),
    /// Of `view` or `PLACE.variant`.
    Names(Vec<KeySpec<Option<Id>>>),
}

/// Keys by the name of what they move, such as `head.rotation`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Tracks(pub IndexMap<Id, Keys>);

/// A track's name says what its values are, so that a part called `007` stays a name.
impl<'de> Deserialize<'de> for Tracks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Tracks;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("tracks, such as `head.rotation: [{time: 0, value: 10}]`")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Tracks, A::Error> {
                let mut tracks = IndexMap::new();
                while let Some(name) = map.next_key::<Id>()? {
                    let keys = match Target::parse(&name) {
                        Ok(Target::Color(..)) => Keys::Colors(map.next_value()?),
                        Ok(Target::Flip) => Keys::Flags(map.next_value()?),
                        Ok(Target::View | Target::Place(_, Aspect::Variant)) => {
                            Keys::Names(map.next_value()?)
                        }
                        Ok(_) => Keys::Numbers(map.next_value()?),
                        // Compiling says what is wrong with the name.
                        Err(_) => {
                            map.next_value().map(|de::IgnoredAny| Keys::Numbers(Vec::new()))?
                        }
                    };
                    tracks.insert(name, keys);
                }
                Ok(Tracks(tracks))
            }
        }
        deserializer.deserialize_map(Visitor)
    }
}
