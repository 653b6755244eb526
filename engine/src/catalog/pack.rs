//! What one folder holds: `Assets/`, or a mod. Only YAML and palettes are read.

use super::{
    YAML,
    clip::ClipFile,
    machine::Machine,
    palette::PaletteFile,
    part::PartInfo,
    race::{OutfitFile, RaceFile},
    states::StatesFile,
    thing::{Header, Origin, Role, Thing},
    yaml::{self, Id, Owner},
};
use crate::{
    diagnostic::{Diagnostic, Result, TextFile},
    source::{Changes, Entry},
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::{path::Path, sync::Arc};

/// Folders may sort things into others, this deep.
pub(crate) const DEEPEST: usize = 8;
pub(crate) const FOLDERS: [&str; 7] =
    ["Parts", "Races", "Colors", "Outfits", "Animations", "States", "Scenes"];

pub(crate) fn is_asset_folder(name: &str) -> bool {
    FOLDERS.iter().any(|folder| folder.eq_ignore_ascii_case(name))
}

/// The extensions of the files that are read in one of the [`FOLDERS`] other than `Parts`.
pub(crate) fn extensions_in(folder: &str) -> &'static [&'static str] {
    match &*folder.to_ascii_lowercase() {
        "colors" => &["yaml", "yml", "gpl"],
        "scenes" => &["yaml", "yml", "json", "vscn", "bin"],
        _ => YAML,
    }
}

type Things<T> = Vec<Arc<Thing<T>>>;

/// What the catalog reads of a scene. The rest needs the components that a game has registered.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct SceneHeader {
    id: Option<Id>,
    patch: Option<Id>,
    replace: Option<Id>,
}

#[derive(Debug, Default)]
pub(super) struct Pack {
    pub root: Option<Entry>,
    pub parts: Things<PartInfo>,
    pub races: Things<RaceFile>,
    pub palettes: Things<PaletteFile>,
    pub outfits: Things<OutfitFile>,
    pub clips: Things<ClipFile>,
    pub states: Things<StatesFile>,
    pub scenes: Things<SceneHeader>,
    /// Of the files that are missing from it.
    pub faults: Vec<Diagnostic>,
    /// Each with the file whose last good version it holds instead.
    pub spoilt: Vec<(Entry, Diagnostic)>,
}

/// A thing, or a fault, or the thing as it was before the fault.
type Outcome<T> = (Option<Arc<Thing<T>>>, Option<Diagnostic>);

struct Reader<'a> {
    root: &'a Entry,
    owner: &'a Owner,
    before: &'a Pack,
    changes: &'a Changes,
}

/// The things of one kind as they were last read.
struct Known<'a, T> {
    reader: &'a Reader<'a>,
    things: FxHashMap<&'a Path, &'a Arc<Thing<T>>>,
}

impl<'a, T> Known<'a, T> {
    fn new(reader: &'a Reader, things: &'a Things<T>) -> Self {
        Self {
            reader,
            things: things.iter().map(|thing| (thing.origin.source.path(), thing)).collect(),
        }
    }

    fn unchanged(&self, entry: &Entry) -> Option<Outcome<T>> {
        let thing =
            self.things.get(entry.path()).filter(|_| !self.reader.changes.affect(entry.path()))?;
        let spoilt =
            self.reader.before.spoilt.iter().find(|(source, _)| source.path() == entry.path());
        Some((Some((*thing).clone()), spoilt.map(|(_, fault)| fault.clone())))
    }

    fn outcome(&self, entry: &Entry, read: Result<Thing<T>>) -> Outcome<T> {
        let before = self.things.get(entry.path()).map(|thing| (*thing).clone());
        let is_blank = |thing: &Thing<T>| {
            thing.origin.text.as_ref().is_some_and(|file| file.text.trim().is_empty())
        };
        match read {
            // An editor empties a file just before it writes it.
            Ok(thing)
                if is_blank(&thing)
                    && before.as_deref().is_some_and(|before| !is_blank(before)) =>
            {
                let name = thing.origin.text.map(|file| file.name.clone()).unwrap_or_default();
                (before, Some(Diagnostic::error("this file is empty").in_file(name)))
            }
            Ok(thing) => (Some(Arc::new(thing)), None),
            Err(fault) if fault.location.is_none() => (before, Some(fault.in_file(entry))),
            Err(fault) => (before, Some(fault)),
        }
    }
}

