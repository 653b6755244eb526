//! Draws a character to `ada.png`, with no window.

use inkfolk::{Canvas, Character, Folders, Frame, Gpu, Library, Quality, Rect, glam::*};

fn main() -> inkfolk::Result<()> {
    let mut ada = Character::new(&Library::open(&Folders::default())?, "human")?;
    ada.set_variant("hair", "bob")?.set_color("hair", "#aa3311".parse()?)?;
    let view = ada.bounds().fitted_into(Rect::new(Vec2::ZERO, vec2(400.0, 600.0)));
    let mut frame = Frame { view, ..Frame::default() };
    ada.draw(&mut frame, Affine2::IDENTITY, 0);
    let mut canvas = Canvas::new(&Gpu::new(&Default::default())?, Quality::High)?;
    canvas.render(&frame, uvec2(400, 600))?.save("ada.png")
}
