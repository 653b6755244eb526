//! The workshop's lists, options and timeline.

use super::{Look, Workshop};
use crate::{
    Shared,
    notices::show_fault,
    ui::{self, Grid, heading},
};
use egui::{RichText, Ui};
use inkfolk::{
    Animator, Frame, Rect,
    app::Tick,
    catalog::ModState,
    export::Target,
    glam::{UVec2, Vec2},
};

fn mods(ui: &mut Ui, shared: &mut Shared) {
    let catalog = shared.library.catalog();
    ui.weak("In the order that they load.");
    for (number, info) in (1..).zip(catalog.mods().iter().chain(catalog.idle_mods())) {
        let (mut is_on, name) =
            (info.state != ModState::Off, info.name.as_ref().unwrap_or(&info.id));
        let label =
            if info.state == ModState::Loaded { format!("{number}. {name}") } else { name.clone() };
        if ui.checkbox(&mut is_on, label).on_hover_text(info.path.display().to_string()).changed() {
            shared.notices.ok(info.switch(is_on));
        }
        ui.label(match &info.state {
            ModState::Loaded => RichText::new(format!(
                "{} {}. {}",
                info.id,
                info.version,
                info.description.as_deref().unwrap_or_default()
            ))
            .small()
            .weak(),
            ModState::Off => RichText::new("Switched off").small().weak(),
            ModState::Disabled(cause) => RichText::new(&cause.message).small().color(ui::ERROR),
        });
    }
    ui.separator();
    shared
        .library
        .folders()
        .mods
        .iter()
        .for_each(|folder| drop(ui.small(format!("Mods are read from {}", folder.display()))));
}

