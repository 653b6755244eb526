//! Palettes, from YAML or from the `.gpl` files of GIMP and Inkscape.

use super::{ColorSpec, Format, Id, Spanned, optional_keys};
use crate::{
    diagnostic::{Diagnostic, Location, Result, TextFile},
    drawing::Color,
};
use std::sync::Arc;

optional_keys! {
    /// A palette.
    pub struct PaletteFile {
        /// The version of the file's form.
        format: Format,
        /// Its name in the catalog. Default: that of its file or folder.
        id: Option<Id>,
        /// The id of what it merges into.
        patch: Option<Id>,
        /// The id of what it takes the place of.
        replace: Option<Id>,
        /// Its colours.
        colors: Option<Vec<Spanned<ColorSpec>>>,
        /// Colours to add after the others, which keep their indices.
        append: Vec<Spanned<ColorSpec>>,
    }
}

impl PaletteFile {
    /// Its colours, with those that it appends.
    pub fn colors(&self) -> Result<Vec<Color>> {
        let colors: Vec<Color> = self
            .colors
            .iter()
            .flatten()
            .chain(&self.append)
            .map(Spanned::plain)
            .collect::<Result<_>>()?;
        if colors.is_empty() {
            Err(Diagnostic::error("this palette has no colours"))
        } else {
            Ok(colors)
        }
    }

    pub(crate) fn from_gpl(file: &Arc<TextFile>) -> Result<Self> {
        let mut lines = (1..)
            .zip(file.text.split(if file.text.contains('\n') { '\n' } else { '\r' }).map(str::trim))
            .filter(|(_, line)| !line.is_empty());
        let fault = |number: usize, line: &str, message: &str| {
            Diagnostic::error(message).at(&Location::at(file, number, 1, line.chars().count()))
        };
        if let Some((number, line)) = lines.next().filter(|(_, line)| *line != "GIMP Palette") {
            return Err(fault(number, line, "a .gpl palette starts with the line `GIMP Palette`"));
        }
        let is_colour = |line: &str| {
            !["#", "Name:", "Columns:", "Channels:"].iter().any(|start| line.starts_with(start))
        };
        let colors = lines.filter(|(_, line)| is_colour(line)).map(|(number, line)| {
            let mut words = line.split_whitespace().map(str::parse::<u8>);
            match [words.next(), words.next(), words.next()] {
                [Some(Ok(red)), Some(Ok(green)), Some(Ok(blue))] => {
                    Ok(Color([red, green, blue, 255]))
                }
                _ => Err(fault(
                    number,
                    line,
                    "a colour is three numbers from 0 to 255, and then its name",
                )),
            }
        });
        let colors = colors.map(|color| color.map(|color| Spanned::new(ColorSpec::Value(color))));
        Ok(Self { colors: Some(colors.collect::<Result<_>>()?), ..Self::default() })
    }
}
