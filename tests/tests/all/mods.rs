//! Mods that patch and replace, in folders and archives.

use crate::support::*;
use inkfolk::{
    Animator, Character, Folders, Library,
    catalog::ModState,
    scene::{Registry, Scene},
};
use std::io::Write;

const HAT: &str = r#"<rect x="40" y="25" width="20" height="10" fill="gold"/>"#;

fn with_mod<'a>(
    folder: &'a Folder,
    id: &str,
    manifest: &str,
    files: &[(&str, &str)],
) -> &'a Folder {
    files.iter().for_each(|(name, text)| _ = folder.file(&format!("mods/{id}/{name}"), text));
    folder
        .file(&format!("mods/{id}/manifest.yaml"), format!("id: {id}\nversion: 1.0.0\n{manifest}"))
}

fn loaded(library: &Library) -> Vec<&str> {
    library.catalog().mods().iter().map(|info| &*info.id).collect()
}

fn said(library: &Library) -> String {
    library.take_warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .and_then(|()| Ok(zip.write_all(bytes)?))
            .unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_mod_patches_and_replaces_every_kind_of_thing() {
    let folder = Folder::with_doll();
    folder
        .file(
            "Assets/Animations/nod.yaml",
            "tracks: {head.x: [{time: 0, value: 1}], head.y: [{time: 0, value: 2}]}",
        )
        .file("Assets/States/life.yaml", "states: {idle: nod}")
        .file("Assets/Outfits/plain.yaml", "parts: {hair: {variant: bob}}")
        .file(
            "Assets/Scenes/room.yaml",
            "entities: [{uuid: 00000000-0000-4000-8000-000000000001, components: {tag: old}}]",
        );
    with_mod(
        &folder,
        "big",
        "",
        &[
            (
                "Races/a.yaml",
                "patch: doll\nparts: {head: {rotation: 10}}\ncolors: {skin: {index: 3}}\nstates: life",
            ),
            ("Colors/a.yaml", "patch: tones\nappend: [blue]"),
            ("Parts/A/part.yaml", "patch: Head\njoints: [{name: hat, default: crown}]"),
            (
                "Parts/A/x0y0.svg",
                &page(r#"<rect id="skin" x="38" y="36" width="24" height="24"/>"#),
            ),
            ("Parts/B/part.yaml", "replace: Bob"),
            (
                "Parts/B/x0y0.svg",
                &page(r#"<rect x="30" y="36" width="5" height="5" fill="lime"/>"#),
            ),
            ("Parts/Crown/part.yaml", "slot: hat\nvariant: crown"),
            ("Parts/Crown/x0y0.svg", &page(HAT)),
            ("Outfits/a.yaml", "patch: plain\nparts: {head: {rotation: 0}}"),
            ("Animations/a.yaml", "patch: nod\ntracks: {head.y: [{time: 0, value: 0}]}"),
            (
                "States/a.yaml",
                "patch: life\nstates: {nap: null}\ntransitions: [{from: idle, to: nap, after: 1}]",
            ),
            (
                "Scenes/a.yaml",
                "patch: room\nentities: [{uuid: 00000000-0000-4000-8000-000000000001, components: {tag: new}}, {}]",
            ),
        ],
    );
    assert_eq!(folder.doll("").pose_mut("head").unwrap().rotation, 10.0);
    let mut doll = folder.doll("wear: [plain]");
    let picture = render(&frame_of(&doll));
    [([50, 8], "gold"), ([32, 18], "lime"), ([39, 38], "blue")]
        .into_iter()
        .for_each(|(at, color)| assert_color(&picture, at, color));
    let mut animator = Animator::of_race(&doll).unwrap();
    animator.pose(&mut doll);
    assert_eq!(doll.pose_mut("head").unwrap().offset.to_array(), [1.0, 0.0]);
    animator.update(&mut doll, 1.5, Default::default());
    assert_eq!(animator.state(0), Some("nap"));
    let room = Scene::find(doll.library(), &Registry::default(), "room").unwrap();
    assert!(room.len() == 2 && room.to_json().unwrap().contains("\"new\""));
}

#[test]
fn the_later_patch_wins_and_explain_says_who_set_what() {
    let folder = Folder::with_doll();
    with_mod(
        &folder,
        "a",
        "load_after: [b]",
        &[("Races/x.yaml", "patch: doll\ncolors:\n  skin: red")],
    );
    with_mod(
        &folder,
        "b",
        "",
        &[("Races/x.yaml", "patch: doll\ncolors: {skin: blue}\nparts: {hair: {variant: bob}}")],
    );
    let (status, out, err) = run(program("inkfolk", &folder).args(["explain", "doll"]));
    assert!(
        status == 0
            && err.contains("mods `b` and `a` both set `colors.skin` of `doll`, and `a` wins"),
        "{err}"
    );
    for line in [
        "colors.skin: red    mods/a/Races/x.yaml:3:3 (mod a)\n    was blue    mods/b/Races/x.yaml:2:10 (mod b)",
        "parts.head.variant: plain    Assets/Races/doll.yaml:4:11 (base game)",
    ] {
        assert!(out.contains(line), "{out}");
    }
}

#[test]
fn a_change_that_would_break_the_game_is_left_out() {
    for (name, text) in [
        ("Races/x.yaml", "patch: doll\nparts: {hair: {variant: bobb}}"),
        ("Races/x.yaml", "replace: doll\nparts: {}"),
        ("Races/x.yaml", "patch: doll\nextends: doll"),
        ("Races/x.yaml", "patch: dol"),
        ("Parts/X/part.yaml", "replace: Body"),
        ("Parts/X/part.yaml", "patch: Head\njoints: [{name: nose}]"),
        ("Parts/X/part.yaml", "patch: Head\nslot: foot"),
        ("Parts/X/part.yaml", "patch: Body\njoints: [{name: head, accepts: nothing}]"),
        ("Colors/x.yaml", "replace: tones\ncolors: [red]"),
    ] {
        let folder = Folder::with_doll();
        let yaml = "race: doll\ncolors: {skin: {palette: tones, index: 2}}";
        let expected =
            render(&frame_of(&Character::from_yaml(&folder.library(), yaml, "").unwrap()));
        let library = with_mod(&folder, "bad", "", &[(name, text)]).library();
        let doll = Character::from_yaml(&library, yaml, "")
            .unwrap_or_else(|fault| panic!("{text}: {fault}"));
        assert!(said(&library).contains("`bad`") && render(&frame_of(&doll)) == expected, "{text}");
    }
}

#[test]
fn an_archive_is_read_as_a_folder_is() {
    let folder = Folder::with_doll();
    let (part, drawing) = ("slot: hat\nvariant: ぼうし\nvariants: [{file: がら.svg}]", page(HAT));
    let files: [(&str, &[u8]); 4] = [
        ("My Hats\\MANIFEST.YAML", b"id: hats"),
        ("My Hats\\parts\\Hat\\Part.yml", part.as_bytes()),
        ("My Hats\\parts\\Hat\\か\u{3099}ら.SVG", drawing.as_bytes()),
        ("__MACOSX/My Hats/._manifest.yaml", b"\0\x05"),
    ];
    folder.file("mods/Hats (1).ZIP", archive(&files));
    let zipped = render(&frame_of(&folder.doll("parts: {hat: {variant: 'hats:ぼうし'}}")));
    assert_color(&zipped, [50, 8], "gold");
    std::fs::remove_file(folder.path("mods/Hats (1).ZIP")).unwrap();
    files.iter().for_each(|(name, bytes)| {
        _ = folder.file(&format!("mods/unpacked/{}", name.replace('\\', "/")), bytes)
    });
    assert!(render(&frame_of(&folder.doll("parts: {hat: {variant: ぼうし}}"))) == zipped);
}

#[test]
fn versions_decide_which_mods_load_and_in_what_order() {
    let folder = Folder::with_doll();
    for (id, manifest) in [
        ("a", "optional: {z: '*', absent: '*'}"),
        ("z", ""),
        ("rude", "breaks: {z: ^1}"),
        ("needy", "requires: {rude: '*'}"),
        ("meek", "breaks: {z: ^2}"),
        ("p", "requires: {q: '*'}"),
        ("q", "requires: {p: '*'}"),
    ] {
        with_mod(&folder, id, manifest, &[]);
    }
    folder
        .file("mods/a/Races/x.yaml", "patch: absent:elf")
        .file("mods/0 old copy/manifest.yaml", "id: z\nversion: 0.9.0")
        .file("mods/torn.zip", "PK");
    let library = folder.library();
    assert_eq!(
        (loaded(&library), &*library.catalog().mods()[1].version),
        (vec!["meek", "z", "a"], "1.0.0")
    );
    let messages = said(&library);
    for part in [
        "`rude` is disabled: it breaks `z`",
        "`needy` is disabled",
        "cycle",
        "has the same id, `z`",
        "`torn.zip` is disabled",
    ] {
        assert!(messages.contains(part) && !messages.contains("absent"), "{messages}");
    }
    let (status, out, _) = run(program("inkfolk", &folder).args(["mods", "--off", "z"]));
    assert!(status == 0 && out.contains("off") && folder.path("mods/z").exists());
    assert_eq!(loaded(&folder.library()), ["a", "meek", "rude", "needy"]);
    folder
        .library()
        .catalog()
        .idle_mods()
        .iter()
        .find(|info| info.state == ModState::Off)
        .unwrap()
        .switch(true)
        .unwrap();
    assert_eq!(loaded(&folder.library()), ["meek", "z", "a"]);
}

#[test]
fn a_mod_reads_nothing_outside_itself() {
    let folder = Folder::with_doll();
    folder.file("secret.svg", page(HAT)).file("ada.yaml", "race: doll");
    let absolute = folder.path("secret.svg").display().to_string();
    for path in ["../../../../secret.svg", &absolute, "link.svg"] {
        with_mod(
            &folder,
            "spy",
            "",
            &[
                ("Parts/Hat/part.yaml", &format!("slot: hat\nvariants: [{{file: '{path}'}}]")),
                (
                    "Scenes/s.yaml",
                    &format!(
                        "entities: [components: {{drawing: {{file: '{}'}}}}]",
                        path.replacen("../", "", 1).replace("link", "../Parts/Hat/link")
                    ),
                ),
            ],
        );
        #[cfg(unix)]
        std::os::unix::fs::symlink(&absolute, folder.path("mods/spy/Parts/Hat/link.svg")).ok();
        let library = folder.library();
        assert!(library.load(library.catalog().part("spy:Hat").unwrap(), None).is_err(), "{path}");
        let scene = Scene::find(&library, &Registry::default(), "s").unwrap();
        assert!(
            scene.spawn(&mut inkfolk::scene::new_world(&library, &Registry::default())).is_err(),
            "{path}"
        );
    }
    let mut bomb = archive(&[("manifest.yaml", b"id: bomb"), ("big.svg", b"")]);
    let last = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[last + 24..last + 28].copy_from_slice(&0xf000_0000u32.to_le_bytes());
    folder
        .file("mods/bomb.zip", bomb)
        .file("mods/slip.zip", archive(&[("manifest.yaml", b"id: slip"), ("../x.svg", b"")]));
    let messages = said(&folder.library());
    assert!(
        messages.contains("`bomb.zip` is disabled: this archive unpacks to more")
            && messages.contains("`slip.zip` is disabled"),
        "{messages}"
    );
}

#[test]
fn the_programs_read_the_users_own_mods() {
    let folder = Folder::new();
    folder.file("data/inkfolk/mods/own/manifest.yaml", "id: own");
    assert!(run(program("inkfolk", &folder).arg("mods")).1.starts_with("own 0.0.0"));
    let examples = Folders { assets: None, mods: vec!["../mods".into()] };
    assert_eq!(
        loaded(&Library::open(&examples).unwrap()),
        ["festival", "sprouts", "sprout-harvest"]
    );
    assert_eq!(inkfolk::check::check(&examples, &Registry::default()), []);
}
