//! Bytes in, from a folder, a zip or the built-in art, within the limits; and bytes out, atomically
//! and over nothing of value.

mod archive;
mod changes;
mod entry;
mod kind;
mod output;
mod reads;
mod write;

pub(crate) use entry::Entry;
#[cfg(feature = "watch")]
pub(crate) use reads::was_sought;
pub use {
    changes::Changes,
    kind::FileKind,
    output::{check_output, save_document, write_output, write_outputs},
    reads::UsedFiles,
    write::{make_folder, real_path, write_all_atomically, write_atomically},
};

use crate::diagnostic::{Diagnostic, Result};
use std::io::Read;
use unicode_normalization::UnicodeNormalization;

/// The most that one file may hold once unpacked.
pub(crate) const MOST_BYTES: u64 = 64 << 20;
/// The same for an archive.
pub(crate) const MOST_ARCHIVE_BYTES: u64 = 2 << 30;

/// Reads a whole file, which may be one that is being unpacked.
pub(crate) fn read_limited(reader: impl Read, name: &str) -> Result<Vec<u8>> {
    // Most files fit, and take one read.
    read_within(reader, name, 8 << 10, MOST_BYTES)
}

fn read_within(
    reader: impl Read,
    name: &str,
    expected_bytes: u64,
    most_bytes: u64,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_bytes.min(most_bytes) as usize + 1);
    match reader.take(most_bytes + 1).read_to_end(&mut bytes) {
        Err(error) => {
            Err(Diagnostic::error(format!("cannot read this file: {error}")).in_file(name))
        }
        Ok(length) if length as u64 > most_bytes => Err(Diagnostic::error(format!(
            "this file holds more than the limit of {} MiB",
            most_bytes >> 20
        ))
        .in_file(name)),
        Ok(_) => Ok(bytes),
    }
}

/// The form in which ids and names are compared.
pub(crate) fn normalised(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// Hidden files, and what editors and systems leave beside a person's own.
pub(crate) fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with(['.', '#', '~'])
        || ["~", ".swp", ".swx", ".tmp", ".bak"].iter().any(|ending| name.ends_with(ending))
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name)
}
