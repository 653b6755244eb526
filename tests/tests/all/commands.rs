//! The programs, without a window.

use crate::support::*;
use inkfolk::glam::uvec2;
use serde_json::{Value, json};

fn inkfolk(folder: &Folder, arguments: &str) -> (i32, String, String) {
    run(program("inkfolk", folder).args(arguments.split(' ')))
}

#[track_caller]
fn succeed(folder: &Folder, arguments: &str) -> String {
    let (status, out, err) = inkfolk(folder, arguments);
    assert_eq!((status, err.as_str()), (0, ""), "{arguments}");
    out
}

const PAGE: &str = "--view 0,0,100,100 --width 200";

#[test]
fn render_draws_an_svg_a_part_and_a_race_at_both_qualities() {
    let folder = Folder::with_doll();
    let arm = |top: u32, height: u32| {
        resvg(
            &page(&format!(
                r#"<rect x="30" y="{top}" width="22" height="{height}" fill="green"/>"#
            )),
            SIZE,
        )
    };
    for quality in ["high", "live"] {
        succeed(
            &folder,
            &format!(
                "render Assets/Parts/Arm/x1y0.svg Assets/Parts/Arm doll Assets/Parts/Bob/part.yaml --out-dir out {PAGE} --morph 0,0 --quality {quality}"
            ),
        );
        assert_alike(&screenshot(&folder.path("out/x1y0.png")), &arm(45, 10), "an SVG");
        assert_alike(&screenshot(&folder.path("out/Arm.png")), &arm(47, 6), "a part");
        assert_picture(&screenshot(&folder.path("out/doll.png")), "doll");
        assert!(folder.path("out/Bob.png").exists());
    }
    succeed(&folder, "render Arm --morph 0.5,0 -o half.svg");
    assert_alike(
        &resvg(&folder.read("half.svg"), SIZE),
        &arm(46, 8),
        "a part by its id, as vectors",
    );
}

