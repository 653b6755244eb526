//! The inkfolk game, on the engine's public API alone. It is a library so that the benchmark can
//! drive it, and has no stable API.

mod creator;
mod notices;
mod stage;
mod store;
mod thumbnails;
mod ui;
mod view;
mod workshop;

pub use {egui, notices::say};

use creator::Creator;
use egui::{Key, Modifiers, RichText};
use inkfolk::{
    Folders, Frame, Gpu, Library, Result,
    app::{App, Host, Tick, winit::event::WindowEvent},
    glam::UVec2,
    gpu::interop::Overlay,
    reload::{Reload, Watcher},
    source::UsedFiles,
};
use notices::Notices;
use stage::Stage;
use std::{
    path::{Path, PathBuf},
    time::Duration,
};
use store::{Screen, Store};
use thumbnails::ThumbnailWorker;
use workshop::Workshop;

/// What the command line asks for.
#[derive(Debug, Default)]
pub struct Start {
    /// Where the art is.
    pub folders: Folders,
    /// Scenes to load in place of the village.
    pub scenes: Vec<PathBuf>,
    /// A target for the workshop.
    pub open: Option<PathBuf>,
    /// The run depends on nothing but its arguments: it reads and writes none of the player's files.
    pub is_scripted: bool,
}

/// What every screen uses.
struct Shared {
    library: Library,
    store: Store,
    notices: Notices,
    thumbnails: ThumbnailWorker,
    watcher: Option<Watcher>,
    context: egui::Context,
}

impl Shared {
    fn follow(&mut self, purpose: &str, files: &UsedFiles) {
        self.notices
            .faults(self.watcher.as_mut().and_then(|watcher| watcher.follow(purpose, files).err()));
    }
}

/// The creator, the stage and the workshop.
pub struct Game {
    shared: Shared,
    /// None until it is first shown, or if no race can be assembled.
    creator: Option<Creator>,
    stage: Stage,
    workshop: Workshop,
    panels: Option<ui::Panels>,
    title: String,
}

/// The race that things start from.
fn usual_race(library: &Library) -> Option<&str> {
    library.catalog().races().min_by_key(|race| *race != "human")
}

impl Game {
    /// Loads the art and the first screen.
    pub fn new(start: Start) -> Result<Self> {
        let (mut notices, context) = (Notices::default(), egui::Context::default());
        let mut store = Store::open(start.is_scripted, &mut notices);
        if !start.scenes.is_empty() || start.open.is_some() {
            store.settings.screen =
                if start.open.is_some() { Screen::Workshop } else { Screen::Stage };
        }
        let library = Library::open(&start.folders)?;
        let mut shared = Shared {
            library,
            store,
            notices,
            thumbnails: ThumbnailWorker::new(&context),
            watcher: None,
            context,
        };
        let stage = Stage::new(&mut shared, &start.scenes);
        let mut workshop = Workshop::default();
        let opened = start.open.map_or(Ok(()), |target| workshop.open(&mut shared, &target));
        shared.notices.faults(shared.library.take_warnings());
        // A script wants to know of a bad file. A player wants the game to go on.
        let stage = match stage {
            Err(fault) if !start.is_scripted => {
                shared.notices.faults([fault]);
                Stage::new(&mut shared, &[])?
            }
            stage => stage?,
        };
        if start.is_scripted {
            opened?
        } else {
            shared.notices.faults(opened.err())
        }
        Ok(Self {
            shared,
            creator: None,
            stage,
            workshop,
            panels: None,
            title: "inkfolk".to_owned(),
        })
    }

    /// The size, in points, that its window had.
    pub fn window_size(&self) -> UVec2 {
        UVec2::from(self.shared.store.settings.window)
            .clamp(UVec2::new(1024, 640), UVec2::splat(8192))
    }

    /// Writes the stage's world to a file.
    pub fn dump(&mut self, path: &Path) -> Result<()> {
        self.stage.snapshot()?.save(path)
    }

    /// Whether the stage's world was loaded from this file alone, and is just as that holds it.
    pub fn is_saved_in(&mut self, path: &Path) -> bool {
        self.stage.is_loaded_from(path)
            && self.stage.snapshot().is_ok_and(|scene| scene.is_saved_in(path))
    }

    /// Writes down the settings and the unsaved work.
    pub fn remember(&mut self) {
        self.creator.iter_mut().for_each(|creator| creator.keep_draft(&mut self.shared));
        self.shared.notices.faults(self.shared.store.save_settings().err());
    }

    /// Shows the creator with a race and one of its places chosen.
    pub fn create(&mut self, race: Option<&str>, place: Option<&str>) -> Result<()> {
        self.shared.store.settings.screen = Screen::Creator;
        let creator = match &mut self.creator {
            Some(creator) => creator,
            none => none.insert(Creator::new(&mut self.shared)?),
        };
        race.map_or(Ok(()), |race| creator.set_race(&self.shared.library, race))?;
        place.into_iter().for_each(|place| creator.select(place));
        Ok(())
    }

    fn reload(&mut self, Reload { library, changes, .. }: Reload) {
        self.shared.library = library;
        self.stage.reload(&mut self.shared, &changes);
        self.creator.iter_mut().for_each(|creator| creator.reload(&mut self.shared));
        self.workshop.reload(&mut self.shared);
        self.shared.notices.keep_only(&self.shared.library.messages());
    }

