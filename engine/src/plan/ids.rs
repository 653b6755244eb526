//! What the colour-ID pass's numbers mean.

use super::{model::Model, visible::Item};
use crate::{
    drawing::Shape,
    frame::{Frame, Source},
    mesh::Mesh,
    morph::Artwork,
    picture::Picture,
};
use glam::{UVec2, Vec2};
use inkfolk_shaders::layout::PLACED_SIZE;
use std::sync::Arc;

/// The point of a pixel that the id pass tests: the middle of its first sample row.
pub(crate) const ID_POINT: Vec2 = Vec2::new(0.5, 0.5 / 8.0);

/// The frontmost visible shape at a pixel.
#[derive(Clone, Debug)]
pub struct Hit {
    /// The instance's index in the frame that was picked. Its figures are numbered on from the last instance.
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

/// The ids of one item: one for each `vec4` that it places.
struct Run {
    ids: std::ops::Range<u32>,
    /// The step of its mesh that has the first.
    first_step: usize,
    mesh: Arc<Mesh>,
    source: Source,
    hit: Hit,
}

/// 0 means nothing.
#[derive(Default)]
pub(crate) struct Legend {
    runs: Vec<Run>,
}

impl Legend {
    pub fn next_id(&self) -> u32 {
        self.runs.last().map_or(1, |run| run.ids.end)
    }

    /// `item` is not a whole figure.
    pub fn add(&mut self, frame: &Frame, item: &Item, model: &Model) {
        let (first, source) = (self.next_id(), item.source);
        let Some(shown) = frame.shown(source) else { return };
        let hit = Hit {
            instance: source.index,
            tag: shown.drawn.tag,
            artwork: shown.drawn.artwork.clone(),
            shape_index: 0,
        };
        let (ids, first_step) = (first..first + model.totals.placed, usize::from(!item.is_faded));
        self.runs.push(Run { ids, first_step, mesh: model.meshes[0].clone(), source, hit });
    }

    /// The indices of the instances and figures that it has ids for, in order.
    pub fn instances(&self) -> Vec<usize> {
        let mut instances = Vec::from_iter(self.runs.iter().map(|run| run.source.index));
        instances.sort_unstable();
        instances.dedup();
        instances
    }

    /// With the shape's index.
    fn find(&self, id: u32) -> Option<(&Run, usize)> {
        let run = self.runs[..self.runs.partition_point(|run| run.ids.start <= id)].last()?;
        Some((
            run,
            *run.mesh.shapes.get(run.first_step + ((id - run.ids.start) / PLACED_SIZE) as usize)?
                as usize,
        ))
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
        self.legend.find(id).map(|(run, shape_index)| Hit { shape_index, ..run.hit.clone() })
    }

    /// A picture in which each shape of each instance has a flat colour of its own.
    pub fn to_picture(&self) -> Picture {
        let mut firsts = rustc_hash::FxHashMap::default();
        let mut count = 1;
        let mut runs = Vec::from_iter(&self.legend.runs);
        runs.sort_by_key(|run| run.source);
        for run in runs {
            firsts.entry(run.source).or_insert_with(|| {
                let shapes = run.hit.artwork.variants()[0].shapes.len();
                count += shapes;
                count - shapes
            });
        }
        let color = |id: &[u8; 4]| match self.legend.find(u32::from_le_bytes(*id)) {
            // An odd factor shuffles 24 bits without giving two numbers one colour.
            Some((run, shape)) => (((firsts[&run.source] + shape) as u32).wrapping_mul(0x9e_3779)
                | 0xff << 24)
                .to_le_bytes(),
            None => [0; 4],
        };
        Picture { size: self.ids.size, pixels: self.ids.pixels.iter().map(color).collect() }
    }
}
