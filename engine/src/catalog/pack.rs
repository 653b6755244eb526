//! What one folder holds: `Assets/`, or a mod. Only YAML and palettes are read.

use super::{
    YAML, palette,
    part::PartInfo,
    race::{OutfitFile, RaceFile},
    yaml::{self, Id, Owner},
};
use crate::{
    diagnostic::{Diagnostic, Result},
    drawing::Color,
    source::Entry,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Folders may sort things into others, this deep.
const DEEPEST: usize = 8;

pub(super) struct Thing<T> {
    pub id: Id,
    pub source: Entry,
    pub value: T,
}

pub(super) struct Pack {
    pub owner: Owner,
    pub parts: Vec<PartInfo>,
    pub races: Vec<Thing<RaceFile>>,
    pub palettes: Vec<Thing<Vec<Color>>>,
    pub outfits: Vec<Thing<OutfitFile>>,
}

impl Pack {
    pub fn read(root: &Entry, owner: Owner) -> Result<Self> {
        root.list()?;
        let parts =
            root.find("Parts").map_or(Ok(Vec::new()), |folder| parts_in(&folder, &owner, 0))?;
        let races = things(root, "Races", YAML, |entry| {
            yaml::parse::<RaceFile>(&entry.read_text()?, &owner).map(|race| (race.id.clone(), race))
        })?;
        let outfits = things(root, "Outfits", YAML, |entry| {
            yaml::parse::<OutfitFile>(&entry.read_text()?, &owner)
                .map(|outfit| (outfit.id.clone(), outfit))
        })?;
        let palettes =
            things(root, "Colors", &["yaml", "yml", "gpl"], |entry| match entry.stem_if(YAML) {
                Some(_) => palette::from_yaml(&entry.read_text()?, &owner),
                None => Ok((None, palette::from_gpl(&entry.read_text()?)?)),
            })?;
        refuse_twins(
            "part",
            parts.iter().map(|part| (&part.id, part.id.to_string(), &part.folder)),
        )?;
        let slotted = parts.iter().filter_map(|part| {
            Some((
                part.file.variant.as_ref().unwrap_or(&part.id),
                format!("{}/{}", part.slot()?, part.variant()),
                &part.folder,
            ))
        });
        refuse_twins("part of this slot", slotted)?;
        Ok(Self { owner, parts, races, palettes, outfits })
    }
}

/// The first fault in the order of the items, whichever thread met one first.
fn read_all<T: Send>(
    entries: &[Entry],
    read: impl Fn(&Entry) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    entries.par_iter().map(read).collect::<Vec<_>>().into_iter().collect()
}

fn parts_in(folder: &Entry, owner: &Owner, depth: usize) -> Result<Vec<PartInfo>> {
    if depth > DEEPEST || !folder.is_folder() {
        return Ok(Vec::new());
    }
    let entries = folder.list()?;
    match PartInfo::read(folder, &entries, owner)? {
        Some(part) => Ok(vec![part]),
        None => Ok(read_all(&entries, |entry| parts_in(entry, owner, depth + 1))?
            .into_iter()
            .flatten()
            .collect()),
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

/// A thing that gives no id takes its file's name.
fn things<T: Send>(
    root: &Entry,
    folder: &str,
    extensions: &[&str],
    read: impl Fn(&Entry) -> Result<(Option<Id>, T)> + Sync + Send,
) -> Result<Vec<Thing<T>>> {
    let mut files = Vec::new();
    if let Some(folder) = root.find(folder) {
        files_in(&folder, extensions, 0, &mut files)?;
    }
    let things = read_all(&files, |entry| {
        let (id, value) = read(entry)?;
        Ok(Thing {
            id: id.unwrap_or_else(|| Id::new(&entry.stem_if(extensions).unwrap_or_default())),
            source: entry.clone(),
            value,
        })
    })?;
    refuse_twins(
        &format!("file in {folder}"),
        things.iter().map(|thing| (&thing.id, thing.id.to_string(), &thing.source)),
    )?;
    Ok(things)
}

/// Each is a name as typed, the key that must be unique, and where it comes from.
fn refuse_twins<'a>(
    what: &str,
    named: impl Iterator<Item = (&'a Id, String, &'a Entry)>,
) -> Result<()> {
    let mut seen = FxHashMap::default();
    for (name, key, source) in named {
        if let Some(first) = seen.insert(key, source) {
            let message =
                Diagnostic::error(format!("another {what} is already called `{name}`: {first}"));
            return Err(message
                .in_file(source)
                .near(name.0.location().as_ref())
                .help("give one of them another name"));
        }
    }
    Ok(())
}
