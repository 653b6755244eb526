//! Finds the base game and its mods, and reads again only what has changed.

use super::{
    manifest::{self, Manifest, ModInfo, ModState},
    order,
    pack::Pack,
    switches,
};
use crate::{
    diagnostic::{Diagnostic, Result},
    source::{Changes, Entry},
};
use rayon::prelude::*;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Where to look for art.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folders {
    /// The base game's folder or zip. `None` is the built-in art.
    pub assets: Option<PathBuf>,
    /// Folders that hold mods. One that is itself a mod counts as that mod alone.
    pub mods: Vec<PathBuf>,
}

impl Folders {
    /// What is given, and for what is not, those that exist of `./Assets`, `./mods` and the user's own mods.
    pub fn or_usual(assets: Option<PathBuf>, mods: Option<PathBuf>) -> Self {
        let usual = [Some(PathBuf::from("mods")), Self::user_mods()].into_iter().flatten();
        Self {
            assets: assets.or_else(|| Path::new("Assets").is_dir().then(|| "Assets".into())),
            mods: mods.map_or_else(
                || usual.filter(|folder| folder.is_dir()).collect(),
                |given| vec![given],
            ),
        }
    }

    /// The user's own mods folder, whether or not it exists.
    pub fn user_mods() -> Option<PathBuf> {
        dirs::data_dir().map(|folder| folder.join("inkfolk").join("mods"))
    }

    /// The mod whose folder this is, or one of whose asset folders it lies in.
    pub fn mod_around(folder: &Path) -> Option<PathBuf> {
        let mut folder = Entry::on_disk(folder);
        let depth = crate::source::real_path(folder.path()).ancestors().count();
        for steps in 0..depth {
            let above = folder.parent();
            if steps == 0 && manifest::manifest_in(&folder).is_some() {
                return Some(folder.path().to_owned());
            }
            if super::is_asset_folder(&folder.name()) && manifest::manifest_in(&above).is_some() {
                return Some(above.path().to_owned());
            }
            folder = above;
        }
        None
    }

