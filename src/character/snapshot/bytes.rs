//! The stored form of a collision snapshot. All numbers are little-endian, and a list is a `u32` count and its items.
//!
//! ```text
//! file     = "TWSTSNAP" version:u32 entry* blake3(all before):32
//! entry    = id:u64 solid moved:u8 solid-before-it-moved?           ids ascend
//! solid    = position:3f64 rotation:4f64 layers:[[u8]] collidesWith:[[u8]] geometry
//! geometry = 0:u8 halfExtents:3f64
//!          | 1:u8 cellSize:3f64 [x:i32 y:i32 z:i32 mask:u32]        bit i is the cell (x, y, z + i)
//!          | 2:u8 points:[3f64] triangles:[3u32]
//! ```

use std::sync::Arc;

use super::geometry::{SolidShape, Surface};
use super::solid::Solid;
use super::solids::CollisionSnapshot;
use crate::base::limits::{MAX_CELL_INDEX, MAX_GRID_CELLS, MAX_SIZE, MAX_SNAPSHOT_TRIANGLES};
use crate::base::{ErrorCode, PhysicsError, Pose, Quat, Result, Vec3, check};
use crate::scene::{Cells, ScaledShape, Triangles};

const MAGIC: [u8; 8] = *b"TWSTSNAP";
const FORMAT_VERSION: u32 = 1;

impl CollisionSnapshot {
    /// The solids and their motion, for sending to a client or for storing.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut to = SnapshotWriter(MAGIC.to_vec());
        to.word(FORMAT_VERSION);
        self.each_solid(&mut |solid, before| {
            to.0.extend(solid.id.to_le_bytes());
            to.solid(solid);
            to.0.push(before.is_some().into());
            before.into_iter().for_each(|before| to.solid(before));
        });
        let checksum = blake3::hash(&to.0);
        to.0.extend(checksum.as_bytes());
        to.0
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. Safe on bytes from strangers.
    ///
    /// # Errors
    /// `CorruptData` for bytes that are damaged, cut short or no snapshot; `Unsupported` for a later format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut from = SnapshotReader(bytes);
        if from.take().ok() != Some(MAGIC) {
            return Err(corrupt("these are not the bytes of a collision snapshot"));
        }
        let version = from.word()?;
        if version != FORMAT_VERSION {
            let detail = format!("the snapshot has format version {version}, and this release reads {FORMAT_VERSION}");
            return Err(PhysicsError::new(ErrorCode::Unsupported, "bytes", detail));
        }
        let (entries, checksum) = from.0.split_last_chunk::<32>().ok_or_else(cut_short)?;
        if blake3::hash(&bytes[..bytes.len() - checksum.len()]).as_bytes() != checksum {
            return Err(corrupt("the checksum does not match: the snapshot is damaged or cut short"));
        }
        SnapshotReader(entries).snapshot().map_err(|e| match e.code() {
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

struct SnapshotWriter(Vec<u8>);

impl SnapshotWriter {
    fn word(&mut self, word: u32) {
        self.0.extend(word.to_le_bytes());
    }

    fn numbers(&mut self, numbers: &[f64]) {
        numbers.iter().for_each(|number| self.0.extend(number.to_le_bytes()));
    }

    fn list<T>(&mut self, items: &[T], mut item: impl FnMut(&mut Self, &T)) {
        self.word(items.len() as u32);
        items.iter().for_each(|each| item(self, each));
    }

    fn solid(&mut self, solid: &Solid) {
        self.numbers(&solid.pose.position.to_array());
        self.numbers(&solid.pose.rotation.to_array());
        for names in [&solid.layers, &solid.collides_with] {
            self.list(names, |to, name| to.list(name.as_bytes(), |to, byte| to.0.push(*byte)));
        }
        match &solid.geometry {
            SolidShape::Box { half_extents } => {
                self.0.push(0);
                self.numbers(&half_extents.to_array());
            }
            SolidShape::Grid { cells, cell_size } => {
                self.0.push(1);
                self.numbers(&cell_size.to_array());
                let mut rows: Vec<([i32; 3], u32)> = Vec::new();
                for [x, y, z] in cells.to_vec() {
                    match rows.last_mut() {
                        Some((first, mask)) if *first == [x, y, z & !31] => *mask |= 1 << (z & 31),
                        _ => rows.push(([x, y, z & !31], 1 << (z & 31))),
                    }
                }
                self.list(&rows, |to, (first, mask)| {
                    first.iter().for_each(|index| to.word(index.cast_unsigned()));
                    to.word(*mask);
                });
            }
            SolidShape::Surface(surface) => {
                self.0.push(2);
                let triangles = surface.triangles();
                self.list(&triangles.points, |to, point| to.numbers(&point.canonical().to_array()));
                self.list(&triangles.corners, |to, corners| corners.iter().for_each(|c| to.word(*c)));
            }
        }
    }
}

struct SnapshotReader<'a>(&'a [u8]);

impl SnapshotReader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(cut_short)?;
        self.0 = rest;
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
        Ok(items)
    }

