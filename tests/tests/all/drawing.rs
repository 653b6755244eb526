//! Still drawings look as they do in resvg.

use crate::support::*;
use inkfolk::{Artwork, Frame, Quality, glam::*, svg};
use std::{io::Write, sync::Arc};

#[track_caller]
fn assert_faithful(body: &str) {
    let (frame, expected) = (frame(&artwork(&[body]), 0.0), resvg(&page(body), SIZE));
    for quality in [Quality::High, Quality::Live] {
        assert_alike(
            &canvas(quality).render(&frame, SIZE).unwrap(),
            &expected,
            &format!("{quality:?}"),
        );
    }
    assert_alike(&resvg(&frame.to_svg(SIZE), SIZE), &expected, "the export");
}

macro_rules! faithful {
    ($($name:ident: $body:expr,)*) => {
        $(#[test]
        fn $name() {
            assert_faithful(&$body);
        })*
    };
}

const STAR: &str = "M50 8 76 88 8 38H92L24 88Z";
const RAMP: &str = r#"<stop stop-color="gold"/><stop offset=".4" stop-color="teal" stop-opacity=".6"/><stop offset=".4" stop-color="red"/><stop offset=".7" stop-color="navy"/><stop offset="1" stop-color="orange"/>"#;

fn each(values: &[&str], body: impl Fn(usize, &str) -> String) -> String {
    values.iter().enumerate().map(|(index, value)| body(index, value)).collect()
}

