//! One artwork as it is drawn, whether it is an instance or a part of a figure.

use crate::{
    drawing::{Color, Drawing, Rect},
    morph::{Artwork, Bend, Mix},
};
use glam::{Affine2, Vec3, Vec4};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(crate) struct Drawn<'a> {
    /// For a stencil, only what counts of it.
    pub artwork: &'a Arc<Artwork>,
    pub mix: Mix,
    /// Only one that moves anything.
    pub bend: Option<Bend>,
    /// To the frame's units.
    pub transform: Affine2,
    pub opacity: f32,
    pub highlight: Color,
    /// All that its artwork uses, or none.
    pub tints: &'a [Color],
    pub tag: u64,
}

/// One that is painted, with the stencil that it shows through.
pub(crate) struct Shown<'a> {
    pub drawn: Drawn<'a>,
    pub stencil: Option<Drawn<'a>>,
}

impl Drawn<'_> {
    /// Some bounds in its artwork's units, once it is bent.
    pub fn bent(&self, bounds: Rect) -> Rect {
        self.bend.as_ref().map_or(bounds, |bend| bend.reach(bounds))
    }

    /// Before its transform, and in the colours that it was drawn in.
    pub fn shapes(&self) -> Drawing {
        let mut drawing = self.artwork.blended(&self.mix);
        if let Some(bend) = &self.bend {
            bend.drawing(&mut drawing);
        }
        drawing
    }

    /// Before its transform and opacity.
    pub fn drawing(&self) -> Drawing {
        let (mut drawing, highlight) = (self.shapes(), Vec4::from(self.highlight));
        for paint in drawing.shapes.iter_mut().flat_map(|shape| shape.paints_mut()) {
            for stop in &mut paint.stops {
                let tint = stop.tint.take().and_then(|tint| self.tints.get(tint as usize));
                let color = tint
                    .map_or(stop.color, |tint| Vec4::from(*tint) * Vec3::ONE.extend(stop.color.w));
                stop.color = color.lerp(highlight, highlight.w).with_w(color.w);
            }
        }
        drawing
    }
}
