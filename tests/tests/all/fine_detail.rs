//! Outlines that overlap many times, detail finer than a pixel, and tiles that hold too much.

use crate::support::*;
use inkfolk::{Canvas, Color, Frame, Instance, Picture, Quality, glam::*};

const WHITE: &str = r#"<rect width="100" height="100" fill="white"/>"#;

fn at_width(frame: &Frame, width: u32, quality: Quality) -> Picture {
    let frame =
        Frame { view: Affine2::from_scale(Vec2::splat(width as f32 / 100.0)), ..frame.clone() };
    canvas(quality).render(&frame, UVec2::splat(width)).unwrap()
}

/// An item in each unit of the page, a little off its corner, as a pen would put it.
fn stipple(item: impl Fn(f32, f32) -> String) -> String {
    let mut dice = fastrand::Rng::with_seed(3);
    let mut near = |whole: u32| whole as f32 + 0.3 * dice.f32() - 0.15;
    (0..10_000).map(|index| item(near(index % 100), near(index / 100))).collect()
}

#[track_caller]
fn assert_tone(what: &str, ink: &str, share: f32) {
    let frame = frame(&artwork(&[&format!("{WHITE}{ink}")]), 0.0);
    for quality in [Quality::Live, Quality::High] {
        for width in [1, 7, 16, 25, 64, 100, 200] {
            let picture = at_width(&frame, width, quality);
            let mean = picture.pixels.iter().map(|pixel| f32::from(pixel[0])).sum::<f32>()
                / picture.pixels.len() as f32;
            let expected = 255.0 * (1.0 - share);
            assert!(
                (mean - expected).abs() < 10.0,
                "{what} at {width} px, {quality:?}: {mean}, not {expected}"
            );
        }
    }
}

