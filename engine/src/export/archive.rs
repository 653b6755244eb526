//! A mod or an asset folder as a zip.

use crate::{
    diagnostic::{Diagnostic, Result},
    source::{Entry, MOST_ARCHIVE_BYTES},
};
use std::{
    io::{Cursor, Write},
    path::Path,
};

fn gather(folder: &Entry, prefix: &str, files: &mut Vec<(String, Entry)>) -> Result<()> {
    const DEEPEST: usize = 32;
    if prefix.matches('/').count() > DEEPEST {
        return Err(Diagnostic::error(format!("these folders nest more than {DEEPEST} deep"))
            .in_file(folder)
            .help("a link may lead back to a folder above it"));
    }
    for entry in folder.list()? {
        let name = format!("{prefix}{}", entry.name());
        if entry.is_folder() {
            gather(&entry, &format!("{name}/"), files)?;
        } else if entry.stem_if(&["zip"]).is_none() {
            files.push((name, entry));
        }
    }
    Ok(())
}

/// The bytes of a zip of a folder, without hidden files, backups or other archives. They depend
/// on nothing but the files' names and contents. Check the folder first, with [`check`](crate::check::check).
pub fn pack(folder: &Path) -> Result<Vec<u8>> {
    let unwritable = |error: zip::result::ZipError| {
        Diagnostic::error(format!("cannot make the archive: {error}"))
    };
    let (mut files, mut total) = (Vec::new(), 0);
    gather(&Entry::on_disk(folder).confined()?, "", &mut files)?;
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
