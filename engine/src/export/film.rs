//! GIF and animated PNG.

use super::Reel;
use crate::{
    diagnostic::{Diagnostic, Result},
    picture::Picture,
    render::Canvas,
};

fn unencodable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot encode the film: {error}"))
}

impl Reel {
    fn loops(&self) -> bool {
        self.takes.iter().all(|take| take.loops)
    }

    /// The bytes of a GIF, whose pixels are either clear or opaque. `progress` is called for each frame.
    pub fn to_gif(&self, canvas: &mut Canvas, progress: &mut dyn FnMut()) -> Result<Vec<u8>> {
        let [width, height] = self.size.to_array().map(|side| side.min(u16::MAX.into()) as u16);
        let frames = self.draw(canvas, progress, |mut picture| {
            picture
                .pixels
                .iter_mut()
                .filter(|pixel| pixel[3] < 128)
                .for_each(|pixel| *pixel = [0; 4]);
            let mut frame =
                gif::Frame::from_rgba_speed(width, height, picture.pixels.as_flattened_mut(), 10);
            frame.make_lzw_pre_encoded();
            frame
        })?;
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(unencodable)?;
        if self.loops() {
            encoder.set_repeat(gif::Repeat::Infinite).map_err(unencodable)?;
        }
        for (index, frame) in frames.into_iter().enumerate() {
            // Browsers play a delay of one hundredth as ten.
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

    /// The bytes of an animated PNG. `progress` is called for each frame.
    pub fn to_apng(&self, canvas: &mut Canvas, progress: &mut dyn FnMut()) -> Result<Vec<u8>> {
        let (pictures, mut bytes) = (self.draw(canvas, progress, |picture| picture)?, Vec::new());
        let mut encoder = Picture::encoder(&mut bytes, self.size);
        encoder
            .set_animated(pictures.len() as u32, u32::from(!self.loops()))
            .map_err(unencodable)?;
        let mut writer = encoder.write_header().map_err(unencodable)?;
        for (index, picture) in pictures.into_iter().enumerate() {
            writer
                .set_frame_delay(self.duration(index, 1000.0).min(u16::MAX.into()) as u16, 1000)
                .map_err(unencodable)?;
            writer.write_image_data(picture.pixels.as_flattened()).map_err(unencodable)?;
        }
        writer.finish().map_err(unencodable).map(|()| bytes)
    }
}
