//! Compiles `glsl/` into `spirv/`.

use inkfolk_shaders::{Shader, sources};
use std::{error::Error, fs, path::Path, process::ExitCode};

fn compile() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = sources::read(root)?;
    let out = root.join("spirv");
    for (shader, code) in Shader::ALL.iter().zip(inkfolk_shaders::live::compile(&sources)?) {
        fs::write(out.join(format!("{}.spv", shader.name())), code)?;
    }
    fs::write(out.join(sources::FINGERPRINT_FILE), sources::fingerprint(&sources) + "\n")?;
    Ok(())
}

fn main() -> ExitCode {
    match compile() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
