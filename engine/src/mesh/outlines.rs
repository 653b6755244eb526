//! The points and edges of fills and strokes.

use super::{
    Detail,
    flatten::{Flattening, Mark, Polyline},
    junctions::Junctions,
    simplify::simplified,
    values::Values,
};
use crate::{
    drawing::{Cap, Contour, Join, Rect, Shape, Stroke, largest_scale},
    morph::matched,
};
use glam::{Vec2, Vec4};
use inkfolk_shaders::layout::*;

/// The share of the tolerance spent on flattening. The rest goes to simplifying.
const FLATTENING_SHARE: f32 = 0.2;
const MOST_SPLITS: f32 = 256.0;

pub(super) struct Outlines {
    detail: Detail,
    junctions: Junctions,
    pub fill_edges: Vec<Edge>,
    pub stroke_edges: Vec<Edge>,
    pub expanded_edges: f32,
    pub length: f32,
}

/// One shape in every variant, and in the variant that gives the style.
#[derive(Clone, Copy)]
pub(super) struct Variants<'a> {
    pub all: &'a [&'a Shape],
    pub style: &'a Shape,
    /// How many of the variants are the grid's. The rest are expressions.
    pub morphs: usize,
}

impl Variants<'_> {
    pub fn stroke(&self, variant: usize) -> &Stroke {
        matched(&self.all[variant].stroke)
    }
}

impl Outlines {
    pub fn new(detail: Detail, junctions: Junctions) -> Self {
        Self {
            detail,
            junctions,
            fill_edges: Vec::new(),
            stroke_edges: Vec::new(),
            expanded_edges: 0.0,
            length: 0.0,
        }
    }

    fn polyline(
        &self,
        shape: Variants,
        index: usize,
        closed: bool,
        tolerance: f32,
        corner_angle: Option<f32>,
    ) -> Polyline {
        let model = &shape.style.contours[index];
        let ordered: Vec<_> =
            shape.all.iter().map(|variant| variant.contours[index].ordered_like(model)).collect();
        let contours: Vec<&Contour> = ordered.iter().map(AsRef::as_ref).collect();
        let flattening = Flattening {
            tolerance: tolerance * FLATTENING_SHARE,
            corner_angle,
            junctions: &self.junctions,
        };
        let mut line = flattening.polyline(&contours, closed);
        // Dashes are measured from the start.
        line.marks[0].pinned |= corner_angle.is_some() && shape.stroke(0).dashes.is_some();
        split_long_edges(
            simplified(&line, closed, tolerance * (1.0 - FLATTENING_SHARE)),
            self.detail.longest_edge as f32 * self.detail.pixel(),
        )
    }

    /// Adds a shape's fill as the outline of `step`, and returns its bounds in each variant.
    pub fn add_fill(&mut self, shape: Variants, step: u32, values: &mut Values) -> Vec<Rect> {
        let mut bounds = vec![Rect::EMPTY; shape.all.len()];
        for index in 0..shape.style.contours.len() {
            let line = self.polyline(shape, index, true, self.detail.tolerance(), None);
            if line.len() < 4 {
                continue;
            }
            let first = 2 * values.len() as u32;
            for pair in (0..line.len()).step_by(2) {
                let (even, odd) = (line.vertex(pair), line.vertex((pair + 1).min(line.len() - 1)));
                values.push_bending(VALUE_POINTS, |variant| {
                    Vec4::from((even[variant], odd[variant]))
                });
            }
            self.fill_edges
                .extend((0..line.len() as u32 - 1).map(|edge| Edge { point: first + edge, step }));
            self.expanded_edges += line.len() as f32;
            self.length += measure(&line, shape.morphs, &mut bounds);
        }
        bounds
    }

