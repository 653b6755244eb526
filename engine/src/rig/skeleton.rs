//! Where each place lies, for a set of poses.

use super::{
    bones::{Bone, Rig, USUAL},
    pose::Pose,
};
use crate::{
    drawing::{Rect, unit_vector},
    morph::{Bend, Mix},
};
use glam::{Affine2, Mat2, Vec2};
use smallvec::SmallVec;

/// The places whose poses may not be at rest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moved(pub u64);

impl Moved {
    /// The last bit stands for this place and all after it.
    pub const LAST: usize = 63;
    pub const ALL: Self = Self(u64::MAX);

    pub fn add(&mut self, place: usize) {
        self.0 |= 1 << place.min(Self::LAST);
    }

    pub fn has(self, place: usize) -> bool {
        self.0 >> place.min(Self::LAST) & 1 == 1
    }
}

/// A place as posed: the way from its part's units to the character's. It takes 32 bytes, as
/// [`Affine2`] does with padding.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placed {
    pub matrix: Mat2,
    pub translation: Vec2,
    pub depth: f32,
    /// Its morph is not the one at rest.
    is_morphed: bool,
    /// Its joints may not be where its bone was measured.
    is_reshaped: bool,
}

impl Placed {
    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(self.matrix, self.translation)
    }

    pub fn point(&self, point: Vec2) -> Vec2 {
        self.matrix * point + self.translation
    }

    /// -1 if it is mirrored.
    pub(super) fn handedness(&self) -> f32 {
        1f32.copysign(self.matrix.determinant())
    }

    /// The same, with its own units as those that its children are placed in.
    pub(super) fn unplaced(self) -> Self {
        Self { matrix: Mat2::IDENTITY, translation: Vec2::ZERO, ..self }
    }
}

fn rotation(radians: f32) -> Mat2 {
    let x = unit_vector(radians);
    Mat2::from_cols(x, x.perp())
}

#[derive(Clone, Copy)]
pub(crate) struct Skeleton<'a> {
    pub rig: &'a Rig,
    /// Only those that have `moved` are read.
    pub(super) poses: &'a [Pose],
    pub(super) moved: Moved,
    /// The first places, which have been placed already. Empty ones are only stood in for.
    pub(super) known: &'a [Placed],
    pub(super) is_flipped: bool,
}

impl Rig {
    pub fn at_rest(&self) -> Skeleton<'_> {
        Skeleton { rig: self, poses: &[], moved: Moved::default(), known: &[], is_flipped: false }
    }

    pub fn posed<'a>(&'a self, poses: &'a [Pose]) -> Skeleton<'a> {
        Skeleton { poses, moved: Moved::ALL, ..self.at_rest() }
    }

    /// Its longer side at rest, roughly.
    pub fn size(&self) -> f32 {
        *self.size.get_or_init(|| self.at_rest().rough_bounds().size().max_element())
    }
}

