//! What each of the catalog's channels moves on a rig, and how values get there.

use super::{
    bones::{LimbAtRest, Rig},
    ik::Reach,
    link::NameKey,
    pose::Property,
    state::PoseState,
};
use crate::{drawing::unit_vector, morph::Bend};
use glam::{Vec2, Vec4};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    None,
    /// The value is added to the rest pose's number, is a factor on it, or takes its place.
    Add(Property),
    Multiply(Property),
    Set(Property),
    Expression(u8),
    Bend(u8),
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
        self.effect == Effect::Add(Property::Rotation)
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

    fn limbs_at_rest<'a>(&self, rig: &'a Rig) -> &'a [LimbAtRest] {
        let at_rest = |place: &usize| {
            let placed = rig.at_rest().placed(*place);
            let (end, heading) = rig.at_rest().limb_end(*place, &placed);
            LimbAtRest { end, heading, handedness: placed.handedness() }
        };
        rig.limbs.get_or_init(|| self.limbs.iter().map(at_rest).collect())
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
        let mut reaches: SmallVec<[[f32; 3]; 8]> =
            SmallVec::from_elem([0.0; 3], channels.limbs.len());
        for (index, value) in values.filter(|(_, value)| value.is_finite()) {
            let channel = &channels.all[index];
            let place = usize::from(channel.place);
            match channel.effect {
                Effect::Add(property) => *self.pose_mut(place).get_mut(property) += value,
                Effect::Multiply(property) => *self.pose_mut(place).get_mut(property) *= value,
                Effect::Set(property) => *self.pose_mut(place).get_mut(property) = value,
                Effect::Bend(hinge) => self.pose_mut(place).bends[usize::from(hinge)] += value,
                Effect::Reach(limb, number) => {
                    reaches[usize::from(limb)][usize::from(number)] = value
                }
                Effect::None | Effect::Switch => {}
                _ if value == channels.rest(channel, rig) => {}
                Effect::Expression(index) => {
                    self.pose_mut(place).expressions.set(index.into(), value)
                }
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
                    let at = overrides
                        .iter()
                        .position(|(own, _)| *own == name)
                        .unwrap_or(overrides.len());
                    if at == overrides.len() {
                        overrides.push((name, channels.color_at_rest(color, rig)));
                    }
                    overrides[at].1[component.into()] = value.clamp(0.0, 1.0);
                }
                Effect::Flip => self.set_turned(value >= 0.5),
            }
        }
        for (limb, &[x, y, weight]) in reaches.iter().enumerate() {
            if weight <= 0.0 {
                continue;
            }
            let (place, rest) = (channels.limbs[limb], &channels.limbs_at_rest(rig)[limb]);
            // The clip's own bend at the end turns the bone past it from where it points at rest.
            let mut heading = None;
            if let (Some(at_rest), Some(end @ 1..=Bend::MOST_HINGES)) =
                (rest.heading, rig.links[place].end)
            {
                let degrees = self.poses()[place].bends[end - 1] - rig.rest(place).bends[end - 1];
                heading = Some(unit_vector(degrees.to_radians() * rest.handedness).rotate(at_rest));
            }
            let reach = Reach { weight, ..Reach::to(rest.end + Vec2::new(x, y)) };
            self.reach(rig, place, reach, false, heading);
        }
    }
}
