//! The character creator.

mod draft;
mod figure;
mod gallery;
mod history;
mod home;
mod looks;
mod motion;
mod wardrobe;

use crate::{Shared, ui, usual_race, view::View};
use draft::Draft;
use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use history::History;
use inkfolk::{Character, Diagnostic, Frame, Library, Result, app::Tick};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Parts,
    Looks,
    Motion,
    Gallery,
}

/// What randomising leaves alone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lock {
    Place(String),
    Color(String),
    Slider(String),
}

pub struct Creator {
    history: History,
    /// Where the unsaved work is kept, once there is any, and the version of it that is there.
    draft: Option<Draft>,
    drafted: Option<u64>,
    selected: String,
    tab: Tab,
    locks: BTreeSet<Lock>,
    preview: motion::Preview,
    gallery: Option<gallery::Gallery>,
    /// Those that fit, and the version of the work that they were tried on.
    outfits: Option<(u64, Vec<String>)>,
    /// None fits the figure.
    view: Option<View>,
    visitor: Option<Character>,
}

fn lock_button(ui: &mut Ui, locks: &mut BTreeSet<Lock>, lock: Lock) {
    let is_locked = locks.contains(&lock);
    let icon = egui::RichText::new(if is_locked { "🔒" } else { "🔓" })
        .color(ui::INK.gamma_multiply(if is_locked { 1.0 } else { 0.35 }));
    if ui.selectable_label(is_locked, icon).on_hover_text("Keep this when randomising").clicked()
        && !locks.remove(&lock)
    {
        locks.insert(lock);
    }
}

fn shortcut(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
}

impl Creator {
    pub fn new(shared: &mut Shared) -> Result<Self> {
        let resumed = (!shared.store.is_scripted).then(|| Draft::resume(shared)).flatten();
        let (draft, history) = match resumed {
            Some((draft, character, home)) => (Some(draft), History::new(character, home)),
            None => {
                let race = usual_race(&shared.library)
                    .ok_or_else(|| Diagnostic::error("there is no race to make a character of"))?;
                (None, History::new(Character::new(&shared.library, race)?, None))
            }
        };
        let preview = motion::Preview::new(&history.work.character);
        Ok(Self {
            // One that is resumed is written again, so that it names its home.
            drafted: draft.is_none().then(|| history.version()),
            history,
            draft,
            selected: "hair".to_owned(),
            outfits: None,
            tab: Tab::Parts,
            locks: BTreeSet::new(),
            preview,
            gallery: None,
            view: None,
            visitor: None,
        })
    }

    fn character(&self) -> &Character {
        &self.history.work.character
    }

    /// The index of the chosen place, or of the root if that has gone.
    fn place(&self) -> usize {
        self.character().place_index(&self.selected).unwrap_or(0)
    }

    pub fn select(&mut self, place: &str) {
        (self.selected, self.tab) = (place.to_owned(), Tab::Parts);
    }

    pub fn summary(&self) -> String {
        let (character, place) = (self.character(), &self.character().places()[self.place()]);
        let part = place.part().map_or("none", |part| part.info().variant());
        format!("{}, {}: {part}", character.name().unwrap_or(character.race()), place.name())
    }

    pub fn take_visitor(&mut self) -> Option<Character> {
        self.visitor.take()
    }

    pub fn set_race(&mut self, library: &Library, race: &str) -> Result<()> {
        self.history.begin(Character::new(library, race)?, None);
        self.view = None;
        Ok(())
    }

    fn edit(
        &mut self,
        shared: &mut Shared,
        change: impl FnOnce(&mut Character) -> Result<&mut Character>,
    ) {
        shared.notices.ok(self.history.edit(change));
    }

