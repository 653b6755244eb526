//! What drawing a mesh takes of the scratch memory, in terms that hold at any size.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demand {
    /// Of the steps that are cut into cells, but for the two that act only on a faded draw.
    pub large: Extents,
    pub small: Extents,
    /// About how many edges those large steps cut, once their strokes are expanded, and their length.
    pub expanded_edges: f32,
    pub edge_length: f32,
}

/// Sums over the bounds of some steps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extents {
    pub count: f32,
    sizes: Vec2,
    squares: Vec2,
    areas: f32,
}

impl Extents {
    pub fn add(&mut self, size: Vec2) {
        self.count += 1.0;
        self.sizes += size;
        self.squares += size * size;
        self.areas += size.element_product();
    }

    /// Adds others, scaled and turned in any way. No step is then wider or taller than its diagonal.
    fn add_turned(&mut self, other: &Self, scale: f32) {
        let square = other.squares.element_sum() * scale * scale;
        self.count += other.count;
        self.sizes += other.sizes.element_sum() * scale;
        self.squares += square;
        self.areas += square;
    }

    /// The most tiles, and rows of them, that the steps span. `x` and `y` are where a unit along each
    /// axis goes, in tiles and without signs. `spill` is what each gains in width and height.
    pub fn tiles_and_rows(&self, x: Vec2, y: Vec2, spill: f32) -> (f32, f32) {
        let spans = x * self.sizes.x + y * self.sizes.y;
        let area = x.x * x.y * self.squares.x
            + (x.x * y.y + y.x * x.y) * self.areas
            + y.x * y.y * self.squares.y;
        (
            area + spill * spans.element_sum() + spill * spill * self.count,
            spans.y + spill * self.count,
        )
    }
}

impl Demand {
    /// Adds that of a mesh which is drawn at a scale, and turned in any way. The bounds of its large
    /// steps are taken to be `growth` times their size.
    pub fn add_turned(&mut self, other: &Self, scale: f32, growth: f32) {
        self.large.add_turned(&other.large, scale * growth);
        self.small.add_turned(&other.small, scale);
        self.expanded_edges += other.expanded_edges;
        self.edge_length += other.edge_length * scale;
    }
}
