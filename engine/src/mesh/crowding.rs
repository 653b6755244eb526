//! Finds where a mesh has more detail than a tile's samples can tell apart, or than one thread
//! should walk through. The renderer draws those patches magnified.

use super::{
    program::Program,
    traces::{Ink, Trace, Traces},
};
use crate::drawing::Rect;
use glam::{IVec2, Vec2};
use inkfolk_shaders::layout::{DOTTED, STROKED, TILE};
use rustc_hash::FxHashMap;

/// The times that a patch may be magnified. They are primes, so that a pattern which repeats a whole
/// number of times in a pixel does not meet the same samples at each repeat.
const ZOOMS: [u32; 9] = [1, 2, 3, 5, 7, 11, 17, 31, 61];
/// A tile's *load* is about the rounds of its painter's loops. Past this one it is magnified.
const EASY_LOAD: f32 = 4096.0;
/// Thin lines are a texture, with a tone to keep, once this many run side by side within a pixel
/// of each other. A character that is merely small has fewer.
const TEXTURE_LINES: f32 = 32.0;
/// The same for the lines of one stroke, which hide each other once widened.
const HATCH_LINES: f32 = 8.0;
/// This many dots have a tone to keep.
const STIPPLE_DOTS: usize = 32;

/// A part of a mesh to draw magnified.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub bounds: Rect,
    /// The zoom that brings its load down.
    pub needed: u32,
    /// The zoom that parts its lines as well.
    pub wanted: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Crowding {
    pub patches: Vec<Patch>,
    /// The greatest load that the mesh puts on a tile, once its patches are magnified.
    pub load: u32,
    /// The shapes, in order, whose lines must not be widened as others are.
    pub delicate_shapes: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    load: f32,
    /// The length of the thin outlines in it.
    thin_length: f32,
    /// How far past it its strokes reach.
    half_width: f32,
}

/// What lies in each square of a grid.
struct Cells {
    corner: Vec2,
    size: Vec2,
    cells: FxHashMap<IVec2, Cell>,
}

impl Cells {
    fn new(traces: &Traces, corner: Vec2, size: Vec2) -> Self {
        let mut cells = FxHashMap::<IVec2, Cell>::default();
        for (trace, points) in traces.iter() {
            // Its step is a command too, and costs a round to list and one to paint.
            let load = (trace.load + 2.0) / (points.len() - 1) as f32;
            sample(points, corner, size, |key, length| {
                let cell = cells.entry(key).or_default();
                cell.load += load;
                cell.half_width = cell.half_width.max(trace.half_width);
                cell.thin_length += thin_length(trace, length);
            });
        }
        Self { corner, size, cells }
    }

    /// How many thin lines cross a unit of length in a cell.
    fn density(&self, cell: &Cell) -> f32 {
        cell.thin_length / self.size.element_product()
    }

    fn bounds(&self, key: IVec2) -> Rect {
        Rect::new(self.corner + key.as_vec2() * self.size, self.size)
    }
}

fn thin_length(trace: &Trace, length: f32) -> f32 {
    match trace.ink {
        Ink::Broad => 0.0,
        Ink::Sliver | Ink::Hairline => length,
        Ink::Dot => length + std::f32::consts::TAU * trace.half_width,
    }
}

/// Visits about every cell that a line passes through, with the length that it has there.
fn sample(points: &[Vec2], corner: Vec2, size: Vec2, mut visit: impl FnMut(IVec2, f32)) {
    const MOST_SAMPLES: f32 = 16.0;
    for ends in points.windows(2) {
        let (from, to) = ((ends[0] - corner) / size, (ends[1] - corner) / size);
        let count = ((to - from).abs().max_element() + 1.0).min(MOST_SAMPLES) as u32;
        let length = ends[0].distance(ends[1]) / count as f32;
        for index in 0..count {
            visit(from.lerp(to, (index as f32 + 0.5) / count as f32).as_ivec2(), length);
        }
    }
}

fn zoom_for(excess: f32) -> u32 {
    ZOOMS.into_iter().find(|zoom| *zoom as f32 >= excess).unwrap_or(ZOOMS[ZOOMS.len() - 1])
}

