//! Scans `Assets/` and `mods/`, and lays their documents over each other.

mod build;
mod clip;
mod condition;
mod definition;
mod difference;
mod explain;
mod files;
mod kinds;
mod machine;
mod manifest;
mod merge;
mod names;
mod order;
mod outline;
mod pack;
mod part;
mod reader;
#[cfg(feature = "watch")]
mod relevance;
mod scan;
mod switches;
mod track;

pub use {
    crate::rig::Property,
    clip::Clip,
    explain::Explanation,
    machine::InputKind,
    manifest::{ModInfo, ModState},
    outline::Setting,
    part::PartInfo,
    scan::Folders,
};
pub(crate) use {
    clip::SwitchKey,
    definition::{Origin, Role},
    difference::{AssetKey, Difference},
    files::{Usage, split_portable},
    kinds::{FOLDERS, extensions_in, is_asset_folder},
    machine::{Machine, State, Wait},
    merge::{Merge, lay_over, merge_colors},
    names::NameTable,
    part::{cell_of, is_part_file},
    reader::DEEPEST,
    track::KEY_SLACK,
};

use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    doc::{ColorSpec, Id, OutfitFile, ROOT, Spanned, Target, yaml},
    drawing::Color,
    source::{Changes, Disk, Entry},
};
use scan::Scan;
use std::{path::Path, sync::Arc};

/// Reads a game's own YAML file as the engine reads its own, with the same located messages.
pub fn read_yaml<T: serde::de::DeserializeOwned + Default>(path: &Path) -> Result<T> {
    yaml::parse(&crate::source::Entry::on_disk(path).read_text()?, &None)
}

pub(crate) const YAML: &[&str] = &["yaml", "yml"];

/// Every part, race, palette, outfit, clip, state machine and scene of the base game and its mods.
#[derive(Debug, Default)]
pub struct PartCatalog {
    pub(crate) parts: Arc<NameTable<Arc<PartInfo>>>,
    pub(crate) index: Arc<build::PartIndex>,
    pub(crate) palettes: Arc<NameTable<Vec<Color>>>,
    pub(crate) outfits: Arc<NameTable<Arc<OutfitFile>>>,
    pub(crate) clips: Arc<NameTable<Arc<Clip>>>,
    /// All that any clip moves. A *channel* is an index into this.
    pub(crate) targets: indexmap::IndexSet<Target>,
    pub(crate) machines: Arc<NameTable<Arc<Machine>>>,
    pub(crate) histories: kinds::Histories,
    mods: Vec<ModInfo>,
    scan: Scan,
}

impl PartCatalog {
    /// Reads the YAML, and no drawings. A fault in the base game is an error. One in a mod
    /// disables that mod and those that require it, with a message in `warnings`.
    pub fn scan(folders: &Folders, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        let catalog = Self::scan_in(&Entry::top_of(Disk), folders, false)?;
        warnings.extend(catalog.messages());
        Ok(catalog)
    }

    /// With `keeps_faulty` it goes on past every file that does not parse, with an error among its messages.
    pub(crate) fn scan_in(top: &Entry, folders: &Folders, keeps_faulty: bool) -> Result<Self> {
        let nothing = Self::default();
        let scan = Scan::new(top, folders, &nothing.scan, &Changes::default(), keeps_faulty)?;
        match scan.base.faults.first() {
            Some(fault) if !keeps_faulty => Err(fault.clone()),
            _ => Ok(Self::build(scan, &nothing)),
        }
    }

    /// Reads again what has changed. A file that no longer parses stays as it was, with a message.
    pub(crate) fn rescan(&self, top: &Entry, folders: &Folders, changes: &Changes) -> Result<Self> {
        Ok(Self::build(Scan::new(top, folders, &self.scan, changes, false)?, self))
    }

    /// Whether any race or `part.yaml` has a place of this name or path.
    pub(crate) fn is_place(&self, name: &str) -> bool {
        let last = name.rsplit('/').next().unwrap_or(name);
        let mut keys = self
            .histories
            .races
            .iter()
            .flat_map(|(_, history)| history)
            .flat_map(|race| race.value.parts.keys());
        last == ROOT
            || self.index.joint_names.contains(last)
            || keys.any(|key| key.rsplit('/').next() == Some(last))
    }

    /// Whether a mod names another in its `requires` or `optional`.
    pub(crate) fn builds_on(&self, id: &str, other: &str) -> bool {
        let manifests = self.scan.mods.iter().map(|loaded| &loaded.manifest);
        manifests.filter(|manifest| manifest.info.id == id).any(|manifest| {
            manifest.requires.iter().chain(&manifest.optional).any(|(id, _)| &**id == other)
        })
    }

    /// Whether a race lets the game's village make random members of it.
    pub fn is_in_village(&self, race: &str) -> bool {
        self.histories.races.entry(&Id::new(race)).is_some_and(|(_, history)| {
            let mut files = definition::in_force(history).iter().rev();
            files.find_map(|definition| definition.value.village).unwrap_or(true)
        })
    }

    /// The manifests that have no keys.
    pub(crate) fn blank_manifests(&self) -> impl Iterator<Item = &crate::source::Entry> {
        let manifests = self.scan.mods.iter().map(|loaded| &loaded.manifest);
        manifests.filter(|manifest| manifest.is_blank).map(|manifest| &manifest.file)
    }

