//! The kinds of asset. This is the one list of them.

use super::{
    YAML,
    definition::{Definition, Definitions, Header, History, Origin, gather, in_force},
    machine::Machine,
    names::NameTable,
    part::PartInfo,
    reader::{Asset, Reader},
};
use crate::{
    diagnostic::{Diagnostic, Result},
    doc::{ClipFile, Id, OutfitFile, PaletteFile, RaceFile, StatesFile},
    source::Entry,
};
use std::sync::Arc;

/// What the catalog reads of a scene. The rest needs the components that a game has registered.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct SceneHeader {
    id: Option<Id>,
    patch: Option<Id>,
    replace: Option<Id>,
}

/// A pack's definitions, with the mods whose assets it may change or go without.
pub(super) type Layer<'a> = (&'a Contents, Vec<Id>);

/// One asset, whatever its kind.
pub(super) struct Listed<'a> {
    /// The word that `explain` has for its kind.
    pub kind: &'static str,
    pub id: &'a str,
    /// The files that are in force.
    pub origins: Vec<&'a Origin>,
}

pub(super) fn origins<T>(history: &History<T>) -> Vec<&Origin> {
    in_force(history).iter().map(|definition| &definition.origin).collect()
}

macro_rules! asset_kinds {
    ($($field:ident: $type:ty, $folder:literal, $word:literal, $in_messages:literal;)*) => {
        pub(crate) const FOLDERS: &[&str] = &[$($folder),*];

        /// The extensions of the files that are read in one of the [`FOLDERS`].
        pub(crate) fn extensions_in(folder: &str) -> &'static [&'static str] {
            $(if folder.eq_ignore_ascii_case($folder) {
                return <$type>::EXTENSIONS;
            })*
            &[]
        }

        /// What one pack defines. A kind whose folder has not changed is shared with the reading before.
        #[derive(Debug, Default)]
        pub(super) struct Contents {
            $(pub $field: Arc<Definitions<$type>>,)*
        }

        impl Contents {
            pub fn read(reader: &Reader, before: &Self) -> Self {
                Self { $($field: reader.read_folder($folder, &before.$field),)* }
            }

            /// Where each of its assets was read from.
            pub fn origins(&self) -> impl Iterator<Item = &Origin> {
                std::iter::empty()$(.chain(self.$field.all.iter().map(|definition| &definition.origin)))*
            }

            /// Of the files that are missing from it.
            pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
                std::iter::empty()$(.chain(&self.$field.faults))*
            }

            /// Of the files whose last good version it holds instead.
            pub fn stale(&self) -> impl Iterator<Item = &Diagnostic> {
                std::iter::empty()$(.chain(self.$field.stale.iter().map(|(_, fault)| fault)))*
            }
        }

        /// The files behind each asset, from every pack.
        #[derive(Debug, Default)]
        pub(crate) struct Histories {
            $(pub $field: Arc<NameTable<History<$type>>>,)*
        }

        impl Histories {
            /// A kind that no layer has changed is shared with `before`, which was gathered from `old`.
            pub(super) fn gather(layers: &[Layer], old: &[Layer], before: &Self) -> Self {
                Self { $($field: {
                    let is_same = |(new, old): (&Layer, &Layer)| Arc::ptr_eq(&new.0.$field, &old.0.$field) && new.1 == old.1;
                    if layers.len() == old.len() && layers.iter().zip(old).all(is_same) {
                        before.$field.clone()
                    } else {
                        Arc::new(gather($in_messages, layers.iter().map(|(contents, optional)| (&*contents.$field, &optional[..]))))
                    }
                },)* }
            }

            pub(super) fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
                std::iter::empty()$(.chain(&self.$field.warnings))*
            }

            pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
                std::iter::empty()$(.chain(self.$field.names()))*
            }

            /// The asset of each kind that has this id.
            pub(super) fn find(&self, id: &Id) -> Vec<Listed<'_>> {
                let mut found = Vec::new();
                $(if let Some((id, history)) = self.$field.entry(id) {
                    found.push(Listed { kind: $word, id, origins: origins(history) });
                })*
                found
            }

            /// Calls `note` with the kind and the id of each asset that is read from other files than
            /// in `old`. Returns whether both have the same ids.
            pub(super) fn compare(&self, old: &Self, note: &mut dyn FnMut(&'static str, &str)) -> bool {
                let mut has_same_ids = true;
                $(if !Arc::ptr_eq(&self.$field, &old.$field) {
                    // Nothing that is assembled or played depends on which scenes there are.
                    has_same_ids &= $word == "scene" || self.$field.names().eq(old.$field.names());
                    for ((id, new), (_, old)) in self.$field.iter().zip(old.$field.iter()) {
                        if !super::definition::is_same(new, old) {
                            note($word, id);
                        }
                    }
                })*
                has_same_ids
            }
        }
    };
}

