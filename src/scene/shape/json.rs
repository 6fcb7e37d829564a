//! A shape's form in JSON: a name, or an object with a `type`.

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

use super::authored::{Part, Primitive, Shape, ShapeType};
use super::heightfield::Heightfield;
use super::hull::Hull;
use super::mesh::Mesh;
use crate::base::{Result, Vec3};
use crate::wire::fields;

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let holes = if let Self::Heightfield(field) = self { field.holes() } else { Vec::new() };
        let fields = match self {
            Self::Named(primitive) => return primitive.serialize(to),
            Self::Box { .. } | Self::Sphere { .. } | Self::Convex(_) | Self::Compound { .. } => 2,
            Self::Heightfield(_) => 5 + usize::from(!holes.is_empty()),
            Self::Disc { .. } | Self::Capsule { .. } => 3,
            Self::Mesh(mesh) => 2 + usize::from(mesh.indices().is_some()) + usize::from(mesh.is_moving()),
        };
        let mut object = to.serialize_map(Some(fields))?;
        object.serialize_entry("type", self.kind().as_str())?;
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
                if mesh.is_moving() {
                    object.serialize_entry("moving", &true)?;
                }
            }
            Self::Convex(hull) => object.serialize_entry("vertices", hull.vertices())?,
            Self::Compound { parts } => object.serialize_entry("parts", parts)?,
            Self::Heightfield(field) => {
                object.serialize_entry("rows", &field.rows())?;
                object.serialize_entry("columns", &field.columns())?;
                object.serialize_entry("spacing", &field.spacing())?;
                object.serialize_entry("heights", field.heights())?;
                if !holes.is_empty() {
                    object.serialize_entry("holes", &holes)?;
                }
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
        let fields = match name {
            "mesh" => Some("vertices, indices"),
            "convex" => Some("vertices"),
            "compound" => Some("parts"),
            "heightfield" => Some("rows, columns, spacing, heights"),
            _ => None,
        };
        if let Some(fields) = fields {
            let detail = format_args!(r#""{name}" has no geometry; use the object form {{type: "{name}", {fields}}}"#);
            return Err(E::custom(detail));
        }
        Primitive::deserialize(name.into_deserializer()).map(Shape::Named)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Shape, A::Error> {
        ShapeFields::deserialize(MapAccessDeserializer::new(object))?.into_shape()
    }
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
    moving: Option<bool>,
    parts: Option<Vec<Part>>,
    rows: Option<u32>,
    columns: Option<u32>,
    spacing: Option<f64>,
    heights: Option<Vec<f64>>,
    holes: Option<Vec<u32>>,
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
        moving "moving",
        parts "parts",
        rows "rows",
        columns "columns",
        spacing "spacing",
        heights "heights",
        holes "holes",
    }
}

impl ShapeFields {
    fn into_shape<E: de::Error>(self) -> Result<Shape, E> {
        let allowed = self.r#type.fields();
        let given = [
            ("halfExtents", self.half_extents.is_some()),
            ("radius", self.radius.is_some()),
            ("halfHeight", self.half_height.is_some()),
            ("vertices", self.vertices.is_some()),
            ("indices", self.indices.is_some()),
            ("moving", self.moving.is_some()),
            ("parts", self.parts.is_some()),
            ("rows", self.rows.is_some()),
            ("columns", self.columns.is_some()),
            ("spacing", self.spacing.is_some()),
            ("heights", self.heights.is_some()),
            ("holes", self.holes.is_some()),
        ];
        if let Some((stray, _)) = given.iter().find(|(name, given)| *given && !allowed.contains(name)) {
            return Err(E::unknown_field(stray, allowed));
        }
        fn needed<T, E: de::Error>(value: Option<T>, name: &'static str) -> Result<T, E> {
            value.ok_or_else(|| E::missing_field(name))
        }
        let (radius, half_height) = (|| needed(self.radius, "radius"), || needed(self.half_height, "halfHeight"));
        Ok(match self.r#type {
            ShapeType::Box => Shape::Box { half_extents: needed(self.half_extents, "halfExtents")? },
            ShapeType::Sphere => Shape::Sphere { radius: radius()? },
            ShapeType::Disc => Shape::Disc { radius: radius()?, half_height: half_height()? },
            ShapeType::Capsule => Shape::Capsule { radius: radius()?, half_height: half_height()? },
            ShapeType::Mesh => {
                Mesh::new(needed(self.vertices, "vertices")?, self.indices).moving(self.moving == Some(true)).into()
            }
            ShapeType::Convex => Hull::new(needed(self.vertices, "vertices")?).into(),
            ShapeType::Compound => Shape::Compound { parts: needed(self.parts, "parts")? },
            ShapeType::Heightfield => {
                let (rows, columns) = (needed(self.rows, "rows")?, needed(self.columns, "columns")?);
                let (spacing, heights) = (needed(self.spacing, "spacing")?, needed(self.heights, "heights")?);
                Heightfield::new(rows, columns, spacing, heights, &self.holes.unwrap_or_default()).into()
            }
        })
    }
}
