//! Where an artwork is opaque at every morph, roughly and from within.

use crate::drawing::{BlendMode, Contour, Drawing, FillRule, Node, Rect, Shape};
use glam::{IVec2, Vec2};

/// Cells along each side, so that a row is one word.
const SIDE: i32 = 64;
/// Only so many shapes count, the largest first.
const MOST_SHAPES: usize = 32;
/// In cells. What only touches a cell is not in it.
const TOUCH: f32 = 1e-3;

type Rows = [u64; SIDE as usize];

#[derive(Debug)]
pub(crate) struct Solid {
    pub bounds: Rect,
    rows: Rows,
}

/// The shapes that are painted as they are, with no clip, mask, fade or blend mode.
fn plain_shapes(nodes: &[Node], variants: &[Drawing], shapes: &mut Vec<usize>) {
    for node in nodes {
        match node {
            Node::Shape(index) => shapes.push(*index),
            Node::Group(group) => {
                let is_whole =
                    variants.iter().all(|variant| variant.opacities[group.opacity] >= 1.0);
                if is_whole
                    && group.clip.is_none()
                    && group.mask.is_none()
                    && group.blend == BlendMode::Normal
                {
                    plain_shapes(&group.children, variants, shapes);
                }
            }
        }
    }
}

fn is_opaque(shape: &Shape) -> bool {
    // A radial gradient may leave some of the plane clear.
    shape.fill.as_ref().is_some_and(|fill| {
        fill.paint.stops.iter().all(|stop| stop.color.w >= 1.0)
            && fill.paint.gradient.is_none_or(|gradient| !gradient.radial)
    })
}

/// The bits from one column up to another.
fn columns(first: i32, end: i32) -> u64 {
    let below =
        |column: i32| u64::MAX.checked_shr((SIDE - column.clamp(0, SIDE)) as u32).unwrap_or(0);
    below(end) & !below(first)
}

/// A contour's segment, or past its last the line that closes it.
fn segment_of(contour: &Contour, index: usize) -> [Vec2; 4] {
    if index < contour.segment_count() {
        return contour.segment(index);
    }
    let (from, to) = (contour.points[contour.points.len() - 1], contour.points[0]);
    [from, from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0), to]
}

impl Solid {
    /// The first `morphs` variants are the grid's, and the rest expressions. All have one style.
    pub fn new(variants: &[Drawing], morphs: usize) -> Self {
        let mut shapes = Vec::new();
        if let Some(first) = variants.first() {
            plain_shapes(&first.nodes, variants, &mut shapes);
        }
        shapes.retain(|index| variants.iter().all(|variant| is_opaque(&variant.shapes[*index])));
        let mut shapes = Vec::from_iter(
            shapes.into_iter().map(|index| (index, variants[0].shapes[index].hull())),
        );
        shapes
            .sort_by(|a, b| b.1.size().element_product().total_cmp(&a.1.size().element_product()));
        shapes.truncate(MOST_SHAPES);
        let bounds = shapes.iter().fold(Rect::EMPTY, |bounds, (_, hull)| bounds.union(*hull));
        let mut solid = Self { bounds, rows: [0; SIDE as usize] };
        if bounds.size().min_element() > 0.0 {
            for (index, _) in shapes {
                solid.add(
                    &Vec::from_iter(variants.iter().map(|variant| &variant.shapes[index])),
                    morphs,
                );
            }
        }
        solid
    }

    fn in_cells(&self, point: Vec2) -> Vec2 {
        (point - self.bounds.min) / self.bounds.size() * SIDE as f32
    }

    /// The first cell that a box of cells reaches into, and the one past the last.
    fn cells_of(area: Rect) -> [IVec2; 2] {
        [(area.min + TOUCH).floor().as_ivec2(), (area.max - TOUCH).ceil().as_ivec2()]
    }

    /// A cell that the outline passes through at no morph is inside at all of them, or at none.
    fn add(&mut self, shapes: &[&Shape], morphs: usize) {
        let mut passed: Rows = [0; SIDE as usize];
        // For each row, how the winding at the cells' middles changes at each column.
        let mut changes = [[0i32; SIDE as usize + 1]; SIDE as usize];
        for (index, first) in shapes[0].contours.iter().enumerate() {
            for segment in 0..=first.segment_count() {
                let curves = Vec::from_iter(shapes.iter().map(|shape| {
                    segment_of(&shape.contours[index], segment).map(|point| self.in_cells(point))
                }));
                let (mut length, mut bend) = (0.0f32, Vec2::ZERO);
                for [a, b, c, d] in &curves {
                    length = length.max(a.distance(*b) + b.distance(*c) + c.distance(*d));
                    bend = bend.max((a - 2.0 * b + c).abs()).max((b - 2.0 * c + d).abs());
                }
                let parts = (length.ceil() as usize).clamp(1, 4 * SIDE as usize);
                // The most that a part of a cubic strays from its chord.
                let sag = bend * 0.75 / (parts * parts) as f32;
                for part in 0..parts {
                    let ends = |curve: &[Vec2; 4]| {
                        [part, part + 1]
                            .map(|end| Contour::point_on(*curve, end as f32 / parts as f32))
                    };
                    let mut way: Rect = curves[..morphs].iter().flat_map(ends).collect();
                    for expression in &curves[morphs..] {
                        way = way.stretched(
                            ends(expression)
                                .into_iter()
                                .zip(ends(&curves[0]))
                                .map(|(to, from)| to - from)
                                .collect(),
                        );
                    }
                    let [low, high] =
                        Self::cells_of(Rect { min: way.min - sag, max: way.max + sag });
                    for row in low.y.max(0)..high.y.min(SIDE) {
                        passed[row as usize] |= columns(low.x, high.x);
                    }
                    let [from, to] = ends(&curves[0]);
                    let [first_row, end_row] = [from.y.min(to.y), from.y.max(to.y)]
                        .map(|y| ((y - 0.5).ceil() as i32).clamp(0, SIDE));
                    for row in first_row..end_row {
                        let x = from.x
                            + (row as f32 + 0.5 - from.y) / (to.y - from.y) * (to.x - from.x);
                        changes[row as usize][((x + 0.5) as usize).min(SIDE as usize)] +=
                            if to.y > from.y { 1 } else { -1 };
                    }
                }
            }
        }
        let is_even_odd =
            shapes[0].fill.as_ref().is_some_and(|fill| fill.rule == FillRule::EvenOdd);
        for ((row, changes), passed) in self.rows.iter_mut().zip(changes).zip(passed) {
            let mut winding = 0;
            for (column, change) in changes[..SIDE as usize].iter().enumerate() {
                winding += change;
                let is_inside = if is_even_odd { winding % 2 != 0 } else { winding != 0 };
                *row |= u64::from(is_inside) << column & !passed;
            }
        }
    }

    /// Whether all of an area is sure to be opaque.
    pub fn holds(&self, area: Rect) -> bool {
        let [low, high] =
            Self::cells_of(Rect { min: self.in_cells(area.min), max: self.in_cells(area.max) });
        let wanted = columns(low.x, high.x);
        let is_within =
            low.min_element() >= 0 && high.max_element() <= SIDE && low.cmplt(high).all();
        is_within
            && self.rows[low.y as usize..high.y as usize].iter().all(|row| row & wanted == wanted)
    }
}
