//! Curves to polylines, at parameters that suit every variant and so every blend of them.

use super::junctions::Junctions;
use crate::drawing::Contour;
use glam::Vec2;
use lyon::geom::{CubicBezierSegment, point};

/// Even at the deepest zoom, one curve becomes no more edges than this.
const MOST_EDGES: f64 = 1024.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    /// The outline has a corner here in some variant.
    pub corner: bool,
    /// Simplifying may neither drop nor move it.
    pub pinned: bool,
    /// It is one of the artist's nodes.
    pub node: bool,
}

/// One polyline in every variant. A closed one ends with its first vertex again.
#[derive(Clone)]
pub(super) struct Polyline {
    pub variants: usize,
    /// Vertex by vertex, then variant by variant.
    pub points: Vec<Vec2>,
    pub marks: Vec<Mark>,
}

impl Polyline {
    pub fn new(variants: usize) -> Self {
        Self { variants, points: Vec::new(), marks: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.marks.len()
    }

    pub fn vertex(&self, index: usize) -> &[Vec2] {
        &self.points[index * self.variants..][..self.variants]
    }

    pub fn points_of(&self, variant: usize) -> impl Iterator<Item = Vec2> + Clone {
        self.points[variant..].iter().step_by(self.variants).copied()
    }

    pub fn length(&self, variant: usize) -> f32 {
        let points = self.points_of(variant);
        points.clone().zip(points.skip(1)).map(|(from, to)| from.distance(to)).sum()
    }

    /// What it encloses, signed by its direction.
    pub fn area(&self, variant: usize) -> f32 {
        let points = self.points_of(variant).map(|point| point - self.points[variant]);
        points.clone().zip(points.skip(1)).map(|(from, to)| 0.5 * from.perp_dot(to)).sum()
    }

    pub fn push(&mut self, mark: Mark, point: impl Fn(usize) -> Vec2) {
        self.points.extend((0..self.variants).map(point));
        self.marks.push(mark);
    }
}

pub(super) struct Flattening<'a> {
    pub tolerance: f32,
    /// For a stroke wide enough to show it: the largest angle by which an edge at a corner or an
    /// end may differ from the curve.
    pub corner_angle: Option<f32>,
    pub junctions: &'a Junctions,
}

/// A handle a thousandth as long as its segment is a slip of the hand, and gives no direction.
fn start_direction([a, b, c, d]: [Vec2; 4]) -> Vec2 {
    let least = (d - a).length_squared() * 1e-6;
    [b - a, c - a, d - a]
        .into_iter()
        .find(|direction| direction.length_squared() > least)
        .unwrap_or(Vec2::ZERO)
}

fn backward([a, b, c, d]: [Vec2; 4]) -> [Vec2; 4] {
    [d, c, b, a]
}

fn differ(a: Vec2, b: Vec2, angle: f32) -> bool {
    a.dot(b) <= 0.0 || a.perp_dot(b).abs() > angle * a.dot(b)
}

impl Flattening<'_> {
    pub fn polyline(&self, contours: &[&Contour], closed: bool) -> Polyline {
        let is_point = |index: &usize| {
            contours.iter().all(|contour| contour.segment(*index) == [contour.points[3 * index]; 4])
        };
        let segments: Vec<usize> =
            (0..contours[0].segment_count()).filter(|index| !is_point(index)).collect();
        let has_gap =
            contours.iter().any(|contour| contour.points.first() != contour.points.last());
        let is_corner = |before: usize, after: usize| {
            contours.iter().any(|contour| {
                differ(
                    -start_direction(backward(contour.segment(before))),
                    start_direction(contour.segment(after)),
                    0.02,
                )
            })
        };
        let node = |corner: bool, at: Vec2| Mark {
            corner,
            pinned: (corner && self.corner_angle.is_some()) || self.junctions.contains(at),
            node: true,
        };
        let seam = match (segments.first(), segments.last()) {
            (Some(first), Some(last)) if closed && !has_gap => {
                node(is_corner(*last, *first), contours[0].points[0])
            }
            _ => Mark { corner: true, pinned: true, node: true },
        };

        let mut line = Polyline::new(contours.len());
        line.push(seam, |variant| contours[variant].points[0]);
        let mut parameters = Vec::new();
        for (position, &index) in segments.iter().enumerate() {
            let curves = || contours.iter().map(|contour| contour.segment(index));
            let end = segments.get(position + 1).map_or(seam, |next| {
                node(is_corner(index, *next), contours[0].points[3 * index + 3])
            });
            parameters.clear();
            self.even_parameters(curves(), &mut parameters);
            if let Some(angle) = self.corner_angle {
                let first = parameters.first().map_or(0.5, |(t, _)| *t);
                if line.marks[line.len() - 1].corner {
                    parameters.extend(closing_in(curves(), first, angle).map(|t| (t, true)));
                }
                if end.corner {
                    parameters.extend(
                        closing_in(curves().map(backward), first, angle).map(|t| (1.0 - t, true)),
                    );
                }
                parameters.sort_by(|a, b| a.0.total_cmp(&b.0));
                parameters.dedup_by(|a, b| (a.0 - b.0 < 1e-5).then(|| b.1 |= a.1).is_some());
            }
            for &(t, pinned) in &parameters {
                line.push(Mark { pinned, ..Mark::default() }, |variant| {
                    Contour::point_on(contours[variant].segment(index), t)
                });
            }
            line.push(end, |variant| contours[variant].points[3 * index + 3]);
        }
        if (closed && has_gap) || segments.is_empty() {
            line.push(seam, |variant| contours[variant].points[0]);
        }
        line
    }

    /// lyon cuts a curve evenly, by how hard it bends. No blend bends harder than the variant that
    /// bends hardest, so that one's cuts serve all.
    fn even_parameters(&self, curves: impl Iterator<Item = [Vec2; 4]>, out: &mut Vec<(f32, bool)>) {
        let bend = |[a, b, c, d]: &[Vec2; 4]| {
            (*a - 2.0 * *b + *c).length_squared().max((*b - 2.0 * *c + *d).length_squared())
        };
        let Some(hardest) = curves.max_by(|a, b| bend(a).total_cmp(&bend(b))) else { return };
        let [from, ctrl1, ctrl2, to] = hardest.map(|p| point(f64::from(p.x), f64::from(p.y)));
        let finest = f64::from(bend(&hardest)).sqrt() / (MOST_EDGES * MOST_EDGES);
        let tolerance = f64::from(self.tolerance).max(finest).max(1e-30);
        CubicBezierSegment { from, ctrl1, ctrl2, to }.for_each_flattened_with_t(
            tolerance,
            &mut |_, range| {
                if range.start > 0.0 {
                    out.push((range.start as f32, false));
                }
            },
        );
    }
}

/// Halves `first` until the chord from the curve's start runs along the curve in every variant.
fn closing_in(
    curves: impl Iterator<Item = [Vec2; 4]> + Clone,
    first: f32,
    angle: f32,
) -> impl Iterator<Item = f32> {
    const MOST_HALVINGS: usize = 8;
    let strays = move |t: f32| {
        curves.clone().any(|curve| {
            let chord = Contour::point_on(curve, t) - curve[0];
            // A chord much shorter than this has no direction left in single precision.
            chord.length() > curve[0].length() * 1e-4
                && differ(start_direction(curve), chord, angle)
        })
    };
    let start = strays((2.0 * first).min(1.0)).then_some(first);
    std::iter::successors(start, move |t| strays(*t).then_some(t * 0.5)).take(MOST_HALVINGS)
}
