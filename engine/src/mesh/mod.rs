//! Tessellation: an artwork, at one size, as the edges and steps that the shaders run.
//!
//! A mesh holds outlines, not triangles. The painter counts windings, so nothing in a mesh can fold
//! or bleed whatever a morph does to its points. `inkfolk_shaders::layout` describes the data.

mod crowding;
mod demand;
mod flatten;
mod junctions;
mod outlines;
mod paints;
mod program;
mod simplify;
mod slices;
mod small;
mod traces;
mod values;

pub(crate) use {crowding::Crowding, demand::Demand};

use crate::{
    drawing::{Rect, level_of},
    morph::Artwork,
};
use inkfolk_shaders::layout::{self, Edge, MOST_LOAD};
use std::sync::atomic::{AtomicU64, Ordering};

/// Which mesh of an artwork is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Detail {
    /// The mesh serves up to 2^(level / 2) pixels a unit.
    pub level: i32,
    /// How far its edges may stray, in hundredths of a pixel.
    pub tolerance: u32,
    /// In pixels. A mesh that is to bend has short edges, also where its outlines are straight.
    pub longest_edge: u32,
}

/// One thread walks an edge through its tiles, so edges longer than this many pixels are split.
const LONGEST_EDGE: u32 = 64;

impl Detail {
    /// `curvature` is how hard the mesh is to bend, in radians a unit.
    pub fn new(pixels_per_unit: f32, tolerance_px: f32, curvature: f32) -> Self {
        let level = level_of(pixels_per_unit);
        let chord =
            || (8.0 * tolerance_px * pixels_per_unit / curvature).sqrt() * std::f32::consts::SQRT_2;
        // Even where a bend is sharp, an edge of this length strays by little more than the tolerance.
        let shortest = ((8.0 * tolerance_px) as u32).clamp(1, LONGEST_EDGE);
        let longest_edge = if curvature > 0.0 {
            1 << (chord() as u32).clamp(shortest, LONGEST_EDGE).ilog2()
        } else {
            LONGEST_EDGE
        };
        Self { level, tolerance: (tolerance_px * 100.0).round() as u32, longest_edge }
    }

    /// The size of a pixel in the artwork's units.
    fn pixel(self) -> f32 {
        (self.level as f32 * -0.5).exp2()
    }

    /// In the artwork's units.
    fn tolerance(self) -> f32 {
        self.tolerance as f32 * 0.01 * self.pixel()
    }
}

/// What a pipeline must be able to do for a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    pub dashes: bool,
    pub gradients: bool,
    pub masks: bool,
    pub blends: bool,
    pub clip_depth: u32,
    pub layer_depth: u32,
}

impl Needs {
    pub fn union(self, other: Self) -> Self {
        Self {
            dashes: self.dashes || other.dashes,
            gradients: self.gradients || other.gradients,
            masks: self.masks || other.masks,
            blends: self.blends || other.blends,
            clip_depth: self.clip_depth.max(other.clip_depth),
            layer_depth: self.layer_depth.max(other.layer_depth),
        }
    }
}

/// A stretch of a mesh's data.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    /// In `vec4`s from the start of the mesh.
    pub start: u32,
    /// In the stretch's own items.
    pub count: u32,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    /// No other mesh of this process has it.
    pub id: u64,
    /// The steps, then the edges of fills and of strokes, the kinds of the values, and the values of each variant.
    pub data: Vec<[u32; 4]>,
    pub fill_edges: Span,
    pub stroke_edges: Span,
    /// The first variant's. The others follow.
    pub values: Span,
    /// How many of those are in a pose. The rest are the small steps'.
    pub pose_size: u32,
    /// For each step, the shape that it paints.
    pub shapes: Vec<u32>,
    /// For each step, its number of points if it is small, or else 0.
    pub points: Vec<u8>,
    /// For each step, bounds that hold it at every morph.
    pub step_bounds: Vec<Rect>,
    pub bounds: Rect,
    /// Of all its outlines, before strokes are expanded.
    pub edge_count: u32,
    /// Those of its small steps.
    pub small_pieces: u32,
    pub demand: Demand,
    /// The `vec4`s that a draw's pens and gradients take once placed.
    pub extras_size: u32,
    pub needs: Needs,
    pub crowding: Crowding,
}

impl Mesh {
    /// One that has no small steps. `style` is the variant that settles all that does not blend.
    pub fn of_edges(artwork: &Artwork, style: usize, detail: Detail) -> Self {
        let (program, detail) = Self::compile(artwork, style, detail, None);
        Self::pack(program, detail)
    }

    /// With small steps where they suit. Which do not shows only once its crowding is measured.
    fn whole(artwork: &Artwork, style: usize, detail: Detail) -> Self {
        let mut spared = Vec::new();
        for _ in 0..2 {
            let (program, settled) = Self::compile(artwork, style, detail, Some(&spared));
            let overflows = program.most_runs >> (32 - layout::RUN_SHIFT) > 0
                || program.small_pieces >> (32 - layout::PIECE_SHIFT) > 0;
            let mesh = Self::pack(program, settled);
            let Crowding { patches, load, delicate_shapes } = &mesh.crowding;
            if mesh.small_pieces == 0 {
                return mesh;
            }
            // Magnifying and slicing count on edges that are cut into tiles.
            if overflows || !patches.is_empty() || *load > MOST_LOAD / 2 {
                break;
            }
            if delicate_shapes.iter().all(|shape| spared.binary_search(shape).is_ok()) {
                return mesh;
            }
            spared.clone_from(delicate_shapes);
        }
        Self::of_edges(artwork, style, detail)
    }