#[test]
fn the_size_follows_the_page_or_the_bounds() {
    let folder = Folder::with_doll();
    folder.file("wide.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 5 30 10.1"><rect x="5" y="5" width="30" height="10.1"/></svg>"#);
    for (arguments, size) in [
        ("wide.svg", uvec2(30, 11)),
        ("wide.svg --width 100", uvec2(100, 34)),
        ("doll --width 70", uvec2(70, 80)),
        ("wide.svg --size 60x60 --background red", uvec2(60, 60)),
    ] {
        succeed(&folder, &format!("render {arguments} -o out.png"));
        assert_eq!(screenshot(&folder.path("out.png")).size, size, "{arguments}");
    }
    assert_color(&screenshot(&folder.path("out.png")), [15, 2], "red");
    assert_color(&screenshot(&folder.path("out.png")), [15, 15], "black");
}

#[test]
fn set_changes_a_characters_keys() {
    let folder = Folder::with_doll();
    succeed(
        &folder,
        &format!(
            "render doll {PAGE} -o out.png --set hair=bob --set parts.hair.z=0 --set left_arm/hand=null --set colors.hair=rgb(18,52,86) --set colors.skin.index=1 --set sliders.build=1 --set flip=true"
        ),
    );
    let expected = folder.doll("parts: {hair: {variant: bob}, left_arm/hand: null}\ncolors: {hair: '#123456', skin: '#885533'}\nsliders: {build: 1}\nflip: true");
    assert_alike(&screenshot(&folder.path("out.png")), &render(&frame_of(&expected)), "--set");
}

#[test]
fn pick_prints_what_is_under_a_pixel() {
    let folder = Folder::with_doll();
    let pick = |arguments: &str| {
        serde_json::from_str::<Value>(&succeed(&folder, &format!("pick {arguments} {PAGE}")))
            .unwrap()
    };
    assert_eq!(
        pick("doll 100 140"),
        json!({"place": "body", "part": "Body", "field": "skin", "shape": "chest"})
    );
    assert_eq!(pick("doll 38 90 --quality live")["place"], "left_arm/hand");
    assert_eq!(
        pick("Assets/Parts/Body 64 90 --morph 1,0"),
        json!({"place": null, "part": "Body", "field": "skin", "shape": "chest"})
    );
    assert_eq!(pick("Assets/Parts/Bob/x0y0.svg 100 76")["shape"], "hair");
    assert_eq!(pick("doll 1 1"), Value::Null);
}

#[test]
fn catalog_lists_and_writes_its_index() {
    let folder = Folder::with_doll();
    let listed: Value = serde_json::from_str(&succeed(&folder, "catalog --json")).unwrap();
    assert_eq!(
        (&listed["parts"][0]["id"], &listed["races"][0]["id"], &listed["palettes"][0]["colors"][1]),
        (&json!("Arm"), &json!("doll"), &json!("#885533"))
    );
    succeed(&folder, "catalog --write");
    assert!(
        folder.read("Assets/Catalog.yaml").contains("- id: Arm\n  path: Parts/Arm\n"),
        "{}",
        folder.read("Assets/Catalog.yaml")
    );
}

#[test]
fn a_random_character_is_saved_and_drawn_from_the_built_in_art() {
    let folder = Folder::new();
    succeed(&folder, "character random --race human --seed 3 -o ada.yaml");
    assert_eq!(succeed(&folder, "character random --race human --seed 3"), folder.read("ada.yaml"));
    succeed(&folder, "render ada.yaml --width 64 -o ada.png");
    assert!(
        screenshot(&folder.path("ada.png")).pixels.iter().filter(|pixel| pixel[3] == 255).count()
            > 2000
    );
}

#[test]
fn one_bad_input_does_not_stop_the_rest() {
    let folder = Folder::with_doll();
    folder.file("bad.svg", "<svg").file("a/good.svg", page("")).file("b/good.svg", page(""));
    let (status, _, err) = inkfolk(&folder, "render bad.svg a/good.svg b/good.svg --out-dir out");
    assert_eq!((status, err.matches("error:").count()), (1, 2), "{err}");
    assert!(folder.path("out/good.png").exists() && err.contains("already drawn as good.png"));
}

#[test]
fn bad_input_is_one_message_and_status_1() {
    let folder = Folder::with_doll();
    folder
        .file("bad.svg", "<svg><g></svg>")
        .file("bad.yaml", "race: doll\nparts: {hair: {variant: gone}}")
        .file("good.svg", page(""));
    for (arguments, word) in [
        ("render bad.svg -o out.png", "bad.svg:1:"),
        ("render bad.yaml -o out.png", "bad.yaml:2:"),
        ("render absent.svg -o out.png", "no such file"),
        ("render dol -o out.png", "`doll`?"),
        ("render doll -o no/such/folder.png", "cannot write"),
        ("render good.svg -o good.svg", "overwrite"),
        ("render doll --width 900000 -o out.png", "px a side"),
        ("render doll --set hiar.variant=bob -o out.png", "`hair`?"),
        ("render doll --assets nowhere -o out.png", "nowhere"),
        ("pick doll 999 0", "outside"),
    ] {
        let (status, out, err) = inkfolk(&folder, arguments);
        assert!(
            status == 1
                && out.is_empty()
                && err.matches("error:").count() == 1
                && err.contains(word),
            "{arguments}: {status} {err}"
        );
    }
    assert!(!folder.path("out.png").exists());
}

#[test]
fn bad_usage_is_status_2() {
    let folder = Folder::with_doll();
    for arguments in [
        "render doll",
        "render doll doll -o a.png",
        "render doll -o a.jpg",
        "render doll -o a.png --morph 2,0",
        "render doll -o a.png --width 0",
        "dance",
    ] {
        assert_eq!(inkfolk(&folder, arguments).0, 2, "{arguments}");
    }
}

#[test]
fn without_a_driver_both_programs_say_what_to_install() {
    let folder = Folder::with_doll();
    for (name, arguments) in [("inkfolk", "render doll -o out.png"), ("inkfolk-game", "--headless")]
    {
        let mut command = program(name, &folder);
        let (status, _, err) = run(command
            .args(arguments.split(' '))
            .env("VK_DRIVER_FILES", "/none.json")
            .env("VK_ICD_FILENAMES", "/none.json"));
        assert!(
            status == 1 && err.contains("no Vulkan driver") && err.contains("mesa-vulkan-drivers"),
            "{err}"
        );
    }
}

#[test]
fn the_game_morphs_its_human_without_a_display() {
    let folder = Folder::new();
    let (status, _, err) = run(&mut program("inkfolk-game", &folder));
    assert!(status == 0 && err.contains("no display") && err.contains("inkfolk.png"), "{err}");
    for name in ["a.png", "b.png"] {
        assert_eq!(
            run(program("inkfolk-game", &folder).args([
                "--headless",
                "--frames",
                "45",
                "--screenshot",
                name
            ]))
            .0,
            0
        );
    }
    let [first, a, b] =
        ["inkfolk.png", "a.png", "b.png"].map(|name| screenshot(&folder.path(name)));
    assert!(a == b && a != first);
}
