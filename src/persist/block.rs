//! A scene, or a tick's input or changes, with its meshes set apart, so that a file holds each distinct mesh once.
//!
//! ```text
//! block   = count:u32 use* document
//! use     = number:u32 mesh?       one for each mesh shape of the document; the mesh follows when its number is new
//! mesh    = vertices indices
//! vertices, indices = width:u8 length:u32 bytes       f32 or f64; absent (width 0), u16 or u32
//! ```

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bytes::{ByteReader, corrupt, put_count, refused};
use super::pack;
use crate::base::Result;
use crate::kernel::TickInput;
use crate::scene::{EntityPatch, Field, Mesh, Scene, SceneChanges, Shape};

/// What a block can hold.
pub(super) trait Document: Serialize + DeserializeOwned {
    fn shapes(&mut self) -> impl Iterator<Item = &mut Shape>;

    fn meshes(&mut self) -> Vec<&mut Mesh> {
        let mut meshes = Vec::new();
        self.shapes().for_each(|shape| shape.list_meshes(&mut meshes));
        meshes
    }
}

impl Document for Scene {
    fn shapes(&mut self) -> impl Iterator<Item = &mut Shape> {
        self.entities.iter_mut().filter_map(|entity| Some(&mut entity.collider.as_mut()?.shape))
    }
}

impl Document for TickInput {
    fn shapes(&mut self) -> impl Iterator<Item = &mut Shape> {
        self.set.iter_mut().filter_map(shape_of)
    }
}

impl Document for SceneChanges {
    fn shapes(&mut self) -> impl Iterator<Item = &mut Shape> {
        self.set.iter_mut().filter_map(shape_of)
    }
}

fn shape_of(patch: &mut EntityPatch) -> Option<&mut Shape> {
    let Field::Set(collider) = &mut patch.collider else { return None };
    if let Field::Set(shape) = &mut collider.shape { Some(shape) } else { None }
}

/// The meshes that a file holds so far, by their hashes.
#[derive(Default)]
pub(super) struct BlockWriter(BTreeMap<[u8; 32], usize>);

impl BlockWriter {
    /// Leaves a mesh out, for a reader that [is given](BlockReader::with) the same ones in the same order.
    pub fn omit(&mut self, mesh: &Mesh) {
        let next = self.0.len();
        self.0.entry(*mesh.digest()).or_insert(next);
    }

    /// Appends the block, and gives the size of its document.
    pub fn write(&mut self, mut document: impl Document, to: &mut Vec<u8>) -> usize {
        self.move_meshes(document.meshes(), to);
        let start = to.len();
        pack::write(&document, to);
        to.len() - start
    }

    fn move_meshes(&mut self, meshes: Vec<&mut Mesh>, to: &mut Vec<u8>) {
        put_count(to, meshes.len());
        for mesh in meshes {
            let next = self.0.len();
            let number = *self.0.entry(*mesh.digest()).or_insert(next);
            put_count(to, number);
            if number == next {
                write_mesh(mesh, to);
            }
            *mesh = Mesh::new(Vec::new(), None).moving(mesh.is_moving());
        }
    }
}

/// The meshes that were read from a file so far.
#[derive(Default)]
pub(super) struct BlockReader(Vec<Mesh>);

impl BlockReader {
    /// A reader that has the meshes which the writer left out.
    pub fn with(meshes: Vec<Mesh>) -> Self {
        Self(meshes)
    }

    pub fn read<T: Document>(&mut self, block: &[u8]) -> Result<T> {
        let mut from = ByteReader(block);
        let uses = self.read_uses(&mut from)?;
        let mut document: T = pack::read(from.0).map_err(refused)?;
        let places = document.meshes();
        if places.len() != uses.len() {
            return Err(corrupt("the stored meshes do not match the shapes that use them"));
        }
        places.into_iter().zip(uses).for_each(|(place, mesh)| *place = mesh.moving(place.is_moving()));
        Ok(document)
    }

    fn read_uses(&mut self, from: &mut ByteReader<'_>) -> Result<Vec<Mesh>> {
        let mut uses = Vec::new();
        for _ in 0..from.word()? {
            let number = from.word()? as usize;
            if number == self.0.len() {
                self.0.push(read_mesh(from)?);
            }
            uses.push(self.0.get(number).ok_or_else(|| corrupt("a shape uses a mesh that is not stored"))?.clone());
        }
        Ok(uses)
    }
}

/// Writes `f32` vertices and `u16` indices wherever that loses nothing.
fn write_mesh(mesh: &Mesh, to: &mut Vec<u8>) {
    fn column<T: Copy, const N: usize>(values: &[T], to_bytes: fn(T) -> [u8; N], to: &mut Vec<u8>) {
        to.push(N as u8);
        put_count(to, values.len() * N);
        values.iter().for_each(|&value| to.extend_from_slice(&to_bytes(value)));
    }
    match mesh.vertices() {
        all if all.iter().all(|&v| f64::from(v as f32) == v) => column(all, |v| (v as f32).to_le_bytes(), to),
        all => column(all, f64::to_le_bytes, to),
    }
    match mesh.indices() {
        None => column(&[], |()| [], to),
        Some(all) if all.iter().all(|&i| i <= u16::MAX.into()) => column(all, |i| (i as u16).to_le_bytes(), to),
        Some(all) => column(all, u32::to_le_bytes, to),
    }
}

fn read_mesh(from: &mut ByteReader<'_>) -> Result<Mesh> {
    fn column<T, const N: usize>(bytes: &[u8], from_bytes: fn([u8; N]) -> T) -> Option<Vec<T>> {
        let (values, rest) = bytes.as_chunks();
        rest.is_empty().then(|| values.iter().map(|&value| from_bytes(value)).collect())
    }
    let vertices = match (from.array()?, from.part()?) {
        ([4], bytes) => column(bytes, |v| f32::from_le_bytes(v).into()),
        ([8], bytes) => column(bytes, f64::from_le_bytes),
        _ => None,
    };
    let indices = match (from.array()?, from.part()?) {
        ([0], []) => Some(None),
        ([2], bytes) => column(bytes, |i| u16::from_le_bytes(i).into()).map(Some),
        ([4], bytes) => column(bytes, u32::from_le_bytes).map(Some),
        _ => None,
    };
    let (vertices, indices) = vertices.zip(indices).ok_or_else(|| corrupt("a stored mesh is malformed"))?;
    Ok(Mesh::new(vertices, indices))
}
