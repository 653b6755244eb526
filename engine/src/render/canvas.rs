//! The passes with a target and a queue of their own.

use crate::{
    diagnostic::{Diagnostic, Result},
    frame::Frame,
    gpu::{Gpu, Handoff, Image, Queue, Recorder, Ticket},
    passes::{Backdrop, Output, Passes},
    picture::Picture,
    plan::{Legend, Quality, Stats, Visible, Window},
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

/// A picture that the GPU is still drawing. [`Canvas::collect`] gets it.
#[must_use]
pub struct PendingPicture {
    pub(super) ticket: Ticket,
    pub(super) picture: mpsc::Receiver<Picture>,
    pub(super) overflowed: Arc<AtomicBool>,
}

impl PendingPicture {
    /// Whether the picture, once it has come, must be drawn again.
    pub(super) fn overflowed(&self) -> bool {
        self.overflowed.load(Ordering::Relaxed)
    }
}

/// A pick that the GPU has been asked for.
pub(super) struct PendingPick {
    pub picture: PendingPicture,
    pub legend: Legend,
    pub question: Question,
    /// The legend counts in the question's frame.
    pub is_repeat: bool,
}

/// What a pick asks, kept in case the GPU must be asked again.
pub(super) struct Question {
    pub pixel: UVec2,
    /// The instances near the pixel.
    pub frame: Frame,
    /// The index that each of those had in the caller's frame.
    pub indices: Vec<usize>,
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
    pub(super) gpu: Gpu,
    pub(super) queue: Queue,
    pub(super) passes: Passes<Gpu>,
    output_flags: u32,
    target: Option<Image>,
    pub(super) pick_target: Image,
    /// What the target shows, if `is_shown`.
    shown: Visible,
    is_shown: bool,
    pub(super) shown_overflowed: Arc<AtomicBool>,
    /// The submission that drew it.
    drawn: Option<Ticket>,
    pub(super) visible: Visible,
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
            passes: Passes::new(gpu, quality)?,
            output_flags: OUTPUT_STRAIGHT,
            target: None,
            pick_target: Image::new(gpu, UVec2::ONE)?,
            shown: Visible::default(),
            is_shown: false,
            shown_overflowed: Arc::default(),
            drawn: None,
            visible: Visible::default(),
            picks: VecDeque::new(),
            stats: Stats::default(),
            is_timed: false,
        })
    }

    /// Draws a frame as a window does, without waiting for the GPU or for finer meshes. If the
    /// target already shows it, nothing is drawn.
    pub fn draw(&mut self, frame: &Frame, size: UVec2) -> Result<()> {
        if self.prepare(frame, size, UVec2::ZERO, true)? {
            self.submit(frame, None, |_, _| Ok(()))?;
        }
        Ok(())
    }

    /// Compiles every pipeline that it may come to need, and waits for that. Call it behind a loading
    /// screen, and no later frame waits for one.
    pub fn warm_up(&mut self) -> Result<()> {
        let target = Image::new(&self.gpu, UVec2::ONE)?;
        self.queue.submit(None, |recorder| self.passes.warm_up(recorder, &target))?;
        self.finish()
    }

    /// Makes the meshes that drawing a frame at this size takes, and draws nothing. Behind a loading screen,
    /// give it the characters that are to come. It keeps them for some hundreds of frames.
    pub fn preload(&mut self, frame: &Frame, size: UVec2) {
        self.passes.planner.cull(frame, Window::new(size, false), &mut self.visible);
    }

    /// Sets about the most memory that the passes work in at once. A picture that needs more is drawn in several
    /// batches. At first it is an eighth of the GPU's, within 96 MiB and 1 GiB, or 320 MiB where that is shared.
    pub fn set_scratch_limit(&mut self, bytes: u64) {
        self.passes.planner.scratch_bytes = bytes.max(1 << 20);
    }

    /// Waits for the last picture. Returns whether the target holds it whole, at this size.
    #[cfg(feature = "window")]
    pub(super) fn holds_whole_picture(&mut self, size: UVec2) -> Result<bool> {
        self.queue.wait(self.drawn.unwrap_or_default())?;
        Ok(self.is_shown
            && self.shown.size == size
            && !self.shown_overflowed.load(Ordering::Relaxed))
    }

    /// Waits until all that was submitted has been drawn.
    pub fn finish(&mut self) -> Result<()> {
        self.queue.wait(self.queue.last())?;
        self.gpu.check()
    }

    /// Whether a picture, a pick or a finer mesh is still to come, so that drawing again may change something.
    pub fn is_settling(&self) -> bool {
        self.drawn.is_some_and(|drawn| !self.queue.is_done(drawn))
            || self.shown_overflowed.load(Ordering::Relaxed)
            || !self.picks.is_empty()
            || self.passes.planner.is_busy()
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

    /// Culls a frame, and says whether the target needs drawing.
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
        let fell_short = self.shown_overflowed.load(Ordering::Relaxed);
        let tessellations = self.passes.planner.cull(
            frame,
            Window { origin: origin.as_vec2(), ..Window::new(size, stand_ins) },
            &mut self.visible,
        );
        self.stats = Stats { tessellations, ..Stats::default() };
        self.is_shown &= !fell_short && self.visible == self.shown;
        std::mem::swap(&mut self.visible, &mut self.shown);
        Ok(!self.is_shown)
    }

    /// Submits the prepared frame, if the target needs it, and then what `then` records.
    pub(super) fn submit<T>(
        &mut self,
        frame: &Frame,
        handoff: Option<Handoff>,
        then: impl FnOnce(&mut Recorder, &Image) -> Result<T>,
    ) -> Result<(Ticket, T)> {
        let target =
            self.target.as_ref().ok_or_else(|| Diagnostic::error("nothing has been prepared"))?;
        let submitted = self.queue.submit(handoff, |recorder| {
            if !self.is_shown {
                if self.is_timed {
                    recorder.start_timing()?;
                }
                let stats = self.passes.record(
                    recorder,
                    frame,
                    &self.shown,
                    target,
                    Output::Colors(Backdrop::Background, self.output_flags),
                )?;
                self.stats = Stats { tessellations: self.stats.tessellations, ..stats };
                self.shown_overflowed = self.passes.planner.reports.overflowed.clone();
            }
            then(recorder, target)
        });
        if !self.is_shown {
            self.drawn = submitted.as_ref().ok().map(|(ticket, _)| *ticket);
        }
        self.is_shown = submitted.is_ok();
        if submitted.is_err() {
            self.target = None;
            self.passes.forget();
        }
        self.gpu.check().and(submitted)
    }

    /// Waits for a picture. One that has overflowed is started `again`, with the room that its report
    /// has made, until it comes out whole.
    pub(super) fn receive(
        &mut self,
        mut pending: PendingPicture,
        mut again: impl FnMut(&mut Self, UVec2) -> Result<PendingPicture>,
    ) -> Result<Picture> {
        loop {
            self.queue.wait(pending.ticket.min(self.queue.last()))?;
            self.gpu.check()?;
            let picture = pending
                .picture
                .try_recv()
                .map_err(|_| Diagnostic::error("this picture was started on another canvas"))?;
            if !pending.overflowed() {
                return Ok(picture);
            }
            pending = again(self, picture.size)?;
        }
    }
}

pub(super) fn download(recorder: &mut Recorder, image: &Image) -> Result<mpsc::Receiver<Picture>> {
    let (sender, receiver) = mpsc::channel();
    let size = image.size();
    recorder.download_image(image, move |bytes| {
        drop(sender.send(Picture { size, pixels: bytes.as_chunks().0.to_vec() }))
    })?;
    Ok(receiver)
}
