//! `check` says what a slip keeps from being loaded or drawn, and blames nothing else.

use crate::support::*;
use serde_json::Value;

const SQUARE: &str = r#"<rect x="40" y="30" width="20" height="10"/>"#;

/// Each message as its file and its text.
fn messages(folder: &Folder, arguments: &str) -> Vec<String> {
    let (_, out, _) = folder.inkfolk(format!("check --json {arguments}").trim());
    let all: Vec<Value> = serde_json::from_str(&out).unwrap();
    all.iter().map(|message| format!("{}: {}", message["file"], message["message"])).collect()
}

#[track_caller]
fn assert_only(folder: &Folder, arguments: &str, words: &[&str]) {
    let found = messages(folder, arguments);
    assert!(found.len() == 1 && words.iter().all(|word| found[0].contains(word)), "{found:#?}");
}

#[test]
fn parts_below_a_stray_drawing_are_reported() {
    let folder = Folder::with_doll();
    folder.file("Assets/Parts/Hats/x0y0.svg", page(SQUARE)).part(
        "Hats/Cap",
        "slot: hat",
        &[SQUARE],
    );
    assert_only(&folder, "", &["Hats/Cap", "not"]);
}

#[test]
fn what_lies_too_deep_is_reported() {
    for (kind, file) in [("Parts", "x0y0.svg"), ("Races", "elf.yaml")] {
        let folder = Folder::with_doll();
        folder.file(&format!("Assets/{kind}/{}{file}", "in/".repeat(10)), page(SQUARE));
        assert_only(&folder, "", &["in/in", "not read"]);
    }
}

#[test]
fn a_shape_off_the_page_is_left_out_and_reported() {
    let folder = Folder::with_doll();
    folder.part(
        "Cap",
        "slot: hat",
        &[&format!(r#"{SQUARE}<rect id="scrap" x="120" width="9" height="9"/>"#)],
    );
    assert!(!frame_of(&folder.doll("parts: {hat: {part: Cap}}")).to_svg(SIZE).contains("scrap"));
    assert_only(&folder, "", &["Cap/x0y0.svg", "`scrap`", "off the page"]);
}

#[test]
fn two_entries_of_one_name_in_a_zip_are_reported() {
    for twin in [&b"Colors/a.yaml"[..], b"Colors\\a.yaml"] {
        let folder = Folder::with_doll();
        let files: [(&[u8], &str); 3] = [
            (b"manifest.yaml", "id: m"),
            (b"Colors/a.yaml", "colors: [red]"),
            (twin, "colors: [blue]"),
        ];
        folder.file("mods/m.zip", raw_zip(&files));
        assert_only(&folder, "", &["Colors/a.yaml", "several files"]);
    }
}

#[test]
fn an_empty_manifest_is_reported() {
    for text in ["", "# to do\n"] {
        let folder = Folder::with_doll();
        folder.file("mods/m/manifest.yaml", text);
        assert_only(&folder, "", &["manifest.yaml", "empty"]);
    }
}

#[test]
fn keys_and_events_past_the_duration_are_reported() {
    for late in [
        "tracks: {head.x: [{time: 0, value: 0}, {time: 2, value: 1}]}",
        "events: [{time: 2, name: e}]",
    ] {
        let folder = Folder::with_doll();
        folder.file("Assets/Animations/a.yaml", format!("duration: 1\n{late}"));
        assert_only(&folder, "", &["a.yaml", "past"]);
    }
}

#[test]
fn check_takes_a_path_and_speaks_of_that_alone() {
    let folder = Folder::with_doll();
    folder
        .with_mod("good", &[("Colors/a.yaml", "colors: [red]")])
        .with_mod("bad", &[("Outfits/a.yaml", "parts: {hair: {variant: bobb}}")])
        .file("loose/torn.svg", "<svg")
        .file("loose/ada.yaml", "race: dol");
    assert_eq!(messages(&folder, "mods/good Assets/Parts/Bob"), [""; 0]);
    for (path, word) in [
        ("mods/bad", "bobb"),
        ("mods/bad/Outfits/a.yaml", "bobb"),
        ("mods", "bobb"),
        ("loose/torn.svg", "torn"),
        ("loose/ada.yaml", "dol"),
        ("absent", "no such"),
    ] {
        assert_only(&folder, path, &[word]);
    }
}

#[test]
fn a_part_of_a_mod_that_is_switched_off_says_so() {
    let folder = Folder::with_doll();
    folder.with_mod("hats", &[]).part_in("mods/hats", "Cap", "slot: hat\nvariant: cap", &[SQUARE]);
    folder.file("mods/mods.yaml", "off: [hats]");
    for target in ["Cap", "hats:Cap", "doll --set hat=cap", "doll --set hat.part=hats:Cap"] {
        let (status, _, err) = folder.inkfolk(&format!("render {target} -o a.svg"));
        assert!(status == 1 && err.contains("switched off"), "{target}: {err}");
    }
}

#[test]
fn two_mods_that_append_do_not_clash() {
    let folder = Folder::with_doll();
    folder
        .with_mod("a", &[("Colors/more.yaml", "patch: tones\nappend: [red]")])
        .with_mod("b", &[("Colors/more.yaml", "patch: tones\nappend: [blue]")]);
    assert_eq!(messages(&folder, ""), [""; 0]);
    assert_eq!(folder.library().catalog().palettes().next().unwrap().1.len(), 5);
}

#[test]
fn one_fault_causes_no_false_ones() {
    for (from, to, word) in [
        ("body.morph_x", "bdoy.morph_x", "bdoy"),
        ("variant: long", "variant: lung", "lung"),
        ("palette: tones", "palette: toens", "toens"),
    ] {
        let folder = Folder::with_doll();
        folder
            .file("Assets/Races/doll.yaml", folder.read("Assets/Races/doll.yaml").replace(from, to))
            .file("Assets/Outfits/gala.yaml", "parts: {hair: {variant: bob}}")
            .file(
                "Assets/Animations/nod.yaml",
                "tracks: {head.x: [{time: 0, value: 1}], sliders.build: [{time: 0, value: 1}]}",
            )
            .file("Assets/Scenes/room.yaml", "entities: [components: {character: {race: doll}}]");
        assert_only(&folder, "", &["doll.yaml", word]);
    }
}
