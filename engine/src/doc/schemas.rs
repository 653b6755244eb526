//! How the values that are read by hand look in a JSON Schema.

use super::{Anchor, ColorSpec, Ease, Format, Id, Number, Pair, Short, Spanned, Tracks};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;

macro_rules! schemas {
    ($($type:ty $(where $inner:ident)? => |$generator:pat_param| $schema:expr;)*) => {$(
        impl$(<$inner: JsonSchema>)? JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

schemas! {
    Spanned<T> where T => |generator| generator.subschema_for::<T>();
    Short<T> where T => |generator| json_schema!({ "anyOf": [{ "type": ["string", "null"] }, generator.subschema_for::<T>()] });
    Id => |_| json_schema!({ "type": ["string", "number"] });
    Number => |_| json_schema!({ "type": "number" });
    Format => |_| json_schema!({ "type": "integer", "maximum": 1 });
    Pair => |generator| generator.subschema_for::<[Number; 2]>();
    Anchor => |generator| json_schema!({ "anyOf": [generator.subschema_for::<Id>(), generator.subschema_for::<Pair>()] });
    ColorSpec => |_| json_schema!({
        "description": "A CSS colour in quotes, or a palette's colour.",
        "type": ["string", "object"],
        "properties": { "palette": { "type": "string" }, "index": { "type": "integer", "minimum": 0 } },
        "additionalProperties": false,
    });
    Ease => |_| json_schema!({
        "description": "A CSS easing, for the way to the next key.",
        "type": "string",
        "examples": ["linear", "ease", "ease-in", "ease-out", "ease-in-out", "step-end", "steps(4)", "cubic-bezier(0.3, 0, 0.2, 1)"],
    });
    Tracks => |generator| json_schema!({
        "description": "Keys for each `place.property`, `sliders.NAME`, `colors.NAME`, `view` or `flip`.",
        "type": ["object", "null"],
        "additionalProperties": { "type": "array", "items": {
            "type": "object",
            "properties": { "time": { "type": "number", "minimum": 0 }, "value": {}, "ease": generator.subschema_for::<Ease>() },
            "required": ["time", "value"],
            "additionalProperties": false,
        } },
    });
}
