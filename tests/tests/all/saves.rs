use crate::support::*;
use inkfolk::Character;

const ADA: &str = "name: 'Ada: \"007\" # no'\nflip: true\nsliders: {build: 0.3}\ncolors: {hair: '#aa3311'}
parts: {hair: {variant: bob, morph_x: 0.2}, left_arm/hand: null, pin: {part: Hook, parent: head, at: [1, 2], z: 3}}";

fn load(folder: &Folder, text: &str) -> (Character, Vec<inkfolk::Diagnostic>) {
    let library = folder.library();
    (Character::from_yaml(&library, text, "save.yaml").unwrap(), library.take_warnings())
}

#[test]
fn loading_and_saving_changes_nothing() {
    let folder = Folder::with_doll();
    let ada = folder.doll(ADA);
    ada.save(folder.path("ada.yaml")).unwrap();
    let loaded = Character::load(&folder.library(), folder.path("ada.yaml")).unwrap();
    assert_eq!(loaded.to_yaml().unwrap(), folder.read("ada.yaml"));
    assert_eq!(loaded.name(), Some("Ada: \"007\" # no"));
    assert_eq!(render(&frame_of(&loaded)), render(&frame_of(&ada)));
}

#[test]
fn a_saves_slider_still_moves() {
    let folder = Folder::with_doll();
    let (mut loaded, _) = load(&folder, &folder.doll(ADA).to_yaml().unwrap());
    assert_eq!(
        loaded.set_slider("build", 0.9).unwrap().to_yaml().unwrap(),
        folder.doll(&ADA.replace("0.3", "0.9")).to_yaml().unwrap()
    );
}

#[test]
fn a_changed_race_or_palette_does_not_change_a_save() {
    let folder = Folder::with_doll();
    let ada = folder.doll(ADA);
    let (saved, before) = (ada.to_yaml().unwrap(), render(&frame_of(&ada)));
    let race = folder.read("Assets/Races/doll.yaml").replace(
        "head: { variant: plain }",
        "head: { variant: plain, rotation: 30 }\n  horn: { part: Hook, parent: head }",
    );
    folder
        .file("Assets/Races/doll.yaml", race.replace("[0, 1]", "[1, 0], head.y: [9, 30]"))
        .file("Assets/Colors/tones.yaml", "colors: [lime]");
    assert_eq!(render(&frame_of(&load(&folder, &saved).0)), before);
}

#[test]
fn a_part_whose_mod_is_gone_is_reported_drawn_as_the_races_and_kept() {
    let folder = Folder::with_doll();
    folder.file("mods/salon/manifest.yaml", "id: salon\nversion: 1.0.0");
    folder.part_in(
        "mods/salon",
        "Mohawk",
        "slot: hair\nvariant: mohawk\njoints: [{name: bead, position: [9, 9]}]",
        &[r#"<rect width="9" height="9"/>"#],
    );
    folder.part_in("mods/salon", "Bead", "slot: bead", &[r#"<circle r="3"/>"#]);
    let saved =
        folder.doll("parts: {hair: {variant: mohawk}, bead: {variant: Bead}}").to_yaml().unwrap();
    assert!(saved.contains("salon:Mohawk"), "{saved}");

    std::fs::rename(folder.path("mods"), folder.path("away")).unwrap();
    let (without, warnings) = load(&folder, &saved);
    assert!(
        matches!(&warnings[..], [warning] if warning.message.contains("salon:Mohawk")),
        "{warnings:?}"
    );
    assert_eq!(render(&frame_of(&without)), render(&frame_of(&folder.doll(""))));
    let saved_without = without.to_yaml().unwrap();

    std::fs::rename(folder.path("away"), folder.path("mods")).unwrap();
    assert_eq!(load(&folder, &saved_without).0.to_yaml().unwrap(), saved);
}

#[test]
fn a_save_that_cannot_be_read_is_never_overwritten() {
    let folder = Folder::with_doll();
    for text in ["race: doll\nparts: {hair: [", "format: 2\nrace: doll", "shopping: [eggs]"] {
        folder.file("ada.yaml", text);
        assert!(
            folder
                .doll("")
                .save(folder.path("ada.yaml"))
                .unwrap_err()
                .message
                .contains("not overwritten")
        );
        assert_eq!(folder.read("ada.yaml"), text);
    }
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let folder = Folder::with_doll();
    let stored = include_str!("../../stored/character-1.yaml");
    let (ada, warnings) = load(&folder, stored);
    assert_eq!(warnings, []);
    assert_eq!(ada.to_yaml().unwrap(), folder.doll(ADA).to_yaml().unwrap());
}

#[test]
fn random_characters_keep_to_the_rules() {
    let folder = Folder::with_doll();
    for (id, tag) in [("Cap", "peasant"), ("Hood", "peasant"), ("Crown", "royal")] {
        folder.part(id, &format!("slot: hat\ntags: [{tag}]"), &[r#"<circle r="3"/>"#]);
    }
    let rules = "random:\n  hat: {tags: [peasant], empty: 0.5, weights: {Cap: 4}}\n  hair: {without: [fancy], rotation: [5, 10]}";
    folder.file("Assets/Races/doll.yaml", folder.read("Assets/Races/doll.yaml") + rules);
    let library = folder.library();
    let cast: Vec<Character> =
        (0..400).map(|seed| Character::random(&library, "doll", seed).unwrap()).collect();
    let place = |doll: &Character, name| doll.places()[doll.place_index(name).unwrap()].clone();
    let part =
        |doll: &Character, name| place(doll, name).part().map(|part| part.info().id().to_owned());
    let count =
        |hat: Option<&str>| cast.iter().filter(|doll| part(doll, "hat").as_deref() == hat).count();
    assert!(
        (170..230).contains(&count(None))
            && (135..185).contains(&count(Some("Cap")))
            && count(Some("Crown")) == 0
    );
    for doll in &cast {
        assert_eq!(part(doll, "hair").as_deref(), Some("Bob"));
        assert!((5.0..=10.0).contains(&place(doll, "hair").rest_pose().rotation));
        assert_eq!(part(doll, "left_arm/hand"), part(doll, "right_arm/hand"));
    }
    assert_eq!(
        std::collections::HashSet::<_>::from_iter(cast.iter().flat_map(|doll| doll.colors())).len(),
        3
    );
}

#[test]
fn a_seed_gives_the_same_character_everywhere() {
    let doll = Character::random(&Folder::with_doll().library(), "doll", 7).unwrap();
    assert_eq!(
        doll.to_yaml().unwrap(),
        include_str!("../../stored/random-7.yaml").replace('\r', "")
    );
}

#[test]
fn same_as_takes_the_part_of_the_same_name() {
    let folder = Folder::with_doll();
    for (id, variant) in [("A", "extra"), ("B", "long"), ("C", "bob")] {
        folder.part(id, &format!("slot: top\nvariant: {variant}"), &[r#"<circle r="3"/>"#]);
    }
    folder.file(
        "Assets/Races/doll.yaml",
        folder.read("Assets/Races/doll.yaml") + "random: {top: {same_as: hair}}",
    );
    let library = folder.library();
    for doll in (0..20).map(|seed| Character::random(&library, "doll", seed).unwrap()) {
        let [hair, top] = ["hair", "top"].map(|name| {
            doll.places()[doll.place_index(name).unwrap()].part().unwrap().info().variant()
        });
        assert_eq!(hair, top);
    }
}
