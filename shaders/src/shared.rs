//! Declares a constant or a struct once, for both Rust and GLSL.

/// A Rust type with a GLSL twin.
pub(crate) trait Glsl {
    const NAME: &str;
    /// Its number of words, which under std430 is its alignment too.
    const WORDS: usize;
}

macro_rules! twins {
    ($($rust:ty => $name:literal, $words:literal;)*) => {
        $(impl Glsl for $rust {
            const NAME: &str = $name;
            const WORDS: usize = $words;
        })*
    };
}

twins! {
    u32 => "uint", 1;
    f32 => "float", 1;
    [u32; 2] => "uvec2", 2;
    [f32; 2] => "vec2", 2;
    [u32; 4] => "uvec4", 4;
    [f32; 4] => "vec4", 4;
}

pub(crate) struct Field {
    pub name: &'static str,
    pub kind: &'static str,
    pub words: usize,
}

/// A struct in GLSL. WGSL gives a buffer one type, so one of whole vectors also gets macros that
/// load it from an array of `uvec4`, and store it there.
pub(crate) fn struct_in_glsl(name: &str, fields: &[Field]) -> String {
    let mut text = format!("struct {name} {{\n");
    let (mut unpacked, mut packed) = (Vec::new(), Vec::<Vec<String>>::new());
    let mut word = 0;
    for Field { name, kind, words } in fields {
        text += &format!("    {kind} {name};\n");
        let (bits, member) =
            (format!("v{}.{}", word / 4, &"xyzw"[word % 4..][..*words]), format!("it.{name}"));
        packed.resize(word / 4 + 1, Vec::new());
        if kind.starts_with('u') {
            unpacked.push(bits);
            packed[word / 4].push(member);
        } else {
            unpacked.push(format!("uintBitsToFloat({bits})"));
            packed[word / 4].push(format!("floatBitsToUint({member})"));
        }
        word += words;
    }
    text += "};\n";
    if !word.is_multiple_of(4) {
        return text;
    }
    let each = |item: &dyn Fn(usize) -> String| Vec::from_iter((0..word / 4).map(item)).join(", ");
    let parameters = each(&|index| format!("uvec4 v{index}"));
    let loads = each(&|index| format!("array[(at) + {index}u]"));
    let stores =
        each(&|index| format!("array[(at) + {index}u] = uvec4({})", packed[index].join(", ")));
    text += &format!(
        "{name} unpack_{name}({parameters}) {{ return {name}({}); }}\n",
        unpacked.join(", ")
    );
    text += &format!("#define SIZE_{name} {}u\n", word / 4);
    text += &format!("#define LOAD_{name}(array, at) unpack_{name}({loads})\n");
    text + &format!("#define STORE_{name}(array, at, it) ({stores})\n")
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
                    let alignment = 4 * <$type as $crate::shared::Glsl>::WORDS;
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
                let fields = [$($crate::shared::Field {
                    name: stringify!($field),
                    kind: <$type as $crate::shared::Glsl>::NAME,
                    words: <$type as $crate::shared::Glsl>::WORDS,
                }),*];
                text += &$crate::shared::struct_in_glsl(stringify!($name), &fields);
            )*
            text
        }
    };
}

pub(crate) use shared;
