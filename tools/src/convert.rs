use crate::report;
use inkfolk::{
    Folders, Library, Result,
    scene::{Form, Registry, Scene},
};
use std::path::PathBuf;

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

impl Convert {
    pub fn run(&self) -> Result<()> {
        if let Err(fault) = Form::of(&self.output) {
            report::bad_usage(&fault.message);
        }
        Scene::load(&Registry::default(), &self.input)?.save(&self.output)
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
        cooked?.save(&self.output)
    }
}
