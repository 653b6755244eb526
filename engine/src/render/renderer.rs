//! Drawing into a host's own commands.

use crate::{
    diagnostic::{Diagnostic, Result},
    frame::Frame,
    gpu::{Gpu, Image, Recorder},
    passes::{Backdrop, Output, Passes},
    plan::{Quality, Stats, Visible, Window},
};

/// Turns frames into commands. It keeps meshes, poses and scratch memory from one to the next.
///
/// Most programs want a [`Canvas`](super::Canvas), which also owns a target and submits the work.
pub struct Renderer {
    passes: Passes<Gpu>,
    visible: Visible,
}

impl Renderer {
    /// A renderer that has drawn nothing yet.
    pub fn new(gpu: &Gpu, quality: Quality) -> Result<Self> {
        let mut passes = Passes::new(gpu, quality)?;
        passes.planner.is_cautious = true;
        passes.make_pipelines_ahead();
        Ok(Self { passes, visible: Visible::default() })
    }

    /// Records the drawing of `frame` into `target`, with premultiplied alpha.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        frame: &Frame,
        target: &Image,
        backdrop: Backdrop,
    ) -> Result<Stats> {
        if !recorder.is_recording() {
            return Err(Diagnostic::error("this recorder has no command buffer")
                .help("draw inside `gpu::interop::record`"));
        }
        let tessellations =
            self.passes.planner.cull(frame, Window::new(target.size(), true), &mut self.visible);
        let stats =
            self.passes.record(recorder, frame, &self.visible, target, Output::Colors(backdrop, 0));
        Ok(Stats { tessellations, ..stats.inspect_err(|_| self.passes.forget())? })
    }
}
