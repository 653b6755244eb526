//! Choosing a race, a place, and a part for it.

use super::{Creator, Lock, lock_button};
use crate::{
    Shared,
    ui::{self, Grid, heading, title_case},
    view::View,
};
use egui::Ui;
use inkfolk::{
    Canvas, Character, Frame, Picture, Rect, Result,
    glam::{Affine2, UVec2, Vec2},
};

/// A character, or with a place's name as much of it as lies around that part.
pub fn portrait(
    canvas: &mut Canvas,
    character: &Character,
    place: Option<&str>,
    size: UVec2,
) -> Result<Picture> {
    let mut frame = Frame { background: ui::BACKDROP, ..Frame::default() };
    character.draw(&mut frame, Affine2::IDENTITY, 0);
    let (mut part, index) =
        (frame.clone(), place.map(|place| character.place_index(place)).transpose()?);
    part.instances.edit(|all| {
        all.retain(|instance| index.is_none_or(|index| Character::untag(instance.tag).1 == index))
    });
    let bounds =
        Some(part.bounds()).filter(|bounds| !bounds.is_empty()).unwrap_or_else(|| frame.bounds());
    frame.view = View::of(bounds, if place.is_some() { 0.14 } else { 0.03 })
        .area()
        .fitted_into(Rect::new(Vec2::ZERO, size.as_vec2()));
    canvas.render(&frame, size)
}

impl Creator {
    pub(super) fn places(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let mut name = self.character().name().unwrap_or_default().to_owned();
        if ui
            .add(
                egui::TextEdit::singleline(&mut name)
                    .hint_text("Name")
                    .char_limit(60)
                    .margin(6)
                    .desired_width(f32::INFINITY),
            )
            .changed()
        {
            self.edit(shared, |character| {
                Ok(character.set_name(Some(&*name).filter(|name| !name.is_empty())))
            });
        }
        heading(ui, "Race");
        let library = shared.library.clone();
        egui::ScrollArea::vertical().id_salt("races").max_height(92.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for race in library.catalog().races() {
                    let is_own = race == self.character().race();
                    if ui
                        .add(egui::Button::new(title_case(race)).selected(is_own))
                        .on_hover_text(race)
                        .clicked()
                        && !is_own
                    {
                        let changed = self.set_race(&library, race);
                        shared.notices.ok(changed);
                    }
                }
            });
        });
        heading(ui, "Parts");
        let (character, chosen) = (self.history.settled.0.clone(), self.selected.clone());
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            // Those with the most to choose from come first.
            let choices = |place: &inkfolk::character::Place| {
                library.catalog().parts_in(place.slot()).take(12).count()
            };
            let mut places: Vec<_> = character
                .places()
                .iter()
                .filter(|place| choices(place) > 0 || place.part().is_some())
                .collect();
            places.sort_by_cached_key(|place| std::cmp::Reverse(choices(place)));
            for place in places {
                ui.horizontal(|ui| {
                    lock_button(ui, &mut self.locks, Lock::Place(place.name().to_owned()));
                    let part = egui::RichText::new(
                        place
                            .part()
                            .map(|part| title_case(part.info().variant()))
                            .unwrap_or_default(),
                    )
                    .small()
                    .weak();
                    let row =
                        egui::Button::selectable(place.name() == chosen, title_case(place.name()))
                            .right_text(part)
                            .truncate();
                    if ui.add(row.min_size(egui::vec2(ui.available_width() - 4.0, 0.0))).clicked() {
                        self.select(place.name());
                    }
                });
            }
        });
    }

    fn morph(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let places = self.character().places();
        let mut leader = &places[self.place()];
        while let Some(parent) = leader.parent().filter(|_| leader.follows_parent()) {
            leader = &places[parent];
        }
        let Some(grid) =
            leader.part().map(|part| part.grid().clone()).filter(|grid| grid.size() != UVec2::ONE)
        else {
            return;
        };
        let (name, mut morph) = (leader.name().to_owned(), leader.rest_pose().morph);
        ui.horizontal(|ui| {
            let mut has_moved = ui::pad(ui, &mut morph, grid.size(), grid.cells());
            ui.vertical(|ui| {
                ui.label(format!("Shape of the {}", title_case(&name).to_lowercase()));
                for axis in (0..2).filter(|axis| grid.size()[*axis] > 1 && grid.size().y > 1) {
                    has_moved |= ui
                        .add(
                            egui::Slider::new(&mut morph[axis], 0.0..=1.0)
                                .show_value(false)
                                .text(["↔", "↕"][axis]),
                        )
                        .changed();
                }
            });
            if has_moved {
                self.edit(shared, |character| character.set_morph(&name, morph));
            }
        });
    }

    pub(super) fn parts(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let place = self.character().places()[self.place()].clone();
        ui.heading(title_case(place.name()));
        if place.is_hidden() {
            ui.weak("Something else that is worn hides this.");
        }
        self.morph(ui, shared);
        for name in place
            .part()
            .into_iter()
            .flat_map(|part| part.info().colors())
            .collect::<std::collections::BTreeSet<_>>()
        {
            self.color(ui, shared, name);
        }
        ui.separator();
        let (library, (character, version)) =
            (shared.library.clone(), self.history.settled.clone());
        let none = place.parent().map(|_| None);
        let parts: Vec<_> =
            none.into_iter().chain(library.catalog().parts_in(place.slot()).map(Some)).collect();
        let grid = Grid { side: 84.0, count: parts.len() };
        grid.show(ui, place.name(), |ui, index| {
            let (part, name, size) =
                (parts[index].cloned(), place.name().to_owned(), grid.pixels(ui));
            let id = part.as_ref().map(|part| part.id().to_owned());
            let caption =
                part.as_ref().map_or("None".to_owned(), |part| title_case(part.variant()));
            let (wearer, worn) = (character.clone(), id.clone());
            let picture = shared.thumbnails.picture(
                (character.race(), place.name(), &id, size),
                version,
                move |canvas| {
                    let mut wearer = (*wearer).clone();
                    if let Some(id) = &worn {
                        wearer.set_part(&name, id)?
                    } else {
                        wearer.clear_place(&name)?
                    };
                    let parent = wearer.places()[wearer.place_index(&name)?]
                        .parent()
                        .filter(|_| worn.is_none());
                    portrait(
                        canvas,
                        &wearer,
                        Some(parent.map_or(&name, |parent| wearer.places()[parent].name())),
                        size,
                    )
                },
            );
            let is_worn = id.as_deref() == place.part().map(|part| part.info().id());
            let mut tile = grid.tile(ui, picture, &caption, is_worn);
            if let Some(source) = part.as_ref().and_then(|part| part.mod_id()) {
                ui.painter().circle_filled(
                    tile.rect.right_top() + egui::vec2(-11.0, 11.0),
                    4.0,
                    ui::ACCENT,
                );
                tile = tile.on_hover_text(format!("From the mod {source}"));
            }
            if tile.clicked() && !is_worn {
                self.edit(shared, |character| {
                    if let Some(id) = &id {
                        character.set_part(place.name(), id)
                    } else {
                        character.clear_place(place.name())
                    }
                });
            }
        });
    }
}
