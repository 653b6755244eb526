use crate::diagnostic::{Diagnostic, Result};
use std::{
    fs, io,
    io::Write,
    path::{Path, PathBuf},
};

/// Replaces the file at `path` in one step, so that a failure leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all_atomically(&[(path, bytes)])
}

/// The same for files that belong together. None is replaced until all are written.
pub fn write_all_atomically(files: &[(&Path, &[u8])]) -> Result<()> {
    let written = files
        .iter()
        .map(|(path, bytes)| write_aside(path, bytes).map_err(|error| unwritable(path, &error)));
    for (file, path) in written.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
        file.persist(&path).map_err(|error| unwritable(&path, &error.error))?;
    }
    Ok(())
}

/// Makes a folder, and those above it.
pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| {
        Diagnostic::error(format!("cannot make this folder: {}", error.kind()))
            .in_file(path.display())
    })
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let message = Diagnostic::error(format!("cannot write this file: {}", error.kind()))
        .in_file(path.display());
    match error.kind() {
        io::ErrorKind::NotFound => message.help("create its folder first"),
        _ => message,
    }
}

/// A whole new file, and the path that it is to take.
fn write_aside(
    path: &Path,
    bytes: &[u8],
) -> io::Result<Option<(tempfile::NamedTempFile, PathBuf)>> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe is written to, never replaced.
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return fs::write(path, bytes).map(|()| None);
    }
    if existing.as_ref().is_some_and(|file| file.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // Through a link, it is the file linked to that changes.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
        file.as_file().sync_data()?;
    }
    Ok(Some((file, path)))
}
