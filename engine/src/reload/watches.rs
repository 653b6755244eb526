//! Where on disk to listen, and what an event there says of the paths that a program knows.

use crate::{
    catalog::{DEEPEST, PartCatalog, cell_of, is_asset_folder, is_part_file},
    source::{self, Changes, Entry, real_path},
};
use notify::{
    Event, EventKind, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode, ModifyKind},
};
use rustc_hash::FxHashSet;
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
    path::{Path, PathBuf},
};

/// Which changes at or below a path count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// Those to files that the library reads, or would.
    Library,
    /// All but those to pictures and clutter.
    Everything,
    /// Those to the file itself, or to the files of the part in this folder.
    Itself,
}

/// A place on disk at which a watched path can change.
struct Spot {
    real: PathBuf,
    given: PathBuf,
    scope: Scope,
    /// It is a link on the way to the path, and not where that leads.
    is_link: bool,
}

pub(super) struct Watches {
    notify: notify::RecommendedWatcher,
    /// By who asked for them.
    pub wanted: BTreeMap<String, BTreeSet<(PathBuf, Scope)>>,
    /// The links within the library's folders.
    links: BTreeSet<PathBuf>,
    spots: Vec<Spot>,
    /// The folders that the system watches, each with whether it does so for those within too.
    armed: BTreeMap<PathBuf, bool>,
}

