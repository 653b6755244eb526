//! What a layer's entry plays: one clip, or two that a parameter blends.

use super::layer::{Playing, Source};
use crate::{
    catalog::{Clip, Machine, State},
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
    pub named: smallvec::SmallVec<[Named; 2]>,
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
        Some(&self.machine.as_ref()?.layers[layer].states[state as usize])
    }

    pub fn name(&self, layer: usize, source: Source) -> Option<&Id> {
        match source {
            Source::Clip(clip) => Some(&self.named[clip as usize].name),
            _ => self.state(layer, source).map(|state| &state.name),
        }
    }

    /// One of the clips that a source plays.
    pub fn clip_in(&self, layer: usize, source: Source, slot: usize) -> Option<&Clip> {
        match source {
            Source::Clip(clip) => Some(&self.named[clip as usize].clip),
            _ => Some(&self.clips[self.state(layer, source)?.clips.get(slot)?.0]),
        }
    }

    #[inline]
    pub fn motion(&self, layer: usize, playing: &Playing) -> Motion<'_> {
        let state = self.state(layer, playing.source);
        let clip = match (playing.source, state) {
            (Source::Clip(named), _) => Some(&*self.named[named as usize].clip),
            (_, Some(state)) if state.clips.len() > 1 => return self.blend(state, playing),
            (_, state) => {
                state.and_then(|state| state.clips.first()).map(|(clip, _)| &*self.clips[*clip])
            }
        };
        let (length, loops) = clip.map_or((0.0, false), |clip| (clip.duration, clip.loops));
        Motion {
            clips: [clip.map(|clip| (clip, 1.0)), None],
            slots: [0; 2],
            length: length.into(),
            rate: playing.speed.into(),
            loops: playing.loops.unwrap_or(loops) && length > 0.0,
        }
    }

    /// Of a state that has several clips.
    fn blend(&self, state: &State, playing: &Playing) -> Motion<'_> {
        let (clips, count) = (&state.clips, state.clips.len());
        let clip = |index: usize| &*self.clips[clips[index].0];
        let value = state.blend.map_or(0.0, |input| self.inputs[input]);
        let high = clips.partition_point(|(_, at)| *at <= value).clamp(1, count - 1);
        let share = ((value - clips[high - 1].1) / (clips[high].1 - clips[high - 1].1).max(1e-20))
            .clamp(0.0, 1.0);
        let (slots, shares) = if share > 0.5 {
            ([high, high - 1], [share, 1.0 - share])
        } else {
            ([high - 1, high], [1.0 - share, share])
        };
        let pair =
            [0, 1].map(|side| (shares[side] > 0.0).then(|| (clip(slots[side]), shares[side])));
        let length = (0..count).map(|index| clip(index).duration).fold(0.0, f32::max);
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
    #[inline]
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
