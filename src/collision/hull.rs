//! A convex hull as a shape of Parry's. Parry 0.31 has one of its own, but makes contacts from only the first four
//! corners of a face (shape/convex_polyhedron.rs), so a barrel of twelve sides would stand on a sliver of its base.

use std::sync::Arc;

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingSphere};
use rapier3d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{
    FeatureId, PackedFeatureId, PolygonalFeature, PolygonalFeatureMap, Segment, Shape, SupportMap,
};

use super::convert::{narrow, widen};
use super::custom::custom_shape;
use super::hull_faces::{Face, edges_of, faces_of, insets_of};
use crate::base::{Arrange, Vec3, lesser};
use crate::scene::Triangles;

/// Its origin is well inside it. Cheap to clone.
#[derive(Clone)]
pub(crate) struct ConvexHull {
    data: Arc<HullData>,
    /// How far every face is moved inwards, in metres.
    inset: f32,
}

struct HullData {
    /// Each corner, and how it moves for each metre of inset.
    corners: Vec<[Vector; 2]>,
    faces: Vec<Face>,
    edges: Vec<Vec3>,
    bounds: Aabb,
    /// The distance from the origin to the nearest face.
    thickness: f32,
}

impl ConvexHull {
    /// The hull with this surface, measured from `centre`.
    pub fn new(mut surface: Triangles, centre: Vec3) -> Self {
        surface.points.iter_mut().for_each(|point| *point -= centre);
        let (faces, points) = (faces_of(&surface), &surface.points);
        let thickness = faces.iter().fold(f64::INFINITY, |least, face| lesser(least, face.offset));
        let insets = insets_of(&faces, points, thickness);
        let data = HullData {
            corners: points.iter().zip(insets).map(|(&point, inset)| [point, inset].map(narrow)).collect(),
            edges: edges_of(&faces, points),
            bounds: Aabb::from_points(points.iter().copied().map(narrow)),
            thickness: thickness as f32,
            faces,
        };
        Self { data: Arc::new(data), inset: 0.0 }
    }

    pub fn shrunk(&self, by: f32) -> Self {
        Self { data: self.data.clone(), inset: by }
    }

    pub fn thickness(&self) -> f32 {
        self.data.thickness - self.inset
    }

    /// The outward normal of each face, and how far it is from the origin.
    pub fn planes(&self) -> impl Iterator<Item = (Vec3, f64)> + Clone {
        self.data.faces.iter().map(|face| (face.normal, face.offset - f64::from(self.inset)))
    }

    pub fn edges(&self) -> &[Vec3] {
        &self.data.edges
    }

    pub fn memory_bytes(&self) -> usize {
        let HullData { corners, faces, edges, .. } = &*self.data;
        size_of_val(&corners[..]) + size_of_val(&faces[..]) + size_of_val(&edges[..]) + 8 * edges.len()
    }

    fn corner(&self, index: u32) -> Vector {
        let [point, inward] = self.data.corners[index as usize];
        point + inward * self.inset
    }

    /// Where a line goes in and comes out, each as a distance along it and the normal there. Every face counts as
    /// `skin` further out.
    pub fn crossing(&self, start: Vec3, heading: Vec3, skin: f64) -> Option<[(f64, Vec3); 2]> {
        let (mut enters, mut leaves) = ((f64::NEG_INFINITY, Vec3::ZERO), (f64::INFINITY, Vec3::ZERO));
        for (normal, offset) in self.planes() {
            let (height, pace) = (normal.dot(start) - offset - skin, -normal.dot(heading));
            if pace > 0.0 && height / pace > enters.0 {
                enters = (height / pace, normal);
            } else if pace < 0.0 && height / pace < leaves.0 {
                leaves = (height / pace, normal);
            } else if pace == 0.0 && height > 0.0 {
                return None;
            }
        }
        (enters.0 <= leaves.0).then_some([enters, leaves])
    }

    /// The point of a face that is nearest to a point `height` above its plane.
    fn nearest_on(&self, face: &Face, point: Vector, height: f32) -> Vector {
        let normal = narrow(face.normal);
        let sides = face.sides().map(|side| side.map(|corner| self.corner(corner)));
        let beyond = sides.filter(|&[a, b]| (b - a).cross(point - a).dot(normal) < 0.0);
        let on_sides = beyond.map(|[a, b]| Segment::new(a, b).project_local_point(point, true).point);
        nearest(on_sides, point).unwrap_or(point - normal * height)
    }

