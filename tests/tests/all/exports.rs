//! Sheets, films, large pictures and snapshots.

use crate::support::*;
use inkfolk::{Folders, Picture, Quality, glam::*};
use serde_json::Value;

fn inkfolk(folder: &Folder, arguments: &str) -> (i32, String, String) {
    run(program("inkfolk", folder).args(arguments.split(' ')))
}

fn waving() -> Folder {
    let folder = Folder::with_doll();
    folder
        .file("Assets/Animations/wave.yaml", "loop: true\ntracks: {right_arm.rotation: [{time: 0, value: 0}, {time: 0.5, value: 80}, {time: 1, value: 0}]}")
        .file("Assets/Animations/x.yaml", "id: '\"hop\"'\ntracks: {body.y: [{time: 0, value: 0}, {time: 0.5, value: -20}]}")
        .file("Assets/Parts/Hook/part.yaml", "slot: hand\nvariant: hook\nauthor: A <b>\nlicense: CC-BY-4.0");
    folder
}

#[test]
fn a_sheet_holds_each_frame_as_render_draws_it() {
    let (folder, framing) = (waving(), "--view 0,0,100,100 --width 150 --set left_arm/hand=hook");
    assert_eq!(
        inkfolk(
            &folder,
            &format!(
                "sheet doll --animation wave --animation \"hop\" --fps 6 -o s.png {framing} --credits c.txt"
            )
        ),
        (0, String::new(), String::new())
    );
    let (sheet, json): (_, Value) = (
        Picture::load(folder.path("s.png")).unwrap(),
        serde_json::from_str(&folder.read("s.json")).unwrap(),
    );
    let (frames, tags) = (json["frames"].as_array().unwrap(), &json["meta"]["frameTags"]);
    assert_eq!(
        (frames.len(), &tags[1]["name"], &tags[1]["from"], &tags[1]["to"], &json["meta"]["image"]),
        (10, &"\"hop\"".into(), &6.into(), &9.into(), &"s.png".into())
    );
    assert_eq!(
        frames[..6].iter().map(|frame| frame["duration"].as_u64().unwrap()).sum::<u64>(),
        1000
    );
    assert!(
        frames[1]["frame"] == frames[5]["frame"]
            && folder.read("c.txt").contains("A <b> (CC-BY-4.0): Hook")
    );

    let pair = |value: &Value, keys: [&str; 2]| {
        UVec2::from(keys.map(|key| value[key].as_u64().unwrap() as u32))
    };
    let (corner, size) =
        (pair(&frames[3]["frame"], ["x", "y"]), pair(&frames[3]["frame"], ["w", "h"]));
    let mut whole = Picture::clear(pair(&frames[3]["sourceSize"], ["w", "h"]));
    whole.copy(&sheet, corner, size, pair(&frames[3]["spriteSourceSize"], ["x", "y"]));
    assert_eq!(
        inkfolk(&folder, &format!("render doll --animation wave --time 0.5 -o a.png {framing}")).0,
        0
    );
    let alone = Picture::load(folder.path("a.png")).unwrap();
    assert!(
        size.x < 150
            && whole
                .pixels
                .iter()
                .zip(&alone.pixels)
                .all(|(own, other)| own == other || own[3] + other[3] == 0)
    );
    // Below the purple cape, the padding is clear and purple.
    assert_eq!(sheet.pixel(corner.x + size.x / 2, corner.y + size.y).0, [128, 0, 128, 0]);
}

