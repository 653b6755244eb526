//! What a layer's entry plays: one clip, or two that a parameter blends.

use super::layer::{Playing, Source};
use crate::{
    catalog::{Clip, KEY_SLACK, Machine, State, Track},
    doc::Id,
    rig::NameKey,
};
use std::sync::Arc;

/// The clips that an animator plays, and the state machine that chooses among them.
#[derive(Clone, Debug, Default)]
pub(super) struct Repertoire {
    pub machine: Option<Arc<Machine>>,
    /// One for each of the machine's.
    pub clips: Vec<Arc<Clip>>,
    pub inputs: Vec<f32>,
    /// Those that were asked for by name.
    pub named: Vec<Named>,
    /// Some clip of its chooses a part or the view.
    pub has_switches: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Named {
    pub clip: Arc<Clip>,
    pub key: NameKey,
    /// Only saves and messages read it.
    pub name: Arc<Id>,
}

/// Its own time runs from 0 to `length`, and each clip is stretched to that, so that they keep in step.
pub(super) struct Motion<'a> {
    /// With their shares, the larger first.
    pub clips: [Option<(&'a Clip, f32)>; 2],
    /// The index of each among its state's clips.
    pub slots: [usize; 2],
    pub length: f64,
    /// Its own time in one second.
    pub rate: f64,
    pub loops: bool,
}

impl Repertoire {
    pub fn state(&self, layer: usize, source: Source) -> Option<&State> {
        let Source::State(state) = source else { return None };
        Some(&self.machine.as_ref()?.layers[layer].states[state])
    }

    pub fn name(&self, layer: usize, source: Source) -> Option<&Id> {
        match source {
            Source::Clip(clip) => Some(&self.named[clip].name),
            _ => self.state(layer, source).map(|state| &state.name),
        }
    }

    /// One of the clips that a source plays.
    pub fn clip_in(&self, layer: usize, source: Source, slot: usize) -> Option<&Clip> {
        match source {
            Source::Clip(clip) => Some(&self.named[clip].clip),
            _ => Some(&self.clips[self.state(layer, source)?.clips.get(slot)?.0]),
        }
    }

    #[inline]
    pub fn motion(&self, layer: usize, playing: &Playing) -> Motion<'_> {
        let state = self.state(layer, playing.source);
        let clips = state.map_or(&[][..], |state| &state.clips);
        let clip = |index: usize| &*self.clips[clips[index].0];
        let mut slots = [0; 2];
        let (pair, length) = match (playing.source, clips.len()) {
            (Source::Clip(named), _) => {
                ([Some((&*self.named[named].clip, 1.0)), None], self.named[named].clip.duration)
            }
            (_, 0) => ([None; 2], 0.0),
            (_, 1) => ([Some((clip(0), 1.0)), None], clip(0).duration),
            (_, count) => {
                let value =
                    state.and_then(|state| state.blend).map_or(0.0, |input| self.inputs[input]);
                let high = clips.partition_point(|(_, at)| *at <= value).clamp(1, count - 1);
                let share = ((value - clips[high - 1].1)
                    / (clips[high].1 - clips[high - 1].1).max(1e-20))
                .clamp(0.0, 1.0);
                let mut pair = [(clip(high - 1), 1.0 - share), (clip(high), share)];
                pair.rotate_left(usize::from(share > 0.5));
                slots = if share > 0.5 { [high, high - 1] } else { [high - 1, high] };
                let length = (0..count).map(|index| clip(index).duration).fold(0.0, f32::max);
                (pair.map(|entry| (entry.1 > 0.0).then_some(entry)), length)
            }
        };
        // A pose in a blend has no pace of its own to give.
        let timed = pair.iter().flatten().filter(|(clip, _)| clip.duration > 0.0);
        let (duration, shares) = timed.fold((0.0, 0.0), |sums, (clip, share)| {
            (sums.0 + clip.duration * share, sums.1 + share)
        });
        let pace = if duration > 0.0 { length * shares / duration } else { 1.0 };
        Motion {
            clips: pair,
            slots,
            length: length.into(),
            rate: f64::from(pace * playing.speed),
            loops: playing
                .loops
                .unwrap_or_else(|| pair.iter().flatten().any(|(clip, _)| clip.loops))
                && length > 0.0,
        }
    }
}

impl Motion<'_> {
    /// A clip's own time at one of the motion's.
    pub fn time_in(&self, clip: &Clip, time: f64) -> f32 {
        if self.length == 0.0 {
            return 0.0;
        }
        let laps = time / self.length;
        // Casts are much quicker than `floor` where the processor has no instruction for that.
        let phase = if self.loops {
            // Frames that add up to a whole lap may fall a rounding error short of it.
            let lapped = laps + 1e-6 / self.length.max(1e-3);
            laps - (lapped as i64 - i64::from(lapped < (lapped as i64) as f64)) as f64
        } else {
            laps
        };
        (phase.clamp(0.0, 1.0) * f64::from(clip.duration)) as f32
    }

    /// Calls `fire` for each event on the way from one time to another. One that lies at `from`
    /// counts only if the motion `starts` there.
    pub fn events(&self, (from, to): (f64, f64), starts: bool, mut fire: impl FnMut(&Arc<str>)) {
        /// So that no frame can ask for more memory than there is.
        const MOST_LAPS: i64 = 1 << 16;
        let Some((clip, _)) = self.clips[0].filter(|(clip, _)| !clip.events.is_empty()) else {
            return;
        };
        let stretch =
            if clip.duration > 0.0 { self.length / f64::from(clip.duration) } else { 0.0 };
        let is_forward = to > from || (to == from && self.rate >= 0.0);
        let lap = |time: f64| if self.loops { (time / self.length).floor() as i64 } else { 0 };
        let (first, last) =
            (lap(from.min(to)).saturating_sub(i64::from(self.loops)), lap(from.max(to)));
        let mut pass = |lap: i64, (time, name): &(f32, Arc<str>)| {
            let at = lap as f64 * self.length + f64::from(*time) * stretch;
            // The end of the lap before a loop's first was never played.
            let is_behind = self.loops && *time == if is_forward { clip.duration } else { 0.0 };
            if if at == from {
                starts && !is_behind
            } else {
                from.min(to) <= at && at <= from.max(to)
            } {
                fire(name);
            }
        };
        let laps = first.max(last.saturating_sub(MOST_LAPS))..=last;
        if is_forward {
            for lap in laps {
                for event in &clip.events {
                    pass(lap, event);
                }
            }
        } else {
            for lap in laps.rev() {
                for event in clip.events.iter().rev() {
                    pass(lap, event);
                }
            }
        }
    }
}

#[inline]
pub(super) fn sample(track: &Track, time: f32) -> f32 {
    let keys = &*track.keys;
    let next = match keys.len() {
        ..=12 => keys.iter().take_while(|key| key.start <= time).count(),
        _ => keys.partition_point(|key| key.start <= time),
    };
    match (keys.get(next.wrapping_sub(1)), keys.get(next)) {
        (Some(from), Some(to)) => {
            let time = if from.ease.is_stepped() { time + KEY_SLACK } else { time };
            let progress = (time - from.time).max(0.0) / (to.time - from.time);
            from.value + (to.value - from.value) * from.ease.at(progress)
        }
        (held, first) => held.or(first).map_or(0.0, |key| key.value),
    }
}
