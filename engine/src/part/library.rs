use super::{Look, Part, drawings::Sheets};
use crate::{
    catalog::{AssetKey, Difference, Folders, PartCatalog, PartInfo},
    diagnostic::{Diagnostic, Result},
    source::{Changes, Disk, Entry, Files},
};
use rustc_hash::FxHashMap;
use std::{
    path::Path,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

/// What has missed more reloads than this is made again whole.
const MOST_STEPS: usize = 32;

/// A part's full id, a view that it has, and whether any mod has changed it.
type Key = (String, Option<String>, bool);

fn key(info: &PartInfo, view: Option<&str>) -> Key {
    (
        info.full_id.clone(),
        view.filter(|view| info.file.views.contains_key(*view)).map(str::to_owned),
        info.before.is_some(),
    )
}

/// A catalog, and the parts that have been loaded from it. Clones share both.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

struct Shared {
    /// Never given to another.
    id: u64,
    /// The top of its files.
    top: Entry,
    folders: Folders,
    catalog: Arc<PartCatalog>,
    sheets: Sheets,
    state: Mutex<State>,
    /// The reloads that led to it, the latest last.
    steps: OnceLock<Vec<Step>>,
}

#[derive(Clone)]
struct Step {
    /// The id of the library that was reloaded.
    from: u64,
    difference: Arc<Difference>,
}

/// What has changed from one library to another.
pub(crate) struct Since<'a>(&'a [Step]);

impl Since<'_> {
    pub fn has_changed(&self, asset: AssetKey) -> bool {
        self.0.iter().any(|step| step.difference.assets.contains(&asset))
    }
}

#[derive(Clone)]
struct Loaded {
    part: Result<Arc<Part>>,
    warnings: Vec<Diagnostic>,
    /// Its files do not load, so it is as it was before they were edited or a mod changed it.
    is_stand_in: bool,
}

#[derive(Default)]
struct State {
    parts: FxHashMap<Key, Loaded>,
    /// Each is given out once, however often its cause is met.
    warnings: Vec<Diagnostic>,
    warnings_taken: usize,
    /// Those that the library before a reload has given out.
    told: Vec<Diagnostic>,
}

impl Library {
    /// Scans the folders. See [`PartCatalog::scan`].
    pub fn open(folders: &Folders) -> Result<Self> {
        Self::open_in(Disk, folders)
    }

    /// The same among other files than the disk's. Characters' files and the drawings of props that
    /// are loaded with it come from there too.
    pub fn open_in(files: impl Files, folders: &Folders) -> Result<Self> {
        Self::scan(Entry::top_of(files), folders, false)
    }

    /// With `keeps_faulty` it goes on past files that do not parse, whose errors are then among its messages.
    pub(crate) fn scan(top: Entry, folders: &Folders, keeps_faulty: bool) -> Result<Self> {
        let catalog = PartCatalog::scan_in(&top, folders, keeps_faulty)?;
        Ok(Self::of(top, folders, Arc::new(catalog), Vec::new()))
    }

    fn of(top: Entry, folders: &Folders, catalog: Arc<PartCatalog>, told: Vec<Diagnostic>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let state = State { warnings: catalog.messages(), told, ..State::default() };
        Self(Arc::new(Shared {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            top,
            folders: folders.clone(),
            catalog,
            sheets: Sheets::default(),
            state: Mutex::new(state),
            steps: OnceLock::new(),
        }))
    }

    /// The library as its files now are. It reads only what has changed, and shares the rest with
    /// this one. What no longer loads stays as it was, with a message.
    pub fn reloaded(&self, changes: &Changes) -> Result<Self> {
        let Shared { id, top, folders, catalog, .. } = &*self.0;
        let is_same_catalog = !changes.is_empty()
            && changes.paths().all(|path| catalog.is_only_a_drawing(&top.at(path)));
        let catalog = if is_same_catalog {
            catalog.clone()
        } else {
            Arc::new(catalog.rescan(top, folders, changes)?)
        };
        let mut difference = Difference::between(self.catalog(), &catalog);
        let (parts, told) = {
            let state = self.state();
            (state.parts.clone(), state.warnings[..state.warnings_taken].to_vec())
        };
        let fresh = Self::of(top.clone(), folders, catalog, told);
        difference.assets.extend(fresh.take_over(&parts, changes));

        let mut steps = self.0.steps.get().cloned().unwrap_or_default();
        steps.push(Step { from: *id, difference: Arc::new(difference) });
        steps.drain(..steps.len().saturating_sub(MOST_STEPS));
        fresh.0.steps.get_or_init(|| steps);
        Ok(fresh)
    }

