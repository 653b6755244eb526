//! Which way fades turn, which layers count, and what holds before a clip starts.

use crate::support::*;
use inkfolk::{Animator, Character, Folders, Library, character::Reach, glam::*};

fn turning(from: i32, to: i32) -> String {
    format!("tracks: {{head.rotation: [{{time: 0, value: {from}}}, {{time: 1, value: {to}}}]}}")
}

/// From -180 to 180.
fn wrapped(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// The head's rotation in each of the next sixtieths of a second.
fn rotations(doll: &mut Playing, frames: usize) -> Vec<f32> {
    let frame = |_| {
        doll.step(1.0 / 60.0);
        doll.pose("head").rotation
    };
    (0..frames).map(frame).collect()
}

fn longest_step(rotations: &[f32]) -> f32 {
    rotations.windows(2).map(|pair| wrapped(pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

#[test]
fn keys_turn_as_typed_and_a_whole_turn_fades_to_rest_unmoved() {
    let mut doll = Playing::new(&[("spin", &turning(0, 360))], "");
    doll.animator.play("spin", 0.0).unwrap();
    doll.step(0.75);
    assert_eq!(doll.pose("head").rotation, 270.0);
    doll.step(0.5);
    doll.animator.layer(0).stop(0.5);
    assert!(rotations(&mut doll, 40).iter().all(|rotation| wrapped(*rotation).abs() < 0.01));
}

#[test]
fn a_fade_between_clips_takes_the_short_way() {
    let mut doll =
        Playing::new(&[("left", &turning(170, 170)), ("right", &turning(-170, -170))], "");
    doll.animator.play("left", 0.0).unwrap();
    doll.step(0.1);
    doll.animator.play("right", 0.5).unwrap();
    assert!(rotations(&mut doll, 40).iter().all(|rotation| wrapped(*rotation).abs() > 169.9));
}

#[test]
fn a_clip_that_spins_past_its_partner_never_pops() {
    let mut doll = Playing::new(&[("spin", &turning(0, 720)), ("still", &turning(30, 30))], "");
    doll.animator.play("still", 0.0).unwrap();
    doll.step(0.1);
    doll.animator.play("spin", 1.0).unwrap();
    assert!(longest_step(&rotations(&mut doll, 70)) < 30.0);

    doll.animator.play("still", 0.0).unwrap();
    doll.animator.layer(1).play("spin", 0.0).unwrap().set_weight(0.5);
    assert!(longest_step(&rotations(&mut doll, 70)) < 6.1);
}

#[test]
fn a_blend_of_states_takes_the_short_way() {
    let folder = Folder::with_doll();
    folder
        .file("Assets/Animations/left.yaml", turning(170, 170))
        .file("Assets/Animations/right.yaml", turning(-170, -170))
        .file(
            "Assets/States/aim.yaml",
            "parameters: {at: 0}\nstates: {aim: {blend: at, clips: {left: 0, right: 1}}}",
        );
    let mut doll = folder.doll("");
    let mut animator = Animator::with_states(&doll, "aim").unwrap();
    for step in 0..=10 {
        animator.set("at", step as f32 / 10.0).unwrap();
        animator.update(&mut doll, 0.01, Affine2::IDENTITY);
        let rotation = doll.pose_mut("head").unwrap().rotation;
        assert!(wrapped(rotation - 170.0 - 2.0 * step as f32).abs() < 0.01, "{rotation}");
    }
}

#[test]
fn partial_ik_never_pops_as_its_target_circles_the_pivot() {
    let human = Character::new(&Library::open(&Folders::default()).unwrap(), "human").unwrap();
    let folder = Folder::with_doll();
    let doll = folder.doll("");
    for (character, joint, radius, weight) in [
        (&doll, "hand", 30.0, 0.7),
        (&doll, "hand", 30.0, 0.1),
        (&human, "held", 120.0, 0.3),
        (&human, "held", 120.0, 0.85),
    ] {
        let shoulder = character.joint_transform("right_arm", "pivot").unwrap().translation;
        let hand = |degrees: u32| {
            let mut posed = character.clone();
            let target = shoulder + Vec2::from_angle((degrees as f32).to_radians()) * radius;
            posed.reach("right_arm", Reach { weight, ..Reach::to(target) }).unwrap();
            posed.joint_transform("right_arm", joint).unwrap().translation
        };
        let longest =
            (0..360).map(|degrees| hand(degrees).distance(hand(degrees + 1))).fold(0.0, f32::max);
        assert!((0.01..radius / 25.0).contains(&longest), "{longest} at a weight of {weight}");
    }
}

const WALK: &str = "loop: true\ntravel: 100\nevents: [{time: 0.25, name: step}]\ntracks: {head.x: [{time: 0, value: 0}, {time: 1, value: 10}], body.y: [{time: 0, value: 1}]}";

#[test]
fn a_layer_that_does_not_show_neither_fires_nor_travels() {
    let clips = [
        ("walk", WALK),
        ("nod", "tracks: {head.x: [{time: 0, value: 3}]}"),
        ("sit", "tracks: {head.x: [{time: 0, value: 3}], body.y: [{time: 0, value: 5}]}"),
    ];
    for (weight, over, is_additive, shows) in [
        (0.0, "nod", false, false),
        (1.0, "nod", false, true),
        (1.0, "sit", false, false),
        (1.0, "sit", true, true),
    ] {
        let mut doll = Playing::new(&clips, "");
        doll.animator.layer(0).play("walk", 0.0).unwrap().set_weight(weight);
        doll.animator.layer(1).play(over, 0.0).unwrap().set_additive(is_additive);
        let expected = if shows { ("step".to_owned(), 50.0) } else { (String::new(), 0.0) };
        assert_eq!((doll.step(0.5), doll.animator.travel()), expected, "{weight} under {over}");
    }
}

#[test]
fn a_negative_speed_plays_from_the_end_whenever_it_is_set() {
    for order in 0..4 {
        let mut doll = Playing::new(&[("turn", &turning(0, 100))], "");
        match order {
            0 => doll.animator.set_speed(-1.0),
            1 => _ = doll.animator.layer(0).set_speed(-1.0),
            _ => {}
        }
        doll.animator.play("turn", 0.0).unwrap();
        match order {
            2 => doll.animator.set_speed(-1.0),
            3 => _ = doll.animator.layer(0).set_speed(-1.0),
            _ => {}
        }
        doll.step(0.25);
        assert_eq!(doll.pose("head").rotation, 75.0, "{order}");
    }
}

#[test]
fn a_setting_made_before_play_holds() {
    let mut doll = Playing::new(&[("turn", &turning(0, 100))], "");
    doll.animator.layer(0).set_speed(2.0).set_loop(true).seek(0.25).set_weight(0.5);
    doll.animator.play("turn", 0.0).unwrap();
    doll.step(0.5);
    assert_eq!(doll.pose("head").rotation, 12.5);
}

#[test]
fn a_misspelt_mask_is_an_error() {
    let mut doll = Playing::new(&[("turn", &turning(0, 100))], "");
    let fault = doll.animator.layer(0).set_mask(&["haed"]).play("turn", 0.0).unwrap_err();
    assert!(fault.to_string().contains("`head`?"), "{fault}");

    let folder = Folder::with_doll();
    folder.file("Assets/States/s.yaml", "layers: [{name: a, mask: [haed], states: {still: null}}]");
    let fault = Animator::with_states(&folder.doll(""), "s").unwrap_err();
    assert!(fault.to_string().contains("s.yaml:1:"), "{fault}");
    assert_eq!(folder.inkfolk("check").0, 1);
}

#[test]
fn stepped_keys_meet_the_frames_that_they_were_typed_for() {
    for (fps, decimals) in [(12, 6), (12, 4), (24, 4), (30, 3)] {
        let key = |frame: u32| {
            format!(
                "{{time: {:.decimals$}, value: {frame}, ease: step-end}}",
                f64::from(frame) / f64::from(fps)
            )
        };
        let keys = Vec::from_iter((0..fps).map(key)).join(", ");
        let mut doll =
            Playing::new(&[("steps", &format!("duration: 1\ntracks: {{head.x: [{keys}]}}"))], "");
        doll.animator.play("steps", 0.0).unwrap();
        for frame in 1..fps {
            doll.step(1.0 / fps as f32);
            assert_eq!(doll.pose("head").offset.x, frame as f32, "at {fps} a second");
        }
    }
}
