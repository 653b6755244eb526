//! What is under a pixel, now or a frame later.

use super::canvas::{Canvas, PendingPick, PendingPicture, Question, download};
use crate::{
    diagnostic::Result,
    frame::Frame,
    gpu::Image,
    passes::Output,
    plan::{Hit, ID_POINT, IdPicture, Legend, Window},
};
use glam::UVec2;

impl Canvas {
    /// What is under every pixel.
    pub fn render_ids(&mut self, frame: &Frame, size: UVec2) -> Result<IdPicture> {
        let target = Image::new(&self.gpu, size)?;
        self.ids_now(frame, &target, UVec2::ZERO)
    }

    /// What is under one pixel. It waits for the GPU; [`Self::request_pick`] does not.
    pub fn pick(&mut self, frame: &Frame, pixel: UVec2) -> Result<Option<Hit>> {
        Ok(self.ids_now(frame, &self.pick_target.clone(), pixel)?.hit(UVec2::ZERO))
    }

    fn ids_now(&mut self, frame: &Frame, target: &Image, origin: UVec2) -> Result<IdPicture> {
        let (pending, mut legend) = self.start_ids(frame, target, origin, false)?;
        let ids = self.receive(pending, |canvas, _| {
            let pending;
            (pending, legend) = canvas.start_ids(frame, target, origin, false)?;
            Ok(pending)
        })?;
        Ok(IdPicture { ids, legend })
    }

    fn start_ids(
        &mut self,
        frame: &Frame,
        target: &Image,
        origin: UVec2,
        stand_ins: bool,
    ) -> Result<(PendingPicture, Legend)> {
        // This puts the tested point in the pixel's middle.
        let origin = origin.as_vec2() + 0.5 - ID_POINT;
        self.passes.planner.cull(
            frame,
            Window { size: target.size(), origin, stand_ins, in_parts: true },
            &mut self.visible,
        );
        let mut legend = Legend::default();
        let submitted = self.queue.submit(None, |recorder| {
            self.passes.record(recorder, frame, &self.visible, target, Output::Ids(&mut legend))?;
            download(recorder, target)
        });
        if submitted.is_err() {
            self.passes.forget();
            // The discarded commands may have been the ones to give it a layout.
            self.pick_target = Image::new(&self.gpu, UVec2::ONE)?;
        }
        let (ticket, picture) = submitted?;
        let overflowed = self.passes.planner.reports.overflowed.clone();
        Ok((PendingPicture { ticket, picture, overflowed }, legend))
    }
    /// Asks what is under a pixel. The answer comes from a later [`Self::poll_pick`].
    pub fn request_pick(&mut self, frame: &Frame, pixel: UVec2) -> Result<()> {
        let (picture, legend) = self.start_ids(frame, &self.pick_target.clone(), pixel, true)?;
        let mut indices = Vec::new();
        for index in legend.instances() {
            indices.extend(frame.stencil_of(index).map(|_| index - 1));
            indices.push(index);
        }
        let question = Question { pixel, frame: frame.only(&indices), indices };
        self.picks.push_back(PendingPick { picture, legend, question, is_repeat: false });
        Ok(())
    }

    /// The answer to the newest request that has been answered since the last call. It never waits.
    pub fn poll_pick(&mut self) -> Result<Option<Option<Hit>>> {
        self.queue.poll()?;
        let mut newest = None;
        while let Some(ids) =
            self.picks.front().and_then(|pick| pick.picture.picture.try_recv().ok())
            && let Some(PendingPick { picture, legend, question, is_repeat }) =
                self.picks.pop_front()
        {
            if !picture.overflowed() {
                let mut hit = IdPicture { ids, legend }.hit(UVec2::ZERO);
                if is_repeat && let Some(hit) = &mut hit {
                    hit.instance = question.indices[hit.instance];
                }
                newest = Some(hit);
            } else if self.picks.is_empty() {
                // No newer request will answer for it.
                let target = self.pick_target.clone();
                let (picture, legend) =
                    self.start_ids(&question.frame, &target, question.pixel, true)?;
                self.picks.push_back(PendingPick { picture, legend, question, is_repeat: true });
            }
        }
        Ok(newest)
    }
}
