//! Finds mods, and puts them in the order in which they load.

use super::{
    pack::Pack,
    yaml::{self, Format, Id, Typed, or_empty},
};
use crate::{
    diagnostic::{Diagnostic, Result},
    source::Entry,
};
use indexmap::IndexMap;
use semver::{Version, VersionReq};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: Format,
    id: Option<Id>,
    version: Option<Typed<String>>,
    name: Option<String>,
    #[serde(deserialize_with = "or_empty")]
    requires: IndexMap<Id, Typed<String>>,
    #[serde(deserialize_with = "or_empty")]
    load_after: Vec<Id>,
}

/// A mod that has loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModInfo {
    /// What its things have in front of their names.
    pub id: String,
    /// Its version.
    pub version: String,
    /// What to call it.
    pub name: Option<String>,
    /// Its folder, as messages name it.
    pub path: String,
}

struct Mod {
    info: ModInfo,
    version: Version,
    requires: Vec<(Id, VersionReq)>,
    load_after: Vec<Id>,
    pack: Pack,
}

fn read(folder: &Entry) -> Result<Mod> {
    let folder = folder.confined()?;
    let file = folder.find("manifest.yaml").or_else(|| folder.find("manifest.yml"));
    let file = file.ok_or_else(|| {
        Diagnostic::error("it has no manifest.yaml")
            .in_file(&folder)
            .help("add one, with the lines `id: my-mod` and `version: 1.0.0`")
    })?;
    let manifest: Manifest = yaml::parse(&file.read_text()?, &None)?;
    let id = manifest.id.unwrap_or_else(|| Id::new(&folder.name()));
    if id.is_empty() || id.contains(':') {
        return Err(id.error("a mod's id cannot be empty or hold a colon"));
    }
    let version = manifest.version.map_or(Ok(Version::new(0, 0, 0)), |version| {
        version.value.parse().map_err(|_| {
            version
                .error(format!("`{}` is not a version", version.value))
                .help("write three numbers, as in 1.2.0")
        })
    })?;
    let requirement = |(id, range): (Id, Typed<String>)| match range.value.parse() {
        Ok(versions) => Ok((id, versions)),
        Err(_) => Err(range
            .error(format!("`{}` is not a range of versions", range.value))
            .help("write one such as \"^1.2\" or \"*\"")),
    };
    Ok(Mod {
        info: ModInfo {
            id: id.to_string(),
            version: version.to_string(),
            name: manifest.name,
            path: folder.to_string(),
        },
        version,
        requires: manifest.requires.into_iter().map(requirement).collect::<Result<_>>()?,
        load_after: manifest.load_after,
        pack: Pack::read(&folder, Some((*id).into()))?,
    })
}

fn disabled(name: &str, cause: Diagnostic) -> Diagnostic {
    Diagnostic {
        message: format!("mod `{name}` is disabled: {}", cause.message),
        ..cause.into_warning()
    }
}

/// The mods in these folders that can load, in order. Each of the others gets a warning.
pub(super) fn load(
    folders: &[Entry],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<(ModInfo, Pack)>> {
    let mut mods: BTreeMap<String, Mod> = BTreeMap::new();
    for entry in folders.iter().map(Entry::list).collect::<Result<Vec<_>>>()?.into_iter().flatten()
    {
        let found = match entry.stem_if(&["zip"]) {
            _ if entry.is_folder() => read(&entry),
            Some(_) => Err(Diagnostic::error("archives are not read")
                .in_file(&entry)
                .help("unpack it into a folder here")),
            None => continue,
        };
        let found = found.and_then(|found| match mods.get(&found.info.id) {
            Some(twin) => Err(Diagnostic::error(format!(
                "{} has the same id, `{}`",
                twin.info.path, twin.info.id
            ))
            .in_file(&entry)
            .help("remove one of them")),
            None => Ok(found),
        });
        match found {
            Ok(found) => drop(mods.insert(found.info.id.clone(), found)),
            Err(cause) => warnings.push(disabled(&entry.name(), cause)),
        }
    }
    Ok(in_order(mods, warnings).into_iter().map(|loaded| (loaded.info, loaded.pack)).collect())
}

fn in_order(mut waiting: BTreeMap<String, Mod>, warnings: &mut Vec<Diagnostic>) -> Vec<Mod> {
    let mut loaded: Vec<Mod> = Vec::new();
    loop {
        let blocker = |candidate: &Mod| {
            candidate
                .requires
                .iter()
                .map(|(id, _)| id)
                .chain(&candidate.load_after)
                .find(|id| waiting.contains_key(&***id))
                .cloned()
        };
        // If all are blocked, following the blockers for long enough ends on a cycle.
        let on_cycle = || {
            std::iter::successors(waiting.values().next(), |current| {
                waiting.get(&*blocker(current)?)
            })
            .nth(waiting.len())
        };
        let Some(next) =
            waiting.values().find(|candidate| blocker(candidate).is_none()).or_else(on_cycle)
        else {
            return loaded;
        };
        let cycle = blocker(next)
            .map(|id| id.error(format!("it must load after `{id}`, which leads back to it")));
        let unmet = next.requires.iter().find_map(|(id, versions)| {
            match loaded.iter().find(|other| other.info.id == **id) {
                Some(other) if versions.matches(&other.version) => None,
                Some(other) => Some(id.error(format!(
                    "it requires `{id}` {versions}, and that is version {}",
                    other.version
                ))),
                None => Some(id.error(format!("it requires `{id}`, which is missing or disabled"))),
            }
        });
        let id = next.info.id.clone();
        match (cycle.or(unmet), waiting.remove(&id)) {
            (Some(cause), _) => warnings.push(disabled(&id, cause)),
            (None, next) => loaded.extend(next),
        }
    }
}
