//! A figure as the peers want it. Only the blending of its points is left for each frame.

use crate::{art::Figure, scene::Actor};
use inkfolk::{
    drawing::{self, Drawing, FillRule, Node, Paint, Shape, Spread},
    glam::{Affine2, Mat2, Vec2},
    kurbo::{self, Affine, BezPath, PathEl, Point},
};
use vello::peniko::{self, Color, Extend, Fill, Gradient, Mix};

pub enum Brush {
    Solid(Color),
    /// With its transform.
    Gradient(Box<Gradient>, Affine),
}

/// What a peer is asked to do.
pub trait Sink {
    fn fill(&mut self, path: &BezPath, rule: Fill, brush: &Brush, transform: Affine);
    fn stroke(&mut self, path: &BezPath, style: &kurbo::Stroke, brush: &Brush, transform: Affine);
    fn push_clip(&mut self, path: &BezPath, rule: Fill, transform: Affine);
    fn pop_clip(&mut self);
    fn push_layer(&mut self, bounds: kurbo::Rect, blend: Mix, opacity: f32, transform: Affine);
    fn pop_layer(&mut self);
}

enum Command {
    /// Makes the blend of these two the current path.
    Path([Vec<PathEl>; 2]),
    Fill(Fill, Brush),
    /// Under an uneven scale, the current path is in the space of this pen.
    Stroke(kurbo::Stroke, Brush, Affine),
    PushClip(Fill),
    PopClip,
    PushLayer(kurbo::Rect, Mix, f32),
    PopLayer,
}

pub struct Script(Vec<Command>);

pub fn affine(transform: Affine2) -> Affine {
    Affine::new(transform.to_cols_array().map(f64::from))
}

fn point(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}

fn brush(paint: &Paint, space: Affine) -> Brush {
    let color = |stop: &drawing::Stop| Color::new(stop.color.into());
    let Some(source) = paint.gradient else { return Brush::Solid(color(&paint.stops[0])) };
    let (gradient, transform) = match source.radial {
        true => {
            let focus = point(source.axes.inverse() * (source.start - source.end));
            (
                Gradient::new_two_point_radial(focus, source.inner_radius, Point::ZERO, 1.0),
                affine(Affine2::from_mat2_translation(source.axes, source.end)),
            )
        }
        false => (Gradient::new_linear(point(source.start), point(source.end)), Affine::IDENTITY),
    };
    let extend = match source.spread {
        Spread::Pad => Extend::Pad,
        Spread::Reflect => Extend::Reflect,
        Spread::Repeat => Extend::Repeat,
    };
    let stops: Vec<(f32, Color)> =
        paint.stops.iter().map(|stop| (stop.offset, color(stop))).collect();
    let gradient = gradient
        .with_extend(extend)
        .with_stops(&stops[..])
        .with_interpolation_alpha_space(peniko::InterpolationAlphaSpace::Unpremultiplied);
    Brush::Gradient(Box::new(gradient), space.inverse() * transform)
}

fn rule(shape: &Shape) -> Fill {
    if shape.fill.as_ref().is_some_and(|fill| fill.rule == FillRule::EvenOdd) {
        Fill::EvenOdd
    } else {
        Fill::NonZero
    }
}

/// A shape's path in both drawings, with a line only where both have one.
pub fn paths(drawings: &[Drawing; 2], shape: usize) -> [Vec<PathEl>; 2] {
    let [mut from, mut to] =
        drawings.each_ref().map(|drawing| drawing.shapes[shape].path().elements().to_vec());
    for index in 1..from.len() {
        if std::mem::discriminant(&from[index]) != std::mem::discriminant(&to[index]) {
            for path in [&mut from, &mut to] {
                if let (Some(start), PathEl::LineTo(end)) =
                    (path[index - 1].end_point(), path[index])
                {
                    path[index] = PathEl::CurveTo(
                        start.lerp(end, 1.0 / 3.0),
                        start.lerp(end, 2.0 / 3.0),
                        end,
                    );
                }
            }
        }
    }
    [from, to]
}

impl Script {
    pub fn new(figure: &Figure) -> Self {
        let mut script = Self(Vec::new());
        script.add(&figure.drawings, &figure.drawings[0].nodes);
        script
    }

