//! usvg's tree to a [`Drawing`].

use super::{document::Document, page, paint, paint::affine};
use crate::{
    diagnostic::{Diagnostic, Result},
    drawing::{
        BlendMode, Contour, Drawing, Fill, FillRule, Group, Mask, MaskKind, Name, Node, Paint,
        Rect, Shape,
    },
};
use glam::{DAffine2, DVec2, Vec2, Vec4};
use std::sync::Arc;
use usvg::tiny_skia_path::{self, PathSegment};

const MOST_SEGMENTS: usize = 1_000_000;
/// In pages from the page. Farther out, single precision cannot place an edge to a pixel.
const FARTHEST: f32 = 1e6;

pub(super) fn drawing(
    document: &Document,
    tree: &usvg::Tree,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Drawing> {
    let size = Vec2::new(tree.size().width(), tree.size().height());
    let root = document.xml.root_element();
    let transform = page::pixels_to_units(root, size.as_dvec2());
    let page = [DVec2::ZERO, size.as_dvec2()]
        .into_iter()
        .map(|corner| transform.transform_point2(corner).as_vec2())
        .collect();
    let drawing = Drawing { page, size, ..Drawing::default() };
    let mut converter = Converter { document, drawing, warnings, segments: 0 };
    let scope = Scope { transform, names: Arc::new([]), id: "", in_clip: false };
    converter.drawing.nodes = converter.children(tree.root(), &scope);
    if converter.segments > MOST_SEGMENTS {
        return Err(Diagnostic::error(format!(
            "this drawing has more than {MOST_SEGMENTS} segments"
        ))
        .at(&document.locate(root)));
    }
    Ok(converter.drawing)
}

/// What a node inherits.
#[derive(Clone)]
struct Scope<'a> {
    transform: DAffine2,
    names: Arc<[Name]>,
    /// The nearest id, for locating messages.
    id: &'a str,
    in_clip: bool,
}

impl<'a> Scope<'a> {
    fn named(&self, id: &'a str, document: &Document) -> Self {
        match document.name(id) {
            Some(name) => {
                Self { names: self.names.iter().cloned().chain([name]).collect(), id, ..*self }
            }
            None => self.clone(),
        }
    }
}

struct Converter<'a> {
    document: &'a Document<'a>,
    drawing: Drawing,
    warnings: &'a mut Vec<Diagnostic>,
    segments: usize,
}