    /// The clips and outfits whose files have nothing in them, and so do nothing.
    pub(crate) fn blank_files(&self) -> impl Iterator<Item = &str> {
        let clips = self
            .histories
            .clips
            .iter()
            .flat_map(|(_, history)| history)
            .map(|definition| &definition.origin);
        let outfits = self
            .histories
            .outfits
            .iter()
            .flat_map(|(_, history)| history)
            .map(|definition| &definition.origin);
        clips
            .chain(outfits)
            .filter_map(|origin| origin.text.as_ref())
            .filter(|file| file.text.trim().is_empty())
            .map(|file| &*file.name)
    }

    /// Every clip.
    pub fn clips(&self) -> impl Iterator<Item = &Arc<Clip>> {
        self.clips.iter().map(|(_, clip)| clip)
    }

    /// The id of every state machine.
    pub fn state_machines(&self) -> impl Iterator<Item = &str> {
        self.machines.names()
    }

    /// The id of every scene.
    pub fn scenes(&self) -> impl Iterator<Item = &str> {
        self.histories.scenes.names()
    }

    /// The mods that are switched off or cannot load.
    pub fn idle_mods(&self) -> &[ModInfo] {
        &self.scan.idle
    }

    /// Every part, in the order loaded.
    pub fn parts(&self) -> impl Iterator<Item = &Arc<PartInfo>> {
        self.parts.iter().map(|(_, part)| part)
    }

    /// The part with this id.
    pub fn part(&self, id: &str) -> Option<&Arc<PartInfo>> {
        self.parts.entry(&Id::new(id)).map(|(_, part)| part)
    }

    /// The parts of one slot.
    pub fn parts_in(&self, slot: &str) -> impl Iterator<Item = &Arc<PartInfo>> + use<'_> {
        self.index.slots.get(slot).into_iter().flat_map(NameTable::iter).map(|(_, part)| part)
    }

    /// The id of every race.
    pub fn races(&self) -> impl Iterator<Item = &str> {
        self.histories.races.names()
    }

    /// Whether a race has this id.
    pub fn has_race(&self, id: &str) -> bool {
        self.histories.races.entry(&Id::new(id)).is_some()
    }

    /// Every palette, with its id.
    pub fn palettes(&self) -> impl Iterator<Item = (&str, &[Color])> {
        self.palettes.iter().map(|(id, colors)| (id, colors.as_slice()))
    }

    /// The id of every outfit.
    pub fn outfits(&self) -> impl Iterator<Item = &str> {
        self.outfits.names()
    }

    /// The mods that have loaded, in order.
    pub fn mods(&self) -> &[ModInfo] {
        &self.mods
    }

    /// The text of `Catalog.yaml`, an index of the base game's parts for other programs.
    pub fn index(&self, assets: &Path) -> String {
        #[derive(serde::Serialize)]
        struct Line<'a> {
            id: &'a str,
            path: String,
        }
        let lines = self
            .histories
            .parts
            .iter()
            .map(|(_, history)| &history[0].value)
            .filter(|part| part.owner.is_none())
            .map(|part| Line { id: part.id(), path: part.folder.relative_to(assets) });
        yaml::write(&indexmap::IndexMap::from([("parts", lines.collect::<Vec<_>>())]))
    }

    /// The palette that a colour is taken from.
    pub(crate) fn palette_of(
        &self,
        color: &Spanned<ColorSpec>,
    ) -> Result<Option<(&str, &Vec<Color>)>> {
        let ColorSpec::Swatch(swatch) = &color.value else { return Ok(None) };
        let Some(id) = &swatch.palette else {
            return Err(color
                .error("this colour has an index but no palette")
                .of_kind(Fault::UnknownColor));
        };
        self.palettes
            .entry(id)
            .map(Some)
            .ok_or_else(|| self.unknown("palette", id, self.palettes.names()))
    }

    pub(crate) fn color(
        &self,
        color: &Spanned<ColorSpec>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Color> {
        let (ColorSpec::Swatch(swatch), Some((id, palette))) =
            (&color.value, self.palette_of(color)?)
        else {
            return color.plain();
        };
        let (index, typed) = (swatch.index.value, swatch.palette.as_ref());
        let found = typed.and_then(|typed| self.histories.palettes.find(typed, warnings));
        if let Some(color) = palette.get(index) {
            return Ok(*color);
        }
        // A mod that shortens a palette cannot take a colour from those who have it.
        if let Some((change, earlier)) = found.and_then(|(_, history)| history.split_last())
            && let Some(color) =
                earlier.iter().rev().find_map(|file| file.value.colors().ok()?.get(index).copied())
        {
            let owner = change.origin.owner.as_deref().unwrap_or_default();
            let message = format!(
                "mod `{owner}` cuts colour {index} from palette `{id}`, so it stays as it was"
            );
            warnings.push(swatch.index.error(message).into_warning());
            return Ok(color);
        }
        let message = swatch.index.error(format!("palette `{id}` has no colour {index}"));
        Err(message
            .of_kind(Fault::UnknownColor)
            .help(format!("its indices run from 0 to {}", palette.len() - 1)))
    }
}
