//! `manifest.yaml`, and `mods.yaml`, which switches mods off.

use super::yaml::{self, Format, Id, Typed, or_empty};
use crate::{
    diagnostic::{Diagnostic, Result},
    source::{Entry, write_atomically},
};
use indexmap::IndexMap;
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};
use std::path::Path;

const SWITCHES: &str = "mods.yaml";

type Ranges = IndexMap<Id, Typed<String>>;

#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ManifestFile {
    #[serde(rename = "format")]
    _format: Format,
    id: Option<Id>,
    version: Option<Typed<String>>,
    name: Option<String>,
    description: Option<String>,
    author: Option<String>,
    license: Option<String>,
    #[serde(deserialize_with = "or_empty")]
    requires: Ranges,
    #[serde(deserialize_with = "or_empty")]
    optional: Ranges,
    #[serde(deserialize_with = "or_empty")]
    breaks: Ranges,
    #[serde(deserialize_with = "or_empty")]
    load_after: Vec<Id>,
}

/// Whether a mod has loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ModState {
    /// It has.
    #[default]
    Loaded,
    /// The user has switched it off.
    Off,
    /// It cannot, for this reason.
    Disabled(Diagnostic),
}

/// A mod that was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModInfo {
    /// What its things have in front of their names.
    pub id: String,
    /// Its version.
    pub version: String,
    /// What to call it.
    pub name: Option<String>,
    /// What it does.
    pub description: Option<String>,
    /// Who made it, where a part names nobody.
    pub author: Option<String>,
    /// Its licence, where a part names none.
    pub license: Option<String>,
    /// Its folder or archive.
    pub path: std::path::PathBuf,
    /// Whether it has loaded.
    pub state: ModState,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Switches {
    format: Format,
    #[serde(deserialize_with = "or_empty")]
    off: Vec<Id>,
}

/// The ids of the mods in this folder that are switched off.
pub(super) fn switched_off(folder: &Entry) -> Result<Vec<Id>> {
    folder
        .find(SWITCHES)
        .map_or(Ok(Vec::new()), |file| Ok(yaml::parse::<Switches>(&file.read_text()?, &None)?.off))
}

impl ModInfo {
    /// Switches it on or off for later scans, in `mods.yaml` beside it.
    pub fn switch(&self, on: bool) -> Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut off = switched_off(&Entry::on_disk(folder))?;
        off.retain(|id| **id != self.id);
        off.extend((!on).then(|| Id::new(&self.id)));
        write_atomically(
            &folder.join(SWITCHES),
            yaml::write(&Switches { format: Format, off }).as_bytes(),
        )
    }
}

#[derive(Clone, Debug)]
pub(super) struct Manifest {
    pub info: ModInfo,
    pub version: Version,
    pub is_blank: bool,
    pub requires: Vec<(Id, VersionReq)>,
    pub optional: Vec<(Id, VersionReq)>,
    pub breaks: Vec<(Id, VersionReq)>,
    pub load_after: Vec<Id>,
}

fn ranges(typed: Ranges) -> Result<Vec<(Id, VersionReq)>> {
    let range = |(id, range): (Id, Typed<String>)| match range.value.parse() {
        Ok(versions) => Ok((id, versions)),
        Err(_) => Err(range
            .error(format!("`{}` is not a range of versions", range.value))
            .help("write one such as \"^1.2\" or \"*\"")),
    };
    typed.into_iter().map(range).collect()
}

fn manifest_in(folder: &Entry) -> Option<Entry> {
    folder.find("manifest.yaml").or_else(|| folder.find("manifest.yml"))
}

/// The folder that holds a mod's manifest, in a folder or an archive that may wrap it in one more.
pub(super) fn open_mod(entry: &Entry) -> Result<Entry> {
    let top = if entry.is_folder() { entry.confined()? } else { entry.archive()? };
    if manifest_in(&top).is_some() {
        return Ok(top);
    }
    let mut wrapped = top.list()?.into_iter().filter(|inner| manifest_in(inner).is_some());
    match (wrapped.next(), wrapped.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(_)) => Err(Diagnostic::error("it holds several mods")
            .in_file(entry)
            .help("put each in the mods folder by itself")),
        (None, _) => Err(Diagnostic::error("it has no manifest.yaml")
            .in_file(entry)
            .help("add one, with the lines `id: my-mod` and `version: 1.0.0`")),
    }
}

impl Manifest {
    /// `root` is what [`open_mod`] made of `entry`. If it `was_read` before, an empty file is one
    /// that an editor is about to write.
    pub fn read(entry: &Entry, root: &Entry, was_read: bool) -> Result<Self> {
        let text = manifest_in(root).unwrap_or_else(|| root.clone()).read_text()?;
        if was_read && text.text.trim().is_empty() {
            return Err(Diagnostic::error("this file is empty").in_file(&text.name));
        }
        let file: ManifestFile = yaml::parse(&text, &None)?;
        let id = file
            .id
            .unwrap_or_else(|| Id::new(&root.stem_if(&["zip"]).unwrap_or_else(|| root.name())));
        if id.is_empty() || id.contains(':') {
            return Err(id.error("a mod's id cannot be empty or hold a colon"));
        }
        let version = file.version.map_or(Ok(Version::new(0, 0, 0)), |version| {
            version.value.parse().map_err(|_| {
                version
                    .error(format!("`{}` is not a version", version.value))
                    .help("write three numbers, as in 1.2.0")
            })
        })?;
        let ManifestFile { name, description, author, license, .. } = file;
        let path = entry.path().to_owned();
        Ok(Self {
            info: ModInfo {
                id: id.to_string(),
                version: version.to_string(),
                name,
                description,
                author,
                license,
                path,
                state: ModState::Loaded,
            },
            version,
            is_blank: text.text.trim().is_empty(),
            requires: ranges(file.requires)?,
            optional: ranges(file.optional)?,
            breaks: ranges(file.breaks)?,
            load_after: file.load_after,
        })
    }
}
