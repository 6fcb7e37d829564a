//! Collider geometry, as it is authored.

use super::heightfield::Heightfield;
use super::hull::Hull;
use super::mesh::Mesh;
use crate::base::limits::{MAX_PARTS, MAX_SIZE};
use crate::base::{Digest, Feed, PhysicsError, Quat, Result, Vec3, check};
use crate::scene::component::{choice, component};
use crate::scene::material::{CharacterShape, Collision, CombineRule, MaterialFields};

choice! {
    /// A shape by name, with its extents in a `size` beside it.
    Primitive {
        /// A box.
        Box "box",
        /// A ball.
        Sphere "sphere",
        /// A cylinder standing on Y.
        Disc "disc",
        /// A capsule standing on Y.
        Capsule "capsule",
    }
}

/// A collider's geometry, in its entity's frame.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(
    test,
    schemars(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)
)]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Box {
        /// From the centre to each face.
        half_extents: Vec3,
    },
    /// A ball.
    Sphere {
        /// In metres.
        radius: f64,
    },
    /// A cylinder standing on Y.
    Disc {
        /// In metres.
        radius: f64,
        /// From the centre to either face.
        half_height: f64,
    },
    /// A capsule standing on Y.
    Capsule {
        /// In metres.
        radius: f64,
        /// From the centre to where either cap begins.
        half_height: f64,
    },
    /// Two-sided triangles, for static bodies, and with `moving` for kinematic ones too.
    Mesh(Mesh),
    /// The convex hull of some points.
    Convex(Hull),
    /// Several shapes that move as one.
    Compound {
        /// At least one, and none of them a compound.
        parts: Vec<Part>,
    },
    /// Two-sided terrain, for static bodies only.
    Heightfield(Heightfield),
    /// A shape whose extents are in `size`.
    #[cfg_attr(test, schemars(untagged))]
    Named(Primitive),
}

component! {
    /// One shape of a compound. Where it leaves out a field of a collider, its collider's holds.
    Part / PartPatch {
        required {
            /// Any shape but a compound.
            shape "shape": Shape = Primitive::Box,
        }
        defaults {}
        optional {
            /// Where it is, in its entity's frame; at the origin when absent.
            position "position": Vec3,
            /// How it is turned, in its entity's frame.
            rotation "rotation": Quat,
            /// The full extents of a named shape.
            size "size": Vec3,
            /// Whether it blocks, senses or does neither.
            collision "collision": Collision,
            /// The layers that it is on.
            layers "layers": Vec<String>,
            /// The layers that it meets.
            collides_with "collidesWith": Vec<String>,
            /// Clamped to 0 to 1.
            friction "friction": f64,
            /// Clamped to 0 to 1.
            restitution "restitution": f64,
            /// What characters sweep in place of a round shape. A box keeps its rotation either way.
            character_shape "characterShape": CharacterShape,
            /// How its friction and another's combine.
            friction_combine "frictionCombine": CombineRule,
            /// How its restitution and another's combine.
            restitution_combine "restitutionCombine": CombineRule,
            /// How fast its surface runs, in its own frame.
            surface_velocity "surfaceVelocity": Vec3,
            /// Multiplies the acceleration of a character that stands on it.
            traction "traction": f64,
            /// Reports each blow on it at this closing speed or more.
            impact_speed "impactSpeed": f64,
        }
    }
}

impl Part {
    fn check(&mut self) -> Result<()> {
        if let Shape::Compound { .. } = self.shape {
            return Err(Self::nesting_error());
        }
        self.shape.check().map_err(|e| e.within("shape"))?;
        self.position.as_mut().map_or(Ok(()), |position| check::point(position, "position"))?;
        self.rotation.as_mut().map_or(Ok(()), |rotation| check::rotation(rotation, "rotation"))?;
        self.size.as_mut().map_or(Ok(()), |size| check::extents(size, "size"))?;
        check::layers(self.layers.as_deref().unwrap_or_default(), "layers")?;
        check::layers(self.collides_with.as_deref().unwrap_or_default(), "collidesWith")?;
        let Self { friction, restitution, surface_velocity, traction, impact_speed, .. } = self;
        let coefficients = [friction.as_mut(), restitution.as_mut()];
        MaterialFields { coefficients, surface_velocity, traction, impact_speed }.check()
    }

    pub(crate) fn nesting_error() -> PhysicsError {
        PhysicsError::invalid("shape", "a part cannot be a compound; list its parts in the outer one")
    }

