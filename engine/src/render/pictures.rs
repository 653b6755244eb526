//! Drawing a frame and waiting for its pixels.

use super::canvas::{Canvas, PendingPicture, download};
use crate::{
    diagnostic::{Diagnostic, Result},
    frame::Frame,
    picture::Picture,
};
use glam::UVec2;
use std::sync::{Arc, mpsc};

/// Larger pictures are drawn in tiles of this size, which every device allows.
const TILE_SIDE: u32 = 4096;

impl Canvas {
    /// Draws a frame and waits for its pixels. The same frame always gives the same picture.
    /// One that is larger than the device allows is drawn in tiles.
    pub fn render(&mut self, frame: &Frame, size: UVec2) -> Result<Picture> {
        let pending = self.start(frame, size)?;
        self.collect(pending, frame)
    }

    /// The first half of [`Self::render`]. Do other work, such as starting another, before the second.
    pub fn start(&mut self, frame: &Frame, size: UVec2) -> Result<PendingPicture> {
        if size.max_element() <= self.gpu.longest_side()
            && size.as_u64vec2().element_product() <= u64::from(TILE_SIDE * TILE_SIDE)
        {
            return self.start_at(frame, size, UVec2::ZERO);
        }
        let (sender, picture) = mpsc::channel();
        sender.send(self.render_in_tiles(frame, size)?).ok();
        Ok(PendingPicture { ticket: self.queue.last(), picture, overflowed: Arc::default() })
    }

    fn render_in_tiles(&mut self, frame: &Frame, size: UVec2) -> Result<Picture> {
        if size.max_element() > Picture::LONGEST_SIDE {
            let message = format!(
                "a picture of {} by {} px is past the limit of {} px a side",
                size.x,
                size.y,
                Picture::LONGEST_SIDE
            );
            return Err(Diagnostic::error(message).help("ask for a smaller one, or for an .svg"));
        }
        let (mut whole, tile) = (Picture::clear(size), size.min(UVec2::splat(TILE_SIDE)));
        let steps = |length: u32| (0..length).step_by(TILE_SIDE as usize);
        for corner in steps(size.y).flat_map(|y| steps(size.x).map(move |x| UVec2::new(x, y))) {
            let pending = self.start_at(frame, tile, corner)?;
            let picture =
                self.receive(pending, |canvas, size| canvas.start_at(frame, size, corner))?;
            whole.copy(&picture, UVec2::ZERO, tile.min(size - corner), corner);
        }
        Ok(whole)
    }

    fn start_at(&mut self, frame: &Frame, size: UVec2, origin: UVec2) -> Result<PendingPicture> {
        self.prepare(frame, size, origin, false)?;
        let (ticket, picture) = self.submit(frame, None, download)?;
        Ok(PendingPicture { ticket, picture, overflowed: self.shown_overflowed.clone() })
    }

    /// The second half of [`Self::render`]. It needs the frame again in the rare case that it must redraw.
    pub fn collect(&mut self, pending: PendingPicture, frame: &Frame) -> Result<Picture> {
        self.receive(pending, |canvas, size| canvas.start(frame, size))
    }
}
