//! Overrides, `Set` and `convert` keep what they were not asked to change.

use crate::support::*;
use inkfolk::{
    Character,
    scene::{self, Registry, Scene, commands::Set},
    world::World,
};
use serde_json::{Value, json};

fn load(folder: &Folder, name: &str) -> World {
    let mut world = scene::new_world(&folder.library(), &Registry::default());
    Scene::load(&Registry::default(), folder.path(name)).unwrap().spawn(&mut world).unwrap();
    world
}

/// Of the last entity.
fn components(world: &World) -> Value {
    let scene: Value = serde_json::from_str(&Scene::of(world).unwrap().to_json().unwrap()).unwrap();
    scene["entities"].as_array().unwrap().last().unwrap()["components"].clone()
}

#[track_caller]
fn set(world: &mut World, components: Value) {
    let entity = world.id(*world.entities().last().unwrap()).unwrap();
    world.commands().queue(Set { entity, components });
    world.drain();
    assert_eq!(world.take_errors(), []);
}

#[test]
fn a_games_own_keys_do_not_push_each_other_out() {
    let folder = Folder::with_doll();
    folder
        .file("a.yaml", "entities: [components: {tag: box, properties: {variant: red, cell: 3, zip: 01234}}]")
        .file("b.yaml", "entities: [components: {instance: {file: a.yaml, overrides: {box: {properties: {part: 007}}}}}]");
    let mut world = load(&folder, "b.yaml");
    set(&mut world, json!({"properties": {"morph_x": 1}}));
    assert_eq!(
        components(&world)["properties"],
        json!({"variant": "red", "cell": 3, "zip": "01234", "part": "007", "morph_x": 1})
    );
}

#[test]
fn a_name_stays_its_mods_when_another_key_is_overridden() {
    let folder = Folder::with_doll();
    folder.with_mod(
        "salon",
        &[
            ("Parts/Own/part.yaml", "slot: hair\nvariant: bob"),
            ("Parts/Own/x0y0.svg", &page(r#"<rect width="9" height="9"/>"#)),
            ("Scenes/chair.yaml", "entities: [components: {tag: guest, character: {race: doll, parts: {hair: {variant: bob}}}}]"),
        ],
    );
    folder.file("a.yaml", "entities: [components: {instance: {scene: chair, overrides: {guest: {character: {name: Ada}}}}}]");
    let mut world = load(&folder, "a.yaml");
    set(&mut world, json!({"character": {"flip": true}}));
    let character = &components(&world)["character"];
    assert_eq!(
        (&character["name"], &character["parts"]["head/hair"]["part"]),
        (&json!("Ada"), &json!("salon:Own"))
    );
}

#[test]
fn set_moves_a_slider_and_keeps_the_pose() {
    let folder = Folder::with_doll();
    folder.file(
        "a.yaml",
        "entities: [components: {character: {race: doll, sliders: {build: 0.25}}}]",
    );
    let mut world = load(&folder, "a.yaml");
    world.query_mut::<&mut Character>().next().unwrap().pose_mut("head").unwrap().rotation = 20.0;
    set(&mut world, json!({"character": {"sliders": {"build": 0.75}}}));
    let doll = world.query_mut::<&mut Character>().next().unwrap();
    assert_eq!(
        (doll.pose_mut("body").unwrap().morph.x, doll.pose_mut("head").unwrap().rotation),
        (0.75, 20.0)
    );
}

#[test]
fn convert_keeps_codes_and_patches() {
    let folder = Folder::with_doll();
    let properties =
        "{zip: 01234, serial: 123456789012345678901234, count: 12, share: 0.5, answer: 'no'}";
    folder.file(
        "a.yaml",
        format!("patch: village\nentities: [components: {{tag: 007, properties: {properties}}}]"),
    );
    folder.succeed("convert a.yaml b.json");
    folder.succeed("convert b.json c.yaml");
    folder.succeed("convert c.yaml d.json");
    let scene: Value = serde_json::from_str(&folder.read("d.json")).unwrap();
    assert_eq!(scene["patch"], "village");
    assert_eq!(
        scene["entities"][0]["components"],
        json!({"tag": "007", "properties": {"zip": "01234", "serial": "123456789012345678901234", "count": 12, "share": 0.5, "answer": "no"}})
    );
    let (status, _, err) = folder.inkfolk("convert a.yaml b.vscn");
    assert!(status == 1 && err.contains("`patch: village`"), "{err}");
}

#[test]
fn switching_a_mod_changes_only_its_own_entry() {
    let folder = Folder::with_doll();
    folder.with_mod("a", &[]).with_mod("b", &[]);
    for typed in [
        "# why\noff: [b]  # b is slow\n",
        "# why\noff:\n  - b  # b is slow\n# end\n",
        "# why\noff:\n- b\nformat: 1",
        "# why\r\noff:\r\n- b\r\n",
        "# why\noff: [\n  b, # b is slow\n]\n",
        "# why\noff: []\n",
        "# why\noff:\n",
        "# why\nformat: 1\n",
        "# why\n",
        "# why",
        "\u{feff}# why\noff: [b]\n",
        "",
    ] {
        folder.file("mods/mods.yaml", typed);
        let loaded =
            || Vec::from_iter(folder.library().catalog().mods().iter().map(|info| info.id.clone()));
        let before = loaded();
        folder.succeed("mods --off a");
        assert_eq!(loaded(), before[1..], "{typed:?} became {:?}", folder.read("mods/mods.yaml"));
        folder.succeed("mods --on a");
        assert_eq!(loaded(), before, "{typed:?}");
        let after = folder.read("mods/mods.yaml");
        if typed.contains('b') {
            assert_eq!(after.trim_end(), typed.trim_end());
        }
        folder.succeed("mods --on b");
        let after = folder.read("mods/mods.yaml");
        assert_eq!(
            (loaded().len(), after.matches('#').count()),
            (2, typed.matches('#').count()),
            "{after:?}"
        );
    }
}
