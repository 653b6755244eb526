//! `mods.yaml`, which switches mods off.

use super::{
    ModInfo,
    yaml::{self, Format, Id, or_empty},
};
use crate::{
    diagnostic::{Diagnostic, Result, TextFile},
    source::{Entry, write_atomically},
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use yaml_edit::{Sequence, YamlFile};

pub(super) const SWITCHES: &str = "mods.yaml";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Switches {
    format: Format,
    #[serde(deserialize_with = "or_empty")]
    off: Vec<Id>,
}

fn read(text: &Arc<TextFile>) -> Result<Vec<Id>> {
    Ok(yaml::parse::<Switches>(text, &None)?.off)
}

/// The ids of the mods in this folder that are switched off.
pub(super) fn switched_off(folder: &Entry) -> Result<Vec<Id>> {
    match folder.find(SWITCHES) {
        Some(file) => read(&file.read_text()?),
        None => Ok(Vec::new()),
    }
}

/// The text with an id added to the end of `off`, or with the entries at these indices removed.
fn edited(text: &str, added: Option<&str>, removed: &[usize]) -> Option<String> {
    let file: YamlFile = text.parse().ok()?;
    let top = file.ensure_document();
    if top.get_sequence("off").is_none() {
        top.set("off", Sequence::new_flow());
    }
    let off = top.get_sequence("off")?;
    for index in removed.iter().rev() {
        off.remove(*index)?;
    }
    if let Some(id) = added {
        off.push(id);
    }
    Some(file.to_string())
}

/// An entry's comment goes with it, so those that an edit drops are put back at the end.
fn with_comments_of(old: &str, mut new: String) -> Option<String> {
    let comments = |text: &str| -> Option<Vec<String>> {
        let file: YamlFile = text.parse().ok()?;
        Some(file.comments().map(|comment| comment.text().trim_end().to_owned()).collect())
    };
    let (kept, line_end) = (comments(&new)?, if old.contains("\r\n") { "\r\n" } else { "\n" });
    for lost in comments(old)?.iter().filter(|comment| !kept.contains(comment)) {
        if !new.ends_with('\n') {
            new += line_end;
        }
        new = new + lost + line_end;
    }
    Some(new)
}

impl ModInfo {
    /// Switches it on or off for later scans, in `mods.yaml` beside it. The rest of that file stays
    /// as it was typed.
    pub fn switch(&self, on: bool) -> Result<()> {
        let folder = Entry::on_disk(&self.path).parent();
        let Some(file) = folder.find(SWITCHES) else {
            let switches = Switches { format: Format, off: vec![Id::new(&self.id)] };
            return match on {
                true => Ok(()),
                false => write_atomically(
                    &folder.path().join(SWITCHES),
                    yaml::write(&switches).as_bytes(),
                ),
            };
        };
        let text = file.read_text()?;
        let mut off = read(&text)?;
        let listed: Vec<usize> = (0..off.len()).filter(|index| *off[*index] == self.id).collect();
        if listed.is_empty() == on {
            return Ok(());
        }
        off.retain(|id| **id != self.id);
        off.extend((!on).then(|| Id::new(&self.id)));

        let new = edited(&text.text, (!on).then_some(&self.id), &listed)
            .and_then(|new| with_comments_of(&text.text, new))
            .map(|new| Arc::new(TextFile { name: text.name.clone(), text: new }));
        match new.filter(|new| read(new).as_ref() == Ok(&off)) {
            Some(new) => {
                // Some editors know UTF-8 only by its mark.
                let mark =
                    if file.read()?.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
                write_atomically(file.path(), format!("{mark}{}", new.text).as_bytes())
            }
            None => Err(Diagnostic::error("this file cannot be changed without spoiling it")
                .in_file(&file)
                .help(format!("edit its list `off` by hand, for `{}`", self.id))),
        }
    }
}
