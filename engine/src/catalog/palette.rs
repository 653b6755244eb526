//! Palettes, from YAML or from the `.gpl` files of GIMP and Inkscape.

use super::{
    values::ColorSpec,
    yaml::{self, Format, Id, Owner, Typed},
};
use crate::{
    diagnostic::{Diagnostic, Location, Result, TextFile},
    drawing::Color,
};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PaletteFile {
    #[serde(rename = "format")]
    _format: Format,
    id: Option<Id>,
    colors: Vec<Typed<ColorSpec>>,
}

pub(super) fn from_yaml(file: &Arc<TextFile>, owner: &Owner) -> Result<(Option<Id>, Vec<Color>)> {
    let palette: PaletteFile = yaml::parse(file, owner)?;
    Ok((palette.id, filled(file, palette.colors.iter().map(Typed::plain).collect::<Result<_>>()?)?))
}

pub(super) fn from_gpl(file: &Arc<TextFile>) -> Result<Vec<Color>> {
    let mut lines =
        (1..).zip(file.text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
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
            [Some(Ok(red)), Some(Ok(green)), Some(Ok(blue))] => Ok(Color([red, green, blue, 255])),
            _ => Err(fault(
                number,
                line,
                "a colour is three numbers from 0 to 255, and then its name",
            )),
        }
    });
    filled(file, colors.collect::<Result<_>>()?)
}

fn filled(file: &TextFile, colors: Vec<Color>) -> Result<Vec<Color>> {
    if colors.is_empty() {
        Err(Diagnostic::error("this palette has no colours").in_file(&file.name))
    } else {
        Ok(colors)
    }
}
