//! Merging the keys of an override or a `Set` into a component.

use crate::{
    diagnostic::{Diagnostic, Result},
    doc::Loose,
    part::Library,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Where a change comes from.
#[derive(Clone, Copy)]
pub(super) struct Amending<'a> {
    pub library: Option<&'a Library>,
    /// It is made to a live entity, and so comes after all that the entity has.
    pub is_command: bool,
}

pub(super) fn read<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(value)
        .or_else(|error| T::deserialize(Loose::with_numbers(value)).map_err(|_| error))
        .map_err(|error| Diagnostic::error(error.to_string()))
}

fn merge(own: &mut Value, over: &Value) {
    match (own, over) {
        (Value::Object(own), Value::Object(over)) => {
            for (key, value) in over {
                merge(own.entry(key).or_insert(Value::Null), value);
            }
        }
        (own, _) => *own = over.clone(),
    }
}

/// Maps merge key by key, and anything else is replaced. The result no longer knows where its
/// names were typed.
pub(super) fn merged<T: Serialize + DeserializeOwned>(
    old: Option<&T>,
    change: &Value,
) -> Result<T> {
    let mut value =
        serde_json::to_value(old).map_err(|error| Diagnostic::error(error.to_string()))?;
    merge(&mut value, change);
    read(&value)
}