impl Skeleton<'_> {
    #[inline]
    pub fn pose(&self, index: usize) -> &Pose {
        if self.moved.has(index) { &self.poses[index] } else { self.rig.rest(index) }
    }

    /// A part that follows its parent has that one's.
    pub fn morph(&self, mut index: usize) -> Vec2 {
        while self.rig.bones[index].is(Bone::FOLLOWS_PARENT) {
            index = self.rig.bones[index].parent.into();
        }
        self.pose(index).morph
    }

    pub fn mix(&self, index: usize) -> Option<Mix> {
        self.rig.links[index].mix(self.morph(index), &self.pose(index).expressions)
    }

    /// In its part's units.
    #[inline]
    pub fn pivot(&self, index: usize, placed: &Placed) -> Vec2 {
        if placed.is_reshaped
            && let Some(mix) = self.mix(index)
        {
            return self.rig.links[index].pivot.at(&mix);
        }
        self.rig.bones[index].pivot
    }

    /// The root is placed in the character's units, and the others wherever their parent is.
    #[inline(always)]
    pub(super) fn place(&self, index: usize, parent: Option<&Placed>) -> Placed {
        let (bone, is_moved) = (&self.rig.bones[index], self.moved.has(index));
        let (mut turn, mut joint) = (Mat2::from_cols_array(&bone.turn), bone.joint);
        let mut own = Placed { depth: bone.z, ..Placed::default() };
        own.is_morphed =
            bone.is(Bone::FOLLOWS_PARENT) && parent.is_some_and(|parent| parent.is_morphed);
        if is_moved {
            let (pose, rest) = (&self.poses[index], self.rig.rest(index));
            own.is_morphed |= !bone.is(Bone::FOLLOWS_PARENT) && pose.morph != rest.morph;
            own.is_reshaped = bone.is(Bone::EXPRESSIVE) && pose.expressions != rest.expressions;
        }
        own.is_reshaped |= own.is_morphed;
        let pivot = self.pivot(index, &own);

        if let Some(parent) = parent {
            if parent.is_reshaped || bone.is(Bone::CARRIED) {
                (turn, joint) = self.socket(index, parent);
            }
            (own.matrix, own.translation) = (parent.matrix * turn, parent.point(joint));
            own.depth += parent.depth;
        } else {
            // The root stays where it was drawn, and flips about its pivot.
            let flip = Vec2::new(if self.is_flipped { -1.0 } else { 1.0 }, 1.0);
            (own.matrix, own.translation) = (Mat2::from_diagonal(flip) * turn, pivot);
        }

        if is_moved || bone.is(Bone::POSED_AT_REST) {
            let pose = self.pose(index);
            let x = unit_vector(pose.rotation.to_radians());
            own.translation = own.point(pose.offset);
            own.matrix *= Mat2::from_cols(x * pose.scale.x, x.perp() * pose.scale.y);
            own.depth += pose.z;
        }
        own.translation -= own.matrix * pivot;
        own
    }

    /// The turn and the position of a place's joint, on a parent that morphs or bends.
    fn socket(&self, index: usize, parent: &Placed) -> (Mat2, Vec2) {
        let bone = &self.rig.bones[index];
        let (above, turn, mut joint) =
            (bone.parent.into(), Mat2::from_cols_array(&bone.turn), bone.joint);
        if parent.is_reshaped
            && let Some(mix) = self.mix(above)
        {
            joint = self.rig.links[index].joint.at(&mix);
        }
        if bone.is(Bone::CARRIED)
            && let Some(bend) = self.bend(above, parent).filter(Bend::is_bent)
        {
            let (position, angle) = match self.rig.shares.get(usize::from(bone.shares)) {
                Some(shares) if !parent.is_reshaped => bend.turn(joint, shares),
                _ => bend.apply(joint),
            };
            return (rotation(angle) * turn, position);
        }
        (turn, joint)
    }

    /// Where a place's bend takes something that is fixed to its part.
    pub fn carried(&self, index: usize, placed: &Placed, fixed: Affine2) -> Affine2 {
        let Some(bend) = self.bend(index, placed).filter(Bend::is_bent) else { return fixed };
        let (position, angle) = bend.apply(fixed.translation);
        Affine2::from_mat2_translation(rotation(angle) * fixed.matrix2, position)
    }

    /// A place's bones in its part's units, as posed.
    #[inline]
    pub fn bend(&self, index: usize, placed: &Placed) -> Option<Bend> {
        let bone = &self.rig.bones[index];
        if bone.is(Bone::SHARES_BEND) {
            return self.shared_bend(index);
        }
        let mut chain = *self.rig.chains.get(usize::from(bone.chain))?;
        if placed.is_reshaped {
            chain = self.rig.links[index].chain_at(&self.mix(index)?);
        }
        Some(chain.by(&self.pose(index).bends))
    }

    fn shared_bend(&self, index: usize) -> Option<Bend> {
        let above = self.rig.bones[index].parent()?;
        let parent = self.placed(above).unplaced();
        let inverse = self.place(index, Some(&parent)).transform().inverse();
        Some(self.bend(above, &parent).filter(|_| inverse.is_finite())?.transformed(inverse))
    }

    /// One place, at the cost of those above it that are not known.
    pub fn placed(&self, index: usize) -> Placed {
        let bone = &self.rig.bones[index];
        match self.known.get(index) {
            Some(known) if !bone.is(Bone::EMPTY) => *known,
            _ => self.place(index, bone.parent().map(|parent| self.placed(parent)).as_ref()),
        }
    }

    /// The place that comes after the known ones. Nothing hangs from an empty one, or is drawn on it.
    #[inline(always)]
    pub(super) fn place_next(&self) -> Placed {
        let bone = &self.rig.bones[self.known.len()];
        if bone.is(Bone::EMPTY) {
            return Placed::default();
        }
        self.place(self.known.len(), self.known.get(usize::from(bone.parent)))
    }

    /// Runs `work` on this skeleton with all its places known.
    pub(super) fn with_all<T>(&self, work: impl FnOnce(&Skeleton) -> T) -> T {
        if self.known.len() == self.rig.bones.len() {
            return work(self);
        }
        let mut all = SmallVec::<[Placed; USUAL]>::from_slice(self.known);
        while all.len() < self.rig.bones.len() {
            all.push(Skeleton { known: &all, ..*self }.place_next());
        }
        work(&Skeleton { known: &all, ..*self })
    }

    pub fn rough_bounds(&self) -> Rect {
        self.with_all(|skeleton| {
            let mut whole = Rect::EMPTY;
            for draw in self.rig.draws.iter() {
                let (mut bounds, carrier) = (draw.artwork.reach(), &skeleton.known[draw.carrier]);
                if let Some(fit) = draw.fit {
                    bounds = bounds.transformed(fit);
                }
                if let Some(bend) = skeleton.bend(draw.carrier, carrier) {
                    bounds = bend.reach(bounds);
                }
                whole = whole.union(bounds.transformed(carrier.transform()));
            }
            whole
        })
    }
}
