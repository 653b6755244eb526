//! The CPU twin of `morph.comp`, for bounds and SVG export.

use super::Mix;
use crate::drawing::{Drawing, Paint, Shape, Stroke};

/// Starts from the nearest variant, which settles all that does not blend.
pub(super) fn drawing(variants: &[Drawing], mix: &Mix) -> Drawing {
    let mut result = variants[mix.nearest()].clone();
    if mix.is_pure() {
        return result;
    }
    for (index, opacity) in result.opacities.iter_mut().enumerate() {
        *opacity = mix.of(|variant| variants[variant].opacities[index]).clamp(0.0, 1.0);
    }
    for (index, result) in result.shapes.iter_mut().enumerate() {
        shape(result, |variant| &variants[variant].shapes[index], mix);
    }
    result
}

fn shape<'a>(result: &mut Shape, of: impl Fn(usize) -> &'a Shape, mix: &Mix) {
    for (index, contour) in result.contours.iter_mut().enumerate() {
        contour.weight = mix.of(|variant| of(variant).contours[index].weight);
        for (at, point) in contour.points.iter_mut().enumerate() {
            *point = mix.of(|variant| of(variant).contours[index].points[at]);
        }
    }
    if let Some(fill) = &mut result.fill {
        paint(&mut fill.paint, |variant| &matched(&of(variant).fill).paint, mix);
    }
    if let Some(result) = &mut result.stroke {
        stroke(result, |variant| matched(&of(variant).stroke), mix);
    }
}

fn stroke<'a>(result: &mut Stroke, of: impl Fn(usize) -> &'a Stroke, mix: &Mix) {
    paint(&mut result.paint, |variant| &of(variant).paint, mix);
    result.width = mix.of(|variant| of(variant).width).max(0.0);
    result.pen = mix.of(|variant| of(variant).pen);
    result.miter_limit = mix.of(|variant| of(variant).miter_limit);
    if let Some(dashes) = &mut result.dashes {
        dashes.is_solid =
            mix.of(|variant| f32::from(!matched(&of(variant).dashes).is_solid)) <= 0.0;
        dashes.offset = mix.of(|variant| matched(&of(variant).dashes).offset);
        for (index, lengths) in dashes.lengths.iter_mut().enumerate() {
            *lengths = mix.of(|variant| matched(&of(variant).dashes).lengths[index]);
        }
    }
}

fn paint<'a>(result: &mut Paint, of: impl Fn(usize) -> &'a Paint, mix: &Mix) {
    for (index, stop) in result.stops.iter_mut().enumerate() {
        stop.offset = mix.of(|variant| of(variant).stops[index].offset);
        stop.color = mix
            .of(|variant| of(variant).stops[index].color)
            .clamp(glam::Vec4::ZERO, glam::Vec4::ONE);
    }
    if let Some(gradient) = &mut result.gradient {
        let of = |variant| matched(&of(variant).gradient);
        gradient.start = mix.of(|variant| of(variant).start);
        gradient.end = mix.of(|variant| of(variant).end);
        gradient.axes = mix.of(|variant| of(variant).axes);
        gradient.inner_radius = mix.of(|variant| of(variant).inner_radius);
    }
}

/// What one variant has, matching has given to all.
pub(crate) fn matched<T>(part: &Option<T>) -> &T {
    part.as_ref().expect("matched variants share their structure")
}
