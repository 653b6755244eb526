//! Paper, and the ink of the cast's outlines.

use egui::{
    Color32, CornerRadius, FontFamily, FontId, Stroke, TextStyle,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use inkfolk::Color;
use skrifa::MetadataProvider;

pub const INK: Color32 = Color32::from_rgb(0x3a, 0x20, 0x27);
pub const ACCENT: Color32 = Color32::from_rgb(0x1f, 0x7f, 0x7b);
pub const ERROR: Color32 = Color32::from_rgb(0xb0, 0x23, 0x1b);
pub const WARNING: Color32 = Color32::from_rgb(0x8f, 0x56, 0x00);
const PAPER: Color32 = Color32::from_rgb(0xfd, 0xf6, 0xe7);
const BUTTON: Color32 = Color32::from_rgb(0xf3, 0xe4, 0xc6);
const HONEY: Color32 = Color32::from_rgb(0xf8, 0xd3, 0x83);
/// Behind a character, and over the part under the pointer.
pub const BACKDROP: Color = Color([0xe4, 0xec, 0xd9, 255]);
pub const HIGHLIGHT: Color = Color([255, 244, 160, 110]);

pub fn panel() -> egui::Frame {
    egui::Frame::new().fill(PAPER).inner_margin(10)
}

pub fn card() -> egui::Frame {
    panel().corner_radius(12).stroke(Stroke::new(1.5, INK))
}

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Light);
    context.style_mut_of(egui::Theme::Light, |style| {
        for (kind, size) in [
            (TextStyle::Body, 15.0),
            (TextStyle::Button, 15.0),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 19.0),
        ] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (egui::vec2(6.0, 6.0), egui::vec2(9.0, 4.0));
        (
            style.spacing.interact_size.y,
            style.spacing.slider_width,
            style.interaction.selectable_labels,
        ) = (24.0, 150.0, false);
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        let visuals = &mut style.visuals;
        (
            visuals.panel_fill,
            visuals.window_fill,
            visuals.extreme_bg_color,
            visuals.slider_trailing_fill,
        ) = (PAPER, PAPER, Color32::WHITE, true);
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (Color32::from_rgb(0xa8, 0xdc, 0xd2), Stroke::new(1.5, INK));
        (visuals.window_stroke, visuals.weak_text_alpha) = (Stroke::new(1.5, INK), 0.72);
        let widgets = &mut visuals.widgets;
        (widgets.noninteractive.fg_stroke.color, widgets.noninteractive.bg_stroke.color) =
            (INK, Color32::from_rgb(0xdc, 0xc8, 0xa4));
        for (widget, fill, line) in [
            (&mut widgets.inactive, BUTTON, 0.0),
            (&mut widgets.hovered, HONEY, 1.0),
            (&mut widgets.active, HONEY, 2.0),
            (&mut widgets.open, HONEY, 1.0),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) =
                (fill, fill, CornerRadius::same(6));
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(line, INK), Stroke::new(1.5, INK));
        }
    });
    let context = context.clone();
    std::thread::spawn(move || {
        let fallback = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
        if let Some(font) = japanese_font() {
            context.add_font(FontInsert::new(
                "japanese",
                font,
                [FontFamily::Proportional, FontFamily::Monospace].map(fallback).into(),
            ));
            context.request_repaint();
        }
    });
}

/// egui's own fonts have no Japanese, so the system's plainest that does is borrowed.
fn japanese_font() -> Option<egui::FontData> {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_cached_key(|face| {
        let has = |words: &[&str]| {
            words.iter().any(|word| face.post_script_name.to_lowercase().contains(word))
        };
        (
            has(&["serif", "mincho", "mono"]),
            !has(&["jp", "gothic", "hira", "meiryo"]),
            face.weight.0.abs_diff(400),
        )
    });
    faces.into_iter().find_map(|face| {
        fonts.with_face_data(face.id, |data, index| {
            let characters = skrifa::FontRef::from_index(data, index).ok()?.charmap();
            "あア髪"
                .chars()
                .all(|c| characters.map(c).is_some())
                .then(|| egui::FontData { index, ..egui::FontData::from_owned(data.to_vec()) })
        })?
    })
}
