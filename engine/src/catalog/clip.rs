//! `Animations/*.yaml`.

use super::{
    easing::Easing,
    target::{Aspect, Target},
    values::{ColorSpec, Number},
    yaml::{Format, Id, Typed, or_empty},
};
use crate::diagnostic::{Diagnostic, Result};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Deserializer, de};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct KeySpec<T> {
    time: Typed<Number>,
    value: T,
    #[serde(default)]
    ease: Easing,
}

#[derive(Clone, Debug)]
enum Keys {
    Numbers(Vec<KeySpec<Number>>),
    Colors(Vec<KeySpec<Typed<ColorSpec>>>),
    Flags(Vec<KeySpec<bool>>),
    Names(Vec<KeySpec<Option<Id>>>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracks(IndexMap<Id, Keys>);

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

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct EventSpec {
    time: Typed<Number>,
    name: Id,
}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ClipFile {
    #[serde(rename = "format")]
    _format: Format,
    pub id: Option<Id>,
    pub patch: Option<Id>,
    pub replace: Option<Id>,
    duration: Option<Typed<Number>>,
    #[serde(rename = "loop")]
    loops: Option<bool>,
    travel: Option<Number>,
    #[serde(deserialize_with = "or_empty")]
    tracks: Tracks,
    events: Option<Vec<EventSpec>>,
}

/// A time that is typed to three decimals lies within this many seconds of the frame that it is for.
pub(crate) const KEY_SLACK: f32 = 0.000_51;

#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub time: f32,
    /// When it takes over from the key before it: where the value jumps, a little before its time.
    pub start: f32,
    pub value: f32,
    pub ease: Easing,
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// Its target's index among the catalog's.
    pub channel: usize,
    /// At least one, in order.
    pub keys: Box<[Key]>,
}

/// A track of a variant or of the view.
#[derive(Clone, Debug)]
pub(crate) struct Switch {
    pub channel: usize,
    /// At least one, in order.
    pub keys: Vec<(f32, Option<Id>)>,
}

/// An animation clip.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    pub(super) id: String,
    pub(crate) duration: f32,
    pub(crate) loops: bool,
    pub(crate) travel: f32,
    pub(crate) tracks: Vec<Track>,
    pub(crate) switches: Vec<Switch>,
    /// In order.
    pub(crate) events: Vec<(f32, std::sync::Arc<str>)>,
    /// Each track as it was typed, with its channel.
    pub(crate) names: Vec<(Id, usize)>,
    /// Warnings for the keys that it never reaches.
    pub(crate) late_keys: Vec<Diagnostic>,
}

impl Clip {
    /// Its id. A mod's clips have the mod's id in front.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its length in seconds. A pose has none.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Whether it starts again at its end.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// Its events with their times, in order.
    pub fn events(&self) -> impl Iterator<Item = (f32, &str)> {
        self.events.iter().map(|(time, name)| (*time, &**name))
    }
}

fn seconds(time: &Typed<Number>) -> Result<f32> {
    match time.value.0 {
        seconds @ 0.0.. => Ok(seconds),
        _ => Err(time.error("a time cannot be negative")),
    }
}

/// The last key's time.
fn check_order<T>(name: &Id, keys: &[KeySpec<T>]) -> Result<f32> {
    if keys.is_empty() {
        return Err(name
            .error(format!("track `{name}` has no keys"))
            .help("add one, such as {time: 0, value: 0}"));
    }
    keys.iter().try_fold(0.0, |before, key| match seconds(&key.time)? {
        time if time < before => Err(key
            .time
            .error(format!("the keys of `{name}` are out of order: {time} comes after {before}"))
            .help("sort them by time")),
        time => Ok(time),
    })
}

/// `ease` is that of every key, where it is given.
fn keys_of<T>(
    specs: &[KeySpec<T>],
    ease: Option<Easing>,
    value: impl Fn(&T) -> Result<f32>,
) -> Result<Box<[Key]>> {
    let mut keys: Vec<Key> = Vec::with_capacity(specs.len());
    for (index, spec) in specs.iter().enumerate() {
        let (time, ease) = (spec.time.value.0, ease.as_ref().unwrap_or(&spec.ease).clone());
        let jumps = ease.is_stepped()
            || keys.last().is_some_and(|before| before.ease.is_stepped() || before.time == time)
            || specs.get(index + 1).is_some_and(|next| next.time.value.0 == time);
        let start = if jumps { time - KEY_SLACK } else { time };
        let start = keys.last().map_or(start, |before| start.max(before.start));
        keys.push(Key { time, start, value: value(&spec.value)?, ease });
    }
    Ok(keys.into())
}

