//! The convex hull of some points, by Quickhull.
//!
//! Both lanes need the very same hull, and the character lane is built without Parry. Every decision is made in whole
//! numbers, on a fine lattice, so no rounding can leave the surface open or make it differ between targets.

use super::triangles::Triangles;
use crate::base::limits::MAX_HULL_CORNERS;
use crate::base::{Bounds, Vec3};

/// The lattice's steps along the longest side of the points' box. A determinant of such numbers fits in an `i64`.
const STEPS: f64 = (1 << 20) as f64;
/// A point that is within this many steps of a face is on it.
const TOLERANCE: f64 = 10.0;

type Lattice = [i64; 3];

struct Face {
    corners: [usize; 3],
    /// Outward, and twice as long as the face is large.
    normal: Lattice,
    /// The points beyond it that no other face has taken.
    outside: Vec<usize>,
    /// Of those, the one that stands out furthest, and by how many steps.
    peak: Option<(usize, f64)>,
}

struct Builder<'a> {
    points: &'a [Vec3],
    /// Measured from the middle of the points' box.
    lattice: Vec<Lattice>,
    faces: Vec<Face>,
}

/// The hull's corners and triangles, or `None` if the points span no volume. The points' order plays no part.
pub(super) fn hull_of(points: &[Vec3]) -> Option<Triangles> {
    let bounds = Bounds::of_points(points.iter().copied());
    let steps_per_metre = Some(STEPS / (bounds.max - bounds.min).max_abs()).filter(|steps| steps.is_finite())?;
    let snap = |&point: &Vec3| ((point - bounds.centre()) * steps_per_metre).to_array().map(|c| c.round() as i64);
    let mut builder = Builder { points, lattice: points.iter().map(snap).collect(), faces: Vec::new() };
    builder.start()?;
    for _ in 4..MAX_HULL_CORNERS {
        let peaks = builder.faces.iter().filter_map(|face| face.peak);
        let Some((peak, _)) = peaks.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        builder.add_corner(peak);
    }
    Some(builder.finish())
}

fn minus(a: Lattice, b: Lattice) -> Lattice {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Lattice, b: Lattice) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Lattice, b: Lattice) -> Lattice {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn length(a: Lattice) -> f64 {
    Vec3::from(a.map(|c| c as f64)).length()
}

impl Builder<'_> {
    /// The point with the greatest `distance`, if that is over the tolerance. Of several that are about as far, it is
    /// the outermost, so that the middle of an edge or a face never becomes a corner.
    fn furthest(&self, among: &[usize], distance: &dyn Fn(Lattice) -> f64) -> Option<(usize, f64)> {
        let most = among.iter().fold(0.0, |most: f64, &i| most.max(distance(self.lattice[i])));
        let rank = |&i: &usize| (dot(self.lattice[i], self.lattice[i]), self.points[i].to_array().map(f64::to_bits));
        let rivals = among.iter().copied().filter(|&i| distance(self.lattice[i]) >= most - TOLERANCE / 2.0);
        rivals.max_by_key(rank).filter(|_| most > TOLERANCE).map(|point| (point, most))
    }

    /// Makes the first tetrahedron.
    fn start(&mut self) -> Option<()> {
        let all = Vec::from_iter(0..self.points.len());
        let (a, _) = self.furthest(&all, &length)?;
        let origin = self.lattice[a];
        let (b, _) = self.furthest(&all, &|point| length(minus(point, origin)))?;
        let along = minus(self.lattice[b], origin);
        let (c, _) = self.furthest(&all, &|point| length(cross(along, minus(point, origin))) / length(along))?;
        let base = self.face([a, b, c]);
        let (d, _) = self.furthest(&all, &|point| self.height(&base, point).abs() as f64 / length(base.normal))?;
        let [b, c] = if self.height(&base, self.lattice[d]) > 0 { [c, b] } else { [b, c] };
        self.add_faces(&[[a, b, c], [b, a, d], [c, b, d], [a, c, d]], all);
        Some(())
    }

    fn face(&self, corners: [usize; 3]) -> Face {
        let [a, b, c] = corners.map(|corner| self.lattice[corner]);
        Face { corners, normal: cross(minus(b, a), minus(c, a)), outside: Vec::new(), peak: None }
    }

    /// How far a point is beyond a face, times the length of the face's normal.
    fn height(&self, face: &Face, point: Lattice) -> i64 {
        dot(face.normal, minus(point, self.lattice[face.corners[0]]))
    }

    /// Adds faces, and gives each of the `loose` points to the first that it is beyond.
    fn add_faces(&mut self, triangles: &[[usize; 3]], mut loose: Vec<usize>) {
        for &corners in triangles {
            let mut face = self.face(corners);
            let normal_length = length(face.normal);
            let distance = |point: Lattice| self.height(&face, point) as f64 / normal_length;
            let outside = Vec::from_iter(loose.extract_if(.., |i| distance(self.lattice[*i]) > TOLERANCE));
            (face.peak, face.outside) = (self.furthest(&outside, &distance), outside);
            self.faces.push(face);
        }
    }

    /// Replaces the faces that a point sees with a cone from their outline to that point.
    fn add_corner(&mut self, peak: usize) {
        let (mut outline, mut loose) = (Vec::<[usize; 2]>::new(), Vec::new());
        for face in std::mem::take(&mut self.faces) {
            if self.height(&face, self.lattice[peak]) <= 0 {
                self.faces.push(face);
                continue;
            }
            let [a, b, c] = face.corners;
            for [from, to] in [[a, b], [b, c], [c, a]] {
                match outline.iter().position(|&edge| edge == [to, from]) {
                    Some(inner) => _ = outline.swap_remove(inner),
                    None => outline.push([from, to]),
                }
            }
            loose.extend(face.outside);
        }
        self.add_faces(&Vec::from_iter(outline.into_iter().map(|[from, to]| [from, to, peak])), loose);
    }

    fn finish(self) -> Triangles {
        let (mut used, mut corners) = (Vec::new(), Vec::new());
        for face in &self.faces {
            corners.push(face.corners.map(|corner| {
                let known = used.iter().position(|&other| other == corner);
                used.extend(known.is_none().then_some(corner));
                known.unwrap_or(used.len() - 1) as u32
            }));
        }
        Triangles { points: used.into_iter().map(|corner| self.points[corner]).collect(), corners }
    }
}
