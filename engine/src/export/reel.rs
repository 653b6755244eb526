//! A character's clips as a run of frames that share one view.

use super::{Credit, Shot, credits::Credits};
use crate::{
    animation::Animator,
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

#[derive(Debug)]
pub(super) struct Take {
    pub name: String,
    pub frames: Range<usize>,
    pub loops: bool,
}

/// The frames of some clips, ready to be drawn as a sprite sheet or a film.
#[derive(Debug)]
pub struct Reel {
    /// Each with the times, within its take, at which it starts and ends.
    pub(super) frames: Vec<(Frame, Range<f64>)>,
    pub(super) takes: Vec<Take>,
    pub(super) size: UVec2,
    /// The pixel that the character stands on.
    pub(super) pivot: Vec2,
    credits: Vec<Credit>,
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
        let (mut times, mut all) = (Vec::new(), Vec::new());
        for clips in takes {
            let animator = Animator::new(&character);
            let found: Vec<_> =
                clips.iter().map(|clip| animator.clip(clip)).collect::<Result<_>>()?;
            let longest = found.iter().max_by(|a, b| a.duration().total_cmp(&b.duration()));
            let (duration, loops) = longest.map_or((0.0, false), |clip| {
                (f64::from(clip.duration()), clip.loops() && clip.duration() > 0.0)
            });
            let count = ((duration * frames_per_second - 1e-3).ceil().max(0.0) + f64::from(!loops))
                .max(1.0);
            if !(frames_per_second > 0.0 && count + times.len() as f64 <= MOST_FRAMES) {
                return Err(Diagnostic::error(format!(
                    "an export has from 1 to {MOST_FRAMES} frames"
                ))
                .help("lower --fps"));
            }
            let at = |frame: usize| {
                (frame as f64 / frames_per_second).min(if loops { duration } else { f64::MAX })
            };
            let first = times.len();
            times.extend((0..count as usize).map(|frame| (clips, at(frame)..at(frame + 1))));
            all.push(Take { name: clips.join("+"), frames: first..times.len(), loops });
        }
        let pose = |character: &mut Character, (clips, span): (&Vec<String>, Range<f64>)| {
            let (frame, mut credits) =
                (shot.posed(character, clips, span.start)?, Credits::default());
            credits.add_character(character);
            Ok(((frame, span), credits.finish()))
        };
        let posed: Vec<_> =
            times.into_par_iter().map_with(character.clone(), pose).collect::<Result<_>>()?;
        let (mut frames, credits): (Vec<_>, Vec<_>) = posed.into_iter().unzip();
        let bounds = || {
            frames.par_iter().map(|(frame, _)| frame.bounds()).reduce(|| Rect::EMPTY, Rect::union)
        };
        let (view, size) = shot.framing(|| (bounds(), None))?;
        frames.iter_mut().for_each(|(frame, _)| frame.view = view);
        let credits = Credit::merged(credits.into_iter().flatten());
        Ok(Self {
            frames,
            takes: all,
            size,
            pivot: view.transform_point2(character.ground()),
            credits,
        })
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
        let span = &self.frames[frame].1;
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
