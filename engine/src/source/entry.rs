use super::{FileKind, MOST_BYTES, archive::Archive, normalised, read_within, reads, real_path};
use crate::diagnostic::{Diagnostic, Location, Result, TextFile};
use std::{
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Debug)]
enum Root {
    Disk,
    /// A folder, by its canonical path, that nothing may lead out of.
    Confined(PathBuf),
    Archive(Archive),
    /// The folder of text that came from memory, in which there is nothing.
    Nowhere,
    #[cfg(feature = "built-in-art")]
    BuiltIn,
}

/// The base game or the mod that an entry belongs to.
#[derive(Debug)]
struct Home {
    mod_id: Option<Arc<str>>,
    folder: PathBuf,
}

/// A file or a folder: on disk, in an archive or built in.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    root: Arc<Root>,
    home: Option<Arc<Home>>,
    path: PathBuf,
}

impl Entry {
    fn new(root: Root, path: &Path) -> Self {
        Self { root: Arc::new(root), home: None, path: path.to_owned() }
    }

    pub fn on_disk(path: &Path) -> Self {
        Self::new(Root::Disk, path)
    }

    #[cfg(feature = "built-in-art")]
    pub fn built_in() -> Self {
        Self::new(Root::BuiltIn, Path::new(""))
    }

    /// A folder from which no path leads anywhere.
    pub fn nowhere() -> Self {
        Self::new(Root::Nowhere, Path::new(""))
    }

    /// This folder, as one from which no file outside it can be read.
    pub fn confined(&self) -> Result<Self> {
        let folder = self.disk_path().canonicalize().map_err(|error| self.unreadable(&error))?;
        Ok(Self::new(Root::Confined(folder), &self.path))
    }

    /// This zip file, as a folder.
    pub fn archive(&self) -> Result<Self> {
        reads::note(&self.path);
        Ok(Self::new(Root::Archive(Archive::open(&self.path)?), &self.path))
    }

    /// Whether it is a zip file on disk, by its content.
    pub fn is_archive(&self) -> bool {
        self.path.is_file() && FileKind::is_zip(&self.path)
    }

    /// This folder, as the top of a mod or, with no id, of the base game.
    pub fn into_home(self, mod_id: Option<Arc<str>>) -> Self {
        Self { home: Some(Arc::new(Home { mod_id, folder: self.path.clone() })), ..self }
    }

    /// The id of the mod that it was reached through.
    pub fn mod_id(&self) -> Option<Arc<str>> {
        self.home.as_ref()?.mod_id.clone()
    }

