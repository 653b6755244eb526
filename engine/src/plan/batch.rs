//! Splits a picture's work until each piece fits the scratch memory.

use super::{
    bin_map::BinMap,
    cull::Item,
    magnify::Region,
    meshes::Meshes,
    tiles::{MARGIN, Tiles},
};
use crate::mesh::{MOST_LOAD, Mesh};
use glam::{UVec2, Vec2};
use inkfolk_shaders::layout::{BIN, GROUP, PLANE_STEPS, STENCIL, TILE};

/// Scratch memory, in each buffer's own items.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub placed: u64,
    pub poses: u64,
    pub presence: u64,
    /// This and `rows` are upper bounds.
    pub cells: u64,
    pub rows: u64,
    /// An estimate. The GPU reports back if it was too low.
    pub pieces: u64,
}

/// About 110 MiB in all.
const BUDGET: Cost = Cost {
    placed: 1 << 19,
    poses: 1 << 20,
    presence: 1 << 19,
    cells: 5 << 18,
    rows: 5 << 18,
    pieces: 5 << 19,
};
/// What one dispatch of a painter is sure to reach.
const MOST_TILES: u64 = 65_535 * (GROUP / TILE) as u64;

impl Cost {
    fn add(&mut self, other: Self) {
        self.placed += other.placed;
        self.poses += other.poses;
        self.presence += other.presence;
        self.cells += other.cells;
        self.rows += other.rows;
        self.pieces += other.pieces;
    }

    fn covers_too_much(&self) -> bool {
        self.presence > BUDGET.presence || self.cells > BUDGET.cells
    }

    fn is_too_detailed(&self) -> bool {
        self.placed > BUDGET.placed
            || self.poses > BUDGET.poses
            || self.rows > BUDGET.rows
            || self.pieces > BUDGET.pieces
    }

    fn of(item: &Item, mesh: &Mesh, region: Tiles, piece_margin: f32) -> Self {
        /// Above this many cells it pays to measure each step.
        const ROUGH_LIMIT: f32 = 20_000.0;
        /// The most tiles that margins and rounding add to a step's width or height.
        const SPILL: f32 = 2.0 + 2.0 * MARGIN / TILE as f32;
        let tiles = item.tiles.within(region);
        let steps = mesh.step_count() as f32;
        let (x, y) = (
            item.transform.matrix2.x_axis.abs() / TILE as f32,
            item.transform.matrix2.y_axis.abs() / TILE as f32,
        );
        let [widths, heights, widths_squared, areas, heights_squared] = mesh.extents;
        let spans: Vec2 = x * widths + y * heights;
        let area = x.x * x.y * widths_squared
            + (x.x * y.y + y.x * x.y) * areas
            + y.x * y.y * heights_squared;
        let mut cells = area + SPILL * spans.element_sum() + SPILL * SPILL * steps;
        let mut rows = spans.y + SPILL * steps;
        if item.bend.is_some() {
            // Every step of a bent mesh takes the bounds of the whole.
            (cells, rows) = (tiles.area() as f32 * steps, tiles.size().y as f32 * steps);
        } else if cells > ROUGH_LIMIT {
            let step_tiles = mesh.step_bounds[1..mesh.step_bounds.len() - 1].iter().map(|bounds| {
                Tiles::covering(bounds.transformed(item.transform).grown(0.5)).within(tiles)
            });
            let sums = step_tiles.fold((0, 0), |sums, step| {
                (sums.0 + step.area(), sums.1 + u64::from(step.size().y))
            });
            (cells, rows) = (sums.0 as f32 * 1.001, sums.1 as f32 * 1.001);
        }
        if item.opacity < 1.0 {
            (cells, rows) = (cells + 2.0 * tiles.area() as f32, rows + 2.0 * tiles.size().y as f32);
        }
        let crossings = mesh.edge_length * (x + y).element_sum() * 0.65;
        let share_shown = (4.0 * tiles.area() as f32 / item.tiles.area() as f32).min(1.0);
        Self {
            placed: mesh.placed_size.into(),
            poses: mesh.values.count.into(),
            presence: tiles.area() * u64::from(mesh.step_count().div_ceil(PLANE_STEPS)),
            cells: (cells as u64 + 1).min(tiles.area() * u64::from(mesh.step_count())),
            rows: (rows as u64 + 1).min(u64::from(tiles.size().y) * u64::from(mesh.step_count())),
            pieces: ((mesh.expanded_edges + crossings) * share_shown * piece_margin) as u64,
        }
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
    pub meshes: &'a Meshes,
    /// What estimates of pieces are multiplied by.
    pub piece_margin: f32,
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
        self.split(region, &items, over_target, &mut batches);
        batches
    }

    /// Whether these items pile up in some tile past what one thread should walk through.
    fn piles_up(&self, region: Tiles, items: &[usize]) -> bool {
        /// Each tile steps over every item of its bin, and eight tiles may take turns at that.
        const ENTRY_LOAD: u32 = 4;
        let load = |index: usize| self.meshes[self.items[index].slot].mesh.crowding.load;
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

    fn split(
        &self,
        region: Tiles,
        candidates: &[usize],
        over_target: bool,
        batches: &mut Vec<Batch>,
    ) {
        let items: Vec<usize> = candidates
            .iter()
            .copied()
            .filter(|index| self.items[*index].tiles.within(region).area() > 0)
            .collect();
        let (mut cost, mut spans) = (Cost::default(), glam::U64Vec2::ZERO);
        for item in items.iter().map(|index| &self.items[*index]) {
            cost.add(Cost::of(item, &self.meshes[item.slot].mesh, region, self.piece_margin));
            spans += item.tiles.within(region).size().as_u64vec2();
        }
        let axis = region.long_axis();
        let side = region.size()[axis];
        let covers_too_much = cost.covers_too_much() || region.area() > MOST_TILES;
        let is_over = covers_too_much || cost.is_too_detailed();
        // Halving the region keeps seams exact and hidden art cheap, but repeats what lies on the cut.
        let few_on_the_cut = 3 * spans[axis] < u64::from(side) * items.len() as u64;
        let is_lone_and_large =
            items.len() == 1 && (cost.pieces > BUDGET.pieces || cost.rows > BUDGET.rows);
        if is_over && side > BIN && (covers_too_much || few_on_the_cut || is_lone_and_large) {
            for half in region.halves() {
                self.split(half, &items, over_target, batches);
            }
        } else if let Some(middle) =
            (items.len().div_ceil(2)..items.len()).find(|at| self.items[items[*at]].role != STENCIL)
            && (is_over || self.piles_up(region, &items))
        {
            let (back, front) = items.split_at(middle);
            self.split(region, back, over_target, batches);
            self.split(region, front, true, batches);
        } else if !items.is_empty() {
            batches.push(Batch { region, items, over_target, cost });
        }
    }
}