fn files_in(
    folder: &Entry,
    extensions: &[&str],
    depth: usize,
    files: &mut Vec<Entry>,
) -> Result<()> {
    for entry in folder.list()? {
        if entry.stem_if(extensions).is_some() {
            files.push(entry);
        } else if depth < DEEPEST && entry.is_folder() {
            files_in(&entry, extensions, depth + 1, files)?;
        }
    }
    Ok(())
}

fn parts_in(folder: &Entry, known: &Known<PartInfo>, depth: usize) -> Vec<Outcome<PartInfo>> {
    if let Some(outcome) = known.unchanged(folder) {
        return vec![outcome];
    }
    if depth > DEEPEST || !folder.is_folder() {
        return Vec::new();
    }
    let read = folder
        .list()
        .and_then(|entries| Ok((PartInfo::read(folder, &entries, known.reader.owner)?, entries)));
    match read {
        Ok((None, entries)) => {
            entries.par_iter().flat_map_iter(|entry| parts_in(entry, known, depth + 1)).collect()
        }
        Ok((Some(part), _)) => vec![known.outcome(folder, Ok(part))],
        Err(fault) => vec![known.outcome(folder, Err(fault))],
    }
}

impl Reader<'_> {
    /// `read` gets a file and its name without the extension.
    fn things<T: Send + Sync>(
        &self,
        folder: &str,
        before: &Things<T>,
        pack: &mut Pack,
        read: impl Fn(&Entry, &str) -> Result<Thing<T>> + Sync,
    ) -> Things<T> {
        let (mut files, extensions) = (Vec::new(), extensions_in(folder));
        pack.faults.extend(
            self.root
                .find(folder)
                .and_then(|folder| files_in(&folder, extensions, 0, &mut files).err()),
        );
        let known = Known::new(self, before);
        let outcome = |entry: &Entry| {
            let stem = entry.stem_if(extensions).unwrap_or_default();
            known.unchanged(entry).unwrap_or_else(|| {
                known.outcome(entry, read(entry, stem.trim_end_matches(".scene")))
            })
        };
        pack.accept(&format!("file in {folder}"), files.par_iter().map(outcome).collect())
    }

    fn thing<T>(
        &self,
        entry: &Entry,
        stem: &str,
        (value, text): (T, Option<Arc<TextFile>>),
        header: fn(&T) -> Header,
    ) -> Result<Thing<T>> {
        Ok(Thing {
            origin: Origin::new(header(&value), stem, self.owner, entry, text)?,
            value: Arc::new(value),
        })
    }

    fn yaml<T: serde::de::DeserializeOwned + Default>(
        &self,
        entry: &Entry,
    ) -> Result<(T, Option<Arc<TextFile>>)> {
        let text = entry.read_text()?;
        Ok((yaml::parse(&text, self.owner)?, Some(text)))
    }
}

