//! What to draw, as plain data.

mod instances;

pub use instances::Instances;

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

    /// Its artwork, or what counts of that if it is a stencil.
    pub(crate) fn shapes(&self) -> &Arc<Artwork> {
        if self.is_stencil { self.artwork.as_stencil() } else { &self.artwork }
    }

    /// What it takes of each of its artwork's variants.
    pub fn mix(&self) -> Mix {
        self.artwork.mix(self.morph, &self.expressions)
    }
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
    /// The colours that instances give to their artworks' fields.
    pub tints: Vec<Color>,
    /// How instances are bent.
    pub bends: Vec<Bend>,
}

impl Frame {
    /// Removes the instances, with their tints and bends.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.tints.clear();
        self.bends.clear();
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

    fn shapes_of(&self, instance: &Instance) -> Drawing {
        let mut drawing = instance.shapes().blended(&instance.mix());
        if let Some(bend) = self.bend_of(instance) {
            bend.drawing(&mut drawing);
        }
        drawing
    }

    /// An instance as the GPU draws it, before its transform and opacity.
    pub fn drawing_of(&self, instance: &Instance) -> Drawing {
        let mut drawing = self.shapes_of(instance);
        let tints = self.tints_of(instance);
        let highlight = glam::Vec4::from(instance.highlight);
        for stop in drawing
            .shapes
            .iter_mut()
            .flat_map(|shape| shape.paints_mut())
            .flat_map(|paint| &mut paint.stops)
        {
            let tint = stop.tint.take().and_then(|tint| tints.get(tint as usize));
            let color = tint.map_or(stop.color, |tint| {
                glam::Vec4::from(*tint) * glam::Vec3::ONE.extend(stop.color.w)
            });
            stop.color = color.lerp(highlight, highlight.w).with_w(color.w);
        }
        drawing
    }

    /// The bounds of all that it paints, in its own units.
    pub fn bounds(&self) -> Rect {
        let own = |instance: &Instance| self.shapes_of(instance).bounds(instance.transform);
        let bounds = |(instance, stencil): (&Instance, Option<&Instance>)| {
            stencil.into_iter().map(own).fold(own(instance), Rect::intersection)
        };
        // An instance that cannot reach past the bounds so far need not be blended and stroked.
        let reach = |instance: &Instance| {
            let reach = instance.artwork.reach();
            self.bend_of(instance)
                .map_or(reach, |bend| bend.reach(reach))
                .transformed(instance.transform)
        };
        let mut all: Vec<(Rect, _)> = self.shown().map(|shown| (reach(shown.0), shown)).collect();
        let whole = all.iter().fold(Rect::EMPTY, |whole, (reach, _)| whole.union(*reach));
        let inset = |reach: &Rect| (reach.min - whole.min).min(whole.max - reach.max).min_element();
        all.sort_by(|a, b| inset(&a.0).total_cmp(&inset(&b.0)));
        let mut seen = rustc_hash::FxHashSet::default();
        all.into_iter().fold(Rect::EMPTY, |known, (reach, shown @ (instance, stencil))| {
            // Copies that lie exactly on each other count once.
            let is_plain = stencil.is_none()
                && instance.bend.is_none()
                && instance.expressions == Weights::default();
            let key = (
                instance.artwork.id(),
                instance.transform.to_cols_array().map(f32::to_bits),
                instance.morph.to_array().map(f32::to_bits),
            );
            if known.union(reach) == known || (is_plain && !seen.insert(key)) {
                known
            } else {
                known.union(bounds(shown))
            }
        })
    }

    /// A frame of only these instances.
    #[cfg(feature = "vulkan")]
    pub(crate) fn only(&self, indices: &[usize]) -> Self {
        let mut frame = Self { view: self.view, background: self.background, ..Self::default() };
        for instance in indices.iter().map(|index| &self.instances[*index]) {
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
        frame
    }

    /// The stencil that an instance shows through.
    pub(crate) fn stencil_of(&self, index: usize) -> Option<&Instance> {
        self.instances[..index].last().filter(|before| before.is_stencil)
    }

    fn shown(&self) -> impl Iterator<Item = (&Instance, Option<&Instance>)> {
        let shown = self
            .instances
            .iter()
            .enumerate()
            .filter(|(_, instance)| !instance.is_stencil && instance.opacity > 0.0);
        shown.map(|(index, instance)| (instance, self.stencil_of(index)))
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
        for (instance, stencil) in self.shown() {
            let drawing = self.drawing_of(instance);
            let (transform, opacity) = (rest * instance.transform, instance.opacity.min(1.0));
            if let Some(stencil) = stencil {
                writer.add_through(
                    (self.shapes_of(stencil), rest * stencil.transform),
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
