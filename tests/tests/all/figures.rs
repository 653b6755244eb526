//! Characters as one record each, and how seldom small ones are posed.

use crate::support::*;
use inkfolk::{
    Animator, Character, Color, Crowd, Folders, Frame, Instance, Library, Picture, Quality,
    crowd::Member, glam::*,
};

const STEP: f32 = 1.0 / 60.0;
const PICTURE: UVec2 = UVec2::new(480, 240);

/// Sixteen of the cast, at every pace and in every mood.
fn crowd() -> Crowd {
    let (library, mut crowd) = (Library::open(&Folders::default()).unwrap(), Crowd::default());
    for (seed, race) in (0..16).zip(Vec::from_iter(library.catalog().races()).into_iter().cycle()) {
        let character = Character::random(&library, race, seed).unwrap();
        let mut animator = Animator::of_race(&character).unwrap();
        animator
            .set("speed", (seed % 3) as u8)
            .and(animator.set("mood", (seed % 7) as u8))
            .unwrap();
        let feet = vec2(300.0 + 300.0 * (seed % 8) as f32, 700.0 + 550.0 * (seed / 8) as f32);
        let transform = Affine2::from_translation(feet - character.ground());
        crowd.add(Member { animator: Some(animator), transform, ..Member::new(character) });
    }
    crowd
}

fn frame_at(scale: f32) -> Frame {
    Frame {
        view: Affine2::from_scale(Vec2::splat(scale)),
        background: Color::WHITE,
        ..Frame::default()
    }
}

/// The same members as figures, and as instances.
fn both_ways(crowd: &Crowd, scale: f32) -> [Frame; 2] {
    let [mut figures, mut instances] = [(); 2].map(|()| frame_at(scale));
    for (tag, (_, member)) in (0..).zip(crowd.iter()) {
        member.character.draw_figure(&mut figures, member.transform, tag);
        member.character.draw(&mut instances, member.transform, tag);
    }
    [figures, instances]
}

/// In levels of 255, over the pixels that hold art.
fn mean_difference(a: &Picture, b: &Picture) -> f32 {
    let pairs = a.pixels.iter().zip(&b.pixels).filter(|(a, b)| **a != [255; 4] || **b != [255; 4]);
    let differences =
        Vec::from_iter(pairs.flat_map(|(a, b)| {
            [0, 1, 2].map(|channel| f32::from(a[channel].abs_diff(b[channel])))
        }));
    differences.iter().sum::<f32>() / differences.len() as f32
}

#[test]
fn figures_look_as_their_instances_do_at_every_size() {
    let mut crowd = crowd();
    for scale in [0.05, 0.18, 0.8] {
        crowd.update(0.2);
        let frames = both_ways(&crowd, scale);
        assert!(frames[0].instances.is_empty() && frames[0].figures.len() == 16);
        for (quality, most) in [(Quality::High, 1.0), (Quality::Live, 3.0)] {
            let [figures, instances] =
                frames.each_ref().map(|frame| canvas(quality).render(frame, PICTURE).unwrap());
            let difference = mean_difference(&figures, &instances);
            assert!(difference < most, "{difference} at {scale}, {quality:?}");
        }
        let [figures, instances] = frames.map(|frame| resvg(&frame.to_svg(PICTURE), PICTURE));
        assert_alike(&figures, &instances, "their exports");
    }
}

#[test]
fn a_pick_finds_the_same_part_of_a_figure_as_of_instances() {
    let [figures, instances] = both_ways(&crowd(), 0.18)
        .map(|frame| canvas(Quality::Live).render_ids(&frame, PICTURE).unwrap());
    let (mut hits, mut misses) = (0, 0);
    for pixel in
        (0..PICTURE.element_product()).map(|index| uvec2(index % PICTURE.x, index / PICTURE.x))
    {
        let [own, other] =
            [&figures, &instances].map(|ids| ids.hit(pixel).map(|hit| (hit.tag, hit.shape_index)));
        hits += u32::from(own.is_some());
        misses += u32::from(own != other);
    }
    assert!(hits > 20_000 && misses < 10, "{misses} of {hits}");
}

