use glam::Vec2;
use kurbo::PathEl;
use std::borrow::Cow;

/// A run of cubic Bézier segments.
#[derive(Clone, Debug, PartialEq)]
pub struct Contour {
    /// The start, then three points for each segment. A closed contour ends where it starts.
    pub points: Vec<Vec2>,
    /// Its ends are joined.
    pub closed: bool,
    /// Its share of the stroke's width: 1, or less while a morph grows it from nothing.
    pub weight: f32,
    /// Matching turned it round, and its own direction matters to the fill or the dashes.
    pub(crate) reversed: bool,
    /// The segment at which its dashes start, if matching moved its start.
    pub(crate) origin: usize,
}

impl Contour {
    /// A contour that has no segments yet.
    pub fn starting_at(start: Vec2) -> Self {
        Self { points: vec![start], closed: false, weight: 1.0, reversed: false, origin: 0 }
    }

    fn end(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }

    /// Adds a straight segment.
    pub fn line_to(&mut self, to: Vec2) {
        let from = self.end();
        self.points.extend([from + (to - from) / 3.0, to + (from - to) / 3.0, to]);
    }

    /// Adds a quadratic segment.
    pub fn quad_to(&mut self, control: Vec2, to: Vec2) {
        let from = self.end();
        self.points.extend([control + (from - control) / 3.0, control + (to - control) / 3.0, to]);
    }

    /// Joins its ends, with a straight segment if they are apart.
    pub fn close(&mut self) {
        if self.end() != self.points[0] || self.points.len() == 1 {
            self.line_to(self.points[0]);
        }
        self.closed = true;
    }

    pub(crate) fn segment_count(&self) -> usize {
        self.points.len() / 3
    }

    pub(crate) fn segment(&self, index: usize) -> [Vec2; 4] {
        std::array::from_fn(|point| self.points[3 * index + point])
    }

    pub(crate) fn point_on([a, b, c, d]: [Vec2; 4], t: f32) -> Vec2 {
        let s = 1.0 - t;
        (a * (s * s * s) + d * (t * t * t)) + (b * s + c * t) * (3.0 * s * t)
    }

    /// What it encloses with its ends joined. Positive if it runs clockwise.
    pub(crate) fn area(&self) -> f32 {
        let swept = |index: usize| {
            let [a, b, c, d] = self.segment(index).map(|point| point - self.points[0]);
            a.perp_dot(6.0 * b + 3.0 * c + d) + 3.0 * b.perp_dot(c + d) + 6.0 * c.perp_dot(d)
        };
        (0..self.segment_count()).map(swept).sum::<f32>() / 20.0
    }

    /// Its points in the direction and from the start that `model`, a matching contour, was drawn with.
    pub(crate) fn ordered_like(&self, model: &Self) -> Cow<'_, Self> {
        if !model.reversed && model.origin == 0 {
            return Cow::Borrowed(self);
        }
        let (before, after) = self.points.split_at(3 * model.origin);
        let mut points = after.to_vec();
        if model.origin > 0 {
            points.extend(&before[1..]);
            points.push(after[0]);
        }
        if model.reversed {
            points.reverse();
        }
        Cow::Owned(Self { points, reversed: false, origin: 0, ..*self })
    }

    pub(crate) fn as_drawn(&self) -> Cow<'_, Self> {
        self.ordered_like(self)
    }

    /// Its path. Segments that are straight come out as lines.
    pub(crate) fn elements(&self) -> impl Iterator<Item = PathEl> + '_ {
        let point = |p: Vec2| kurbo::Point::new(p.x.into(), p.y.into());
        let segments = (0..self.segment_count()).map(move |index| {
            let [a, b, c, d] = self.segment(index);
            let rounding = a.abs().max(d.abs()).max_element() * 4.0 * f32::EPSILON;
            if b.abs_diff_eq(a.lerp(d, 1.0 / 3.0), rounding)
                && c.abs_diff_eq(d.lerp(a, 1.0 / 3.0), rounding)
            {
                PathEl::LineTo(point(d))
            } else {
                PathEl::CurveTo(point(b), point(c), point(d))
            }
        });
        [PathEl::MoveTo(point(self.points[0]))]
            .into_iter()
            .chain(segments)
            .chain(self.closed.then_some(PathEl::ClosePath))
    }
}
