//! The points and edges of fills and strokes.

use super::{
    Detail,
    flatten::{Flattening, Mark, Polyline},
    junctions::Junctions,
    simplify::simplified,
    small::{self, Run},
    traces::{Ink, Trace, Traces},
    values::Values,
};
use crate::{
    drawing::{Cap, Contour, Join, Rect, Shape, Stroke, largest_scale},
    morph::{Counts, matched},
};
use glam::Vec4;
use inkfolk_shaders::layout::*;

/// The share of the tolerance spent on flattening. The rest goes to simplifying.
const FLATTENING_SHARE: f32 = 0.2;
const MOST_SPLITS: f32 = 256.0;
/// A contour that loses no more than this share of its ink to straight edges keeps its tone.
const INK_SLACK: f32 = 0.06;
/// The most times that a contour's tolerance is halved to keep its ink.
const MOST_REFINEMENTS: u32 = 12;

pub(super) struct Outlines {
    detail: Detail,
    junctions: Junctions,
    pub fill_edges: Vec<Edge>,
    pub stroke_edges: Vec<Edge>,
    pub expanded_edges: f32,
    pub length: f32,
    pub traces: Traces,
    /// The area of ink that small contours may yet gain or lose before they get finer edges.
    spare_ink: f32,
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
    pub fn counts(&self) -> Counts {
        Counts { morphs: self.morphs, variants: self.all.len() }
    }

    /// Of its stroke, where that is widest.
    fn half_width(&self) -> f32 {
        let own = |variant: usize| {
            self.stroke(variant).width * 0.5 * largest_scale(self.stroke(variant).pen)
        };
        (0..self.all.len()).map(own).fold(0.0, f32::max)
    }

    pub fn stroke(&self, variant: usize) -> &Stroke {
        matched(&self.all[variant].stroke)
    }
}

pub(super) struct ThinStroke {
    pub runs: Vec<Run>,
    /// Of its middle line, in each variant.
    pub bounds: Vec<Rect>,
    /// What its alpha is to be multiplied by.
    pub fade: f32,
}

/// A loop smaller than the tolerance is not closed any more, and is left as a dot. Only one of no size at all takes caps.
fn cap_of(contour: &Contour, is_closed: bool, cap: Cap) -> Cap {
    let is_speck = contour.closed
        && !is_closed
        && contour.points.iter().any(|point| *point != contour.points[0]);
    if is_speck { Cap::Round } else { cap }
}

impl Outlines {
    pub fn new(detail: Detail, junctions: Junctions, reach: Rect) -> Self {
        // Half a pixel cannot be missed, unless the art is itself a speck and may be one of thousands.
        let spare_ink = (0.5 * detail.pixel().powi(2)).min(0.01 * reach.size().element_product());
        Self {
            detail,
            junctions,
            fill_edges: Vec::new(),
            stroke_edges: Vec::new(),
            expanded_edges: 0.0,
            length: 0.0,
            traces: Traces::default(),
            spare_ink,
        }
    }

