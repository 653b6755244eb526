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

/// The same for files that belong together. None is replaced until all are written. If the process
/// is killed after that, the later ones may be missing, but never lie beside a first of another run.
pub fn write_all_atomically(files: &[(&Path, &[u8])]) -> Result<()> {
    let mut written = Vec::new();
    for (path, bytes) in files {
        written.extend(write_aside(path, bytes).map_err(|error| unwritable(path, &error))?);
    }
    for (_, path) in written.iter().skip(1).filter(|(_, path)| path.exists()) {
        fs::remove_file(path).map_err(|error| unwritable(path, &error))?;
    }
    for (file, path) in written {
        file.persist(&path).map_err(|error| unwritable(&path, &error.error))?;
    }
    Ok(())
}

/// The absolute path that one leads to through every link, whether or not a file is there.
pub fn real_path(path: &Path) -> PathBuf {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = Path::new(".").join(path);
    // The names that lie past the last folder that exists, the innermost first.
    let mut missing = Vec::new();
    let mut links = 0;
    loop {
        if let Ok(mut real) = path.canonicalize() {
            real.extend(missing.iter().rev());
            return real;
        }
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            path.extend(missing.iter().rev());
            return path;
        };
        path = match path.read_link() {
            Ok(target) if links < MOST_LINKS => {
                links += 1;
                folder.join(target)
            }
            _ => {
                missing.push(name.to_owned());
                folder.to_owned()
            }
        };
    }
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
    let path = real_path(path);
    if path.is_symlink() {
        // Its links go round in a circle.
        return Err(io::ErrorKind::InvalidFilename.into());
    }
    let folder = path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
        file.as_file().sync_data()?;
    }
    Ok(Some((file, path)))
}
