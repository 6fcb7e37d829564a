//! Geometry with its size and scale worked in: what both lanes build their solids from.

use std::sync::Arc;

use super::authored::{Primitive, Shape};
use super::cells::Cells;
use super::heightfield::Heightfield;
use super::hull::Hull;
use super::instance_list::InstanceList;
use super::mesh::Mesh;
use super::mirror::Mirror;
use crate::base::check::Shown;
use crate::base::limits::{MAX_COORDINATE, MAX_MESH_TRIANGLES, MAX_SIZE, MIN_SIZE};
use crate::base::{Bounds, Digest, Feed, PhysicsError, Pose, Result, Vec3, check};
use crate::scene::material::Collision;

/// Scaled geometry in its entity's frame. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ScaledShape {
    Box {
        half_extents: Vec3,
    },
    Sphere {
        radius: f64,
    },
    Disc {
        radius: f64,
        half_height: f64,
    },
    Capsule {
        radius: f64,
        half_height: f64,
    },
    Mesh {
        mesh: Mesh,
        scale: Vec3,
    },
    Hull {
        hull: Hull,
        scale: Vec3,
    },
    Heightfield {
        field: Heightfield,
        scale: Vec3,
    },
    Compound(Arc<[ScaledPart]>),
    /// The cells are mirrored already.
    Grid {
        cells: Cells,
        cell_size: Vec3,
        mirror: Mirror,
    },
    Instances {
        unit: Arc<ScaledShape>,
        instances: InstanceList,
        scale: Vec3,
    },
}

/// Scales that differ by less than this fraction count as equal, since decomposing a matrix in `f32` leaves that much
/// noise.
pub(super) const ROUND_TOLERANCE: f64 = 1e-6;

/// One shape of a collider, in its entity's frame. A collider that is no compound has one, at the origin.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScaledPart {
    /// Its place among a compound's parts, if it has one.
    pub index: Option<u32>,
    pub pose: Pose,
    pub shape: ScaledShape,
    pub is_trigger: bool,
}

impl ScaledPart {
    /// A whole collider as its only part.
    pub fn whole(shape: ScaledShape, is_trigger: bool) -> Self {
        Self { index: None, pose: Pose::default(), shape, is_trigger }
    }
}

impl ScaledShape {
    /// A checked shape with its collider's `size` and `collision`, and a scale. Errors have paths from the entity.
    pub fn of(shape: &Shape, size: Vec3, collision: Collision, signed_scale: Vec3) -> Result<Self> {
        // A primitive is its own mirror image.
        let scale = signed_scale.abs();
        let round = |other: f64, axis: &str| {
            if (other - scale.x).abs() <= ROUND_TOLERANCE * scale.x {
                return Ok(scale.x);
            }
            let (x, other) = (Shown(scale.x), Shown(other));
            let detail = format!("{x} on x and {other} on {axis} would make a round shape oval; they must be equal");
            Err(PhysicsError::invalid("transform.scale", detail))
        };
        let half = size * 0.5;
        let sphere =
            |radius: f64| round(scale.y, "y").and(round(scale.z, "z")).map(|s| Self::Sphere { radius: radius * s });
        let disc = |radius: f64, half_height: f64| {
            round(scale.z, "z").map(|s| Self::Disc { radius: radius * s, half_height: half_height * scale.y })
        };
        // The scale's y stretches the whole height, and the caps stay round.
        let capsule = |radius: f64, half_height: f64, path: &str| {
            let across = round(scale.z, "z")?;
            let (radius, half_height) = (radius * across, half_height * scale.y + radius * (scale.y - across));
            if half_height < -ROUND_TOLERANCE * radius {
                let (height, width) = (Shown(2.0 * (half_height + radius)), Shown(2.0 * radius));
                let detail = format!("a capsule {width} wide must be at least as tall, but is {height}");
                return Err(PhysicsError::invalid(path, detail));
            }
            Ok(Self::Capsule { radius, half_height: half_height.max(0.0) + 0.0 })
        };
        let scaled = match *shape {
            Shape::Named(Primitive::Box) => Self::Box { half_extents: half.scaled(scale) },
            Shape::Named(Primitive::Sphere) => sphere(half.x)?,
            Shape::Named(Primitive::Disc) => disc(half.x, half.y)?,
            Shape::Named(Primitive::Capsule) => {
                capsule(half.x, half.y - half.x, if size.y < size.x { "collider.size" } else { "transform.scale" })?
            }
            Shape::Box { half_extents } => Self::Box { half_extents: half_extents.scaled(scale) },
            Shape::Sphere { radius } => sphere(radius)?,
            Shape::Disc { radius, half_height } => disc(radius, half_height)?,
            Shape::Capsule { radius, half_height } => capsule(radius, half_height, "transform.scale")?,
            Shape::Mesh(ref mesh) => Self::Mesh { mesh: mesh.clone(), scale: signed_scale },
            Shape::Convex(ref hull) => Self::Hull { hull: hull.clone(), scale: signed_scale },
            Shape::Heightfield(ref field) => Self::Heightfield { field: field.clone(), scale: signed_scale },
            Shape::Compound { ref parts } => Self::compound(parts, size, collision, signed_scale)?,
        };
        scaled.bounded(if scale == Vec3::ONE { "collider.shape" } else { "transform.scale" })
    }

