//! usvg's paints and strokes, moved into the drawing's units.

use crate::drawing::{Cap, Dashes, Gradient, Join, Paint, Spread, Stop, Stroke, symmetric_part};
use glam::{DAffine2, DVec2, Mat2, Vec2, Vec4};

pub(super) fn affine(t: usvg::Transform) -> DAffine2 {
    DAffine2::from_cols_array(&[t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from))
}

fn color(color: usvg::Color, opacity: f32) -> Vec4 {
    (glam::U8Vec3::new(color.red, color.green, color.blue).as_vec3() / 255.0).extend(opacity)
}

/// `None` for a pattern.
pub(super) fn paint(paint: &usvg::Paint, opacity: f32, transform: DAffine2) -> Option<Paint> {
    let point = |x: f32, y: f32| Vec2::new(x, y).as_dvec2();
    let (base, gradient): (&usvg::BaseGradient, _) = match paint {
        usvg::Paint::Color(solid) => return Some(Paint::solid(color(*solid, opacity))),
        usvg::Paint::Pattern(_) => return None,
        usvg::Paint::LinearGradient(bands) => {
            let transform = transform * affine(bands.transform());
            (bands, linear(point(bands.x1(), bands.y1()), point(bands.x2(), bands.y2()), transform))
        }
        usvg::Paint::RadialGradient(rings) => {
            let transform = transform * affine(rings.transform());
            let gradient = Gradient {
                radial: true,
                spread: Spread::Pad,
                start: transform.transform_point2(point(rings.fx(), rings.fy())).as_vec2(),
                end: transform.transform_point2(point(rings.cx(), rings.cy())).as_vec2(),
                axes: symmetric_part(transform.matrix2.as_mat2()) * rings.r().get(),
                inner_radius: rings.fr().get() / rings.r().get(),
            };
            (rings, gradient)
        }
    };
    let stop = |stop: &usvg::Stop| Stop {
        offset: stop.offset().get(),
        color: color(stop.color(), stop.opacity().get() * opacity),
        tint: None,
    };
    let mut stops: Vec<Stop> = base.stops().iter().map(stop).collect();
    let is_flat = !(gradient.start.is_finite()
        && gradient.end.is_finite()
        && gradient.axes.inverse().is_finite());
    if is_flat {
        return Some(Paint::solid(stops.last()?.color));
    }
    if base.color_interpolation() == usvg::ColorInterpolation::LinearRGB {
        stops = through_linear_light(&stops);
    }
    let spread = match base.spread_method() {
        usvg::SpreadMethod::Pad => Spread::Pad,
        usvg::SpreadMethod::Reflect => Spread::Reflect,
        usvg::SpreadMethod::Repeat => Spread::Repeat,
    };
    Some(Paint { stops, gradient: Some(Gradient { spread, ..gradient }) })
}

/// Under a skew the bands stay parallel but stop being square to the line, so the line is found again.
fn linear(start: DVec2, end: DVec2, transform: DAffine2) -> Gradient {
    let slope =
        transform.matrix2.inverse().transpose() * ((end - start) / start.distance_squared(end));
    let start = transform.transform_point2(start);
    let along = slope / slope.length_squared();
    Gradient {
        radial: false,
        spread: Spread::Pad,
        start: start.as_vec2(),
        end: (start + along).as_vec2(),
        axes: Mat2::IDENTITY * along.length() as f32,
        inner_radius: 0.0,
    }
}

/// Enough stops in sRGB to follow ramps in linear light. They crowd at the ends, where those bend most.
fn through_linear_light(stops: &[Stop]) -> Vec<Stop> {
    use color::{AlphaColor, LinearSrgb, Srgb};
    const STEPS: u8 = 16;
    let light = |stop: &Stop| {
        Vec4::from(AlphaColor::<Srgb>::new(stop.color.into()).convert::<LinearSrgb>().components)
    };
    let ramps = stops.windows(2).flat_map(|pair| {
        (1..=STEPS).map(move |step| {
            let even = f32::from(step) / f32::from(STEPS);
            let share = even * even * (3.0 - 2.0 * even);
            let mixed =
                AlphaColor::<LinearSrgb>::new(light(&pair[0]).lerp(light(&pair[1]), share).into());
            let offset = pair[0].offset + (pair[1].offset - pair[0].offset) * share;
            Stop { offset, color: mixed.convert::<Srgb>().components.into(), tint: None }
        })
    });
    stops.first().copied().into_iter().chain(ramps).collect()
}

pub(super) fn stroke(stroke: &usvg::Stroke, paint: Paint, transform: DAffine2) -> Stroke {
    let scale = transform.matrix2.determinant().abs().sqrt();
    let pen = symmetric_part((transform.matrix2 / scale).as_mat2());
    let scale = scale as f32;
    Stroke {
        paint,
        width: stroke.width().get() * scale,
        pen: if pen.abs_diff_eq(Mat2::IDENTITY, 1e-4) { Mat2::IDENTITY } else { pen },
        join: match stroke.linejoin() {
            usvg::LineJoin::Miter => Join::Miter,
            usvg::LineJoin::MiterClip => Join::MiterClip,
            usvg::LineJoin::Round => Join::Round,
            usvg::LineJoin::Bevel => Join::Bevel,
        },
        cap: match stroke.linecap() {
            usvg::LineCap::Butt => Cap::Butt,
            usvg::LineCap::Round => Cap::Round,
            usvg::LineCap::Square => Cap::Square,
        },
        miter_limit: stroke.miterlimit().get(),
        dashes: stroke.dasharray().and_then(|lengths| {
            let lengths: Vec<Vec2> =
                lengths.chunks_exact(2).map(|pair| Vec2::from_slice(pair) * scale).collect();
            let period = lengths.iter().sum::<Vec2>().element_sum();
            let offset = stroke.dashoffset() * scale;
            (period.is_normal() && offset.is_finite()).then_some(Dashes {
                lengths,
                offset,
                is_solid: false,
            })
        }),
    }
}