/// Pictures are among these because a program may write them beside its art.
fn is_ignored(path: &Path) -> bool {
    let is_picture = |extension: &OsStr| {
        ["png", "gif", "apng"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    path.extension().is_some_and(is_picture)
        || path.iter().any(|name| source::is_litter(&name.to_string_lossy()))
}

impl Spot {
    /// The path as the program spells it, if an event at `real` is at it or within it.
    fn spelling(&self, real: &Path) -> Option<PathBuf> {
        let inner = real.strip_prefix(&self.real).ok().filter(|_| !self.is_link)?;
        Some(if inner.as_os_str().is_empty() { self.given.clone() } else { self.given.join(inner) })
    }

    fn heeds(&self, path: &Path, catalog: &PartCatalog) -> bool {
        match self.scope {
            Scope::Library => source::was_sought(path) || catalog.is_affected_by(path),
            Scope::Everything => !is_ignored(path.strip_prefix(&self.given).unwrap_or(path)),
            Scope::Itself => {
                let entry = Entry::on_disk(path);
                let is_of_part = is_part_file(&entry) || cell_of(&entry).is_some();
                path == self.given || (is_of_part && path.parent() == Some(&self.given))
            }
        }
    }
}

impl Watches {
    pub fn new(notify: notify::RecommendedWatcher) -> Self {
        let (wanted, links, armed) = Default::default();
        Self { notify, wanted, links, spots: Vec::new(), armed }
    }

    /// Notes the links at or below a path of the library's, and says whether any is new.
    pub fn find_links(&mut self, path: &Path) -> bool {
        let (known, mut seen) = (self.links.len(), FxHashSet::default());
        let mut pending = vec![(path.to_owned(), 0)];
        while let Some((path, depth)) = pending.pop() {
            if path.is_symlink() {
                self.links.insert(path.clone());
                if !seen.insert(real_path(&path)) {
                    continue;
                }
            }
            // A folder of mods, a mod and its wrapper lie above the folders that assets are in.
            let holds_assets = || path.iter().any(|name| is_asset_folder(&name.to_string_lossy()));
            if depth > DEEPEST + 4 || (depth > 2 && !holds_assets()) {
                continue;
            }
            for inner in path.read_dir().into_iter().flatten().flatten() {
                let is_plain_file = inner.file_type().is_ok_and(|kind| kind.is_file());
                if !is_plain_file && !source::is_litter(&inner.file_name().to_string_lossy()) {
                    pending.push((inner.path(), depth + 1));
                }
            }
        }
        self.links.len() > known
    }

    /// Works out again where each path leads, and has the system watch there. It goes on past a
    /// folder that cannot be watched, and returns the first such error.
    pub fn arm(&mut self) -> notify::Result<()> {
        self.links.retain(|link| link.is_symlink());
        let links = self.links.iter().map(|link| (link.clone(), Scope::Library));
        let paths: BTreeSet<_> = self.wanted.values().flatten().cloned().chain(links).collect();
        self.spots.clear();
        for (given, scope) in paths {
            for link in given.ancestors().filter(|above| above.is_symlink()) {
                if let Some((folder, name)) = link.parent().zip(link.file_name()) {
                    let real = real_path(folder).join(name);
                    self.spots.push(Spot { real, given: given.clone(), scope, is_link: true });
                }
            }
            self.spots.push(Spot { real: real_path(&given), given, scope, is_link: false });
        }

        let mut folders = BTreeSet::new();
        for spot in &self.spots {
            // Editors save by renaming, which only the folder above outlives.
            let above = spot.real.ancestors().skip(1).find(|above| above.is_dir());
            folders.extend(above.map(|above| (false, above.to_owned(), !spot.real.is_dir())));
            if !spot.is_link && spot.real.is_dir() {
                folders.insert((spot.scope != Scope::Itself, spot.real.clone(), true));
            }
        }
        let mut outcome = Ok(());
        // Those that take in the folders within them come first, and may leave nothing to do for the rest.
        let (deep, shallow): (Vec<_>, Vec<_>) =
            folders.into_iter().partition(|(is_deep, ..)| *is_deep);
        for (is_deep, folder, is_needed) in deep.into_iter().chain(shallow) {
            let is_covered = folder.ancestors().any(|above| self.armed.get(above) == Some(&true));
            if is_covered || (!is_deep && self.armed.contains_key(&folder)) {
                continue;
            }
            let mode = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            match self.notify.watch(&folder, mode) {
                Ok(()) => drop(self.armed.insert(folder, is_deep)),
                Err(error) if is_needed => outcome = outcome.and(Err(error)),
                Err(_) => {}
            }
        }
        outcome
    }

    /// Adds what an event may have changed, and says whether there was any. An event is only a hint
    /// of where to look, so its kind hardly matters.
    pub fn note(
        &mut self,
        event: notify::Result<Event>,
        catalog: &PartCatalog,
        changes: &mut Changes,
    ) -> bool {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            changes.extend(self.spots.iter().map(|spot| &spot.given));
            return true;
        };
        let moves = match event.kind {
            EventKind::Create(_)
            | EventKind::Remove(_)
            | EventKind::Modify(ModifyKind::Name(_)) => true,
            EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => {
                return false;
            }
            // Windows tells of a folder as well as of each file that changes in it.
            _ if event.paths.iter().all(|path| path.is_dir()) => return false,
            _ => false,
        };
        let (mut is_news, mut is_stale, mut arrivals) = (false, false, Vec::new());
        for real in &event.paths {
            for spot in &self.spots {
                // A link or a folder on the way to the path has come or gone.
                let is_on_the_way = moves && spot.real.starts_with(real);
                is_stale |= is_on_the_way;
                let Some(path) = spot.spelling(real).or(is_on_the_way.then(|| spot.given.clone()))
                else {
                    continue;
                };
                if spot.heeds(&path, catalog) {
                    changes.add(&path);
                    is_news = true;
                }
                if moves
                    && spot.scope == Scope::Library
                    && !is_ignored(path.strip_prefix(&spot.given).unwrap_or(&path))
                {
                    arrivals.push(path);
                }
            }
            if moves {
                // A watch ends with its folder.
                self.armed.retain(|folder, _| !folder.starts_with(real));
            }
        }
        for path in arrivals {
            is_stale |= self.find_links(&path);
        }
        if is_stale {
            // A folder that has gone again has nothing to watch.
            self.arm().ok();
        }
        is_news
    }
}
