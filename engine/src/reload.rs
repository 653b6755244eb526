//! Hot reload: watches a library's folders, and loads again what changes.
//!
//! ```no_run
//! use inkfolk::{Character, Folders, Library, reload::Watcher};
//!
//! let library = Library::open(&Folders::or_usual(None, None))?;
//! let mut ada = Character::new(&library, "human")?;
//! let watcher = Watcher::new(&library, || {})?;
//! loop {
//!     // Once a frame:
//!     if let Some(reload) = watcher.poll() {
//!         let fault = ada.refresh(&reload.library).err();
//!         reload.library.take_warnings().iter().chain(&fault).for_each(|message| eprintln!("{message}"));
//!     }
//! }
//! # Ok::<(), inkfolk::Diagnostic>(())
//! ```

use crate::{
    diagnostic::{Diagnostic, Result},
    part::Library,
    source::{self, Changes},
};
use notify::{
    EventKind, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode, ModifyKind},
};
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    time::{Duration, Instant},
};

/// A save is over once its folder has been quiet for this long.
const QUIET: Duration = Duration::from_millis(20);
/// Files that never stop changing are still loaded this often.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// The library after some files have changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reload {
    /// Hand it to [`Character::refresh`](crate::Character::refresh) or [`scene::refresh`](crate::scene::refresh).
    pub library: Library,
    /// What changed since the last one.
    pub changes: Changes,
}

/// What is watched: each by its real path, and as it was given.
type Roots = Arc<Mutex<Vec<(PathBuf, PathBuf)>>>;

/// Watches files, and reloads a library on a thread of its own. Dropping it ends that.
pub struct Watcher {
    notify: Arc<Mutex<notify::RecommendedWatcher>>,
    roots: Roots,
    reloads: mpsc::Receiver<Reload>,
}

/// Pictures are among these because a program may write them beside its art.
fn is_ignored(path: &Path) -> bool {
    let is_picture = |extension: &OsStr| {
        ["png", "gif", "apng"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    path.extension().is_some_and(is_picture)
        || path.iter().any(|name| source::is_litter(&name.to_string_lossy()))
}

/// An event is only a hint of where to look, so its kind hardly matters.
fn note(event: notify::Result<notify::Event>, roots: &Roots, changes: &mut Changes) -> bool {
    let roots = lock(roots);
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
        roots.iter().for_each(|(_, given)| changes.add(given));
        return true;
    };
    if matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write))
    {
        return false;
    }
    // Windows tells of a folder as well as of each file that changes in it.
    if event.kind == EventKind::Modify(ModifyKind::Any)
        && event.paths.iter().all(|path| path.is_dir())
    {
        return false;
    }
    let within = event.paths.iter().flat_map(|path| {
        roots.iter().filter_map(move |(real, given)| Some((given, path.strip_prefix(real).ok()?)))
    });
    within
        .filter(|(_, inner)| !is_ignored(inner))
        .map(|(given, inner)| changes.add(&given.join(inner)))
        .count()
        > 0
}

/// Waits for changes, and then for them to end. Nothing once the watcher has gone.
fn gather(
    events: &mpsc::Receiver<notify::Result<notify::Event>>,
    roots: &Roots,
) -> Option<Changes> {
    let mut changes = Changes::default();
    while !note(events.recv().ok()?, roots, &mut changes) {}
    let (first, mut last) = (Instant::now(), Instant::now());
    while let Some(wait) =
        (last + QUIET).min(first + LONGEST_WAIT).checked_duration_since(Instant::now())
    {
        if note(
            if let Ok(event) = events.recv_timeout(wait) { event } else { break },
            roots,
            &mut changes,
        ) {
            last = Instant::now();
        }
    }
    Some(changes)
}

