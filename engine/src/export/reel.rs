//! A character's clips as a run of frames that share one view.

use super::{Credit, Shot, credits::Credits};
use crate::{
    animation::Animator,
    catalog::KEY_SLACK,
    character::Character,
    diagnostic::{Diagnostic, Result},
    drawing::Rect,
    frame::Frame,
    picture::Picture,
    render::Canvas,
};
use glam::{UVec2, Vec2};
use rayon::prelude::*;
use std::{collections::VecDeque, ops::Range};

const MOST_FRAMES: f64 = 10_000.0;
/// Pictures that the GPU works on while the host fetches an earlier one.
const AHEAD: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Take {
    pub clips: Vec<String>,
    pub frames: Range<usize>,
    pub duration: f64,
    pub loops: bool,
}

/// One frame's place in time, within its take.
#[derive(Clone, Debug)]
struct Timing {
    /// The time that it shows.
    posed_at: f64,
    shown: Range<f64>,
}

/// The frames of some clips, ready to be drawn as a sprite sheet or a film.
#[derive(Debug)]
pub struct Reel {
    character: Character,
    shot: Shot,
    frames_per_second: f64,
    frames: Vec<(Frame, Timing)>,
    pub(super) takes: Vec<Take>,
    pub(super) size: UVec2,
    /// The pixel that the character stands on.
    pub(super) pivot: Vec2,
    credits: Vec<Credit>,
}

impl Take {
    /// How many frames of this rate start before its end.
    fn steps(&self, frames_per_second: f64) -> f64 {
        ((self.duration - f64::from(KEY_SLACK)) * frames_per_second)
            .ceil()
            .max(f64::from(self.duration > 0.0))
    }

    /// A sheet's frames lie on the rate's own grid, so a loop's last may be short.
    fn on_grid(&self, frames_per_second: f64) -> Vec<Timing> {
        let count = self.steps(frames_per_second) as usize + usize::from(!self.loops);
        let at = |frame: usize| match self.loops && frame == count {
            true => self.duration,
            false => frame as f64 / frames_per_second,
        };
        (0..count)
            .map(|frame| Timing { posed_at: at(frame), shown: at(frame)..at(frame + 1) })
            .collect()
    }

    /// A film's frames share its length evenly, and none lasts less than `shortest`.
    fn spread(&self, frames_per_second: f64, shortest: f64) -> Vec<Timing> {
        if self.duration == 0.0 {
            return vec![Timing {
                posed_at: 0.0,
                shown: 0.0..frames_per_second.recip().max(shortest),
            }];
        }
        let last_pose = f64::from(!self.loops);
        let most = (self.duration / shortest + 1e-3).floor().max(1.0);
        let count = (self.steps(frames_per_second) + last_pose).min(most);
        let (steps, length) = (count - last_pose, (self.duration / count).max(shortest));
        let timing = |frame: f64| Timing {
            posed_at: if steps > 0.0 { self.duration * frame / steps } else { self.duration },
            shown: frame * length..(frame + 1.0) * length,
        };
        (0..count as usize).map(|frame| timing(frame as f64)).collect()
    }
}

impl Reel {
    /// Each take is a list of clips, layered, and runs as long as the longest. A take that does
    /// not loop ends with its last pose. The shot's own clips and time are not used.
    pub fn new(
        character: &Character,
        shot: &Shot,
        takes: &[Vec<String>],
        frames_per_second: f64,
    ) -> Result<Self> {
        let mut character = character.clone();
        shot.dress(&mut character)?;
        let (mut all, mut count) = (Vec::new(), 0.0);
        for clips in takes {
            let animator = Animator::new(&character);
            let found: Vec<_> =
                clips.iter().map(|clip| animator.clip(clip)).collect::<Result<_>>()?;
            let longest = found.iter().max_by(|a, b| a.duration().total_cmp(&b.duration()));
            let duration = longest.map_or(0.0, |clip| f64::from(clip.duration()));
            let loops = duration > 0.0 && longest.is_some_and(|clip| clip.loops());
            let take = Take { clips: clips.clone(), frames: 0..0, duration, loops };
            count += take.steps(frames_per_second) + f64::from(!loops);
            if !(frames_per_second > 0.0 && count <= MOST_FRAMES) {
                let message = format!("an export has from 1 to {MOST_FRAMES} frames");
                return Err(Diagnostic::error(message).help("lower --fps"));
            }
            all.push(take);
        }
        let reel = Self {
            character,
            shot: shot.clone(),
            frames_per_second,
            frames: Vec::new(),
            takes: all,
            size: UVec2::ZERO,
            pivot: Vec2::ZERO,
            credits: Vec::new(),
        };
        reel.timed(|take| take.on_grid(frames_per_second))
    }

