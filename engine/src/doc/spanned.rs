//! Values that remember where they were typed.

use crate::{
    diagnostic::{Diagnostic, Location, TextFile},
    source::normalised,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{borrow::Borrow, cell::RefCell, fmt, hash::Hash, sync::Arc};

/// The id of the mod that something belongs to. `None` is the base game.
pub(crate) type Owner = Option<Arc<str>>;

thread_local! {
    /// The file being read, since serde has no way to hand it to a value.
    static READING: RefCell<Option<(Arc<TextFile>, Owner)>> = const { RefCell::new(None) };
}

/// A value with the place where it was typed. Only the value takes part in comparisons.
#[derive(Clone, Debug, Default)]
pub struct Spanned<T> {
    /// The value.
    pub value: T,
    /// Its line, column and length. Bytes are found only when a message needs them.
    place: Option<(Arc<TextFile>, [u32; 3])>,
    pub(crate) owner: Owner,
}

impl<T> Spanned<T> {
    /// A value that no file holds.
    pub fn new(value: T) -> Self {
        Self { value, place: None, owner: None }
    }

    /// Another value, from the same place.
    pub(crate) fn with<U>(&self, value: U) -> Spanned<U> {
        Spanned { value, place: self.place.clone(), owner: self.owner.clone() }
    }

    /// Where it was typed, if in a file.
    pub fn location(&self) -> Option<Location> {
        self.place.as_ref().map(|(file, at)| match at.map(|number| number as usize) {
            [0, ..] => Location::file(&file.name),
            [line, column, length] => Location::at(file, line, column, length),
        })
    }

    /// Values that `read` deserialises count as typed in the same file and mod as this one.
    pub(crate) fn reading_beside<U>(&self, read: impl FnOnce() -> U) -> U {
        match &self.place {
            Some((file, _)) => reading(file, &self.owner, read),
            None => read(),
        }
    }

    /// An error about this value.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).near(self.location().as_ref())
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T: Hash> Hash for Spanned<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let serde_saphyr::Spanned { value, referenced: at, .. } =
            Deserialize::deserialize(deserializer)?;
        let at = [at.line(), at.column(), at.span().len()].map(|number| number as u32);
        let (file, owner) = READING.with_borrow(Clone::clone).unzip();
        Ok(Self { value, place: file.map(|file| (file, at)), owner: owner.flatten() })
    }
}

impl<T: Serialize> Serialize for Spanned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

/// An id or a name, in Unicode NFC.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Id(pub(crate) Spanned<String>);

impl Id {
    /// One that no file holds.
    pub fn new(name: &str) -> Self {
        Self(Spanned::new(normalised(name.trim())))
    }

    /// An error about it, at the place where it was typed.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.0.error(message)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = Spanned::<String>::deserialize(deserializer)?;
        Ok(Self(typed.with(normalised(typed.value.trim()))))
    }
}

impl std::ops::Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.value
    }
}

impl AsRef<str> for Id {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

/// Values that `read` deserialises, in any format, know that they come from this file and mod.
pub(crate) fn reading<T>(file: &Arc<TextFile>, owner: &Owner, read: impl FnOnce() -> T) -> T {
    let outer = READING.replace(Some((file.clone(), owner.clone())));
    let result = read();
    READING.set(outer);
    result
}

impl Spanned<()> {
    /// Whether both are of one file and one mod.
    pub(super) fn is_beside(&self, other: &Self) -> bool {
        let file = |span: &Self| span.place.as_ref().map(|(file, _)| Arc::as_ptr(file));
        file(self) == file(other) && self.owner == other.owner
    }

    pub(super) fn position(&self) -> [u32; 3] {
        self.place.as_ref().map_or([0; 3], |(_, position)| *position)
    }

    pub(super) fn moved_to(&self, position: [u32; 3]) -> Self {
        Self { place: self.place.clone().map(|(file, _)| (file, position)), ..self.clone() }
    }
}

impl<T> Spanned<T> {
    /// Trades places of typing with a span that has no value.
    pub(crate) fn swap_span(&mut self, span: &mut Spanned<()>) {
        std::mem::swap(&mut self.place, &mut span.place);
        std::mem::swap(&mut self.owner, &mut span.owner);
    }

    pub(crate) fn has_span(&self) -> bool {
        self.place.is_some() || self.owner.is_some()
    }
}

impl<T> From<T> for Spanned<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}
