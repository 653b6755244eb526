//! JSON Schemas of the files that people type, for editors' completion.

use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    doc,
};
use schemars::generate::SchemaSettings;

/// The kinds of file that have a schema. That of a scene needs the feature `scene`.
pub const KINDS: [&str; 9] =
    ["part", "race", "character", "outfit", "palette", "animation", "states", "scene", "manifest"];

/// The text of the schema of one of the [`KINDS`].
pub fn of(kind: &str) -> Result<String> {
    // Editors' YAML support goes no further than this draft.
    let generator = SchemaSettings::draft07().into_generator();
    let schema = match kind {
        "part" => generator.into_root_schema_for::<doc::PartFile>(),
        "race" => generator.into_root_schema_for::<doc::RaceFile>(),
        "character" => generator.into_root_schema_for::<doc::CharacterFile>(),
        "outfit" => generator.into_root_schema_for::<doc::OutfitFile>(),
        "palette" => generator.into_root_schema_for::<doc::PaletteFile>(),
        "animation" | "clip" => generator.into_root_schema_for::<doc::ClipFile>(),
        "states" => generator.into_root_schema_for::<doc::StatesFile>(),
        #[cfg(feature = "scene")]
        "scene" => generator.into_root_schema_for::<crate::scene::SceneFile>(),
        "manifest" | "mod" => generator.into_root_schema_for::<doc::ManifestFile>(),
        _ => {
            return Err(Diagnostic::error(format!("there is no schema for `{kind}`"))
                .of_kind(Fault::UnknownName)
                .suggest(kind, KINDS));
        }
    };
    Ok(format!("{:#}", schema.as_value()))
}
