//! Drawings to SVG text.

use crate::drawing::{
    BlendMode, Cap, Color, Contour, Drawing, FillRule, Group, Join, MaskKind, Node, Paint, Rect,
    Shape, Spread, Stroke,
};
use glam::{Affine2, Mat2, UVec2, Vec2, Vec4};
use kurbo::PathEl;
use rustc_hash::FxHashMap;
use xmlwriter::XmlWriter;

/// Writes drawings, back to front, as one plain SVG file.
pub struct Writer {
    xml: XmlWriter,
    /// How often each id has been given out.
    ids: FxHashMap<String, usize>,
}

fn numbers(values: impl IntoIterator<Item = f32>) -> String {
    values.into_iter().map(|value| (value + 0.0).to_string()).collect::<Vec<_>>().join(" ")
}

fn path_data<'a>(contours: impl IntoIterator<Item = &'a Contour>, transform: Mat2) -> String {
    let point = |p: kurbo::Point| (transform * Vec2::new(p.x as f32, p.y as f32)).to_array();
    let mut data = String::new();
    for contour in contours {
        data.extend(contour.as_drawn().elements().map(|element| match element {
            PathEl::MoveTo(to) => format!("M{}", numbers(point(to))),
            PathEl::LineTo(to) => format!("L{}", numbers(point(to))),
            PathEl::QuadTo(a, b) => format!("Q{}", numbers([a, b].into_iter().flat_map(point))),
            PathEl::CurveTo(a, b, c) => {
                format!("C{}", numbers([a, b, c].into_iter().flat_map(point)))
            }
            PathEl::ClosePath => "Z".to_owned(),
        }));
    }
    data
}

/// A paint as two attribute values: the colour or reference, and the opacity.
type PaintValues = (String, f32);

impl Writer {
    /// Starts a file that shows `view` at `size` pixels.
    pub fn new(view: Rect, size: UVec2, background: Color) -> Self {
        let options =
            xmlwriter::Options { indent: xmlwriter::Indent::Spaces(2), ..Default::default() };
        let mut writer = Self { xml: XmlWriter::new(options), ids: FxHashMap::default() };
        writer.xml.start_element("svg");
        writer.xml.write_attribute("xmlns", "http://www.w3.org/2000/svg");
        writer.xml.write_attribute("width", &size.x);
        writer.xml.write_attribute("height", &size.y);
        writer.xml.write_attribute(
            "viewBox",
            &numbers([view.min.x, view.min.y, view.size().x, view.size().y]),
        );
        if (view.size().normalize() - size.as_vec2().normalize()).length() > 1e-5 {
            writer.xml.write_attribute("preserveAspectRatio", "none");
        }
        if background.0[3] > 0 {
            writer.xml.start_element("rect");
            writer.region(view);
            writer.paint_attributes("fill", Some(solid(background.into())));
            writer.xml.end_element();
        }
        writer
    }

    /// Adds a drawing in front of those before it.
    pub fn add(&mut self, drawing: &Drawing, transform: Affine2, opacity: f32) {
        self.xml.start_element("g");
        self.transform("transform", transform);
        self.number("opacity", opacity, 1.0);
        if drawing.nodes.iter().any(Node::blends) {
            self.xml.write_attribute("style", "isolation:isolate");
        }
        self.nodes(drawing, &drawing.nodes);
        self.xml.end_element();
    }

