//! Which files the base game and its mods use, and the names that hold wherever a mod lies.

use super::{
    ModState, PartCatalog, PartInfo, cell_of, definition::Role, is_part_file,
    manifest::manifest_in, pack::Pack,
};
use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    doc::Id,
    source::{Changes, Entry},
};
use std::path::Path;

impl PartInfo {
    /// The paths of drawings that its `part.yaml` has.
    pub(super) fn typed_paths(&self) -> impl Iterator<Item = &Id> {
        let of_views = self.file.views.values().flat_map(|view| &view.variants);
        let variants = self.file.variants.iter().chain(of_views).map(|variant| &variant.file);
        variants.chain(self.file.expressions.values())
    }

    /// Its `part.yaml` and its drawings. It needs neither the drawings nor a part that it patches.
    fn files(&self, role: Role) -> Vec<Entry> {
        let (file, is_patch) = (&self.file, role == Role::Patches);
        let mut files = self.folder.list().unwrap_or_default();
        let goes_by_names = is_patch || file.variants.is_empty();
        files.retain(|entry| is_part_file(entry) || (goes_by_names && cell_of(entry).is_some()));
        files.extend(self.typed_paths().filter_map(|path| self.folder.find(path)));
        for view in file.views.values() {
            let Some(folder) = view.dir.as_ref().and_then(|dir| self.folder.find(dir)) else {
                continue;
            };
            for entry in folder.list().unwrap_or_default() {
                // A patch's view draws again the expressions of a part that may be in another mod.
                let may_be_expression = is_patch && entry.stem_if(&["svg", "svgz"]).is_some();
                if may_be_expression || (view.variants.is_empty() && cell_of(&entry).is_some()) {
                    files.push(entry);
                }
            }
            let typed = view.variants.iter().map(|variant| &variant.file);
            files.extend(
                typed.chain(file.expressions.values()).filter_map(|path| folder.find(path)),
            );
        }
        files
    }
}

/// What the catalog and its parts read of one folder.
pub(crate) struct Usage {
    pub root: Entry,
    pub files: Vec<Entry>,
    /// Those of the files that are scenes, which may use more.
    pub scenes: Vec<Entry>,
    /// Of the files that do not load.
    pub faults: Vec<Diagnostic>,
}

impl Usage {
    /// Of a mod or an asset folder on disk, by itself.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        let root = Entry::on_disk(folder).confined()?;
        Ok(Self::of(&root, &Pack::read(&root, &None, &Pack::default(), &Changes::default())))
    }

    fn of(root: &Entry, pack: &Pack) -> Self {
        use rayon::prelude::*;
        let mut files: Vec<Entry> = pack
            .contents
            .parts
            .all
            .par_iter()
            .flat_map_iter(|part| part.value.files(part.origin.role))
            .collect();
        let sources = pack
            .contents
            .origins()
            .skip(pack.contents.parts.all.len())
            .map(|origin| origin.source.clone());
        files.extend(sources.chain(manifest_in(root)));
        let scenes =
            pack.contents.scenes.all.iter().map(|scene| scene.origin.source.clone()).collect();
        Self { root: root.clone(), files, scenes, faults: pack.faults.clone() }
    }
}

/// The mod's id, which is empty for the base game, and the path of a name such as `hats:Scenes/sign.svg`.
pub(crate) fn split_portable(name: &str) -> Option<(&str, &str)> {
    // `C:/art` is on a drive.
    name.split_once(':').filter(|(_, path)| !path.starts_with(['/', '\\']))
}

impl PartCatalog {
    /// For the base game, and then for each mod that has loaded.
    pub(crate) fn usages(&self) -> impl Iterator<Item = Usage> {
        self.scan.packs().filter_map(|pack| Some(Usage::of(pack.root.as_ref()?, pack)))
    }

    /// What a path in a scene or a character leads to: from `folder`, or by a portable name.
    pub(crate) fn follow(&self, folder: &Entry, path: &Id) -> Result<Entry> {
        let found = folder.follow(path).or_else(|fault| {
            let Some((owner, inner)) = split_portable(path) else { return Err(fault) };
            let is_foreign = folder.mod_id().is_some_and(|own| !owner.is_empty() && *own != *owner);
            if is_foreign || inner.split(['/', '\\']).any(|name| name == "..") {
                return Err(Diagnostic::error(format!("`{path}` leads out of its own mod")));
            }
            let mut roots = self.scan.packs().filter_map(|pack| pack.root.as_ref());
            let root = roots.find(|root| root.mod_id().as_deref().unwrap_or_default() == owner);
            let missing = Diagnostic::error(format!("there is no file `{path}`"));
            match root {
                Some(root) => root.find(inner).ok_or_else(|| root.miss(inner, missing)),
                None => Err(self.explain_missing(path, missing)),
            }
        });
        found.map_err(|fault| fault.near(path.0.location().as_ref()))
    }

    /// The portable name of a file in the base game or a mod, however it was reached.
    pub(crate) fn portable_name(&self, file: &Entry) -> Option<String> {
        file.portable_name().or_else(|| {
            let real = file.resolved();
            self.scan.mods.iter().find_map(|loaded| {
                let root = loaded
                    .pack
                    .root
                    .as_ref()
                    .filter(|root| root.is_on_disk() == file.is_on_disk())?;
                let inner = real.strip_prefix(root.resolved()).ok()?;
                root.find(inner.to_str()?)?.portable_name()
            })
        })
    }

    /// Adds why a thing is missing, if a mod that has not loaded holds it, or its archive's names are to blame.
    pub(crate) fn explain_missing(&self, name: &str, missing: Diagnostic) -> Diagnostic {
        let holds = |pack: &Pack| {
            let mut parts =
                pack.contents.parts.all.iter().filter(|part| part.origin.role == Role::Adds);
            pack.contents.origins().any(|origin| origin.role == Role::Adds && *origin.name == *name)
                || parts.any(|part| part.value.variant() == name)
        };
        let holder = match name.split_once(':') {
            Some((owner, _)) if self.mods.iter().any(|info| info.id == owner) => None,
            Some((owner, _)) => self.scan.idle.iter().find(|info| info.id == owner),
            None => {
                let idle = self.scan.idle_packs.iter().find(|(_, pack)| holds(pack));
                idle.map(|(index, _)| &self.scan.idle[*index])
            }
        };
        let Some(info) = holder else {
            let roots = self.scan.packs().filter_map(|pack| pack.root.as_ref());
            let roots = roots.filter(|_| !name.is_ascii());
            return roots.fold(missing, |missing, root| root.blame_encoding(missing));
        };
        let (state, help) = match &info.state {
            ModState::Disabled(cause) => ("disabled", cause.message.clone()),
            _ => ("switched off", format!("`inkfolk mods --on {}` switches it on", info.id)),
        };
        let message = format!("{}: it is in mod `{}`, which is {state}", missing.message, info.id);
        Diagnostic { message, ..missing.help(help) }
    }

    /// The error for an id that no thing of a kind has.
    pub(crate) fn unknown<'a>(
        &self,
        kind: &str,
        id: &Id,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        let fault = match kind {
            "race" => Fault::UnknownRace,
            "part" => Fault::UnknownPart,
            "palette" => Fault::UnknownColor,
            _ => Fault::UnknownName,
        };
        let missing = id.error(format!("there is no {kind} `{id}`")).of_kind(fault);
        self.explain_missing(id, missing.suggest(id, known))
    }
}
