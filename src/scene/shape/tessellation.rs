//! Any shape as triangles.

use super::instance_tree::place_point;
use super::scaled::ScaledShape;
use super::triangles::Triangles;
use crate::base::Vec3;

/// The sides of a round shape. Its corners lie on the true surface, and its faces at most 4% of the radius inside.
const SIDES: usize = 16;
/// The sines of 0, 1, 2, 3 and 4 sixteenths of a turn.
const SINES: [f64; 5] = [0.0, 0.382_683_432_365_089_8, std::f64::consts::FRAC_1_SQRT_2, 0.923_879_532_511_286_7, 1.0];

const BOX_CORNERS: [[u32; 3]; 12] = [
    [0, 4, 6],
    [0, 6, 2],
    [1, 3, 7],
    [1, 7, 5],
    [0, 1, 5],
    [0, 5, 4],
    [2, 6, 7],
    [2, 7, 3],
    [0, 2, 3],
    [0, 3, 1],
    [4, 5, 7],
    [4, 7, 6],
];

fn sine(sixteenths: usize) -> f64 {
    let in_half_turn = sixteenths % 8;
    let magnitude = SINES[in_half_turn.min(8 - in_half_turn)];
    if sixteenths % 16 < 8 { magnitude } else { 0.0 - magnitude }
}

impl ScaledShape {
    /// How many triangles [`Self::triangles`] gives, without making them.
    pub fn triangle_count(&self) -> usize {
        let rings = match self {
            Self::Box { .. } => return BOX_CORNERS.len(),
            Self::Mesh { mesh, .. } => return mesh.triangle_count(),
            Self::Hull { hull, .. } => return hull.surface().corners.len(),
            Self::Heightfield { field, .. } => return field.triangle_count(),
            Self::Compound(parts) => return parts.iter().map(|part| part.shape.triangle_count()).sum(),
            Self::Grid { .. } => return 0,
            Self::Instances { unit, instances, .. } => {
                return unit.triangle_count().saturating_mul(instances.items().len());
            }
            Self::Disc { .. } => 2,
            Self::Capsule { half_height, .. } if *half_height > 0.0 => 8,
            Self::Sphere { .. } | Self::Capsule { .. } => 7,
        };
        2 * SIDES * rings
    }

    /// The surface in the entity's frame. A grid has none: both lanes take its cells as boxes.
    pub fn triangles(&self) -> Triangles {
        match *self {
            Self::Box { half_extents } => {
                let sign = |corner: u32, bit: u32| if corner & bit == 0 { -1.0 } else { 1.0 };
                let points = (0..8).map(|c| half_extents.scaled(Vec3::new(sign(c, 1), sign(c, 2), sign(c, 4))));
                Triangles { points: points.collect(), corners: BOX_CORNERS.into() }
            }
            Self::Sphere { radius } => capsule(radius, 0.0),
            Self::Capsule { radius, half_height } => capsule(radius, half_height),
            Self::Disc { radius, half_height } => lathe(half_height, &[(radius, -half_height), (radius, half_height)]),
            // Drop the vertices that no triangle uses, so that the cost is bounded by the limit on triangles.
            Self::Mesh { ref mesh, scale } if mesh.vertices().len() > 9 * mesh.triangle_count() => {
                let points = mesh.vertices().as_chunks().0;
                Triangles {
                    points: mesh.corners().flatten().map(|c| Vec3::from(points[c as usize]).scaled(scale)).collect(),
                    corners: (0..mesh.triangle_count() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect(),
                }
            }
            Self::Mesh { ref mesh, scale } => Triangles {
                points: mesh.points().map(|p| p.scaled(scale)).collect(),
                corners: mesh.corners().collect(),
            },
            Self::Hull { ref hull, scale } => {
                let mut all = Triangles::default();
                all.append(hull.surface(), scale.flips_handedness(), &|point| point.scaled(scale));
                all
            }
            Self::Heightfield { ref field, scale } => {
                let mut all = Triangles::default();
                field.search(scale, &|_| Some(0.0), &mut |_, corners| {
                    all.corners.push([0, 1, 2].map(|corner| all.points.len() as u32 + corner));
                    all.points.extend(corners);
                });
                all
            }
            Self::Compound(ref parts) => {
                let mut all = Triangles::default();
                for part in parts.iter() {
                    all.append(&part.shape.triangles(), false, &|point| part.pose.transform_point(point));
                }
                all
            }
            Self::Grid { .. } => Triangles::default(),
            Self::Instances { ref unit, ref instances, scale } => {
                let unit = unit.triangles();
                let mut all = Triangles::default();
                for instance in instances.items().iter() {
                    let is_mirrored = instance.scale.flips_handedness();
                    all.append(&unit, is_mirrored, &|point| place_point(point, instance, scale));
                }
                all
            }
        }
    }
}

fn capsule(radius: f64, half_height: f64) -> Triangles {
    let ring = |k: usize, side: f64| (radius * SINES[4 - k], side * (half_height + radius * SINES[k]) + 0.0);
    let upper = usize::from(half_height == 0.0)..4;
    let rings: Vec<_> = (0..4).rev().map(|k| ring(k, -1.0)).chain(upper.map(|k| ring(k, 1.0))).collect();
    lathe(half_height + radius, &rings)
}

/// Turns rings of (radius, y), lowest first, about Y, and closes them with a pole at `pole` below and above.
fn lathe(pole: f64, rings: &[(f64, f64)]) -> Triangles {
    let mut points = Vec::new();
    for &(radius, y) in rings {
        points.extend((0..SIDES).map(|side| Vec3::new(radius * sine(side), y, radius * sine(side + 4))));
    }
    let bottom = points.len() as u32;
    points.extend([Vec3::new(0.0, -pole, 0.0), Vec3::new(0.0, pole, 0.0)]);
    let (mut corners, last) = (Vec::new(), rings.len() - 1);
    for side in 0..SIDES {
        let at = |ring: usize, step: usize| (ring * SIDES + (side + step) % SIDES) as u32;
        corners.extend([[bottom, at(0, 1), at(0, 0)], [bottom + 1, at(last, 0), at(last, 1)]]);
        for ring in 0..last {
            corners
                .extend([[at(ring, 0), at(ring, 1), at(ring + 1, 1)], [at(ring, 0), at(ring + 1, 1), at(ring + 1, 0)]]);
        }
    }
    Triangles { points, corners }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surfaces_are_closed_outward_and_counted() {
        let shapes = [
            (ScaledShape::Box { half_extents: Vec3::new(1.0, 2.0, 3.0) }, 48.0),
            (ScaledShape::Sphere { radius: 1.0 }, 4.189),
            (ScaledShape::Disc { radius: 1.0, half_height: 2.0 }, 12.566),
            (ScaledShape::Capsule { radius: 1.0, half_height: 2.0 }, 16.755),
        ];
        for (scaled, true_volume) in shapes {
            let Triangles { points, corners } = scaled.triangles();
            let cone = |[a, b, c]: [Vec3; 3]| a.dot(b.cross(c)) / 6.0;
            let volume: f64 = corners.iter().map(|t| cone(t.map(|c| points[c as usize]))).sum();
            assert!((0.93..=1.0).contains(&(volume / true_volume)), "{scaled:?}: {volume}");
            assert_eq!(corners.len(), scaled.triangle_count(), "{scaled:?}");
        }
    }
}
