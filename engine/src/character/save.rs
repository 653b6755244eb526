//! A character into a file.

use super::Character;
use crate::{
    diagnostic::{Diagnostic, Result},
    doc::{CharacterFile, Document, yaml},
    source::{FileKind, save_document},
};
use std::path::Path;

impl Character {
    /// Its save: every choice and each colour's value, so that no later change to its race or a
    /// palette alters it. Outfits stay outfits, and what it says of parts and places that are gone is kept.
    pub fn to_document(&self) -> Result<CharacterFile> {
        self.own.complete(&self.library, &self.keys())
    }

    /// The text of that.
    pub fn to_yaml(&self) -> Result<String> {
        Ok(yaml::write(&self.to_document()?))
    }

    /// Saves it, atomically. A file that is there and is not a character that this release can
    /// read, such as an outfit, is left as it is.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if path.is_file() {
            CharacterFile::load(path).map_err(|fault| Diagnostic {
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
