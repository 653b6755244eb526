//! Comparing pictures in a way that allows for other antialiasing, but not for a missing line.

use crate::{drawing::Color, picture::Picture};
use glam::{IVec2, UVec2, Vec4};
use rayon::prelude::*;

/// In levels of 255, after blurring. A few pixels may be this far out, and none as far as the second.
const SLIGHT: f32 = 5.0;
const GROSS: f32 = 34.0;
/// Antialiasing changes edges alone, so in a flat area of this many pixels even a slight error counts.
const FLAT_PIXELS: usize = 16;

/// How two pictures differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// In a few words.
    pub summary: String,
    /// The expected picture, pale, with the differences in red.
    pub picture: Picture,
}

/// Premultiplied, in levels of 255, and blurred over three by three pixels; and whether those are all alike.
fn softened(picture: &Picture, index: usize) -> (Vec4, bool) {
    let size = picture.size.as_ivec2();
    let middle = IVec2::new((index % size.x as usize) as i32, (index / size.x as usize) as i32);
    let near: [Vec4; 9] = std::array::from_fn(|near| {
        let UVec2 { x, y } = (middle + IVec2::new(near as i32 % 3 - 1, near as i32 / 3 - 1))
            .clamp(IVec2::ZERO, size - 1)
            .as_uvec2();
        let color = Vec4::from(picture.pixel(x, y));
        (color * color.w).with_w(color.w) * 255.0
    });
    (near.iter().sum::<Vec4>() / 9.0, near.iter().all(|color| *color == near[0]))
}

impl Difference {
    /// Nothing if they are alike. An edge that is a third of a pixel out passes. A lost line of
    /// half a pixel, or a tone that is a few levels out over any area, does not.
    pub fn between(actual: &Picture, expected: &Picture) -> Option<Self> {
        if actual.size != expected.size {
            return Some(Self {
                summary: format!("its size is {}, not {}", actual.size, expected.size),
                picture: actual.clone(),
            });
        }
        let error = |index: usize| {
            let [(own, is_flat), (other, was_flat)] =
                [actual, expected].map(|picture| softened(picture, index));
            ((own - other).abs().max_element(), is_flat && was_flat)
        };
        let errors: Vec<(f32, bool)> =
            (0..actual.pixels.len()).into_par_iter().map(error).collect();
        let (worst, (error, _)) =
            errors.iter().enumerate().max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        let off = || errors.iter().filter(|(error, _)| *error > SLIGHT);
        let is_wrong = *error > GROSS
            || off().count() * 20 > errors.len()
            || off().filter(|(_, is_flat)| *is_flat).count() >= FLAT_PIXELS;
        is_wrong.then(|| {
            let (x, y) = (worst % actual.size.x as usize, worst / actual.size.x as usize);
            let mark = |(pixel, (error, _)): (&[u8; 4], &(f32, bool))| {
                let pale = Vec4::ONE
                    .lerp(Vec4::from(Color(*pixel)).with_w(1.0), f32::from(pixel[3]) / 255.0 * 0.2);
                Color::from(pale.lerp(
                    Vec4::new(0.9, 0.0, 0.1, 1.0),
                    if *error > SLIGHT { (error / GROSS).clamp(0.4, 1.0) } else { 0.0 },
                ))
                .0
            };
            Self {
                summary: format!(
                    "{} pixels are off, the worst by {error:.0} at {x}, {y}",
                    off().count()
                ),
                picture: Picture {
                    size: actual.size,
                    pixels: expected.pixels.iter().zip(&errors).map(mark).collect(),
                },
            }
        })
    }
}
