//! Which Rust types TypeScript names, and where its API departs from their schemas. A type that is not listed is
//! written out in full wherever it is used.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::schema;
use crate::wire::fields::Fields;
use crate::{
    CharacterIntent, CharacterMovement, CharacterReport, Collider, Command, Config, Contact, Correction, Effect,
    Entity, EntityPatch, Epoch, Event, Filter, Ground, Hit, Impact, InstanceSet, InstanceSetPatch, Intent, Joint,
    JointAxes, JointAxis, Motor, Moved, MovementParams, Part, PlayerState, QueryShape, Ray, Reconciliation, RigidBody,
    Scene, SceneChanges, Shape, TickInput, TickOutput, Timestep, Transform,
};
use crate::{Confirmation, Control, Vehicle, VehicleReport, Wheel, WheelReport};

/// Input takes any vector and read-only lists, and may leave out what has a default. Output is exact and filled in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Input,
    Output,
}

/// One exported type.
pub(super) struct Declaration {
    /// In `bindings/ts/types`, without its ending.
    pub file: &'static str,
    pub name: &'static str,
    pub rust_name: String,
    pub direction: Direction,
    /// Takes the place of the Rust type's doc comment.
    pub doc: Option<&'static str>,
    derive: fn(&mut SchemaGenerator) -> schemars::Schema,
}

/// Declares `fn all()` from lines of `Direction RustType`, each with an optional `as Name` and doc.
macro_rules! declarations {
    ($($file:ident { $($direction:ident $type:ident $(as $name:ident)? $($doc:literal)?;)* })*) => {
        pub(super) fn all() -> Vec<Declaration> {
            vec![$($(Declaration {
                file: stringify!($file),
                name: [$(stringify!($name),)? stringify!($type)][0],
                rust_name: $type::schema_name().into(),
                direction: Direction::$direction,
                doc: [$(Some($doc),)? None][0],
                derive: SchemaGenerator::subschema_for::<$type>,
            },)*)*]
        }
    };
}

declarations! {
    character {
        Output PlayerState as CharacterState;
        Output Ground;
        Input PlayerState as CharacterStateLike
            "Any object with a character's state, such as an entry of a tick's `characters` or a Colyseus schema.";
        Input Intent;
        Input MovementParams;
        Output Reconciliation "What a predictor made of the server's state.";
    }
    entity {
        Input Transform;
        Input RigidBody;
        Input Shape;
        Input Part;
        Input Collider;
        Input InstanceSet;
        Input Motor;
        Input JointAxis;
        Input JointAxes;
        Input Joint;
        Input Wheel;
        Input Vehicle;
        Input CharacterMovement;
        Input Entity;
        Output Entity as StoredEntity
            "An entity as the kernel returns it: plain JSON, with its current pose and velocity, and its defaults.";
        Input InstanceSetPatch;
        Input EntityPatch
            "Creates an entity, or merges one level into each of its components. `null` removes a component.";
    }
    query {
        Input Filter;
        Input Ray;
        Input QueryShape;
        Output Hit;
        Output Contact;
    }
    scene {
        Input Config;
        Output Config as StoredConfig "A config as the kernel returns it, with its defaults filled in.";
        Input Scene;
        Output Scene as StoredScene "A scene as the kernel returns it. It survives JSON exactly.";
        Output SceneChanges;
    }
    tick {
        Input Command;
        Input CharacterIntent;
        Input Control;
        Input TickInput;
        Output Moved;
        Output CharacterReport;
        Output WheelReport;
        Output VehicleReport;
        Output Event as PhysicsEvent;
        Output Impact;
        Output Effect;
        Output Correction;
        Output TickOutput "What a tick did. Every list is in the order of its ids. It stays valid after later calls.";
        Output Epoch;
        Output Timestep;
        Output Confirmation "What a room's predictor made of the feed's bytes.";
    }
}

/// The names of `types/values.ts`, which is written by hand.
pub(super) const VALUES: [&str; 6] = ["Id", "Patch", "Quat", "QuatLike", "Vec3", "Vec3Like"];

/// Types that have their input form in output too.
pub(super) const ALWAYS_INPUT: [&str; 5] = ["AxisLocks", "EntityPatch", "JointAxes", "Motor", "Shape"];

/// Lists of names that later releases may add to, so TypeScript must allow any string.
pub(super) const OPEN: [&str; 2] = ["EffectKind", "EventKind"];

/// Fields whose type in the API is not the one that their schema gives.
const OVERRIDES: &[(&str, &str, &str)] = &[
    ("Collider", "collidesWith", "readonly string[]"),
    ("Collider", "layers", "readonly string[]"),
    ("Correction", "code", "string"),
    ("InstanceSetPatch", "layout", r#"InstanceSet["layout"]"#),
    ("Moved", "angularVelocities", "Float64Array"),
    ("Moved", "linearVelocities", "Float64Array"),
    ("Moved", "positions", "Float64Array"),
    ("Moved", "rotations", "Float64Array"),
    ("WheelReport", "ground", "Id | null"),
];

/// The schema of each type that is used in this direction, by its Rust name. An override is a field's `typescript`.
pub(super) fn definitions(direction: Direction) -> Value {
    let mut generator = match direction {
        Direction::Input => schema::for_input(SchemaSettings::draft2020_12()).into_generator(),
        Direction::Output => schema::for_output(SchemaSettings::draft2020_12()).into_generator(),
    };
    for declaration in all().iter().filter(|declaration| declaration.direction == direction) {
        (declaration.derive)(&mut generator);
    }
    let mut definitions = generator.take_definitions(true);
    for &(name, field, typescript) in OVERRIDES {
        if let Some(definition) = definitions.get_mut(name) {
            definition["properties"].get_mut(field).expect(field)["typescript"] = typescript.into();
        }
    }
    if let Some(params) = definitions.get_mut("MovementParams") {
        params["required"] = json!(MovementParams::NAMES[..MovementParams::REQUIRED]);
    }
    definitions.into()
}
