//! Seeded random drawings and morphs: the GPU, the CPU twin and resvg agree.

use crate::support::*;
use fastrand::Rng;
use inkfolk::glam::{Affine2, Vec2};

fn outline(rng: &mut Rng) -> String {
    let subpath = |rng: &mut Rng| {
        let (center, sides, turn) = (
            Vec2::new(rng.f32(), rng.f32()) * 60.0 + 20.0,
            rng.usize(3..8),
            if rng.bool() { 1.0 } else { -1.0 },
        );
        let start = rng.f32() * 6.0;
        let point = |rng: &mut Rng, step: f32| {
            let at = center
                + Vec2::from_angle(start + turn * step * std::f32::consts::TAU / sides as f32)
                    * (12.0 + 22.0 * rng.f32());
            format!("{:.2} {:.2} ", at.x, at.y)
        };
        let mut data = format!("M{}", point(rng, 0.0));
        for side in (1..sides).map(|side| side as f32) {
            data += &if rng.bool() {
                format!("L{}", point(rng, side))
            } else {
                format!("Q{}{}", point(rng, side - 0.5), point(rng, side))
            };
        }
        data + if rng.u8(..4) > 0 { "Z" } else { "" }
    };
    (0..rng.usize(1..3)).map(|_| subpath(rng)).collect()
}

fn paint(rng: &mut Rng, text: &mut String) -> String {
    let color = |rng: &mut Rng| format!("#{:06x}", rng.u32(..1 << 24));
    let Some(kind) =
        rng.choice([None, None, Some("linearGradient"), Some("radialGradient")]).flatten()
    else {
        return color(rng);
    };
    let stops: String = (0..rng.usize(2..5))
        .map(|index| {
            format!(r#"<stop offset="{}" stop-color="{}"/>"#, index as f32 * 0.3, color(rng))
        })
        .collect();
    let id = text.len();
    *text += &format!(r#"<{kind} id="g{id}">{stops}</{kind}>"#);
    format!("url(#g{id})")
}

fn nodes(rng: &mut Rng, depth: u32, text: &mut String) {
    for _ in 0..rng.usize(1..4) {
        let id = text.len();
        let effect = match rng.u8(..if depth < 2 { 10 } else { 6 }) {
            ..6 => {
                let (fill, stroke, rule) = (
                    paint(rng, text),
                    paint(rng, text),
                    rng.choice(["nonzero", "evenodd"]).unwrap(),
                );
                let stroke = if rng.bool() {
                    format!(
                        r#"stroke="{stroke}" stroke-width="{}" stroke-linejoin="round" stroke-linecap="round""#,
                        rng.u8(1..5)
                    )
                } else {
                    String::new()
                };
                *text += &format!(
                    r#"<path d="{}" fill="{fill}" fill-rule="{rule}" fill-opacity="{}" {stroke}/>"#,
                    outline(rng),
                    rng.choice([1.0, 1.0, 0.6]).unwrap()
                );
                continue;
            }
            6 => r#"opacity=".6""#.to_owned(),
            7 => format!(
                r#"style="mix-blend-mode:{}""#,
                rng.choice(["multiply", "screen", "overlay", "difference"]).unwrap()
            ),
            8 => {
                *text +=
                    &format!(r#"<clipPath id="c{id}"><path d="{}"/></clipPath>"#, outline(rng));
                format!(r#"clip-path="url(#c{id})""#)
            }
            _ => {
                *text += &format!(
                    r##"<mask id="m{id}"><path d="{}" fill="#ccc"/></mask>"##,
                    outline(rng)
                );
                format!(r#"mask="url(#m{id})""#)
            }
        };
        *text += &format!("<g {effect}>");
        nodes(rng, depth + 1, text);
        *text += "</g>";
    }
}

#[test]
fn random_morphs_agree_with_resvg_and_end_exactly() {
    let seeds = std::env::var("INKFOLK_SEEDS").map_or(40, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let mut bodies = [String::new(), String::new(), String::new()];
        bodies.iter_mut().for_each(|body| nodes(rng, 0, body));
        let artwork = artwork(&bodies.each_ref().map(String::as_str));
        for (morph, body) in [0.0, 0.5, 1.0].into_iter().zip(&bodies) {
            assert_alike(
                &render(&frame(&artwork, morph)),
                &resvg(&page(body), SIZE),
                &format!("seed {seed}, at {morph}"),
            );
        }
        let mut frame = frame(&artwork, rng.f32());
        let middle = Affine2::from_translation(Vec2::splat(50.0));
        let scale = Vec2::new(if rng.bool() { 1.0 } else { -1.0 }, 0.7 + rng.f32());
        frame.instances[0].transform = middle
            * Affine2::from_scale_angle_translation(scale, rng.f32() * 6.0, Vec2::ZERO)
            * middle.inverse();
        frame.instances[0].opacity = rng.choice([1.0, 0.8]).unwrap();
        assert_alike(
            &render(&frame),
            &resvg(&frame.to_svg(SIZE), SIZE),
            &format!("seed {seed}, in between"),
        );
    }
}
