//! The joints that springs turn.

use super::{
    bones::{Bone, NONE, Rig},
    link::Spring,
    state::PoseState,
};
use glam::Vec2;

/// One joint with a spring, in the character's units.
pub(crate) struct Lever<'a> {
    pub spring: &'a Spring,
    /// From the joint to the tip.
    pub arm: Vec2,
    pub tip: Vec2,
    /// How many of its part's joints come before it.
    pub order: usize,
}

impl PoseState {
    /// Turns each joint that has a spring by the clockwise degrees that `swing` gives. A spring needs
    /// to know where it is, so the world matrices are made on the way.
    pub fn sway(&mut self, rig: &Rig, mut swing: impl FnMut(Lever) -> f32) {
        for (place, bone) in rig.bones.iter().enumerate().filter(|(_, bone)| bone.is(Bone::SPRUNG))
        {
            let link = &rig.links[place];
            let (Some(spring), Some(middle)) = (&link.spring, link.middle) else { continue };
            self.settle_to(rig, place + 1);
            let (skeleton, placed) = (self.skeleton(rig), self.world[place]);
            let mut turn = |order: usize, from: Vec2, to: Vec2| {
                swing(Lever {
                    spring,
                    arm: placed.matrix * (to - from),
                    tip: placed.point(to),
                    order,
                }) * placed.handedness()
            };
            if bone.chain != NONE
                && let Some(bend) = skeleton.bend(place, &placed)
            {
                let (joints, bends) = (bend.posed_joints(), self.bends_mut(place));
                for hinge in 0..bend.joints().len() - 2 {
                    bends[hinge] += turn(hinge, joints[hinge + 1], joints[hinge + 2]);
                }
            } else {
                let degrees = turn(0, skeleton.pivot(place, &placed), middle);
                let pose = self.pose_mut(place);
                pose.rotation += degrees * pose.scale.element_product().signum();
            }
        }
        self.settle(rig);
    }
}
