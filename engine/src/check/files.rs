//! The files that a slip keeps from being read.

use crate::{
    catalog::{
        DEEPEST, FOLDERS, PartCatalog, Usage, cell_of, extensions_in, is_asset_folder, is_part_file,
    },
    diagnostic::Diagnostic,
    scene,
    source::Entry,
};
use std::{collections::BTreeSet, path::Path};

struct Walk<'a> {
    used: &'a BTreeSet<&'a Path>,
    messages: &'a mut Vec<Diagnostic>,
}

fn is_drawing(entry: &Entry) -> bool {
    entry.stem_if(&["svg", "svgz"]).is_some()
}

/// Whether its name ends as a YAML file's might by a slip: `.yaml.txt`, `.ymal` or `.json`.
fn is_nearly_yaml(entry: &Entry) -> bool {
    let name = entry.name().to_lowercase();
    let ending = name
        .strip_suffix(".txt")
        .unwrap_or(&name)
        .rsplit_once('.')
        .map_or("", |(_, ending)| ending);
    ["json", "yml"].contains(&ending)
        || (ending.starts_with('y') && strsim::damerau_levenshtein(ending, "yaml") <= 1)
}

impl Walk<'_> {
    fn warn(&mut self, entry: &Entry, message: impl Into<String>, help: impl Into<String>) {
        self.messages.push(Diagnostic::warning(message).in_file(entry).help(help));
    }

    /// Whether a file is used, or a folder holds one that is.
    fn is_used(&self, entry: &Entry) -> bool {
        // Paths sort by their parts, so those within a folder come right after it.
        self.used.range(entry.path()..).next().is_some_and(|file| file.starts_with(entry.path()))
    }

    /// What a folder holds, unless it lies too deep to be read.
    fn list(&mut self, folder: &Entry, depth: usize) -> Vec<Entry> {
        let entries = folder.list().unwrap_or_default();
        if depth <= DEEPEST || entries.is_empty() {
            return entries;
        }
        if !self.is_used(folder) {
            let message =
                format!("this folder is not read, since it lies more than {DEEPEST} folders deep");
            self.warn(folder, message, "move it higher up");
        }
        Vec::new()
    }

    /// `outer` is the folder of the part that this one lies in, if any.
    fn parts(&mut self, folder: &Entry, depth: usize, outer: Option<&Entry>) {
        let entries = self.list(folder, depth);
        let own: Vec<&Entry> = entries
            .iter()
            .filter(|entry| is_part_file(entry) || cell_of(entry).is_some())
            .collect();
        let has_part_file = own.iter().any(|entry| is_part_file(entry));
        if !own.is_empty() && !own.iter().any(|entry| self.is_used(entry)) {
            // Outside another part it has failed to load, which is reported already.
            if let Some(outer) = outer {
                let message =
                    format!("this folder is not read, since it lies within the part in {outer}");
                let help = "move it out of that part or, if that is no part, take its drawing away";
                self.warn(folder, message, help);
            }
            return;
        }
        for entry in &entries {
            let name = entry.name().to_lowercase();
            let is_nearly_cell =
                name.starts_with('x') && name[1..].starts_with(|c: char| c.is_ascii_digit());
            if entry.is_folder() {
                self.parts(entry, depth + 1, outer.or((!own.is_empty()).then_some(folder)));
            } else if self.is_used(entry) {
            } else if is_drawing(entry) && own.is_empty() && outer.is_none() {
                let help = "put it in a folder of its own as x0y0.svg, beside a part.yaml that gives its slot";
                self.warn(entry, "this drawing belongs to no part", help);
            } else if is_drawing(entry) && is_nearly_cell {
                let help =
                    "name it as x1y0.svg is named or, if part.yaml has `variants`, list it there";
                self.warn(entry, "this drawing is not part of its part's grid", help);
            } else if is_part_file(entry) || (!has_part_file && is_nearly_yaml(entry)) {
                self.warn(entry, "this file is not read", "a part has one file, named part.yaml");
            }
        }
    }

    fn others(&mut self, folder: &Entry, depth: usize, extensions: &[&str]) {
        for entry in self.list(folder, depth) {
            if entry.is_folder() {
                self.others(&entry, depth + 1, extensions);
            } else if entry.stem_if(extensions).is_none()
                && !self.is_used(&entry)
                && is_nearly_yaml(&entry)
            {
                self.warn(&entry, "this file is not read", "end its name in .yaml");
            }
        }
    }

    fn root(&mut self, root: &Entry) {
        for twin in root.twins() {
            let message = "the archive has several files of this name, and only the last is read";
            self.warn(&twin, message, "make the archive again, with `inkfolk pack`");
        }
        for folder in root.list().unwrap_or_default().into_iter().filter(Entry::is_folder) {
            let name = folder.name();
            let distance = |known: &&str| {
                strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase())
            };
            let Some(nearest) = FOLDERS.iter().min_by_key(|known| distance(known)) else {
                continue;
            };
            let read = root.find(nearest).filter(|_| is_asset_folder(&name));
            match read {
                Some(read) if read.path() != folder.path() => self.warn(
                    &folder,
                    format!("this folder is not read, since {read} is"),
                    "merge the two",
                ),
                Some(_) if *nearest == "Parts" => self.parts(&folder, 0, None),
                Some(_) => self.others(&folder, 0, extensions_in(nearest)),
                None if distance(nearest) == 1 => self.warn(
                    &folder,
                    "this folder is not read",
                    format!("did you mean `{nearest}`?"),
                ),
                None => {}
            }
        }
    }
}

pub(super) fn check(catalog: &PartCatalog, usages: &[Usage]) -> Vec<Diagnostic> {
    let mut messages = Vec::new();
    for file in catalog.blank_files() {
        messages.push(Diagnostic::warning("this file is empty").in_file(file));
    }
    for manifest in catalog.blank_manifests() {
        let message = "this manifest is empty, so the mod's id is its folder's name";
        messages.push(
            Diagnostic::warning(message).in_file(manifest).help("give it an `id` and a `version`"),
        );
    }
    for Usage { root, files, scenes, .. } in usages {
        let named = scene::files_named_by(scenes.clone(), root);
        let used = files.iter().chain(&named).map(Entry::path).collect();
        Walk { used: &used, messages: &mut messages }.root(root);
    }
    messages
}
