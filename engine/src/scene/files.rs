//! Scenes in and out of files, in any of their four forms.

use super::{Registry, Scene};
use crate::{
    diagnostic::{Diagnostic, Result, TextFile},
    doc::{Owner, reading},
    source::{Entry, FileKind, save_document},
    world::EntityId,
};
use std::{path::Path, sync::Arc};

/// A saved world holds every choice of every character, so it may be larger than other files.
const MOST_BYTES: u64 = 256 << 20;

/// A way to write a scene down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `.json`
    Json,
    /// `.yaml` or `.yml`
    Yaml,
    /// `.vscn`, which is compact and bears changes to components as the text forms do.
    Saved,
    /// `.scene.bin`, which loads fastest.
    Cooked,
}

impl Form {
    /// The form that a file's name stands for.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => Ok(Self::Json),
            Some("yaml" | "yml") => Ok(Self::Yaml),
            Some("vscn") => Ok(Self::Saved),
            Some("bin") => Ok(Self::Cooked),
            _ => Err(Diagnostic::error("a scene's name ends in .json, .yaml, .vscn or .scene.bin")
                .in_file(path.display())),
        }
    }
}

impl Scene {
    /// Reads a file, in the form that its name stands for.
    pub fn load(registry: &Registry, path: impl AsRef<Path>) -> Result<Self> {
        Self::read(registry, &Entry::on_disk(path.as_ref()), &None)
    }

    /// Reads YAML, as [`Self::from_bytes`] does. `name` is what messages call it.
    pub fn from_yaml(registry: &Registry, text: &str, name: &str) -> Result<Self> {
        Self::from_bytes(registry, text.as_bytes(), Form::Yaml, name)
    }

    /// Reads any form from memory. Its paths open no files, unless [`Self::in_folder`] lets them.
    pub fn from_bytes(registry: &Registry, bytes: &[u8], form: Form, name: &str) -> Result<Self> {
        let mut scene = Self::decode(registry, bytes, form, &Entry::on_disk(name.as_ref()), &None)?;
        scene.anchor(&Entry::nowhere());
        Ok(scene)
    }

    pub(crate) fn read(registry: &Registry, entry: &Entry, owner: &Owner) -> Result<Self> {
        let form = Form::of(entry.path())?;
        // It is copied and not mapped: a map of a file that is cut short meanwhile kills the process.
        let mut scene =
            Self::decode(registry, &entry.read_within(MOST_BYTES)?, form, entry, owner)?;
        scene.anchor(&entry.parent());
        Ok(scene)
    }

    fn decode(
        registry: &Registry,
        bytes: &[u8],
        form: Form,
        entry: &Entry,
        owner: &Owner,
    ) -> Result<Self> {
        let mut scene = Self::new(registry, &entry.to_string());
        let text = match form {
            Form::Json | Form::Yaml => entry.text_of(bytes)?,
            Form::Saved | Form::Cooked => {
                Arc::new(TextFile { name: entry.to_string(), text: String::new() })
            }
        };
        let read = reading(&text, owner, || match form {
            Form::Json | Form::Yaml => scene.read_text(&text, form == Form::Json),
            Form::Saved => scene.read_saved(bytes),
            Form::Cooked => scene.read_cooked(bytes),
        });
        read.map_err(|fault| scene.located(fault))?;
        scene.is_saved =
            form == Form::Saved || (!scene.ids.contains(&None) && scene.has_saved_character());
        scene.check_parents().map(|()| scene)
    }

    /// The `id` that its text gives it. The binary forms hold none, and go by their files' names.
    pub fn id(&self) -> Option<&str> {
        self.header.get("id").map(String::as_str)
    }

    /// Its bytes in a form. An entity that has no uuid gets one, the same one each time.
    pub fn to_bytes(&self, form: Form) -> Result<Vec<u8>> {
        let change =
            ["patch", "replace"].into_iter().find_map(|key| self.header.get_key_value(key));
        if let (Some((key, id)), Form::Saved | Form::Cooked) = (change, form) {
            let message =
                self.error(format!("only YAML and JSON can hold this scene's `{key}: {id}`"));
            return Err(message.help("keep it in one of those forms"));
        }
        self.rows()?;
        if self.ids.contains(&None) {
            let (mut named, seed) = (self.clone(), EntityId::default().derive(&self.to_saved()?));
            for (row, id) in (0u32..).zip(&mut named.ids) {
                id.get_or_insert_with(|| seed.derive(&row.to_le_bytes()));
            }
            return named.to_bytes(form);
        }
        match form {
            Form::Json => self.to_json().map(String::into_bytes),
            Form::Yaml => self.to_yaml().map(String::into_bytes),
            Form::Saved => self.to_saved(),
            Form::Cooked => self.to_cooked(),
        }
    }

    /// Writes it atomically, in the form that the name stands for. Its paths still lead to the same
    /// files. A file that is no scene, or that this one uses, is not overwritten.
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        save_document(path, FileKind::Scene, &self.into_bytes_for(path)?)
    }

    /// Whether a file holds just what [`Self::save`] would write there.
    pub fn is_saved_in(self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let held = Entry::on_disk(path).read_within(MOST_BYTES);
        held.is_ok() && held == self.into_bytes_for(path)
    }

    fn into_bytes_for(mut self, path: &Path) -> Result<Vec<u8>> {
        let form = Form::of(path)?;
        self.rebase(path)?;
        let bytes = self.to_bytes(form)?;
        if bytes.len() as u64 > MOST_BYTES {
            let message = format!(
                "this scene would pass the limit of {} MiB, and could not be loaded again",
                MOST_BYTES >> 20
            );
            return Err(Diagnostic::error(message)
                .in_file(path.display())
                .help("save it as .vscn, or in parts"));
        }
        Ok(bytes)
    }
}
