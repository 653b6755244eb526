//! A scene's outline, for its JSON Schema.

use super::{
    components::{Camera, Transform},
    instances::SceneInstance,
    prop::PropFile,
};
use crate::{animation::AnimatorFile, crowd::Depth, doc::CharacterFile};
use schemars::JsonSchema;

/// Entities and resources. A game may register further components and resources.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "a scene is read by hand, so these only describe it")]
pub(crate) struct SceneFile {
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
    instance: Option<SceneInstance>,
    properties: Option<serde_json::Map<String, serde_json::Value>>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "as above")]
struct Resources {
    camera: Option<Camera>,
}
