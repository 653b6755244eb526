//! Scanning assets and mods.

use crate::support::*;
use inkfolk::{Character, Color};

const DOT: &[&str] = &[r#"<circle cx="9" cy="9" r="9"/>"#];

fn add_mod(folder: &Folder, name: &str, manifest: &str) {
    folder.file(&format!("mods/{name}/manifest.yaml"), manifest).part_in(
        &format!("mods/{name}"),
        "Crown",
        "slot: hat\nvariant: crown",
        DOT,
    );
}

fn loaded(folder: &Folder) -> (Vec<String>, Vec<String>) {
    let library = folder.library();
    (
        library.catalog().mods().iter().map(|info| info.id.clone()).collect(),
        library.take_warnings().into_iter().map(|warning| warning.message).collect(),
    )
}

#[test]
fn mods_load_after_what_they_need_and_otherwise_by_id() {
    let folder = Folder::with_doll();
    add_mod(&folder, "1", "id: zinc\nversion: 1.2.0");
    add_mod(&folder, "2", "id: alum\nrequires: {zinc: ^1}");
    add_mod(&folder, "3", "id: iron\nload_after: [absent]");
    assert_eq!(loaded(&folder), (["iron", "zinc", "alum"].map(String::from).into(), vec![]));
}

#[test]
fn a_broken_mod_disables_itself_and_what_requires_it() {
    let folder = Folder::with_doll();
    for (name, manifest) in [
        ("good", "version: 1.0.0"),
        ("typo", ""),
        ("needy", "requires: {typo: '*'}"),
        ("early", "requires: {good: ^2}"),
        ("hen", "requires: {egg: '*'}"),
        ("egg", "requires: {hen: '*'}"),
    ] {
        add_mod(&folder, name, manifest);
    }
    folder
        .file("mods/typo/Races/bad.yaml", "parts: [")
        .file("mods/notes.txt", "")
        .file("mods/__MACOSX/x", "");
    let (mods, warnings) = loaded(&folder);
    assert_eq!((mods, warnings.len()), (vec!["good".to_owned()], 5), "{warnings:?}");
    for name in ["typo", "needy", "early", "hen", "egg"] {
        assert!(
            warnings
                .iter()
                .any(|warning| warning.starts_with(&format!("mod `{name}` is disabled"))),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_bare_name_means_the_mods_own_then_the_bases_then_the_first_mods() {
    let folder = Folder::with_doll();
    for name in ["a", "b"] {
        add_mod(&folder, name, "");
    }
    folder
        .part_in("mods/b", "Bob", "slot: hair\nvariant: bob", DOT)
        .file("mods/b/Races/king.yaml", "extends: doll\nparts: {hat: {variant: crown}}");
    let library = folder.library();
    let part = |character: &Character, place| {
        character.places()[character.place_index(place).unwrap()]
            .part()
            .unwrap()
            .info()
            .id()
            .to_owned()
    };
    assert_eq!(part(&Character::new(&library, "king").unwrap(), "hat"), "b:Crown");
    assert_eq!(library.take_warnings(), []);
    let doll = Character::from_yaml(
        &library,
        "race: doll\nparts: {hat: {variant: crown}, hair: {variant: bob}}",
        "x",
    )
    .unwrap();
    assert_eq!([part(&doll, "hat"), part(&doll, "hair")], ["a:Crown", "Bob"]);
    assert!(
        matches!(&library.take_warnings()[..], [warning] if warning.message.contains("`b:crown`"))
    );
}

#[test]
fn a_mod_reads_nothing_outside_itself() {
    let folder = Folder::with_doll();
    add_mod(&folder, "spy", "");
    folder.file(
        "mods/spy/Parts/Crown/part.yaml",
        "slot: hat\nvariants: [{file: ../../../../Assets/Parts/Bob/x0y0.svg}]",
    );
    let library = folder.library();
    let fault = library.load(library.catalog().part("spy:Crown").unwrap(), None).unwrap_err();
    assert!(fault.message.contains("outside its mod"), "{fault}");
}

#[test]
fn a_gimp_palette_loads() {
    let folder = Folder::with_doll();
    folder.file("Assets/Colors/Inks.gpl", "GIMP Palette\r\nName: Inks\r\nColumns: 2\r\n# note\r\n  0  16 255\tSea blue\r\n\r\n9 8 7\r\n");
    assert_eq!(
        Vec::from_iter(folder.doll("colors: {skin: {palette: Inks, index: 1}}").colors()),
        [("skin", Color([9, 8, 7, 255]))]
    );
}

#[test]
fn files_as_people_save_them_give_the_same_character() {
    let folder = Folder::with_doll();
    folder.file("Assets/Parts/my hats/が/PART.yml", "\u{feff}slot: hat\r\nvariant: no\r\nfields:\r\njoints:\r\n- {name: pivot, position: [1E-05, 0]}\r\n");
    folder
        .file("Assets/Parts/my hats/が/X0Y0.SVG", page(DOT[0]))
        .file("Assets/Parts/my hats/が/._X0Y0.SVG", "junk");
    folder
        .part("007", "id: 007\nslot: top", DOT)
        .file("Assets/Catalog.yaml", "parts: [{id: Stale, path: nowhere}]");
    let by_name = folder.doll("parts: {hat: {variant: no}, top: {part: 007}}");
    let by_decomposed_id = folder.doll("parts: {hat: {part: か\u{3099}}, top: {variant: '007'}}");
    assert_eq!(by_name.to_yaml().unwrap(), by_decomposed_id.to_yaml().unwrap());
    let reloaded =
        Character::from_yaml(&folder.library(), &by_name.to_yaml().unwrap(), "save").unwrap();
    assert_eq!(render(&frame_of(&reloaded)), render(&frame_of(&by_name)));
}
