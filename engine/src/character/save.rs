//! A character into a file.

use super::Character;
use crate::{
    diagnostic::{Diagnostic, Result},
    doc::{CharacterFile, edited_file, yaml},
    source::{Entry, FileKind, save_document},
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
    /// read, such as an outfit, is left as it is. One that was typed keeps its comments and layout.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, document) = (path.as_ref(), self.to_document()?);
        let mut text = yaml::write(&document);
        if path.is_file() {
            let unreadable = |fault: Diagnostic| Diagnostic {
                message: format!(
                    "this file is not overwritten, since it cannot be read as a character: {}",
                    fault.message
                ),
                ..fault.help("mend it, move it away, or save under another name")
            };
            let old = Entry::on_disk(path).read_text().map_err(unreadable)?;
            let held: CharacterFile = yaml::parse(&old, &None).map_err(unreadable)?;
            if !old.text.trim().is_empty() && old.text != yaml::write(&held) {
                text = edited_file(&document, path)?;
            }
        }
        save_document(path, FileKind::Character, text.as_bytes())
    }
}
