//! The appearances for the parts and views that clips switch to.

use super::Character;
use crate::{
    assembly::{Appearance, Assembly},
    catalog::SwitchKey,
    doc::{Id, PlaceSpec, Places, Target},
    rig::Rig,
};
use smallvec::SmallVec;
use std::hash::BuildHasher;

/// Clips' choices of parts and of the view, each by its channel.
pub(crate) type Switches<'a> = SmallVec<[(usize, &'a SwitchKey); 8]>;

#[derive(Clone, Debug)]
pub(super) struct RigOverride {
    /// A hash of the switches.
    key: u64,
    switches: Vec<(usize, SwitchKey)>,
    pub appearance: Appearance,
}

impl Character {
    /// As it is shown, which a clip may change.
    #[inline]
    pub(crate) fn appearance(&self) -> &Appearance {
        self.shown.map_or(&self.own, |index| &self.overrides[index].appearance)
    }

    pub(crate) fn own_appearance(&self) -> &Appearance {
        &self.own
    }

    pub(crate) fn rig(&self) -> &Rig {
        &self.appearance().rig
    }

    pub(super) fn appearances(&self) -> impl Iterator<Item = &Appearance> {
        [&self.own].into_iter().chain(self.overrides.iter().map(|other| &other.appearance))
    }

    pub(super) fn appearances_mut(&mut self) -> impl Iterator<Item = &mut Appearance> {
        [&mut self.own]
            .into_iter()
            .chain(self.overrides.iter_mut().map(|other| &mut other.appearance))
    }

    /// The one that is shown must be among those kept.
    pub(super) fn keep_overrides(&mut self, keep: impl Fn(&Appearance) -> bool) {
        let shown = self.shown.map(|index| self.overrides[index].key);
        self.overrides.retain(|other| keep(&other.appearance));
        self.shown = self.overrides.iter().position(|other| Some(other.key) == shown);
    }

    pub(super) fn forget_overrides(&mut self) {
        self.show(&Switches::new());
        self.overrides.clear();
    }

    /// Shows the parts and the view that clips have switched another to. Their channels agree.
    pub(super) fn show_as(&mut self, other: &Self) {
        if let Some(index) = other.shown {
            self.show(
                &other.overrides[index]
                    .switches
                    .iter()
                    .map(|(channel, key)| (*channel, key))
                    .collect(),
            );
        }
    }

    /// Shows other parts or another view, at rest, and changes none of its choices.
    pub(crate) fn show(&mut self, switches: &Switches) {
        self.switch_to(switches);
        let (appearance, pose) = self.posing();
        pose.rest(&appearance.rig);
    }

    /// The same, but unless those differ from what it shows, its pose stays.
    #[inline]
    pub(crate) fn switch_to(&mut self, switches: &Switches) {
        let wanted = (!switches.is_empty()).then(|| self.override_for(switches));
        if self.shown != wanted {
            // Its lag is of the rig that it leaves.
            self.posing();
            self.shown = wanted;
            let (appearance, pose) = self.posing();
            pose.fit(&appearance.rig);
        }
    }

    fn override_for(&mut self, switches: &Switches) -> usize {
        /// More than a clip has a use for.
        const MOST_KEPT: usize = 256;
        let key = rustc_hash::FxBuildHasher.hash_one(switches);
        if let Some(known) = self.overrides.iter().position(|other| other.key == key) {
            return known;
        }
        if self.overrides.len() == MOST_KEPT {
            self.forget_overrides();
        }
        let appearance = self.switched(switches);
        let switches = switches.iter().map(|(channel, key)| (*channel, (*key).clone())).collect();
        self.overrides.push(RigOverride { key, switches, appearance });
        self.overrides.len() - 1
    }

    fn switched(&self, switches: &Switches) -> Appearance {
        let (catalog, file) = (self.library.catalog(), self.draft().file);
        let (mut places, mut view) = (Places::new(), file.view.as_deref());
        for (channel, SwitchKey { name, .. }) in switches {
            let Some(Target::Place(place, _)) = catalog.targets.get_index(*channel) else {
                view = name.as_deref();
                continue;
            };
            let Some(place) = self.own.find(place).map(|index| &self.own.places[index]) else {
                continue;
            };
            // Races share clips, so a part that this slot lacks is passed over.
            let slot = catalog.index.slots.get(place.slot.as_str());
            if name.as_ref().is_none_or(|name| slot.is_some_and(|slot| slot.get(name).is_some())) {
                let spec = name
                    .clone()
                    .map(|name| PlaceSpec { variant: Some(name), ..PlaceSpec::default() });
                places.insert(Id::new(&place.path), spec);
            }
        }
        match (Assembly {
            switched: Some(&places),
            view,
            ..Assembly::new(&self.library, &self.own.race, &file)
        })
        .run()
        {
            Ok(appearance) => appearance.finished(catalog),
            Err(fault) => {
                self.library.warn(vec![fault.into_warning()]);
                self.own.in_place_of_a_failure()
            }
        }
    }
}
