use crate::diagnostic::{Diagnostic, Result};
use std::{fs, io, io::Write, path::Path};

/// Replaces the file at `path` in one step, so that a failure leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|error| {
        let message = Diagnostic::error(format!("cannot write this file: {}", error.kind()))
            .in_file(path.display());
        match error.kind() {
            io::ErrorKind::NotFound => message.help("create its folder first"),
            _ => message,
        }
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe is written to, never replaced.
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return fs::write(path, bytes);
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
    file.persist(path)?;
    Ok(())
}
