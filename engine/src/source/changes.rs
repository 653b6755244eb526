use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// Files and folders that have been written, made or removed.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    changed: FxHashSet<PathBuf>,
    /// Those, and the folders above them.
    around: FxHashSet<PathBuf>,
}

impl Changes {
    /// Notes a path, spelt from the same folder as the one that was loaded.
    pub fn add(&mut self, path: &Path) {
        self.around.extend(path.ancestors().map(Path::to_owned));
        self.changed.insert(path.to_owned());
    }

    /// Whether a file or folder changed, holds one that did, or lies in one.
    pub fn affect(&self, path: &Path) -> bool {
        self.around.contains(path) || path.ancestors().any(|above| self.changed.contains(above))
    }

    /// Whether this very path was noted.
    pub fn contains(&self, path: &Path) -> bool {
        self.changed.contains(path)
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.changed.iter().map(PathBuf::as_path)
    }

    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        self.changed.is_empty()
    }
}

impl IntoIterator for Changes {
    type Item = PathBuf;
    type IntoIter = std::collections::hash_set::IntoIter<PathBuf>;

    fn into_iter(self) -> Self::IntoIter {
        self.changed.into_iter()
    }
}

impl<P: AsRef<Path>> Extend<P> for Changes {
    fn extend<I: IntoIterator<Item = P>>(&mut self, paths: I) {
        for path in paths {
            self.add(path.as_ref());
        }
    }
}

impl<P: AsRef<Path>> FromIterator<P> for Changes {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> Self {
        let mut changes = Self::default();
        changes.extend(paths);
        changes
    }
}
