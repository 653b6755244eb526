//! The one memory map.

#![allow(unsafe_code)]

use super::Entry;
use crate::diagnostic::Result;

/// A file's bytes, in place if it lies on disk.
pub(crate) fn map(entry: &Entry, most_bytes: u64) -> Result<Box<dyn AsRef<[u8]>>> {
    let is_mappable = |file: &std::fs::File| {
        file.metadata().is_ok_and(|data| data.is_file() && data.len() <= most_bytes)
    };
    let file = entry
        .is_plain_file()
        .then(|| std::fs::File::open(entry.path()).ok())
        .flatten()
        .filter(is_mappable);
    // SAFETY: a map is unsound if the file is rewritten in place while it is read. inkfolk replaces
    // files by renaming, and drops the map as soon as it has copied the columns out.
    match file.and_then(|file| unsafe { memmap2::MmapOptions::new().populate().map(&file) }.ok()) {
        Some(map) => Ok(Box::new(map)),
        None => Ok(Box::new(entry.read_within(most_bytes)?)),
    }
}