    /// The same, but it shows only inside the fills and strokes of `stencil`, which holds no groups.
    pub(crate) fn add_through(
        &mut self,
        stencil: (Drawing, Affine2),
        drawing: &Drawing,
        transform: Affine2,
        opacity: f32,
    ) {
        let (mut stencil, placing) = stencil;
        let is_stroked = stencil.shapes.iter().any(|shape| shape.stroke.is_some());
        // A clip keeps sharp in more programs, but only a mask can hold a stroke.
        let element = if is_stroked { "mask" } else { "clipPath" };
        self.xml.start_element(element);
        let id = self.id("stencil");
        if is_stroked {
            for paint in stencil.shapes.iter_mut().flat_map(Shape::paints_mut) {
                *paint = Paint::solid(Vec4::ONE.with_w(paint.is_visible().into()));
            }
            self.mask_region(stencil.bounds(placing));
            self.add(&stencil, placing, 1.0);
        } else {
            self.transform("transform", placing);
            for shape in &stencil.shapes {
                if shape.fill.as_ref().is_some_and(|fill| fill.paint.is_visible()) {
                    self.clip_shape(shape, None);
                }
            }
        }
        self.xml.end_element();
        self.xml.start_element("g");
        self.reference(if is_stroked { "mask" } else { "clip-path" }, Some(id));
        self.add(drawing, transform, opacity);
        self.xml.end_element();
    }

    /// The file's text.
    pub fn finish(self) -> String {
        self.xml.end_document()
    }

