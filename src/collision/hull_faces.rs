//! A hull's flat faces and its edges, worked out from its triangles.

use crate::base::{Arrange, Vec3, greater};
use crate::scene::Triangles;

/// How far from a face's plane a corner may be and still belong to it, as a share of the hull's reach. Models are
/// often saved with four or five digits.
const FLATNESS: f64 = 1e-4;

pub(super) struct Face {
    /// Outward, and of unit length.
    pub normal: Vec3,
    /// How far the hull reaches along the normal.
    pub offset: f64,
    /// Anticlockwise, seen from outside.
    pub corners: Vec<u32>,
}

/// The faces, the largest triangle's first. A sliver's own normal is noisy, so it joins a larger face where it can.
pub(super) fn faces_of(surface: &Triangles) -> Vec<Face> {
    let Triangles { points, corners } = surface;
    let tolerance = FLATNESS * points.iter().fold(0.0, |reach, point| greater(reach, point.length()));
    let mut left = Vec::from_iter(surface.each().map(|[a, b, c]| (b - a).cross(c - a)).zip(corners.iter().copied()));
    left.arrange_by(|a, b| a.0.length().total_cmp(&b.0.length()));
    let mut faces = Vec::new();
    while let Some((across, own)) = left.pop() {
        let Some(normal) = across.direction() else { continue };
        let level = normal.dot(points[own[0] as usize]);
        let is_on = |corner: &u32| (normal.dot(points[*corner as usize]) - level).abs() <= tolerance;
        // The two sides of a thin plate can be within the tolerance of each other.
        let members = left.extract_if(.., |(other, triangle)| other.dot(normal) > 0.0 && triangle.iter().all(is_on));
        let mut corners = Vec::from_iter(members.flat_map(|(_, triangle)| triangle).chain(own));
        corners.arrange();
        corners.dedup();
        wind(&mut corners, points, normal);
        let offset = points.iter().fold(level, |most, &point| greater(most, normal.dot(point)));
        faces.push(Face { normal, offset, corners });
    }
    faces
}

/// Puts the corners of a face in order around its middle.
fn wind(corners: &mut [u32], points: &[Vec3], normal: Vec3) {
    let middle = corners.iter().fold(Vec3::ZERO, |sum, &corner| sum + points[corner as usize]) / corners.len() as f64;
    let start = points[corners[0] as usize] - middle;
    let angle = |corner: u32| {
        let spoke = points[corner as usize] - middle;
        libm::atan2(start.cross(spoke).dot(normal), start.dot(spoke))
    };
    corners.arrange_by(|&a, &b| angle(a).total_cmp(&angle(b)));
}

impl Face {
    /// The two corners of each side.
    pub fn sides(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..self.corners.len()).map(|i| [self.corners[i], self.corners[(i + 1) % self.corners.len()]])
    }
}

/// Each edge once, as the way from one end to the other.
pub(super) fn edges_of(faces: &[Face], points: &[Vec3]) -> Vec<Vec3> {
    let mut edges = Vec::from_iter(faces.iter().flat_map(Face::sides).map(|[a, b]| [a.min(b), a.max(b)]));
    edges.arrange();
    edges.dedup();
    edges.into_iter().map(|[a, b]| points[b as usize] - points[a as usize]).collect()
}

/// For each corner, how it moves when every face moves inwards by a metre. A sharp tip moves no further than it would
/// if the hull were scaled down about its origin, which is `thickness` from the nearest face.
pub(super) fn insets_of(faces: &[Face], points: &[Vec3], thickness: f64) -> Vec<Vec3> {
    let each_corner =
        || faces.iter().flat_map(|face| face.corners.iter().map(|&corner| (corner as usize, face.normal)));
    let mut outward = vec![Vec3::ZERO; points.len()];
    each_corner().for_each(|(corner, normal)| outward[corner] += normal);
    outward.iter_mut().for_each(|sum| *sum = sum.direction().unwrap_or_default());
    let mut least = vec![1.0_f64; points.len()];
    each_corner().for_each(|(corner, normal)| least[corner] = least[corner].min(normal.dot(outward[corner])));
    let inset = |i: usize| match least[i] * points[i].length() > thickness {
        true => outward[i] / least[i],
        false => points[i] / thickness,
    };
    (0..points.len()).map(|i| -inset(i)).collect()
}
