//! A canvas that shows its pictures in a window.

use super::{Canvas, Quality};
use crate::{
    diagnostic::Result,
    frame::Frame,
    gpu::{GpuOptions, Swapchain, interop::Overlay},
    picture::Picture,
};
use glam::UVec2;
use inkfolk_shaders::layout::{OUTPUT_BGRA, OUTPUT_STRAIGHT};
use std::sync::Arc;

/// With more parts than this, the host's time counts, and it plans one picture while the GPU draws the last.
const MANY_PARTS: usize = 4000;

pub(crate) struct Screen {
    pub canvas: Canvas,
    swapchain: Swapchain,
    /// The canvas has a picture that is yet to be shown, and whether it is to be shown a frame late.
    is_due: bool,
    is_ahead: bool,
}

impl Screen {
    pub fn new(window: Arc<winit::window::Window>, options: &GpuOptions) -> Result<Self> {
        let swapchain = Swapchain::new(window, options)?;
        let mut canvas = Canvas::new(swapchain.gpu(), Quality::Live)?;
        canvas.passes.make_pipelines_ahead();
        Ok(Self { canvas, swapchain, is_due: false, is_ahead: false })
    }

    pub fn gpu(&self) -> &crate::gpu::Gpu {
        self.swapchain.gpu()
    }

    /// The size to draw at, or none while the window has no area.
    pub fn size(&mut self) -> Result<Option<UVec2>> {
        self.swapchain.fit_window()
    }

    pub fn last_picture(&mut self, frame: &Frame, size: UVec2) -> Result<Picture> {
        self.canvas.set_output(OUTPUT_STRAIGHT);
        self.canvas.render(frame, size)
    }

    /// Whether showing the same frame again may change the window.
    pub fn is_settling(&self) -> bool {
        self.is_due || self.canvas.is_settling()
    }

    /// Says whether a picture was shown. None is if the window changed or is hidden, and none before the GPU
    /// has said that it had room for all its edges.
    pub fn show(
        &mut self,
        frame: &Frame,
        size: UVec2,
        mut overlay: Option<&mut dyn Overlay>,
    ) -> Result<bool> {
        // An opaque window drops alpha, so edges keep their shading only if it is in their colours.
        let alpha = if self.swapchain.wants_straight_alpha() { OUTPUT_STRAIGHT } else { 0 };
        self.canvas.set_output(alpha | if self.swapchain.is_bgra() { OUTPUT_BGRA } else { 0 });
        let has_last =
            std::mem::take(&mut self.is_ahead) && self.canvas.holds_whole_picture(size)?;
        let is_shown = has_last && self.present(frame, overlay.take())?;
        self.canvas.draw(frame, size)?;
        let stats = self.canvas.stats();
        (self.is_due, self.is_ahead) =
            (stats.batches > 0 || !is_shown, stats.instances > MANY_PARTS);
        if has_last || self.is_ahead {
            return Ok(is_shown);
        }
        while !self.canvas.holds_whole_picture(size)? {
            self.canvas.draw(frame, size)?;
        }
        self.is_due = false;
        self.present(frame, overlay)
    }

    /// Shows what the canvas holds.
    fn present(&mut self, frame: &Frame, overlay: Option<&mut dyn Overlay>) -> Result<bool> {
        let Some(acquired) = self.swapchain.acquire(&mut self.canvas.queue)? else {
            return Ok(false);
        };
        self.canvas.submit(frame, Some(acquired.handoff), |recorder, picture| {
            self.swapchain.fill(recorder, acquired, picture, overlay)
        })?;
        self.swapchain.present(acquired)
    }
}
