//! A Vulkan engine for modular 2D vector characters.
//!
//! Parts are artists' SVG files. They are tessellated once, morphed and painted in compute shaders,
//! and assembled into characters by the joint graphs of races.
//!
//! A character as pixels, with no window:
//!
//! ```no_run
#![doc = include_str!("../examples/pixels.rs")]
//! ```
//!
//! A window with a character who walks, and waves when clicked:
//!
//! ```no_run
#![doc = include_str!("../examples/window.rs")]
//! ```
//!
//! | For | See |
//! |---|---|
//! | Clips, state machines and springs | [`animation`] |
//! | Many characters, with no entities | [`crowd`] |
//! | Art from memory, zips or a game's own packs | [`source`] |
//! | Making, changing and saving clips, parts and races | [`doc`] |
//! | Entities, systems and saved worlds | [`world`], [`scene`] |
//! | Hot reload | [`reload`] |
//! | Sprite sheets, films and screenshot tests | [`export`], [`snapshot`] |
//! | Drawing inside your own Vulkan program | [`gpu::interop`] |
//!
//! | Feature | Brings |
//! |---|---|
//! | `vulkan` | Drawing and picking. Without it you can still load, pose and export as SVG. |
//! | `window` | [`app::run_window`]. |
//! | `watch` | [`reload`]. |
//! | `scene` | [`world`], [`scene`] and [`check`]. |
//! | `archives` | Mods and assets in zip files and, with `scene`, [`export::pack`]. |
//! | `schema` | [`schema`]. |
//! | `built-in-art` | The base game's parts, races, clips and village. |
//! | `shaderc`, the only one that is off by default | Shaders reload too. It needs libshaderc. |

// What only a feature that is left out would call is not worth a `cfg` on each function.
#![cfg_attr(
    not(all(feature = "archives", feature = "scene", feature = "schema")),
    allow(dead_code, unused_imports)
)]

pub mod animation;
#[cfg(feature = "vulkan")]
pub mod app;
mod assembly;
#[cfg(feature = "vulkan")]
mod backend;
pub mod catalog;
pub mod character;
#[cfg(feature = "scene")]
pub mod check;
pub mod crowd;
pub mod diagnostic;
pub mod doc;
pub mod drawing;
pub mod export;
pub mod frame;
#[cfg(feature = "vulkan")]
pub mod gpu;
#[cfg(feature = "vulkan")]
mod mesh;
pub mod morph;
pub mod part;
#[cfg(feature = "vulkan")]
mod passes;
pub mod picture;
#[cfg(feature = "vulkan")]
mod plan;
#[cfg(feature = "watch")]
pub mod reload;
#[cfg(feature = "vulkan")]
pub mod render;
mod rig;
#[cfg(feature = "scene")]
pub mod scene;
#[cfg(feature = "schema")]
pub mod schema;
#[cfg(feature = "vulkan")]
pub mod snapshot;
pub mod source;
pub mod svg;
mod sync;
#[cfg(feature = "scene")]
pub mod world;

pub use {glam, kurbo};

#[doc(no_inline)]
pub use {
    animation::Animator,
    catalog::{Folders, PartCatalog},
    character::Character,
    crowd::Crowd,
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
