//! Speed, held by counting work.

use crate::support::*;
use inkfolk::{Artwork, Canvas, Color, Frame, Instance, Quality, glam::*};
use std::sync::Arc;

fn figure() -> Arc<Artwork> {
    let body = |radius: u32| {
        format!(
            r#"<circle cx="50" cy="50" r="{radius}" fill="teal" stroke="navy" stroke-width="3"/><rect x="40" y="40" width="20" height="20" fill-opacity=".5"/>"#
        )
    };
    artwork(&[&body(30), &body(45)])
}

fn crowd(count: u32) -> Frame {
    let artwork = figure();
    let place = |index: u32| {
        Affine2::from_scale_angle_translation(
            Vec2::splat(0.1),
            0.0,
            uvec2(index % 30, index / 30).as_vec2() * 3.0,
        )
    };
    Frame {
        instances: (0..count)
            .map(|index| Instance { transform: place(index), ..Instance::new(artwork.clone()) })
            .collect(),
        ..empty_frame()
    }
}

fn new_canvas() -> Canvas {
    Canvas::new(&new_gpu(), Quality::Live).unwrap()
}

#[test]
fn a_steady_frame_tessellates_and_allocates_nothing() {
    let gpu = new_gpu();
    let (mut canvas, mut frame) = (Canvas::new(&gpu, Quality::Live).unwrap(), crowd(900));
    let mut steady = None;
    for number in 0..40 {
        (0..).zip(frame.instances.iter_mut()).for_each(|(index, instance)| {
            instance.morph.x = (index * 41 + number) as f32 / 37_000.0
        });
        canvas.draw(&frame, SIZE).unwrap();
        canvas.request_pick(&frame, SIZE / 2).unwrap();
        canvas.poll_pick().unwrap();
        if number >= 10 {
            let stats = canvas.stats();
            assert_eq!((stats.tessellations, stats.morphs, stats.dispatches), (0, 0, 4));
            assert!(stats.uploaded_bytes < 900 * 256, "{stats:?}");
            assert_eq!(
                *steady.get_or_insert((gpu.allocations(), gpu.buffer_bytes())),
                (gpu.allocations(), gpu.buffer_bytes())
            );
        }
    }
    canvas.finish().unwrap();
}

#[test]
fn instances_share_a_pose_and_a_still_one_is_not_morphed_again() {
    let (mut canvas, mut frame) = (new_canvas(), crowd(100));
    frame.view = Affine2::from_scale(Vec2::splat(12.0));
    let size = uvec2(1200, 300);
    canvas.draw(&frame, size).unwrap();
    assert_eq!((canvas.stats().tessellations, canvas.stats().morphs), (1, 1));
    frame.view.translation.x += 1.0;
    canvas.draw(&frame, size).unwrap();
    assert_eq!((canvas.stats().instances, canvas.stats().morphs), (100, 0));
}

#[test]
fn a_still_scene_is_not_drawn_again_but_any_change_is() {
    let (mut canvas, mut frame) = (new_canvas(), crowd(10));
    let first = canvas.render(&frame, SIZE).unwrap();
    assert_eq!(canvas.render(&frame.clone(), SIZE).unwrap(), first);
    assert_eq!(canvas.stats().dispatches, 0);
    frame.instances[9].highlight = Color::WHITE;
    assert_ne!(canvas.render(&frame, SIZE).unwrap(), first);
}

fn crowd_with_100_on_the_target() -> Frame {
    let mut frame = crowd(10_000);
    for instance in frame.instances.iter_mut().skip(100) {
        instance.transform.translation.x += 500.0;
    }
    frame
}

#[test]
fn what_is_off_the_target_costs_the_gpu_nothing() {
    let (mut canvas, frame) = (new_canvas(), crowd_with_100_on_the_target());
    canvas.draw(&frame, SIZE).unwrap();
    assert_eq!(canvas.stats().instances, 100);
}

#[test]
fn instances_that_stay_put_are_found_by_the_index_and_moved_ones_still_show() {
    let (mut canvas, mut frame) = (new_canvas(), crowd_with_100_on_the_target());
    for step in 0..5 {
        frame.instances[0].morph.x = step as f32 * 0.1;
        canvas.draw(&frame, SIZE).unwrap();
    }
    assert_eq!(
        frame.instances.near(inkfolk::Rect::new(Vec2::ZERO, Vec2::splat(100.0))).count(),
        100
    );
    frame.instances[7777].transform.translation = Vec2::splat(85.0);
    frame.instances[5].transform.translation.x = -900.0;
    frame.instances.push(Instance::new(figure()));
    assert_eq!(
        canvas.render(&frame, SIZE).unwrap(),
        new_canvas().render(&frame.clone(), SIZE).unwrap()
    );
    assert_eq!(canvas.stats().instances, 101);
}