    /// A large quadrilateral among a face's corners, with one at the corner nearest to `hint`.
    fn quadrilateral(&self, face: &Face, hint: Vector) -> [usize; 4] {
        let at = |i: usize| self.corner(face.corners[i]);
        let most = |measure: &dyn Fn(Vector) -> f32| {
            (0..face.corners.len()).max_by(|&a, &b| measure(at(a)).total_cmp(&measure(at(b)))).unwrap_or(0)
        };
        let first = most(&|corner| -corner.distance_squared(hint));
        let opposite = most(&|corner| corner.distance_squared(at(first)));
        let across = (at(opposite) - at(first)).cross(narrow(face.normal));
        [first, most(&|corner| corner.dot(across)), opposite, most(&|corner| -corner.dot(across))]
    }
}

fn nearest(points: impl Iterator<Item = Vector>, to: Vector) -> Option<Vector> {
    points.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
}

impl SupportMap for ConvexHull {
    fn local_support_point(&self, direction: Vector) -> Vector {
        let (mut best, mut furthest) = (Vector::ZERO, f32::NEG_INFINITY);
        for corner in self.data.corners.iter().map(|&[point, inward]| point + inward * self.inset) {
            if corner.dot(direction) > furthest {
                (best, furthest) = (corner, corner.dot(direction));
            }
        }
        best
    }
}

impl PolygonalFeatureMap for ConvexHull {
    fn local_support_feature(&self, direction: Vector, feature: &mut PolygonalFeature) {
        self.local_support_feature_toward(direction, self.local_support_point(direction), feature);
    }

    fn local_support_feature_toward(&self, direction: Vector, hint: Vector, feature: &mut PolygonalFeature) {
        let facing = |face: &Face| face.normal.dot(widen(direction));
        let faces = self.data.faces.iter().zip(0..);
        let Some((face, index)) = faces.max_by(|a, b| facing(a.0).total_cmp(&facing(b.0))) else { return };
        let mut chosen = if face.corners.len() > 4 { self.quadrilateral(face, hint) } else { [0, 1, 2, 3] };
        chosen.arrange();
        (feature.fid, feature.num_vertices) = (PackedFeatureId::face(index), 0);
        for same in chosen.chunk_by(|a, b| a == b) {
            let Some(&corner) = face.corners.get(same[0]) else { continue };
            let slot = feature.num_vertices;
            (feature.vertices[slot], feature.vids[slot]) = (self.corner(corner), PackedFeatureId::vertex(corner));
            (feature.eids[slot], feature.num_vertices) = (PackedFeatureId::edge(index << 16 | corner), slot + 1);
        }
    }

    fn is_convex_polyhedron(&self) -> bool {
        true
    }
}

impl PointQuery for ConvexHull {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        let heights = self.planes().map(|(normal, offset)| (normal.dot(widen(point)) - offset) as f32);
        let faces = self.data.faces.iter().zip(heights);
        let facing = faces.clone().filter(|&(_, height)| height > 0.0);
        if let Some(found) = nearest(facing.map(|(face, height)| self.nearest_on(face, point, height)), point) {
            return PointProjection::new(false, found);
        }
        let least_deep = faces.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| !solid);
        PointProjection::new(true, least_deep.map_or(point, |(face, height)| point - narrow(face.normal) * height))
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Face(0))
    }
}

impl RayCast for ConvexHull {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, limit: f32, solid: bool) -> Option<RayIntersection> {
        let [enters, leaves] = self.crossing(widen(ray.origin), widen(ray.dir), 0.0).filter(|ends| ends[1].0 >= 0.0)?;
        let (time, normal) = match enters.0 < 0.0 {
            true if solid => (0.0, Vec3::ZERO),
            true => (leaves.0, -leaves.1),
            false => enters,
        };
        (time as f32 <= limit).then(|| RayIntersection::new(time as f32, narrow(normal), FeatureId::Unknown))
    }
}

impl Shape for ConvexHull {
    custom_shape!();

    fn compute_local_aabb(&self) -> Aabb {
        self.data.bounds
    }

    fn compute_aabb(&self, pose: &Isometry) -> Aabb {
        Aabb::from_points(self.data.corners.iter().map(|&[point, _]| *pose * point))
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.data.bounds.bounding_sphere()
    }

    fn ccd_thickness(&self) -> f32 {
        self.thickness()
    }

    /// Parry then projects the centre of a ball onto it, where it would otherwise iterate to a noisy normal.
    fn is_convex(&self) -> bool {
        true
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        Some(self)
    }

    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f32)> {
        Some((self, 0.0))
    }
}
