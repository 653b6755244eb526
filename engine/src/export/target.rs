//! What a file's name or an id stands for.

use crate::{
    catalog::Folders,
    character::Character,
    diagnostic::{Diagnostic, Result},
    doc::yaml,
    morph::Artwork,
    part::{Library, Part},
    source::Entry,
    svg,
};
#[cfg(feature = "scene")]
use crate::{
    scene::{self, Registry, Scene},
    world::World,
};
use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

/// Something to draw.
#[derive(Debug)]
pub enum Target {
    /// An SVG file.
    Drawing(Arc<Artwork>),
    /// A part, by its folder or its id.
    Part(Arc<Part>),
    /// A character's or a race's file, or a race's id.
    Character(Box<Character>),
    /// A scene, by its file or its id, in a world of its own.
    #[cfg(feature = "scene")]
    Scene(Box<World>),
}

/// Opens targets. The catalog is scanned only for one that needs it.
#[derive(Debug)]
pub struct Opener {
    folders: Folders,
    library: OnceLock<Result<Library>>,
    #[cfg(feature = "scene")]
    registry: Registry,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn is_svg(path: &Path) -> bool {
    has_extension(path, &["svg", "svgz"])
}

fn is_yaml(path: &Path) -> bool {
    has_extension(path, &["yaml", "yml"])
}

impl Opener {
    /// One that finds ids in these folders.
    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            library: OnceLock::new(),
            #[cfg(feature = "scene")]
            registry: Registry::default(),
        }
    }

    /// One that finds ids in a library, and reads scenes with a game's own components.
    #[cfg(feature = "scene")]
    pub fn with_library(library: &Library, registry: &Registry) -> Self {
        Self {
            folders: library.folders().clone(),
            library: Ok(library.clone()).into(),
            registry: registry.clone(),
        }
    }

    /// The same, but it reads scenes with a game's own components.
    #[cfg(feature = "scene")]
    pub fn with_registry(self, registry: &Registry) -> Self {
        Self { registry: registry.clone(), ..self }
    }

    /// Call this before opening targets from several threads.
    pub fn prepare(&self, targets: &[impl AsRef<Path>]) -> Result<()> {
        let needs_catalog = |target: &Path| {
            !is_svg(target) && !self.entry(target).is_folder() && !is_part_file(target)
        };
        if targets.iter().any(|target| needs_catalog(target.as_ref())) {
            self.library().map(drop)
        } else {
            Ok(())
        }
    }

    /// Its library, which is scanned now if it has not been.
    pub fn library(&self) -> Result<&Library> {
        self.library.get_or_init(|| Library::open(&self.folders)).as_ref().map_err(Clone::clone)
    }

    /// The library's warnings since the last call.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.library.get().into_iter().flatten().flat_map(Library::take_warnings).collect()
    }

    /// Paths are those of the library's files, once there is a library.
    fn entry(&self, path: &Path) -> Entry {
        match self.library.get() {
            Some(Ok(library)) => library.entry(path),
            _ => Entry::on_disk(path),
        }
    }

    #[cfg(feature = "scene")]
    fn world(&self, scene: Scene) -> Result<Target> {
        let mut world = scene::new_world(self.library()?, &self.registry);
        scene.spawn(&mut world).map(|_| Target::Scene(Box::new(world)))
    }

    /// Opens an SVG file, a part's folder, the file of a race, character or scene, or the id of a
    /// race, part or scene.
    pub fn open(&self, target: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Target> {
        let entry = self.entry(target);
        let part = |folder: &Path, warnings| {
            Part::from_entry(&entry.at(folder), warnings).map(|part| Target::Part(Arc::new(part)))
        };
        if is_part_file(target) {
            return part(target.parent().unwrap_or(target), warnings);
        }
        if entry.is_folder() {
            // A folder that happens to be called `human` does not hide the race.
            return part(target, warnings).or_else(|fault| self.by_id(target).map_err(|_| fault));
        }
        #[cfg(feature = "scene")]
        if is_scene(&entry) {
            return self.world(Scene::read(&self.registry, &entry, &None)?);
        }
        if is_yaml(target) {
            return Ok(Target::Character(Box::new(Character::load(self.library()?, target)?)));
        }
        if is_svg(target) {
            let drawing = svg::read(&entry.read()?, &entry.to_string(), warnings)?;
            return Ok(Target::Drawing(Arc::new(Artwork::still(drawing))));
        }
        self.by_id(target)
    }

    fn by_id(&self, target: &Path) -> Result<Target> {
        let (library, id) = (self.library()?, target.to_string_lossy());
        let catalog = library.catalog();
        if catalog.has_race(&id) {
            return Ok(Target::Character(Box::new(Character::new(library, &id)?)));
        }
        match catalog.part(&id) {
            Some(part) => Ok(Target::Part(library.load(part, None)?)),
            #[cfg(feature = "scene")]
            None if catalog.histories.scenes.entry(&crate::doc::Id::new(&id)).is_some() => {
                self.world(Scene::find(library, &self.registry, &id)?)
            }
            None if self.entry(target).is_file() => Err(Diagnostic::error(
                "this file is not a drawing, a race, a character or a scene",
            )
            .in_file(id)
            .help("its name should end in .svg, .svgz, .yaml, .yml, .json, .vscn or .scene.bin")),
            None => {
                let message = format!("`{id}` is not a file, a folder, a race, a part or a scene");
                let parts = catalog.parts().map(|part| part.id());
                let known = catalog.races().chain(catalog.scenes()).chain(parts);
                Err(catalog.explain_missing(&id, Diagnostic::error(message).suggest(&id, known)))
            }
        }
    }
}

#[cfg(feature = "scene")]
fn is_scene(file: &Entry) -> bool {
    type Keys = indexmap::IndexMap<String, serde::de::IgnoredAny>;
    /// A character's file is small, and a scene's may be too large to read twice.
    const LARGEST_CHARACTER: u64 = 1 << 20;
    if !is_yaml(file.path()) {
        return has_extension(file.path(), &["json", "vscn", "bin"]);
    }
    let Ok(bytes) = file.read_within(LARGEST_CHARACTER) else { return file.is_file() };
    let keys = file.text_of(&bytes).and_then(|text| yaml::parse::<Keys>(&text, &None));
    keys.is_ok_and(|keys| {
        ["entities", "resources", "version"].iter().any(|key| keys.contains_key(*key))
    })
}

fn is_part_file(path: &Path) -> bool {
    is_yaml(path) && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("part"))
}
