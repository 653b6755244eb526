//! Frame in, pixels and ids out.
//!
//! The host finds what is on the target (`survey`), splits that until it fits the scratch memory
//! (`batch`), and lists the work (`lists`). The GPU does the rest in a few dispatches (`passes`).

mod arena;
mod batch;
mod bin_map;
mod canvas;
mod ids;
mod lists;
mod magnify;
mod meshes;
mod passes;
mod picks;
mod renderer;
mod reports;
#[cfg(feature = "window")]
mod screen;
mod survey;

pub use canvas::{Canvas, PendingPicture};
pub use ids::{Hit, IdPicture};
pub use renderer::{Backdrop, Renderer};
#[cfg(feature = "window")]
pub(crate) use screen::Screen;

/// How finely to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// What a window draws: 8 samples a pixel.
    Live,
    /// For pictures to keep: 16 samples a pixel, and finer curves.
    #[default]
    High,
}

impl Quality {
    fn samples(self) -> u32 {
        match self {
            Self::Live => 8,
            Self::High => 16,
        }
    }

    /// The most pixels to draw magnified for the sake of tone, in a picture of this size.
    fn zoom_budget(self, size: glam::UVec2) -> u64 {
        let area = size.as_u64vec2().element_product();
        match self {
            Self::Live => 1 << 20,
            Self::High => (4 * area).max(1 << 24),
        }
    }

    /// How far an edge may stray from its curve, in pixels.
    fn tolerance(self) -> f32 {
        match self {
            Self::Live => 0.25,
            Self::High => 0.05,
        }
    }
}

/// The edges that a frame's meshes have at this quality, in pixels, for a tool to show. It
/// tessellates them anew, and needs no GPU.
pub fn mesh_edges(frame: &crate::frame::Frame, quality: Quality) -> Vec<[glam::Vec2; 2]> {
    use crate::mesh::{Detail, Mesh};
    use rayon::prelude::*;
    let edges = |instance: &crate::frame::Instance| {
        let (transform, mix, bend) =
            (frame.view * instance.transform, instance.mix(), frame.bend_of(instance));
        let scale = crate::drawing::largest_scale(transform.matrix2);
        let detail =
            Detail::new(scale, quality.tolerance(), bend.map_or(0.0, |bend| bend.curvature()));
        let place =
            |point| transform.transform_point2(bend.map_or(point, |bend| bend.apply(point).0));
        Vec::from_iter(
            Mesh::new(&instance.artwork, instance.artwork.style(&mix), detail)
                .edges(&mix)
                .map(|ends| ends.map(place)),
        )
    };
    let is_drawn = |instance: &&crate::frame::Instance| {
        !instance.is_stencil && (frame.view * instance.transform).matrix2.determinant().is_normal()
    };
    frame.instances.par_iter().filter(is_drawn).flat_map_iter(edges).collect()
}

/// The work that one picture took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Instances on the target. The rest were culled.
    pub instances: usize,
    /// Their fills, strokes and compositing steps.
    pub steps: usize,
    /// The edges of their outlines, before strokes are expanded.
    pub edges: usize,
    /// Meshes that it had to wait for. Those made on another thread do not count.
    pub tessellations: usize,
    /// Poses blended. Instances share one while their mesh and morph agree, across frames too.
    pub morphs: usize,
    /// The pieces that the work was split into to fit the scratch memory.
    pub batches: usize,
    /// Compute dispatches, which stand where another renderer has draws.
    pub dispatches: usize,
    /// The bytes of the renderer's meshes, poses and scratch memory.
    pub memory_bytes: u64,
    /// Bytes sent to the GPU.
    pub uploaded_bytes: usize,
}
