//! What a query takes, and what it gives.

use serde::{Deserialize, Serialize};

use super::component::setter;
use super::material::Collision;
use super::shape::{ScaledShape, Shape};
use crate::base::limits::{MAX_COORDINATE, MAX_ENTITIES};
use crate::base::{ErrorCode, Id, PhysicsError, Pose, Quat, Result, Vec3, check};
use crate::wire::null_as_default;

/// How deep a shape may start in a surface and still count as resting on it, in metres. The solver leaves 5 mm.
pub(crate) const RESTING_DEPTH: f64 = 6e-3;
/// How deep a shape may graze what it passes, in metres.
pub(crate) const GRAZING_DEPTH: f64 = 5e-4;
/// Longer than any line through the range of coordinates.
const ACROSS_THE_WORLD: f64 = 16.0 * MAX_COORDINATE;

/// A half line to cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it points; any length but zero.
    pub direction: Vec3,
    /// How far it reaches, in metres. It is infinite by default.
    #[cfg_attr(test, schemars(with = "Option<f64>"))]
    pub max_distance: f64,
}

impl Ray {
    /// A ray without an end.
    pub fn new(origin: impl Into<Vec3>, direction: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), direction: direction.into(), max_distance: f64::INFINITY }
    }

    setter!(#[doc = "How far it reaches, in metres."] max_distance: f64 => std::convert::identity);

    /// The same ray with a unit direction and a finite reach.
    pub(crate) fn checked(mut self) -> Result<Self> {
        check::point(&mut self.origin, "origin")?;
        (self.direction, self.max_distance) = check_path(self.direction, self.max_distance)?;
        Ok(self)
    }
}

/// The direction as a unit vector, and the distance as a finite one.
pub(crate) fn check_path(direction: Vec3, mut max_distance: f64) -> Result<(Vec3, f64)> {
    let direction = check::direction(direction, "direction")?;
    check::range(&mut max_distance, 0.0, f64::INFINITY, "maxDistance")?;
    Ok((direction, max_distance.min(ACROSS_THE_WORLD)))
}

/// A box, sphere or capsule to cast or to overlap with.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct QueryShape {
    /// The geometry, as in a collider.
    pub shape: Shape,
    /// The full extents of a named shape.
    #[cfg_attr(test, schemars(extend("default" = Vec3::ONE)))]
    pub size: Vec3,
    /// Where its centre is.
    pub position: Vec3,
    /// How it is turned.
    #[cfg_attr(test, schemars(extend("default" = Quat::IDENTITY)))]
    pub rotation: Quat,
}

impl QueryShape {
    /// An unturned shape, of size 1 if it is a named one.
    pub fn new(shape: impl Into<Shape>, position: impl Into<Vec3>) -> Self {
        Self { shape: shape.into(), size: Vec3::ONE, position: position.into(), rotation: Quat::IDENTITY }
    }

