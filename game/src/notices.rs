//! Messages in a corner of the window. Faults go to standard error as well.

use crate::ui;
use egui::{Align2, RichText};
use inkfolk::{Diagnostic, Result, diagnostic::Severity};
use std::{
    io::Write,
    time::{Duration, Instant},
};

const MOST_SHOWN: usize = 3;
const NEWS_LASTS: Duration = Duration::from_secs(5);

/// Writes to standard error. If that is full or closed, there is nowhere left to say so.
pub fn say(message: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}

#[derive(Default)]
pub struct Notices {
    /// Each with whether it is still on show.
    faults: Vec<(Diagnostic, bool)>,
    news: Option<(String, Instant)>,
}

impl Notices {
    pub fn faults(&mut self, faults: impl IntoIterator<Item = Diagnostic>) {
        for fault in faults {
            match self.faults.iter_mut().find(|(known, _)| *known == fault) {
                Some((_, is_shown)) => *is_shown = true,
                None => {
                    say(&fault);
                    self.faults.push((fault, true));
                }
            }
        }
    }

    pub fn ok<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.faults([fault])).ok()
    }

    pub fn news(&mut self, text: String) {
        self.news = Some((text, Instant::now()));
    }

    /// Forgets the faults of files that have been mended.
    pub fn keep_only(&mut self, current: &[Diagnostic]) {
        self.faults.retain(|(fault, _)| current.contains(fault));
    }

    pub fn show(&mut self, ui: &egui::Ui) {
        self.news.take_if(|(_, since)| since.elapsed() >= NEWS_LASTS);
        let count = self.faults.iter().filter(|(_, is_shown)| *is_shown).count();
        if count == 0 && self.news.is_none() {
            return;
        }
        let area = egui::Area::new("notices".into())
            .anchor(Align2::CENTER_TOP, [0.0, 62.0])
            .order(egui::Order::Foreground);
        area.show(ui, |ui| {
            ui.set_max_width(460.0);
            if let Some((text, since)) = &self.news {
                ui::card().show(ui, |ui| ui.label(text));
                ui.request_repaint_after(NEWS_LASTS.saturating_sub(since.elapsed()));
            }
            if count > 0 {
                ui::card().show(ui, |ui| {
                    self.faults
                        .iter()
                        .rev()
                        .filter(|(_, is_shown)| *is_shown)
                        .take(MOST_SHOWN)
                        .for_each(|(fault, _)| show_fault(ui, fault));
                    let label = if count > MOST_SHOWN {
                        format!("Dismiss all {count}")
                    } else {
                        "Dismiss".to_owned()
                    };
                    if ui.button(label).clicked()
                        || ui.input(|input| input.key_pressed(egui::Key::Escape))
                    {
                        self.faults.iter_mut().for_each(|(_, is_shown)| *is_shown = false);
                    }
                });
            }
        });
    }
}

pub fn show_fault(ui: &mut egui::Ui, fault: &Diagnostic) {
    let text = fault.to_string();
    let (headline, details) = text.split_once('\n').unwrap_or((&text, ""));
    ui.label(RichText::new(headline).color(if fault.severity == Severity::Error {
        ui::ERROR
    } else {
        ui::WARNING
    }));
    if !details.is_empty() {
        ui.label(RichText::new(details).monospace().size(11.0));
    }
}
