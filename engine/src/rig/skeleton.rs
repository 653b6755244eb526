//! Where each place lies, for a set of poses.

use super::{
    bones::{Bone, Rig, Socket, USUAL},
    pose::Pose,
};
use crate::{
    drawing::{Rect, unit_vector},
    morph::{Bend, Mix, PerHinge},
};
use glam::{Affine2, Mat2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

/// Some places, as bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlaceSet(pub u64);

impl PlaceSet {
    /// The last bit stands for this place and all after it.
    pub const LAST: usize = 63;
    pub const ALL: Self = Self(u64::MAX);

    fn bit(place: usize) -> u64 {
        1 << place.min(Self::LAST)
    }

    pub fn add(&mut self, place: usize) {
        self.0 |= Self::bit(place);
    }

    pub fn has(self, place: usize) -> bool {
        self.0 & Self::bit(place) != 0
    }
}

/// A place as posed: the way from its part's units to the character's. It takes 32 bytes, as
/// [`Affine2`] does with padding.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placed {
    pub matrix: Mat2,
    pub translation: Vec2,
    pub depth: f32,
    shape: Shape,
}

/// Whether a part's joints are where its bone was measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(u32)]
enum Shape {
    #[default]
    AtRest,
    /// Its expressions move them.
    Expressed,
    /// So does its morph, which parts that follow it take.
    Morphed,
}

impl Placed {
    pub(super) fn is_reshaped(&self) -> bool {
        self.shape != Shape::AtRest
    }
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

/// The product of a matrix and a vector is the sum of the two halves of this. Several such add up
/// in one register before that sum is taken.
#[inline(always)]
fn terms(matrix: Mat2, vector: Vec2) -> Vec4 {
    Vec4::from_array(matrix.to_cols_array()) * vector.xxyy()
}

fn rotation(radians: f32) -> Mat2 {
    let x = unit_vector(radians);
    Mat2::from_cols(x, x.perp())
}

#[derive(Clone, Copy)]
pub(crate) struct Skeleton<'a> {
    pub rig: &'a Rig,
    pub(super) bones: &'a [Bone],
    pub poses: &'a [Pose],
    /// The places whose poses may not be at rest, and those of them whose morphs or expressions may not.
    pub(super) moved: PlaceSet,
    pub(super) reshaped: PlaceSet,
    /// The first places, which have been placed already. Empty ones are only stood in for.
    pub(super) known: &'a [Placed],
    pub(super) is_flipped: bool,
}

impl Rig {
    /// `rests` are its own.
    #[inline]
    pub fn at_rest<'a>(&'a self, rests: &'a [Pose]) -> Skeleton<'a> {
        let none = PlaceSet::default();
        Skeleton {
            rig: self,
            bones: self.bones(),
            poses: rests,
            moved: none,
            reshaped: none,
            known: &[],
            is_flipped: false,
        }
    }

    pub fn posed<'a>(&'a self, poses: &'a [Pose]) -> Skeleton<'a> {
        Skeleton { moved: PlaceSet::ALL, reshaped: PlaceSet::ALL, ..self.at_rest(poses) }
    }
}

/// Where a place's part is held, in its parent's units.
struct Hold {
    turn: Mat2,
    joint: Vec2,
    pivot: Vec2,
    shape: Shape,
}