    /// `ink` gives the area that a line would paint in one variant.
    ///
    /// A contour about as small as the tolerance can lose most of its ink, and thousands of them
    /// would lose a picture its tone. So once the spare ink is spent, each is cut finely enough.
    fn polyline(
        &mut self,
        shape: Variants,
        index: usize,
        closed: bool,
        tolerance: f32,
        corner_angle: Option<f32>,
        ink: impl Fn(&Polyline, usize) -> f32,
    ) -> Polyline {
        let model = &shape.style.contours[index];
        let ordered: Vec<_> =
            shape.all.iter().map(|variant| variant.contours[index].ordered_like(model)).collect();
        let contours: Vec<&Contour> = ordered.iter().map(AsRef::as_ref).collect();
        let size = contours
            .iter()
            .map(|contour| contour.points.iter().copied().collect::<Rect>().size().max_element())
            .fold(0.0, f32::max);
        // Where outlines touch, what one loses the other gains, and they must stay alike.
        let touches =
            || contours[0].points.iter().step_by(3).any(|node| self.junctions.contains(*node));
        let mut tolerance = tolerance;
        let mut refinements = 0;
        // The flattened line is what ink is measured against, so it must have a small contour's shape.
        let coarsest = size / 40.0;
        let coarsest =
            if tolerance * FLATTENING_SHARE > coarsest && touches() { f32::MAX } else { coarsest };
        let line = loop {
            let flattening = Flattening {
                tolerance: (tolerance * FLATTENING_SHARE).min(coarsest),
                corner_angle,
                junctions: &self.junctions,
            };
            let mut fine = flattening.polyline(&contours, closed);
            // Dashes are measured from the start.
            fine.marks[0].pinned |= corner_angle.is_some() && shape.stroke(0).dashes.is_some();
            let line = simplified(&fine, closed, tolerance * (1.0 - FLATTENING_SHARE));
            let mut worst = 0.0f32;
            for variant in 0..shape.morphs {
                let whole = ink(&fine, variant);
                worst = worst.max((ink(&line, variant) - whole).abs() - INK_SLACK * whole.abs());
            }
            if worst <= self.spare_ink {
                self.spare_ink -= worst;
                break line;
            }
            if refinements == MOST_REFINEMENTS || touches() {
                break line;
            }
            tolerance = tolerance.min(size) / 2.0;
            refinements += 1;
        };
        split_long_edges(line, self.detail.longest_edge as f32 * self.detail.pixel())
    }

    /// The contours of a shape's fill that enclose anything.
    pub fn fill_lines(&mut self, shape: Variants) -> Vec<Polyline> {
        let mut lines = Vec::new();
        for index in 0..shape.style.contours.len() {
            lines.push(self.polyline(
                shape,
                index,
                true,
                self.detail.tolerance(),
                None,
                Polyline::area,
            ));
        }
        lines.retain(|line| line.len() >= 4);
        lines
    }

    /// Notes where a fill's lines run, as the outline of `step`, and returns their bounds in each variant.
    pub fn trace_fill(&mut self, shape: Variants, lines: &[Polyline], step: u32) -> Vec<Rect> {
        let mut bounds = vec![Rect::EMPTY; shape.all.len()];
        for line in lines {
            measure(line, shape.morphs, &mut bounds);
            // Twice the area over the perimeter is a strip's width, or a disc's radius.
            let is_thin = 2.0 * line.area(0).abs() < 0.5 * self.detail.pixel() * line.length(0);
            let ink = if is_thin { Ink::Sliver } else { Ink::Broad };
            self.traces.add(Trace { step, ink, half_width: 0.0, load: line.len() as f32 }, line);
        }
        bounds
    }

    /// Adds those lines' points and edges.
    pub fn add_fill(&mut self, lines: &[Polyline], step: u32, values: &mut Values) {
        for line in lines {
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
            self.length +=
                (0..line.variants).map(|variant| line.length(variant)).fold(0.0, f32::max);
        }
    }

