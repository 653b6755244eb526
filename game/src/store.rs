//! The player's files: settings, characters, drafts, worlds and exports.

use crate::notices::Notices;
use inkfolk::{
    Character, Diagnostic, Library, Result,
    source::{make_folder, write_atomically},
};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Screen {
    #[default]
    Stage,
    Creator,
    Workshop,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    pub screen: Screen,
    /// In points.
    pub window: [u32; 2],
    /// None leaves it to suit the device.
    pub population: Option<u32>,
    pub statistics: bool,
    /// The file in the gallery of a draft that does not name its own, as those of format 1 do not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub editing: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            screen: Screen::Stage,
            window: [1280, 760],
            population: None,
            statistics: false,
            editing: None,
        }
    }
}

pub struct Store {
    pub settings: Settings,
    pub is_scripted: bool,
    /// The settings' file, and what it holds. None if it must be left alone.
    written: Option<(PathBuf, Settings)>,
    data: PathBuf,
}

fn read_settings(path: &Path) -> Result<Settings> {
    let settings: Settings = inkfolk::catalog::read_yaml(path)?;
    match settings.format {
        ..=FORMAT => Ok(settings),
        newer => Err(Diagnostic::error(format!(
            "this file has format {newer}, which needs a newer inkfolk"
        ))
        .in_file(path.display())),
    }
}

/// A path in a folder that no file has yet, named after some text.
pub fn free_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    free_path_where(folder, name, extension, |_| true)
}

/// The first such path that is also wanted.
pub fn free_path_where(
    folder: &Path,
    name: &str,
    extension: &str,
    is_wanted: impl FnMut(&PathBuf) -> bool,
) -> PathBuf {
    let safe: String =
        name.chars().take(48).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let stem = Some(safe.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("unnamed");
    let path = |number: u32| {
        folder.join(if number == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{number}.{extension}")
        })
    };
    (1..)
        .map(path)
        .filter(|path| path.symlink_metadata().is_err())
        .find(is_wanted)
        .unwrap_or_default()
}

/// The files of a folder that have one of these extensions, the newest first.
pub fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_wanted = |path: &PathBuf| {
        path.extension()
            .is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
    };
    let mut paths: Vec<PathBuf> = paths.filter(is_wanted).collect();
    paths.sort_by_cached_key(|path| {
        (std::cmp::Reverse(path.metadata().and_then(|data| data.modified()).ok()), path.clone())
    });
    paths
}

impl Store {
    pub fn open(is_scripted: bool, notices: &mut Notices) -> Self {
        let within = |folder: Option<PathBuf>| folder.unwrap_or_default().join("inkfolk");
        let path = within(dirs::config_dir()).join("settings.yaml");
        let settings = match (is_scripted, path.exists()) {
            (true, _) => None,
            (_, false) => Some(Settings::default()),
            (_, true) => notices.ok(read_settings(&path).map_err(|fault| Diagnostic {
                message: format!(
                    "your settings are not used, and their file is left as it is: {}",
                    fault.message
                ),
                ..fault
            })),
        };
        Self {
            written: settings.clone().map(|settings| (path, settings)),
            settings: settings.unwrap_or_default(),
            is_scripted,
            data: within(dirs::data_dir()),
        }
    }

    pub fn save_settings(&mut self) -> Result<()> {
        let Some((path, written)) =
            self.written.as_mut().filter(|(_, written)| *written != self.settings)
        else {
            return Ok(());
        };
        written.clone_from(&self.settings);
        let text = serde_saphyr::to_string(&self.settings)
            .map_err(|error| Diagnostic::error(error.to_string()))?;
        path.parent()
            .map_or(Ok(()), make_folder)
            .and_then(|()| write_atomically(path, text.as_bytes()))
    }

    /// One of the folders that `docs/game.md` lists.
    pub fn folder(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }

    /// The same, made if need be.
    pub fn made_folder(&self, name: &str) -> Result<PathBuf> {
        make_folder(&self.folder(name)).map(|()| self.folder(name))
    }

    /// The characters in one of its folders, the newest first. They load as they are asked for.
    pub fn characters<'a>(
        &self,
        folder: &str,
        library: &'a Library,
    ) -> impl Iterator<Item = (PathBuf, Result<Character>)> + use<'a> {
        let paths = if self.is_scripted {
            Vec::new()
        } else {
            files_in(&self.folder(folder), &["yaml", "yml"])
        };
        paths.into_iter().map(|path| (path.clone(), Character::load(library, path)))
    }
}