    /// Whether it says anything but what shape it is and where.
    pub(crate) fn has_own_settings(&self) -> bool {
        let Self { shape, position, rotation, size, .. } = self.clone();
        *self != Self { position, rotation, size, ..Self::new(shape) }
    }
}

impl Shape {
    /// A compound of these parts.
    pub fn compound(parts: impl IntoIterator<Item = Part>) -> Self {
        Self::Compound { parts: parts.into_iter().collect() }
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        match self {
            Self::Named(_) => Ok(()),
            Self::Box { half_extents } => check::extents(half_extents, "halfExtents"),
            Self::Sphere { radius } => check::size(radius, "radius"),
            Self::Disc { radius, half_height } => {
                check::size(radius, "radius").and(check::size(half_height, "halfHeight"))
            }
            Self::Capsule { radius, half_height } => {
                check::size(radius, "radius").and(check::range(half_height, 0.0, MAX_SIZE, "halfHeight"))
            }
            Self::Mesh(mesh) => mesh.check(),
            Self::Convex(hull) => hull.check(),
            Self::Heightfield(field) => field.check(),
            Self::Compound { parts } if parts.is_empty() => {
                Err(PhysicsError::invalid("parts", format!("expected 1 to {MAX_PARTS} parts, got none")))
            }
            Self::Compound { parts } => {
                check::count(parts.len(), MAX_PARTS, "parts", "parts")?;
                parts
                    .iter_mut()
                    .enumerate()
                    .try_for_each(|(i, part)| part.check().map_err(|e| e.within_item("parts", i)))
            }
        }
    }

    pub(crate) fn kind(&self) -> ShapeType {
        match self {
            Self::Named(Primitive::Box) | Self::Box { .. } => ShapeType::Box,
            Self::Named(Primitive::Sphere) | Self::Sphere { .. } => ShapeType::Sphere,
            Self::Named(Primitive::Disc) | Self::Disc { .. } => ShapeType::Disc,
            Self::Named(Primitive::Capsule) | Self::Capsule { .. } => ShapeType::Capsule,
            Self::Mesh(_) => ShapeType::Mesh,
            Self::Convex(_) => ShapeType::Convex,
            Self::Compound { .. } => ShapeType::Compound,
            Self::Heightfield(_) => ShapeType::Heightfield,
        }
    }
}

/// A shape's `type`. The readers of JSON and of C both match on it, so neither can lack a shape.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ShapeType {
    #[default]
    Box,
    Sphere,
    Disc,
    Capsule,
    Mesh,
    Convex,
    Compound,
    Heightfield,
}

impl ShapeType {
    /// Its name, and the fields that may stand beside that.
    fn form(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Box => ("box", &["halfExtents"]),
            Self::Sphere => ("sphere", &["radius"]),
            Self::Disc => ("disc", &["radius", "halfHeight"]),
            Self::Capsule => ("capsule", &["radius", "halfHeight"]),
            Self::Mesh => ("mesh", &["vertices", "indices", "moving"]),
            Self::Convex => ("convex", &["vertices"]),
            Self::Compound => ("compound", &["parts"]),
            Self::Heightfield => ("heightfield", &["rows", "columns", "spacing", "heights", "holes"]),
        }
    }

    pub fn as_str(self) -> &'static str {
        self.form().0
    }

    pub fn fields(self) -> &'static [&'static str] {
        self.form().1
    }
}

impl From<Primitive> for Shape {
    fn from(primitive: Primitive) -> Self {
        Self::Named(primitive)
    }
}

impl From<Mesh> for Shape {
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(mesh)
    }
}

impl From<Hull> for Shape {
    fn from(hull: Hull) -> Self {
        Self::Convex(hull)
    }
}

impl From<Heightfield> for Shape {
    fn from(field: Heightfield) -> Self {
        Self::Heightfield(field)
    }
}

impl Feed for Shape {
    fn feed(&self, to: &mut Digest) {
        to.put(self.kind().as_str()).put(&self.uses_size());
        match self {
            Self::Named(_) => to,
            Self::Box { half_extents } => to.put(half_extents),
            Self::Sphere { radius } => to.put(radius),
            Self::Disc { radius, half_height } | Self::Capsule { radius, half_height } => {
                to.put(radius).put(half_height)
            }
            Self::Mesh(mesh) => to.put(mesh),
            Self::Convex(hull) => to.put(hull),
            Self::Compound { parts } => to.put(parts),
            Self::Heightfield(field) => to.put(field),
        };
    }
}
