//! Widgets that egui lacks. Each works by keyboard too.

use super::{ACCENT, INK};
use egui::{
    Color32, EventFilter, Key, Response, RichText, Sense, Stroke, StrokeKind, TextureId, Ui,
    WidgetInfo, WidgetType,
};
use inkfolk::glam::{UVec2, Vec2};

/// `hats:party_hat` becomes `Party hat`.
pub fn title_case(id: &str) -> String {
    let words = id.rsplit(':').next().unwrap_or(id).replace(['_', '/'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).color(ACCENT).size(16.0));
}

/// The way that the arrow keys push a widget that has the focus.
pub fn nudge(response: &Response) -> Vec2 {
    if !response.has_focus() {
        return Vec2::ZERO;
    }
    let filter =
        EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let presses = |key| response.ctx.input(|input| input.num_presses(key)) as f32;
    Vec2::new(
        presses(Key::ArrowRight) - presses(Key::ArrowLeft),
        presses(Key::ArrowDown) - presses(Key::ArrowUp),
    )
}

/// A point on a part's grid of drawings, with a dot for each. Says whether it moved.
pub fn pad(ui: &mut Ui, morph: &mut Vec2, size: UVec2, cells: &[UVec2]) -> bool {
    let axes = Vec2::select(size.cmpgt(UVec2::ONE), Vec2::ONE, Vec2::ZERO);
    let (rect, response) = ui.allocate_exact_size(
        egui::vec2(150.0, if size.y > 1 { 110.0 } else { 28.0 }),
        Sense::click_and_drag(),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Morph"));
    let (inner, before) = (rect.shrink(13.0), *morph);
    let pointed = response
        .interact_pointer_pos()
        .map(|at| crate::view::point(((at - inner.min) / inner.size()).to_pos2()));
    let moved = pointed.unwrap_or(*morph + nudge(&response) * 0.05).clamp(Vec2::ZERO, Vec2::ONE);
    *morph = if moved == before { before } else { (moved * 100.0).round() / 100.0 * axes };
    let at = |morph: Vec2| inner.lerp_inside(<[f32; 2]>::from(morph * axes + (1.0 - axes) * 0.5));
    let painter = ui.painter();
    painter.rect(
        rect,
        8,
        Color32::WHITE,
        Stroke::new(if response.has_focus() { 2.0 } else { 1.0 }, INK),
        StrokeKind::Inside,
    );
    for cell in cells {
        painter.circle_filled(
            at(cell.as_vec2() / (size.max(UVec2::splat(2)) - 1).as_vec2()),
            2.5,
            INK.gamma_multiply(0.4),
        );
    }
    painter.circle(at(*morph), 8.0, ACCENT, Stroke::new(1.5, INK));
    *morph != before
}

/// Tiles with a picture and a caption. Only the rows in view are laid out.
pub struct Grid {
    pub side: f32,
    pub count: usize,
}

const CAPTION: f32 = 18.0;

impl Grid {
    pub fn show(
        &self,
        ui: &mut Ui,
        id: impl std::hash::Hash + std::fmt::Debug,
        mut tile: impl FnMut(&mut Ui, usize),
    ) {
        let columns =
            ((ui.available_width() / (self.side + ui.spacing().item_spacing.x)) as usize).max(1);
        let area = egui::ScrollArea::vertical().id_salt(id).auto_shrink(false);
        area.show_rows(ui, self.side + CAPTION, self.count.div_ceil(columns), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    (row * columns..self.count.min((row + 1) * columns))
                        .for_each(|index| drop(ui.push_id(index, |ui| tile(ui, index))))
                });
            }
        });
    }

    /// Its pictures' side in pixels.
    pub fn pixels(&self, ui: &Ui) -> UVec2 {
        UVec2::splat(((self.side - 8.0) * ui.pixels_per_point()).round().max(1.0) as u32)
    }

    pub fn tile(
        &self,
        ui: &mut Ui,
        picture: Option<TextureId>,
        caption: &str,
        is_chosen: bool,
    ) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(self.side, self.side + CAPTION), Sense::click());
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, caption));
        if response.gained_focus() {
            ui.scroll_to_rect(rect.expand(CAPTION), None);
        }
        let visuals = ui.style().interact_selectable(&response, is_chosen);
        ui.painter().rect(rect, 10, visuals.weak_bg_fill, visuals.bg_stroke, StrokeKind::Inside);
        if let Some(picture) = picture {
            let square =
                egui::Rect::from_min_size(rect.min, egui::Vec2::splat(self.side)).shrink(4.0);
            egui::Image::new((picture, square.size())).corner_radius(7).paint_at(ui, square);
        }
        let mut job = egui::text::LayoutJob::simple_singleline(
            caption.to_owned(),
            egui::FontId::proportional(12.5),
            INK,
        );
        job.wrap = egui::text::TextWrapping::truncate_at_width(self.side - 6.0);
        let text = ui.painter().layout_job(job);
        ui.painter().galley(
            rect.center_bottom() - egui::vec2(text.size().x * 0.5, CAPTION + 1.0),
            text,
            INK,
        );
        response
    }
}
