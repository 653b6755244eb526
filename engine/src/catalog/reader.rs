//! Reads the assets of one kind from one pack, and again only those that have changed.

use super::{
    YAML,
    definition::{Definition, Definitions, Header, Origin, Role},
};
use crate::{
    diagnostic::{Diagnostic, Result},
    doc::{Id, Owner, yaml},
    source::{Changes, Entry},
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::{path::Path, sync::Arc};

/// Folders may sort assets into others, this deep.
pub(crate) const DEEPEST: usize = 8;

pub(super) trait Asset: Sized + Send + Sync {
    const EXTENSIONS: &[&str] = YAML;
    /// Each is a folder, and not a file.
    const IS_FOLDER: bool = false;

    /// `None` for a folder that only sorts others.
    fn read(reader: &Reader, source: &Entry) -> Result<Option<Definition<Self>>>;

    /// Its slot and its name there, which no other of its pack may have.
    fn name_in_slot(_: &Definition<Self>) -> Option<(&str, &Id)> {
        None
    }
}

pub(super) struct Reader<'a> {
    pub root: &'a Entry,
    pub owner: &'a Owner,
    pub changes: &'a Changes,
}

/// An asset, or a fault, or the asset as it was before the fault.
struct Outcome<T> {
    definition: Option<Arc<Definition<T>>>,
    fault: Option<Diagnostic>,
}

struct Walk<'a, T> {
    reader: &'a Reader<'a>,
    before: &'a Definitions<T>,
    /// What `before` has, by its source.
    known: FxHashMap<&'a Path, &'a Arc<Definition<T>>>,
}

fn is_blank<T>(definition: &Definition<T>) -> bool {
    definition.origin.text.as_ref().is_some_and(|file| file.text.trim().is_empty())
}

impl<T: Asset> Walk<'_, T> {
    fn visit(&self, entry: &Entry, depth: usize) -> Vec<Outcome<T>> {
        let before = self.known.get(entry.path()).map(|definition| (*definition).clone());
        if before.is_some() && !self.reader.changes.affect(entry.path()) {
            let stale = self.before.stale.iter().find(|(source, _)| source.path() == entry.path());
            return vec![Outcome {
                definition: before,
                fault: stale.map(|(_, fault)| fault.clone()),
            }];
        }
        let is_file = !T::IS_FOLDER && depth > 0 && entry.stem_if(T::EXTENSIONS).is_some();
        if !is_file && (depth > DEEPEST || !entry.is_folder()) {
            return Vec::new();
        }
        let read = if is_file || T::IS_FOLDER { T::read(self.reader, entry) } else { Ok(None) };
        let fault = match read {
            // An editor empties a file just before it writes it.
            Ok(Some(definition))
                if is_blank(&definition)
                    && before.as_deref().is_some_and(|before| !is_blank(before)) =>
            {
                let name = definition.origin.text.map(|file| file.name.clone()).unwrap_or_default();
                Diagnostic::error("this file is empty").in_file(name)
            }
            Ok(Some(definition)) => {
                return vec![Outcome { definition: Some(Arc::new(definition)), fault: None }];
            }
            Ok(None) => match entry.list() {
                Ok(entries) => {
                    return entries
                        .par_iter()
                        .flat_map_iter(|inner| self.visit(inner, depth + 1))
                        .collect();
                }
                Err(fault) => fault,
            },
            Err(fault) => fault.or_in_file(entry),
        };
        vec![Outcome { definition: before, fault: Some(fault) }]
    }
}

impl Reader<'_> {
    pub fn read_folder<T: Asset>(
        &self,
        name: &str,
        before: &Arc<Definitions<T>>,
    ) -> Arc<Definitions<T>> {
        let folder = self.root.find(name);
        let path = folder.as_ref().map(|folder| folder.path().to_owned());
        if path == before.folder && !path.as_ref().is_some_and(|path| self.changes.affect(path)) {
            return before.clone();
        }
        let known =
            before.all.iter().map(|definition| (definition.origin.source.path(), definition));
        let walk = Walk { reader: self, before, known: known.collect() };
        let mut read = Definitions { folder: path, ..Definitions::default() };
        for Outcome { definition, fault } in folder.iter().flat_map(|folder| walk.visit(folder, 0))
        {
            match definition {
                Some(definition) => {
                    read.stale.extend(fault.map(|fault| (definition.origin.source.clone(), fault)));
                    read.all.push(definition);
                }
                None => read.faults.extend(fault),
            }
        }
        let what = if T::IS_FOLDER { "part".to_owned() } else { format!("file in {name}") };
        drop_twins(&mut read, &what, |definition| Some(("", &definition.origin.name)));
        drop_twins(&mut read, "part of this slot", T::name_in_slot);
        Arc::new(read)
    }

    pub fn yaml<T: serde::de::DeserializeOwned + Default>(
        &self,
        file: &Entry,
        header: fn(&T) -> Header,
    ) -> Result<Definition<T>> {
        let text = file.read_text()?;
        let value = yaml::parse(&text, self.owner)?;
        let origin = Origin::new(header(&value), &stem_of(file), self.owner, file, Some(text))?;
        Ok(Definition { origin, value: Arc::new(value) })
    }

    /// For a form that holds no id.
    pub fn named_by_file<T>(&self, file: &Entry, value: T) -> Result<Definition<T>> {
        let origin = Origin::new([&None; 3], &stem_of(file), self.owner, file, None)?;
        Ok(Definition { origin, value: Arc::new(value) })
    }
}

fn stem_of(file: &Entry) -> String {
    let name = file.name();
    name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).trim_end_matches(".scene").to_owned()
}

/// `key` gives a group, and the name that must be unique within it.
fn drop_twins<T>(
    read: &mut Definitions<T>,
    what: &str,
    key: fn(&Definition<T>) -> Option<(&str, &Id)>,
) {
    let all = std::mem::take(&mut read.all);
    let mut firsts = FxHashMap::default();
    for definition in &all {
        let Origin { role, source, .. } = &definition.origin;
        if let Some(key @ (_, name)) = key(definition).filter(|_| *role == Role::Adds) {
            if let Some(first) = firsts.get(&key) {
                let fault = Diagnostic::error(format!(
                    "another {what} is already called `{name}`: {first}"
                ));
                read.faults.push(
                    fault
                        .in_file(source)
                        .near(name.0.location().as_ref())
                        .help("give one of them another name"),
                );
                continue;
            }
            firsts.insert(key, source);
        }
        read.all.push(definition.clone());
    }
}
