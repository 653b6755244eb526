//! What each of the catalog's channels moves on a rig, and how values get there.

use super::{bones::Rig, ik::Reach, link::NameKey, pose::Property, state::PoseState};
use crate::{drawing::unit_vector, morph::Bend};
use glam::{Vec2, Vec4};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    None,
    /// The value is added to the pose's number of this index, which may be a bend.
    Add(u8),
    /// It is a factor on a number, or takes its place.
    Multiply(Property),
    Set(Property),
    Expression(u8),
    /// An index into [`Channels::limbs`], and which of its three numbers.
    Reach(u8, u8),
    /// An index into [`Channels::sliders`].
    Slider(u16),
    /// An index into [`Channels::colors`], and which of its four components.
    Color(u16, u8),
    Flip,
    /// A choice of part or view, which takes another rig.
    Switch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Channel {
    pub effect: Effect,
    /// For what belongs to no place, a number past them all.
    pub place: u16,
}

impl Channel {
    pub fn is_used(&self) -> bool {
        self.effect != Effect::None
    }

    /// Whether values that differ by a whole turn look the same. A soft bend curls, so it is not one.
    pub fn is_rotation(&self) -> bool {
        self.effect == Effect::Add(Property::Rotation as u8)
    }

    /// Whether additive layers multiply it.
    pub fn is_factor(&self) -> bool {
        matches!(self.effect, Effect::Multiply(_) | Effect::Set(Property::Opacity))
    }
}

/// One number that a slider moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slide {
    pub place: usize,
    pub property: Property,
    /// The number at 0, and at 1.
    pub range: Vec2,
}

impl Slide {
    pub fn at(&self, share: f32) -> f32 {
        self.range.x * (1.0 - share) + self.range.y * share
    }

    /// Where a slider stands at rest, going by the first of its numbers that tells.
    pub fn at_rest(slides: &[Self], rig: &Rig) -> Option<f32> {
        let share = |slide: &Self| {
            (rig.rest(slide.place).get(slide.property) - slide.range.x)
                / (slide.range.y - slide.range.x)
        };
        slides.iter().map(share).find(|share| share.is_finite())
    }
}

/// It depends on a character's parts and not on its build or colours, so many share one.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Channels {
    pub all: Vec<Channel>,
    /// The places that clips reach with.
    pub limbs: Vec<usize>,
    pub sliders: Vec<Vec<Slide>>,
    /// Each with what stands for it at rest, if the character has no such colour.
    pub colors: Vec<(NameKey, Vec4)>,
}

impl std::hash::Hash for Channels {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.all.hash(state);
    }
}

impl Channels {
    fn color_at_rest(&self, color: u16, rig: &Rig) -> Vec4 {
        let (name, drawn) = self.colors[usize::from(color)];
        rig.tints.color(name).map_or(drawn, Vec4::from)
    }

    /// The value that leaves a rig at rest.
    #[inline]
    pub fn rest(&self, channel: &Channel, rig: &Rig) -> f32 {
        match channel.effect {
            Effect::Multiply(_) => 1.0,
            Effect::Set(property) => rig.rest(channel.place.into()).get(property),
            Effect::Expression(index) => {
                rig.rest(channel.place.into()).expressions.get(index.into())
            }
            Effect::Slider(slider) => {
                Slide::at_rest(&self.sliders[usize::from(slider)], rig).unwrap_or(0.0)
            }
            Effect::Color(color, component) => self.color_at_rest(color, rig)[component.into()],
            _ => 0.0,
        }
    }
}

impl PoseState {
    /// Poses it, from rest, with the values of some channels.
    pub fn apply(
        &mut self,
        rig: &Rig,
        channels: &Channels,
        values: impl Iterator<Item = (usize, f32)>,
    ) {
        // For each limb the x and the y of its target, and its weight.
        let reaches = &mut SmallVec::<[[f32; 3]; 8]>::from_elem([0.0; 3], channels.limbs.len())[..];
        // Most channels only add to a number or aim a limb. The rest wait, so that this loop stays tight.
        let (all, mut others) = (&channels.all[..], SmallVec::<[(&Channel, f32); 32]>::new());
        let (poses, moved) = self.rigid_poses_mut();
        for (index, value) in values {
            let channel = &all[index];
            match channel.effect {
                _ if !value.is_finite() => {}
                Effect::Add(number) => {
                    moved.add(channel.place.into());
                    *poses[usize::from(channel.place)].number_mut(number) += value;
                }
                Effect::Reach(limb, number) => {
                    reaches[usize::from(limb)][usize::from(number)] = value
                }
                Effect::None => {}
                _ => others.push((channel, value)),
            }
        }
        for &(channel, value) in &others {
            self.apply_other(rig, channels, channel, value);
        }
        self.reach_with_clips(rig, channels, reaches);
    }

    fn apply_other(&mut self, rig: &Rig, channels: &Channels, channel: &Channel, value: f32) {
        let place = usize::from(channel.place);
        match channel.effect {
            Effect::Multiply(property) => *self.rigid_mut(place).get_mut(property) *= value,
            Effect::Set(property) => *self.pose_mut(place).get_mut(property) = value,
            Effect::None | Effect::Switch | Effect::Add(_) | Effect::Reach(..) => {}
            _ if value == channels.rest(channel, rig) => {}
            Effect::Expression(index) => self.pose_mut(place).expressions.set(index.into(), value),
            Effect::Slider(slider) => {
                let rest = channels.rest(channel, rig);
                for slide in &channels.sliders[usize::from(slider)] {
                    *self.pose_mut(slide.place).get_mut(slide.property) +=
                        slide.at(value.clamp(0.0, 1.0)) - slide.at(rest);
                }
            }
            Effect::Color(color, component) => {
                let (name, overrides) =
                    (channels.colors[usize::from(color)].0, &mut self.color_overrides);
                let at =
                    overrides.iter().position(|(own, _)| *own == name).unwrap_or(overrides.len());
                if at == overrides.len() {
                    overrides.push((name, channels.color_at_rest(color, rig)));
                }
                overrides[at].1[component.into()] = value.clamp(0.0, 1.0);
            }
            Effect::Flip => self.set_turned(value >= 0.5),
        }
    }

    fn reach_with_clips(&mut self, rig: &Rig, channels: &Channels, reaches: &[[f32; 3]]) {
        for (limb, &[x, y, weight]) in reaches.iter().enumerate() {
            if weight <= 0.0 {
                continue;
            }
            let place = channels.limbs[limb];
            let rest = match rig.chain(&rig.bones()[place]) {
                Some(chain) => chain.limb,
                None => rig.at_rest(&rig.rests()).limb_at_rest(place),
            };
            // The clip's own bend at the end turns the bone past it from where it points at rest.
            let mut heading = (rest.heading != Vec2::ZERO).then_some(rest.heading);
            if let (Some(heading), Some(end @ 1..=Bend::MOST_HINGES)) =
                (&mut heading, rig.links[place].end)
            {
                let degrees = self.poses()[place].bends[end - 1] - rig.rest(place).bends[end - 1];
                if degrees != 0.0 {
                    *heading = unit_vector(degrees.to_radians() * rest.handedness).rotate(*heading);
                }
            }
            let reach = Reach { weight, ..Reach::to(rest.end + Vec2::new(x, y)) };
            self.reach(rig, place, reach, false, heading);
        }
    }
}