    /// A name that holds wherever its mod lies, zipped or not: `hats:Scenes/sign.svg`, or in the
    /// base game `:Scenes/sign.svg`.
    pub fn portable_name(&self) -> Option<String> {
        let home = self.home.as_ref()?;
        let inner = self.path.strip_prefix(&home.folder).ok()?;
        let owner = home.mod_id.as_deref().unwrap_or_default();
        (!inner.starts_with("..")).then(|| format!("{owner}:{}", self.relative_to(&home.folder)))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The system takes no empty path for the current folder.
    fn disk_path(&self) -> &Path {
        if self.path.as_os_str().is_empty() { Path::new(".") } else { &self.path }
    }

    /// Whether its path is one on disk.
    pub fn is_on_disk(&self) -> bool {
        matches!(*self.root, Root::Disk | Root::Confined(_))
    }

    /// The files of its archive that share their name with an earlier one.
    pub fn twins(&self) -> Vec<Self> {
        match &*self.root {
            Root::Archive(archive) => {
                archive.twins.iter().map(|path| self.with_path(path.clone())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Blames the names in its archive, if those may be why something is not found.
    pub fn blame_encoding(&self, missing: Diagnostic) -> Diagnostic {
        match &*self.root {
            Root::Archive(archive) if archive.has_guessed_names => missing.help(format!(
                "some names in the archive of {self} are in an old code page: zip it again with UTF-8 names"
            )),
            _ => missing,
        }
    }

    fn stay_inside(&self) -> Result<()> {
        let Root::Confined(folder) = &*self.root else { return Ok(()) };
        let target = self.disk_path().canonicalize().map_err(|error| self.unreadable(&error))?;
        if !target.starts_with(folder) {
            let message = Diagnostic::error(
                "this file lies outside its mod, which may read only its own folder",
            );
            return Err(message.in_file(self).help("copy the file into the mod"));
        }
        // Opening a pipe would wait for ever.
        if target.is_file() || target.is_dir() {
            Ok(())
        } else {
            Err(self.unreadable(&io::ErrorKind::Unsupported.into()))
        }
    }

    fn with_path(&self, path: PathBuf) -> Self {
        Self { root: self.root.clone(), home: self.home.clone(), path }
    }

    /// The last part of its path.
    pub fn name(&self) -> String {
        let whole = if self.path.file_name().is_some() {
            Ok(self.path.clone())
        } else {
            self.path.canonicalize()
        };
        normalised(&whole.unwrap_or_default().file_name().unwrap_or_default().to_string_lossy())
    }

    /// Its path from a folder above it, with forward slashes.
    pub fn relative_to(&self, folder: &Path) -> String {
        let names: Vec<_> = self
            .path
            .strip_prefix(folder)
            .unwrap_or(&self.path)
            .iter()
            .map(|name| name.to_string_lossy())
            .collect();
        names.join("/")
    }

    /// Its name without the extension, if that is one of these in any letter case.
    pub fn stem_if(&self, extensions: &[&str]) -> Option<String> {
        let name = self.name();
        let (stem, extension) = name.rsplit_once('.')?;
        extensions
            .iter()
            .any(|wanted| extension.eq_ignore_ascii_case(wanted))
            .then(|| stem.to_owned())
    }

    pub fn is_folder(&self) -> bool {
        match &*self.root {
            Root::Disk | Root::Confined(_) => self.path.is_dir(),
            Root::Nowhere => false,
            Root::Archive(archive) => archive.folders.contains_key(&self.path),
            #[cfg(feature = "built-in-art")]
            Root::BuiltIn => inkfolk_assets::list(&self.path).is_some(),
        }
    }

    /// What this folder holds, by name, without what editors and systems leave behind.
    pub fn list(&self) -> Result<Vec<Self>> {
        let mut entries = self.list_all()?;
        entries.retain(|entry| !super::is_litter(&entry.name()));
        Ok(entries)
    }

    /// The same, with those.
    pub fn list_all(&self) -> Result<Vec<Self>> {
        self.stay_inside()?;
        let listed: io::Result<Vec<PathBuf>> = match &*self.root {
            Root::Archive(archive) => archive
                .folders
                .get(&self.path)
                .map(|paths| paths.iter().cloned().collect())
                .ok_or(io::ErrorKind::NotFound.into()),
            Root::Disk | Root::Confined(_) => fs::read_dir(self.disk_path()).and_then(|entries| {
                entries.map(|entry| Ok(self.path.join(entry?.file_name()))).collect()
            }),
            Root::Nowhere => Err(io::ErrorKind::NotFound.into()),
            #[cfg(feature = "built-in-art")]
            Root::BuiltIn => inkfolk_assets::list(&self.path).ok_or(io::ErrorKind::NotFound.into()),
        };
        let paths = listed.map_err(|error| self.unreadable(&error))?;
        let mut entries: Vec<_> = paths.into_iter().map(|path| self.with_path(path)).collect();
        entries.sort_by_cached_key(Self::name);
        Ok(entries)
    }

    /// What a path typed in a file leads to. Either slash parts it, and a name may differ from
    /// the one on disk in letter case or Unicode form, as it may on the system it was typed on.
    pub fn find(&self, relative: &str) -> Option<Self> {
        // Only a path that starts here is followed, and not one from the top of the disk.
        if relative.starts_with(['/', '\\']) {
            return None;
        }
        relative.split(['/', '\\']).try_fold(self.clone(), |folder, name| match name {
            "" | "." => Some(folder),
            ".." => Some(folder.parent()),
            _ => {
                let entries = folder.list().ok()?;
                let name = normalised(name);
                let exact = entries.iter().find(|entry| entry.name() == name);
                exact
                    .or_else(|| {
                        entries
                            .iter()
                            .find(|entry| entry.name().to_lowercase() == name.to_lowercase())
                    })
                    .cloned()
            }
        })
    }

    /// What a path typed in a scene or a character leads to. Outside a mod it may be absolute.
    pub fn follow(&self, path: &str) -> Result<Self> {
        match *self.root {
            Root::Nowhere => {
                let message =
                    format!("`{path}` is not opened, since text from memory reads no files");
                return Err(Diagnostic::error(message).help(
                    "give it a folder, with `Scene::in_folder` or `Character::from_yaml_in`",
                ));
            }
            Root::Disk if Path::new(path).is_absolute() => return Ok(Self::on_disk(path.as_ref())),
            _ => {}
        }
        self.find(path).ok_or_else(|| {
            self.miss(path, Diagnostic::error(format!("there is no file `{path}` from here")))
        })
    }

    /// Notes that what this folder holds is in use.
    pub fn note_listed(&self) {
        reads::note(&self.path);
    }

    /// Completes the message about a path that leads nowhere from here, and notes that it was wanted.
    pub fn miss(&self, path: &str, message: Diagnostic) -> Diagnostic {
        if self.is_on_disk() && !path.starts_with(['/', '\\']) {
            let mut wanted = self.clone();
            for name in path.split(['/', '\\']).filter(|name| !["", "."].contains(name)) {
                wanted = if name == ".." {
                    wanted.parent()
                } else {
                    self.with_path(wanted.path.join(name))
                };
            }
            reads::note(&wanted.path);
        }
        self.blame_encoding(message)
    }

    /// Whether it is this folder on disk, or is in it.
    pub fn lies_in(&self, folder: &Path) -> bool {
        self.is_on_disk() && real_path(&self.path).starts_with(real_path(folder))
    }

    pub fn parent(&self) -> Self {
        match (self.path.file_name(), self.path.parent()) {
            (Some(_), Some(parent)) => self.with_path(parent.to_owned()),
            _ => self.with_path(self.path.join("..")),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        self.read_within(MOST_BYTES)
    }

    /// A file in an archive keeps to the usual limit.
    pub fn read_within(&self, most_bytes: u64) -> Result<Vec<u8>> {
        match &*self.root {
            Root::Disk | Root::Confined(_) => {
                reads::note(&self.path);
                self.stay_inside()?
            }
            Root::Nowhere => return Err(self.unreadable(&io::ErrorKind::NotFound.into())),
            Root::Archive(archive) => {
                return archive
                    .read(&self.path)
                    .unwrap_or_else(|| Err(self.unreadable(&io::ErrorKind::NotFound.into())));
            }
            #[cfg(feature = "built-in-art")]
            Root::BuiltIn => {
                let bytes = inkfolk_assets::read(&self.path);
                return bytes
                    .map(<[u8]>::to_vec)
                    .ok_or_else(|| self.unreadable(&io::ErrorKind::NotFound.into()));
            }
        }
        let file = fs::File::open(&self.path).map_err(|error| self.unreadable(&error))?;
        let expected = file.metadata().map_or(0, |data| data.len());
        read_within(file, &self.to_string(), expected, most_bytes)
    }

    pub fn read_text(&self) -> Result<Arc<TextFile>> {
        self.text_of(&self.read()?)
    }

    pub fn text_of(&self, bytes: &[u8]) -> Result<Arc<TextFile>> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let file = Arc::new(TextFile { name: self.to_string(), text: text.into_owned() });
        match file.text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
            Some(at) => Err(Diagnostic::error("this file is not UTF-8 text")
                .at(&Location::span(&file, at..at))
                .help("save it again with the UTF-8 encoding")),
            None => Ok(file),
        }
    }

    fn unreadable(&self, error: &io::Error) -> Diagnostic {
        let message = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
            _ => format!("cannot read this: {error}"),
        };
        Diagnostic::error(message).in_file(self)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        #[cfg(feature = "built-in-art")]
        if matches!(*self.root, Root::BuiltIn) {
            f.write_str("(built in) ")?;
        }
        self.path.display().fmt(f)
    }
}