    /// Writes an id that no other element has, made of characters that need no escaping anywhere.
    fn id(&mut self, wanted: &str) -> String {
        let mut id: String =
            wanted.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        if !id.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            id.insert(0, '_');
        }
        let stem = id.clone();
        while self.ids.contains_key(&id) {
            let count = self.ids.entry(stem.clone()).or_default();
            *count += 1;
            id = format!("{stem}-{count}");
        }
        self.ids.insert(id.clone(), 1);
        self.xml.write_attribute("id", &id);
        id
    }

    fn number(&mut self, name: &str, value: f32, default: f32) {
        if value != default {
            self.xml.write_attribute(name, &value);
        }
    }

    fn point(&mut self, names: [&str; 2], point: Vec2) {
        self.xml.write_attribute(names[0], &point.x);
        self.xml.write_attribute(names[1], &point.y);
    }

    fn region(&mut self, rect: Rect) {
        self.point(["x", "y"], rect.min);
        self.point(["width", "height"], rect.size());
    }

    fn mask_region(&mut self, reach: Rect) {
        self.xml.write_attribute("maskUnits", "userSpaceOnUse");
        self.region(if reach.is_empty() {
            Rect::new(Vec2::ZERO, Vec2::ONE)
        } else {
            reach.grown(reach.size().max_element() * 0.1)
        });
    }

    fn transform(&mut self, name: &str, transform: Affine2) {
        if transform != Affine2::IDENTITY {
            self.xml
                .write_attribute(name, &format!("matrix({})", numbers(transform.to_cols_array())));
        }
    }

    fn reference(&mut self, name: &str, id: Option<String>) {
        if let Some(id) = id {
            self.xml.write_attribute(name, &format!("url(#{id})"));
        }
    }

    fn nodes(&mut self, drawing: &Drawing, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Shape(index) => self.shape(&drawing.shapes[*index]),
                Node::Group(group) => self.group(drawing, group),
            }
        }
    }

    fn group(&mut self, drawing: &Drawing, group: &Group) {
        let clip = group.clip.as_ref().map(|nodes| self.clip(drawing, nodes, None));
        let mask = group.mask.as_ref().map(|mask| {
            self.xml.start_element("mask");
            let id = self.id("mask");
            self.mask_region(drawing.bounds(Affine2::IDENTITY).union(drawing.page));
            match mask.kind {
                MaskKind::Alpha => self.xml.write_attribute("style", "mask-type:alpha"),
                MaskKind::LinearLuminance => {
                    self.xml.write_attribute("color-interpolation", "linearRGB")
                }
                MaskKind::Luminance => {}
            }
            self.nodes(drawing, &mask.nodes);
            self.xml.end_element();
            id
        });
        self.xml.start_element("g");
        self.number("opacity", drawing.opacities[group.opacity], 1.0);
        self.reference("clip-path", clip);
        self.reference("mask", mask);
        if group.blend != BlendMode::Normal {
            self.xml
                .write_attribute("style", &format!("mix-blend-mode:{}", group.blend.css_name()));
        } else if group.children.iter().any(Node::blends) {
            self.xml.write_attribute("style", "isolation:isolate");
        }
        self.nodes(drawing, &group.children);
        self.xml.end_element();
    }

    /// Writes a clip that is itself clipped by `within`, and returns its id.
    fn clip(&mut self, drawing: &Drawing, nodes: &[Node], within: Option<String>) -> String {
        let mut shapes = Vec::new();
        self.gather_clip(drawing, nodes, None, &mut shapes);
        self.xml.start_element("clipPath");
        let id = self.id("clip");
        self.reference("clip-path", within);
        for (shape, clip) in shapes {
            self.clip_shape(shape, clip);
        }
        self.xml.end_element();
        id
    }

    fn clip_shape(&mut self, shape: &Shape, within: Option<String>) {
        self.xml.start_element("path");
        self.xml.write_attribute("d", &path_data(&shape.contours, Mat2::IDENTITY));
        if shape.fill.as_ref().is_some_and(|fill| fill.rule == FillRule::EvenOdd) {
            self.xml.write_attribute("clip-rule", "evenodd");
        }
        self.reference("clip-path", within);
        self.xml.end_element();
    }

    /// A <clipPath> cannot hold groups, so each shape takes its groups' clips itself.
    fn gather_clip<'a>(
        &mut self,
        drawing: &'a Drawing,
        nodes: &[Node],
        within: Option<String>,
        out: &mut Vec<(&'a Shape, Option<String>)>,
    ) {
        for node in nodes {
            match node {
                Node::Shape(index) => out.push((&drawing.shapes[*index], within.clone())),
                Node::Group(group) => {
                    let own =
                        group.clip.as_ref().map(|nodes| self.clip(drawing, nodes, within.clone()));
                    self.gather_clip(drawing, &group.children, own.or(within.clone()), out);
                }
            }
        }
    }

    /// A stroke is written in the space of its pen, and once for each width that its contours have.
    fn shape(&mut self, shape: &Shape) {
        let fill = shape.fill.as_ref().filter(|fill| fill.paint.is_visible());
        let stroke =
            shape.stroke.as_ref().filter(|stroke| stroke.width > 0.0 && stroke.paint.is_visible());
        let mut weights: Vec<f32> = shape
            .contours
            .iter()
            .map(|contour| contour.weight)
            .filter(|weight| *weight > 0.0)
            .collect();
        weights.sort_by(f32::total_cmp);
        weights.dedup();
        match (stroke, &weights[..]) {
            (None, _) | (_, []) if fill.is_some() => self.path(shape, None, true, None),
            (None, _) => {}
            (Some(stroke), [weight]) if !shape.stroke_behind => {
                self.path(shape, Some(*weight), fill.is_some(), Some(stroke))
            }
            (Some(stroke), _) => {
                for behind in [true, false] {
                    if behind == shape.stroke_behind {
                        self.strokes(shape, stroke, &weights);
                    } else if fill.is_some() {
                        self.path(shape, None, true, None);
                    }
                }
            }
        }
    }

    /// Strokes of several widths are faded as one, so that they are painted once where they overlap.
    fn strokes(&mut self, shape: &Shape, stroke: &Stroke, weights: &[f32]) {
        let mut stroke = stroke.clone();
        let opacity = stroke.paint.stops.iter().map(|stop| stop.color.w).fold(0.0, f32::max);
        stroke.paint.fade(opacity.recip());
        self.xml.start_element("g");
        self.number("opacity", opacity, 1.0);
        weights.iter().for_each(|weight| self.path(shape, Some(*weight), false, Some(&stroke)));
        self.xml.end_element();
    }

    fn path(&mut self, shape: &Shape, weight: Option<f32>, filled: bool, stroke: Option<&Stroke>) {
        let pen = stroke.map_or(Mat2::IDENTITY, |stroke| stroke.pen);
        let fill = shape.fill.as_ref().filter(|_| filled);
        let fill_paint = fill.map(|fill| self.paint(&fill.paint, pen));
        let stroke_paint = stroke.map(|stroke| self.paint(&stroke.paint, pen));
        self.xml.start_element("path");
        if let Some(name) = shape.name() {
            self.id(name);
        }
        self.transform("transform", Affine2::from_mat2(pen));
        let contours = shape.contours.iter().filter(|contour| {
            weight.map_or(contour.weight > 0.0, |weight| contour.weight == weight)
        });
        self.xml.write_attribute("d", &path_data(contours, pen.inverse()));
        self.paint_attributes("fill", fill_paint);
        if fill.is_some_and(|fill| fill.rule == FillRule::EvenOdd) {
            self.xml.write_attribute("fill-rule", "evenodd");
        }
        if let Some(stroke) = stroke {
            self.paint_attributes("stroke", stroke_paint);
            self.stroke_attributes(stroke, weight.unwrap_or(1.0));
        }
        self.xml.end_element();
    }

    fn stroke_attributes(&mut self, stroke: &Stroke, weight: f32) {
        self.number("stroke-width", stroke.width * weight, 1.0);
        self.number("stroke-miterlimit", stroke.miter_limit, 4.0);
        match stroke.join {
            Join::Miter => {}
            Join::MiterClip => self.xml.write_attribute("stroke-linejoin", "miter-clip"),
            Join::Round => self.xml.write_attribute("stroke-linejoin", "round"),
            Join::Bevel => self.xml.write_attribute("stroke-linejoin", "bevel"),
        }
        match stroke.cap {
            Cap::Butt => {}
            Cap::Round => self.xml.write_attribute("stroke-linecap", "round"),
            Cap::Square => self.xml.write_attribute("stroke-linecap", "square"),
        }
        if let Some(dashes) = stroke.dashes.as_ref().filter(|dashes| !dashes.is_solid) {
            self.xml.write_attribute(
                "stroke-dasharray",
                &numbers(dashes.lengths.iter().flat_map(Vec2::to_array)),
            );
            self.number("stroke-dashoffset", dashes.offset, 0.0);
        }
    }

    fn paint_attributes(&mut self, name: &str, paint: Option<PaintValues>) {
        let (value, opacity) = paint.unwrap_or(("none".to_owned(), 1.0));
        self.xml.write_attribute(name, &value);
        self.number(&format!("{name}-opacity"), opacity, 1.0);
    }

    /// Writes the paint's gradient, if it has one, for a path under the transform `pen`.
    fn paint(&mut self, paint: &Paint, pen: Mat2) -> PaintValues {
        let Some(gradient) = paint.gradient else { return solid(paint.stops[0].color) };
        self.xml.start_element(if gradient.radial { "radialGradient" } else { "linearGradient" });
        let id = self.id("gradient");
        self.xml.write_attribute("gradientUnits", "userSpaceOnUse");
        let mut space = Affine2::IDENTITY;
        if gradient.radial {
            space = Affine2::from_mat2_translation(gradient.axes, gradient.end);
            self.point(["cx", "cy"], Vec2::ZERO);
            self.point(["fx", "fy"], gradient.axes.inverse() * (gradient.start - gradient.end));
            self.xml.write_attribute("r", "1");
            self.number("fr", gradient.inner_radius, 0.0);
        } else {
            self.point(["x1", "y1"], gradient.start);
            self.point(["x2", "y2"], gradient.end);
        }
        self.transform("gradientTransform", Affine2::from_mat2(pen.inverse()) * space);
        match gradient.spread {
            Spread::Pad => {}
            Spread::Reflect => self.xml.write_attribute("spreadMethod", "reflect"),
            Spread::Repeat => self.xml.write_attribute("spreadMethod", "repeat"),
        }
        for stop in &paint.stops {
            let (color, opacity) = solid(stop.color);
            self.xml.start_element("stop");
            self.xml.write_attribute("offset", &stop.offset);
            self.xml.write_attribute("stop-color", &color);
            self.number("stop-opacity", opacity, 1.0);
            self.xml.end_element();
        }
        self.xml.end_element();
        (format!("url(#{id})"), 1.0)
    }
}

fn solid(color: Vec4) -> PaintValues {
    (Color::from(color.with_w(1.0)).to_string(), (color.w * 1e4).round() / 1e4)
}
