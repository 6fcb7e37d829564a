//! How a solid's volume is spread, from which a body's centre of mass and its inertia follow.

use std::f64::consts::PI;

use super::scaled::ScaledShape;
use crate::base::{Pose, Vec3};

/// The integrals of 1, of r and of r rᵀ over a solid, with r measured from the origin of its frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    pub volume: f64,
    first: Vec3,
    /// By rows.
    second: [Vec3; 3],
}

fn outer(a: Vec3, b: Vec3) -> [Vec3; 3] {
    a.to_array().map(|c| b * c)
}

fn sum(terms: &[[Vec3; 3]]) -> [Vec3; 3] {
    std::array::from_fn(|row| terms.iter().fold(Vec3::ZERO, |sum, term| sum + term[row]))
}

impl Moments {
    /// Of a solid that is symmetric about its origin, given the mean of each squared coordinate.
    fn symmetric(volume: f64, mean_squares: Vec3) -> Self {
        Self { volume, first: Vec3::ZERO, second: Vec3::AXES.map(|axis| axis.scaled(mean_squares) * volume) }
    }

    /// Of the tetrahedron between the origin and a triangle. Its volume is negative if the triangle faces the origin.
    fn cone([a, b, c]: [Vec3; 3]) -> Self {
        let (volume, total) = (a.dot(b.cross(c)) / 6.0, a + b + c);
        let second = sum(&[a, b, c, total].map(|corner| outer(corner, corner * (volume / 20.0))));
        Self { volume, first: total * (volume / 4.0), second }
    }

    pub fn plus(self, other: Self) -> Self {
        let second = sum(&[self.second, other.second]);
        Self { volume: self.volume + other.volume, first: self.first + other.first, second }
    }

    /// Of the same solid once its frame is put at `pose`.
    pub fn placed(self, Pose { position, rotation }: Pose) -> Self {
        let first = rotation.rotate(self.first);
        let turned = [0, 1, 2].map(|k| outer(rotation.rotate(Vec3::AXES[k]), rotation.rotate(self.second[k])));
        let shifts = [outer(position, first), outer(first, position), outer(position, position * self.volume)];
        Self { volume: self.volume, first: first + position * self.volume, second: sum(&[sum(&turned), sum(&shifts)]) }
    }

    pub fn centroid(&self) -> Vec3 {
        (self.first / self.volume).canonical()
    }

    /// The inertia tensor of a kilogram that is spread evenly through the solid, about its centroid.
    pub fn gyration(&self) -> [Vec3; 3] {
        let centroid = self.centroid();
        let spread = sum(&[self.second.map(|row| row / self.volume), outer(centroid, -centroid)]);
        let trace = spread[0].x + spread[1].y + spread[2].z;
        std::array::from_fn(|row| Vec3::AXES[row] * trace - spread[row])
    }
}

impl ScaledShape {
    /// The moments of a convex shape. No other can be on a dynamic body, but as the parts of a compound.
    pub fn moments(&self) -> Moments {
        let cylinder = |radius: f64, half: f64| {
            let across = radius * radius / 4.0;
            Moments::symmetric(2.0 * PI * radius * radius * half, Vec3::new(across, half * half / 3.0, across))
        };
        // Two half balls, `half` above and below the origin. Each has its centroid 3/8 of its radius from its face.
        let caps = |radius: f64, half: f64| {
            let across = radius * radius / 5.0;
            let along = across + half * half + 0.75 * half * radius;
            Moments::symmetric(4.0 / 3.0 * PI * radius * radius * radius, Vec3::new(across, along, across))
        };
        match *self {
            Self::Box { half_extents: h } => Moments::symmetric(8.0 * h.x * h.y * h.z, h.scaled(h) / 3.0),
            Self::Sphere { radius } => caps(radius, 0.0),
            Self::Disc { radius, half_height } => cylinder(radius, half_height),
            Self::Capsule { radius, half_height } => cylinder(radius, half_height).plus(caps(radius, half_height)),
            Self::Hull { .. } => {
                // Cones from a corner do not cancel each other, as those from a distant origin would.
                let surface = self.triangles();
                let apex = surface.points[0];
                let cones = surface.each().map(|corners| Moments::cone(corners.map(|corner| corner - apex)));
                cones.fold(Moments::default(), Moments::plus).placed(Pose { position: apex, ..Pose::default() })
            }
            Self::Mesh { .. } | Self::Heightfield { .. } | Self::Compound(_) => Moments::default(),
            Self::Grid { .. } | Self::Instances { .. } => Moments::default(),
        }
    }
}
