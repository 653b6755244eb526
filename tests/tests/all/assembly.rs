//! Joints, depth and colour, on the doll.

use crate::support::*;
use inkfolk::{Character, Color, Fault, Quality, glam::*};

const SKIN: &str = "#ffccaa";

fn picture(yaml: &str) -> inkfolk::Picture {
    render_checked(&frame_of(&Folder::with_doll().doll(yaml)))
}

#[test]
fn a_race_is_assembled_with_defaults_layers_and_palette_colours() {
    let doll = picture("");
    assert_picture(&doll, "doll");
    assert_color(&doll, [50, 70], SKIN);
    assert_color(&doll, [30, 80], "purple");
    assert_color(&doll, [19, 45], "yellow");
    assert_color(&doll, [50, 14], "#444");
    assert_color(&doll, [5, 5], "transparent");
}

#[test]
fn depth_adds_up_and_ties_draw_the_parent_first() {
    let doll = picture("");
    assert_color(&doll, [42, 45], SKIN);
    assert_color(&doll, [58, 45], "green");
    assert_color(&picture("parts: {left_arm: {z: 2}}"), [42, 45], "green");
}

#[test]
fn guides_marks_and_what_lies_off_the_page_are_not_the_part() {
    let bounds = Folder::with_doll().doll("").bounds();
    assert!(
        bounds.min.abs_diff_eq(vec2(15.0, 10.0), 0.01)
            && bounds.max.abs_diff_eq(vec2(85.0, 90.0), 0.01),
        "{bounds:?}"
    );
}

#[test]
fn mirrored_arm_turns_the_other_way() {
    let doll = picture("parts: {left_arm: {rotation: 90}, right_arm: {rotation: 90}, head: null}");
    assert_color(&doll, [40, 24], "yellow");
    assert_color(&doll, [60, 24], "yellow");
}

#[test]
fn drawn_joints_follow_the_morph() {
    assert_color(&picture("parts: {body: {morph_x: 0.5}}"), [14, 45], "yellow");
}

#[test]
fn the_root_turns_about_its_pivot() {
    assert_color(&picture("parts: {body: {rotation: 90, y: -20}}"), [80, 60], SKIN);
}

#[test]
fn a_path_tells_two_joints_of_one_name_apart() {
    let doll = picture("parts: {left_arm/hand: {variant: hook}}");
    assert_color(&doll, [19, 45], "silver");
    assert_color(&doll, [81, 45], "yellow");
}

#[test]
fn a_places_opacity_fades_that_part_alone() {
    let doll = picture("parts: {left_arm: {opacity: 0.5}, hair: null}");
    assert_color(&doll, [30, 45], "#00800080");
    assert_color(&doll, [19, 45], "yellow");
}

#[test]
fn a_place_can_state_its_own_connection() {
    let folder = Folder::with_doll();
    folder.part(
        "Badge",
        "joints: [{position: [0, 0]}, {position: [10, 10]}]",
        &[
            r#"<rect x="7" y="7" width="6" height="6" fill="red"/>"#,
            r#"<rect x="7" y="7" width="6" height="6" fill="blue"/>"#,
        ],
    );
    let doll = folder.doll("parts: {badge: {part: Badge, parent: body, at: [50, 60], pivot: 1, cell: [1, 0]}, pin: {part: Badge, parent: head, at: eye, pivot: [10, 10]}}");
    let picture = render(&frame_of(&doll));
    assert_color(&picture, [50, 60], "blue");
    assert_color(&picture, [50, 30], "red");
}

#[test]
fn a_race_extends_another_key_by_key() {
    let folder = Folder::with_doll();
    folder.file(
        "Assets/Races/elf.yaml",
        "extends: doll\nparts: {hair: {variant: bob}, right_arm: null}\ncolors: {skin: {index: 1}}",
    );
    let picture = render(&frame_of(&Character::new(&folder.library(), "elf").unwrap()));
    assert_color(&picture, [50, 70], "#885533");
    assert_color(&picture, [75, 45], "transparent");
    assert_color(&picture, [30, 45], "green");
}

#[test]
fn a_slider_moves_many_places_and_the_characters_own_value_wins() {
    let folder = Folder::with_doll();
    let mut doll = folder.doll("sliders: {build: 0.5}\nparts: {body: {morph_x: 0.1}}");
    let pose =
        |doll: &Character, place| *doll.places()[doll.place_index(place).unwrap()].rest_pose();
    assert_eq!((pose(&doll, "body").morph.x, pose(&doll, "left_arm").scale.y), (0.1, 1.5));
    doll.set_slider("build", 1.0).unwrap();
    assert_eq!((pose(&doll, "body").morph.x, pose(&doll, "left_arm").scale.y), (1.0, 2.0));
}

