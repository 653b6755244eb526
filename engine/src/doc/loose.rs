//! Values of no fixed type, such as a game's own properties.

use super::yaml;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

/// Any value. What YAML would take for a number stays text where the number would lose some of
/// it, as with `01234`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct Loose(pub Value);

/// Whether these are digits with a zero in front, or more than a whole number holds.
fn is_code(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
    match digits {
        [b'0', next, ..] if next.is_ascii_digit() => true,
        _ => {
            let fits = text.parse::<i64>().is_ok() || text.parse::<u64>().is_ok();
            digits.iter().all(u8::is_ascii_digit) && !fits
        }
    }
}

impl Loose {
    /// The same with its codes as numbers, for a field that turns out to hold one: `rotation: 045`.
    pub fn with_numbers(value: &Value) -> Value {
        match value {
            Value::String(text) if is_code(text) => {
                let whole = text.parse::<i64>().map(Value::from);
                whole
                    .or_else(|_| text.parse::<f64>().map(Value::from))
                    .unwrap_or_else(|_| value.clone())
            }
            Value::Array(items) => items.iter().map(Self::with_numbers).collect(),
            Value::Object(map) => {
                map.iter().map(|(key, value)| (key.clone(), Self::with_numbers(value))).collect()
            }
            _ => value.clone(),
        }
    }
}

/// One level of a YAML value.
struct Level(Value);

struct Visitor;

macro_rules! scalars {
    ($($visit:ident: $type:ty),*) => {
        $(fn $visit<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        })*
    };
}

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("any value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    // Whole numbers this long are codes, and their text is taken in their place.
    fn visit_u128<E>(self, value: u128) -> Result<Value, E> {
        Ok((value as f64).into())
    }

    fn visit_i128<E>(self, value: i128) -> Result<Value, E> {
        Ok((value as f64).into())
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(Loose(item)) = items.next_element()? {
            list.push(item);
        }
        Ok(Value::Array(list))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = serde_json::Map::new();
        while let Some((key, Loose(value))) = entries.next_entry()? {
            map.insert(key, value);
        }
        Ok(Value::Object(map))
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor).map(Self)
    }
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Every other form says which of its values are numbers.
        let Some(file) = yaml::file_being_parsed() else {
            return Value::deserialize(deserializer).map(Self);
        };
        let serde_saphyr::Spanned { value: Level(value), defined, .. } =
            Deserialize::deserialize(deserializer)?;
        let span = defined.span();
        let bytes = span.byte_offset().zip(span.byte_len());
        let typed = bytes
            .and_then(|(start, length)| file.text.get(start as usize..(start + length) as usize));
        Ok(Self(match typed {
            Some(text) if value.is_number() && is_code(text) => text.into(),

            _ => value,
        }))
    }
}
