//! Pixels in memory.

use crate::{
    diagnostic::{Diagnostic, Result},
    drawing::Color,
    source::{Entry, FileKind, save_document},
};
use glam::UVec2;
use std::path::Path;

/// Rows of sRGB pixels with straight alpha, from the top.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Picture {
    /// Its width and height.
    pub size: UVec2,
    /// Red, green, blue and alpha.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// The most pixels that a picture has along a side.
    pub const LONGEST_SIDE: u32 = 32_768;

    /// One with nothing in it.
    pub fn clear(size: UVec2) -> Self {
        Self { size, pixels: vec![[0; 4]; size.x as usize * size.y as usize] }
    }

    /// Takes the pixels of a rectangle of another.
    ///
    /// # Panics
    /// If it does not lie within both.
    pub fn copy(&mut self, other: &Self, from: UVec2, size: UVec2, to: UVec2) {
        assert!((from + size).cmple(other.size).all() && (to + size).cmple(self.size).all());
        let row = |width: u32, corner: UVec2, y: u32| {
            let start = (corner.y + y) as usize * width as usize + corner.x as usize;
            start..start + size.x as usize
        };
        (0..size.y).for_each(|y| {
            self.pixels[row(self.size.x, to, y)]
                .copy_from_slice(&other.pixels[row(other.size.x, from, y)])
        });
    }

    /// Reads a PNG file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let entry = Entry::on_disk(path.as_ref());
        let unreadable = |error: png::DecodingError| {
            Diagnostic::error(format!("cannot read this PNG: {error}")).in_file(&entry)
        };
        let mut decoder = png::Decoder::new(std::io::Cursor::new(entry.read()?));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let length = reader.output_buffer_size().filter(|length| *length <= 1 << 30);
        let mut bytes =
            vec![0; length.ok_or_else(|| unreadable(png::DecodingError::LimitsExceeded))?];
        let info = reader.next_frame(&mut bytes).map_err(unreadable)?;
        let pixels = match info.color_type {
            png::ColorType::GrayscaleAlpha => {
                bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            _ => bytes.as_chunks().0.to_vec(),
        };
        Ok(Self { size: UVec2::new(info.width, info.height), pixels })
    }

    pub(crate) fn encoder(bytes: &mut Vec<u8>, size: UVec2) -> png::Encoder<'static, &mut Vec<u8>> {
        let mut encoder = png::Encoder::new(bytes, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder
    }

    /// The pixel in column `x` of row `y`.
    ///
    /// # Panics
    /// If that is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        assert!(x < self.size.x, "column {x} is outside the picture");
        Color(self.pixels[y as usize * self.size.x as usize + x as usize])
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let written = Self::encoder(&mut bytes, self.size)
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()));
        written
            .map_err(|error| Diagnostic::error(format!("cannot encode the picture: {error}")))?;
        Ok(bytes)
    }

    /// Writes a PNG file, atomically. A file of another kind is not overwritten.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save_document(path.as_ref(), FileKind::Png, &self.to_png()?)
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Picture({}x{})", self.size.x, self.size.y)
    }
}
