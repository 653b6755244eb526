//! Lets a figure that is small or unseen go without posing until that would show.
//!
//! Its clips are still mixed in every update, and it keeps the result. So whoever asks for its pose
//! gets the true one, worked out then, and only its picture lags.

use super::Character;
use crate::{
    assembly::Appearance,
    rig::{Drift, Lever, PoseState, Rig},
};
use smallvec::SmallVec;
use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering},
};

/// How far a figure's picture may be from its pose, in its own units, when it is drawn at a scale.
///
/// The larger a figure, the finer the motion that an eye can follow in it. One of 40 px may lag by a
/// pixel at its fastest point, one of 80 px by half of that, and one of 160 px not at all.
pub(super) fn allowance(rig: &Rig, scale: f32) -> f32 {
    let pixels = rig.size() * scale;
    // Even one that is unseen does not lag through a jump, such as a flip.
    if pixels < 160.0 { ((40.0 / pixels).min(1.0) / scale).min(4.0 * rig.size()) } else { 0.0 }
}

#[derive(Debug, Default)]
pub(super) struct Lag {
    drift: Drift,
    /// About how far its pose is from the true one, in its own units. It is 0 only if it is the true one.
    pub distance: f32,
    /// The degrees that its springs last gave.
    sway: SmallVec<[f32; 8]>,
    /// The true one, once it has been asked for.
    exact: OnceLock<Box<PoseState>>,
    /// A game has asked for its joints. Springs feel only the poses that are made, so from then on all are.
    is_watched: AtomicBool,
}

impl Clone for Lag {
    fn clone(&self) -> Self {
        let is_watched = self.is_watched().into();
        Self {
            drift: self.drift.clone(),
            distance: self.distance,
            sway: self.sway.clone(),
            exact: OnceLock::new(),
            is_watched,
        }
    }
}

impl Lag {
    pub fn is_watched(&self) -> bool {
        self.is_watched.load(Ordering::Relaxed)
    }

    fn catch_up(&self, appearance: &Appearance, pose: &mut PoseState) {
        let mut sway = self.sway.iter().copied();
        pose.rest(&appearance.rig);
        pose.apply(&appearance.rig, &appearance.channels, self.drift.values());
        pose.sway(&appearance.rig, |_| sway.next().unwrap_or(0.0));
    }
}

impl Character {
    /// Its true pose.
    #[inline]
    pub(super) fn exact_pose(&self) -> &PoseState {
        if self.lag.distance == 0.0 {
            return &self.pose;
        }
        self.lag.exact.get_or_init(|| {
            let mut pose = Box::new(self.pose.clone());
            self.lag.catch_up(self.appearance(), &mut pose);
            pose
        })
    }

    /// The same, for a game that goes by where its joints are.
    #[inline]
    pub(super) fn watched_pose(&self) -> &PoseState {
        self.watch();
        self.exact_pose()
    }

    pub(super) fn watch(&self) {
        if !self.lag.is_watched() {
            self.lag.is_watched.store(true, Ordering::Relaxed);
        }
    }

    /// The same with its appearance, to change. The next update then poses it afresh.
    #[inline]
    pub(crate) fn posing(&mut self) -> (&Appearance, &mut PoseState) {
        let appearance = self.shown.map_or(&self.own, |index| &self.overrides[index].appearance);
        if std::mem::take(&mut self.lag.distance) > 0.0 {
            self.lag.catch_up(appearance, &mut self.pose);
            self.lag.exact.take();
        }
        self.lag.drift.forget();
        self.showing.get_mut().is_current = false;
        (appearance, &mut self.pose)
    }

    /// Counts an update, and returns how far its pose may then lag, in its own units.
    #[inline]
    pub(crate) fn begin_update(&mut self) -> f32 {
        let shown = self.showing.get_mut();
        shown.updates_left = shown.updates_left.saturating_sub(1);
        let (scale, may_lag) =
            (shown.scale, shown.updates_left > 0 && !*self.lag.is_watched.get_mut());
        if may_lag { allowance(self.rig(), scale) } else { 0.0 }
    }

    /// Poses it from rest with the values of some channels, unless they leave it within an `allowance` of
    /// where it is, which its springs have `swayed` it from as well. Returns whether it did.
    #[inline]
    pub(crate) fn take_values(
        &mut self,
        values: impl ExactSizeIterator<Item = (usize, f32)>,
        allowance: f32,
        swayed: f32,
    ) -> bool {
        let (appearance, lag) = (
            self.shown.map_or(&self.own, |index| &self.overrides[index].appearance),
            &mut self.lag,
        );
        let (rig, channels) = (&appearance.rig, &*appearance.channels);
        lag.exact.take();
        if allowance > 0.0 {
            lag.distance = (lag.drift.follow(rig, channels, values).powi(2) + swayed * swayed)
                .sqrt()
                .max(f32::MIN_POSITIVE);
            if lag.distance < allowance {
                return false;
            }
            self.pose.rest(rig);
            self.pose.apply(rig, channels, lag.drift.values());
            lag.drift.settle();
        } else {
            self.pose.rest(rig);
            self.pose.apply(rig, channels, values);
            lag.drift.forget();
        }
        lag.distance = 0.0;
        self.showing.get_mut().is_current = false;
        true
    }

    /// Follows [`Self::take_values`]. It turns each joint that has a spring by the degrees that `swing` gives,
    /// and makes the world matrices.
    #[inline]
    pub(crate) fn sway(&mut self, mut swing: impl FnMut(Lever) -> f32) {
        let rig = &self.shown.map_or(&self.own, |index| &self.overrides[index].appearance).rig;
        let (may_lag, sway) = (self.showing.get_mut().updates_left > 0, &mut self.lag.sway);
        sway.clear();
        if !rig.has_springs {
            return self.pose.settle(rig);
        }
        self.pose.sway(rig, |lever| {
            let degrees = swing(lever);
            sway.extend(may_lag.then_some(degrees));
            degrees
        });
    }
}
