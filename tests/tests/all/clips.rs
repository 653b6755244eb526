//! Clips, layers, fades and events.

use crate::support::*;
use inkfolk::{Animator, Character, Color, Folders, Library, glam::*};

const SWING: &str = "loop: true\ntracks:\n  head.rotation: [{time: 0, value: 0}, {time: 1, value: 100}]\nevents: [{time: 0, name: a}, {time: 0.5, name: b}, {time: 1, name: c}]";

fn held(track: &str, value: &str) -> String {
    format!("tracks:\n  {track}: [{{time: 0, value: {value}}}]")
}

#[test]
fn tracks_add_multiply_or_replace_as_their_property_says() {
    let tracks = [
        ("head.rotation", "5"),
        ("head.scale_x", "3"),
        ("head.opacity", "0.25"),
        ("root.morph_x", "1"),
        ("tail.x", "9"),
    ];
    let clip = tracks.map(|(track, value)| held(track, value).replace("tracks:", "")).concat();
    let mut doll = Playing::new(
        &[("all", &format!("tracks:{clip}"))],
        "parts: {head: {rotation: 10, scale_x: 2, opacity: 0.5}, body: {morph_x: 0.5}}",
    );
    doll.animator.play("all", 0.0).unwrap();
    doll.step(0.1);
    let head = doll.pose("head");
    assert_eq!(
        (head.rotation, head.scale.x, head.opacity, doll.pose("body").morph.x),
        (15.0, 6.0, 0.25, 1.0)
    );
    let warning = doll.character.library().take_warnings().remove(0).to_string();
    assert!(
        warning.contains("no race can use the track `tail.x`") && warning.contains("all.yaml:6:3"),
        "{warning}"
    );
}

#[test]
fn a_clip_moves_sliders_colours_parts_and_flip_and_leaves_the_save_alone() {
    let clip = "tracks:
  sliders.build: [{time: 0, value: 0}, {time: 1, value: 1}]
  colors.skin: [{time: 0, value: black}, {time: 1, value: '#0000ff'}]
  hair.variant: [{time: 0, value: long}, {time: 0.4, value: bob}, {time: 0.9, value: null}]
  flip: [{time: 0, value: false}, {time: 0.9, value: true}]";
    let mut doll = Playing::new(&[("change", clip)], "");
    let save = doll.character.to_yaml().unwrap();
    let hair = |doll: &Playing| {
        doll.character.places()[doll.character.place_index("hair").unwrap()]
            .part()
            .map(|part| part.info().variant().to_owned())
    };
    doll.animator.play("change", 0.0).unwrap();
    doll.step(0.5);
    assert_eq!(
        (
            doll.pose("body").morph.x,
            doll.pose("left_arm").scale.y,
            hair(&doll).as_deref(),
            doll.character.is_flipped()
        ),
        (0.5, 1.5, Some("bob"), false)
    );
    assert_color(
        &render_checked(&frame_of(&doll.character)),
        [50, 70],
        &Color([0, 0, 128, 255]).to_string(),
    );
    doll.step(0.5);
    assert_eq!(
        (hair(&doll), doll.character.is_flipped(), doll.character.to_yaml().unwrap()),
        (None, true, save)
    );
    doll.character.rest();
    assert_eq!(hair(&doll).as_deref(), Some("long"));
}

#[test]
fn events_fire_exactly_once_however_the_time_is_cut() {
    for (speed, expected) in [(1.0, "abcabcabca"), (-1.0, "cbacbacbac")] {
        for steps in
            [&[3.25][..], &[0.25; 13], &[0.0, 1.0, 0.0, 0.5, 1.5, 0.25], &[3.25 / 467.0; 467]]
        {
            let mut doll = Playing::new(&[("swing", SWING)], "");
            doll.animator.layer(0).play("swing", 0.0).unwrap().set_speed(speed);
            let fired: String = steps.iter().map(|seconds| doll.step(*seconds)).collect();
            assert_eq!(fired, expected, "at speed {speed} in {} steps", steps.len());
        }
    }
    let mut doll = Playing::new(&[("once", &SWING.replace("true", "false"))], "");
    doll.animator.play("once", 0.0).unwrap();
    assert_eq!([doll.step(7.0), doll.step(1.0)], ["abc", ""]);
    doll.animator.layer(0).seek(0.75);
    assert_eq!((doll.step(0.0), doll.pose("head").rotation), (String::new(), 75.0));
}

