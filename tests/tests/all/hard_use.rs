//! Files as people save them, limits, and faults.

use crate::support::*;
use inkfolk::{
    Canvas, Character, Fault, Folders, Gpu, Library, Quality,
    gpu::{Failure, GpuOptions},
    scene::{self, Form, Registry, Scene},
};
use inkfolk_tests::fuzz;
use std::{path::Path, process::Stdio, time::Duration};

/// A file of every kind, each of which shows in the scene's picture.
const FILES: [(&str, &str); 9] = [
    ("mods/私の mod/manifest.yaml", "id: がく\nversion: 1.0.0\n"),
    (
        "mods/私の mod/Parts/no/part.yaml",
        "slot: hat\nvariant: 007\nfields:\n- name: ぼうし\njoints:\n- name: pivot\n  position: [50, 0.00001]\n",
    ),
    (
        "mods/私の mod/Parts/no/x0y0.svg",
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 100 100\">\n<rect id=\"ぼうし\" x=\"40\" y=\"0.00001\" width=\"20\" height=\"9\"/>\n</svg>\n",
    ),
    ("mods/私の mod/Colors/ぱ.yaml", "colors:\n- \"#123456\"\n"),
    (
        "mods/私の mod/Races/どーる.yaml",
        "extends: doll\nparts:\n  hat:\n    variant: 007\n    x: 0.00001\ncolors:\n  ぼうし:\n    palette: ぱ\nstates: no\n",
    ),
    ("mods/私の mod/Animations/007.yaml", "tracks:\n  head.x:\n  - time: 0.00001\n    value: 7\n"),
    ("mods/私の mod/States/no.yaml", "states:\n  no: \"007\"\n"),
    ("ada.yaml", "race: がく:どーる\nname: no\n"),
    (
        "scene.yaml",
        "entities:\n- components:\n    tag: 007\n    character:\n      file: ada.yaml\n    animator:\n      time: 0.00001\n",
    ),
];

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let picture = |text: fn(&str) -> Vec<u8>, name: fn(&str) -> String| {
        let folder = Folder::with_doll();
        FILES.iter().for_each(|(path, own)| {
            _ = folder.file(
                &if path.starts_with("mods") { name(path) } else { (*path).to_owned() },
                text(own),
            )
        });
        assert_eq!(
            run(program("inkfolk", &folder).args(["render", "scene.yaml", "-o", "a.svg"])),
            (0, String::new(), String::new())
        );
        folder.read("a.svg")
    };
    fn decomposed(text: &str) -> String {
        text.replace('が', "か\u{3099}")
            .replace('ぼ', "ほ\u{3099}")
            .replace('ぱ', "は\u{309a}")
            .replace('ど', "と\u{3099}")
    }
    let clean = picture(|text| text.into(), str::to_owned);
    assert!(clean.contains("#123456"));
    let texts: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace("0.00001", "1E-05").into(),
        |text| decomposed(text).into(),
        |text| text.replace('\n', "  \n\n").trim_end().into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (index, text) in texts.into_iter().enumerate() {
        assert_eq!(picture(text, str::to_owned), clean, "text {index}");
    }
    let names: [fn(&str) -> String; 3] = [
        |name| name.replace(".yaml", ".yml"),
        |name| {
            name.replace("x0y0.svg", "X0Y0.SVG").replace("Parts", "PARTS").replace(".yaml", ".YAML")
        },
        decomposed,
    ];
    for (index, name) in names.into_iter().enumerate() {
        assert_eq!(picture(|text| text.into(), name), clean, "name {index}");
    }
}

#[test]
fn an_ambiguous_file_gets_a_message_that_names_the_cause() {
    for (path, text) in FILES.into_iter().filter(|(path, _)| path.ends_with("yaml")) {
        let (first, last) = (text.lines().next().unwrap(), text.lines().last().unwrap());
        let twice = format!("{text}{first}\n");
        let mut forms = vec![
            (twice, "duplicate"),
            (text.replace(last, &format!("\t{}", last.trim_start())), "tab"),
        ];
        forms.extend(
            text.contains("0.00001").then(|| (text.replace("0.00001", "0,00001"), "decimal")),
        );
        for (changed, cause) in forms {
            let folder = Folder::with_doll();
            FILES.iter().for_each(|(path, own)| _ = folder.file(path, own));
            let (_, _, err) = run(program("inkfolk", folder.file(path, &changed)).args([
                "render",
                "scene.yaml",
                "-o",
                "a.svg",
            ]));
            assert!(err.contains(path) && err.to_lowercase().contains(cause), "{changed}\n{err}");
        }
    }
}

