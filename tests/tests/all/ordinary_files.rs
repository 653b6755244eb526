//! Files as people really name, type and zip them.

use crate::support::*;
use inkfolk::{Animator, glam::*};

const SQUARE: &str = r##"<rect x="40" y="30" width="20" height="10" fill="#123456"/>"##;

#[test]
fn numbered_joints_stay_apart_when_the_part_names_them_so() {
    let folder = Folder::with_doll();
    let mark =
        |name: &str, x: u32| format!(r#"<circle id="joint-{name}" cx="{x}" cy="50" r="1"/>"#);
    let marks =
        [mark("tail_1", 10), mark("tail_2", 30), mark("tail_3", 50), mark("knee_2", 70)].concat();
    folder.part(
        "Tail",
        "slot: hat\nbones: [tail_1, tail_2, tail_3]\njoints: [{name: knee}]",
        &[&(marks + SQUARE)],
    );
    let tail = folder.loaded_part("Tail");
    let found =
        ["tail_1", "tail_2", "tail_3", "knee"].map(|name| tail.joint(name, Vec2::ZERO).unwrap().x);
    assert_eq!(found, [10.0, 30.0, 50.0, 70.0]);
}

#[test]
fn a_hidden_layer_that_is_selected_is_drawn_without_what_is_hidden_in_it() {
    for hidden in
        [r#"style="display:none""#, r#"display="none""#, r#"visibility="hidden""#, r#"class="off""#]
    {
        let folder = Folder::with_doll();
        let sketch = r##"<g display="none"><rect width="9" height="9" fill="#654321"/></g>"##;
        let sheet = format!(
            r#"<style>.off {{display: none}}</style><g {hidden}><g id="fez" {hidden}>{SQUARE}{sketch}</g></g>"#
        );
        folder.file("Assets/Parts/Fez/sheet.svg", page(&sheet)).file(
            "Assets/Parts/Fez/part.yaml",
            "slot: hat\nvariants: [{x: 0, y: 0, file: sheet.svg, select: fez}]",
        );
        let drawn = frame_of(&folder.doll("parts: {hat: {part: Fez}}")).to_svg(SIZE);
        assert!(drawn.contains("#123456") && !drawn.contains("#654321"), "{hidden}");
    }
}

#[test]
fn a_clips_patch_finds_its_track_under_either_spelling() {
    let folder = Folder::with_doll();
    folder
        .part(
            "Eye",
            "slot: eye\nexpressions: {shut: x1y0.svg}\nvariants: [{x: 0, y: 0, file: x0y0.svg}]",
            &[SQUARE, SQUARE],
        )
        .file(
            "Assets/Animations/wink.yaml",
            "tracks: {eye.expression.shut: [{time: 0, value: 0.5}]}",
        )
        .with_mod(
            "m",
            &[(
                "Animations/a.yaml",
                "patch: wink\ntracks: {eye.expressions.shut: [{time: 0, value: 0.25}]}",
            )],
        );
    let mut doll = folder.doll("parts: {eye: {part: Eye}}");
    let mut animator = Animator::new(&doll);
    // Two tracks would both add.
    animator.layer(0).set_additive(true).play("wink", 0.0).unwrap();
    animator.update(&mut doll, 0.1, Affine2::IDENTITY);
    let weights =
        frame_of(&doll).instances.iter().map(|instance| instance.expressions.get(0)).sum::<f32>();
    assert_eq!(weights, 0.25);
}

#[test]
fn short_versions_and_pre_releases_meet_their_requirements() {
    for (version, range) in
        [("1.0", "=1.0.0"), ("1.10", "=1.10.0"), ("2", "^2"), ("1.0.0-beta.1", "*")]
    {
        let folder = Folder::with_doll();
        folder
            .file("mods/a/manifest.yaml", format!("id: a\nversion: {version}"))
            .file("mods/b/manifest.yaml", format!("id: b\nrequires: {{a: \"{range}\"}}"));
        let library = folder.library();
        assert_eq!(
            (library.catalog().mods().len(), library.take_warnings()),
            (2, Vec::new()),
            "{version}"
        );
    }
}

fn zipped_hat(name: &[u8]) -> Vec<u8> {
    let part = "slot: hat\nvariants: [{x: 0, y: 0, file: béret.svg}]";
    let drawing = [b"Parts/Hat/", name].concat();
    raw_zip(&[
        (b"manifest.yaml", "id: m"),
        (b"Parts/Hat/part.yaml", part),
        (&drawing, &page(SQUARE)),
    ])
}

#[test]
fn a_zip_is_known_by_its_content_and_may_have_deflate64_and_old_names() {
    for (file, name) in [
        ("m.zip", "béret.svg".as_bytes()),
        ("m.inkmod", b"b\x82ret.svg"),
        ("m", "be\u{301}ret.svg".as_bytes()),
    ] {
        let folder = Folder::with_doll();
        folder.file(&format!("mods/{file}"), zipped_hat(name));
        assert!(
            frame_of(&folder.doll("parts: {hat: {part: Hat}}")).to_svg(SIZE).contains("#123456"),
            "{file}"
        );
    }
}

#[test]
fn a_file_lost_to_another_code_page_says_to_zip_with_utf_8_names() {
    let folder = Folder::with_doll();
    let (status, _, err) =
        folder.file("mods/m.zip", zipped_hat(b"b\xe9ret.svg")).inkfolk("render Hat -o a.svg");
    assert!(status == 1 && err.contains("UTF-8"), "{err}");
}

#[test]
fn a_mod_is_switched_off_from_inside_it_or_by_its_own_path() {
    for (inside, arguments) in [
        ("mods/a", "mods --off a"),
        ("mods/a/Colors", "mods --off a"),
        ("", "mods --off a --mods mods/a"),
    ] {
        let folder = Folder::with_doll();
        folder.with_mod("a", &[("Colors/a.yaml", "colors: [red]")]);
        let (status, out, err) = run(program("inkfolk", &folder)
            .current_dir(folder.path(inside))
            .args(arguments.split(' ')));
        assert!(status == 0 && out.contains("off"), "{inside}: {out}{err}");
        assert!(
            folder.library().catalog().mods().is_empty() && folder.path("mods/mods.yaml").exists()
        );
    }
}
