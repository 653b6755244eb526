//! Frame in, pixels and ids out, on Vulkan.

mod canvas;
mod picks;
mod pictures;
mod renderer;
#[cfg(feature = "window")]
mod screen;

pub use crate::{
    passes::Backdrop,
    plan::{Hit, IdPicture, Quality, Stats},
};
#[cfg(feature = "window")]
pub(crate) use screen::Screen;
pub use {
    canvas::{Canvas, PendingPicture},
    renderer::Renderer,
};

/// The edges that a frame's meshes have at this quality, in pixels, for a tool to show. It
/// tessellates them anew, and needs no GPU.
pub fn mesh_edges(frame: &crate::frame::Frame, quality: Quality) -> Vec<[glam::Vec2; 2]> {
    use crate::mesh::{Detail, Mesh};
    use rayon::prelude::*;
    let edges = |shown: &crate::frame::Shown| {
        let (drawn, transform) = (&shown.drawn, frame.view * shown.drawn.transform);
        if !transform.matrix2.determinant().is_normal() {
            return Vec::new();
        }
        let scale = crate::drawing::largest_scale(transform.matrix2);
        let detail = Detail::new(
            scale,
            quality.tolerance(),
            drawn.bend.map_or(0.0, |bend| bend.curvature()),
        );
        let place = |point| {
            transform.transform_point2(drawn.bend.map_or(point, |bend| bend.apply(point).0))
        };
        let mesh = Mesh::of_edges(drawn.artwork, drawn.artwork.style(&drawn.mix), detail);
        mesh.edges(&drawn.mix).map(|ends| ends.map(place)).collect()
    };
    frame.all_shown().par_iter().flat_map_iter(edges).collect()
}
