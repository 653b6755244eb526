//! A number for each square of a region.

use super::tiles::Tiles;

pub(crate) struct BinMap {
    region: Tiles,
    /// Tiles along a square's side.
    side: u32,
    width: u32,
    pub values: Vec<u32>,
}

impl BinMap {
    pub fn new(region: Tiles, side: u32, value: u32) -> Self {
        let size = region.size().map(|tiles| tiles.div_ceil(side));
        Self { region, side, width: size.x, values: vec![value; size.element_product() as usize] }
    }

    /// Visits each square that these tiles touch, with its own tiles.
    pub fn visit(&mut self, tiles: Tiles, mut visit: impl FnMut(&mut u32, Tiles)) {
        let tiles = tiles.within(self.region);
        if tiles.area() == 0 {
            return;
        }
        let first = (tiles.first - self.region.first) / self.side;
        let last = (tiles.end - 1 - self.region.first) / self.side;
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let corner = self.region.first + glam::UVec2::new(x, y) * self.side;
                let own = Tiles { first: corner, end: corner + self.side }.within(self.region);
                visit(&mut self.values[(y * self.width + x) as usize], own);
            }
        }
    }
}
