//! What to draw, as plain data.

mod drawn;
mod figures;
mod instances;

pub(crate) use {
    drawn::{Drawn, Shown},
    figures::{BONE_SIZE, Costume, Figure, FigurePose, Garment, write_bone, write_tints},
};
pub use {figures::Figures, instances::Instances};

use crate::{
    drawing::{Color, Drawing, Rect},
    morph::{Artwork, Bend, Mix, Weights},
    svg,
};
use glam::{Affine2, UVec2, Vec2};
use std::{ops::Range, sync::Arc};

/// One artwork, morphed and placed.
#[derive(Clone, Debug)]
pub struct Instance {
    /// What it shows.
    pub artwork: Arc<Artwork>,
    /// Where in the artwork's grid, from 0 to 1 on each axis.
    pub morph: Vec2,
    /// How much of each of the artwork's expressions, by their order.
    pub expressions: Weights,
    /// Its index in [`Frame::bends`], if it is bent after the morph.
    pub bend: Option<u32>,
    /// From the artwork's units to the frame's.
    pub transform: Affine2,
    /// Fades it as one.
    pub opacity: f32,
    /// Mixed into all its paints, by this colour's alpha.
    pub highlight: Color,
    /// Its stretch of [`Frame::tints`]. With fewer than its artwork uses, it keeps the colours
    /// that it was drawn in.
    pub tints: Range<usize>,
    /// It is not drawn. The next instance shows only inside its fills and strokes, whatever its
    /// opacity, tints, clips and masks.
    pub is_stencil: bool,
    /// Yours. A pick hands it back.
    pub tag: u64,
}

impl Instance {
    /// The artwork's first drawing, where it was drawn.
    pub fn new(artwork: Arc<Artwork>) -> Self {
        Self {
            artwork,
            morph: Vec2::ZERO,
            expressions: Weights::default(),
            bend: None,
            transform: Affine2::IDENTITY,
            opacity: 1.0,
            highlight: Color::CLEAR,
            tints: 0..0,
            is_stencil: false,
            tag: 0,
        }
    }

    /// What it takes of each of its artwork's variants.
    pub fn mix(&self) -> Mix {
        self.artwork.mix(self.morph, &self.expressions)
    }
}

/// An instance, or a part of a figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Source {
    /// The figures are numbered on from the last instance.
    pub index: usize,
    pub garment: usize,
}

/// Everything that one picture shows. Keep it and change it, or clear and refill it, as suits you.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// From the frame's units to pixels.
    pub view: Affine2,
    /// What lies behind everything.
    pub background: Color,
    /// Back to front.
    pub instances: Instances,
    /// Characters that lie among those as one record each.
    pub figures: Figures,
    /// The colours that instances give to their artworks' fields.
    pub tints: Vec<Color>,
    /// How instances are bent.
    pub bends: Vec<Bend>,
}

