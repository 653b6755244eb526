//! A renderer with a target and a queue of its own.

use super::{
    Backdrop, Hit, IdPicture, Quality, Renderer, Stats,
    ids::{ID_POINT, Legend},
    picks::PendingPick,
    renderer::Output,
    survey::Survey,
};
use crate::{
    diagnostic::{Diagnostic, Result},
    frame::Frame,
    gpu::{Gpu, Handoff, Image, Queue, Recorder, Ticket},
    picture::Picture,
};
use glam::UVec2;
use inkfolk_shaders::layout::OUTPUT_STRAIGHT;
use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    time::Duration,
};

/// Larger pictures are drawn in tiles of this size, which every device allows.
const TILE_SIDE: u32 = 4096;

/// A picture that the GPU is still drawing. [`Canvas::collect`] gets it.
#[must_use]
pub struct PendingPicture {
    ticket: Ticket,
    picture: mpsc::Receiver<Picture>,
    is_spoilt: Arc<AtomicBool>,
}

impl PendingPicture {
    pub(super) fn try_take(&self) -> Option<Picture> {
        self.picture.try_recv().ok()
    }

    /// Whether the picture, once it has come, must be drawn again.
    pub(super) fn is_spoilt(&self) -> bool {
        self.is_spoilt.load(Ordering::Relaxed)
    }
}

/// Draws frames and picks from them, without a window.
///
/// ```no_run
/// use inkfolk::{Canvas, Frame, Gpu, Quality, glam::uvec2};
///
/// let gpu = Gpu::new(&Default::default())?;
/// let mut canvas = Canvas::new(&gpu, Quality::High)?;
/// canvas.render(&Frame::default(), uvec2(640, 480))?.save("empty.png")?;
/// # Ok::<(), inkfolk::Diagnostic>(())
/// ```
pub struct Canvas {
    gpu: Gpu,
    pub(super) queue: Queue,
    renderer: Renderer,
    output_flags: u32,
    target: Option<Image>,
    pub(super) pick_target: Image,
    /// What the target shows, if `is_shown`.
    shown: Survey,
    is_shown: bool,
    shown_is_spoilt: Arc<AtomicBool>,
    /// The submission that drew it.
    drawn: Option<Ticket>,
    survey: Survey,
    pub(super) picks: VecDeque<PendingPick>,
    stats: Stats,
    is_timed: bool,
}

