//! Worlds that are saved, outlive their mods, and go on.

use crate::support::*;
use inkfolk::{
    Animator, Character, Folders, Library,
    scene::{self, Form, Registry, Scene, commands::*},
    world::{Tick, World},
};
use serde_json::json;

const SIGN: &str = r##"<rect width="30" height="30" fill="#123456"/>"##;

fn load(folder: &Folder, name: &str) -> World {
    let mut world = scene::new_world(&folder.library(), &Registry::default());
    Scene::load(&Registry::default(), folder.path(name)).unwrap().spawn(&mut world).unwrap();
    world
}

fn save(folder: &Folder, world: &World, name: &str) -> Vec<u8> {
    Scene::of(world).unwrap().save(folder.path(name)).unwrap();
    std::fs::read(folder.path(name)).unwrap()
}

fn drawn(world: &World) -> String {
    let mut frame = empty_frame();
    scene::draw(world, &mut frame, None);
    frame.to_svg(SIZE)
}

fn fair() -> Folder {
    let folder = Folder::with_doll();
    let scene = "entities:
- components: {drawing: {file: sign.svg}}
- components: {drawing: {part: Flag}}
- components: {character: {race: elf, name: Elfie}, animator: {clip: bow}}
- components: {character: {race: doll, parts: {hat: {part: Flag}}}, animator: {clip: bow}}
- components: {character: {race: doll}}";
    folder.with_mod(
        "fair",
        &[
            ("Scenes/fair.yaml", scene),
            ("Scenes/sign.svg", &page(SIGN)),
            ("Parts/Flag/part.yaml", "slot: hat"),
            ("Parts/Flag/x0y0.svg", &page(r##"<rect width="9" height="9" fill="#abcdef"/>"##)),
            ("Races/elf.yaml", "extends: doll"),
            ("Animations/bow.yaml", "tracks: {head.y: [{time: 0, value: 0}, {time: 1, value: 9}]}"),
        ],
    );
    folder.file("start.yaml", "entities: [components: {instance: {scene: fair}}]");
    folder
}

#[test]
fn a_saved_world_finds_a_mods_drawing_wherever_the_mod_lies() {
    let folder = fair();
    let world = load(&folder, "start.yaml");
    let saved = String::from_utf8(save(&folder, &world, "world.json")).unwrap();
    assert!(saved.contains("\"fair:Scenes/sign.svg\""), "{saved}");
    folder.rename("mods/fair", "source");
    folder.succeed("pack source -o mods/any-name.zip");
    assert_eq!(drawn(&load(&folder, "world.json")), drawn(&world));
}

#[test]
fn a_saved_world_loads_without_its_mod_and_keeps_all_that_was_of_it() {
    for name in ["world.json", "world.yaml", "world.vscn", "world.scene.bin"] {
        let folder = fair();
        let mut world = load(&folder, "start.yaml");
        world.run(Tick::Timed(0.25));
        let saved = save(&folder, &world, name);

        folder.rename("mods", "away");
        let mut without = load(&folder, name);
        assert_eq!((without.len(), without.query_mut::<&Character>().count()), (6, 2), "{name}");
        assert!(!drawn(&without).contains("#123456") && !drawn(&without).contains("#abcdef"));
        let warnings = format!("{:?}", without.singleton::<Library>().unwrap().take_warnings());
        assert!(
            ["fair:elf", "fair:Flag", "sign.svg"].iter().all(|lost| warnings.contains(lost)),
            "{warnings}"
        );
        save(&folder, &without, name);

        folder.rename("away", "mods");
        let again = load(&folder, name);
        assert_eq!(drawn(&again), drawn(&world), "{name}");
        assert_eq!(save(&folder, &again, name), saved, "{name}");
    }
}

/// Saves a character, loads it and saves it again.
#[track_caller]
fn assert_round_trip(character: &Character) {
    let saved = character.to_yaml().unwrap();
    let loaded = Character::from_yaml(character.library(), &saved, "save.yaml").unwrap();
    assert_eq!(loaded.to_yaml().unwrap(), saved);
    let parts = |character: &Character| {
        let places = character.places().iter();
        Vec::from_iter(places.map(|place| {
            (place.name().to_owned(), place.part().map(|part| part.info().id().to_owned()))
        }))
    };
    assert_eq!(parts(&loaded), parts(character), "{saved}");
    assert!(frame_of(&loaded).to_svg(SIZE) == frame_of(character).to_svg(SIZE), "{saved}");
}

#[test]
fn a_joint_that_shares_a_bones_name_survives_a_save() {
    let folder = Folder::new();
    folder.with_mod(
        "m",
        &[("Parts/Sword/part.yaml", "patch: Sword\njoints: [{name: tip, position: [50, 0]}]")],
    );
    let library =
        Library::open(&Folders { assets: None, mods: vec![folder.path("mods")] }).unwrap();
    let mut octopod = Character::new(&library, "octopod").unwrap();
    let hand =
        octopod.places().iter().find(|place| place.slot() == "held").unwrap().name().to_owned();
    assert_round_trip(octopod.set_part(&hand, "Sword").unwrap());
}

#[test]
fn any_edits_of_the_cast_save_load_and_save_alike() {
    let library = Library::open(&Folders { assets: None, mods: vec!["../mods".into()] }).unwrap();
    let (catalog, mut dice) = (library.catalog(), fastrand::Rng::with_seed(5));
    let (races, outfits) = (Vec::from_iter(catalog.races()), Vec::from_iter(catalog.outfits()));
    let mut accepted = 0;
    for seed in 0..40 {
        let mut character =
            Character::random(&library, dice.choice(&races).unwrap(), seed).unwrap();
        for _ in 0..8 {
            let place = dice.choice(character.places()).unwrap().name().to_owned();
            let part = dice
                .choice(Vec::from_iter(character.fitting(&place).unwrap()))
                .map(|part| part.id().to_owned());
            let slider = character.sliders().next().map(|(name, _)| name.to_owned());
            let edited = match (dice.u8(..7), part, slider) {
                (0, ..) => character.set_outfits(&[dice.choice(&outfits).unwrap()]),
                (1, ..) => character.clear_place(&place),
                (2, ..) => character.set_color("cloth", inkfolk::Color([dice.u8(..), 9, 9, 255])),
                (3, _, Some(slider)) => character.set_slider(&slider, dice.f32()),
                (_, Some(part), _) => character.set_part(&place, &part),
                _ => continue,
            };
            accepted += u32::from(edited.is_ok());
            assert_round_trip(&character);
        }
    }
    assert!(accepted > 250, "{accepted}");
}

#[test]
fn a_loaded_animator_has_its_travel_and_its_events() {
    let folder = Folder::with_doll();
    folder
        .file(
            "Assets/Animations/go.yaml",
            "duration: 1\nloop: true\ntravel: 40\nevents: [{time: 0.1, name: step}]",
        )
        .file(
            "start.yaml",
            "entities: [components: {character: {race: doll}, animator: {clip: go}}]",
        );
    let mut world = load(&folder, "start.yaml");
    world.run(Tick::Timed(0.25));
    for name in ["world.json", "world.vscn"] {
        save(&folder, &world, name);
        let mut loaded = load(&folder, name);
        let animator = loaded.query_mut::<&Animator>().next().unwrap();
        assert_eq!((animator.travel(), &*animator.events()[0].name), (10.0, "step"));
    }
}

#[test]
fn a_recording_replays_on_a_loaded_save_with_the_same_new_ids() {
    let folder = fair();
    let mut world = load(&folder, "start.yaml");
    let spawn = |world: &mut World| {
        world.commands().queue(Spawn { components: json!({"tag": "new"}), ..Spawn::default() });
        world.run(Tick::Timed(0.1));
        world.id(*world.entities().last().unwrap()).unwrap()
    };
    let gone = spawn(&mut world);
    world.commands().queue(Despawn(gone));
    world.drain();
    save(&folder, &world, "world.vscn");
    world.start_recording();
    let entity = spawn(&mut world);
    world.commands().queue(Set { entity, components: json!({"tag": "renamed"}) });
    world.run(Tick::Timed(0.1));
    let recording = serde_json::to_string(&world.stop_recording()).unwrap();

    let mut loaded = load(&folder, "world.vscn");
    loaded.replay(&serde_json::from_str(&recording).unwrap()).unwrap();
    assert_eq!(loaded.take_errors(), []);
    let dump =
        |world: &World| String::from_utf8(Scene::of(world).unwrap().to_bytes(Form::Json).unwrap());
    assert_eq!(dump(&loaded), dump(&world));
}

#[test]
fn stored_worlds_that_use_a_mods_files_open_whole() {
    let folders = Folders { assets: None, mods: vec!["stored/mods-2".into()] };
    let (library, registry) = (Library::open(&folders).unwrap(), Registry::default());
    let open = |name: &str| {
        let mut world = scene::new_world(&library, &registry);
        Scene::load(&registry, format!("stored/{name}")).unwrap().spawn(&mut world).unwrap();
        assert!(drawn(&world).contains("#123456"), "{name}");
        Scene::of(&world).unwrap().to_json().unwrap()
    };
    let expected = std::fs::read_to_string("stored/world-2.json").unwrap().replace('\r', "");
    for form in ["json", "yaml", "vscn", "scene.bin"] {
        assert_eq!(open(&format!("world-2.{form}")), expected, "{form}");
    }
    assert!(open("world-1-by-path.json").contains("\"signs:Scenes/sign.svg\""));
    assert_eq!(library.take_warnings(), []);
}