/// A watch ends with its folder, so one that is deleted and made again needs another.
fn watch_replaced(notify: &Mutex<notify::RecommendedWatcher>, roots: &Roots, changes: &Changes) {
    for (real, given) in lock(roots).iter() {
        if changes.contains(given) && real.is_dir() {
            lock(notify).watch(real, RecursiveMode::Recursive).ok();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unwatchable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot watch for changes: {error}"))
}

impl Watcher {
    /// Watches the folders that a library was opened from. `wake` is called, on another thread,
    /// whenever a reload is ready.
    pub fn new(library: &Library, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let ((hint, events), (finished, reloads), roots) =
            (mpsc::channel(), mpsc::channel(), Roots::default());
        let mut watcher = Self {
            notify: Arc::new(Mutex::new(notify::recommended_watcher(hint).map_err(unwatchable)?)),
            roots: roots.clone(),
            reloads,
        };
        library
            .folders()
            .assets
            .iter()
            .chain(&library.folders().mods)
            .try_for_each(|folder| watcher.watch(folder))?;
        // Only Linux follows links by itself.
        let catalog = library.catalog();
        for info in
            catalog.mods().iter().chain(catalog.idle_mods()).filter(|info| info.path.is_symlink())
        {
            watcher.watch(&info.path)?;
        }
        #[cfg(feature = "shaderc")]
        watcher.watch(&inkfolk_shaders::live::folder()).ok();
        let (mut library, notify) = (library.clone(), Arc::downgrade(&watcher.notify));
        std::thread::spawn(move || {
            let mut unread = Changes::default();
            while let Some(changes) = gather(&events, &roots) {
                notify.upgrade().inspect(|notify| watch_replaced(notify, &roots, &changes));
                unread.extend(changes.clone());
                match library.reloaded(&unread) {
                    Ok(fresh) => (library, unread) = (fresh, Changes::default()),
                    Err(fault) => library.warn(vec![fault]),
                }
                #[cfg(feature = "shaderc")]
                if changes.affect(&inkfolk_shaders::live::folder()) {
                    library.warn(Vec::from_iter(
                        inkfolk_shaders::live::reload()
                            .err()
                            .map(|error| Diagnostic::error(error.to_string())),
                    ));
                }
                if finished.send(Reload { library: library.clone(), changes }).is_ok() {
                    wake();
                }
            }
        });
        Ok(watcher)
    }

    /// Watches another file or folder, whose changes then come in [`Reload::changes`].
    pub fn watch(&mut self, path: &Path) -> Result<()> {
        let here = Path::new(".").join(path);
        let real =
            here.canonicalize().map_err(|error| unwatchable(error).in_file(path.display()))?;
        let mut roots = lock(&self.roots);
        let is_in =
            |path: &Path, folder: &Path| path.starts_with(folder) && !folder.as_os_str().is_empty();
        if roots.iter().any(|(known, given)| is_in(path, given) && is_in(&real, known)) {
            return Ok(());
        }
        let (mut notify, is_covered) = (lock(&self.notify), |folder: &Path| {
            roots.iter().any(|(known, _)| is_in(folder, known))
        });
        let failed = |error| unwatchable(error).in_file(path.display());
        // Editors save by renaming, which only the folder above outlives.
        if let Some(above) = real.parent().filter(|above| !is_covered(above)) {
            let watched = notify.watch(above, RecursiveMode::NonRecursive);
            if !real.is_dir() {
                watched.map_err(failed)?;
            }
        }
        if real.is_dir() && !is_covered(&real) {
            notify.watch(&real, RecursiveMode::Recursive).map_err(failed)?;
        }
        roots.push((real, path.to_owned()));
        Ok(())
    }

    /// The latest reload since the last call, if there has been one. It never waits.
    pub fn poll(&self) -> Option<Reload> {
        self.wait(Duration::ZERO)
    }

    /// The same, but waits up to this long for one.
    pub fn wait(&self, longest: Duration) -> Option<Reload> {
        let first = self.reloads.recv_timeout(longest).ok()?;
        Some(self.reloads.try_iter().fold(first, |earlier, mut later| {
            later.changes.extend(earlier.changes);
            later
        }))
    }
}

impl std::fmt::Debug for Watcher {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Watcher")
    }
}
