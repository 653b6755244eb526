//! Any two drawings morph: each end is exact, and nothing twists in between.

use crate::support::*;
use inkfolk::{Artwork, Frame, glam::*, morph::Grid};
use std::sync::Arc;

/// Checks both ends against resvg, and the middle against `middle`, or else against the export.
#[track_caller]
fn assert_morph(from: &str, to: &str, middle: Option<&str>) {
    let artwork = artwork(&[from, to]);
    for (morph, expected) in
        [(0.0, Some(from)), (1.0, Some(to)), (0.5, middle), (0.2, None), (0.7, None)]
    {
        let picture = render_checked(&frame(&artwork, morph));
        expected.inspect(|body| {
            assert_alike(&picture, &resvg(&page(body), SIZE), &format!("morph {morph}"))
        });
    }
}

fn path(data: &str) -> String {
    format!(r#"<path d="{data}" fill="teal" fill-opacity=".6" stroke="navy" stroke-width="2"/>"#)
}

#[test]
fn one_outline_drawn_another_way_does_not_move() {
    let house = path("M20 80V40L50 15 80 40V80Z");
    for other in [
        "M80 40V80H20V40L50 15Z",
        "M20 80H80V40L50 15 20 40Z",
        "M35 80H20V66V40L50 15 62 25 80 40V80Z",
    ] {
        assert_morph(&house, &path(other), Some(&house));
    }
    let circle = path("M80 50A30 30 0 0 1 20 50A30 30 0 0 1 80 50Z");
    assert_morph(
        &circle,
        &path("M68 74A30 30 0 0 0 68 26A30 30 0 0 0 21.2 41.6A30 30 0 0 0 68 74Z"),
        Some(&circle),
    );
}

#[test]
fn a_curve_cut_in_other_places_does_not_bend() {
    // One cubic, cut in half and at a quarter.
    let halved = path("M10 90C10 50 30 30 50 30C70 30 90 50 90 90Z");
    assert_morph(&halved, &path("M10 90C10 70 15 55 22.5 45C45 15 90 30 90 90Z"), Some(&halved));
    assert_morph(
        &path("M10 90C10 10 90 10 90 90Z"),
        &path("M10 90C10 70 15 55 22.5 45C45 15 90 30 90 90Z"),
        Some(&halved),
    );
}

#[test]
fn corners_go_to_corners_past_extra_nodes() {
    assert_morph(
        &path("M10 30H50V70H10Z"),
        &path("M70 70H30V30H55H90V50V70Z"),
        Some(&path("M20 30H70V70H20Z")),
    );
}

#[test]
fn a_deep_dent_does_not_bleed() {
    assert_morph(
        &path("M10 10 50 5 90 10V90H10Z"),
        &path("M10 10 50 85 90 10V90H10Z"),
        Some(&path("M10 10 50 45 90 10V90H10Z")),
    );
}

#[test]
fn an_outline_may_cross_itself_on_the_way() {
    assert_morph(
        &path("M10 30 50 20 90 30V50H10Z"),
        &path("M10 30 50 110 90 30V50H10Z"),
        Some(&path("M10 30 50 65 90 30V50H10Z")),
    );
}

#[test]
fn a_stroke_keeps_its_width_and_joins_as_it_bends() {
    let bend = |y: u32, width: u32| {
        format!(
            r#"<path d="M15 50 50 {y} 85 50" fill="none" stroke="red" stroke-width="{width}" stroke-linecap="round"/>"#
        )
    };
    assert_morph(&bend(20, 4), &bend(80, 12), Some(&bend(50, 8)));
}

#[test]
fn stacked_nodes_keep_their_corner_sharp() {
    let shape =
        |data: &str| format!(r#"<path d="{data}" fill="none" stroke="navy" stroke-width="8"/>"#);
    assert_morph(&shape("M20 80 50 20 50 20 80 80Z"), &shape("M20 80 35 20 65 20 80 80Z"), None);
}

#[test]
fn a_hole_stays_a_hole_whatever_its_order_and_direction() {
    let ring = r#"<path d="M10 10H90V90H10ZM35 35V65H65V35Z"/>"#;
    assert_morph(
        ring,
        r#"<path d="M35 35H65V65H35ZM10 10H90V90H10Z" fill-rule="evenodd"/>"#,
        Some(ring),
    );
    assert_morph(
        ring,
        r#"<path d="M10 10V90H90V10Z"/>"#,
        Some(r#"<path d="M10 10H90V90H10ZM42.5 42.5v15h15v-15Z"/>"#),
    );
}

#[test]
fn a_thin_ring_pairs_its_outline_and_its_hole_by_nesting() {
    let ring = |data: &str| format!(r#"<path d="{data}" fill-rule="evenodd"/>"#);
    assert_morph(
        &ring("M10 10H70V70H10ZM12 12V68H68V12Z"),
        &ring("M22 22V78H78V22ZM20 20H80V80H20Z"),
        Some(&ring("M15 15H75V75H15ZM17 17V73H73V17Z")),
    );
}

#[test]
fn a_thin_shape_and_its_mirror_image_do_not_turn_inside_out() {
    assert_morph(
        &path("M10 30 90 60V66L10 36Z"),
        &path("M10 66 90 36V30L10 60Z"),
        Some(&path("M10 45H90V51H10Z")),
    );
}

#[test]
fn a_shuffled_row_slides() {
    let row = |order: [u32; 5], shift: u32| {
        order
            .map(|place| format!(r#"<circle cx="{}" cy="50" r="4"/>"#, 15 + 12 * place + shift))
            .concat()
    };
    assert_morph(
        &row([0, 1, 2, 3, 4], 0),
        &row([3, 0, 4, 2, 1], 12),
        Some(&row([0, 1, 2, 3, 4], 6)),
    );
}

#[test]
fn shapes_pair_by_the_named_group_that_they_are_in() {
    let dot = |group: &str, x: u32, y: u32| {
        format!(r#"<g id="{group}"><circle cx="{x}" cy="{y}" r="8"/></g>"#)
    };
    let middle = dot("sun", 50, 30) + &dot("moon", 50, 70);
    assert_morph(
        &(dot("sun", 20, 30) + &dot("moon", 80, 70)),
        &(dot("moon", 20, 70) + &dot("sun", 80, 30)),
        Some(&middle),
    );
}

#[test]
fn one_gradient_drawn_backward_does_not_change() {
    let ramp = |ends: &str, [first, last]: [&str; 2]| {
        format!(
            r#"<linearGradient id="g" {ends}><stop stop-color="{first}"/><stop offset="1" stop-color="{last}"/></linearGradient><rect width="100" height="100" fill="url(#g)"/>"#
        )
    };
    let forward = ramp("", ["red", "blue"]);
    assert_morph(&forward, &ramp(r#"x1="1" x2="0""#, ["blue", "red"]), Some(&forward));
}

#[test]
fn a_stroked_subpath_grows_from_nothing() {
    let lines = |data: &str| {
        format!(
            r#"<path d="{data}" fill="none" stroke="red" stroke-width="8" stroke-linecap="round"/>"#
        )
    };
    assert_morph(&lines("M20 20H80"), &lines("M20 20H80M20 70H80"), None);
}

#[test]
fn shapes_pair_by_name_and_then_by_paint() {
    let dots = |first: (&str, u32), second: (&str, u32)| {
        format!(
            r#"<circle {} cx="{}" cy="30" r="9"/><circle {} cx="{}" cy="70" r="9"/>"#,
            first.0, first.1, second.0, second.1
        )
    };
    let swapped = |text: String| {
        text.split_inclusive("/>").collect::<Vec<_>>().into_iter().rev().collect::<String>()
    };
    for (a, b) in [(r#"id="eye""#, r#"id="nose""#), (r#"fill="red""#, r#"fill="blue""#)] {
        assert_morph(
            &dots((a, 20), (b, 80)),
            &swapped(dots((a, 80), (b, 20))),
            Some(&dots((a, 50), (b, 50))),
        );
    }
}

#[test]
fn a_shape_that_one_drawing_lacks_fades_in_its_place() {
    let scene = |opacity: f32| {
        format!(
            r#"<rect x="10" y="40" width="80" height="20" fill="gold"/><circle cx="50" cy="50" r="25" fill="red" opacity="{opacity}"/><rect x="45" width="10" height="100"/>"#
        )
    };
    assert_morph(
        r#"<rect x="10" y="40" width="80" height="20" fill="gold"/><rect x="45" width="10" height="100"/>"#,
        &scene(1.0),
        Some(&scene(0.5)),
    );
}

#[test]
fn colours_gradients_and_strokes_blend() {
    let square = |paint: &str| format!(r#"<rect x="20" y="20" width="60" height="60" {paint}/>"#);
    assert_morph(
        &square(r##"fill="#0064c8""##),
        &square(r##"fill="#f06400" fill-opacity=".5" stroke="red" stroke-width="8""##),
        Some(&square(r##"fill="#786464" fill-opacity=".75" stroke="red" stroke-width="4""##)),
    );
    let ramp = |stops: &str| {
        format!(r#"<linearGradient id="g">{stops}</linearGradient>{}"#, square(r#"fill="url(#g)""#))
    };
    let two = ramp(r##"<stop stop-color="#000"/><stop offset="1" stop-color="#fe0000"/>"##);
    assert_morph(
        &square(r##"fill="#0000fe""##),
        &two,
        Some(&ramp(r##"<stop stop-color="#00007f"/><stop offset="1" stop-color="#7f007f"/>"##)),
    );
    assert_morph(
        &two,
        &ramp(
            r#"<stop stop-color="gold"/><stop offset=".3" stop-color="teal"/><stop offset=".3" stop-color="red"/><stop offset="1"/>"#,
        ),
        None,
    );
}

#[test]
fn dashes_follow_the_morphed_outline_from_each_drawings_own_start() {
    let dashed = |data: &str, dashes: &str| {
        format!(
            r#"<path d="{data}" fill="none" stroke="navy" stroke-width="4" stroke-dasharray="{dashes}"/>"#
        )
    };
    assert_morph(
        &dashed("M20 20H80V80H20Z", "13 6"),
        &dashed("M85 70V30H15V70Z", "5 4 11 3"),
        None,
    );
    assert_morph(&dashed("M10 80Q50 0 90 80", "none"), &dashed("M10 20Q50 100 90 20", "9 5"), None);
}

#[test]
fn group_opacity_and_clips_morph() {
    let scene = |group: &str, x: u32| {
        format!(
            r#"<clipPath id="c"><circle cx="{x}" cy="50" r="30"/></clipPath><g clip-path="url(#c)"><g {group}><rect width="100" height="60" fill="red"/><rect y="40" width="100" height="60" fill="blue"/></g></g>"#
        )
    };
    assert_morph(
        &scene("", 30),
        &scene(r#"opacity=".4""#, 70),
        Some(&scene(r#"opacity=".7""#, 50)),
    );
}

#[test]
fn paint_order_is_the_nearest_drawings() {
    let (red, blue) = (
        r#"<rect id="a" width="60" height="60" fill="red"/>"#,
        r#"<rect id="b" x="40" y="40" width="60" height="60" fill="blue"/>"#,
    );
    let artwork = artwork(&[&format!("{red}{blue}"), &format!("{blue}{red}")]);
    assert_color(&render(&frame(&artwork, 0.4)), [50, 50], "blue");
    assert_color(&render(&frame(&artwork, 0.6)), [50, 50], "red");
}

#[test]
fn every_drawing_of_a_long_grid_of_unlike_polygons_is_exact() {
    let polygon = |sides: usize| {
        let corners: Vec<String> = (0..sides)
            .map(|corner| {
                50.0 + 40.0
                    * Vec2::from_angle(
                        sides as f32 + corner as f32 * std::f32::consts::TAU / sides as f32,
                    )
            })
            .map(|at| format!("{} {}", at.x, at.y))
            .collect();
        path(&format!("M{}Z", corners.join(" ")))
    };
    let bodies: Vec<String> = (3..27).map(polygon).collect();
    let artwork = artwork(&Vec::from_iter(bodies.iter().map(String::as_str)));
    for (index, body) in bodies.iter().enumerate() {
        assert_alike(
            &render(&frame(&artwork, index as f32 / 23.0)),
            &resvg(&page(body), SIZE),
            &format!("drawing {index}"),
        );
    }
}

#[test]
fn two_axes_blend_the_four_nearest_drawings() {
    let rect = |width: f32, height: f32| {
        format!(r#"<rect x="10" y="10" width="{width}" height="{height}"/>"#)
    };
    let grid =
        Grid::new(UVec2::ONE, vec![uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)], true);
    let drawings = [(10.0, 10.0), (50.0, 10.0), (10.0, 50.0), (80.0, 80.0)]
        .map(|(width, height)| drawing(&rect(width, height)));
    let mut frame: Frame = frame(&Arc::new(Artwork::new(grid, drawings.into()).0), 0.5);
    frame.instances[0].morph.y = 0.8;
    assert_alike(&render(&frame), &resvg(&page(&rect(42.0, 54.0)), SIZE), "the blend");
}

#[test]
fn a_poor_match_is_reported_with_both_names_and_the_remedy() {
    let folder = Folder::new();
    let body = r#"<rect id="body" x="40" y="40" width="20" height="20"/>"#;
    folder.part(
        "Odd",
        "",
        &[
            &format!(r#"{body}<circle id="path12" cx="9" cy="9" r="3" fill="red"/>"#),
            &format!(r#"{body}<path id="path77" d="M60 99 99 60V99Z" fill="blue"/>"#),
        ],
    );
    let mut warnings = Vec::new();
    inkfolk::Part::from_folder(&folder.path("Assets/Parts/Odd"), &mut warnings).unwrap();
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(
        ["`path12`", "`path77`", "x1y0.svg", "same id"]
            .iter()
            .all(|word| warning.to_string().contains(word)),
        "{warning}"
    );
}