    fn base(&self, top: &Entry) -> Result<Entry> {
        match self.assets.as_ref().map(|path| top.at(path)) {
            Some(file) if file.is_file() => {
                let top = file.archive()?;
                let is_wrapper =
                    |only: &Entry| only.is_folder() && !super::is_asset_folder(&only.name());
                Ok(match &top.list()?[..] {
                    [only] if is_wrapper(only) => only.clone(),
                    _ => top,
                })
            }
            Some(folder) => Ok(folder),
            #[cfg(feature = "built-in-art")]
            None => Ok(Entry::built_in()),
            #[cfg(not(feature = "built-in-art"))]
            None => Err(Diagnostic::error("this program has no built-in art")
                .help("give it a folder of assets")),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Mod {
    pub manifest: Manifest,
    pub pack: Arc<Pack>,
    /// What is wrong with its manifest now, if it still has the last good one.
    stale: Option<Diagnostic>,
}

/// What the folders hold.
#[derive(Debug, Default)]
pub(super) struct Scan {
    pub base: Arc<Pack>,
    /// In the order in which they load.
    pub mods: Vec<Mod>,
    pub idle: Vec<ModInfo>,
    /// What those of the idle mods hold that could be read, each with its index in `idle`.
    pub idle_packs: Vec<(usize, Arc<Pack>)>,
    /// The folders whose `mods.yaml` counts, each with whether all mods in it are read.
    pub mod_folders: Vec<(PathBuf, bool)>,
    pub messages: Vec<Diagnostic>,
}

fn read_mod(entry: &Entry, before: Option<&Mod>, changes: &Changes) -> Result<Mod> {
    if let Some(before) = before.filter(|_| !changes.affect(entry.path())) {
        return Ok(before.clone());
    }
    let read = manifest::open_mod(entry).and_then(|root| {
        Ok((
            Manifest::read(entry, &root, before.is_some_and(|before| !before.manifest.is_blank))?,
            root,
        ))
    });
    match (read, before) {
        (Ok((manifest, root)), _) => {
            let before = before.filter(|before| before.manifest.info.id == manifest.info.id);
            let before = before.map(|before| before.pack.clone()).unwrap_or_default();
            let owner = Some(manifest.info.id.as_str().into());
            let pack =
                Arc::new(Pack::read(&root.into_home(owner.clone()), &owner, &before, changes));
            Ok(Mod { manifest, pack, stale: None })
        }
        (Err(fault), Some(before)) => Ok(Mod { stale: Some(fault), ..before.clone() }),
        (Err(fault), None) => Err(fault),
    }
}

fn is_packed(entry: &Entry) -> bool {
    entry.is_archive() || (entry.stem_if(&["zip"]).is_some() && !entry.is_folder())
}

/// Whether something in a folder of mods is meant as one. Many a painting program's files are zips too.
pub(super) fn may_be_mod(entry: &Entry) -> bool {
    entry.is_folder()
        || entry.stem_if(&["zip"]).is_some()
        || (entry.is_archive() && manifest::open_mod(entry).is_ok())
}

impl Scan {
    /// With `keeps_faulty`, a mod that has files which do not parse loads without them.
    pub fn new(
        top: &Entry,
        folders: &Folders,
        before: &Self,
        changes: &Changes,
        keeps_faulty: bool,
    ) -> Result<Self> {
        let base = folders.base(top)?.into_home(None);
        let mut scan = Self {
            base: Arc::new(Pack::read(&base, &None, &before.base, changes)),
            ..Self::default()
        };
        scan.messages.extend(scan.base.faults.iter().cloned());
        let (mut found, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for folder in folders.mods.iter().map(|folder| top.at(folder)) {
            let is_mod = is_packed(&folder) || manifest::manifest_in(&folder).is_some();
            let entries = if is_mod { Ok(vec![folder.clone()]) } else { folder.list() };
            let entries = if changes.is_empty() { entries? } else { entries.unwrap_or_default() };
            let holder = if is_mod { folder.parent() } else { folder.clone() };
            scan.mod_folders.push((holder.path().to_owned(), !is_mod));
            let mut off = switches::switched_off(&holder).unwrap_or_else(|fault| {
                scan.messages.push(fault.into_warning());
                Vec::new()
            });
            // A mod that is named for checking is checked, switched off or not.
            if is_mod && keeps_faulty {
                off.clear();
            }
            let entries: Vec<Entry> = entries
                .into_iter()
                .filter(|entry| is_mod || may_be_mod(entry))
                .filter(|entry| seen.insert(entry.resolved()))
                .collect();
            let known = |entry: &Entry| {
                before.mods.iter().find(|known| known.manifest.info.path == entry.path())
            };
            let read: Vec<_> =
                entries.par_iter().map(|entry| read_mod(entry, known(entry), changes)).collect();
            for (entry, read) in entries.iter().zip(read) {
                let unread = || ModInfo {
                    id: entry.name(),
                    path: entry.path().to_owned(),
                    ..ModInfo::default()
                };
                let info =
                    read.as_ref().map_or_else(|_| unread(), |read| read.manifest.info.clone());
                let pack = read.as_ref().ok().map(|read| read.pack.clone());
                match read {
                    _ if off.iter().any(|id| **id == info.id) => {
                        scan.set_aside(ModInfo { state: ModState::Off, ..info }, pack)
                    }
                    // One that is running goes on, so that a half-typed new file takes nothing off the screen.
                    Ok(read)
                        if read.pack.faults.is_empty()
                            || keeps_faulty
                            || known(entry).is_some() =>
                    {
                        found.push(read)
                    }
                    Ok(read) => scan.disable(info, pack, read.pack.faults[0].clone(), keeps_faulty),
                    Err(fault) => scan.disable(info, pack, fault, keeps_faulty),
                }
            }
        }
        let order = order::of(&Vec::from_iter(found.iter().map(|found| &found.manifest)));
        for (index, cause) in order.disabled {
            let Mod { manifest, pack, .. } = &found[index];
            scan.disable(manifest.info.clone(), Some(pack.clone()), cause, keeps_faulty);
        }
        scan.messages.extend(order.warnings);
        scan.messages.extend(
            found.iter().flat_map(|found| found.pack.faults.iter().chain(&found.stale)).cloned(),
        );
        scan.mods = order.loaded.into_iter().map(|index| found[index].clone()).collect();
        let stale = scan.packs().flat_map(|pack| pack.contents.stale()).cloned();
        scan.messages.extend(Vec::from_iter(stale));
        Ok(scan)
    }

    fn set_aside(&mut self, info: ModInfo, pack: Option<Arc<Pack>>) {
        self.idle_packs.extend(pack.map(|pack| (self.idle.len(), pack)));
        self.idle.push(info);
    }

    /// The base game's, and then those of the mods that have loaded.
    pub fn packs(&self) -> impl Iterator<Item = &Pack> {
        [&*self.base].into_iter().chain(self.mods.iter().map(|loaded| &*loaded.pack))
    }

    fn disable(
        &mut self,
        info: ModInfo,
        pack: Option<Arc<Pack>>,
        cause: Diagnostic,
        is_error: bool,
    ) {
        let message = Diagnostic {
            message: format!("mod `{}` is disabled: {}", info.id, cause.message),
            ..cause
        };
        self.messages.push(if is_error { message.clone() } else { message.clone().into_warning() });
        self.set_aside(ModInfo { state: ModState::Disabled(message), ..info }, pack);
    }
}