#[test]
fn detail_follows_size_and_a_zoom_never_waits_for_it() {
    let (mut canvas, mut frame) = (new_canvas(), crowd(1));
    canvas.draw(&frame, SIZE).unwrap();
    let coarse = canvas.stats().edges;
    frame.view = Affine2::from_scale(Vec2::splat(20.0));
    canvas.draw(&frame, SIZE).unwrap();
    assert_eq!(
        (canvas.stats().tessellations, canvas.stats().edges),
        (0, coarse),
        "the coarse mesh stands in"
    );
    let mut finest = coarse;
    while canvas.is_settling() {
        std::thread::yield_now();
        canvas.draw(&frame, SIZE).unwrap();
        finest = finest.max(canvas.stats().edges);
    }
    assert!(finest > 2 * coarse);
    assert_eq!(
        canvas.render(&frame, SIZE).unwrap(),
        new_canvas().render(&frame, SIZE).unwrap(),
        "a picture does not depend on what came before"
    );
}

#[test]
fn a_new_colour_or_a_part_seen_before_tessellates_nothing() {
    let (mut canvas, mut doll) = (
        new_canvas(),
        Folder::with_doll().doll("parts: {hair: {variant: bob}, left_arm/hand: {variant: hook}}"),
    );
    canvas.draw(&frame_of(&doll), SIZE).unwrap();
    doll.set_color("skin", Color::WHITE).unwrap().set_variant("right_arm/hand", "hook").unwrap();
    canvas.draw(&frame_of(&doll), SIZE).unwrap();
    assert_eq!((canvas.stats().tessellations, canvas.stats().morphs), (0, 0));
    assert!(canvas.stats().dispatches > 0);
}

