//! Scans `Assets/` and `mods/`. Past this module nothing knows of YAML, or which mod a thing is from.

mod build;
mod clip;
mod condition;
mod easing;
mod explain;
mod files;
mod loose;
mod machine;
mod manifest;
mod order;
mod outline;
mod pack;
mod palette;
mod part;
mod race;
#[cfg(feature = "watch")]
mod relevance;
mod scan;
mod schemas;
mod shelf;
mod states;
mod switches;
mod target;
mod thing;
mod values;
pub(crate) mod yaml;

#[cfg(feature = "vulkan")]
pub(crate) use values::OneOrMany;
pub use {
    clip::Clip,
    explain::Explanation,
    machine::InputKind,
    manifest::{ModInfo, ModState},
    outline::Setting,
    part::PartInfo,
    race::Property,
    scan::Folders,
};
pub(crate) use {
    clip::{ClipFile, KEY_SLACK, Track},
    files::{Usage, is_part_file, split_portable},
    loose::Loose,
    machine::{Machine, State, Wait},
    manifest::ManifestFile,
    pack::{DEEPEST, FOLDERS, extensions_in, is_asset_folder},
    palette::PaletteFile,
    part::{FieldSpec, GazeSpec, JointSpec, LayerSpec, PartFile, SpringSpec, VariantSpec, cell_of},
    race::{
        CharacterFile, Choices, Colors, Ground, OutfitFile, PlaceSpec, Places, RaceFile,
        RandomRule, lay_over, merge_colors,
    },
    shelf::Shelf,
    states::{Initial, StatesFile},
    target::{Aspect, ROOT, Target},
    thing::{History, Origin, Role},
    values::{Anchor, ColorSpec, Number, Pair},
    yaml::{Id, Typed},
};

use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    drawing::Color,
    source::Changes,
};
use rustc_hash::{FxHashMap, FxHashSet};
use scan::Scan;
use shelf::full_name;
use std::{path::Path, sync::Arc};

/// Reads a game's own YAML file as the engine reads its own, with the same located messages.
pub fn read_yaml<T: serde::de::DeserializeOwned + Default>(path: &Path) -> Result<T> {
    yaml::parse(&crate::source::Entry::on_disk(path).read_text()?, &None)
}

pub(crate) const YAML: &[&str] = &["yaml", "yml"];

/// Every part, race, palette, outfit, clip, state machine and scene of the base game and its mods.
#[derive(Debug, Default)]
pub struct PartCatalog {
    pub(crate) parts: Shelf<Arc<PartInfo>>,
    /// For each slot, its parts by variant name.
    pub(crate) slots: FxHashMap<String, Shelf<Arc<PartInfo>>>,
    pub(crate) races: Shelf<History<RaceFile>>,
    pub(crate) palettes: Shelf<Vec<Color>>,
    pub(crate) outfits: Shelf<OutfitFile>,
    pub(crate) clips: Shelf<Arc<Clip>>,
    /// All that any clip moves. A *channel* is an index into this.
    pub(crate) targets: indexmap::IndexSet<Target>,
    pub(crate) machines: Shelf<Arc<Machine>>,
    pub(crate) scenes: Shelf<History<pack::SceneHeader>>,
    /// The name of every joint, layer and colour that some `part.yaml` lists.
    pub(crate) joint_names: FxHashSet<String>,
    pub(crate) layer_names: FxHashSet<String>,
    pub(crate) color_names: FxHashSet<String>,
    mods: Vec<ModInfo>,
    histories: build::Histories,
    scan: Scan,
}

impl PartCatalog {
    /// Reads the YAML, and no drawings. A fault in the base game is an error. One in a mod
    /// disables that mod and those that require it, with a message in `warnings`.
    pub fn scan(folders: &Folders, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        let scan = Scan::new(folders, &Scan::default(), &Changes::default(), false)?;
        scan.base.faults.first().map_or(Ok(()), |fault| Err(fault.clone()))?;
        Ok(Self::build(scan, warnings))
    }

    /// Goes on past every file that does not parse, with an error for each in `messages`.
    pub(crate) fn scan_past_faults(
        folders: &Folders,
        messages: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        Ok(Self::build(Scan::new(folders, &Scan::default(), &Changes::default(), true)?, messages))
    }

