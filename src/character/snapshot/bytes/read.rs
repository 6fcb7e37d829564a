//! From bytes to a snapshot. They may come from strangers, so all that they say is checked.

use std::sync::Arc;

use super::{FORMAT_VERSION, MAGIC};
use crate::base::limits::{
    MAX_CELL_INDEX, MAX_COORDINATE, MAX_GRID_CELLS, MAX_INSTANCES, MAX_LAUNCH_SPEED, MAX_PARTS, MAX_SIZE, MAX_TRACTION,
};
use crate::base::{ErrorCode, Id, PhysicsError, Pose, Quat, Result, Vec3, check};
use crate::character::snapshot::cost::Cost;
use crate::character::snapshot::free_set::FreeSet;
use crate::character::snapshot::geometry::{SolidShape, TrueShape};
use crate::character::snapshot::solid::{Solid, Traits};
use crate::character::snapshot::solids::CollisionSnapshot;
use crate::character::snapshot::surface::Surface;
use crate::scene::{Cells, Collision, Heightfield, InstanceList, Mirror, ScaledShape, Transform, Triangles};

impl CollisionSnapshot {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote. Safe on bytes from strangers.
    ///
    /// # Errors
    /// `CorruptData` for bytes that are damaged, cut short or no snapshot; `Unsupported` for a later format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut from = SnapshotReader { left: bytes, ..Default::default() };
        if from.take().ok() != Some(MAGIC) {
            return Err(corrupt("these are not the bytes of a collision snapshot"));
        }
        let version = from.word()?;
        if !(1..=FORMAT_VERSION).contains(&version) {
            let detail =
                format!("the snapshot has format version {version}, and this release reads 1 to {FORMAT_VERSION}");
            return Err(PhysicsError::new(ErrorCode::Unsupported, "bytes", detail));
        }
        let (entries, checksum) = from.left.split_last_chunk::<32>().ok_or_else(cut_short)?;
        if blake3::hash(&bytes[..bytes.len() - checksum.len()]).as_bytes() != checksum {
            return Err(corrupt("the checksum does not match: the snapshot is damaged or cut short"));
        }
        SnapshotReader { left: entries, version, ..from }.snapshot().map_err(|e| match e.code() {
            ErrorCode::CorruptData => e,
            _ => corrupt(&format!("the snapshot holds an impossible solid: {e}")),
        })
    }
}

fn corrupt(detail: &str) -> PhysicsError {
    PhysicsError::new(ErrorCode::CorruptData, "bytes", detail)
}

fn cut_short() -> PhysicsError {
    corrupt("the snapshot is cut short")
}

#[derive(Default)]
struct SnapshotReader<'a> {
    left: &'a [u8],
    version: u32,
    max_triangles: usize,
    /// What the bytes say that all the solids cost.
    total: Cost,
}

