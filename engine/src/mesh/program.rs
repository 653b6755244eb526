//! Turns a drawing's tree into the steps that paint it front to back.

use super::{
    Detail, Needs,
    demand::Extents,
    junctions::Junctions,
    outlines::{Outlines, Variants},
    paints::{Paints, Pen, symmetric, tint},
    small::{self, Run},
    values::Values,
};
use crate::{
    drawing::{
        BlendMode, Drawing, FillRule, Group, MaskKind, Node, Paint, Rect, Shape, stroke_extent,
    },
    morph::{Artwork, color_weights, matched},
};
use glam::{Vec3, Vec4};
use inkfolk_shaders::layout::*;

/// If steps may be small: the shapes, in order, whose strokes may not.
pub(super) type Small<'a> = Option<&'a [u32]>;

pub(super) struct Program<'a> {
    pub artwork: &'a Artwork,
    variants: &'a [Drawing],
    style: &'a Drawing,
    pixel: f32,
    /// Nothing outside this shows, since clips or masks cut it off.
    limit: Option<Rect>,
    clips: u32,
    layers: u32,
    pub steps: Vec<Step>,
    pub shapes: Vec<u32>,
    pub step_bounds: Vec<Rect>,
    pub values: Values,
    /// Those of the small steps, which are in no pose.
    pub small_values: Values,
    /// For each step, its number of points if it is small, or else 0.
    pub points: Vec<u8>,
    pub small_extents: Extents,
    pub small_pieces: u32,
    small: Small<'a>,
    /// Of any one stroke.
    pub most_runs: usize,
    pub outlines: Outlines,
    pub paints: Paints,
    pub needs: Needs,
}

/// `nodes` are the style's, or a slice of them.
pub(super) fn compile<'a>(
    artwork: &'a Artwork,
    style: usize,
    nodes: &[Node],
    detail: Detail,
    small: Small<'a>,
) -> Program<'a> {
    let variants = artwork.variants();
    let mut program = Program {
        artwork,
        variants,
        style: &variants[style],
        pixel: detail.pixel(),
        limit: None,
        clips: 0,
        layers: 0,
        steps: Vec::new(),
        shapes: Vec::new(),
        step_bounds: Vec::new(),
        values: Values::new(variants.len()),
        small_values: Values::new(variants.len()),
        points: Vec::new(),
        small_extents: Extents::default(),
        small,
        most_runs: 0,
        small_pieces: 0,
        outlines: Outlines::new(detail, Junctions::new(&variants[0]), artwork.reach()),
        paints: Paints::default(),
        needs: Needs::default(),
    };
    let open = program.steer(STEP_OPEN_GROUP | WHEN_FADED, None);
    program.paint_behind(nodes);
    let close = program.steer(STEP_CLOSE_GROUP | WHEN_FADED, None);
    program.enclose(&[open, close]);
    program
}

/// Whether a group that does not blend must still be painted apart and composited.
pub(super) fn needs_layer(group: &Group, variants: &[Drawing]) -> bool {
    group.mask.is_some() || variants.iter().any(|variant| variant.opacities[group.opacity] != 1.0)
}

fn corners(rect: Rect) -> Vec4 {
    Vec4::from((rect.min, rect.max))
}

fn small_header(
    paint: &Paint,
    weights: Option<&[f32]>,
    variant: usize,
    pen: Vec3,
    fade: f32,
) -> [Vec4; 2] {
    let weight = weights.map_or(1.0, |weights| weights[variant]);
    [paint.stops[0].color * Vec3::splat(weight).extend(fade), pen.extend(weight)]
}