    /// Reads again what has changed. A file that no longer parses stays as it was, with a message.
    pub(crate) fn rescan(
        &self,
        folders: &Folders,
        changes: &Changes,
        messages: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        Ok(Self::build(Scan::new(folders, &self.scan, changes, false)?, messages))
    }

    /// Whether any race or `part.yaml` has a place of this name or path.
    pub(crate) fn is_place(&self, name: &str) -> bool {
        let last = name.rsplit('/').next().unwrap_or(name);
        let mut keys = self
            .races
            .iter()
            .flat_map(|(_, history)| history)
            .flat_map(|race| race.value.parts.keys());
        last == ROOT
            || self.joint_names.contains(last)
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
        self.races.find(&Id::new(race), &mut Vec::new()).is_some_and(|(_, history)| {
            let mut files = thing::in_force(history).iter().rev();
            files.find_map(|thing| thing.value.village).unwrap_or(true)
        })
    }

    /// The manifests that have no keys.
    pub(crate) fn blank_manifests(&self) -> impl Iterator<Item = &crate::source::Entry> {
        let manifests = self.scan.mods.iter().map(|loaded| &loaded.manifest);
        manifests.filter(|manifest| manifest.is_blank).map(|manifest| &manifest.file)
    }

    /// The clips and outfits whose files have nothing in them, and so do nothing.
    pub(crate) fn blank_files(&self) -> impl Iterator<Item = &str> {
        let clips =
            self.histories.clips.iter().flat_map(|(_, history)| history).map(|thing| &thing.origin);
        let outfits = self
            .histories
            .outfits
            .iter()
            .flat_map(|(_, history)| history)
            .map(|thing| &thing.origin);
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
        self.scenes.names()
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
        self.parts.find(&Id::new(id), &mut Vec::new()).map(|(_, part)| part)
    }

    /// The parts of one slot.
    pub fn parts_in(&self, slot: &str) -> impl Iterator<Item = &Arc<PartInfo>> + use<'_> {
        self.slots.get(slot).into_iter().flat_map(Shelf::iter).map(|(_, part)| part)
    }

    /// The id of every race.
    pub fn races(&self) -> impl Iterator<Item = &str> {
        self.races.names()
    }

    /// Whether a race has this id.
    pub fn has_race(&self, id: &str) -> bool {
        self.races.find(&Id::new(id), &mut Vec::new()).is_some()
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
        color: &Typed<ColorSpec>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Option<(&str, &Vec<Color>)>> {
        let ColorSpec::Swatch(swatch) = &color.value else { return Ok(None) };
        let id = swatch.palette.as_ref().ok_or_else(|| {
            color.error("this colour has an index but no palette").of_kind(Fault::UnknownColor)
        })?;
        let unknown = || self.unknown("palette", id, self.palettes.names());
        self.palettes.find(id, warnings).map(Some).ok_or_else(unknown)
    }

    pub(crate) fn color(
        &self,
        color: &Typed<ColorSpec>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Color> {
        let (ColorSpec::Swatch(swatch), Some((id, palette))) =
            (&color.value, self.palette_of(color, warnings)?)
        else {
            return color.plain();
        };
        let mut history = self
            .histories
            .palettes
            .find(&Id::new(id), &mut Vec::new())
            .into_iter()
            .flat_map(|(_, history)| history)
            .rev();
        // A mod that shortens a palette cannot take a colour from those who have it.
        let earlier = || {
            let change = &history.next()?.origin;
            let color = history
                .find_map(|thing| thing.value.colors().ok()?.get(swatch.index.value).copied())?;
            let message = format!(
                "mod `{}` cuts colour {} from palette `{id}`, so it stays as it was",
                change.owner.as_deref().unwrap_or_default(),
                swatch.index.value
            );
            warnings.push(swatch.index.error(message).into_warning());
            Some(color)
        };
        palette.get(swatch.index.value).copied().or_else(earlier).ok_or_else(|| {
            let message =
                swatch.index.error(format!("palette `{id}` has no colour {}", swatch.index.value));
            message
                .of_kind(Fault::UnknownColor)
                .help(format!("its indices run from 0 to {}", palette.len() - 1))
        })
    }
}
