//! Brute-force geometry in `f64`, from an entity's JSON: no tree, and nothing shared with the library.

use std::f64::consts::TAU;

use nalgebra::{Isometry3, Quaternion, UnitQuaternion, Vector3};
use serde_json::Value;

pub type V = Vector3<f64>;
pub type Frame = Isometry3<f64>;

/// A convex part of a collider.
#[derive(Clone, Copy)]
pub enum Piece {
    Block(Frame, V),
    /// Everything within a radius of a segment: a capsule, a sphere or a point.
    Rod(V, V, f64),
    Disc(Frame, f64, f64),
    Triangle([V; 3]),
}

fn vector(value: &Value) -> V {
    V::from(["x", "y", "z"].map(|axis| value[axis].as_f64().unwrap()))
}

fn triples(value: &Value) -> Vec<V> {
    let numbers: Vec<_> = value.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect();
    numbers.chunks(3).map(V::from_row_slice).collect()
}

pub fn frame(transform: &Value) -> Frame {
    let rotation = Quaternion::from_parts(transform["rotation"]["w"].as_f64().unwrap(), vector(&transform["rotation"]));
    Frame::from_parts(vector(&transform["position"]).into(), UnitQuaternion::new_normalize(rotation))
}

fn world(frame: &Frame, local: V) -> V {
    (frame * nalgebra::Point3::from(local)).coords
}

fn corner(i: usize) -> V {
    V::from([0, 1, 2].map(|bit| if i >> bit & 1 == 1 { 1.0 } else { -1.0 }))
}

pub fn primitive(shape: &str, size: V, at: Frame) -> Piece {
    let (radius, half) = (size.x / 2.0, size.y / 2.0);
    match shape {
        "box" => Piece::Block(at, size / 2.0),
        "disc" => Piece::Disc(at, radius, half),
        _ => Piece::Rod(world(&at, V::y() * (radius - half)), world(&at, V::y() * (half - radius)), radius),
    }
}

/// What queries must see of an entity. `None` where that is a faceted round shape, which has no closed form.
pub fn pieces(entity: &Value) -> Option<Vec<Piece>> {
    let (at, scale) = (frame(&entity["transform"]), vector(&entity["transform"]["scale"]));
    let (collider, set) = (&entity["collider"], &entity["instanceSet"]);
    let is_mover = entity["velocity"].is_object() || entity["characterMovement"].is_object();
    let is_static = entity["rigidBody"]["bodyType"].as_str().map_or(!is_mover, |body_type| body_type == "static");
    let is_composite = set.is_object() || collider["shape"].is_object();
    let place = |local: V| world(&at, local.component_mul(&scale));
    Some(if collider["collision"] == "none" || (is_composite && !is_static) {
        Vec::new()
    } else if set["layout"] == "grid" {
        let size = vector(&set["cellSize"]);
        let centre = |cell: V| Frame::from_parts(place(cell.add_scalar(0.5).component_mul(&size)).into(), at.rotation);
        let half = size.component_mul(&scale) / 2.0;
        triples(&set["cells"]).into_iter().map(|cell| Piece::Block(centre(cell), half)).collect()
    } else if let Some(instances) = set["instances"].as_array() {
        collider.is_null().then_some(())?;
        let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let halves = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).concat();
        let shell = |own: &Value| {
            let point = |i| place(world(&frame(own), corner(i).component_mul(&vector(&own["scale"])) / 2.0));
            halves.iter().map(|half| Piece::Triangle(half.map(point))).collect::<Vec<_>>()
        };
        instances.iter().flat_map(shell).collect()
    } else if is_composite {
        let points = triples(&collider["shape"]["vertices"]);
        points.as_chunks().0.iter().map(|corners: &[V; 3]| Piece::Triangle(corners.map(place))).collect()
    } else if let Some(shape) = collider["shape"].as_str() {
        vec![primitive(shape, vector(&collider["size"]).component_mul(&scale), at)]
    } else {
        let is_character = entity["characterMovement"]["enableKcc"] == true;
        Vec::from_iter(is_character.then(|| primitive("capsule", V::new(0.7, 1.8, 0.7), at)))
    })
}

fn to_segment(point: V, a: V, b: V) -> f64 {
    let along = ((point - a).dot(&(b - a)) / (b - a).norm_squared().max(1e-30)).clamp(0.0, 1.0);
    (point - a.lerp(&b, along)).norm()
}

/// Where a convex function is least between 0 and `end`.
fn lowest(end: f64, rounds: u32, f: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, end);
    for _ in 0..rounds {
        let (middle, step) = ((low + high) / 2.0, (high - low) / 200.0);
        if f(middle - step) <= f(middle + step) { high = middle + step } else { low = middle - step }
    }
    (low + high) / 2.0
}

