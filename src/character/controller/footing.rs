//! What the ground does to a character beyond bearing it: belts, and traction.

use super::carry::{MAX_FOOT_GAP, sweep_solid};
use super::tolerances::CONTACT_SKIN;
use crate::base::Vec3;
use crate::character::params::MovementParams;
use crate::character::snapshot::CollisionSnapshot;
use crate::character::state::CharacterState;
use crate::character::sweep::Sweep;
use crate::character::vector::vertical;

#[derive(Clone, Copy)]
pub(super) struct Footing {
    /// How fast the ground carries the character along itself.
    pub drift: Vec3,
    pub traction: f64,
}

impl Footing {
    const PLAIN: Self = Self { drift: Vec3::ZERO, traction: 1.0 };

    /// That of the solid under the character's centre, or else of the highest under its feet.
    #[inline]
    pub fn under(state: &CharacterState, params: &MovementParams, snapshot: &CollisionSnapshot) -> Self {
        if !(state.on_floor && snapshot.has_footings()) {
            return Self::PLAIN;
        }
        let feet = params.half_extents();
        let centre = Vec3::new(CONTACT_SKIN, feet.y, CONTACT_SKIN);
        let found = [centre, feet].into_iter().find_map(|half| {
            Self::first_met(&Sweep::new(state.position, vertical(-MAX_FOOT_GAP), half), params, snapshot)
        });
        found.unwrap_or(Self::PLAIN)
    }

    fn first_met(sweep: &Sweep, params: &MovementParams, snapshot: &CollisionSnapshot) -> Option<Self> {
        let mut first = None::<((f64, u64), Self)>;
        snapshot.visit(&sweep.bounds(), params, false, |solid| {
            let Some(hit) = sweep_solid(solid, sweep, params).filter(|hit| hit.normal.y > 0.0) else { return };
            let rank = (hit.time, solid.id.key());
            if first.is_none_or(|(other, _)| rank < other) {
                let velocity = solid.pose.rotation.rotate(solid.traits.surface_velocity);
                let drift =
                    if params.ride_platforms { velocity - hit.normal * velocity.dot(hit.normal) } else { Vec3::ZERO };
                first = Some((rank, Self { drift, traction: solid.traits.traction }));
            }
        });
        first.map(|(_, footing)| footing)
    }
}
