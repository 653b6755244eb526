//! What a character weighs. It counts the whole process's memory, so it is a program of its own.

use inkfolk::{
    Animator, Character, Folders, Library,
    scene::{self, Registry, Scene},
    world::{Tick, World},
};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const COUNT: usize = 2000;

/// All differ, and each runs its race's state machine.
fn world(library: &Library, race: &str, first_seed: usize) -> World {
    let mut world = scene::new_world(library, &Registry::default());
    for seed in first_seed..first_seed + COUNT {
        let character = Character::random(library, race, seed as u64).unwrap();
        let mut animator = Animator::of_race(&character).unwrap();
        animator.set("speed", (seed % 3) as u8).unwrap();
        world.spawn((character, animator));
    }
    for _ in 0..3 {
        world.run(Tick::Timed(0.1));
    }
    world
}

#[test]
fn a_character_with_its_animator_takes_under_10_kib_and_under_20_while_loaded_and_saved() {
    let (library, registry) = (Library::open(&Folders::default()).unwrap(), Registry::default());
    let folder = tempfile::tempdir().unwrap();
    let places = |race: &&str| Character::new(&library, race).unwrap().places().len();
    let largest = library.catalog().races().max_by_key(places).unwrap();
    // These load the parts, and hold what characters share.
    let _others = world(&library, largest, 0);
    let before = HEAP.current_usage();
    let kib = |bytes: usize| (bytes - before) as f32 / 1024.0 / COUNT as f32;
    let made = world(&library, largest, COUNT);
    let held = kib(HEAP.current_usage());
    assert!((1.0..10.0).contains(&held), "a {largest} takes {held} KiB");

    let paths = ["a.vscn", "a.json", "a.yaml"].map(|name| folder.path().join(name));
    for path in &paths {
        Scene::of(&made).unwrap().save(path).unwrap();
    }
    drop(made);
    for path in &paths {
        HEAP.reset_peak_usage();
        let mut loaded = scene::new_world(&library, &registry);
        Scene::load(&registry, path).unwrap().spawn(&mut loaded).unwrap();
        Scene::of(&loaded).unwrap().save(path).unwrap();
        let peak = kib(HEAP.peak_usage());
        assert!(peak < 20.0, "a {largest} takes {peak} KiB by way of {}", path.display());
    }
}