impl SnapshotReader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.left.split_first_chunk().ok_or_else(cut_short)?;
        self.left = rest;
        Ok(*bytes)
    }

    fn word(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn number(&mut self) -> Result<f64> {
        self.take().map(f64::from_le_bytes)
    }

    fn vector(&mut self, limit: f64, path: &str) -> Result<Vec3> {
        let mut vector = Vec3::new(self.number()?, self.number()?, self.number()?);
        check::vector(&mut vector, limit, path).map(|()| vector)
    }

    /// The list grows as its items are read, so a forged count allocates nothing.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..self.word()? {
            items.push(item(self)?);
        }
        items.shrink_to_fit();
        Ok(items)
    }

    fn flag(&mut self) -> Result<bool> {
        let [byte] = self.take()?;
        if byte > 1 { Err(corrupt("the snapshot holds a flag that is neither 0 nor 1")) } else { Ok(byte == 1) }
    }

    fn bounded(&mut self, most: f64, path: &str) -> Result<f64> {
        let mut number = self.number()?;
        check::range(&mut number, 0.0, most, path).map(|()| number)
    }

    fn snapshot(mut self) -> Result<CollisionSnapshot> {
        let (mut snapshot, mut last_key) = (CollisionSnapshot::default(), None);
        if self.version > 2 {
            snapshot = CollisionSnapshot::limited(self.word()? as usize)?;
            self.total.triangles = self.word()? as usize;
        }
        self.max_triangles = snapshot.triangle_limit();
        let (mut cost, mut cost_before) = Default::default();
        while !self.left.is_empty() {
            let key = u64::from_le_bytes(self.take()?);
            let id = if self.version > 1 && self.flag()? { Id::from(self.text()?.as_str()) } else { Id::from(key) };
            id.check("id")?;
            if last_key.replace(key) >= Some(key) || id.key() != key {
                return Err(corrupt("the snapshot's solids are out of order, or misnamed"));
            }
            let solid = self.solid(&id, None, &mut cost)?;
            let before = self.flag()?.then(|| self.solid(&id, None, &mut cost_before)).transpose()?;
            snapshot.insert(solid, before.map(Arc::new));
        }
        Ok(snapshot)
    }

    fn solid(&mut self, id: &Id, part: Option<u32>, cost: &mut Cost) -> Result<Solid> {
        // A part is as far out as its entity, and then as far again as a shape reaches.
        let position = self.vector(MAX_COORDINATE + if part.is_some() { 2.0 * MAX_SIZE } else { 0.0 }, "position")?;
        let rotation = self.rotation()?;
        let (layers, collides_with, mut parts) = (self.names()?, self.names()?, Vec::new());
        let geometry = match (self.take()?, self.version) {
            ([0], _) => SolidShape::Box { half_extents: self.half_extents()? },
            ([1], _) => self.grid()?,
            ([2], _) => SolidShape::Surface(self.surface(cost)?),
            ([5], 3..) => self.free_set(cost)?,
            ([3], 2..) => self.terrain()?,
            ([4], 2..) if part.is_none() => {
                parts = self.list(|from| from.word().and_then(|index| from.solid(id, Some(index), cost)))?;
                check::range(&mut (parts.len() as f64), 1.0, MAX_PARTS as f64, "parts")?;
                SolidShape::Compound
            }
            _ => return Err(corrupt("the snapshot holds an unknown kind of solid")),
        };
        *cost = cost.plus(geometry.cost());
        cost.check(self.max_triangles)?;
        let (surface_velocity, traction, moves, true_shape) = match self.version {
            1 => (Vec3::ZERO, 1.0, false, TrueShape::AsSwept),
            _ => (
                self.vector(MAX_LAUNCH_SPEED, "surfaceVelocity")?,
                self.bounded(MAX_TRACTION, "traction")?,
                self.flag()?,
                self.true_shape()?,
            ),
        };
        if (moves || true_shape == TrueShape::Hull) && geometry.cost().triangles == 0 {
            return Err(corrupt("the snapshot holds a hull or a moving mesh without a triangle"));
        }
        let traits = Traits { part, layers, collides_with, surface_velocity, traction, moves, true_shape };
        // The count so far is used too, so that a forged total cannot have too much prepared.
        let total = if cost.is_small() { &self.total } else { cost };
        Ok(Solid::new(id.clone(), Pose { position, rotation }, (geometry, parts), traits, (total, None)))
    }

    fn rotation(&mut self) -> Result<Quat> {
        let mut rotation = Quat::new(self.number()?, self.number()?, self.number()?, self.number()?);
        check::rotation(&mut rotation, "rotation").map(|()| rotation)
    }

    fn free_set(&mut self, cost: &Cost) -> Result<SolidShape> {
        let (unit, mut scale) = (self.surface(cost)?, self.vector(MAX_SIZE, "scale")?);
        let instances = self.list(|from| {
            let (position, rotation) = (from.vector(MAX_COORDINATE, "position")?, from.rotation()?);
            Ok(Transform { position, rotation, scale: from.vector(MAX_SIZE, "scale")? })
        })?;
        check::scale(&mut scale, "scale").and(check::count(
            instances.len(),
            MAX_INSTANCES,
            "instances",
            "instances",
        ))?;
        check::range(&mut (unit.count() as f64), 1.0, f64::MAX, "triangles")?;
        let set = FreeSet::new(unit, &InstanceList::default().with(&instances.into())?, scale, None);
        if set.instances.instance_count() > 0 {
            check::vector(&mut set.instances.bounds().reach(), 4.0 * MAX_SIZE, "instances")?;
        }
        Ok(SolidShape::FreeSet(set))
    }

    fn true_shape(&mut self) -> Result<TrueShape> {
        let [tag] = self.take()?;
        let mut length = || self.bounded(MAX_SIZE, "trueShape");
        Ok(match tag {
            0 => TrueShape::AsSwept,
            1 => TrueShape::Primitive(ScaledShape::Box { half_extents: self.half_extents()? }),
            2 => TrueShape::Primitive(ScaledShape::Sphere { radius: length()? }),
            3 => TrueShape::Primitive(ScaledShape::Disc { radius: length()?, half_height: length()? }),
            4 => TrueShape::Primitive(ScaledShape::Capsule { radius: length()?, half_height: length()? }),
            5 => TrueShape::Hull,
            6 => TrueShape::Mesh,
            7 => TrueShape::Instances { triangles_each: self.word()?, is_mesh: self.flag()? },
            _ => return Err(corrupt("the snapshot holds an unknown kind of shape")),
        })
    }

    fn text(&mut self) -> Result<String> {
        let bytes = self.list(|from| from.take().map(|[byte]| byte))?;
        String::from_utf8(bytes).map_err(|_| corrupt("the snapshot holds a name that is not UTF-8"))
    }

    fn names(&mut self) -> Result<Vec<String>> {
        let names = self.list(Self::text)?;
        check::layers(&names, "layers").map(|()| names)
    }

    fn terrain(&mut self) -> Result<SolidShape> {
        let (mut scale, rows, columns) = (self.vector(MAX_SIZE, "scale")?, self.word()?, self.word()?);
        let field = Heightfield::new(rows, columns, self.number()?, self.list(Self::number)?, &self.list(Self::word)?);
        check::scale(&mut scale, "scale").and(field.check())?;
        ScaledShape::of(&field.clone().into(), Vec3::ONE, Collision::Solid, scale)?;
        Ok(SolidShape::Terrain { field, scale })
    }

    fn half_extents(&mut self) -> Result<Vec3> {
        let mut half = || self.bounded(MAX_SIZE, "halfExtents");
        Ok(Vec3::new(half()?, half()?, half()?))
    }

    fn grid(&mut self) -> Result<SolidShape> {
        let cell_size = self.vector(MAX_SIZE, "cellSize")?;
        let mut filled = Vec::new();
        self.list(|from| {
            let ([x, y, z], mask) = ([from.word()?, from.word()?, from.word()?].map(u32::cast_signed), from.word()?);
            for index in [x, y, z] {
                // A mirrored cell can be one past the limit, and a row starts up to 31 before its first cell.
                check::at_most(index.unsigned_abs().into(), MAX_CELL_INDEX as u64 + 32, "cells")?;
            }
            filled.extend((0..32).filter(|bit| mask >> bit & 1 == 1).map(|bit| [x, y, z + bit]));
            check::count(filled.len(), MAX_GRID_CELLS, "cells", "cells")
        })?;
        let mut flag = || if self.version > 1 { self.flag() } else { Ok(false) };
        let (mirror, is_turned) = (Mirror([flag()?, flag()?, flag()?]), flag()?);
        // The limits are on the cells as the host numbered them.
        let authored = Cells::from_iter(filled.iter().map(|&cell| mirror.cell(cell)));
        authored.check()?;
        let cells = if mirror == Mirror::default() { authored } else { Cells::from_iter(filled) };
        ScaledShape::grid(cells.clone(), cell_size, Vec3::ONE)?;
        Ok(SolidShape::Grid { cells, cell_size, mirror, is_turned })
    }

    /// `cost` is that of the solids before it.
    fn surface(&mut self, cost: &Cost) -> Result<Arc<Surface>> {
        let points = self.list(|from| from.vector(2.0 * MAX_SIZE, "points"))?;
        let corners = self.list(|from| Ok([from.word()?, from.word()?, from.word()?]))?;
        if corners.as_flattened().iter().any(|&corner| corner as usize >= points.len()) {
            return Err(corrupt("the snapshot holds a triangle whose corner is missing"));
        }
        cost.plus(Cost { triangles: corners.len(), ..Cost::default() }).check(self.max_triangles)?;
        Ok(Surface::listing(Triangles { points, corners }))
    }
}
