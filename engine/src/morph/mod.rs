//! Variants of a drawing, matched so that any of them blend.

mod bend;
mod blend;
mod grid;
mod matching;
mod mix;
#[cfg(feature = "vulkan")]
mod solid;

pub use bend::Bend;
pub(crate) use bend::PerHinge;
pub use grid::Grid;
pub use matching::PoorMatch;
pub use mix::{Mix, Weights};

#[cfg(feature = "vulkan")]
pub(crate) use blend::{Counts, color_weights, matched};

use crate::drawing::{Drawing, Node, Rect, Shape, stroke_extent};
use glam::Vec2;
use std::{
    hash::{Hash, Hasher},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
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
    has_styles: bool,
    reach: Rect,
    /// It is bare shapes, made to be a stencil.
    pub(crate) is_stencil: bool,
    stencil: OnceLock<Arc<Self>>,
    tint_count: OnceLock<usize>,
    #[cfg(feature = "vulkan")]
    solid: OnceLock<Box<solid::Solid>>,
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
        let mut artwork = Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            grid,
            variants,
            styles,
            has_styles: hashes.iter().any(|hash| *hash != hashes[0]),
            reach,
            is_stencil: false,
            stencil: OnceLock::new(),
            tint_count: OnceLock::new(),
            #[cfg(feature = "vulkan")]
            solid: OnceLock::new(),
        };
        artwork.reach = artwork.max_bounds_of(&artwork.variants[0].nodes);
        artwork
    }

    /// Bounds that hold what these nodes paint at every morph, with every expression.
    pub(crate) fn max_bounds_of(&self, nodes: &[Node]) -> Rect {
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
                .grown(stroke_extent(self.variants.iter().map(|variant| &variant.shapes[index])))
        };
        nodes.iter().flat_map(Node::painted_shapes).map(reach).fold(Rect::EMPTY, Rect::union)
    }

    /// The same artwork with its paints changed by `edit`, which must keep their structure.
    pub(crate) fn repainted(mut self, edit: impl FnOnce(&mut [Drawing])) -> Self {
        edit(&mut self.variants);
        self
    }

    /// A stencil of the fills of some of its shapes.
    pub(crate) fn silhouette(&self, keep: impl Fn(&Shape) -> bool) -> Self {
        self.bare_shapes(|shape| shape.fill.is_some() && keep(shape), false)
    }

    /// What counts of it as a stencil: every fill and stroke, whole, whatever groups they are in.
    pub(crate) fn as_stencil(self: &Arc<Self>) -> &Arc<Self> {
        if self.is_stencil {
            self
        } else {
            self.stencil.get_or_init(|| Arc::new(self.bare_shapes(|_| true, true)))
        }
    }

    /// Some of its painted shapes without their groups. They morph just as they do here.
    fn bare_shapes(&self, keep: impl Fn(&Shape) -> bool, with_strokes: bool) -> Self {
        let first = &self.variants[0];
        let mut kept = Vec::from_iter(first.nodes.iter().flat_map(Node::painted_shapes));
        kept.retain(|index| keep(&first.shapes[*index]));
        let mut variants = Vec::new();
        for variant in &self.variants {
            let mut drawing =
                Drawing { page: variant.page, size: variant.size, ..Drawing::default() };
            for index in &kept {
                let mut shape = variant.shapes[*index].clone();
                shape.stroke = shape.stroke.filter(|_| with_strokes);
                let node = drawing.add_shape(shape);
                drawing.nodes.push(node);
            }
            variants.push(drawing);
        }
        Self { is_stencil: true, ..Self::from_matched(self.grid.clone(), variants) }
    }

    /// Where it hides what lies behind it.
    #[cfg(feature = "vulkan")]
    pub(crate) fn solid(&self) -> &solid::Solid {
        let variants = if self.has_styles { &[] } else { &self.variants[..] };
        self.solid.get_or_init(|| Box::new(solid::Solid::new(variants, self.grid.cells().len())))
    }

    /// How many tints an instance needs to recolour it.
    pub(crate) fn tint_count(&self) -> usize {
        *self.tint_count.get_or_init(|| {
            let paints =
                self.variants.iter().flat_map(|variant| &variant.shapes).flat_map(Shape::paints);
            let tints = paints.flat_map(|paint| &paint.stops).filter_map(|stop| stop.tint);
            tints.max().map_or(0, |last| last as usize + 1)
        })
    }

    /// What a morph takes, with expressions by their order. Their weights stop at 1.
    pub fn mix(&self, morph: Vec2, expressions: &Weights) -> Mix {
        let morphs = self.grid.cells().len();
        self.grid.mix(morph).with_expressions(expressions, morphs, self.variants.len() - morphs)
    }

    /// The picture at a mix. The GPU draws the same.
    pub fn blended(&self, mix: &Mix) -> Drawing {
        blend::drawing(&self.variants, self.grid.cells().len(), mix)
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

    /// Whether some of its variants differ in what does not blend.
    pub(crate) fn has_styles(&self) -> bool {
        self.has_styles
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
