//! Whether a change on disk can change the catalog or its parts.

use super::{
    DEEPEST, ModState, PartCatalog, YAML, cell_of, extensions_in, is_asset_folder, is_part_file,
    scan::may_be_mod, switches::SWITCHES,
};
use crate::source::{Entry, is_litter, normalised};
use std::path::{Path, PathBuf};

fn names_of(path: &Path) -> Vec<String> {
    path.iter().map(|name| normalised(&name.to_string_lossy()).to_lowercase()).collect()
}

impl PartCatalog {
    /// The `mods.yaml` files that count, whether or not they exist.
    pub(crate) fn switch_files(&self) -> impl Iterator<Item = PathBuf> {
        self.scan.mod_folders.iter().map(|(folder, _)| folder.join(SWITCHES))
    }

    /// Whether a file or folder, spelt from the folders that were scanned, is read or would be by a
    /// new scan. It may have just come, or gone.
    pub(crate) fn is_affected_by(&self, path: &Path) -> bool {
        if self.switch_files().any(|file| file == path) {
            return true;
        }
        let base = self.scan.base.root.iter().filter(|root| root.is_on_disk()).map(Entry::path);
        let mods = self.mods.iter().chain(&self.scan.idle);
        let roots = mods.map(|info| (&*info.path, &info.state));
        for (root, state) in roots.chain(base.map(|root| (root, &ModState::Loaded))) {
            let Ok(inner) = path.strip_prefix(root) else { continue };
            let names = names_of(inner);
            if names.is_empty() || self.is_affected_within(path, &names, *state == ModState::Off) {
                return true;
            }
        }
        // A mod that is new.
        self.scan.mod_folders.iter().filter(|(_, is_listed)| *is_listed).any(|(folder, _)| {
            let Some(name) = path.strip_prefix(folder).ok().and_then(|inner| inner.iter().next())
            else {
                return folder == path;
            };
            let entry = Entry::on_disk(&folder.join(name));
            let mut known = self.mods.iter().chain(&self.scan.idle);
            !is_litter(&entry.name())
                && known.all(|info| info.path != entry.path())
                && may_be_mod(&entry)
        })
    }

    /// `names` lead to the path from the top of the base game or of a mod.
    fn is_affected_within(&self, path: &Path, names: &[String], is_off: bool) -> bool {
        let entry = Entry::on_disk(path);
        if names.iter().any(|name| is_litter(name)) || names.len() > DEEPEST + 5 {
            return false;
        }
        // A mod may be wrapped in one more folder.
        if names.len() <= 2
            && entry.stem_if(YAML).is_some_and(|stem| stem.eq_ignore_ascii_case("manifest"))
        {
            return true;
        }
        if is_off {
            return false;
        }
        let folder = names.iter().take(2).find(|name| is_asset_folder(name));
        let is_read = match folder {
            Some(folder) if folder == "parts" => is_part_file(&entry) || cell_of(&entry).is_some(),
            Some(folder) => entry.stem_if(extensions_in(folder)).is_some(),
            None => false,
        };
        if is_read || self.is_named_by_a_part(&names[names.len() - 1]) {
            return true;
        }
        let mut origins = self.scan.packs().flat_map(|pack| pack.contents.origins());
        if origins.any(|origin| origin.source.path().starts_with(path)) {
            // A folder that things were read from has gone, or another has taken its place.
            return true;
        }
        let inside =
            if folder.is_some() || names.len() == 1 { entry.list() } else { Ok(Vec::new()) };
        inside.unwrap_or_default().iter().any(|inner| {
            let names = [names, &[inner.name().to_lowercase()]].concat();
            self.is_affected_within(inner.path(), &names, is_off)
        })
    }

    /// Whether a file or folder of this name is on a path that some `part.yaml` has.
    fn is_named_by_a_part(&self, name: &str) -> bool {
        let idle = self.scan.idle_packs.iter().map(|(_, pack)| &**pack);
        let mut parts = self.scan.packs().chain(idle).flat_map(|pack| &pack.contents.parts.all);
        parts.any(|part| {
            let folders = part.value.file.views.values().filter_map(|view| view.dir.as_ref());
            let mut typed =
                part.value.typed_paths().chain(folders).flat_map(|path| path.split(['/', '\\']));
            typed.any(|typed| typed.to_lowercase() == name)
        })
    }
}
