//! One key of a character's file, given by its path as on the command line.

use super::{CharacterFile, Id, reading, yaml};
use crate::diagnostic::{Result, TextFile};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed},
};
use std::{marker::PhantomData, sync::Arc};

impl CharacterFile {
    /// A file of one key, such as `parts.hair.variant`, whose value is YAML. The short forms that
    /// `docs/characters.md` gives for `--set` count too.
    pub(crate) fn of_setting(key: &str, value: &str) -> Result<Self> {
        const TOP: [&str; 8] =
            ["race", "name", "parts", "colors", "sliders", "wear", "flip", "view"];
        let mut path = Vec::new();
        for name in key.split('.') {
            path.push(match name {
                "expression" => "expressions",
                "bend" => "bends",
                _ => name,
            });
        }
        if !TOP.contains(&path[0]) {
            path.insert(0, "parts");
        }
        let is_variant =
            matches!(path[..], ["parts", _]) && value != "null" && !value.starts_with('{');
        if is_variant {
            path.push("variant");
        }
        let is_text = is_variant || value.starts_with('#') || path == ["name"];
        let text = if value.trim().is_empty() && !is_text { "null" } else { value };
        let file = Arc::new(TextFile { name: key.to_owned(), text: text.to_owned() });
        if path == ["wear"] && !value.starts_with('[') {
            let outfits = value.split(',').map(str::trim).filter(|id| !id.is_empty());
            return Ok(Self { wear: Some(outfits.map(Id::new).collect()), ..Self::default() });
        }
        let read = reading(&file, &None, || {
            if is_text {
                return Self::deserialize(Nested { path: &path, value: Text(value, PhantomData) });
            }
            serde_saphyr::with_deserializer_from_str_with_options(
                text,
                yaml::options(&file),
                |value| Self::deserialize(Nested { path: &path, value }),
            )
        });
        read.map_err(|error| yaml::explain(&file, &error))
    }
}

/// What `Nested` and `Text` both do with the requests that are not for their one kind of value.
macro_rules! as_any {
    () => {
        fn deserialize_option<V: de::Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
            visitor.visit_some(self)
        }

        fn deserialize_newtype_struct<V: de::Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Self::Error> {
            visitor.visit_newtype_struct(self)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
            seq tuple tuple_struct map struct enum identifier ignored_any
        }
    };
}

/// A key or a value that is text, whatever it looks like.
struct Text<'a, E>(&'a str, PhantomData<E>);

impl<'de, E: de::Error> Deserializer<'de> for Text<'_, E> {
    type Error = E;

    fn deserialize_any<V: de::Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        visitor.visit_str(self.0)
    }

    as_any!();
}

/// A value within maps of one key each.
struct Nested<'a, D> {
    path: &'a [&'a str],
    value: D,
}

/// The one entry of such a map.
struct Only<'a, D> {
    key: Option<&'a str>,
    rest: Option<Nested<'a, D>>,
}

impl<'de, D: Deserializer<'de>> de::MapAccess<'de> for Only<'_, D> {
    type Error = D::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, D::Error> {
        self.key.take().map(|key| seed.deserialize(Text(key, PhantomData))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, D::Error> {
        match self.rest.take() {
            Some(Nested { path: [], value }) => seed.deserialize(value),
            Some(rest) => seed.deserialize(rest),
            None => Err(de::Error::custom("this key has one value")),
        }
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Nested<'_, D> {
    type Error = D::Error;

    fn deserialize_any<V: de::Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let rest = Nested { path: &self.path[1..], value: self.value };
        visitor.visit_map(Only { key: Some(self.path[0]), rest: Some(rest) })
    }

    as_any!();
}
