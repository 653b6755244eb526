use glam::{Affine2, Vec2};

/// A rectangle along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// Its top left.
    pub min: Vec2,
    /// Its bottom right.
    pub max: Vec2,
}

impl Rect {
    /// The bounds of nothing.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// From its top left and its size.
    pub fn new(origin: Vec2, size: Vec2) -> Self {
        Self { min: origin, max: origin + size }
    }

    /// Whether it holds no point at all. One without area may still hold some.
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        (self.max - self.min).max(Vec2::ZERO)
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The bounds of both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What both hold.
    pub fn intersection(self, other: Self) -> Self {
        let both = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if both.is_empty() { Self::EMPTY } else { both }
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The bounds of its points, each moved by any share of any offset in `moves`.
    pub(crate) fn stretched(self, moves: Self) -> Self {
        Self {
            min: self.min + moves.min.min(Vec2::ZERO),
            max: self.max + moves.max.max(Vec2::ZERO),
        }
    }

    /// The bounds of its corners under a transform.
    pub fn transformed(self, transform: Affine2) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let center = transform.transform_point2(self.center());
        let reach = transform.matrix2.abs() * (self.size() * 0.5);
        Self { min: center - reach, max: center + reach }
    }

    /// The transform that shows all of it, undistorted, in the middle of `frame`.
    pub fn fitted_into(self, frame: Self) -> Affine2 {
        let scale = (frame.size() / self.size()).min_element();
        Affine2::from_scale_angle_translation(
            Vec2::splat(scale),
            0.0,
            frame.center() - self.center() * scale,
        )
    }
}

impl Default for Rect {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl FromIterator<Vec2> for Rect {
    fn from_iter<I: IntoIterator<Item = Vec2>>(points: I) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }
}

impl From<kurbo::Rect> for Rect {
    fn from(rect: kurbo::Rect) -> Self {
        Self {
            min: Vec2::new(rect.x0 as f32, rect.y0 as f32),
            max: Vec2::new(rect.x1 as f32, rect.y1 as f32),
        }
    }
}
