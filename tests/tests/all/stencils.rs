//! Stencils, tints and clear paints mean the same on the GPU as in an exported SVG.

use crate::support::*;
use inkfolk::{Color, Instance, glam::*};

#[test]
fn a_stencil_is_its_fills_and_strokes_whatever_else_it_has() {
    let disc = r#"<circle cx="50" cy="50" r="20"/>"#;
    for (stencil, opacity, [middle, rim]) in [
        (disc.to_owned(), 0.0, ["red", "transparent"]),
        (
            format!(r#"<g opacity=".3" fill-opacity=".5">{disc}{disc}</g>"#),
            0.5,
            ["red", "transparent"],
        ),
        (
            format!(r#"<g fill="none" stroke="blue" stroke-width="12">{disc}</g>"#),
            1.0,
            ["transparent", "red"],
        ),
        (
            format!(r#"<g stroke="blue" stroke-width="12" stroke-opacity=".2">{disc}</g>"#),
            1.0,
            ["red", "red"],
        ),
        (
            format!(
                r#"<clipPath id="c"><rect width="100" height="35"/></clipPath><g clip-path="url(#c)">{disc}</g>"#
            ),
            1.0,
            ["red", "transparent"],
        ),
        (
            format!(
                r#"<mask id="m"><rect width="100" height="35" fill="white"/></mask><g mask="url(#m)">{disc}</g>"#
            ),
            1.0,
            ["red", "transparent"],
        ),
    ] {
        let mut frame = empty_frame();
        let transform = Affine2::from_translation(vec2(5.0, 0.0));
        frame.instances.push(Instance {
            is_stencil: true,
            opacity,
            transform,
            ..Instance::new(artwork(&[&stencil]))
        });
        frame
            .instances
            .push(Instance::new(artwork(&[r#"<rect width="100" height="100" fill="red"/>"#])));
        let picture = render_checked(&frame);
        assert_color(&picture, [55, 50], middle);
        assert_color(&picture, [78, 50], rim);
    }
}

#[test]
fn too_few_tints_count_as_none() {
    let folder = Folder::with_doll();
    let body = r#"<rect id="a" width="50" height="50" fill="green"/><rect id="b" x="50" width="50" height="50" fill="navy"/>"#;
    folder.part("Flag", "slot: flag\nfields: [{name: a}, {name: b}]", &[body]);
    let mut frame = empty_frame();
    folder.loaded_part("Flag").draw(Vec2::ZERO, &mut frame);
    frame.tints = vec![Color([255, 0, 0, 255]); 2];
    for (count, expected) in [(1, ["green", "navy"]), (2, ["red", "red"])] {
        frame.instances.edit(|instances| instances[0].tints = 0..count);
        let picture = render_checked(&frame);
        assert_color(&picture, [25, 25], expected[0]);
        assert_color(&picture, [75, 25], expected[1]);
    }
}

#[test]
fn in_a_morph_a_clear_paint_takes_its_partners_colour() {
    let square =
        |paint: &str| format!(r#"<rect id="a" x="10" y="10" width="80" height="80" {paint}/>"#);
    for clear in [
        r#"fill="transparent""#,
        r#"fill-opacity="0""#,
        r#"opacity="0""#,
        r#"fill="none" stroke="black""#,
    ] {
        let fading =
            artwork(&[&square(r#"fill="red""#), &square(clear), &square(r#"fill="lime""#)]);
        assert_color(&render_checked(&frame(&fading, 0.25)), [50, 50], "#ff000080");
        assert_color(&render_checked(&frame(&fading, 0.75)), [50, 50], "#00ff0080");
    }
}
