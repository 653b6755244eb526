//! Bending, reaching, looking and springs.

use crate::support::*;
use inkfolk::{
    Animator, Character, Folders, Library, Quality, Rect,
    character::{Reach, Side},
    glam::*,
};

/// A doll whose arms have an elbow, with a sleeve, and a tattoo that is clipped to the left one.
fn jointed(yaml: &str) -> Character {
    let folder = Folder::with_doll();
    let arm = |half: u32| {
        format!(
            r##"<linearGradient id="g"><stop stop-color="green"/><stop offset="1" stop-color="lime"/></linearGradient>
            <rect id="limb" x="18" y="{}" width="32" height="{}" fill="url(#g)" stroke="navy" stroke-width="1.5"/>"##,
            50 - half,
            2 * half
        )
    };
    let joints = "[{name: pivot, position: [48, 50]}, {name: elbow, position: [34, 50], limits: [0, 140], softness: 0.6}, {name: hand, position: [20, 50], default: open}, {name: ink, position: [48, 50], default: band}]";
    folder
        .part(
            "Arm",
            &format!("slot: arm\nvariant: plain\nbones: [pivot, elbow, hand]\njoints: {joints}"),
            &[&arm(2), &arm(4)],
        )
        .part(
            "Band",
            "slot: ink\nvariant: band\nfollow: parent\nclip: limb",
            &[r#"<rect x="22" y="40" width="3" height="20" fill="black"/>"#],
        )
        .part(
            "Shirt",
            "slot: top\nvariant: shirt\npieces: {left_arm: sleeve, right_arm: sleeve}",
            &[r#"<rect id="sleeve" x="20" y="41" width="20" height="8" fill="red"/>"#],
        );
    folder.doll(&format!("parts:\n  top: {{variant: shirt}}\n  hair: null\n{yaml}"))
}

#[test]
fn a_bent_arm_takes_its_sleeve_its_hand_and_its_tattoo_along() {
    let doll = jointed(
        "  left_arm: {bends: {elbow: 90}, morph_x: 0.5}\n  right_arm: {bends: {elbow: -70}}",
    );
    let frame = frame_of(&doll);
    assert_picture(&render_checked(&frame), "bent");
    assert!(
        doll.joint_transform("left_arm", "hand")
            .unwrap()
            .translation
            .abs_diff_eq(vec2(26.0, 31.0), 1e-3)
    );
    let place = |x: u32, y: u32| {
        let hit = canvas(Quality::High).pick(&frame, uvec2(2 * x, 2 * y)).unwrap();
        hit.map(|hit| doll.places()[Character::untag(hit.tag).1].name().to_owned())
    };
    assert_eq!(
        [place(26, 42), place(26, 37), place(26, 34), place(16, 45)],
        [Some("top".into()), Some("left_arm".into()), Some("left_arm/ink".into()), None]
    );
}

#[test]
fn the_cast_in_motion_matches_its_export() {
    let library = Library::open(&Folders::default()).unwrap();
    let poses = ["walk", "run", "jump", "sit", "wave"].into_iter().cycle();
    for ((seed, race), clip) in
        (0..20).zip(Vec::from_iter(library.catalog().races()).into_iter().cycle()).zip(poses)
    {
        let mut character = Character::random(&library, race, seed).unwrap();
        let mut animator = Animator::new(&character);
        animator.play(clip, 0.0).unwrap();
        animator.run_to(&mut character, 0.1 + seed as f64 * 0.037);
        let mut frame = frame_of(&character);
        frame.view = character.bounds().fitted_into(Rect::new(Vec2::ZERO, SIZE.as_vec2()));
        let (rough, exact) = (character.rough_bounds(), character.bounds());
        assert!(!frame.bends.is_empty(), "{race} in {clip}");
        // The exact bounds fit strokes only to a twentieth of their width.
        assert!(
            rough.grown(0.3).union(exact) == rough.grown(0.3),
            "{rough:?} does not hold {exact:?}"
        );
        render_checked(&frame);
    }
}

#[test]
fn a_limb_reaches_its_target_mirrored_stretched_or_flipped() {
    for yaml in [
        "",
        "  body: {rotation: 30, scale_x: 1.3}\nflip: true",
        "  left_arm: {scale_x: 1.2}\n  right_arm: {scale_x: -1, rotation: 170}",
    ] {
        for (arm, way) in [("left_arm", vec2(-12.0, 14.0)), ("right_arm", vec2(5.0, -19.0))] {
            let mut doll = jointed(yaml);
            let target = doll.joint_transform(arm, "pivot").unwrap().translation + way;
            doll.reach(arm, Reach::to(target)).unwrap();
            assert!(
                doll.joint_transform(arm, "hand").unwrap().translation.distance(target) < 0.05,
                "{arm} with {yaml}"
            );
            assert!(
                doll.pose_mut(arm).unwrap().bends[0] > 10.0,
                "it bends to the side of its limits"
            );
        }
    }
}

#[test]
fn a_limb_straightens_toward_what_it_cannot_reach_and_keeps_its_limits() {
    let mut doll = jointed("");
    let shoulder = doll.joint_transform("left_arm", "pivot").unwrap().translation;
    doll.reach("left_arm", Reach::to(shoulder + vec2(0.0, 1e6))).unwrap();
    assert!(doll.limb_end("left_arm").unwrap().abs_diff_eq(shoulder + vec2(0.0, 28.0), 1e-2));
    for target in [shoulder, Vec2::NAN, Vec2::INFINITY, Vec2::MAX] {
        doll.reach("left_arm", Reach::to(target)).unwrap();
        assert!(
            doll.limb_end("left_arm").unwrap().is_finite()
                && doll.pose_mut("left_arm").unwrap().bends[0] <= 140.0
        );
    }
}

#[test]
fn a_chain_of_rigid_parts_reaches_on_the_side_that_it_is_told() {
    let turns = [Side::Clockwise, Side::Anticlockwise].map(|side| {
        let (mut doll, target) = (Folder::with_doll().doll(""), vec2(25.0, 60.0));
        doll.reach("left_arm/hand", Reach { side: Some(side), places: 2, ..Reach::to(target) })
            .unwrap();
        assert!(doll.limb_end("left_arm/hand").unwrap().distance(target) < 0.01);
        doll.pose_mut("left_arm/hand").unwrap().rotation
    });
    assert!(turns[0] > 10.0 && (turns[0] + turns[1]).abs() < 0.01, "{turns:?}");

    let mut octopod =
        Character::new(&Library::open(&Folders::default()).unwrap(), "octopod").unwrap();
    let target = octopod
        .limb_end("left_leg")
        .unwrap()
        .lerp(octopod.joint_transform("left_leg", "pivot").unwrap().translation, 0.3)
        + vec2(15.0, 0.0);
    octopod.reach("left_leg", Reach::to(target)).unwrap();
    assert!(octopod.limb_end("left_leg").unwrap().distance(target) < 0.1);
}

#[test]
fn head_and_eyes_look_at_a_point() {
    let human = Character::new(&Library::open(&Folders::default()).unwrap(), "human").unwrap();
    let looks = [-900.0, 900.0].map(|y| {
        let mut human = human.clone();
        human.look_at(vec2(1000.0, y), 1.0);
        (human.pose_mut("head").unwrap().rotation, *human.pose_mut("pupils").unwrap())
    });
    assert_eq!([looks[0].0, looks[1].0], [-8.0, 8.0]);
    assert!(looks[0].1 != looks[1].1);
}

#[test]
fn planted_feet_do_not_slide_and_loops_do_not_jump() {
    let library = Library::open(&Folders::default()).unwrap();
    for (race, seed, clip) in ["human", "wildkin", "drake"]
        .into_iter()
        .flat_map(|race| [(race, 1, "walk"), (race, 2, "run"), (race, 3, "walk")])
    {
        let mut character = Character::random(&library, race, seed).unwrap();
        let mut animator = Animator::new(&character);
        animator.play(clip, 0.0).unwrap();
        let (duration, mut x) = (animator.clip(clip).unwrap().duration(), 0.0);
        let foot = |_| {
            animator.update(&mut character, duration / 100.0, Affine2::IDENTITY);
            x += animator.travel();
            character.limb_end("left_leg").unwrap() + vec2(x, 0.0)
        };
        let steps: Vec<f32> = Vec::from_iter((0..201).map(foot))
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .collect();
        let still = steps.iter().filter(|step| **step < 0.05).count();
        assert!(
            still > if clip == "walk" { 70 } else { 25 },
            "{race} stands on a foot for {still} of 200 steps of {clip}"
        );
        assert!(steps.iter().all(|step| *step < 20.0), "{race} jumps in {clip}");
    }
}

/// The hair's angle after each sixth of a second, in a doll that nods and is carried to and fro.
fn swings(frames_per_second: u32) -> (Playing, Vec<f32>) {
    let nod = "loop: true\ntracks:\n  head.rotation: [{time: 0, value: -20, ease: ease-in-out}, {time: 0.3, value: 20, ease: ease-in-out}, {time: 0.6, value: -20}]";
    let mut doll = Playing::new(
        &[
            ("nod", nod),
            (
                "../Parts/Bob/part",
                "slot: hair\nvariant: bob\nspring: {}\njoints: [{name: pivot, position: [50, 20]}]",
            ),
        ],
        "parts: {hair: {variant: bob}}",
    );
    doll.animator.play("nod", 0.0).unwrap();
    doll.step(0.0);
    let frame = |frame: u32| {
        let time = frame as f32 / frames_per_second as f32;
        doll.animator.update(
            &mut doll.character,
            1.0 / frames_per_second as f32,
            Affine2::from_translation(vec2(10.0 * (time * 3.0).sin(), 0.0)),
        );
        frame.is_multiple_of(frames_per_second / 6).then(|| doll.pose("hair").rotation)
    };
    let angles = (1..=3 * frames_per_second).filter_map(frame).collect();
    (doll, angles)
}

#[test]
fn springs_are_the_same_at_any_frame_rate_and_calm_after_a_pause_or_a_leap() {
    let ((mut doll, slow), (_, fast)) = (swings(30), swings(144));
    assert!(slow.iter().any(|angle| angle.abs() > 4.0), "{slow:?}");
    assert!(
        slow.iter().zip(&fast).all(|(slow, fast)| (slow - fast).abs() < 0.5),
        "{slow:?} {fast:?}"
    );
    let (mut other, _) = swings(30);
    doll.step(5.0);
    other.animator.update(
        &mut other.character,
        0.016,
        Affine2::from_translation(vec2(5000.0, 0.0)),
    );
    assert_eq!([doll.pose("hair").rotation, other.pose("hair").rotation], [0.0; 2]);
}
