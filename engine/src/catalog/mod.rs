//! Scans `Assets/` and `mods/`. Past this module nothing knows of YAML, or which mod a thing is from.

mod mods;
mod pack;
mod palette;
mod part;
mod race;
mod shelf;
mod values;
pub(crate) mod yaml;

pub use {mods::ModInfo, part::PartInfo, race::Property};
pub(crate) use {
    part::{FieldSpec, JointSpec, LayerSpec, VariantSpec, cell_of},
    race::{
        CharacterFile, Colors, OutfitFile, PlaceSpec, Places, RaceFile, RandomRule, merge_colors,
    },
    values::{Anchor, ColorSpec, Number, Pair},
    yaml::{Id, Typed},
};

use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    drawing::Color,
    source::Entry,
};
use pack::Pack;
use rustc_hash::{FxHashMap, FxHashSet};
use shelf::{Shelf, full_name};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) const YAML: &[&str] = &["yaml", "yml"];

/// Where to look for art.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folders {
    /// The base game's folder. `None` is the built-in art.
    pub assets: Option<PathBuf>,
    /// Folders that hold mods.
    pub mods: Vec<PathBuf>,
}

impl Folders {
    /// What is given, and for what is not, `./Assets` and `./mods` if they exist.
    pub fn or_usual(assets: Option<PathBuf>, mods: Option<PathBuf>) -> Self {
        let usual = |name: &str| Path::new(name).is_dir().then(|| PathBuf::from(name));
        Self {
            assets: assets.or_else(|| usual("Assets")),
            mods: mods.or_else(|| usual("mods")).into_iter().collect(),
        }
    }
}

/// Every part, race, palette and outfit of the base game and its mods.
#[derive(Debug, Default)]
pub struct PartCatalog {
    pub(crate) parts: Shelf<Arc<PartInfo>>,
    /// For each slot, its parts by variant name.
    pub(crate) slots: FxHashMap<String, Shelf<Arc<PartInfo>>>,
    pub(crate) races: Shelf<Arc<RaceFile>>,
    pub(crate) palettes: Shelf<Vec<Color>>,
    pub(crate) outfits: Shelf<OutfitFile>,
    /// The name of every joint, layer and colour that some `part.yaml` lists.
    pub(crate) joint_names: FxHashSet<String>,
    pub(crate) layer_names: FxHashSet<String>,
    pub(crate) color_names: FxHashSet<String>,
    mods: Vec<ModInfo>,
}

impl PartCatalog {
    /// Reads the YAML, and no drawings. A fault in the base game is an error. One in a mod
    /// disables that mod and those that require it, with a message in `warnings`.
    pub fn scan(folders: &Folders, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        let assets = match &folders.assets {
            Some(folder) => Entry::on_disk(folder),
            #[cfg(feature = "built-in-art")]
            None => Entry::built_in(),
            #[cfg(not(feature = "built-in-art"))]
            None => {
                return Err(Diagnostic::error("this program has no built-in art")
                    .help("give it a folder of assets"));
            }
        };
        let mut catalog = Self::default();
        catalog.add(Pack::read(&assets, None)?);
        let mod_folders: Vec<_> =
            folders.mods.iter().map(|folder| Entry::on_disk(folder)).collect();
        for (info, pack) in mods::load(&mod_folders, warnings)? {
            catalog.mods.push(info);
            catalog.add(pack);
        }
        Ok(catalog)
    }

    fn add(&mut self, Pack { owner, parts, races, palettes, outfits }: Pack) {
        for part in parts.into_iter().map(Arc::new) {
            if let Some(slot) = part.slot() {
                self.slots.entry(slot.to_owned()).or_default().add(
                    &owner,
                    part.variant(),
                    part.clone(),
                );
            }
            self.joint_names.extend(
                part.file
                    .joints
                    .iter()
                    .filter_map(|joint| Some(joint.value.name.as_ref()?.to_string())),
            );
            self.color_names.extend(
                part.file
                    .fields
                    .iter()
                    .map(|field| field.color.as_ref().unwrap_or(&field.name).to_string()),
            );
            self.layer_names.extend(part.file.layers.iter().map(|layer| layer.group.to_string()));
            self.parts.add(&owner, &part.id, part.clone());
        }
        for mut race in races {
            race.value.source = race.source.to_string();
            self.races.add(&owner, &race.id, Arc::new(race.value));
        }
        palettes
            .into_iter()
            .for_each(|palette| self.palettes.add(&owner, &palette.id, palette.value));
        outfits.into_iter().for_each(|outfit| self.outfits.add(&owner, &outfit.id, outfit.value));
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
            .parts()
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
        let unknown = || {
            id.error(format!("there is no palette `{id}`"))
                .of_kind(Fault::UnknownColor)
                .suggest(id, self.palettes.names())
        };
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
        palette.get(swatch.index.value).copied().ok_or_else(|| {
            let message =
                swatch.index.error(format!("palette `{id}` has no colour {}", swatch.index.value));
            message
                .of_kind(Fault::UnknownColor)
                .help(format!("its indices run from 0 to {}", palette.len() - 1))
        })
    }
}
