use crate::report;
use inkfolk::{
    Diagnostic, Folders, PartCatalog, Result,
    source::{FileKind, write_output},
};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Catalog {
    /// Prints JSON
    #[arg(long, conflicts_with = "write")]
    json: bool,
    /// Rewrites Catalog.yaml in the assets folder, an index for other programs
    #[arg(long)]
    write: bool,
}

impl Catalog {
    pub fn run(&self, folders: &Folders) -> Result<()> {
        let mut warnings = Vec::new();
        let catalog = PartCatalog::scan(folders, &mut warnings)?;
        report::tell(warnings);
        if self.write {
            let assets = folders.assets.as_ref().ok_or_else(|| {
                Diagnostic::error("the built-in art has no folder to write into")
                    .help("give --assets")
            })?;
            return write_output(
                &assets.join("Catalog.yaml"),
                FileKind::CatalogIndex,
                catalog.index(assets).as_bytes(),
            );
        }
        report::print(&if self.json {
            format!("{:#}", as_json(&catalog))
        } else {
            as_text(&catalog)
        })
    }
}

fn as_json(catalog: &PartCatalog) -> Value {
    let parts = catalog.parts().map(|part| {
        let [original_key, resource] = part.provenance();
        json!({
            "id": part.id(),
            "slot": part.slot(),
            "variant": part.variant(),
            "tags": Vec::from_iter(part.tags()),
            "expressions": Vec::from_iter(part.expressions()),
            "mod": part.mod_id(),
            "path": part.path(),
            "author": part.author(),
            "license": part.license(),
            "original_key": original_key,
            "resource": resource,
        })
    });
    let palettes = catalog.palettes().map(|(id, colors)| json!({ "id": id, "colors": Vec::from_iter(colors.iter().map(ToString::to_string)) }));
    let mods = catalog.mods().iter().map(|info| json!({ "id": info.id, "version": info.version, "name": info.name, "path": info.path.to_string_lossy() }));
    json!({
        "parts": Vec::from_iter(parts),
        "races": Vec::from_iter(catalog.races().map(|id| json!({ "id": id }))),
        "palettes": Vec::from_iter(palettes),
        "outfits": Vec::from_iter(catalog.outfits().map(|id| json!({ "id": id }))),
        "animations": Vec::from_iter(catalog.clips().map(|clip| json!({ "id": clip.id(), "duration": clip.duration(), "loop": clip.loops() }))),
        "states": Vec::from_iter(catalog.state_machines().map(|id| json!({ "id": id }))),
        "scenes": Vec::from_iter(catalog.scenes().map(|id| json!({ "id": id }))),
        "mods": Vec::from_iter(mods),
    })
}

fn as_text(catalog: &PartCatalog) -> String {
    let part = |part: &std::sync::Arc<inkfolk::catalog::PartInfo>| match part.slot() {
        Some(slot) => format!("{} ({slot}: {})", part.id(), part.variant()),
        None => part.id().to_owned(),
    };
    let sections: [(&str, Vec<String>); 8] = [
        ("Parts", catalog.parts().map(part).collect()),
        ("Races", catalog.races().map(str::to_owned).collect()),
        (
            "Palettes",
            catalog
                .palettes()
                .map(|(id, colors)| format!("{id} ({} colours)", colors.len()))
                .collect(),
        ),
        ("Outfits", catalog.outfits().map(str::to_owned).collect()),
        (
            "Animations",
            catalog.clips().map(|clip| format!("{} ({} s)", clip.id(), clip.duration())).collect(),
        ),
        ("State machines", catalog.state_machines().map(str::to_owned).collect()),
        ("Scenes", catalog.scenes().map(str::to_owned).collect()),
        (
            "Mods",
            catalog.mods().iter().map(|info| format!("{} {}", info.id, info.version)).collect(),
        ),
    ];
    let filled = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    filled.map(|(title, lines)| format!("{title}\n  {}\n", lines.join("\n  "))).collect()
}
