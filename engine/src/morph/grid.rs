use super::{Mix, mix::Weights};
use glam::{UVec2, Vec2};

/// Where the variants of a drawing lie, and which of them a morph takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: UVec2,
    cells: Vec<UVec2>,
    /// For each place in the grid, row by row, the variant that is there or nearest.
    nearest: Vec<u32>,
    blends: bool,
}

impl Grid {
    /// The most columns or rows that a grid may have.
    pub const LONGEST_SIDE: u32 = 256;

    /// A grid of one.
    pub fn single() -> Self {
        Self::new(UVec2::ONE, vec![UVec2::ZERO], true)
    }

    /// A grid with drawings in these cells, grown to hold them. Unless it `blends`, a morph jumps
    /// to the nearest drawing.
    ///
    /// # Panics
    /// If there is no cell, or a side is longer than [`Self::LONGEST_SIDE`].
    pub fn new(size: UVec2, cells: Vec<UVec2>, blends: bool) -> Self {
        let size = cells.iter().fold(size, |size, cell| size.max(cell.saturating_add(UVec2::ONE)));
        assert!(!cells.is_empty() && size.max_element() <= Self::LONGEST_SIDE);
        let mut grid = Self { size, cells, nearest: Vec::new(), blends };
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
        grid.nearest =
            places.map(|place| grid.nearest_to(place, |_| true).unwrap_or(0) as u32).collect();
        grid
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The cell of each variant.
    pub fn cells(&self) -> &[UVec2] {
        &self.cells
    }

    /// The morph that is exactly this cell.
    pub fn morph_of(&self, cell: UVec2) -> Vec2 {
        cell.as_vec2() / (self.size - 1).max(UVec2::ONE).as_vec2()
    }

    /// The accepted variant nearest to a cell. Of two as near, the earlier.
    pub(crate) fn nearest_to(&self, cell: UVec2, accept: impl Fn(usize) -> bool) -> Option<usize> {
        let accepted = (0..self.cells.len()).filter(|variant| accept(*variant));
        accepted
            .min_by_key(|variant| self.cells[*variant].as_ivec2().distance_squared(cell.as_ivec2()))
    }

    /// What a morph takes. Values outside 0 to 1 count as the nearer end, and NaN as 0.
    pub fn mix(&self, morph: Vec2) -> Mix {
        let last = self.size - 1;
        let place = Vec2::new(morph.x.max(0.0), morph.y.max(0.0)).min(Vec2::ONE) * last.as_vec2();
        // A morph such as 7/21 is meant as a drawing, though it rounds to just beside it.
        let whole = (place + 0.5).as_uvec2().as_vec2();
        let place = if self.blends {
            Vec2::select((place - whole).abs().cmplt(Vec2::splat(1e-4)), whole, place)
        } else {
            whole
        };
        let low = place.as_uvec2();
        let high = (low + 1).min(last);
        let share = place - low.as_vec2();
        let mut mix = Weights::default();
        for (y, weight_y) in [(high.y, share.y), (low.y, 1.0 - share.y)] {
            for (x, weight_x) in [(high.x, share.x), (low.x, 1.0 - share.x)] {
                mix.add(self.nearest[(y * self.size.x + x) as usize], weight_x * weight_y);
            }
        }
        if mix.weights[1] == 0.0 {
            mix.weights[0] = 1.0;
        }
        Mix { grid: mix, expressions: Weights::default() }
    }

    /// The same grid with `count` more variants, which lie on the first.
    pub(super) fn with_extras(&self, count: usize) -> Self {
        let cells =
            self.cells.iter().copied().chain(std::iter::repeat_n(self.cells[0], count)).collect();
        Self { cells, ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{uvec2, vec2};

    fn terms(grid: &Grid, x: f32, y: f32) -> Vec<(usize, f32)> {
        grid.mix(vec2(x, y)).grid.terms().collect()
    }

    #[test]
    fn a_morph_blends_the_four_nearest_drawings() {
        let grid =
            Grid::new(UVec2::ONE, vec![uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)], true);
        assert_eq!(
            terms(&grid, 0.25, 0.875),
            [(2, 0.65625), (3, 0.21875), (0, 0.09375), (1, 0.03125)]
        );
        assert_eq!(terms(&grid, 7.0, f32::NAN), [(1, 1.0)]);
    }

    #[test]
    fn a_gap_takes_the_nearest_drawing() {
        let grid = Grid::new(uvec2(4, 1), vec![uvec2(0, 0), uvec2(3, 0)], true);
        assert_eq!(terms(&grid, 0.3, 0.0), [(0, 1.0)]);
        assert_eq!(terms(&grid, 0.5, 0.0), [(1, 0.5), (0, 0.5)]);
    }

    #[test]
    fn without_blending_a_morph_jumps() {
        let grid = Grid::new(UVec2::ONE, vec![uvec2(0, 0), uvec2(1, 0)], false);
        assert_eq!([terms(&grid, 0.49, 0.0), terms(&grid, 0.51, 0.0)], [[(0, 1.0)], [(1, 1.0)]]);
    }

    #[test]
    fn the_morph_of_a_cell_is_exactly_that_drawing() {
        let grid = Grid::new(UVec2::ONE, (0..22).map(|y| uvec2(0, y)).collect(), true);
        for y in 0..22 {
            assert_eq!(terms(&grid, 0.0, grid.morph_of(uvec2(0, y)).y), [(y as usize, 1.0)]);
        }
    }
}
