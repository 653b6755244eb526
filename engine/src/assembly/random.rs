//! Random characters, by a race's `random` rules.

use super::{
    appearance::Appearance, kin::Kin, place::names_place, race::ResolvedRace, run::Assembly,
};
use crate::{
    catalog::{PartInfo, lay_over},
    diagnostic::{Fault, Result},
    doc::{CharacterFile, Id, Number, PlaceSpec, Property, RandomRule},
    part::Library,
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Nothing, or else a place's new keys, or `None` to empty it.
type Change = Option<Option<PlaceSpec>>;

/// A rule, with the name of its place as the race has it.
type Rule<'a> = (&'a Id, &'a RandomRule);

/// Few enough digits to read in a save.
fn tidy(value: f32) -> Number {
    Number((value * 1000.0).round() / 1000.0)
}

struct Dice<'a> {
    library: &'a Library,
    rules: Vec<Rule<'a>>,
    kin: Kin<'a>,
    seed: u64,
}

/// The choices of a random member of a race, and what they come to.
pub(crate) fn random_choices(
    library: &Library,
    race: &Arc<ResolvedRace>,
    seed: u64,
) -> Result<(CharacterFile, Appearance)> {
    let catalog = library.catalog();
    let mut file = CharacterFile { race: Some(Id::new(&race.id)), ..CharacterFile::default() };
    let mut appearance = Assembly::new(library, race, &file).strict().run()?;
    let rules = race.files.iter().flat_map(|file| &file.random).collect();
    let dice = Dice { library, rules, kin: Kin::of(catalog, race), seed };
    for (key, _) in &dice.rules {
        if appearance.named(key).next().is_none() && !catalog.index.joint_names.contains(&***key) {
            let message = key
                .error(format!("race `{}` has no place `{key}`", race.id))
                .of_kind(Fault::UnknownPlace);
            return Err(message.suggest(key, appearance.places.iter().map(|place| place.name())));
        }
    }
    for (name, color) in &race.colors {
        if let Some((_, palette)) = catalog.palette_of(color)? {
            let index = (dice.roll("color", name) * palette.len() as f32) as usize;
            file.colors.insert(Id::new(name), palette[index.min(palette.len() - 1)].into());
        }
    }
    for name in race.sliders.keys() {
        file.sliders.insert(Id::new(name), tidy(dice.roll("slider", name)));
    }

    // A part brings its own joints, so places are settled a level at a time.
    let mut settled = FxHashSet::default();
    loop {
        let places = &appearance.places;
        let is_settled = |index: usize| settled.contains(&places[index].path);
        let ready =
            Vec::from_iter((0..places.len()).filter(|index| {
                !is_settled(*index) && places[*index].parent.is_none_or(is_settled)
            }));
        if ready.is_empty() {
            return Ok((file, appearance));
        }
        for index in ready {
            settled.insert(places[index].path.clone());
            if let Some(change) = dice.settle(&appearance, index)? {
                lay_over(&mut file.parts, Id::new(places[index].short_path()), change);
            }
        }
        appearance = Assembly::new(library, race, &file).run()?;
    }
}

fn is_called(part: &PartInfo, name: &Id) -> bool {
    part.variant() == &**name || part.id() == &**name
}

impl Dice<'_> {
    /// A number from 0 up to 1. Each question has its own, so that a new mod's hat changes nobody's hair.
    fn roll(&self, question: &str, topic: &str) -> f32 {
        let hash = twox_hash::XxHash64::oneshot(self.seed, [question, topic].join("\0").as_bytes());
        // An `f32` holds 24 bits exactly.
        (hash >> 40) as f32 / (1 << 24) as f32
    }

    fn rule_of(&self, appearance: &Appearance, index: usize) -> Option<Rule<'_>> {
        self.rules
            .iter()
            .rev()
            .find(|(key, _)| names_place(key, &appearance.places[index].path))
            .copied()
    }

    /// What to lay over a place, by its own rule or by that of the place that it is the `same_as`.
    fn settle(&self, appearance: &Appearance, index: usize) -> Result<Change> {
        let Some(other) =
            self.rule_of(appearance, index).and_then(|(_, rule)| rule.same_as.as_ref())
        else {
            return self.choose(appearance, index);
        };
        let model = appearance
            .place_index(other)
            .map_err(|fault| fault.near(other.0.location().as_ref()))?;
        let mut change = self.choose(appearance, model)?;
        if let Some(Some(spec)) = &mut change {
            let catalog = self.library.catalog();
            let variant =
                spec.part.as_ref().and_then(|id| catalog.part(id)).map(|part| part.variant());
            let twin = catalog
                .parts_in(appearance.places[index].slot.as_str())
                .find(|part| Some(part.variant()) == variant);
            spec.part = twin.map(|part| Id::new(part.id()));
        }
        Ok(change)
    }

    /// What to lay over a place, if anything. Without a rule, a filled place takes any part that is
    /// meant for the race, and places of one slot take the same, as a pair of arms should.
    fn choose(&self, appearance: &Appearance, index: usize) -> Result<Change> {
        let (place, stated, catalog) =
            (&appearance.places[index], self.rule_of(appearance, index), self.library.catalog());
        if stated.is_none() && place.part().is_none() {
            return Ok(None);
        }
        let (slot, usual) = (Id::new(place.slot.as_str()), RandomRule::default());
        let (topic, rule) = stated.unwrap_or((&slot, &usual));
        let fitting = || catalog.parts_in(&slot);
        if !(0.0..=1.0).contains(&rule.empty.0) {
            return Err(
                topic.error(format!("`empty` is a chance from 0 to 1, not {}", rule.empty.0))
            );
        }
        for tag in
            rule.tags.iter().filter(|tag| !fitting().any(|part| part.file.tags.contains(tag)))
        {
            let message = tag.error(format!("no {slot} part has the tag `{tag}`"));
            self.library.warn(vec![
                message
                    .suggest(tag, catalog.parts().flat_map(|part| &part.file.tags))
                    .into_warning(),
            ]);
        }
        if self.roll("empty", topic) < rule.empty.0 {
            return Ok(Some(None));
        }

        let mut spec = PlaceSpec::default();
        for &property in Property::ALL {
            *spec.number_mut(property) =
                rule.range(property).map(|range| tidy(range.at(self.roll(property.key(), topic))));
        }
        if let Some(name) = rule
            .weights
            .keys()
            .find(|name| !name.contains(':') && !fitting().any(|part| is_called(part, name)))
        {
            let message = name
                .error(format!("no {slot} part is called `{name}`"))
                .of_kind(Fault::UnknownPart);
            return Err(message.suggest(name, fitting().map(|part| part.variant())));
        }
        let mut weighted = Vec::new();
        for part in fitting().filter(|_| !rule.keep) {
            let has_any = |tags: &[Id]| tags.iter().any(|tag| part.file.tags.contains(tag));
            let weight = rule
                .weights
                .iter()
                .find(|(name, _)| is_called(part, name))
                .map_or(1.0, |(_, weight)| weight.0);
            let is_wanted = weight > 0.0
                && (rule.tags.is_empty() || has_any(&rule.tags))
                && !has_any(&rule.without);
            if is_wanted && self.kin.suits(part, place, stated.map(|(_, rule)| rule)) {
                weighted.push((part, weight));
            }
        }
        // Rounding may leave a little over, which falls to the last.
        let mut left =
            self.roll("part", topic) * weighted.iter().map(|(_, weight)| weight).sum::<f32>();
        for (part, weight) in weighted {
            spec.part = Some(Id::new(part.id()));
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        Ok(Some(Some(spec)))
    }
}
