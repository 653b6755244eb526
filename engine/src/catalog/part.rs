//! `part.yaml`.

use super::{
    thing::{Origin, Role, Thing},
    values::{ColorSpec, Number, Pair},
    yaml::{self, Format, Id, Owner, Typed, or_empty},
};
use crate::{diagnostic::Result, source::Entry};
use glam::UVec2;
use indexmap::IndexMap;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PartFile {
    #[serde(rename = "format")]
    _format: Format,
    pub id: Option<Id>,
    patch: Option<Id>,
    replace: Option<Id>,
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
    #[serde(deserialize_with = "or_empty")]
    pub bones: Vec<Id>,
    /// The joint that IK brings to its target.
    pub reach: Option<Id>,
    pub spring: Option<Typed<SpringSpec>>,
    pub gaze: Option<GazeSpec>,
    pub author: Option<String>,
    pub license: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SpringSpec {
    pub frequency: Number,
    pub damping: Number,
    pub strength: Number,
    pub drag: Number,
    pub limit: Number,
}

impl Default for SpringSpec {
    fn default() -> Self {
        let [frequency, damping, strength, drag, limit] = [2.0, 0.35, 1.0, 0.2, 30.0].map(Number);
        Self { frequency, damping, strength, drag, limit }
    }
}

impl Typed<SpringSpec> {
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

#[derive(Clone, Copy, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GazeSpec {
    pub turn: Number,
    pub facing: Number,
    #[serde(rename = "move")]
    pub moves: Option<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Follow {
    Parent,
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VariantSpec {
    #[serde(default)]
    pub x: u32,
    #[serde(default)]
    pub y: u32,
    pub file: Id,
    pub select: Option<Id>,
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FieldSpec {
    pub name: Id,
    pub color: Option<Id>,
    #[serde(default, rename = "match", deserialize_with = "or_empty")]
    pub paints: Vec<Typed<ColorSpec>>,
    #[serde(default, deserialize_with = "present")]
    pub base: Option<Typed<ColorSpec>>,
    pub strokes: Option<bool>,
}

/// Keeps a key with nothing after it apart from no key at all.
fn present<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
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
    /// The least and the most that it bends, in degrees.
    pub limits: Option<Pair>,
    pub softness: Option<Number>,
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
            limits: self.limits.or(under.limits),
            softness: self.softness.or(under.softness),
        }
    }
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LayerSpec {
    pub group: Id,
    #[serde(default)]
    pub z: Number,
}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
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

/// Merges each item into the one of the same key, or adds it.
fn merge_by<T: Clone, K: PartialEq>(
    own: &mut Vec<T>,
    over: &[T],
    key: impl Fn(usize, &T) -> K,
    merge: impl Fn(T, T) -> T,
) {
    for (index, item) in over.iter().enumerate() {
        match own.iter_mut().enumerate().find(|(at, own)| key(*at, own) == key(index, item)) {
            Some((_, own)) => *own = merge(item.clone(), own.clone()),
            None => own.push(item.clone()),
        }
    }
}

fn merge_joints(own: &mut Vec<Typed<JointSpec>>, over: &[Typed<JointSpec>]) {
    let name = |index: usize, joint: &Typed<JointSpec>| {
        joint.value.name.as_ref().map_or(index.to_string(), Id::to_string)
    };
    merge_by(own, over, name, |over, under| over.with(over.value.clone().over(under.value)));
}

fn merge_layers(own: &mut Vec<LayerSpec>, over: &[LayerSpec]) {
    merge_by(own, over, |_, layer| layer.group.clone(), |over, _| over);
}

impl PartFile {
    fn merge(&mut self, over: &Self) {
        macro_rules! take {
            ($($key:ident),*) => { $(self.$key = over.$key.clone().or(self.$key.take());)* };
        }
        take!(
            original_key,
            resource,
            slot,
            variant,
            morph_x,
            morph_y,
            blend,
            follow,
            clip,
            reach,
            spring,
            gaze,
            author,
            license
        );
        for (own, over) in [
            (&mut self.hides, &over.hides),
            (&mut self.tags, &over.tags),
            (&mut self.bones, &over.bones),
        ] {
            if !over.is_empty() {
                own.clone_from(over);
            }
        }
        merge_joints(&mut self.joints, &over.joints);
        merge_layers(&mut self.layers, &over.layers);
        merge_by(
            &mut self.fields,
            &over.fields,
            |_, field| field.name.clone(),
            |over, under| FieldSpec {
                color: over.color.or(under.color),
                paints: if over.paints.is_empty() { under.paints } else { over.paints },
                base: over.base.or(under.base),
                strokes: over.strokes.or(under.strokes),
                name: over.name,
            },
        );
        merge_by(
            &mut self.variants,
            &over.variants,
            |_, variant| (variant.x, variant.y),
            |over, _| over,
        );
        self.pieces.extend(over.pieces.clone());
        self.expressions.extend(over.expressions.clone());
        for (name, view) in &over.views {
            let own = self.views.entry(name.clone()).or_default();
            if view.dir.is_some() || !view.variants.is_empty() {
                (own.dir, own.variants) = (view.dir.clone(), view.variants.clone());
            }
            merge_joints(&mut own.joints, &view.joints);
            merge_layers(&mut own.layers, &view.layers);
        }
    }
}

/// The cell that a file named like `x1y0.svg` is for.
pub(crate) fn cell_of(file: &Entry) -> Option<UVec2> {
    let stem = file.stem_if(&["svg", "svgz"])?.to_ascii_lowercase();
    let (x, y) = stem.strip_prefix('x')?.split_once('y')?;
    Some(UVec2::new(x.parse().ok()?, y.parse().ok()?))
}

impl PartInfo {
    /// Reads the part in a folder that holds these entries. `None` if it holds no part.
    pub(crate) fn read(
        folder: &Entry,
        entries: &[Entry],
        owner: &Owner,
    ) -> Result<Option<Thing<Self>>> {
        let yaml = entries.iter().find(|entry| super::is_part_file(entry));
        let text = yaml.map(Entry::read_text).transpose()?;
        let file: PartFile = match &text {
            Some(text) => yaml::parse(text, owner)?,
            None if entries.iter().any(|entry| cell_of(entry).is_some()) => PartFile::default(),
            None => return Ok(None),
        };
        for color in file.fields.iter().flat_map(|field| field.paints.iter().chain(&field.base)) {
            color.plain()?;
        }
        file.spring.iter().try_for_each(Typed::check)?;
        let origin = Origin::new(
            [&file.id, &file.patch, &file.replace],
            &folder.name(),
            owner,
            folder,
            text,
        )?;
        let (id, full_id) = (origin.name.clone(), super::full_name(owner, &origin.name));
        let info =
            Self { id, full_id, owner: owner.clone(), folder: folder.clone(), file, before: None };
        Ok(Some(Thing { origin, value: Arc::new(info) }))
    }

    /// It keeps its names, so that saves and races still find it.
    pub(super) fn changed_by(self: Arc<Self>, change: &Thing<Self>) -> Self {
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
