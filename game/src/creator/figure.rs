//! The figure in the middle: pointing at its parts, and dragging its limbs.

use super::Creator;
use crate::{
    ui,
    view::{self, View},
};
use egui::{Sense, Stroke, Ui};
use inkfolk::{
    Character, Frame,
    app::Tick,
    glam::{Affine2, Vec2},
};

impl Creator {
    fn handles(&mut self, ui: &mut Ui, to_points: Affine2) {
        let Some(mut reaches) = self.history.work.reaches.clone() else { return };
        let character = &self.preview.character;
        let is_limb = |place: &&inkfolk::character::Place| {
            let is_named_so = ["arm", "leg"].iter().any(|word| place.slot().contains(word));
            place.part().is_some()
                && !place.is_hidden()
                && !place.has_spring()
                && (place.bend_names().count() > 0 || is_named_so)
        };
        for name in character.places().iter().filter(is_limb).map(|place| place.name()) {
            let Ok(end) = character.limb_end(name) else { continue };
            let at = view::position(to_points.transform_point2(end));
            let handle = ui.interact(
                egui::Rect::from_center_size(at, egui::Vec2::splat(28.0)),
                ui.id().with(name),
                Sense::click_and_drag(),
            );
            let fill = if handle.hovered() || handle.has_focus() {
                ui::ACCENT
            } else {
                egui::Color32::from_white_alpha(170)
            };
            ui.painter().circle(at, 9.0, fill, Stroke::new(2.0, ui::INK));
            let nudged = Some(ui::nudge(&handle))
                .filter(|push| *push != Vec2::ZERO)
                .map(|push| view::point(at) + push * 10.0);
            if let Some(target) = handle.interact_pointer_pos().map(view::point).or(nudged) {
                reaches.retain(|(place, _)| place != name);
                reaches.push((name.to_owned(), to_points.inverse().transform_point2(target)));
                ui.request_repaint();
            }
        }
        self.history.pose(Some(reaches));
    }

    pub(super) fn figure(&mut self, ui: &mut Ui, tick: &Tick, frame: &mut Frame) {
        if self.preview.update(&self.history.work, self.history.version(), tick.delta) {
            ui.request_repaint();
        }
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        // There is room above it to jump, and for a taller hat.
        let whole = || {
            let (bounds, ground) =
                (self.history.work.character.bounds(), self.history.work.character.ground());
            let (height, reach) = (
                bounds.size().max_element(),
                (bounds.max.x - ground.x).max(ground.x - bounds.min.x),
            );
            View {
                middle: Vec2::new(ground.x, ground.y - height * 0.6),
                size: Vec2::new((2.2 * reach).max(height * 0.85), height * 1.42),
            }
        };
        let mut view = self.view.filter(|_| !response.double_clicked()).unwrap_or_else(whole);
        let height = self.history.work.character.rough_bounds().size().max_element();
        view.steer(&response, rect, [height / 100.0, height * 4.0]);
        self.view = Some(view);
        let to_points = view.onto(rect);

        frame.clear();
        (frame.background, frame.view) = (ui::BACKDROP, view::in_pixels(ui, to_points));
        let character = &self.preview.character;
        character.draw(frame, Affine2::IDENTITY, 0);
        let hit = tick
            .hovered
            .as_ref()
            .filter(|_| response.hovered() && self.history.work.reaches.is_none());
        if let Some((hit, place)) =
            hit.and_then(|hit| Some((hit, character.places().get(Character::untag(hit.tag).1)?)))
        {
            frame
                .instances
                .iter_mut()
                .filter(|instance| instance.tag == hit.tag)
                .for_each(|instance| instance.highlight = ui::HIGHLIGHT);
            let name = place.name().to_owned();
            if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                self.select(&name);
                ui.request_repaint();
            }
        }
        self.handles(ui, to_points);
        let hint = if self.history.work.reaches.is_some() {
            "Drag a ring to pose"
        } else {
            "Click a part to change it"
        };
        let (font, at) =
            (egui::FontId::proportional(13.0), rect.center_bottom() - egui::vec2(0.0, 8.0));
        ui.painter().text(
            at,
            egui::Align2::CENTER_BOTTOM,
            format!("{hint} · scroll to zoom · double-click to fit"),
            font,
            ui::INK.gamma_multiply(0.7),
        );
    }
}
