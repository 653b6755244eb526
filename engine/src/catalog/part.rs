//! `part.yaml`.

use super::{
    values::{ColorSpec, Number, Pair},
    yaml::{self, Format, Id, Owner, Typed, or_empty},
};
use crate::{diagnostic::Result, source::Entry};
use glam::UVec2;
use indexmap::IndexMap;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PartFile {
    #[serde(rename = "format")]
    _format: Format,
    pub id: Option<Id>,
    /// These two are what a converted library called the part, and where it came from.
    pub original_key: Option<String>,
    pub resource: Option<String>,
    pub slot: Option<Id>,
    pub variant: Option<Id>,
    pub morph_x: Option<Typed<u32>>,
    pub morph_y: Option<Typed<u32>>,
    #[serde(deserialize_with = "or_empty")]
    pub variants: Vec<VariantSpec>,
    pub blend: Option<bool>,
    #[serde(deserialize_with = "or_empty")]
    pub fields: Vec<FieldSpec>,
    #[serde(deserialize_with = "or_empty")]
    pub joints: Vec<Typed<JointSpec>>,
    #[serde(deserialize_with = "or_empty")]
    pub layers: Vec<LayerSpec>,
    #[serde(deserialize_with = "or_empty")]
    pub hides: Vec<Id>,
    #[serde(deserialize_with = "or_empty")]
    pub pieces: IndexMap<Id, Id>,
    pub follow: Option<Follow>,
    #[serde(deserialize_with = "or_empty")]
    pub expressions: IndexMap<Id, Id>,
    pub clip: Option<Id>,
    #[serde(deserialize_with = "or_empty")]
    pub views: IndexMap<Id, ViewSpec>,
    #[serde(deserialize_with = "or_empty")]
    pub tags: Vec<Id>,
    pub author: Option<String>,
    pub license: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Follow {
    Parent,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VariantSpec {
    #[serde(default)]
    pub x: u32,
    #[serde(default)]
    pub y: u32,
    pub file: Id,
    pub select: Option<Id>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FieldSpec {
    pub name: Id,
    pub color: Option<Id>,
    #[serde(default, rename = "match", deserialize_with = "or_empty")]
    pub paints: Vec<Typed<ColorSpec>>,
    #[serde(default, deserialize_with = "present")]
    pub base: Option<Typed<ColorSpec>>,
    #[serde(default)]
    pub strokes: bool,
}

/// Keeps a key with nothing after it apart from no key at all.
fn present<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct JointSpec {
    pub name: Option<Id>,
    pub position: Option<Pair>,
    pub accepts: Option<Id>,
    pub default: Option<Id>,
    pub z: Option<Number>,
    pub mirror: Option<bool>,
    pub rotation: Option<Number>,
    pub scale: Option<Number>,
}

impl JointSpec {
    /// This one's keys, and the other's where it has none.
    pub fn over(self, under: Self) -> Self {
        Self {
            name: self.name.or(under.name),
            position: self.position.or(under.position),
            accepts: self.accepts.or(under.accepts),
            default: self.default.or(under.default),
            z: self.z.or(under.z),
            mirror: self.mirror.or(under.mirror),
            rotation: self.rotation.or(under.rotation),
            scale: self.scale.or(under.scale),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LayerSpec {
    pub group: Id,
    #[serde(default)]
    pub z: Number,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ViewSpec {
    pub dir: Option<Id>,
    #[serde(deserialize_with = "or_empty")]
    pub variants: Vec<VariantSpec>,
    #[serde(deserialize_with = "or_empty")]
    pub joints: Vec<Typed<JointSpec>>,
    #[serde(deserialize_with = "or_empty")]
    pub layers: Vec<LayerSpec>,
}

/// What a part's `part.yaml` says. Its drawings load later, when first needed.
#[derive(Debug)]
pub struct PartInfo {
    pub(super) id: Id,
    pub(crate) full_id: String,
    pub(crate) owner: Owner,
    pub(crate) folder: Entry,
    pub(crate) file: PartFile,
}

/// The cell that a file named like `x1y0.svg` is for.
pub(crate) fn cell_of(file: &Entry) -> Option<UVec2> {
    let stem = file.stem_if(&["svg", "svgz"])?.to_ascii_lowercase();
    let (x, y) = stem.strip_prefix('x')?.split_once('y')?;
    Some(UVec2::new(x.parse().ok()?, y.parse().ok()?))
}

impl PartInfo {
    /// Reads the part in a folder that holds these entries. `None` if it holds no part.
    pub(crate) fn read(folder: &Entry, entries: &[Entry], owner: &Owner) -> Result<Option<Self>> {
        let yaml = entries.iter().find(|entry| {
            entry.stem_if(super::YAML).is_some_and(|stem| stem.eq_ignore_ascii_case("part"))
        });
        let file: PartFile = match yaml {
            Some(yaml) => yaml::parse(&yaml.read_text()?, owner)?,
            None if entries.iter().any(|entry| cell_of(entry).is_some()) => PartFile::default(),
            None => return Ok(None),
        };
        for color in file.fields.iter().flat_map(|field| field.paints.iter().chain(&field.base)) {
            color.plain()?;
        }
        let id = file.id.clone().unwrap_or_else(|| Id::new(&folder.name()));
        Ok(Some(Self {
            full_id: super::full_name(owner, &id),
            id,
            owner: owner.clone(),
            folder: folder.clone(),
            file,
        }))
    }

    /// Its id. A mod's parts have the mod's id in front: `hats:Crown`.
    pub fn id(&self) -> &str {
        &self.full_id
    }

    /// The kind of place that it fits.
    pub fn slot(&self) -> Option<&str> {
        self.file.slot.as_deref()
    }

    /// Its name among its slot's parts.
    pub fn variant(&self) -> &str {
        self.file.variant.as_ref().unwrap_or(&self.id)
    }

    /// The id of the mod that it comes from.
    pub fn mod_id(&self) -> Option<&str> {
        self.owner.as_deref()
    }

    /// Its tags.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.file.tags.iter().map(AsRef::as_ref)
    }

    /// The names of its expressions.
    pub fn expressions(&self) -> impl Iterator<Item = &str> {
        self.file.expressions.keys().map(AsRef::as_ref)
    }

    /// Who drew it.
    pub fn author(&self) -> Option<&str> {
        self.file.author.as_deref()
    }

    /// Its licence.
    pub fn license(&self) -> Option<&str> {
        self.file.license.as_deref()
    }

    /// What it was called, and its group, in the library that it was converted from.
    pub fn provenance(&self) -> [Option<&str>; 2] {
        [self.file.original_key.as_deref(), self.file.resource.as_deref()]
    }

    /// Its folder, as messages name it.
    pub fn path(&self) -> String {
        self.folder.to_string()
    }
}
