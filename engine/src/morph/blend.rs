//! The CPU twin of `morph.comp`, for bounds and SVG export.

use super::Mix;
use crate::drawing::{Drawing, Paint, Shape, Stroke};
use glam::{Vec3, Vec4};

/// How many variants there are, and how many of them are the grid's. The rest are expressions.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub morphs: usize,
    pub variants: usize,
}

/// Starts from the nearest variant, which settles all that does not blend.
pub(super) fn drawing(variants: &[Drawing], morphs: usize, mix: &Mix) -> Drawing {
    let counts = Counts { morphs, variants: variants.len() };
    let mut result = variants[mix.nearest()].clone();
    if mix.is_pure() {
        return result;
    }
    for (index, opacity) in result.opacities.iter_mut().enumerate() {
        *opacity = mix.of(|variant| variants[variant].opacities[index]).clamp(0.0, 1.0);
    }
    for (index, result) in result.shapes.iter_mut().enumerate() {
        shape(result, |variant| &variants[variant].shapes[index], counts, mix);
    }
    result
}

fn shape<'a>(result: &mut Shape, of: impl Fn(usize) -> &'a Shape, counts: Counts, mix: &Mix) {
    for (index, contour) in result.contours.iter_mut().enumerate() {
        contour.weight = mix.of(|variant| of(variant).contours[index].weight);
        for (at, point) in contour.points.iter_mut().enumerate() {
            *point = mix.of(|variant| of(variant).contours[index].points[at]);
        }
    }
    if let Some(fill) = &mut result.fill {
        paint(&mut fill.paint, |variant| &matched(&of(variant).fill).paint, counts, mix);
    }
    if let Some(result) = &mut result.stroke {
        stroke(result, |variant| matched(&of(variant).stroke), counts, mix);
    }
}

fn stroke<'a>(result: &mut Stroke, of: impl Fn(usize) -> &'a Stroke, counts: Counts, mix: &Mix) {
    paint(&mut result.paint, |variant| &of(variant).paint, counts, mix);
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

fn paint<'a>(result: &mut Paint, of: impl Fn(usize) -> &'a Paint, counts: Counts, mix: &Mix) {
    let weights = color_weights(&of, counts);
    let weight = |variant: usize| weights.as_ref().map_or(1.0, |weights| weights[variant]);
    let whole = if weights.is_some() { mix.of(weight).max(1e-6) } else { 1.0 };
    for (index, stop) in result.stops.iter_mut().enumerate() {
        stop.offset = mix.of(|variant| of(variant).stops[index].offset);
        let sum = mix.of(|variant| {
            of(variant).stops[index].color * Vec3::splat(weight(variant)).extend(1.0)
        });
        stop.color = (sum / Vec3::splat(whole).extend(1.0)).clamp(Vec4::ZERO, Vec4::ONE);
    }
    if let Some(gradient) = &mut result.gradient {
        let of = |variant| matched(&of(variant).gradient);
        gradient.start = mix.of(|variant| of(variant).start);
        gradient.end = mix.of(|variant| of(variant).end);
        gradient.axes = mix.of(|variant| of(variant).axes);
        gradient.inner_radius = mix.of(|variant| of(variant).inner_radius);
    }
}

/// How much say each variant has in a paint's colours, where that is not the same for all.
///
/// Matching gives a clear paint the colours of its nearest partner. One that lies between partners
/// of different colours can suit only one of them, and so gets no say.
pub(crate) fn color_weights<'a>(
    of: impl Fn(usize) -> &'a Paint,
    counts: Counts,
) -> Option<Vec<f32>> {
    // An expression that only fades the paint adds nothing to its colours.
    let has_say = |variant: usize| {
        of(variant).is_visible() || (variant >= counts.morphs && of(0).is_visible())
    };
    let is_like_first = |variant: usize| {
        let mut pairs = of(variant).stops.iter().zip(&of(0).stops);
        pairs.all(|(own, first)| own.color.truncate() == first.color.truncate())
    };
    if (0..counts.variants).all(has_say) || (0..counts.variants).all(is_like_first) {
        return None;
    }
    Some((0..counts.variants).map(|variant| f32::from(has_say(variant))).collect())
}

/// What one variant has, matching has given to all.
pub(crate) fn matched<T>(part: &Option<T>) -> &T {
    part.as_ref().expect("matched variants share their structure")
}