    fn snapshot(mut self) -> Result<CollisionSnapshot> {
        let (mut snapshot, mut last_id) = (CollisionSnapshot::default(), None);
        let (mut triangles, mut triangles_before) = (0, 0);
        while !self.0.is_empty() {
            let id = u64::from_le_bytes(self.take()?);
            if last_id.replace(id) >= Some(id) {
                return Err(corrupt("the snapshot's solids are out of order"));
            }
            let solid = self.solid(id, &mut triangles)?;
            let before = match self.take()? {
                [0] => None,
                [1] => Some(Arc::new(self.solid(id, &mut triangles_before)?)),
                _ => return Err(corrupt("the snapshot holds an unknown kind of motion")),
            };
            snapshot.insert(solid, before);
        }
        Ok(snapshot)
    }

    fn solid(&mut self, id: u64, triangles: &mut usize) -> Result<Solid> {
        let mut position = self.vector(f64::MAX, "position")?;
        let mut rotation = Quat::new(self.number()?, self.number()?, self.number()?, self.number()?);
        check::point(&mut position, "position").and(check::rotation(&mut rotation, "rotation"))?;
        let lists = [self.names()?, self.names()?];
        let geometry = match self.take()? {
            [0] => self.cuboid()?,
            [1] => self.grid()?,
            [2] => self.surface()?,
            _ => return Err(corrupt("the snapshot holds an unknown kind of solid")),
        };
        *triangles += geometry.triangle_count();
        check::count(*triangles, MAX_SNAPSHOT_TRIANGLES, "triangles", "")?;
        Ok(Solid::new(id, Pose { position, rotation }, geometry, lists, None))
    }

    fn names(&mut self) -> Result<Vec<String>> {
        let names = self.list(|from| {
            let bytes = from.list(|from| from.take().map(|[byte]| byte))?;
            String::from_utf8(bytes).map_err(|_| corrupt("the snapshot holds a layer name that is not UTF-8"))
        })?;
        check::layers(&names, "layers").map(|()| names)
    }

    fn cuboid(&mut self) -> Result<SolidShape> {
        let half_extents = self.vector(MAX_SIZE, "halfExtents")?;
        for mut half in half_extents.to_array() {
            check::range(&mut half, 0.0, MAX_SIZE, "halfExtents")?;
        }
        Ok(SolidShape::Box { half_extents })
    }

    fn grid(&mut self) -> Result<SolidShape> {
        let cell_size = self.vector(MAX_SIZE, "cellSize")?;
        let mut filled = Vec::new();
        self.list(|from| {
            let ([x, y, z], mask) = ([from.word()?, from.word()?, from.word()?].map(u32::cast_signed), from.word()?);
            for index in [x, y, z] {
                check::at_most(index.unsigned_abs().into(), MAX_CELL_INDEX as u64, "cells")?;
            }
            filled.extend((0..32).filter(|bit| mask >> bit & 1 == 1).map(|bit| [x, y, z + bit]));
            check::count(filled.len(), MAX_GRID_CELLS, "cells", "cells")
        })?;
        let cells = Cells::from_iter(filled);
        cells.check()?;
        ScaledShape::grid(&cells, cell_size, Vec3::ONE)?;
        Ok(SolidShape::Grid { cells, cell_size })
    }

    fn surface(&mut self) -> Result<SolidShape> {
        let points = self.list(|from| from.vector(2.0 * MAX_SIZE, "points"))?;
        let corners = self.list(|from| Ok([from.word()?, from.word()?, from.word()?]))?;
        if corners.as_flattened().iter().any(|&corner| corner as usize >= points.len()) {
            return Err(corrupt("the snapshot holds a triangle whose corner is missing"));
        }
        Ok(Surface::shared(Triangles { points, corners }, None))
    }
}
