//! Moves a paint to a new colour and keeps its shading.

use color::{Oklab, OpaqueColor, Srgb};
use glam::Vec3;

/// Below this OKLab lightness, a screen shows all but no difference.
const DARKEST: f32 = 0.16;

fn to_oklab(color: Vec3) -> Vec3 {
    OpaqueColor::<Srgb>::new(color.into()).convert::<Oklab>().components.into()
}

/// What `paint` becomes when `base` becomes `wanted`. All are sRGB.
pub(super) fn recolor(paint: Vec3, base: Vec3, wanted: Vec3) -> Vec3 {
    if paint.abs_diff_eq(base, 1e-4) {
        return wanted;
    }
    let (offset, wanted) = (to_oklab(paint) - to_oklab(base), to_oklab(wanted));
    let moved = (wanted + offset).with_x(lightness(wanted.x, offset.x));
    Vec3::from(OpaqueColor::<Oklab>::new(moved.into()).convert::<Srgb>().components)
        .clamp(Vec3::ZERO, Vec3::ONE)
}

/// An offset is kept whole while there is room for it, and eases off toward black or white. Where
/// next to no room is left it goes the other way, so that a shade still shows on black.
fn lightness(wanted: f32, offset: f32) -> f32 {
    const KEPT_WHOLE: f32 = 0.7;
    const LEAST_KEPT: f32 = 0.25;
    let size = offset.abs();
    let start = wanted.max(DARKEST * (size * 50.0).min(1.0));
    let room = if offset < 0.0 { start - DARKEST } else { 1.0 - start }.max(0.0);
    let (whole, rest) = (room * KEPT_WHOLE, room * (1.0 - KEPT_WHOLE));
    let eased = if size <= whole { size } else { whole + rest * ((size - whole) / rest).tanh() };
    start
        + offset.signum()
            * if eased >= LEAST_KEPT * size || room > 0.25 { eased } else { -0.5 * size }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: Vec3 = Vec3::splat(0.6);
    const SHADE: Vec3 = Vec3::splat(0.48);
    const HIGHLIGHT: Vec3 = Vec3::splat(0.72);

    #[test]
    fn the_base_becomes_exactly_the_colour_and_a_shade_keeps_its_offset() {
        let wanted = Vec3::new(0.7, 0.4, 0.3);
        assert_eq!(recolor(BASE, BASE, wanted), wanted);
        let offset = to_oklab(recolor(SHADE, BASE, wanted)) - to_oklab(wanted);
        assert!(offset.abs_diff_eq(to_oklab(SHADE) - to_oklab(BASE), 1e-3));
    }

    #[test]
    fn shading_survives_on_black_and_on_white() {
        for wanted in [Vec3::ZERO, Vec3::ONE] {
            let [shade, highlight] = [SHADE, HIGHLIGHT].map(|paint| recolor(paint, BASE, wanted).x);
            for (a, b) in [(shade, wanted.x), (highlight, wanted.x), (shade, highlight)] {
                assert!((a - b).abs() > 8.0 / 255.0, "{a} and {b} look alike on {wanted}");
            }
            assert!(shade < highlight);
        }
    }
}
