//! The schemas of the types that are read by hand, because they have more than one spelling.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::base::limits::{MAX_CELL_INDEX, MAX_SAFE_INTEGER};
use crate::base::{Id, Quat, Vec3};
use crate::scene::{AxisLocks, Cells, Field, Mesh};

macro_rules! schemas {
    ($($type:ident => $schema:tt)*) => {
        $(impl JsonSchema for $type {
            fn inline_schema() -> bool {
                // Its fields stand beside a shape's `type`.
                stringify!($type) == "Mesh"
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        })*
    };
}

fn list(item: &str, length: usize) -> Value {
    json!({"type": "array", "items": {"type": item}, "minItems": length, "maxItems": length})
}

fn components(axes: &[&str]) -> Value {
    let properties: Value = axes.iter().map(|&axis| (axis, json!({"type": "number"}))).collect();
    json!([list("number", axes.len()), {"type": "object", "properties": properties, "required": axes}])
}

schemas! {
    Vec3 => {
        "description": "`[x, y, z]` or `{x, y, z}`. Y is up, and the axes are right-handed.",
        "anyOf": components(&["x", "y", "z"]),
    }
    Quat => {
        "description": "A rotation as `[x, y, z, w]` or `{x, y, z, w}`, of any length but zero.",
        "anyOf": components(&["x", "y", "z", "w"]),
    }
    Id => {
        "description": "A string, or a whole number from 0 to 2^53 - 1. `7` and `\"7\"` differ.",
        "anyOf": [{"type": "string"}, {"type": "integer", "minimum": 0, "maximum": MAX_SAFE_INTEGER}],
    }
    AxisLocks => {
        "description": "One boolean for all axes, or a list of three.",
        "anyOf": [{"type": "boolean"}, list("boolean", 3)],
    }
    Cells => {
        "description": "Grid cells as one flat list of whole numbers: x, y and z for each.",
        "type": "array",
        "items": {"type": "integer", "minimum": -MAX_CELL_INDEX, "maximum": MAX_CELL_INDEX},
    }
    Mesh => {
        "type": "object",
        "properties": {
            "vertices": {"description": "x, y and z of each vertex.", "type": "array", "items": {"type": "number"}},
            "indices": {
                "description": "Three vertices for each triangle. When absent, every three vertices are one.",
                "type": "array",
                "items": {"type": "integer", "minimum": 0},
            },
        },
        "required": ["vertices"],
        "additionalProperties": false,
    }
}

impl<T: JsonSchema> JsonSchema for Field<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Option::<T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Option::<T>::json_schema(generator)
    }
}
