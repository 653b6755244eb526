use crate::report;
use inkfolk::{
    Diagnostic, Folders, Library, Result,
    scene::{Form, Registry, Scene},
    source::{FileKind, check_output, real_path},
};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Convert {
    /// The scene to read
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, whose name says its form
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

#[derive(clap::Args)]
pub struct Cook {
    /// The scene to read, in which every entity has a uuid
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The .scene.bin file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

/// A scene may go back to the file that it came from, but over no other that was read.
fn save(scene: Scene, input: &Path, output: &Path) -> Result<()> {
    if real_path(input) != real_path(output) {
        check_output(output, FileKind::Scene)?;
    }
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let is_binary = matches!(Form::of(output)?, Form::Saved | Form::Cooked);
    let lost =
        scene.id().filter(|id| is_binary && !name.starts_with(&format!("{id}."))).map(|id| {
            Diagnostic::warning(format!(
                "this form holds no `id`, so the scene is no longer `{id}`"
            ))
            .in_file(output.display())
            .help("it goes by its file's name")
        });
    scene.save(output).map(|()| report::tell(lost))
}

impl Convert {
    pub fn run(&self) -> Result<()> {
        if let Err(fault) = Form::of(&self.output) {
            report::bad_usage(&fault.message);
        }
        save(Scene::load(&Registry::default(), &self.input)?, &self.input, &self.output)
    }
}

impl Cook {
    pub fn run(&self, folders: &Folders) -> Result<()> {
        if Form::of(&self.output) != Ok(Form::Cooked) {
            report::bad_usage("a cooked scene's name ends in .scene.bin");
        }
        let (scene, library) =
            (Scene::load(&Registry::default(), &self.input)?, Library::open(folders)?);
        let cooked = scene.cooked(&library);
        report::tell(library.take_warnings());
        save(cooked?, &self.input, &self.output)
    }
}
