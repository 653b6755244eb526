//! The one rule for what may be written over: no output replaces a file that this process has read,
//! or a file of another kind.

use super::{FileKind, reads::was_read, real_path, write_all_atomically, write_atomically};
use crate::diagnostic::{Diagnostic, Result};
use std::path::Path;

fn refusal(path: &Path, reason: &str) -> Diagnostic {
    Diagnostic::error(format!("this file is not overwritten, since {reason}"))
        .in_file(path.display())
        .help("choose another name; to overwrite it after all, move it away first")
}

/// A device, a pipe and an empty file have nothing to lose.
fn holds_data(path: &Path) -> bool {
    path.metadata().is_ok_and(|data| data.is_file() && data.len() > 0)
}

fn check_kind(path: &Path, kind: FileKind) -> Result<()> {
    if !holds_data(path) {
        return Ok(());
    }
    let reason = match FileKind::of_file(path) {
        Ok(Some(found)) if found == kind => return Ok(()),
        Ok(Some(found)) => format!("it is {}, and not {}", found.name(), kind.name()),
        Ok(None) => format!("it is not {} that this release can read", kind.name()),
        Err(error) => format!("it cannot be read: {}", error.kind()),
    };
    Err(refusal(path, &reason))
}

/// Whether [`write_output`] would refuse this path. Ask before long work.
pub fn check_output(path: &Path, kind: FileKind) -> Result<()> {
    if holds_data(path) && was_read(path) {
        return Err(refusal(path, "this run has read it"));
    }
    check_kind(path, kind)
}

/// Writes a file atomically, unless it would replace one that this process has read, or one whose
/// content is of another kind.
pub fn write_output(path: &Path, kind: FileKind, bytes: &[u8]) -> Result<()> {
    write_outputs(&[(path, kind, bytes)])
}

/// The same for files that belong together, as with [`write_all_atomically`]. If one is refused,
/// none is written.
pub fn write_outputs(files: &[(&Path, FileKind, &[u8])]) -> Result<()> {
    for (index, (path, kind, _)) in files.iter().enumerate() {
        check_output(path, *kind)?;
        for (earlier, earlier_kind, _) in &files[..index] {
            if real_path(earlier) == real_path(path) {
                let message = format!(
                    "this one file cannot be both {} and {}",
                    earlier_kind.name(),
                    kind.name()
                );
                return Err(Diagnostic::error(message)
                    .in_file(path.display())
                    .help("choose another name"));
            }
        }
    }
    write_all_atomically(&Vec::from_iter(files.iter().map(|(path, _, bytes)| (*path, *bytes))))
}

/// Saves a document atomically. It may replace the file that it was read from, but none of
/// another kind.
pub fn save_document(path: &Path, kind: FileKind, bytes: &[u8]) -> Result<()> {
    check_kind(path, kind)?;
    write_atomically(path, bytes)
}
