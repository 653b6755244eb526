use super::Shape;
use glam::{Mat2, Vec2, Vec4};

/// A colour or a gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// A gradient's colours, or the one solid colour.
    pub stops: Vec<Stop>,
    /// Where the stops lie.
    pub gradient: Option<Gradient>,
}

impl Paint {
    /// One colour.
    pub fn solid(color: Vec4) -> Self {
        Self { stops: vec![Stop { offset: 0.0, color, tint: None }], gradient: None }
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.stops.iter().any(|stop| stop.color.w > 0.0)
    }

    pub(crate) fn fade(&mut self, opacity: f32) {
        for stop in &mut self.stops {
            stop.color.w *= opacity;
        }
    }

    pub(crate) fn mean_color(&self) -> Vec4 {
        self.stops.iter().map(|stop| stop.color).sum::<Vec4>() / self.stops.len() as f32
    }
}

/// One colour of a paint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// From 0 to 1 along the gradient.
    pub offset: f32,
    /// sRGB with straight alpha.
    pub color: Vec4,
    /// Which of an instance's tints replaces its red, green and blue.
    pub tint: Option<u32>,
}

/// The geometry of a gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    /// Rings, not bands.
    pub radial: bool,
    /// What lies past its ends.
    pub spread: Spread,
    /// Where offset 0 lies: the focus, if radial.
    pub start: Vec2,
    /// Where offset 1 lies: the centre of the outer ellipse, if radial.
    pub end: Vec2,
    /// Takes the unit circle to the outer ellipse. Symmetric, so that two of them blend.
    pub axes: Mat2,
    /// The size of the ellipse at the focus, as a share of the outer one.
    pub inner_radius: f32,
}

/// What lies past a gradient's ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spread {
    /// The end colours.
    Pad,
    /// The gradient, there and back.
    Reflect,
    /// The gradient, over again.
    Repeat,
}

/// The inside of a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Fill {
    /// Its paint.
    pub paint: Paint,
    /// What counts as inside.
    pub rule: FillRule,
}

/// What counts as inside an outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Whatever it winds round.
    NonZero,
    /// Whatever it winds round an odd number of times.
    EvenOdd,
}

/// The line along a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// Its paint.
    pub paint: Paint,
    /// Its width, before `pen`.
    pub width: f32,
    /// The uneven scale that it was drawn under: symmetric, and of area 1 in a file.
    pub pen: Mat2,
    /// Its corners.
    pub join: Join,
    /// Its ends.
    pub cap: Cap,
    /// The longest miter, in widths.
    pub miter_limit: f32,
    /// Its dashes.
    pub dashes: Option<Dashes>,
}

impl Stroke {
    /// Its width, joins and caps, for drawing it in the space of its pen.
    pub fn undashed_style(&self) -> kurbo::Stroke {
        let join = match self.join {
            Join::Miter | Join::MiterClip => kurbo::Join::Miter,
            Join::Round => kurbo::Join::Round,
            Join::Bevel => kurbo::Join::Bevel,
        };
        let cap = match self.cap {
            Cap::Butt => kurbo::Cap::Butt,
            Cap::Round => kurbo::Cap::Round,
            Cap::Square => kurbo::Cap::Square,
        };
        kurbo::Stroke::new(self.width.into())
            .with_join(join)
            .with_caps(cap)
            .with_miter_limit(self.miter_limit.into())
    }
}

/// A stroke's corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    /// Pointed, or bevelled past the limit.
    Miter,
    /// Pointed, and cut off at the limit.
    MiterClip,
    /// Round.
    Round,
    /// Cut straight across.
    Bevel,
}

/// A stroke's ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cap {
    /// Cut off at the end.
    Butt,
    /// Round.
    Round,
    /// Cut off half a width past the end.
    Square,
}

/// A dash pattern, measured before the stroke's `pen`.
#[derive(Clone, Debug, PartialEq)]
pub struct Dashes {
    /// The length of each dash and of the gap after it.
    pub lengths: Vec<Vec2>,
    /// How far into the pattern a contour starts.
    pub offset: f32,
    /// It stands for no dashes at all, in a variant that morphs toward a dashed one.
    pub is_solid: bool,
}

/// `matrix` without its rotation or reflection. Both take a circle to the same ellipse.
pub(crate) fn symmetric_part(matrix: Mat2) -> Mat2 {
    let matrix = matrix.as_dmat2();
    let area = matrix.determinant().abs();
    let square = matrix * matrix.transpose();
    let norm = (square.x_axis.x + square.y_axis.y + 2.0 * area).sqrt();
    ((square + glam::DMat2::IDENTITY * area) / norm).as_mat2()
}

/// The most that `matrix` lengthens anything by.
pub(crate) fn largest_scale(matrix: Mat2) -> f32 {
    let [a, b, c, d] = matrix.to_cols_array();
    (Vec2::new(a + d, b - c).length() + Vec2::new(a - d, b + c).length()) * 0.5
}

impl Cap {
    /// The length of line that it is worth, in half widths.
    #[cfg(feature = "vulkan")]
    pub(crate) fn length(self) -> f32 {
        match self {
            Self::Butt => 0.0,
            Self::Round => std::f32::consts::FRAC_PI_4,
            Self::Square => 1.0,
        }
    }
}

/// The least n for which a scale is below 2^(n / 2).
pub(crate) fn level_of(scale: f32) -> i32 {
    // The exponent of the square, which is exact and needs no logarithm.
    ((scale * scale).to_bits() >> 23) as i32 - 126
}

/// A miter this many widths long makes an angle of about one degree. Longer limits count as this.
pub(crate) const LONGEST_MITER: f32 = 100.0;

/// How far past its outline a shape's stroke can reach in any blend of these variants.
pub(crate) fn stroke_extent<'a>(variants: impl Iterator<Item = &'a Shape>) -> f32 {
    let largest = variants.filter_map(|shape| shape.stroke.as_ref()).fold(
        glam::Vec3::ZERO,
        |largest, stroke| {
            let join = match stroke.join {
                Join::Miter | Join::MiterClip => stroke.miter_limit.min(LONGEST_MITER).hypot(1.0),
                Join::Round | Join::Bevel => 1.0,
            };
            let cap = if stroke.cap == Cap::Square { std::f32::consts::SQRT_2 } else { 1.0 };
            largest.max(glam::vec3(stroke.width * 0.5, largest_scale(stroke.pen), join.max(cap)))
        },
    );
    largest.element_product()
}