#[test]
fn a_figure_lies_between_the_instances_that_came_before_it_and_after() {
    let (doll, mut frame) = (Folder::with_doll().doll(""), empty_frame());
    let sheet = |color: &str| {
        Instance::new(artwork(&[&format!(r#"<rect width="100" height="100" fill="{color}"/>"#)]))
    };
    frame.instances.push(sheet("lime"));
    doll.draw_figure(&mut frame, Affine2::IDENTITY, 1);
    assert!(render_checked(&frame).pixels.iter().any(|pixel| *pixel != [0, 255, 0, 255]));
    frame.instances.push(sheet("blue"));
    assert!(render_checked(&frame).pixels.iter().all(|pixel| *pixel == [0, 0, 255, 255]));
}

#[test]
fn a_figure_shows_each_edit_at_once() {
    let folder = Folder::with_doll();
    let mut doll = folder.doll("");
    let edits: [&dyn Fn(&mut Character); 5] = [
        &|_| (),
        &|doll| doll.set_color("skin", Color::WHITE).map(drop).unwrap(),
        &|doll| doll.pose_mut("head").unwrap().opacity = 0.5,
        &|doll| doll.set_variant("hair", "bob").map(drop).unwrap(),
        &|doll| doll.pose_mut("head").unwrap().morph = Vec2::ONE,
    ];
    for edit in edits {
        edit(&mut doll);
        let mut frame = empty_frame();
        doll.draw_figure(&mut frame, Affine2::IDENTITY, 0);
        assert_alike(&render(&frame), &render(&frame_of(&doll)), "the figure");
    }
}

/// One crowd that is drawn small, and one that is posed in full, after each of some steps.
fn film(scale: f32, steps: u32, mut look: impl FnMut(u32, &[(Crowd, Frame); 2])) {
    let mut both = [(); 2].map(|()| (crowd(), frame_at(scale)));
    both[1].1.figures.poses_in_full = true;
    for step in 0..steps {
        for (crowd, frame) in &mut both {
            for (_, member) in
                crowd.iter_mut().skip(step as usize % 5).step_by(5).filter(|_| step % 23 == 7)
            {
                member
                    .animator
                    .as_mut()
                    .unwrap()
                    .trigger(if step % 2 == 0 { "jump" } else { "wave" })
                    .unwrap();
            }
            crowd.update(STEP);
            frame.clear();
            crowd.draw(frame, None);
        }
        look(step, &both);
    }
}

#[test]
fn events_travel_states_and_joints_never_depend_on_how_small_a_figure_is_drawn() {
    let mut lagging = 0;
    film(0.03, 120, |step, [(small, small_frame), (full, full_frame)]| {
        lagging += u32::from(small_frame.bounds() != full_frame.bounds());
        for (index, ((_, own), (_, other))) in (0..).zip(small.iter().zip(full.iter())) {
            let [a, b] = [own, other].map(|member| member.animator.as_ref().unwrap());
            assert_eq!(
                (a.events(), a.travel(), a.state(0), a.time()),
                (b.events(), b.travel(), b.state(0), b.time())
            );
            // The first is asked for all its joints from the start, and each other once, out of the blue.
            let joints = |member: &Member, count: usize| {
                Vec::from_iter(member.character.joints().take(count).map(|joint| joint.transform))
            };
            if index == 0 {
                assert_eq!(joints(own, usize::MAX), joints(other, usize::MAX));
            } else if step == 40 + 5 * index {
                assert_eq!(joints(own, 3), joints(other, 3));
                assert_eq!(
                    own.character.limb_end("right_arm").ok(),
                    other.character.limb_end("right_arm").ok()
                );
            }
        }
    });
    assert!(lagging > 30, "the small ones were posed in full");
}

#[test]
fn a_film_of_small_figures_is_as_near_the_full_one_as_a_shift_of_a_quarter_pixel() {
    for scale in [0.05, 0.12] {
        let (mut lagged, mut shifted) = (0.0, 0.0);
        film(scale, 45, |_, [(_, small), (_, full)]| {
            let moved = Frame {
                view: Affine2::from_translation(vec2(0.25, 0.0)) * full.view,
                ..full.clone()
            };
            let [small, full, moved] = [small, full, &moved]
                .map(|frame| canvas(Quality::Live).render(frame, PICTURE).unwrap());
            lagged += mean_difference(&small, &full);
            shifted += mean_difference(&moved, &full);
        });
        assert!(lagged > 0.0 && lagged < shifted, "{lagged} against {shifted} at {scale}");
    }
}

#[test]
fn a_zoom_onto_a_figure_that_lags_shows_its_true_pose_at_once() {
    film(0.01, 30, |step, [(small, _), _]| {
        if step == 29 {
            let [figures, instances] = both_ways(small, 1.0).map(|frame| frame.bounds());
            assert!(
                figures.min.abs_diff_eq(instances.min, 0.01)
                    && figures.max.abs_diff_eq(instances.max, 0.01)
            );
        }
    });
}
