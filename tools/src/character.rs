use crate::report;
use inkfolk::{Character, Folders, Library, Result};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Makes a random character. The same seed and catalog always give the same one
    Random {
        /// Its race
        #[arg(long, value_name = "ID")]
        race: String,
        /// Any whole number
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(&self, folders: &Folders) -> Result<()> {
        let Self::Random { race, seed, output } = self;
        let library = Library::open(folders)?;
        let character = Character::random(&library, race, *seed);
        report::tell(library.take_warnings());
        match output {
            Some(path) => character?.save(path),
            None => report::print(&character?.to_yaml()?),
        }
    }
}
