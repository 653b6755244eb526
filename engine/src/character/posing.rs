//! Posing a character, drawing it, and asking where its parts are.

use super::{
    Character,
    handles::{ExpressionId, JointId, PlaceId},
    overrides::Switches,
};
use crate::{
    diagnostic::Result,
    drawing::Rect,
    frame::Frame,
    part::Joint,
    rig::{Channels, Pose, Reach, Skeleton},
};
use glam::{Affine2, Vec2};

/// A joint of a posed character.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PosedJoint<'a> {
    /// The index of the place whose part has it.
    pub place: usize,
    /// Its name.
    pub name: &'a str,
    /// From its own units to the character's.
    pub transform: Affine2,
    /// Its index in the part's chain of bones, if it is in that.
    pub bone: Option<usize>,
}

impl Character {
    fn skeleton(&self) -> Skeleton<'_> {
        self.watched_pose().skeleton(self.rig())
    }

    /// What each of the catalog's channels moves on it as it is shown.
    pub(crate) fn channels(&self) -> &Channels {
        &self.appearance().channels
    }

    /// Makes its world matrices, so that drawing it and asking for joints only read them.
    pub(crate) fn settle(&mut self) {
        let (appearance, pose) = self.posing();
        pose.settle(&appearance.rig);
    }

    /// Whether it is mirrored, as now posed.
    pub fn is_flipped(&self) -> bool {
        self.pose.is_flipped()
    }

    /// The pose of each place, in the order of [`Self::places`].
    pub fn poses(&self) -> &[Pose] {
        self.watched_pose().poses()
    }

    /// The same, to change.
    pub fn poses_mut(&mut self) -> &mut [Pose] {
        self.posing().1.poses_mut()
    }

    /// The pose of one place.
    pub fn pose_mut(&mut self, place: &str) -> Result<&mut Pose> {
        let index = self.place_index(place)?;
        Ok(self.posing().1.pose_mut(index))
    }

    /// The same by its id, if it has that place.
    pub fn pose_at(&mut self, place: PlaceId) -> Option<&mut Pose> {
        let index = self.index_of(place)?;
        Some(self.posing().1.pose_mut(index))
    }

    /// Poses a place with an expression, from 0 to 1. A part shows its four strongest.
    pub fn express(&mut self, place: &str, expression: &str, weight: f32) -> Result<()> {
        self.express_at(self.expression_id(place, expression)?, weight);
        Ok(())
    }

    /// The same by its id. It says whether it has that expression.
    pub fn express_at(&mut self, id: ExpressionId, weight: f32) -> bool {
        if let Some(place) = self.index_of(id.place)
            && let Some(part) = self.appearance().places[place].part()
            && let Some(index) =
                part.look.expression_keys.iter().position(|key| *key == id.expression)
        {
            self.posing().1.pose_mut(place).expressions.set(index as u32, weight);
            return true;
        }
        false
    }

    /// Returns every place to its rest pose, and undoes all else that a clip has shown.
    pub fn rest(&mut self) {
        self.show(&Switches::new());
        self.settle();
    }

    /// Turns its head and eyes toward a point in its own units, by a weight from 0 to 1. Call it
    /// after animating.
    pub fn look_at(&mut self, target: Vec2, weight: f32) {
        let (appearance, pose) = self.posing();
        pose.look_at(&appearance.rig, target, weight);
    }

    /// Poses a limb so that its end is on the target, or straight toward one that is out of reach.
    pub fn reach(&mut self, place: &str, reach: Reach) -> Result<()> {
        self.reach_at(self.place_id(place)?, reach);
        Ok(())
    }

    /// The same by its id. It says whether it has that place.
    pub fn reach_at(&mut self, place: PlaceId, reach: Reach) -> bool {
        let Some(index) = self.index_of(place) else { return false };
        let (appearance, pose) = self.posing();
        pose.reach(&appearance.rig, index, reach, pose.is_flipped(), None);
        true
    }

    /// Where a limb ends as now posed, in the character's units.
    pub fn limb_end(&self, place: &str) -> Result<Vec2> {
        Ok(self.end_of(self.place_index(place)?))
    }

    /// The same by its id, if it has that place.
    pub fn limb_end_at(&self, place: PlaceId) -> Option<Vec2> {
        Some(self.end_of(self.index_of(place)?))
    }

    fn end_of(&self, place: usize) -> Vec2 {
        self.skeleton().limb_end(place, &self.skeleton().placed(place)).0
    }

    /// Where a joint of a place's part lies as now posed, morphed and bent, with its turn and mirroring.
    /// Draw something with this transform to attach it there.
    pub fn joint_transform(&self, place: &str, joint: &str) -> Result<Affine2> {
        Ok(self.joint_at(self.joint_id(place, joint)?).unwrap_or_default())
    }

    /// The same by its id, if it has that joint.
    pub fn joint_at(&self, id: JointId) -> Option<Affine2> {
        let place = self.index_of(id.place)?;
        let joint = self.appearance().places[place]
            .part()?
            .look
            .joints
            .iter()
            .find(|joint| joint.key == id.joint)?;
        self.transform_of(place, joint)
    }

    fn transform_of(&self, place: usize, joint: &Joint) -> Option<Affine2> {
        let skeleton = self.skeleton();
        let (placed, position) = (skeleton.placed(place), joint.position(&skeleton.mix(place)?));
        Some(
            placed.transform()
                * skeleton.carried(
                    place,
                    &placed,
                    Affine2::from_translation(position) * joint.turn,
                ),
        )
    }

    /// Every joint of every part that it shows.
    pub fn joints(&self) -> impl Iterator<Item = PosedJoint<'_>> {
        let shown =
            self.appearance().places.iter().enumerate().filter(|(_, place)| !place.is_hidden);
        shown.flat_map(move |(index, place)| {
            place.part().into_iter().flat_map(|part| &part.look.joints).filter_map(move |joint| {
                let bone = place
                    .bones()
                    .and_then(|bones| bones.joints.iter().position(|bone| bone.key == joint.key));
                Some(PosedJoint {
                    place: index,
                    name: &joint.name,
                    transform: self.transform_of(index, joint)?,
                    bone,
                })
            })
        })
    }

    /// Adds it to a frame, in front of what is there. `transform` takes its root part's units to
    /// the frame's. `tag` is yours, to tell it from others: see [`Self::untag`].
    pub fn draw(&self, frame: &mut Frame, transform: Affine2, tag: u32) {
        self.exact_pose().draw(self.rig(), frame, transform, Self::tag(tag, 0));
    }

    /// The tag of the instances that [`Self::draw`] makes for a place, by its index.
    pub fn tag(tag: u32, place: usize) -> u64 {
        u64::from(tag) << 32 | place as u64
    }

    /// The tag that a character was drawn with, and the index of the place, from a hit's tag.
    pub fn untag(tag: u64) -> (u32, usize) {
        ((tag >> 32) as u32, tag as u32 as usize)
    }

    /// The bounds of what it paints as now posed, in its root part's units.
    pub fn bounds(&self) -> Rect {
        let mut frame = Frame::default();
        self.draw(&mut frame, Affine2::IDENTITY, 0);
        frame.bounds()
    }

    /// Bounds that hold what it paints as now posed. They are looser than [`Self::bounds`], and
    /// cheap enough to take in every frame.
    pub fn rough_bounds(&self) -> Rect {
        self.exact_pose().skeleton(self.rig()).rough_bounds()
    }
}
