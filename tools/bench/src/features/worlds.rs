//! Posing, queries, and loading scenes.

use super::{compare, compare_timed};
use crate::{Result, report::Comparison, village};
use inkfolk::{
    Folders, Library,
    glam::Vec2,
    scene::{self, Registry, Scene, Tag, Transform},
    world::{ChildOf, Without, World, hecs},
};
use std::{hint::black_box, path::Path, time::Instant};

pub fn posing() -> Result<Vec<Comparison>> {
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (mut usual, mut whole, mut large) =
        (village::world(1000, false)?, village::world(1000, true)?, village::world(10_000, false)?);
    let alone = |world: &mut World| {
        one_core.install(|| world.run(village::STEP));
        Ok(())
    };
    let mut all = vec![
        compare(
            101,
            ("Posing `village` on one core", &mut || alone(&mut usual)),
            ("with whole state machines, of five layers", &mut || alone(&mut whole)),
        )?,
        compare(
            21,
            ("Posing 10,000 on one core", &mut || alone(&mut large)),
            ("1,000", &mut || alone(&mut usual)),
        )?,
    ];
    let large = std::cell::RefCell::new(large);
    let mut together = || {
        large.borrow_mut().run(village::STEP);
        Ok(())
    };
    all.push(compare(
        21,
        ("Posing 10,000 on all cores", &mut together),
        ("on one", &mut || alone(&mut large.borrow_mut())),
    )?);
    Ok(all)
}

#[repr(C)]
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize, bytemuck::Pod, bytemuck::Zeroable)]
struct Velocity(Vec2);

fn components(index: u32) -> (Transform, Velocity) {
    let angle = index as f32;
    (
        Transform {
            position: Vec2::from_angle(angle) * angle,
            rotation: angle % 360.0,
            scale: Vec2::ONE,
        },
        Velocity(Vec2::from_angle(-angle)),
    )
}

fn queries(count: u32) -> Result<Comparison> {
    type Query<'a> = Without<(&'a mut Transform, &'a Velocity), &'a Tag>;
    let (mut ours, mut bare, rounds) = (World::new(), hecs::World::new(), 1_000_000 / count);
    for index in 0..count {
        ours.spawn(components(index));
        bare.spawn(components(index));
    }
    let step =
        |(transform, velocity): (&mut Transform, &Velocity)| transform.position += velocity.0;
    let mut ours = || {
        (0..rounds).for_each(|_| black_box(&mut ours).query_mut::<Query>().for_each(step));
        Ok(())
    };
    let mut bare = || {
        (0..rounds)
            .for_each(|_| black_box(&mut bare).query_mut::<Query>().into_iter().for_each(step));
        Ok(())
    };
    compare(
        101,
        (&format!("{rounds} queries of {count} entities"), &mut ours),
        ("bare hecs", &mut bare),
    )
}

/// Each entity has a transform and a velocity, one in four a parent, and one in ten a tag.
fn loading(count: u32) -> Result<Vec<Comparison>> {
    let (library, registry) = (
        Library::open(&Folders::default())?,
        Registry::default().fixed_component::<Velocity>("velocity"),
    );
    let (mut world, folder) = (scene::new_world(&library, &registry), tempfile::tempdir()?);
    let entities: Vec<_> = (0..count).map(|index| world.spawn(components(index))).collect();
    entities
        .chunks_exact(4)
        .try_for_each(|family| world.relate::<ChildOf>(family[1], family[0]))?;
    entities
        .iter()
        .step_by(10)
        .try_for_each(|entity| world.insert(*entity, Tag(format!("thing {}", entity.id()))))?;
    let [json, saved, cooked] =
        ["a.json", "a.vscn", "a.scene.bin"].map(|name| folder.path().join(name));
    [&json, &saved, &cooked].into_iter().try_for_each(|path| Scene::of(&world)?.save(path))?;
    let load = |path: &Path| {
        let (mut world, start) = (scene::new_world(&library, &registry), Instant::now());
        Scene::load(&registry, path)?.spawn(&mut world)?;
        Ok(start.elapsed())
    };
    let time = |(form, path): (&str, &Path)| {
        compare_timed(
            if count > 1000 { 11 } else { 101 },
            (&format!("Loading {count} entities from `{form}` into a world"), &mut || load(path)),
            ("from JSON", &mut || load(&json)),
        )
    };
    [(".scene.bin", &*cooked), (".vscn", &saved)].into_iter().map(time).collect()
}

pub fn run() -> Result<Vec<Comparison>> {
    let mut all = vec![queries(1000)?, queries(100_000)?];
    all.extend(loading(1000)?.into_iter().chain(loading(100_000)?));
    Ok(all)
}
