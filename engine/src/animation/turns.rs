//! Mixes rotations the short way round.
//!
//! An angle and the same angle a turn further on look alike, but their shares do not. The way round
//! is chosen when a clip first joins a mix, and followed from then on, so that it never flips.

use super::layer::Playing;

const TURN: f32 = 360.0;
/// While all the angles in a mix lie this near the pose below them, the short way is the typed way,
/// and a frame would have to leap by as much again to make it another.
pub(super) const NARROW: f32 = 60.0;

/// How far one clip's rotation was last taken to lie from the pose below its layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    /// Which of its state's clips.
    pub slot: u32,
    pub channel: u32,
    pub degrees: f32,
}

/// What one clip of a layer adds to a channel.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub channel: usize,
    /// Its index among the layer's entries, and among that entry's clips.
    pub entry: usize,
    pub slot: usize,
    /// From the pose below the layer.
    pub difference: f32,
    pub weight: f32,
    pub is_rotation: bool,
    /// The `difference` with whole turns added, once that is settled.
    pub turned: Option<f32>,
}

fn nearest(degrees: f32, to: f32) -> f32 {
    degrees + TURN * ((to - degrees) / TURN).round()
}

/// Adds whole turns to a layer's changes, and notes them in its entries for the next frame.
pub(super) fn shorten(changes: &mut [Change], entries: &mut [Playing]) {
    for change in changes.iter_mut().filter(|change| change.is_rotation) {
        let mut turns = entries[change.entry].turns.iter();
        let last = turns.find(|turn| {
            turn.channel as usize == change.channel && turn.slot as usize == change.slot
        });
        change.turned = last.map(|last| nearest(change.difference, last.degrees));
    }
    for entry in entries.iter_mut() {
        entry.turns.clear();
    }
    changes.sort_unstable_by_key(|change| (change.channel, change.entry, change.slot));
    for rivals in changes.chunk_by_mut(|a, b| a.channel == b.channel) {
        if rivals[0].is_rotation {
            shorten_channel(rivals, entries);
        }
    }
}

fn shorten_channel(rivals: &mut [Change], entries: &mut [Playing]) {
    let below = (1.0 - rivals.iter().map(|change| change.weight).sum::<f32>()).max(0.0);
    let mean = |rivals: &[Change]| {
        let (mut sum, mut weight) = (0.0, below);
        for change in rivals {
            if let Some(turned) = change.turned {
                sum += turned * change.weight;
                weight += change.weight;
            }
        }
        if weight > 0.0 { sum / weight } else { 0.0 }
    };
    for index in 0..rivals.len() {
        if rivals[index].turned.is_none() {
            rivals[index].turned = Some(nearest(rivals[index].difference, mean(rivals)));
        }
    }

    // Where nothing below shows, all can take a turn together unseen. They are remembered near the pose
    // below, in case it fades in, and mixed with the strongest at its typed value.
    let (mut remembered, mut mixed) = (0.0, 0.0);
    if below < 1e-5 {
        remembered = nearest(mean(rivals), 0.0) - mean(rivals);
        let strongest = rivals.iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
        mixed =
            strongest.map_or(0.0, |change| change.difference - change.turned.unwrap_or_default());
    }
    let is_wide = rivals
        .iter()
        .any(|change| (change.turned.unwrap_or_default() + remembered).abs() >= NARROW);
    for change in rivals {
        let turned = change.turned.unwrap_or_default();
        if is_wide && turned.is_finite() {
            let turn = Turn {
                slot: change.slot as u32,
                channel: change.channel as u32,
                degrees: turned + remembered,
            };
            entries[change.entry].turns.push(turn);
        }
        change.difference = turned + mixed;
    }
}
