//! Where artists see a part or a character as they save it.

mod bench;
mod panels;

use crate::{Shared, ui, usual_race, view::View};
use inkfolk::{
    Diagnostic, Frame, Rect, Result,
    app::Tick,
    export::{Opener, Shot, Target},
    glam::Vec2,
    scene::Registry,
    source::UsedFiles,
};
use std::{
    path::{Path, PathBuf},
    sync::mpsc,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Look {
    #[default]
    Painted,
    Mesh,
    Ids,
}

#[derive(Default)]
pub struct Workshop {
    name: PathBuf,
    /// As it last loaded.
    target: Option<Target>,
    /// What the last attempt to load it had to say.
    messages: Vec<Diagnostic>,
    /// What that attempt read, or missed.
    files: Option<UsedFiles>,
    /// It goes up whenever the target is loaded.
    version: u64,
    findings: Option<Vec<Diagnostic>>,
    checking: Option<mpsc::Receiver<Vec<Diagnostic>>>,
    is_checked: bool,
    /// Its morph, its clip and its time.
    shot: Shot,
    is_playing: bool,
    look: Look,
    shows_joints: bool,
    shows_onion: bool,
    view: Option<View>,
    search: String,
    lists_mods: bool,
}

impl Workshop {
    fn load(&mut self, shared: &mut Shared, name: &Path) -> Result<()> {
        self.messages.clear();
        let opener = Opener::with_library(&shared.library, &Registry::default());
        let (opened, files) = UsedFiles::of(|| opener.open(name, &mut self.messages));
        self.files = Some(files);
        self.watch(shared);
        self.target = Some(opened.inspect_err(|fault| self.messages.push(fault.clone()))?);
        self.version += 1;
        Ok(())
    }

    /// One that does not load is still watched, so that it shows once it is mended.
    pub fn open(&mut self, shared: &mut Shared, name: &Path) -> Result<()> {
        (self.name, self.target, self.view, self.shot) =
            (name.to_owned(), None, None, Shot::default());
        (self.shows_joints, self.is_playing) = (self.shows_joints || self.version == 0, false);
        self.load(shared, name)
    }

    pub fn watch(&self, shared: &mut Shared) {
        if let Some(files) = &self.files {
            shared.follow("workshop", files);
        }
    }

    pub fn reload(&mut self, shared: &mut Shared) {
        self.is_checked = false;
        if !self.name.as_os_str().is_empty() {
            // The fault is among its messages, and the last good version stays.
            self.load(shared, &self.name.clone()).ok();
        }
    }

    pub fn summary(&self) -> String {
        let count = self.messages.len() + self.findings.as_ref().map_or(0, Vec::len);
        format!("{}, {count} message{}", self.name.display(), if count == 1 { "" } else { "s" })
    }

    fn check(&mut self, shared: &Shared) {
        if let Some(findings) = self.checking.as_ref().and_then(|checking| checking.try_recv().ok())
        {
            (self.findings, self.checking) = (Some(findings), None);
        }
        if !self.is_checked && self.checking.is_none() {
            let (folders, context, (sender, checking)) =
                (shared.library.folders().clone(), shared.context.clone(), mpsc::channel());
            (self.is_checked, self.checking) = (true, Some(checking));
            std::thread::spawn(move || {
                // On threads of its own, it cannot hold up the frame's work.
                let check = || inkfolk::check::check(&folders, &Registry::default());
                let pool = rayon::ThreadPoolBuilder::new()
                    .num_threads(rayon::current_num_threads().div_ceil(2))
                    .build();
                sender.send(pool.map_or_else(|_| check(), |pool| pool.install(check))).ok();
                context.request_repaint();
            });
        }
    }

    /// The target at some seconds from its own time, in its own units, with its usual view.
    fn still(&mut self, later: f64) -> Option<(Frame, Rect)> {
        let target = self.target.as_mut()?;
        if let Target::Character(character) = target {
            character.rest();
        }
        let view = self.view.map(View::area);
        let shot = Shot {
            view,
            time: if matches!(target, Target::Scene(_)) { 0.0 } else { self.shot.time + later },
            ..self.shot.clone()
        };
        let still = shot
            .take(target)
            .map_err(|fault| {
                self.messages.extend((!self.messages.contains(&fault)).then_some(fault))
            })
            .ok()?;
        let area =
            Rect::new(Vec2::ZERO, still.size.as_vec2()).transformed(still.frame.view.inverse());
        Some((still.frame, area))
    }

    /// For a run without a window.
    pub fn draw_alone(&mut self, shared: &mut Shared, tick: &Tick, frame: &mut Frame) {
        if let Some((still, area)) = self.still(0.0) {
            let view =
                View::of(area, 0.06).area().fitted_into(Rect::new(Vec2::ZERO, tick.size.as_vec2()));
            *frame = Frame { view, background: ui::BACKDROP, ..still };
        }
        shared.notices.faults(self.messages.iter().cloned());
    }

    pub fn show(&mut self, ui: &mut egui::Ui, shared: &mut Shared, tick: &Tick, frame: &mut Frame) {
        if let Some(race) = usual_race(&shared.library)
            .filter(|_| self.name.as_os_str().is_empty())
            .map(PathBuf::from)
        {
            self.open(shared, &race).ok();
        }
        self.check(shared);
        egui::Panel::left("shelf")
            .frame(ui::panel())
            .resizable(false)
            .exact_size(236.0)
            .show(ui, |ui| self.shelf(ui, shared));
        egui::Panel::right("inspector")
            .frame(ui::panel())
            .resizable(false)
            .exact_size(310.0)
            .show(ui, |ui| self.inspector(ui, shared));
        if matches!(self.target, Some(Target::Character(_))) {
            egui::Panel::bottom("timeline")
                .frame(ui::panel())
                .resizable(false)
                .show(ui, |ui| self.timeline(ui, tick));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| self.bench(ui, shared, tick, frame));
    }
}