    /// `cells` have been mirrored as the scale asks.
    pub fn grid(cells: Cells, cell_size: Vec3, scale: Vec3) -> Result<Self> {
        let mut cell_size = cell_size.scaled(scale.abs());
        check::extents(&mut cell_size, "instanceSet.cellSize")?;
        Self::Grid { cells, cell_size, mirror: Mirror::of(scale) }.bounded("instanceSet.cells")
    }

    pub fn instances(unit: Self, instances: InstanceList, scale: Vec3) -> Result<Self> {
        let is_surely_near = instances.loose_reach(unit.reach()) * scale.max_abs() < MAX_COORDINATE;
        let scaled = Self::Instances { unit: unit.into(), instances, scale };
        check::count(scaled.triangle_count(), MAX_MESH_TRIANGLES, "triangles", "instanceSet.instances")?;
        if is_surely_near { Ok(scaled) } else { scaled.bounded("instanceSet.instances") }
    }

    /// The mesh that it was authored as, and its scale.
    #[inline]
    pub fn mesh(&self) -> Option<(&Mesh, &Vec3)> {
        if let Self::Mesh { mesh, scale } = self { Some((mesh, scale)) } else { None }
    }

    /// A bound on how far the geometry extends from its entity on each axis.
    pub fn reach(&self) -> Vec3 {
        match *self {
            Self::Box { half_extents } => half_extents,
            Self::Sphere { radius } => Vec3::ONE * radius,
            Self::Disc { radius, half_height } => Vec3::new(radius, half_height, radius),
            Self::Capsule { radius, half_height } => Vec3::new(radius, half_height + radius, radius),
            Self::Mesh { ref mesh, scale } => mesh.reach().scaled(scale.abs()),
            Self::Hull { ref hull, scale } => hull.reach().scaled(scale.abs()),
            Self::Heightfield { ref field, scale } => field.bounds(scale).reach(),
            Self::Compound(ref parts) => {
                let bounds = parts.iter().map(|part| Bounds::around(Vec3::ZERO, part.shape.reach()).placed(part.pose));
                bounds.fold(Bounds::around(Vec3::ZERO, Vec3::ZERO), |all, part| all.union(&part)).reach()
            }
            Self::Grid { ref cells, cell_size, .. } => cell_size.scaled(cells.reach().into()),
            Self::Instances { ref unit, ref instances, scale } => {
                let unit = unit.reach();
                let reaches = instances.items().iter().map(|i| i.position.max_abs() + unit.scaled(i.scale).length());
                scale.abs() * reaches.fold(0.0, f64::max)
            }
        }
    }

    /// Feeds all of it but the cells or instances, which can be edited in place.
    pub fn feed_without_items(&self, to: &mut Digest) {
        match self {
            Self::Grid { cell_size, .. } => to.put("grid").put(cell_size),
            Self::Instances { unit, scale, .. } => to.put("free").put(&**unit).put(scale),
            Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => to.put(self),
            Self::Mesh { .. } | Self::Hull { .. } | Self::Heightfield { .. } | Self::Compound(_) => to.put(self),
        };
    }

    fn bounded(self, path: &str) -> Result<Self> {
        let reach = self.reach();
        let convex = self.is_convex();
        let (least, most) = (2.0 * reach.x.min(reach.y).min(reach.z), reach.max_abs());
        let limit = if convex { MAX_COORDINATE } else { MAX_SIZE };
        let detail = if convex && least < MIN_SIZE {
            format!("the scaled shape is {} across, under the limit of {}", Shown(least), Shown(MIN_SIZE))
        } else if most > limit {
            format!("the scaled shape reaches {} from its entity, over the limit of {}", Shown(most), Shown(limit))
        } else {
            return Ok(self);
        };
        Err(PhysicsError::invalid(path, detail))
    }
}

impl Feed for ScaledShape {
    fn feed(&self, to: &mut Digest) {
        match self {
            Self::Box { half_extents } => to.put("box").put(half_extents),
            Self::Sphere { radius } => to.put("sphere").put(radius),
            Self::Disc { radius, half_height } => to.put("disc").put(radius).put(half_height),
            Self::Capsule { radius, half_height } => to.put("capsule").put(radius).put(half_height),
            Self::Mesh { mesh, scale } => to.put("mesh").put(mesh).put(scale),
            Self::Hull { hull, scale } => to.put("hull").put(hull).put(scale),
            Self::Heightfield { field, scale } => to.put("heightfield").put(field).put(scale),
            Self::Compound(parts) => to.put("compound").put(&parts[..]),
            Self::Grid { cells, cell_size, .. } => to.put("cells").put(cells).put(cell_size),
            Self::Instances { unit, instances, scale } => to.put("free").put(&**unit).put(instances).put(scale),
        };
    }
}

impl Feed for ScaledPart {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.index).put(&self.pose.position).put(&self.pose.rotation).put(&self.shape).put(&self.is_trigger);
    }
}
