//! Pixels in memory.

use crate::{
    diagnostic::{Diagnostic, Result},
    drawing::Color,
    source::write_atomically,
};
use glam::UVec2;
use std::path::Path;

/// Rows of sRGB pixels with straight alpha, from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Its width and height.
    pub size: UVec2,
    /// Red, green, blue and alpha.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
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
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()));
        written
            .map_err(|error| Diagnostic::error(format!("cannot encode the picture: {error}")))?;
        Ok(bytes)
    }

    /// Writes a PNG file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path.as_ref(), &self.to_png()?)
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Picture({}x{})", self.size.x, self.size.y)
    }
}
