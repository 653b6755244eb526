//! Files as values that read and write.

use crate::support::*;
use inkfolk::{Animator, Character, Color, doc::*, glam::*};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Any value, with its keys in their order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Any {
    #[default]
    Null,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(Vec<Any>),
    Map(IndexMap<String, Any>),
}

impl Document for Any {}

const AWKWARD: [&str; 14] = [
    "no", "007", "a: b", "#1", "it's", "null", "髪", "a, b", "[x]", "1e3", "- x", "teal", "\"",
    "*star",
];

fn convert<T: serde::de::DeserializeOwned>(value: &impl Serialize) -> Option<T> {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).ok()
}

/// Changes, adds, removes or moves one value.
fn change(value: &mut Any, dice: &mut fastrand::Rng) {
    let word = AWKWARD[dice.usize(..AWKWARD.len())].to_owned();
    match value {
        Any::Null => *value = Any::Text(word),
        Any::Flag(flag) => *flag = !*flag,
        Any::Whole(number) => *number += 1,
        Any::Number(number) => *number = f64::from(dice.i32(-4000..4000)) / 8.0,
        Any::Text(text) => *text = word,
        Any::List(items) if !items.is_empty() => {
            let [one, other] = [(); 2].map(|()| dice.usize(..items.len()));
            match dice.u8(..8) {
                0 => drop(items.remove(one)),
                1 => items.insert(dice.usize(..=items.len()), items[one].clone()),
                2 => items.swap(one, other),
                _ => change(&mut items[one], dice),
            }
        }
        Any::Map(map) if !map.is_empty() => {
            let [one, other] = [(); 2].map(|()| dice.usize(..map.len()));
            match dice.u8(..12) {
                0 => drop(map.shift_remove_index(one)),
                1 => drop(map.shift_insert(other, word, map[one].clone())),
                2 => map.move_index(one, other),
                3 => map[one] = map[other].clone(),
                4 => map[one] = Any::Null,
                _ => change(&mut map[one], dice),
            }
        }
        _ => {}
    }
}

/// The same file as someone else might keep it: with more comments, and perhaps as Windows saves it.
fn annotated(text: &str, dice: &mut fastrand::Rng) -> String {
    let mut lines = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let indent = " ".repeat(line.len() - line.trim_start().len());
        match dice.u8(..8) {
            0 => lines.extend([format!("{indent}# above {index}."), line.to_owned()]),
            1 => lines.push(format!("{line}  # beside {index}.")),
            _ => lines.push(line.to_owned()),
        }
    }
    match dice.u8(..4) {
        0 => format!("\u{feff}{}\r\n", lines.join("\r\n")),
        1 => lines.join("\n"),
        _ => lines.join("\n") + "\n",
    }
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments =
        Vec::from_iter(text.lines().filter_map(|line| Some(line[line.find("# ")?..].trim_end())));
    comments.sort_unstable();
    comments
}

/// Returns how many of the random edits gave a document of this kind.
fn edit_at_random<D: Document + PartialEq + std::fmt::Debug>(path: &Path) -> usize {
    let (name, shipped) = (path.display().to_string(), std::fs::read_to_string(path).unwrap());
    let document = D::from_yaml(&shipped, &name).unwrap();
    assert_eq!(document.edit(&shipped, &name).unwrap(), shipped);
    assert_eq!(D::from_yaml(&document.to_yaml().unwrap(), &name).unwrap(), document);
    let mut count = 0;
    for seed in 0..6 {
        let dice = &mut fastrand::Rng::with_seed(seed + 100 * shipped.len() as u64);
        let mut text = if seed == 0 { shipped.clone() } else { annotated(&shipped, dice) };
        for _ in 0..4 {
            let mut changed: Any = convert(&D::from_yaml(&text, &name).unwrap()).unwrap();
            for _ in 0..dice.u8(1..3) {
                change(&mut changed, dice);
            }
            let Some(wanted) = convert::<D>(&changed) else { continue };
            let edited = wanted
                .edit(&text, &name)
                .unwrap_or_else(|fault| panic!("{fault}\n{text}\n{}", serde_json::json!(wanted)));
            assert_eq!(D::from_yaml(&edited, &name).unwrap(), wanted, "{edited}");
            assert_eq!(comments(&edited), comments(&text), "{text}\n{edited}");
            assert_eq!(edited.starts_with('\u{feff}'), text.starts_with('\u{feff}'));
            assert!(
                !text.contains('\r') || !edited.replace("\r\n", "").contains('\n'),
                "{edited:?}"
            );
            (text, count) = (edited, count + 1);
        }
    }
    count
}

fn yaml_files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all = entries.flat_map(|path| if path.is_dir() { yaml_files(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "yaml")).collect()
}

#[test]
fn random_edits_to_every_shipped_file_read_back_as_meant_with_every_comment() {
    let files =
        ["../Assets", "../mods", "snapshots"].map(|folder| yaml_files(folder.as_ref())).concat();
    let mut count = 0;
    for path in &files {
        let is_in = |folder: &str| path.iter().any(|name| name == folder);
        count += match path {
            _ if is_in("Parts") => edit_at_random::<PartFile>(path),
            _ if is_in("Races") => edit_at_random::<RaceFile>(path),
            _ if is_in("Colors") => edit_at_random::<PaletteFile>(path),
            _ if is_in("Outfits") => edit_at_random::<OutfitFile>(path),
            _ if is_in("Animations") => edit_at_random::<ClipFile>(path),
            _ if is_in("States") => edit_at_random::<StatesFile>(path),
            _ if is_in("manifest.yaml") => edit_at_random::<ManifestFile>(path),
            _ => edit_at_random::<Any>(path),
        };
    }
    assert!(
        files.len() > 150 && count > 10 * files.len(),
        "{count} edits of {} files",
        files.len()
    );
}

