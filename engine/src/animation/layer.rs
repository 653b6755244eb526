//! One layer: what it plays, and what it is still fading from.

use super::{mask::Mask, motion::Repertoire, saved::LayerFile, turns::Turn};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Nothing,
    State(u32),
    /// An index among the clips that were asked for by name.
    Clip(u32),
}

/// What has been set for a clip that is yet to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Preset {
    pub speed: Option<f32>,
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
    pub time: Option<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct Playing {
    pub source: Source,
    /// The motion's own time. It does not wrap.
    pub time: f64,
    /// How much of the motion's own time it has covered, in either direction.
    pub covered: f64,
    /// Seconds since it started.
    pub age: f64,
    pub speed: f32,
    pub loops: Option<bool>,
    /// Its share of the layer when the fade began.
    pub share: f32,
    /// The events at its start have fired.
    pub has_started: bool,
    /// Which way round its wide rotations are being mixed.
    pub turns: SmallVec<[Turn; 2]>,
}

impl Playing {
    /// Unless it has begun or been moved, puts it at the end that it will run from. `speed` is the animator's.
    pub fn face(&mut self, speed: f32, length: f64) {
        if !self.has_started && (self.time == 0.0 || self.time == length) {
            self.time = if self.speed * speed < 0.0 { length } else { 0.0 };
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    /// The last is the current one.
    pub playing: SmallVec<[Playing; 2]>,
    /// The seconds that the fade takes, and those that have passed.
    pub fade: f32,
    pub faded: f32,
    pub weight: f32,
    pub is_additive: bool,
    pub mask: Mask,
    pub preset: Option<Box<Preset>>,
    /// What a save had here and the library lacks. It is saved again until the layer plays something else.
    pub lost: Option<Box<LayerFile>>,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            playing: SmallVec::new(),
            fade: 0.0,
            faded: 0.0,
            weight: 1.0,
            is_additive: false,
            mask: Mask::default(),
            preset: None,
            lost: None,
        }
    }
}

impl Layer {
    /// Whether it has been given nothing to play.
    pub fn is_idle(&self) -> bool {
        self.playing.last().is_none_or(|playing| playing.source == Source::Nothing)
    }

    /// How far its fade has come, eased, from 0 to 1.
    #[inline]
    pub fn progress(&self) -> f32 {
        let linear = if self.faded < self.fade { self.faded / self.fade } else { 1.0 };
        linear * linear * (3.0 - 2.0 * linear)
    }

    /// An entry's share at some progress of the fade.
    #[inline]
    pub fn share_at(&self, entry: usize, progress: f32) -> f32 {
        self.playing[entry].share * (1.0 - progress)
            + if entry + 1 == self.playing.len() { progress } else { 0.0 }
    }

    /// Each entry's share now. They add up to 1, or to less while the layer fades in from nothing.
    pub fn shares(&self) -> impl Iterator<Item = f32> {
        let progress = self.progress();
        (0..self.playing.len()).map(move |entry| self.share_at(entry, progress))
    }

    /// Whatever is playing goes on, and fades from the share that it has now, so nothing jumps.
    /// `pace` is the animator's speed.
    pub fn start(
        &mut self,
        source: Source,
        fade: f32,
        repertoire: &Repertoire,
        index: usize,
        pace: f32,
    ) {
        /// No eye could see it go.
        const LEAST_SHARE: f32 = 1e-4;
        let shares: SmallVec<[f32; 8]> = self.shares().collect();
        for (playing, share) in self.playing.iter_mut().zip(shares) {
            playing.share = share;
        }
        (self.fade, self.faded) = (if fade > 0.0 { fade.min(f32::MAX) } else { 0.0 }, 0.0);
        self.playing.retain(|playing| playing.share > LEAST_SHARE && fade > 0.0);

        self.lost = None;
        let state = repertoire.state(index, source);
        let (speed, loops) = state.map_or((1.0, None), |state| (state.speed, state.loops));
        let mut fresh = Playing {
            source,
            time: 0.0,
            covered: 0.0,
            age: 0.0,
            speed,
            loops,
            share: 0.0,
            has_started: false,
            turns: Default::default(),
        };
        let motion = repertoire.motion(index, &fresh);
        fresh.face(pace, motion.length);
        // A loop that has not yet faded away is taken up where it is.
        let can_go_on =
            |playing: &Playing| playing.source == source && (motion.loops || motion.length == 0.0);
        if let Some(earlier) = self.playing.iter().position(can_go_on) {
            let earlier = self.playing.remove(earlier);
            fresh = Playing {
                time: earlier.time,
                share: earlier.share,
                has_started: motion.loops && earlier.has_started,
                turns: earlier.turns,
                ..fresh
            };
        }
        self.playing.push(fresh);
    }
}
