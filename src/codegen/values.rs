//! The schemas of the types that are read by hand, because they have more than one spelling.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::base::limits::{MAX_CELL_INDEX, MAX_SAFE_INTEGER};
use crate::base::{Id, Quat, Vec3};
use crate::scene::{
    AxisLocks, Cells, DefaultInertia, Field, Heightfield, Hull, Inertia, JointAxis, JointLimits, Mesh, Motor,
};

macro_rules! schemas {
    ($generator:ident; $($type:ident => $schema:tt)*) => {
        $(impl JsonSchema for $type {
            fn inline_schema() -> bool {
                // Their fields stand beside a shape's `type`.
                ["Heightfield", "Hull", "Mesh"].contains(&stringify!($type))
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            #[allow(unused_variables, reason = "only some refer to other types")]
            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        })*
    };
}

fn list(item: &str, length: usize) -> Value {
    json!({"type": "array", "items": {"type": item}, "minItems": length, "maxItems": length})
}

fn numbers(description: &str) -> Value {
    json!({"description": description, "type": "array", "items": {"type": "number"}})
}

fn described(schema: Schema, description: &str) -> Value {
    json!({"description": description, "anyOf": [schema]})
}

fn components(axes: &[&str]) -> Value {
    let properties: Value = axes.iter().map(|&axis| (axis, json!({"type": "number"}))).collect();
    json!([list("number", axes.len()), {"type": "object", "properties": properties, "required": axes}])
}

schemas! {
    generator;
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
            "moving": {"description": "Lets a kinematic body have it too.", "type": "boolean"},
        },
        "required": ["vertices"],
        "additionalProperties": false,
    }
    Hull => {
        "type": "object",
        "properties": {
            "vertices": numbers("x, y and z of each point, in any order, inner ones too. They must span a volume."),
        },
        "required": ["vertices"],
        "additionalProperties": false,
    }
    Heightfield => {
        "type": "object",
        "properties": {
            "rows": {"description": "How many samples there are along z.", "type": "integer", "minimum": 2},
            "columns": {"description": "How many samples there are along x.", "type": "integer", "minimum": 2},
            "spacing": {"description": "From one sample to the next, in metres.", "type": "number"},
            "heights": numbers("Row by row, from -x and -z. The field is centred on its entity."),
            "holes": {
                "description": "The row and the column of each cell to leave out.",
                "type": "array",
                "items": {"type": "integer", "minimum": 0},
            },
        },
        "required": ["rows", "columns", "spacing", "heights"],
        "additionalProperties": false,
    }
    Inertia => {
        "description": "One of the names that a room's inertia has, or the three principal moments in kg·m².",
        "anyOf": [generator.subschema_for::<DefaultInertia>(), generator.subschema_for::<Vec3>()],
    }
    JointAxis => {
        "description": "An axis of a generic joint that is not locked.",
        "anyOf": [
            {"description": "Without limits or a motor.", "type": "string", "const": "free"},
            {
                "description": "With limits, a motor, or both.",
                "type": "object",
                "properties": {
                    "limits": described(generator.subschema_for::<JointLimits>(), "In metres or radians."),
                    "motor": described(generator.subschema_for::<Motor>(), "What drives it."),
                },
                "additionalProperties": false,
            },
        ],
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
