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

mod watches;

use crate::{
    catalog::PartCatalog,
    diagnostic::{Diagnostic, Result},
    part::Library,
    source::{Changes, UsedFiles, real_path},
    sync::lock,
};
use notify::{Event, EventKind, Watcher as _};
use std::{
    collections::BTreeSet,
    path::Path,
    sync::{Arc, Mutex, Weak, mpsc},
    time::{Duration, Instant},
};
use watches::{Scope, Watches};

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

/// Watches files, and reloads a library on a thread of its own. Dropping it ends that.
pub struct Watcher {
    watches: Arc<Mutex<Watches>>,
    hints: mpsc::Sender<notify::Result<Event>>,
    reloads: mpsc::Receiver<Reload>,
}

/// Waits for changes, and then for them to end. Nothing once the watcher has gone.
fn gather(
    events: &mpsc::Receiver<notify::Result<Event>>,
    watches: &Weak<Mutex<Watches>>,
    catalog: &PartCatalog,
) -> Option<Changes> {
    let mut changes = Changes::default();
    let mut note = |event| Some(lock(&*watches.upgrade()?).note(event, catalog, &mut changes));
    while !note(events.recv().ok()?)? {}
    let (first, mut last) = (Instant::now(), Instant::now());
    while let Some(wait) =
        (last + QUIET).min(first + LONGEST_WAIT).checked_duration_since(Instant::now())
    {
        let Ok(event) = events.recv_timeout(wait) else { break };
        if note(event)? {
            last = Instant::now();
        }
    }
    Some(changes)
}

fn unwatchable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot watch for changes: {error}"))
}

impl Watcher {
    /// Watches the files that a library uses or would use, through any links, and no others. `wake` is
    /// called, on another thread, whenever a reload is ready.
    pub fn new(library: &Library, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let ((hints, events), (finished, reloads)) = (mpsc::channel(), mpsc::channel());
        // Links are followed by hand, so that each folder is watched under one name.
        let config = notify::Config::default().with_follow_symlinks(false);
        let mut watches = Watches::new(
            notify::RecommendedWatcher::new(hints.clone(), config).map_err(unwatchable)?,
        );
        let folders = library.folders();
        let mut paths = BTreeSet::new();
        for folder in folders.assets.iter().chain(&folders.mods) {
            watches.find_links(folder);
            paths.insert((folder.clone(), Scope::Library));
        }
        paths.extend(library.catalog().switch_files().map(|file| (file, Scope::Itself)));
        #[cfg(feature = "shaderc")]
        paths.insert((inkfolk_shaders::live::folder(), Scope::Everything));
        watches.wanted.insert(String::new(), paths);
        // The other folders are still watched.
        library.report(watches.arm().err().map(|error| unwatchable(error).into_warning()));

        let watcher = Self { watches: Arc::new(Mutex::new(watches)), hints, reloads };
        let (mut library, watches) = (library.clone(), Arc::downgrade(&watcher.watches));
        std::thread::spawn(move || {
            let mut unread = Changes::default();
            while let Some(changes) = gather(&events, &watches, library.catalog()) {
                unread.extend(changes.clone());
                match library.reloaded(&unread) {
                    Ok(fresh) => (library, unread) = (fresh, Changes::default()),
                    Err(fault) => library.warn(vec![fault]),
                }
                #[cfg(feature = "shaderc")]
                if changes.affect(&inkfolk_shaders::live::folder()) {
                    let error = inkfolk_shaders::live::reload().err();
                    library.report(error.map(|error| Diagnostic::error(error.to_string())));
                }
                if finished.send(Reload { library: library.clone(), changes }).is_ok() {
                    wake();
                }
            }
        });
        Ok(watcher)
    }

    /// Watches another file or a whole folder, whose changes then come in [`Reload::changes`].
    pub fn watch(&mut self, path: &Path) -> Result<()> {
        let failed = |error: &dyn std::fmt::Display| unwatchable(error).in_file(path.display());
        Path::new(".").join(path).metadata().map_err(|error| failed(&error))?;
        let mut watches = lock(&self.watches);
        watches
            .wanted
            .entry(String::new())
            .or_default()
            .insert((path.to_owned(), Scope::Everything));
        watches.arm().map_err(|error| failed(&error))
    }

    /// Watches the files that some work has used, such as loading a scene, and those that it missed.
    /// They take the place of those that were last given for this `purpose`.
    pub fn follow(&mut self, purpose: &str, files: &UsedFiles) -> Result<()> {
        let mut watches = lock(&self.watches);
        let paths = files.paths.iter().map(|path| (path.clone(), Scope::Itself)).collect();
        let old = watches.wanted.insert(format!("for {purpose}"), paths).unwrap_or_default();
        let armed = watches.arm().map_err(unwatchable);
        // One may have been saved after it was read, and before it was watched.
        for path in
            files.paths.iter().filter(|path| !old.contains(&((*path).clone(), Scope::Itself)))
        {
            if path.metadata().and_then(|data| data.modified()).is_ok_and(|time| time > files.since)
            {
                self.hints.send(Ok(Event::new(EventKind::Any).add_path(real_path(path)))).ok();
            }
        }
        armed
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
