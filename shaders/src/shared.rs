//! Declares a constant or a struct once, for both Rust and GLSL.

/// A Rust type with a GLSL twin.
pub(crate) trait Glsl {
    const NAME: &str;
    /// Under std430.
    const ALIGNMENT: usize;
}

macro_rules! twins {
    ($($rust:ty => $name:literal, $alignment:literal;)*) => {
        $(impl Glsl for $rust {
            const NAME: &str = $name;
            const ALIGNMENT: usize = $alignment;
        })*
    };
}

twins! {
    u32 => "uint", 4;
    f32 => "float", 4;
    [u32; 2] => "uvec2", 8;
    [f32; 2] => "vec2", 8;
    [u32; 4] => "uvec4", 16;
    [f32; 4] => "vec4", 16;
}

/// The build fails if a struct's offsets or size would differ between the two languages.
macro_rules! shared {
    (
        constants { $($(#[$constant_doc:meta])* $constant:ident = $value:expr;)* }
        $($(#[$doc:meta])* struct $name:ident {
            $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
        })*
    ) => {
        $($(#[$constant_doc])* pub const $constant: u32 = $value;)*

        $(
            $(#[$doc])*
            #[repr(C)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
            pub struct $name {
                $($(#[$field_doc])* pub $field: $type,)*
            }

            const _: () = {
                $(
                    let alignment = <$type as $crate::shared::Glsl>::ALIGNMENT;
                    assert!(std::mem::offset_of!($name, $field).is_multiple_of(alignment));
                    assert!(size_of::<$name>().is_multiple_of(alignment));
                )*
            };
        )*

        /// This module as GLSL, which shaders include as `layout.glsl`.
        pub(crate) fn glsl() -> String {
            let mut text = String::new();
            $(text += &format!("#define {} {}u\n", stringify!($constant), $constant);)*
            $(
                text += &format!("struct {} {{\n", stringify!($name));
                $(
                    let kind = <$type as $crate::shared::Glsl>::NAME;
                    text += &format!("    {kind} {};\n", stringify!($field));
                )*
                text += "};\n";
            )*
            text
        }
    };
}

pub(crate) use shared;
