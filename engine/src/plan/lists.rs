//! What the host writes for one batch: its instances, and the work of each pass.

use super::{
    arena::Placement,
    batch::Batch,
    cull::{Item, Visible},
    magnify::Region,
    meshes::Meshes,
    tiles::Tiles,
};
use crate::mesh::{Mesh, Needs};
use bytemuck::Pod;
use glam::UVec2;
use inkfolk_shaders::layout::*;

/// Where a list lies in the upload, in its own items.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List {
    pub first: u32,
    pub count: u32,
}

#[derive(Default)]
pub(crate) struct Lists {
    pub words: Vec<u32>,
    pub morph: List,
    /// The poses that are bent as well.
    pub bend: List,
    pub measure: List,
    pub place: List,
    pub fill: List,
    pub stroke: List,
    pub bins: List,
    pub needs: Needs,
    /// One for each of the batch's items.
    pub instances: Vec<InstanceRecord>,
    /// For each bin of the region: its count of entries, and later where its next entry goes.
    cursors: Vec<u32>,
}

pub(super) struct Inputs<'a> {
    pub visible: &'a Visible,
    pub batch: &'a Batch,
    pub meshes: &'a Meshes,
    pub mesh_places: &'a Placement,
    pub pose_places: &'a Placement,
    /// Regions that are drawn apart.
    pub magnified: &'a [Region],
}

impl<'a> Inputs<'a> {
    fn item(&self, index: usize) -> (&'a Item, &'a Mesh, u32) {
        let item = &self.visible.items[self.batch.items[index]];
        (item, &self.meshes[item.slot].mesh, self.mesh_places.addresses[index])
    }
}

/// A tile's column in the low half of a word, and its row in the high half.
fn pack(tile: UVec2) -> u32 {
    tile.x | tile.y << 16
}

/// Work for `count` things from `first` on, `stride` at a time.
fn works(owner: u32, first: u32, count: u32, stride: u32) -> impl Iterator<Item = Work> {
    (0..count.div_ceil(stride)).map(move |index| Work { owner, first: first + index * stride })
}

/// Shaders see the upload as an array of each type, so a list starts at a multiple of its item's size.
fn begin<T>(words: &mut Vec<u32>) -> u32 {
    let stride = size_of::<T>() / 4;
    words.resize(words.len().next_multiple_of(stride), 0);
    (words.len() / stride) as u32
}

fn append<T: Pod>(words: &mut Vec<u32>, items: impl Iterator<Item = T>) -> List {
    let first = begin::<T>(words);
    for item in items {
        words.extend_from_slice(bytemuck::cast_slice(&[item]));
    }
    List { first, count: begin::<T>(words) - first }
}

impl Lists {
    pub(super) fn build(&mut self, inputs: &Inputs) {
        self.words.clear();
        self.list_instances(inputs);
        self.list_morphs(inputs);
        let items = || (0..self.instances.len()).map(|index| (index as u32, inputs.item(index)));
        self.place = append(
            &mut self.words,
            items().flat_map(|(owner, (_, mesh, _))| {
                works(owner, 0, mesh.step_count(), STEPS_PER_WORK)
            }),
        );
        let fills = items().flat_map(|(owner, (_, mesh, at))| {
            works(owner, 2 * (at + mesh.fill_edges.start), mesh.fill_edges.count, GROUP)
        });
        self.fill = append(&mut self.words, fills);
        let strokes = items().flat_map(|(owner, (_, mesh, at))| {
            works(owner, 2 * (at + mesh.stroke_edges.start), mesh.stroke_edges.count, GROUP / 2)
        });
        self.stroke = append(&mut self.words, strokes);
        self.list_bins(inputs);
    }

    fn list_instances(&mut self, inputs: &Inputs) {
        let count = inputs.batch.items.len();
        let (mut placed, mut presence, mut tints) =
            (0, TALLIES_SIZE / 4, (count * size_of::<InstanceRecord>() / 4) as u32);
        self.needs = Needs::default();
        self.instances.clear();
        for index in 0..count {
            let (item, mesh, address) = inputs.item(index);
            let tiles = item.tiles.within(inputs.batch.region);
            self.instances.push(InstanceRecord {
                matrix: item.transform.matrix2.to_cols_array(),
                origin: item.transform.translation.into(),
                tiles: [pack(tiles.first), pack(tiles.end)],
                pose: inputs.pose_places.addresses[index],
                placed,
                steps: address,
                step_count: mesh.step_count(),
                presence,
                tints: if item.tints.is_empty() { 0 } else { tints },
                highlight: u32::from_le_bytes(item.highlight.0),
                opacity: item.opacity,
            });
            placed += mesh.placed_size;
            presence += tiles.area() as u32 * mesh.step_count().div_ceil(PLANE_STEPS);
            tints += item.tints.len() as u32;
            self.needs = self.needs.union(item.needs);
        }
        self.words.extend_from_slice(bytemuck::cast_slice(&self.instances));
        for index in 0..count {
            self.words.extend(
                inputs.visible.tints[inputs.item(index).0.tints.clone()]
                    .iter()
                    .map(|tint| u32::from_le_bytes(*tint)),
            );
        }
    }

