//! What a clip's track moves.

use super::{Id, Property};
use crate::diagnostic::{Fault, Result};

/// Stands for the root place of any race.
pub(crate) const ROOT: &str = "root";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aspect {
    Number(Property),
    Expression(String),
    Bend(String),
    /// The x and the y of a limb's end, and how much of its IK applies.
    Reach(usize),
    Variant,
}

impl Aspect {
    pub const REACH_WEIGHT: Self = Self::Reach(2);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Place(String, Aspect),
    Slider(String),
    /// With one of its four components.
    Color(String, usize),
    View,
    Flip,
}

const REACHES: [&str; 3] = ["reach_x", "reach_y", "reach"];

impl Target {
    pub fn parse(name: &Id) -> Result<Self> {
        let of = |place: &str, aspect| Ok(Self::Place(place.to_owned(), aspect));
        let path = name.strip_prefix("parts.").unwrap_or(name);
        match (path, path.split_once('.')) {
            ("view", _) => return Ok(Self::View),
            ("flip", _) => return Ok(Self::Flip),
            (_, Some(("sliders", slider))) => return Ok(Self::Slider(slider.to_owned())),
            (_, Some(("colors", color))) => return Ok(Self::Color(color.to_owned(), 0)),
            _ => {}
        }
        let Some((place, key)) = path.rsplit_once('.') else {
            let message = name.error(format!("track `{name}` names no property"));
            return Err(message.help(format!("write one such as `{name}.rotation`")));
        };
        match place.rsplit_once('.') {
            Some((place, "expression" | "expressions")) => {
                return of(place, Aspect::Expression(key.to_owned()));
            }
            Some((place, "bend" | "bends")) => return of(place, Aspect::Bend(key.to_owned())),
            _ => {}
        }
        if let Some(property) = Property::ALL.iter().find(|property| property.key() == key) {
            return of(place, Aspect::Number(*property));
        }
        match REACHES.iter().position(|reach| *reach == key) {
            Some(index) => of(place, Aspect::Reach(index)),
            None if key == "variant" => of(place, Aspect::Variant),
            None => {
                let others = ["variant", "expression.NAME", "bend.JOINT"];
                let known = Property::ALL
                    .iter()
                    .map(|property| property.key())
                    .chain(REACHES)
                    .chain(others);
                let message =
                    name.error(format!("`{key}` is not a property that a track can move"));
                Err(message.of_kind(Fault::UnknownName).suggest(key, known))
            }
        }
    }
}
