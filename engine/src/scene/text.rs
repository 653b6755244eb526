//! A scene as JSON or YAML. Values are read straight into their columns.

use super::{Scene, VERSION, check_version, column::Column};
use crate::{
    diagnostic::{Diagnostic, Location, Result, TextFile},
    doc::yaml,
    world::EntityId,
};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
};
use std::{borrow::Cow, fmt, sync::Arc};

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Clone, Copy)]
enum Level {
    Scene,
    Entities,
    Entity,
    /// Of the last entity, or with `true` the resources.
    Values(bool),
}

struct Reader<'a>(&'a mut Scene, Level);

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_option(self)
    }
}

struct Value<'a>(&'a mut dyn Column, u32);

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let mut erased = <dyn erased_serde::Deserializer>::erase(deserializer);
        self.0.read(self.1, &mut erased).map_err(D::Error::custom)
    }
}

/// Finds a component's kind as its name is read, which is where a reader puts the error.
struct Name<'a>(&'a Scene, bool, u32);

impl<'de> DeserializeSeed<'de> for Name<'_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Name<'_> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        let Self(scene, is_resource, row) = self;
        let kind = scene.registry.find(name.as_bytes(), is_resource);
        let kind = kind.map_err(|fault| {
            E::custom(format!("{}; {}", fault.message, fault.help.unwrap_or_default()))
        })?;
        if scene.columns[kind].rows().last() == Some(&row) {
            Err(E::custom(format!("`{name}` is given twice")))
        } else {
            Ok(kind)
        }
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.1 {
            Level::Scene => "a scene, with `entities`",
            Level::Entities => "a list of entities",
            Level::Entity => "an entity, with `components`",
            Level::Values(_) => "a map from names to values",
        })
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        if let Level::Scene = self.1 { Err(E::custom("this file is empty")) } else { Ok(()) }
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if let Level::Entities = self.1 {
            deserializer.deserialize_seq(self)
        } else {
            deserializer.deserialize_map(self)
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entities: A) -> Result<(), A::Error> {
        while entities.next_element_seed(Reader(self.0, Level::Entity))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(scene, level) = self;
        let keys: &[&str] = match level {
            Level::Values(is_resource) => {
                let row = if is_resource { 0 } else { scene.len() as u32 - 1 };
                while let Some(kind) = map.next_key_seed(Name(scene, is_resource, row))? {
                    map.next_value_seed(Value(&mut *scene.columns[kind], row))?;
                }
                return Ok(());
            }
            Level::Entity => {
                scene.ids.push(None);
                scene.parents.push(None);
                &["uuid", "parent", "components"]
            }
            _ => &["version", "format", "id", "patch", "replace", "entities", "resources"],
        };
        let (row, mut seen) = (scene.len().wrapping_sub(1), 0u8);
        while let Some(Key(key)) = map.next_key()? {
            let index = keys
                .iter()
                .position(|known| *known == key)
                .ok_or_else(|| A::Error::unknown_field(&key, keys))?;
            if seen & 1 << index != 0 {
                return Err(A::Error::duplicate_field(keys[index]));
            }
            seen |= 1 << index;
            match keys[index] {
                "uuid" => scene.ids[row] = map.next_value()?,
                "parent" => scene.parents[row] = map.next_value()?,
                "components" => map.next_value_seed(Reader(scene, Level::Values(false)))?,
                "entities" => map.next_value_seed(Reader(scene, Level::Entities))?,
                "resources" => map.next_value_seed(Reader(scene, Level::Values(true)))?,
                "version" | "format" => {
                    check_version(map.next_value()?).map_err(A::Error::custom)?
                }
                key => drop(scene.header.insert(key.to_owned(), map.next_value()?)),
            }
        }
        Ok(())
    }
}

struct Values<'a>(&'a Scene, &'a [(u32, u32)]);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |(kind, index): &(u32, u32)| {
            (
                &self.0.registry.kinds()[*kind as usize].name,
                self.0.columns[*kind as usize].value(*index as usize),
            )
        };
        serializer.collect_map(self.1.iter().map(entry))
    }
}

#[derive(Serialize)]
struct EntityText<'a> {
    uuid: Option<EntityId>,
    parent: Option<u32>,
    components: Values<'a>,
}

#[derive(Serialize)]
struct SceneText<'a> {
    version: u32,
    #[serde(flatten)]
    header: &'a indexmap::IndexMap<String, String>,
    entities: Vec<EntityText<'a>>,
    resources: Values<'a>,
}

fn unwritable(error: impl fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot write this scene: {error}"))
}

impl Scene {
    pub(super) fn read_text(&mut self, file: &Arc<TextFile>, is_json: bool) -> Result<()> {
        #[derive(Default, Deserialize)]
        struct Header {
            #[serde(default, alias = "format")]
            version: u32,
        }
        let read = if is_json {
            let mut reader = serde_json::Deserializer::from_str(&file.text);
            Reader(self, Level::Scene).deserialize(&mut reader).and_then(|()| reader.end()).map_err(
                |error| {
                    let message = error.to_string();
                    let message = message.split(" at line ").next().unwrap_or_default();
                    let fault = Diagnostic::error(message).at(&Location::at(file, error.line(), error.column(), 1));
                if error.is_syntax() { fault.help("JSON has no comments, trailing commas, single quotes, decimal commas or NaN") } else { fault }
                },
            )
        } else {
            yaml::parse_with(file, Reader(self, Level::Scene))
        };
        // A newer scene may hold anything before its version, which is the fault to report.
        read.map_err(|fault| {
            let header = if is_json {
                serde_json::from_str(&file.text).ok()
            } else {
                yaml::parse::<Header>(file, &None).ok()
            };
            check_version(header.unwrap_or_default().version)
                .map_or_else(|newer| Diagnostic::error(newer).in_file(&file.name), |()| fault)
        })
    }

    fn with_text<T>(&self, write: impl FnOnce(SceneText) -> T) -> T {
        let (entities, resources) = (self.entities(), self.resources());
        let entity = |row: usize| EntityText {
            uuid: self.ids[row],
            parent: self.parents[row],
            components: Values(self, &entities[row]),
        };
        write(SceneText {
            version: VERSION,
            header: &self.header,
            entities: (0..self.len()).map(entity).collect(),
            resources: Values(self, &resources),
        })
    }

    /// Its text as JSON, with a line for each entity.
    pub fn to_json(&self) -> Result<String> {
        let written = self.with_text(|text| {
            let mut out = format!("{{\"version\": {VERSION},");
            for (key, value) in text.header {
                out += &format!(" \"{key}\": {},", serde_json::to_string(value)?);
            }
            out += "\n \"entities\": [\n  ";
            for (row, entity) in text.entities.iter().enumerate() {
                let line = serde_json::to_string(entity)?;
                // Going by the lines so far spares a large world the doubling, which would hold it three times.
                if out.len() + line.len() > out.capacity() {
                    let rest = (out.len() + line.len()) / (row + 1) * (text.entities.len() - row);
                    out.reserve_exact((rest + rest / 8).min(8 * out.len()) + line.len());
                }
                out += if row == 0 { "" } else { ",\n  " };
                out += &line;
            }
            out +=
                &format!("\n ],\n \"resources\": {}}}\n", serde_json::to_string(&text.resources)?);
            serde_json::Result::Ok(out)
        });
        written.map_err(unwritable)
    }

    /// Its text as YAML.
    pub fn to_yaml(&self) -> Result<String> {
        self.with_text(|text| serde_saphyr::to_string(&text)).map_err(unwritable)
    }
}
