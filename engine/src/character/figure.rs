//! A character as one record of a frame.

use super::{Character, lag::allowance};
use crate::{
    drawing::largest_scale,
    frame::{FigurePose, Frame},
    rig::Snapshot,
    sync::lock,
};
use glam::Affine2;
use std::sync::{Arc, Mutex, PoisonError};

/// What a character is told of its size holds for this many updates. After that it is posed in full again.
const UPDATES_PER_SIGHTING: u8 = 8;

#[derive(Debug, Default)]
pub(super) struct Showing(Mutex<Shown>);

/// How a character was last drawn as a figure.
#[derive(Debug, Default)]
pub(super) struct Shown {
    /// The latest, and the one before. A frame holds one while the next is written.
    snapshots: Option<[Snapshot; 2]>,
    /// The latest is of the character's own pose.
    pub is_current: bool,
    /// Pixels to one of its units, or 0 if it was out of view, or endless if it is to be posed in full.
    pub scale: f32,
    pub updates_left: u8,
}

impl Clone for Showing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Showing {
    #[inline]
    pub fn get_mut(&mut self) -> &mut Shown {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Character {
    /// Its latest figure, which it first makes again if it is not `is_good`.
    fn snapshot(&self, shown: &mut Shown, is_good: bool) -> Arc<FigurePose> {
        let [latest, spare] = shown.snapshots.get_or_insert_default();
        if !is_good {
            self.exact_pose().snapshot(self.rig(), latest, spare);
            std::mem::swap(latest, spare);
            shown.is_current = true;
        }
        latest.pose.clone()
    }

    /// If it is being drawn as a figure, makes the next now, while its pose is in the cache.
    pub(crate) fn prepare_figure(&mut self) {
        let shown = self.showing.get_mut();
        if shown.updates_left > 0
            && shown.scale > 0.0
            && let Some([latest, spare]) = &mut shown.snapshots
        {
            let appearance =
                self.shown.map_or(&self.own, |index| &self.overrides[index].appearance);
            self.pose.snapshot(&appearance.rig, latest, spare);
            std::mem::swap(latest, spare);
            shown.is_current = true;
        }
    }

    /// Its figure, for a frame in which `transform` takes its units to the frame's.
    pub(crate) fn figure_for(&self, frame: &Frame, transform: Affine2) -> Arc<FigurePose> {
        let scale = if frame.figures.poses_in_full {
            f32::INFINITY
        } else {
            largest_scale(frame.view.matrix2 * transform.matrix2)
        };
        let shown = &mut *lock(&self.showing.0);
        (shown.scale, shown.updates_left) = (scale, UPDATES_PER_SIGHTING);
        // The last update went by the size that it had before, and a zoom may have outrun that.
        let is_good = shown.is_current
            && (self.lag.distance == 0.0
                || self.lag.distance <= 1.25 * allowance(self.rig(), scale));
        self.snapshot(shown, is_good)
    }

    /// It lies outside a frame that it would have been a figure of.
    pub(crate) fn note_unseen(&self, frame: &Frame) {
        let shown = &mut *lock(&self.showing.0);
        (shown.scale, shown.updates_left) =
            (0.0, if frame.figures.poses_in_full { 0 } else { UPDATES_PER_SIGHTING });
    }

    /// As [`Self::draw`], but it becomes one of [`Frame::figures`], and not an instance for each part. That
    /// costs a small share of the time, and cannot be edited.
    pub fn draw_figure(&self, frame: &mut Frame, transform: Affine2, tag: u32) {
        let pose = self.figure_for(frame, transform);
        frame.add_figure(pose, transform, Self::tag(tag, 0));
    }
}