#[test]
fn fields_are_found_under_each_editors_names() {
    let namespaces = r#"xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:serif="http://www.serif.com/""#;
    let names = [
        r#"id="layer3" inkscape:label="my_肌""#,
        r#"id="my_x5F_肌_1_""#,
        r#"id="a-2" data-name="my_肌""#,
        r#"id="my--" serif:id="my_肌""#,
        r#"id="my_&#232;&#130;&#140;_2""#,
        r#"inkscape:label="my_肌""#,
    ];
    for name in names {
        let folder = Folder::with_doll();
        folder.part(
            "Top",
            "slot: top\nfields: [{name: my_肌, color: skin}]",
            &[&format!(r#"<g {namespaces} {name}><rect width="9" height="9"/></g>"#)],
        );
        assert_color(
            &render(&frame_of(&folder.doll("parts: {top: {variant: Top}}"))),
            [4, 4],
            SKIN,
        );
    }
}

#[test]
fn a_field_found_by_paint_keeps_its_shading_and_its_outline() {
    let folder = Folder::with_doll();
    let body = r##"<linearGradient id="g"><stop stop-color="#ae5d29"/><stop offset="1" stop-color="#8e4d21"/></linearGradient>
        <rect x="2" y="2" width="30" height="10" fill="#ae5d29" stroke="#ae5d29" stroke-width="4"/><rect y="20" width="9" height="9" fill="#8e4d21"/>
        <rect x="70" width="30" height="9" fill="url(#g)"/><rect x="90" y="20" width="9" height="9" fill="lime"/>"##;
    folder.part(
        "Top",
        "slot: top\nfields: [{name: cloth, match: ['#ae5d29', '#8e4d21']}]",
        &[body],
    );
    for color in ["#3366cc", "white", "black"] {
        let picture = render_checked(&frame_of(
            &folder
                .doll(&format!("parts: {{top: {{variant: Top, colors: {{cloth: '{color}'}}}}}}")),
        ));
        assert_color(&picture, [15, 7], color);
        assert_color(&picture, [15, 1], "#ae5d29");
        assert_color(&picture, [94, 24], "lime");
        let (base, shade) = (Vec4::from(picture.pixel(30, 14)), Vec4::from(picture.pixel(8, 48)));
        assert!((0.06..0.3).contains(&base.distance(shade)), "the shade on {color} is {shade}");
        assert!(
            Vec4::from(picture.pixel(199, 8)).abs_diff_eq(shade, 0.02),
            "the gradient ends in the shade"
        );
    }
}

#[test]
fn a_pick_leads_back_to_the_place_the_part_and_the_field() {
    let doll = Folder::with_doll().doll("");
    let hit = canvas(Quality::Live).pick(&frame_of(&doll), uvec2(100, 140)).unwrap().unwrap();
    let place = &doll.places()[Character::untag(hit.tag).1];
    assert_eq!((place.name(), place.part().unwrap().info().id()), ("body", "Body"));
    assert_eq!((hit.shape().field.as_deref(), hit.shape().name()), (Some("skin"), Some("chest")));
}

#[test]
fn the_builder_lists_what_fits_and_fails_without_changing_anything() {
    let folder = Folder::with_doll();
    let mut doll = folder.doll("");
    assert_eq!(
        Vec::from_iter(doll.fitting("hair").unwrap().map(|part| part.variant())),
        ["bob", "long"]
    );
    let before = doll.to_yaml().unwrap();
    assert_eq!(doll.set_variant("hair", "mohawk").unwrap_err().fault, Fault::UnknownPart);
    assert_eq!(doll.set_variant("hair", "salon:mohawk").unwrap_err().fault, Fault::UnknownPart);
    assert_eq!(doll.set_part("hair", "Hook").unwrap_err().fault, Fault::DoesNotFit);
    assert_eq!(doll.set_morph("tail", Vec2::ONE).unwrap_err().fault, Fault::UnknownPlace);
    assert_eq!(doll.clear_place("hand").unwrap_err().fault, Fault::AmbiguousPlace);
    assert_eq!(doll.set_color("scales", Color::WHITE).unwrap_err().fault, Fault::UnknownColor);
    assert_eq!(doll.set_slider("height", 1.0).unwrap_err().fault, Fault::UnknownName);
    assert_eq!(doll.to_yaml().unwrap(), before);
}

#[test]
fn a_character_is_assembled_from_a_library_of_numbered_joints() {
    let folder = Folder::new();
    inkfolk_tests::legacy::write(&folder.path("Assets"), 1).unwrap();
    let library = folder.library();
    let drawings = |part: &std::sync::Arc<inkfolk::catalog::PartInfo>| {
        std::fs::read_dir(part.path()).unwrap().count() - 1
    };
    assert_eq!(
        (library.catalog().parts().count(), library.catalog().parts().map(drawings).sum::<usize>()),
        (175, 838)
    );
    assert_eq!(library.loaded_count(), 0, "the scan reads no drawing");
    let character = Character::new(&library, inkfolk_tests::legacy::RACE).unwrap();
    assert_eq!((library.loaded_count(), library.take_warnings()), (5, vec![]));
    let frame =
        inkfolk::Frame { view: Affine2::from_scale(Vec2::splat(200.0)), ..frame_of(&character) };
    assert_picture(&render_checked(&frame), "numbered-joints");
}
