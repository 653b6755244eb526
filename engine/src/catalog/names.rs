//! Definitions of one kind, found by name.

use crate::{
    diagnostic::Diagnostic,
    doc::{Id, Owner},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) fn full_name(owner: &Owner, name: &str) -> String {
    owner.as_ref().map_or_else(|| name.to_owned(), |owner| format!("{owner}:{name}"))
}

#[derive(Debug)]
pub(crate) struct NameTable<T> {
    /// With their full names, in the order loaded.
    items: Vec<(String, Owner, T)>,
    by_name: FxHashMap<String, SmallVec<[usize; 1]>>,
    /// What was found amiss while it was filled.
    pub(super) warnings: Vec<Diagnostic>,
}

impl<T> Default for NameTable<T> {
    fn default() -> Self {
        Self { items: Vec::new(), by_name: FxHashMap::default(), warnings: Vec::new() }
    }
}

impl<T> NameTable<T> {
    pub(super) fn add(&mut self, owner: &Owner, name: &str, value: T) {
        self.by_name.entry(name.to_owned()).or_default().push(self.items.len());
        self.items.push((full_name(owner, name), owner.clone(), value));
    }

    /// With their full names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.items.iter().map(|(name, _, value)| (name.as_str(), value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }

    /// A bare name means the asset of the mod that typed it, then the base game's, then the first
    /// mod's that has it. Returns the full name too.
    pub fn entry(&self, name: &Id) -> Option<(&str, &T)> {
        let (name, _, value) = &self.items[self.position(name)?.0];
        Some((name, value))
    }

    pub fn get(&self, name: &Id) -> Option<&T> {
        self.entry(name).map(|(_, value)| value)
    }

    /// As [`Self::entry`], for where a name is put to use: it warns if several mods have it.
    pub fn find(&self, name: &Id, warnings: &mut Vec<Diagnostic>) -> Option<(&str, &T)> {
        let (name, _, value) = &self.items[self.choose(name, warnings)?];
        Some((name, value))
    }

    /// Puts the mod's id in front of a name that means a thing of the mod that typed it.
    pub fn qualify(&self, name: Option<&mut Id>) {
        if let Some(name) = name.filter(|name| name.0.owner.is_some())
            && let Some((index, _)) = self.position(name)
            && self.items[index].1 == name.0.owner
        {
            name.0.value.clone_from(&self.items[index].0);
        }
    }

    pub(super) fn find_mut(&mut self, name: &Id, warnings: &mut Vec<Diagnostic>) -> Option<&mut T> {
        self.choose(name, warnings).map(|index| &mut self.items[index].2)
    }

    fn choose(&self, name: &Id, warnings: &mut Vec<Diagnostic>) -> Option<usize> {
        let (first, rival) = self.position(name)?;
        if let Some(second) = rival {
            let message = name.error(format!(
                "`{name}` could be `{}` or `{}`, and the first is used",
                self.items[first].0, self.items[second].0
            ));
            warnings.push(message.help("write the full name").into_warning());
        }
        Some(first)
    }

    /// The item that a name means, and another that it could as well mean.
    fn position(&self, name: &Id) -> Option<(usize, Option<usize>)> {
        let called = |name: &str| self.by_name.get(name).map_or(&[][..], |indices| indices);
        let owned_by = |name: &str, owner: Option<&str>| {
            called(name).iter().copied().find(|index| self.items[*index].1.as_deref() == owner)
        };
        let qualified = name.split_once(':').and_then(|(owner, rest)| owned_by(rest, Some(owner)));
        match qualified
            .or_else(|| owned_by(name, name.0.owner.as_deref()))
            .or_else(|| owned_by(name, None))
        {
            Some(index) => Some((index, None)),
            None => Some((*called(name).first()?, called(name).get(1).copied())),
        }
    }
}
