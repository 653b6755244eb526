use super::{Look, Part, drawings::Files};
use crate::{
    catalog::{Folders, PartCatalog, PartInfo},
    diagnostic::{Diagnostic, Result},
    source::Changes,
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex};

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
    folders: Folders,
    catalog: PartCatalog,
    files: Files,
    state: Mutex<State>,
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
        let mut warnings = Vec::new();
        let catalog = PartCatalog::scan(folders, &mut warnings)?;
        Ok(Self::of(folders, catalog, State { warnings, ..State::default() }))
    }

    /// It goes on past files that do not parse, whose errors are then among its messages.
    pub(crate) fn open_past_faults(folders: &Folders) -> Result<Self> {
        let mut warnings = Vec::new();
        let catalog = PartCatalog::scan_past_faults(folders, &mut warnings)?;
        Ok(Self::of(folders, catalog, State { warnings, ..State::default() }))
    }

    fn of(folders: &Folders, catalog: PartCatalog, state: State) -> Self {
        Self(Arc::new(Shared {
            folders: folders.clone(),
            catalog,
            files: Files::default(),
            state: Mutex::new(state),
        }))
    }

    /// The library as its files now are. It reads only what has changed, and shares the rest with
    /// this one. What no longer loads stays as it was, with a message.
    pub fn reloaded(&self, changes: &Changes) -> Result<Self> {
        use rayon::prelude::*;
        let mut warnings = Vec::new();
        let catalog = self.catalog().rescan(self.folders(), changes, &mut warnings)?;
        let (mut parts, told) = {
            let state = self.state();
            (state.parts.clone(), state.warnings[..state.warnings_taken].to_vec())
        };
        // Where a part is loaded both with a mod's change and without, the first is the one in use.
        let changed: Vec<Key> = parts.keys().filter(|key| key.2).cloned().collect();
        changed.into_iter().for_each(|(id, view, _)| drop(parts.remove(&(id, view, false))));
        let fresh = Self::of(self.folders(), catalog, State { warnings, told, ..State::default() });
        parts.into_par_iter().for_each(|((id, view, _), loaded)| {
            let (Some(info), Ok(part)) = (fresh.catalog().part(&id), &loaded.part) else { return };
            let is_touched = part.look.sources.iter().any(|file| changes.affect(file.path()));
            let key = key(info, view.as_deref());
            let is_current = info.is_read_with(&part.info) && !is_touched && !loaded.is_stand_in;
            let loaded =
                if is_current { loaded } else { fresh.read(info, key.1.as_deref(), Some(part)) };
            drop(fresh.keep(key, loaded));
        });
        Ok(fresh)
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
        match (Look::load(info, view, &self.0.files, &mut warnings), last_good, &info.before) {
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
