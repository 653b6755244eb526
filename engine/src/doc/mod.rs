//! The files that people type, as values that read and write.
//!
//! Make one in code and save it, or change a person's own file. [`Document::edit`] and
//! [`Document::save`] change only the text that they must, so comments and layout stay.
//!
//! ```
//! use inkfolk::doc::{ClipFile, Document, KeySpec, Keys};
//!
//! let typed = "loop: true  # for ever\ntracks:\n  head.x: [{time: 0, value: 0}]\n";
//! let mut clip = ClipFile::from_yaml(typed, "nod.yaml")?;
//! clip.tracks.0.insert("head.y".into(), Keys::Numbers(vec![KeySpec::new(0.5, 12.0)]));
//! assert_eq!(clip.edit(typed, "nod.yaml")?, format!("{typed}  head.y: [{{time: 0.5, value: 12}}]\n"));
//! # Ok::<(), inkfolk::Diagnostic>(())
//! ```

mod character;
mod clip;
mod easing;
mod editor;
mod layout;
#[cfg(feature = "scene")]
mod loose;
mod manifest;
mod packed;
mod palette;
mod part;
mod place;
mod race;
#[cfg(feature = "schema")]
mod schemas;
mod setting;
mod spanned;
mod states;
mod target;
mod tree;
mod values;
pub(crate) mod yaml;

#[cfg(feature = "scene")]
pub(crate) use loose::Loose;
pub use {
    crate::rig::Property,
    character::{CharacterFile, OverOutfits},
    clip::{ClipFile, EventSpec, KeySpec, Keys, Tracks},
    easing::Ease,
    indexmap::IndexMap,
    manifest::{ManifestFile, Ranges},
    palette::PaletteFile,
    part::{
        FieldSpec, Follow, GazeSpec, JointSpec, LayerSpec, PartFile, SpringSpec, VariantSpec,
        ViewSpec,
    },
    place::{Colors, PlaceSpec, Places, RandomRule},
    race::{Ground, OutfitFile, RaceFile},
    spanned::{Id, Spanned},
    states::{Initial, MachineLayerSpec, StateSpec, States, StatesFile, TransitionSpec},
    values::{Anchor, ColorSpec, Number, OneOrMany, Pair, Short, Shortened, Swatch},
    yaml::Format,
};
pub(crate) use {
    easing::Easing,
    packed::{PackedCharacter, check_readable},
    spanned::{Owner, reading},
    target::{Aspect, ROOT, Target},
};

use crate::{
    diagnostic::{Diagnostic, Result, TextFile},
    source::{Entry, write_atomically},
};
use serde::{Serialize, de::DeserializeOwned};
use std::{path::Path, sync::Arc};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A map whose keys may all be left out, and are written only where they say something.
macro_rules! optional_keys {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$key_meta:meta])* $key:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$key_meta])* #[serde(skip_serializing_if = "crate::doc::is_default")] pub $key: $type,)*
        }
    };
}
use optional_keys;

/// A YAML file. A game's own files can be documents too.
pub trait Document: Serialize + DeserializeOwned + Default {
    /// Reads text. `name` is what messages call it.
    fn from_yaml(text: &str, name: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').to_owned();
        yaml::parse(&Arc::new(TextFile { name: name.to_owned(), text }), &None)
    }

    /// Reads a file.
    fn load(path: impl AsRef<Path>) -> Result<Self> {
        yaml::parse(&Entry::on_disk(path.as_ref()).read_text()?, &None)
    }

    /// The text of a new file. It fails for what would not read back, such as a number that is not finite.
    fn to_yaml(&self) -> Result<String> {
        self.edit("", "the new file")
    }

    /// Changes the text of a document of this kind, as little as it can, until it says what this one does.
    fn edit(&self, text: &str, name: &str) -> Result<String> {
        let body = text.trim_start_matches('\u{feff}');
        let read = |text: &str| tree::Tree::of(&Self::from_yaml(text, name)?);
        let edited = editor::edit(body, &tree::Tree::of(self)?, &read, name)?;
        Ok(text[..text.len() - body.len()].to_owned() + &edited)
    }

    /// Writes it atomically. A file that is there is [edited](Self::edit), or left alone if it cannot
    /// be read as this kind.
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path.as_ref(), edited_file(self, path.as_ref())?.as_bytes())
    }
}

/// What [`Document::save`] would write.
pub(crate) fn edited_file<D: Document>(document: &D, path: &Path) -> Result<String> {
    let (file, mut text) = (Entry::on_disk(path), String::new());
    if path.is_file() {
        let bytes = file.read()?;
        // Some editors know UTF-8 only by its mark.
        text.extend(bytes.starts_with("\u{feff}".as_bytes()).then_some('\u{feff}'));
        text += &file.text_of(&bytes)?.text;
        D::from_yaml(&text, &file.to_string()).map_err(|fault| Diagnostic {
            message: format!(
                "this file is not overwritten, since it cannot be read: {}",
                fault.message
            ),
            ..fault
        })?;
    }
    document.edit(&text, &file.to_string())
}

impl Document for CharacterFile {}
impl Document for ClipFile {}
impl Document for ManifestFile {}
impl Document for OutfitFile {}
impl Document for PaletteFile {}
impl Document for PartFile {}
impl Document for RaceFile {}
impl Document for StatesFile {}
