use crate::report;
use inkfolk::{
    Diagnostic, Folders, PartCatalog, Result,
    check::check_path,
    diagnostic::Severity,
    export::{left_unpacked, pack},
    scene::Registry,
    source::{FileKind, check_output, real_path, save_document, write_output},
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
    /// Whether the output is this very mod, as it was packed before.
    fn is_repacked(&self, folders: &Folders) -> bool {
        let id_of = |path: &Path| {
            let folders = Folders { assets: folders.assets.clone(), mods: vec![path.to_owned()] };
            let catalog = PartCatalog::scan(&folders, &mut Vec::new()).ok()?;
            let mut found = catalog.mods().iter().chain(catalog.idle_mods());
            found.find(|info| real_path(&info.path) == real_path(path)).map(|info| info.id.clone())
        };
        self.output.is_file()
            && id_of(&self.folder).is_some_and(|id| id_of(&self.output) == Some(id))
    }

    pub fn run(&self, folders: &Folders) -> Result<()> {
        if !self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            report::bad_usage("the archive's name must end in .zip");
        }
        let has = |names: &[&str]| {
            let mut entries = self.folder.read_dir().into_iter().flatten().flatten();
            entries
                .any(|entry| names.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)))
        };
        if !has(&["manifest.yaml", "manifest.yml", "Parts", "Races"]) {
            return Err(Diagnostic::error("this is neither a mod nor a folder of assets")
                .in_file(self.folder.display())
                .help("a mod has a manifest.yaml, and assets have Parts"));
        }
        let messages = check_path(&self.folder, folders, &Registry::default());
        let has_errors = messages.iter().any(|message| message.severity == Severity::Error);
        report::tell(messages);
        if has_errors {
            return Err(Diagnostic::error("it is not packed, since it has errors")
                .in_file(self.folder.display()));
        }
        let (bytes, left) = rayon::join(|| pack(&self.folder), || left_unpacked(&self.folder));
        let (bytes, left) = (bytes?, left?);
        match check_output(&self.output, FileKind::Zip) {
            Err(_) if self.is_repacked(folders) => {
                save_document(&self.output, FileKind::Zip, &bytes)?
            }
            _ => write_output(&self.output, FileKind::Zip, &bytes)?,
        }
        if !left.is_empty() {
            report::say(&format!("Left out, since nothing uses them:\n  {}", left.join("\n  ")));
        }
        Ok(())
    }
}
