//! Which files on disk this process has read, so that no output replaces one and a watcher knows
//! which to follow.

use super::real_path;
use crate::sync::lock;
use rustc_hash::FxHashSet;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex, Weak},
    time::SystemTime,
};

#[derive(Default)]
struct Log {
    /// As they were spelt. It has the files that were looked for in vain, too.
    sought: FxHashSet<PathBuf>,
    /// Resolving links costs system calls, so it waits until an output is checked.
    unresolved: Vec<PathBuf>,
    resolved: FxHashSet<PathBuf>,
    listeners: Vec<Weak<Mutex<BTreeSet<PathBuf>>>>,
}

static LOG: LazyLock<Mutex<Log>> = LazyLock::new(Mutex::default);

/// Notes a file that is read, or that is wanted and missing.
pub(super) fn note(path: &Path) {
    let mut log = lock(&LOG);
    log.listeners.retain(|listener| listener.strong_count() > 0);
    for listener in log.listeners.iter().filter_map(Weak::upgrade) {
        lock(&listener).insert(path.to_owned());
    }
    if log.sought.insert(path.to_owned()) {
        log.unresolved.push(path.to_owned());
    }
}

/// Whether this file has been read, by any path that leads to it.
pub(super) fn was_read(path: &Path) -> bool {
    let log = &mut *lock(&LOG);
    for noted in log.unresolved.drain(..) {
        log.resolved.insert(real_path(&noted));
    }
    log.resolved.contains(&real_path(path))
}

/// Whether a file has been read or looked for under this very spelling.
#[cfg(feature = "watch")]
pub(crate) fn was_sought(path: &Path) -> bool {
    lock(&LOG).sought.contains(path)
}

/// The files on disk that some work has read, or has looked for in vain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UsedFiles {
    /// As they were spelt.
    pub paths: BTreeSet<PathBuf>,
    /// When the work began.
    pub since: SystemTime,
}

impl UsedFiles {
    /// Runs `work`, and lists what the engine reads meanwhile on any thread.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let (listener, since) = (Arc::new(Mutex::default()), SystemTime::now());
        lock(&LOG).listeners.push(Arc::downgrade(&listener));
        let result = work();
        let paths = std::mem::take(&mut *lock(&listener));
        (result, Self { paths, since })
    }
}
