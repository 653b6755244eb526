//! What a crowd does, on characters that may be kept anywhere: a world keeps its own among its entities.

use super::order::Standing;
use crate::{
    animation::Animator,
    character::Character,
    diagnostic::Diagnostic,
    drawing::{Rect, largest_scale},
    frame::{FigurePose, Frame},
    part::Library,
};
use glam::Affine2;
use rayon::prelude::*;
use std::sync::Arc;

/// Fewer characters than this are not worth handing to another core.
const BATCH: usize = 32;

/// No pose is taken to reach farther from where a character stands than this many times its size.
const FARTHEST: f32 = 3.0;

/// Each comes with where it is in the world.
pub(crate) fn update<'a>(
    all: impl IndexedParallelIterator<Item = (&'a mut Character, Option<&'a mut Animator>, Affine2)>,
    seconds: f32,
) {
    all.with_min_len(BATCH).for_each(|(character, animator, transform)| {
        if let Some(animator) = animator {
            animator.update(character, seconds, transform);
        }
    });
}

/// Returns the faults of those that cannot take the library, each once.
pub(crate) fn refresh<'a>(
    all: impl ParallelIterator<Item = (&'a mut Character, Option<&'a mut Animator>)>,
    library: &Library,
) -> Vec<Diagnostic> {
    let refresh = |(character, animator): (&mut Character, Option<&mut Animator>)| {
        let taken = character.take_library(library);
        if let Some(animator) = animator
            && (animator.follow(character) || taken == Ok(true))
        {
            animator.pose(character);
        }
        taken.err()
    };
    let mut faults: Vec<Diagnostic> = all.filter_map(refresh).collect();
    faults.sort_by(|a, b| a.message.cmp(&b.message));
    faults.dedup();
    faults
}

/// A character that is to be drawn, in one of the two ways.
pub(crate) enum Drawable<'a> {
    Instances(&'a Character),
    Figure(Arc<FigurePose>),
}

impl<'a> Drawable<'a> {
    /// Nothing, if it is far outside an area.
    pub fn of(
        character: &'a Character,
        transform: Affine2,
        frame: &Frame,
        area: Option<Rect>,
        as_figure: bool,
    ) -> Option<Self> {
        if area.is_none_or(|area| may_show(character, transform, area)) {
            return Some(if as_figure {
                Self::Figure(character.figure_for(frame, transform))
            } else {
                Self::Instances(character)
            });
        }
        if as_figure {
            character.note_unseen(frame);
        }
        None
    }
}

/// A character, something else that is drawn among characters, or both.
pub(crate) struct Entrant<'a, T> {
    pub standing: Standing,
    /// It settles ties, and its low half is the character's tag.
    pub serial: u64,
    pub character: Option<Drawable<'a>>,
    pub other: Option<T>,
}

impl<T> Entrant<'_, T> {
    /// Adds its character to a frame.
    pub fn draw(self, frame: &mut Frame) {
        let (transform, tag) = (self.standing.transform, self.serial as u32);
        match self.character {
            Some(Drawable::Instances(character)) => character.draw(frame, transform, tag),
            Some(Drawable::Figure(pose)) => {
                frame.add_figure(pose, transform, Character::tag(tag, 0))
            }
            None => {}
        }
    }
}

fn may_show(character: &Character, transform: Affine2, area: Rect) -> bool {
    let base = transform.transform_point2(character.ground());
    let margin = FARTHEST * character.rig().size() * largest_scale(transform.matrix2);
    !area.intersection(Rect { min: base, max: base }.grown(margin)).is_empty()
}

/// Leaves out those that have nothing to draw, and sorts the rest from back to front.
pub(crate) fn line_up<'a, T: Send>(
    entrants: impl IndexedParallelIterator<Item = Entrant<'a, T>>,
) -> Vec<Entrant<'a, T>> {
    let is_drawn =
        |entrant: &Entrant<'a, T>| entrant.character.is_some() || entrant.other.is_some();
    // Entering one takes a small share of the time that posing it does.
    let mut all: Vec<_> =
        entrants.with_min_len(4 * BATCH).map(|entrant| Some(entrant).filter(is_drawn)).collect();
    let mut keys = Vec::with_capacity(all.len());
    for (index, entrant) in all.iter().enumerate() {
        if let Some(Entrant { standing, serial, .. }) = entrant {
            keys.push((standing.order.key(), *serial, index));
        }
    }
    keys.par_sort_unstable();
    keys.into_iter().filter_map(|(.., index)| all[index].take()).collect()
}
