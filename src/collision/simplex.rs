//! The point nearest to the origin among up to three corners and what lies between them.

use arrayvec::ArrayVec;

use crate::base::Vec3;

/// A point of one shape, and the way from it to a point of another.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub own: Vec3,
    pub across: Vec3,
}

pub(super) struct Simplex {
    corners: ArrayVec<Corner, 3>,
    /// The blend of the corners with the shortest way across.
    pub nearest: Corner,
}

impl Simplex {
    pub fn new(corner: Corner) -> Self {
        Self { corners: ArrayVec::from_iter([corner]), nearest: corner }
    }

    /// Takes in a corner, and keeps only those that the nearest point needs. False if that comes no nearer, or if the
    /// corners enclose the origin.
    pub fn close_in(&mut self, new: Corner) -> bool {
        if let [a, b, c] = self.corners[..]
            && encloses_origin([a, b, c, new].map(|corner| corner.across))
        {
            return false;
        }
        let (old, mut least) = (&self.corners, self.nearest.across.dot(self.nearest.across));
        // The old corners that the nearest point needs, once one has been found.
        let mut needed = None;
        let mut offer = |others: [Option<usize>; 2], nearest: Option<Corner>| {
            if let Some(nearest) = nearest.filter(|nearest| nearest.across.dot(nearest.across) < least) {
                (self.nearest, least, needed) = (nearest, nearest.across.dot(nearest.across), Some(others));
            }
        };
        offer([None, None], Some(new));
        for (i, &a) in old.iter().enumerate() {
            offer([Some(i), None], on_edge(new, a));
            for (j, &b) in old[..i].iter().enumerate() {
                offer([Some(i), Some(j)], on_face(new, a, b));
            }
        }
        let Some([a, b]) = needed else { return false };
        let (a, b) = (a.map(|i| old[i]), b.map(|i| old[i]));
        self.corners.clear();
        self.corners.push(new);
        a.into_iter().chain(b).for_each(|corner| self.corners.push(corner));
        true
    }
}

/// The nearest point of a line, if it is between the corners.
fn on_edge(a: Corner, b: Corner) -> Option<Corner> {
    let edge = b.across - a.across;
    let scale = 1.0 / edge.dot(edge);
    let share = -a.across.dot(edge) * scale;
    // Cross products keep the way square to the edge, however short the one and long the other.
    (share > 0.0 && share < 1.0)
        .then(|| Corner { own: a.own + (b.own - a.own) * share, across: edge.cross(a.across.cross(edge)) * scale })
}

/// The nearest point of a plane, if it is between the corners.
fn on_face(a: Corner, b: Corner, c: Corner) -> Option<Corner> {
    let (to_b, to_c) = (b.across - a.across, c.across - a.across);
    let normal = to_b.cross(to_c);
    let scale = 1.0 / normal.dot(normal);
    let (of_b, of_c) = (to_c.cross(a.across).dot(normal) * scale, a.across.cross(to_b).dot(normal) * scale);
    (of_b > 0.0 && of_c > 0.0 && of_b + of_c < 1.0).then(|| Corner {
        own: a.own + (b.own - a.own) * of_b + (c.own - a.own) * of_c,
        across: normal * (a.across.dot(normal) * scale),
    })
}

fn encloses_origin([a, b, c, d]: [Vec3; 4]) -> bool {
    let (ab, cd) = (a.cross(b), c.cross(d));
    let volumes = [b.dot(cd), -a.dot(cd), d.dot(ab), -c.dot(ab)];
    volumes.iter().all(|&volume| volume > 0.0) || volumes.iter().all(|&volume| volume < 0.0)
}
