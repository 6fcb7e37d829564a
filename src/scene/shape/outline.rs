//! Any shape as line segments.

use std::f64::consts::{PI, TAU};

use super::scaled::ScaledShape;
use super::triangles::Triangles;
use crate::base::{Arrange, Pose, Vec3};

/// The segments in a whole circle.
const CIRCLE_SEGMENTS: u32 = 24;

const X: Vec3 = Vec3::new(1.0, 0.0, 0.0);
const Y: Vec3 = Vec3::new(0.0, 1.0, 0.0);
const Z: Vec3 = Vec3::new(0.0, 0.0, 1.0);

/// Collects segments in the world, from points in the frame of `pose`.
pub(crate) struct Pen {
    pub lines: Vec<f32>,
    pub pose: Pose,
}

impl Pen {
    pub fn point(&mut self, local: Vec3) {
        self.lines.extend(self.pose.transform_point(local).to_array().map(|c| c as f32));
    }

    fn line(&mut self, from: Vec3, to: Vec3) {
        self.point(from);
        self.point(to);
    }

    /// An arc that starts at `centre + from` and turns by `angle` towards `centre + towards`.
    fn arc(&mut self, centre: Vec3, from: Vec3, towards: Vec3, angle: f64) {
        let step = TAU / f64::from(CIRCLE_SEGMENTS);
        let at = |i: u32| centre + from * libm::cos(f64::from(i) * step) + towards * libm::sin(f64::from(i) * step);
        (0..(angle / step).round() as u32).for_each(|i| self.line(at(i), at(i + 1)));
    }

    /// The edges of the box from `low` that `wanted` picks by their axis and their corner of the unit cube.
    fn cuboid(&mut self, low: Vec3, size: Vec3, wanted: impl Fn(usize, [i32; 3]) -> bool) {
        for (axis, along) in [X, Y, Z].into_iter().enumerate() {
            for side in 0..4 {
                let mut corner = [0; 3];
                (corner[(axis + 1) % 3], corner[(axis + 2) % 3]) = (side & 1, side >> 1);
                if wanted(axis, corner) {
                    let start = low + size.scaled(corner.map(f64::from).into());
                    self.line(start, start + size.scaled(along));
                }
            }
        }
    }

    fn cylinder(&mut self, radius: f64, half_height: f64) {
        let top = Y * half_height;
        [top, -top].into_iter().for_each(|centre| self.arc(centre, X * radius, Z * radius, TAU));
        [X, -X, Z, -Z].into_iter().for_each(|side| self.line(side * radius - top, side * radius + top));
    }

    /// A wheel that hangs `length` below the `top` of its suspension.
    pub fn wheel(&mut self, top: Vec3, length: f64, radius: f64) {
        self.line(top, top - Y * length);
        self.arc(top - Y * length, Y * radius, Z * radius, TAU);
    }

    pub fn outline(&mut self, scaled: &ScaledShape) {
        match *scaled {
            ScaledShape::Box { half_extents } => self.cuboid(-half_extents, half_extents * 2.0, |_, _| true),
            ScaledShape::Sphere { radius } => {
                [(X, Y), (Y, Z), (Z, X)]
                    .into_iter()
                    .for_each(|(u, v)| self.arc(Vec3::ZERO, u * radius, v * radius, TAU));
            }
            ScaledShape::Disc { radius, half_height } => self.cylinder(radius, half_height),
            ScaledShape::Capsule { radius, half_height } => {
                self.cylinder(radius, half_height);
                for (across, up) in [(X, Y), (Z, Y), (X, -Y), (Z, -Y)] {
                    self.arc(up * half_height, across * radius, up * radius, PI);
                }
            }
            ScaledShape::Compound(ref parts) => {
                let whole = self.pose;
                for part in parts.iter() {
                    self.pose = whole.transform_pose(part.pose);
                    self.outline(&part.shape);
                }
                self.pose = whole;
            }
            ScaledShape::Heightfield { ref field, scale } => {
                field.search(scale, &|_| Some(0.0), &mut |index, [a, b, c]| {
                    // Each cell draws its first triangle, and the far edges of the field are left to the second.
                    let (row, column) = (index / 2 / (field.columns() - 1), index / 2 % (field.columns() - 1));
                    let drawn = match index % 2 {
                        0 => [true; 3],
                        _ => [row + 2 == field.rows(), column + 2 == field.columns(), false],
                    };
                    let edges = [(a, b), (b, c), (c, a)].into_iter().zip(drawn);
                    edges.filter(|&(_, is_drawn)| is_drawn).for_each(|((from, to), _)| self.line(from, to));
                });
            }
            ScaledShape::Grid { ref cells, cell_size, .. } => {
                for cell in cells.to_vec() {
                    // An edge shows where it lies between two open faces.
                    let is_open = |axis: usize, corner: [i32; 3]| {
                        let mut neighbour = cell;
                        neighbour[axis % 3] += 2 * corner[axis % 3] - 1;
                        !cells.contains(neighbour)
                    };
                    let low = cell_size.scaled(cell.map(f64::from).into());
                    self.cuboid(low, cell_size, |axis, corner| is_open(axis + 1, corner) && is_open(axis + 2, corner));
                }
            }
            ScaledShape::Mesh { .. } | ScaledShape::Hull { .. } | ScaledShape::Instances { .. } => {
                let Triangles { points, corners } = scaled.triangles();
                let mut edges: Vec<_> = corners.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
                edges.iter_mut().for_each(|edge| edge.arrange());
                edges.arrange();
                edges.dedup();
                edges.into_iter().for_each(|[a, b]| self.line(points[a as usize], points[b as usize]));
            }
        }
    }
}