#[test]
fn work_too_large_for_the_scratch_memory_is_split_and_looks_the_same() {
    // Rings that each span the whole target take too many cells; a pile of figures takes too many steps.
    let rings: String = (0..160)
        .map(|ring| {
            format!(
                r#"<circle cx="50" cy="50" r="{}" fill="hsl({} 70% 50%)"/>"#,
                75.0 - ring as f32 * 0.2,
                ring * 47
            )
        })
        .collect();
    let large =
        Frame { view: Affine2::from_scale(Vec2::splat(10.0)), ..frame(&artwork(&[&rings]), 0.0) };
    let mut canvas = new_canvas();
    canvas.set_scratch_limit(16 << 20);
    let picture = canvas.render(&large, uvec2(1000, 1000)).unwrap();
    assert!(canvas.stats().batches > 1);
    assert_alike(&picture, &resvg(&large.to_svg(picture.size), picture.size), "split by region");

    let speck = artwork(&[r#"<rect x="1" y="1" width="3" height="3" fill="red"/>"#]);
    let mut pile = frame(&figure(), 0.0);
    let place = |index: u32| Affine2::from_translation(Vec2::splat(index as f32 / 70_000.0));
    pile.instances.extend(
        (0..70_000)
            .map(|index| Instance { transform: place(index), ..Instance::new(speck.clone()) }),
    );
    let picture = canvas.render(&pile, SIZE).unwrap();
    assert!(canvas.stats().batches > 1);
    assert_color(&picture, [3, 3], "red");
    assert_color(&picture, [50, 30], "teal");
}

#[test]
fn edges_that_outgrow_their_estimate_are_drawn_all_the_same() {
    // Nearly all of this outline's length lies in the little of its page that shows.
    let zigzag: String = (0..9000)
        .map(|step| format!("L{} {} ", 5.0 + step as f32 * 0.01, 5 + step % 2 * 90))
        .collect();
    let frame = frame(
        &artwork(&[&format!(
            r#"<path d="M5 5{zigzag}V98H5Z"/><rect x="9000" y="9000" width="9" height="9"/>"#
        )]),
        0.0,
    );
    let picture = new_canvas().render(&frame, SIZE).unwrap();
    for x in [10, 50, 90] {
        assert_color(&picture, [x, 97], "black");
        assert_color(&picture, [x, 2], "transparent");
    }
    assert!(
        (0..200).all(|y| picture.pixel(198, y).0[3] == 0),
        "a lost edge would leak to the right"
    );
}

#[test]
fn the_pipeline_cache_is_written_and_a_damaged_one_is_harmless() {
    let folder = Folder::new();
    let options = inkfolk::gpu::GpuOptions {
        validate: true,
        cache: Some(folder.path("cache")),
        ..Default::default()
    };
    let draw = || {
        Canvas::new(&inkfolk::Gpu::new(&options).unwrap(), Quality::Live)
            .unwrap()
            .render(&crowd(3), SIZE)
            .unwrap()
    };
    let first = draw();
    let file = std::fs::read_dir(folder.path("cache")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(draw(), first);
    let written = std::fs::read(&file).unwrap();
    std::fs::write(&file, &written[..written.len() - 5]).unwrap();
    assert_eq!(draw(), first);
    assert_ne!(std::fs::read(&file).unwrap(), written[..written.len() - 5]);
}

#[test]
fn passes_can_be_timed() {
    let mut canvas = new_canvas();
    canvas.time_passes(true);
    canvas.render(&frame(&figure(), 0.0), SIZE).unwrap();
    let passes: Vec<&str> = canvas.pass_times().iter().map(|(pass, _)| *pass).collect();
    assert_eq!(
        passes,
        ["clear", "upload", "expand", "morph", "place", "fill", "stroke", "wind", "list", "paint"]
    );
}

#[test]
fn posing_and_drawing_a_steady_frame_allocate_nothing() {
    let library = inkfolk::Library::open(&Default::default()).unwrap();
    for race in library.catalog().races() {
        let mut character = inkfolk::Character::random(&library, race, 4).unwrap();
        let (mut animator, mut frame) =
            (inkfolk::Animator::of_race(&character).unwrap(), Frame::default());
        let mut round = || {
            for step in 0..600 {
                animator
                    .set("speed", step / 50 % 3)
                    .and(animator.set("mood", step / 70 % 7))
                    .unwrap();
                if step % 130 == 0 {
                    animator.trigger("wave").unwrap();
                }
                animator.update(
                    &mut character,
                    1.0 / 60.0,
                    Affine2::from_translation(vec2(step as f32, 0.0)),
                );
                character.look_at(vec2(500.0, 0.0), 1.0);
                frame.clear();
                character.draw(&mut frame, Affine2::IDENTITY, 0);
            }
        };
        round();
        assert_eq!(allocations(round).1.count, 0, "{race}");
    }
}

#[test]
fn after_warming_up_and_preloading_a_frame_waits_for_no_pipeline_and_no_mesh() {
    let body = r#"<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>
        <mask id="m"><circle r="70" fill="white"/></mask>
        <rect width="90" height="90" fill="url(#g)" mask="url(#m)" stroke="blue" stroke-dasharray="4"/>"#;
    let (mut canvas, frame) = (new_canvas(), frame(&artwork(&[body]), 0.0));
    canvas.warm_up().unwrap();
    canvas.preload(&frame, SIZE);
    canvas.draw(&frame, SIZE).unwrap();
    let stats = canvas.stats();
    assert_eq!((stats.pipelines, stats.tessellations, stats.batches), (0, 0, 1));
    assert!(stats.barriers < stats.dispatches, "fills, strokes and painters run side by side");
    canvas.finish().unwrap();
}

#[test]
fn what_a_wall_hides_costs_the_gpu_nothing_and_what_shows_past_it_is_kept() {
    let wall =
        |width: u32, rest: &str| format!(r#"<path d="M0 0H{width}V100H0Z" fill="tan" {rest}/>"#);
    let drawn = |bodies: &[&str], opacity: f32| {
        let (mut canvas, mut frame) = (new_canvas(), crowd(900));
        frame.instances.push(Instance {
            opacity,
            morph: Vec2::X,
            ..Instance::new(artwork(bodies))
        });
        let picture = canvas.render(&frame, SIZE).unwrap();
        (canvas.stats().instances, picture)
    };
    let (count, picture) = drawn(&[&wall(100, "")], 1.0);
    assert_eq!(count, 1);
    assert!(picture.pixels.iter().all(|pixel| *pixel == picture.pixels[0]));
    // It hides only what it does at every morph.
    let (count, picture) = drawn(&[&wall(100, ""), &wall(50, "")], 1.0);
    assert!((450..650).contains(&count), "{count}");
    assert_eq!(picture.pixel(102, 100).0[3], 255);
    assert_eq!(drawn(&[&wall(100, "")], 0.99).0, 901);
    assert_eq!(drawn(&[&wall(100, r#"fill-opacity=".99""#)], 1.0).0, 901);
    let holed = r#"<path d="M0 0H100V100H0ZM5 5H95V95H5Z" fill-rule="evenodd"/>"#;
    assert_eq!(drawn(&[holed], 1.0).0, 901);
}

#[test]
fn a_long_dashed_outline_keeps_its_pattern_to_its_end() {
    let zigzag = String::from_iter((0..3000).map(|step| {
        format!(
            "L{} {}",
            5.0 + (step % 60) as f32 * 1.5,
            3.0 + (step / 60) as f32 * 1.8 + (step % 2) as f32 * 0.7
        )
    }));
    render_checked(&frame(
        &artwork(&[&format!(
            r#"<path d="M5 3{zigzag}V97H5" fill="none" stroke="navy" stroke-width=".6" stroke-linejoin="bevel" stroke-dasharray="40"/>"#
        )]),
        0.0,
    ));
}
