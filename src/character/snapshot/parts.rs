//! The convex parts of a solid that lie near a character. Each method here is for a leaf, which is no compound.

use super::geometry::{SolidShape, TrueShape, cell_centre, open_faces, visit_cells};
use super::solid::Solid;
use crate::base::{Bounds, Pose, Quat, Vec3};
use crate::character::sweep::{Convex, ConvexPart, Core, TruePart, slabs_of};
use crate::scene::Cell;

/// Is given a triangle in the world, its bounds, and its index if the host numbered it.
type VisitTriangle<'v> = &'v mut dyn FnMut([Vec3; 3], Bounds, Option<u32>);

impl Solid {
    /// For a box, where the parts last as long as the leaf does: calls `visit` for every one whose bounds meet the
    /// region, and perhaps for others. For any other leaf it does nothing, and returns false.
    #[inline]
    pub fn visit_lasting<'a>(&'a self, region: &Bounds, visit: &mut impl FnMut(ConvexPart<'a>)) -> bool {
        match (&self.prepared, &self.geometry) {
            (Some(prepared), SolidShape::Surface(surface)) => surface
                .tree
                .visit(&self.seen(region), &mut |leaves| leaves.iter().for_each(|&leaf| visit(prepared.part(leaf)))),
            (_, SolidShape::Box { .. }) => visit(ConvexPart::of_box(self.bounds)),
            (_, SolidShape::Grid { cells, cell_size, is_turned: false, .. }) => {
                let origin = self.pose.position;
                let corner =
                    |cell: Cell, side: i32| origin + cell_size.scaled(cell.map(|i| f64::from(i + side)).into());
                let near = Bounds { min: region.min - origin, max: region.max - origin };
                visit_cells(cells, *cell_size, &near, &mut |cell| {
                    visit(ConvexPart::of_box(Bounds { min: corner(cell, 0), max: corner(cell, 1) }));
                });
            }
            _ => return false,
        }
        true
    }

    /// The same for any leaf.
    pub fn visit(&self, region: &Bounds, visit: &mut dyn FnMut(ConvexPart)) {
        if !self.visit_lasting(region, &mut |part| visit(part)) {
            self.visit_triangles(region, &mut |corners, bounds, _| {
                visit(ConvexPart::of_triangle(&bounds, &slabs_of(corners)));
            });
        }
    }

