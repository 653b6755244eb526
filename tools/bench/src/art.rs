//! The figures that every renderer draws: a drawing, and a second one with its points bent.

use crate::Result;
use inkfolk::{
    Artwork, Character, Folders, Frame, Library, Rect,
    drawing::{
        Contour, Drawing, Fill, FillRule, Gradient, Group, Node, Paint, Shape, Spread, Stop,
    },
    glam::{Affine2, Mat2, UVec2, Vec2, Vec3, Vec4},
    kurbo::{self, PathEl, Shape as _},
    morph::Grid,
    svg,
};
use std::{path::Path, sync::Arc};

/// How far a point moves, as a share of the page.
const BEND: f32 = 0.03;

pub struct Figure {
    /// They have the same shapes, with the same segments.
    pub drawings: [Drawing; 2],
    pub artwork: Arc<Artwork>,
}

fn vector(point: kurbo::Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// Straight segments stay straight, as they do when an artist moves nodes.
fn contours(path: impl IntoIterator<Item = PathEl>, place: impl Fn(Vec2) -> Vec2) -> Vec<Contour> {
    let place = |point| place(vector(point));
    let mut contours: Vec<Contour> = Vec::new();
    for element in path {
        match (element, contours.last_mut()) {
            (PathEl::MoveTo(to), _) => contours.push(Contour::starting_at(place(to))),
            (PathEl::LineTo(to), Some(contour)) => contour.line_to(place(to)),
            (PathEl::QuadTo(control, to), Some(contour)) => {
                contour.quad_to(place(control), place(to))
            }
            (PathEl::CurveTo(a, b, to), Some(contour)) => {
                contour.points.extend([a, b, to].map(place))
            }
            (PathEl::ClosePath, Some(contour)) => contour.close(),
            (_, None) => {}
        }
    }
    contours
}

pub fn bent(drawing: &Drawing, amount: f32) -> Drawing {
    let (page, side) = (drawing.page, drawing.page.size().max_element());
    let bend = |point: Vec2| {
        let at = (point - page.min) / side;
        point + Vec2::new((at.y * 7.0).sin(), (at.x * 5.0 + 1.0).sin()) * (side * BEND * amount)
    };
    let mut bent = drawing.clone();
    bent.shapes.iter_mut().for_each(|shape| shape.contours = contours(shape.path(), bend));
    bent
}

impl Figure {
    pub fn new(drawing: Drawing) -> Self {
        let drawings = [bent(&drawing, 0.0), bent(&drawing, 1.0)];
        let (artwork, _) = Artwork::new(
            Grid::new(UVec2::ONE, vec![UVec2::ZERO, UVec2::X], true),
            drawings.to_vec(),
        );
        Self { drawings, artwork: Arc::new(artwork) }
    }

    /// Point by point, without the engine's matching.
    pub fn at(&self, weight: f32) -> Drawing {
        let mut drawing = self.drawings[0].clone();
        let ends = self.drawings[1]
            .shapes
            .iter()
            .flat_map(|shape| &shape.contours)
            .flat_map(|contour| &contour.points);
        let points = drawing
            .shapes
            .iter_mut()
            .flat_map(|shape| &mut shape.contours)
            .flat_map(|contour| &mut contour.points);
        points.zip(ends).for_each(|(point, end)| *point = point.lerp(*end, weight));
        drawing
    }

    /// The same figure with a gradient in every third fill, a quarter of its shapes clipped by an
    /// ellipse, and another quarter faded as a group.
    pub fn with_effects(&self) -> Self {
        let mut drawing = self.drawings[0].clone();
        for (index, shape) in drawing.shapes.iter_mut().enumerate().step_by(3) {
            let bounds = shape.outline_bounds();
            if let Some(fill) = shape
                .fill
                .as_mut()
                .filter(|fill| fill.paint.gradient.is_none() && bounds.size().min_element() > 0.0)
            {
                let stop = |offset: f32, shade: f32| Stop {
                    offset,
                    color: fill.paint.stops[0].color * Vec3::splat(shade).extend(1.0),
                    tint: None,
                };
                let radial = index % 2 == 1;
                let [start, end] =
                    if radial { [bounds.center(); 2] } else { [bounds.min, bounds.max] };
                let axes = Mat2::IDENTITY * bounds.size().length() * 0.5;
                let gradient =
                    Gradient { radial, spread: Spread::Pad, start, end, axes, inner_radius: 0.0 };
                fill.paint = Paint {
                    stops: vec![stop(0.0, 1.0), stop(0.6, 0.9), stop(1.0, 0.6)],
                    gradient: Some(gradient),
                };
            }
        }
        let (center, radii) =
            (drawing.page.center().as_dvec2(), drawing.page.size().as_dvec2() * 0.4);
        let ellipse = kurbo::Ellipse::new((center.x, center.y), (radii.x, radii.y), 0.0)
            .path_elements(radii.x * 1e-3)
            .chain([PathEl::ClosePath]);
        let fill = Some(Fill { paint: Paint::solid(Vec4::ONE), rule: FillRule::NonZero });
        let clip = Some(vec![drawing.add_shape(Shape {
            contours: contours(ellipse, |point| point),
            fill,
            ..Shape::default()
        })]);
        let quarter = drawing.nodes.len() / 4;
        let faded = drawing.nodes.split_off(3 * quarter);
        let clipped = drawing.nodes.split_off(2 * quarter);
        let groups = [
            (Group { children: clipped, clip, ..Group::default() }, 1.0),
            (Group { children: faded, ..Group::default() }, 0.7),
        ];
        let groups: Vec<Node> =
            groups.into_iter().map(|(group, opacity)| drawing.add_group(group, opacity)).collect();
        drawing.nodes.extend(groups);
        Self::new(drawing)
    }
}

/// Masks, and clips of more than one shape, are not within every peer's reach.
fn suits_all(nodes: &[Node]) -> bool {
    nodes.iter().all(|node| match node {
        Node::Shape(_) => true,
        Node::Group(group) => {
            group.mask.is_none()
                && matches!(group.clip.as_deref(), None | Some([Node::Shape(_)]))
                && suits_all(&group.children)
        }
    })
}

fn own_cast() -> Result<Vec<Drawing>> {
    let library = Library::open(&Folders::default())?;
    let races: Vec<&str> = library.catalog().races().collect();
    let draw = |seed: usize| {
        let (character, size) = (
            Character::random(&library, races[seed % races.len()], seed as u64)?,
            Vec2::splat(512.0),
        );
        let mut frame = Frame {
            view: character.bounds().fitted_into(Rect::new(Vec2::ZERO, size)),
            ..Frame::default()
        };
        character.draw(&mut frame, Affine2::IDENTITY, 0);
        frame.instances.edit(|instances| instances.retain(|instance| !instance.is_stencil));
        Ok(svg::read(frame.to_svg(size.as_uvec2()).as_bytes(), "cast", &mut Vec::new())?)
    };
    (0..24).map(draw).collect()
}

pub fn load(folder: Option<&Path>) -> Result<Vec<Arc<Figure>>> {
    let mut drawings = if folder.is_some() { Vec::new() } else { own_cast()? };
    if let Some(folder) = folder {
        let entries = std::fs::read_dir(folder)
            .map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
        let mut paths: Vec<_> = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg")))
            .collect();
        paths.sort();
        for path in paths {
            match svg::load(&path, &mut Vec::new()) {
                Ok(drawing) if suits_all(&drawing.nodes) && !drawing.nodes.is_empty() => {
                    drawings.push(drawing)
                }
                Ok(_) => eprintln!(
                    "left out {}: it is empty, or not every peer can draw its masks or clips",
                    path.display()
                ),
                Err(fault) => eprintln!("{}", fault.into_warning()),
            }
        }
    }
    if drawings.is_empty() {
        return Err("there are no figures to draw".into());
    }
    Ok(drawings.into_iter().map(Figure::new).map(Arc::new).collect())
}
