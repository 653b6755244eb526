//! Bytes in, from any [`Files`] and within the limits; and bytes out, atomically and over nothing
//! of value.
//!
//! ```
//! use inkfolk::{Character, Folders, Library, source::Memory};
//!
//! let files = Memory::default();
//! files.insert("mods/elves/manifest.yaml", "id: elves");
//! files.insert("mods/elves/Races/elf.yaml", "extends: human");
//! let library = Library::open_in(files, &Folders { assets: None, mods: vec!["mods".into()] })?;
//! assert_eq!(Character::new(&library, "elf")?.race(), "elves:elf");
//! # Ok::<(), inkfolk::Diagnostic>(())
//! ```

mod changes;
mod entry;
mod files;
mod kind;
mod output;
mod reads;
mod write;
#[cfg(feature = "archives")]
mod zip;

#[cfg(feature = "archives")]
pub use self::zip::Zip;
#[cfg(feature = "built-in-art")]
pub use files::BuiltIn;

pub(crate) use entry::Entry;
#[cfg(feature = "watch")]
pub(crate) use reads::was_sought;
pub use {
    changes::Changes,
    files::{Disk, Files, Memory, Overlay, Stream, plain_path},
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
