use super::{App, RunOptions, Tick};
use crate::{
    diagnostic::Result,
    frame::Frame,
    gpu::Gpu,
    picture::Picture,
    render::{Canvas, Quality},
};

/// Runs an app with no display, drawing as a window does, and returns its last picture.
pub fn run_headless(app: &mut dyn App, options: &RunOptions) -> Result<Picture> {
    let mut canvas = Canvas::new(&Gpu::new(&options.gpu)?, Quality::Live)?;
    let (mut frame, mut tick) = (Frame::default(), Tick::start(options.size));
    let frames = options.frames.unwrap_or(1);
    for step in frames.min(1)..=frames {
        tick.step_to(step);
        app.update(&tick, &mut frame)?;
        canvas.draw(&frame, options.size)?;
        tick.stats = canvas.stats();
    }
    canvas.render(&frame, options.size)
}
