mod compare;
mod files;
mod memory;
mod playing;

pub use compare::{assert_alike, assert_color, assert_picture, resvg, screenshot};
pub use files::{Folder, Process, eventually, program, raw_zip, run};
pub use {memory::allocations, playing::Playing};

use inkfolk::{
    Artwork, Canvas, Character, Frame, Gpu, Instance, Picture, Quality,
    drawing::Drawing,
    glam::{Affine2, UVec2, Vec2},
    gpu::GpuOptions,
    morph::Grid,
    svg,
};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// Test drawings have a page of 100 units, and are drawn at two pixels a unit.
pub const SIZE: UVec2 = UVec2::splat(200);

pub fn new_gpu() -> Gpu {
    Gpu::new(&GpuOptions { validate: true, ..GpuOptions::default() }).unwrap()
}

/// A canvas that tests share, so that its pipelines are compiled once.
pub fn canvas(quality: Quality) -> MutexGuard<'static, Canvas> {
    static CANVASES: LazyLock<[Mutex<Canvas>; 2]> = LazyLock::new(|| {
        [Quality::Live, Quality::High]
            .map(|quality| Mutex::new(Canvas::new(&new_gpu(), quality).unwrap()))
    });
    CANVASES[usize::from(quality == Quality::High)].lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn page(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
}

/// Fails on any warning.
pub fn drawing(body: &str) -> Drawing {
    let mut warnings = Vec::new();
    let drawing = svg::read(page(body).as_bytes(), "test.svg", &mut warnings).unwrap();
    assert_eq!(warnings, []);
    drawing
}

/// One row of variants.
pub fn artwork(bodies: &[&str]) -> Arc<Artwork> {
    let grid =
        Grid::new(UVec2::ONE, (0..bodies.len() as u32).map(|x| UVec2::new(x, 0)).collect(), true);
    Arc::new(Artwork::new(grid, bodies.iter().map(|body| drawing(body)).collect()).0)
}

pub fn empty_frame() -> Frame {
    Frame { view: Affine2::from_scale(Vec2::splat(2.0)), ..Frame::default() }
}

pub fn frame(artwork: &Arc<Artwork>, morph: f32) -> Frame {
    Frame {
        instances: [Instance { morph: Vec2::new(morph, 0.0), ..Instance::new(artwork.clone()) }]
            .into_iter()
            .collect(),
        ..empty_frame()
    }
}

pub fn frame_of(character: &Character) -> Frame {
    let mut frame = empty_frame();
    character.draw(&mut frame, Affine2::IDENTITY, 0);
    frame
}

pub fn render(frame: &Frame) -> Picture {
    canvas(Quality::High).render(frame, SIZE).unwrap()
}

/// Draws a frame, and checks that resvg draws its export alike.
#[track_caller]
pub fn render_checked(frame: &Frame) -> Picture {
    let picture = render(frame);
    assert_alike(&picture, &resvg(&frame.to_svg(SIZE), SIZE), "the GPU against its export");
    picture
}
