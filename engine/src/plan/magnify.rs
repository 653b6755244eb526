//! Chooses the regions of a picture whose detail is too fine for its pixels. Each is drawn
//! magnified by itself, and shrunk into its place.

use super::{
    bin_map::BinMap,
    models::Models,
    tiles::Tiles,
    visible::{Item, Visible},
};
use crate::drawing::Color;
use glam::{Affine2, UVec2, Vec2};
use inkfolk_shaders::layout::{BIN, STENCIL, TILE};

/// The longest side of a magnified region, in pixels. It holds a bin at the greatest zoom.
const LONGEST_SIDE: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    /// Whole bins, but at the target's far sides.
    pub tiles: Tiles,
    /// In the target's pixels.
    pub size: UVec2,
    pub zoom: u32,
}

impl Region {
    fn new(tiles: Tiles, target: UVec2, zoom: u32) -> Self {
        Self { tiles, size: (tiles.end * TILE).min(target) - tiles.first * TILE, zoom }
    }

    pub fn corner(&self) -> UVec2 {
        self.tiles.first * TILE
    }

    fn magnified_area(&self) -> u64 {
        (self.size * self.zoom).as_u64vec2().element_product()
    }

    /// What of a picture lies here, magnified, on a clear background. `fixed` is the point of the
    /// first pixel that stays where it is.
    pub fn visible(&self, whole: &Visible, fixed: Vec2) -> Visible {
        let view = Affine2::from_translation(fixed)
            * Affine2::from_scale(Vec2::splat(self.zoom as f32))
            * Affine2::from_translation(-self.corner().as_vec2() - fixed);
        let mut items: Vec<Item> = Vec::new();
        for item in whole.items.iter().filter(|item| item.tiles.within(self.tiles).area() > 0) {
            let transform = view * item.transform;
            let mut tiles = Tiles::covering(item.bounds.transformed(transform));
            if item.role == STENCIL
                && let Some(shown) = items.last_mut()
            {
                tiles = tiles.within(shown.tiles);
                shown.tiles = tiles;
            }
            items.push(Item { transform, tiles, ..item.clone() });
        }
        Visible {
            size: self.size * self.zoom,
            background: Color::CLEAR,
            shaders: whole.shaders,
            items,
            data: whole.data.clone(),
        }
    }
}

/// `budget` is the most pixels to draw for the sake of tone alone. Most pictures have no region.
pub(crate) fn regions(visible: &Visible, models: &Models, budget: u64) -> Vec<Region> {
    // A figure that has any is drawn as its parts.
    let patches = |item: &Item| {
        if item.is_figure() { &[][..] } else { &models[item.slot].model.meshes[0].crowding.patches }
    };
    if visible.items.iter().all(|item| patches(item).is_empty()) {
        return Vec::new();
    }
    let target = Tiles::of_target(visible.size);
    let (mut needed, mut wanted) = (BinMap::new(target, BIN, 1), BinMap::new(target, BIN, 1));
    for item in &visible.items {
        for patch in patches(item) {
            // A bend may take a patch anywhere.
            let tiles = match item.is_bent {
                true => item.tiles,
                false => {
                    Tiles::covering(patch.bounds.transformed(item.transform)).within(item.tiles)
                }
            };
            needed.visit(tiles, |zoom, _| *zoom = patch.needed.max(*zoom));
            wanted.visit(tiles, |zoom, _| *zoom = patch.wanted.max(*zoom));
        }
    }
    loop {
        let mut regions = Vec::new();
        cover(target, visible.size, &mut wanted, &mut regions);
        let spare =
            wanted.values.iter().zip(&needed.values).filter(|(wanted, needed)| wanted > needed);
        let greatest = spare.map(|(wanted, _)| *wanted).max();
        let Some(greatest) =
            greatest.filter(|_| regions.iter().map(Region::magnified_area).sum::<u64>() > budget)
        else {
            return regions;
        };
        for (wanted, needed) in wanted.values.iter_mut().zip(&needed.values) {
            *wanted = (*wanted).min(greatest / 2).max(*needed);
        }
    }
}

/// Covers the bins that have a zoom with few regions, since each cuts all edges of its art again.
fn cover(within: Tiles, target: UVec2, zooms: &mut BinMap, regions: &mut Vec<Region>) {
    /// The pixels that a region may waste in any case.
    const SMALL: u64 = 1 << 16;
    let mut tiles = Tiles { first: UVec2::MAX, end: UVec2::ZERO };
    let (mut zoom, mut least_area) = (1, 0);
    zooms.visit(within, |own, bin| {
        if *own > 1 {
            tiles = Tiles { first: tiles.first.min(bin.first), end: tiles.end.max(bin.end) };
            zoom = zoom.max(*own);
            least_area += Region::new(bin, target, *own).magnified_area();
        }
    });
    if zoom == 1 {
        return;
    }
    let region = Region::new(tiles, target, zoom);
    if region.size.max_element() * zoom <= LONGEST_SIDE
        && region.magnified_area() <= 2 * least_area + SMALL
    {
        regions.push(region);
        return;
    }
    for half in tiles.halves() {
        cover(half, target, zooms, regions);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_patches_get_a_region_each_and_near_ones_share_one() {
        let size = UVec2::new(1000, 500);
        let mut zooms = BinMap::new(Tiles::of_target(size), BIN, 1);
        for (tile, zoom) in
            [(UVec2::new(1, 1), 8), (UVec2::new(5, 1), 4), (UVec2::new(124, 62), 64)]
        {
            zooms.visit(Tiles { first: tile, end: tile + 1 }, |own, _| *own = zoom);
        }
        let mut regions = Vec::new();
        cover(Tiles::of_target(size), size, &mut zooms, &mut regions);
        let found = Vec::from_iter(
            regions.iter().map(|region| (region.corner().into(), region.size.into(), region.zoom)),
        );
        assert_eq!(found, [((0, 0), (64, 32), 8), ((992, 480), (8, 20), 64)]);
    }
}
