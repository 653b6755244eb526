//! Edits, reloads under a crowd, and what a character weighs.

use super::{compare, compare_timed, sizes::memory};
use crate::{Result, report::Comparison, village};
use inkfolk::{
    Character, Color, Folders, Library,
    glam::Vec2,
    scene::{self, Registry, Scene},
    source::Changes,
    world::World,
};
use std::{path::Path, process::Command, time::Instant};

/// Makes this program do one piece of work on a world, and print the most MiB that it has held.
pub const WEIGH_FLAG: &str = "--weigh";

fn edits() -> Result<Vec<Comparison>> {
    let library = Library::open(&Folders::default())?;
    let random =
        |seed: u64| Character::random(&library, ["human", "wildkin"][seed as usize % 2], seed);
    let mut crowd: Vec<Character> = (0..1000).map(random).collect::<inkfolk::Result<_>>()?;
    let mut others = crowd.clone();
    let mut reassemble = || {
        Ok(others.iter_mut().try_for_each(|other| other.set_variant("hat", "crown").map(drop))?)
    };
    type Change = fn(&mut Character, f32) -> inkfolk::Result<&mut Character>;
    let changes: [(&str, Change); 3] = [
        ("colour", |character, share| {
            character.set_color("skin", Color([(share * 255.0) as u8, 120, 90, 255]))
        }),
        ("morph", |character, share| character.set_morph("head", Vec2::splat(share))),
        ("slider", |character, share| character.set_slider("build", share)),
    ];
    let (mut all, mut share) = (Vec::new(), 0.0);
    for (name, change) in changes {
        let mut work = || {
            share = (share + 0.37) % 1.0;
            Ok(crowd.iter_mut().try_for_each(|character| change(character, share).map(drop))?)
        };
        all.push(compare(
            7,
            (&format!("Changing a {name} of 1,000 characters"), &mut work),
            ("a part", &mut reassemble),
        )?);
    }
    Ok(all)
}

/// One of the cast's files is taken to have changed, under 10,000 characters.
fn reloads() -> Result<Vec<Comparison>> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../Assets");
    let mut library = Library::open(&Folders { assets: Some(assets.clone()), mods: Vec::new() })?;
    let crown = library
        .catalog()
        .parts_in("hat")
        .find(|hat| hat.variant() == "crown")
        .ok_or("there is no crown")?
        .path();
    let world = std::cell::RefCell::new(village::world_of(&library, 10_000, false)?);
    let mut all = Vec::new();
    for (name, file) in [
        ("the drawing of a hat that few wear", Path::new(&crown).join("x0y0.svg")),
        ("that hat's `part.yaml`", Path::new(&crown).join("part.yaml")),
        ("a clip that none plays", assets.join("Animations/sleepy.yaml")),
        ("the race of half of them", assets.join("Races/human.yaml")),
    ] {
        let changes = Changes::from_iter([file]);
        let mut reload = || {
            let start = Instant::now();
            library = library.reloaded(&changes)?;
            scene::refresh(&mut world.borrow_mut(), &library, &changes);
            Ok(start.elapsed())
        };
        let mut tick = || {
            let start = Instant::now();
            world.borrow_mut().run(village::STEP);
            Ok(start.elapsed())
        };
        all.push(compare_timed(
            3,
            (&format!("Reloading {name}, under 10,000"), &mut reload),
            ("the next tick", &mut tick),
        )?);
    }
    Ok(all)
}

pub fn run() -> Result<Vec<Comparison>> {
    Ok(edits()?.into_iter().chain(reloads()?).collect())
}

/// `work` is a number of characters to make, or the file of a world to load and save again.
pub fn weigh(work: &str) -> Result<()> {
    let world: World = match work.parse() {
        Ok(count) => village::world(count, true)?,
        Err(_) => {
            let registry = Registry::default();
            let mut world = scene::new_world(&Library::open(&Folders::default())?, &registry);
            Scene::load(&registry, work)?.spawn(&mut world)?;
            Scene::of(&world)?.save(work)?;
            world
        }
    };
    println!(
        "{}",
        memory(std::process::id(), "VmHWM")
            .ok_or("only Linux tells how much memory a process holds")?
    );
    drop(world);
    Ok(())
}

/// The KiB by which a process grows for each further character with its animator.
pub fn weights() -> Result<Vec<(String, f64)>> {
    const COUNTS: [u32; 2] = [2000, 10_000];
    let folder = tempfile::tempdir()?;
    let worlds = [village::world(COUNTS[0], true)?, village::world(COUNTS[1], true)?];
    let mut rows = Vec::new();
    for form in [None, Some("vscn"), Some("json")] {
        let mut peaks = Vec::new();
        for (count, world) in COUNTS.iter().zip(&worlds) {
            let mut work = count.to_string();
            if let Some(form) = form {
                work = folder.path().join(format!("{count}.{form}")).display().to_string();
                Scene::of(world)?.save(&work)?;
            }
            let output =
                Command::new(std::env::current_exe()?).args([WEIGH_FLAG, &work]).output()?;
            peaks.push(String::from_utf8(output.stdout)?.trim().parse::<f64>()?);
        }
        let name = form.map_or("Made and animated".to_owned(), |form| {
            format!("At the peak of loading and saving a world as `.{form}`")
        });
        rows.push((name, (peaks[1] - peaks[0]) * 1024.0 / f64::from(COUNTS[1] - COUNTS[0])));
    }
    Ok(rows)
}
