//! Panning and zooming.

use egui::{Key, Pos2, Response};
use inkfolk::{
    Rect,
    glam::{Affine2, Vec2},
};

pub fn point(position: Pos2) -> Vec2 {
    Vec2::new(position.x, position.y)
}

pub fn position(point: Vec2) -> Pos2 {
    Pos2::new(point.x, point.y)
}

/// The stretch of the world that a part of the window shows at least.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub middle: Vec2,
    pub size: Vec2,
}

impl View {
    /// Some bounds with a margin, as a share of their size.
    pub fn of(bounds: Rect, margin: f32) -> Self {
        let bounds = if bounds.size().max_element() > 0.0 {
            bounds
        } else {
            Rect::new(Vec2::ZERO, Vec2::splat(100.0))
        };
        Self {
            middle: bounds.center(),
            size: bounds.size() + 2.0 * margin * bounds.size().max_element(),
        }
    }

    pub fn area(self) -> Rect {
        Rect::new(self.middle - self.size * 0.5, self.size)
    }

    /// From the world to a rectangle of the window, in its points.
    pub fn onto(self, rect: egui::Rect) -> Affine2 {
        self.area().fitted_into(Rect { min: point(rect.min), max: point(rect.max) })
    }

    /// Follows dragging, the wheel, pinching and the keys + and -. Its height stays within `heights`.
    pub fn steer(&mut self, response: &Response, rect: egui::Rect, heights: [f32; 2]) {
        let to_world = self.onto(rect).inverse();
        self.middle -= to_world.transform_vector2(point(response.drag_delta().to_pos2()));
        let is_typing = response.ctx.egui_wants_keyboard_input();
        let zoom = response.ctx.input(|input| {
            let wheel = if response.contains_pointer() {
                input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp()
            } else {
                1.0
            };
            let presses =
                |keys: &[Key]| keys.iter().map(|key| input.num_presses(*key) as f32).sum::<f32>();
            let keys = presses(&[Key::Plus, Key::Equals]) - presses(&[Key::Minus]);
            wheel * if is_typing || input.modifiers.command { 1.0 } else { 1.4f32.powf(keys) }
        });
        if zoom != 1.0 {
            let zoom = self.size.y / (self.size.y / zoom).max(heights[0]).min(heights[1]);
            let fixed =
                response.hover_pos().map_or(self.middle, |at| to_world.transform_point2(point(at)));
            (self.middle, self.size) = (fixed + (self.middle - fixed) / zoom, self.size / zoom);
        }
    }
}

/// The same transform, to pixels.
pub fn in_pixels(ui: &egui::Ui, to_points: Affine2) -> Affine2 {
    Affine2::from_scale(Vec2::splat(ui.pixels_per_point())) * to_points
}
