//! `mods.yaml`, which switches mods off.

use super::ModInfo;
use crate::{
    diagnostic::Result,
    doc::{
        Document, Format, Id,
        yaml::{self, or_empty},
    },
    source::Entry,
};
use serde::{Deserialize, Serialize};

pub(super) const SWITCHES: &str = "mods.yaml";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Switches {
    format: Format,
    #[serde(deserialize_with = "or_empty")]
    off: Vec<Id>,
}

impl Document for Switches {}

/// The ids of the mods in this folder that are switched off.
pub(super) fn switched_off(folder: &Entry) -> Result<Vec<Id>> {
    match folder.find(SWITCHES) {
        Some(file) => Ok(yaml::parse::<Switches>(&file.read_text()?, &None)?.off),
        None => Ok(Vec::new()),
    }
}

impl ModInfo {
    /// Switches it on or off for later scans, in `mods.yaml` beside it on disk. The rest of that
    /// file stays as it was typed.
    pub fn switch(&self, on: bool) -> Result<()> {
        let folder = Entry::on_disk(&self.path).parent();
        let mut off = switched_off(&folder)?;
        if off.iter().all(|id| **id != self.id) == on {
            return Ok(());
        }
        off.retain(|id| **id != self.id);
        if !on {
            off.push(Id::new(&self.id));
        }
        let path = folder
            .find(SWITCHES)
            .map_or_else(|| folder.path().join(SWITCHES), |file| file.path().to_owned());
        Switches { format: Format, off }.save(path)
    }
}