    /// Adds a shape's stroke as the outline of `step`, and returns the bounds of its middle line.
    pub fn add_stroke(
        &mut self,
        shape: Variants,
        step: u32,
        dash_spacing: Option<f32>,
        values: &mut Values,
    ) -> Vec<Rect> {
        let style = matched(&shape.style.stroke);
        let half_width = |variant: usize| {
            shape.stroke(variant).width * 0.5 * largest_scale(shape.stroke(variant).pen)
        };
        let half_width = (0..shape.all.len()).map(half_width).fold(0.0, f32::max);
        let is_pointed = matches!(style.join, Join::Miter | Join::MiterClip);
        let is_wide = half_width > 0.75 * self.detail.pixel() || dash_spacing.is_some();
        let corner_angle = is_wide
            .then(|| self.detail.tolerance() / half_width * if is_pointed { 0.5 } else { 1.0 });
        // Dashes drift where chords are shorter than their curves, and end square to them.
        let tolerance =
            self.detail.tolerance() * if dash_spacing.is_some() { 1.0 / 16.0 } else { 1.0 };
        let join = match style.join {
            Join::Miter => TURN_MITER,
            Join::MiterClip => TURN_CLIPPED,
            Join::Round => TURN_ROUND,
            Join::Bevel => TURN_BEVEL,
        };
        let cap = match style.cap {
            Cap::Butt => TURN_BEVEL,
            Cap::Round => TURN_ROUND,
            Cap::Square => TURN_CLIPPED,
        };
        let half_circle = (half_width / self.detail.tolerance()).sqrt().min(256.0) + 2.0;

        let mut bounds = vec![Rect::EMPTY; shape.all.len()];
        for (index, contour) in shape.style.contours.iter().enumerate() {
            let mut line = self.polyline(shape, index, contour.closed, tolerance, corner_angle);
            part_stacked_vertices(&mut line, self.detail.pixel());
            let last = line.len() - 1;
            // A loop smaller than the tolerance is left as a dot. Only one of no size at all takes caps.
            let closed = contour.closed && last > 1;
            let is_speck = contour.closed
                && !closed
                && contour.points.iter().any(|point| *point != contour.points[0]);
            let cap = if is_speck { TURN_ROUND } else { cap };

            let first = values.len() as u32 + 1;
            let spares = if closed { [last - 1, 1] } else { [0, last] };
            for vertex in [spares[0]].into_iter().chain(0..=last).chain([spares[1]]) {
                values.push_bending(VALUE_POINT, |variant| {
                    line.vertex(vertex)[variant]
                        .extend(shape.all[variant].contours[index].weight)
                        .extend(0.0)
                });
            }
            let turn = |vertex: usize| match line.marks[vertex] {
                _ if !closed && (vertex == 0 || vertex == last) => cap,
                Mark { corner: true, .. } => join,
                _ => TURN_ROUND,
            };
            let flag = |condition: bool, flag: u32| if condition { flag } else { 0 };
            self.stroke_edges.extend((0..last).map(|edge| {
                let turns = turn(edge) << EDGE_START_SHIFT
                    | turn(edge + 1) << EDGE_END_SHIFT
                    | cap << EDGE_CAP_SHIFT;
                let ends = flag(edge == 0, EDGE_FIRST) | flag(edge + 1 == last, EDGE_LAST);
                let kind = flag(closed, EDGE_CLOSED) | flag(dash_spacing.is_some(), EDGE_DASHED);
                Edge { point: (first + edge as u32) | turns | ends | kind, step }
            }));

            let length = measure(&line, shape.morphs, &mut bounds);
            let dashes = dash_spacing.map_or(0.0, |spacing| length / spacing);
            let corners = line.marks.iter().filter(|mark| mark.corner).count() as f32;
            self.expanded_edges += 3.0 * last as f32 + (corners + 2.0 * dashes) * half_circle;
            self.length += 2.0 * length + (corners + 2.0 * dashes) * 4.0 * half_width;
        }
        bounds
    }
}

/// Grows each morph's bounds to hold the line, and each expression's to hold how far it moves the
/// line's points. Returns the line's greatest length.
fn measure(line: &Polyline, morphs: usize, bounds: &mut [Rect]) -> f32 {
    let mut longest = 0.0f32;
    for (variant, bounds) in bounds.iter_mut().enumerate() {
        let points = line.points[variant..].iter().step_by(line.variants).copied();
        let origins = line
            .points
            .iter()
            .step_by(line.variants)
            .map(|first| if variant < morphs { Vec2::ZERO } else { *first });
        *bounds = bounds
            .union(points.clone().zip(origins).map(|(point, origin)| point - origin).collect());
        longest = longest.max(points.clone().zip(points.skip(1)).map(|(a, b)| a.distance(b)).sum());
    }
    longest
}

fn split_long_edges(line: Polyline, longest: f32) -> Polyline {
    let mut result = Polyline::new(line.variants);
    result.push(line.marks[0], |variant| line.vertex(0)[variant]);
    for index in 1..line.len() {
        let (from, to) = (line.vertex(index - 1), line.vertex(index));
        let length = from.iter().zip(to).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
        let parts = (length / longest).ceil().min(MOST_SPLITS);
        for part in (1..parts as u32).map(|part| part as f32) {
            // Written so that it gives the same bits from either end.
            result.push(Mark::default(), |variant| {
                from[variant] * ((parts - part) / parts) + to[variant] * (part / parts)
            });
        }
        result.push(line.marks[index], |variant| to[variant]);
    }
    result
}

/// An edge that has no length in one variant has no direction there to join by. It gets a trace of
/// length, taken from the edge before it or, at the start, the one after.
fn part_stacked_vertices(line: &mut Polyline, pixel: f32) {
    let (count, stride) = (line.len(), line.variants);
    for variant in 0..stride {
        let at = |vertex: usize| vertex * stride + variant;
        let mut start = 0;
        while start < count {
            let point = line.points[at(start)];
            let trace = (pixel * 0.002).max(point.length() * 1e-5);
            let end = (start..count)
                .find(|vertex| line.points[at(*vertex)].distance(point) > trace * 0.5)
                .unwrap_or(count);
            let (anchor, neighbour) = if start > 0 { (end - 1, start - 1) } else { (0, end) };
            if end - start > 1 && neighbour < count {
                let toward = line.points[at(neighbour)] - point;
                let step =
                    toward.clamp_length_max(trace * (end - start) as f32) / (end - start) as f32;
                for vertex in (start..end).filter(|vertex| *vertex != anchor) {
                    line.points[at(vertex)] = point + step * vertex.abs_diff(anchor) as f32;
                }
            }
            start = end;
        }
    }
}