impl Frame {
    /// Removes the instances, with their tints and bends, and the figures.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.tints.clear();
        self.bends.clear();
        self.figures.all.clear();
    }

    /// In front of all that it has.
    pub(crate) fn add_figure(&mut self, pose: Arc<FigurePose>, transform: Affine2, tag: u64) {
        self.figures.all.push(Figure {
            pose,
            transform,
            tag,
            instances_behind: self.instances.len(),
        });
    }

    pub(crate) fn bend_of(&self, instance: &Instance) -> Option<&Bend> {
        self.bends.get(instance.bend? as usize).filter(|bend| bend.is_bent())
    }

    /// An instance's tints: all that its artwork uses, or none.
    pub(crate) fn tints_of(&self, instance: &Instance) -> &[Color] {
        match self.tints.get(instance.tints.clone()) {
            Some(tints) if !tints.is_empty() && tints.len() >= instance.artwork.tint_count() => {
                tints
            }
            _ => &[],
        }
    }

    fn drawn<'a>(&'a self, instance: &'a Instance) -> Drawn<'a> {
        Drawn {
            artwork: if instance.is_stencil {
                instance.artwork.as_stencil()
            } else {
                &instance.artwork
            },
            mix: instance.mix(),
            bend: self.bend_of(instance).copied(),
            transform: instance.transform,
            opacity: if instance.is_stencil { 1.0 } else { instance.opacity },
            highlight: instance.highlight,
            tints: self.tints_of(instance),
            tag: instance.tag,
        }
    }

    /// What a source shows, unless it is a stencil.
    pub(crate) fn shown(&self, source: Source) -> Option<Shown<'_>> {
        let Some(instance) = self.instances.get(source.index) else {
            return self.figures.all[source.index - self.instances.len()].shown(source.garment);
        };
        let stencil = self.stencil_of(source.index).map(|stencil| self.drawn(stencil));
        (!instance.is_stencil).then(|| Shown { drawn: self.drawn(instance), stencil })
    }

    /// Visits some instances, which come in order, and every figure, from back to front, by their [`Source::index`].
    pub(crate) fn visit(
        &self,
        instances: impl Iterator<Item = usize>,
        mut visit: impl FnMut(usize),
    ) {
        let mut figures = (self.instances.len()..).zip(&self.figures.all).peekable();
        for instance in instances {
            while let Some((index, _)) =
                figures.next_if(|(_, figure)| figure.instances_behind <= instance)
            {
                visit(index);
            }
            visit(instance);
        }
        for (index, _) in figures {
            visit(index);
        }
    }

    /// All that it paints, back to front.
    pub(crate) fn all_shown(&self) -> Vec<Shown<'_>> {
        let mut all = Vec::new();
        self.visit(0..self.instances.len(), |index| {
            match index.checked_sub(self.instances.len()) {
                None => all.extend(self.shown(Source { index, garment: 0 })),
                Some(figure) => {
                    let figure = &self.figures.all[figure];
                    all.extend(figure.parts().filter_map(|garment| figure.shown(garment)));
                }
            }
        });
        all.retain(|shown| shown.drawn.opacity > 0.0);
        all
    }

    /// An instance as the GPU draws it, before its transform and opacity.
    pub fn drawing_of(&self, instance: &Instance) -> Drawing {
        self.drawn(instance).drawing()
    }

    /// The bounds of all that it paints, in its own units.
    pub fn bounds(&self) -> Rect {
        let own = |drawn: &Drawn| drawn.shapes().bounds(drawn.transform);
        // What cannot reach past the bounds so far need not be blended and stroked.
        let reach = |drawn: &Drawn| drawn.bent(drawn.artwork.reach()).transformed(drawn.transform);
        let shown = self.all_shown();
        let mut all: Vec<(Rect, _)> =
            shown.iter().map(|shown| (reach(&shown.drawn), shown)).collect();
        let whole = all.iter().fold(Rect::EMPTY, |whole, (reach, _)| whole.union(*reach));
        let inset = |reach: &Rect| (reach.min - whole.min).min(whole.max - reach.max).min_element();
        all.sort_by(|a, b| inset(&a.0).total_cmp(&inset(&b.0)));
        let mut seen = rustc_hash::FxHashSet::default();
        let mut known = Rect::EMPTY;
        for (reach, Shown { drawn, stencil }) in all {
            // Copies that lie exactly on each other count once.
            let is_plain = stencil.is_none() && drawn.bend.is_none();
            let key = (
                drawn.artwork.id(),
                drawn.transform.to_cols_array().map(f32::to_bits),
                bytemuck::cast::<_, [u32; 12]>(drawn.mix),
            );
            if known.union(reach) != known && (!is_plain || seen.insert(key)) {
                known = known.union(stencil.iter().map(own).fold(own(drawn), Rect::intersection));
            }
        }
        known
    }

    /// A frame of only these instances and figures, whose [`Source::index`]es come in order.
    #[cfg(feature = "vulkan")]
    pub(crate) fn only(&self, indices: &[usize]) -> Self {
        let mut frame = Self { view: self.view, background: self.background, ..Self::default() };
        let (instances, figures) =
            indices.split_at(indices.partition_point(|index| *index < self.instances.len()));
        for instance in instances.iter().map(|index| &self.instances[*index]) {
            let first_tint = frame.tints.len();
            frame.tints.extend(self.tints_of(instance));
            let bend = self.bend_of(instance).map(|_| frame.bends.len() as u32);
            frame.bends.extend(self.bend_of(instance));
            frame.instances.push(Instance {
                tints: first_tint..frame.tints.len(),
                bend,
                ..instance.clone()
            });
        }
        for figure in figures.iter().map(|index| &self.figures.all[index - self.instances.len()]) {
            let instances_behind =
                instances.partition_point(|index| *index < figure.instances_behind);
            frame.figures.all.push(Figure { instances_behind, ..figure.clone() });
        }
        frame
    }

    /// The stencil that an instance shows through.
    pub(crate) fn stencil_of(&self, index: usize) -> Option<&Instance> {
        self.instances.get(..=index)?[..index].last().filter(|before| before.is_stencil)
    }

    /// The picture of this size, as the text of an SVG file.
    pub fn to_svg(&self, size: UVec2) -> String {
        let pixels = Rect::new(Vec2::ZERO, size.as_vec2());
        // A view that only zooms and pans becomes the viewBox, so that the file keeps the art's units.
        let [zoom_x, skew_y, skew_x, zoom_y] = self.view.matrix2.to_cols_array();
        let is_upright = skew_x == 0.0 && skew_y == 0.0 && zoom_x > 0.0 && zoom_y > 0.0;
        let (view, rest) = if is_upright {
            (pixels.transformed(self.view.inverse()), Affine2::IDENTITY)
        } else {
            (pixels, self.view)
        };
        let mut writer = svg::Writer::new(view, size, self.background);
        for Shown { drawn, stencil } in self.all_shown() {
            let (drawing, transform, opacity) =
                (drawn.drawing(), rest * drawn.transform, drawn.opacity.min(1.0));
            if let Some(stencil) = stencil {
                writer.add_through(
                    (stencil.shapes(), rest * stencil.transform),
                    &drawing,
                    transform,
                    opacity,
                );
            } else {
                writer.add(&drawing, transform, opacity);
            }
        }
        writer.finish()
    }
}
