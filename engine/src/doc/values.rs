//! Values that a file may give in more than one form.

use super::{Id, Spanned, yaml::UNQUOTED_COLOR};
use crate::{
    diagnostic::{Diagnostic, Result},
    drawing::Color,
};
use glam::Vec2;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, value},
};
use std::fmt;

/// A finite number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Number(pub f32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f32::deserialize(deserializer)?;
        if number.is_finite() {
            Ok(Self(number))
        } else {
            Err(de::Error::custom("this number is not finite"))
        }
    }
}

/// Two numbers: a position, or the ends of a range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Number>")]
pub struct Pair([Number; 2]);

impl TryFrom<Vec<Number>> for Pair {
    type Error = String;

    fn try_from(numbers: Vec<Number>) -> Result<Self, String> {
        let count = numbers.len();
        numbers.try_into().map(Self).map_err(|_| format!("two numbers belong here, not {count}"))
    }
}

impl From<Vec2> for Pair {
    fn from(point: Vec2) -> Self {
        Self(point.to_array().map(Number))
    }
}

impl Pair {
    /// Both, as x and y.
    pub fn point(self) -> Vec2 {
        Vec2::new(self.0[0].0, self.0[1].0)
    }

    /// The number that lies this share of the way from the first to the second.
    pub fn at(self, share: f32) -> f32 {
        self.0[0].0 * (1.0 - share) + self.0[1].0 * share
    }
}

/// A joint by its name or number, or a position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Anchor {
    /// A joint.
    Joint(String),
    /// A position.
    Position(Pair),
}

impl<'de> Deserialize<'de> for Anchor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Anchor;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a joint's name or [x, y]")
            }

            fn visit_str<E>(self, name: &str) -> Result<Anchor, E> {
                Ok(Anchor::Joint(Id::new(name).to_string()))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Anchor, E> {
                Ok(Anchor::Joint(number.to_string()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Anchor, A::Error> {
                Pair::deserialize(value::SeqAccessDeserializer::new(items)).map(Anchor::Position)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// One colour of a palette.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swatch {
    /// Left out, it is the palette that an earlier file gave this colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub palette: Option<Id>,
    /// From 0.
    #[serde(default)]
    pub index: Spanned<usize>,
}

/// A colour as a file gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum ColorSpec {
    /// The colour itself.
    Value(Color),
    /// A palette's.
    Swatch(Swatch),
    /// Nothing, which is what YAML makes of a `#rrggbb` without quotes.
    Blank,
}

impl Spanned<ColorSpec> {
    /// Why it is not a plain colour.
    fn not_a_value(&self) -> Diagnostic {
        match self.value {
            ColorSpec::Blank => self.error("a colour is missing here").help(UNQUOTED_COLOR),
            _ => self.error("a colour belongs here, not a palette"),
        }
    }

    /// The colour, unless it is a palette's or is missing.
    pub fn plain(&self) -> Result<Color> {
        if let ColorSpec::Value(color) = self.value { Ok(color) } else { Err(self.not_a_value()) }
    }
}

impl<'de> Deserialize<'de> for ColorSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = ColorSpec;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a CSS colour in quotes, or {palette: ..., index: ...}")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<ColorSpec, E> {
                text.parse().map(ColorSpec::Value).map_err(|_| {
                    E::custom(format!(
                        "`{text}` is not a CSS colour, such as \"#aa3311\" or \"teal\""
                    ))
                })
            }

            fn visit_unit<E>(self) -> Result<ColorSpec, E> {
                Ok(ColorSpec::Blank)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<ColorSpec, A::Error> {
                Swatch::deserialize(value::MapAccessDeserializer::new(entries))
                    .map(ColorSpec::Swatch)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

impl Serialize for ColorSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(color) => serializer.collect_str(color),
            Self::Swatch(swatch) => swatch.serialize(serializer),
            Self::Blank => serializer.serialize_none(),
        }
    }
}

impl<'de, T: Shortened + Deserialize<'de>> Deserialize<'de> for Short<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<T>(std::marker::PhantomData<T>);
        impl<'de, T: Shortened + Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name, in quotes if it looks like a number")
            }

            fn visit_str<E>(self, name: &str) -> Result<T, E> {
                Ok(T::from_name(Id::new(name)))
            }

            fn visit_unit<E>(self) -> Result<T, E> {
                Ok(T::default())
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
                T::deserialize(value::SeqAccessDeserializer::new(items))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
                T::deserialize(value::MapAccessDeserializer::new(entries))
            }
        }
        deserializer.deserialize_any(Visitor(std::marker::PhantomData)).map(Self)
    }
}

/// A map or a list that may also be given as one name, or as nothing.
pub trait Shortened: Default {
    /// What one name stands for.
    fn from_name(name: Id) -> Self;
    /// The name that says all of it, if one does.
    fn as_name(&self) -> Option<&Id>;
}

/// A value that is written as one name where that says it all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Short<T>(pub T);

/// One name, or a list of them.
pub type OneOrMany = Short<Vec<Id>>;

impl Shortened for Vec<Id> {
    fn from_name(name: Id) -> Self {
        vec![name]
    }

    fn as_name(&self) -> Option<&Id> {
        self.first().filter(|_| self.len() == 1)
    }
}

impl<T: Shortened + Serialize + PartialEq> Serialize for Short<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.as_name() {
            Some(name) => name.serialize(serializer),
            None if self.0 == T::default() => serializer.serialize_none(),
            None => self.0.serialize(serializer),
        }
    }
}

impl From<f32> for Number {
    fn from(number: f32) -> Self {
        Self(number)
    }
}

impl From<f32> for Spanned<Number> {
    fn from(number: f32) -> Self {
        Self::new(Number(number))
    }
}

impl From<Color> for Spanned<ColorSpec> {
    fn from(color: Color) -> Self {
        Self::new(ColorSpec::Value(color))
    }
}
