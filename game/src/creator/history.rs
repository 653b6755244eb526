//! Undo and redo.

use inkfolk::{Character, Library, Result};
use std::{path::PathBuf, sync::Arc};

const MOST_STEPS: usize = 500;

#[derive(Clone)]
pub struct Work {
    /// Always at rest: the preview poses a copy.
    pub character: Character,
    /// Its file in the gallery.
    pub file: Option<PathBuf>,
}

pub struct History {
    pub work: Work,
    /// As it was before the changes that are not yet a step.
    before: Option<Work>,
    past: Vec<Work>,
    future: Vec<Work>,
    version: u64,
    /// The character at the last step, and its version then, for pictures that take a while.
    pub settled: (Arc<Character>, u64),
}

impl History {
    pub fn new(work: Work) -> Self {
        Self {
            settled: (Arc::new(work.character.clone()), 0),
            work,
            before: None,
            past: Vec::new(),
            future: Vec::new(),
            version: 0,
        }
    }

    /// It goes up at every change.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn replace(&mut self, work: Work) {
        let old = std::mem::replace(&mut self.work, work);
        self.before.get_or_insert(old);
        self.version += 1;
    }

    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut Character) -> Result<&mut Character>,
    ) -> Result<()> {
        let mut work = self.work.clone();
        change(&mut work.character)?;
        self.replace(work);
        Ok(())
    }

    pub fn saved_as(&mut self, file: Option<PathBuf>) {
        (self.work.file, self.version) = (file, self.version + 1);
    }

    pub fn commit(&mut self) {
        if let Some(before) = self.before.take() {
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.past.push(before);
            self.future.clear();
        }
        if self.settled.1 != self.version {
            self.settled = (Arc::new(self.work.character.clone()), self.version);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, library: &Library) -> Result<()> {
        self.commit();
        self.future.extend(self.past.pop().map(|work| std::mem::replace(&mut self.work, work)));
        self.refresh(library)
    }

    pub fn redo(&mut self, library: &Library) -> Result<()> {
        self.commit();
        self.past.extend(self.future.pop().map(|work| std::mem::replace(&mut self.work, work)));
        self.refresh(library)
    }

    pub fn refresh(&mut self, library: &Library) -> Result<()> {
        self.version += 1;
        self.work.character.refresh(library)
    }
}
