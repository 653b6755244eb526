//! Previewing clips and expressions, and posing by hand.

use super::{Creator, history::Work};
use crate::{
    Shared,
    store::free_path,
    ui::{heading, title_case},
};
use egui::Ui;
use inkfolk::{
    Animator, Character, Folders, Result,
    character::Reach,
    doc::{ClipFile, Document, KeySpec, Keys, ManifestFile},
    glam::{Affine2, Vec2},
    source::make_folder,
};

/// The mod that the player's poses go in.
const OWN_MOD: &str = "mine";
const BODY: usize = 0;
const FACE: usize = 1;

/// The character as it is shown.
pub struct Preview {
    pub character: Character,
    /// Of the work that it is a copy of.
    version: Option<u64>,
    animator: Animator,
    /// Seconds for which it may still be settling.
    unrest: f32,
    /// It is posed by hand, and so plays no clip.
    is_posed: bool,
    pose_name: String,
}

impl Preview {
    pub fn new(character: &Character) -> Self {
        let mut preview = Self {
            character: character.clone(),
            version: None,
            animator: Animator::new(character),
            unrest: 0.0,
            is_posed: false,
            pose_name: String::new(),
        };
        preview.play(BODY, Some("idle"));
        preview
    }

    fn play(&mut self, layer: usize, clip: Option<&str>) {
        const FADE: f32 = 0.2;
        if clip.is_none_or(|clip| self.animator.layer(layer).play(clip, FADE).is_err()) {
            self.animator.layer(layer).stop(FADE);
        }
        self.animator.layer(layer).set_loop(true);
        if clip.is_some() && layer == BODY {
            self.is_posed = false;
        }
        let blinks = self.animator.state(BODY).is_some_and(|clip| clip != "blink");
        if !blinks || self.animator.layer(FACE + 1).set_additive(true).play("blink", 0.0).is_err() {
            self.animator.layer(FACE + 1).stop(0.0);
        }
        self.unrest = 2.0;
    }

    /// Says whether it is still moving.
    pub fn update(&mut self, work: &Work, version: u64, seconds: f32) -> bool {
        if self.version.replace(version) != Some(version) {
            let is_other = self.character.race() != work.character.race();
            self.character = work.character.clone();
            if is_other {
                *self = Self { version: self.version, ..Self::new(&work.character) };
            }
        }
        if self.is_posed != work.reaches.is_some() {
            self.play(BODY, work.reaches.is_none().then_some("idle"));
            self.is_posed = work.reaches.is_some();
        }
        self.animator.update(&mut self.character, seconds, Affine2::IDENTITY);
        for (place, target) in work.reaches.iter().flatten() {
            // A limb that has since been taken off has nothing to reach with.
            self.character.reach(place, Reach::to(*target)).ok();
        }
        self.unrest -= seconds;
        self.unrest > 0.0 || self.animator.state(BODY).is_some()
    }

    /// The dragged limbs, as a clip of no duration.
    fn pose_clip(&self, reaches: &[(String, Vec2)]) -> Result<ClipFile> {
        let mut clip = ClipFile { duration: Some(0.0.into()), ..ClipFile::default() };
        for (name, _) in reaches {
            let index = self.character.place_index(name)?;
            let (place, pose) = (&self.character.places()[index], &self.character.poses()[index]);
            let bends = place.bend_names().enumerate().map(|(at, joint)| {
                (format!("bend.{joint}"), pose.bends[at] - place.rest_pose().bends[at])
            });
            for (key, degrees) in
                [("rotation".to_owned(), pose.rotation - place.rest_pose().rotation)]
                    .into_iter()
                    .chain(bends)
            {
                let held = KeySpec::new(0.0, (degrees * 10.0).round() / 10.0);
                clip.tracks
                    .0
                    .insert([name, ".", &key].concat().as_str().into(), Keys::Numbers(vec![held]));
            }
        }
        Ok(clip)
    }

    fn save_pose(&self, reaches: &[(String, Vec2)], shared: &Shared) -> Result<String> {
        let home =
            Folders::user_mods().unwrap_or_else(|| shared.store.folder("mods")).join(OWN_MOD);
        make_folder(&home.join("Animations"))?;
        if !home.join("manifest.yaml").exists() {
            let (id, version) = (Some(OWN_MOD.into()), Some("0.1.0".to_owned().into()));
            ManifestFile { id, version, ..ManifestFile::default() }
                .save(home.join("manifest.yaml"))?;
        }
        let path = free_path(
            &home.join("Animations"),
            Some(self.pose_name.trim()).filter(|name| !name.is_empty()).unwrap_or("pose"),
            "yaml",
        );
        self.pose_clip(reaches)?
            .save(&path)
            .map(|()| format!("Saved the pose as {}", path.display()))
    }
}

impl Creator {
    pub(super) fn motion(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (character, preview) = (&self.history.work.character, &mut self.preview);
        let mut reaches = self.history.work.reaches.clone();
        let is_pose =
            |name: &&str| preview.animator.clip(name).is_ok_and(|clip| clip.duration() == 0.0);
        let (poses, clips): (Vec<&str>, Vec<&str>) =
            character.clips().into_iter().partition(is_pose);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (layer, title, none, names) in
                [(BODY, "Clips", "Still", clips), (FACE, "Expressions and poses", "Calm", poses)]
            {
                heading(ui, title);
                ui.horizontal_wrapped(|ui| {
                    for name in [None].into_iter().chain(names.into_iter().map(Some)) {
                        let button = egui::Button::new(name.map_or(none.to_owned(), title_case))
                            .selected(preview.animator.state(layer) == name);
                        if ui.add(button).clicked() {
                            preview.play(layer, name);
                            reaches.take_if(|_| layer == BODY && name.is_some());
                        }
                    }
                });
            }
            heading(ui, "Pose by hand");
            let mut is_posing = reaches.is_some();
            if ui.checkbox(&mut is_posing, "Drag the hands and feet").changed() {
                reaches = is_posing.then(Vec::new);
            }
            ui.add_enabled_ui(reaches.as_ref().is_some_and(|reaches| !reaches.is_empty()), |ui| {
                ui.horizontal(|ui| {
                    ui.add(
                        egui::TextEdit::singleline(&mut preview.pose_name)
                            .hint_text("Pose's name")
                            .margin(4)
                            .desired_width(150.0),
                    );
                    if ui.button("Save the pose").clicked() {
                        let saved =
                            preview.save_pose(reaches.as_deref().unwrap_or_default(), shared);
                        shared
                            .notices
                            .ok(saved)
                            .into_iter()
                            .for_each(|news| shared.notices.news(news));
                    }
                    if ui.button("Reset").clicked() {
                        reaches = Some(Vec::new());
                    }
                });
            });
        });
        self.history.pose(reaches);
    }
}
