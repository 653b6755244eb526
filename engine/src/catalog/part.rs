//! A part as the catalog knows it, before its drawings are read.

use super::{
    definition::{Definition, Origin, Role},
    merge::Merge,
};
use crate::{
    diagnostic::Result,
    doc::{Id, Owner, PartFile, Spanned, SpringSpec, yaml},
    source::Entry,
};
use glam::UVec2;
use std::sync::Arc;

impl Spanned<SpringSpec> {
    /// Past these a step of the simulation would not be stable.
    fn check(&self) -> Result<()> {
        let SpringSpec { frequency, damping, strength, drag, limit } = self.value;
        let ranges = [
            ("frequency", frequency, 0.05, 15.0),
            ("damping", damping, 0.0, 10.0),
            ("strength", strength, -100.0, 100.0),
            ("drag", drag, 0.0, 1.0),
            ("limit", limit, 0.0, 180.0),
        ];
        match ranges.iter().find(|(_, value, low, high)| !(low..=high).contains(&&value.0)) {
            Some((key, _, low, high)) => {
                Err(self.error(format!("a spring's `{key}` is from {low} to {high}")))
            }
            None => Ok(()),
        }
    }
}

/// What a part's `part.yaml` says. Its drawings load later, when first needed.
#[derive(Clone, Debug)]
pub struct PartInfo {
    pub(super) id: Id,
    pub(crate) full_id: String,
    pub(crate) owner: Owner,
    pub(crate) folder: Entry,
    pub(crate) file: PartFile,
    /// The part as it was before a mod's last change, and that change.
    pub(crate) before: Option<(Arc<Self>, Origin)>,
}

pub(crate) fn is_part_file(entry: &Entry) -> bool {
    entry.stem_if(super::YAML).is_some_and(|stem| stem.eq_ignore_ascii_case("part"))
}

/// The cell that a file named like `x1y0.svg` is for.
pub(crate) fn cell_of(file: &Entry) -> Option<UVec2> {
    let stem = file.stem_if(&["svg", "svgz"])?.to_ascii_lowercase();
    let (x, y) = stem.strip_prefix('x')?.split_once('y')?;
    Some(UVec2::new(x.parse().ok()?, y.parse().ok()?))
}

impl PartInfo {
    /// `None` if the folder holds no part.
    pub(crate) fn from_folder(folder: &Entry, owner: &Owner) -> Result<Option<Definition<Self>>> {
        let entries = folder.list()?;
        let yaml = entries.iter().find(|entry| is_part_file(entry));
        let text = yaml.map(Entry::read_text).transpose()?;
        let file: PartFile = match &text {
            Some(text) => yaml::parse(text, owner)?,
            None if entries.iter().any(|entry| cell_of(entry).is_some()) => PartFile::default(),
            None => return Ok(None),
        };
        for color in file.fields.iter().flat_map(|field| field.paints.iter().chain(&field.base)) {
            color.plain()?;
        }
        file.spring.iter().try_for_each(Spanned::check)?;
        let origin = Origin::new(
            [&file.id, &file.patch, &file.replace],
            &folder.name(),
            owner,
            folder,
            text,
        )?;
        let (id, full_id) = (origin.name.clone(), super::names::full_name(owner, &origin.name));
        let info =
            Self { id, full_id, owner: owner.clone(), folder: folder.clone(), file, before: None };
        Ok(Some(Definition { origin, value: Arc::new(info) }))
    }

    /// It keeps its names, so that saves and races still find it.
    pub(super) fn changed_by(self: Arc<Self>, change: &Definition<Self>) -> Self {
        let mut part =
            Self { before: Some((self.clone(), change.origin.clone())), ..(*self).clone() };
        if change.origin.role == Role::Patches {
            part.file.merge(&change.value.file);
        } else {
            (part.folder, part.owner, part.file) = (
                change.value.folder.clone(),
                change.value.owner.clone(),
                change.value.file.clone(),
            );
            part.file.slot = part.file.slot.or(self.file.slot.clone());
            part.file.variant = self.file.variant.clone().or(part.file.variant);
        }
        part
    }

    /// Whether both come from the same reading of the same files.
    pub(crate) fn is_read_with(self: &Arc<Self>, other: &Arc<Self>) -> bool {
        match (&self.before, &other.before) {
            (Some((own, change)), Some((other, twin))) => {
                change.text.as_ref().zip(twin.text.as_ref()).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
                    && own.is_read_with(other)
            }
            _ => Arc::ptr_eq(self, other),
        }
    }

    /// As it was before any mod changed it.
    pub(crate) fn original(self: &Arc<Self>) -> &Arc<Self> {
        self.before.as_ref().map_or(self, |(before, _)| before.original())
    }

    /// The patches that are in force, the latest first.
    pub(crate) fn patches(&self) -> impl Iterator<Item = &Origin> {
        let changes = std::iter::successors(self.before.as_ref(), |(part, _)| part.before.as_ref());
        changes.map(|(_, origin)| origin).take_while(|origin| origin.role == Role::Patches)
    }

    /// The folder that a path typed in one of its files starts from.
    pub(crate) fn folder_of(&self, path: &Id) -> &Entry {
        self.patches()
            .find(|patch| patch.owner == path.0.owner)
            .map_or(&self.folder, |patch| &patch.source)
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

    /// The joints of its chain of bones, from the root outward.
    pub fn bones(&self) -> impl Iterator<Item = &str> {
        self.file.bones.iter().map(AsRef::as_ref)
    }

    /// The names of its other views.
    pub fn views(&self) -> impl Iterator<Item = &str> {
        self.file.views.keys().map(AsRef::as_ref)
    }

    /// The names of the character's colours that it takes.
    pub fn colors(&self) -> impl Iterator<Item = &str> {
        self.file.fields.iter().map(|field| &**field.color.as_ref().unwrap_or(&field.name))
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
