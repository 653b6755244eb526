//! A canvas that shows its pictures in a window.

use super::{Canvas, Quality};
use crate::{
    diagnostic::Result,
    frame::Frame,
    gpu::{GpuOptions, Swapchain, interop::Overlay},
    picture::Picture,
};
use glam::UVec2;
use inkfolk_shaders::layout::OUTPUT_BGRA;
use std::sync::Arc;

pub(crate) struct Screen {
    pub canvas: Canvas,
    swapchain: Swapchain,
}

impl Screen {
    pub fn new(window: Arc<winit::window::Window>, options: &GpuOptions) -> Result<Self> {
        let swapchain = Swapchain::new(window, options)?;
        let mut canvas = Canvas::new(swapchain.gpu(), Quality::Live)?;
        if swapchain.is_bgra() {
            canvas.output_flags |= OUTPUT_BGRA;
        }
        Ok(Self { canvas, swapchain })
    }

    pub fn gpu(&self) -> &crate::gpu::Gpu {
        self.swapchain.gpu()
    }

    /// The size to draw at, or none while the window has no area.
    pub fn size(&mut self) -> Result<Option<UVec2>> {
        self.swapchain.fit_window()
    }

    pub fn last_picture(&mut self, frame: &Frame, size: UVec2) -> Result<Picture> {
        let mut picture = self.canvas.render(frame, size)?;
        if self.swapchain.is_bgra() {
            picture.pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(picture)
    }

    /// Says whether the frame was shown. It is not if the window changed or is hidden.
    pub fn show(
        &mut self,
        frame: &Frame,
        size: UVec2,
        overlay: Option<&mut dyn Overlay>,
    ) -> Result<bool> {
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
