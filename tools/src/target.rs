//! What a TARGET on the command line stands for.

use inkfolk::{Artwork, Character, Diagnostic, Folders, Library, Part, Result, svg};
use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

pub enum Target {
    Drawing(Arc<Artwork>),
    Part(Arc<Part>),
    Character(Box<Character>),
}

/// Opens targets. The catalog is scanned only for one that needs it.
pub struct Opener {
    folders: Folders,
    library: OnceLock<Result<Library>>,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

pub fn is_svg(path: &Path) -> bool {
    has_extension(path, &["svg", "svgz"])
}

fn is_yaml(path: &Path) -> bool {
    has_extension(path, &["yaml", "yml"])
}

impl Opener {
    pub fn new(folders: Folders) -> Self {
        Self { folders, library: OnceLock::new() }
    }

    /// Call this before opening targets from several threads.
    pub fn prepare(&self, targets: &[impl AsRef<Path>]) -> Result<()> {
        let needs_catalog =
            |target: &Path| !is_svg(target) && !target.is_dir() && !is_part_file(target);
        if targets.iter().any(|target| needs_catalog(target.as_ref())) {
            self.library().map(drop)
        } else {
            Ok(())
        }
    }

    fn library(&self) -> Result<&Library> {
        self.library.get_or_init(|| Library::open(&self.folders)).as_ref().map_err(Clone::clone)
    }

    /// The library's warnings since the last call.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.library.get().into_iter().flatten().flat_map(Library::take_warnings).collect()
    }

    pub fn open(&self, target: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Target> {
        let part = |folder: &Path, warnings| {
            Part::from_folder(folder, warnings).map(|part| Target::Part(Arc::new(part)))
        };
        if is_part_file(target) {
            return part(target.parent().unwrap_or(target), warnings);
        }
        if target.is_dir() {
            // A folder that happens to be called `human` does not hide the race.
            return part(target, warnings).or_else(|fault| self.by_id(target).map_err(|_| fault));
        }
        if is_yaml(target) {
            return Ok(Target::Character(Box::new(Character::load(self.library()?, target)?)));
        }
        if is_svg(target) {
            return Ok(Target::Drawing(Arc::new(Artwork::still(svg::load(target, warnings)?))));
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
            None if target.exists() => {
                Err(Diagnostic::error("this file is not a drawing, a race or a character")
                    .in_file(id)
                    .help("its name should end in .svg, .svgz, .yaml or .yml"))
            }
            None => {
                Err(Diagnostic::error(format!("`{id}` is not a file, a folder, a race or a part"))
                    .suggest(&id, catalog.races().chain(catalog.parts().map(|part| part.id()))))
            }
        }
    }
}

fn is_part_file(path: &Path) -> bool {
    is_yaml(path) && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("part"))
}
