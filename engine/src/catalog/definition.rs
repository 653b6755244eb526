//! One file's contribution to the catalog, and the files that together make one thing.

use super::{merge::Merge, names::NameTable, outline};
use crate::{
    diagnostic::{Diagnostic, Fault, Result, TextFile},
    doc::{Id, Owner},
    source::Entry,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Adds,
    Patches,
    Replaces,
}

/// Where a thing was read from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// Its own name, or that of the thing that it changes.
    pub name: Id,
    pub role: Role,
    pub owner: Owner,
    /// A file, or a part's folder.
    pub source: Entry,
    pub text: Option<Arc<TextFile>>,
}

#[derive(Debug)]
pub(crate) struct Definition<T> {
    pub origin: Origin,
    pub value: Arc<T>,
}

/// What one pack holds of one kind.
#[derive(Debug)]
pub(super) struct Definitions<T> {
    pub folder: Option<std::path::PathBuf>,
    pub all: Vec<Arc<Definition<T>>>,
    /// Of the files that are missing from it.
    pub faults: Vec<Diagnostic>,
    /// Each with the file whose last good version it holds instead.
    pub stale: Vec<(Entry, Diagnostic)>,
}

impl<T> Default for Definitions<T> {
    fn default() -> Self {
        Self { folder: None, all: Vec::new(), faults: Vec::new(), stale: Vec::new() }
    }
}

/// A file's `id`, `patch` and `replace`.
pub(super) type Header<'a> = [&'a Option<Id>; 3];

impl Origin {
    /// `stem` is what it is called if it gives no id.
    pub(super) fn new(
        [id, patch, replace]: Header,
        stem: &str,
        owner: &Owner,
        source: &Entry,
        text: Option<Arc<TextFile>>,
    ) -> Result<Self> {
        let (name, role) = match (patch, replace) {
            (Some(_), Some(second)) => {
                return Err(second.error("a file cannot both `patch` and `replace`"));
            }
            (Some(name), None) => (name.clone(), Role::Patches),
            (None, Some(name)) => (name.clone(), Role::Replaces),
            (None, None) => (id.clone().unwrap_or_else(|| Id::new(stem)), Role::Adds),
        };
        Ok(Self { name, role, owner: owner.clone(), source: source.clone(), text })
    }

    /// Says that its change is left out because of `cause`.
    pub fn left_out(&self, cause: Diagnostic) -> Diagnostic {
        let (owner, name) = (self.owner.as_deref().unwrap_or("the base game"), &self.name);
        let message =
            format!("{}; so what `{owner}` changes in `{name}` is left out", cause.message);
        let location = cause.location.clone().or(name.0.location());
        Diagnostic { message, location, ..cause.into_warning().of_kind(Fault::LeftOut) }
    }
}

/// A thing, and then the files that patch or replace it, in the order loaded.
pub(crate) type History<T> = Vec<Arc<Definition<T>>>;

/// The files from the last one that starts afresh.
pub(crate) fn in_force<T>(history: &[Arc<Definition<T>>]) -> &[Arc<Definition<T>>] {
    &history[history
        .iter()
        .rposition(|definition| definition.origin.role != Role::Patches)
        .unwrap_or(0)..]
}

/// Whether both come from the same reading of the same files.
pub(super) fn is_same<T>(a: &History<T>, b: &History<T>) -> bool {
    a.iter().map(Arc::as_ptr).eq(b.iter().map(Arc::as_ptr))
}

/// Sorts the assets of one kind, from every pack in order, into their histories. Each pack comes
/// with the mods that it can go without.
pub(super) fn gather<'a, T: 'a>(
    kind: &str,
    packs: impl Iterator<Item = (&'a Definitions<T>, &'a [Id])>,
) -> NameTable<History<T>> {
    let (mut table, mut changes, mut warnings) = (NameTable::default(), Vec::new(), Vec::new());
    for (pack, optional) in packs {
        for definition in &pack.all {
            match &definition.origin {
                Origin { role: Role::Adds, owner, name, .. } => {
                    table.add(owner, name, vec![definition.clone()])
                }
                _ => changes.push((definition, optional)),
            }
        }
    }
    for (definition, optional) in changes {
        // What a mod changes is another's, even if it has a thing of that name itself.
        let mut name = definition.origin.name.clone();
        name.0.owner = None;
        let is_optional =
            name.split_once(':').is_some_and(|(owner, _)| optional.iter().any(|id| &**id == owner));
        match table.find_mut(&name, &mut warnings) {
            Some(history) => history.push(definition.clone()),
            None if is_optional => {}
            None => {
                let message =
                    name.error(format!("there is no {kind} `{name}`")).of_kind(Fault::UnknownName);
                warnings.push(definition.origin.left_out(message.suggest(&name, table.names())));
            }
        }
    }
    for (id, history) in table.iter().filter(|(_, history)| history.len() > 2) {
        report_rivals(id, history[1..].iter().map(|definition| &definition.origin), &mut warnings);
    }
    table.warnings = warnings;
    table
}

/// Warns where one mod undoes what another has set.
fn report_rivals<'a>(
    id: &str,
    changes: impl Iterator<Item = &'a Origin>,
    warnings: &mut Vec<Diagnostic>,
) {
    let mut set: FxHashMap<String, (&str, String)> = FxHashMap::default();
    let mut last_owner = None;
    for origin in changes {
        let owner = origin.owner.as_deref().unwrap_or_default();
        if origin.role == Role::Replaces {
            set.clear();
            if let Some(earlier) = last_owner.filter(|earlier| *earlier != owner) {
                let message = format!(
                    "mod `{owner}` replaces `{id}`, which undoes what `{earlier}` changed in it"
                );
                warnings.push(origin.name.error(message).into_warning());
            }
        }
        last_owner = Some(owner);
        for value in outline::values(origin).into_iter().filter(|value| !value.adds()) {
            let earlier = set.insert(value.topic(), (owner, value.value.clone()));
            if let Some((earlier, _)) =
                earlier.filter(|(earlier, old)| *earlier != owner && *old != value.value)
            {
                let message = format!(
                    "mods `{earlier}` and `{owner}` both set `{}` of `{id}`, and `{owner}` wins",
                    value.key
                );
                let help = "`load_after` in a manifest changes which loads last";
                warnings.push(Diagnostic::warning(message).at(&value.location).help(help));
            }
        }
    }
}

/// Lays a history's files over each other. One that makes `finish` fail is left out.
pub(super) fn settle<T: Clone + Merge, U>(
    history: &History<T>,
    mut finish: impl FnMut(&T) -> Result<U>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<U> {
    let mut merged = history[0].value.clone();
    let mut finished = finish(&merged)?;
    for definition in &history[1..] {
        let mut next = definition.value.clone();
        if definition.origin.role == Role::Patches {
            next = merged.clone();
            Arc::make_mut(&mut next).merge(&definition.value);
        }
        match finish(&next) {
            Ok(result) => (merged, finished) = (next, result),
            Err(cause) => warnings.push(definition.origin.left_out(cause)),
        }
    }
    Ok(finished)
}
