//! Timings of features, each beside what it should be compared with.

mod frames;
mod library;
mod loading;
pub mod process;

use crate::{
    Result,
    art::Figure,
    report::{Comparison, median_ms},
};
use inkfolk::Gpu;
use std::{sync::Arc, time::Instant};

type Work<'a> = &'a mut dyn FnMut() -> Result<()>;

/// Runs two pieces of work in turns, after once each to warm up, and takes each one's median.
fn compare<'a>(
    turns: usize,
    (name, work): (&str, Work<'a>),
    (baseline, other): (&str, Work<'a>),
) -> Result<Comparison> {
    let mut times = [Vec::new(), Vec::new()];
    for turn in 0..=turns {
        for (work, times) in [&mut *work, &mut *other].into_iter().zip(&mut times) {
            let start = Instant::now();
            work()?;
            times.extend((turn > 0).then(|| start.elapsed()));
        }
    }
    Ok(Comparison {
        name: name.to_owned(),
        ms: median_ms(&times[0]),
        baseline: baseline.to_owned(),
        baseline_ms: median_ms(&times[1]),
    })
}

pub fn run(gpu: &Gpu, figures: &[Arc<Figure>]) -> Result<Vec<Comparison>> {
    eprintln!("timing features");
    let mut all = frames::run(gpu, figures)?;
    all.extend(loading::run(figures)?);
    all.extend(library::run(gpu)?);
    all.extend(process::run(figures)?);
    Ok(all)
}
