//! A posed character into a frame, and where its parts are.

use super::{
    Character,
    rig::Draw,
    skeleton::{Placed, Skeleton, USUAL},
};
use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    drawing::{Color, Rect},
    frame::{Frame, Instance},
    morph::Bend,
    source::normalised,
};
use glam::Affine2;
use smallvec::SmallVec;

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
    pub(super) fn skeleton(&self) -> Skeleton<'_> {
        Skeleton { rig: &self.rig, poses: &self.poses, is_flipped: self.is_flipped() }
    }

    /// Adds it to a frame, in front of what is there. `transform` takes its root part's units to
    /// the frame's. `tag` is yours, to tell it from others: see [`Self::untag`].
    pub fn draw(&self, frame: &mut Frame, transform: Affine2, tag: u32) {
        let skeleton = self.skeleton();
        let placed = skeleton.place_all(transform);
        let depths = self.rig.draws.iter().map(|draw| placed[draw.carrier].depth + draw.z + 0.0);
        let mut order: SmallVec<[(f32, usize); USUAL]> = depths.zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let bend = |frame: &mut Frame, placed: &Placed, fit: Option<Affine2>| {
            let bend = skeleton.bend(placed).filter(Bend::is_bent)?;
            frame.bends.push(fit.map_or(bend, |fit| bend.transformed(fit.inverse())));
            Some(frame.bends.len() as u32 - 1)
        };
        for draw in order.iter().map(|(_, index)| &self.rig.draws[*index]) {
            let (carrier, pose) = (&placed[draw.carrier], &self.poses[draw.owner]);
            let tag = Self::tag(tag, draw.owner);
            if let Some((stencil, parent)) =
                draw.stencil.as_ref().zip(self.rig.links[draw.owner].parent)
            {
                let instance = Instance {
                    morph: placed[parent].morph,
                    expressions: self.poses[parent].expressions,
                    bend: bend(frame, &placed[parent], None),
                    transform: placed[parent].transform,
                    is_stencil: true,
                    tag,
                    ..Instance::new(stencil.clone())
                };
                frame.instances.push(instance);
            }
            let first_tint = frame.tints.len();
            let instance = Instance {
                morph: if draw.follows_carrier { carrier.morph } else { pose.morph },
                expressions: pose.expressions,
                bend: bend(frame, carrier, draw.fit),
                transform: draw.fit.map_or(carrier.transform, |fit| carrier.transform * fit),
                opacity: pose.opacity,
                tints: first_tint..first_tint + draw.tints.len(),
                tag,
                ..Instance::new(draw.artwork.clone())
            };
            frame.tints.extend(draw.tints.iter().map(|colors| match colors[..] {
                [color] => color.into(),
                _ => Color::from(instance.mix().of(|variant| colors[variant])),
            }));
            if !self.dyes.is_empty() {
                self.dye(draw, &instance, &mut frame.tints[first_tint..]);
            }
            frame.instances.push(instance);
        }
    }

    /// Replaces the tints whose colours a clip has changed. A place keeps its own colours.
    fn dye(&self, draw: &Draw, instance: &Instance, tints: &mut [Color]) {
        let place = &self.rig.places[draw.owner];
        let Some(look) = place.part().map(|part| &part.look) else { return };
        for (swatch, tint) in look.layers[draw.layer].swatches.iter().zip(tints) {
            let field = &look.fields[swatch.field];
            let dye =
                self.dyes.iter().find(|(channel, _)| self.dye_name(*channel) == &*field.color);
            if let Some((_, color)) =
                dye.filter(|_| !place.node.merged.spec.colors.contains_key(&field.color))
            {
                *tint = instance.mix().of(|variant| swatch.tint(variant, field, *color)).into();
            }
        }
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
        self.skeleton().rough_bounds()
    }

    /// Where a joint of a place's part lies as now posed, morphed and bent, with its turn and mirroring.
    /// Draw something with this transform to attach it there.
    pub fn joint_transform(&self, place: &str, joint: &str) -> Result<Affine2> {
        let (index, joint) = (self.place_index(place)?, normalised(joint));
        self.joints_of(index).find(|own| own.name == joint).map(|own| own.transform).ok_or_else(
            || {
                let message = Diagnostic::error(format!("`{place}` has no joint `{joint}`"))
                    .of_kind(Fault::UnknownPlace);
                message.suggest(&joint, self.joints_of(index).map(|own| own.name))
            },
        )
    }

    /// Every joint of every part that it shows.
    pub fn joints(&self) -> impl Iterator<Item = PosedJoint<'_>> {
        (0..self.places().len())
            .filter(|index| !self.places()[*index].is_hidden())
            .flat_map(|index| self.joints_of(index))
    }

    fn joints_of(&self, place: usize) -> impl Iterator<Item = PosedJoint<'_>> {
        let (skeleton, own) = (self.skeleton(), &self.places()[place]);
        let placed = skeleton.placed(place);
        let (joints, mix) =
            (own.part().map_or(&[][..], |part| &part.look.joints), skeleton.mix(&placed));
        joints.iter().filter_map(move |joint| {
            let fixed = Affine2::from_translation(joint.position(&mix?)) * joint.turn;
            let bone = own
                .bones()
                .and_then(|bones| bones.joints.iter().position(|bone| bone.name == joint.name));
            Some(PosedJoint {
                place,
                name: &joint.name,
                transform: placed.transform * skeleton.carried(&placed, fixed),
                bone,
            })
        })
    }
}

impl Skeleton<'_> {
    pub fn rough_bounds(&self) -> Rect {
        let placed = self.place_all(Affine2::IDENTITY);
        let bounds = |draw: &Draw| {
            let (reach, carrier) = (draw.artwork.reach(), &placed[draw.carrier]);
            let reach = draw.fit.map_or(reach, |fit| reach.transformed(fit));
            self.bend(carrier)
                .map_or(reach, |bend| bend.reach(reach))
                .transformed(carrier.transform)
        };
        self.rig.draws.iter().map(bounds).fold(Rect::EMPTY, Rect::union)
    }
}