    /// The same clips as a film, whose frames last at least this many seconds.
    pub(super) fn as_film(&self, shortest: f64) -> Result<Self> {
        self.timed(|take| take.spread(self.frames_per_second, shortest))
    }

    /// Poses and frames the takes at some times.
    fn timed(&self, timings: impl Fn(&Take) -> Vec<Timing>) -> Result<Self> {
        let (mut times, mut takes) = (Vec::new(), Vec::new());
        for take in &self.takes {
            let first = times.len();
            times.extend(timings(take).into_iter().map(|timing| (take, timing)));
            takes.push(Take { frames: first..times.len(), ..take.clone() });
        }
        let is_known = |((_, new), (_, old)): (&(&Take, Timing), &(Frame, Timing))| {
            (new.posed_at - old.posed_at).abs() < 1e-6
        };
        let (character, shot) = (self.character.clone(), self.shot.clone());
        if times.len() == self.frames.len() && times.iter().zip(&self.frames).all(is_known) {
            let frames =
                self.frames().cloned().zip(times.into_iter().map(|(_, timing)| timing)).collect();
            return Ok(Self {
                character,
                shot,
                frames,
                takes,
                credits: self.credits.clone(),
                ..*self
            });
        }

        let pose = |character: &mut Character, (take, timing): (&Take, Timing)| {
            let period = take.loops.then_some(take.duration);
            let frame = shot.posed(character, &take.clips, timing.posed_at, period)?;
            let mut credits = Credits::default();
            credits.add_character(character);
            Ok(((frame, timing), credits.finish()))
        };
        let posed: Vec<_> =
            times.into_par_iter().map_with(character.clone(), pose).collect::<Result<_>>()?;
        let (mut frames, credits): (Vec<_>, Vec<_>) = posed.into_iter().unzip();
        let bounds = || {
            frames.par_iter().map(|(frame, _)| frame.bounds()).reduce(|| Rect::EMPTY, Rect::union)
        };
        let (view, size) = shot.framing(|| (bounds(), None))?;
        for (frame, _) in &mut frames {
            frame.view = view;
        }
        let (pivot, credits) = (
            view.transform_point2(character.ground()),
            Credit::merged(credits.into_iter().flatten()),
        );
        Ok(Self { character, shot, frames, takes, size, pivot, credits, ..*self })
    }

    /// Its frames, in order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &Frame> {
        self.frames.iter().map(|(frame, _)| frame)
    }

    /// The size of each frame in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The authors and licences of the parts that it shows.
    pub fn credits(&self) -> &[Credit] {
        &self.credits
    }

    /// How long a frame lasts in whole units, of which a second has so many. Rounding does not add up.
    pub(super) fn duration(&self, frame: usize, per_second: f64) -> u32 {
        let span = &self.frames[frame].1.shown;
        ((span.end * per_second).round() - (span.start * per_second).round()).max(1.0) as u32
    }

    /// Draws every frame, while other cores `develop` those that are done.
    pub(super) fn draw<T: Send>(
        &self,
        canvas: &mut Canvas,
        progress: &mut dyn FnMut(),
        develop: impl Fn(Picture) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut results: Vec<Option<T>> = self.frames.iter().map(|_| None).collect();
        rayon::in_place_scope(|scope| {
            let (mut waiting, mut started, develop) = (self.frames(), VecDeque::new(), &develop);
            for (frame, result) in self.frames().zip(&mut results) {
                for next in waiting.by_ref().take(AHEAD - started.len()) {
                    started.push_back(canvas.start(next, self.size)?);
                }
                let Some(pending) = started.pop_front() else { break };
                let picture = canvas.collect(pending, frame)?;
                scope.spawn(move |_| *result = Some(develop(picture)));
                progress();
            }
            Result::<()>::Ok(())
        })?;
        Ok(results.into_iter().flatten().collect())
    }
}
