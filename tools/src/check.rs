use crate::report;
use inkfolk::{
    Diagnostic, Folders, Result,
    check::{check, check_path},
    diagnostic::Severity,
    scene::Registry,
};
use serde_json::json;
use std::{path::PathBuf, process::ExitCode};

#[derive(clap::Args)]
pub struct Check {
    /// Only these: mods, folders or single files [default: all the assets and mods]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Prints the messages as JSON
    #[arg(long)]
    json: bool,
    /// Fails on warnings too
    #[arg(long)]
    strict: bool,
}

fn as_json(message: &Diagnostic) -> serde_json::Value {
    let (line, column) = message.location.as_ref().and_then(|at| at.line_and_column()).unzip();
    json!({
        "severity": if message.severity == Severity::Error { "error" } else { "warning" },
        "file": message.location.as_ref().map(|at| at.file_name()),
        "line": line,
        "column": column,
        "message": message.message,
        "help": message.help,
    })
}

impl Check {
    pub fn run(&self, folders: &Folders) -> Result<ExitCode> {
        let registry = Registry::default();
        let messages = match &self.paths[..] {
            [] => check(folders, &registry),
            paths => paths.iter().flat_map(|path| check_path(path, folders, &registry)).collect(),
        };
        let errors = messages.iter().filter(|message| message.severity == Severity::Error).count();
        let (warnings, plural) =
            (messages.len() - errors, |count: usize| if count == 1 { "" } else { "s" });
        if self.json {
            report::print(&format!("{:#}", json!(Vec::from_iter(messages.iter().map(as_json)))))?;
        } else {
            report::tell(messages);
            report::say(&format!(
                "{errors} error{} and {warnings} warning{}.",
                plural(errors),
                plural(warnings)
            ));
        }
        Ok(if errors > 0 || (self.strict && warnings > 0) {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }
}
