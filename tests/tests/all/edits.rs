//! Typed edits, and the ids that a game resolves once.

use crate::support::*;
use inkfolk::{
    Animator, Character, Color, Folders, Library,
    catalog::Property,
    character::{Edit, Reach},
    doc::{Number, PlaceSpec},
    glam::*,
    source::Changes,
};
use std::sync::Arc;

fn cast() -> Library {
    Library::open(&Folders::default()).unwrap()
}

fn drawn(character: &Character) -> String {
    let frame = frame_of(character);
    let instances = frame
        .instances
        .iter()
        .map(|own| (own.artwork.id(), own.transform, own.morph, own.opacity, own.bend));
    format!("{:?}", (Vec::from_iter(instances), &frame.tints, &frame.bends, character.ground()))
}

fn random_edit(character: &Character, dice: &mut fastrand::Rng) -> Edit {
    let place = character.places()[dice.usize(..character.places().len())].name();
    let outfits = character.library().catalog().outfits().collect::<Vec<_>>();
    match dice.u8(..10) {
        0..3 => Edit::color(
            dice.choice(Vec::from_iter(character.colors())).unwrap().0,
            Color([dice.u8(..), dice.u8(..), 9, 255]),
        ),
        3..6 => Edit::Slider(
            dice.choice(Vec::from_iter(character.sliders())).unwrap().0.into(),
            dice.f32() * 1.2,
        ),
        6..8 => Edit::property(place, *dice.choice(Property::ALL).unwrap(), dice.f32()),
        8 => Edit::morph(place, vec2(dice.f32(), dice.f32())),
        _ if dice.bool() => Edit::Outfits(vec![dice.choice(outfits).unwrap().into()]),
        _ => Edit::Place(place.into(), None),
    }
}

#[test]
fn an_edit_without_assembly_gives_what_assembly_would() {
    let library = cast();
    for (seed, race) in (0..48).zip(Vec::from_iter(library.catalog().races()).into_iter().cycle()) {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let mut quick = Character::random(&library, race, seed).unwrap();
        if seed % 3 == 0 {
            quick = Character::from_yaml(&library, &quick.to_yaml().unwrap(), "save").unwrap();
        }
        let (untouched, before) = (quick.clone(), drawn(&quick));
        let mut slow = quick.clone();
        for _ in 0..25 {
            let edit = random_edit(&quick, dice);
            assert_eq!(quick.apply(&edit).is_ok(), slow.apply(&edit).is_ok());
            // Setting the view assembles it again.
            slow.set_view(None).unwrap().rest();
            assert_eq!(drawn(&quick), drawn(&slow), "{race} {seed}: {edit:?}");
            assert!(quick.sliders().eq(slow.sliders()) && quick.colors().eq(slow.colors()));
        }
        assert_eq!(quick.to_document().unwrap(), slow.to_document().unwrap());
        assert_eq!(drawn(&untouched), before);
    }
}

#[test]
fn a_colour_a_morph_and_a_slider_change_with_next_to_no_allocation() {
    let mut ada = Character::random(&cast(), "human", 1).unwrap();
    let edits = [
        Edit::color("skin", Color::WHITE),
        Edit::morph("head", Vec2::ONE),
        Edit::Slider("build".into(), 0.2),
    ];
    ada.apply(&Edit::All(edits.to_vec())).unwrap();
    for edit in &edits {
        let count = allocations(|| ada.apply(edit).map(drop)).1.count;
        assert!(count <= 6, "{count} allocations for {edit:?}");
    }
}

#[test]
fn of_two_sliders_that_move_one_number_the_last_moved_holds() {
    let folder = Folder::with_doll();
    folder.file(
        "Assets/Races/twin.yaml",
        "extends: doll\nsliders: {girth: {body.morph_x: [0, 0.5]}}",
    );
    let mut twin = Character::new(&folder.library(), "twin").unwrap();
    twin.set_slider("build", 0.1)
        .unwrap()
        .set_slider("girth", 1.0)
        .unwrap()
        .set_slider("build", 0.9)
        .unwrap();
    assert_eq!(twin.poses()[0].morph.x, 0.9);
    assert_eq!(twin.set_view(None).unwrap().poses()[0].morph.x, 0.9);
}

