//! The scratch memory that an item takes.

use super::{
    arena::VEC4,
    model::Model,
    tiles::{MARGIN, Tiles},
    visible::Item,
};
use inkfolk_shaders::layout::*;

/// In each buffer's own items.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub draws: u64,
    /// The `vec4`s of bones, and the work items.
    pub bones: u64,
    pub units: u64,
    pub placed: u64,
    pub poses: u64,
    pub small_pieces: u64,
    pub presence: u64,
    /// The layers and clips that may go to memory: a sum over all tiles, and the most in one.
    pub spills: u64,
    pub deepest_spill: u64,
    /// The rest are estimates, or upper bounds where those are close. The GPU reports any that was too low.
    pub cells: u64,
    pub rows: u64,
    pub commands: u64,
    pub pieces: u64,
}

/// What estimates are multiplied by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margins {
    /// By what the GPU has reported.
    pub learnt: f32,
    /// Besides, for a picture that cannot be drawn again. Upper bounds are spared this.
    pub caution: f32,
}

impl Cost {
    pub fn add(&mut self, other: &Self) {
        self.draws += other.draws;
        self.bones += other.bones;
        self.units += other.units;
        self.placed += other.placed;
        self.poses += other.poses;
        self.small_pieces += other.small_pieces;
        self.presence += other.presence;
        self.spills += other.spills;
        self.deepest_spill = self.deepest_spill.max(other.deepest_spill);
        self.cells += other.cells;
        self.rows += other.rows;
        self.commands += other.commands;
        self.pieces += other.pieces;
    }

    /// The `vec4`s of layers that a region may set aside.
    pub fn spill_size(&self, region: Tiles) -> u64 {
        // A tile may have its deepest layers from one item, and its deepest clips from another.
        self.spills.min(2 * self.deepest_spill * region.area()) * u64::from(SPILL_SIZE * TILE)
    }

    /// The bytes that follow the area that it covers, in the tallies, the rows and the spills.
    pub fn by_area(&self, region: Tiles) -> [u64; 3] {
        [
            self.presence * VEC4 + self.cells * VEC4 / 2,
            self.commands * VEC4,
            self.spill_size(region) * VEC4,
        ]
    }

    /// The bytes that follow its detail, in the frame, the poses, the placed steps, the rows and the pieces.
    pub fn by_detail(&self) -> [u64; 5] {
        let frame = self.draws * (size_of::<DrawRecord>() + size_of::<FigureRecord>()) as u64
            + self.bones * VEC4
            + self.units * size_of::<Work>() as u64;
        [
            frame,
            self.poses * VEC4,
            self.placed * VEC4,
            self.rows * VEC4,
            (self.small_pieces + self.pieces) * VEC4,
        ]
    }

    pub fn of(item: &Item, model: &Model, region: Tiles, margins: Margins) -> Self {
        /// Above this many cells it pays to measure each step.
        const ROUGH_LIMIT: f32 = 20_000.0;
        /// The most tiles that margins and rounding add to a large step's width or height, and about
        /// what they add on average to any step's.
        const MOST_SPILL: f32 = 2.0 + 2.0 * MARGIN / TILE as f32;
        const MEAN_SPILL: f32 = 1.3;
        let (tiles, totals, demand) = (item.tiles.within(region), &model.totals, &model.demand);
        let (area, height) = (tiles.area() as f32, tiles.size().y as f32);
        let matrix = item.transform.matrix2.abs() / TILE as f32;
        let (x, y) = (matrix.x_axis, matrix.y_axis);

        let (mut cells, mut rows) = demand.large.tiles_and_rows(
            x,
            y,
            if item.is_figure() { MEAN_SPILL } else { MOST_SPILL },
        );
        let mut large_steps = demand.large.count;
        if item.is_figure() {
            (cells, rows) = (cells * margins.caution, rows * margins.caution);
        } else if item.is_bent {
            // A bend may take a step anywhere.
            (cells, rows) = (area * large_steps, height * large_steps);
        } else if cells > ROUGH_LIMIT {
            (cells, rows) = measure_steps(item, model, tiles);
        }
        if item.is_faded {
            (cells, rows, large_steps) =
                (cells + 2.0 * area, rows + 2.0 * height, large_steps + 2.0);
        }
        cells = (cells * margins.learnt).min(area * large_steps) * 1.001;
        rows = (rows * margins.learnt).min(height * large_steps) * 1.001;

        let margin = margins.learnt * margins.caution;
        let traced = (demand.small.tiles_and_rows(x, y, MEAN_SPILL).0 * margin)
            .min(area * demand.small.count);
        let crossings = demand.edge_length * (x + y).element_sum() * 0.65;
        let share_shown = (4.0 * area / item.tiles.area() as f32).min(1.0);
        let deepest_spill = u64::from(
            model.needs.layer_depth.saturating_sub(HELD_LAYERS)
                + model.needs.clip_depth.saturating_sub(1),
        );
        Self {
            draws: totals.draws.into(),
            bones: item.data_size().into(),
            units: totals.units.iter().sum::<u32>().into(),
            placed: totals.placed.into(),
            poses: totals.pose.into(),
            small_pieces: totals.pieces.into(),
            presence: tiles.area() * u64::from(totals.steps.div_ceil(PLANE_STEPS)),
            spills: tiles.area() * deepest_spill,
            deepest_spill,
            cells: cells as u64 + 1,
            rows: rows as u64 + 1,
            commands: (cells + traced) as u64 + 1,
            pieces: ((demand.expanded_edges + crossings) * share_shown * margin) as u64,
        }
    }
}

/// The cells and the rows of an instance's large steps, within some tiles.
fn measure_steps(item: &Item, model: &Model, tiles: Tiles) -> (f32, f32) {
    let (mesh, mut cells, mut rows) = (&model.meshes[0], 0, 0);
    for step in (1..mesh.points.len() - 1).filter(|step| mesh.points[*step] == 0) {
        let own = Tiles::covering(mesh.step_bounds[step].transformed(item.transform).grown(0.5))
            .within(tiles);
        cells += own.area();
        rows += u64::from(own.size().y);
    }
    (cells as f32, rows as f32)
}
