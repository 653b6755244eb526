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
