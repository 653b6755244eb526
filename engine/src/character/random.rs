//! Random characters, by a race's `random` rules.

use super::{Character, Lineage, kin::Kin, load::with_race, stack::names_place};
use crate::{
    catalog::{
        CharacterFile, ColorSpec, Id, Number, PartInfo, PlaceSpec, Property, RandomRule, Typed,
        lay_over,
    },
    diagnostic::{Fault, Result},
    part::Library,
};
use rustc_hash::FxHashSet;

/// Nothing, or else a place's new keys, or `None` to empty it.
type Change = Option<Option<PlaceSpec>>;

/// A number from 0 up to 1. Each question has its own, so that a new mod's hat changes nobody's hair.
fn roll(seed: u64, question: [&str; 2]) -> f32 {
    let hash = twox_hash::XxHash64::oneshot(seed, question.join("\0").as_bytes());
    (hash >> 40) as f32 / (1 << 24) as f32
}

/// Few enough digits to read in a save.
fn tidy(value: f32) -> Number {
    Number((value * 1000.0).round() / 1000.0)
}

impl Character {
    /// A random member of a race. The same seed and catalog give the same one on every platform.
    pub fn random(library: &Library, race: &str, seed: u64) -> Result<Self> {
        with_race(library, (&Id::new(race), None), |lineage| {
            Self::random_of(library, lineage, seed)
        })
    }

    fn random_of(library: &Library, lineage: Lineage, seed: u64) -> Result<Self> {
        let race = &lineage.id;
        let file = CharacterFile { race: Some(Id::new(race)), ..CharacterFile::default() };
        let mut character = Self::assemble(library, lineage.clone(), file, true)?;
        let rules: Vec<(&Id, &RandomRule)> =
            lineage.races.iter().flat_map(|race| &race.random).collect();
        let catalog = library.catalog();
        if let Some((key, _)) = rules.iter().find(|(key, _)| {
            character.place_index(key).is_err_and(|fault| fault.fault == Fault::UnknownPlace)
                && !catalog.joint_names.contains(&***key)
        }) {
            let message = key
                .error(format!("race `{race}` has no place `{key}`"))
                .of_kind(Fault::UnknownPlace);
            return Err(message.suggest(key, character.places().iter().map(|place| place.name())));
        }

        let mut file = character.file.clone();
        for (name, color) in lineage.colors() {
            if let Some((_, palette)) = catalog.palette_of(&color, &mut Vec::new())? {
                let index = (roll(seed, ["color", &name]) * palette.len() as f32) as usize;
                file.colors.insert(
                    name,
                    Typed::new(ColorSpec::Value(palette[index.min(palette.len() - 1)])),
                );
            }
        }
        file.sliders.extend(
            lineage
                .sliders()
                .into_keys()
                .map(|name| (name.clone(), tidy(roll(seed, ["slider", name])))),
        );

        // A part brings its own joints, so places are settled a level at a time.
        let mut settled = FxHashSet::default();
        loop {
            let places = character.places();
            let is_ready = |index: &usize| {
                !settled.contains(&places[*index].node.path)
                    && places[*index]
                        .parent()
                        .is_none_or(|parent| settled.contains(&places[parent].node.path))
            };
            let ready: Vec<usize> = (0..places.len()).filter(is_ready).collect();
            if ready.is_empty() {
                return Ok(character);
            }
            for index in ready {
                let path = &places[index].node.path;
                settled.insert(path.clone());
                if let Some(change) = character.settle(index, &rules, seed)? {
                    lay_over(&mut file.parts, Id::new(places[index].node.short_path()), change);
                }
            }
            character.edit(|own| own.clone_from(&file))?;
        }
    }

