//! A mod or an asset folder as a zip.

use crate::{
    catalog::Usage,
    diagnostic::{Diagnostic, Result},
    scene,
    source::{Entry, MOST_ARCHIVE_BYTES, is_litter},
};
use std::{
    collections::BTreeSet,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

/// A folder's files, each with its path from there.
#[derive(Default)]
struct Contents {
    packed: Vec<(String, Entry)>,
    /// A folder that is left whole is listed alone, with a slash at its end.
    left: Vec<String>,
}

/// Whether it tells people of the work or its terms, as `README.md` and `LICENSE-MIT` do.
fn is_notice(entry: &Entry) -> bool {
    const STEMS: [&str; 7] =
        ["readme", "license", "licence", "licenses", "licences", "copying", "notice"];
    const EXTENSIONS: [&str; 6] = ["md", "markdown", "txt", "rst", "html", "pdf"];
    let stem = entry.stem_if(&EXTENSIONS).unwrap_or(entry.name()).to_lowercase();
    let rest = STEMS.iter().filter_map(|known| stem.strip_prefix(known));
    // What follows may be a licence's name or a language, but not the ending of a working copy.
    let is_plain = |rest: &str| {
        let ending = rest.rsplit_once('.').map_or("", |(_, ending)| ending);
        rest.is_empty() || (rest.starts_with(['-', '_', ' ', '.']) && ending.len() <= 2)
    };
    rest.into_iter().any(is_plain) && !is_litter(&entry.name())
}

impl Contents {
    fn of(folder: &Path) -> Result<Self> {
        let Usage { root, mut files, scenes, faults } = Usage::of_folder(folder)?;
        if let Some(fault) = faults.into_iter().next() {
            return Err(fault);
        }
        files.extend(scene::files_named_by(scenes, &root));
        files.extend(root.find("Catalog.yaml").filter(|_| root.find("manifest.yaml").is_none()));
        let used = files.iter().map(|file| file.path().to_owned()).collect();
        let mut contents = Self::default();
        contents.gather(&root, "", &used, false)?;
        Ok(contents)
    }

    /// With `takes_all`, it is a folder of licences.
    fn gather(
        &mut self,
        folder: &Entry,
        prefix: &str,
        used: &BTreeSet<PathBuf>,
        takes_all: bool,
    ) -> Result<()> {
        const DEEPEST: usize = 32;
        if prefix.matches('/').count() > DEEPEST {
            return Err(Diagnostic::error(format!("these folders nest more than {DEEPEST} deep"))
                .in_file(folder)
                .help("a link may lead back to a folder above it"));
        }
        for entry in folder.list_all()? {
            let name = format!("{prefix}{}", entry.name());
            // Paths sort by their parts, so those within a folder come right after it.
            let next = used.range(entry.path().to_owned()..).next();
            let is_used = next.is_some_and(|file| file.starts_with(entry.path()));
            let is_notice = is_notice(&entry) || (takes_all && !is_litter(&entry.name()));
            match (entry.is_folder(), is_used || is_notice) {
                (true, true) => {
                    self.gather(&entry, &format!("{name}/"), used, is_notice && !is_used)?
                }
                (true, false) => self.left.push(name + "/"),
                (false, true) => self.packed.push((name, entry)),
                (false, false) => self.left.push(name),
            }
        }
        Ok(())
    }
}

/// What [`pack`] leaves out of a folder, by paths from there. Those of folders end in a slash.
pub fn left_unpacked(folder: &Path) -> Result<Vec<String>> {
    Ok(Contents::of(folder)?.left)
}

/// The bytes of a zip of what a mod or an asset folder uses, with its README and licences. They depend
/// on nothing but the files' names and contents. Check the folder first, with [`check`](crate::check::check).
pub fn pack(folder: &Path) -> Result<Vec<u8>> {
    let unwritable = |error: zip::result::ZipError| {
        Diagnostic::error(format!("cannot make the archive: {error}"))
    };
    let (files, mut total) = (Contents::of(folder)?.packed, 0);
    let options = zip::write::SimpleFileOptions::default()
        .last_modified_time(zip::DateTime::DEFAULT)
        .system(zip::System::Unix)
        .unix_permissions(0o644);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, entry) in files {
        let bytes = entry.read()?;
        total += bytes.len() as u64;
        if total > MOST_ARCHIVE_BYTES {
            return Err(Diagnostic::error(format!(
                "this folder holds more than an archive's limit of {} GiB",
                MOST_ARCHIVE_BYTES >> 30
            ))
            .in_file(folder.display()));
        }
        zip.start_file(name, options)
            .and_then(|()| Ok(zip.write_all(&bytes)?))
            .map_err(unwritable)?;
    }
    zip.finish().map(Cursor::into_inner).map_err(unwritable)
}
