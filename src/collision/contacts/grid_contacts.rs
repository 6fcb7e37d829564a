//! Contacts with a grid. The cells near the body are merged into large boxes, and a contact with a face of one box that
//! other cells cover is dropped, since a sliding body would catch on it.

use std::array::from_fn;

use rapier3d::math::Vector;
use rapier3d::parry::shape::Cuboid;
use rapier3d::prelude::ContactManifold;

use super::pair::ContactPair;
use crate::base::{Bounds, Vec3};
use crate::collision::convert::{narrow, widen};
use crate::collision::grid::Grid;
use crate::scene::CellBox;

/// A smaller component of a normal is rounding.
const LEAST_TILT: f32 = 1e-3;
/// How near a point must be to a face to lie on it, and by how much one contact must be deeper than another, in metres.
const TOLERANCE: f32 = 1e-3;
/// How far towards the middle of its manifold a point is judged. A crate that leans on a wall has two corners just
/// under the wall, and yet stands on the open floor.
const INSET: f32 = 0.1;

impl ContactPair<'_> {
    pub(crate) fn update_on_grid(&self, grid: &Grid, manifolds: &mut Vec<ContactManifold>) {
        let (reach, mut boxes) = (self.reach(), Vec::new());
        grid.cells.cover(grid.range_of(&reach), |part| {
            // A box with no face of its own has no direction to push in.
            if part.is_cut != [[true; 3]; 2] {
                boxes.push((key_of(&part), part));
            }
        });
        Self::match_manifolds(&mut boxes, manifolds);

        // A cut face is moved so far away that it is never the shortest way out.
        let away = f64::from(reach.extents().max_element()) + grid.cell_size.max_abs();
        let (mut covered, mut deepest_open) = (Vec::new(), 0.0_f32);
        for ((_, part), manifold) in boxes.iter().zip(manifolds) {
            let [below, above] = part.is_cut.map(|is_cut| Vec3::from(is_cut.map(|cut| if cut { away } else { 0.0 })));
            let own = grid.bounds_of(part.range);
            let bounds = Bounds { min: own.min - below, max: own.max + above };
            let cuboid = Cuboid::new(narrow((bounds.max - bounds.min) * 0.5));
            self.update((&cuboid, narrow(bounds.centre())), manifold);
            let Some(gap) = manifold.find_deepest_contact().map(|point| point.dist) else { continue };
            if self.is_covered(grid, part, &bounds, manifold) {
                covered.push((gap, manifold));
            } else {
                deepest_open = deepest_open.min(gap);
            }
        }
        // A body that merely slides over a covered face is no deeper in it than in the surface. One that is deeper
        // is inside the solid, and needs every contact to get out.
        for (gap, manifold) in covered {
            if gap >= deepest_open - TOLERANCE {
                manifold.clear();
            }
        }
    }

    /// Whether the normal leads from each point of a manifold straight into another cell.
    fn is_covered(&self, grid: &Grid, part: &CellBox, bounds: &Bounds, manifold: &ContactManifold) -> bool {
        let (normal, faces) = (self.normal_of_solid(manifold), [bounds.min, bounds.max].map(narrow));
        let sum = manifold.points.iter().fold(Vector::ZERO, |sum, point| sum + self.point_on_solid(point));
        let middle = sum / manifold.points.len() as f32;
        manifold.points.iter().filter(|point| point.dist <= self.prediction).all(|point| {
            let point = self.point_on_solid(point);
            let cell = grid.cell_at(widen(point + (middle - point) * INSET));
            (0..3).filter(|&axis| normal[axis].abs() > LEAST_TILT).any(|axis| {
                let side = usize::from(normal[axis] > 0.0);
                let mut beyond = from_fn(|k| cell[k].clamp(part.range[0][k], part.range[1][k]));
                beyond[axis] = part.range[side][axis] + [-1, 1][side];
                let face = faces[side][axis];
                (point[axis] - face).abs() <= TOLERANCE + face.abs() * f32::EPSILON && grid.cells.contains(beyond)
            })
        })
    }
}

/// A hash of a box's own faces, which stays the same while the window slides along them.
fn key_of(part: &CellBox) -> u64 {
    let faces = part.range.as_flattened().iter().zip(part.is_cut.as_flattened());
    faces.fold(0, |key: u64, (&index, &is_cut)| {
        let face = if is_cut { i32::MIN } else { index };
        (key ^ u64::from(face.cast_unsigned())).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
    })
}
