//! Collide and slide.

use super::planes::Planes;
use super::query::LocalQuery;
use super::tolerances::{CONTACT_SKIN, MAX_SLIDE_ITERATIONS};
use crate::base::{Vec3, greater, lesser};
use crate::character::params::MovementParams;
use crate::character::state::CharacterState;
use crate::character::vector::{ALONG, UP, Vector, direction, horizontal, remove_along, vertical};

/// Stairs climbed in one slide. They do not count as iterations.
const MAX_STAIRS: usize = 32;
/// A slope this close to the limit (by the cosine) is within it, so a ramp exported in f32 at the limit is a floor.
const SLOPE_SLACK: f64 = 1e-6;

/// A character's tuning, and the world around it.
pub(crate) struct Controller<'a> {
    pub query: &'a LocalQuery<'a>,
    pub params: &'a MovementParams,
    /// The least `y` of a floor's normal.
    pub floor_y: f64,
    /// `blockSteepSlopes`, which a corner may turn on for one step. A capsule always has it, or its curve would make a
    /// ramp of every edge.
    pub blocks_steep: bool,
}

/// A velocity after it has been clipped against the planes that were hit.
#[derive(Clone, Copy)]
pub(crate) struct Deflection {
    /// How the character travels for the rest of the step.
    pub path: Vec3,
    /// What it keeps for the next step.
    velocity: Vec3,
}

/// The bottom of a steep trough, seen as a narrow floor between two upright walls.
#[derive(Clone, Copy)]
struct Gutter {
    faces: [Vec3; 2],
    floor: Vec3,
    side: Vec3,
}

impl<'a> Controller<'a> {
    pub fn new(query: &'a LocalQuery<'a>) -> Self {
        let params = query.params;
        let floor_y = greater(libm::cos(params.max_slope_degrees.to_radians()) - SLOPE_SLACK, SLOPE_SLACK);
        Self { query, params, floor_y, blocks_steep: params.block_steep_slopes || query.figure.is_capsule }
    }

    pub fn is_floor(&self, normal: Vec3) -> bool {
        normal.y >= self.floor_y
    }

    pub fn is_steep(&self, normal: Vec3) -> bool {
        normal.y > ALONG && !self.is_floor(normal)
    }

    /// Whether the steepest way down between these planes is no steeper than a floor. True of a floor itself, and of
    /// a trough or pit whose faces are each too steep.
    pub fn holds(&self, planes: &Planes) -> bool {
        planes.project(-UP).squared() <= 1.0 - self.floor_y * self.floor_y
    }

    /// Moves for `seconds`. `on_floor` in the result tells whether a floor was met on the way, and `planes`
    /// become those that were met, unless there is no motion.
    pub fn slide(
        &self,
        start: Vec3,
        wanted: Vec3,
        seconds: f64,
        grounded: bool,
        planes: &mut Planes,
    ) -> CharacterState {
        let mut state = CharacterState { position: start, velocity: wanted, on_floor: false };
        if wanted == Vec3::ZERO {
            return state;
        }
        let (mut path, mut remaining, mut seconds_left) = (wanted, wanted * seconds, seconds);
        planes.clear();
        let (mut iterations, mut stairs) = (0, 0);
        while iterations < MAX_SLIDE_ITERATIONS && remaining != Vec3::ZERO {
            let Some(hit) = self.query.sweep(state.position, remaining) else {
                state.position += remaining;
                break;
            };
            let travel = remaining * hit.time;
            remaining = remaining * (1.0 - hit.time);
            seconds_left *= 1.0 - hit.time;

            let may_climb = (grounded || state.on_floor) && stairs < MAX_STAIRS && !hit.is_loose;
            if may_climb
                && self.query.figure.is_capsule
                && let Some((rest, made)) = self.roll_up(state.position + travel, &hit, remaining)
            {
                stairs += 1;
                (state.position, state.on_floor) = (rest, true);
                (remaining, seconds_left) = (remaining * (1.0 - made), seconds_left * (1.0 - made));
                continue;
            }
            state.position = state.position + (travel + self.query.fit(state.position + travel, self.skin(hit.normal)));
            if may_climb
                && !self.query.figure.is_capsule
                && let Some(top) = self.climb(state.position, hit.normal, remaining)
            {
                stairs += 1;
                (state.position, state.on_floor) = (top, true);
                continue;
            }

            iterations += 1;
            planes.add(hit.normal);
            state.on_floor |= self.is_floor(hit.normal) || (planes.normals().len() > 1 && self.holds(planes));
            let clipped = remove_along(path, hit.normal);
            if let Some(deflection) = self.guided(planes, wanted).or_else(|| self.creased(planes, wanted, clipped)) {
                (path, state.velocity) = (deflection.path, deflection.velocity);
                remaining = path * seconds_left;
            } else {
                (path, state.velocity) = (clipped, clipped);
                remaining = remove_along(remaining, hit.normal);
            }
        }
        state
    }

