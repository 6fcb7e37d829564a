//! What a character stands on, and what that does to it beyond bearing it.

use super::query::{LocalQuery, sweep_obstacle};
use super::tolerances::MAX_FOOT_GAP;
use crate::base::Vec3;
use crate::character::obstacle::Obstacle;
use crate::character::snapshot::Solid;
use crate::character::state::{CharacterState, Ground};
use crate::character::sweep::{ConvexPart, Figure, Sweep, SweepHit, slabs_of};
use crate::character::vector::{remove_along, vertical};

const DOWN: Vec3 = Vec3::new(0.0, -MAX_FOOT_GAP, 0.0);

/// What bears a character.
struct Support<'a> {
    bearer: Bearer<'a>,
    hit: SweepHit,
    /// The part of the character that met it.
    figure: Figure,
}

#[derive(Clone, Copy)]
enum Bearer<'a> {
    Solid(&'a Solid),
    Obstacle(&'a Obstacle),
}

impl<'a> Support<'a> {
    /// What is under a box's centre, or else the highest thing under its feet. A capsule has only one foot.
    fn under(position: Vec3, query: &LocalQuery<'a>) -> Option<Self> {
        let centre = (!query.figure.is_capsule).then(|| Self::first_met(position, query.figure.middle(), query));
        centre.flatten().or_else(|| Self::first_met(position, query.figure, query))
    }

    fn first_met(position: Vec3, figure: Figure, query: &LocalQuery<'a>) -> Option<Self> {
        let mut first = None::<((f64, u64), Self)>;
        let mut offer = |bearer, key: u64, hit: Option<SweepHit>| {
            if let Some(hit) = hit.filter(|hit| hit.normal.y > 0.0)
                && first.as_ref().is_none_or(|(rank, _)| (hit.time, key) < *rank)
            {
                first = Some(((hit.time, key), Self { bearer, hit, figure }));
            }
        };
        query.visit_solids(&figure.swept_bounds(position, DOWN), &mut |solid| {
            offer(Bearer::Solid(solid), solid.id.key(), query.sweep_solid(solid, &figure, position, DOWN));
        });
        for other in query.others {
            offer(Bearer::Obstacle(other), other.id.key(), sweep_obstacle(other, &figure, position, DOWN));
        }
        first.map(|(_, support)| support)
    }

    /// The lowest index among the triangles of `solid` that bear the character, if the host numbered them.
    fn triangle(&self, solid: &Solid, position: Vec3) -> Option<u32> {
        if self.figure.is_capsule {
            return self.hit.triangle;
        }
        let (sweep, mut lowest) = (Sweep::new(position, DOWN, self.figure.half), None);
        solid.visit_triangles(&self.figure.swept_bounds(position, DOWN), &mut |corners, bounds, index| {
            let mut hit = None;
            ConvexPart::of_triangle(&bounds, &slabs_of(corners))
                .sweep(&sweep, self.hit.time)
                .keep_first(DOWN, &mut hit);
            if hit.is_some() && lowest.is_none_or(|lowest| index < Some(lowest)) {
                lowest = index;
            }
        });
        lowest
    }
}

/// What a character that is on a floor stands on.
pub(crate) fn ground_under(position: Vec3, query: &LocalQuery) -> Option<Ground> {
    let support = Support::under(position, query)?;
    let (entity, part, triangle) = match support.bearer {
        Bearer::Solid(solid) => (&solid.id, solid.traits.part, support.triangle(solid, position)),
        Bearer::Obstacle(other) => (&other.id, other.part, None),
    };
    Some(Ground { entity: entity.clone(), normal: support.hit.normal, triangle, part })
}

#[derive(Clone, Copy)]
pub(super) struct Footing {
    /// How fast a belt carries the character along itself.
    pub drift: Vec3,
    pub traction: f64,
    /// The velocity that the character takes along when it leaves.
    pub inherited: Vec3,
}

impl Footing {
    const PLAIN: Self = Self { drift: Vec3::ZERO, traction: 1.0, inherited: Vec3::ZERO };

    #[inline]
    pub fn under(state: &CharacterState, query: &LocalQuery, dt: f64) -> Self {
        let inherits = query.params.inherit_platform_velocity == Some(true);
        let may_move = query.snapshot.has_motion() || query.others.iter().any(|other| other.velocity != Vec3::ZERO);
        if state.on_floor && (query.snapshot.has_footings() || inherits && may_move) {
            let found = Self::of(state.position, query, dt).unwrap_or(Self::PLAIN);
            return if inherits { found } else { Self { inherited: Vec3::ZERO, ..found } };
        }
        Self::PLAIN
    }

    fn of(position: Vec3, query: &LocalQuery, dt: f64) -> Option<Self> {
        let Support { bearer, hit, .. } = Support::under(position, query)?;
        Some(match bearer {
            Bearer::Obstacle(other) => Self { inherited: other.velocity, ..Self::PLAIN },
            Bearer::Solid(solid) if query.params.ride_platforms => {
                let drift = remove_along(solid.pose.rotation.rotate(solid.traits.surface_velocity), hit.normal);
                let feet = position - vertical(query.figure.half.y);
                let ride = query.snapshot.motion_of(&solid.id).map_or(Vec3::ZERO, |motion| motion.displacement(feet));
                Self { drift, traction: solid.traits.traction, inherited: drift + ride / dt }
            }
            Bearer::Solid(solid) => Self { traction: solid.traits.traction, ..Self::PLAIN },
        })
    }
}
