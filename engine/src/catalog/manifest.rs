//! A mod as its manifest describes it.

use crate::{
    diagnostic::{Diagnostic, Result},
    doc::{Id, ManifestFile, Ranges, Spanned, yaml},
    source::Entry,
};
use semver::{Version, VersionReq};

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

/// A range of versions.
#[derive(Clone, Debug)]
pub(super) struct Versions(VersionReq);

impl Versions {
    /// As in Cargo, except that `*` takes a pre-release too.
    pub fn matches(&self, version: &Version) -> bool {
        self.0 == VersionReq::STAR || self.0.matches(version)
    }
}

impl std::fmt::Display for Versions {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Numbers that are left out are 0, so `1.0` is 1.0.0 and `2-beta` is 2.0.0-beta.
fn parse_version(text: &str) -> Option<Version> {
    let text = text.trim().trim_start_matches(['v', 'V']);
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let zeros = ".0".repeat(2usize.saturating_sub(numbers.matches('.').count()));
    format!("{numbers}{zeros}{suffix}").parse().ok()
}

#[derive(Clone, Debug)]
pub(super) struct Manifest {
    pub info: ModInfo,
    pub version: Version,
    pub file: Entry,
    /// The mod is a folder, and not an archive.
    pub is_folder: bool,
    /// It has no keys.
    pub is_blank: bool,
    pub requires: Vec<(Id, Versions)>,
    pub optional: Vec<(Id, Versions)>,
    pub breaks: Vec<(Id, Versions)>,
    pub load_after: Vec<Id>,
}

fn ranges(typed: Ranges) -> Result<Vec<(Id, Versions)>> {
    let range = |(id, range): (Id, Spanned<String>)| match range.value.parse() {
        Ok(versions) => Ok((id, Versions(versions))),
        Err(_) => Err(range
            .error(format!("`{}` is not a range of versions", range.value))
            .help("write one such as \"^1.2\" or \"*\"")),
    };
    typed.into_iter().map(range).collect()
}

pub(super) fn manifest_in(folder: &Entry) -> Option<Entry> {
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
        let source = manifest_in(root).unwrap_or_else(|| root.clone());
        let text = source.read_text()?;
        if was_read && text.text.trim().is_empty() {
            return Err(Diagnostic::error("this file is empty").in_file(&text.name));
        }
        let file: ManifestFile = yaml::parse(&text, &None)?;
        let id = file.id.unwrap_or_else(|| {
            let (name, is_archive) =
                (root.name(), !entry.is_folder() && root.path() == entry.path());
            let stem =
                name.rsplit_once('.').filter(|_| is_archive).map(|(stem, _)| stem.to_owned());
            Id::new(&stem.or(root.stem_if(&["zip"])).unwrap_or(name))
        });
        if id.is_empty() || id.contains(':') {
            return Err(id.error("a mod's id cannot be empty or hold a colon"));
        }
        let version = file.version.map_or(Ok(Version::new(0, 0, 0)), |version| {
            parse_version(&version.value).ok_or_else(|| {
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
            file: source,
            is_folder: entry.is_folder(),
            is_blank: text
                .text
                .lines()
                .all(|line| line.trim().is_empty() || line.trim().starts_with('#')),
            requires: ranges(file.requires)?,
            optional: ranges(file.optional)?,
            breaks: ranges(file.breaks)?,
            load_after: file.load_after,
        })
    }
}
