//! What the GPU says back about the batches that it has drawn, and what the renderer learns from it.

use inkfolk_shaders::layout::{DEEP_TALLY, PIECES_TALLY};
use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

/// The bytes at the start of the tallies that a report is read from.
pub(crate) const REPORT_BYTES: u64 = 4 * (DEEP_TALLY as u64 + 1);
/// Deep painters are slower, so they are dropped once this many pictures have not needed them.
const DEEP_PICTURES: u32 = 256;

pub(crate) struct Reports {
    /// What estimates of pieces are multiplied by.
    pub piece_margin: f32,
    /// The bits of the largest margin that a batch which ran out of pieces would have needed.
    shortfall: Arc<AtomicU32>,
    met_deep_winding: Arc<AtomicBool>,
    deep_pictures_left: u32,
    /// Set if the last picture begun turns out wrong, and must be drawn again.
    pub overflowed: Arc<AtomicBool>,
}

impl Reports {
    pub fn new() -> Self {
        Self {
            piece_margin: 1.0,
            shortfall: Arc::default(),
            met_deep_winding: Arc::default(),
            deep_pictures_left: 0,
            overflowed: Arc::default(),
        }
    }

    /// Takes in the reports that have come.
    pub fn begin_picture(&mut self) {
        self.piece_margin =
            self.piece_margin.max(f32::from_bits(self.shortfall.load(Relaxed)) * 1.25);
        self.deep_pictures_left = match self.met_deep_winding.swap(false, Relaxed) {
            true => DEEP_PICTURES,
            false => self.deep_pictures_left.saturating_sub(1),
        };
        self.overflowed = Arc::default();
    }

    pub fn is_deep(&self) -> bool {
        self.deep_pictures_left > 0
    }

    /// The reader of one batch's report, for which this many pieces were `estimated`.
    pub fn reader(&self, estimated: u64, piece_limit: u32) -> impl FnOnce(&[u8]) + Send + use<> {
        let (shortfall, met_deep_winding) = (self.shortfall.clone(), self.met_deep_winding.clone());
        let (overflowed, margin, is_deep) =
            (self.overflowed.clone(), self.piece_margin, self.is_deep());
        move |bytes| {
            let tallies: [u32; REPORT_BYTES as usize / 4] = bytemuck::pod_read_unaligned(bytes);
            let asked = tallies[PIECES_TALLY as usize];
            if asked >= piece_limit {
                overflowed.store(true, Relaxed);
                // Positive floats order as their bits do.
                shortfall.fetch_max(
                    (margin * asked as f32 / estimated.max(1) as f32).to_bits(),
                    Relaxed,
                );
            } else if tallies[DEEP_TALLY as usize] != 0 {
                overflowed.fetch_or(!is_deep, Relaxed);
                met_deep_winding.store(true, Relaxed);
            }
        }
    }
}
