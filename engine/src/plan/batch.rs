//! Splits a picture's work until each piece fits the scratch memory.

use super::{
    bin_map::BinMap,
    cost::{Cost, Margins},
    magnify::Region,
    models::Models,
    tiles::Tiles,
    visible::Item,
};
use glam::UVec2;
use inkfolk_shaders::layout::{BIN, MOST_LOAD, STENCIL, TILE};
use rayon::prelude::*;

/// How much a batch may take, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub all: u64,
    /// In any one buffer.
    pub each: u64,
}

impl Budget {
    fn is_passed_by(self, bytes: &[u64]) -> bool {
        bytes.iter().sum::<u64>() > self.all || bytes.iter().any(|bytes| *bytes > self.each)
    }
}

/// Work that runs as one set of dispatches.
pub(crate) struct Batch {
    /// It starts on a bin's corner.
    pub region: Tiles,
    /// Indices of items, back to front.
    pub items: Vec<usize>,
    /// An earlier batch has painted in this region.
    pub over_target: bool,
    pub cost: Cost,
}

pub(crate) struct Splitter<'a> {
    pub items: &'a [Item],
    pub models: &'a Models,
    pub budget: Budget,
    pub margins: Margins,
    /// The GPU has met tiles of too great a load.
    pub parts_piles: bool,
    /// Regions that are drawn apart.
    pub magnified: &'a [Region],
}

impl Splitter<'_> {
    pub fn plan(&self, target: UVec2, over_target: bool) -> Vec<Batch> {
        let region = Tiles::of_target(target);
        let mut items = Vec::from_iter(0..self.items.len());
        for magnified in self.magnified {
            items.retain(|index| !magnified.tiles.holds(self.items[*index].tiles.within(region)));
        }
        let mut batches = Vec::new();
        let cost = |item: &Item| {
            (
                item.tiles.within(region),
                Cost::of(item, &self.models[item.slot].model, region, self.margins),
            )
        };
        let whole = Vec::from_par_iter(self.items.par_iter().with_min_len(1024).map(cost));
        self.split(region, &items, over_target, &whole, &mut batches);
        batches
    }

    /// Whether these items pile up in some tile past what one thread should walk through.
    fn piles_up(&self, region: Tiles, items: &[usize]) -> bool {
        /// Each tile steps over every item of its bin, and eight tiles may take turns at that.
        const ENTRY_LOAD: u32 = 4;
        let load = |index: usize| self.models[self.items[index].slot].model.load;
        let sum: u64 = items.iter().map(|index| u64::from(load(*index) + ENTRY_LOAD)).sum();
        let passes_limit = |side: u32, load: &dyn Fn(usize) -> u32| {
            let mut loads = BinMap::new(region, side, 0);
            for index in items {
                let own = load(*index);
                loads.visit(self.items[*index].tiles, |sum, _| *sum = sum.saturating_add(own));
            }
            loads.values.iter().any(|sum| *sum > MOST_LOAD)
        };
        // Each test is finer, and slower, than the one before.
        sum > u64::from(MOST_LOAD)
            && passes_limit(BIN, &|index| load(index) + ENTRY_LOAD)
            && (passes_limit(BIN, &|_| ENTRY_LOAD) || passes_limit(1, &load))
    }

    /// `whole` has each item's tiles on the target, and its cost in all of those.
    fn split(
        &self,
        region: Tiles,
        candidates: &[usize],
        over_target: bool,
        whole: &[(Tiles, Cost)],
        batches: &mut Vec<Batch>,
    ) {
        let items: Vec<usize> = candidates
            .iter()
            .copied()
            .filter(|index| whole[*index].0.within(region).area() > 0)
            .collect();
        let (mut cost, mut spans) = (Cost::default(), glam::U64Vec2::ZERO);
        for index in &items {
            let (item, (tiles, own)) = (&self.items[*index], &whole[*index]);
            if region.holds(*tiles) {
                cost.add(own);
            } else {
                cost.add(&Cost::of(item, &self.models[item.slot].model, region, self.margins));
            }
            spans += tiles.within(region).size().as_u64vec2();
        }
        let axis = region.long_axis();
        let side = region.size()[axis];
        // A tile has a header, places in the painters' lists and, over the target, a copy of its pixels.
        let by_tile = region.area() * u64::from(80 + if over_target { 4 * TILE * TILE } else { 0 });
        let (by_area, by_detail) =
            (cost.by_area(region).map(|bytes| bytes + by_tile), cost.by_detail());
        let covers_too_much = self.budget.is_passed_by(&by_area);
        let is_over = self.budget.is_passed_by(&[&by_area[..], &by_detail].concat());
        // Halving the region keeps seams exact and hidden art cheap, but repeats what lies on the cut.
        let few_on_the_cut = 3 * spans[axis] < u64::from(side) * items.len() as u64;
        // Only its pieces and its rows shrink with the region.
        let is_lone_and_large =
            items.len() == 1 && self.budget.is_passed_by(&[16 * (cost.pieces + cost.rows)]);
        if is_over && side > BIN && (covers_too_much || few_on_the_cut || is_lone_and_large) {
            for half in region.halves() {
                self.split(half, &items, over_target, whole, batches);
            }
        } else if let Some(middle) =
            (items.len().div_ceil(2)..items.len()).find(|at| self.items[items[*at]].role != STENCIL)
            && (is_over || (self.parts_piles && self.piles_up(region, &items)))
        {
            let (back, front) = items.split_at(middle);
            self.split(region, back, over_target, whole, batches);
            self.split(region, front, true, whole, batches);
        } else if !items.is_empty() {
            batches.push(Batch { region, items, over_target, cost });
        }
    }
}
