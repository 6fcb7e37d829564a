//! The planes that a character has met in one slide, and the motion that they leave it.

use arrayvec::ArrayVec;

use crate::base::Vec3;
use crate::character::vector::{ALONG, Vector, direction, remove_along};

const CAPACITY: usize = 8;

/// Unit normals, no two alike.
#[derive(Clone, Default)]
pub(crate) struct Planes(ArrayVec<Vec3, CAPACITY>);

impl Planes {
    pub fn add(&mut self, normal: Vec3) {
        self.0.retain(|known| (*known - normal).squared() > ALONG * ALONG);
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(normal);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Oldest first.
    pub fn normals(&self) -> &[Vec3] {
        &self.0
    }

    /// The motion nearest to `motion` that leads into no plane: itself, along one plane, along a crease, or none.
    pub fn project(&self, motion: Vec3) -> Vec3 {
        let slack = ALONG * motion.length();
        let mut best = Vec3::ZERO;
        // Among projections of one vector, the longest is the nearest to it.
        let mut consider = |candidate: Vec3| {
            let longer = candidate.squared() > best.squared().max(slack * slack);
            if longer && self.0.iter().all(|normal| candidate.dot(*normal) >= -slack) {
                best = candidate;
            }
        };
        consider(motion);
        for (i, &normal) in self.0.iter().enumerate() {
            consider(remove_along(motion, normal));
            for &other in &self.0[..i] {
                if let Some(crease) = direction(normal.cross(other)) {
                    consider(crease * crease.dot(motion));
                }
            }
        }
        best
    }
}