impl Converter<'_> {
    /// Warns about the first of these ids that the file has.
    fn warn(&mut self, ids: [&str; 2], say: impl Fn(&str) -> String, remedy: &str) {
        let element = ids
            .iter()
            .find_map(|id| self.document.element(id))
            .unwrap_or(self.document.xml.root_element());
        let warning = Diagnostic::warning(say(&self.document.describe(element)))
            .at(&self.document.locate(element))
            .help(remedy);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn children(&mut self, group: &usvg::Group, scope: &Scope) -> Vec<Node> {
        let mut nodes = Vec::new();
        for child in group.children() {
            match child {
                _ if self.segments > MOST_SEGMENTS => break,
                usvg::Node::Group(group) => nodes.extend(self.group(group, scope)),
                usvg::Node::Path(path) => nodes.extend(self.shape(path, scope)),
                // `losses` reports these from the XML.
                usvg::Node::Image(_) | usvg::Node::Text(_) => {}
            }
        }
        nodes
    }

    fn group(&mut self, source: &usvg::Group, outer: &Scope) -> Vec<Node> {
        let scope = Scope {
            transform: outer.transform * affine(source.transform()),
            ..outer.named(source.id(), self.document)
        };
        if let Some(filter) = source.filters().first() {
            // usvg wraps a filtered shape in a group without an id.
            let own_id = source
                .children()
                .first()
                .filter(|_| source.id().is_empty())
                .map_or(source.id(), usvg::Node::id);
            let say = |element: &str| {
                format!("{element}: filters are not drawn, so the shapes appear without this one")
            };
            self.warn(
                [own_id, filter.id()],
                say,
                "draw the effect with shapes and gradients, or remove it",
            );
        }
        let mut nodes = self.children(source, &scope);
        if nodes.is_empty() {
            return nodes;
        }
        let isolated = nodes.iter().any(Node::blends);
        if let Some(clip) = source.clip_path() {
            nodes = self.clipped(nodes, clip, &scope);
        }
        if let Some(mask) = source.mask() {
            nodes = self.masked(nodes, mask, &scope);
        }
        let css_name = source.blend_mode().to_string();
        let blend = BlendMode::ALL
            .iter()
            .copied()
            .find(|mode| mode.css_name() == css_name)
            .unwrap_or_default();
        let mut opacity = source.opacity().get();
        if let [Node::Shape(index)] = nodes[..] {
            let shape = &mut self.drawing.shapes[index];
            if shape.fill.is_none() || shape.stroke.is_none() {
                shape.paints_mut().for_each(|paint| paint.fade(opacity));
                opacity = 1.0;
            }
        }
        if opacity == 1.0 && blend == BlendMode::Normal && !(isolated && source.should_isolate()) {
            return nodes;
        }
        vec![self.drawing.add_group(Group { children: nodes, blend, ..Group::default() }, opacity)]
    }

    fn clipped(&mut self, children: Vec<Node>, clip: &usvg::ClipPath, scope: &Scope) -> Vec<Node> {
        let inside = Scope {
            transform: scope.transform * affine(clip.transform()),
            in_clip: true,
            ..scope.clone()
        };
        let shapes = self.children(clip.root(), &inside);
        let node =
            self.drawing.add_group(Group { children, clip: Some(shapes), ..Group::default() }, 1.0);
        match clip.clip_path() {
            Some(outer) => self.clipped(vec![node], outer, scope),
            None => vec![node],
        }
    }

    fn masked(&mut self, children: Vec<Node>, mask: &usvg::Mask, scope: &Scope) -> Vec<Node> {
        let nodes = self.children(mask.root(), scope);
        let kind = match (mask.kind(), mask.color_interpolation()) {
            (usvg::MaskType::Alpha, _) => MaskKind::Alpha,
            (_, usvg::ColorInterpolation::SRGB) => MaskKind::Luminance,
            (_, usvg::ColorInterpolation::LinearRGB) => MaskKind::LinearLuminance,
        };
        let region = Shape {
            names: scope.names.clone(),
            contours: contours(
                &tiny_skia_path::PathBuilder::from_rect(mask.rect().to_rect()),
                scope.transform,
                true,
            ),
            fill: Some(Fill { paint: Paint::solid(Vec4::ONE), rule: FillRule::NonZero }),
            ..Shape::default()
        };
        let clip = self.is_near(&region).then(|| vec![self.drawing.add_shape(region)]);
        let node = self.drawing.add_group(
            Group { children, clip, mask: Some(Mask { kind, nodes }), ..Group::default() },
            1.0,
        );
        match mask.mask() {
            Some(outer) => self.masked(vec![node], outer, scope),
            None => vec![node],
        }
    }

    fn paint(
        &mut self,
        source: &usvg::Paint,
        opacity: usvg::Opacity,
        scope: &Scope,
    ) -> Option<Paint> {
        if let usvg::Paint::Pattern(pattern) = source {
            let say = |element: &str| {
                format!("{element}: patterns are not drawn, so this paint is left out")
            };
            self.warn(
                [scope.id, pattern.id()],
                say,
                "convert the pattern to paths, or use a colour or a gradient",
            );
        }
        paint::paint(source, opacity.get(), scope.transform)
    }

    fn shape(&mut self, path: &usvg::Path, outer: &Scope) -> Option<Node> {
        if !path.is_visible() || outer.transform.matrix2.determinant() == 0.0 {
            return None;
        }
        let scope = outer.named(path.id(), self.document);
        let fill = path.fill().and_then(|fill| {
            let rule = match fill.rule() {
                usvg::FillRule::NonZero => FillRule::NonZero,
                usvg::FillRule::EvenOdd => FillRule::EvenOdd,
            };
            let paint = if scope.in_clip {
                Paint::solid(Vec4::ONE)
            } else {
                self.paint(fill.paint(), fill.opacity(), &scope)?
            };
            Some(Fill { paint, rule })
        });
        let stroke = path.stroke().filter(|_| !scope.in_clip).and_then(|stroke| {
            Some(paint::stroke(
                stroke,
                self.paint(stroke.paint(), stroke.opacity(), &scope)?,
                scope.transform,
            ))
        });
        let shape = Shape {
            has_own_name: scope.names.len() > outer.names.len(),
            names: scope.names,
            field: None,
            contours: contours(path.data(), scope.transform, stroke.is_none()),
            stroke_behind: path.paint_order() == usvg::PaintOrder::StrokeAndFill,
            fill,
            stroke,
        };
        self.segments += shape.contours.iter().map(Contour::segment_count).sum::<usize>();
        if !self.is_near(&shape) {
            let say = |element: &str| {
                format!(
                    "{element}: a shape here reaches more than a million pages away, so it is not drawn"
                )
            };
            self.warn(
                [scope.id, ""],
                say,
                "look for a stray node, or a huge number in its path, transform or stroke",
            );
            return None;
        }
        let is_drawn =
            !shape.contours.is_empty() && (shape.fill.is_some() || shape.stroke.is_some());
        is_drawn.then(|| self.drawing.add_shape(shape))
    }

    fn is_near(&self, shape: &Shape) -> bool {
        let reach = self.drawing.page.size().max_element() * FARTHEST;
        let Rect { min, max } = self.drawing.page.grown(reach);
        let mut points = shape.contours.iter().flat_map(|contour| &contour.points);
        points.all(|point| point.cmpge(min).all() && point.cmple(max).all())
            && shape
                .stroke
                .as_ref()
                .is_none_or(|stroke| stroke.width < reach && stroke.pen.inverse().is_finite())
    }
}

/// A fill closes every contour, so where there is no stroke an open one is the same as a closed one.
fn contours(path: &tiny_skia_path::Path, transform: DAffine2, close_all: bool) -> Vec<Contour> {
    let place = |point: tiny_skia_path::Point| {
        transform.transform_point2(Vec2::new(point.x, point.y).as_dvec2()).as_vec2()
    };
    let mut contours: Vec<Contour> = Vec::new();
    for segment in path.segments() {
        match (segment, contours.last_mut()) {
            (PathSegment::MoveTo(to), _) => contours.push(Contour::starting_at(place(to))),
            (PathSegment::LineTo(to), Some(contour)) => contour.line_to(place(to)),
            (PathSegment::QuadTo(control, to), Some(contour)) => {
                contour.quad_to(place(control), place(to))
            }
            (PathSegment::CubicTo(first, second, to), Some(contour)) => {
                contour.points.extend([first, second, to].map(place))
            }
            (PathSegment::Close, Some(contour)) => contour.close(),
            (_, None) => {}
        }
    }
    contours.retain(|contour| contour.segment_count() > 0);
    if close_all {
        contours.iter_mut().for_each(Contour::close);
    }
    contours
}
