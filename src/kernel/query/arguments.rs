//! What a query takes, and what it gives.

use serde::{Deserialize, Serialize};

use crate::base::{ErrorCode, Id, PhysicsError, Pose, Quat, Result, Vec3, check};
use crate::collision::Geometry;
use crate::scene::{ScaledShape, Shape, setter};
use crate::wire::null_as_default;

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

    pub(super) fn resolve(&self) -> Result<(Geometry, Pose)> {
        let Self { mut shape, mut size, mut position, mut rotation } = self.clone();
        let unsupported =
            || PhysicsError::new(ErrorCode::Unsupported, "shape", "a query's shape is a box, a sphere or a capsule");
        if !shape.suits_queries() {
            return Err(unsupported());
        }
        shape.check().map_err(|e| e.within("shape"))?;
        check::extents(&mut size, "size")?;
        check::point(&mut position, "position")?;
        check::rotation(&mut rotation, "rotation")?;
        let path = if shape.uses_size() { "size" } else { "shape" };
        let scaled = ScaledShape::of(&shape, size, Vec3::ONE).map_err(|e| PhysicsError::invalid(path, e.detail()))?;
        let geometry = Geometry::new(&scaled).ok_or_else(unsupported)?;
        Ok((geometry, Pose { position, rotation }))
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
    setter!(#[doc = "Entities to pass through."] exclude: Vec<Id> => std::convert::identity);
    setter!(#[doc = "Whether triggers count."] include_triggers: bool => std::convert::identity);
    setter!(#[doc = "Rewinds to this committed tick, or between two."] at_tick: f64 => Some);
}

/// The first thing that a cast met. Of several at one distance, it is the one with the lowest id.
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
}
