//! Leaves out what lies wholly behind opaque paint.
//!
//! A painter stops at what is hidden anyway. This spares the passes before it, where it can pay for itself.

use super::{
    models::Models,
    tiles::Tiles,
    visible::{Item, Visible},
};
use crate::{
    drawing::Rect,
    frame::{Frame, Shown, Source},
};
use fixedbitset::FixedBitSet;
use glam::{Affine2, UVec2, Vec2};
use inkfolk_shaders::layout::TILE;

/// An item of fewer tiles than this hides too few whole ones.
const FEWEST_TILES: u64 = 64;
/// An item is tried if it is this many times as large as those behind it, as a wall is,
const WALL: u64 = 4;
/// or else if all lie this many deep.
const THRONG: u64 = 32;
/// The pixels by which a mesh may fall short of its drawing.
const SLACK: f32 = 0.5;

/// The tiles of a target that are known to be hidden, row by row.
struct Cover {
    size: UVec2,
    target: Tiles,
    bits: FixedBitSet,
}

impl Cover {
    fn index(&self, x: u32, y: u32) -> usize {
        (y * self.target.end.x + x) as usize
    }

    fn hides(&self, tiles: Tiles) -> bool {
        !self.bits.is_empty()
            && (tiles.first.y..tiles.end.y).all(|y| {
                self.bits
                    .contains_all_in_range(self.index(tiles.first.x, y)..self.index(tiles.end.x, y))
            })
    }

    fn add(&mut self, Shown { drawn, stencil }: Shown, view: Affine2) {
        let transform = view * drawn.transform;
        let is_opaque = drawn.opacity >= 1.0 && drawn.tints.iter().all(|tint| tint.0[3] == 255);
        let has_room =
            drawn.artwork.reach().transformed(transform).size().min_element() > 2.0 * TILE as f32;
        if !is_opaque || !has_room || drawn.bend.is_some() || stencil.is_some() {
            return;
        }
        let solid = drawn.artwork.solid();
        let (tiles, inverse) = (
            Tiles::covering(solid.bounds.transformed(transform)).within(self.target),
            transform.inverse(),
        );
        self.bits.grow(self.target.area() as usize);
        for y in tiles.first.y..tiles.end.y {
            for x in tiles.first.x..tiles.end.x {
                let (index, corner) = (self.index(x, y), (UVec2::new(x, y) * TILE).as_vec2());
                let pixels = Rect {
                    min: (corner - SLACK).max(Vec2::ZERO),
                    max: (corner + TILE as f32 + SLACK).min(self.size.as_vec2()),
                };
                if !self.bits.contains(index) && solid.holds(pixels.transformed(inverse)) {
                    self.bits.insert(index);
                }
            }
        }
    }
}

/// `view` takes the frame's units to the target's pixels.
pub(super) fn drop_hidden(visible: &mut Visible, frame: &Frame, view: Affine2, models: &Models) {
    let target = Tiles::of_target(visible.size);
    let area = |item: &Item| item.tiles.within(target).area();
    let (mut total, mut largest, mut whole) = (0, 0, Tiles { first: UVec2::MAX, end: UVec2::ZERO });
    for item in &visible.items {
        (total, largest) = (total + area(item), largest.max(area(item)));
        whole =
            Tiles { first: whole.first.min(item.tiles.first), end: whole.end.max(item.tiles.end) };
    }
    let count = visible.items.len() as u64;
    let is_throng = total > THRONG * whole.within(target).area();
    if largest < FEWEST_TILES || !(is_throng || largest * (count - 1) >= WALL * (total - largest)) {
        return;
    }

    let mut cover = Cover { size: visible.size, target, bits: FixedBitSet::new() };
    let edges = |item: &Item| u64::from(models[item.slot].model.totals.edges);
    let (mut area_behind, mut edges_behind) = (total, visible.items.iter().map(edges).sum::<u64>());
    let mut is_kept = vec![true; visible.items.len()];
    for (index, item) in visible.items.iter().enumerate().rev() {
        (area_behind, edges_behind) = (area_behind - area(item), edges_behind - edges(item));
        is_kept[index] = !cover.hides(item.tiles.within(target));
        let is_wall = area(item) * index as u64 >= WALL * area_behind;
        // The slices of a mesh hide only together, so the hindmost speaks for all.
        let is_slice = index > 0 && visible.items[index - 1].source == item.source;
        // Trying a tile costs the host about what a fifth of an edge costs a GPU.
        let may_pay =
            area(item) >= FEWEST_TILES && (is_wall || is_throng) && 4 * edges_behind > area(item);
        if is_kept[index] && may_pay && item.role == 0 && !is_slice {
            let garments = match item.source.index.checked_sub(frame.instances.len()) {
                Some(figure) if item.is_figure() => {
                    0..frame.figures.all[figure].pose.costume.garments.len()
                }
                _ => item.source.garment..item.source.garment + 1,
            };
            for shown in
                garments.filter_map(|garment| frame.shown(Source { garment, ..item.source }))
            {
                cover.add(shown, view);
            }
        }
    }
    let mut is_kept = is_kept.into_iter();
    visible.items.retain(|_| is_kept.next() == Some(true));
}