#[test]
fn an_edit_shows_on_the_parts_that_a_clip_has_switched_to() {
    let folder = Folder::with_doll();
    for (clip, track) in [
        ("bob", "hair.variant: [{time: 0, value: bob}]"),
        ("maim", "left_arm.variant: [{time: 0, value: null}]"),
    ] {
        folder.file(
            &format!("Assets/Animations/{clip}.yaml"),
            format!("tracks:\n  {track}\n  head.x: [{{time: 0, value: 3}}]"),
        );
        let [mut early, mut late] = [(); 2].map(|()| folder.doll("colors: {hair: black}"));
        let edit = Edit::All(vec![
            Edit::color("hair", Color::WHITE),
            Edit::Slider("build".into(), 1.0),
            Edit::property("right_arm/hand", Property::Y, 4.0),
        ]);
        let [mut first, mut second] = [&early, &late].map(Animator::new);
        early.apply(&edit).unwrap();
        for (animator, doll) in [(&mut first, &mut early), (&mut second, &mut late)] {
            animator.play(clip, 0.0).unwrap();
            animator.pose(doll);
        }
        late.apply(&edit).unwrap();
        assert_eq!(frame_of(&late).to_svg(SIZE), frame_of(&early).to_svg(SIZE), "{clip}");
        second.pose(&mut late);
        assert_eq!(frame_of(&late).to_svg(SIZE), frame_of(&early).to_svg(SIZE), "{clip}");
    }
}

#[test]
fn the_command_lines_settings_parse_into_edits() {
    for (text, edit) in [
        ("parts.hair.variant=007", Edit::variant("hair", "007")),
        ("hair = it's: odd", Edit::variant("hair", "it's: odd")),
        ("hat=null", Edit::Place("hat".into(), None)),
        ("head.morph_x=0.5", Edit::property("head", Property::MorphX, 0.5)),
        ("head={morph_x: 0, morph_y: 1}", Edit::morph("head", Vec2::Y)),
        ("colors.skin=#ffffff", Edit::color("skin", Color::WHITE)),
        ("sliders.build=1", Edit::Slider("build".into(), 1.0)),
        ("wear=knight, winter", Edit::Outfits(vec!["knight".into(), "winter".into()])),
        ("name=no", Edit::Name(Some("no".into()))),
        ("view=", Edit::View(None)),
    ] {
        assert_eq!(text.parse(), Ok(edit), "{text}");
    }
    assert_eq!(
        "head.rotaton=1".parse::<Edit>().unwrap_err().help.unwrap(),
        "did you mean `rotation`?"
    );
    assert!("head.x=0,5".parse::<Edit>().unwrap_err().help.unwrap().contains("decimal"));
}

#[test]
fn edits_that_fail_leave_a_character_as_it_was() {
    let mut doll = Folder::with_doll().doll("");
    let before = doll.to_yaml().unwrap();
    let mut spec = PlaceSpec::default();
    spec.expressions.insert("smile".into(), Number(f32::NAN));
    for bad in [
        Edit::variant("hair", "none"),
        Edit::morph("head", Vec2::INFINITY),
        Edit::Place("head".into(), Some(spec.into())),
    ] {
        assert!(doll.apply(&Edit::All(vec![Edit::color("skin", Color::WHITE), bad])).is_err());
        assert_eq!(doll.to_yaml().unwrap(), before);
    }
}

#[test]
fn ids_do_what_names_do_on_any_character_and_allocate_nothing() {
    let library = cast();
    let first = Character::new(&library, "human").unwrap();
    let machine = Animator::of_race(&first).unwrap();
    let (head, arm) = (first.place_id("head").unwrap(), first.place_id("left_arm").unwrap());
    let (held, blink) = (
        first.joint_id("left_arm", "held").unwrap(),
        first.expression_id("eyes", "blink").unwrap(),
    );
    let (speed, wave) =
        (machine.parameter_id("speed").unwrap(), machine.parameter_id("wave").unwrap());
    let (talk, reach) = (machine.clip_id("talk").unwrap(), Reach::to(vec2(60.0, 100.0)));

    let mut named = Character::random(&library, "wildkin", 5).unwrap();
    let mut by_name = Animator::of_race(&named).unwrap();
    let (mut other, mut by_id) = (named.clone(), by_name.clone());
    by_name.set("speed", 1).and(by_name.trigger("wave")).unwrap();
    by_name.layer(7).play("talk", 0.0).unwrap();
    by_name.update(&mut named, 0.2, Affine2::IDENTITY);
    named.pose_mut("head").unwrap().rotation = 20.0;
    named.express("eyes", "blink", 0.5).and(named.reach("left_arm", reach)).unwrap();

    by_id.layer(7).play_at(talk, 0.0).unwrap();
    assert!(by_id.set_at(speed, 1) && by_id.trigger_at(wave));
    by_id.update(&mut other, 0.2, Affine2::IDENTITY);
    let (joint, counted) = allocations(|| {
        other.pose_at(head).unwrap().rotation = 20.0;
        assert!(other.express_at(blink, 0.5) && other.reach_at(arm, reach));
        assert!(
            !by_id.set_at(wave, 1) && !by_id.trigger_at(speed) && !by_id.set_at(speed, f32::NAN)
        );
        by_id.layer(7).play_at(talk, 0.0).unwrap();
        other.joint_at(held)
    });
    assert_eq!((joint, counted.count), (named.joint_transform("left_arm", "held").ok(), 0));
    assert_eq!(other.poses(), named.poses());
    assert_eq!(other.limb_end_at(arm), named.limb_end("left_arm").ok());
}

