//! Variants of a drawing, matched so that any of them blend.

mod bend;
mod blend;
mod grid;
mod matching;
mod mix;

pub use bend::Bend;
pub use grid::Grid;
pub use matching::PoorMatch;
pub use mix::{Mix, Weights};

#[cfg(feature = "vulkan")]
pub(crate) use blend::matched;

use crate::drawing::{Drawing, Node, Rect, Shape, stroke_reach};
use glam::Vec2;
use std::{
    hash::{Hash, Hasher},
    sync::atomic::{AtomicU64, Ordering},
};

/// A grid of drawings that share one structure: the thing that a frame draws instances of.
#[derive(Debug)]
pub struct Artwork {
    id: u64,
    grid: Grid,
    /// The same shapes, contours, segments and stops in each. Only the trees may differ.
    variants: Vec<Drawing>,
    /// For each variant, the first one that is the same in all that does not blend.
    styles: Vec<usize>,
    reach: Rect,
}

impl Artwork {
    /// One drawing that does not morph.
    pub fn still(drawing: Drawing) -> Self {
        Self::from_matched(Grid::single(), vec![drawing])
    }

    /// Matches drawings: one for each of the grid's cells in the order of [`Grid::cells`], and then
    /// any *expressions*, whose difference from the first drawing can be added to any morph.
    ///
    /// # Panics
    /// If there are fewer drawings than cells.
    pub fn new(grid: Grid, drawings: Vec<Drawing>) -> (Self, Vec<PoorMatch>) {
        let expressions =
            drawings.len().checked_sub(grid.cells().len()).expect("a drawing for each cell");
        let (variants, poor) = matching::unify(&grid.with_extras(expressions), drawings);
        (Self::from_matched(grid, variants), poor)
    }

    fn from_matched(grid: Grid, variants: Vec<Drawing>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let hashes: Vec<u64> = variants.iter().map(style_hash).collect();
        let styles = hashes
            .iter()
            .map(|hash| hashes.iter().take_while(|other| *other != hash).count())
            .collect();
        let reach = Rect::EMPTY;
        let mut artwork =
            Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), grid, variants, styles, reach };
        artwork.reach = artwork.reach_of(&artwork.variants[0].nodes);
        artwork
    }

    /// Bounds that hold what these nodes paint at every morph, with every expression.
    pub(crate) fn reach_of(&self, nodes: &[Node]) -> Rect {
        let (morphs, expressions) = self.variants.split_at(self.grid.cells().len());
        let reach = |index: usize| {
            let hull = morphs
                .iter()
                .map(|variant| variant.shapes[index].hull())
                .fold(Rect::EMPTY, Rect::union);
            let moves = expressions.iter().map(|expression| {
                points(expression, index)
                    .zip(points(&morphs[0], index))
                    .map(|(to, from)| to - from)
                    .collect()
            });
            moves
                .fold(hull, Rect::stretched)
                .grown(stroke_reach(self.variants.iter().map(|variant| &variant.shapes[index])))
        };
        nodes.iter().flat_map(Node::painted_shapes).map(reach).fold(Rect::EMPTY, Rect::union)
    }

    /// The same artwork with its paints changed by `edit`, which must keep their structure.
    pub(crate) fn repainted(mut self, edit: impl FnOnce(&mut [Drawing])) -> Self {
        edit(&mut self.variants);
        self
    }

    /// The fills of some of its shapes, which morph just as they do here.
    pub(crate) fn silhouette(&self, keep: impl Fn(&Shape) -> bool) -> Self {
        let kept: Vec<usize> = self.variants[0]
            .nodes
            .iter()
            .flat_map(Node::painted_shapes)
            .filter(|index| keep(&self.variants[0].shapes[*index]))
            .collect();
        let cut = |variant: &Drawing| {
            let mut drawing =
                Drawing { page: variant.page, size: variant.size, ..Drawing::default() };
            let filled = kept
                .iter()
                .map(|index| &variant.shapes[*index])
                .filter(|shape| shape.fill.is_some());
            drawing.nodes = filled
                .map(|shape| drawing.add_shape(Shape { stroke: None, ..shape.clone() }))
                .collect();
            drawing
        };
        Self::from_matched(self.grid.clone(), self.variants.iter().map(cut).collect())
    }

    /// What a morph takes, with expressions by their order. Their weights stop at 1.
    pub fn mix(&self, morph: Vec2, expressions: &Weights) -> Mix {
        let morphs = self.grid.cells().len();
        self.grid.mix(morph).with_expressions(expressions, morphs, self.variants.len() - morphs)
    }

    /// The picture at a mix. The GPU draws the same.
    pub fn blended(&self, mix: &Mix) -> Drawing {
        blend::drawing(&self.variants, mix)
    }

    /// The picture at a morph, without expressions.
    pub fn at(&self, morph: Vec2) -> Drawing {
        self.blended(&self.grid.mix(morph))
    }

    /// Where its drawings lie.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its drawings, after matching.
    pub fn variants(&self) -> &[Drawing] {
        &self.variants
    }

    /// Bounds that hold it at every morph. [`Drawing::bounds`] is tighter.
    pub fn reach(&self) -> Rect {
        self.reach
    }

    /// A number that no other artwork of this process has.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The variant whose paint order, fill rules, joins and blend modes hold at a mix.
    pub fn style(&self, mix: &Mix) -> usize {
        self.styles[mix.nearest()]
    }
}

fn points(drawing: &Drawing, shape: usize) -> impl Iterator<Item = Vec2> {
    drawing.shapes[shape].contours.iter().flat_map(|contour| &contour.points).copied()
}

fn style_hash(drawing: &Drawing) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    drawing.nodes.hash(&mut hasher);
    for shape in &drawing.shapes {
        let kind = |paint: &crate::drawing::Paint| {
            paint.gradient.map(|gradient| (gradient.radial, gradient.spread))
        };
        shape.stroke_behind.hash(&mut hasher);
        shape.fill.as_ref().map(|fill| (fill.rule, kind(&fill.paint))).hash(&mut hasher);
        shape
            .stroke
            .as_ref()
            .map(|stroke| (stroke.join, stroke.cap, kind(&stroke.paint)))
            .hash(&mut hasher);
        for contour in &shape.contours {
            (contour.closed, contour.reversed, contour.origin).hash(&mut hasher);
        }
    }
    hasher.finish()
}
