//! Any YAML file as a flat list of keys and values, to say who set what.

use super::definition::Origin;
use crate::{
    diagnostic::Location,
    doc::{Id, Spanned, Target, yaml},
};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, de};
use std::fmt;

/// One value that a file sets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Such as `parts.hair.variant`.
    pub key: String,
    /// In one line of YAML.
    pub value: String,
    /// Where it is typed.
    pub location: Location,
    /// The mod that sets it, or `None` for the base game.
    pub mod_id: Option<String>,
}

impl Setting {
    /// Whether it goes beside what other files give this key, and not over it.
    pub(super) fn adds(&self) -> bool {
        let names: Vec<&str> = self.key.split('.').collect();
        match names[..] {
            ["append" | "triggers"] | ["transitions", ..] | ["layers", _, "transitions", ..] => {
                true
            }
            // An entity with no uuid goes by its index.
            ["entities", name, ..] => name.parse::<usize>().is_ok(),
            _ => false,
        }
    }

    /// Its key, with one spelling for each track.
    pub(super) fn topic(&self) -> String {
        let track = self.key.strip_prefix("tracks.").map(|name| Target::parse(&Id::new(name)));
        match track {
            Some(Ok(target)) => format!("{target:?}"),
            _ => self.key.clone(),
        }
    }
}

#[derive(Debug, Default)]
enum YamlValue {
    #[default]
    Null,
    Scalar(String),
    List(Vec<Spanned<YamlValue>>),
    Map(IndexMap<Id, YamlValue>),
}

struct Visitor;

macro_rules! scalars {
    ($($visit:ident: $type:ty),*) => {
        $(fn $visit<E>(self, value: $type) -> Result<YamlValue, E> {
            Ok(YamlValue::Scalar(value.to_string()))
        })*
    };
}

impl<'de> de::Visitor<'de> for Visitor {
    type Value = YamlValue;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<YamlValue, E> {
        Ok(YamlValue::Null)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<YamlValue, A::Error> {
        Deserialize::deserialize(de::value::SeqAccessDeserializer::new(items)).map(YamlValue::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<YamlValue, A::Error> {
        Deserialize::deserialize(de::value::MapAccessDeserializer::new(entries)).map(YamlValue::Map)
    }
}

impl<'de> Deserialize<'de> for YamlValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor)
    }
}

impl fmt::Display for YamlValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Scalar(text) => f.write_str(text),
            Self::List(items) => write!(
                f,
                "[{}]",
                Vec::from_iter(items.iter().map(|item| item.value.to_string())).join(", ")
            ),
            Self::Map(map) => write!(
                f,
                "{{{}}}",
                Vec::from_iter(map.iter().map(|(key, value)| format!("{key}: {value}"))).join(", ")
            ),
        }
    }
}

fn flatten(
    key: String,
    at: Option<Location>,
    node: &YamlValue,
    out: &mut Vec<(String, String, Option<Location>)>,
) {
    let section = key.rsplit('.').next().unwrap_or_default();
    match node {
        // A colour is one value, also when it is a palette and an index.
        YamlValue::Map(map) if !map.is_empty() && !map.contains_key("palette") => {
            for (name, value) in map {
                flatten(format!("{key}.{name}"), name.0.location(), value, out);
            }
        }
        // These merge by name, and not as a whole.
        YamlValue::List(items)
            if ["joints", "fields", "layers", "variants", "transitions", "entities"]
                .contains(&section) =>
        {
            for (index, item) in items.iter().enumerate() {
                let YamlValue::Map(map) = &item.value else { continue };
                let marks = ["name", "group", "uuid", "x", "y", "from", "to"];
                let name: Vec<String> =
                    marks.iter().filter_map(|mark| Some(map.get(*mark)?.to_string())).collect();
                let name = if name.is_empty() { index.to_string() } else { name.join(",") };
                for (inner, value) in
                    map.iter().filter(|(inner, _)| map.len() == 1 || !marks.contains(&&***inner))
                {
                    flatten(format!("{key}.{name}.{inner}"), inner.0.location(), value, out);
                }
            }
        }
        _ => out.push((key, node.to_string(), at)),
    }
}

pub(super) fn values(origin: &Origin) -> Vec<Setting> {
    let top = origin
        .text
        .as_ref()
        .and_then(|text| yaml::parse::<IndexMap<Id, YamlValue>>(text, &None).ok());
    let mut flat = Vec::new();
    for (key, node) in top
        .iter()
        .flatten()
        .filter(|(key, _)| !["format", "id", "patch", "replace"].contains(&&***key))
    {
        flatten(key.to_string(), key.0.location(), node, &mut flat);
    }
    let setting = |(key, value, location): (String, String, Option<Location>)| Setting {
        key,
        value,
        location: location.unwrap_or_else(|| Location::file(&origin.source)),
        mod_id: origin.owner.as_deref().map(str::to_owned),
    };
    flat.into_iter().map(setting).collect()
}
