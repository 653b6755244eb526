//! The one normalised form of a picture: cubic outlines in the picture's own units, with their
//! paints, in a tree that holds only the groups that change how they are composited.

mod angle;
mod color;
mod contour;
mod name;
mod paint;
mod rect;
mod tree;

pub(crate) use angle::{ROUNDER, angle_between, angle_of, unit_vector};
pub use color::Color;
pub use contour::Contour;
pub use name::Name;
pub use paint::{Cap, Dashes, Fill, FillRule, Gradient, Join, Paint, Spread, Stop, Stroke};
pub use rect::Rect;
pub use tree::{BlendMode, Group, Mask, MaskKind, Node};
pub(crate) use {
    paint::{largest_scale, level_of, stroke_extent, symmetric_part},
    tree::{Role, visit_shapes},
};

#[cfg(feature = "vulkan")]
pub(crate) use paint::LONGEST_MITER;

use glam::Vec2;
use kurbo::Shape as _;
use std::sync::Arc;

/// A picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// What its file shows, in its own units.
    pub page: Rect,
    /// The size that its file gives the page, in pixels.
    pub size: Vec2,
    /// Every shape, including those of clips and masks.
    pub shapes: Vec<Shape>,
    /// The opacity of each [`Group`].
    pub opacities: Vec<f32>,
    /// What is painted, back to front.
    pub nodes: Vec<Node>,
}

/// An outline with its fill and stroke.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    /// The names of the groups around it, outermost first, and then its own if it has one.
    pub names: Arc<[Name]>,
    /// Its last name is its own, not a group's.
    pub has_own_name: bool,
    /// The field that recolours it.
    pub field: Option<Arc<str>>,
    /// Its subpaths.
    pub contours: Vec<Contour>,
    /// Its fill.
    pub fill: Option<Fill>,
    /// Its stroke.
    pub stroke: Option<Stroke>,
    /// The stroke is painted behind the fill.
    pub stroke_behind: bool,
}

impl Shape {
    /// Its own name, or else its nearest named group's.
    pub fn name(&self) -> Option<&str> {
        self.names.last().map(Name::as_str)
    }

    /// Whether it, or a group around it, has this name.
    pub fn is_in(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.is(name))
    }

    /// Its outline.
    pub fn path(&self) -> kurbo::BezPath {
        self.contours
            .iter()
            .flat_map(|contour| contour.as_drawn().elements().collect::<Vec<_>>())
            .collect()
    }

    /// The bounds of its outline, without the stroke.
    pub fn outline_bounds(&self) -> Rect {
        if self.contours.is_empty() { Rect::EMPTY } else { self.path().bounding_box().into() }
    }

    /// The bounds of its control points, which hold its outline.
    pub(crate) fn hull(&self) -> Rect {
        self.contours.iter().flat_map(|contour| &contour.points).copied().collect()
    }

    /// The bounds of its fill and stroke under a transform.
    fn painted_bounds(&self, transform: glam::Affine2) -> Rect {
        let affine = |m: glam::Affine2| kurbo::Affine::new(m.to_cols_array().map(f64::from));
        let mut bounds = Rect::EMPTY;
        if self.fill.as_ref().is_some_and(|fill| fill.paint.is_visible()) {
            let solid = self.contours.iter().filter(|contour| contour.weight > 0.0);
            let path: kurbo::BezPath = solid.flat_map(Contour::elements).collect();
            bounds = (affine(transform) * path).bounding_box().into();
        }
        if let Some(stroke) =
            self.stroke.as_ref().filter(|stroke| stroke.width > 0.0 && stroke.paint.is_visible())
        {
            let pen = affine(glam::Affine2::from_mat2(stroke.pen));
            for contour in self.contours.iter().filter(|contour| contour.weight > 0.0) {
                let width = f64::from(stroke.width * contour.weight);
                let style = kurbo::Stroke { width, ..stroke.undashed_style() };
                let path = contour.elements().map(|element| pen.inverse() * element);
                let outline = kurbo::stroke(path, &style, &Default::default(), width * 0.05);
                if !outline.is_empty() {
                    bounds =
                        bounds.union((affine(transform) * pen * outline).bounding_box().into());
                }
            }
        }
        bounds
    }

    pub(crate) fn paints(&self) -> impl Iterator<Item = &Paint> {
        let fill = self.fill.as_ref().map(|fill| &fill.paint);
        fill.into_iter().chain(self.stroke.as_ref().map(|stroke| &stroke.paint))
    }

    /// Its fill's paint and its stroke's.
    pub fn paints_mut(&mut self) -> impl Iterator<Item = &mut Paint> {
        let fill = self.fill.as_mut().map(|fill| &mut fill.paint);
        fill.into_iter().chain(self.stroke.as_mut().map(|stroke| &mut stroke.paint))
    }
}