    setter!(#[doc = "The full extents of a named shape."] size: Vec3 => std::convert::identity);
    setter!(#[doc = "How it is turned."] rotation: Quat => std::convert::identity);

    pub(crate) fn resolve(&self) -> Result<(ScaledShape, Pose)> {
        let Self { mut shape, mut size, mut position, mut rotation } = self.clone();
        if !shape.suits_queries() {
            let detail = "a query's shape is a box, a sphere or a capsule";
            return Err(PhysicsError::new(ErrorCode::Unsupported, "shape", detail));
        }
        shape.check().map_err(|e| e.within("shape"))?;
        check::extents(&mut size, "size")?;
        check::point(&mut position, "position")?;
        check::rotation(&mut rotation, "rotation")?;
        let path = if shape.uses_size() { "size" } else { "shape" };
        let scaled = ScaledShape::of(&shape, size, Collision::Solid, Vec3::ONE);
        Ok((scaled.map_err(|e| PhysicsError::invalid(path, e.detail()))?, Pose { position, rotation }))
    }
}

/// What a query can see, and when.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "a filter")]
#[non_exhaustive]
pub struct Filter {
    /// Only colliders on one of these layers. An empty list means all.
    #[serde(deserialize_with = "null_as_default")]
    pub layers: Vec<String>,
    /// Only colliders that name one of these layers. Unlike `layers`, it skips those that name none.
    #[serde(deserialize_with = "null_as_default")]
    pub only_layers: Vec<String>,
    /// Entities to pass through.
    #[serde(deserialize_with = "null_as_default")]
    pub exclude: Vec<Id>,
    /// Whether triggers count.
    #[serde(deserialize_with = "null_as_default")]
    pub include_triggers: bool,
    /// Rewinds to this committed tick, or between two when it is fractional.
    pub at_tick: Option<f64>,
}

impl Filter {
    /// Sees every solid as it is now.
    pub fn new() -> Self {
        Self::default()
    }

    setter!(#[doc = "Only colliders on one of these layers."] layers: Vec<String> => std::convert::identity);
    setter!(#[doc = "Only colliders that name one of these layers."] only_layers: Vec<String> => std::convert::identity);
    setter!(#[doc = "Entities to pass through."] exclude: Vec<Id> => std::convert::identity);
    setter!(#[doc = "Whether triggers count."] include_triggers: bool => std::convert::identity);
    setter!(#[doc = "Rewinds to this committed tick, or between two."] at_tick: f64 => Some);

    pub(crate) fn check(&self) -> Result<()> {
        check::layers(&self.layers, "layers").and(check::layers(&self.only_layers, "onlyLayers"))?;
        check::count(self.exclude.len(), MAX_ENTITIES, "ids", "exclude")
    }

    /// Whether it sees a collider that is on these layers.
    pub(crate) fn sees_layers(&self, own: &[String]) -> bool {
        let shares = |wanted: &[String]| wanted.is_empty() || own.iter().any(|name| wanted.contains(name));
        (own.is_empty() || shares(&self.layers)) && shares(&self.only_layers)
    }
}

/// Where a query met a collider. Of several at one distance, the first is the one with the lowest id.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hit {
    /// What was hit.
    pub entity: Id,
    /// How far the ray or shape had gone; 0 if it started inside.
    pub distance: f64,
    /// Where they met.
    pub point: Vec3,
    /// The surface's outward direction there.
    pub normal: Vec3,
    /// The index of the part, in a compound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<u32>,
    /// The index of the triangle, in a mesh or a heightfield, or in the mesh of a free set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangle: Option<u32>,
    /// The index of the instance, in a free set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<u32>,
    /// The cell, in a grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<Vec3>"))]
    #[serde(serialize_with = "cell_as_vector")]
    pub cell: Option<[i32; 3]>,
}

fn cell_as_vector<S: serde::Serializer>(cell: &Option<[i32; 3]>, to: S) -> Result<S::Ok, S::Error> {
    cell.map(|cell| Vec3::from(cell.map(f64::from))).serialize(to)
}

/// Which triangle, instance or cell of a shape was met, as the host numbered them.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Element {
    pub instance: Option<u32>,
    pub triangle: Option<u32>,
    pub cell: Option<[i32; 3]>,
}

impl Element {
    pub fn triangle(index: u32) -> Self {
        Self { triangle: Some(index), ..Self::default() }
    }

    pub fn cell(cell: [i32; 3]) -> Self {
        Self { cell: Some(cell), ..Self::default() }
    }

    /// A hit on this element of an entity's part.
    pub fn hit(self, (entity, part): (&Id, Option<u32>), distance: f64, point: Vec3, normal: Vec3) -> Hit {
        let (Self { instance, triangle, cell }, point, normal) = (self, point.canonical(), normal.canonical());
        Hit { entity: entity.clone(), distance: distance + 0.0, point, normal, part, triangle, instance, cell }
    }
}
