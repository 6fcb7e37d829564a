//! From a snapshot to its bytes.

use super::{FORMAT_VERSION, MAGIC};
use crate::character::snapshot::geometry::{SolidShape, TrueShape};
use crate::character::snapshot::solid::Solid;
use crate::character::snapshot::solids::CollisionSnapshot;
use crate::character::snapshot::surface::Surface;
use crate::scene::ScaledShape;

impl CollisionSnapshot {
    /// The solids and their motion, for sending to a client or for storing.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut to = SnapshotWriter(MAGIC.to_vec());
        [FORMAT_VERSION, self.triangle_limit() as u32, self.cost.triangles as u32]
            .into_iter()
            .for_each(|word| to.word(word));
        self.each_solid(&mut |solid, before| {
            to.0.extend(solid.id.key().to_le_bytes());
            to.0.push(solid.id.name().is_some().into());
            solid.id.name().into_iter().for_each(|name| to.text(name));
            to.solid(solid);
            to.0.push(before.is_some().into());
            before.into_iter().for_each(|before| to.solid(before));
        });
        let checksum = blake3::hash(&to.0);
        to.0.extend(checksum.as_bytes());
        to.0
    }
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

    fn text(&mut self, text: &str) {
        self.list(text.as_bytes(), |to, byte| to.0.push(*byte));
    }

    fn tagged(&mut self, tag: u8, numbers: &[f64]) {
        self.0.push(tag);
        self.numbers(numbers);
    }

    fn solid(&mut self, solid: &Solid) {
        let traits = &solid.traits;
        self.numbers(&solid.pose.position.to_array());
        self.numbers(&solid.pose.rotation.to_array());
        for names in [&traits.layers, &traits.collides_with] {
            self.list(names, |to, name| to.text(name));
        }
        self.geometry(solid);
        self.numbers(&traits.surface_velocity.to_array());
        self.numbers(&[traits.traction]);
        self.0.push(traits.moves.into());
        match traits.true_shape {
            TrueShape::AsSwept => self.0.push(0),
            TrueShape::Primitive(ScaledShape::Sphere { radius }) => self.tagged(2, &[radius]),
            TrueShape::Primitive(ScaledShape::Disc { radius, half_height }) => self.tagged(3, &[radius, half_height]),
            TrueShape::Primitive(ScaledShape::Capsule { radius, half_height }) => {
                self.tagged(4, &[radius, half_height])
            }
            TrueShape::Primitive(ref cuboid) => self.tagged(1, &cuboid.reach().to_array()),
            TrueShape::Hull => self.0.push(5),
            TrueShape::Mesh => self.0.push(6),
            TrueShape::Instances { triangles_each, is_mesh } => {
                self.0.push(7);
                self.word(triangles_each);
                self.0.push(is_mesh.into());
            }
        }
    }

    fn geometry(&mut self, solid: &Solid) {
        match &solid.geometry {
            SolidShape::Box { half_extents } => self.tagged(0, &half_extents.to_array()),
            SolidShape::Grid { cells, cell_size, mirror, is_turned } => {
                self.tagged(1, &cell_size.to_array());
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
                self.0.extend(mirror.0.into_iter().chain([*is_turned]).map(u8::from));
            }
            SolidShape::Terrain { field, scale } => {
                self.tagged(3, &scale.to_array());
                [field.rows(), field.columns()].into_iter().for_each(|count| self.word(count));
                self.numbers(&[field.spacing()]);
                self.list(field.heights(), |to, height| to.numbers(&[*height]));
                self.list(&field.holes(), |to, index| to.word(*index));
            }
            SolidShape::Compound => {
                self.0.push(4);
                self.list(&solid.parts, |to, part| {
                    to.word(part.traits.part.unwrap_or(0));
                    to.solid(part);
                });
            }
            SolidShape::Surface(surface) => self.surface(2, surface),
            SolidShape::FreeSet(set) => {
                self.surface(5, &set.unit);
                self.numbers(&set.scale.to_array());
                self.list(set.instances.items(), |to, instance| {
                    to.numbers(&instance.position.to_array());
                    to.numbers(&instance.rotation.to_array());
                    to.numbers(&instance.scale.to_array());
                });
            }
        }
    }

    fn surface(&mut self, tag: u8, surface: &Surface) {
        let triangles = surface.triangles();
        self.0.push(tag);
        self.list(&triangles.points, |to, point| to.numbers(&point.canonical().to_array()));
        self.list(&triangles.corners, |to, corners| corners.iter().for_each(|c| to.word(*c)));
    }
}