faithful! {
    the_nonzero_rule_fills_a_stars_middle: format!(r#"<path d="{STAR}" fill="teal"/>"#),
    the_evenodd_rule_leaves_a_stars_middle: format!(r#"<path d="{STAR}" fill="teal" fill-rule="evenodd"/>"#),
    forty_overlapping_subpaths_are_one_fill: format!(r#"<path fill-opacity=".5" d="{}"/>"#, (0..40).map(|step| format!("M{step} {step}h55v55h-55Z")).collect::<String>()),
    shapes_run_off_every_side: r#"<circle cx="50" cy="50" r="60" fill="teal"/><path d="M-900 20 900 70V90L-900 30Z" fill="gold"/>"#,
    every_join_and_cap: each(&["miter butt", "round round", "bevel square", "miter-clip round"], |row, style| {
        let (join, cap) = style.split_once(' ').unwrap();
        format!(r#"<path transform="translate(0 {})" d="M10 18 25 6 40 18H75L55 9" fill="none" stroke="navy" stroke-width="5" stroke-linejoin="{join}" stroke-linecap="{cap}"/>"#, row * 24)
    }),
    a_stroke_wider_than_its_loop_has_no_hole: r#"<path d="M47 47h6v6h-6Z" fill="none" stroke="navy" stroke-width="40" stroke-linejoin="round" opacity=".5"/>"#,
    a_stroke_of_no_length_is_its_caps: r#"<path d="M30 50h0" stroke="red" stroke-width="20" stroke-linecap="round"/><path d="M70 50Z" stroke="red" stroke-width="20" stroke-linecap="square"/>"#,
    a_translucent_stroke_that_crosses_itself_is_painted_once: format!(r#"<path d="{STAR}" fill="none" stroke="red" stroke-opacity=".5" stroke-width="8"/>"#),
    a_stroke_under_an_uneven_scale_is_uneven: r#"<circle transform="translate(50 50) rotate(30) scale(3 1) skewX(20)" r="11" fill="gold" stroke="navy" stroke-width="5" stroke-dasharray="9 3"/>"#,
    dashes_turn_corners_and_close: r#"<g fill="none" stroke="navy" stroke-width="4"><rect x="8" y="8" width="84" height="84" stroke-dasharray="23 5 3" stroke-dashoffset="-7"/><circle cx="50" cy="50" r="30" stroke-dasharray="0 9" stroke-linecap="round"/></g>"#,
    markers_and_paint_order: r#"<marker id="m" viewBox="0 0 4 4" refX="2" refY="2" orient="auto"><path d="M0 0 4 2 0 4Z" fill="red"/></marker>
        <path d="M15 80 50 20 85 80" fill="gold" stroke="navy" stroke-width="7" marker-mid="url(#m)" marker-end="url(#m)" paint-order="stroke markers fill"/>"#,
    linear_gradients_spread_and_skew: each(&["pad", "reflect", "repeat"], |row, spread| format!(
        r#"<linearGradient id="g{row}" x1=".3" x2=".65" spreadMethod="{spread}" gradientTransform="skewX(15)">{RAMP}</linearGradient><rect x="5" y="{}" width="90" height="26" fill="url(#g{row})"/>"#, 4 + row * 32
    )),
    a_radial_gradient_has_a_focus_and_paints_a_stroke: format!(
        r#"<radialGradient id="g" fx=".3" fy=".35" fr=".05" gradientTransform="rotate(10)">{RAMP}</radialGradient><ellipse cx="50" cy="50" rx="32" ry="24" fill="none" stroke="url(#g)" stroke-width="30"/>"#
    ),
    group_opacity_nests: r#"<rect y="40" width="100" height="20" fill="gold"/><g opacity=".7"><circle cx="35" cy="45" r="25" fill="red"/><g opacity=".5"><circle cx="60" cy="45" r="25" fill="blue"/><g opacity=".9"><circle cx="50" cy="65" r="22" fill="green" stroke="black" stroke-width="6"/></g></g></g>"#,
    clips_nest_and_are_clipped: format!(
        r#"<clipPath id="a"><circle cx="50" cy="50" r="38"/></clipPath><clipPath id="b"><rect width="60" height="100"/></clipPath>
        <clipPath id="c" clip-path="url(#a)"><path d="{STAR}" clip-rule="evenodd"/><circle cx="55" cy="85" r="8" clip-path="url(#b)"/></clipPath>
        <g clip-path="url(#a)"><rect width="100" height="50" fill="gold"/><g clip-path="url(#c)"><rect width="100" height="100" fill="teal"/></g></g>"#
    ),
    masks_fade_by_luminance_and_by_alpha: format!(
        r#"<linearGradient id="g">{RAMP}</linearGradient><mask id="a" x=".1" width=".7"><rect width="100" height="100" fill="url(#g)"/><circle cx="50" cy="25" r="12"/></mask>
        <mask id="b" mask-type="alpha"><circle cx="50" cy="75" r="20" fill-opacity=".6"/></mask>
        <rect width="100" height="50" fill="red" mask="url(#a)"/><rect y="50" width="100" height="50" fill="blue" mask="url(#b)"/>"#
    ),
    every_blend_mode: each(&Vec::from_iter(inkfolk::drawing::BlendMode::ALL.iter().map(|mode| mode.css_name())), |index, mode| format!(
        r##"<g transform="translate({} {})"><rect width="14" height="24" fill="#c63"/><rect y="12" width="20" height="12" fill="#39d" fill-opacity=".6"/><circle cx="11" cy="12" r="8" fill="#6b9" opacity=".9" style="mix-blend-mode:{mode}"/></g>"##,
        index % 5 * 20, index / 5 * 25
    )),
    classes_use_and_hidden_layers: r##"<style>.a{fill:teal}</style><defs><circle id="c" r="15" class="a"/></defs><use href="#c" x="30" y="30"/><use href="#c" x="70" y="70"/><g display="none"><rect width="99" height="99"/><text>x</text></g>"##,
    more_shapes_than_one_plane_of_presence_bits: (0..400).map(|index| format!(r#"<circle cx="{}" cy="{}" r="6" fill="hsl({index} 70% 50%)"/>"#, index % 20 * 5, index / 20 * 5)).collect::<String>(),
}

/// resvg leaves their overlap out, so it is no judge of this.
#[test]
fn a_clips_clipped_children_add_up() {
    let body = r#"<clipPath id="all"><rect width="100" height="100"/></clipPath>
        <clipPath id="c"><rect width="60" height="50"/><rect x="40" width="60" height="50" clip-path="url(#all)"/></clipPath>
        <rect width="100" height="100" clip-path="url(#c)"/>"#;
    let picture = render(&frame(&artwork(&[body]), 0.0));
    assert_color(&picture, [50, 25], "black");
    assert_color(&picture, [50, 75], "transparent");
}

#[test]
fn touching_shapes_leave_no_seam() {
    for (opacity, alpha) in [(1.0, 255), (0.5, 128)] {
        let halves = format!(
            r#"<g fill-opacity="{opacity}"><path d="M0 0H100V23C70 90 40 10 0 77Z"/><path d="M0 100V77C40 10 70 90 100 23V100Z"/></g>"#
        );
        for quality in [Quality::High, Quality::Live] {
            let picture = canvas(quality).render(&frame(&artwork(&[&halves]), 0.0), SIZE).unwrap();
            assert!(
                picture.pixels.iter().all(|pixel| pixel[3].abs_diff(alpha) <= 1),
                "{quality:?} at {opacity}"
            );
        }
    }
}

#[test]
fn a_hairline_is_unbroken_and_keeps_its_weight() {
    for end in [50.3, 53.0, 68.0, 95.0] {
        let line = format!(r#"<path d="M5 50 95 {end}" stroke="black" stroke-width=".1"/>"#);
        let picture = canvas(Quality::Live).render(&frame(&artwork(&[&line]), 0.0), SIZE).unwrap();
        let expected = 0.2 * 255.0 * vec2(90.0, end - 50.0).length() / 90.0;
        for x in 20..180 {
            let ink: f32 = (0..200).map(|y| f32::from(picture.pixel(x, y).0[3])).sum();
            assert!(
                (0.55..1.45).contains(&(ink / expected)),
                "column {x} of the line to {end} has {ink}, not {expected}"
            );
        }
    }
}

#[test]
fn a_curve_stays_smooth_at_a_deep_zoom() {
    let circle = artwork(&[
        r#"<circle cx="50" cy="50" r="40" fill="teal" stroke="navy" stroke-width=".04"/>"#,
    ]);
    let rim = vec2(50.0, 50.0) + 40.0 * Vec2::from_angle(0.4);
    render_checked(&Frame {
        view: Affine2::from_scale_angle_translation(Vec2::splat(300.0), 0.0, 100.0 - rim * 300.0),
        ..frame(&circle, 0.0)
    });
}

#[test]
fn alpha_is_straight() {
    let picture = render(&frame(
        &artwork(&[r##"<rect width="50" height="100" fill="#c86432" fill-opacity=".1"/>"##]),
        0.0,
    ));
    assert_color(&picture, [20, 20], "#c864321a");
    assert_color(&picture, [70, 20], "transparent");
}

#[test]
fn a_file_gives_one_picture_however_it_was_saved() {
    let clean = page(r##"<rect x="20" y="20" width="60" height="60" fill="#c86432"/>"##);
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(clean.as_bytes()).unwrap();
    let forms: [Vec<u8>; 8] = [
        zipped.finish().unwrap(),
        format!("\u{feff}{}\r\n", clean.replace('>', ">\r\n")).into(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!(
            r##"<!DOCTYPE svg [<!ENTITY ink "#c86432">]>{}"##,
            clean.replace("#c86432", "&ink;")
        )
        .into(),
        clean.replace("viewBox", r#"width="21cm" height="210mm" viewBox"#).into(),
        clean.replace("viewBox", r#"width="100%" height="100%" viewBox"#).into(),
        clean
            .replace("/>", r#" style="fill:#c86432;fill:color(srgb 0.7843 0.3922 0.1961)"/>"#)
            .into(),
        clean.replace("#c86432", "#c86432 icc-color(print, 0.1, 0.6, 0.9, 0)").into(),
    ];
    let expected = resvg(&clean, SIZE);
    for (index, form) in forms.iter().enumerate() {
        let drawing = svg::read(form, "saved.svg", &mut Vec::new()).unwrap();
        assert_alike(
            &render(&frame(&Arc::new(Artwork::still(drawing)), 0.0)),
            &expected,
            &format!("form {index}"),
        );
    }
}

#[test]
fn what_is_not_drawn_is_named_and_the_rest_is_drawn() {
    let body = r##"<filter id="blur"><feGaussianBlur stdDeviation="2"/></filter><pattern id="dots" width="1" height="1"><circle r="2"/></pattern>
<text id="title">Hello</text>
<image id="photo" href="/etc/hostname" width="9" height="9"/>
<rect id="shadow" width="50" height="50" fill="red" filter="url(#blur)"/>
<rect id="cloth" x="50" width="50" height="50" fill="url(#dots)"/>
<rect id="stray" width="1e30" height="1"/>"##;
    let mut warnings = Vec::new();
    let drawing = svg::read(page(body).as_bytes(), "lossy.svg", &mut warnings).unwrap();
    let expected = [
        ("`title`", "convert the text to paths"),
        ("`photo`", "trace it"),
        ("`shadow`", "filters"),
        ("`cloth`", "patterns"),
        ("`stray`", "million"),
    ];
    assert_eq!(warnings.len(), expected.len(), "{warnings:?}");
    for ((warning, (name, advice)), line) in warnings.iter().zip(expected).zip(2..) {
        let text = warning.to_string();
        assert!(
            text.contains(name)
                && text.contains(advice)
                && text.contains(&format!("lossy.svg:{line}:1")),
            "{text}"
        );
    }
    assert_color(&render(&frame(&Arc::new(Artwork::still(drawing)), 0.0)), [25, 25], "red");
}

#[test]
fn degenerate_art_draws_nothing_or_what_a_browser_would() {
    for body in [
        r#"<path d=""/><path d="M5 5"/><rect width="0" height="9"/><circle r="-1"/><path d="M0 0 NaN 4 9 9"/>"#,
        r#"<rect width="9" height="9" transform="scale(0)"/><path d="M5 5H9" stroke="red" stroke-width="0"/>"#,
        r#"<clipPath id="c"/><mask id="m"/><rect width="99" height="99" clip-path="url(#c)"/><rect width="99" height="99" mask="url(#m)"/>"#,
    ] {
        assert!(
            render(&frame(&artwork(&[body]), 0.0)).pixels.iter().all(|pixel| pixel[3] == 0),
            "{body}"
        );
    }
    let fine = render(&frame(
        &artwork(&[
            r#"<path d="M0 50H100" stroke="black" stroke-width="20" stroke-dasharray="1e-7 3e-7"/>"#,
        ]),
        0.0,
    ));
    assert_color(&fine, [50, 50], "#00000040");
}

#[test]
fn an_instance_that_cannot_be_placed_is_skipped() {
    let mut frame = frame(&artwork(&[r#"<rect width="100" height="100"/>"#]), f32::NAN);
    for transform in [
        Affine2::NAN,
        Affine2::ZERO,
        Affine2::from_scale(Vec2::INFINITY),
        Affine2::from_scale(Vec2::splat(1e-30)),
    ] {
        frame.instances[0].transform = transform;
        assert!(render(&frame).pixels.iter().all(|pixel| pixel[3] == 0), "{transform}");
    }
}

#[test]
fn an_export_keeps_odd_names_as_text() {
    let frame = frame(
        &artwork(&[
            r#"<rect data-name="&lt;/svg&gt;&quot; onload=&quot;x" width="9" height="9"/>"#,
        ]),
        0.0,
    );
    let text = frame.to_svg(SIZE);
    assert!(!text.contains("onload="), "{text}");
    assert_eq!(svg::read(text.as_bytes(), "export", &mut Vec::new()).unwrap().shapes.len(), 1);
}
