//! The values of paints, pens and dashes.

use super::{outlines::Variants, values::Values};
use crate::{
    drawing::{LONGEST_MITER, Paint, Spread, Stop},
    morph::matched,
};
use glam::{Mat2, Vec2, Vec3, Vec4};
use inkfolk_shaders::layout::*;

/// Dashes closer than this many pixels are drawn as a line of the same weight.
const FINEST_DASHES: f32 = 0.5;

#[derive(Default)]
pub(super) struct Paints {
    /// The `vec4`s that the pens and gradients so far take once placed.
    pub placed_size: u32,
}

pub(super) fn symmetric(matrix: Mat2) -> Vec3 {
    Vec3::new(matrix.x_axis.x, matrix.x_axis.y, matrix.y_axis.y)
}

pub(super) fn tint(stop: &Stop) -> u32 {
    stop.tint.map_or(0, |tint| tint + 1)
}

impl Paints {
    /// Sets a step's colour, and adds its gradient if it has one. `fade` scales each variant's alpha,
    /// and `weights` its colours.
    pub fn add<'a>(
        &mut self,
        step: &mut Step,
        style: &Paint,
        paint: impl Fn(usize) -> &'a Paint,
        fade: impl Fn(usize) -> f32,
        weights: Option<&[f32]>,
        values: &mut Values,
    ) {
        step.extra = self.placed_size;
        self.placed_size += u32::from(step.flags & STROKED != 0);
        let color = |variant: usize, stop: usize| {
            let weight = weights.map_or(1.0, |weights| weights[variant]);
            paint(variant).stops[stop].color * Vec3::splat(weight).extend(1.0)
        };
        let Some(kind) = style.gradient else {
            values.set(step.values + 1, |variant| {
                color(variant, 0) * Vec3::ONE.extend(fade(variant))
            });
            step.paint = tint(&style.stops[0]);
            return;
        };
        values.set(step.values + 1, |variant| Vec3::ONE.extend(fade(variant)));
        let spread = match kind.spread {
            Spread::Pad => SPREAD_PAD,
            Spread::Reflect => SPREAD_REFLECT,
            Spread::Repeat => SPREAD_REPEAT,
        };
        step.flags |= GRADIENT | if kind.radial { RADIAL } else { 0 } | spread << MODE_SHIFT;

        self.placed_size += 3 + 2 * style.stops.len() as u32;

        let gradient = |variant: usize| matched(&paint(variant).gradient);
        step.paint = values.push_bending(VALUE_POINTS, |variant| {
            Vec4::from((gradient(variant).start, gradient(variant).end))
        });
        values.push(|variant| {
            symmetric(gradient(variant).axes).extend(gradient(variant).inner_radius)
        });
        values.push(|_| Vec4::X * style.stops.len() as f32);
        for (index, stop) in style.stops.iter().enumerate() {
            let tint = tint(stop) as f32;
            values.push(|variant| color(variant, index));
            values.push(|variant| Vec4::new(paint(variant).stops[index].offset, tint, 0.0, 0.0));
        }
    }
}

/// A stroke's pen and dashes at one size.
pub(super) struct Pen<'a> {
    pub shape: Variants<'a>,
    pub pixel: f32,
}

impl Pen<'_> {
    fn dashes(&self, variant: usize) -> &[Vec2] {
        self.shape.stroke(variant).dashes.as_ref().map_or(&[], |dashes| &dashes.lengths)
    }

    /// The ink and the gaps in one period.
    fn period(&self, variant: usize) -> Vec2 {
        self.dashes(variant).iter().sum()
    }

    /// The mean distance between dashes, where they can be told apart.
    fn spacing(&self, variant: usize) -> Option<f32> {
        let spacing = self.period(variant).element_sum() / self.dashes(variant).len() as f32;
        (spacing >= FINEST_DASHES * self.pixel).then_some(spacing)
    }

    pub fn closest_spacing(&self) -> Option<f32> {
        (0..self.shape.all.len()).filter_map(|variant| self.spacing(variant)).reduce(f32::min)
    }

    /// The share of the line that dashes too fine to draw would cover.
    pub fn fade(&self, variant: usize) -> f32 {
        let (stroke, period) = (self.shape.stroke(variant), self.period(variant));
        let caps = stroke.cap.length() * stroke.width * self.dashes(variant).len() as f32;
        if period == Vec2::ZERO || self.spacing(variant).is_some() {
            1.0
        } else {
            ((period.x + caps) / period.element_sum()).min(1.0)
        }
    }

    pub fn add(&self, values: &mut Values) {
        let stroke = |variant: usize| self.shape.stroke(variant);
        values.push(|variant| symmetric(stroke(variant).pen).extend(stroke(variant).width * 0.5));
        values.push(|variant| {
            let offset = stroke(variant).dashes.as_ref().map_or(0.0, |dashes| dashes.offset);
            let is_dashed = self
                .spacing(variant)
                .and(stroke(variant).dashes.as_ref())
                .is_some_and(|dashes| !dashes.is_solid);
            Vec4::new(
                stroke(variant).miter_limit.min(LONGEST_MITER),
                offset,
                self.period(variant).element_sum(),
                is_dashed.into(),
            )
        });
        let count = self.closest_spacing().map_or(0, |_| self.dashes(0).len());
        for index in 0..count {
            values.push(|variant| {
                let start = self.dashes(variant)[..index].iter().sum::<Vec2>().element_sum();
                Vec4::new(start, start + self.dashes(variant)[index].x, count as f32, 0.0)
            });
        }
    }
}
