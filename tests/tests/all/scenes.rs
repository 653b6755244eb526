//! Scenes in their four forms.

use crate::support::*;
use inkfolk::{
    Animator, Character, Folders, Library, Quality,
    glam::*,
    scene::{self, commands::*, *},
    world::{EntityId, Relation, Tick, World},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FORMS: [Form; 4] = [Form::Json, Form::Yaml, Form::Saved, Form::Cooked];

#[derive(Clone, Serialize, Deserialize)]
struct Follows {
    leader: EntityId,
}

#[repr(C)]
#[derive(Clone, Copy, Serialize, Deserialize, bytemuck::Pod, bytemuck::Zeroable)]
struct Speed {
    x: f32,
    y: f32,
}

struct Likes;
impl Relation for Likes {}

fn registry() -> Registry {
    Registry::default()
        .component::<Follows>("follows")
        .fixed_component::<Speed>("speed")
        .relation::<Likes>("likes")
        .resource::<String>("weather")
}

fn uuid(number: u32) -> String {
    format!("00000000-0000-4000-8000-{number:012}")
}

fn sample() -> String {
    json!({"version": 1, "resources": {"weather": "no", "camera": {"size": [100, 100], "position": [50, 50]}}, "entities": [
        {"uuid": uuid(1), "parent": 2, "components": {"tag": "007", "speed": {"x": 1e-5, "y": 2}, "follows": {"leader": uuid(2)}}},
        {"uuid": uuid(2), "components": {"tag": "髪: <b>", "character": {"race": "doll", "parts": {"hair": null}}, "likes": [uuid(1), uuid(3)]}},
        {"uuid": uuid(3), "components": {"transform": {"position": [0.1, 7]}, "drawing": {"part": "Bob"}, "properties": {"a": [1, 2.5, null]}}},
        {"uuid": uuid(4), "parent": 0, "components": {"tag": "last", "speed": {"x": 3, "y": 4}, "follows": {"leader": uuid(4)}}},
    ]})
    .to_string()
}

fn read(bytes: impl AsRef<[u8]>, form: Form) -> inkfolk::Result<Scene> {
    Scene::from_bytes(&registry(), bytes.as_ref(), form, "scene")
}

fn dump(world: &World) -> String {
    Scene::of(world).unwrap().to_json().unwrap()
}

#[test]
fn any_form_converts_to_any_other_without_loss() {
    let (folder, scene) = (Folder::with_doll(), read(sample(), Form::Json).unwrap());
    let live = |scene: Scene| {
        let mut world = new_world(&folder.library(), &registry());
        scene.spawn(&mut world).map(|_| dump(&world)).unwrap()
    };
    for (first, second) in FORMS.into_iter().flat_map(|first| FORMS.map(|second| (first, second))) {
        let through = [first, second]
            .into_iter()
            .fold(scene.clone(), |scene, form| read(scene.to_bytes(form).unwrap(), form).unwrap());
        assert_eq!(
            through.to_json().unwrap(),
            scene.to_json().unwrap(),
            "{first:?}, then {second:?}"
        );
        assert_eq!(live(through), live(scene.clone()));
    }
    assert_eq!(live(read(live(scene.clone()), Form::Json).unwrap()), live(scene));
}

#[test]
fn a_scene_loaded_twice_refers_within_each_copy() {
    let folder = Folder::with_doll();
    let mut world = new_world(&folder.library(), &registry());
    for _ in 0..2 {
        let own = read(sample(), Form::Json).unwrap().spawn(&mut world).unwrap();
        assert_eq!(world.find(world.get::<Follows>(own[0]).unwrap().leader), Some(own[1]));
        assert_eq!(
            (world.targets::<Likes>(own[1]), world.parent(own[3])),
            (&[own[0], own[2]][..], Some(own[0]))
        );
        assert_eq!(world_transform(&world, own[3]).translation, vec2(0.1, 7.0));
    }
    assert_eq!(world.len(), 8);
}

#[test]
fn a_bad_scene_fails_by_name_and_loads_nothing() {
    let folder = Folder::with_doll();
    let mut world = new_world(&folder.library(), &registry());
    for (from, to, said) in [
        (
            "\"drawing\"",
            "\"drawnig\"",
            "no component `drawnig` is registered; did you mean `drawing`?",
        ),
        ("\"weather\"", "\"wether\"", "no resource `wether`"),
        ("\"version\":1", "\"version\":2", "needs a newer inkfolk"),
        ("\"parent\":2", "\"parent\":3", "cycle"),
        ("\"parent\":2", "\"parent\":9", "has parent 9"),
        ("\"Bob\"", "\"Bobb\"", "entity 2: there is no part `Bobb`"),
        ("\"doll\"", "\"dol\"", "no race `dol`"),
        (&uuid(4), &uuid(1), "the same uuid"),
        ("\"tag\":\"last\"", "\"animator\":{}", "no `character`"),
        ("\"tag\":\"last\"", "\"tag\":\"a\",\"tag\":\"b\"", "given twice"),
    ] {
        for form in [Form::Json, Form::Yaml] {
            let fault = read(sample().replace(from, to), form)
                .and_then(|scene| scene.spawn(&mut world))
                .unwrap_err();
            assert!(
                fault.to_string().replace("duplicate mapping key", "given twice").contains(said)
                    && fault.location.is_some(),
                "{fault}"
            );
            assert!(world.is_empty() && world.singleton::<String>().is_none());
        }
    }
}

#[test]
fn a_damaged_binary_scene_says_how() {
    #[repr(C)]
    #[derive(Clone, Copy, Serialize, Deserialize, bytemuck::Pod, bytemuck::Zeroable)]
    struct Swapped {
        y: f32,
        x: f32,
    }
    let [saved, cooked] = [Form::Saved, Form::Cooked]
        .map(|form| read(sample(), Form::Json).unwrap().to_bytes(form).unwrap());
    assert!(
        saved.starts_with(b"VSCN\x01\0\0\0\x04\0\0\0\x02\0\0\0")
            && cooked.starts_with(b"WSCN\x01\0\0\0")
    );
    let changed =
        |bytes: &[u8], at: usize, to: u8| [&bytes[..at], &[to], &bytes[at + 1..]].concat();
    for (bytes, form, said) in [
        (cooked.clone(), Form::Saved, "magic"),
        (changed(&saved, 4, 9), Form::Saved, "newer"),
        (changed(&saved, 11, 0x7f), Form::Saved, "more than this file could hold"),
        (saved[..saved.len() - 1].to_vec(), Form::Saved, "truncated"),
        (changed(&cooked, 200, 0xaa), Form::Cooked, "hash"),
        (changed(&cooked, 27, 0x7f), Form::Cooked, "more than this file could hold"),
        (cooked[..300].to_vec(), Form::Cooked, "truncated"),
    ] {
        assert!(read(bytes, form).unwrap_err().message.contains(said), "{said}");
    }
    let other =
        Registry::default().component::<Follows>("follows").fixed_component::<Swapped>("speed");
    assert!(
        Scene::from_bytes(&other, &cooked, Form::Cooked, "scene")
            .unwrap_err()
            .message
            .contains("layout of component `speed` has changed")
    );
    assert!(
        Scene::from_bytes(&Registry::default(), &saved, Form::Saved, "scene")
            .unwrap_err()
            .message
            .contains("`follows`")
    );
}

#[test]
fn no_change_or_cut_of_a_binary_scene_panics_or_asks_for_much_memory() {
    let (folder, mut dice) = (Folder::with_doll(), fastrand::Rng::with_seed(8));
    let library = folder.library();
    let mut loaded = 0;
    for form in [Form::Saved, Form::Cooked] {
        let whole = read(sample(), Form::Json).unwrap().to_bytes(form).unwrap();
        assert!((0..whole.len()).all(|length| read(&whole[..length], form).is_err()));
        for _ in 0..3000 {
            let mut bytes = whole.clone();
            (0..dice.u8(1..4)).for_each(|_| {
                bytes[dice.usize(..whole.len())] = [0, 1, 0xff, 0xdd, dice.u8(..)][dice.usize(..5)]
            });
            inkfolk_tests::fuzz::mend_hash(&mut bytes);
            let (result, memory) = allocations(|| read(&bytes, form));
            assert!(memory.largest < 4 << 20, "{memory:?}");
            loaded += u32::from(
                result
                    .is_ok_and(|scene| scene.spawn(&mut new_world(&library, &registry())).is_ok()),
            );
        }
    }
    assert!((100..5000).contains(&loaded), "{loaded} loaded");
}

#[test]
fn a_loaded_world_goes_on_exactly_as_the_saved_one() {
    let library = Library::open(&Folders::default()).unwrap();
    let run = |world: &mut World, frames: u32| {
        for _ in 0..frames {
            world.query_mut::<&mut Transform>().for_each(|transform| transform.position.x += 3.0);
            world.run(Tick::Timed(0.013));
        }
        Vec::from_iter(
            world
                .entities()
                .into_iter()
                .map(|entity| world.get::<Character>(entity).unwrap().poses().to_vec()),
        )
    };
    for form in FORMS {
        let (mut saved, mut loaded) =
            (new_world(&library, &registry()), new_world(&library, &registry()));
        for (seed, race) in (0..).zip(library.catalog().races()) {
            let character = Character::random(&library, race, seed).unwrap();
            saved.spawn((Animator::of_race(&character).unwrap(), character, Transform::default()));
        }
        run(&mut saved, 9);
        saved
            .query_mut::<&mut Animator>()
            .for_each(|animator| animator.set("speed", 1.4).and(animator.trigger("wave")).unwrap());
        run(&mut saved, 5);
        saved.query_mut::<&mut Animator>().for_each(|animator| animator.trigger("jump").unwrap());
        read(Scene::of(&saved).unwrap().to_bytes(form).unwrap(), form)
            .unwrap()
            .spawn(&mut loaded)
            .unwrap();
        assert!(
            run(&mut saved, 0) == run(&mut loaded, 0)
                && run(&mut saved, 30) == run(&mut loaded, 30),
            "{form:?}"
        );
        assert_eq!(dump(&saved), dump(&loaded));
    }
}

#[test]
fn the_game_dumps_what_it_loads_and_time_goes_on() {
    let folder = Folder::new();
    folder.file(
        "a.yaml",
        "entities: [components: {character: {race: human}, animator: {clip: walk}}]",
    );
    let game = |arguments: &str| {
        assert_eq!(
            run(program("inkfolk-game", &folder).arg("--headless").args(arguments.split(' '))),
            (0, String::new(), String::new())
        )
    };
    game("--scene a.yaml --frames 3 --dump b.vscn");
    game("--scene b.vscn --scene a.yaml --frames 2 --dump c.json");
    let dumped: Value = serde_json::from_str(&folder.read("c.json")).unwrap();
    let frames = |entity: usize| {
        (dumped["entities"][entity]["components"]["animator"]["time"].as_f64().unwrap() * 60e3)
            .round()
            / 1e3
    };
    assert_eq!([frames(0), frames(1)], [5.0, 2.0]);

    game("--frames 90 --dump village.json");
    assert_eq!(
        run(program("inkfolk", &folder).args(["convert", "village.json", "village.scene.bin"])).0,
        0
    );
    game("--scene village.scene.bin --frames 0 --dump again.json");
    assert!(folder.read("village.json") == folder.read("again.json"));
}

#[test]
fn instances_take_overrides_and_cook_to_the_same_bytes() {
    let folder = Folder::with_doll();
    let inner = format!(
        "entities:\n- {{uuid: {}, components: {{tag: doll, character: {{file: ada.yaml}}, transform: {{position: [1, 2], rotation: 5}}}}}}",
        uuid(1)
    );
    let place = |number: u32, keys: &str| {
        format!(
            "- {{uuid: {}, components: {{transform: {{position: [{number}0, 0]}}, instance: {{file: in/inner.yaml{keys}}}}}}}\n",
            uuid(number)
        )
    };
    let outer = format!(
        "entities:\n{}{}",
        place(1, ""),
        place(
            2,
            ", overrides: {doll: {transform: {rotation: 0}, character: {name: Bo}, tag: null}}"
        )
    );
    folder
        .file("in/inner.yaml", &inner)
        .file("in/ada.yaml", "race: doll\nname: Ada")
        .file("outer.yaml", &outer)
        .file("out/keep", "");
    let cook = |output: &str| {
        run(program("inkfolk", &folder).env("VK_DRIVER_FILES", "none").args([
            "cook",
            "outer.yaml",
            "-o",
            output,
        ]))
    };
    assert_eq!([cook("out/a.scene.bin").0, cook("out/b.scene.bin").0], [0, 0]);
    assert_eq!(
        std::fs::read(folder.path("out/a.scene.bin")).unwrap(),
        std::fs::read(folder.path("out/b.scene.bin")).unwrap()
    );
    let mut world = new_world(&folder.library(), &registry());
    let all = Scene::load(&registry(), folder.path("out/a.scene.bin"))
        .unwrap()
        .spawn(&mut world)
        .unwrap();
    let facts = |index: usize| {
        (
            world.get::<Character>(all[index]).unwrap().name().unwrap().to_owned(),
            world_transform(&world, all[index]).translation,
            world.get::<Transform>(all[index]).unwrap().rotation,
            world.get::<Tag>(all[index]).is_some(),
        )
    };
    assert_eq!(
        [facts(2), facts(3)],
        [("Ada".into(), vec2(11.0, 2.0), 5.0, true), ("Bo".into(), vec2(21.0, 2.0), 0.0, false)]
    );

    for (text, said) in [
        (inner.replace(&format!("uuid: {}, ", uuid(1)), ""), "has no uuid"),
        (outer.replace("in/inner", "../outer"), "cycle"),
        (inner.clone() + &inner[9..], "same uuid"),
    ] {
        folder.file("in/inner.yaml", text);
        let (status, _, message) = cook("out/a.scene.bin");
        assert!(status == 1 && message.contains(said), "{message}");
    }
}

#[test]
fn depth_sorts_by_y_and_a_pick_finds_the_entity() {
    let folder = Folder::with_doll();
    let doll = |tag: &str, y: i32| {
        format!(
            "- components: {{tag: {tag}, character: {{race: doll}}, transform: {{position: [0, {y}]}}, depth: {{by_y: true}}}}\n"
        )
    };
    let mut world = new_world(&folder.library(), &registry());
    let all = read(format!("entities:\n{}{}", doll("near", 5), doll("far", 0)), Form::Yaml)
        .unwrap()
        .spawn(&mut world)
        .unwrap();
    let pick = |world: &World| {
        let mut frame = empty_frame();
        scene::draw(world, &mut frame, None);
        picked(world, canvas(Quality::High).pick(&frame, uvec2(100, 140)).unwrap().unwrap().tag)
    };
    assert_eq!(pick(&world), Some((all[0], Some(0))));

    let (commands, far) = (world.commands(), world.id(all[1]).unwrap());
    commands.queue(Set { entity: far, components: json!({"depth": {"z": 1}, "tag": null}) });
    commands.queue(Set {
        entity: far,
        components: json!({"depth": {"z": -1}, "character": {"race": "nobody"}}),
    });
    commands.queue(Spawn { parent: Some(far), components: json!({"tag": "child"}), id: None });
    world.drain();
    assert_eq!(
        (
            pick(&world),
            world.take_errors().len(),
            world.children(all[1]).len(),
            world.get::<Tag>(all[1]).is_none()
        ),
        (Some((all[1], Some(0))), 1, 1, true)
    );
    commands.queue(Despawn(far));
    world.drain();
    assert_eq!(world.entities(), [all[0]]);
}

#[test]
fn a_prop_from_a_file_and_a_rest_pose_set_from_code_survive_a_save() {
    let folder = Folder::with_doll();
    folder.file("rock.svg", page(r##"<rect width="30" height="30" fill="#123456"/>"##));
    let (mut doll, registry) = (folder.doll(""), Registry::default());
    doll.set_property("left_arm", inkfolk::catalog::Property::Rotation, 40.0).unwrap();
    let library = doll.library().clone();
    let rock = scene::Prop::of_svg(&library, &folder.path("rock.svg")).unwrap();
    let [mut world, mut loaded] = [(); 2].map(|()| scene::new_world(&library, &registry));
    world.spawn((Transform::default(), rock));
    world.spawn((Transform::default(), doll));
    Scene::of(&world).unwrap().save(folder.path("a.json")).unwrap();
    Scene::load(&registry, folder.path("a.json")).unwrap().spawn(&mut loaded).unwrap();
    let mut frame = empty_frame();
    scene::draw(&loaded, &mut frame, None);
    assert!(frame.to_svg(SIZE).contains("#123456"));
    let doll = loaded.query_mut::<&mut Character>().next().unwrap();
    assert_eq!(doll.pose_mut("left_arm").unwrap().rotation, 40.0);
}
