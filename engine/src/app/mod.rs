//! The short way to a running program: implement [`App`], or write a closure, and then open a
//! window or run it headless.

mod headless;
#[cfg(feature = "window")]
mod window;

pub use headless::run_headless;
#[cfg(feature = "window")]
pub use {
    window::{Host, Waker, has_display, run_window},
    winit,
};

use crate::{
    diagnostic::Result,
    frame::Frame,
    gpu::{Gpu, GpuOptions, interop::Overlay},
    render::{Hit, Stats},
};
use glam::{UVec2, Vec2};

/// What is known at the start of a frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tick {
    /// Seconds since the start.
    pub time: f64,
    /// Seconds since the last frame.
    pub delta: f32,
    /// The picture's size in pixels.
    pub size: UVec2,
    /// Pixels to a point of the display.
    pub scale_factor: f32,
    /// The pixel under the pointer, while that is in the window.
    pub pointer: Option<Vec2>,
    /// What was under the pointer a frame or two ago.
    pub hovered: Option<Hit>,
    /// The main button went down since the last frame.
    pub clicked: bool,
    /// The work that the last frame took.
    pub stats: Stats,
}

/// A program that draws.
pub trait App {
    /// Brings the frame up to date. It is the same one each time, as you left it.
    fn update(&mut self, tick: &Tick, frame: &mut Frame) -> Result<()>;

    /// What the window's title bar says. It is asked after each update.
    fn title(&self) -> &str {
        "inkfolk"
    }

    /// How long the window may sleep before the next update, unless an event or a
    /// [`Waker`] comes first. `None` is for as long as it likes.
    fn sleep(&self) -> Option<std::time::Duration> {
        Some(std::time::Duration::ZERO)
    }

    /// The window has a device: at the start, and again after one was lost.
    #[cfg(feature = "window")]
    fn opened(&mut self, _host: &Host) -> Result<()> {
        Ok(())
    }

    /// The device is idle and about to go, so all that was made on it must be dropped now.
    fn closing(&mut self) {}

    /// Something has happened to the window.
    #[cfg(feature = "window")]
    fn event(&mut self, _event: &winit::event::WindowEvent) {}

    /// What draws over the window's picture.
    fn overlay(&mut self, _gpu: &Gpu) -> Option<&mut dyn Overlay> {
        None
    }
}

impl<F: FnMut(&Tick, &mut Frame) -> Result<()>> App for F {
    fn update(&mut self, tick: &Tick, frame: &mut Frame) -> Result<()> {
        self(tick, frame)
    }
}

/// How to run an [`App`].
#[derive(Clone, Debug)]
pub struct RunOptions {
    /// The window's size in points, or the headless picture's in pixels.
    pub size: UVec2,
    /// Stops after this many frames, each a step of exactly 1/60 s. Without it a window follows
    /// the clock until it is closed, and a headless run draws one frame.
    pub frames: Option<u64>,
    /// The least size, in points, that the window can be given.
    pub least_size: Option<UVec2>,
    /// Which device, and whether to validate.
    pub gpu: GpuOptions,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            size: UVec2::new(1024, 768),
            least_size: None,
            frames: None,
            gpu: GpuOptions::default(),
        }
    }
}

impl Tick {
    /// The tick at time 0, for running an app by hand.
    pub fn start(size: UVec2) -> Self {
        Self {
            time: 0.0,
            delta: 0.0,
            size,
            scale_factor: 1.0,
            pointer: None,
            hovered: None,
            clicked: false,
            stats: Stats::default(),
        }
    }

    /// Moves to the end of this many fixed steps.
    pub fn step_to(&mut self, steps: u64) {
        const STEPS_PER_SECOND: f64 = 60.0;
        let time = steps as f64 / STEPS_PER_SECOND;
        (self.time, self.delta) =
            (time, if time > self.time { STEPS_PER_SECOND.recip() as f32 } else { 0.0 });
    }
}