#[test]
fn aliases_and_instances_cannot_multiply_past_the_limits() {
    let folder = Folder::with_doll();
    let level = |level: u32| {
        format!("l{level}: &l{level} [{}]\n", vec![format!("*l{}", level - 1); 9].join(", "))
    };
    let laughs = format!("l0: &l0 [a, a]\n{}", String::from_iter((1..12).map(level)));
    let nested = laughs.lines().map(|line| format!("      {line}\n")).collect::<String>();
    let (result, memory) = allocations(|| {
        Scene::from_yaml(
            &Registry::default(),
            &format!("entities:\n- components:\n    properties:\n{nested}"),
            "s.yaml",
        )
    });
    assert!(result.is_err() && memory.count < 20_000_000, "{memory:?}");

    folder.file("Assets/Scenes/s0.yaml", "entities: [{}]");
    for level in 1..12 {
        folder.file(
            &format!("Assets/Scenes/s{level}.yaml"),
            format!(
                "entities:\n{}",
                format!("- components: {{instance: {{scene: s{}}}}}\n", level - 1).repeat(9)
            ),
        );
    }
    let (library, registry) = (folder.library(), Registry::default());
    let fault = Scene::find(&library, &registry, "s11")
        .unwrap()
        .spawn(&mut scene::new_world(&library, &registry))
        .unwrap_err();
    assert!(fault.message.contains("limit of 1000000 entities"), "{fault}");
}

#[test]
fn a_save_that_is_killed_leaves_the_old_file_or_the_new_one() {
    let (folder, mut dice) = (Folder::new(), fastrand::Rng::with_seed(2));
    let convert = |input: &str, output: &str| {
        let mut command = program("inkfolk", &folder);
        command.args(["convert", input, output]).stderr(Stdio::null());
        command
    };
    let whole = ["a", "b"].map(|name| {
        folder.file(
            &format!("{name}.json"),
            format!(r#"{{"entities": [{{"components": {{"tag": "{}"}}}}]}}"#, name.repeat(1 << 20)),
        );
        assert_eq!(run(&mut convert(&format!("{name}.json"), "save.vscn")).0, 0);
        std::fs::read(folder.path("save.vscn")).unwrap()
    });
    let start = std::time::Instant::now();
    run(&mut convert("a.json", "save.vscn"));
    let usual = start.elapsed();
    for turn in 0..200 {
        let saving = Process(convert(["a.json", "b.json"][turn % 2], "save.vscn").spawn().unwrap());
        std::thread::sleep(usual.min(Duration::from_millis(60)).mul_f32(dice.f32() * 1.2));
        drop(saving);
        assert!(
            whole.contains(&std::fs::read(folder.path("save.vscn")).unwrap()),
            "in turn {turn}"
        );
    }

    // As on a full disk, writes fail past a few bytes.
    #[cfg(unix)]
    {
        let (before, inkfolk) = (
            std::fs::read(folder.path("save.vscn")).unwrap(),
            convert("", "").get_program().to_owned(),
        );
        let mut limited = std::process::Command::new("sh");
        limited
            .current_dir(folder.path(""))
            .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" convert a.json save.vscn"])
            .arg(inkfolk);
        let (status, _, err) = run(&mut limited);
        assert!(
            status == 1
                && err.contains("cannot write")
                && std::fs::read(folder.path("save.vscn")).unwrap() == before,
            "{err}"
        );
    }
}

#[test]
fn a_failing_device_gives_an_error_and_a_lack_of_memory_passes() {
    let frame = frame_of(&Folder::with_doll().doll(""));
    let expected = render(&frame);
    let mut failures = 0;
    for fail in (0..14).map(|count| (Failure::Memory, count)).chain([(Failure::Device, 0)]) {
        let gpu =
            Gpu::new(&GpuOptions { validate: true, fail: Some(fail), ..GpuOptions::default() })
                .unwrap();
        let mut canvas = Canvas::new(&gpu, Quality::High)
            .inspect_err(|_| failures += 1)
            .or_else(|_| Canvas::new(&gpu, Quality::High))
            .unwrap();
        // By the end of these, every frame in flight has its memory.
        for fault in (0..6).filter_map(|_| canvas.render(&frame, SIZE).err()) {
            failures += 1;
            assert_eq!(fault.fault, Fault::DeviceLost, "{fault}");
        }
        assert!(
            canvas.render(&frame, SIZE).is_ok_and(|picture| picture == expected)
                == (fail.0 == Failure::Memory),
            "{fail:?}"
        );
    }
    assert!(failures == 14 + 6);
}