    fn bar(&mut self, ui: &mut egui::Ui) {
        ui.label(RichText::new("inkfolk").size(24.0).color(ui::ACCENT).strong());
        ui.add_space(12.0);
        for (screen, name, key) in [
            (Screen::Stage, "Village", Key::F1),
            (Screen::Creator, "Creator", Key::F2),
            (Screen::Workshop, "Workshop", Key::F3),
        ] {
            let tab = ui.selectable_label(
                self.shared.store.settings.screen == screen,
                RichText::new(name).size(17.0),
            );
            if tab.on_hover_text(key.name()).clicked()
                || ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
            {
                self.shared.store.settings.screen = screen;
            }
        }
        ui.add_space(12.0);
    }

    /// One frame of the panels, and of what lies under them.
    pub fn show(
        &mut self,
        input: egui::RawInput,
        tick: &Tick,
        frame: &mut Frame,
    ) -> egui::FullOutput {
        let context = self.shared.context.clone();
        context.run_ui(input, |ui| {
            if let Some(file) =
                ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
            {
                self.shared.store.settings.screen = Screen::Workshop;
                let opened = self.workshop.open(&mut self.shared, &file);
                self.shared.notices.faults(opened.err());
            }
            if self.shared.store.settings.screen == Screen::Creator
                && let Err(fault) = self.create(None, None)
            {
                self.shared.notices.faults([fault]);
                self.shared.store.settings.screen = Screen::Workshop;
            }
            let screen = self.shared.store.settings.screen;
            egui::Panel::top("bar").frame(ui::panel()).show(ui, |ui| {
                ui.horizontal(|ui| {
                    self.bar(ui);
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        match (screen, &mut self.creator) {
                            (Screen::Creator, Some(creator)) => creator.tools(ui, &mut self.shared),
                            (Screen::Stage, _) => self.stage.tools(ui, &mut self.shared),
                            _ => drop(ui.weak("Drop a file on the window to open it")),
                        }
                    });
                });
            });
            self.title = match (screen, &mut self.creator) {
                (Screen::Creator, Some(creator)) => {
                    creator.show(ui, &mut self.shared, tick, frame);
                    if let Some(character) = creator.take_visitor() {
                        self.stage.welcome(character, &mut self.shared);
                        self.shared.store.settings.screen = Screen::Stage;
                    }
                    format!("inkfolk: Creator, {}", creator.summary())
                }
                (Screen::Workshop, _) => {
                    self.workshop.show(ui, &mut self.shared, tick, frame);
                    format!("inkfolk: Workshop, {}", self.workshop.summary())
                }
                _ => {
                    self.stage.show(ui, &mut self.shared, tick, frame);
                    "inkfolk: Village".to_owned()
                }
            };
            if screen != self.shared.store.settings.screen {
                ui.request_repaint();
            }
            self.shared.thumbnails.end_frame(&mut self.shared.notices);
            self.shared.notices.faults(self.shared.library.take_warnings());
            self.shared.notices.show(ui);
            if !ui.input(|input| input.pointer.any_down()) {
                self.shared.notices.faults(self.shared.store.save_settings().err());
            }
        })
    }
}

impl App for Game {
    fn update(&mut self, tick: &Tick, frame: &mut Frame) -> Result<()> {
        if let Some(reload) = self.shared.watcher.as_ref().and_then(Watcher::poll) {
            self.reload(reload);
        }
        let Some(mut panels) = self.panels.take() else {
            match self.shared.store.settings.screen {
                Screen::Workshop => self.workshop.draw_alone(&mut self.shared, tick, frame),
                _ => self.stage.run(&mut self.shared, tick, frame),
            }
            self.shared.notices.faults(self.shared.library.take_warnings());
            return Ok(());
        };
        self.shared.store.settings.window =
            (tick.size.as_vec2() / tick.scale_factor).round().as_uvec2().into();
        let mut input = panels.input();
        // A tiling window manager may give less than the least size. The panels then run off the edge.
        input.screen_rect = input
            .screen_rect
            .map(|rect| rect.union(egui::Rect::from_min_size(rect.min, egui::vec2(860.0, 400.0))));
        let output = self.show(input, tick, frame);
        self.panels.insert(panels).present(output);
        Ok(())
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn sleep(&self) -> Option<Duration> {
        self.panels.as_ref().map(ui::Panels::sleep)
    }

    fn opened(&mut self, host: &Host) -> Result<()> {
        self.panels = Some(ui::Panels::new(&self.shared.context, host));
        self.shared.thumbnails.forget();
        self.stage.suit_device(&mut self.shared, host.gpu.is_software());
        if self.shared.watcher.is_none() && !self.shared.store.is_scripted {
            let waker = host.waker.clone();
            self.shared.watcher =
                self.shared.notices.ok(Watcher::new(&self.shared.library, move || waker.wake()));
            self.stage.watch(&mut self.shared);
            self.workshop.watch(&mut self.shared);
        }
        Ok(())
    }

    fn closing(&mut self) {
        self.panels = None;
        self.remember();
    }

    fn event(&mut self, event: &WindowEvent) {
        self.panels.iter_mut().for_each(|panels| panels.event(event));
    }

    fn overlay(&mut self, _: &Gpu) -> Option<&mut dyn Overlay> {
        self.panels.as_mut().map(|panels| panels as _)
    }
}
