//! A character's collider while it crouches.

use super::scaled::{ScaledPart, ScaledShape};
use crate::base::{Bounds, Pose, Vec3, greater};

impl ScaledShape {
    /// This shape on a character whose half height, caps included, has gone `from` one value `to` a smaller one.
    /// Round shapes stay round, so a ball keeps its size.
    pub fn crouched(&self, from: f64, to: f64) -> Self {
        let share = to / from;
        let squash = Vec3::new(1.0, share, 1.0);
        match *self {
            Self::Box { half_extents } => Self::Box { half_extents: half_extents.scaled(squash) },
            Self::Disc { radius, half_height } => Self::Disc { radius, half_height: half_height * share },
            Self::Capsule { radius, half_height } => {
                Self::Capsule { radius, half_height: greater((half_height + radius) * share - radius, 0.0) }
            }
            Self::Hull { ref hull, scale } => Self::Hull { hull: hull.clone(), scale: scale.scaled(squash) },
            Self::Mesh { ref mesh, scale } => Self::Mesh { mesh: mesh.clone(), scale: scale.scaled(squash) },
            Self::Compound(ref parts) => Self::Compound(parts.iter().map(|part| part.crouched(from, to)).collect()),
            Self::Sphere { .. } | Self::Heightfield { .. } | Self::Grid { .. } | Self::Instances { .. } => self.clone(),
        }
    }
}

impl ScaledPart {
    /// A part that touched the top or the bottom of its character still does. One that leans keeps its size.
    fn crouched(&self, from: f64, to: f64) -> Self {
        let Pose { mut position, rotation } = self.pose;
        let is_upright = (rotation.x, rotation.z) == (0.0, 0.0);
        let shape = if is_upright { self.shape.crouched(from, to) } else { self.shape.clone() };
        let turned = Pose { position: Vec3::ZERO, rotation };
        let half_height = |shape: &ScaledShape| Bounds::around(Vec3::ZERO, shape.reach()).placed(turned).max.y;
        let (room_before, room) = (from - half_height(&self.shape), greater(to - half_height(&shape), 0.0));
        position.y *= if room < room_before { room / room_before } else { to / from };
        Self { pose: Pose { position: position.canonical(), rotation }, shape, ..*self }
    }
}
