//! What the GPU says back about the batches that it has drawn, and what the planner learns from it.

use super::cost::Cost;
use inkfolk_shaders::layout::*;
use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

/// The bytes at the start of the tallies that a report is read from.
pub(crate) const REPORT_BYTES: u64 = 4 * PAINTERS_TALLY as u64;
/// Care is slower, so it is dropped once this many pictures have gone by. It comes back if it is still needed.
const CAREFUL_PICTURES: u32 = 256;
/// The share of its margin that a picture leaves to the next, when it had no use for it.
const EBB: f32 = 0.95;

/// What has come since the last picture was begun.
#[derive(Default)]
struct Inbox {
    /// The bits of the largest margin that a batch needed. Positive floats order as their bits do.
    margin: AtomicU32,
    /// `CARE_` flags.
    cares: AtomicU32,
}

pub(crate) struct Reports {
    /// What estimates are multiplied by.
    pub margin: f32,
    inbox: Arc<Inbox>,
    /// For each `CARE_` flag, the pictures that are yet to have it.
    cares: [(u32, u32); 2],
    /// Set if the last picture begun turns out wrong, and must be drawn again.
    pub overflowed: Arc<AtomicBool>,
}

impl Reports {
    pub fn new() -> Self {
        Self {
            margin: 1.0,
            inbox: Arc::default(),
            cares: [(CARE_DEEP, 0), (CARE_PILES, 0)],
            overflowed: Arc::default(),
        }
    }

    /// Takes in the reports that have come.
    pub fn begin_picture(&mut self) {
        let needed = f32::from_bits(self.inbox.margin.swap(0, Relaxed));
        if needed > 0.0 {
            self.margin = (self.margin * EBB).max(needed * 1.25).max(1.0);
        }
        let asked = self.inbox.cares.swap(0, Relaxed);
        for (flag, left) in &mut self.cares {
            *left = if asked & *flag != 0 { CAREFUL_PICTURES } else { left.saturating_sub(1) };
        }
        self.overflowed = Arc::default();
    }

    pub fn care_flags(&self) -> u32 {
        self.cares.iter().filter(|(_, left)| *left > 0).map(|(flag, _)| flag).sum()
    }

    /// The reader of one batch's report.
    pub fn reader(&self, cost: &Cost, pass: &Pass) -> impl FnOnce(&[u8]) + Send + use<> {
        let (inbox, overflowed, margin, care_flags) =
            (self.inbox.clone(), self.overflowed.clone(), self.margin, pass.care_flags);
        let accounts = [
            (PIECES_TALLY, cost.pieces, pass.piece_limit),
            (COMMANDS_TALLY, cost.commands, pass.command_limit),
            (CELLS_TALLY, cost.cells, pass.cell_limit - pass.first_cell),
            (ROWS_TALLY, cost.rows, pass.row_limit),
        ];
        move |bytes| {
            let tallies: [u32; PAINTERS_TALLY as usize] = bytemuck::pod_read_unaligned(bytes);
            let mut needed = f32::MIN_POSITIVE;
            for (tally, estimated, limit) in accounts {
                let asked = tallies[tally as usize];
                overflowed.fetch_or(asked > limit, Relaxed);
                // Buffers have room to spare, and an estimate is raised only once that runs short.
                if asked > limit || (margin > 1.0 && asked > limit / 2) {
                    needed = needed.max(margin * asked as f32 / estimated.max(1) as f32);
                }
            }
            inbox.margin.fetch_max(needed.to_bits(), Relaxed);
            for (tally, flag) in [(DEEP_TALLY, CARE_DEEP), (PILE_TALLY, CARE_PILES)] {
                if tallies[tally as usize] != 0 {
                    overflowed.fetch_or(care_flags & flag == 0, Relaxed);
                    inbox.cares.fetch_or(flag, Relaxed);
                }
            }
        }
    }
}