#[test]
fn a_film_has_every_frame_and_a_failed_export_harms_nothing() {
    let folder = waving();
    for name in ["a.gif", "a.apng"] {
        assert_eq!(
            inkfolk(
                &folder,
                &format!("render doll --animation wave --fps 10 --width 60 -o {name}")
            )
            .0,
            0
        );
    }
    let bytes = |name: &str| std::fs::read(folder.path(name)).unwrap();
    let frames: Vec<_> =
        gif::Decoder::new(&bytes("a.gif")[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert!(
        frames.len() == 10
            && frames.iter().all(|frame| frame.delay == 10)
            && frames[0].buffer != frames[5].buffer
    );
    let control = png::Decoder::new(std::io::Cursor::new(bytes("a.apng")))
        .read_info()
        .unwrap()
        .info()
        .animation_control
        .unwrap();
    assert_eq!((control.num_frames, control.num_plays), (10, 0));

    folder.file("s.png", "mine").file("s.json/in the way", "");
    let before = (bytes("a.gif"), folder.path("").read_dir().unwrap().count());
    assert_eq!(
        [
            inkfolk(&folder, "render doll --animation wove -o a.gif").0,
            inkfolk(&folder, "sheet doll --animation wave -o s.png").0
        ],
        [1, 1]
    );
    assert!(
        (bytes("a.gif"), folder.path("").read_dir().unwrap().count()) == before
            && folder.read("s.png") == "mine"
    );
}

#[test]
fn a_picture_wider_than_the_device_allows_is_drawn_in_tiles() {
    let mut frame = frame(&artwork(&[r#"<path d="M0 0H100V100Z" fill="teal"/>"#]), 0.0);
    frame.view = Affine2::from_scale(vec2(200.0, 0.4));
    let picture = canvas(Quality::High).render(&frame, uvec2(20_000, 40)).unwrap();
    for x in (0..20_000).step_by(7).chain(4090..4100) {
        let covered: f32 = (0..40).map(|y| f32::from(picture.pixel(x, y).0[3]) / 255.0).sum();
        assert!((covered - x as f32 / 500.0).abs() < 0.1, "column {x} has {covered}");
    }
    assert!(
        canvas(Quality::High)
            .render(&frame, uvec2(40_000, 1))
            .unwrap_err()
            .message
            .contains("limit")
    );
}

#[test]
fn snapshots_pass_once_blessed_and_fail_on_a_lost_line() {
    let folder = waving();
    let line = r#"<path d="M5 5H30" stroke="black" stroke-width=".3"/>"#;
    folder.file("t/art.svg", page(line)).file("t/snapshots.yaml", "cases:\n  doll: {animation: wave, time: 0.5, width: 90}\n  <i>&: {target: art.svg, width: 200}");
    assert_eq!(
        ["snapshot t", "snapshot t --bless", "snapshot t"]
            .map(|arguments| inkfolk(&folder, arguments).0),
        [1, 0, 0]
    );
    folder.file("t/art.svg", page(&line.replace("H30", "H20")));
    let (status, _, err) = inkfolk(&folder, "snapshot t");
    let report = folder.read("t/report.html");
    assert!(status == 1 && err.contains("1 of 2 snapshots failed"), "{err}");
    assert!(
        report.matches("<img").count() == 3
            && report.contains("&lt;i&gt;&amp;")
            && !report.contains("<i>")
    );
}

#[test]
fn the_cast_and_the_example_mods_look_as_they_did() {
    let folders = Folders { assets: None, mods: vec!["../mods".into()] };
    let outcome = inkfolk::snapshot::run("snapshots".as_ref(), &folders, false).unwrap();
    assert_eq!((outcome.passed(), outcome.warnings), (Ok(()), Vec::new()));
}

#[test]
fn a_gif_keeps_small_flat_colours() {
    let folder = Folder::new();
    let options = "--animation idle+wave --width 80 --background white --fps 2";
    for name in ["a.gif", "a.apng"] {
        assert_eq!(inkfolk(&folder, &format!("render human {options} -o {name}")).0, 0);
    }
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut film = options.read_info(std::fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    let (first, exact) =
        (film.read_next_frame().unwrap().unwrap(), screenshot(&folder.path("a.apng")));
    let errors = first.buffer.iter().zip(exact.pixels.as_flattened()).map(|(a, b)| a.abs_diff(*b));
    assert!(errors.max().unwrap() <= 16);
}
