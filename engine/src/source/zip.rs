//! A zip file, read as a folder.

use super::{
    Files, MOST_ARCHIVE_BYTES, Stream, files::names_in, normalised, plain_path, read_limited,
};
use crate::{
    diagnostic::{Diagnostic, Result},
    sync::lock,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    io::{self, BufReader, Read, Seek},
    path::{Component, Path, PathBuf},
    sync::Mutex,
};

const DEEPEST: usize = 256;

type Reader = BufReader<Box<dyn Stream>>;

/// The files of a zip archive.
pub struct Zip {
    zip: Mutex<zip::ZipArchive<Reader>>,
    /// The index of each in the archive.
    files: BTreeMap<PathBuf, usize>,
    /// The paths that several entries have. The last of them is read.
    pub(super) twins: BTreeSet<PathBuf>,
    /// Some name is not UTF-8. It is read as CP437, though its maker may have meant another code page.
    pub(super) has_guessed_names: bool,
}

/// The names that the directory at `start` lists more than once. The zip crate keeps one entry of each.
fn repeated_names(file: &mut Reader, start: u64) -> io::Result<BTreeSet<Vec<u8>>> {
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

impl Zip {
    /// One that lies in memory. `name` is what messages call it.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + 'static, name: &str) -> Result<Self> {
        Self::new(Box::new(io::Cursor::new(bytes)), name)
    }

    pub(super) fn new(stream: Box<dyn Stream>, name: &str) -> Result<Self> {
        let fault = |message: String| Diagnostic::error(message).in_file(name);
        let unreadable = |error| fault(format!("cannot read this archive: {error}"));
        let mut zip = zip::ZipArchive::new(BufReader::new(stream)).map_err(unreadable)?;
        let mut repeated = BTreeSet::new();
        if zip.has_duplicate_names() {
            let (start, mut reader) = (zip.central_directory_start(), zip.into_inner());
            repeated =
                repeated_names(&mut reader, start).map_err(|error| unreadable(error.into()))?;
            zip = zip::ZipArchive::new(reader).map_err(unreadable)?;
        }
        let (mut files, mut twins) = (BTreeMap::new(), BTreeSet::new());
        let (mut total, mut has_guessed_names) = (0u64, false);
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
                let path = plain_path(inner);
                if files.insert(path.clone(), index).is_some() || repeated.contains(file.name_raw())
                {
                    twins.insert(path);
                }
            }
        }
        Ok(Self { zip: Mutex::new(zip), files, twins, has_guessed_names })
    }
}

impl Files for Zip {
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        names_in(&self.files, folder)
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let index = *self.files.get(&plain_path(file)).ok_or(io::ErrorKind::NotFound)?;
        let unpacked = match lock(&self.zip).by_index(index) {
            Ok(packed) => read_limited(packed, &file.to_string_lossy()),
            Err(error) => Err(Diagnostic::error(format!("cannot unpack this file: {error}"))),
        };
        unpacked.map_err(io::Error::other)
    }
}

impl std::fmt::Debug for Zip {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Zip({} files)", self.files.len())
    }
}
