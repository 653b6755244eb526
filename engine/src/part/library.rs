use super::{Look, Part, drawings::Files};
use crate::{
    catalog::{Folders, PartCatalog, PartInfo},
    diagnostic::{Diagnostic, Result},
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A part's full id, and a view that it has.
type Key = (String, Option<String>);

fn key(info: &PartInfo, view: Option<&str>) -> Key {
    (
        info.full_id.clone(),
        view.filter(|view| info.file.views.contains_key(*view)).map(str::to_owned),
    )
}

/// A catalog, and the parts that have been loaded from it. Clones share both.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

struct Shared {
    catalog: PartCatalog,
    files: Files,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    parts: FxHashMap<Key, Result<Arc<Part>>>,
    /// Each is given out once, however often its cause is met.
    warnings: Vec<Diagnostic>,
    warnings_taken: usize,
}

impl Library {
    /// Scans the folders. See [`PartCatalog::scan`].
    pub fn open(folders: &Folders) -> Result<Self> {
        let mut warnings = Vec::new();
        let catalog = PartCatalog::scan(folders, &mut warnings)?;
        Ok(Self(Arc::new(Shared {
            catalog,
            files: Files::default(),
            state: Mutex::new(State { warnings, ..State::default() }),
        })))
    }

    /// What there is.
    pub fn catalog(&self) -> &PartCatalog {
        &self.0.catalog
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A part with its drawings. One that lacks this view has its usual ones.
    pub fn load(&self, info: &Arc<PartInfo>, view: Option<&str>) -> Result<Arc<Part>> {
        let key = key(info, view);
        if let Some(known) = self.state().parts.get(&key) {
            return known.clone();
        }
        // No lock is held while loading. If two threads both load a part, the first one's is kept.
        let mut warnings = Vec::new();
        let loaded = Look::load(info, key.1.as_deref(), &self.0.files, &mut warnings)
            .map(|look| Arc::new(Part { info: info.clone(), look }));
        self.warn(warnings);
        self.state().parts.entry(key).or_insert(loaded).clone()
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
        state.warnings[first..].to_vec()
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Library({} parts)", self.catalog().parts().count())
    }
}
