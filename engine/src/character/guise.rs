//! The rigs for the parts and views that clips switch to.

use super::{Character, channels::Switches, rig::Rig};
use crate::catalog::{Id, PlaceSpec, Places, Target};
use std::{hash::BuildHasher, sync::Arc};

#[derive(Clone, Debug)]
pub(super) struct Guise {
    /// A hash of the switches.
    key: u64,
    switches: Vec<(usize, Option<Id>)>,
    rig: Arc<Rig>,
}

impl Character {
    /// Shows the parts and the view that clips have switched another to. Both are of one library.
    pub(super) fn show_as(&mut self, other: &Self) {
        if let Some(guise) = other.guises.iter().find(|guise| Arc::ptr_eq(&guise.rig, &other.rig)) {
            let switches = guise.switches.iter().map(|(channel, name)| (*channel, name.as_ref()));
            self.show(&switches.collect());
        }
    }
    /// Shows other parts or another view, at rest, and changes none of its choices.
    pub(crate) fn show(&mut self, switches: &Switches) {
        /// More than a clip has a use for.
        const MOST_KEPT: usize = 256;
        if switches.is_empty() {
            return self.rest();
        }
        let key = rustc_hash::FxBuildHasher.hash_one(switches);
        let known = self.guises.iter().position(|guise| guise.key == key).unwrap_or_else(|| {
            let rig = self.guise(switches);
            self.guises.truncate(MOST_KEPT);
            let switches =
                switches.iter().map(|(channel, name)| (*channel, name.cloned())).collect();
            self.guises.push(Guise { key, switches, rig });
            self.guises.len() - 1
        });
        if !Arc::ptr_eq(&self.rig, &self.guises[known].rig) {
            self.rig = self.guises[known].rig.clone();
        }
        self.rest_as_shown();
    }

    fn guise(&self, switches: &Switches) -> Arc<Rig> {
        let (mut places, mut view) = (Places::new(), self.file.view.as_deref());
        for (channel, choice) in switches {
            let Some(Target::Place(place, _)) = self.library.catalog().targets.get_index(*channel)
            else {
                view = choice.map(|view| &**view);
                continue;
            };
            let Some(place) = self.own_rig.find(place).map(|index| &self.own_rig.places[index])
            else {
                continue;
            };
            // Races share clips, so a part that this slot lacks is passed over.
            let slot = self.library.catalog().slots.get(place.slot());
            if choice.is_none_or(|name| {
                slot.is_some_and(|slot| slot.find(name, &mut Vec::new()).is_some())
            }) {
                let spec = choice
                    .map(|name| PlaceSpec { variant: Some(name.clone()), ..PlaceSpec::default() });
                places.insert(Id::new(&place.node.path), spec);
            }
        }
        Self::rig(&self.library, &self.lineage, &self.file, false, (&places, view)).unwrap_or_else(
            |fault| {
                self.library.warn(vec![fault.into_warning()]);
                self.own_rig.clone()
            },
        )
    }
}
