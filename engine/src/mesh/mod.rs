//! Tessellation: an artwork, at one size, as the edges and steps that the shaders run.
//!
//! A mesh holds outlines, not triangles. The painter counts windings, so nothing in a mesh can fold
//! or bleed whatever a morph does to its points. `inkfolk_shaders::layout` describes the data.

mod crowding;
mod flatten;
mod junctions;
mod outlines;
mod paints;
mod program;
mod simplify;
mod slices;
mod traces;
mod values;

pub(crate) use {crowding::Crowding, slices::MOST_LOAD};

use crate::{drawing::Rect, morph::Artwork};
use inkfolk_shaders::layout::{self, Edge};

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
        // The exponent of the square, which is exact and needs no logarithm.
        let level = ((pixels_per_unit * pixels_per_unit).to_bits() >> 23) as i32 - 126;
        let chord =
            || (8.0 * tolerance_px * pixels_per_unit / curvature).sqrt() * std::f32::consts::SQRT_2;
        let longest_edge = if curvature > 0.0 {
            1 << (chord() as u32).clamp(1, LONGEST_EDGE).ilog2()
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
    /// The steps, then the edges of fills and of strokes, the kinds of the values, and the values of each variant.
    pub data: Vec<[u32; 4]>,
    pub fill_edges: Span,
    pub stroke_edges: Span,
    /// The first variant's. The others follow.
    pub values: Span,
    /// Where the values' kinds start.
    pub kinds: u32,
    /// For each step, the shape that it paints.
    pub shapes: Vec<u32>,
    /// For each step, bounds that hold it at every morph.
    pub step_bounds: Vec<Rect>,
    pub bounds: Rect,
    /// Sums of width, height, width², width × height and height², over all steps but the first and
    /// the last, which act only on a faded instance.
    pub extents: [f32; 5],
    /// About how many edges an instance cuts, once its strokes are expanded, and their length.
    pub expanded_edges: f32,
    pub edge_length: f32,
    /// The `vec4`s that an instance's steps and gradients take once placed.
    pub placed_size: u32,
    pub needs: Needs,
    pub crowding: Crowding,
}

impl Mesh {
    /// `style` is the variant that settles all that does not blend.
    pub fn new(artwork: &Artwork, style: usize, detail: Detail) -> Self {
        let (program, detail) = Self::compile(artwork, style, detail);
        Self::pack(program, detail)
    }

    /// The whole mesh, and after it any slices, back to front, that should be drawn in its place.
    pub fn with_slices(artwork: &Artwork, style: usize, detail: Detail) -> Vec<Self> {
        let mut meshes = vec![Self::new(artwork, style, detail)];
        if meshes[0].crowding.load <= MOST_LOAD || artwork.is_stencil {
            return meshes;
        }
        let (whole, detail) = Self::compile(artwork, style, detail);
        let slices = slices::cut(&whole, &artwork.variants()[style].nodes);
        if slices.len() > 1 {
            for nodes in slices {
                let mut slice =
                    Self::pack(program::compile(artwork, style, &nodes, detail), detail);
                slice.crowding.patches.clone_from(&meshes[0].crowding.patches);
                meshes.push(slice);
            }
        }
        meshes
    }

    /// Returns the detail that it settled for too.
    fn compile(artwork: &Artwork, style: usize, detail: Detail) -> (program::Program<'_>, Detail) {
        /// More `vec4`s than this come only from a deep zoom into heavy art, which then stays coarser.
        const MOST_VALUES: usize = layout::EDGE_POINT as usize / 2;
        let segments: usize = artwork.variants()[0]
            .shapes
            .iter()
            .flat_map(|shape| &shape.contours)
            .map(|contour| contour.segment_count())
            .sum();
        let mut detail = detail;
        let nodes = &artwork.variants()[style].nodes;
        let mut program = program::compile(artwork, style, nodes, detail);
        while program.values.len() * artwork.variants().len() > MOST_VALUES
            && program.values.len() > 8 * segments
        {
            detail.level -= 4;
            program = program::compile(artwork, style, nodes, detail);
        }
        (program, detail)
    }

    fn pack(mut program: program::Program, detail: Detail) -> Self {
        let morphs = program.artwork.grid().cells().len();
        let mut crowding = crowding::measure(&mut program, detail.pixel());
        if program.artwork.variants().len() > 1 {
            // A morph may take a patch anywhere.
            for patch in &mut crowding.patches {
                patch.bounds = program.step_bounds[0];
            }
        }
        let step_count = program.steps.len() as u32;
        for step in &mut program.steps {
            step.placed_gradient += step_count * layout::PLACED_SIZE;
        }
        let mut data: Vec<[u32; 4]> = bytemuck::cast_slice(&program.steps).to_vec();
        let mut append = |edges: &mut Vec<Edge>, per_group: u32| {
            let span = Span { start: data.len() as u32, count: edges.len() as u32 };
            edges.resize(
                edges.len().next_multiple_of(per_group as usize),
                Edge { point: 0, step: layout::NO_STEP },
            );
            data.extend(bytemuck::cast_slice(edges));
            span
        };
        let fill_edges = append(&mut program.outlines.fill_edges, layout::GROUP);
        let stroke_edges = append(&mut program.outlines.stroke_edges, layout::GROUP);
        let kinds = data.len() as u32;
        data.append(&mut program.values.kinds);
        let values = Span { start: data.len() as u32, count: program.values.len() as u32 };
        data.extend(program.values.into_words(morphs));

        let step_bounds = program.step_bounds;
        let extents = step_bounds[1..step_bounds.len() - 1]
            .iter()
            .map(|bounds| bounds.size())
            .fold([0.0; 5], |sums, glam::Vec2 { x, y }| {
                let terms = [x, y, x * x, x * y, y * y];
                std::array::from_fn(|index| sums[index] + terms[index])
            });
        Self {
            data,
            fill_edges,
            stroke_edges,
            values,
            kinds,
            shapes: program.shapes,
            bounds: step_bounds.iter().copied().fold(Rect::EMPTY, Rect::union),
            step_bounds,
            extents,
            expanded_edges: program.outlines.expanded_edges,
            edge_length: program.outlines.length,
            placed_size: step_count * layout::PLACED_SIZE + program.paints.placed_size,
            needs: program.needs,
            crowding,
        }
    }

    /// Its edges at a mix, as `morph.comp` would give them.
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
