//! Colours that editors write and usvg would take for black: those of CSS Color 4, such as
//! Figma's `color(display-p3 …)`, and those that Inkscape follows with an ICC colour.

use crate::drawing::Color;
use std::ops::Range;
use usvg::roxmltree::Node;

const PROPERTIES: [&str; 4] = ["fill", "stroke", "stop-color", "color"];

/// The same paint in words that usvg knows, if it does not know these.
fn respelled(value: &str) -> Option<String> {
    if let Some((plain, _)) = value.split_once("icc-color(") {
        return Some(plain.to_owned());
    }
    let is_unknown = value.contains('(') && svgtypes::Paint::from_str(value).is_err();
    is_unknown.then(|| value.parse::<Color>().ok().map(|color| color.to_string()))?
}

/// The values of an element to replace, by their bytes in `text`.
pub(super) fn respellings<'a>(
    element: Node<'a, '_>,
    text: &'a str,
) -> impl Iterator<Item = (Range<usize>, String)> {
    element.attributes().filter(|attribute| attribute.value().contains('(')).flat_map(
        move |attribute| {
            let whole = text.get(attribute.range_value()).unwrap_or_default();
            let declarations: Vec<(&str, &str)> = match attribute.name() {
                "style" => {
                    whole.split(';').filter_map(|declaration| declaration.split_once(':')).collect()
                }
                name => vec![(name, whole)],
            };
            declarations
                .into_iter()
                .filter(|(name, _)| PROPERTIES.contains(&name.trim()))
                .filter_map(move |(_, value)| {
                    let start = value.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
                    Some((start..start + value.len(), respelled(value)?))
                })
        },
    )
}