impl Program<'_> {
    fn begin_step(&mut self, flags: u32) -> Step {
        let values = self.values.push(|_| Vec4::ZERO);
        self.values.push(|_| Vec4::ONE);
        Step { flags, values, ..Step::default() }
    }

    /// The same for a shape, whose colours may have weights.
    fn begin_shape(&mut self, flags: u32, weights: Option<&[f32]>) -> Step {
        let Some(weights) = weights else { return self.begin_step(flags) };
        self.values.push(|variant| Vec4::X * weights[variant]);
        self.begin_step(flags | WEIGHTED)
    }

    fn push_step(&mut self, step: Step, shape: usize) -> usize {
        self.needs.gradients |= step.flags & GRADIENT != 0;
        self.steps.push(step);
        self.shapes.push(shape as u32);
        self.points.push(0);
        self.step_bounds.push(Rect::EMPTY);
        self.steps.len() - 1
    }

    /// Gives a step the same bounds at every morph. An empty rectangle is written inside out with
    /// finite numbers, since infinities do not blend.
    fn set_bounds(&mut self, step: usize, bounds: Rect) {
        self.step_bounds[step] = bounds;
        self.values.set(self.steps[step].values, |_| {
            if bounds.is_empty() { Vec4::X } else { corners(bounds) }
        });
    }

    /// Adds a step that has no outline. `opacity` is a group's index among the opacities.
    fn steer(&mut self, flags: u32, opacity: Option<usize>) -> usize {
        let step = self.begin_step(flags);
        if let Some(index) = opacity {
            self.values.set(step.values + 1, |variant| {
                Vec3::ONE.extend(self.variants[variant].opacities[index])
            });
        }
        self.push_step(step, 0)
    }

    /// Makes steps that belong together present in the same tiles, and in all that hold a step
    /// between them, with a margin for rounding.
    fn enclose(&mut self, steps: &[usize]) {
        let (first, last) = (steps[0], steps[steps.len() - 1]);
        self.steps[first].paint = (last - first) as u32;
        self.span(first..last, steps);
    }

    fn span(&mut self, inner: std::ops::Range<usize>, steps: &[usize]) {
        let bounds = self.step_bounds[inner]
            .iter()
            .copied()
            .fold(Rect::EMPTY, Rect::union)
            .grown(self.pixel * 0.25);
        for step in steps {
            self.set_bounds(*step, bounds);
        }
    }

    fn layer(
        &mut self,
        open: u32,
        close: u32,
        opacity: Option<usize>,
        content: impl FnOnce(&mut Self),
    ) {
        self.layers += 1;
        self.needs.layer_depth = self.needs.layer_depth.max(self.layers);
        let open = self.steer(open, None);
        content(self);
        let close = self.steer(close, opacity);
        self.enclose(&[open, close]);
        self.layers -= 1;
    }

    /// A blend mode needs its backdrop first, so the nodes up to the last one that blends are
    /// painted in runs, which are then stacked back to front in a layer of their own.
    fn paint_behind(&mut self, nodes: &[Node]) {
        let (blended, plain) =
            nodes.split_at(nodes.iter().rposition(Node::blends).map_or(0, |last| last + 1));
        for node in plain.iter().rev() {
            match node {
                Node::Shape(index) => self.paint_shape(*index),
                Node::Group(group) if !needs_layer(group, self.variants) => {
                    self.group_content(group, Self::paint_behind);
                }
                Node::Group(group) => self.group_layer(STEP_OPEN_GROUP, STEP_CLOSE_GROUP, group),
            }
        }
        if blended.is_empty() {
            return;
        }
        self.needs.blends = true;
        let close = |mode: BlendMode| STEP_CLOSE_BLEND | (mode as u32) << MODE_SHIFT;
        self.layer(STEP_OPEN_GROUP, STEP_CLOSE_GROUP, None, |program| {
            for (position, run) in blended.chunk_by(|a, b| !a.blends() && !b.blends()).enumerate() {
                match run {
                    [node @ Node::Group(group)] if node.blends() => {
                        program.group_layer(STEP_OPEN_BLEND, close(group.blend), group)
                    }
                    _ if position == 0 => program.paint_behind(run),
                    _ => {
                        program.layer(STEP_OPEN_BLEND, close(BlendMode::Normal), None, |program| {
                            program.paint_behind(run)
                        })
                    }
                }
            }
        });
    }

    fn group_layer(&mut self, open: u32, close: u32, group: &Group) {
        self.layer(open, close, Some(group.opacity), |program| {
            let content = program.steps.len();
            program.group_content(group, Self::paint_behind);
            if let Some(mask) = &group.mask {
                program.needs.masks = true;
                let kind = match mask.kind {
                    MaskKind::Alpha => MASK_ALPHA,
                    MaskKind::Luminance => MASK_LUMINANCE,
                    MaskKind::LinearLuminance => MASK_LINEAR_LUMINANCE,
                };
                let open = program.steps.len();
                program.within(&group.children, |program| {
                    program.layer(
                        STEP_OPEN_MASK,
                        STEP_CLOSE_MASK | kind << MODE_SHIFT,
                        None,
                        |program| program.paint_behind(&mask.nodes),
                    );
                });
                // A mask acts wherever its content is, even where it paints nothing itself.
                let close = program.steps.len() - 1;
                program.span(content..close, &[open, close]);
            }
        });
    }

    fn group_content(&mut self, group: &Group, content: fn(&mut Self, &[Node])) {
        let Some(clip) = &group.clip else { return content(self, &group.children) };
        let is_plain = self.clips == 0 && clip.iter().all(|node| matches!(node, Node::Shape(_)));
        let outer = if is_plain { OUTER_CLIP } else { 0 };
        self.clips += 1;
        self.needs.clip_depth = self.needs.clip_depth.max(self.clips);
        let save = self.steer(STEP_SAVE_CLIP | outer, None);
        self.within(&group.children, |program| program.gather(clip));
        let apply = self.steer(STEP_APPLY_CLIP | outer, None);
        self.within(clip, |program| content(program, &group.children));
        let restore = self.steer(STEP_RESTORE_CLIP | outer, None);
        self.enclose(&[save, apply, restore]);
        self.clips -= 1;
    }

    /// Adds steps that matter only where `nodes` reach.
    fn within(&mut self, nodes: &[Node], add: impl FnOnce(&mut Self)) {
        let (outer, reach) =
            (self.limit, self.artwork.max_bounds_of(nodes).grown(self.pixel * 0.5));
        self.limit = Some(outer.map_or(reach, |outer| outer.intersection(reach)));
        add(self);
        self.limit = outer;
    }

    fn gather(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Shape(index) => self
                    .with_shape(*index, |program, shape| program.fill(shape, *index, STEP_GATHER)),
                Node::Group(group) => self.group_content(group, Self::gather),
            }
        }
    }

    fn with_shape(&mut self, index: usize, add: impl FnOnce(&mut Self, Variants)) {
        let all: Vec<&Shape> = self.variants.iter().map(|variant| &variant.shapes[index]).collect();
        add(
            self,
            Variants {
                all: &all,
                style: &self.style.shapes[index],
                morphs: self.artwork.grid().cells().len(),
            },
        );
    }

    fn paint_shape(&mut self, index: usize) {
        self.with_shape(index, |program, shape| {
            if !shape.style.stroke_behind {
                program.stroke(shape, index);
            }
            program.fill(shape, index, STEP_PAINT);
            if shape.style.stroke_behind {
                program.stroke(shape, index);
            }
        });
    }

    /// Bounds that hold an outline at every morph, from those that it has in each variant.
    fn reach_of(&self, bounds: &[Rect], margin: f32) -> Rect {
        let (morphs, moves) = bounds.split_at(self.artwork.grid().cells().len());
        moves
            .iter()
            .copied()
            .fold(morphs.iter().copied().fold(Rect::EMPTY, Rect::union), Rect::stretched)
            .grown(margin)
    }

    /// Inside a clip or a mask, a step must keep to that one's tiles, which only a large one can.
    fn may_be_small(&self, paint: &Paint) -> bool {
        self.small.is_some()
            && self.limit.is_none()
            && paint.gradient.is_none()
            && tint(&paint.stops[0]) >> PIECE_SHIFT == 0
    }

    /// `header` gives a variant's colour, and then its pen with the weight of that colour.
    fn add_small(
        &mut self,
        mut step: Step,
        shape: usize,
        run: &Run,
        reach: Rect,
        header: impl Fn(usize) -> [Vec4; 2],
    ) {
        step.values = self.small_values.push(|variant| header(variant)[0]);
        self.small_values.push(|variant| header(variant)[1]);
        for pair in 0..run.len().div_ceil(2) {
            self.small_values.push(|variant| run.pair(pair, variant));
        }
        step.flags |= (run.len() as u32) << 16;
        step.paint |= self.small_pieces << PIECE_SHIFT;
        step.extra = run.starts;
        self.small_pieces += run.len() as u32 - 1;
        let index = self.push_step(step, shape);
        (self.step_bounds[index], self.points[index]) = (reach, run.len() as u8);
        self.small_extents.add(run.size());
    }

    /// A step whose outline is too small to show is left out.
    fn finish_shape(&mut self, step: Step, shape: usize, bounds: &[Rect], margin: f32) {
        if bounds[0].is_empty() {
            return;
        }
        let index = self.push_step(step, shape);
        let (reach, morphs) = (self.reach_of(bounds, margin), self.artwork.grid().cells().len());
        // Cutting each variant's bounds to a limit would cut too much from a blend of them.
        self.set_bounds(index, self.limit.map_or(reach, |limit| reach.intersection(limit)));
        if self.limit.is_none() {
            let own = |variant: usize| corners(bounds[variant].grown(margin));
            self.values.set(step.values, |variant| {
                if variant < morphs { own(variant) } else { own(0) + corners(bounds[variant]) }
            });
        }
    }

    fn fill(&mut self, shape: Variants, index: usize, kind: u32) {
        let Some(style) = &shape.style.fill else { return };
        let paint = |variant: usize| &matched(&shape.all[variant].fill).paint;
        if !(0..shape.all.len()).any(|variant| paint(variant).is_visible()) {
            return;
        }
        let rule = if style.rule == FillRule::EvenOdd { EVEN_ODD } else { 0 };
        let weights = color_weights(paint, shape.counts());
        let lines = self.outlines.fill_lines(shape);
        let bounds = self.outlines.trace_fill(shape, &lines, self.steps.len() as u32);
        if self.may_be_small(&style.paint)
            && let Some(run) = small::of_fill(&lines, self.pixel)
        {
            let step =
                Step { flags: kind | rule, paint: tint(&style.paint.stops[0]), ..Step::default() };
            let header = |variant: usize| {
                small_header(paint(variant), weights.as_deref(), variant, Vec3::ZERO, 1.0)
            };
            return self.add_small(step, index, &run, self.reach_of(&bounds, 0.0), header);
        }
        let mut step = self.begin_shape(kind | rule, weights.as_deref());
        self.paints.add(
            &mut step,
            &style.paint,
            paint,
            |_| 1.0,
            weights.as_deref(),
            &mut self.values,
        );
        self.outlines.add_fill(&lines, self.steps.len() as u32, &mut self.values);
        self.finish_shape(step, index, &bounds, 0.0);
    }

    fn stroke(&mut self, shape: Variants, index: usize) {
        let Some(style) = &shape.style.stroke else { return };
        if !(0..shape.all.len()).any(|variant| shape.stroke(variant).paint.is_visible()) {
            return;
        }
        let weights = color_weights(|variant| &shape.stroke(variant).paint, shape.counts());
        let pen = Pen { shape, pixel: self.pixel };
        if self.may_be_small(&style.paint)
            && pen.closest_spacing().is_none()
            && self.small.is_some_and(|spared| spared.binary_search(&(index as u32)).is_err())
            && let Some(thin) = self.outlines.thin_stroke(shape, self.steps.len() as u32)
        {
            let reach = self.reach_of(&thin.bounds, stroke_extent(shape.all.iter().copied()));
            let header = |variant: usize| {
                let stroke = shape.stroke(variant);
                let nib = symmetric(stroke.pen) * stroke.width * 0.5;
                small_header(
                    &stroke.paint,
                    weights.as_deref(),
                    variant,
                    nib,
                    thin.fade * pen.fade(variant),
                )
            };
            for (before, run) in (0..).zip(&thin.runs) {
                let step = Step {
                    flags: STEP_PAINT | STROKED | before << RUN_SHIFT,
                    paint: tint(&style.paint.stops[0]),
                    ..Step::default()
                };
                self.add_small(step, index, run, reach, header);
            }
            self.most_runs = self.most_runs.max(thin.runs.len());
            return;
        }
        let mut step = self.begin_shape(STEP_PAINT | STROKED, weights.as_deref());
        pen.add(&mut self.values);
        self.needs.dashes |= pen.closest_spacing().is_some();
        self.paints.add(
            &mut step,
            &style.paint,
            |variant| &shape.stroke(variant).paint,
            |variant| pen.fade(variant),
            weights.as_deref(),
            &mut self.values,
        );
        let bounds = self.outlines.add_stroke(
            shape,
            self.steps.len() as u32,
            pen.closest_spacing(),
            &mut self.values,
        );
        self.finish_shape(step, index, &bounds, stroke_extent(shape.all.iter().copied()));
    }
}
