//! A shape's form in JSON: a name, or an object with a `type`.

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

use super::authored::{Primitive, Shape};
use super::mesh::Mesh;
use crate::base::{Result, Vec3};
use crate::wire::fields;

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let fields = match self {
            Self::Named(primitive) => return primitive.serialize(to),
            Self::Box { .. } | Self::Sphere { .. } => 2,
            Self::Disc { .. } | Self::Capsule { .. } => 3,
            Self::Mesh(mesh) => 2 + usize::from(mesh.indices().is_some()),
        };
        let mut object = to.serialize_map(Some(fields))?;
        object.serialize_entry("type", self.type_name())?;
        match self {
            Self::Named(_) => {}
            Self::Box { half_extents } => object.serialize_entry("halfExtents", half_extents)?,
            Self::Sphere { radius } => object.serialize_entry("radius", radius)?,
            Self::Disc { radius, half_height } | Self::Capsule { radius, half_height } => {
                object.serialize_entry("radius", radius)?;
                object.serialize_entry("halfHeight", half_height)?;
            }
            Self::Mesh(mesh) => {
                object.serialize_entry("vertices", mesh.vertices())?;
                mesh.indices().map_or(Ok(()), |indices| object.serialize_entry("indices", indices))?;
            }
        }
        object.end()
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a shape's name, or an object with a type")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Shape, E> {
        if name == "mesh" {
            return Err(E::custom(r#""mesh" has no geometry; use the object form {type: "mesh", vertices, indices}"#));
        }
        Primitive::deserialize(name.into_deserializer()).map(Shape::Named)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Shape, A::Error> {
        ShapeFields::deserialize(MapAccessDeserializer::new(object))?.into_shape()
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ShapeType {
    #[default]
    Box,
    Sphere,
    Disc,
    Capsule,
    Mesh,
}

/// The fields of every object form together, since `type` may come last.
#[derive(Default)]
struct ShapeFields {
    r#type: ShapeType,
    half_extents: Option<Vec3>,
    radius: Option<f64>,
    half_height: Option<f64>,
    vertices: Option<Vec<f64>>,
    indices: Option<Vec<u32>>,
}

fields! {
    ShapeFields: "an object" = Self::default();
    required {
        r#type "type",
    }
    optional {
        half_extents "halfExtents",
        radius "radius",
        half_height "halfHeight",
        vertices "vertices",
        indices "indices",
    }
}

impl ShapeFields {
    fn into_shape<E: de::Error>(self) -> Result<Shape, E> {
        let allowed: &[&str] = match self.r#type {
            ShapeType::Box => &["halfExtents"],
            ShapeType::Sphere => &["radius"],
            ShapeType::Disc | ShapeType::Capsule => &["radius", "halfHeight"],
            ShapeType::Mesh => &["vertices", "indices"],
        };
        let given = [
            ("halfExtents", self.half_extents.is_some()),
            ("radius", self.radius.is_some()),
            ("halfHeight", self.half_height.is_some()),
            ("vertices", self.vertices.is_some()),
            ("indices", self.indices.is_some()),
        ];
        if let Some((stray, _)) = given.iter().find(|(name, given)| *given && !allowed.contains(name)) {
            return Err(E::unknown_field(stray, allowed));
        }
        let radius = || self.radius.ok_or_else(|| E::missing_field("radius"));
        let half_height = || self.half_height.ok_or_else(|| E::missing_field("halfHeight"));
        Ok(match self.r#type {
            ShapeType::Box => {
                Shape::Box { half_extents: self.half_extents.ok_or_else(|| E::missing_field("halfExtents"))? }
            }
            ShapeType::Sphere => Shape::Sphere { radius: radius()? },
            ShapeType::Disc => Shape::Disc { radius: radius()?, half_height: half_height()? },
            ShapeType::Capsule => Shape::Capsule { radius: radius()?, half_height: half_height()? },
            ShapeType::Mesh => {
                Mesh::new(self.vertices.ok_or_else(|| E::missing_field("vertices"))?, self.indices).into()
            }
        })
    }
}
