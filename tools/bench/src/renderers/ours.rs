//! inkfolk, through the call and the quality that its window uses.

use super::Renderer;
use crate::{
    Result,
    report::median_ms,
    scene::{SIZE, Scene},
};
use inkfolk::{Canvas, Frame, Gpu, Picture, Quality};
use std::time::Instant;

pub struct Ours<'a> {
    gpu: Gpu,
    scene: &'a Scene,
    canvas: Canvas,
    frame: Frame,
}

impl<'a> Ours<'a> {
    pub fn new(gpu: &Gpu, scene: &'a Scene) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            scene,
            canvas: Canvas::new(gpu, Quality::Live)?,
            frame: scene.frame(),
        })
    }
}

impl Renderer for Ours<'_> {
    fn draw(&mut self, frame: u32) -> Result<Instant> {
        self.scene.pose(&mut self.frame, frame);
        self.canvas.draw(&self.frame, SIZE)?;
        self.canvas.finish()?;
        Ok(self.canvas.last_submitted())
    }

    fn picture(&mut self) -> Result<Picture> {
        Ok(self.canvas.render(&self.frame, SIZE)?)
    }

    fn detail(&mut self, first: u32) -> Result<Option<String>> {
        let allocations = self.gpu.allocations();
        self.canvas.time_passes(true);
        let mut frames = Vec::new();
        for frame in first..first + 9 {
            self.draw(frame)?;
            frames.push(self.canvas.pass_times().to_vec());
        }
        let pass = |(index, (name, _)): (usize, &(&str, _))| {
            format!(
                "{name} {:.3}",
                median_ms(&Vec::from_iter(frames.iter().map(|times| times[index].1)))
            )
        };
        let passes: Vec<String> = frames[0].iter().enumerate().map(pass).collect();
        let stats = self.canvas.stats();
        Ok(Some(format!(
            "{} steps, {} edges, {} dispatches in {} batches, {} MiB of buffers, {} allocations in 9 frames; ms by pass: {}",
            stats.steps,
            stats.edges,
            stats.dispatches,
            stats.batches,
            self.gpu.buffer_bytes() >> 20,
            self.gpu.allocations() - allocations,
            passes.join(", ")
        )))
    }
}
