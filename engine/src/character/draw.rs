//! A posed character into a frame.

use super::{Character, Place, Pose};
use crate::{
    drawing::Rect,
    frame::{Frame, Instance},
    morph::Mix,
};
use glam::{Affine2, Vec2};
use smallvec::SmallVec;

/// Enough for most characters, so that drawing one allocates nothing.
const USUAL: usize = 48;

/// A place as posed.
#[derive(Clone, Copy)]
struct Placed {
    transform: Affine2,
    morph: Vec2,
    mix: Option<Mix>,
    depth: f32,
}

fn mix_of(place: &Place, morph: Vec2, pose: &Pose) -> Option<Mix> {
    let look = &place.part()?.look;
    Some(look.grid.mix(morph).with_expressions(
        &pose.expressions,
        look.grid.cells().len(),
        look.expressions.len(),
    ))
}

impl Character {
    fn place_all(&self, transform: Affine2) -> SmallVec<[Placed; USUAL]> {
        let mut all: SmallVec<[Placed; USUAL]> = SmallVec::new();
        for (place, pose) in self.rig.places.iter().zip(&self.poses) {
            let parent = place.parent().map(|parent| all[parent]);
            let morph =
                parent.filter(|_| place.follows_parent).map_or(pose.morph, |parent| parent.morph);
            let mix = mix_of(place, morph, pose);
            let pivot = mix.map_or(Vec2::ZERO, |mix| place.pivot.position(&mix));
            // The root stays where it was drawn, and flips about its pivot.
            let flip = Vec2::new(if self.file.flip { -1.0 } else { 1.0 }, 1.0);
            let transform = match parent.and_then(|parent| {
                Some((parent.transform, place.node.joint.position(&parent.mix?)))
            }) {
                Some((parent, joint)) => parent * place.local(joint, pose, pivot),
                None => {
                    transform
                        * Affine2::from_scale_angle_translation(flip, 0.0, pivot)
                        * place.local(Vec2::ZERO, pose, pivot)
                }
            };
            all.push(Placed {
                transform,
                morph,
                mix,
                depth: parent.map_or(0.0, |parent| parent.depth) + place.node.joint.z + pose.z,
            });
        }
        all
    }

    /// Adds it to a frame, in front of what is there. `transform` takes its root part's units to
    /// the frame's. `tag` is yours, to tell it from others: see [`Self::untag`].
    pub fn draw(&self, frame: &mut Frame, transform: Affine2, tag: u32) {
        let placed = self.place_all(transform);
        let mut order: SmallVec<[(f32, usize); USUAL]> = self
            .rig
            .draws
            .iter()
            .enumerate()
            .map(|(index, draw)| (placed[draw.carrier].depth + draw.z + 0.0, index))
            .collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for draw in order.iter().map(|(_, index)| &self.rig.draws[*index]) {
            let (owner, carrier, pose) =
                (&self.rig.places[draw.owner], &placed[draw.carrier], &self.poses[draw.owner]);
            let tag = Self::tag(tag, draw.owner);
            if let Some((stencil, parent)) = draw.stencil.as_ref().zip(owner.parent()) {
                let (Placed { transform, morph, .. }, expressions) =
                    (placed[parent], self.poses[parent].expressions);
                frame.instances.push(Instance {
                    morph,
                    expressions,
                    transform,
                    is_stencil: true,
                    tag,
                    ..Instance::new(stencil.clone())
                });
            }
            let first_tint = frame.tints.len();
            let instance = Instance {
                morph: if owner.follows_parent { carrier.morph } else { pose.morph },
                expressions: pose.expressions,
                transform: draw.fit.map_or(carrier.transform, |fit| carrier.transform * fit),
                opacity: pose.opacity,
                tints: first_tint..first_tint + draw.tints.len(),
                tag,
                ..Instance::new(draw.artwork.clone())
            };
            frame.tints.extend(draw.tints.iter().map(|colors| match colors[..] {
                [color] => color.into(),
                _ => crate::drawing::Color::from(instance.mix().of(|variant| colors[variant])),
            }));
            frame.instances.push(instance);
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
}
