//! Choices over outfits, random characters, the ground, and poses through edits.

use crate::support::*;
use inkfolk::{Character, Color, Folders, Library, glam::*};

fn part<'a>(character: &'a Character, place: &str) -> Option<&'a str> {
    character.places()[character.place_index(place).unwrap()].part().map(|part| part.info().id())
}

fn with_gala() -> Folder {
    let folder = Folder::with_doll();
    for hat in ["Cap", "Crown"] {
        folder.part(
            hat,
            "slot: hat",
            &[&format!(r#"<rect id="{hat}" x="40" y="20" width="20" height="9"/>"#)],
        );
    }
    folder.file(
        "Assets/Outfits/gala.yaml",
        "parts: {hat: {variant: Cap}, hair: {variant: bob}}\ncolors: {hair: red, skin: blue}",
    );
    folder
}

#[test]
fn a_choice_made_after_an_outfit_shows_and_the_rest_of_the_outfit_stays() {
    let folder = with_gala();
    let mut doll = folder.doll("wear: [gala]");
    let lime = Color([0, 255, 0, 255]);
    doll.set_variant("hat", "Crown").unwrap().set_color("hair", lime).unwrap();
    let loaded = Character::from_yaml(doll.library(), &doll.to_yaml().unwrap(), "save").unwrap();
    for doll in [&doll, &loaded] {
        assert_eq!((part(doll, "hat"), part(doll, "hair")), (Some("Crown"), Some("Bob")));
        let colors = std::collections::HashMap::<_, _>::from_iter(doll.colors());
        assert_eq!((colors["hair"], colors["skin"]), (lime, Color([0, 0, 255, 255])));
    }
    assert_eq!(part(doll.clear_place("hat").unwrap(), "hat"), None);
    assert_eq!(part(doll.set_outfits(&[]).unwrap(), "hair"), Some("LongHair"));
    assert_eq!(part(doll.set_outfits(&["gala"]).unwrap(), "hat"), Some("Cap"));

    for (settings, hat) in
        [("wear=[gala] --set hat=Crown", "Crown"), ("hat=Crown --set wear=[gala]", "Cap")]
    {
        folder.succeed(&format!("render doll --set {settings} -o a.svg"));
        assert!(folder.read("a.svg").contains(&format!("id=\"{hat}\"")), "{settings}");
    }
}

#[test]
fn in_a_file_an_outfit_still_lies_over_the_characters_own_parts() {
    let folder = with_gala();
    assert_eq!(
        part(&folder.doll("wear: [gala]\nparts: {hat: {variant: Crown}}"), "hat"),
        Some("Cap")
    );
}

#[test]
fn only_outfits_that_fit_are_offered() {
    let folder = with_gala();
    folder.part("Saddle", "slot: saddle", &[r#"<rect width="9" height="9"/>"#]);
    folder.file("Assets/Outfits/tack.yaml", "parts: {saddle: {variant: Saddle}}");
    assert_eq!(folder.doll("").fitting_outfits(), ["gala"]);
}

#[test]
fn a_new_race_draws_on_no_other_races_parts_and_lends_none() {
    let folder = Folder::new();
    let knob = page(r#"<circle cx="50" cy="25" r="20"/>"#);
    folder.with_mod(
        "pegs",
        &[
            ("Parts/Trunk/part.yaml", "slot: torso\njoints: [{name: head, position: [50, 40]}]"),
            ("Parts/Trunk/x0y0.svg", &knob),
            ("Parts/Knob/part.yaml", "slot: head"),
            ("Parts/Knob/x0y0.svg", &knob),
            ("Parts/Cone/part.yaml", "slot: head"),
            ("Parts/Cone/x0y0.svg", &knob),
            ("Races/peg.yaml", "parts: {torso: {part: Trunk}, head: {part: Knob}}"),
        ],
    );
    let modded = Library::open(&Folders { assets: None, mods: vec![folder.path("mods")] }).unwrap();
    let plain = Library::open(&Folders::default()).unwrap();
    let mut heads = std::collections::BTreeSet::new();
    for seed in 0..30 {
        let peg = Character::random(&modded, "peg", seed).unwrap();
        heads.extend(part(&peg, "head").map(str::to_owned));
        assert_eq!(part(&peg, "torso"), Some("pegs:Trunk"));
        for race in plain.catalog().races() {
            let [with, without] = [&modded, &plain]
                .map(|library| Character::random(library, race, seed).unwrap().to_yaml());
            assert_eq!(with, without);
        }
    }
    assert_eq!(Vec::from_iter(heads), ["pegs:Cone", "pegs:Knob"]);
}

#[test]
fn a_seed_gives_the_same_one_of_the_cast_as_it_did() {
    let library = Library::open(&Folders::default()).unwrap();
    for race in ["human", "wildkin", "drake", "octopod"] {
        let stored = std::fs::read_to_string(format!("stored/random-{race}-3.yaml")).unwrap();
        assert_eq!(
            Character::random(&library, race, 3).unwrap().to_yaml().unwrap(),
            stored.replace('\r', "")
        );
    }
}

#[test]
fn a_race_can_stay_out_of_the_village() {
    let folder = Folder::new();
    for (key, is_there) in [("", true), ("village: false", false)] {
        folder.with_mod("m", &[("Races/ghost.yaml", &format!("extends: human\n{key}"))]);
        let (status, _, err) =
            run(program("inkfolk-game", &folder).args(["--headless", "--dump", "v.json"]));
        assert_eq!((status, folder.read("v.json").contains("m:ghost")), (0, is_there), "{err}");
    }
}

#[test]
fn the_ground_is_the_lowest_paint_of_the_body() {
    let folder = Folder::with_doll();
    let joints = "joints: [{name: pivot, position: [50, 50]}, {name: held, position: [70, 50]}]";
    let sole = r#"<path d="M30 50C30 90 70 90 70 50Z" stroke="red" stroke-width="4"/><rect y="90" width="9" height="9" fill-opacity="0"/>"#;
    folder.part("Pot", &format!("slot: pot\n{joints}"), &[sole]).part(
        "Spear",
        "slot: held\njoints: [{name: pivot, position: [50, 5]}]",
        &[r#"<rect x="49" width="2" height="100"/>"#],
    );
    for (key, ground) in [
        ("", vec2(50.0, 82.0)),
        ("ground: 95", vec2(50.0, 95.0)),
        ("ground: [40, 95]", vec2(40.0, 95.0)),
    ] {
        folder.file(
            "Assets/Races/pot.yaml",
            format!("parts: {{pot: {{part: Pot}}, held: {{part: Spear}}}}\n{key}"),
        );
        let found = Character::new(&folder.library(), "pot").unwrap().ground();
        assert!(found.distance(ground) < 0.2, "{key}: {found}");
    }
}

#[test]
fn changing_a_part_or_a_colour_keeps_the_pose() {
    let folder = with_gala();
    let mut doll = folder.doll("");
    doll.pose_mut("left_arm").unwrap().rotation = 40.0;
    doll.pose_mut("hair").unwrap().rotation = 5.0;
    doll.set_color("skin", Color([1, 2, 3, 255])).unwrap().set_variant("hair", "bob").unwrap();
    doll.set_variant("hat", "Cap")
        .unwrap()
        .set_outfits(&["gala"])
        .unwrap()
        .set_slider("build", 1.0)
        .unwrap();
    let (arm, hair) = (*doll.pose_mut("left_arm").unwrap(), *doll.pose_mut("hair").unwrap());
    assert_eq!((arm.rotation, arm.scale.y, hair.rotation), (40.0, 2.0, 5.0));
}
