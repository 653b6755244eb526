//! Steps that span so few tiles that cutting their edges would cost more than it saves. One thread
//! takes each from its points to its pieces.

use super::flatten::Polyline;
use crate::drawing::Rect;
use glam::{Vec2, Vec4};
use inkfolk_shaders::layout::SMALL_POINTS;

/// The longest side of a small fill, and of one run of a thin stroke, in pixels. Past them, a painter
/// spends more on pieces that miss its tile than cutting them would have cost.
const FILL_SIDE: f32 = 24.0;
pub(super) const RUN_SIDE: f32 = 14.0;

/// The points of one small step, in every variant.
pub(super) struct Run {
    variants: usize,
    /// Vertex by vertex, then variant by variant.
    points: Vec<Vec2>,
    /// A bit for each vertex that starts a contour.
    pub starts: u32,
    /// In each variant.
    bounds: Vec<Rect>,
}

impl Run {
    fn new(variants: usize) -> Self {
        Self { variants, points: Vec::new(), starts: 0, bounds: vec![Rect::EMPTY; variants] }
    }

    pub fn len(&self) -> usize {
        self.points.len() / self.variants
    }

    /// Its greatest width and height.
    pub fn size(&self) -> Vec2 {
        self.bounds.iter().map(|bounds| bounds.size()).fold(Vec2::ZERO, Vec2::max)
    }

    /// Its vertices in one variant, two to a value. An odd last one is there twice.
    pub fn pair(&self, index: usize, variant: usize) -> Vec4 {
        let point =
            |vertex: usize| self.points[vertex.min(self.len() - 1) * self.variants + variant];
        Vec4::from((point(2 * index), point(2 * index + 1)))
    }

    /// Whether these vertices would leave it within its limits.
    fn has_room(&self, vertices: &[&[Vec2]], longest_side: f32) -> bool {
        let fits = |(variant, bounds): (usize, &Rect)| {
            let added: Rect = vertices.iter().map(|vertex| vertex[variant]).collect();
            bounds.union(added).size().max_element() <= longest_side
        };
        self.len() + vertices.len() <= SMALL_POINTS as usize
            && self.bounds.iter().enumerate().all(fits)
    }

    fn push(&mut self, vertex: &[Vec2], starts: bool) {
        self.starts |= u32::from(starts) << self.len();
        self.points.extend(vertex);
        for (bounds, point) in self.bounds.iter_mut().zip(vertex) {
            *bounds = bounds.union(Rect { min: *point, max: *point });
        }
    }
}

/// A whole fill, if it is small.
pub(super) fn of_fill(lines: &[Polyline], pixel: f32) -> Option<Run> {
    let mut run = Run::new(lines.first()?.variants);
    let side = FILL_SIDE * pixel;
    for line in lines {
        for vertex in 0..line.len() {
            if !run.has_room(&[line.vertex(vertex)], side) {
                return None;
            }
            run.push(line.vertex(vertex), vertex == 0);
        }
    }
    Some(run)
}

/// A thin stroke of any length, in runs.
pub(super) fn of_stroke(lines: &[Polyline], pixel: f32) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let side = RUN_SIDE * pixel;
    for line in lines {
        for vertex in 1..line.len() {
            let (from, to) = (line.vertex(vertex - 1), line.vertex(vertex));
            let added: &[&[Vec2]] = if vertex == 1 { &[from, to] } else { &[to] };
            let is_full = runs.last().is_none_or(|run| !run.has_room(added, side));
            if is_full {
                runs.push(Run::new(line.variants));
            }
            let last = runs.len() - 1;
            if is_full || vertex == 1 {
                runs[last].push(from, true);
            }
            runs[last].push(to, false);
        }
    }
    runs
}

/// Draws an open line's ends in by a length, or as far as their edges allow.
pub(super) fn shorten(line: &mut Polyline, length: f32) {
    let (last, variants) = (line.len() - 1, line.variants);
    for variant in 0..variants {
        let at = |vertex: usize| vertex * variants + variant;
        let most = if last == 1 { 0.5 } else { 1.0 };
        let shift = |end: usize, inner: usize| {
            ((line.points[at(inner)] - line.points[at(end)]) * most).clamp_length_max(length)
        };
        let shifts = [shift(0, 1), shift(last, last - 1)];
        line.points[at(0)] += shifts[0];
        line.points[at(last)] += shifts[1];
    }
}
