//! The compute shaders of inkfolk: their SPIR-V, and the data layout that they share with the host.
//!
//! This crate is a detail of `inkfolk` and has no stable API.

pub mod layout;
#[cfg(feature = "shaderc")]
pub mod live;
mod shared;
pub mod sources;

/// One compute shader. They are listed in the order that a frame runs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shader {
    /// Blends up to four drawings into a pose.
    Morph,
    /// Measures dashed outlines.
    Measure,
    /// Gives every step its tiles and its final paint.
    Place,
    /// Cuts the edges of fills into tiles.
    Fill,
    /// Expands strokes, and cuts their edges into tiles.
    Stroke,
    /// Carries winding numbers along rows of tiles.
    Wind,
    /// Lists the commands of each tile.
    List,
    /// Paints tiles, with colours or with ids.
    Paint,
    /// Shrinks a region that was drawn magnified into its place.
    Shrink,
}

/// How many times the shaders have been compiled again while the program runs.
pub fn reloads() -> u64 {
    #[cfg(feature = "shaderc")]
    if let Ok(reloaded) = live::RELOADED.lock() {
        return reloaded.0;
    }
    0
}

macro_rules! stems {
    ($($shader:ident => $stem:literal),* $(,)?) => {
        impl Shader {
            /// Every shader.
            pub const ALL: &[Self] = &[$(Self::$shader),*];

            /// The name of its files in `glsl/` and `spirv/`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$shader => $stem),*
                }
            }

            /// Its compiled code.
            pub fn spirv(self) -> std::borrow::Cow<'static, [u8]> {
                #[cfg(feature = "shaderc")]
                if let Some(code) = live::RELOADED.lock().ok().and_then(|reloaded| reloaded.1.get(self as usize).cloned()) {
                    return code.into();
                }
                match self {
                    $(Self::$shader => include_bytes!(concat!("../spirv/", $stem, ".spv")).into()),*
                }
            }
        }
    };
}

stems! {
    Morph => "morph",
    Measure => "measure",
    Place => "place",
    Fill => "fill",
    Stroke => "stroke",
    Wind => "wind",
    List => "list",
    Paint => "paint",
    Shrink => "shrink",
}
