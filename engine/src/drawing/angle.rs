//! Angles by polynomials. Posing takes dozens for each character, and these are right to the last
//! digits of an `f32` sooner than the system's functions. They are also the same on
//! every platform.

use glam::{Vec2, Vec4, Vec4Swizzles};
use std::f32::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, PI};

/// Adding this pushes the fraction out of an `f32`, and leaves the nearest whole number in its low bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// The direction that lies this many clockwise radians from the x axis.
#[inline]
pub(crate) fn unit_vector(radians: f32) -> Vec2 {
    /// A quarter turn in two parts. The first has so few bits that its multiples are exact.
    const QUARTER: [f32; 2] = [1.570_312_5, 4.838_268e-4];
    // Most joints turn by less than an eighth of a turn.
    if radians.abs() <= FRAC_PI_4 {
        return within_an_eighth(radians);
    }
    if radians.abs() > 1e3 {
        return Vec2::from_angle(radians);
    }
    let rounded = radians * FRAC_2_PI + ROUNDER;
    let quarters = rounded - ROUNDER;
    let rest = within_an_eighth(radians - quarters * QUARTER[0] - quarters * QUARTER[1]);
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][rounded.to_bits() as usize & 3].rotate(rest)
}

/// Taylor's series for the cosine and the sine, side by side. There they are out by less than 3e-8.
#[inline]
fn within_an_eighth(x: f32) -> Vec2 {
    let (x2, x4) = (x * x, x * x * (x * x));
    let [low, high] = [
        Vec4::new(-1.0 / 2.0, -1.0 / 6.0, -1.0 / 720.0, -1.0 / 5040.0),
        Vec4::new(1.0 / 24.0, 1.0 / 120.0, 1.0 / 40_320.0, 1.0 / 362_880.0),
    ];
    let pairs = low + high * x2;
    let first = Vec4::new(1.0, x, 0.0, 0.0);
    (first + first * x2 * (pairs + pairs.zwzw() * x4)).xy()
}

/// The clockwise radians from the x axis to a direction, from -π to π. It is 0 for no direction.
#[inline]
pub(crate) fn angle_of(direction: Vec2) -> f32 {
    /// The tangent of a sixteenth of a turn.
    const SIXTEENTH: f32 = 0.414_213_57;
    let Vec2 { x, y } = direction.abs();
    let (small, large) = if x < y { (x, y) } else { (y, x) };
    // The rest of the angle, from the nearest axis or diagonal, is within a sixteenth of a turn.
    let is_diagonal = small > SIXTEENTH * large;
    let (start, over, under) =
        if is_diagonal { (PI / 4.0, small - large, small + large) } else { (0.0, small, large) };
    let t = over / if under == 0.0 { 1.0 } else { under };
    // A least-squares fit of the arctangent there, which is out by less than 2e-8.
    let (t2, t4) = (t * t, t * t * (t * t));
    let angle = start
        + t
        + t * t2 * ((-0.33332726 + t2 * 0.19971034) + t4 * (-0.1381709 + t2 * 0.078823686));
    let angle = if x < y { FRAC_PI_2 - angle } else { angle };
    (if direction.x < 0.0 { PI - angle } else { angle }).copysign(direction.y)
}

/// The clockwise radians from one direction to another.
#[inline]
pub(crate) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    angle_of(Vec2::new(from.dot(to), from.perp_dot(to)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_system_to_the_last_digits() {
        for step in -200_000..200_000 {
            let radians = step as f32 * if step % 2 == 0 { 1e-4 } else { 6e-3 };
            let (sin, cos) = f64::from(radians).sin_cos();
            let direction = unit_vector(radians);
            assert!(direction.as_dvec2().abs_diff_eq(glam::dvec2(cos, sin), 1.5e-7), "{radians}");
            let exact = f64::from(direction.y).atan2(direction.x.into());
            assert!((f64::from(angle_of(direction * 4.0)) - exact).abs() < 4e-7, "{radians}");
        }
    }

    #[test]
    fn no_angle_is_exactly_the_x_axis() {
        assert_eq!(unit_vector(0.0), Vec2::X);
        assert_eq!([angle_of(Vec2::X), angle_of(Vec2::ZERO)], [0.0; 2]);
    }

    #[test]
    fn what_is_no_number_stays_none() {
        assert!(unit_vector(f32::NAN).is_nan() && unit_vector(f32::INFINITY).is_nan());
        assert!(
            angle_of(Vec2::new(f32::NAN, 1.0)).is_nan()
                && angle_of(Vec2::new(1.0, f32::NAN)).is_nan()
        );
    }
}
