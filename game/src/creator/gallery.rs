//! Saving, opening and exporting characters.

use super::{Creator, home::Home, wardrobe::portrait};
use crate::{
    Shared,
    store::{files_in, free_path},
    thumbnails::hash,
    ui::{Grid, title_case},
};
use egui::Ui;
use inkfolk::{
    Character, Diagnostic, Result,
    export::{Shot, Target},
    source::{FileKind, write_atomically, write_output},
};
use std::path::{Path, PathBuf};

const FOLDER: &str = "characters";
const EXPORT_WIDTH: u32 = 1200;

/// Its files, each loaded when it first comes into view.
pub struct Gallery {
    files: Vec<(PathBuf, Option<Result<Character>>)>,
    version: u64,
}

fn set_aside(shared: &Shared, path: &Path) -> Result<String> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let aside = free_path(&shared.store.made_folder("removed")?, &name, "yaml");
    std::fs::rename(path, &aside).map_err(|error| {
        Diagnostic::error(format!("cannot move this file: {error}")).in_file(path.display())
    })?;
    Ok(format!("Moved it to {}", aside.display()))
}

impl Creator {
    fn file_name(&self) -> &str {
        self.character().name().unwrap_or(self.character().race())
    }

    /// Writes it to its own file, keeping what that held, or else to a new one. Says whether it is new.
    fn write(&mut self, shared: &Shared, is_copy: bool) -> Result<bool> {
        let home = self.history.home().filter(|_| !is_copy);
        let replaced = home
            .and_then(|home| Some((home.path.clone(), home.bytes_to_replace(self.character())?)));
        let path = match &replaced {
            Some((path, old)) => {
                if *old != self.character().to_yaml()?.into_bytes() {
                    let name = path.file_stem().unwrap_or_default().to_string_lossy();
                    write_atomically(
                        &free_path(&shared.store.made_folder("replaced")?, &name, "yaml"),
                        old,
                    )?;
                }
                path.clone()
            }
            None => free_path(&shared.store.made_folder(FOLDER)?, self.file_name(), "yaml"),
        };
        self.character().save(&path)?;
        if replaced.is_none() && self.history.home().is_some() {
            self.history.branch();
        }
        self.history.set_home(Home::new(&path, self.character()));
        Ok(replaced.is_none())
    }

    pub(super) fn save(&mut self, shared: &mut Shared, is_copy: bool) {
        let saved = self.write(shared, is_copy);
        if let Some(is_new) = shared.notices.ok(saved) {
            let name = title_case(self.file_name());
            shared.notices.news(match is_new {
                true => format!("Added {name} to the gallery"),
                false => format!("Saved {name} in the gallery"),
            });
            self.gallery = None;
        }
    }

    pub(super) fn export_menu(&mut self, ui: &mut Ui, shared: &mut Shared) {
        for (label, extension) in [("As a picture (PNG)", "png"), ("As vectors (SVG)", "svg")] {
            let Some(folder) = ui
                .button(label)
                .clicked()
                .then(|| shared.notices.ok(shared.store.made_folder("exports")))
                .flatten()
            else {
                continue;
            };
            let name = self.file_name().to_owned();
            let mut target = Target::Character(self.preview.character.clone().into());
            shared.thumbnails.chore(move |canvas| {
                let (still, path) = (
                    Shot { width: Some(EXPORT_WIDTH), ..Shot::default() }.take(&mut target)?,
                    free_path(&folder, &name, extension),
                );
                match extension {
                    "png" => write_output(
                        &path,
                        FileKind::Png,
                        &canvas.render(&still.frame, still.size)?.to_png()?,
                    )?,
                    _ => write_output(
                        &path,
                        FileKind::Svg,
                        still.frame.to_svg(still.size).as_bytes(),
                    )?,
                }
                Ok(format!("Exported {}", path.display()))
            });
        }
    }

    pub(super) fn gallery(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.horizontal(|ui| {
            if ui.button("Save as a new one").clicked() {
                self.save(shared, true);
            }
            let file =
                self.history.home().map(|home| home.path.clone()).filter(|file| file.exists());
            if let Some(file) = ui
                .add_enabled(file.is_some(), egui::Button::new("Remove this one"))
                .clicked()
                .then_some(file)
                .flatten()
            {
                let moved = set_aside(shared, &file);
                shared.notices.ok(moved).into_iter().for_each(|news| shared.notices.news(news));
                self.history.set_home(None);
                self.gallery = None;
            }
        });
        let Gallery { files, version } = self.gallery.get_or_insert_with(|| Gallery {
            files: files_in(&shared.store.folder(FOLDER), &["yaml", "yml"])
                .into_iter()
                .map(|path| (path, None))
                .collect(),
            version: fastrand::u64(..),
        });
        if files.is_empty() {
            ui.weak("Characters that you save are shown here, and come to live in the village.");
        }
        let grid = Grid { side: 114.0, count: files.len() };
        grid.show(ui, "gallery", |ui, index| {
            let (path, loaded) = &mut files[index];
            let (loaded, size) = (
                loaded.get_or_insert_with(|| Character::load(&shared.library, &*path)),
                grid.pixels(ui),
            );
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let picture = loaded.clone().ok().and_then(|character| {
                shared.thumbnails.picture(&*path, hash((*version, size)), move |canvas| {
                    portrait(canvas, &character, None, size)
                })
            });
            let caption = loaded.as_ref().map_or(format!("⚠ {stem}"), |character| {
                character.name().map_or(title_case(&stem), str::to_owned)
            });
            let is_open = self.history.home().is_some_and(|home| home.path == *path);
            // It is read again, since another game may have saved it meanwhile.
            if grid.tile(ui, picture, &caption, is_open).clicked()
                && let Some(character) = shared.notices.ok(Character::load(&shared.library, &*path))
            {
                let home = Home::new(path, &character);
                self.history.begin(character, home);
                self.view = None;
            }
        });
    }
}