#[test]
fn a_fade_that_is_interrupted_over_and_over_never_jumps() {
    let clips = ["-90", "0", "90"].map(|value| held("head.rotation", value));
    let mut doll = Playing::new(&[("a", &clips[0]), ("b", &clips[1]), ("c", &clips[2])], "");
    let (mut dice, mut last) = (fastrand::Rng::with_seed(1), 0.0);
    for _ in 0..2000 {
        if dice.f32() < 0.2 {
            doll.animator.play(["a", "b", "c"][dice.usize(..3)], 0.5).unwrap();
        }
        doll.step(0.01);
        // The steepest that a fade of half a second can be.
        assert!(
            (doll.pose("head").rotation - std::mem::replace(&mut last, doll.pose("head").rotation))
                .abs()
                < 180.0 * 1.5 * 0.02 + 0.1
        );
    }
    doll.animator.play("c", 0.5).unwrap();
    doll.step(0.5);
    assert_eq!(doll.pose("head").rotation, 90.0);
}

#[test]
fn a_layer_replaces_or_adds_within_its_mask() {
    let both = |value: &str| {
        held("head.rotation", value) + &held("left_arm/hand.x", value).replace("tracks:", "")
    };
    let mut doll = Playing::new(&[("low", &both("10")), ("high", &both("30"))], "");
    doll.animator.play("low", 0.0).unwrap();
    doll.animator.layer(1).set_mask(&["left_arm"]).play("high", 0.0).unwrap();
    let mut values = |change: fn(&mut Animator)| {
        change(&mut doll.animator);
        doll.step(0.0);
        (doll.pose("head").rotation, doll.pose("left_arm/hand").offset.x)
    };
    assert_eq!(values(|_| {}), (10.0, 30.0));
    assert_eq!(values(|animator| _ = animator.layer(1).set_weight(0.5)), (10.0, 20.0));
    assert_eq!(
        values(|animator| _ = animator.layer(1).set_additive(true).set_mask(&[])),
        (25.0, 25.0)
    );
}

#[test]
fn a_bad_clip_gets_a_located_message() {
    for (clip, said) in [
        (
            "tracks:\n  head.x: [{time: 1, value: 0}, {time: 0.5, value: 1}]",
            ["out of order", ":2:40"],
        ),
        ("tracks:\n  head.rotaton: [{time: 0, value: 0}]", ["did you mean `rotation`", ":2:3"]),
        ("tracks:\n  head.x: [{time: 0, value: 0, ease: bounce}]", ["not a CSS easing", ":2:"]),
        ("tracks:\n  head.x: [{time: 0, value: .nan}]", ["finite", ":2:"]),
        ("tracks:\n  head.x: []", ["has no keys", ":2:3"]),
        ("duration: 1\nevents: [{time: 2, name: late}]", ["never fire", ":2:17"]),
    ] {
        let message = Folder::with_doll()
            .file("Assets/Animations/bad.yaml", clip)
            .fault("race: doll")
            .to_string();
        assert!(said.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn equal_inputs_give_equal_and_finite_poses() {
    let library = Library::open(&Folders::default()).unwrap();
    let run = |race: &str, seed: u64| {
        let (mut dice, mut character) =
            (fastrand::Rng::with_seed(seed), Character::random(&library, race, seed).unwrap());
        let mut animator = Animator::of_race(&character).unwrap();
        let step = |_| {
            match dice.u8(..12) {
                0 => animator.set("speed", dice.f32() * 2.5).unwrap(),
                1 => animator.set("mood", dice.u8(..7)).unwrap(),
                2 => animator.set("sitting", dice.u8(..4) == 0).unwrap(),
                3 => animator.trigger(["jump", "wave"][dice.usize(..2)]).unwrap(),
                _ => {}
            }
            let seconds =
                [0.016, 0.007, 0.1, 0.0, 40.0, f32::NAN][dice.usize(..6).min(dice.usize(..6))];
            animator.update(
                &mut character,
                seconds,
                Affine2::from_translation(vec2(dice.f32() * 40.0, 0.0)),
            );
            character.look_at(vec2(dice.f32(), dice.f32()) * 2000.0 - 1000.0, dice.f32());
            assert!(character.joints().all(|joint| joint.transform.is_finite()));
            character.poses().to_vec()
        };
        Vec::from_iter((0..120).map(step))
    };
    for (seed, race) in (0..16).zip(Vec::from_iter(library.catalog().races()).into_iter().cycle()) {
        assert!(run(race, seed) == run(race, seed), "{race} {seed}");
    }
    assert_eq!(library.take_warnings(), []);
}