#[test]
fn seeded_changes_to_the_fuzzers_samples_break_nothing() {
    type Target = fn(&[u8]);
    let targets: [(&str, Target); 4] = [
        ("saved", |bytes| fuzz::scene(bytes, Form::Saved)),
        ("cooked", |bytes| fuzz::scene(bytes, Form::Cooked)),
        ("palette", fuzz::palette),
        ("drawings", fuzz::drawings),
    ];
    for (name, target) in targets {
        let samples: Vec<Vec<u8>> = Path::new("../fuzz/samples")
            .join(name)
            .read_dir()
            .unwrap()
            .map(|file| std::fs::read(file.unwrap().path()).unwrap())
            .collect();
        assert!(!samples.is_empty());
        for (seed, sample) in (0..400).zip(samples.iter().cycle()) {
            let (mut dice, mut bytes) = (fastrand::Rng::with_seed(seed), sample.clone());
            for _ in 0..seed as usize / samples.len() % 4 {
                let at = dice.usize(..bytes.len());
                bytes[at] = if bytes[at].is_ascii_digit() {
                    b"0123456789e-. "[dice.usize(..14)]
                } else {
                    sample[dice.usize(..sample.len())]
                };
            }
            target(&bytes);
        }
    }
}

#[test]
fn every_stored_file_opens_whole() {
    let folders = Folders { assets: None, mods: vec!["stored/mods".into()] };
    assert_eq!(inkfolk::check::check(&folders, &Registry::default()), []);
    let (library, registry) = (Library::open(&folders).unwrap(), Registry::default());
    assert_eq!(library.catalog().mods().len(), 2);
    let expected: serde_json::Value =
        serde_json::from_str(&std::fs::read_to_string("stored/world-1.json").unwrap()).unwrap();
    for name in ["json", "yaml", "vscn", "scene.bin"] {
        let mut world = scene::new_world(&library, &registry);
        Scene::load(&registry, format!("stored/world-1.{name}"))
            .unwrap()
            .spawn(&mut world)
            .unwrap();
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(
                &Scene::of(&world).unwrap().to_json().unwrap()
            )
            .unwrap(),
            expected,
            "{name}"
        );
        assert_eq!(world.query::<&Character>().iter().count(), 2);
    }
    assert_eq!(library.take_warnings(), []);
}

#[test]
fn entities_and_uses_are_refused_before_they_are_expanded() {
    let entities = format!(
        "<!DOCTYPE svg [<!ENTITY a '{}'>]>{}",
        "a".repeat(100_000),
        page(&format!("<title>{}</title>", "&a;".repeat(30_000)))
    );
    let level = |level: u32| {
        format!("<g id='a{level}'>{}</g>", format!("<use href='#a{}'/>", level - 1).repeat(10))
    };
    let uses = page(&format!(
        "<defs><path id='a0' d='M0 0{}'/>{}</defs><use href='#a4'/>",
        "L1 7L9 2".repeat(10_000),
        String::from_iter((1..5).map(level))
    ));
    for (text, said) in [(entities, "64 MiB"), (uses, "segments")] {
        let (result, memory) =
            allocations(|| inkfolk::svg::read(text.as_bytes(), "a.svg", &mut Vec::new()));
        assert!(
            result.unwrap_err().message.contains(said)
                && memory.largest < 4 << 20
                && memory.count < 10_000,
            "{memory:?}"
        );
    }
}

#[test]
fn a_key_twice_in_json_is_refused() {
    for components in [
        r#""character": {"parts": {"head": {"x": 1}, "head": {"y": 2}}}"#,
        r#""properties": {"head": 1, "head": 2}"#,
    ] {
        let text = format!(r#"{{"entities": [{{"components": {{{components}}}}}]}}"#);
        assert_eq!(
            Scene::from_bytes(&Registry::default(), text.as_bytes(), Form::Json, "a")
                .unwrap_err()
                .message,
            "duplicate key `head`"
        );
    }
}