    fn randomise(&mut self, shared: &mut Shared) -> Result<()> {
        let old = self.character();
        let mut new = Character::random(&shared.library, old.race(), fastrand::u64(..))?;
        new.set_name(old.name());
        for (name, _) in
            old.sliders().filter(|(name, _)| self.locks.contains(&Lock::Slider((*name).to_owned())))
        {
            new.set_slider(name, old.slider(name).unwrap_or_default())?;
        }
        for (name, color) in
            old.colors().filter(|(name, _)| self.locks.contains(&Lock::Color((*name).to_owned())))
        {
            new.set_color(name, color)?;
        }
        // A place that the new parts do not offer cannot be kept.
        for place in old
            .places()
            .iter()
            .filter(|place| self.locks.contains(&Lock::Place(place.name().to_owned())))
        {
            match place.part() {
                _ if new.place_index(place.name()).is_err() => continue,
                Some(part) => new
                    .set_part(place.name(), part.info().id())?
                    .set_morph(place.name(), place.rest_pose().morph)?,
                None => new.clear_place(place.name())?,
            };
        }
        self.history.begin(new, None);
        Ok(())
    }

    pub fn reload(&mut self, shared: &mut Shared) {
        shared.library.report(self.history.refresh(&shared.library).err());
        self.gallery = None;
    }

    pub fn keep_draft(&mut self, shared: &mut Shared) {
        let version = self.history.version();
        if self.drafted.replace(version) == Some(version) || shared.store.is_scripted {
            return;
        }
        if self.draft.is_none() {
            let started = Draft::start(shared);
            self.draft = shared.notices.ok(started);
        }
        if let Some(draft) = &self.draft {
            shared.notices.ok(draft.write(self.character(), self.history.home()));
        }
    }

    /// The buttons of the top bar, from the right.
    pub fn tools(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let button = |ui: &mut Ui, is_enabled: bool, text: &str, keys: &str| {
            ui.add_enabled(is_enabled, egui::Button::new(text)).on_hover_text(keys).clicked()
        };
        if button(ui, true, "Visit the village", "Walk about as this character") {
            self.visitor = Some(self.character().clone());
        }
        ui.menu_button("Export", |ui| self.export_menu(ui, shared));
        if button(ui, true, "Save", "Ctrl+S") || shortcut(ui, Modifiers::COMMAND, Key::S) {
            self.save(shared, false);
        }
        if button(ui, true, "🎲 Randomise", "Ctrl+R") || shortcut(ui, Modifiers::COMMAND, Key::R)
        {
            let randomised = self.randomise(shared);
            shared.notices.ok(randomised);
        }
        if button(ui, true, "New", "Ctrl+N") || shortcut(ui, Modifiers::COMMAND, Key::N) {
            let race = self.character().race().to_owned();
            shared.notices.ok(self.set_race(&shared.library, &race));
        }
        // A text field has an undo of its own.
        let is_typing = ui.text_edit_focused();
        let redoes = !is_typing
            && (shortcut(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
                || shortcut(ui, Modifiers::COMMAND, Key::Y));
        if button(ui, self.history.can_redo(), "Redo", "Ctrl+Y") || redoes {
            shared.notices.ok(self.history.redo(&shared.library));
        }
        if button(ui, self.history.can_undo(), "Undo", "Ctrl+Z")
            || (!is_typing && shortcut(ui, Modifiers::COMMAND, Key::Z))
        {
            shared.notices.ok(self.history.undo(&shared.library));
        }
        if shared.thumbnails.is_busy() {
            ui.spinner();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, tick: &Tick, frame: &mut Frame) {
        egui::Panel::left("places")
            .frame(ui::panel())
            .resizable(false)
            .exact_size(236.0)
            .show(ui, |ui| self.places(ui, shared));
        egui::Panel::right("choices").frame(ui::panel()).resizable(false).exact_size(384.0).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    for (tab, name) in [
                        (Tab::Parts, "Parts"),
                        (Tab::Looks, "Colours and shape"),
                        (Tab::Motion, "Motion"),
                        (Tab::Gallery, "Gallery"),
                    ] {
                        ui.selectable_value(&mut self.tab, tab, name);
                    }
                });
                ui.separator();
                match self.tab {
                    Tab::Parts => self.parts(ui, shared),
                    Tab::Looks => self.looks(ui, shared),
                    Tab::Motion => self.motion(ui, shared),
                    Tab::Gallery => self.gallery(ui, shared),
                }
            },
        );
        egui::CentralPanel::no_frame().show(ui, |ui| self.figure(ui, tick, frame));
        // A whole drag, or a whole name, is one step to undo.
        if !ui.input(|input| input.pointer.any_down()) {
            self.keep_draft(shared);
            if !ui.text_edit_focused() {
                self.history.commit();
            }
        }
    }
}