impl Piece {
    /// How far a point is outside it.
    pub fn distance(&self, point: V) -> f64 {
        let local = |frame: &Frame| frame.inverse_transform_point(&point.into()).coords;
        match *self {
            Self::Block(at, half) => (local(&at).abs() - half).sup(&V::zeros()).norm(),
            Self::Rod(a, b, radius) => (to_segment(point, a, b) - radius).max(0.0),
            Self::Disc(at, radius, half) => {
                let p = local(&at);
                V::new(p.xz().norm() - radius, p.y.abs() - half, 0.0).sup(&V::zeros()).norm()
            }
            Self::Triangle([a, b, c]) => {
                let (normal, edges) = ((b - a).cross(&(c - a)).normalize(), [(a, b), (b, c), (c, a)]);
                if edges.iter().all(|(p, q)| (q - p).cross(&(point - p)).dot(&normal) >= 0.0) {
                    return (point - a).dot(&normal).abs();
                }
                edges.iter().map(|&(p, q)| to_segment(point, p, q)).fold(f64::MAX, f64::min)
            }
        }
    }

    /// Its corners, face normals and edge directions. A disc is taken as a prism that is within 0.2 mm of it.
    fn polytope(&self) -> [Vec<V>; 3] {
        match *self {
            Self::Block(at, half) => {
                let axes = [V::x(), V::y(), V::z()].map(|axis| at.rotation * axis).to_vec();
                [(0..8).map(|i| world(&at, corner(i).component_mul(&half))).collect(), axes.clone(), axes]
            }
            Self::Disc(at, radius, half) => {
                let spoke = |i: f64| V::new(libm::cos(i * TAU / 128.0), 0.0, libm::sin(i * TAU / 128.0));
                let rims = (0..128).flat_map(|i| [half, -half].map(|y| spoke(i.into()) * radius + V::y() * y));
                let axes = (0..64).map(|i| spoke(f64::from(i) + 0.5)).chain([V::y()]).map(|axis| at.rotation * axis);
                [rims.map(|point| world(&at, point)).collect(), axes.clone().collect(), axes.collect()]
            }
            Self::Triangle([a, b, c]) => [vec![a, b, c], vec![(b - a).cross(&(c - a))], vec![b - a, c - b, a - c]],
            Self::Rod(..) => unreachable!("a rod has no faces"),
        }
    }

    /// How far `probe`, grown by `margin`, goes along `direction` before it meets this; infinity if over `reach`.
    pub fn cast(&self, probe: &Self, direction: V, reach: f64, margin: f64) -> f64 {
        let (a, b, radius) = match (*probe, *self) {
            (Self::Rod(a, b, radius), _) => (a, b, (radius + margin).max(1e-7)),
            (_, Self::Rod(..)) => return probe.cast(self, -direction, reach, margin),
            _ => return self.sweep_axes(probe, direction, reach, margin),
        };
        let gap = |t: f64| {
            let at = |s: f64| self.distance(a.lerp(&b, s) + direction * t);
            at(if a == b { 0.0 } else { lowest(1.0, 20, at) }) - radius
        };
        let (mut clear, mut met) = (0.0, lowest(reach, if reach > 0.0 { 32 } else { 0 }, gap));
        if gap(met) > 0.0 {
            return f64::INFINITY;
        }
        while met - clear > 1e-7 {
            let middle = (clear + met) / 2.0;
            if gap(middle) > 0.0 { clear = middle } else { met = middle }
        }
        met
    }

    fn sweep_axes(&self, probe: &Self, direction: V, reach: f64, margin: f64) -> f64 {
        let ([fixed, faces, edges], [moving, own_faces, own_edges]) = (self.polytope(), probe.polytope());
        let crossed = edges.iter().flat_map(|a| own_edges.iter().map(|b| a.cross(b)));
        let (mut enter, mut exit) = (0.0_f64, reach);
        for axis in crossed.chain(faces).chain(own_faces).filter_map(|axis| axis.try_normalize(1e-9)) {
            let top = |points: &[V], sign: f64| points.iter().map(|p| sign * p.dot(&axis)).fold(f64::MIN, f64::max);
            let ends =
                [-top(&fixed, -1.0) - top(&moving, 1.0) - margin, top(&fixed, 1.0) + top(&moving, -1.0) + margin];
            let [a, b] = ends.map(|end| end / direction.dot(&axis));
            (enter, exit) = (enter.max(a.min(b)), exit.min(a.max(b)));
        }
        if enter <= exit { enter } else { f64::INFINITY }
    }
}
