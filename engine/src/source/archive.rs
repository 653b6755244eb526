//! A zip file, read as a folder.

use super::{MOST_ARCHIVE_BYTES, normalised, read_limited};
use crate::{
    diagnostic::{Diagnostic, Result},
    sync::lock,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::{Component, Path, PathBuf},
    sync::Mutex,
};

const DEEPEST: usize = 256;

/// Its paths start with the archive's own.
#[derive(Debug)]
pub(super) struct Archive {
    zip: Mutex<zip::ZipArchive<BufReader<File>>>,
    files: BTreeMap<PathBuf, usize>,
    pub folders: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// The paths that several entries have. The last of them is read.
    pub twins: BTreeSet<PathBuf>,
    /// Some name is not UTF-8. It is read as CP437, though its maker may have meant another code page.
    pub has_guessed_names: bool,
}

/// The names that the directory at `start` lists more than once. The zip crate keeps one entry of each.
fn repeated_names(path: &Path, start: u64) -> io::Result<BTreeSet<Vec<u8>>> {
    let mut file = BufReader::new(File::open(path)?);
    file.seek(io::SeekFrom::Start(start))?;
    let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
    let mut header = [0; 46];
    while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        // The lengths of the name, the extra field and the comment, which follow in that order.
        let [name, extra, comment] =
            [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let mut name = vec![0; name.into()];
        file.read_exact(&mut name)?;
        file.seek_relative(i64::from(extra) + i64::from(comment))?;
        repeated.extend(seen.replace(name));
    }
    Ok(repeated)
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
        let (mut twins, mut has_guessed_names) = (BTreeSet::new(), false);
        let mut repeated = BTreeSet::new();
        if zip.has_duplicate_names() {
            repeated = repeated_names(path, zip.central_directory_start())
                .map_err(|error| unreadable(error.into()))?;
        }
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
            let name = match str::from_utf8(file.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => {
                    has_guessed_names = true;
                    file.name().map_err(unreadable)?.replace('\\', "/")
                }
            };
            let name = normalised(&name);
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
                if files.insert(whole.clone(), index).is_some()
                    || repeated.contains(file.name_raw())
                {
                    twins.insert(whole);
                }
            }
        }
        Ok(Self { zip: Mutex::new(zip), files, folders, twins, has_guessed_names })
    }

    pub fn read(&self, path: &Path) -> Option<Result<Vec<u8>>> {
        let name = path.display().to_string();
        let mut zip = lock(&self.zip);
        Some(match zip.by_index(*self.files.get(path)?) {
            Ok(file) => read_limited(file, &name),
            Err(error) => {
                Err(Diagnostic::error(format!("cannot unpack this file: {error}")).in_file(name))
            }
        })
    }
}
