//! Plain drawings in a world.

use super::staged::folder_or_top;
use crate::{
    catalog::split_portable,
    diagnostic::{Diagnostic, Result},
    doc::{Id, Pair},
    frame::{Frame, Instance},
    morph::Artwork,
    part::{Library, Part},
    source::{Changes, Entry},
    svg,
};
use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::{path::Path, sync::Arc};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PropFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub morph: Option<Pair>,
    /// The scene loads without its art. A saved world says so of files that lie in no mod.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    #[serde(skip)]
    pub folder: Option<Entry>,
}

#[derive(Clone, Debug)]
pub(super) enum Art {
    Part(Arc<Part>),
    Drawing(Arc<Artwork>, Entry),
    /// Its mod or its file has gone. It is kept, and drawn again when that comes back.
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

/// The drawings that have been read so far with their portable names, by each folder and path that
/// led to them, and by their whole paths.
type Drawings = FxHashMap<(String, String), (Art, Option<String>)>;

impl PropFile {
    /// Loads what it names, and then names that in a way that holds wherever its mod lies.
    fn load(&mut self, library: &Library, drawings: &mut Drawings) -> Result<Art> {
        let (catalog, mut warnings) = (library.catalog(), Vec::new());
        let art = match (&mut self.part, &mut self.file) {
            (Some(id), None) => {
                let found = catalog.parts.find(id, &mut warnings);
                let (_, info) =
                    found.ok_or_else(|| catalog.unknown("part", id, catalog.parts.names()))?;
                *id = Id::new(info.id());
                Art::Part(library.load(info, None)?)
            }
            (None, Some(path)) => {
                let folder = folder_or_top(&self.folder, library);
                let key = (folder.to_string(), path.to_string());
                if !drawings.contains_key(&key) {
                    let entry = catalog.follow(&folder, path)?;
                    let name = catalog.portable_name(&entry);
                    let whole = (entry.to_string(), String::new());
                    if !drawings.contains_key(&whole) {
                        let drawing = svg::read(&entry.read()?, &entry.to_string(), &mut warnings)?;
                        let art = Art::Drawing(Arc::new(Artwork::still(drawing)), entry);
                        drawings.insert(whole.clone(), (art, name));
                    }
                    drawings.insert(key.clone(), drawings[&whole].clone());
                }
                let (art, name) = &drawings[&key];
                if let Some(name) = name {
                    (*path, self.folder, self.optional) =
                        (Id::new(name), Some(Entry::nowhere()), false);
                }
                art.clone()
            }
            _ => return Err(Diagnostic::error("a `drawing` takes either `part` or `file`")),
        };
        library.warn(warnings);
        Ok(art)
    }

    /// Whether it names its art by a mod, or by the base game's folder.
    fn is_portable(&self) -> bool {
        self.part.iter().chain(&self.file).any(|name| split_portable(name).is_some())
    }
}

impl Prop {
    /// A part by its id, with its pivot on the entity's origin.
    pub fn of_part(library: &Library, id: &str) -> Result<Self> {
        let file = PropFile { part: Some(Id::new(id)), ..PropFile::default() };
        Self::from_file(library, file, false, &mut Drawings::default())
    }

    /// An SVG file, in its own units.
    pub fn of_svg(library: &Library, path: &Path) -> Result<Self> {
        let file = PropFile { file: Some(Id::new(&path.to_string_lossy())), ..PropFile::default() };
        Self::from_file(library, file, false, &mut Drawings::default())
    }

    /// In a world that `is_saved`, any art may have gone.
    pub(super) fn from_file(
        library: &Library,
        mut file: PropFile,
        is_saved: bool,
        drawings: &mut Drawings,
    ) -> Result<Self> {
        let is_sound = file.part.is_some() != file.file.is_some();
        let art = match file.load(library, drawings) {
            Err(fault) if is_sound && (is_saved || file.optional || file.is_portable()) => {
                library.warn(vec![fault.into_warning()]);
                Art::Missing
            }
            art => art?,
        };
        Ok(Self { morph: file.morph.map_or(Vec2::ZERO, Pair::point), file, art })
    }

    pub(super) fn to_file(&self) -> PropFile {
        PropFile {
            morph: Some(self.morph)
                .filter(|morph| *morph != Vec2::ZERO && morph.is_finite())
                .map(Pair::from),
            optional: self.file.optional || (self.file.file.is_some() && !self.file.is_portable()),
            ..self.file.clone()
        }
    }

    pub(super) fn refresh(
        &mut self,
        library: &Library,
        changes: &Changes,
        drawings: &mut Drawings,
    ) -> Result<()> {
        let mut file = PropFile { morph: self.to_file().morph, ..self.file.clone() };
        let is_loaded = |entry: &Entry, id: &str| {
            library
                .catalog()
                .mods()
                .iter()
                .any(|info| info.id == id && entry.path().starts_with(&info.path))
        };
        match &self.art {
            Art::Drawing(_, entry) if entry.mod_id().is_none_or(|id| is_loaded(entry, &id)) => {
                // One that no longer loads stays as it was.
                if changes.affect(entry.path()) {
                    self.art = file.load(library, drawings)?;
                }
            }
            art => *self = Self::from_file(library, file, matches!(art, Art::Missing), drawings)?,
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
