//! Compiles `glsl/` into `spirv/`.

use inkfolk_shaders::{Shader, sources};
use std::{error::Error, fs, path::Path, process::ExitCode};

fn compile() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = sources::read(root)?;
    let compiler = shaderc::Compiler::new()?;
    let mut options = shaderc::CompileOptions::new()?;
    options.set_target_env(shaderc::TargetEnv::Vulkan, shaderc::EnvVersion::Vulkan1_1 as u32);
    options.set_optimization_level(shaderc::OptimizationLevel::Performance);
    options.set_warnings_as_errors();
    options.set_include_callback(|name, _, _, _| {
        let content = sources.get(name).ok_or("no such file in glsl/")?.clone();
        Ok(shaderc::ResolvedInclude { resolved_name: name.to_owned(), content })
    });
    let out = root.join("spirv");
    for shader in Shader::ALL {
        let file = format!("{}.comp", shader.name());
        let kind = shaderc::ShaderKind::Compute;
        let code =
            compiler.compile_into_spirv(&sources[&file], kind, &file, "main", Some(&options))?;
        fs::write(out.join(format!("{}.spv", shader.name())), code.as_binary_u8())?;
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