asset_kinds! {
    parts: PartInfo, "Parts", "part", "part";
    races: RaceFile, "Races", "race", "race";
    palettes: PaletteFile, "Colors", "palette", "palette";
    outfits: OutfitFile, "Outfits", "outfit", "outfit";
    clips: ClipFile, "Animations", "clip", "clip";
    states: StatesFile, "States", "states", "state machine";
    scenes: SceneHeader, "Scenes", "scene", "scene";
}

pub(crate) fn is_asset_folder(name: &str) -> bool {
    FOLDERS.iter().any(|folder| folder.eq_ignore_ascii_case(name))
}

macro_rules! header {
    () => {
        |file| -> Header { [&file.id, &file.patch, &file.replace] }
    };
}

impl Asset for RaceFile {
    fn read(reader: &Reader, file: &Entry) -> Result<Option<Definition<Self>>> {
        reader.yaml::<Self>(file, header!()).map(Some)
    }
}

impl Asset for OutfitFile {
    fn read(reader: &Reader, file: &Entry) -> Result<Option<Definition<Self>>> {
        reader.yaml::<Self>(file, header!()).map(Some)
    }
}

impl Asset for PaletteFile {
    const EXTENSIONS: &[&str] = &["yaml", "yml", "gpl"];

    fn read(reader: &Reader, file: &Entry) -> Result<Option<Definition<Self>>> {
        let palette = match file.stem_if(YAML) {
            Some(_) => reader.yaml::<Self>(file, header!())?,
            None => reader.named_by_file(file, Self::from_gpl(&file.read_text()?)?)?,
        };
        if palette.value.patch.is_none() {
            palette.value.colors()?;
        }
        Ok(Some(palette))
    }
}

impl Asset for ClipFile {
    fn read(reader: &Reader, file: &Entry) -> Result<Option<Definition<Self>>> {
        let clip = reader.yaml::<Self>(file, header!())?;
        clip.value.compile(&clip.origin.name, &mut Default::default())?;
        Ok(Some(clip))
    }
}

impl Asset for StatesFile {
    fn read(reader: &Reader, file: &Entry) -> Result<Option<Definition<Self>>> {
        let states = reader.yaml::<Self>(file, header!())?;
        if states.value.patch.is_none() {
            Machine::compile(&states.value, &states.origin.name)?;
        }
        Ok(Some(states))
    }
}

impl Asset for SceneHeader {
    const EXTENSIONS: &[&str] = &["yaml", "yml", "json", "vscn", "bin"];

    fn read(reader: &Reader, file: &Entry) -> Result<Option<Definition<Self>>> {
        match file.stem_if(&["vscn", "bin"]) {
            Some(_) => reader.named_by_file(file, Self::default()).map(Some),
            None => reader.yaml::<Self>(file, header!()).map(Some),
        }
    }
}

impl Asset for PartInfo {
    const IS_FOLDER: bool = true;

    fn read(reader: &Reader, folder: &Entry) -> Result<Option<Definition<Self>>> {
        Self::from_folder(folder, reader.owner)
    }

    fn name_in_slot(part: &Definition<Self>) -> Option<(&str, &Id)> {
        Some((part.value.slot()?, part.value.file.variant.as_ref().unwrap_or(&part.origin.name)))
    }
}
