//! Sorts a batch's figures into the bins that they touch.

use super::{magnify::Region, tiles::Tiles};
use glam::UVec2;
use inkfolk_shaders::layout::{BIN, Bin, Entry, FigureRecord};

/// A tile's column in the low half of a word, and its row in the high half.
pub(super) fn pack(tile: UVec2) -> u32 {
    tile.x | tile.y << 16
}

fn unpack(tile: u32) -> UVec2 {
    UVec2::new(tile & 0xffff, tile >> 16)
}

#[derive(Default)]
pub(crate) struct Bins {
    pub entries: Vec<Entry>,
    /// Those that hold any.
    pub bins: Vec<Bin>,
    /// For each bin of the region: its count of entries, and later where its next entry goes.
    cursors: Vec<u32>,
}

impl Bins {
    /// A counting sort. `figures` run from front to back, with their numbers of `planes`. The entries will
    /// lie from the address `first_entry` on. Regions that are `magnified` get no bins.
    pub fn sort(
        &mut self,
        region: Tiles,
        figures: &[FigureRecord],
        planes: &[u32],
        magnified: &[Region],
        first_entry: u32,
    ) {
        let tiles_of = |figure: &FigureRecord| Tiles {
            first: unpack(figure.tiles[0]),
            end: unpack(figure.tiles[1]),
        };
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
        for figure in figures {
            let bins = bins_of(tiles_of(figure));
            for y in bins.first.y..bins.end.y {
                for count in &mut self.cursors[row(bins, y)] {
                    *count += 1;
                }
            }
        }

        self.bins.clear();
        let mut next = 0;
        for (index, cursor) in (0..).zip(&mut self.cursors) {
            let (first, tile) =
                (next, region.first + UVec2::new(index % size.x, index / size.x) * BIN);
            next += std::mem::replace(cursor, first);
            if next > first
                && !magnified
                    .iter()
                    .any(|region| region.tiles.holds(Tiles { first: tile, end: tile + 1 }))
            {
                self.bins.push(Bin {
                    tile: pack(tile),
                    first: first_entry + first,
                    end: first_entry + next,
                    spare: 0,
                });
            }
        }
        self.entries.resize(next as usize, Entry::default());

        for (figure, planes) in figures.iter().zip(planes) {
            let tiles = tiles_of(figure);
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
                // Where the bin's first tile would be in the figure's planes. That may lie before them, and wrap.
                let presence = figure
                    .presence
                    .wrapping_add(top.wrapping_sub(tiles.first.y).wrapping_mul(plane.x))
                    .wrapping_sub(tiles.first.x);
                for (x, cursor) in (bins.first.x..).zip(&mut self.cursors[row(bins, y)]) {
                    let left = region.first.x + x * BIN;
                    self.entries[*cursor as usize] = Entry {
                        presence: presence.wrapping_add(left),
                        placed: figure.placed,
                        width_and_tiles: plane.x
                            | (rows * bits(tiles.first.x, tiles.end.x, left, 1)) << 16,
                        height_and_planes: plane.y | planes << 12,
                    };
                    *cursor += 1;
                }
            }
        }
    }
}
