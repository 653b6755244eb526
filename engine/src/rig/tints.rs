//! A character's colours, as each of its draws takes them.

use super::{
    link::{Draw, NameKey, Swatch},
    recolor::recolor,
};
use crate::{drawing::Color, morph::Mix};
use glam::{Vec4, Vec4Swizzles};
use std::sync::Arc;

impl Swatch {
    /// Its colour in one drawing. With no `color` it stays as drawn.
    fn tint(&self, variant: usize, color: Option<Vec4>) -> Vec4 {
        let drawn = self.drawn[variant.min(self.drawn.len() - 1)];
        match color {
            Some(color) => recolor(drawn, self.base, color.xyz()).extend(color.w),
            None => drawn.extend(1.0),
        }
    }

    /// How many values it has in [`Tints::blended`].
    fn blended_count(&self) -> usize {
        if self.drawn.len() > 1 { self.drawn.len() } else { 0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tints {
    /// The character's colours.
    pub colors: Box<[(NameKey, Color)]>,
    /// Those that a place has for itself, which nothing else changes.
    own_colors: Box<[(usize, NameKey, Color)]>,
    /// One for each swatch of each draw.
    plain: Box<[Color]>,
    /// For each swatch that differs between its part's drawings, its colour in each.
    blended: Box<[Vec4]>,
    /// Where each draw starts in those two, and then where the last ends.
    starts: Box<[[u32; 2]]>,
}

impl std::hash::Hash for Tints {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.colors, &self.plain).hash(state);
    }
}

impl Tints {
    pub fn new(
        draws: &[Arc<Draw>],
        colors: Vec<(NameKey, Color)>,
        own_colors: Vec<(usize, NameKey, Color)>,
    ) -> Self {
        let (mut starts, mut end) = (vec![[0; 2]], [0; 2]);
        for draw in draws {
            end[0] += draw.swatches.len() as u32;
            end[1] += draw.swatches.iter().map(Swatch::blended_count).sum::<usize>() as u32;
            starts.push(end);
        }
        let mut tints = Self {
            colors: colors.into(),
            own_colors: own_colors.into(),
            plain: vec![Color::CLEAR; end[0] as usize].into(),
            blended: vec![Vec4::ZERO; end[1] as usize].into(),
            starts: starts.into(),
        };
        tints.paint(draws, None);
        tints
    }

    pub fn color(&self, name: NameKey) -> Option<Color> {
        self.colors.iter().find(|(own, _)| *own == name).map(|(_, color)| *color)
    }

    fn own_color(&self, place: usize, name: NameKey) -> Option<Color> {
        self.own_colors.iter().find(|own| (own.0, own.1) == (place, name)).map(|own| own.2)
    }

    /// Changes one of the colours that it has.
    pub fn set_color(&mut self, draws: &[Arc<Draw>], name: NameKey, color: Color) {
        for (_, own) in self.colors.iter_mut().filter(|(own, _)| *own == name) {
            *own = color;
        }
        self.paint(draws, Some(name));
    }

    /// Works out the swatches of one colour, or of all.
    fn paint(&mut self, draws: &[Arc<Draw>], only: Option<NameKey>) {
        let (mut plain, mut blended) = (0, 0);
        for draw in draws {
            for swatch in draw.swatches.iter() {
                if only.is_none_or(|name| name == swatch.color) {
                    let color = self
                        .own_color(draw.owner, swatch.color)
                        .or(self.color(swatch.color))
                        .map(Vec4::from);
                    if swatch.blended_count() == 0 {
                        self.plain[plain] = swatch.tint(0, color).into();
                    }
                    for variant in 0..swatch.blended_count() {
                        self.blended[blended + variant] = swatch.tint(variant, color);
                    }
                }
                plain += 1;
                blended += swatch.blended_count();
            }
        }
    }

    /// Adds the tints of the draw with this index. `overrides` are the colours that a clip has changed.
    pub(super) fn write(
        &self,
        (index, draw): (usize, &Draw),
        mix: impl Fn() -> Mix,
        overrides: &[(NameKey, Vec4)],
        out: &mut Vec<Color>,
    ) {
        let ([plain, mut blended], [plain_end, blended_end]) =
            (self.starts[index], self.starts[index + 1]);
        let first = out.len();
        out.extend_from_slice(&self.plain[plain as usize..plain_end as usize]);
        if blended == blended_end && overrides.is_empty() {
            return;
        }
        let mix = mix();
        for (swatch, tint) in draw.swatches.iter().zip(&mut out[first..]) {
            let changed = overrides.iter().find(|(name, _)| *name == swatch.color);
            if let Some((name, color)) = changed
                && self.own_color(draw.owner, *name).is_none()
            {
                *tint = mix.of(|variant| swatch.tint(variant, Some(*color))).into();
            } else if swatch.blended_count() > 0 {
                *tint = mix.of(|variant| self.blended[blended as usize + variant]).into();
            }
            blended += swatch.blended_count() as u32;
        }
    }
}
