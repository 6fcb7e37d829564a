//! A list of triangles.

use crate::base::Vec3;

/// Indexed triangles, wound anticlockwise seen from outside where the shape has an outside.
#[derive(Clone, Debug, Default)]
pub(crate) struct Triangles {
    pub points: Vec<Vec3>,
    pub corners: Vec<[u32; 3]>,
}

impl Triangles {
    /// The corners of each triangle.
    pub fn each(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.corners.iter().map(|corners| corners.map(|c| self.points[c as usize]))
    }

    /// Adds `other`'s triangles, with `place` moving each point. A mirror image is wound the other way round.
    pub(super) fn append(&mut self, other: &Self, is_mirrored: bool, place: &dyn Fn(Vec3) -> Vec3) {
        let first = self.points.len() as u32;
        self.points.extend(other.points.iter().map(|&point| place(point)));
        self.corners.extend(other.corners.iter().map(|&corners| wound(corners, is_mirrored).map(|c| first + c)));
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.points[..]) + size_of_val(&self.corners[..])
    }
}

/// A triangle's corners, in the other order if it is mirrored, so that its normal still points out.
pub(crate) fn wound<T>([a, b, c]: [T; 3], is_mirrored: bool) -> [T; 3] {
    if is_mirrored { [a, c, b] } else { [a, b, c] }
}
