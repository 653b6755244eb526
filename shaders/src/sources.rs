//! The GLSL on disk, for compiling it and for noticing that the SPIR-V is stale.

use std::{collections::BTreeMap, fs, hash::Hasher, io, path::Path};

/// The file in `spirv/` that holds the [`fingerprint`] of what it was compiled from.
pub const FINGERPRINT_FILE: &str = "sources.hash";

/// Every source file by name, with the generated `layout.glsl`. `root` is this crate's folder.
pub fn read(root: &Path) -> io::Result<BTreeMap<String, String>> {
    let mut sources = BTreeMap::from([("layout.glsl".to_owned(), crate::layout::glsl())]);
    for entry in fs::read_dir(root.join("glsl"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".glsl") || name.ends_with(".comp") {
            sources.insert(name, fs::read_to_string(entry.path())?);
        }
    }
    Ok(sources)
}

/// A hash of the sources that does not depend on their line endings.
pub fn fingerprint(sources: &BTreeMap<String, String>) -> String {
    let mut hasher = twox_hash::XxHash64::default();
    for (name, text) in sources {
        for line in [name.as_str()].into_iter().chain(text.lines()) {
            hasher.write(line.as_bytes());
            hasher.write(b"\n");
        }
    }
    format!("{:016x}", hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spirv_was_compiled_from_todays_sources() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let compiled = fs::read_to_string(root.join("spirv").join(FINGERPRINT_FILE)).unwrap();
        assert_eq!(
            compiled.trim(),
            fingerprint(&read(root).unwrap()),
            "run `cargo run -p inkfolk-shaders --features shaderc`"
        );
    }
}
