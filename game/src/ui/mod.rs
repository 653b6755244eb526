//! egui in the game's window: its input, its look and its drawing.

mod painter;
mod theme;
mod widgets;

pub use {
    theme::{ACCENT, BACKDROP, ERROR, HIGHLIGHT, INK, WARNING, card, panel},
    widgets::{Grid, heading, nudge, pad, title_case},
};

use inkfolk::{
    Result,
    app::{Host, winit::event::WindowEvent},
    gpu::interop::{Overlay, OverlayTarget},
};
use painter::Painter;
use std::time::Duration;

pub struct Panels {
    state: egui_winit::State,
    host: Host,
    /// It is made once the window's format is known.
    painter: Option<Painter>,
    textures: Vec<egui::TexturesDelta>,
    shapes: Vec<egui::ClippedPrimitive>,
    pixels_per_point: f32,
    sleep: Duration,
    /// The painter has no font texture yet, and egui sends only what changes in that.
    needs_fonts: bool,
}

impl Panels {
    pub fn new(context: &egui::Context, host: &Host) -> Self {
        let (waker, window_thread) = (host.waker.clone(), std::thread::current().id());
        // The window's own thread says in each frame's output when it wants the next.
        context.set_request_repaint_callback(move |_| {
            if std::thread::current().id() != window_thread {
                waker.wake()
            }
        });
        if context.cumulative_pass_nr() == 0 {
            theme::apply(context);
        }
        let (scale, longest) =
            (host.window.scale_factor() as f32, host.gpu.longest_side().min(4096) as usize);
        let state = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            &host.window,
            Some(scale),
            None,
            Some(longest),
        );
        Self {
            state,
            host: host.clone(),
            painter: None,
            textures: Vec::new(),
            shapes: Vec::new(),
            pixels_per_point: scale,
            sleep: Duration::ZERO,
            needs_fonts: true,
        }
    }

    pub fn event(&mut self, event: &WindowEvent) {
        // The window is drawn again after every event, whatever egui makes of it.
        let _ = self.state.on_window_event(&self.host.window, event);
    }

    pub fn input(&mut self) -> egui::RawInput {
        self.state.take_egui_input(&self.host.window)
    }

    pub fn present(&mut self, mut output: egui::FullOutput) {
        self.state.handle_platform_output(&self.host.window, output.platform_output);
        let context = self.state.egui_ctx();
        if std::mem::take(&mut self.needs_fonts) {
            let fonts = egui::epaint::ImageDelta::full(
                context.fonts(|fonts| fonts.image()),
                Default::default(),
            );
            output.textures_delta.push(egui::TextureId::default(), fonts);
        }
        self.textures.push(output.textures_delta);
        let window = self.host.window.inner_size();
        let inside = egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(window.width as f32, window.height as f32) / output.pixels_per_point,
        );
        output
            .shapes
            .iter_mut()
            .for_each(|shape| shape.clip_rect = shape.clip_rect.intersect(inside));
        (self.shapes, self.pixels_per_point) =
            (context.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
        self.sleep = output
            .viewport_output
            .values()
            .map(|viewport| viewport.repaint_delay)
            .min()
            .unwrap_or(Duration::MAX);
    }

    pub fn sleep(&self) -> Duration {
        self.sleep
    }
}

impl Overlay for Panels {
    fn record(&mut self, target: OverlayTarget) -> Result<()> {
        let painter = match &mut self.painter {
            Some(painter) => painter,
            none => none.insert(Painter::new(&self.host.gpu, target.format)?),
        };
        self.textures.iter_mut().try_for_each(|textures| painter.update(textures))?;
        self.textures.clear();
        painter.paint(target, self.pixels_per_point, std::mem::take(&mut self.shapes))
    }
}

impl Drop for Panels {
    fn drop(&mut self) {
        self.textures.iter_mut().for_each(egui::TexturesDelta::clear);
    }
}