impl Canvas {
    /// A canvas that has drawn nothing yet.
    pub fn new(gpu: &Gpu, quality: Quality) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            queue: Queue::new(gpu)?,
            renderer: Renderer::new(gpu, quality)?,
            output_flags: OUTPUT_STRAIGHT,
            target: None,
            pick_target: Image::new(gpu, UVec2::ONE)?,
            shown: Survey::default(),
            is_shown: false,
            shown_is_spoilt: Arc::default(),
            drawn: None,
            survey: Survey::default(),
            picks: VecDeque::new(),
            stats: Stats::default(),
            is_timed: false,
        })
    }

    /// Draws a frame as a window does, without waiting for the GPU or for finer meshes. If the
    /// target already shows it, nothing is drawn.
    pub fn draw(&mut self, frame: &Frame, size: UVec2) -> Result<()> {
        if self.prepare(frame, size, UVec2::ZERO, true)? {
            self.submit(None, |_, _| Ok(()))?;
        }
        Ok(())
    }

    /// Waits until all that was submitted has been drawn.
    pub fn finish(&mut self) -> Result<()> {
        self.queue.wait(self.queue.last())?;
        self.gpu.check()
    }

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
        Ok(PendingPicture { ticket: self.queue.last(), picture, is_spoilt: Arc::default() })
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
            let picture = loop {
                let pending = self.start_at(frame, tile, corner)?;
                let picture = self.receive(&pending)?;
                if !pending.is_spoilt.load(Ordering::Relaxed) {
                    break picture;
                }
            };
            whole.copy(&picture, UVec2::ZERO, tile.min(size - corner), corner);
        }
        Ok(whole)
    }

    fn start_at(&mut self, frame: &Frame, size: UVec2, origin: UVec2) -> Result<PendingPicture> {
        self.prepare(frame, size, origin, false)?;
        let (ticket, picture) = self.submit(None, download)?;
        Ok(PendingPicture { ticket, picture, is_spoilt: self.shown_is_spoilt.clone() })
    }

    /// The second half of [`Self::render`]. It needs the frame again in the rare case that it must redraw.
    pub fn collect(&mut self, pending: PendingPicture, frame: &Frame) -> Result<Picture> {
        let picture = self.receive(&pending)?;
        if pending.is_spoilt.load(Ordering::Relaxed) {
            self.render(frame, picture.size)
        } else {
            Ok(picture)
        }
    }

    /// What is under every pixel.
    pub fn render_ids(&mut self, frame: &Frame, size: UVec2) -> Result<IdPicture> {
        let target = Image::new(&self.gpu, size)?;
        self.ids_now(frame, &target, UVec2::ZERO)
    }

    /// What is under one pixel. It waits for the GPU; [`Self::request_pick`] does not.
    pub fn pick(&mut self, frame: &Frame, pixel: UVec2) -> Result<Option<Hit>> {
        Ok(self.ids_now(frame, &self.pick_target.clone(), pixel)?.hit(UVec2::ZERO))
    }

    /// Whether a picture, a pick or a finer mesh is still to come, so that drawing again may change something.
    pub fn is_settling(&self) -> bool {
        self.drawn.is_some_and(|drawn| !self.queue.is_done(drawn))
            || self.shown_is_spoilt.load(Ordering::Relaxed)
            || !self.picks.is_empty()
            || self.renderer.is_refining()
    }

    /// The work that the last frame took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// When the host's part of the last frame or pick ended, and it was handed to the GPU.
    pub fn last_submitted(&self) -> std::time::Instant {
        self.queue.last_submitted
    }

    /// Turns the timing of passes on or off. It costs a little, and is off at first.
    pub fn time_passes(&mut self, on: bool) {
        self.is_timed = on;
    }

    /// The GPU's time for each pass of the last timed frame that has finished.
    pub fn pass_times(&self) -> &[(&'static str, Duration)] {
        &self.queue.pass_times
    }

    /// The image that it last drew into, with straight alpha.
    pub fn target(&self) -> Option<&Image> {
        self.target.as_ref()
    }

    /// Sets the `OUTPUT_` flags of the pictures to come.
    #[cfg(feature = "window")]
    pub(super) fn set_output(&mut self, flags: u32) {
        self.is_shown &= std::mem::replace(&mut self.output_flags, flags) == flags;
    }

    /// Surveys a frame, and says whether the target needs drawing.
    pub(super) fn prepare(
        &mut self,
        frame: &Frame,
        size: UVec2,
        origin: UVec2,
        stand_ins: bool,
    ) -> Result<bool> {
        if self.target.as_ref().is_none_or(|target| target.size() != size) {
            (self.target, self.is_shown) = (Some(Image::new(&self.gpu, size)?), false);
        }
        self.queue.poll()?;
        let fell_short = self.shown_is_spoilt.load(Ordering::Relaxed);
        let tessellations =
            self.renderer.survey(frame, size, origin.as_vec2(), stand_ins, &mut self.survey);
        self.stats = Stats { tessellations, ..Stats::default() };
        self.is_shown &= !fell_short && self.survey == self.shown;
        std::mem::swap(&mut self.survey, &mut self.shown);
        Ok(!self.is_shown)
    }

    /// Submits the prepared frame, if the target needs it, and then what `then` records.
    pub(super) fn submit<T>(
        &mut self,
        handoff: Option<Handoff>,
        then: impl FnOnce(&mut Recorder, &Image) -> Result<T>,
    ) -> Result<(Ticket, T)> {
        let target =
            self.target.as_ref().ok_or_else(|| Diagnostic::error("nothing has been prepared"))?;
        let submitted = self.queue.submit(handoff, |recorder| {
            if !self.is_shown {
                if self.is_timed {
                    recorder.start_laps()?;
                }
                let stats = self.renderer.encode(
                    recorder,
                    &self.shown,
                    target,
                    Output::Colors(Backdrop::Background, self.output_flags),
                    None,
                )?;
                self.stats = Stats { tessellations: self.stats.tessellations, ..stats };
                self.shown_is_spoilt = self.renderer.reports.is_spoilt.clone();
            }
            then(recorder, target)
        });
        if !self.is_shown {
            self.drawn = submitted.as_ref().ok().map(|(ticket, _)| *ticket);
        }
        self.is_shown = submitted.is_ok();
        if submitted.is_err() {
            self.target = None;
            self.renderer.forget();
        }
        self.gpu.check().and(submitted)
    }

    pub(super) fn start_ids(
        &mut self,
        frame: &Frame,
        target: &Image,
        origin: UVec2,
        stand_ins: bool,
    ) -> Result<(PendingPicture, Legend)> {
        self.renderer.survey(
            frame,
            target.size(),
            // This puts the tested point in the pixel's middle.
            origin.as_vec2() + 0.5 - ID_POINT,
            stand_ins,
            &mut self.survey,
        );
        let mut legend = Legend::default();
        let submitted = self.queue.submit(None, |recorder| {
            self.renderer.encode(
                recorder,
                &self.survey,
                target,
                Output::Ids,
                Some((frame, &mut legend)),
            )?;
            download(recorder, target)
        });
        if submitted.is_err() {
            self.renderer.forget();
            // The discarded commands may have been the ones to give it a layout.
            self.pick_target = Image::new(&self.gpu, UVec2::ONE)?;
        }
        let (ticket, picture) = submitted?;
        Ok((
            PendingPicture { ticket, picture, is_spoilt: self.renderer.reports.is_spoilt.clone() },
            legend,
        ))
    }

    fn ids_now(&mut self, frame: &Frame, target: &Image, origin: UVec2) -> Result<IdPicture> {
        loop {
            let (pending, legend) = self.start_ids(frame, target, origin, false)?;
            let ids = self.receive(&pending)?;
            if !pending.is_spoilt.load(Ordering::Relaxed) {
                return Ok(IdPicture { ids, legend });
            }
        }
    }

    fn receive(&mut self, pending: &PendingPicture) -> Result<Picture> {
        self.queue.wait(pending.ticket.min(self.queue.last()))?;
        self.gpu.check()?;
        pending
            .picture
            .try_recv()
            .map_err(|_| Diagnostic::error("this picture was started on another canvas"))
    }
}

fn download(recorder: &mut Recorder, image: &Image) -> Result<mpsc::Receiver<Picture>> {
    let (sender, receiver) = mpsc::channel();
    let size = image.size();
    recorder.download_image(image, move |bytes| {
        drop(sender.send(Picture { size, pixels: bytes.as_chunks().0.to_vec() }))
    })?;
    Ok(receiver)
}
