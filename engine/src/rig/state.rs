//! All that changes of a character in a frame.

use super::{
    bones::Rig,
    link::NameKey,
    pose::Pose,
    skeleton::{Moved, Placed, Skeleton},
};
use glam::Vec4;

#[derive(Clone, Debug, Default)]
pub(crate) struct PoseState {
    /// One for each place.
    poses: Vec<Pose>,
    moved: Moved,
    /// The world matrices of the first places. Parents come before their children, so a change to
    /// one place leaves those before it right.
    pub(super) world: Vec<Placed>,
    /// The colours that clips have changed.
    pub color_overrides: Vec<(NameKey, Vec4)>,
    /// It is mirrored by choice, and by a clip.
    is_mirrored: bool,
    is_turned: bool,
}

impl PoseState {
    pub fn new(rig: &Rig, is_mirrored: bool) -> Self {
        let mut state = Self { is_mirrored, ..Self::default() };
        state.fit(rig);
        state.settle(rig);
        state
    }

    /// Puts it at the rest of another rig.
    pub fn fit(&mut self, rig: &Rig) {
        self.poses.clear();
        self.poses.reserve_exact(rig.bones.len());
        self.poses.extend((0..rig.bones.len()).map(|place| *rig.rest(place)));
        self.moved = Moved::default();
        self.rest(rig);
    }

    /// Returns it to the rest of the same rig.
    pub fn rest(&mut self, rig: &Rig) {
        let mut left = std::mem::take(&mut self.moved).0;
        while left != 0 {
            let first = left.trailing_zeros() as usize;
            let end = if first == Moved::LAST { usize::MAX } else { first + 1 };
            for place in first..end.min(self.poses.len()) {
                self.poses[place] = *rig.rest(place);
            }
            // Clears the lowest bit that is set.
            left &= left - 1;
        }
        self.world.clear();
        self.color_overrides.clear();
        self.is_turned = false;
    }

    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    pub fn poses_mut(&mut self) -> &mut [Pose] {
        self.moved = Moved::ALL;
        self.world.clear();
        &mut self.poses
    }

    #[inline]
    pub fn pose_mut(&mut self, place: usize) -> &mut Pose {
        self.moved.add(place);
        self.world.truncate(place);
        &mut self.poses[place]
    }

    /// A place's bends, which move only what hangs from it.
    pub(super) fn bends_mut(&mut self, place: usize) -> &mut [f32] {
        self.moved.add(place);
        self.world.truncate(place + 1);
        &mut self.poses[place].bends
    }

    pub fn is_flipped(&self) -> bool {
        self.is_mirrored != self.is_turned
    }

    pub fn is_turned(&self) -> bool {
        self.is_turned
    }

    pub fn set_turned(&mut self, is_turned: bool) {
        self.is_turned = is_turned;
        self.world.clear();
    }

    pub fn set_mirrored(&mut self, is_mirrored: bool) {
        self.is_mirrored = is_mirrored;
        self.world.clear();
    }

    #[inline]
    pub fn skeleton<'a>(&'a self, rig: &'a Rig) -> Skeleton<'a> {
        Skeleton {
            rig,
            poses: &self.poses,
            moved: self.moved,
            known: &self.world,
            is_flipped: self.is_flipped(),
        }
    }

    /// Makes the world matrices that it lacks.
    pub fn settle(&mut self, rig: &Rig) {
        self.settle_to(rig, rig.bones.len());
    }

    /// The same for this many places.
    pub(super) fn settle_to(&mut self, rig: &Rig, count: usize) {
        self.world.reserve_exact(rig.bones.len() - self.world.len());
        while self.world.len() < count {
            let placed = self.skeleton(rig).place_next();
            self.world.push(placed);
        }
    }
}
