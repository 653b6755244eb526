//! One file's contribution to the catalog, and the files that together make one thing.

use super::{
    outline,
    shelf::Shelf,
    yaml::{Id, Owner},
};
use crate::{
    diagnostic::{Diagnostic, Fault, Result, TextFile},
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
pub(crate) struct Thing<T> {
    pub origin: Origin,
    pub value: Arc<T>,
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
pub(crate) type History<T> = Vec<Arc<Thing<T>>>;

/// The files from the last one that starts afresh.
pub(crate) fn in_force<T>(history: &[Arc<Thing<T>>]) -> &[Arc<Thing<T>>] {
    &history[history.iter().rposition(|thing| thing.origin.role != Role::Patches).unwrap_or(0)..]
}

/// Sorts the things of one kind, from every pack in order, into their histories.
pub(super) fn gather<'a, T: 'a>(
    kind: &str,
    things: impl Iterator<Item = (&'a Arc<Thing<T>>, &'a [Id])>,
    warnings: &mut Vec<Diagnostic>,
) -> Shelf<History<T>> {
    let (added, changes): (Vec<_>, Vec<_>) =
        things.partition(|(thing, _)| thing.origin.role == Role::Adds);
    let mut shelf = Shelf::default();
    for (thing, _) in added {
        shelf.add(&thing.origin.owner, &thing.origin.name, vec![thing.clone()]);
    }
    for (thing, optional) in changes {
        // What a mod changes is another's, even if it has a thing of that name itself.
        let mut name = thing.origin.name.clone();
        name.0.owner = None;
        let is_optional =
            name.split_once(':').is_some_and(|(owner, _)| optional.iter().any(|id| &**id == owner));
        match shelf.find_mut(&name, warnings) {
            Some(history) => history.push(thing.clone()),
            None if is_optional => {}
            None => {
                let message =
                    name.error(format!("there is no {kind} `{name}`")).of_kind(Fault::UnknownName);
                warnings.push(thing.origin.left_out(message.suggest(&name, shelf.names())));
            }
        }
    }
    shelf.iter().filter(|(_, history)| history.len() > 2).for_each(|(id, history)| {
        report_rivals(id, history[1..].iter().map(|thing| &thing.origin), warnings)
    });
    shelf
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
pub(super) fn settle<T: Clone, U>(
    history: &History<T>,
    merge: impl Fn(&mut T, &T),
    mut finish: impl FnMut(&T) -> Result<U>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<U> {
    let mut merged = history[0].value.clone();
    let mut finished = finish(&merged)?;
    for thing in &history[1..] {
        let mut next = thing.value.clone();
        if thing.origin.role == Role::Patches {
            next = merged.clone();
            merge(Arc::make_mut(&mut next), &thing.value);
        }
        match finish(&next) {
            Ok(result) => (merged, finished) = (next, result),
            Err(cause) => warnings.push(thing.origin.left_out(cause)),
        }
    }
    Ok(finished)
}
