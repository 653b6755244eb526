//! The joints that springs turn.

use super::{Character, Place};
use crate::catalog::SpringSpec;
use glam::Vec2;

#[derive(Clone, Debug)]
pub(super) struct Sprung {
    place: usize,
    spec: SpringSpec,
    /// What swings, if the part has no bones.
    middle: Vec2,
}

impl Sprung {
    pub fn of((index, place): (usize, &Place)) -> Option<Self> {
        let part = place.part().filter(|_| !place.is_hidden())?;
        Some(Self {
            place: index,
            spec: part.info.file.spring.as_ref()?.value,
            middle: part.look.middle()?,
        })
    }
}

/// One joint with a spring, in the character's units.
pub(crate) struct Lever<'a> {
    pub spec: &'a SpringSpec,
    /// From the joint to the tip.
    pub arm: Vec2,
    pub tip: Vec2,
    /// How many of its part's joints come before it.
    pub order: usize,
}

impl Character {
    pub(crate) fn has_springs(&self) -> bool {
        !self.rig.sprung.is_empty()
    }

    /// Its longer side at rest, roughly.
    pub(crate) fn size(&self) -> f32 {
        *self.rig.size.get_or_init(|| self.rig.at_rest().rough_bounds().size().max_element())
    }

    /// Turns each joint that has a spring by the clockwise degrees that `swing` gives.
    pub(crate) fn sway(&mut self, mut swing: impl FnMut(Lever) -> f32) {
        let mut parent: Option<super::skeleton::Placed> = None;
        for index in 0..self.rig.sprung.len() {
            let (skeleton, Sprung { place, spec, middle }) =
                (self.skeleton(), &self.rig.sprung[index]);
            let above = self.rig.links[*place].parent;
            if parent.map(|parent| parent.index) != above {
                parent = above.map(|above| skeleton.placed(above));
            }
            let placed = skeleton.place(*place, parent.as_ref());
            let sign = placed.transform.matrix2.determinant().signum();
            let mut turn = |order: usize, from: Vec2, to: Vec2| {
                let (arm, tip) =
                    (placed.transform.matrix2 * (to - from), placed.transform.transform_point2(to));
                swing(Lever { spec, arm, tip, order }) * sign
            };
            let bend = self.rig.limbs[*place].has_bones().then(|| skeleton.bend(&placed)).flatten();
            let pose = &mut self.poses[*place];
            match bend {
                Some(bend) => (2..bend.joints().len()).for_each(|tip| {
                    pose.bends[tip - 2] += turn(tip - 2, bend.joint(tip - 1), bend.joint(tip))
                }),
                None => {
                    pose.rotation +=
                        turn(0, placed.pivot, *middle) * pose.scale.element_product().signum()
                }
            }
        }
    }
}
