//! The normal of a hit that lands where several parts meet.
//!
//! On a seam of a floor, the side of the next tile is hit as early as the top, though the tile before covers it. The
//! top's plane lies between the cast and both tiles, and the side's between it and only one. So the surface is told by
//! the part that leaves the fewest planes to choose from.

use super::placed::Placed;
use super::slide::{PARALLEL, bits};
use super::touches::Touch;
use super::view::ShapeView;
use crate::base::{Arrange, Vec3};

/// The most normals that are weighed, which keeps the cost linear on a rough mesh.
const MOST_NORMALS: usize = 32;
/// Two normals are one if the cosine between them is above this.
const SAME: f64 = 1.0 - 1e-10;
/// How much more room counts as more, as a share of a radius. It is what a quarter of a degree gives.
const ROOMIER: f64 = 1e-5;

/// A cast at the moment of its hit.
pub(super) struct Landing<'a> {
    pub moving: Placed<'a>,
    pub direction: Vec3,
    /// Where the part that was found first is touched, and its normal there.
    pub point: Vec3,
    pub normal: Vec3,
    /// How deep the cast may be in what it touches, in metres.
    pub depth: f64,
}

impl Landing<'_> {
    /// The normal of the face that was hit, if it was a face. Each touch says whether it is of the entity that was hit.
    pub fn face_normal(&self, touches: &[(Touch, bool)]) -> Option<Vec3> {
        let parts =
            |touch: &Touch, normal: Vec3| touch.part().gap(&self.moving, normal) >= -touch.tolerance - self.depth;
        let mut faces = Vec::new();
        for (touch, _) in touches {
            let faces_cast = |normal: &Vec3| normal.dot(self.direction) < -PARALLEL * PARALLEL && parts(touch, *normal);
            faces.extend(touch.part().face_normals().filter(faces_cast));
        }
        faces.arrange_by(|a, b| b.dot(self.normal).total_cmp(&a.dot(self.normal)).then(bits(*a).cmp(&bits(*b))));
        let mut normals: Vec<Vec3> = Vec::new();
        for face in faces {
            if normals.len() < MOST_NORMALS && normals.iter().all(|kept| kept.dot(face) <= SAME) {
                normals.push(face);
            }
        }

        // For each normal: the fewest choices of any part that it suits, and whether it suits the hit itself.
        let mut ranks = vec![(usize::MAX, false); normals.len()];
        for (touch, is_hit) in touches {
            let suited: Vec<_> = (0..normals.len()).filter(|&i| parts(touch, normals[i])).collect();
            for &i in &suited {
                let holds_point = || self.moving.extent(-normals[i], self.point) <= 2.0 * touch.tolerance + self.depth;
                ranks[i] = (ranks[i].0.min(suited.len()), ranks[i].1 || (*is_hit && holds_point()));
            }
        }
        let eligible = normals.into_iter().zip(ranks).filter(|(_, (_, suits_hit))| *suits_hit);
        let (face, _) = eligible.min_by_key(|&(_, (choices, _))| choices)?;
        (!self.is_round_on_lone_edge(touches, face)).then_some(face)
    }

    /// Whether a ball or a capsule has hit an edge of `face` that no other part shares. It is within the tolerance of the
    /// face's plane for some degrees round the edge, but its own normal leaves more room.
    fn is_round_on_lone_edge(&self, touches: &[(Touch, bool)], face: Vec3) -> bool {
        let [(touch, _)] = touches else { return false };
        let gap = |normal| touch.part().gap(&self.moving, normal);
        let view = ShapeView::of(self.moving.shape);
        view.is_smooth()
            && view.thickness() > 0.0
            && self.depth == 0.0
            && gap(self.normal) - gap(face) > ROOMIER * f64::from(view.thickness())
    }
}
