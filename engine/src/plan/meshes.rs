//! Keeps each artwork's meshes, and makes them when first needed.

use crate::{
    mesh::{Detail, Mesh},
    morph::Artwork,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak, mpsc};

/// A mesh that this many culls have not used is dropped.
const LIFETIME: u64 = 1024;
/// Culls between two looks for meshes to drop.
const SWEEP: u64 = 32;

/// A mesh that stands in is magnified by no more than this many levels, since each of its small steps
/// is one thread's to mark in every tile.
const MOST_LEVELS: i32 = 12;

/// An artwork's id and a style: what has one mesh for each detail.
type Family = (u64, usize);

/// Names a mesh until the next call to [`Meshes::advance`].
pub(crate) type Slot = usize;

pub(crate) struct Kept {
    pub mesh: Arc<Mesh>,
    /// How many of the slots after this one hold its slices.
    pub slices: usize,
    is_slice: bool,
    artwork: Weak<Artwork>,
    family: Family,
    pub detail: Detail,
    last_used: u64,
}

pub(crate) struct Meshes {
    kept: Vec<Kept>,
    families: FxHashMap<Family, Vec<(Detail, Slot)>>,
    wanted: FxHashMap<(Family, Detail), Arc<Artwork>>,
    underway: Vec<(Family, Detail)>,
    finished: (mpsc::Sender<Finished>, mpsc::Receiver<Finished>),
    clock: u64,
    /// How many there have been.
    pub made: u64,
}

type Finished = (Family, Detail, Vec<Mesh>, Weak<Artwork>);

impl Meshes {
    pub fn new() -> Self {
        Self {
            kept: Vec::new(),
            families: FxHashMap::default(),
            wanted: FxHashMap::default(),
            underway: Vec::new(),
            finished: mpsc::channel(),
            clock: 0,
            made: 0,
        }
    }

    /// Takes in what other threads have finished, and drops what has long gone unused or was reloaded.
    pub fn advance(&mut self) {
        self.clock += 1;
        while let Ok(finished) = self.finished.1.try_recv() {
            self.underway.retain(|key| *key != (finished.0, finished.1));
            self.insert(finished);
        }
        let is_needed = |kept: &Kept| {
            // A figure's model uses its meshes without asking for them again.
            let is_in_model =
                kept.slices == 0 && !kept.is_slice && Arc::strong_count(&kept.mesh) > 1;
            (kept.last_used + LIFETIME > self.clock || is_in_model)
                && kept.artwork.strong_count() > 0
        };
        if self.clock.is_multiple_of(SWEEP) && !self.kept.iter().all(is_needed) {
            self.kept.retain(is_needed);
            self.families.clear();
            for (slot, kept) in self.kept.iter().enumerate().filter(|(_, kept)| !kept.is_slice) {
                self.families.entry(kept.family).or_default().push((kept.detail, slot));
            }
        }
    }

    fn insert(&mut self, (family, detail, meshes, artwork): Finished) {
        self.families.entry(family).or_default().push((detail, self.kept.len()));
        let slices = meshes.len() - 1;
        for (index, mesh) in meshes.into_iter().enumerate() {
            self.kept.push(Kept {
                mesh: Arc::new(mesh),
                slices: if index == 0 { slices } else { 0 },
                is_slice: index > 0,
                artwork: artwork.clone(),
                family,
                detail,
                last_used: self.clock,
            });
            self.made += 1;
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.underway.is_empty()
    }

    /// The mesh of this detail. If there is none yet but `stand_in` allows it, the nearest one,
    /// while another thread makes the right one. Otherwise nothing, until [`Self::make_wanted`].
    pub fn find(
        &mut self,
        artwork: &Arc<Artwork>,
        style: usize,
        detail: Detail,
        stand_in: bool,
    ) -> Option<Slot> {
        let family = (artwork.id(), style);
        let known = self
            .families
            .get(&family)
            .into_iter()
            .flatten()
            // Much longer edges would show as corners in a bend.
            .filter(|(other, _)| {
                other.tolerance == detail.tolerance
                    && other.longest_edge <= 2 * detail.longest_edge
                    && other.level + MOST_LEVELS >= detail.level
            });
        let nearest = known.min_by_key(|(other, _)| {
            (
                other.level.abs_diff(detail.level),
                -other.level,
                other.longest_edge.abs_diff(detail.longest_edge),
            )
        });
        let Some(&(found, slot)) = nearest.filter(|(other, _)| stand_in || *other == detail) else {
            self.wanted.entry((family, detail)).or_insert_with(|| artwork.clone());
            return None;
        };
        // One at a time for each artwork, so that a fast zoom does not queue up sizes that it has left.
        if found != detail && !self.underway.iter().any(|(other, _)| *other == family) {
            self.underway.push((family, detail));
            let (artwork, finished) = (artwork.clone(), self.finished.0.clone());
            rayon::spawn(move || {
                drop(finished.send((
                    family,
                    detail,
                    Mesh::with_slices(&artwork, style, detail),
                    Arc::downgrade(&artwork),
                )))
            });
        }
        let last = slot + self.kept[slot].slices;
        for kept in &mut self.kept[slot..=last] {
            kept.last_used = self.clock;
        }
        Some(slot)
    }

    /// Makes, on all cores, the meshes that [`Self::find`] had nothing for. Returns their number.
    pub fn make_wanted(&mut self) -> usize {
        let wanted: Vec<_> = self.wanted.drain().collect();
        let made: Vec<Finished> = wanted
            .into_par_iter()
            .map(|((family, detail), artwork)| {
                (
                    family,
                    detail,
                    Mesh::with_slices(&artwork, family.1, detail),
                    Arc::downgrade(&artwork),
                )
            })
            .collect();
        let count = made.len();
        for finished in made {
            self.insert(finished);
        }
        count
    }
}

impl std::ops::Index<Slot> for Meshes {
    type Output = Kept;

    fn index(&self, slot: Slot) -> &Kept {
        &self.kept[slot]
    }
}