    /// Keeps the parts of an earlier library, and reads again those that have changed, which it returns.
    fn take_over(&self, parts: &FxHashMap<Key, Loaded>, changes: &Changes) -> Vec<AssetKey> {
        use rayon::prelude::*;
        let mut outdated = Vec::new();
        for ((id, view, is_changed), loaded) in parts {
            // Where a part is loaded both with a mod's change and without, the first is the one in use.
            if !is_changed && parts.contains_key(&(id.clone(), view.clone(), true)) {
                continue;
            }
            let (Some(info), Ok(part)) = (self.catalog().part(id), &loaded.part) else { continue };
            let key = key(info, view.as_deref());
            let mut folders = info.patches().map(|patch| &patch.source).chain([&info.folder]);
            let is_touched = part.look.sources.iter().any(|file| changes.affect(file.path()))
                || folders.any(|folder| changes.affect(folder.path()));
            if info.is_read_with(&part.info) && !is_touched && !loaded.is_stand_in {
                self.keep(key, loaded.clone()).ok();
            } else {
                outdated.push((key, info, part));
            }
        }
        let read = |(key, info, old): (Key, &Arc<PartInfo>, &Arc<Part>)| {
            let loaded = self.read(info, key.1.as_deref(), Some(old));
            let is_same = self.keep(key, loaded).is_ok_and(|new| Arc::ptr_eq(&new, old));
            (!is_same).then(|| AssetKey::new("part", info.id()))
        };
        outdated.into_par_iter().filter_map(read).collect()
    }

    /// `None` if any asset may have changed, as when it does not come from `old` by reloads.
    pub(crate) fn since(&self, old: &Self) -> Option<Since<'_>> {
        let steps = self.0.steps.get()?;
        let steps = &steps[steps.iter().rposition(|step| step.from == old.0.id)?..];
        steps.iter().all(|step| !step.difference.is_total).then_some(Since(steps))
    }

    /// A file or a folder among those that it was opened in.
    pub(crate) fn entry(&self, path: &Path) -> Entry {
        self.0.top.at(path)
    }

    /// Whether both are clones of one library.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Where it was opened from.
    pub fn folders(&self) -> &Folders {
        &self.0.folders
    }

    /// What there is.
    pub fn catalog(&self) -> &PartCatalog {
        &self.0.catalog
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        crate::sync::lock(&self.0.state)
    }

    /// A part with its drawings. One that lacks this view has its usual ones.
    pub fn load(&self, info: &Arc<PartInfo>, view: Option<&str>) -> Result<Arc<Part>> {
        let key = key(info, view);
        if let Some(known) = self.state().parts.get(&key) {
            return known.part.clone();
        }
        // No lock is held while loading. If two threads both load a part, the first one's is kept.
        let loaded = self.read(info, key.1.as_deref(), None);
        self.keep(key, loaded)
    }

    fn keep(&self, key: Key, loaded: Loaded) -> Result<Arc<Part>> {
        self.warn(loaded.warnings.clone());
        self.state().parts.entry(key).or_insert(loaded).part.clone()
    }

    fn read(
        &self,
        info: &Arc<PartInfo>,
        view: Option<&str>,
        last_good: Option<&Arc<Part>>,
    ) -> Loaded {
        let mut warnings = Vec::new();
        match (Look::load(info, view, &self.0.sheets, &mut warnings), last_good, &info.before) {
            (Err(fault), Some(part), _) => {
                Loaded { part: Ok(part.clone()), warnings: vec![fault], is_stand_in: true }
            }
            (Err(fault), None, Some((before, change))) => {
                let mut loaded = self.read(before, view, None);
                loaded.warnings.push(change.left_out(fault));
                Loaded { is_stand_in: true, ..loaded }
            }
            (look, ..) => Loaded {
                part: look.map(|look| Arc::new(Part { info: info.clone(), look })),
                warnings,
                is_stand_in: false,
            },
        }
    }

    /// Loads, on all cores, those of these parts that are not loaded yet.
    pub(crate) fn load_ahead(&self, parts: Vec<&Arc<PartInfo>>, view: Option<&str>) {
        use rayon::prelude::*;
        let state = self.state();
        let missing: FxHashMap<Key, _> = parts
            .into_iter()
            .map(|info| (key(info, view), info))
            .filter(|(key, _)| !state.parts.contains_key(key))
            .collect();
        drop(state);
        if missing.len() > 1 {
            missing.into_par_iter().for_each(|(_, info)| drop(self.load(info, view)));
        }
    }

    /// Whether a race, a `part.yaml` or a drawing that has loaded has a place of this name or path.
    pub(crate) fn is_place(&self, path: &str) -> bool {
        let is_drawn = |name: &str| {
            let state = self.state();
            let mut parts = state.parts.values().filter_map(|loaded| loaded.part.as_ref().ok());
            parts.any(|part| part.look.joint(name).is_some())
        };
        path.split('/').all(|name| self.catalog().is_place(name) || is_drawn(name))
    }

    /// How many parts have been loaded.
    pub fn loaded_count(&self) -> usize {
        self.state().parts.len()
    }

    pub(crate) fn warn(&self, warnings: Vec<Diagnostic>) {
        for warning in warnings {
            let known = &mut self.state().warnings;
            if !known.contains(&warning) {
                known.push(warning);
            }
        }
    }

    /// The warnings that scanning, loading and assembling have given since the last call.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        let state = &mut *self.state();
        let first = std::mem::replace(&mut state.warnings_taken, state.warnings.len());
        state.warnings[first..]
            .iter()
            .filter(|warning| !state.told.contains(warning))
            .cloned()
            .collect()
    }

    /// Adds to its messages, for a fault that a program meets in using it.
    pub fn report(&self, messages: impl IntoIterator<Item = Diagnostic>) {
        self.warn(messages.into_iter().collect());
    }

    /// Every warning so far, and after a reload the errors of the files that stay as they were.
    pub fn messages(&self) -> Vec<Diagnostic> {
        self.state().warnings.clone()
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Library({} parts)", self.catalog().parts().count())
    }
}