    /// A stroke as the runs of small steps from `step` on, if it is so thin that its joins and caps
    /// cannot be told from the corners of a square pen.
    pub fn thin_stroke(&mut self, shape: Variants, step: u32) -> Option<ThinStroke> {
        /// What a square pen adds at each end of a line, on average, in half widths.
        const OVERHANG: f32 = 0.96;
        /// A mesh serves pixels of up to √2 times its own.
        const MEAN_PIXEL: f32 = 1.19;
        const FEW_RUNS: usize = 4;
        const FEW_POINTS: usize = 4;
        let (half_width, pixel) = (shape.half_width(), self.detail.pixel());
        let weights =
            shape.all.iter().flat_map(|variant| &variant.contours).map(|contour| contour.weight);
        if half_width > 2.0 * self.detail.tolerance()
            || weights.into_iter().any(|weight| weight != 1.0)
        {
            return None;
        }
        // As `placing.glsl` widens it.
        let drawn = half_width.max(0.5 * (half_width + 0.5 * MEAN_PIXEL * pixel));
        let mut stroke =
            ThinStroke { runs: Vec::new(), bounds: vec![Rect::EMPTY; shape.all.len()], fade: 1.0 };
        let (mut lines, mut wanted_length, mut drawn_length) = (Vec::new(), 0.0, 0.0);
        let mut traces = Vec::new();
        for (index, contour) in shape.style.contours.iter().enumerate() {
            let ink = |line: &Polyline, variant: usize| 2.0 * half_width * line.length(variant);
            let line =
                self.polyline(shape, index, contour.closed, self.detail.tolerance(), None, ink);
            let mut line = split_long_edges(line, small::RUN_SIDE * pixel);
            let length = measure(&line, shape.morphs, &mut stroke.bounds);
            let is_closed = contour.closed && line.len() > 2;
            let cap =
                half_width * cap_of(contour, is_closed, matched(&shape.style.stroke).cap).length();
            if length + cap == 0.0 {
                continue;
            }
            let ink = if length < pixel && cap > 0.0 { Ink::Dot } else { Ink::Hairline };
            // Crowding goes by a line's whole length.
            traces.push((
                Trace { step, ink, half_width, load: 3.0 * line.len() as f32 },
                line.clone(),
            ));
            wanted_length += line.length(0);
            if !is_closed {
                small::shorten(&mut line, (OVERHANG * drawn - cap).max(0.0));
                wanted_length += 2.0 * cap;
                drawn_length += 2.0 * OVERHANG * drawn;
            }
            drawn_length += line.length(0);
            lines.push(line);
        }
        // Lines too short to be drawn in by their pen's overhang give it back in tone.
        if wanted_length < 0.98 * drawn_length && wanted_length > 0.0 {
            stroke.fade = wanted_length / drawn_length;
        }
        stroke.runs = small::of_stroke(&lines, pixel);
        // Each run is a step to list. A long line of few points is cheaper as one step that is cut.
        if stroke.runs.len() > FEW_RUNS
            && stroke.runs.iter().map(Run::len).sum::<usize>() < FEW_POINTS * stroke.runs.len()
        {
            return None;
        }
        for (trace, line) in traces {
            self.traces.add(trace, &line);
        }
        Some(stroke)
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
        let half_width = shape.half_width();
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
        let half_circle = (half_width / self.detail.tolerance()).sqrt().min(256.0) + 2.0;

        let mut bounds = vec![Rect::EMPTY; shape.all.len()];
        for (index, contour) in shape.style.contours.iter().enumerate() {
            let ink = |line: &Polyline, variant: usize| 2.0 * half_width * line.length(variant);
            let mut line =
                self.polyline(shape, index, contour.closed, tolerance, corner_angle, ink);
            part_stacked_vertices(&mut line, self.detail.pixel());
            let last = line.len() - 1;
            let closed = contour.closed && last > 1;
            let cap = match cap_of(contour, closed, style.cap) {
                Cap::Butt => TURN_BEVEL,
                Cap::Round => TURN_ROUND,
                Cap::Square => TURN_CLIPPED,
            };
            let first = values.len() as u32 + 1;
            let spares = if closed { [last - 1, 1] } else { [0, last] };
            for vertex in [spares[0]].into_iter().chain(0..=last).chain([spares[1]]) {
                values.push_bending(VALUE_POINT, |variant| {
                    line.vertex(vertex)[variant]
                        .extend(shape.all[variant].contours[index].weight)
                        .extend(0.0)
                });
            }
            // `measure.comp` finds the number of edges in the first spare point.
            values.set(first - 1, |variant| {
                line.vertex(spares[0])[variant].extend(last as f32).extend(0.0)
            });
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
            let load = 3.0 * last as f32 + (corners + 2.0 * dashes) * half_circle;
            self.expanded_edges += load;
            let ink = if half_width >= self.detail.pixel() {
                Ink::Broad
            } else if length < self.detail.pixel() && (contour.closed || style.cap != Cap::Butt) {
                Ink::Dot
            } else {
                Ink::Hairline
            };
            self.traces.add(Trace { step, ink, half_width, load }, &line);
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
        for (point, first) in line.points_of(variant).zip(line.points_of(0)) {
            let point = if variant < morphs { point } else { point - first };
            *bounds = bounds.union(Rect::new(point, glam::Vec2::ZERO));
        }
        longest = longest.max(line.length(variant));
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
