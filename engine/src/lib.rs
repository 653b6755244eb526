//! A Vulkan engine for modular 2D vector characters.
//!
//! Parts are artists' SVG files. They are tessellated once, morphed and painted in compute shaders,
//! and assembled into characters by the joint graphs of races.
//!
//! ```no_run
//! use inkfolk::{Canvas, Character, Folders, Frame, Gpu, Library, Quality, Rect, glam::*};
//!
//! let library = Library::open(&Folders::default())?;
//! let human = Character::new(&library, "human")?;
//! let size = uvec2(400, 600);
//! let view = human.bounds().fitted_into(Rect::new(Vec2::ZERO, size.as_vec2()));
//! let mut frame = Frame { view, ..Frame::default() };
//! human.draw(&mut frame, Affine2::IDENTITY, 0);
//!
//! let mut canvas = Canvas::new(&Gpu::new(&Default::default())?, Quality::High)?;
//! canvas.render(&frame, size)?.save("human.png")?;
//! # Ok::<(), inkfolk::Diagnostic>(())
//! ```
//!
//! For a window, see [`app`]. To draw inside your own Vulkan program, see [`gpu::interop`].
//!
//! | Feature (all are on by default) | Brings |
//! |---|---|
//! | `vulkan` | Drawing and picking. Without it you can still load, pose and export as SVG. |
//! | `window` | [`app::run_window`]. |
//! | `built-in-art` | The base game's parts and races. |

pub mod animation;
#[cfg(feature = "vulkan")]
pub mod app;
pub mod catalog;
pub mod character;
pub mod check;
pub mod diagnostic;
pub mod drawing;
pub mod export;
pub mod frame;
#[cfg(feature = "vulkan")]
pub mod gpu;
#[cfg(feature = "vulkan")]
mod mesh;
pub mod morph;
pub mod part;
pub mod picture;
#[cfg(feature = "watch")]
pub mod reload;
#[cfg(feature = "vulkan")]
pub mod render;
pub mod scene;
pub mod schema;
#[cfg(feature = "vulkan")]
pub mod snapshot;
pub mod source;
pub mod svg;
pub mod world;

pub use {glam, kurbo};

#[doc(no_inline)]
pub use {
    animation::Animator,
    catalog::{Folders, PartCatalog},
    character::Character,
    diagnostic::{Diagnostic, Fault, Result},
    drawing::{Color, Rect},
    frame::{Frame, Instance},
    morph::Artwork,
    part::{Library, Part},
    picture::Picture,
};
#[cfg(feature = "vulkan")]
#[doc(no_inline)]
pub use {
    gpu::Gpu,
    render::{Canvas, Hit, Quality},
};