    /// What to lay over a place, by its own rule or by that of the place that it is the `same_as`.
    fn settle(&self, index: usize, rules: &[(&Id, &RandomRule)], seed: u64) -> Result<Change> {
        let rule_of = |index: usize| {
            rules
                .iter()
                .rev()
                .find(|(key, _)| names_place(key, &self.places()[index].node.path))
                .copied()
        };
        let Some(other) = rule_of(index).and_then(|(_, rule)| rule.same_as.as_ref()) else {
            return self.choose(index, rule_of(index), seed);
        };
        let model =
            self.place_index(other).map_err(|fault| fault.near(other.0.location().as_ref()))?;
        let mut change = self.choose(model, rule_of(model), seed)?;
        if let Some(Some(spec)) = &mut change {
            let catalog = self.library.catalog();
            let variant =
                spec.part.as_ref().and_then(|id| catalog.part(id)).map(|part| part.variant());
            let twin = catalog
                .parts_in(self.places()[index].slot())
                .find(|part| Some(part.variant()) == variant);
            spec.part = twin.map(|part| Id::new(part.id()));
        }
        Ok(change)
    }

    /// What to lay over a place, if anything. Without a rule, a filled place takes any part that is
    /// meant for the race, and places of one slot take the same, as a pair of arms should.
    fn choose(&self, index: usize, rule: Option<(&Id, &RandomRule)>, seed: u64) -> Result<Change> {
        let place = &self.places()[index];
        if rule.is_none() && place.part().is_none() {
            return Ok(None);
        }
        let (usual, stated) = (RandomRule::default(), rule.map(|(_, rule)| rule));
        let (key, rule) = rule.unwrap_or((&place.node.joint.accepts, &usual));
        let topic = &**key;
        let catalog = self.library.catalog();
        if !(0.0..=1.0).contains(&rule.empty.0) {
            return Err(key.error(format!("`empty` is a chance from 0 to 1, not {}", rule.empty.0)));
        }
        let tags = || catalog.parts().flat_map(|part| &part.file.tags);
        let unknown = rule
            .tags
            .iter()
            .filter(|tag| !catalog.parts_in(place.slot()).any(|part| part.file.tags.contains(tag)));
        self.library.warn(
            unknown
                .map(|tag| {
                    tag.error(format!("no {} part has the tag `{tag}`", place.slot()))
                        .suggest(tag, tags())
                        .into_warning()
                })
                .collect(),
        );
        if roll(seed, ["empty", topic]) < rule.empty.0 {
            return Ok(Some(None));
        }
        let mut spec = PlaceSpec::default();
        for &property in Property::ALL {
            *spec.number_mut(property) = rule
                .range(property)
                .map(|range| tidy(range.at(roll(seed, [property.key(), topic]))));
        }

        let names = |part: &PartInfo, name: &Id| part.variant() == &**name || part.id() == &**name;
        if let Some(name) = rule.weights.keys().find(|name| {
            !name.contains(':') && !catalog.parts_in(place.slot()).any(|part| names(part, name))
        }) {
            let message = name
                .error(format!("no {} part is called `{name}`", place.slot()))
                .of_kind(Fault::UnknownPart);
            return Err(
                message.suggest(name, catalog.parts_in(place.slot()).map(|part| part.variant()))
            );
        }
        let has_any =
            |part: &PartInfo, tags: &[Id]| tags.iter().any(|tag| part.file.tags.contains(tag));
        let kin = Kin::of(catalog, &self.lineage);
        let suited = catalog.parts_in(place.slot()).filter(|part| {
            (rule.tags.is_empty() || has_any(part, &rule.tags))
                && !has_any(part, &rule.without)
                && kin.suits(part, place, stated)
        });
        let weighted = suited.map(|part| {
            (
                part,
                rule.weights
                    .iter()
                    .find(|(name, _)| names(part, name))
                    .map_or(1.0, |(_, weight)| weight.0),
            )
        });
        let weighted: Vec<_> = weighted.filter(|(_, weight)| *weight > 0.0 && !rule.keep).collect();
        let mut left =
            roll(seed, ["part", topic]) * weighted.iter().map(|(_, weight)| weight).sum::<f32>();
        let chosen = weighted.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        spec.part = chosen.or(weighted.last()).map(|(part, _)| Id::new(part.id()));
        Ok(Some(Some(spec)))
    }
}
