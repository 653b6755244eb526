//! JSON Schemas of the files that people type, for editors' completion.

use crate::{
    animation::AnimatorFile,
    catalog::{self, CharacterFile},
    diagnostic::{Diagnostic, Fault, Result},
    scene::{Camera, Depth, Instance, PropFile, Transform},
};
use schemars::{JsonSchema, generate::SchemaSettings};

/// The kinds of file that have a schema.
pub const KINDS: [&str; 9] =
    ["part", "race", "character", "outfit", "palette", "animation", "states", "scene", "manifest"];

/// Entities and resources. A game may register further components and resources.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "a scene is read by hand, so these only describe it")]
struct SceneFile {
    version: Option<u32>,
    format: Option<u32>,
    id: Option<String>,
    patch: Option<String>,
    replace: Option<String>,
    entities: Option<Vec<Entity>>,
    resources: Option<Resources>,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "as above")]
struct Entity {
    uuid: Option<String>,
    /// An index into `entities`.
    parent: Option<u32>,
    components: Option<Components>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "as above")]
struct Components {
    tag: Option<String>,
    transform: Option<Transform>,
    depth: Option<Depth>,
    character: Option<CharacterFile>,
    animator: Option<AnimatorFile>,
    drawing: Option<PropFile>,
    instance: Option<Instance>,
    properties: Option<serde_json::Map<String, serde_json::Value>>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "as above")]
struct Resources {
    camera: Option<Camera>,
}

/// The text of the schema of one of the [`KINDS`].
pub fn of(kind: &str) -> Result<String> {
    // Editors' YAML support goes no further than this draft.
    let generator = SchemaSettings::draft07().into_generator();
    let schema = match kind {
        "part" => generator.into_root_schema_for::<catalog::PartFile>(),
        "race" => generator.into_root_schema_for::<catalog::RaceFile>(),
        "character" => generator.into_root_schema_for::<CharacterFile>(),
        "outfit" => generator.into_root_schema_for::<catalog::OutfitFile>(),
        "palette" => generator.into_root_schema_for::<catalog::PaletteFile>(),
        "animation" | "clip" => generator.into_root_schema_for::<catalog::ClipFile>(),
        "states" => generator.into_root_schema_for::<catalog::StatesFile>(),
        "scene" => generator.into_root_schema_for::<SceneFile>(),
        "manifest" | "mod" => generator.into_root_schema_for::<catalog::ManifestFile>(),
        _ => {
            return Err(Diagnostic::error(format!("there is no schema for `{kind}`"))
                .of_kind(Fault::UnknownName)
                .suggest(kind, KINDS));
        }
    };
    Ok(format!("{:#}", schema.as_value()))
}
