//! The built-in components, beside [`Character`](crate::Character) and [`Animator`](crate::Animator).

use super::stored::folder_or_here;
use crate::{
    catalog::{Id, Pair},
    diagnostic::{Diagnostic, Fault, Result},
    drawing::{Color, Rect},
    frame::{Frame, Instance},
    morph::Artwork,
    part::{Library, Part},
    source::{Changes, Entry},
    svg,
};
use glam::{Affine2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::{path::Path, sync::Arc};

/// Where an entity is, relative to its parent.
#[repr(C)]
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Serialize,
    Deserialize,
    bytemuck::Pod,
    bytemuck::Zeroable,
    schemars::JsonSchema,
)]
#[serde(default, deny_unknown_fields)]
pub struct Transform {
    /// With y pointing down.
    #[schemars(with = "[f32; 2]")]
    pub position: Vec2,
    /// Clockwise, in degrees.
    pub rotation: f32,
    /// A negative x mirrors it.
    #[schemars(with = "[f32; 2]")]
    pub scale: Vec2,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl Transform {
    /// One that only moves.
    pub fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE }
    }

    /// From the entity's units to its parent's.
    pub fn matrix(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation.to_radians(), self.position)
    }
}

/// A name to find an entity by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tag(pub String);

/// A game's own values by name, which every tool can read and convert without knowing them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Properties(pub serde_json::Map<String, serde_json::Value>);

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let map: indexmap::IndexMap<String, serde_json::Value> =
            crate::catalog::yaml::unique(deserializer)?;
        // This is what YAML makes of `{gold: 0,5}`.
        match map.iter().find(|(key, value)| value.is_null() && key.parse::<u64>().is_ok()) {
            Some((key, _)) => Err(serde::de::Error::custom(format!("`{key}` has no value"))),
            None => Ok(Self(map.into_iter().collect())),
        }
    }
}

/// What an entity is drawn in front of. One without this takes its parent's place in the order.
/// Ties are drawn in the order spawned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Depth {
    /// Greater is nearer.
    pub z: f32,
    /// Among those of the same `z`, the one whose base is lower on the screen is nearer.
    pub by_y: bool,
}

/// The resource that says what a picture of the world shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    /// The point in the picture's middle.
    #[schemars(with = "[f32; 2]")]
    pub position: Vec2,
    /// The width and height that it shows at least, in the world's units.
    #[schemars(with = "[f32; 2]")]
    pub size: Vec2,
    /// What lies behind everything.
    #[schemars(with = "String")]
    pub background: Color,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: Vec2::ZERO, size: Vec2::splat(1000.0), background: Color::CLEAR }
    }
}

impl Camera {
    /// What it shows at least.
    pub fn area(&self) -> Rect {
        Rect::new(self.position - self.size * 0.5, self.size)
    }

    /// From the world's units to the pixels of a picture of this size.
    pub fn view(&self, size: UVec2) -> Affine2 {
        self.area().fitted_into(Rect::new(Vec2::ZERO, size.as_vec2()))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PropFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    morph: Option<Pair>,
    #[serde(skip)]
    pub folder: Option<Entry>,
}

#[derive(Clone, Debug)]
enum Art {
    Part(Arc<Part>),
    Drawing(Arc<Artwork>, Entry),
    /// Its mod has gone. It is kept, and drawn again when that comes back.
    Missing,
}

/// A plain drawing, such as a prop or a backdrop: `drawing` in a scene.
#[derive(Clone, Debug)]
pub struct Prop {
    file: PropFile,
    art: Art,
    /// Where in its part's grid, from 0 to 1 on each axis.
    pub morph: Vec2,
}

impl Prop {
    /// A part by its id, with its pivot on the entity's origin.
    pub fn of_part(library: &Library, id: &str) -> Result<Self> {
        Self::from_file(
            library,
            PropFile { part: Some(Id::new(id)), ..PropFile::default() },
            &mut FxHashMap::default(),
        )
    }

