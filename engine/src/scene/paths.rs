//! The paths in a scene: where they start from, and keeping them right when it is saved elsewhere.

use super::{Form, Registry, Scene, staged::FileRef};
use crate::{
    catalog::split_portable,
    diagnostic::{Diagnostic, Result},
    doc::{Loose, yaml},
    source::{Entry, real_path},
};
use serde_json::Value;
use std::path::Path;

impl Scene {
    fn visit_files(&mut self, mut visit: impl FnMut(FileRef)) {
        for column in &mut self.columns {
            column.visit_files(&mut visit);
        }
    }

    /// Says where the paths start from that do not know yet.
    pub(super) fn anchor(&mut self, start: &Entry) {
        self.visit_files(|FileRef { folder, .. }| {
            folder.get_or_insert_with(|| start.clone());
        });
    }

    /// Has its paths start from this folder, and lets them read the files within it and no others.
    /// Without that, a scene that came from memory opens no file.
    pub fn in_folder(mut self, folder: impl AsRef<Path>) -> Result<Self> {
        let start = Entry::on_disk(folder.as_ref()).confined()?;
        self.visit_files(|FileRef { folder, .. }| *folder = Some(start.clone()));
        Ok(self)
    }

    /// Rewrites its paths so that they lead to the same files from a file at `target`.
    pub(super) fn rebase(&mut self, target: &Path) -> Result<()> {
        let (to, real_target) =
            (real_path(Entry::on_disk(target).parent().path()), real_path(target));
        let mut rebased = rustc_hash::FxHashMap::default();
        let mut is_used = false;
        self.visit_files(|FileRef { paths, folder }| {
            let folder = folder.clone().unwrap_or_else(|| Entry::on_disk("".as_ref()));
            for path in paths {
                let new = rebased.entry((folder.to_string(), path.clone())).or_insert_with(|| {
                    let file = folder.follow(path).ok();
                    is_used |= file.as_ref().is_some_and(|file| {
                        file.is_on_disk() && real_path(file.path()) == real_target
                    });
                    file.as_ref().and_then(Entry::portable_name).unwrap_or_else(|| {
                        let is_portable = file.is_none() && split_portable(path).is_some();
                        let from = real_path(folder.path());
                        if is_portable
                            || !folder.is_on_disk()
                            || Path::new(path).is_absolute()
                            || from == to
                        {
                            return path.clone();
                        }
                        let way = pathdiff::diff_paths(&from, &to).unwrap_or(from);
                        way.join(&**path).to_string_lossy().replace('\\', "/")
                    })
                });
                path.clone_from(new);
            }
        });
        if is_used {
            return Err(Diagnostic::error("this file is not overwritten, since the scene uses it")
                .in_file(target.display())
                .help("choose another name"));
        }
        Ok(())
    }
}

fn gather_paths(value: &Value, paths: &mut Vec<String>) {
    match value {
        Value::Object(map) => {
            paths.extend(map.get("file").and_then(Value::as_str).map(str::to_owned));
            for value in map.values() {
                gather_paths(value, paths);
            }
        }
        Value::Array(items) => {
            for item in items {
                gather_paths(item, paths);
            }
        }
        _ => {}
    }
}

/// The value of every key `file`, so those of a game's own components too where the form is text.
fn paths_in(file: &Entry) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    match Form::of(file.path()) {
        Ok(Form::Json | Form::Yaml) => {
            gather_paths(&yaml::parse::<Loose>(&file.read_text()?, &None)?.0, &mut paths)
        }
        Ok(Form::Saved | Form::Cooked) => {
            let mut scene = Scene::read(&Registry::default(), file, &None)?;
            scene.visit_files(|own| paths.extend(own.paths.into_iter().map(|path| path.clone())));
        }
        Err(_) => {}
    }
    Ok(paths)
}

/// The files that these scenes of the mod at `root` name, and those that those name in turn.
pub(crate) fn files_named_by(scenes: Vec<Entry>, root: &Entry) -> Vec<Entry> {
    let mut seen: rustc_hash::FxHashSet<_> =
        scenes.iter().map(|scene| scene.path().to_owned()).collect();
    let (mut pending, mut named) = (scenes, Vec::new());
    while let Some(file) = pending.pop() {
        // `check` reports a file that does not load.
        for path in paths_in(&file).unwrap_or_default() {
            let found = file.parent().find(&path).or_else(|| root.find(split_portable(&path)?.1));
            if let Some(found) = found.filter(|found| seen.insert(found.path().to_owned())) {
                pending.push(found.clone());
                named.push(found);
            }
        }
    }
    named
}
