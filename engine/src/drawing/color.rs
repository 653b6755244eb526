use crate::diagnostic::Diagnostic;
use glam::Vec4;
use std::{fmt, str::FromStr};

/// Red, green, blue and straight alpha, in sRGB. It parses from any CSS colour.
///
/// ```
/// assert_eq!("teal".parse(), Ok(inkfolk::Color([0, 128, 128, 255])));
/// ```
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// No colour at all.
    pub const CLEAR: Self = Self([0; 4]);
    /// Opaque white.
    pub const WHITE: Self = Self([255; 4]);
}

impl From<Vec4> for Color {
    fn from(color: Vec4) -> Self {
        Self(color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8))
    }
}

impl From<Color> for Vec4 {
    fn from(color: Color) -> Self {
        Self::from_array(color.0.map(f32::from)) / 255.0
    }
}

impl FromStr for Color {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let color = color::parse_color(text.trim()).map_err(|_| {
            Diagnostic::error(format!("`{text}` is not a colour"))
                .help("write a CSS colour, such as \"#aa3311\" or \"teal\"")
        })?;
        Ok(Self(color.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b, a] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")?;
        if a == 255 { Ok(()) } else { write!(f, "{a:02x}") }
    }
}

impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Color {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(|fault: Diagnostic| serde::de::Error::custom(fault.message))
    }
}
