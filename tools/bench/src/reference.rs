//! The picture that `edge_error` is measured against: resvg's, at 8 by 8 times the size.

use crate::scene::{Actor, BACKGROUND, SIZE, Scene};
use inkfolk::{Color, Picture, glam::Vec4, svg::Writer};
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};

const FACTOR: u32 = 8;
const BAND: u32 = 135;

/// For each pixel, its colour from 0 to 255 over the background, if it holds any art.
pub struct Reference(Vec<Option<Vec4>>);

fn draw(text: &str, top: u32, pixmap: &mut tiny_skia::Pixmap) -> Option<()> {
    let tree = usvg::Tree::from_str(text, &Default::default(), &Default::default()).ok()?;
    let view = tiny_skia::Transform::from_scale(FACTOR as f32, FACTOR as f32)
        .pre_translate(0.0, -(top as f32));
    resvg::render(&tree, view, &mut pixmap.as_mut());
    Some(())
}

fn text_of(scene: &Scene, actor: &Actor, frame: u32) -> String {
    let (weight, transform) = actor.pose(frame);
    let mut writer =
        Writer::new(inkfolk::Rect::new(Default::default(), SIZE.as_vec2()), SIZE, Color::CLEAR);
    writer.add(&scene.figures[actor.figure].at(weight), transform, 1.0);
    writer.finish()
}

/// `texts` are the SVG files that reach into the band, back to front.
fn band(mut texts: impl Iterator<Item = String>, top: u32) -> Option<Vec<Option<Vec4>>> {
    let mut pixmap = tiny_skia::Pixmap::new(SIZE.x * FACTOR, BAND * FACTOR)?;
    texts.try_for_each(|text| draw(&text, top, &mut pixmap))?;
    let samples = pixmap.data().as_chunks::<4>().0;
    let pixel = |index: u32| {
        let corner = (index / SIZE.x * SIZE.x * FACTOR + index % SIZE.x) * FACTOR;
        let block = (0..FACTOR).flat_map(|row| {
            &samples[(corner + row * SIZE.x * FACTOR) as usize..][..FACTOR as usize]
        });
        let mean =
            block.map(|sample| Vec4::from(Color(*sample))).sum::<Vec4>() / (FACTOR * FACTOR) as f32;
        (mean.w > 0.0).then(|| (mean + Vec4::from(BACKGROUND) * (1.0 - mean.w)) * 255.0)
    };
    Some((0..SIZE.x * BAND).map(pixel).collect())
}

impl Reference {
    fn of_bands(band: impl Fn(u32) -> Option<Vec<Option<Vec4>>> + Sync) -> Option<Self> {
        let bands: Option<Vec<_>> =
            (0..SIZE.y / BAND).into_par_iter().map(|index| band(index * BAND)).collect();
        Some(Self(bands?.concat()))
    }

    pub fn new(scene: &Scene, frame: u32) -> Option<Self> {
        Self::of_bands(|top| {
            band(
                scene
                    .actors_in(top..top + BAND)
                    .into_iter()
                    .map(|actor| text_of(scene, actor, frame)),
                top,
            )
        })
    }

    /// From the engine's own export, a character at a time.
    pub fn of_frame(frame: &inkfolk::Frame) -> Option<Self> {
        let mut alone = inkfolk::Frame { background: Color::CLEAR, ..frame.clone() };
        let characters =
            frame.instances.chunk_by(|a, b| a.tag >> 32 == b.tag >> 32).map(|instances| {
                alone.instances = instances.iter().cloned().collect();
                (alone.bounds(), alone.to_svg(SIZE))
            });
        let characters: Vec<_> = characters.collect();
        let reaches = |bounds: &inkfolk::Rect, top: u32| {
            bounds.max.y >= top as f32 && bounds.min.y <= (top + BAND) as f32
        };
        Self::of_bands(|top| {
            band(
                characters
                    .iter()
                    .filter(|(bounds, _)| reaches(bounds, top))
                    .map(|(_, text)| text.clone()),
                top,
            )
        })
    }

    /// The mean error of red, green and blue over the pixels that hold art, in levels of 255.
    pub fn error(&self, picture: &Picture) -> f64 {
        let errors =
            self.0.iter().zip(&picture.pixels).filter_map(|(expected, pixel)| {
                Some((*expected)? - Vec4::from(Color(*pixel)) * 255.0)
            });
        let (sum, count) = errors.fold((0.0, 0.0), |(sum, count), error| {
            (sum + f64::from(error.truncate().abs().element_sum()), count + 3.0)
        });
        sum / count
    }
}
