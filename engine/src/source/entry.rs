//! A file or a folder among some [`Files`], with the rules for what a mod may reach.

use super::{
    Disk, FileKind, Files, MOST_BYTES, Memory, normalised, plain_path, read_within, reads,
    real_path,
};
use crate::diagnostic::{Diagnostic, Location, Result, TextFile};
use std::{
    fmt, io,
    path::{Path, PathBuf},
    sync::Arc,
};

/// What paths that are typed in files may lead to.
#[derive(Clone)]
enum Fence {
    Open,
    /// What lies in this folder, by its resolved path.
    Around(PathBuf),
    /// Nothing: it is the folder of text that came from memory.
    Closed,
}

#[derive(Clone)]
struct Root {
    files: Arc<dyn Files>,
    /// The path of the top of `files`, which for an archive is the archive's own.
    mount: PathBuf,
    fence: Fence,
    /// What messages put before its paths.
    label: &'static str,
    #[cfg(feature = "archives")]
    zip: Option<Arc<super::Zip>>,
}

impl Root {
    fn new(files: Arc<dyn Files>) -> Self {
        Self {
            files,
            mount: PathBuf::new(),
            fence: Fence::Open,
            label: "",
            #[cfg(feature = "archives")]
            zip: None,
        }
    }
}

/// The base game or the mod that an entry belongs to.
#[derive(Debug)]
struct Home {
    mod_id: Option<Arc<str>>,
    folder: PathBuf,
}

/// A file or a folder.
#[derive(Clone)]
pub(crate) struct Entry {
    root: Arc<Root>,
    home: Option<Arc<Home>>,
    path: PathBuf,
}

impl Entry {
    fn new(root: Root, path: &Path) -> Self {
        Self { root: Arc::new(root), home: None, path: path.to_owned() }
    }

    /// The top of some files.
    pub fn top_of(files: impl Files) -> Self {
        Self::new(Root::new(Arc::new(files)), Path::new(""))
    }

    pub fn on_disk(path: &Path) -> Self {
        Self::new(Root::new(Arc::new(Disk)), path)
    }

    #[cfg(feature = "built-in-art")]
    pub fn built_in() -> Self {
        Self::new(
            Root { label: "(built in) ", ..Root::new(Arc::new(super::BuiltIn)) },
            Path::new(""),
        )
    }

    /// A folder from which no path leads anywhere.
    pub fn nowhere() -> Self {
        Self::new(
            Root { fence: Fence::Closed, ..Root::new(Arc::new(Memory::default())) },
            Path::new(""),
        )
    }

    /// Another among the same files, by its whole path.
    pub fn at(&self, path: &Path) -> Self {
        Self { root: self.root.clone(), home: None, path: path.to_owned() }
    }

    /// This folder, as one from which no file outside it can be read.
    pub fn confined(&self) -> Result<Self> {
        if !self.is_folder() {
            return Err(self.unreadable(&io::ErrorKind::NotFound.into()));
        }
        Ok(Self::new(
            Root { fence: Fence::Around(self.resolved()), ..(*self.root).clone() },
            &self.path,
        ))
    }

    /// This zip file, as a folder.
    #[cfg(feature = "archives")]
    pub fn archive(&self) -> Result<Self> {
        let zip = Arc::new(super::Zip::new(self.open()?, &self.to_string())?);
        Ok(Self::new(
            Root { mount: self.path.clone(), zip: Some(zip.clone()), ..Root::new(zip) },
            &self.path,
        ))
    }

    #[cfg(not(feature = "archives"))]
    pub fn archive(&self) -> Result<Self> {
        Err(Diagnostic::error("this program is built without the feature `archives`")
            .in_file(self)
            .help("unpack the archive"))
    }

