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
    source::Changes,
};
use notify::{
    EventKind, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode},
};
use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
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
    notify: notify::RecommendedWatcher,
    roots: Roots,
    reloads: mpsc::Receiver<Reload>,
}

/// Swap files, backups and the like, and the pictures that a program may write beside its art.
fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let endings = ["~", ".swp", ".swx", ".tmp", ".bak", ".png", ".gif", ".apng"];
    endings.iter().any(|ending| name.ends_with(ending))
        || path.iter().any(|name| {
            name.as_encoded_bytes().starts_with(b".") || name.as_encoded_bytes().starts_with(b"#")
        })
}

/// An event is only a hint of where to look, so its kind hardly matters.
fn note(event: notify::Result<notify::Event>, roots: &Roots, changes: &mut Changes) -> bool {
    let roots = roots.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
        roots.iter().for_each(|(_, given)| changes.add(given));
        return true;
    };
    if matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write))
    {
        return false;
    }
    let within = event.paths.iter().flat_map(|path| {
        roots.iter().filter_map(move |(real, given)| Some((given, path.strip_prefix(real).ok()?)))
    });
    within
        .filter(|(_, inner)| !is_litter(inner))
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
            notify: notify::recommended_watcher(hint).map_err(unwatchable)?,
            roots: roots.clone(),
            reloads,
        };
        library
            .folders()
            .assets
            .iter()
            .chain(&library.folders().mods)
            .try_for_each(|folder| watcher.watch(folder))?;
        #[cfg(feature = "shaderc")]
        watcher.watch(&inkfolk_shaders::live::folder()).ok();
        let mut library = library.clone();
        std::thread::spawn(move || {
            let mut unread = Changes::default();
            while let Some(changes) = gather(&events, &roots) {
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
        let mut roots = self.roots.lock().unwrap_or_else(PoisonError::into_inner);
        if roots.iter().any(|(_, given)| path.starts_with(given) && !given.as_os_str().is_empty()) {
            return Ok(());
        }
        // Editors save by renaming, which a watch on the file itself would not outlive.
        let (folder, mode) = match real.parent().filter(|_| real.is_file()) {
            Some(folder) => (folder.to_owned(), RecursiveMode::NonRecursive),
            None => (real.clone(), RecursiveMode::Recursive),
        };
        let is_covered = roots.iter().any(|(known, _)| folder.starts_with(known));
        roots.push((real, path.to_owned()));
        drop(roots);
        if is_covered {
            Ok(())
        } else {
            self.notify
                .watch(&folder, mode)
                .map_err(|error| unwatchable(error).in_file(path.display()))
        }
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