    fn add(&mut self, drawings: &[Drawing; 2], nodes: &[Node]) {
        use Mix::*;
        const MIXES: [Mix; 16] = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
            SoftLight, Difference, Exclusion, Hue, Saturation, Color, Luminosity,
        ];
        for node in nodes {
            let group = match node {
                Node::Shape(index) => {
                    self.add_shape(drawings, *index);
                    continue;
                }
                Node::Group(group) => group,
            };
            let (opacity, blend) = (
                drawings[0].opacities[group.opacity],
                MIXES.get(group.blend as usize).copied().unwrap_or(Normal),
            );
            let is_layer = opacity < 1.0 || blend != Normal;
            if is_layer {
                let bounds = |drawing: &Drawing| {
                    Drawing { nodes: vec![node.clone()], ..drawing.clone() }
                        .bounds(Affine2::IDENTITY)
                };
                let bounds = bounds(&drawings[0]).union(bounds(&drawings[1]));
                self.0.push(Command::PushLayer(
                    kurbo::Rect::from_points(point(bounds.min), point(bounds.max)),
                    blend,
                    opacity,
                ));
            }
            if let Some([Node::Shape(clip)]) = group.clip.as_deref() {
                self.0.extend([
                    Command::Path(paths(drawings, *clip)),
                    Command::PushClip(rule(&drawings[0].shapes[*clip])),
                ]);
            }
            self.add(drawings, &group.children);
            self.0.extend(group.clip.as_ref().map(|_| Command::PopClip));
            self.0.extend(is_layer.then_some(Command::PopLayer));
        }
    }

    fn add_shape(&mut self, drawings: &[Drawing; 2], index: usize) {
        let shape = &drawings[0].shapes[index];
        let fill = shape.fill.as_ref().map(|fill| {
            (Mat2::IDENTITY, Command::Fill(rule(shape), brush(&fill.paint, Affine::IDENTITY)))
        });
        let stroke = shape.stroke.as_ref().map(|stroke| {
            let (mut style, pen) =
                (stroke.undashed_style(), affine(Affine2::from_mat2(stroke.pen)));
            if let Some(dashes) = &stroke.dashes {
                style = style.with_dashes(
                    dashes.offset.into(),
                    dashes.lengths.iter().flat_map(|dash| dash.as_dvec2().to_array()),
                );
            }
            (stroke.pen, Command::Stroke(style, brush(&stroke.paint, pen), pen))
        });
        let mut space = None;
        for (pen, command) in
            if shape.stroke_behind { [stroke, fill] } else { [fill, stroke] }.into_iter().flatten()
        {
            if space.replace(pen) != Some(pen) {
                let to_pen = affine(Affine2::from_mat2(pen.inverse()));
                self.0.push(Command::Path(
                    paths(drawings, index)
                        .map(|path| path.into_iter().map(|element| to_pen * element).collect()),
                ));
            }
            self.0.push(command);
        }
    }

    /// `path` is scratch memory, kept from call to call.
    pub fn play(
        &self,
        actor: &Actor,
        frame: u32,
        view: Affine,
        path: &mut BezPath,
        sink: &mut impl Sink,
    ) {
        let (weight, transform) = actor.pose(frame);
        let (t, transform) = (f64::from(weight), view * affine(transform));
        for command in &self.0 {
            match command {
                Command::Path([from, to]) => {
                    path.truncate(0);
                    path.extend(from.iter().zip(to).map(|ends| match ends {
                        (PathEl::MoveTo(a), PathEl::MoveTo(b)) => PathEl::MoveTo(a.lerp(*b, t)),
                        (PathEl::LineTo(a), PathEl::LineTo(b)) => PathEl::LineTo(a.lerp(*b, t)),
                        (PathEl::CurveTo(a, b, c), PathEl::CurveTo(d, e, f)) => {
                            PathEl::CurveTo(a.lerp(*d, t), b.lerp(*e, t), c.lerp(*f, t))
                        }
                        (other, _) => *other,
                    }));
                }
                Command::Fill(rule, brush) => sink.fill(path, *rule, brush, transform),
                Command::Stroke(style, brush, pen) => {
                    sink.stroke(path, style, brush, transform * *pen)
                }
                Command::PushClip(rule) => sink.push_clip(path, *rule, transform),
                Command::PopClip => sink.pop_clip(),
                Command::PushLayer(bounds, blend, opacity) => {
                    sink.push_layer(*bounds, *blend, *opacity, transform)
                }
                Command::PopLayer => sink.pop_layer(),
            }
        }
    }
}
