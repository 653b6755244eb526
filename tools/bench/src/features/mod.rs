//! Timings of features, each beside what it should be compared with.

pub mod characters;
mod frames;
mod game;
mod library;
mod loading;
pub mod modding;
pub mod process;
pub mod sizes;
mod worlds;

use crate::{
    Result,
    art::Figure,
    report::{Comparison, median_ms},
};
use inkfolk::Gpu;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

type Work<'a, T = ()> = &'a mut dyn FnMut() -> Result<T>;

/// Runs two pieces of work in turns, after once each to warm up, and takes each one's median.
fn compare<'a>(
    turns: usize,
    (name, work): (&str, Work<'a>),
    (baseline, other): (&str, Work<'a>),
) -> Result<Comparison> {
    let timed = |work: Work| {
        let start = Instant::now();
        work().map(|()| start.elapsed())
    };
    compare_timed(turns, (name, &mut || timed(work)), (baseline, &mut || timed(other)))
}

/// The same for work that times itself, to leave out its setting up.
fn compare_timed<'a>(
    turns: usize,
    (name, work): (&str, Work<'a, Duration>),
    (baseline, other): (&str, Work<'a, Duration>),
) -> Result<Comparison> {
    let mut times = [Vec::new(), Vec::new()];
    for turn in 0..=turns {
        for (work, times) in [&mut *work, &mut *other].into_iter().zip(&mut times) {
            times.extend(Some(work()?).filter(|_| turn > 0));
        }
    }
    Ok(Comparison {
        name: name.to_owned(),
        ms: median_ms(&times[0]),
        baseline: baseline.to_owned(),
        baseline_ms: median_ms(&times[1]),
    })
}

pub const GROUPS: [&str; 9] = [
    "frames",
    "loading",
    "library",
    "programs",
    "posing",
    "characters",
    "worlds",
    "modding",
    "game",
];

pub fn run(group: &str, gpu: &Gpu, figures: &[Arc<Figure>]) -> Result<Vec<Comparison>> {
    match group {
        "frames" => frames::run(gpu, figures),
        "loading" => loading::run(figures),
        "library" => library::run(gpu),
        "programs" => process::run(figures),
        "posing" => worlds::posing(),
        "characters" => characters::run(),
        "worlds" => worlds::run(),
        "modding" => modding::run(gpu),
        _ => game::run(gpu),
    }
}