impl Drawing {
    /// The bounds of what it paints, under a transform.
    pub fn bounds(&self, transform: glam::Affine2) -> Rect {
        self.bounds_of(&self.nodes, transform)
    }

    /// The greatest y of what it paints under a transform, or `floor` if that is greater.
    pub(crate) fn lowest(&self, transform: glam::Affine2, floor: f32) -> f32 {
        let reach = |node: &Node| match node {
            Node::Shape(index) => {
                let shape = &self.shapes[*index];
                shape.hull().grown(stroke_extent([shape].into_iter())).transformed(transform).max.y
            }
            Node::Group(_) => f32::MAX,
        };
        let mut nodes = Vec::from_iter(self.nodes.iter().map(|node| (reach(node), node)));
        nodes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut lowest = floor;
        for (reach, node) in nodes {
            if reach > lowest {
                let bounds = self.bounds_of(std::slice::from_ref(node), transform);
                lowest = if bounds.is_empty() { lowest } else { lowest.max(bounds.max.y) };
            }
        }
        lowest
    }

    fn bounds_of(&self, nodes: &[Node], transform: glam::Affine2) -> Rect {
        let bounds = nodes.iter().map(|node| match node {
            Node::Shape(index) => self.shapes[*index].painted_bounds(transform),
            Node::Group(group) => {
                let limits = group.clip.iter().chain(group.mask.as_ref().map(|mask| &mask.nodes));
                let content = self.bounds_of(&group.children, transform);
                limits.fold(content, |bounds, limit| {
                    bounds.intersection(self.bounds_of(limit, transform))
                })
            }
        });
        bounds.fold(Rect::EMPTY, Rect::union)
    }

    /// The same picture with only some of its painted shapes.
    pub fn filtered(&self, keep: impl Fn(&Shape) -> bool) -> Self {
        let mut kept = Self { page: self.page, size: self.size, ..Self::default() };
        kept.nodes = kept.adopt(self, &self.nodes, &keep);
        kept
    }

    fn adopt(&mut self, other: &Self, nodes: &[Node], keep: &dyn Fn(&Shape) -> bool) -> Vec<Node> {
        let mut adopted = Vec::new();
        for node in nodes {
            match node {
                Node::Shape(index) if keep(&other.shapes[*index]) => {
                    adopted.push(self.add_shape(other.shapes[*index].clone()))
                }
                Node::Shape(_) => {}
                Node::Group(group) => {
                    let children = self.adopt(other, &group.children, keep);
                    if !children.is_empty() {
                        let mut whole = |nodes: &[Node]| self.adopt(other, nodes, &|_| true);
                        let clip = group.clip.as_deref().map(&mut whole);
                        let mask = group
                            .mask
                            .as_ref()
                            .map(|mask| Mask { kind: mask.kind, nodes: whole(&mask.nodes) });
                        let opacity = other.opacities[group.opacity];
                        adopted.push(
                            self.add_group(Group { children, clip, mask, ..**group }, opacity),
                        );
                    }
                }
            }
        }
        adopted
    }

    /// Stores a shape, and returns the node to put in the tree.
    pub fn add_shape(&mut self, shape: Shape) -> Node {
        self.shapes.push(shape);
        Node::Shape(self.shapes.len() - 1)
    }

    /// Stores a group's opacity, and returns the node to put in the tree.
    pub fn add_group(&mut self, group: Group, opacity: f32) -> Node {
        self.opacities.push(opacity);
        Node::Group(Box::new(Group { opacity: self.opacities.len() - 1, ..group }))
    }
}
