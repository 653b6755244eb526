//! Writes a character down so that no later change to its race or a palette alters it.

use super::{
    appearance::Appearance,
    root::RootFinder,
    stack::{Stack, Tier},
};
use crate::{
    diagnostic::Result,
    doc::{CharacterFile, Colors, Id, OverOutfits, PlaceSpec, Places},
    part::{Library, Part},
};

/// Names a place's part by its id, which holds whatever mods come and go.
fn by_id(spec: &mut PlaceSpec, part: &Part) {
    (spec.part, spec.variant) = (Some(Id::new(part.info.id())), None);
}

impl Appearance {
    /// Every choice and each colour's value, of the `file` that it was assembled from. Outfits stay
    /// outfits, and what it says of parts and places that are gone is kept.
    pub fn complete(&self, library: &Library, file: &CharacterFile) -> Result<CharacterFile> {
        let catalog = library.catalog();
        let stack = Stack::new(&self.race, file)?;
        let tree = RootFinder { library, race: &self.race, view: None }.assemble(&stack, false)?;
        let values = |colors: &Colors| -> Result<Colors> {
            let (mut values, mut warnings) = (Colors::new(), Vec::new());
            for (name, color) in colors {
                values.insert(name.clone(), catalog.color(color, &mut warnings)?.into());
            }
            library.warn(warnings);
            Ok(values)
        };
        let with_values =
            |spec: &PlaceSpec| Ok(PlaceSpec { colors: values(&spec.colors)?, ..spec.clone() });

        let mut parts = Places::new();
        for branch in &tree.branches {
            let mut spec = with_values(&branch.merged.spec)?;
            if let Some(part) = branch.part.as_ref().filter(|_| !branch.is_stand_in) {
                by_id(&mut spec, part);
            }
            let is_empty = branch.part.is_none() && !branch.is_stand_in;
            // A place that an outfit may fill keeps its pose and its connection.
            let has_more = spec.parent.is_some()
                || (spec != PlaceSpec::default() && branch.joint.default.is_none());
            parts.insert(Id::new(branch.short_path()), (!is_empty || has_more).then_some(spec));
        }
        // These wait for a place that an outfit, a view or a missing mod brings.
        for (setting, place) in stack.settings.iter().zip(&tree.used) {
            if place.is_none() && setting.tier == Tier::Character {
                parts
                    .entry(setting.key.clone())
                    .or_insert(setting.spec.map(with_values).transpose()?);
            }
        }

        let mut over_outfits =
            OverOutfits { colors: values(&file.over_outfits.colors)?, ..OverOutfits::default() };
        for (key, spec) in &file.over_outfits.parts {
            let mut spec = spec.as_ref().map(with_values).transpose()?;
            if let Some(spec) =
                spec.as_mut().filter(|spec| spec.part.is_some() || spec.variant.is_some())
                && let Some(place) = self.find(key).map(|index| &self.places[index])
                && let Some(part) = place.part().filter(|_| !place.is_stand_in)
            {
                by_id(spec, part);
            }
            over_outfits.parts.insert(key.clone(), spec);
        }

        let full_name = |id: &Id| {
            catalog.outfits.entry(id).map_or_else(|| id.clone(), |(name, _)| Id::new(name))
        };
        let wear = Vec::from_iter(file.wear.iter().flatten().map(full_name));
        Ok(CharacterFile {
            race: Some(Id::new(&self.race.id)),
            complete: true,
            parts,
            colors: values(&stack.colors)?,
            wear: (!wear.is_empty()).then_some(wear),
            over_outfits,
            flip: file.flip.filter(|flip| *flip),
            ..file.clone()
        })
    }
}
