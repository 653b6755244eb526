//! Where bytes come from.

use crate::sync::lock;
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    fs,
    io::{self, Cursor, Read, Seek},
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex},
};

/// A tree of files that a [`Library`](crate::Library) can be opened in. Implement [`Self::list`]
/// and [`Self::read`] to load from a game's own packs.
///
/// Paths start with those of the library's [`Folders`](crate::Folders), and may hold `.` and `..`,
/// which [`plain_path`] removes. The empty path is the top.
pub trait Files: Send + Sync + 'static {
    /// The names of the files and folders in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// A file's bytes.
    fn read(&self, file: &Path) -> io::Result<Vec<u8>>;

    /// A file to read by degrees, so that one which is too large is refused unread.
    fn open(&self, file: &Path) -> io::Result<Box<dyn Stream>> {
        Ok(Box::new(Cursor::new(self.read(file)?)))
    }

    /// Whether there is a folder at this path.
    fn is_folder(&self, path: &Path) -> bool {
        self.list(path).is_ok()
    }

    /// Whether its paths are those of the disk. Then links are followed to keep a mod within its
    /// folder, no output replaces what was read, and a watcher can follow them.
    fn is_on_disk(&self) -> bool {
        false
    }
}

/// An open file.
pub trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// A path without `.`, and without the `..` that a name before them undoes.
pub fn plain_path(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

/// The disk. Relative paths start from the current folder.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

/// The system takes no empty path for the current folder.
fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

impl Files for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(or_here(folder))?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        fs::read(file)
    }

    fn open(&self, file: &Path) -> io::Result<Box<dyn Stream>> {
        Ok(Box::new(fs::File::open(file)?))
    }

    fn is_folder(&self, path: &Path) -> bool {
        or_here(path).is_dir()
    }

    fn is_on_disk(&self) -> bool {
        true
    }
}

/// The base game's art, as it is compiled in.
#[cfg(feature = "built-in-art")]
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltIn;

#[cfg(feature = "built-in-art")]
impl Files for BuiltIn {
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let paths = inkfolk_assets::list(&plain_path(folder)).ok_or(io::ErrorKind::NotFound)?;
        Ok(paths.iter().filter_map(|path| path.file_name()).map(OsString::from).collect())
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        Ok(inkfolk_assets::read(&plain_path(file)).ok_or(io::ErrorKind::NotFound)?.to_vec())
    }
}

/// Files in memory. Clones share them, so keep one to change what a library reads, and then call
/// [`Library::reloaded`](crate::Library::reloaded).
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<BTreeMap<PathBuf, Arc<[u8]>>>>);

impl Memory {
    /// Adds or replaces a file. The folders above it exist for as long as it does.
    pub fn insert(&self, file: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        lock(&self.0).insert(plain_path(file.as_ref()), bytes.as_ref().into());
    }

    /// Removes a file, and says whether there was one.
    pub fn remove(&self, file: impl AsRef<Path>) -> bool {
        lock(&self.0).remove(&plain_path(file.as_ref())).is_some()
    }
}

/// The names that follow a folder in the paths of a map.
pub(super) fn names_in<T>(
    files: &BTreeMap<PathBuf, T>,
    folder: &Path,
) -> io::Result<Vec<OsString>> {
    let folder = plain_path(folder);
    let mut names: Vec<OsString> = Vec::new();
    // Paths sort by their parts, so those within a folder come right after it, each name's together.
    for (path, _) in files.range(folder.clone()..) {
        let Ok(inner) = path.strip_prefix(&folder) else { break };
        if let Some(Component::Normal(name)) = inner.components().next()
            && names.last().is_none_or(|last| last != name)
        {
            names.push(name.to_owned());
        }
    }
    if names.is_empty() && !folder.as_os_str().is_empty() {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(names)
}

impl Files for Memory {
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        names_in(&lock(&self.0), folder)
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        Ok(lock(&self.0).get(&plain_path(file)).ok_or(io::ErrorKind::NotFound)?.to_vec())
    }
}

impl std::fmt::Debug for Memory {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_set().entries(lock(&self.0).keys()).finish()
    }
}

/// Other files, with text that is not yet saved lying over them.
#[derive(Clone, Debug, Default)]
pub struct Overlay<F> {
    /// These hide the files of the same paths. Spell them from the library's folders.
    pub unsaved: Memory,
    /// What is read where nothing lies over it.
    pub under: F,
}

impl<F: Files> Files for Overlay<F> {
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let Ok(unsaved) = self.unsaved.list(folder) else { return self.under.list(folder) };
        let mut names = BTreeSet::from_iter(unsaved);
        names.extend(self.under.list(folder).unwrap_or_default());
        Ok(names.into_iter().collect())
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        self.unsaved.read(file).or_else(|_| self.under.read(file))
    }

    fn open(&self, file: &Path) -> io::Result<Box<dyn Stream>> {
        self.unsaved.open(file).or_else(|_| self.under.open(file))
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.under.is_folder(path) || self.unsaved.is_folder(path)
    }

    fn is_on_disk(&self) -> bool {
        self.under.is_on_disk()
    }
}
