//! Writes a character down so that no later change to its race or a palette alters it.

use super::{
    Character,
    assemble::Assembler,
    stack::{Stack, Tier},
};
use crate::{
    catalog::{CharacterFile, Choices, ColorSpec, Colors, Id, PlaceSpec, Places, Typed, yaml},
    diagnostic::{Diagnostic, Result},
    source::{Entry, FileKind, save_document},
};
use std::path::Path;

impl Character {
    /// The text of its save: every choice and each colour's value. Outfits stay outfits, and what it
    /// says of parts and places that are gone is kept.
    pub fn to_yaml(&self) -> Result<String> {
        Ok(yaml::write(&self.complete_file()?))
    }

    pub(crate) fn complete_file(&self) -> Result<CharacterFile> {
        let (catalog, warnings) = (self.library.catalog(), &mut Vec::new());
        let stack = Stack::new(&self.lineage, &self.file, warnings)?;
        let tree = Assembler { library: &self.library, lineage: &self.lineage, view: None }
            .assemble(&stack, false)?;
        let values = |colors: &Colors| -> Result<Colors> {
            colors
                .iter()
                .map(|(name, color)| {
                    Ok((
                        name.clone(),
                        Typed::new(ColorSpec::Value(catalog.color(color, &mut Vec::new())?)),
                    ))
                })
                .collect()
        };

        let mut parts = Places::new();
        for node in &tree.nodes {
            let mut spec =
                PlaceSpec { colors: values(&node.merged.spec.colors)?, ..node.merged.spec.clone() };
            if let Some(part) = node.part.as_ref().filter(|_| !node.is_stand_in) {
                (spec.part, spec.variant) = (Some(Id::new(part.info.id())), None);
            }
            let is_empty = node.part.is_none() && !node.is_stand_in;
            // A place that an outfit may fill keeps its pose and its connection.
            let has_more = spec.parent.is_some()
                || (spec != PlaceSpec::default() && node.joint.default.is_none());
            parts.insert(Id::new(node.short_path()), (!is_empty || has_more).then_some(spec));
        }
        // These wait for a place that an outfit, a view or a missing mod brings.
        for (setting, _) in stack
            .settings
            .iter()
            .zip(&tree.used)
            .filter(|(setting, place)| place.is_none() && stack.applies(setting))
        {
            if setting.tier == Tier::Character {
                let spec = setting
                    .spec
                    .map(|spec| Ok(PlaceSpec { colors: values(&spec.colors)?, ..spec.clone() }));
                parts.entry(setting.key.clone()).or_insert(spec.transpose()?);
            }
        }
        let mut over_outfits =
            Choices { colors: values(&self.file.over_outfits.colors)?, ..Choices::default() };
        for (key, spec) in &self.file.over_outfits.parts {
            let mut spec = spec.clone();
            if let Some(spec) = &mut spec {
                spec.colors = values(&spec.colors)?;
                let node = self.own_rig.find(key).map(|index| &self.own_rig.places[index].node);
                let part =
                    node.filter(|node| !node.is_stand_in).and_then(|node| node.part.as_ref());
                if let Some(part) = part.filter(|_| spec.part.is_some() || spec.variant.is_some()) {
                    (spec.part, spec.variant) = (Some(Id::new(part.info.id())), None);
                }
            }
            over_outfits.parts.insert(key.clone(), spec);
        }
        let full_name = |id: &Id| {
            catalog
                .outfits
                .find(id, &mut Vec::new())
                .map_or_else(|| id.clone(), |(name, _)| Id::new(name))
        };
        Ok(CharacterFile {
            race: Some(Id::new(self.race())),
            complete: true,
            parts,
            colors: values(&stack.colors)?,
            wear: self
                .file
                .wear
                .as_ref()
                .filter(|wear| !wear.is_empty())
                .map(|wear| wear.iter().map(full_name).collect()),
            over_outfits,
            flip: self.file.flip.filter(|flip| *flip),
            ..self.file.clone()
        })
    }

    /// Saves it, atomically. A file that is there and is not a character that this release can
    /// read, such as an outfit, is left as it is.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if path.is_file() {
            let existing = Entry::on_disk(path)
                .read_text()
                .and_then(|text| yaml::parse::<CharacterFile>(&text, &None));
            existing.map_err(|fault| Diagnostic {
                message: format!(
                    "this file is not overwritten, since it cannot be read as a character: {}",
                    fault.message
                ),
                ..fault.help("mend it, move it away, or save under another name")
            })?;
        }
        save_document(path, FileKind::Character, self.to_yaml()?.as_bytes())
    }
}