    /// Whether it is a zip file, by its content.
    pub fn is_archive(&self) -> bool {
        !self.is_special() && self.root.files.open(self.inner_path()).is_ok_and(FileKind::is_zip)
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

    /// Its path as its [`Files`] know it.
    fn inner_path(&self) -> &Path {
        // An archive's parent is no folder within it.
        self.path.strip_prefix(&self.root.mount).unwrap_or(Path::new(".."))
    }

    /// A path that is the same however the entry was reached.
    pub fn resolved(&self) -> PathBuf {
        if self.is_on_disk() { real_path(&self.path) } else { plain_path(&self.path) }
    }

    /// Whether its path is one on disk.
    pub fn is_on_disk(&self) -> bool {
        self.root.files.is_on_disk()
    }

    /// Whether it is a pipe or a device, which could keep a reader waiting for ever.
    fn is_special(&self) -> bool {
        self.is_on_disk()
            && self.path.metadata().is_ok_and(|data| !data.is_file() && !data.is_dir())
    }

    /// The files of its archive that share their name with an earlier one.
    pub fn twins(&self) -> Vec<Self> {
        #[cfg(feature = "archives")]
        if let Some(zip) = &self.root.zip {
            return zip
                .twins
                .iter()
                .map(|path| self.with_path(self.root.mount.join(path)))
                .collect();
        }
        Vec::new()
    }

    /// Blames the names in its archive, if those may be why something is not found.
    pub fn blame_encoding(&self, missing: Diagnostic) -> Diagnostic {
        #[cfg(feature = "archives")]
        if self.root.zip.as_ref().is_some_and(|zip| zip.has_guessed_names) {
            return missing.help(format!(
            "some names in the archive of {self} are in an old code page: zip it again with UTF-8 names"
        ));
        }
        missing
    }

    fn stay_inside(&self) -> Result<()> {
        let Fence::Around(folder) = &self.root.fence else { return Ok(()) };
        let target = self.resolved();
        if !target.starts_with(folder)
            || target.strip_prefix(folder).is_ok_and(|inner| inner.starts_with(".."))
        {
            let message = Diagnostic::error(
                "this file lies outside its mod, which may read only its own folder",
            );
            return Err(message.in_file(self).help("copy the file into the mod"));
        }
        if self.is_special() {
            return Err(self.unreadable(&io::ErrorKind::Unsupported.into()));
        }
        Ok(())
    }

    fn with_path(&self, path: PathBuf) -> Self {
        Self { root: self.root.clone(), home: self.home.clone(), path }
    }

    /// The last part of its path.
    pub fn name(&self) -> String {
        match self.path.file_name() {
            Some(name) => normalised(&name.to_string_lossy()),
            None => normalised(&self.resolved().file_name().unwrap_or_default().to_string_lossy()),
        }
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
        self.root.files.is_folder(self.inner_path())
    }

    pub fn is_file(&self) -> bool {
        !self.is_folder() && !self.is_special() && self.root.files.open(self.inner_path()).is_ok()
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
        let names =
            self.root.files.list(self.inner_path()).map_err(|error| self.unreadable(&error))?;
        let mut entries: Vec<_> =
            names.into_iter().map(|name| self.with_path(self.path.join(name))).collect();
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
        match self.root.fence {
            Fence::Closed => {
                let message =
                    format!("`{path}` is not opened, since text from memory reads no files");
                return Err(Diagnostic::error(message).help(
                    "give it a folder, with `Scene::in_folder` or `Character::from_yaml_in`",
                ));
            }
            Fence::Open
                if self.root.mount.as_os_str().is_empty() && Path::new(path).is_absolute() =>
            {
                return Ok(self.at(path.as_ref()));
            }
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

    /// Whether it is this folder among the same files, or is in it.
    pub fn lies_in(&self, folder: &Path) -> bool {
        self.resolved().starts_with(self.at(folder).resolved())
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

    fn open(&self) -> Result<Box<dyn super::Stream>> {
        if self.is_on_disk() {
            reads::note(&self.path);
        }
        self.stay_inside()?;
        self.root.files.open(self.inner_path()).map_err(|error| self.unreadable(&error))
    }

    /// A file in an archive keeps to the usual limit.
    pub fn read_within(&self, most_bytes: u64) -> Result<Vec<u8>> {
        let mut file = self.open()?;
        // A pipe cannot tell its length, and a folder's is no size.
        let length =
            file.seek(io::SeekFrom::End(0)).and_then(|length| file.rewind().map(|()| length));
        let expected = length.ok().filter(|length| *length <= most_bytes).unwrap_or(0);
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
        if let Some(own) = error.get_ref().and_then(|inner| inner.downcast_ref::<Diagnostic>()) {
            return own.clone().in_file(self);
        }
        let message = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
            _ => format!("cannot read this: {error}"),
        };
        Diagnostic::error(message).in_file(self)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.root.label, self.path.display())
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
