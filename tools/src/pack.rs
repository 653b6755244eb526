use crate::report;
use inkfolk::{
    Diagnostic, Folders, Result, diagnostic::Severity, scene::Registry, source::write_atomically,
};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Pack {
    /// A mod, which has a manifest.yaml, or an asset folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The .zip file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Pack {
    pub fn run(&self, mut folders: Folders) -> Result<()> {
        if !self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            report::bad_usage("the archive's name must end in .zip");
        }
        let has = |names: &[&str]| {
            let mut entries = self.folder.read_dir().into_iter().flatten().flatten();
            entries
                .any(|entry| names.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)))
        };
        if has(&["manifest.yaml", "manifest.yml"]) {
            // The mods that it requires may lie beside it.
            let beside =
                self.folder.parent().filter(|parent| parent.ends_with("mods")).map(Path::to_owned);
            folders.mods.splice(..0, [self.folder.clone()].into_iter().chain(beside));
        } else if has(&["Parts", "Races"]) {
            folders = Folders { assets: Some(self.folder.clone()), mods: Vec::new() };
        } else {
            return Err(Diagnostic::error("this is neither a mod nor a folder of assets")
                .in_file(self.folder.display())
                .help("a mod has a manifest.yaml, and assets have Parts"));
        }
        let mut messages = inkfolk::check::check(&folders, &Registry::default());
        messages.retain(|message| {
            message
                .location
                .as_ref()
                .is_none_or(|at| Path::new(at.file_name()).starts_with(&self.folder))
        });
        let has_errors = messages.iter().any(|message| message.severity == Severity::Error);
        report::tell(messages);
        if has_errors {
            return Err(Diagnostic::error("it is not packed, since it has errors")
                .in_file(self.folder.display()));
        }
        write_atomically(&self.output, &inkfolk::export::pack(&self.folder)?)
    }
}
