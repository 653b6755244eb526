//! Where each place lies, for a set of poses.

use super::{Place, Pose, rig::Rig};
use crate::morph::{Bend, Mix, Weights};
use glam::{Affine2, Mat2, Vec2};
use smallvec::SmallVec;

/// Enough for most characters, so that placing one allocates nothing.
pub(super) const USUAL: usize = 48;

/// What placing needs of a place, packed apart from its names. Morphs seldom move, so it holds
/// the joints where the rest pose's morph puts them.
#[derive(Clone, Debug)]
pub(super) struct Link {
    pub parent: Option<usize>,
    turn: Mat2,
    z: f32,
    follows_parent: bool,
    /// It was drawn in place on a part that bends, and bends with that.
    shares_bend: bool,
    morph: Vec2,
    expressions: Weights,
    joint: Vec2,
    pivot: Vec2,
    bones: Option<Box<Bend>>,
}

fn mix_of(place: &Place, morph: Vec2, expressions: &Weights) -> Option<Mix> {
    let look = &place.part()?.look;
    Some(look.grid.mix(morph).with_expressions(
        expressions,
        look.grid.cells().len(),
        look.expressions.len(),
    ))
}

fn joint_on(parent: &Place, place: &Place, morph: Vec2, expressions: &Weights) -> Vec2 {
    mix_of(parent, morph, expressions).map_or(Vec2::ZERO, |mix| place.node.joint.position(&mix))
}

pub(super) fn links(places: &[Place]) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::with_capacity(places.len());
    for place in places {
        let parent = place.parent().map(|parent| (&places[parent], &links[parent]));
        let morph = parent
            .filter(|_| place.follows_parent)
            .map_or(place.rest.morph, |(_, link)| link.morph);
        let (mix, look) =
            (mix_of(place, morph, &place.rest.expressions), place.part().map(|part| &part.look));
        let is_in_place =
            look.is_some_and(|look| look.bones.is_none() && look.joint("pivot").is_none());
        let link = Link {
            parent: place.parent(),
            turn: place.turn.matrix2,
            z: place.node.joint.z,
            follows_parent: place.follows_parent,
            shares_bend: place.follows_parent
                && is_in_place
                && parent.is_some_and(|(_, link)| link.bends()),
            morph,
            expressions: place.rest.expressions,
            joint: parent.map_or(Vec2::ZERO, |(parent, link)| {
                joint_on(parent, place, link.morph, &link.expressions)
            }),
            pivot: mix.map_or(Vec2::ZERO, |mix| place.pivot.position(&mix)),
            bones: look.and_then(|look| Some(Box::new(look.bones.as_ref()?.at(&mix?)))),
        };
        links.push(link);
    }
    links
}

impl Link {
    pub fn fetch(&self) -> usize {
        self.bones.as_ref().map_or(usize::from(self.z > self.joint.x), |bones| {
            bones.joints().iter().filter(|joint| joint.position.x > 0.0).count()
        })
    }

    fn bends(&self) -> bool {
        self.bones.is_some() || self.shares_bend
    }
}

/// A place as posed.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub index: usize,
    pub transform: Affine2,
    /// In its part's units.
    pub pivot: Vec2,
    pub morph: Vec2,
    pub depth: f32,
    /// Its part has the shape that its link was measured on.
    is_usual: bool,
}