/// Measures a program whose pixels are `pixel` wide, and limits how far its hairlines are widened.
pub(super) fn measure(program: &mut Program, pixel: f32) -> Crowding {
    let bounds = program.outlines.traces.bounds();
    if bounds.is_empty() {
        return Crowding::default();
    }
    // Cells of about a tile that fit the bounds exactly, so that none is thinned out by a margin.
    // A straight line is given some breadth.
    let whole =
        bounds.size().max(Vec2::splat(bounds.size().max_element().max(0.01 * pixel) / 16.0));
    let size = whole / (whole / (TILE as f32 * pixel)).ceil();
    let cells = Cells::new(&program.outlines.traces, bounds.min, size);

    let mut crossings = 0.0;
    for cell in cells.cells.values() {
        if cells.density(cell) * pixel > 1.0 {
            crossings += cells.density(cell) * cell.thin_length;
        }
    }
    let is_textured = crossings >= TEXTURE_LINES * TEXTURE_LINES;
    let delicate_shapes = limit_widening(program, &cells, pixel, is_textured);

    let mut patches = Vec::new();
    let (mut load, mut most_needed) = (0.0f32, 1);
    for (key, cell) in &cells.cells {
        let needed = zoom_for(cell.load / EASY_LOAD);
        let wanted =
            if is_textured { zoom_for(cells.density(cell) * pixel).max(needed) } else { needed };
        if wanted > 1 {
            patches.push(Patch {
                bounds: cells.bounds(*key).grown(cell.half_width),
                needed,
                wanted,
            });
        }
        load = load.max(cell.load.min(EASY_LOAD));
        most_needed = most_needed.max(needed);
    }
    let tile = TILE as f32 * pixel / most_needed as f32;
    if most_needed > 1 {
        // Magnifying does not part shapes that lie on each other.
        let magnified = Cells::new(&program.outlines.traces, bounds.min, Vec2::splat(tile));
        load = magnified.cells.values().map(|cell| cell.load).fold(load, f32::max);
    }
    let load = load as u32 + deepest_pile(&program.step_bounds, tile);
    Crowding { delicate_shapes, patches, load }
}

/// Widening fades a line to the same weight, which holds only while it stays a line, and clear of its neighbours.
/// Returns the shapes that it has limited.
fn limit_widening(program: &mut Program, cells: &Cells, pixel: f32, is_textured: bool) -> Vec<u32> {
    let mut limited = Vec::new();
    let traces = Vec::from_iter(program.outlines.traces.iter());
    let is_stippled =
        traces.iter().filter(|(trace, _)| trace.ink == Ink::Dot).count() >= STIPPLE_DOTS;
    for own in traces.chunk_by(|a, b| a.0.step == b.0.step) {
        let index = own[0].0.step as usize;
        if program.steps[index].flags & STROKED == 0 {
            continue;
        }
        // `room` sums the distance to the next line along the stroke's length.
        let (mut length, mut room, mut dots) = (0.0, 0.0, 0);
        for (trace, points) in own {
            dots += usize::from(trace.ink == Ink::Dot);
            if trace.ink == Ink::Hairline {
                sample(points, cells.corner, cells.size, |key, part| {
                    length += part;
                    room += part / cells.density(&cells.cells[&key]).max(0.25 / pixel);
                });
            }
        }
        let is_hatch = length > HATCH_LINES * program.step_bounds[index].size().max_element();
        let step = &mut program.steps[index];
        let widest = if is_stippled && 2 * dots > own.len() {
            step.flags |= DOTTED;
            f32::MIN_POSITIVE
        } else if program.artwork.is_stencil {
            // A stencil cannot fade.
            f32::MIN_POSITIVE
        } else if (is_hatch || is_textured) && room < length * pixel {
            // Lines that cross hardly hide each other while each takes half of its room.
            0.25 * room / length
        } else {
            continue;
        };
        step.flags |= widest.to_bits() & 0xffff_0000;
        limited.push(program.shapes[index]);
    }
    limited.sort_unstable();
    limited
}

/// The load of the most steps whose bounds reach one tile. They cost that even where they have no edge.
fn deepest_pile(step_bounds: &[Rect], tile: f32) -> u32 {
    const SIDE: usize = 64;
    /// Fewer steps than this are not worth a grid.
    const FEW: usize = 256;
    if step_bounds.len() < FEW {
        return 2 * step_bounds.len() as u32;
    }
    let whole = step_bounds[0];
    let place = |point: Vec2| {
        ((point - whole.min) / whole.size() * SIDE as f32)
            .as_usizevec2()
            .min(glam::USizeVec2::splat(SIDE - 1))
    };
    // Each step adds one to its rows at its left, and takes it back past its right.
    let mut changes = vec![[0i32; SIDE + 1]; SIDE];
    for bounds in step_bounds.iter().filter(|bounds| !bounds.is_empty()) {
        let (first, last) = (place(bounds.min - tile / 2.0), place(bounds.max + tile / 2.0));
        for row in &mut changes[first.y..=last.y] {
            row[first.x] += 1;
            row[last.x + 1] -= 1;
        }
    }
    let mut deepest = 0;
    for row in changes {
        let mut depth = 0;
        for change in row {
            depth += change;
            deepest = deepest.max(depth);
        }
    }
    2 * deepest as u32
}
