//! The renderers, and the settings among which each one's best is found.

mod device;
mod ours;
mod paths;
mod sparse;
mod triangles;
mod vello;

pub use device::Devices;

use crate::{Result, scene::Scene};
use inkfolk::Picture;
use std::{fmt, time::Instant};

pub const NAMES: [&str; 5] = ["inkfolk", "vello", "vello_gpu", "vello_cpu", "triangles"];

pub trait Renderer {
    /// Poses the scene for a frame, draws it and waits for it. Returns when the work was submitted.
    fn draw(&mut self, frame: u32) -> Result<Instant>;

    /// What it drew last.
    fn picture(&mut self) -> Result<Picture>;

    /// Where its time goes, if it can say.
    fn detail(&mut self, _frame: u32) -> Result<Option<String>> {
        Ok(None)
    }
}

#[derive(Clone, Copy)]
pub enum Setting {
    Ours,
    /// Vello's buffers have fixed sizes, so a heavy scene fits only when drawn in bands.
    Vello {
        bands: u32,
        threads: usize,
    },
    VelloGpu {
        depth: bool,
    },
    VelloCpu {
        workers: usize,
    },
    Triangles,
}

/// Rows of settings. The first of each row that draws the scene is timed, and the fastest is kept.
pub fn settings(name: &str) -> Vec<Vec<Setting>> {
    let cores = rayon::current_num_threads();
    let mut workers = vec![0, (cores - 1).min(4), (cores - 1).min(8), cores];
    workers.dedup();
    match name {
        "inkfolk" => vec![vec![Setting::Ours]],
        "vello" => [1, cores]
            .map(|threads| {
                [1, 2, 3, 4, 6, 9, 12, 18, 27]
                    .map(|bands| Setting::Vello { bands, threads })
                    .to_vec()
            })
            .to_vec(),
        "vello_gpu" => [true, false].map(|depth| vec![Setting::VelloGpu { depth }]).to_vec(),
        "vello_cpu" => {
            workers.into_iter().map(|workers| vec![Setting::VelloCpu { workers }]).collect()
        }
        _ => vec![vec![Setting::Triangles]],
    }
}

impl Setting {
    /// `None` if the scene is beyond it.
    pub fn make<'a>(
        self,
        devices: &Devices,
        scene: &'a Scene,
    ) -> Result<Option<Box<dyn Renderer + 'a>>> {
        Ok(Some(match self {
            Self::Ours => Box::new(ours::Ours::new(&devices.gpu, scene)?),
            Self::Vello { bands, threads } => {
                Box::new(vello::Vello::new(devices, scene, bands, threads)?)
            }
            Self::VelloGpu { depth } => Box::new(sparse::VelloGpu::new(devices, scene, depth)),
            Self::VelloCpu { workers } => Box::new(sparse::VelloCpu::new(scene, workers as u16)),
            Self::Triangles => {
                return Ok(triangles::Triangles::new(devices, scene)?
                    .map(|renderer| Box::new(renderer) as _));
            }
        }))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ours => write!(f, "live"),
            Self::Vello { bands, threads } => write!(f, "area, bands: {bands}, threads: {threads}"),
            Self::VelloGpu { depth } => {
                write!(f, "depth buffer: {}", if *depth { "on" } else { "off" })
            }
            Self::VelloCpu { workers } => write!(f, "workers: {workers}"),
            Self::Triangles => write!(f, "4 samples"),
        }
    }
}
