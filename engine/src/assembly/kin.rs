//! Which parts are meant for a race, and so may be drawn for its random members.

use super::{place::PlaceInfo, race::ResolvedRace};
use crate::{
    catalog::{PartCatalog, PartInfo, Role},
    doc::{Id, RandomRule},
};
use std::sync::Arc;

pub(super) struct Kin<'a> {
    catalog: &'a PartCatalog,
    /// The race, and those that it extends.
    races: Vec<&'a str>,
    /// The mods that they are from. `None` is the base game.
    owners: Vec<Option<&'a str>>,
}

impl<'a> Kin<'a> {
    pub fn of(catalog: &'a PartCatalog, race: &ResolvedRace) -> Self {
        let mut kin = Self { catalog, races: Vec::new(), owners: Vec::new() };
        for (id, history) in catalog.histories.races.iter() {
            let is_in_lineage = |file| race.files.iter().any(|own| Arc::ptr_eq(own, file));
            if history.iter().any(|definition| is_in_lineage(&definition.value)) {
                kin.races.push(id);
                kin.owners
                    .extend(history.iter().map(|definition| definition.origin.owner.as_deref()));
            }
        }
        kin
    }

    /// The races that a part's tags or its variant name.
    fn races_named_by(&self, part: &'a PartInfo) -> impl Iterator<Item = &'a str> + use<'a> {
        let races = &self.catalog.histories.races;
        let names = part.file.tags.iter().chain(&part.file.variant);
        names.filter_map(|name| Some(races.entry(name)?.0))
    }

    /// Whether a race that came with a part, and is no kin, is built with it.
    fn is_anothers(&self, part: &PartInfo) -> bool {
        let is_it = |found: Option<(&str, &Arc<PartInfo>)>| {
            found.is_some_and(|(_, info)| info.id() == part.id())
        };
        let variants = part.slot().and_then(|slot| self.catalog.index.slots.get(slot));
        let others = self.catalog.histories.races.iter().filter(|(id, _)| !self.races.contains(id));
        let files = others
            .flat_map(|(_, history)| history)
            .filter(|definition| definition.origin.owner == part.owner);
        files.flat_map(|definition| definition.value.parts.values().flatten()).any(|spec| {
            let by_variant = |name: &Id| is_it(variants.and_then(|table| table.entry(name)));
            spec.variant.as_ref().is_some_and(by_variant)
                || spec.part.as_ref().is_some_and(|id| is_it(self.catalog.parts.entry(id)))
        })
    }

    fn brings_a_race(&self, owner: Option<&str>) -> bool {
        let mut origins = self
            .catalog
            .histories
            .races
            .iter()
            .flat_map(|(_, history)| history)
            .map(|definition| &definition.origin);
        origins.any(|origin| origin.role == Role::Adds && origin.owner.as_deref() == owner)
    }

    /// Whether a part may be drawn for a place, which holds the race's own.
    pub fn suits(
        &self,
        part: &'a PartInfo,
        place: &'a PlaceInfo,
        rule: Option<&RandomRule>,
    ) -> bool {
        let usual = place.part().map(|usual| &*usual.info);
        let is_asked_for = rule.is_some_and(|rule| {
            rule.tags.iter().any(|tag| part.file.tags.contains(tag))
                || rule.weights.keys().any(|name| [part.variant(), part.id()].contains(&&**name))
        });
        if is_asked_for || usual.is_some_and(|usual| usual.id() == part.id()) {
            return true;
        }
        let mut races = self.races_named_by(part).peekable();
        if races.peek().is_some() {
            let is_lender =
                |race| usual.is_some_and(|usual| self.races_named_by(usual).any(|own| own == race));
            return races.any(|race| self.races.contains(&race) || is_lender(race));
        }
        let owner = part.mod_id();
        if rule.is_some() {
            return owner.is_none() || !self.is_anothers(part);
        }
        let home = usual.and_then(PartInfo::mod_id);
        let adds_to_home = match (owner, home) {
            (Some(owner), Some(home)) => self.catalog.builds_on(owner, home),
            (Some(_), None) => !self.brings_a_race(owner),
            (None, _) => false,
        };
        (owner == home || self.owners.contains(&owner) || adds_to_home) && !self.is_anothers(part)
    }
}