impl Placed {
    /// The same, with its own units as those that its children are placed in.
    pub fn unplaced(self) -> Self {
        Self { transform: Affine2::IDENTITY, ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Skeleton<'a> {
    pub rig: &'a Rig,
    pub poses: &'a [Pose],
    pub is_flipped: bool,
}

impl Skeleton<'_> {
    pub fn mix(&self, placed: &Placed) -> Option<Mix> {
        mix_of(&self.rig.places[placed.index], placed.morph, &self.poses[placed.index].expressions)
    }

    /// The root is placed in the character's units, and the others wherever their parent is.
    #[inline]
    pub fn place(&self, index: usize, parent: Option<&Placed>) -> Placed {
        let (link, pose) = (&self.rig.links[index], &self.poses[index]);
        let morph =
            parent.filter(|_| link.follows_parent).map_or(pose.morph, |parent| parent.morph);
        let is_usual = morph == link.morph && pose.expressions == link.expressions;
        let depth = parent.map_or(0.0, |parent| parent.depth) + link.z + pose.z;
        let mut placed = Placed {
            index,
            transform: Affine2::IDENTITY,
            pivot: link.pivot,
            morph,
            depth,
            is_usual,
        };
        if let Some(mix) = (!is_usual).then(|| self.mix(&placed)).flatten() {
            placed.pivot = self.rig.places[index].pivot.position(&mix);
        }
        let socket = match parent {
            Some(parent) => parent.transform * self.socket(index, parent),
            // The root stays where it was drawn, and flips about its pivot.
            None => {
                let flip = Vec2::new(if self.is_flipped { -1.0 } else { 1.0 }, 1.0);
                Affine2::from_mat2_translation(Mat2::from_diagonal(flip) * link.turn, placed.pivot)
            }
        };
        let mut own = pose.transform();
        own.translation -= own.matrix2 * placed.pivot;
        placed.transform = socket * own;
        placed
    }

    /// A place's joint, in its parent's units.
    #[inline]
    fn socket(&self, index: usize, parent: &Placed) -> Affine2 {
        let (link, places) = (&self.rig.links[index], &self.rig.places);
        let joint = match parent.is_usual {
            true => link.joint,
            false => joint_on(
                &places[parent.index],
                &places[index],
                parent.morph,
                &self.poses[parent.index].expressions,
            ),
        };
        let is_carried = self.rig.links[parent.index].bends() && !link.shares_bend;
        let socket = Affine2::from_mat2_translation(link.turn, joint);
        if is_carried { self.carried(parent, socket) } else { socket }
    }

    /// Where a place's bend takes something that is fixed to its part.
    pub fn carried(&self, placed: &Placed, fixed: Affine2) -> Affine2 {
        let Some(bend) = self.bend(placed).filter(Bend::is_bent) else { return fixed };
        let (position, angle) = bend.apply(fixed.translation);
        Affine2::from_mat2_translation(Mat2::from_angle(angle) * fixed.matrix2, position)
    }

    /// A place's bones in its part's units, as posed.
    pub fn bend(&self, placed: &Placed) -> Option<Bend> {
        let link = &self.rig.links[placed.index];
        if let Some(parent) = link.parent.filter(|_| link.shares_bend) {
            let parent = self.placed(parent).unplaced();
            let inverse = self.place(placed.index, Some(&parent)).transform.inverse();
            return self
                .bend(&parent)
                .filter(|_| inverse.is_finite())
                .map(|bend| bend.transformed(inverse));
        }
        let bones = match (link.bones.as_deref()?, placed.is_usual) {
            (usual, true) => *usual,
            _ => self.rig.places[placed.index].bones()?.at(&self.mix(placed)?),
        };
        Some(bones.by(&self.poses[placed.index].bends))
    }

    /// One place, at the cost of those above it alone.
    pub fn placed(&self, index: usize) -> Placed {
        match self.rig.links[index].parent {
            Some(parent) => self.place(index, Some(&self.placed(parent))),
            None => self.place(index, None),
        }
    }

    pub fn place_all(&self, transform: Affine2) -> SmallVec<[Placed; USUAL]> {
        let mut all: SmallVec<[Placed; USUAL]> = SmallVec::new();
        for (index, link) in self.rig.links.iter().enumerate() {
            let mut placed = self.place(index, link.parent.map(|parent| &all[parent]));
            if link.parent.is_none() {
                placed.transform = transform * placed.transform;
            }
            all.push(placed);
        }
        all
    }
}
