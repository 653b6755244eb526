//! A clip, with its tracks turned into channels.

use super::track::{KEY_SLACK, Key, Tracks};
use crate::{
    diagnostic::{Diagnostic, Result},
    doc::{Aspect, ClipFile, Easing, EventSpec, Id, KeySpec, Keys, Number, Spanned, Target},
};
use indexmap::IndexSet;

/// A track of a variant or of the view.
#[derive(Clone, Debug)]
pub(crate) struct Switch {
    pub channel: usize,
    /// At least one, in order.
    pub keys: Vec<(f32, SwitchKey)>,
}

/// A choice of part or view. `None` is an empty place, or the usual view.
#[derive(Clone, Debug)]
pub(crate) struct SwitchKey {
    pub name: Option<Id>,
    /// Of the name and its mod, so that a frame reads neither.
    hash: u64,
}

impl SwitchKey {
    fn new(name: &Option<Id>) -> Self {
        let named = name.as_ref().map(|name| (&**name, &name.0.owner));
        Self {
            name: name.clone(),
            hash: std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, named),
        }
    }
}

impl std::hash::Hash for SwitchKey {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// An animation clip.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    pub(super) id: String,
    pub(crate) asset: super::AssetKey,
    pub(crate) duration: f32,
    pub(crate) loops: bool,
    pub(crate) travel: f32,
    pub(crate) tracks: Tracks,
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

fn seconds(time: &Spanned<Number>) -> Result<f32> {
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
) -> Result<Vec<Key>> {
    let mut keys: Vec<Key> = Vec::with_capacity(specs.len());
    for (index, spec) in specs.iter().enumerate() {
        let (time, ease) = (spec.time.value.0, ease.as_ref().unwrap_or(&spec.ease.curve).clone());
        let jumps = ease.is_stepped()
            || keys.last().is_some_and(|before| before.ease.is_stepped() || before.time == time)
            || specs.get(index + 1).is_some_and(|next| next.time.value.0 == time);
        let start = if jumps { time - KEY_SLACK } else { time };
        let start = keys.last().map_or(start, |before| start.max(before.start));
        keys.push(Key { time, start, value: value(&spec.value)?, ease });
    }
    Ok(keys)
}

impl Keys {
    fn times(&self) -> Vec<&Spanned<Number>> {
        match self {
            Self::Numbers(keys) => keys.iter().map(|key| &key.time).collect(),
            Self::Colors(keys) => keys.iter().map(|key| &key.time).collect(),
            Self::Flags(keys) => keys.iter().map(|key| &key.time).collect(),
            Self::Names(keys) => keys.iter().map(|key| &key.time).collect(),
        }
    }
}

impl ClipFile {
    /// Adds what its tracks move to `targets`.
    pub(crate) fn compile(&self, id: &str, targets: &mut IndexSet<Target>) -> Result<Clip> {
        let mut clip = Clip {
            id: id.to_owned(),
            asset: super::AssetKey::new("clip", id),
            loops: self.loops.unwrap_or_default(),
            travel: self.travel.unwrap_or_default().0,
            ..Clip::default()
        };
        let (mut reaching, mut tracks) = (IndexSet::new(), Vec::new());
        for (name, keys) in &self.tracks.0 {
            let target = Target::parse(name)?;
            let channel = targets.insert_full(target.clone()).0;
            if let Some((twin, _)) = clip.names.iter().find(|(_, other)| *other == channel) {
                return Err(name.error(format!("`{name}` is the same track as `{twin}`")));
            }
            clip.names.push((name.clone(), channel));
            let end = match (keys, target) {
                (Keys::Names(keys), _) => {
                    let names =
                        keys.iter().map(|key| (key.time.value.0, SwitchKey::new(&key.value)));
                    clip.switches.push(Switch { channel, keys: names.collect() });
                    check_order(name, keys)
                }
                (Keys::Flags(keys), _) => {
                    let held = keys_of(keys, Some(Easing::HOLD), |flag| Ok(f32::from(*flag)))?;
                    tracks.push((channel, held));
                    check_order(name, keys)
                }
                (Keys::Colors(keys), target) => {
                    let Target::Color(color, _) = target else { continue };
                    for component in 0..4 {
                        let channel =
                            targets.insert_full(Target::Color(color.clone(), component)).0;
                        tracks.push((
                            channel,
                            keys_of(keys, None, |color| {
                                Ok(f32::from(color.plain()?.0[component]) / 255.0)
                            })?,
                        ));
                    }
                    check_order(name, keys)
                }
                (Keys::Numbers(keys), target) => {
                    if let Target::Place(place, Aspect::Reach(_)) = target {
                        reaching.insert(
                            targets.insert_full(Target::Place(place, Aspect::REACH_WEIGHT)).0,
                        );
                    }
                    tracks.push((channel, keys_of(keys, None, |number| Ok(number.0))?));
                    check_order(name, keys)
                }
            };
            clip.duration = clip.duration.max(end?);
        }
        reaching.retain(|channel| tracks.iter().all(|(own, _)| own != channel));
        let whole = Key { time: 0.0, start: 0.0, value: 1.0, ease: Easing::Linear };
        tracks.extend(reaching.into_iter().map(|channel| (channel, vec![whole.clone()])));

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
        clip.tracks = Tracks::new(tracks, clip.duration);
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
