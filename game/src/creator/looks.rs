//! Colours, sliders, outfits and views.

use super::{Creator, Lock, lock_button};
use crate::{
    Shared,
    ui::{self, heading, title_case},
};
use egui::{Color32, Sense, Stroke, Ui};
use inkfolk::Color;
use std::collections::BTreeSet;

fn swatch(ui: &mut Ui, color: Color, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(20.0), Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_chosen, color.to_string())
    });
    let [red, green, blue, _] = color.0;
    let line = if is_chosen || response.has_focus() {
        2.5
    } else if response.hovered() {
        1.5
    } else {
        0.6
    };
    ui.painter().circle(
        rect.center(),
        9.0,
        Color32::from_rgb(red, green, blue),
        Stroke::new(line, if response.has_focus() { ui::ACCENT } else { ui::INK }),
    );
    response.clicked()
}

impl Creator {
    pub(super) fn color(&mut self, ui: &mut Ui, shared: &mut Shared, name: &str) {
        let now = self.character().colors().find(|(own, _)| *own == name).map(|(_, color)| color);
        let mut chosen = None;
        ui.horizontal(|ui| {
            lock_button(ui, &mut self.locks, Lock::Color(name.to_owned()));
            let [red, green, blue, alpha] = now.unwrap_or(Color::WHITE).0;
            let mut picked = [red, green, blue];
            if ui.color_edit_button_srgb(&mut picked).on_hover_text("Any colour").changed() {
                chosen = Some(Color([picked[0], picked[1], picked[2], alpha]));
            }
            ui.label(title_case(name));
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
            for color in self.character().palette(name).unwrap_or_default() {
                chosen = chosen.or(swatch(ui, *color, now == Some(*color)).then_some(*color));
            }
        });
        if let Some(color) = chosen {
            self.edit(shared, |character| character.set_color(name, color));
        }
    }

    pub(super) fn looks(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let character = self.character().clone();
        let parts =
            || character.places().iter().filter_map(|place| place.part()).map(|part| part.info());
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            heading(ui, "Shape");
            for (name, _) in character.sliders() {
                ui.horizontal(|ui| {
                    lock_button(ui, &mut self.locks, Lock::Slider(name.to_owned()));
                    let mut value = character.slider(name).unwrap_or_default();
                    if ui
                        .add(
                            egui::Slider::new(&mut value, 0.0..=1.0)
                                .show_value(false)
                                .text(title_case(name)),
                        )
                        .changed()
                    {
                        self.edit(shared, |character| {
                            character.set_slider(name, (value * 100.0).round() / 100.0)
                        });
                    }
                });
            }
            ui.horizontal_wrapped(|ui| {
                let mut is_flipped = character.is_flipped();
                if ui.checkbox(&mut is_flipped, "Face the other way").changed() {
                    self.edit(shared, |character| Ok(character.set_flip(is_flipped)));
                }
                for view in parts().flat_map(|part| part.views()).collect::<BTreeSet<_>>() {
                    let mut is_shown = character.view() == Some(view);
                    if ui.checkbox(&mut is_shown, format!("{} view", title_case(view))).changed() {
                        self.edit(shared, |character| character.set_view(is_shown.then_some(view)));
                    }
                }
            });
            heading(ui, "Outfit");
            ui.horizontal_wrapped(|ui| {
                let version = self.history.settled.1;
                self.outfits.take_if(|(tried, _)| *tried != version);
                let (_, fitting) = self.outfits.get_or_insert_with(|| {
                    (version, character.fitting_outfits().into_iter().map(str::to_owned).collect())
                });
                // One that it wears can always be taken off.
                let mut offered = fitting.clone();
                offered.extend(
                    character.outfits().map(str::to_owned).filter(|worn| !fitting.contains(worn)),
                );
                for outfit in offered.iter().map(String::as_str) {
                    let is_worn = character.outfits().any(|worn| worn == outfit);
                    if ui.add(egui::Button::new(title_case(outfit)).selected(is_worn)).clicked() {
                        self.edit(shared, |character| {
                            character.set_outfits(&[outfit][usize::from(is_worn)..])
                        });
                    }
                }
            });
            heading(ui, "Colours");
            let used: BTreeSet<&str> = parts().flat_map(|part| part.colors()).collect();
            character
                .colors()
                .filter(|(name, _)| used.contains(name))
                .for_each(|(name, _)| self.color(ui, shared, name));
        });
    }
}
