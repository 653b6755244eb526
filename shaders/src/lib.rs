//! The compute shaders of inkfolk: their SPIR-V, and the data layout that they share with the host.
//!
//! This crate is a detail of `inkfolk` and has no stable API.

pub mod layout;
#[cfg(feature = "shaderc")]
pub mod live;
mod shared;
pub mod sources;

/// How many times the shaders have been compiled again while the program runs.
pub fn reloads() -> u64 {
    #[cfg(feature = "shaderc")]
    if let Ok(reloaded) = live::RELOADED.lock() {
        return reloaded.0;
    }
    0
}

macro_rules! shaders {
    ($($(#[$doc:meta])* $shader:ident => $name:literal,)*) => {
        /// One compute shader, in one of its forms. They are listed in the order that a frame runs them.
        ///
        /// Each form is compiled by itself. Drivers differ in what they make of specialisation constants.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Shader {
            $($(#[$doc])* $shader,)*
        }

        impl Shader {
            /// Every shader.
            pub const ALL: &[Self] = &[$(Self::$shader),*];

            /// The name of its file in `spirv/`: its pass, and then each `WITH_` macro that is defined for it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$shader => $name),*
                }
            }

            /// Its compiled code.
            pub fn spirv(self) -> std::borrow::Cow<'static, [u8]> {
                #[cfg(feature = "shaderc")]
                if let Some(code) = live::RELOADED.lock().ok().and_then(|reloaded| reloaded.1.get(self as usize).cloned()) {
                    return code.into();
                }
                match self {
                    $(Self::$shader => include_bytes!(concat!("../spirv/", $name, ".spv")).into()),*
                }
            }
        }
    };
}

shaders! {
    /// Makes a record for each draw of each figure.
    Expand => "expand",
    /// Copies the target's pixels to where painters can read them.
    Fetch => "fetch",
    /// Blends drawings into a pose.
    Morph => "morph",
    /// The same, and bends it.
    MorphBends => "morph-bends",
    /// Takes small steps from their meshes to their tiles, all at once.
    Trace => "trace",
    /// The same, and bends them.
    TraceBends => "trace-bends",
    /// Measures dashed outlines.
    Measure => "measure",
    /// Gives every other step its tiles and its final paint.
    Place => "place",
    /// The same, where there are gradients.
    PlaceGradients => "place-gradients",
    /// Cuts the edges of fills into tiles.
    Fill => "fill",
    /// Expands strokes, and cuts their edges into tiles.
    Stroke => "stroke",
    /// The same, where there are dashes.
    StrokeDashes => "stroke-dashes",
    /// Carries winding numbers along rows of tiles.
    Wind => "wind",
    /// Lists the commands of each tile.
    List => "list",
    /// [`layout::PAINTER_PLAIN`], with 8 samples a pixel.
    Paint => "paint",
    /// [`layout::PAINTER_GRADIENTS`].
    PaintGradients => "paint-gradients",
    /// [`layout::PAINTER_LAYERS`].
    PaintLayers => "paint-layers",
    /// [`layout::PAINTER_ALL`].
    PaintAll => "paint-all",
    /// This and the next three are the same with 16 samples.
    Paint16 => "paint-16",
    /// See [`Self::Paint16`].
    Paint16Gradients => "paint-16-gradients",
    /// See [`Self::Paint16`].
    Paint16Layers => "paint-16-layers",
    /// See [`Self::Paint16`].
    Paint16All => "paint-16-all",
    /// Paints ids in place of colours, for the plain painter.
    PaintIds => "paint-ids",
    /// The same for the painter of gradients.
    PaintIdsGradients => "paint-ids-gradients",
    /// The same for the other two.
    PaintIdsAll => "paint-ids-all",
    /// Shrinks a region that was drawn magnified into its place.
    Shrink => "shrink",
}

impl Shader {
    /// The name of its pass, and of its file in `glsl/`.
    pub fn pass(self) -> &'static str {
        self.name().split('-').next().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn every_shader_is_valid_as_wgsl_with_no_optional_feature() {
        for shader in Shader::ALL {
            let name = shader.name();
            let validate = |module| {
                let mut validator =
                    Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32);
                validator
                    .validate(module)
                    .unwrap_or_else(|error| panic!("{name}: {:?}", error.as_inner()))
            };
            let module = naga::front::spv::parse_u8_slice(&shader.spirv(), &Default::default())
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            let text = naga::back::wgsl::write_string(
                &module,
                &validate(&module),
                naga::back::wgsl::WriterFlags::empty(),
            )
            .unwrap();
            let again = naga::front::wgsl::parse_str(&text)
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            validate(&again);
            let bindings = Vec::from_iter(
                module.global_variables.iter().filter_map(|(_, variable)| variable.binding),
            );
            let distinct = std::collections::BTreeSet::from_iter(&bindings);
            assert_eq!(bindings.len(), distinct.len(), "{name} declares a buffer twice");
        }
    }
}