    /// The whole mesh, and after it any slices, back to front, that should be drawn in its place.
    pub fn with_slices(artwork: &Artwork, style: usize, detail: Detail) -> Vec<Self> {
        let mut meshes = vec![Self::whole(artwork, style, detail)];
        if meshes[0].crowding.load <= MOST_LOAD || artwork.is_stencil {
            return meshes;
        }
        let (whole, detail) = Self::compile(artwork, style, detail, None);
        let slices = slices::cut(&whole, &artwork.variants()[style].nodes);
        if slices.len() > 1 {
            for nodes in slices {
                let mut slice =
                    Self::pack(program::compile(artwork, style, &nodes, detail, None), detail);
                slice.crowding.patches.clone_from(&meshes[0].crowding.patches);
                meshes.push(slice);
            }
        }
        meshes
    }

    /// Returns the detail that it settled for too.
    fn compile<'a>(
        artwork: &'a Artwork,
        style: usize,
        mut detail: Detail,
        small: program::Small<'a>,
    ) -> (program::Program<'a>, Detail) {
        /// More `vec4`s than this come only from a deep zoom into heavy art, which then stays coarser.
        const MOST_VALUES: usize = layout::EDGE_POINT as usize / 2;
        /// Art of more segments than this is seldom spared by crowding, and would be compiled twice.
        const MOST_SMALL_SEGMENTS: usize = 20_000;
        let contours = artwork.variants()[0].shapes.iter().flat_map(|shape| &shape.contours);
        let segments: usize = contours.map(|contour| contour.segment_count()).sum();
        let small = small.filter(|_| segments <= MOST_SMALL_SEGMENTS);
        loop {
            let program =
                program::compile(artwork, style, &artwork.variants()[style].nodes, detail, small);
            let values = program.values.len() + program.small_values.len();
            if values * artwork.variants().len() <= MOST_VALUES || values <= 8 * segments {
                return (program, detail);
            }
            detail.level -= 4;
        }
    }

    fn pack(mut program: program::Program, detail: Detail) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let mut crowding = crowding::measure(&mut program, detail.pixel());
        if program.artwork.variants().len() > 1 {
            // A morph may take a patch anywhere.
            for patch in &mut crowding.patches {
                patch.bounds = program.step_bounds[0];
            }
        }
        let (outlines, pose_size) = (&mut program.outlines, program.values.len() as u32);
        let mut demand = Demand {
            small: program.small_extents,
            expanded_edges: outlines.expanded_edges,
            edge_length: outlines.length,
            ..Demand::default()
        };
        let mut edge_count = (outlines.fill_edges.len() + outlines.stroke_edges.len()) as u32;
        for index in 1..program.steps.len() - 1 {
            match program.points[index] {
                0 => demand.large.add(program.step_bounds[index].size()),
                points => {
                    let step = &mut program.steps[index];
                    step.values += pose_size;
                    edge_count += u32::from(points) - step.extra.count_ones();
                }
            }
        }

        // Each list of edges starts and ends with a unit.
        let mut data: Vec<[u32; 4]> = bytemuck::cast_slice(&program.steps).to_vec();
        data.resize(data.len().next_multiple_of(layout::UNIT as usize / 2), [0; 4]);
        let mut append = |edges: &mut Vec<Edge>| {
            let span = Span { start: data.len() as u32, count: edges.len() as u32 };
            edges.resize(
                edges.len().next_multiple_of(layout::UNIT as usize),
                Edge { point: 0, step: layout::NO_STEP },
            );
            data.extend(bytemuck::cast_slice(edges));
            span
        };
        let (fill_edges, stroke_edges) =
            (append(&mut outlines.fill_edges), append(&mut outlines.stroke_edges));
        data.append(&mut program.values.kinds);
        program.values.append(program.small_values);
        let values = Span { start: data.len() as u32, count: program.values.len() as u32 };
        data.extend(program.values.into_words(program.artwork.grid().cells().len()));
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            data,
            fill_edges,
            stroke_edges,
            values,
            pose_size,
            shapes: program.shapes,
            points: program.points,
            bounds: program.step_bounds.iter().copied().fold(Rect::EMPTY, Rect::union),
            step_bounds: program.step_bounds,
            edge_count,
            small_pieces: program.small_pieces,
            demand,
            extras_size: program.paints.placed_size,
            needs: program.needs,
            crowding,
        }
    }

    /// The edges of its large steps at a mix, as `morph.comp` would give them.
    pub fn edges(&self, mix: &crate::morph::Mix) -> impl Iterator<Item = [glam::Vec2; 2]> {
        let (mix, all): (_, &[Edge]) = (*mix, bytemuck::cast_slice(&self.data));
        let point = move |half: usize| {
            let of = |(variant, weight): (usize, f32)| {
                let value: [glam::Vec2; 2] = bytemuck::cast(
                    self.data[self.values.start as usize
                        + variant * self.values.count as usize
                        + half / 2],
                );
                value[half % 2] * weight
            };
            mix.grid.terms().chain(mix.expressions.terms()).map(of).sum()
        };
        let listed = |span: Span| {
            all[2 * span.start as usize..][..span.count as usize]
                .iter()
                .map(|edge| edge.point as usize)
        };
        let fills = listed(self.fill_edges).map(|at| [at, at + 1]);
        let strokes = listed(self.stroke_edges)
            .map(|at| at & layout::EDGE_POINT as usize)
            .map(|at| [2 * at, 2 * at + 2]);
        fills.chain(strokes).map(move |ends| ends.map(point))
    }

    pub fn step_count(&self) -> u32 {
        self.shapes.len() as u32
    }
}
