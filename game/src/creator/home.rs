//! The file in the gallery that a character belongs in.

use crate::thumbnails::hash;
use inkfolk::Character;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// A file as it was when this game last opened or saved it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub path: PathBuf,
    name: Option<String>,
    hash: u64,
}

impl Home {
    /// `character` is what the file holds now.
    pub fn new(path: &Path, character: &Character) -> Option<Self> {
        let hash = hash(std::fs::read(path).ok()?);
        Some(Self { path: path.to_owned(), name: character.name().map(str::to_owned), hash })
    }

    /// What the file holds, if a character may replace that: nothing else has written there since,
    /// and it has not been given another name.
    pub fn bytes_to_replace(&self, character: &Character) -> Option<Vec<u8>> {
        let is_renamed = self.name.as_deref().is_some_and(|name| character.name() != Some(name));
        std::fs::read(&self.path).ok().filter(|bytes| hash(bytes) == self.hash && !is_renamed)
    }
}