    fn list_morphs(&mut self, inputs: &Inputs) {
        let new = &inputs.pose_places.new;
        let mut next_bend = begin::<[u32; 4]>(&mut self.words);
        for (item, mesh, address) in new.iter().map(|index| inputs.item(*index)) {
            let Some((bend, bounds)) = item.bend.map(|bend| &inputs.visible.bends[bend]) else {
                continue;
            };
            let length: f32 = bend
                .joints()
                .windows(2)
                .map(|ends| ends[0].position.distance(ends[1].position))
                .sum();
            self.words.extend_from_slice(bytemuck::cast_slice(&[bounds.min, bounds.max]));
            self.words.extend([
                address + mesh.kinds,
                bend.joints().len() as u32,
                length.max(1e-9).to_bits(),
                0,
            ]);
            self.words.extend_from_slice(bytemuck::cast_slice(bend.joints()));
        }
        let blend = |index: &usize| {
            let (item, mesh, address) = inputs.item(*index);
            let source =
                |variant: u16| address + mesh.values.start + u32::from(variant) * mesh.values.count;
            let bend = next_bend;
            next_bend +=
                item.bend.map_or(0, |bend| 2 + inputs.visible.bends[bend].0.joints().len() as u32);
            Blend {
                sources: item.mix.grid.indices.map(source),
                weights: item.mix.grid.weights,
                extra_sources: item.mix.expressions.indices.map(source),
                extra_weights: item.mix.expressions.weights,
                pose: inputs.pose_places.addresses[*index],
                size: mesh.values.count,
                steps: address,
                bend,
            }
        };
        let first = append(&mut self.words, new.iter().map(blend)).first;
        let blends = || (first..).zip(new.iter().map(|index| inputs.item(*index)));
        [self.morph, self.bend] = [false, true].map(|is_bent| {
            let blends = blends().filter(|(_, (item, ..))| item.bend.is_some() == is_bent);
            append(
                &mut self.words,
                blends.flat_map(|(owner, (_, mesh, _))| works(owner, 0, mesh.values.count, GROUP)),
            )
        });
        let dashed = blends().filter(|(_, (_, mesh, _))| mesh.needs.dashes);
        let edges = dashed.flat_map(|(owner, (_, mesh, at))| {
            works(owner, 2 * (at + mesh.stroke_edges.start), mesh.stroke_edges.count, GROUP)
        });
        self.measure = append(&mut self.words, edges);
    }

    /// A counting sort of the instances into the bins that they touch.
    fn list_bins(&mut self, inputs: &Inputs) {
        let region = inputs.batch.region;
        let bins_of = |tiles: Tiles| Tiles {
            first: (tiles.first - region.first) / BIN,
            end: (tiles.end - region.first + (BIN - 1)) / BIN,
        };
        let size = bins_of(region).end;
        let row = |bins: Tiles, y: u32| {
            (y * size.x + bins.first.x) as usize..(y * size.x + bins.end.x) as usize
        };
        self.cursors.clear();
        self.cursors.resize(size.element_product() as usize, 0);
        for index in 0..self.instances.len() {
            let item = inputs.item(index).0;
            let bins = bins_of(item.tiles.within(region));
            for y in bins.first.y..bins.end.y {
                for count in &mut self.cursors[row(bins, y)] {
                    *count += 1;
                }
            }
        }

        let mut next = begin::<Entry>(&mut self.words);
        self.words.resize(self.words.len() + 4 * self.cursors.iter().sum::<u32>() as usize, 0);
        let bins =
            (0..).zip(&mut self.cursors).filter(|(_, count)| **count > 0).map(|(index, cursor)| {
                let first = next;
                next += std::mem::replace(cursor, first);
                Bin {
                    tile: pack(region.first + UVec2::new(index % size.x, index / size.x) * BIN),
                    first,
                    end: next,
                    spare: 0,
                }
            });
        let is_drawn_here = |bin: &Bin| {
            let first = UVec2::new(bin.tile & 0xffff, bin.tile >> 16);
            !inputs
                .magnified
                .iter()
                .any(|region| region.tiles.holds(Tiles { first, end: first + 1 }))
        };
        self.bins = append(&mut self.words, bins.filter(is_drawn_here));

        for (index, instance) in self.instances.iter().enumerate().rev() {
            let item = inputs.item(index).0;
            let tiles = item.tiles.within(region);
            let (bins, plane) = (bins_of(tiles), tiles.size());
            // The tiles from `first` to `end` that lie in the bin at `corner`, as bits `step` apart.
            let bits = |first: u32, end: u32, corner: u32, step: u32| {
                (1u32 << (step * (end - corner).min(BIN)))
                    - (1 << (step * first.saturating_sub(corner)))
            };
            for y in bins.first.y..bins.end.y {
                let top = region.first.y + y * BIN;
                // A bin's 16 tiles are 16 bits, row by row. This keeps the first bit of each row that is touched,
                // so that a product with the bits of the columns copies those into each.
                let rows = bits(tiles.first.y, tiles.end.y, top, BIN) & 0x1111;
                // Where the bin's first tile would be in the instance's masks. That may lie before them, and wrap.
                let presence = instance
                    .presence
                    .wrapping_add(top.wrapping_sub(tiles.first.y).wrapping_mul(plane.x))
                    .wrapping_sub(tiles.first.x);
                for (x, cursor) in (bins.first.x..).zip(&mut self.cursors[row(bins, y)]) {
                    let left = region.first.x + x * BIN;
                    let entry = Entry {
                        presence: presence.wrapping_add(left),
                        placed: instance.placed,
                        width_and_tiles: plane.x
                            | item.role
                            | (rows * bits(tiles.first.x, tiles.end.x, left, 1)) << 16,
                        height_and_planes: plane.y
                            | instance.step_count.div_ceil(PLANE_STEPS) << 12,
                    };
                    self.words[4 * *cursor as usize..][..4]
                        .copy_from_slice(bytemuck::cast_slice(&[entry]));
                    *cursor += 1;
                }
            }
        }
    }
}
