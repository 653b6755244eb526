//! What each of the catalog's channels moves on one character, and how values get there.

use super::{
    Character, Reach,
    rig::Rig,
    stack::{names_place, split_target},
};
use crate::catalog::{Aspect, Id, Pair, Property, ROOT, Target};
use glam::{Vec2, Vec4};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    None,
    Number(Property),
    Expression(u8),
    Bend(u8),
    /// An index into [`Channels::limbs`], and which of its three numbers.
    Reach(u8, u8),
    /// An index into [`Channels::sliders`].
    Slider(u16),
    Color(u8),
    Flip,
    Switch,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Channel {
    effect: Effect,
    /// For what belongs to no place, a number past them all.
    pub place: u16,
    /// The value that leaves the character at rest.
    pub rest: f32,
}

impl Channel {
    pub fn is_used(&self) -> bool {
        self.effect != Effect::None
    }

    /// Whether values that differ by a whole turn look the same. A soft bend curls, so it is not one.
    pub fn is_rotation(&self) -> bool {
        self.effect == Effect::Number(Property::Rotation)
    }

    /// Whether additive layers multiply it.
    pub fn is_factor(&self) -> bool {
        matches!(
            self.effect,
            Effect::Number(Property::ScaleX | Property::ScaleY | Property::Opacity)
        )
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Channels {
    all: Vec<Channel>,
    /// Each limb's place, its end at rest, and where the bone past that points.
    limbs: Vec<(usize, Vec2, Option<Vec2>)>,
    sliders: Vec<Vec<(usize, Property, Pair)>>,
}

/// A clip's choice of part or view, by its channel.
pub(crate) type Switches<'a> = SmallVec<[(usize, Option<&'a Id>); 8]>;

