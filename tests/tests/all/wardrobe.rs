//! One picture for each wardrobe key.

use crate::support::*;
use inkfolk::Picture;

#[track_caller]
fn shot(folder: &Folder, yaml: &str, name: &str) -> Picture {
    let picture = render_checked(&frame_of(&folder.doll(yaml)));
    assert_picture(&picture, name);
    picture
}

fn with_jacket(keys: &str) -> Folder {
    let jacket = |half: u32, sleeve: u32| {
        let (left, width, top, height) = (49 - half, 2 * half + 2, 45 - sleeve, 2 * sleeve);
        format!(
            r#"<g id="cloth"><rect x="{left}" y="50" width="{width}" height="15"/><rect id="sleeve" x="28" y="{top}" width="10" height="{height}"/></g>"#
        )
    };
    let folder = Folder::with_doll();
    folder.part(
        "Jacket",
        &format!("slot: top\nfields: [{{name: cloth}}]\n{keys}"),
        &[&jacket(10, 4), &jacket(20, 7)],
    );
    folder
}

const JACKET: &str = "colors: {cloth: blue}\nparts:\n  top: {variant: Jacket}\n  hair: null\n";

#[test]
fn pieces_ride_on_both_arms() {
    let folder = with_jacket("pieces: {left_arm: sleeve, right_arm: sleeve}");
    let picture = shot(&folder, &format!("{JACKET}  right_arm: {{rotation: 45}}"), "pieces");
    assert_color(&picture, [33, 45], "blue");
    assert_color(&picture, [65, 40], "blue");
    let one_armed = render(&frame_of(&folder.doll(&format!("{JACKET}  left_arm: null"))));
    assert_color(&one_armed, [33, 45], "transparent");
    assert_color(&one_armed, [67, 45], "blue");
}

#[test]
fn clothes_follow_the_build_and_each_piece_its_own_place() {
    let folder = with_jacket("follow: parent\npieces: {left_arm: sleeve, right_arm: sleeve}");
    let picture = shot(
        &folder,
        &format!("{JACKET}  body: {{morph_x: 1}}\n  left_arm: {{morph_x: 1}}"),
        "follow",
    );
    assert_color(&picture, [31, 55], "blue");
    assert_color(&picture, [23, 39], "blue");
    assert_color(&picture, [77, 39], "transparent");
}

