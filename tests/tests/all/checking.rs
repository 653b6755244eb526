//! `inkfolk check`, `new`, `schema` and `pack`.

use crate::support::*;
use serde_json::Value;

/// No GPU is to be had.
fn inkfolk(folder: &Folder, arguments: &str) -> (i32, String, String) {
    run(program("inkfolk", folder).env("VK_DRIVER_FILES", "none").args(arguments.split(' ')))
}

#[test]
fn check_finds_everything_in_one_run() {
    let folder = Folder::with_doll();
    assert_eq!(inkfolk(&folder, "check --json"), (0, "[]\n".to_owned(), String::new()));
    let cap = |y: u32, mark: &str| format!(r#"<rect x="40" y="{y}" width="20" height="8"/>{mark}"#);
    folder
        .part(
            "Cap",
            "slot: hat",
            &[&cap(32, r#"<circle id="joint-pom" cx="5" cy="5" r="1"/>"#), &cap(2, "")],
        )
        .part("Torn", "slot: hat", &["<rect"])
        .part("Odd", "slot: hatt", &["<rect width='9' height='9'/>"])
        .file("Assets/Parts/Loose/hat.svg", page(""))
        .file("Assets/Colours/x.yaml", "")
        .file("Assets/Colors/bad.yaml", "colors: [red, #00ff00]")
        .file("Assets/Outfits/gala.yaml", "parts: {hair: {variant: bobb}}")
        .file("Assets/Animations/wag.yaml", "tracks:\n  tail.x: [{time: 0, value: 1}]")
        .file("Assets/States/s.yaml", "states: {idle: wog}")
        .file("Assets/Scenes/room.yaml", "entities: [components: {tga: x}]")
        .file("mods/m/manifest.yaml", "id: m")
        .file("mods/m/Races/a.yaml", "parts: [")
        .file("mods/m/Races/b.yaml", "patch: doll\nparts: {hair: {variant: lung}}");
    let (status, out, _) = inkfolk(&folder, "check --json");
    let messages: Vec<Value> = serde_json::from_str(&out).unwrap();
    let expected = [
        ("warning", "Assets/Animations/wag.yaml", Some(2), "no race can use"),
        ("error", "Assets/Colors/bad.yaml", Some(1), ""),
        ("warning", "Assets/Colours", None, "not read"),
        ("error", "Assets/Outfits/gala.yaml", Some(1), "`bobb`"),
        ("warning", "Assets/Parts/Cap/x1y0.svg", None, "joint `pom` is missing"),
        ("warning", "Assets/Parts/Cap/x1y0.svg", None, "comes apart from its parent `Head`"),
        ("warning", "Assets/Parts/Loose/hat.svg", None, "belongs to no part"),
        ("warning", "Assets/Parts/Odd/part.yaml", Some(1), "no joint accepts"),
        ("error", "Assets/Parts/Torn/x0y0.svg", Some(1), ""),
        ("error", "Assets/Scenes/room.yaml", Some(1), "`tga`"),
        ("error", "Assets/States/s.yaml", Some(1), "no clip `wog`"),
        ("error", "mods/m/Races/a.yaml", Some(1), ""),
        ("error", "mods/m/Races/b.yaml", Some(2), "`lung`"),
    ];
    assert_eq!((status, messages.len()), (1, expected.len()), "{out}");
    for (message, (severity, file, line, words)) in messages.iter().zip(expected) {
        assert!(
            message["severity"] == severity
                && message["file"] == file
                && message["line"].as_u64() == line
                && message["message"].as_str().unwrap().contains(words),
            "{message}"
        );
    }
}

#[test]
fn what_new_writes_passes_check_and_overwrites_nothing() {
    for folder in [Folder::new(), Folder::with_doll()] {
        for arguments in [
            "new mod 007",
            "new part no --mod 007",
            "new race 森の民",
            "new part Fringe --slot hair",
        ] {
            let (status, _, err) = inkfolk(&folder, arguments);
            assert_eq!((status, inkfolk(&folder, arguments).0), (0, 1), "{arguments}: {err}");
            assert_eq!(inkfolk(&folder, "check --json").1, "[]\n", "after {arguments}");
        }
        let drawing = folder.read("mods/007/Parts/no/x0y0.svg");
        assert!(
            drawing.contains("sodipodi:insensitive=\"true\"")
                && drawing.contains("joint-pivot")
                && drawing.contains("<path")
        );
        assert_eq!(
            inkfolk(&folder, "render 森の民 --set hat=no -o a.svg"),
            (0, String::new(), String::new())
        );
    }
}

#[test]
fn a_schema_lists_the_keys_that_a_file_may_have() {
    let folder = Folder::new();
    for (kind, key) in inkfolk::schema::KINDS.into_iter().zip([
        "bones",
        "extends",
        "wear",
        "parts",
        "append",
        "tracks",
        "layers",
        "entities",
        "load_after",
    ]) {
        let schema: Value =
            serde_json::from_str(&inkfolk(&folder, &format!("schema {kind}")).1).unwrap();
        assert!(
            schema["properties"].get(key).is_some() && schema["additionalProperties"] == false,
            "{kind}"
        );
    }
    assert!(inkfolk(&folder, "completions bash").1.contains("snapshot"));
}

#[test]
fn pack_checks_and_writes_the_same_archive_every_time() {
    let folder = Folder::with_doll();
    assert_eq!(
        [
            inkfolk(&folder, "new part Cap --mod caps").0,
            inkfolk(&folder, "pack mods/caps -o a.zip").0
        ],
        [0, 0]
    );
    let manifest = folder.read("mods/caps/manifest.yaml");
    folder
        .file("mods/caps/manifest.yaml", manifest)
        .file("mods/caps/.git/secret", "")
        .file("mods/caps/manifest.yaml~", "");
    assert_eq!(
        [
            inkfolk(&folder, "pack mods/caps -o b.zip").0,
            inkfolk(&folder, "pack Assets -o art.zip").0
        ],
        [0, 0]
    );
    let bytes = |name: &str| std::fs::read(folder.path(name)).unwrap();
    assert!(bytes("a.zip") == bytes("b.zip"));
    for (folders, output) in [("", "a.svg"), (" --assets art.zip --mods a.zip", "b.svg")] {
        assert_eq!(
            inkfolk(&folder, &format!("render doll --set hat=Cap -o {output}{folders}")).0,
            0
        );
    }
    assert_eq!(folder.read("a.svg"), folder.read("b.svg"));
    folder.file("mods/caps/Parts/Cap/x0y0.svg", "<svg");
    assert!(inkfolk(&folder, "pack mods/caps -o b.zip").0 == 1 && bytes("a.zip") == bytes("b.zip"));
}