#[test]
fn an_edit_changes_only_the_text_that_it_must() {
    let typed = "# Elves.\nextends:   'human'\n\nparts:\n    hair: { variant: bob ,x: 1.50 }   # short\n    hat:\ncolors: {skin: teal}\n";
    let mut race = RaceFile::from_yaml(typed, "elf.yaml").unwrap();
    race.parts["hair"].as_mut().unwrap().variant = Some("long".into());
    assert_eq!(race.edit(typed, "elf.yaml").unwrap(), typed.replace("bob", "long"));
    race.parts.insert("nose".into(), None);
    assert_eq!(
        race.edit(typed, "elf.yaml").unwrap(),
        typed.replace("bob", "long").replace("hat:\n", "hat:\n    nose: null\n")
    );
}

#[test]
fn editing_an_anchored_value_leaves_its_aliases_as_they_were() {
    let typed = "parts:\n  left_arm: &arm {variant: plain, x: 1}\n  right_arm: *arm\n";
    for place in ["left_arm", "right_arm"] {
        let mut race = RaceFile::from_yaml(typed, "a.yaml").unwrap();
        race.parts[place].as_mut().unwrap().x = Some(Number(2.0));
        assert_eq!(
            RaceFile::from_yaml(&race.edit(typed, "a.yaml").unwrap(), "a.yaml").unwrap(),
            race
        );
    }
}

#[test]
fn documents_that_are_made_in_code_load_as_a_mod() {
    let folder = Folder::with_doll();
    folder.file("mods/made/Parts/Cap/x0y0.svg", page(r#"<rect id="cloth" width="9" height="9"/>"#));
    let path = |name: &str| {
        let path = folder.path(&format!("mods/made/{name}.yaml"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    };
    ManifestFile { id: Some("made".into()), ..Default::default() }.save(path("manifest")).unwrap();
    let fields = vec![FieldSpec { name: "cloth".into(), ..Default::default() }];
    PartFile { slot: Some("hat".into()), variant: Some("no".into()), fields, ..Default::default() }
        .save(path("Parts/Cap/part"))
        .unwrap();
    let red = Color([255, 0, 0, 255]);
    PaletteFile { colors: Some(vec![red.into()]), ..Default::default() }
        .save(path("Colors/reds"))
        .unwrap();
    let mut outfit = OutfitFile::default();
    outfit
        .parts
        .insert("hat".into(), Some(PlaceSpec { variant: Some("no".into()), ..Default::default() }));
    outfit.colors.insert(
        "cloth".into(),
        ColorSpec::Swatch(Swatch { palette: Some("reds".into()), index: 0.into() }).into(),
    );
    outfit.save(path("Outfits/capped")).unwrap();
    let mut clip = ClipFile::default();
    let eased =
        KeySpec { ease: "cubic-bezier(0, 0, 1, 1)".parse().unwrap(), ..KeySpec::new(0.0, 0.0) };
    clip.tracks.0.insert("head.x".into(), Keys::Numbers(vec![eased, KeySpec::new(1.0, 10.0)]));
    clip.save(path("Animations/007")).unwrap();
    let mut states = StatesFile::default();
    states.states.insert("only".into(), Short(StateSpec::from_name("007".into())).into());
    states.save(path("States/plain")).unwrap();
    RaceFile { extends: Some("doll".into()), states: Some("plain".into()), ..Default::default() }
        .save(path("Races/twin"))
        .unwrap();

    let library = folder.library();
    let file = CharacterFile {
        race: Some("twin".into()),
        wear: Some(vec!["capped".into()]),
        ..Default::default()
    };
    let mut twin = Character::from_document(&library, &file).unwrap();
    Animator::of_race(&twin).unwrap().update(&mut twin, 0.2, Affine2::IDENTITY);
    assert!((twin.pose_mut("head").unwrap().offset.x - 2.0).abs() < 1e-3);
    assert!(twin.colors().any(|color| color == ("cloth", red)));
    assert_eq!(
        twin.places()[twin.place_index("hat").unwrap()].part().unwrap().info().id(),
        "made:Cap"
    );
    assert_eq!(library.take_warnings(), []);
}

#[test]
fn a_character_that_is_saved_over_its_typed_file_keeps_the_comments() {
    let folder = Folder::with_doll();
    folder.file("ada.yaml", "# The hero.\nrace: doll\nparts:\n  hair: {variant: bob}  # for now\n");
    let (library, path) = (folder.library(), folder.path("ada.yaml"));
    let mut ada = Character::load(&library, &path).unwrap();
    ada.set_color("skin", Color::WHITE).unwrap().save(&path).unwrap();
    assert_eq!(comments(&folder.read("ada.yaml")), ["# The hero.", "# for now"]);
    assert_eq!(Character::load(&library, &path).unwrap().to_yaml(), ada.to_yaml());
}

#[test]
fn saving_leaves_a_file_alone_that_it_cannot_read_or_would_spoil() {
    let folder = Folder::new();
    folder.file("race.yaml", "extends: human\n").file("clip.yaml", "loop: true\n");
    let fault = ClipFile::default().save(folder.path("race.yaml")).unwrap_err();
    assert!(fault.message.contains("not overwritten"), "{fault}");
    assert!(
        ClipFile { travel: Some(Number(f32::NAN)), ..Default::default() }
            .save(folder.path("clip.yaml"))
            .is_err()
    );
    assert_eq!(
        [folder.read("race.yaml"), folder.read("clip.yaml")],
        ["extends: human\n", "loop: true\n"]
    );
}