impl Rig {
    fn is_within(&self, index: usize, names: &[Id]) -> bool {
        std::iter::successors(Some(index), |index| self.links[*index].parent).any(|index| {
            names.iter().any(|name| {
                names_place(name, &self.places[index].node.path) || (index == 0 && &**name == ROOT)
            })
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let mut named = (0..self.places.len())
            .filter(|index| names_place(name, &self.places[*index].node.path));
        match (named.next(), named.next()) {
            (Some(first), second)
                if second.is_none() || self.places[first].node.short_path() == name =>
            {
                Some(first)
            }
            _ => (name == ROOT).then_some(0),
        }
    }
}

impl Channels {
    fn new(character: &Character) -> Self {
        let mut channels = Self::default();
        for target in &character.library.catalog().targets {
            let (effect, place, rest) =
                channels.bind(character, target).unwrap_or((Effect::None, None, 0.0));
            channels.all.push(Channel {
                effect,
                place: place.map_or(u16::MAX, |place| place as u16),
                rest,
            });
        }
        channels
    }

    fn bind(
        &mut self,
        character: &Character,
        target: &Target,
    ) -> Option<(Effect, Option<usize>, f32)> {
        let rig = &*character.rig;
        let (index, aspect) = match target {
            Target::Place(place, aspect) => (rig.find(place)?, aspect),
            Target::View => return Some((Effect::Switch, None, 0.0)),
            Target::Flip => return Some((Effect::Flip, None, 0.0)),
            Target::Color(name, component) => {
                let rest = rig.colors.get(name).map(|color| Vec4::from(*color)).or_else(|| {
                    let mut fields = rig
                        .places
                        .iter()
                        .filter_map(|place| place.part())
                        .flat_map(|part| &part.look.fields);
                    fields.find(|field| *field.color == **name).map(|field| field.base.extend(1.0))
                })?;
                return Some((Effect::Color(*component as u8), None, rest[*component]));
            }
            Target::Slider(name) => {
                let (name, sliders) = (Id::new(name), character.lineage.sliders());
                let moved = sliders
                    .get(&&name)?
                    .iter()
                    .filter_map(|(target, range)| Some((split_target(target).ok()?, *range)));
                let moved: Vec<_> = moved
                    .flat_map(|((place, property), range)| {
                        let places = (0..rig.places.len())
                            .filter(move |index| names_place(place, &rig.places[*index].node.path));
                        places.map(move |index| (index, property, range))
                    })
                    .collect();
                let rest = character.slider(&name)?;
                self.sliders.push(moved);
                return Some((Effect::Slider(self.sliders.len() as u16 - 1), None, rest));
            }
        };
        let (place, pose) = (&rig.places[index], &rig.rests[index]);
        let (effect, rest) = match aspect {
            Aspect::Variant => (Effect::Switch, 0.0),
            Aspect::Number(
                property @ (Property::MorphX | Property::MorphY | Property::Opacity),
            ) => (Effect::Number(*property), pose.get(*property)),
            Aspect::Number(property @ (Property::ScaleX | Property::ScaleY)) => {
                (Effect::Number(*property), 1.0)
            }
            Aspect::Number(property) => (Effect::Number(*property), 0.0),
            Aspect::Expression(name) => {
                let expression =
                    place.part()?.look.expressions.iter().position(|own| **own == **name)?;
                (
                    Effect::Expression(expression.try_into().ok()?),
                    pose.expressions.get(expression as u32),
                )
            }
            Aspect::Bend(name) => (Effect::Bend(place.bones()?.hinge(name)? as u8), 0.0),
            Aspect::Reach(number) => {
                place.part()?;
                let limb =
                    self.limbs.iter().position(|(own, ..)| *own == index).unwrap_or_else(|| {
                        let (end, heading) = rig.at_rest().limb_end(&rig.at_rest().placed(index));
                        self.limbs.push((index, end, heading));
                        self.limbs.len() - 1
                    });
                (Effect::Reach(limb.try_into().ok()?, *number as u8), 0.0)
            }
        };
        Some((effect, Some(index), rest))
    }
}

impl Character {
    /// One for each of the catalog's targets.
    pub(crate) fn channels(&self) -> &[Channel] {
        &self.rig.channels.get_or_init(|| Channels::new(self)).all
    }

    /// The clips that suit it, by the names that it plays them under: those that its race has
    /// its own for, and the others of which it can use most tracks.
    pub fn clips(&self) -> Vec<&str> {
        let catalog = self.library.catalog();
        let races = catalog.races.iter().flat_map(|(_, history)| history);
        let stand_ins = races
            .flat_map(|race| race.value.animations.values())
            .filter_map(|id| catalog.clips.find(id, &mut Vec::new()));
        let stand_ins: rustc_hash::FxHashSet<&str> = stand_ins.map(|(id, _)| id).collect();
        let suits = |clip: &&Arc<crate::catalog::Clip>| {
            let used = clip
                .names
                .iter()
                .filter(|(_, channel)| self.channels()[*channel].is_used())
                .count();
            !stand_ins.contains(clip.id()) && 2 * used > clip.names.len()
        };
        let own = self.lineage.own_clips().map(|(name, _)| &**name);
        own.chain(catalog.clips().filter(suits).map(|clip| clip.id()))
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }

    /// Tells one assembly from another.
    pub(crate) fn rig_id(&self) -> u64 {
        self.rig.id
    }

    /// Whether a place is one of these, or hangs from one.
    pub(crate) fn is_within(&self, index: usize, names: &[Id]) -> bool {
        self.rig.is_within(index, names)
    }

    /// The same for the place whose part a channel chooses.
    pub(crate) fn is_switch_within(&self, channel: usize, names: &[Id]) -> bool {
        let Some(Target::Place(place, _)) = self.library.catalog().targets.get_index(channel)
        else {
            return false;
        };
        self.own_rig.find(place).is_some_and(|index| self.own_rig.is_within(index, names))
    }

    pub(super) fn dye_name(&self, channel: usize) -> &str {
        match self.library.catalog().targets.get_index(channel) {
            Some(Target::Color(name, _)) => name,
            _ => "",
        }
    }

    /// Poses it, from rest, with the values of some channels.
    pub(crate) fn apply_channels(&mut self, values: impl Iterator<Item = (usize, f32)>) {
        self.channels();
        let Some(channels) = self.rig.channels.get() else { return };
        let mut reaches: SmallVec<[[f32; 3]; 8]> =
            SmallVec::from_elem([0.0; 3], channels.limbs.len());
        for (index, value) in values.filter(|(_, value)| value.is_finite()) {
            let Channel { effect, place, rest } = channels.all[index];
            let place = usize::from(place);
            match effect {
                _ if value == rest => {}
                Effect::Number(property @ (Property::ScaleX | Property::ScaleY)) => {
                    *self.poses[place].get_mut(property) *= value
                }
                Effect::Number(
                    property @ (Property::MorphX | Property::MorphY | Property::Opacity),
                ) => *self.poses[place].get_mut(property) = value,
                Effect::Number(property) => *self.poses[place].get_mut(property) += value,
                Effect::Expression(expression) => {
                    self.poses[place].expressions.set(expression.into(), value)
                }
                Effect::Bend(hinge) => self.poses[place].bends[usize::from(hinge)] += value,
                Effect::Reach(limb, number) => {
                    reaches[usize::from(limb)][usize::from(number)] = value
                }
                Effect::Slider(slider) => {
                    for (place, property, range) in &channels.sliders[usize::from(slider)] {
                        *self.poses[*place].get_mut(*property) +=
                            range.at(value.clamp(0.0, 1.0)) - range.at(rest);
                    }
                }
                Effect::Color(component) => {
                    // A colour's four channels lie together.
                    let first = index - usize::from(component);
                    let dye =
                        self.dyes.iter().position(|(own, _)| *own == first).unwrap_or_else(|| {
                            self.dyes.push((
                                first,
                                Vec4::from_array(
                                    [0, 1, 2, 3].map(|at| channels.all[first + at].rest),
                                ),
                            ));
                            self.dyes.len() - 1
                        });
                    self.dyes[dye].1[usize::from(component)] = value.clamp(0.0, 1.0);
                }
                Effect::Flip => self.is_turned = value >= 0.5,
                Effect::None | Effect::Switch => {}
            }
        }
        for (limb, [x, y, weight]) in
            reaches.into_iter().enumerate().filter(|(_, [.., weight])| *weight > 0.0)
        {
            let Some((place, end, heading)) =
                self.rig.channels.get().map(|channels| channels.limbs[limb])
            else {
                continue;
            };
            // The clip's own bend at the end turns the bone past it from where it points at rest.
            let heading = heading.zip(self.rig.limbs[place].end_hinge()).map(|(heading, hinge)| {
                match self.poses[place].bends[hinge] - self.rig.rests[place].bends[hinge] {
                    0.0 => heading,
                    bend => Vec2::from_angle(bend.to_radians() * self.rig.limbs[place].handedness)
                        .rotate(heading),
                }
            });
            self.reach_with(
                place,
                Reach { weight, ..Reach::to(end + Vec2::new(x, y)) },
                false,
                heading,
            );
        }
    }
}
