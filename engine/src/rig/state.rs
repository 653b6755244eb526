//! All that changes of a character in a frame.

use super::{
    bones::Rig,
    link::NameKey,
    pose::Pose,
    skeleton::{PlaceSet, Placed, Skeleton},
};
use glam::Vec4;

#[derive(Clone, Debug, Default)]
pub(crate) struct PoseState {
    /// These two have one for each place.
    poses: Vec<Pose>,
    pub(super) world: Vec<Placed>,
    /// How many of the world matrices are right. Parents come before their children, so a change to
    /// one place leaves those before it alone.
    known: usize,
    /// As in [`Skeleton`].
    moved: PlaceSet,
    reshaped: PlaceSet,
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
        let count = rig.sockets.len();
        self.poses.reserve_exact(count.saturating_sub(self.poses.len()));
        self.poses.resize(count, Pose::PLAIN);
        self.world.reserve_exact(count.saturating_sub(self.world.len()));
        self.world.resize(count, Placed::default());
        self.moved = PlaceSet::ALL;
        self.rest(rig);
    }

    /// Returns it to the rest of the same rig.
    pub fn rest(&mut self, rig: &Rig) {
        let bones = rig.bones();
        // The bits of the places that have one each.
        let mut left = self.moved.0 & !(u64::MAX << bones.len().min(PlaceSet::LAST));
        while left != 0 {
            let place = left.trailing_zeros() as usize;
            self.poses[place] = rig.rest_of(&bones[place]);
            // Clears the lowest bit that is set.
            left &= left - 1;
        }
        if self.moved.has(PlaceSet::LAST) {
            for (pose, bone) in self.poses.iter_mut().zip(bones).skip(PlaceSet::LAST) {
                *pose = rig.rest_of(bone);
            }
        }
        (self.moved, self.reshaped, self.known, self.is_turned) = Default::default();
        self.color_overrides.clear();
    }

    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    pub fn poses_mut(&mut self) -> &mut [Pose] {
        (self.moved, self.reshaped, self.known) = (PlaceSet::ALL, PlaceSet::ALL, 0);
        &mut self.poses
    }

    #[inline]
    pub fn pose_mut(&mut self, place: usize) -> &mut Pose {
        self.reshaped.add(place);
        self.rigid_mut(place)
    }

    /// The same, for a change that leaves its morph and its expressions alone.
    #[inline]
    pub(super) fn rigid_mut(&mut self, place: usize) -> &mut Pose {
        self.moved.add(place);
        self.known = self.known.min(place);
        &mut self.poses[place]
    }

    /// The same for any places, which must be added to the set.
    #[inline]
    pub(super) fn rigid_poses_mut(&mut self) -> (&mut [Pose], &mut PlaceSet) {
        self.known = 0;
        (&mut self.poses, &mut self.moved)
    }

    /// A place's bends, which move only what hangs from it.
    #[inline]
    pub(super) fn bends_mut(&mut self, place: usize) -> &mut crate::morph::PerHinge {
        self.moved.add(place);
        self.known = self.known.min(place + 1);
        &mut self.poses[place].bends
    }

    pub fn is_flipped(&self) -> bool {
        self.is_mirrored != self.is_turned
    }

    pub fn is_turned(&self) -> bool {
        self.is_turned
    }

    pub fn set_turned(&mut self, is_turned: bool) {
        (self.is_turned, self.known) = (is_turned, 0);
    }

    pub fn set_mirrored(&mut self, is_mirrored: bool) {
        (self.is_mirrored, self.known) = (is_mirrored, 0);
    }

    #[inline]
    pub fn skeleton<'a>(&'a self, rig: &'a Rig) -> Skeleton<'a> {
        let known = &self.world[..self.known];
        Skeleton {
            moved: self.moved,
            reshaped: self.reshaped,
            known,
            is_flipped: self.is_flipped(),
            ..rig.at_rest(&self.poses)
        }
    }

    /// Makes the world matrices that it lacks.
    #[inline]
    pub fn settle(&mut self, rig: &Rig) {
        self.settle_to(rig, self.poses.len());
    }

    /// The same for this many places.
    #[inline]
    pub(super) fn settle_to(&mut self, rig: &Rig, count: usize) {
        if self.known < count {
            let skeleton = Skeleton {
                moved: self.moved,
                reshaped: self.reshaped,
                is_flipped: self.is_flipped(),
                ..rig.at_rest(&self.poses)
            };
            skeleton.place_from(self.known, &mut self.world[..count]);
            self.known = count;
        }
    }
}
