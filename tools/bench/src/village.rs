//! The scene `village`: random characters of the cast, each in its own state with two layers.
//! No peer can bend or assemble them, so it times inkfolk alone.

use crate::{
    Result,
    reference::Reference,
    report::{SceneReport, Score, median_ms},
    scene::{BACKGROUND, SIZE},
};
use inkfolk::{
    Animator, Canvas, Character, Folders, Frame, Gpu, Library, Quality,
    glam::{UVec2, Vec2},
    scene::{self, Depth, Registry, Transform},
    world::{Tick, World},
};
use rayon::prelude::*;
use std::time::Instant;

pub const NAME: &str = "village";
pub const STEP: Tick = Tick::Timed(1.0 / 60.0);

/// They fill the picture. With `is_whole` each runs its race's state machine, of five layers.
pub fn world(count: u32, is_whole: bool) -> Result<World> {
    world_of(&Library::open(&Folders::default())?, count, is_whole)
}

pub fn world_of(library: &Library, count: u32, is_whole: bool) -> Result<World> {
    let races: Vec<&str> = library.catalog().races().collect();
    let columns = (count as f32 * 1.6).sqrt().ceil() as u32;
    let cell = SIZE.as_vec2() / UVec2::new(columns, count.div_ceil(columns) + 2).as_vec2();
    let villager = |index: u32| {
        let character =
            Character::random(library, races[index as usize % races.len()], index.into())?;
        let (own, time) = (index as usize / races.len(), f64::from(index) * 0.0371);
        let mut animator =
            if is_whole { Animator::of_race(&character)? } else { Animator::new(&character) };
        if is_whole {
            animator
                .set("speed", (own % 5) as f32 * 0.5)
                .and(animator.set("mood", (own % 7) as u8))
                .and(animator.set("talking", own % 3 == 0))?;
        } else {
            animator
                .layer(0)
                .play(["idle", "walk", "run", "sit", "jump"][own % 5], 0.0)?
                .set_loop(true)
                .seek(time);
            animator
                .layer(1)
                .play(["wave", "talk", "blink"][own % 3], 0.0)?
                .set_loop(true)
                .seek(time);
        }
        let (scale, feet) = (
            Vec2::splat(cell.y / 250.0),
            (UVec2::new(index % columns, index / columns).as_vec2() + Vec2::new(0.5, 2.8)) * cell,
        );
        Ok((
            Transform { position: feet - scale * character.ground(), rotation: 0.0, scale },
            Depth { z: 0.0, by_y: true },
            character,
            animator,
        ))
    };
    let mut world = scene::new_world(library, &Registry::default());
    for components in
        (0..count).into_par_iter().map(villager).collect::<inkfolk::Result<Vec<_>>>()?
    {
        world.spawn(components);
    }
    (0..3).for_each(|_| world.run(Tick::Timed(0.2)));
    Ok(world)
}

pub fn fill(world: &World, frame: &mut Frame) {
    frame.clear();
    frame.background = BACKGROUND;
    scene::draw(world, frame, None);
}

pub fn run(gpu: &Gpu, count: u32, pictures: Option<&std::path::Path>) -> Result<SceneReport> {
    let (mut world, mut frame, mut canvas) =
        (world(count, false)?, Frame::default(), Canvas::new(gpu, Quality::Live)?);
    let mut times: [Vec<_>; 4] = Default::default();
    for turn in 0..if count > 1000 { 8 } else { 24 } {
        let start = Instant::now();
        world.run(STEP);
        let posed = Instant::now();
        fill(&world, &mut frame);
        let filled = Instant::now();
        canvas.draw(&frame, SIZE).and_then(|()| canvas.finish())?;
        let laps =
            [start.elapsed(), canvas.last_submitted() - start, posed - start, filled - posed];
        times.iter_mut().zip(laps).filter(|_| turn > 2).for_each(|(times, lap)| times.push(lap));
    }
    let ([frame_ms, host_ms, posing, filling], stats) =
        (times.map(|times| median_ms(&times)), canvas.stats());
    let picture = canvas.render(&frame, SIZE)?;
    pictures
        .iter()
        .try_for_each(|folder| picture.save(folder.join(format!("{NAME}-{count}.png"))))?;
    let detail = format!(
        "{count} characters; of host_ms, {posing:.2} is posing and {filling:.2} filling the frame; {} edges in {} dispatches",
        stats.edges, stats.dispatches
    );
    let edge_error =
        Reference::of_frame(&frame).ok_or("resvg could not draw the scene")?.error(&picture);
    let score = Score {
        name: "inkfolk",
        frame_ms,
        host_ms,
        edge_error,
        setting: "live".into(),
        detail: Some(detail),
    };
    Ok(SceneReport { name: if count > 1000 { "town" } else { NAME }, renderers: vec![score] })
}
