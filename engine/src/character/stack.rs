//! The files that make one character, laid over each other: races, the character, its outfits.

use super::lineage::Lineage;
use crate::{
    catalog::{
        CharacterFile, Colors, Id, Number, PartCatalog, PlaceSpec, Places, Property, RaceFile,
        merge_colors,
    },
    diagnostic::{Diagnostic, Fault, Result},
};
use std::sync::Arc;

/// The place and the property of a slider's `place.property`.
pub(super) fn split_target(target: &Id) -> Result<(&str, Property)> {
    let (place, key) = target.rsplit_once('.').unwrap_or(("", target));
    let property = Property::ALL
        .iter()
        .find(|property| property.key() == key)
        .filter(|_| !place.is_empty())
        .ok_or_else(|| {
            let message =
                target.error(format!("a slider moves a `place.property`, and `{target}` is none"));
            message
                .of_kind(Fault::UnknownName)
                .suggest(key, Property::ALL.iter().map(|property| property.key()))
        })?;
    Ok((place, *property))
}

/// Whether a name, or the end of a path, is that of the place with this whole path.
pub(super) fn names_place(key: &str, path: &str) -> bool {
    path.strip_suffix(key).is_some_and(|before| before.is_empty() || before.ends_with('/'))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    /// By its index in the lineage.
    Race(usize),
    Character,
    /// By its place among the outfits. What was chosen over them comes next, and then a clip's switches.
    Outfit(usize),
}

pub(super) struct Setting<'a> {
    pub key: &'a Id,
    /// `None` empties the place.
    pub spec: Option<&'a PlaceSpec>,
    pub tier: Tier,
}

/// What the files say of one place, together.
#[derive(Clone, Debug, Default)]
pub(super) struct Merged {
    pub spec: PlaceSpec,
    pub is_emptied: bool,
}

impl Merged {
    pub fn add(&mut self, over: Option<&PlaceSpec>) {
        match over {
            Some(over) => {
                self.is_emptied &= over.part.is_none() && over.variant.is_none();
                self.spec.merge(over);
            }
            None => (self.is_emptied, self.spec.part, self.spec.variant) = (true, None, None),
        }
    }
}

pub(super) struct Stack<'a> {
    /// The lowest first.
    pub settings: Vec<Setting<'a>>,
    /// What the character's sliders set. They lie over the race and under the character.
    slid: Vec<(&'a str, Property, f32)>,
    pub colors: Colors,
    /// The race's settings serve only for parts that are gone.
    pub is_complete: bool,
}

fn settings(places: &Places, tier: Tier) -> impl Iterator<Item = Setting<'_>> {
    places.iter().map(move |(key, spec)| Setting { key, spec: spec.as_ref(), tier })
}

impl<'a> Stack<'a> {
    pub fn of_races(races: &'a [Arc<RaceFile>]) -> Self {
        let settings = races
            .iter()
            .enumerate()
            .flat_map(|(index, race)| settings(&race.parts, Tier::Race(index)))
            .collect();
        Self { settings, slid: Vec::new(), colors: Colors::new(), is_complete: false }
    }

    /// Without the character's outfits.
    pub fn new(
        lineage: &'a Lineage,
        file: &'a CharacterFile,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let mut stack = Self { is_complete: file.complete, ..Self::of_races(&lineage.races) };
        stack.settings.extend(settings(&file.parts, Tier::Character));
        if !file.complete {
            stack.colors = lineage.colors();
        }
        merge_colors(&mut stack.colors, &file.colors);
        let sliders = lineage.sliders();
        for (name, Number(value)) in &file.sliders {
            let Some(targets) = sliders.get(&name) else {
                let message = name.error(format!("race `{}` has no slider `{name}`", lineage.id));
                forgive(
                    message.of_kind(Fault::UnknownName).suggest(name, sliders.keys()),
                    file.complete,
                    warnings,
                )?;
                continue;
            };
            // A complete file holds what its sliders set, whatever they would set now.
            for (target, range) in targets.iter().filter(|_| !file.complete) {
                let (place, property) = split_target(target)?;
                stack.slid.push((place, property, range.at(value.clamp(0.0, 1.0))));
            }
        }
        Ok(stack)
    }

    /// `guise` lies over even the outfits.
    pub fn wear(
        &mut self,
        catalog: &'a PartCatalog,
        file: &'a CharacterFile,
        guise: &'a Places,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let outfits = file.wear.as_deref().unwrap_or_default();
        for (index, id) in outfits.iter().enumerate() {
            match catalog.outfits.find(id, warnings) {
                Some((_, outfit)) => {
                    self.settings.extend(settings(&outfit.parts, Tier::Outfit(index)));
                    merge_colors(&mut self.colors, &outfit.colors);
                }
                None => {
                    forgive(
                        catalog.unknown("outfit", id, catalog.outfits()),
                        file.complete || id.contains(':'),
                        warnings,
                    )?;
                }
            }
        }
        self.settings.extend(settings(&file.over_outfits.parts, Tier::Outfit(outfits.len())));
        merge_colors(&mut self.colors, &file.over_outfits.colors);
        self.settings.extend(settings(guise, Tier::Outfit(outfits.len() + 1)));
        Ok(())
    }

    pub fn applies(&self, setting: &Setting) -> bool {
        !(self.is_complete && matches!(setting.tier, Tier::Race(_)))
    }

    /// `settings` are those of the place at `path`, by index and in order.
    pub fn merge(&self, settings: &[usize], path: &str) -> Merged {
        let mut merged = Merged::default();
        let (races, rest) = settings.split_at(
            settings.partition_point(|index| matches!(self.settings[*index].tier, Tier::Race(_))),
        );
        races
            .iter()
            .filter(|_| !self.is_complete)
            .for_each(|index| merged.add(self.settings[*index].spec));
        for (_, property, value) in self.slid.iter().filter(|(place, ..)| names_place(place, path))
        {
            *merged.spec.number_mut(*property) = Some(Number(*value));
        }
        rest.iter().for_each(|index| merged.add(self.settings[*index].spec));
        merged
    }
}

/// What a save or a mod once had may be gone through no fault of the file's, and is only a warning.
pub(super) fn forgive(
    fault: Diagnostic,
    may_be_gone: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    if !may_be_gone {
        return Err(fault);
    }
    warnings.push(fault.into_warning());
    Ok(())
}
