//! Undo and redo.

use super::home::Home;
use inkfolk::{Character, Library, Result, glam::Vec2};
use std::sync::Arc;

const MOST_STEPS: usize = 500;

#[derive(Clone)]
pub struct Work {
    /// Always at rest: the preview poses a copy.
    pub character: Character,
    /// Where limbs have been dragged to, while it is posed by hand.
    pub reaches: Option<Vec<(String, Vec2)>>,
    /// The steps of one character share this index among the homes.
    identity: usize,
}

pub struct History {
    pub work: Work,
    /// As it was before the changes that are not yet a step.
    before: Option<Work>,
    past: Vec<Work>,
    future: Vec<Work>,
    version: u64,
    /// A save is not undone, so these are no part of a step.
    homes: Vec<Option<Home>>,
    /// The character at the last step, and its version then, for pictures that take a while.
    pub settled: (Arc<Character>, u64),
}

impl History {
    pub fn new(character: Character, home: Option<Home>) -> Self {
        let work = Work { character, reaches: None, identity: 0 };
        Self {
            settled: (Arc::new(work.character.clone()), 0),
            work,
            before: None,
            past: Vec::new(),
            future: Vec::new(),
            version: 0,
            homes: vec![home],
        }
    }

    /// It goes up at every change.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Goes on to another character, which is never saved over the one before it.
    pub fn begin(&mut self, character: Character, home: Option<Home>) {
        let is_same_race = character.race() == self.work.character.race();
        let reaches = self.work.reaches.clone().filter(|_| is_same_race);
        self.replace(Work { character, reaches, identity: self.homes.len() });
        self.homes.push(home);
    }

    pub fn pose(&mut self, reaches: Option<Vec<(String, Vec2)>>) {
        if reaches != self.work.reaches {
            self.replace(Work { reaches, ..self.work.clone() });
        }
    }

    fn replace(&mut self, work: Work) {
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

    pub fn home(&self) -> Option<&Home> {
        self.homes[self.work.identity].as_ref()
    }

    pub fn set_home(&mut self, home: Option<Home>) {
        self.homes[self.work.identity] = home;
        self.version += 1;
    }

    /// Makes the work a character of its own. The steps that led to it are neither that one nor
    /// the one that they started from, so they belong in no file.
    pub fn branch(&mut self) {
        self.set_home(None);
        self.work.identity = self.homes.len();
        self.homes.push(None);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn posing_is_undone_like_any_other_change() {
        let library = Library::open(&Default::default()).unwrap();
        let mut history = History::new(Character::new(&library, "human").unwrap(), None);
        let reaches = Some(vec![("left_arm".to_owned(), Vec2::ONE)]);
        history.pose(reaches.clone());
        history.undo(&library).unwrap();
        assert_eq!(history.work.reaches, None);
        history.redo(&library).unwrap();
        assert_eq!(history.work.reaches, reaches);
    }
}