#[test]
fn a_places_id_holds_when_its_index_changes_and_finds_nothing_once_it_has_gone() {
    let folder = Folder::with_doll();
    let mut doll = folder.doll("");
    let [left, right] =
        ["left_arm/hand", "right_arm/hand"].map(|name| doll.place_id(name).unwrap());
    let index = doll.index_of(right);
    doll.clear_place("left_arm").unwrap();
    doll.refresh(&folder.library()).unwrap();
    assert!(doll.index_of(right) != index && doll.index_of(right) == doll.place_index("hand").ok());
    assert!(doll.pose_at(left).is_none() && !doll.reach_at(left, Reach::to(Vec2::ZERO)));
}

#[test]
fn a_reload_makes_again_only_what_uses_the_changed_file() {
    let folder = Folder::with_doll();
    folder
        .file(
            "Assets/Races/twin.yaml",
            "extends: doll\ncolors: {skin: teal}\nparts: {hair: {variant: bob}}",
        )
        .file("Assets/Outfits/red.yaml", "colors: {skin: red}")
        .file("Assets/Animations/nod.yaml", "tracks: {head.x: [{time: 0, value: 1}]}")
        .file("Assets/Animations/other.yaml", "tracks: {head.y: [{time: 0, value: 1}]}");
    let mut library = folder.library();
    let make = |library: &Library| {
        ["race: doll", "race: twin", "race: twin\nwear: [red]"]
            .map(|text| Character::from_yaml(library, text, "a").unwrap())
    };
    let mut dolls = make(&library);
    let mut animator = Animator::new(&dolls[0]);
    animator.play("nod", 0.0).unwrap();
    let square = page(r#"<rect id="hair" width="9" height="9"/>"#);
    for (file, text, users) in [
        ("Parts/Bob/x0y0.svg", &*square, [false, true, true]),
        ("Parts/Bob/x1y0.svg", &square, [false, true, true]),
        (
            "Parts/Bob/part.yaml",
            "slot: hair\nvariant: bob\nfields: [{name: hair}]\nhides: [left_arm]",
            [false, true, true],
        ),
        ("Parts/Hook/x0y0.svg", &square, [false; 3]),
        ("Colors/tones.yaml", "colors: [pink]", [true, false, false]),
        ("Outfits/red.yaml", "colors: {skin: maroon}", [false, false, true]),
        ("Races/twin.yaml", "extends: doll\ncolors: {skin: navy}", [false, true, true]),
        ("Animations/nod.yaml", "tracks: {left_arm.rotation: [{time: 0, value: 30}]}", [false; 3]),
        ("Animations/other.yaml", "tracks: {head.z: [{time: 0, value: 1}]}", [false; 3]),
    ] {
        let (file, clip) = (format!("Assets/{file}"), animator.clip("nod").unwrap());
        folder.file(&file, text);
        // Whoever misses a reload still catches up with it.
        library = library
            .reloaded(&Changes::from_iter([folder.path(&file)]))
            .unwrap()
            .reloaded(&Changes::default())
            .unwrap();
        let is_made_again = dolls
            .each_mut()
            .map(|doll| allocations(|| doll.refresh(&library).unwrap()).1.count > 10);
        assert_eq!(is_made_again, users, "{file}");
        animator.pose(&mut dolls[0]);
        assert_eq!(
            Arc::ptr_eq(&clip, &animator.clip("nod").unwrap()),
            !file.contains("nod"),
            "{file}"
        );

        let mut fresh = make(&folder.library());
        let mut again = Animator::new(&fresh[0]);
        again.play("nod", 0.0).unwrap();
        again.pose(&mut fresh[0]);
        for (doll, fresh) in dolls.iter().zip(&fresh) {
            assert_eq!(frame_of(doll).to_svg(SIZE), frame_of(fresh).to_svg(SIZE), "{file}");
        }
    }
}

#[test]
fn a_warning_outlasts_a_reload_that_does_not_mend_it() {
    let folder = Folder::with_doll();
    let library = folder.library();
    let mut doll =
        Character::from_yaml(&library, "race: doll\nparts: {head: {expressions: {smile: 1}}}", "a")
            .unwrap();
    let reloaded =
        library.reloaded(&Changes::from_iter([folder.path("Assets/Parts/Hook/x0y0.svg")])).unwrap();
    doll.refresh(&reloaded).unwrap();
    assert_eq!((reloaded.messages().len(), reloaded.messages()), (1, library.messages()));
}
