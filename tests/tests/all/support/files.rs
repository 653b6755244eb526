//! Scratch folders, and the programs.

use super::page;
use inkfolk::{Character, Diagnostic, Folders, Library, Result};
use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
    time::{Duration, Instant},
};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A part in `root`, with one row of drawings.
    pub fn part_in(&self, root: &str, id: &str, yaml: &str, bodies: &[&str]) -> &Self {
        for (x, body) in bodies.iter().enumerate() {
            self.file(&format!("{root}/Parts/{id}/x{x}y0.svg"), page(body));
        }
        self.file(&format!("{root}/Parts/{id}/part.yaml"), yaml)
    }

    pub fn part(&self, id: &str, yaml: &str, bodies: &[&str]) -> &Self {
        self.part_in("Assets", id, yaml, bodies)
    }

    /// The race `doll`: a grey body that widens, a head, two arms with hands, and room for a hat.
    pub fn with_doll() -> Self {
        let folder = Self::new();
        let body = |half: u32| {
            let (left, right, width) = (50 - half, 50 + half, 2 * half);
            format!(
                r##"<g id="cape"><rect x="25" y="60" width="50" height="30" fill="purple"/></g>
                <g id="skin"><rect id="chest" x="{left}" y="40" width="{width}" height="40" fill="#888"/></g>
                <circle id="joint-left_arm" cx="{left}" cy="45" r="2" fill="red"/><circle id="joint-right_arm" cx="{right}" cy="45" r="2" fill="red"/>
                <g id="guide"><rect width="100" height="100" fill="cyan"/></g>"##
            )
        };
        let joints = "
- {name: pivot, position: [50, 80]}
- {name: head, position: [50, 40]}
- {name: left_arm, accepts: arm, z: -1}
- {name: right_arm, accepts: arm, mirror: true}
- {name: top, position: [50, 50]}";
        folder.part("Body", &format!("slot: body\nvariant: plain\nfields: [{{name: skin}}]\nlayers: [{{group: cape, z: -5}}]\njoints:{joints}"), &[&body(10), &body(20)]);
        let joints = "joints: [{name: pivot, position: [50, 60]}, {name: hair, position: [50, 40]}, {name: hat, position: [50, 40], z: 2}, {name: eye, position: [50, 50]}]";
        folder.part(
            "Head",
            &format!("slot: head\nvariant: plain\nfields: [{{name: skin}}]\n{joints}"),
            &[r##"<circle id="skin" cx="50" cy="48" r="12" fill="#888"/>"##],
        );
        let joints = "joints: [{name: pivot, position: [48, 50]}, {name: hand, position: [30, 50], default: open}]";
        folder.part(
            "Arm",
            &format!("slot: arm\nvariant: plain\n{joints}"),
            &[
                r#"<rect x="30" y="47" width="22" height="6" fill="green"/>"#,
                r#"<rect x="30" y="45" width="22" height="10" fill="green"/>"#,
            ],
        );
        for (id, variant, color) in [("OpenHand", "open", "yellow"), ("Hook", "hook", "silver")] {
            let yaml = format!(
                "slot: hand\nvariant: {variant}\njoints: [{{name: pivot, position: [50, 50]}}]"
            );
            folder.part(
                id,
                &yaml,
                &[&format!(r#"<circle cx="47" cy="50" r="4" fill="{color}"/>"#)],
            );
        }
        let long = r##"<g id="back"><rect x="32" y="36" width="36" height="30" fill="maroon"/></g><g id="top"><rect id="hair" x="38" y="30" width="24" height="10" fill="#444"/></g>"##;
        folder.part("LongHair", "slot: hair\nvariant: long\ntags: [fancy]\nfields: [{name: hair}]\nlayers: [{group: back, z: -3}, {group: top}]", &[long]);
        folder.part(
            "Bob",
            "slot: hair\nvariant: bob\nfields: [{name: hair}]",
            &[r##"<rect id="hair" x="40" y="34" width="20" height="8" fill="#444"/>"##],
        );
        folder
            .file("Assets/Colors/tones.yaml", "colors: ['#ffccaa', '#885533', '#442211']")
            .file("Assets/Races/doll.yaml", DOLL);
        folder
    }

    /// A mod in `mods`, with these files and a manifest.
    pub fn with_mod(&self, id: &str, files: &[(&str, &str)]) -> &Self {
        for (name, text) in files {
            self.file(&format!("mods/{id}/{name}"), text);
        }
        self.file(&format!("mods/{id}/manifest.yaml"), format!("id: {id}\nversion: 1.0.0"))
    }

    pub fn rename(&self, from: &str, to: &str) {
        std::fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// Runs `inkfolk` here. Returns as [`run`] does.
    pub fn inkfolk(&self, arguments: &str) -> (i32, String, String) {
        run(program("inkfolk", self).args(arguments.split(' ')))
    }

    /// The same for a run that must succeed. Returns its standard output.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        let (status, out, err) = self.inkfolk(arguments);
        assert_eq!(status, 0, "{arguments}: {err}");
        out
    }

    pub fn try_library(&self) -> Result<Library> {
        let mods = self.path("mods");
        Library::open(&Folders {
            assets: Some(self.path("Assets")),
            mods: mods.exists().then_some(mods).into_iter().collect(),
        })
    }

    pub fn library(&self) -> Library {
        self.try_library().unwrap()
    }

    pub fn loaded_part(&self, id: &str) -> std::sync::Arc<inkfolk::Part> {
        let library = self.library();
        library.load(library.catalog().part(id).unwrap(), None).unwrap()
    }

    /// A doll with these further keys. Fails on any warning.
    #[track_caller]
    pub fn doll(&self, yaml: &str) -> Character {
        let library = self.library();
        let doll =
            Character::from_yaml(&library, &format!("race: doll\n{yaml}"), "doll.yaml").unwrap();
        assert_eq!(library.take_warnings(), []);
        doll
    }

    /// Why a character cannot be made.
    #[track_caller]
    pub fn fault(&self, yaml: &str) -> Diagnostic {
        self.try_library()
            .and_then(|library| Character::from_yaml(&library, yaml, "ada.yaml"))
            .map(drop)
            .unwrap_err()
    }
}

const DOLL: &str = "id: doll
parts:
  body: { variant: plain }
  head: { variant: plain }
  hair: { variant: long }
  left_arm: { variant: plain }
  right_arm: { variant: plain }
colors:
  skin: { palette: tones, index: 0 }
sliders:
  build: { body.morph_x: [0, 1], left_arm.scale_y: [1, 2] }
";

/// One of the workspace's programs, built as this test was, with validation on.
pub fn program(name: &str, folder: &Folder) -> Command {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder =
            std::env::current_exe().unwrap().parent().and_then(Path::parent).unwrap().to_owned();
        let profile = if folder.ends_with("debug") {
            "dev".into()
        } else {
            folder.file_name().unwrap().to_owned()
        };
        let mut build = Command::new(env!("CARGO"));
        // Naming the tests too gives the libraries the features that they were just built with.
        build
            .current_dir("..")
            .args(["build", "--quiet", "--bins", "--tests", "--profile"])
            .arg(profile);
        assert!(build.status().unwrap().success());
        folder
    });
    let mut command = Command::new(BUILT.join(name));
    command
        .current_dir(folder.path(""))
        .env("INKFOLK_VALIDATE", "1")
        .env("XDG_DATA_HOME", folder.path("data"))
        .env("XDG_CONFIG_HOME", folder.path("config"))
        .env("XDG_RUNTIME_DIR", folder.path(""));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The exit status, standard output and standard error.
pub fn run(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked") && !err.contains("validation"), "{err}");
    (output.status.code().unwrap(), out, err)
}

/// Ends with the test, however that ends.
pub struct Process(pub std::process::Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A zip as no careful library writes one: with any bytes for names, unflagged, and in Deflate64.
pub fn raw_zip(files: &[(&[u8], &str)]) -> Vec<u8> {
    let (mut zip, mut directory) = (Vec::new(), Vec::new());
    for (name, text) in files {
        let mut crc = flate2::Crc::new();
        crc.update(text.as_bytes());
        // One last block, stored.
        let length = text.len() as u16;
        let data =
            [&[1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), text.as_bytes()].concat();
        // The version needed, no flags, method 9, a time and a date.
        let mut header = vec![21, 0, 0, 0, 9, 0, 0, 0, 33, 0];
        for word in [crc.sum(), data.len() as u32, text.len() as u32, name.len() as u32] {
            header.extend(word.to_le_bytes());
        }
        let offset = (zip.len() as u32).to_le_bytes();
        directory.extend([&b"PK\x01\x02\x15\0"[..], &header, &[0; 10], &offset, name].concat());
        zip.extend([&b"PK\x03\x04"[..], &header, name, &data].concat());
    }
    let count = (files.len() as u16).to_le_bytes();
    let [size, offset] = [directory.len(), zip.len()].map(|bytes| (bytes as u32).to_le_bytes());
    [&zip[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &offset, &[0; 2]].concat()
}
