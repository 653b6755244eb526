//! What a crowd does, on characters that may be kept anywhere: a world keeps its own among its entities.

use super::order::Standing;
use crate::{
    animation::Animator,
    character::Character,
    diagnostic::Diagnostic,
    drawing::{Rect, largest_scale},
    frame::Frame,
    part::Library,
};
use glam::Affine2;
use rayon::prelude::*;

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

/// A character, something else that is drawn among characters, or both.
pub(crate) struct Figure<'a, T> {
    pub standing: Standing,
    /// It settles ties, and its low half is the character's tag.
    pub serial: u64,
    pub character: Option<&'a Character>,
    pub other: Option<T>,
}

impl<T> Figure<'_, T> {
    /// Adds its character to a frame.
    pub fn draw(&self, frame: &mut Frame) {
        if let Some(character) = self.character {
            character.draw(frame, self.standing.transform, self.serial as u32);
        }
    }
}

fn may_show(character: &Character, transform: Affine2, area: Rect) -> bool {
    let base = transform.transform_point2(character.ground());
    let margin = FARTHEST * character.rig().size() * largest_scale(transform.matrix2);
    !area.intersection(Rect { min: base, max: base }.grown(margin)).is_empty()
}

/// Leaves out the characters that are far outside an area, and sorts the rest from back to front.
pub(crate) fn line_up<'a, T: Send>(
    figures: impl IndexedParallelIterator<Item = Figure<'a, T>>,
    area: Option<Rect>,
) -> Vec<Figure<'a, T>> {
    let cull = |mut figure: Figure<'a, T>| {
        if let Some(area) = area {
            figure
                .character
                .take_if(|character| !may_show(character, figure.standing.transform, area));
        }
        (figure.character.is_some() || figure.other.is_some()).then_some(figure)
    };
    // Culling one takes a small share of the time that posing it does.
    let mut shown: Vec<_> = figures.with_min_len(16 * BATCH).filter_map(cull).collect();
    shown.par_sort_unstable_by(|a, b| {
        a.standing.order.compare(&b.standing.order).then(a.serial.cmp(&b.serial))
    });
    shown
}
