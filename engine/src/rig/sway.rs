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
        for (place, bone) in
            rig.bones().iter().enumerate().filter(|(_, bone)| bone.is(Bone::SPRUNG))
        {
            let link = &rig.links[place];
            let (Some(spring), Some(middle)) = (&link.spring, link.middle) else { continue };
            self.settle_to(rig, place + 1);
            let (skeleton, placed) = (self.skeleton(rig), self.world[place]);
            let sign = placed.handedness();
            let mut turn = |order: usize, from: Vec2, to: Vec2| {
                swing(Lever { spring, arm: to - from, tip: to, order }) * sign
            };
            if bone.chain != NONE
                && let Some((joints, count)) =
                    skeleton.with_chain(place, &placed, |chain, angles| {
                        (chain.posed_joints(angles), chain.hinge_count())
                    })
            {
                let (bends, mut from) = (self.bends_mut(place), placed.point(joints[1]));
                for hinge in 0..count {
                    let to = placed.point(joints[hinge + 2]);
                    bends[hinge] += turn(hinge, from, to);
                    from = to;
                }
            } else {
                let degrees =
                    turn(0, placed.point(skeleton.pivot(place, &placed)), placed.point(middle));
                let pose = self.rigid_mut(place);
                pose.rotation += degrees * pose.scale.element_product().signum();
            }
        }
        self.settle(rig);
    }
}