impl Keys {
    fn times(&self) -> Vec<&Typed<Number>> {
        match self {
            Self::Numbers(keys) => keys.iter().map(|key| &key.time).collect(),
            Self::Colors(keys) => keys.iter().map(|key| &key.time).collect(),
            Self::Flags(keys) => keys.iter().map(|key| &key.time).collect(),
            Self::Names(keys) => keys.iter().map(|key| &key.time).collect(),
        }
    }
}

impl ClipFile {
    pub fn merge(&mut self, over: &Self) {
        self.duration = over.duration.clone().or(self.duration.take());
        self.loops = over.loops.or(self.loops);
        self.travel = over.travel.or(self.travel);
        for (name, keys) in &over.tracks.0 {
            // A track has several spellings.
            let target = Target::parse(name).ok();
            self.tracks.0.retain(|own, _| own == name || Target::parse(own).ok() != target);
            self.tracks.0.insert(name.clone(), keys.clone());
        }
        self.events = over.events.clone().or(self.events.take());
    }

    /// Adds what its tracks move to `targets`.
    pub fn compile(&self, id: &str, targets: &mut IndexSet<Target>) -> Result<Clip> {
        let mut clip = Clip {
            id: id.to_owned(),
            loops: self.loops.unwrap_or_default(),
            travel: self.travel.unwrap_or_default().0,
            ..Clip::default()
        };
        let mut reaching = IndexSet::new();
        for (name, keys) in &self.tracks.0 {
            let target = Target::parse(name)?;
            let channel = targets.insert_full(target.clone()).0;
            if let Some((twin, _)) = clip.names.iter().find(|(_, other)| *other == channel) {
                return Err(name.error(format!("`{name}` is the same track as `{twin}`")));
            }
            clip.names.push((name.clone(), channel));
            let end = match (keys, target) {
                (Keys::Names(keys), _) => {
                    let names = keys.iter().map(|key| (key.time.value.0, key.value.clone()));
                    clip.switches.push(Switch { channel, keys: names.collect() });
                    check_order(name, keys)
                }
                (Keys::Flags(keys), _) => {
                    let held = keys_of(keys, Some(Easing::HOLD), |flag| Ok(f32::from(*flag)))?;
                    clip.tracks.push(Track { channel, keys: held });
                    check_order(name, keys)
                }
                (Keys::Colors(keys), target) => {
                    let Target::Color(color, _) = target else { continue };
                    for component in 0..4 {
                        clip.tracks.push(Track {
                            channel: targets.insert_full(Target::Color(color.clone(), component)).0,
                            keys: keys_of(keys, None, |color| {
                                Ok(f32::from(color.plain()?.0[component]) / 255.0)
                            })?,
                        });
                    }
                    check_order(name, keys)
                }
                (Keys::Numbers(keys), target) => {
                    if let Target::Place(place, Aspect::Reach(_)) = target {
                        reaching.insert(
                            targets.insert_full(Target::Place(place, Aspect::REACH_WEIGHT)).0,
                        );
                    }
                    clip.tracks
                        .push(Track { channel, keys: keys_of(keys, None, |number| Ok(number.0))? });
                    check_order(name, keys)
                }
            };
            clip.duration = clip.duration.max(end?);
        }
        reaching.retain(|channel| clip.tracks.iter().all(|track| track.channel != *channel));
        let whole = Key { time: 0.0, start: 0.0, value: 1.0, ease: Easing::Linear };
        clip.tracks.extend(
            reaching.into_iter().map(|channel| Track { channel, keys: [whole.clone()].into() }),
        );

        let stated = self.duration.as_ref().map(seconds).transpose()?;
        for EventSpec { time, name } in self.events.iter().flatten() {
            if let Some(duration) = stated.filter(|duration| time.value.0 > *duration) {
                return Err(time.error(format!(
                    "event `{name}` lies past the clip's end at {duration}, so it would never fire"
                )));
            }
            clip.events.push((seconds(time)?, (**name).into()));
        }
        clip.events.sort_by(|a, b| a.0.total_cmp(&b.0));
        clip.duration = stated.unwrap_or(
            clip.events.last().map_or(clip.duration, |(time, _)| time.max(clip.duration)),
        );
        for (name, keys) in &self.tracks.0 {
            let mut times = keys.times().into_iter();
            if let Some(time) = times.find(|time| time.value.0 > clip.duration + KEY_SLACK) {
                let message = format!(
                    "this key of `{name}` lies past the clip's `duration` of {}, so it is never reached",
                    clip.duration
                );
                let help = "raise `duration`, or leave it out to end at the last key";
                clip.late_keys.push(time.error(message).help(help).into_warning());
            }
        }
        Ok(clip)
    }
}
