//! Picks that are asked for now and answered later.

use super::{Canvas, Hit, IdPicture, PendingPicture, ids::Legend};
use crate::{diagnostic::Result, frame::Frame};
use glam::UVec2;

/// What a pick asks, kept in case the GPU must be asked again.
struct Question {
    pixel: UVec2,
    /// The instances near the pixel.
    frame: Frame,
    /// The index that each of those had in the caller's frame.
    indices: Vec<usize>,
}

pub(super) struct PendingPick {
    picture: PendingPicture,
    legend: Legend,
    question: Question,
    /// The legend counts in the question's frame.
    is_repeat: bool,
}

impl Canvas {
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
        while let Some(ids) = self.picks.front().and_then(|pick| pick.picture.try_take())
            && let Some(PendingPick { picture, legend, question, is_repeat }) =
                self.picks.pop_front()
        {
            if !picture.is_spoilt() {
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
