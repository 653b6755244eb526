//! The files that make one character, laid over each other: races, the character, its outfits.

use super::{place::names_place, race::ResolvedRace};
use crate::{
    catalog::{Merge, PartCatalog, merge_colors},
    diagnostic::{Diagnostic, Result},
    doc::{CharacterFile, Colors, Id, Number, PlaceSpec, Places, Property, RaceFile},
};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    /// By its index among the race's files.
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
    pub warnings: Vec<Diagnostic>,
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
        Self {
            settings,
            slid: Vec::new(),
            colors: Colors::new(),
            is_complete: false,
            warnings: Vec::new(),
        }
    }

    /// Without the character's outfits.
    pub fn new(race: &'a ResolvedRace, file: &'a CharacterFile) -> Result<Self> {
        let mut stack = Self { is_complete: file.complete, ..Self::of_races(&race.files) };
        stack.settings.extend(settings(&file.parts, Tier::Character));
        if !file.complete {
            stack.colors = race.colors.clone();
        }
        merge_colors(&mut stack.colors, &file.colors);
        for (name, Number(value)) in &file.sliders {
            if !file.complete {
                for target in race.slider(name)? {
                    stack.slid.push((
                        &target.place,
                        target.property,
                        target.range.at(value.clamp(0.0, 1.0)),
                    ));
                }
            // A complete file holds what its sliders set, whatever they would set now.
            } else if !race.sliders.contains_key(name) {
                stack.warnings.extend(race.slider(name).err().map(Diagnostic::into_warning));
            }
        }
        Ok(stack)
    }

    /// What clips have `switched` to lies over even the outfits.
    pub fn wear(
        &mut self,
        catalog: &'a PartCatalog,
        file: &'a CharacterFile,
        switched: Option<&'a Places>,
    ) -> Result<()> {
        let outfits = file.wear.as_deref().unwrap_or_default();
        for (index, id) in outfits.iter().enumerate() {
            match catalog.outfits.find(id, &mut self.warnings) {
                Some((_, outfit)) => {
                    self.settings.extend(settings(&outfit.parts, Tier::Outfit(index)));
                    merge_colors(&mut self.colors, &outfit.colors);
                }
                None => {
                    forgive(
                        catalog.unknown("outfit", id, catalog.outfits()),
                        file.complete || id.contains(':'),
                        &mut self.warnings,
                    )?;
                }
            }
        }
        self.settings.extend(settings(&file.over_outfits.parts, Tier::Outfit(outfits.len())));
        merge_colors(&mut self.colors, &file.over_outfits.colors);
        if let Some(switched) = switched {
            self.settings.extend(settings(switched, Tier::Outfit(outfits.len() + 1)));
        }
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
        if !self.is_complete {
            for index in races {
                merged.add(self.settings[*index].spec);
            }
        }
        for (_, property, value) in self.slid.iter().filter(|(place, ..)| names_place(place, path))
        {
            *merged.spec.number_mut(*property) = Some(Number(*value));
        }
        for index in rest {
            merged.add(self.settings[*index].spec);
        }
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
