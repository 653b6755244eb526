//! Palettes, from YAML or from the `.gpl` files of GIMP and Inkscape.

use super::{
    values::ColorSpec,
    yaml::{Format, Id, Typed},
};
use crate::{
    diagnostic::{Diagnostic, Location, Result, TextFile},
    drawing::Color,
};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PaletteFile {
    #[serde(rename = "format")]
    _format: Format,
    pub id: Option<Id>,
    pub patch: Option<Id>,
    pub replace: Option<Id>,
    colors: Option<Vec<Typed<ColorSpec>>>,
    /// Colours to add after the others, which keep their indices.
    append: Vec<Typed<ColorSpec>>,
}

impl PaletteFile {
    pub fn merge(&mut self, over: &Self) {
        self.colors = over.colors.clone().or(self.colors.take());
        self.append.extend(over.append.clone());
    }

    pub fn colors(&self) -> Result<Vec<Color>> {
        let colors: Vec<Color> = self
            .colors
            .iter()
            .flatten()
            .chain(&self.append)
            .map(Typed::plain)
            .collect::<Result<_>>()?;
        if colors.is_empty() {
            Err(Diagnostic::error("this palette has no colours"))
        } else {
            Ok(colors)
        }
    }

    pub fn from_gpl(file: &Arc<TextFile>) -> Result<Self> {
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
        let colors = colors.map(|color| color.map(|color| Typed::new(ColorSpec::Value(color))));
        Ok(Self { colors: Some(colors.collect::<Result<_>>()?), ..Self::default() })
    }
}
