//! SVG in and out. Past this module nothing knows of CSS, units, markers or `<use>`.

mod colors;
mod convert;
mod document;
mod losses;
mod page;
mod paint;
mod write;

pub use write::Writer;

use crate::{
    diagnostic::{Diagnostic, Location, Result, TextFile},
    drawing::Drawing,
    source,
};
use std::{borrow::Cow, sync::Arc};

/// Reads an SVG or SVGZ file. See [`read`].
pub fn load(path: &std::path::Path, warnings: &mut Vec<Diagnostic>) -> Result<Drawing> {
    let file = source::Entry::on_disk(path);
    read(&file.read()?, &file.to_string(), warnings)
}

/// Reads an SVG or SVGZ file's bytes. `name` is what messages call the file.
///
/// What cannot be drawn is left out, each with a message in `warnings`.
///
/// ```
/// let text = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle id="dot" r="4"/></svg>"#;
/// let drawing = inkfolk::svg::read(text.as_bytes(), "dot.svg", &mut Vec::new())?;
/// assert_eq!(drawing.shapes[0].name(), Some("dot"));
/// # Ok::<(), inkfolk::Diagnostic>(())
/// ```
pub fn read(bytes: &[u8], name: &str, warnings: &mut Vec<Diagnostic>) -> Result<Drawing> {
    read_revealing(bytes, name, None, warnings)
}

/// The same, with a named group shown even if it, or a layer around it, is hidden.
pub(crate) fn read_revealing(
    bytes: &[u8],
    name: &str,
    group: Option<&str>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Drawing> {
    const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
    let bytes = match bytes.starts_with(&GZIP_MAGIC) {
        true => Cow::Owned(source::read_limited(flate2::read::GzDecoder::new(bytes), name)?),
        false => Cow::Borrowed(bytes),
    };
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let file = Arc::new(TextFile { name: name.to_owned(), text: text.into_owned() });
    if let Some(at) = file.text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        let message = Diagnostic::warning(
            "this file is not UTF-8 text, so names that are not ASCII are misread",
        );
        warnings.push(
            message
                .at(&Location::span(&file, at..at))
                .help("export it again with the UTF-8 encoding"),
        );
    }
    let mut document = document::Document::parse(&file)?;
    if let Some(group) = group {
        document.reveal(group);
    }
    losses::report(&document, warnings);
    convert::drawing(&document, &document.simplify()?, warnings)
}
