//! Making a rig, and what follows from its rest poses.

use super::{
    bones::{LimbAtRest, NONE, Rig},
    link::{Draw, Link},
    pose::Pose,
    skeleton::Skeleton,
    tints::Tints,
};
use std::sync::Arc;

impl Skeleton<'_> {
    pub(super) fn limb_at_rest(&self, place: usize) -> LimbAtRest {
        let placed = self.placed(place);
        let (end, heading) = self.limb_end(place, &placed);
        LimbAtRest { end, heading: heading.unwrap_or_default(), handedness: placed.handedness() }
    }
}

impl Rig {
    pub fn new(links: Vec<Arc<Link>>, rests: &[Pose], draws: Vec<Arc<Draw>>, tints: Tints) -> Self {
        let mut rig = Self::unmeasured(links, draws, tints);
        rig.set_rests(rests);
        rig
    }

    pub fn set_rests(&mut self, rests: &[Pose]) {
        self.measure_bones(rests);
        for place in 0..rests.len() {
            if self.bones()[place].chain != NONE {
                self.set_limb(place, self.at_rest(rests).limb_at_rest(place));
            }
        }
    }

    /// Its longer side at rest, roughly.
    #[inline]
    pub fn size(&self) -> f32 {
        *self.size.get_or_init(|| self.at_rest(&self.rests()).rough_bounds().size().max_element())
    }
}
