//! The file that keeps the creator's unsaved work. Each running game has its own.

use super::home::Home;
use crate::{
    Shared,
    store::{files_in, free_path_where},
};
use inkfolk::{
    Character, Result,
    source::{FileKind, save_document},
};
use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

const FOLDER: &str = "drafts";
/// Starts the comment on a draft's first line, so that a character and its home are written as one.
const NOTE: &str = "# In the gallery: ";

pub struct Draft {
    path: PathBuf,
    /// The system lets go of it when the game ends, however that is.
    _lock: Option<File>,
}

impl Draft {
    /// `None` if another game has it.
    fn claim(path: &Path) -> Option<Self> {
        let name = format!(".{}.lock", path.file_name()?.display());
        let lock = File::create(path.with_file_name(name)).ok();
        let is_taken = lock
            .as_ref()
            .is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_taken).then(|| Self { path: path.to_owned(), _lock: lock })
    }

    /// The newest that no other game has, with what it holds. One that does not load is left as it is.
    pub fn resume(shared: &mut Shared) -> Option<(Self, Character, Option<Home>)> {
        let mut editing = shared.store.settings.editing.take();
        for path in files_in(&shared.store.folder(FOLDER), &["yaml", "yml"]) {
            // The settings speak only of the newest.
            let editing = editing.take();
            let Some(draft) = Self::claim(&path) else { continue };
            let Some(character) = shared.notices.ok(Character::load(&shared.library, &path)) else {
                continue;
            };
            let text = std::fs::read_to_string(&path).unwrap_or_default();
            let home = match text.lines().next().and_then(|line| line.strip_prefix(NOTE)) {
                Some(note) => serde_json::from_str(note).unwrap_or_default(),
                None => editing.and_then(|file| {
                    Home::new(&file, &Character::load(&shared.library, &file).ok()?)
                }),
            };
            return Some((draft, character, home));
        }
        None
    }

    pub fn start(shared: &Shared) -> Result<Self> {
        let mut claimed = None;
        let path = free_path_where(&shared.store.made_folder(FOLDER)?, "draft", "yaml", |path| {
            claimed = Self::claim(path);
            claimed.is_some()
        });
        Ok(claimed.unwrap_or(Self { path, _lock: None }))
    }

    pub fn write(&self, character: &Character, home: Option<&Home>) -> Result<()> {
        let note = serde_json::to_string(&home).unwrap_or_default();
        let text = [NOTE, &note, "\n", &character.to_yaml()?].concat();
        save_document(&self.path, FileKind::Character, text.as_bytes())
    }
}
