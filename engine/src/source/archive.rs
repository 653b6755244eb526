//! A zip file, read as a folder.

use super::{MOST_ARCHIVE_BYTES, read_limited};
use crate::diagnostic::{Diagnostic, Result};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::BufReader,
    path::{Component, Path, PathBuf},
    sync::{Mutex, PoisonError},
};

const DEEPEST: usize = 256;

/// Its paths start with the archive's own.
#[derive(Debug)]
pub(super) struct Archive {
    zip: Mutex<zip::ZipArchive<BufReader<File>>>,
    files: BTreeMap<PathBuf, usize>,
    pub folders: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let fault = |message: String| Diagnostic::error(message).in_file(path.display());
        let unreadable = |error| fault(format!("cannot read this archive: {error}"));
        let file =
            File::open(path).map_err(|error| unreadable(zip::result::ZipError::Io(error)))?;
        let mut zip = zip::ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
        let (mut files, mut folders, mut total) = (BTreeMap::new(), BTreeMap::new(), 0u64);
        folders.insert(path.to_owned(), BTreeSet::new());
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(unreadable)?;
            total = total.saturating_add(file.size());
            if total > MOST_ARCHIVE_BYTES {
                return Err(fault(format!(
                    "this archive unpacks to more than the limit of {} GiB",
                    MOST_ARCHIVE_BYTES >> 30
                )));
            }
            // macOS writes UTF-8 names without saying so, and old Windows tools write backslashes.
            let name = String::from_utf8_lossy(file.name_raw()).replace('\\', "/");
            let inner = Path::new(&name);
            if inner
                .components()
                .any(|part| !matches!(part, Component::Normal(_) | Component::CurDir))
            {
                return Err(fault(format!("`{name}` lies outside the archive")));
            }
            if inner.components().count() > DEEPEST {
                return Err(fault(format!(
                    "this archive nests folders past the limit of {DEEPEST}"
                )));
            }
            if !name.ends_with('/') {
                let whole = path.join(inner);
                for (child, folder) in whole
                    .ancestors()
                    .take_while(|child| *child != path)
                    .zip(whole.ancestors().skip(1))
                {
                    folders.entry(folder.to_owned()).or_default().insert(child.to_owned());
                }
                files.insert(whole, index);
            }
        }
        Ok(Self { zip: Mutex::new(zip), files, folders })
    }

    pub fn read(&self, path: &Path) -> Option<Result<Vec<u8>>> {
        let name = path.display().to_string();
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        Some(match zip.by_index(*self.files.get(path)?) {
            Ok(file) => read_limited(file, &name),
            Err(error) => {
                Err(Diagnostic::error(format!("cannot unpack this file: {error}")).in_file(name))
            }
        })
    }
}