impl Pack {
    /// It reads again only what has changed since `before`.
    pub fn read(root: &Entry, owner: &Owner, before: &Self, changes: &Changes) -> Self {
        let reader = Reader { root, owner, before, changes };
        let mut pack = Self {
            root: Some(root.clone()),
            faults: root.list().err().into_iter().collect(),
            ..Self::default()
        };
        let parts = root
            .find("Parts")
            .map(|folder| parts_in(&folder, &Known::new(&reader, &before.parts), 0));
        let mut parts = pack.accept("part", parts.unwrap_or_default());
        pack.drop_twins("part of this slot", &mut parts, |part| {
            let name = part.value.file.variant.as_ref().unwrap_or(&part.origin.name);
            Some((name.clone(), format!("{}/{name}", part.value.slot()?)))
        });
        pack.parts = parts;
        pack.races = reader.things("Races", &before.races, &mut pack, |entry, stem| {
            let (mut race, text): (RaceFile, _) = reader.yaml(entry)?;
            race.source = entry.to_string();
            reader.thing(entry, stem, (race, text), |file| [&file.id, &file.patch, &file.replace])
        });
        pack.outfits = reader.things("Outfits", &before.outfits, &mut pack, |entry, stem| {
            reader.thing(entry, stem, reader.yaml(entry)?, |file| {
                [&file.id, &file.patch, &file.replace]
            })
        });
        pack.palettes = reader.things("Colors", &before.palettes, &mut pack, |entry, stem| {
            let read = match entry.stem_if(YAML) {
                Some(_) => reader.yaml(entry)?,
                None => (PaletteFile::from_gpl(&entry.read_text()?)?, None),
            };
            let thing =
                reader.thing(entry, stem, read, |file| [&file.id, &file.patch, &file.replace])?;
            thing
                .value
                .patch
                .as_ref()
                .map_or_else(|| thing.value.colors().map(drop), |_| Ok(()))
                .map(|()| thing)
        });
        pack.clips = reader.things("Animations", &before.clips, &mut pack, |entry, stem| {
            let thing = reader.thing::<ClipFile>(entry, stem, reader.yaml(entry)?, |file| {
                [&file.id, &file.patch, &file.replace]
            })?;
            thing.value.compile(stem, &mut Default::default()).map(|_| thing)
        });
        pack.states = reader.things("States", &before.states, &mut pack, |entry, stem| {
            let thing = reader.thing::<StatesFile>(entry, stem, reader.yaml(entry)?, |file| {
                [&file.id, &file.patch, &file.replace]
            })?;
            thing
                .value
                .patch
                .as_ref()
                .map_or_else(|| Machine::compile(&thing.value, stem).map(drop), |_| Ok(()))
                .map(|()| thing)
        });
        pack.scenes = reader.things("Scenes", &before.scenes, &mut pack, |entry, stem| {
            let is_text = entry.stem_if(&["vscn", "bin"]).is_none();
            let read = if is_text { reader.yaml(entry)? } else { (SceneHeader::default(), None) };
            reader.thing(entry, stem, read, |file| [&file.id, &file.patch, &file.replace])
        });
        pack
    }

    /// Where each of its things was read from.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        fn of<T>(things: &Things<T>) -> impl Iterator<Item = &Origin> {
            things.iter().map(|thing| &thing.origin)
        }
        let looks = of(&self.parts).chain(of(&self.races)).chain(of(&self.palettes));
        let rest = of(&self.outfits).chain(of(&self.clips)).chain(of(&self.states));
        looks.chain(rest).chain(of(&self.scenes))
    }

    fn accept<T>(&mut self, what: &str, outcomes: Vec<Outcome<T>>) -> Things<T> {
        let mut things = Vec::new();
        for (thing, fault) in outcomes {
            match &thing {
                Some(thing) => {
                    self.spoilt.extend(fault.map(|fault| (thing.origin.source.clone(), fault)))
                }
                None => self.faults.extend(fault),
            }
            things.extend(thing);
        }
        self.drop_twins(what, &mut things, |thing| {
            Some((thing.origin.name.clone(), thing.origin.name.to_string()))
        });
        things
    }

    /// `key` gives a name as typed, and what must be unique.
    fn drop_twins<T>(
        &mut self,
        what: &str,
        things: &mut Things<T>,
        key: impl Fn(&Thing<T>) -> Option<(Id, String)>,
    ) {
        let mut seen = FxHashMap::default();
        things.retain(|thing| {
            let Some((name, key)) = key(thing).filter(|_| thing.origin.role == Role::Adds) else {
                return true;
            };
            let first = seen.entry(key).or_insert_with(|| thing.origin.source.clone());
            let is_first = first.path() == thing.origin.source.path();
            self.faults.extend((!is_first).then(|| {
                Diagnostic::error(format!("another {what} is already called `{name}`: {first}"))
                    .in_file(&thing.origin.source)
                    .near(name.0.location().as_ref())
                    .help("give one of them another name")
            }));
            is_first
        });
    }
}