    /// The offset that keeps a character one skin off a surface. With `stickToGround` it is vertical on floors, and
    /// with `blockSteepSlopes` horizontal on steep faces, so that it does not make the character creep along a slope.
    fn skin(&self, normal: Vec3) -> Vec3 {
        let away = if self.params.stick_to_ground && self.is_floor(normal) {
            UP
        } else if self.blocks_steep && self.is_steep(normal) {
            direction(horizontal(normal)).unwrap_or(normal)
        } else {
            normal
        };
        away * CONTACT_SKIN
    }

    /// The path along the crease between planes, or `None` if `clipped`, the path clipped by the latest plane alone,
    /// will do.
    fn creased(&self, planes: &Planes, wanted: Vec3, clipped: Vec3) -> Option<Deflection> {
        let (&latest, earlier) = planes.normals().split_last().filter(|(_, earlier)| !earlier.is_empty())?;
        // Clipping by the latest plane alone can lead into an earlier one, or off one that the character still pushes
        // against and will be back at in the next step. Both call for the crease.
        let (path, slack) = (planes.project(wanted), ALONG * wanted.length());
        let unsound = |normal: &Vec3| {
            let leaving = clipped.dot(*normal);
            leaving < -slack
                || (leaving > slack && !(self.is_floor(latest) && self.is_floor(*normal)) && path.dot(*normal) <= slack)
        };
        earlier.iter().any(unsound).then_some(Deflection { path, velocity: path })
    }

    /// The slide under `stickToGround` or `blockSteepSlopes`, or `None` if neither applies to these planes. Slopes then
    /// bend the path, but only walls change the velocity.
    #[inline]
    pub fn guided(&self, planes: &Planes, wanted: Vec3) -> Option<Deflection> {
        let follows_floor = self.params.stick_to_ground && planes.normals().iter().any(|n| self.is_floor(*n));
        let steep = planes.normals().iter().any(|n| self.is_steep(*n));
        let applies = if steep { self.blocks_steep } else { follows_floor };
        applies.then(|| self.guide(planes, wanted, follows_floor))
    }

    fn guide(&self, planes: &Planes, wanted: Vec3, mut follows_floor: bool) -> Deflection {
        let (mut walls, mut floors) = (Planes::default(), Planes::default());
        let gutter = self.gutter(planes);
        if let Some(Gutter { floor, side, .. }) = gutter {
            floors.add(floor);
            [side, -side].into_iter().for_each(|wall| walls.add(wall));
            follows_floor = self.params.stick_to_ground;
        }
        for &normal in planes.normals().iter().filter(|n| gutter.is_none_or(|gutter| !gutter.faces.contains(n))) {
            if self.is_floor(normal) {
                floors.add(normal);
            } else {
                direction(horizontal(normal)).into_iter().for_each(|flat| walls.add(flat));
            }
        }
        let across = walls.project(horizontal(wanted));
        if follows_floor {
            let climb = floors.normals().iter().fold(wanted.y, |most, n| greater(most, -across.dot(*n) / n.y));
            let path = planes.project(across + vertical(climb));
            return Deflection { path, velocity: horizontal(path) + vertical(greater(lesser(wanted.y, path.y), 0.0)) };
        }
        let own = across + vertical(wanted.y);
        let path = planes.project(own);
        Deflection { path, velocity: if wanted.y < 0.0 && !self.holds(planes) { own } else { path } }
    }

    /// Two faces, neither a floor, that hold a character between them.
    fn gutter(&self, planes: &Planes) -> Option<Gutter> {
        let faces = || planes.normals().iter().copied().filter(|n| !self.is_floor(*n));
        faces().enumerate().flat_map(|(i, a)| faces().take(i).map(move |b| [a, b])).find_map(|faces| {
            let mut pair = Planes::default();
            faces.into_iter().for_each(|face| pair.add(face));
            let crease = direction(faces[0].cross(faces[1])).filter(|_| self.holds(&pair))?;
            Some(Gutter { faces, floor: direction(remove_along(UP, crease))?, side: direction(crease.cross(UP))? })
        })
    }
}