impl Skeleton<'_> {
    /// A part that follows its parent has that one's.
    pub fn morph(&self, mut index: usize) -> Vec2 {
        while self.bones[index].is(Bone::FOLLOWS_PARENT) {
            index = self.rig.sockets[index].parent.into();
        }
        self.poses[index].morph
    }

    pub fn mix(&self, index: usize) -> Option<Mix> {
        self.rig.links[index].mix(self.morph(index), &self.poses[index].expressions)
    }

    /// In its part's units.
    #[inline]
    pub fn pivot(&self, index: usize, placed: &Placed) -> Vec2 {
        if placed.is_reshaped() { self.reshaped_pivot(index) } else { self.bones[index].pivot }
    }

    #[inline(never)]
    fn reshaped_pivot(&self, index: usize) -> Vec2 {
        self.mix(index).map_or(Vec2::ZERO, |mix| self.rig.links[index].pivot.at(&mix))
    }

    /// What the root hangs from. It stays where it was drawn, and flips about its pivot.
    fn above_root(&self) -> Placed {
        let flip = Vec2::new(if self.is_flipped { -1.0 } else { 1.0 }, 1.0);
        let pivot = if self.reshaped.has(0) { self.reshaped_pivot(0) } else { self.bones[0].pivot };
        Placed { matrix: Mat2::from_diagonal(flip), translation: pivot, ..Placed::default() }
    }

    /// A place, wherever its parent is.
    #[inline(always)]
    pub(super) fn place(&self, index: usize, parent: &Placed) -> Placed {
        self.place_bone(index, &self.bones[index], &self.rig.sockets[index], parent)
    }

    #[inline(always)]
    fn place_bone(&self, index: usize, bone: &Bone, socket: &Socket, parent: &Placed) -> Placed {
        let bit = PlaceSet::bit(index);
        let (mut turn, mut joint, mut pivot, mut shape) =
            (socket.turn, bone.joint, bone.pivot, Shape::AtRest);
        if parent.is_reshaped() | bone.is(Bone::CARRIED) | (self.reshaped.0 & bit != 0) {
            Hold { turn, joint, pivot, shape } = self.hold(index, parent);
        }
        let mut matrix = parent.matrix * turn;
        let (mut way, mut depth) = (terms(parent.matrix, joint), parent.depth + socket.z);
        if (self.moved.0 & bit != 0) | bone.is(Bone::POSED_AT_REST) {
            let pose = &self.poses[index];
            let (x, scale) = (unit_vector(pose.rotation.to_radians()), pose.scale.xxyy());
            way += terms(matrix, pose.offset);
            matrix *= Mat2::from_cols_array(
                &(x.xyyx() * scale * Vec4::new(1.0, 1.0, -1.0, 1.0)).to_array(),
            );
            depth += pose.z;
        }
        way -= terms(matrix, pivot);
        Placed { matrix, translation: parent.translation + (way + way.zwzw()).xy(), depth, shape }
    }

    /// Of a place that may morph, or whose parent morphs or bends.
    #[inline(never)]
    fn hold(&self, index: usize, parent: &Placed) -> Hold {
        let (bone, socket, pose) =
            (&self.bones[index], &self.rig.sockets[index], &self.poses[index]);
        let is_morphed = match bone.is(Bone::FOLLOWS_PARENT) {
            true => parent.shape == Shape::Morphed,
            false => self.reshaped.has(index) && pose.morph != bone.morph,
        };
        let shape = match is_morphed {
            true => Shape::Morphed,
            false
                if bone.is(Bone::EXPRESSIVE)
                    && pose.expressions != self.rig.rest_of(bone).expressions =>
            {
                Shape::Expressed
            }
            false => Shape::AtRest,
        };
        let pivot = if shape != Shape::AtRest { self.reshaped_pivot(index) } else { bone.pivot };
        let (above, mut turn, mut joint) = (socket.parent.into(), socket.turn, bone.joint);
        if parent.is_reshaped()
            && let Some(mix) = self.mix(above)
        {
            joint = self.rig.links[index].joint.at(&mix);
        }
        if bone.is(Bone::CARRIED) {
            let shares = self.rig.shares(bone).filter(|_| !parent.is_reshaped());
            let carried = self.with_chain(above, parent, |chain, angles| match shares {
                Some(shares) => chain.turn(joint, shares, angles),
                None => chain.turn(joint, &chain.shares_at(joint), angles),
            });
            if let Some((position, angle)) = carried {
                (turn, joint) =
                    (if angle == 0.0 { turn } else { rotation(angle) * turn }, position);
            }
        }
        Hold { turn, joint, pivot, shape }
    }

    /// Hands `work` a place's bones and the angles that they are bent by. It spares the copy that [`Self::bend`] makes.
    #[inline(always)]
    pub(super) fn with_chain<T>(
        &self,
        index: usize,
        placed: &Placed,
        work: impl FnOnce(&Bend, &PerHinge) -> T,
    ) -> Option<T> {
        let own;
        let (chain, angles) = match self.rig.chain(&self.bones[index]) {
            Some(chain) if !placed.is_reshaped() => {
                (&chain.bend, Bend::radians(&self.poses[index].bends))
            }
            _ => {
                own = self.bend(index, placed)?;
                (&own, own.angles())
            }
        };
        Some(work(chain, &angles))
    }

    /// Where a place's bend takes something that is fixed to its part.
    pub fn carried(&self, index: usize, placed: &Placed, fixed: Affine2) -> Affine2 {
        let Some(bend) = self.bend(index, placed).filter(Bend::is_bent) else { return fixed };
        let (position, angle) = bend.apply(fixed.translation);
        Affine2::from_mat2_translation(rotation(angle) * fixed.matrix2, position)
    }

    /// A place's bones in its part's units, as posed.
    pub fn bend(&self, index: usize, placed: &Placed) -> Option<Bend> {
        let bone = &self.bones[index];
        if bone.is(Bone::SHARES_BEND) {
            let above = self.rig.sockets[index].parent()?;
            let parent = self.placed(above).unplaced();
            let inverse = self.place(index, &parent).transform().inverse();
            return Some(
                self.bend(above, &parent).filter(|_| inverse.is_finite())?.transformed(inverse),
            );
        }
        let mut chain = self.rig.chain(bone)?.bend;
        if placed.is_reshaped() {
            chain = self.rig.links[index].chain_at(&self.mix(index)?);
        }
        Some(chain.by(&self.poses[index].bends))
    }

    /// One place, at the cost of those above it that are not known.
    pub fn placed(&self, index: usize) -> Placed {
        match self.known.get(index) {
            Some(known) if !self.bones[index].is(Bone::EMPTY) => *known,
            _ => self.place(index, &self.above(index)),
        }
    }

    /// What a place hangs from.
    #[inline]
    pub(super) fn above(&self, index: usize) -> Placed {
        match self.rig.sockets[index].parent() {
            Some(parent) => self.known.get(parent).copied().unwrap_or_else(|| self.placed(parent)),
            None => self.above_root(),
        }
    }

    /// Fills in `world` from `first` on. Nothing hangs from an empty place or is drawn on it, so it is passed over.
    pub(super) fn place_from(&self, first: usize, world: &mut [Placed]) {
        let count = world.len();
        let (bones, sockets) = (&self.bones[..count], &self.rig.sockets[..count]);
        if first == 0 {
            world[0] = self.placed(0);
        }
        for index in first.max(1)..count {
            let (bone, socket) = (&bones[index], &sockets[index]);
            if !bone.is(Bone::EMPTY) {
                world[index] =
                    self.place_bone(index, bone, socket, &world[usize::from(socket.parent)]);
            }
        }
    }

    /// Runs `work` on this skeleton with all its places known.
    pub(super) fn with_all<T>(&self, work: impl FnOnce(&Skeleton) -> T) -> T {
        if self.known.len() == self.bones.len() {
            return work(self);
        }
        let mut all = SmallVec::<[Placed; USUAL]>::from_slice(self.known);
        all.resize(self.bones.len(), Placed::default());
        self.place_from(self.known.len(), &mut all);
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
