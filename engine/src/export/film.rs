//! GIF and animated PNG.

use super::Reel;
use crate::{
    diagnostic::{Diagnostic, Result},
    picture::Picture,
    render::Canvas,
};
use rustc_hash::FxHashMap;

fn unencodable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot encode the film: {error}"))
}

/// Browsers play a frame of 10 ms or less as one of 100. A GIF counts hundredths of a second.
const SHORTEST_GIF_FRAME: f64 = 0.02;
const SHORTEST_APNG_FRAME: f64 = 0.011;

/// The palette's entry for a clear pixel.
const CLEAR: u8 = 0;

/// A palette and each pixel's entry. The commonest colours come first, so flat fills stay exact,
/// where a quantiser made for photographs shifts them from frame to frame.
fn indexed(picture: &Picture) -> (Vec<[u8; 3]>, Vec<u8>) {
    let opaque =
        |[red, green, blue, alpha]: &[u8; 4]| (*alpha >= 128).then_some([*red, *green, *blue]);
    let runs = || picture.pixels.chunk_by(|a, b| a == b);
    let mut counts = FxHashMap::<[u8; 3], usize>::default();
    for run in runs() {
        opaque(&run[0])
            .into_iter()
            .for_each(|color| *counts.entry(color).or_default() += run.len());
    }
    let mut colors = Vec::from_iter(counts.keys().copied());
    colors.sort_by_cached_key(|color| (std::cmp::Reverse(counts[color]), *color));
    let distance = |a: &[u8; 3], b: &[u8; 3]| {
        (0..3).map(|at| u32::from(a[at].abs_diff(b[at])).pow(2)).sum::<u32>()
    };
    let palette_within = |tolerance: u32| {
        let mut palette = vec![[0; 3]];
        for color in &colors {
            if palette[1..].iter().all(|chosen| distance(chosen, color) > tolerance) {
                palette.push(*color);
                u8::try_from(palette.len() - 1).ok()?;
            }
        }
        Some(palette)
    };
    let palette = (0..20).find_map(|step| palette_within((1 << step) - 1)).unwrap_or_default();
    let nearest = |color: &[u8; 3]| {
        (1..palette.len())
            .min_by_key(|at| distance(&palette[*at], color))
            .map_or(CLEAR, |at| at as u8)
    };
    let entries = FxHashMap::from_iter(colors.iter().map(|color| (*color, nearest(color))));
    let indices = runs()
        .flat_map(|run| {
            std::iter::repeat_n(opaque(&run[0]).map_or(CLEAR, |color| entries[&color]), run.len())
        })
        .collect();
    (palette, indices)
}

impl Reel {
    fn loops(&self) -> bool {
        self.takes.iter().all(|take| take.loops)
    }

    /// The bytes of a GIF, whose pixels are either clear or opaque. `progress` is called for each frame.
    ///
    /// A film lasts as long as its clips, in evenly spaced frames. So it may have other frames than a
    /// sheet, and no more than 50 a second.
    pub fn to_gif(&self, canvas: &mut Canvas, progress: &mut dyn FnMut()) -> Result<Vec<u8>> {
        self.as_film(SHORTEST_GIF_FRAME)?.encode_gif(canvas, progress)
    }

    /// The same as an animated PNG, with up to 90 frames a second.
    pub fn to_apng(&self, canvas: &mut Canvas, progress: &mut dyn FnMut()) -> Result<Vec<u8>> {
        self.as_film(SHORTEST_APNG_FRAME)?.encode_apng(canvas, progress)
    }

    fn encode_gif(&self, canvas: &mut Canvas, progress: &mut dyn FnMut()) -> Result<Vec<u8>> {
        let [width, height] = self.size.to_array().map(|side| side.min(u16::MAX.into()) as u16);
        let frames = self.draw(canvas, progress, |picture| {
            let (palette, indices) = indexed(&picture);
            let mut frame = gif::Frame::from_palette_pixels(
                width,
                height,
                indices,
                palette.as_flattened(),
                Some(CLEAR),
            );
            frame.make_lzw_pre_encoded();
            frame
        })?;
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(unencodable)?;
        if self.loops() {
            encoder.set_repeat(gif::Repeat::Infinite).map_err(unencodable)?;
        }
        for (index, frame) in frames.into_iter().enumerate() {
            let delay = self.duration(index, 100.0).clamp(2, u16::MAX.into()) as u16;
            encoder
                .write_lzw_pre_encoded_frame(&gif::Frame {
                    delay,
                    dispose: gif::DisposalMethod::Background,
                    ..frame
                })
                .map_err(unencodable)?;
        }
        encoder.into_inner().map_err(unencodable)
    }

    fn encode_apng(&self, canvas: &mut Canvas, progress: &mut dyn FnMut()) -> Result<Vec<u8>> {
        let (pictures, mut bytes) = (self.draw(canvas, progress, |picture| picture)?, Vec::new());
        let mut encoder = Picture::encoder(&mut bytes, self.size);
        encoder
            .set_animated(pictures.len() as u32, u32::from(!self.loops()))
            .map_err(unencodable)?;
        let mut writer = encoder.write_header().map_err(unencodable)?;
        for (index, picture) in pictures.into_iter().enumerate() {
            let (delay, per_second) = match u16::try_from(self.duration(index, 1000.0)) {
                Ok(milliseconds) => (milliseconds, 1000),
                Err(_) => (self.duration(index, 100.0).min(u16::MAX.into()) as u16, 100),
            };
            writer.set_frame_delay(delay, per_second).map_err(unencodable)?;
            writer.write_image_data(picture.pixels.as_flattened()).map_err(unencodable)?;
        }
        writer.finish().map_err(unencodable).map(|()| bytes)
    }
}