    /// An SVG file, in its own units.
    pub fn of_svg(library: &Library, path: &Path) -> Result<Self> {
        let file = PropFile { file: Some(Id::new(&path.to_string_lossy())), ..PropFile::default() };
        Self::from_file(library, file, &mut FxHashMap::default())
    }

    /// `drawings` are the files read so far.
    pub(super) fn from_file(
        library: &Library,
        mut file: PropFile,
        drawings: &mut FxHashMap<String, Arc<Artwork>>,
    ) -> Result<Self> {
        let (catalog, mut warnings) = (library.catalog(), Vec::new());
        let art = match (&file.part, &file.file) {
            (Some(id), None) => {
                let unknown = || {
                    id.error(format!("there is no part `{id}`"))
                        .of_kind(Fault::UnknownPart)
                        .suggest(id, catalog.parts.names())
                };
                let info = catalog.parts.find(id, &mut warnings).map(|(_, info)| info);
                let is_from_mod = info.map_or(id.contains(':'), |info| info.mod_id().is_some());
                let part = info.ok_or_else(unknown).and_then(|info| library.load(info, None));
                file.part = Some(info.map_or_else(|| id.clone(), |info| Id::new(info.id())));
                match part {
                    Err(fault) if is_from_mod => {
                        warnings.push(fault.into_warning());
                        Art::Missing
                    }
                    part => Art::Part(part?),
                }
            }
            (None, Some(path)) => {
                let entry = folder_or_here(&file.folder)
                    .follow(path)
                    .map_err(|fault| fault.near(path.0.location().as_ref()))?;
                let artwork = match drawings.get(&entry.to_string()) {
                    Some(known) => known.clone(),
                    None => Arc::new(Artwork::still(svg::read(
                        &entry.read()?,
                        &entry.to_string(),
                        &mut warnings,
                    )?)),
                };
                drawings.insert(entry.to_string(), artwork.clone());
                Art::Drawing(artwork, entry)
            }
            _ => return Err(Diagnostic::error("a `drawing` takes either `part` or `file`")),
        };
        library.warn(warnings);
        Ok(Self { morph: file.morph.map_or(Vec2::ZERO, Pair::point), file, art })
    }

    pub(super) fn to_file(&self) -> PropFile {
        PropFile {
            morph: Some(self.morph)
                .filter(|morph| *morph != Vec2::ZERO && morph.is_finite())
                .map(Pair::from),
            ..self.file.clone()
        }
    }

    pub(super) fn refresh(
        &mut self,
        library: &Library,
        changes: &Changes,
        drawings: &mut FxHashMap<String, Arc<Artwork>>,
    ) -> Result<()> {
        if !matches!(&self.art, Art::Drawing(_, entry) if !changes.affect(entry.path())) {
            *self = Self::from_file(library, self.to_file(), drawings)?;
        }
        Ok(())
    }

    /// The part that it shows, if it shows one.
    pub fn part(&self) -> Option<&Arc<Part>> {
        if let Art::Part(part) = &self.art { Some(part) } else { None }
    }

    /// The SVG file that it shows, if it shows one.
    pub fn path(&self) -> Option<&Path> {
        if let Art::Drawing(_, entry) = &self.art { Some(entry.path()) } else { None }
    }

    /// Adds it to a frame, in front of what is there.
    pub fn draw(&self, frame: &mut Frame, transform: Affine2, tag: u64) {
        match &self.art {
            Art::Part(part) => {
                let pivot = part.joint("pivot", self.morph).unwrap_or_default();
                part.draw_at(self.morph, frame, transform * Affine2::from_translation(-pivot), tag);
            }
            Art::Drawing(artwork, _) => {
                frame.instances.push(Instance { transform, tag, ..Instance::new(artwork.clone()) })
            }
            Art::Missing => {}
        }
    }
}
