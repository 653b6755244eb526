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
use std::time::{Duration, Instant};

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
    scene::draw_figures(world, frame, None);
}

/// The ways to draw it, which are timed in turns.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Figures,
    PosedInFull,
    Instances,
}

struct Runner {
    way: Way,
    world: World,
    frame: Frame,
    canvas: Canvas,
    /// Of whole frames, of the host's part, of posing, and of filling the frame.
    times: [Vec<Duration>; 4],
}

impl Runner {
    fn fill(&mut self) {
        if self.way == Way::Instances {
            self.frame.clear();
            scene::draw(&self.world, &mut self.frame, None);
        } else {
            fill(&self.world, &mut self.frame);
        }
    }

    fn step(&mut self, is_timed: bool) -> Result<()> {
        let start = Instant::now();
        self.world.run(STEP);
        let posed = Instant::now();
        self.fill();
        let filled = Instant::now();
        self.canvas.draw(&self.frame, SIZE)?;
        self.canvas.finish()?;
        let laps =
            [start.elapsed(), self.canvas.last_submitted() - start, posed - start, filled - posed];
        for (times, lap) in self.times.iter_mut().zip(laps).filter(|_| is_timed) {
            times.push(lap);
        }
        Ok(())
    }
}

pub fn run(gpu: &Gpu, count: u32, pictures: Option<&std::path::Path>) -> Result<SceneReport> {
    /// Figures that lag start in step, and take some frames to spread out.
    const UNTIMED: u32 = 6;
    let library = Library::open(&Folders::default())?;
    let mut runners = Vec::new();
    for way in [Way::Figures, Way::PosedInFull, Way::Instances] {
        let mut frame = Frame { background: BACKGROUND, ..Frame::default() };
        frame.figures.poses_in_full = way == Way::PosedInFull;
        let (world, canvas) = (world_of(&library, count, false)?, Canvas::new(gpu, Quality::Live)?);
        runners.push(Runner { way, world, frame, canvas, times: Default::default() });
    }
    for turn in 0..UNTIMED + if count > 1000 { 9 } else { 21 } {
        for runner in &mut runners {
            runner.step(turn >= UNTIMED)?;
        }
    }
    let reference =
        Reference::of_frame(&runners[2].frame).ok_or("resvg could not draw the scene")?;
    let mut scores = Vec::new();
    for mut runner in runners {
        let ([frame_ms, host_ms, posing, filling], stats) =
            (runner.times.each_ref().map(|times| median_ms(times)), runner.canvas.stats());
        runner.frame.figures.poses_in_full = true;
        runner.fill();
        let picture = runner.canvas.render(&runner.frame, SIZE)?;
        let (name, setting) = match runner.way {
            Way::Figures => ("inkfolk", "figures"),
            Way::PosedInFull => ("inkfolk-full", "figures, each posed in every frame"),
            Way::Instances => ("inkfolk-instances", "an instance for each part"),
        };
        if let Some(folder) = pictures {
            picture.save(folder.join(format!("{NAME}-{count}-{name}.png")))?;
        }
        let detail = format!(
            "{name}: of host_ms, {posing:.2} is posing and {filling:.2} filling the frame; {} edges in {} dispatches",
            stats.edges, stats.dispatches
        );
        scores.push(Score {
            name,
            frame_ms,
            host_ms,
            edge_error: reference.error(&picture),
            setting: setting.into(),
            detail: Some(detail),
        });
    }
    Ok(SceneReport { name: if count > 1000 { "town" } else { NAME }, renderers: scores })
}
