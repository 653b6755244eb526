//! Things of one kind, found by name.

use super::yaml::{Id, Owner};
use crate::diagnostic::Diagnostic;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) fn full_name(owner: &Owner, name: &str) -> String {
    owner.as_ref().map_or_else(|| name.to_owned(), |owner| format!("{owner}:{name}"))
}

#[derive(Debug)]
pub(crate) struct Shelf<T> {
    /// With their full names, in the order loaded.
    items: Vec<(String, Owner, T)>,
    by_name: FxHashMap<String, SmallVec<[usize; 1]>>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { items: Vec::new(), by_name: FxHashMap::default() }
    }
}

impl<T> Shelf<T> {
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

    /// A bare name means the thing of the mod that typed it, then the base game's, then the first
    /// mod's that has it. Returns the full name too.
    pub fn find(&self, name: &Id, warnings: &mut Vec<Diagnostic>) -> Option<(&str, &T)> {
        let (name, _, value) = &self.items[self.position(name, warnings)?];
        Some((name, value))
    }

    /// Puts the mod's id in front of a name that means a thing of the mod that typed it.
    pub fn qualify(&self, name: Option<&mut Id>) {
        if let Some(name) = name.filter(|name| name.0.owner.is_some())
            && let Some(index) = self.position(name, &mut Vec::new())
            && self.items[index].1 == name.0.owner
        {
            name.0.value.clone_from(&self.items[index].0);
        }
    }

    pub(super) fn find_mut(&mut self, name: &Id, warnings: &mut Vec<Diagnostic>) -> Option<&mut T> {
        self.position(name, warnings).map(|index| &mut self.items[index].2)
    }

    fn position(&self, name: &Id, warnings: &mut Vec<Diagnostic>) -> Option<usize> {
        let called = |name: &str| self.by_name.get(name).into_iter().flatten().copied();
        let owned_by = |name: &str, owner: Option<&str>| {
            called(name).find(|index| self.items[*index].1.as_deref() == owner)
        };
        let qualified = name.split_once(':').and_then(|(owner, rest)| owned_by(rest, Some(owner)));
        qualified
            .or_else(|| owned_by(name, name.0.owner.as_deref()))
            .or_else(|| owned_by(name, None))
            .or_else(|| {
                let (first, second) = (called(name).next()?, called(name).nth(1));
                if let Some(second) = second {
                    let message = name.error(format!(
                        "`{name}` could be `{}` or `{}`, and the first is used",
                        self.items[first].0, self.items[second].0
                    ));
                    warnings.push(message.help("write the full name").into_warning());
                }
                Some(first)
            })
    }
}
