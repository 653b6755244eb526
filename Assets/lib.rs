//! The base art of inkfolk, compiled in so that its programs run from any folder.

use include_dir::{Dir, DirEntry, include_dir};
use std::path::{Path, PathBuf};

/// Each is named, so that this crate's own files are left out.
static FOLDERS: [(&str, Dir); 7] = [
    ("Animations", include_dir!("$CARGO_MANIFEST_DIR/Animations")),
    ("Colors", include_dir!("$CARGO_MANIFEST_DIR/Colors")),
    ("Outfits", include_dir!("$CARGO_MANIFEST_DIR/Outfits")),
    ("Parts", include_dir!("$CARGO_MANIFEST_DIR/Parts")),
    ("Races", include_dir!("$CARGO_MANIFEST_DIR/Races")),
    ("Scenes", include_dir!("$CARGO_MANIFEST_DIR/Scenes")),
    ("States", include_dir!("$CARGO_MANIFEST_DIR/States")),
];

fn split(path: &Path) -> Option<(&'static str, &'static Dir<'static>, &Path)> {
    FOLDERS.iter().find_map(|(name, folder)| Some((*name, folder, path.strip_prefix(name).ok()?)))
}

/// The paths of what a folder holds. The empty path is the top.
pub fn list(path: &Path) -> Option<Vec<PathBuf>> {
    if path.as_os_str().is_empty() {
        return Some(FOLDERS.iter().map(|(name, _)| name.into()).collect());
    }
    let (name, top, rest) = split(path)?;
    let folder = if rest.as_os_str().is_empty() { top } else { top.get_dir(rest)? };
    Some(
        folder
            .entries()
            .iter()
            .map(DirEntry::path)
            .map(|path| Path::new(name).join(path))
            .collect(),
    )
}

/// A file's bytes.
pub fn read(path: &Path) -> Option<&'static [u8]> {
    let (_, top, rest) = split(path)?;
    Some(top.get_file(rest)?.contents())
}