    /// For a capsule: visits the parts of the true shape whose bounds meet the region, each with its triangle's index if
    /// the host numbered it.
    pub fn visit_true<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(TruePart<'a>, Option<u32>)) {
        let placed = |convex: Convex<'a>| {
            let convex = Convex { pose: self.pose.transform_pose(convex.pose), ..convex };
            TruePart::of_convex(convex, convex.bounds())
        };
        match (&self.traits.true_shape, &self.geometry) {
            (TrueShape::Primitive(shape), SolidShape::FreeSet(set)) => {
                let near = self.seen(region);
                set.instances.visit(&near, &mut |instance| match set.primitive(shape, instance) {
                    Some(convex) => visit(placed(convex), None),
                    None => set.visit(instance, &near, &mut |index, corners| {
                        self.place(index, corners, region, &mut |corners, bounds, _| {
                            visit(TruePart::of_triangle(corners, bounds), None);
                        });
                    }),
                });
            }
            (TrueShape::Primitive(shape), _) => {
                visit(TruePart::of_convex(Convex::of(shape, self.pose), self.outer_bounds), None);
            }
            (_, SolidShape::Box { half_extents }) => {
                visit(
                    TruePart::of_convex(Convex::new(Core::Box(*half_extents), self.pose.position), self.bounds),
                    None,
                );
            }
            (_, &SolidShape::Grid { ref cells, cell_size, .. }) => {
                visit_cells(cells, cell_size, &self.seen(region), &mut |cell| {
                    visit(placed(Convex::new(Core::Box(cell_size * 0.5), cell_centre(cell, cell_size))), None);
                });
            }
            _ => self.visit_triangles(region, &mut |corners, bounds, index| {
                visit(TruePart::of_triangle(corners, bounds), index);
            }),
        }
    }

    /// Visits the triangles whose bounds meet a region of the world.
    pub fn visit_triangles(&self, region: &Bounds, visit: VisitTriangle) {
        self.visit_own_triangles(&self.seen(region), &mut |index, corners| self.place(index, corners, region, visit));
    }

    /// Visits at least the triangles that meet a region, both in its own frame.
    fn visit_own_triangles(&self, near: &Bounds, visit: &mut dyn FnMut(u32, [Vec3; 3])) {
        match &self.geometry {
            SolidShape::Surface(surface) => surface.visit(near, visit),
            SolidShape::FreeSet(set) => set.instances.visit(near, &mut |instance| set.visit(instance, near, visit)),
            SolidShape::Terrain { field, scale } => field.visit(*scale, near, visit),
            SolidShape::Grid { cells, cell_size, .. } => visit_cells(cells, *cell_size, near, &mut |cell| {
                open_faces(cells, cell, *cell_size, &mut |corners| visit(0, corners));
            }),
            SolidShape::Box { .. } | SolidShape::Compound => {}
        }
    }

    /// Visits a triangle of its own frame, if its bounds meet the region once it is in the world.
    #[inline]
    fn place(&self, index: u32, [a, b, c]: [Vec3; 3], region: &Bounds, visit: VisitTriangle) {
        let (pose, at) = (&self.pose, self.pose.position);
        let [a, b, c] = match pose.rotation {
            Quat::IDENTITY => [a + at, b + at, c + at],
            _ => [pose.transform_point(a), pose.transform_point(b), pose.transform_point(c)],
        };
        let bounds = Bounds::spanning(a, b).union(&Bounds { min: c, max: c });
        if bounds.meets(region) {
            visit([a, b, c], bounds, self.host_index(index));
        }
    }

    /// How the host numbered the triangle with this index, if it did.
    pub(super) fn host_index(&self, index: u32) -> Option<u32> {
        match (&self.traits.true_shape, &self.geometry) {
            (TrueShape::Mesh, _) | (_, SolidShape::Terrain { .. }) => Some(index),
            (&TrueShape::Instances { triangles_each, is_mesh: true }, _) => index.checked_rem(triangles_each),
            _ => None,
        }
    }

    /// Holds a region of the world, in its own frame.
    #[inline]
    fn seen(&self, region: &Bounds) -> Bounds {
        /// More than a subtraction can round away within the range of coordinates, in metres.
        const ROUNDING: f64 = 1e-9;
        let Pose { position, rotation } = self.pose;
        match rotation {
            Quat::IDENTITY => {
                Bounds { min: region.min - position, max: region.max - position }.grown(Vec3::ONE * ROUNDING)
            }
            _ => region.seen_from(self.pose),
        }
    }

    /// Appends the two ends of each edge that boxes meet.
    pub fn outline(&self, lines: &mut Vec<f32>) {
        let mut line = |a: [f64; 3], b: [f64; 3]| lines.extend(a.into_iter().chain(b).map(|c| c as f32));
        let mut triangle = |corners: [Vec3; 3]| {
            let corners = corners.map(|corner| self.pose.transform_point(corner).to_array());
            (0..3).for_each(|i| line(corners[i], corners[(i + 1) % 3]));
        };
        match &self.geometry {
            SolidShape::Surface(surface) => surface.each().for_each(triangle),
            SolidShape::FreeSet(set) => set.each().for_each(triangle),
            geometry if geometry.turns() => self.visit_own_triangles(&Bounds::ALL, &mut |_, corners| triangle(corners)),
            _ => self.visit(&self.bounds, &mut |part| {
                let sides = part.bounds.corners();
                let corner = |bits: usize| std::array::from_fn(|k| sides[bits >> k & 1][k]);
                for (from, axis) in (0..24).map(|i| (i / 3, 1 << (i % 3))).filter(|(from, axis)| from & axis == 0) {
                    line(corner(from), corner(from | axis));
                }
            }),
        }
    }
}
