//! Each fault says where it is and how to mend it.

use crate::support::*;
use inkfolk::{Diagnostic, Fault};

#[track_caller]
fn assert_says(fault: &Diagnostic, words: &[&str]) {
    let text = fault.to_string();
    assert!(words.iter().all(|word| text.contains(word)), "expected {words:?} in\n{text}");
}

#[test]
fn a_characters_faults_are_located_with_the_likely_fix() {
    let folder = Folder::with_doll();
    let cases: [(&str, &[&str]); 16] = [
        ("parts:\n  hair: {variant: bobb}", &["ada.yaml:3:19", "did you mean `bob`?"]),
        ("parts:\n  hair: {part: LongHiar}", &["ada.yaml:3:16", "`LongHair`?"]),
        ("parts:\n  hair: {part: Hook}", &["ada.yaml:3:16", "slot `hand`", "`bob`, `long`"]),
        ("parts:\n  hiar: {variant: bob}", &["ada.yaml:3:3", "`hair`?"]),
        ("parts:\n  hand: {variant: hook}", &["ada.yaml:3:3", "`left_arm/hand`"]),
        ("parts:\n  hair: {varient: bob}", &["ada.yaml:3:10", "`variant`?"]),
        ("colors:\n  skin: {palette: tone}", &["ada.yaml:3:19", "`tones`?"]),
        ("colors:\n  skin: {palette: tones, index: 3}", &["ada.yaml:3:33", "0 to 2"]),
        ("colors:\n  skin: #aa3311\n", &["ada.yaml:3", "in quotes"]),
        ("colors: { skin: #aa3311 }", &["ada.yaml:2", "in quotes"]),
        ("colors:\n  skin: reddish", &["ada.yaml:3", "`reddish`"]),
        ("parts:\n  hair:\n    morph_x: 0,5", &["ada.yaml:4", "decimal"]),
        ("parts:\n  hair: {x: .inf}", &["ada.yaml:3"]),
        ("parts:\n\thair: null", &["ada.yaml:3", "tab"]),
        ("name: a\nname: b", &["ada.yaml:3", "name"]),
        ("tail: long\nformat: 2", &["format 2", "newer"]),
    ];
    for (yaml, words) in cases {
        assert_says(&folder.fault(&format!("race: doll\n{yaml}")), words);
    }
    assert_says(&folder.fault("race: dol"), &["ada.yaml:1:7", "`doll`?"]);
    assert_says(&folder.fault("name: Ada"), &["ada.yaml", "needs a race"]);
}

#[test]
fn cycles_are_named() {
    let cycle = |change: fn(&Folder) -> &Folder| {
        let folder = Folder::with_doll();
        change(&folder);
        let fault = folder.fault("race: doll");
        assert!(
            fault.fault == Fault::Cycle
                && fault.location.as_ref().is_some_and(|at| at.line_and_column().is_some()),
            "{fault}"
        );
        fault
    };
    const DOT: &[&str] = &[r#"<circle id="hair" r="9"/>"#];
    assert_says(
        &cycle(|folder| {
            folder.part(
                "LongHair",
                "slot: hair\nvariant: long\njoints: [{name: body, position: [0, 0]}]",
                DOT,
            )
        }),
        &["cycle", "→ body"],
    );
    assert_says(
        &cycle(|folder| {
            folder.part("OpenHand", "slot: hand\nvariant: open\njoints: [{name: tip, accepts: hand, default: open, position: [0, 0]}]", DOT)
        }),
        &["tip"],
    );
    assert_says(
        &cycle(|folder| {
            folder
                .file("Assets/Races/doll.yaml", "extends: elf")
                .file("Assets/Races/elf.yaml", "extends: doll")
        }),
        &["doll → elf → doll"],
    );
    let race = "parts:\n  body: {variant: plain}\n  a: {part: Hook, parent: b}\n  b: {part: Hook, parent: a}";
    assert_says(
        &Folder::with_doll().file("Assets/Races/doll.yaml", race).fault("race: doll"),
        &["doll.yaml:3:3", "a → b → a"],
    );
}

#[test]
fn two_roots_are_named() {
    let race = "parts:\n  body: {variant: plain}\n  head: {variant: plain}\n  wings: {part: Hook}";
    assert_says(
        &Folder::with_doll().file("Assets/Races/doll.yaml", race).fault("race: doll"),
        &["doll.yaml:4:3", "second root beside `body`", "`parent`"],
    );
}

#[test]
fn a_parts_faults_are_located() {
    let cases: [(&str, &str, &[&str]); 8] = [
        (
            "x0y0.svg",
            "<svg xmlns='http://www.w3.org/2000/svg'>\n<g></svg>",
            &["x0y0.svg:2:", "XML"],
        ),
        (
            "x0y0.svg",
            "<svg xmlns='http://www.w3.org/2000/svg'>\n<g>",
            &["x0y0.svg:2:", "cut short"],
        ),
        ("x0y0.svg", "", &["x0y0.svg", "empty"]),
        ("x0y0.svg", "<html/>", &["x0y0.svg:1:1", "<html>"]),
        (
            "x0y0.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' width='0' height='0'/>",
            &["x0y0.svg:1:1", "no size"],
        ),
        (
            "part.yaml",
            "slot: head\nvariant: plain\nvariants: [{file: x0y1.svg}]",
            &["part.yaml:3:19", "`x0y0.svg`?"],
        ),
        (
            "part.yaml",
            "slot: head\nvariant: plain\njoints: [{name: hair}]",
            &["part.yaml:3:17", "joint-hair"],
        ),
        ("part.yaml", "joints: [{position: [1, 2, 3]}]", &["part.yaml:1", "two numbers"]),
    ];
    for (file, text, words) in cases {
        assert_says(
            &Folder::with_doll()
                .file(&format!("Assets/Parts/Head/{file}"), text)
                .fault("race: doll"),
            words,
        );
    }
}

#[test]
fn masks_that_multiply_are_refused() {
    let link = |level: u32| {
        format!(
            r#"<mask id="m{}">{}</mask>"#,
            level + 1,
            format!(r#"<rect width="9" height="9" mask="url(#m{level})"/>"#).repeat(2)
        )
    };
    let chain = page(&format!(
        r#"{}<rect width="9" height="9" mask="url(#m30)"/>"#,
        (0..30).map(link).collect::<String>()
    ));
    assert_says(
        &inkfolk::svg::read(chain.as_bytes(), "chain.svg", &mut Vec::new()).unwrap_err(),
        &["chain.svg", "more than"],
    );
}

#[test]
fn a_wardrobes_typos_are_warned_of() {
    let folder = Folder::with_doll();
    folder.part(
        "Cap",
        "slot: hat\nhides: [hiar, hair.tpo]\npieces: {left_amr: brim}",
        &[r#"<circle id="brim" cx="9" cy="9" r="9"/>"#],
    );
    let library = folder.library();
    inkfolk::Character::from_yaml(&library, "race: doll\nparts: {hat: {variant: Cap}}", "ada.yaml")
        .unwrap();
    let warnings = library.take_warnings();
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    warnings
        .iter()
        .zip(["`hair`?", "`top`?", "`left_arm`?"])
        .for_each(|(warning, fix)| assert_says(warning, &["part.yaml:", fix]));
}

#[test]
fn a_drawing_past_the_limits_is_refused() {
    let deep = page(&format!("{}{}", "<g>".repeat(300), "</g>".repeat(300)));
    assert_says(
        &inkfolk::svg::read(deep.as_bytes(), "deep.svg", &mut Vec::new()).unwrap_err(),
        &["deep.svg", "256 deep"],
    );
}