#[test]
fn dots_keep_their_tone_at_any_size() {
    let disc = std::f32::consts::PI / 16.0;
    assert_tone(
        "circles",
        &stipple(|x, y| format!(r#"<circle cx="{}" cy="{}" r=".25"/>"#, x + 0.5, y + 0.5)),
        disc,
    );
    let squares = stipple(|x, y| format!("M{x} {y}h.5v.5h-.5z"));
    assert_tone("one path", &format!(r#"<path d="{squares}"/>"#), 0.25);
    let caps = stipple(|x, y| format!("M{} {}h0", x + 0.5, y + 0.5));
    assert_tone(
        "round caps",
        &format!(r#"<path d="{caps}" stroke="black" stroke-width=".5" stroke-linecap="round"/>"#),
        disc,
    );
    let rings = stipple(|x, y| format!(r#"<circle cx="{}" cy="{}" r=".3"/>"#, x + 0.5, y + 0.5));
    assert_tone(
        "rings",
        &format!(r#"<g fill="none" stroke="black" stroke-width=".1">{rings}</g>"#),
        0.188,
    );
}

#[test]
fn hatching_keeps_its_tone_at_any_size() {
    for count in [40, 200] {
        let step = 100.0 / count as f32;
        let each = |line: &dyn Fn(f32) -> String| {
            String::from_iter((0..count).map(|index| line((index as f32 + 0.5) * step)))
        };
        let width = 0.3 * step;
        let pen = format!(r#"stroke="black" stroke-width="{width}""#);
        assert_tone("lines", &each(&|y| format!(r#"<path d="M0 {y}H100" {pen}/>"#)), 0.3);
        assert_tone(
            "one path",
            &format!(r#"<path d="{}" {pen}/>"#, each(&|x| format!("M{x} 0V100"))),
            0.3,
        );
        assert_tone(
            "stripes",
            &each(&|y| format!(r#"<rect y="{y}" width="100" height="{width}"/>"#)),
            0.3,
        );
    }
}

#[test]
fn outlines_that_overlap_any_number_of_times_are_solid() {
    let mut canvas = Canvas::new(&new_gpu(), Quality::High).unwrap();
    let once = |turns: usize| {
        let (fill, stroke) = ("M10 10H41V43H10Z".repeat(turns), "M10 70L90 75".repeat(turns));
        frame(
            &artwork(&[&format!(
                r#"<path d="{fill}"/><path d="{stroke}" stroke="red" stroke-width="15"/>"#
            )]),
            0.0,
        )
    };
    let expected = canvas.render(&once(1), SIZE).unwrap();
    for turns in [64, 31, 32, 128, 1024] {
        assert_alike(
            &canvas.render(&once(turns), SIZE).unwrap(),
            &expected,
            &format!("{turns} turns"),
        );
    }
    let mut fresh = Canvas::new(&new_gpu(), Quality::Live).unwrap();
    assert!(fresh.pick(&once(64), uvec2(50, 50)).unwrap().is_some());
}

#[test]
fn a_crowded_tile_keeps_its_background() {
    let back = r#"<rect id="back" width="100" height="100" fill="blue"/>"#;
    let mut dice = fastrand::Rng::with_seed(1);
    let mut speck = |_| format!("M{} {}l9 1l-4 6z", 20.0 * dice.f32(), 90.0 * dice.f32());
    let spread = Vec::from_iter((0..30_000).map(&mut speck));
    let faint = |path: &str| format!(r#"<path d="{path}" fill-opacity=".5"/>"#);
    let pile = faint("M1 1l9 1l-4 6z").repeat(30_000);
    for (what, crowd) in [
        ("spread", spread.iter().map(|path| faint(path)).collect()),
        ("one path", faint(&spread.concat())),
        ("piled", pile.clone()),
        (
            "piled in a clip",
            format!(
                r#"<clipPath id="c"><circle r="90"/></clipPath><g clip-path="url(#c)">{pile}</g>"#
            ),
        ),
    ] {
        let frame = frame(&artwork(&[&format!("{back}{crowd}")]), 0.0);
        let picture = at_width(&frame, 8, Quality::Live);
        assert!(picture.pixels.iter().all(|pixel| pixel[3] == 255), "{what}");
        assert!(
            picture.pixel(7, 7) == Color([0, 0, 255, 255]) && picture.pixel(0, 0).0[2] < 240,
            "{what}"
        );
        let small = Frame { view: Affine2::from_scale(Vec2::splat(0.08)), ..frame };
        let hit = canvas(Quality::Live).pick(&small, uvec2(6, 3)).unwrap().unwrap();
        assert_eq!(hit.shape().name(), Some("back"), "{what}");
    }

    let mut frame = frame(&artwork(&[back]), 0.0);
    let speck = artwork(&[&faint("M1 1l9 1l-4 6z")]);
    frame.instances.extend(std::iter::repeat_n(Instance::new(speck), 30_000));
    assert!(at_width(&frame, 8, Quality::Live).pixels.iter().all(|pixel| pixel[3] == 255));
}

#[test]
fn a_magnified_patch_lies_in_its_place_among_the_rest() {
    let hatch = String::from_iter((0..150).map(|line| {
        format!(
            r#"<rect x="{}" y="35" width=".1" height="20" fill="navy"/>"#,
            20.0 + 0.2 * line as f32
        )
    }));
    let body = format!(
        r#"<circle cx="40" cy="40" r="30" fill="gold" opacity=".6"/>{hatch}<path d="M0 0L100 90" stroke="red" stroke-width="3"/>"#
    );
    for background in [Color::CLEAR, Color([0, 90, 0, 255])] {
        let frame = Frame { background, ..frame(&artwork(&[&body]), 0.0) };
        render_checked(&frame);
        let mut canvas = Canvas::new(&new_gpu(), Quality::High).unwrap();
        canvas.render(&frame, SIZE).unwrap();
        assert!(canvas.stats().batches > 1);
    }
}

#[test]
fn a_late_pick_never_answers_from_a_picture_that_overflowed() {
    let deep = format!(r#"<path id="deep" d="{}"/>"#, "M10 10H90V90H10Z".repeat(64));
    let mut frame = frame(&artwork(&[r#"<rect x="95" width="5" height="5"/>"#]), 0.0);
    frame.instances.extend([WHITE, &deep].map(|body| Instance::new(artwork(&[body]))));
    let mut canvas = Canvas::new(&new_gpu(), Quality::Live).unwrap();
    canvas.request_pick(&frame, uvec2(100, 100)).unwrap();
    let hit = eventually("the pick", || canvas.poll_pick().unwrap()).unwrap();
    assert_eq!((hit.instance, hit.shape().name()), (2, Some("deep")));
}
