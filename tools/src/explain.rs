use crate::report;
use inkfolk::{Folders, PartCatalog, Result, catalog::Explanation};

#[derive(clap::Args)]
pub struct Explain {
    /// The id of a part, race, palette, outfit, clip, state machine or scene
    id: String,
}

fn source(mod_id: &Option<String>) -> String {
    mod_id.as_ref().map_or("base game".to_owned(), |id| format!("mod {id}"))
}

fn as_text(Explanation { kind, id, files, values, .. }: &Explanation) -> String {
    let mut lines = vec![format!("{kind} {id}")];
    lines.extend(files.iter().map(|(file, mod_id)| format!("  from {file} ({})", source(mod_id))));
    for (last, earlier) in values.iter().filter_map(|settings| settings.split_last()) {
        lines.push(format!(
            "  {}: {}    {} ({})",
            last.key,
            last.value,
            last.location,
            source(&last.mod_id)
        ));
        lines.extend(earlier.iter().rev().map(|old| {
            format!("    was {}    {} ({})", old.value, old.location, source(&old.mod_id))
        }));
    }
    lines.join("\n")
}

impl Explain {
    pub fn run(&self, folders: &Folders) -> Result<()> {
        let mut warnings = Vec::new();
        let catalog = PartCatalog::scan(folders, &mut warnings)?;
        report::tell(warnings);
        report::print(&Vec::from_iter(catalog.explain(&self.id)?.iter().map(as_text)).join("\n\n"))
    }
}
