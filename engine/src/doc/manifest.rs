//! `manifest.yaml`.

use super::{Format, Id, Spanned, optional_keys, yaml::or_empty};

/// Mods by their ids, each with a range of versions.
pub type Ranges = indexmap::IndexMap<Id, Spanned<String>>;

optional_keys! {
    /// A mod's `manifest.yaml`.
    pub struct ManifestFile {
        /// The version of the file's form.
        format: Format,
        /// What its things have in front of their names.
        id: Option<Id>,
        /// Up to three numbers.
        version: Option<Spanned<String>>,
        /// What to call it.
        name: Option<String>,
        /// What it does.
        description: Option<String>,
        /// Who made it, where a part names nobody.
        author: Option<String>,
        /// Its licence, where a part names none.
        license: Option<String>,
        /// Without these it is disabled.
        #[serde(deserialize_with = "or_empty")]
        requires: Ranges,
        /// It loads after these, or without them.
        #[serde(deserialize_with = "or_empty")]
        optional: Ranges,
        /// It is disabled while one of these is loaded.
        #[serde(deserialize_with = "or_empty")]
        breaks: Ranges,
        /// It loads after these.
        #[serde(deserialize_with = "or_empty")]
        load_after: Vec<Id>,
    }
}
