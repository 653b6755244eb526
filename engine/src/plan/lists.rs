//! What the host writes for one batch: its figures, and the work of each pass.
//!
//! The frame's buffer holds the draws' records, which shaders write; the figures' bones; their records;
//! the bins' entries; the bins; and each list of work.

use super::{
    arena::Placement,
    batch::Batch,
    bins::{Bins, pack},
    magnify::Region,
    model::Table,
    models::Models,
    visible::Visible,
};
use crate::mesh::Needs;
use inkfolk_shaders::layout::*;

const DRAW_SIZE: u32 = (size_of::<DrawRecord>() / 16) as u32;
const FIGURE_SIZE: u32 = (size_of::<FigureRecord>() / 16) as u32;

/// Where a list lies in the frame's buffer, in its own items.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List {
    pub first: u32,
    pub count: u32,
}

#[derive(Default)]
pub(crate) struct Lists {
    pub needs: Needs,
    /// The address of the first bones, where the upload starts.
    pub first_bones: u32,
    /// Front to back, as the bones are.
    figures: Vec<FigureRecord>,
    planes: Vec<u32>,
    bins: Bins,
    /// One for each table, and then that of the draws to expand.
    works: [Vec<Work>; Table::ALL.len() + 1],
    first_bin: u32,
}

pub(super) struct Inputs<'a> {
    pub visible: &'a Visible,
    pub batch: &'a Batch,
    pub models: &'a Models,
    /// Of the items that are not figures, front to back. The figures' poses follow from `first_passing` on.
    pub poses: &'a Placement,
    pub first_passing: u32,
    /// Regions that are drawn apart.
    pub magnified: &'a [Region],
}

impl Lists {
    /// Returns how many poses it has blended.
    pub(super) fn build(&mut self, inputs: &Inputs) -> usize {
        let Inputs { visible, batch, models, .. } = inputs;
        self.figures.clear();
        self.planes.clear();
        for works in &mut self.works {
            works.clear();
        }
        self.needs = Needs::default();
        self.first_bones = batch.cost.draws as u32 * DRAW_SIZE;
        let first_figure = self.first_bones + batch.cost.bones as u32;
        // The addresses that the next figure gets.
        let mut next = FigureRecord {
            bones: self.first_bones,
            pose: inputs.first_passing,
            presence: TALLIES_SIZE / 4,
            ..FigureRecord::default()
        };
        let (mut kept_poses, mut new_poses, mut blended) =
            (inputs.poses.addresses.iter().enumerate(), inputs.poses.new.iter().peekable(), 0);
        for item in batch.items.iter().rev().map(|index| &visible.items[*index]) {
            let kept = &models[item.slot];
            let (totals, tiles) = (&kept.model.totals, item.tiles.within(batch.region));
            let (mut pose, mut is_new) = (next.pose, true);
            if item.is_figure() {
                next.pose += totals.pose;
            } else if totals.pose > 0
                && let Some((index, address)) = kept_poses.next()
            {
                (pose, is_new) = (*address, new_poses.next_if_eq(&&index).is_some());
            }
            blended += if is_new { totals.poses as usize } else { 0 };

            let record = first_figure + self.figures.len() as u32 * FIGURE_SIZE;
            let [tables @ .., expand] = &mut self.works;
            expand.extend(
                (0..totals.draws.div_ceil(UNIT))
                    .map(|unit| Work { owner: record, first: unit * UNIT }),
            );
            let mut word = 4 * (kept.address + kept.model.rows_size());
            for (table, works) in Table::ALL.into_iter().zip(tables) {
                let (units, stride) = (totals.units[table as usize], table.words_per_unit());
                if units > 0
                    && (is_new
                        || !matches!(table, Table::Morph | Table::MorphBends | Table::Measure))
                {
                    works.extend(
                        (0..units)
                            .map(|unit| Work { owner: next.draws, first: word + unit * stride }),
                    );
                }
                word += units * stride;
            }

            self.figures.push(FigureRecord {
                matrix: item.transform.matrix2.to_cols_array(),
                origin: item.transform.translation.into(),
                tiles: [pack(tiles.first), pack(tiles.end)],
                rows: kept.address,
                draw_count: totals.draws,
                pose,
                tints: if item.tints == 0 { 0 } else { 4 * (next.bones + item.tints) },
                highlight: u32::from_le_bytes(item.highlight.0),
                role: item.role,
                ..next
            });
            let planes = totals.steps.div_ceil(PLANE_STEPS);
            self.planes.push(planes);
            self.needs = self.needs.union(kept.model.needs);
            next.bones += item.data_size();
            next.draws += totals.draws * DRAW_SIZE;
            next.placed += totals.placed;
            next.presence += tiles.area() as u32 * planes;
            next.pieces += totals.pieces;
        }
        let first_entry = first_figure + self.figures.len() as u32 * FIGURE_SIZE;
        self.bins.sort(batch.region, &self.figures, &self.planes, inputs.magnified, first_entry);
        self.first_bin = first_entry + self.bins.entries.len() as u32;
        blended
    }

    pub fn bins(&self) -> List {
        List { first: self.first_bin, count: self.bins.bins.len() as u32 }
    }

    fn works(&self, index: usize) -> List {
        let before: usize = self.works[..index].iter().map(Vec::len).sum();
        // A `vec4` holds two.
        List {
            first: 2 * (self.first_bin + self.bins().count) + before as u32,
            count: self.works[index].len() as u32,
        }
    }

    pub fn table(&self, table: Table) -> List {
        self.works(table as usize)
    }

    pub fn expand(&self) -> List {
        self.works(Table::ALL.len())
    }

    /// All that follows the bones.
    pub fn runs(&self) -> impl Iterator<Item = &[u8]> {
        let lists = [
            bytemuck::cast_slice(&self.figures),
            bytemuck::cast_slice(&self.bins.entries),
            bytemuck::cast_slice(&self.bins.bins),
        ];
        lists.into_iter().chain(self.works.iter().map(|works| bytemuck::cast_slice(works)))
    }

    /// Of the whole buffer.
    pub fn bytes(&self) -> u64 {
        let List { first, count } = self.expand();
        (u64::from(first + count) * size_of::<Work>() as u64).next_multiple_of(16)
    }
}