#[test]
fn an_expression_adds_to_the_players_own_face() {
    let mouth = |left: u32, dip: u32| {
        format!(
            r#"<path id="lips" d="M{left} 52Q50 {dip} {} 52" fill="none" stroke="red" stroke-width="2"/>"#,
            100 - left
        )
    };
    let folder = Folder::with_doll();
    folder.part(
        "Mouth",
        "slot: eye\nexpressions: {smile: smile.svg}",
        &[&mouth(46, 52), &mouth(40, 52)],
    );
    folder.file(
        "Assets/Parts/Mouth/smile.svg",
        page(&(mouth(46, 64) + r#"<circle id="dimple" cx="58" cy="45" r="2" fill="blue"/>"#)),
    );
    let picture = shot(
        &folder,
        "parts: {eye: {variant: Mouth, morph_x: 1, expressions: {smile: 1}}}",
        "expressions",
    );
    assert_color(&picture, [41, 33], "red");
    assert_color(&picture, [50, 38], "red");
    assert_color(&picture, [58, 25], "blue");

    let mut posed = folder.doll("parts: {eye: {variant: Mouth, morph_x: 1}}");
    assert_color(&render(&frame_of(&posed)), [50, 32], "red");
    posed.express("eye", "smile", 1.0).unwrap();
    assert_eq!(render(&frame_of(&posed)), picture);
}

#[test]
fn a_pupil_shows_only_inside_its_parents_morphed_group() {
    let eye = |height: u32| {
        format!(
            r#"<ellipse id="white" cx="50" cy="50" rx="9" ry="{height}" fill="white"/><rect x="57" y="40" width="3" height="3"/>"#
        )
    };
    let folder = Folder::with_doll();
    folder.part(
        "Eye",
        "slot: eye\njoints: [{name: pupil, position: [50, 50], default: Pupil}]",
        &[&eye(7), &eye(1)],
    );
    folder.part(
        "Pupil",
        "slot: pupil\nclip: white",
        &[r#"<rect id="iris" x="50" y="20" width="40" height="60" fill="blue"/>"#],
    );
    let yaml = "parts: {eye: {variant: Eye, morph_x: 0.5}}";
    let picture = shot(&folder, yaml, "clip");
    assert_color(&picture, [53, 30], "blue");
    assert_color(&picture, [46, 30], "white");
    assert_color(&picture, [53, 35], "#ffccaa");
    let name_at = |x, y| {
        canvas(inkfolk::Quality::Live)
            .pick(&frame_of(&folder.doll(yaml)), inkfolk::glam::uvec2(x, y))
            .unwrap()
            .unwrap()
            .shape()
            .name()
            .map(str::to_owned)
    };
    assert_eq!(
        [name_at(106, 60), name_at(106, 70)],
        ["iris", "skin"].map(|name| Some(name.to_owned()))
    );
}

#[test]
fn a_view_has_its_own_drawings_joints_and_depths() {
    let folder = Folder::with_doll();
    let yaml = folder.read("Assets/Parts/Head/part.yaml")
        + "\nviews: {back: {dir: back, joints: [{name: hair, z: 9, position: [50, 40]}]}}";
    folder.file("Assets/Parts/Head/part.yaml", yaml).file(
        "Assets/Parts/Head/back/x0y0.svg",
        page(r#"<rect x="28" y="52" width="44" height="6" fill="orange"/>"#),
    );
    let picture = shot(&folder, "view: back", "views");
    assert_color(&picture, [30, 35], "orange");
    assert_color(&picture, [50, 35], "maroon");
    assert_color(&picture, [19, 45], "yellow");
}

#[test]
fn a_flip_mirrors_the_whole_figure() {
    let picture =
        shot(&Folder::with_doll(), "flip: true\nparts: {left_arm/hand: {variant: hook}}", "flip");
    assert_color(&picture, [81, 45], "silver");
}

#[test]
fn a_hat_hides_one_layer_or_a_place_with_all_that_hangs_from_it() {
    let folder = Folder::with_doll();
    folder.part(
        "Cap",
        "slot: hat\nhides: [hair.top, left_arm]",
        &[r#"<rect x="45" y="33" width="10" height="6" fill="red"/>"#],
    );
    let picture = shot(&folder, "parts: {hat: {variant: Cap}}", "hides");
    assert_color(&picture, [40, 12], "transparent");
    assert_color(&picture, [34, 30], "maroon");
    assert_color(&picture, [19, 45], "transparent");
}

#[test]
fn many_parts_are_cut_from_one_file() {
    let folder = Folder::with_doll();
    let sheet = r#"<g id="cap"><rect x="40" y="28" width="20" height="8" fill="red"/></g><g id="cap-2"><rect x="44" y="55" width="12" height="12" fill="blue"/></g><rect width="99" height="9"/>"#;
    folder.file("Assets/Parts/sheet.svg", page(sheet));
    for (id, slot, group) in [("Cap", "hat", "cap"), ("Patch", "top", "cap-2")] {
        folder.part(
            id,
            &format!(
                "slot: {slot}\nvariants: [{{x: 0, y: 0, file: ../sheet.svg, select: {group}}}]"
            ),
            &[],
        );
    }
    let picture = shot(&folder, "parts: {hat: {variant: Cap}, top: {variant: Patch}}", "select");
    assert_color(&picture, [50, 12], "red");
    assert_color(&picture, [50, 60], "blue");
    assert_color(&picture, [4, 4], "transparent");
}

#[test]
fn an_outfit_lies_over_the_character_and_loses_nothing() {
    let folder = with_jacket("");
    folder.file(
        "Assets/Outfits/uniform.yaml",
        "parts: {top: {variant: Jacket}, hair: null, tail: {variant: none}}\ncolors: {cloth: red}",
    );
    let own = "parts: {hair: {variant: bob}}\ncolors: {cloth: blue}";
    assert_color(&shot(&folder, &format!("{own}\nwear: [uniform]"), "outfit"), [50, 57], "red");
    let saved = folder.doll(&format!("{own}\nwear: [uniform]")).to_yaml().unwrap();
    let mut doll = inkfolk::Character::from_yaml(&folder.library(), &saved, "save").unwrap();
    assert_eq!(
        doll.set_outfits(&[]).unwrap().to_yaml().unwrap(),
        folder.doll(own).to_yaml().unwrap()
    );
}

#[test]
fn a_part_that_does_not_blend_jumps() {
    let picture = shot(
        &with_jacket("blend: false"),
        &JACKET.replace("Jacket}", "Jacket, morph_x: 0.6}"),
        "jump",
    );
    assert_color(&picture, [30, 55], "blue");
}
