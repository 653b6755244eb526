//! Finds what each of the catalog's channels moves on one appearance.

use super::{appearance::Appearance, pool::Pool};
use crate::{
    catalog::PartCatalog,
    doc::{Aspect, Target},
    rig::{Channel, Channels, Effect, NameKey, Pose, Property, Slide},
};
use std::sync::Arc;

/// The index of an item in a list, to which it is added if need be.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|own| *own == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Appearance {
    /// Call this again when the catalog has gained targets.
    pub fn bind(&mut self, catalog: &PartCatalog) {
        static POOL: Pool<Channels> = Pool::new();
        let mut channels = Channels::default();
        for target in &catalog.targets {
            let channel = self.bind_target(target, &mut channels);
            channels.all.push(channel.unwrap_or(Channel { effect: Effect::None, place: u16::MAX }));
        }
        self.channels = Arc::new(channels);
        POOL.share(&mut self.channels);
    }

    fn bind_target(&self, target: &Target, channels: &mut Channels) -> Option<Channel> {
        let effect = match target {
            Target::Place(place, aspect) => {
                let place = self.find(place)?;
                return Some(Channel {
                    effect: self.bind_place(place, aspect, channels)?,
                    place: place as u16,
                });
            }
            Target::View => Effect::Switch,
            Target::Flip => Effect::Flip,
            Target::Color(name, component) => {
                let parts = self.places.iter().filter_map(|place| place.part());
                let field =
                    parts.flat_map(|part| &part.look.fields).find(|field| *field.color == **name);
                let key = NameKey::of(name);
                if field.is_none() {
                    self.rig.tints.color(key)?;
                }
                let color = index_in(
                    &mut channels.colors,
                    (key, field.map(|field| field.base).unwrap_or_default().extend(1.0)),
                );
                Effect::Color(color.try_into().ok()?, *component as u8)
            }
            Target::Slider(name) => {
                let slides = self.slides(name);
                Slide::at_rest(&slides, &self.rig)?;
                Effect::Slider(index_in(&mut channels.sliders, slides).try_into().ok()?)
            }
        };
        Some(Channel { effect, place: u16::MAX })
    }

    fn bind_place(&self, index: usize, aspect: &Aspect, channels: &mut Channels) -> Option<Effect> {
        let place = &self.places[index];
        Some(match aspect {
            Aspect::Variant => Effect::Switch,
            Aspect::Number(property) => match property {
                Property::MorphX | Property::MorphY | Property::Opacity => Effect::Set(*property),
                Property::ScaleX | Property::ScaleY => Effect::Multiply(*property),
                Property::Rotation | Property::X | Property::Y | Property::Z => {
                    Effect::Add(*property as u8)
                }
            },
            Aspect::Expression(name) => {
                let expression =
                    place.part()?.look.expressions.iter().position(|own| **own == **name)?;
                Effect::Expression(expression.try_into().ok()?)
            }
            Aspect::Bend(name) => Effect::Add(Pose::FIRST_BEND + place.bones()?.hinge(name)? as u8),
            Aspect::Reach(number) => {
                place.part()?;
                Effect::Reach(index_in(&mut channels.limbs, index).try_into().ok()?, *number as u8)
            }
        })
    }
}
