//! What the colour-ID pass's numbers mean.

use crate::{drawing::Shape, frame::Instance, mesh::Mesh, morph::Artwork, picture::Picture};
use glam::{UVec2, Vec2};
use inkfolk_shaders::layout::PLACED_SIZE;
use std::sync::Arc;

/// The point of a pixel that the id pass tests: the middle of its first sample row.
pub(crate) const ID_POINT: Vec2 = Vec2::new(0.5, 0.5 / 8.0);

/// The frontmost visible shape at a pixel.
#[derive(Clone, Debug)]
pub struct Hit {
    /// The instance's index in the frame that was picked.
    pub instance: usize,
    /// The instance's tag.
    pub tag: u64,
    /// The instance's artwork.
    pub artwork: Arc<Artwork>,
    /// The shape's index in that artwork's drawings.
    pub shape_index: usize,
}

impl Hit {
    /// The shape, for its name and its field.
    pub fn shape(&self) -> &Shape {
        &self.artwork.variants()[0].shapes[self.shape_index]
    }
}

/// Each instance has a run of ids, one for each `vec4` that it places. 0 means nothing.
#[derive(Default)]
pub(crate) struct Legend {
    runs: Vec<(u32, Arc<Mesh>, Hit)>,
}

impl Legend {
    pub fn next_id(&self) -> u32 {
        self.runs.last().map_or(1, |(first, mesh, _)| first + mesh.placed_size)
    }

    pub fn add(&mut self, index: usize, instance: &Instance, mesh: &Arc<Mesh>) {
        let hit = Hit {
            instance: index,
            tag: instance.tag,
            artwork: instance.artwork.clone(),
            shape_index: 0,
        };
        self.runs.push((self.next_id(), mesh.clone(), hit));
    }

    /// The indices of the instances that it has ids for, in order.
    pub fn instances(&self) -> Vec<usize> {
        let mut instances = Vec::from_iter(self.runs.iter().map(|(.., hit)| hit.instance));
        instances.sort_unstable();
        instances.dedup();
        instances
    }

    /// The instance's hit, and the shape's index.
    fn find(&self, id: u32) -> Option<(&Hit, usize)> {
        let (first, mesh, hit) =
            self.runs[..self.runs.partition_point(|(first, ..)| *first <= id)].last()?;
        Some((hit, *mesh.shapes.get(((id - first) / PLACED_SIZE) as usize)? as usize))
    }
}

/// What is under every pixel of a picture.
pub struct IdPicture {
    pub(crate) ids: Picture,
    pub(crate) legend: Legend,
}

impl IdPicture {
    /// What is under a pixel.
    pub fn hit(&self, pixel: UVec2) -> Option<Hit> {
        let id = pixel
            .cmplt(self.ids.size)
            .all()
            .then(|| u32::from_le_bytes(self.ids.pixel(pixel.x, pixel.y).0))?;
        self.legend.find(id).map(|(hit, shape_index)| Hit { shape_index, ..hit.clone() })
    }

    /// A picture in which each shape of each instance has a flat colour of its own.
    pub fn to_picture(&self) -> Picture {
        let mut firsts = rustc_hash::FxHashMap::default();
        let mut count = 1;
        let mut hits: Vec<&Hit> = self.legend.runs.iter().map(|(.., hit)| hit).collect();
        hits.sort_by_key(|hit| hit.instance);
        for hit in hits {
            firsts.entry(hit.instance).or_insert_with(|| {
                let shapes = hit.artwork.variants()[0].shapes.len();
                count += shapes;
                count - shapes
            });
        }
        let color = |id: &[u8; 4]| match self.legend.find(u32::from_le_bytes(*id)) {
            // An odd factor shuffles 24 bits without giving two numbers one colour.
            Some((hit, shape)) => {
                (((firsts[&hit.instance] + shape) as u32).wrapping_mul(0x9e_3779) | 0xff << 24)
                    .to_le_bytes()
            }
            None => [0; 4],
        };
        Picture { size: self.ids.size, pixels: self.ids.pixels.iter().map(color).collect() }
    }
}
