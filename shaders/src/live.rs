//! Compiling the GLSL, and swapping it in while a program runs.

use crate::{Shader, sources};
use std::{
    collections::BTreeMap,
    error::Error,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

/// How many times the shaders have been reloaded, and the code of each of [`Shader::ALL`].
pub(crate) static RELOADED: Mutex<(u64, Vec<Vec<u8>>)> = Mutex::new((0, Vec::new()));

/// The folder of the GLSL that this crate was built from.
pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("glsl")
}

/// The SPIR-V of each of [`Shader::ALL`].
pub fn compile(sources: &BTreeMap<String, String>) -> Result<Vec<Vec<u8>>, Box<dyn Error>> {
    let compiler = shaderc::Compiler::new()?;
    let code = |shader: &Shader| {
        let mut options = shaderc::CompileOptions::new()?;
        options.set_target_env(shaderc::TargetEnv::Vulkan, shaderc::EnvVersion::Vulkan1_1 as u32);
        options.set_optimization_level(shaderc::OptimizationLevel::Performance);
        options.set_warnings_as_errors();
        options.set_include_callback(|name, _, _, _| {
            let content = sources.get(name).ok_or("no such file in glsl/")?.clone();
            Ok(shaderc::ResolvedInclude { resolved_name: name.to_owned(), content })
        });
        for name in shader.name().split('-').skip(1) {
            options.add_macro_definition(&format!("WITH_{}", name.to_uppercase()), None);
        }
        let file = format!("{}.comp", shader.pass());
        let source = sources.get(&file).ok_or_else(|| format!("{file} is missing"))?;
        let code = compiler.compile_into_spirv(
            source,
            shaderc::ShaderKind::Compute,
            &file,
            "main",
            Some(&options),
        )?;
        Ok(code.as_binary_u8().to_vec())
    };
    Shader::ALL.iter().map(code).collect()
}

/// Compiles the GLSL as it now is. If that fails, the shaders stay as they were.
pub fn reload() -> Result<(), Box<dyn Error>> {
    let code = compile(&sources::read(Path::new(env!("CARGO_MANIFEST_DIR")))?)?;
    let mut reloaded = RELOADED.lock().unwrap_or_else(PoisonError::into_inner);
    *reloaded = (reloaded.0 + 1, code);
    Ok(())
}
