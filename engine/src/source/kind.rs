//! Tells what a file is from what it holds.

use serde::{Deserialize, de::DeserializeOwned, de::IgnoredAny};
use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

/// A kind of file that inkfolk writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A still PNG.
    Png,
    /// An animated PNG.
    Apng,
    /// A GIF.
    Gif,
    /// An SVG drawing.
    Svg,
    /// A zip archive.
    Zip,
    /// A scene or a saved world, in any of its forms.
    Scene,
    /// A character.
    Character,
    /// The JSON of a sprite sheet.
    SheetJson,
    /// A list of authors and licences.
    Credits,
    /// `Catalog.yaml`.
    CatalogIndex,
    /// The page that screenshot tests leave.
    SnapshotReport,
}

/// Every kind but JSON shows itself within this many bytes.
const HEAD_BYTES: u64 = 1 << 20;

const SHORT_BYTES: usize = 1 << 13;

type Keys = BTreeMap<String, IgnoredAny>;

impl FileKind {
    /// What a message calls it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Png => "a still PNG",
            Self::Apng => "an animated PNG",
            Self::Gif => "a GIF",
            Self::Svg => "an SVG drawing",
            Self::Zip => "a zip archive",
            Self::Scene => "a scene",
            Self::Character => "a character",
            Self::SheetJson => "a sprite sheet's JSON",
            Self::Credits => "a list of credits",
            Self::CatalogIndex => "an index of parts",
            Self::SnapshotReport => "a report of snapshots",
        }
    }

    /// `None` if it is of no kind that this release writes.
    pub(super) fn of_file(path: &Path) -> io::Result<Option<Self>> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        if let Some(kind) = Self::by_magic(&head) {
            return Ok(Some(kind));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&head);
        let is_whole = (head.len() as u64) < HEAD_BYTES;
        if !is_whole && text.trim_start().starts_with('{') {
            let keys = serde_json::from_reader(BufReader::new(File::open(path)?));
            return Ok(keys.ok().and_then(|keys| Self::by_keys(&keys, "")));
        }
        // Parsing a long YAML scene takes longer than writing it, so only what precedes its entities is parsed.
        if text.len() > SHORT_BYTES
            && let Some(at) = format!("\n{text}").find("\nentities:")
        {
            return Ok(Self::by_text(&format!("{}entities: []", &text[..at])));
        }
        Ok(Self::by_text(&text))
    }

    pub(super) fn is_zip(mut file: impl Read) -> bool {
        let mut magic = [0; 4];
        file.read_exact(&mut magic).is_ok() && Self::by_magic(&magic) == Some(Self::Zip)
    }

    fn by_magic(head: &[u8]) -> Option<Self> {
        match head {
            [0x89, b'P', b'N', b'G', ..] => {
                let reader = png::Decoder::new(io::Cursor::new(head)).read_info();
                let is_animated = reader.is_ok_and(|reader| reader.info().is_animated());
                Some(if is_animated { Self::Apng } else { Self::Png })
            }
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            // The version follows the magic, and a newer scene is not this release's to replace.
            [b'V' | b'W', b'S', b'C', b'N', ..=1, 0, 0, 0, ..] => Some(Self::Scene),
            _ => None,
        }
    }

    fn by_text(text: &str) -> Option<Self> {
        let text = text.trim_start();
        if text.starts_with("<!doctype html>") {
            return text.contains(" snapshots pass</title>").then_some(Self::SnapshotReport);
        }
        if text.starts_with('<') {
            return is_svg(text).then_some(Self::Svg);
        }
        if let Some(kind) = parsed(text).and_then(|keys| Self::by_keys(&keys, text)) {
            return Some(kind);
        }
        let is_credit =
            |line: &str| !line.starts_with('#') && line.contains(" (") && line.contains("): ");
        text.lines().all(is_credit).then_some(Self::Credits)
    }

    fn by_keys(keys: &Keys, text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Version {
            #[serde(alias = "format")]
            version: u32,
        }
        #[derive(Deserialize)]
        struct Index {
            #[serde(rename = "parts")]
            _parts: Vec<IgnoredAny>,
        }
        let has = |key: &str| keys.contains_key(key);
        if has("entities") || has("resources") {
            let is_newer = parsed::<Version>(text).is_some_and(|file| file.version > 1);
            (!is_newer).then_some(Self::Scene)
        } else if has("frames") && has("meta") {
            Some(Self::SheetJson)
        } else if has("race") || (has("file") && !has("id")) {
            Some(Self::Character)
        } else {
            parsed::<Index>(text).map(|_| Self::CatalogIndex)
        }
    }
}

fn parsed<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok().or_else(|| serde_saphyr::from_str(text).ok())
}

/// Whether its first element is `<svg>`, as that of a web page with a picture in it is not.
fn is_svg(text: &str) -> bool {
    let mut tags = text.split('<').skip(1);
    let first = tags.find(|tag| tag.starts_with(char::is_alphabetic));
    first.is_some_and(|tag| tag.starts_with("svg"))
}