impl Workshop {
    pub(super) fn shelf(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.lists_mods, false, "Things");
            ui.selectable_value(&mut self.lists_mods, true, "Mods");
        });
        ui.separator();
        if self.lists_mods {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| mods(ui, shared));
            return;
        }
        ui.add(
            egui::TextEdit::singleline(&mut self.search)
                .hint_text("Search")
                .margin(6)
                .desired_width(f32::INFINITY),
        );
        let (library, search) = (shared.library.clone(), self.search.to_lowercase());
        let catalog = library.catalog();
        let all =
            catalog.races().map(|id| (id, "race")).chain(catalog.scenes().map(|id| (id, "scene")));
        let all = all.chain(catalog.parts().map(|part| (part.id(), part.slot().unwrap_or("part"))));
        let found: Vec<_> = all
            .filter(|(id, kind)| id.to_lowercase().contains(&search) || kind.contains(&search))
            .collect();
        ui.spacing_mut().item_spacing.y = 1.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            26.0,
            found.len(),
            |ui, rows| {
                for (id, kind) in &found[rows] {
                    let row = egui::Button::selectable(self.name.as_os_str() == *id, *id)
                        .right_text(RichText::new(*kind).small().weak())
                        .truncate();
                    if ui.add(row.min_size(egui::vec2(ui.available_width() - 4.0, 26.0))).clicked()
                    {
                        self.open(shared, id.as_ref()).ok();
                    }
                }
            },
        );
    }

    fn morph_grid(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (part, rest) = match &self.target {
            Some(Target::Part(part)) => (Some(part), Vec2::ZERO),
            Some(Target::Character(character)) => {
                (character.places()[0].part(), character.places()[0].rest_pose().morph)
            }
            _ => return,
        };
        let Some(part) = part.filter(|part| part.grid().size() != UVec2::ONE).cloned() else {
            return;
        };
        heading(ui, "Morph grid");
        let (grid, mut morph) = (part.grid(), self.shot.morph.unwrap_or(rest));
        ui.horizontal(|ui| {
            self.shot.morph = if ui::pad(ui, &mut morph, grid.size(), grid.cells()) {
                Some(morph)
            } else {
                self.shot.morph
            };
            ui.monospace(format!("{:.2}, {:.2}", morph.x, morph.y));
        });
        let tiles = Grid { side: 64.0, count: grid.cells().len() };
        ui.allocate_ui(
            egui::vec2(ui.available_width(), if tiles.count > 4 { 150.0 } else { 84.0 }),
            |ui| {
                tiles.show(ui, "cells", |ui, index| {
                    let (cell, size, part) = (grid.cells()[index], tiles.pixels(ui), part.clone());
                    let at = grid.morph_of(cell);
                    let picture = shared.thumbnails.picture(
                        ("cell", &self.name, cell, size),
                        self.version,
                        move |canvas| {
                            let mut frame = Frame { background: ui::BACKDROP, ..Frame::default() };
                            part.draw(at, &mut frame);
                            let reach = frame
                                .instances
                                .iter()
                                .map(|instance| instance.artwork.reach())
                                .fold(Rect::EMPTY, Rect::union);
                            canvas.render(
                                &Frame {
                                    view: reach.fitted_into(
                                        Rect::new(Vec2::ZERO, size.as_vec2()).grown(-2.0),
                                    ),
                                    ..frame
                                },
                                size,
                            )
                        },
                    );
                    if tiles
                        .tile(ui, picture, &format!("x{}y{}", cell.x, cell.y), at == morph)
                        .clicked()
                    {
                        self.shot.morph = Some(at);
                    }
                });
            },
        );
    }

    pub(super) fn inspector(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.add(
            egui::Label::new(
                RichText::new(self.name.file_name().unwrap_or_default().to_string_lossy())
                    .heading(),
            )
            .truncate(),
        );
        ui.horizontal(|ui| {
            for (look, name) in
                [(Look::Painted, "Painted"), (Look::Mesh, "Mesh"), (Look::Ids, "Colour ID")]
            {
                ui.selectable_value(&mut self.look, look, name);
            }
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.shows_joints, "Joints and bones");
            ui.checkbox(&mut self.shows_onion, "Onion skin");
        });
        self.morph_grid(ui, shared);
        ui.horizontal(|ui| {
            heading(ui, "Messages");
            self.checking.iter().for_each(|_| drop(ui.spinner()));
        });
        let loading = shared.library.messages();
        let mut messages: Vec<_> = self.messages.iter().collect();
        for message in self.findings.iter().flatten().chain(&loading) {
            if !messages
                .iter()
                .any(|known| known.message == message.message && known.location == message.location)
            {
                messages.push(message);
            }
        }
        if messages.is_empty() && self.checking.is_none() {
            ui.weak("Nothing is wrong in the assets or the mods.");
        }
        egui::ScrollArea::vertical().id_salt("messages").auto_shrink(false).show(ui, |ui| {
            for message in messages.into_iter().take(100) {
                show_fault(ui, message);
                ui.separator();
            }
        });
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui, tick: &Tick) {
        let Some(Target::Character(character)) = &self.target else { return };
        let clip =
            self.shot.animations.first().and_then(|name| Animator::new(character).clip(name).ok());
        let duration = clip.as_ref().map_or(0.0, |clip| f64::from(clip.duration()));
        ui.horizontal(|ui| {
            let mut chosen = self.shot.animations.first().cloned();
            egui::ComboBox::from_id_salt("clip")
                .width(100.0)
                .selected_text(chosen.as_deref().unwrap_or("No clip"))
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut chosen, None, "No clip");
                    character.clips().into_iter().for_each(|name| {
                        drop(ui.selectable_value(&mut chosen, Some(name.to_owned()), name))
                    });
                });
            if chosen.as_ref() != self.shot.animations.first() {
                (self.shot.animations, self.shot.time, self.is_playing) =
                    (chosen.into_iter().collect(), 0.0, true);
            }
            ui.add_enabled_ui(duration > 0.0, |ui| {
                ui.toggle_value(&mut self.is_playing, "Play");
                ui.spacing_mut().slider_width = ui.available_width() - 76.0;
                let slider = ui.add(
                    egui::Slider::new(&mut self.shot.time, 0.0..=duration.max(0.01))
                        .fixed_decimals(2)
                        .clamping(egui::SliderClamping::Edits)
                        .suffix(" s"),
                );
                self.is_playing &= !slider.dragged();
                let track = egui::Rect::from_min_size(
                    slider.rect.min,
                    egui::vec2(ui.spacing().slider_width, slider.rect.height()),
                )
                .shrink2(egui::vec2(9.0, 0.0));
                for (time, name) in
                    clip.iter().flat_map(|clip| clip.events()).filter(|_| duration > 0.0)
                {
                    let at = track.lerp_inside([time / duration as f32, 1.0]);
                    ui.painter().text(
                        at,
                        egui::Align2::CENTER_CENTER,
                        name,
                        egui::FontId::proportional(10.5),
                        ui::ACCENT,
                    );
                }
            });
        });
        if self.is_playing && duration > 0.0 {
            self.shot.time = (self.shot.time + f64::from(tick.delta)) % duration;
            ui.request_repaint();
        }
    }
}
