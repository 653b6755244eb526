use crate::report;
use inkfolk::{
    Folders, Result,
    snapshot::{self, Verdict},
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Snapshot {
    /// The folder whose snapshots.yaml lists the cases
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Makes the pictures that are new or differ the expected ones
    #[arg(long)]
    bless: bool,
}

impl Snapshot {
    pub fn run(&self, folders: &Folders) -> Result<()> {
        let outcome = snapshot::run(&self.folder, folders, self.bless)?;
        report::tell(outcome.warnings.clone());
        outcome.passed()?;
        let blessed =
            outcome.cases.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Blessed)).count();
        report::say(&format!("{} as expected, {blessed} blessed.", outcome.cases.len() - blessed));
        Ok(())
    }
}
