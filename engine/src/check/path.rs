//! Checking one mod, folder or file.

use super::{check, parts, tidy};
use crate::{
    catalog::{Folders, is_asset_folder},
    diagnostic::Diagnostic,
    export::{Opener, Target},
    scene::Registry,
    source::{Entry, real_path},
};
use std::path::{Path, PathBuf};

/// The folders with this mod first, and then those beside it, which it may require.
fn with_mod(folders: &Folders, path: PathBuf) -> Folders {
    let holder = Entry::on_disk(&path).parent();
    let beside = (holder.name() == "mods").then(|| Path::new(".").join(holder.path()));
    let mods = [path].into_iter().chain(beside).chain(folders.mods.iter().cloned());
    Folders { assets: folders.assets.clone(), mods: mods.collect() }
}

/// The folders that a path is checked among, or none if it is a target by itself.
fn surroundings(path: &Path, folders: &Folders) -> Option<Folders> {
    let entry = Entry::on_disk(path);
    let only_assets = |assets: &Path| Folders { assets: Some(assets.to_owned()), mods: Vec::new() };
    let has_assets = |folder: &Entry| {
        folder.list().unwrap_or_default().iter().any(|inner| is_asset_folder(&inner.name()))
    };
    if let Ok(archive) = entry.archive() {
        let is_base = archive.find("manifest.yaml").or(archive.find("manifest.yml")).is_none()
            && has_assets(&archive);
        return Some(if is_base { only_assets(path) } else { with_mod(folders, path.to_owned()) });
    }
    let is_manifest = entry.name().to_lowercase().starts_with("manifest.");
    let around = Folders::mod_around(if is_manifest { path.parent()? } else { path });
    if let Some(own) = around {
        return Some(with_mod(folders, Path::new(".").join(own)));
    }
    if has_assets(&entry) {
        return Some(only_assets(path));
    }
    let real = real_path(path);
    let assets = folders.assets.iter().filter(|assets| {
        let inner = real.strip_prefix(real_path(assets)).ok().and_then(|inner| inner.iter().next());
        inner.is_some_and(|name| is_asset_folder(&name.to_string_lossy()))
    });
    if let Some(assets) = assets.into_iter().next() {
        return Some(only_assets(assets));
    }
    let is_mod = |inner: &Entry| inner.is_archive() || Folders::mod_around(inner.path()).is_some();
    let holds_mods = entry.list().unwrap_or_default().iter().any(is_mod);
    holds_mods.then(|| Folders { assets: folders.assets.clone(), mods: vec![path.to_owned()] })
}

/// The messages about one thing: a mod, a folder of mods or of assets, any folder or file within
/// those, or a drawing, part, character or scene by itself. `folders` has what it builds on.
pub fn check_path(path: &Path, folders: &Folders, registry: &Registry) -> Vec<Diagnostic> {
    if !path.exists() {
        return vec![Diagnostic::error("there is no such file or folder").in_file(path.display())];
    }
    if let Some(folders) = surroundings(path, folders) {
        let (mut messages, real) = (check(&folders, registry), real_path(path));
        messages.retain(|message| {
            message
                .location
                .as_ref()
                .is_none_or(|at| real_path(at.file_name().as_ref()).starts_with(&real))
        });
        return messages;
    }
    let (opener, mut messages) = (Opener::new(folders.clone()).with_registry(registry), Vec::new());
    match opener.open(path, &mut messages) {
        Ok(Target::Part(part)) => messages.extend(parts::check_look(&part)),
        opened => messages.extend(opened.err()),
    }
    messages.extend(opener.take_warnings());
    tidy(messages)
}
