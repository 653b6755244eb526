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

pub(crate) struct Screen {
    pub canvas: Canvas,
    swapchain: Swapchain,
}

impl Screen {
    pub fn new(window: Arc<winit::window::Window>, options: &GpuOptions) -> Result<Self> {
        let swapchain = Swapchain::new(window, options)?;
        Ok(Self { canvas: Canvas::new(swapchain.gpu(), Quality::Live)?, swapchain })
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

    /// Says whether the frame was shown. It is not if the window changed or is hidden.
    pub fn show(
        &mut self,
        frame: &Frame,
        size: UVec2,
        overlay: Option<&mut dyn Overlay>,
    ) -> Result<bool> {
        // An opaque window drops alpha, so edges keep their shading only if it is in their colours.
        let alpha = if self.swapchain.wants_straight_alpha() { OUTPUT_STRAIGHT } else { 0 };
        self.canvas.set_output(alpha | if self.swapchain.is_bgra() { OUTPUT_BGRA } else { 0 });
        self.canvas.prepare(frame, size, UVec2::ZERO, true)?;
        let Some(acquired) = self.swapchain.acquire(&mut self.canvas.queue)? else {
            return Ok(false);
        };
        self.canvas.submit(Some(acquired.handoff), |recorder, picture| {
            self.swapchain.fill(recorder, acquired, picture, overlay)
        })?;
        self.swapchain.present(acquired)
    }
}
