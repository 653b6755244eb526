//! What may be written over, and what may be read.

use crate::support::*;
use inkfolk::{
    Character,
    scene::{self, Form, Registry, Scene},
};

const SQUARE: &str = r#"<rect width="50" height="50"/>"#;

fn workplace() -> Folder {
    let folder = Folder::with_doll();
    folder
        .file(
            "Assets/Animations/nod.yaml",
            "tracks: {head.y: [{time: 0, value: 0}, {time: 0.2, value: 5}]}",
        )
        .file("stall.svg", page(SQUARE))
        .file("stall.yaml", "entities: [components: {drawing: {file: stall.svg}}]")
        .file("market.json", r#"{"entities": []}"#)
        .file("ada.yaml", "race: doll")
        .file("gala.yaml", "parts: {hair: {variant: bob}}")
        .file("notes.png", "not a picture")
        .file("notes.txt", "buy ink")
        .file("notes.zip", "not an archive")
        .file("Assets/Catalog.yaml", "race: doll")
        .file("shots/snapshots.yaml", "cases: {doll: {width: 20}}")
        .file("shots/report.html", "<p>my own page</p>")
        .with_mod("m", &[]);
    folder
}

#[test]
fn no_output_replaces_a_file_that_was_read_or_is_of_another_kind() {
    let folder = workplace();
    for (victim, line) in [
        ("market.json", "inkfolk sheet doll --animation nod --width 16 -o market.png"),
        ("stall.svg", "inkfolk render stall.yaml -o stall.svg"),
        ("Assets/Parts/Head/x0y0.svg", "inkfolk render doll -o Assets/Parts/Head/x0y0.svg"),
        ("notes.png", "inkfolk render doll -o notes.png"),
        ("notes.txt", "inkfolk render doll -o new.svg --credits notes.txt"),
        ("ada.yaml", "inkfolk character lineup --count 2 --width 50 -o ada.yaml"),
        ("gala.yaml", "inkfolk character random --race doll -o gala.yaml"),
        ("ada.yaml", "inkfolk convert stall.yaml ada.yaml"),
        ("notes.zip", "inkfolk pack mods/m -o notes.zip"),
        ("Assets/Catalog.yaml", "inkfolk catalog --write"),
        ("shots/report.html", "inkfolk snapshot shots --bless"),
        ("ada.yaml", "inkfolk-game --headless --scene stall.yaml --dump ada.yaml"),
        ("notes.png", "inkfolk-game --headless --scene stall.yaml --screenshot notes.png"),
    ] {
        let (before, mut words) = (folder.read(victim), line.split(' '));
        let (status, _, err) = run(program(words.next().unwrap(), &folder).args(words));
        assert!(status == 1 && err.contains("not overwritten"), "{line}: {status} {err}");
        assert_eq!(folder.read(victim), before, "{line}");
    }
    assert!(!folder.path("market.png").exists(), "half of a sheet was written");
}

#[test]
fn an_output_replaces_its_own_kind_and_a_document_its_own_file() {
    let folder = workplace();
    for line in [
        "sheet doll --animation nod --width 16 -o s.png --credits c.txt",
        "render doll --animation nod --width 16 -o a.gif",
        "render doll -o a.svg",
        "character random --race doll -o ada.yaml",
        "convert stall.yaml stall.yaml",
        "pack mods/m -o m.zip",
    ] {
        folder.succeed(line);
        folder.succeed(line);
    }
    assert!(
        folder.read("stall.yaml").contains("uuid") && folder.read("ada.yaml").contains("complete")
    );
}

#[cfg(unix)]
#[test]
fn writing_through_a_dangling_link_keeps_the_link() {
    let folder = workplace();
    std::os::unix::fs::symlink("real.svg", folder.path("link.svg")).unwrap();
    folder.succeed("render doll -o link.svg");
    assert!(folder.path("link.svg").is_symlink() && folder.read("real.svg").contains("<svg"));
}

#[cfg(unix)]
#[test]
fn a_source_is_known_through_a_link() {
    let folder = workplace();
    std::os::unix::fs::symlink("stall.svg", folder.path("link.svg")).unwrap();
    assert_eq!(folder.inkfolk("render stall.svg -o link.svg").0, 1);
    assert_eq!(folder.read("stall.svg"), page(SQUARE));
}

#[test]
fn a_sheet_whose_json_cannot_be_written_keeps_its_old_picture() {
    let folder = workplace();
    folder.succeed("sheet doll --animation nod --width 16 -o s.png");
    let before = std::fs::read(folder.path("s.png")).unwrap();
    let mut permissions = folder.path("s.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("s.json"), permissions).unwrap();
    assert_eq!(folder.inkfolk("sheet doll --animation nod --width 32 -o s.png").0, 1);
    assert_eq!(std::fs::read(folder.path("s.png")).unwrap(), before);
}

#[test]
fn text_from_memory_opens_no_file_unless_it_is_given_a_folder() {
    let folder = workplace();
    folder.file("secret.yaml", "password: hunter2").file("open/bo.yaml", "race: doll\nname: Bo");
    let (library, secret) = (folder.library(), folder.path("secret.yaml"));
    let fault = Character::from_yaml(&library, &format!("file: {secret:?}"), "text").unwrap_err();
    assert!(!fault.to_string().contains("password"), "{fault}");
    let within = |text: &str| Character::from_yaml_in(&library, text, "text", folder.path("open"));
    assert_eq!(within("file: bo.yaml").unwrap().name(), Some("Bo"));
    assert!(!within("file: ../secret.yaml").unwrap_err().to_string().contains("password"));

    let registry = Registry::default();
    let spawn = |scene: Scene| scene.spawn(&mut scene::new_world(&library, &registry));
    for component in ["character", "instance", "drawing"] {
        let text = format!("entities: [components: {{{component}: {{file: {secret:?}}}}}]");
        let scene = Scene::from_yaml(&registry, &text, "text").unwrap();
        for form in [Form::Json, Form::Saved, Form::Cooked] {
            let scene = Scene::from_bytes(&registry, &scene.to_bytes(form).unwrap(), form, "bytes")
                .unwrap();
            for scene in [scene.clone(), scene.in_folder(folder.path("open")).unwrap()] {
                // A saved world goes on without a drawing, and warns.
                let said = format!("{:?} {:?}", spawn(scene).err(), library.take_warnings());
                assert!(said.contains("secret.yaml") && !said.contains("password"), "{said}");
            }
        }
    }
    let stall = Scene::from_yaml(&registry, &folder.read("stall.yaml"), "text").unwrap();
    assert!(spawn(stall.clone()).is_err());
    assert_eq!(spawn(stall.in_folder(folder.path("")).unwrap()).unwrap().len(), 1);
}

#[test]
fn pack_takes_what_a_mod_uses_and_lists_the_rest() {
    let folder = Folder::with_doll();
    let square = page(SQUARE);
    let used = [
        ("Parts/Cap/part.yaml", "slot: hat\nexpressions: {tilt: art/tilt.svg}"),
        ("Parts/Cap/x0y0.svg", &*square),
        ("Parts/Cap/art/tilt.svg", &square),
        ("Scenes/shop.yaml", "entities: [components: {drawing: {file: ../signs/open.svg}}]"),
        ("signs/open.svg", &square),
        ("README.md", "Caps."),
        ("LICENSE-CC0.txt", "CC0"),
    ];
    let unused = [("notes.txt", "x"), ("signs/closed.svg", &*square), ("Parts/Cap/cap.kra", "x")];
    folder.with_mod("m", &used).with_mod("m", &unused);
    let (status, out, err) = folder.inkfolk("pack mods/m -o m.zip");
    assert_eq!(status, 0, "{err}");
    let zip = zip::ZipArchive::new(std::fs::File::open(folder.path("m.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), used.len() + 1);
    for (name, _) in used {
        assert!(zip.index_for_name(name).is_some(), "{name} is missing");
    }
    for (name, _) in unused {
        assert!((out.clone() + &err).contains(name), "{name} is not listed: {out}{err}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_ends_neither_program_in_a_panic() {
    let folder = workplace();
    for (name, line, status) in [
        ("inkfolk-game", "--headless --scene absent.yaml", 1),
        ("inkfolk-game", "--headless --scene stall.yaml", 0),
        ("inkfolk", "render absent.svg -o a.svg", 1),
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let ended = program(name, &folder).args(line.split(' ')).stderr(full).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}

#[test]
fn a_cooked_scene_that_is_cut_short_while_it_loads_is_an_error() {
    let (folder, registry) = (Folder::new(), Registry::default());
    let text = format!("entities:\n{}", "- components: {transform: {rotation: 1}}\n".repeat(5000));
    let bytes = Scene::from_yaml(&registry, &text, "text").unwrap().to_bytes(Form::Cooked).unwrap();
    let path = folder.file("a.scene.bin", &bytes).path("a.scene.bin");
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| (0..300).for_each(|_| std::fs::write(&path, &bytes).unwrap()));
        while !writer.is_finished() {
            assert!(Scene::load(&registry, &path).map_or(true, |scene| scene.len() == 5000));
        }
    });
}
