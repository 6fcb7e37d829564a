//! Finding the floor, staying on it, and climbing stairs.

use super::planes::Planes;
use super::slide::Controller;
use super::tolerances::{CONTACT_SKIN, MAX_SLIDE_ITERATIONS, MIN_ASCENT_SPEED};
use crate::base::{Vec3, greater, lesser};
use crate::character::state::CharacterState;
use crate::character::sweep::{SweepHit, TOUCH};
use crate::character::vector::{ALONG, UP, direction, horizontal, remove_along, vertical};

/// How far a character must get past a stair's edge, from one skin before it, for the stair to count.
const FOOTHOLD: f64 = 3.0 * CONTACT_SKIN;
/// How far a wedged character may still have to slip sideways.
const WEDGE_PLAY: f64 = 3.0 * CONTACT_SKIN;
/// The most faces, none of them a floor, that one stair may have below its top.
const MAX_RISERS: usize = 6;
const MAX_STRIDES: f64 = 64.0;
/// The steepest descent that `stickToGround` follows, as rise over run.
const MAX_GRADIENT: f64 = 4.0;

impl Controller<'_> {
    /// The floor probe: where the character rests, if a floor is within `floorProbeDistance` below.
    pub fn probe(&self, position: Vec3) -> Option<Vec3> {
        self.floor_within(position, self.params.floor_probe_distance)
    }

    /// The same for a probe of this length.
    pub fn floor_within(&self, position: Vec3, reach: f64) -> Option<Vec3> {
        self.settle(position, reach, WEDGE_PLAY)
    }

    /// Drops by up to `reach` onto a floor, slipping down steep faces by up to `play` sideways to find one.
    fn settle(&self, position: Vec3, reach: f64, play: f64) -> Option<Vec3> {
        let hit = self.query.sweep(position, vertical(-reach))?;
        if self.is_floor(hit.normal) || self.is_perch(position - vertical(reach * hit.time), &hit) {
            return Some(self.rest(position, reach * hit.time));
        }
        // A capsule would slip round the edge of every ledge, and so leap forwards.
        let play = if self.query.figure.is_capsule { WEDGE_PLAY } else { play };
        let support = self.slip(position, hit, reach, play)?;
        Some(support + self.query.fit(support, UP * CONTACT_SKIN))
    }

    /// One skin above a floor that lies `gap` below. The skin is vertical, so that nobody creeps down a ramp.
    pub fn rest(&self, position: Vec3, gap: f64) -> Vec3 {
        let rise = vertical(CONTACT_SKIN - gap);
        if rise.y <= TOUCH * 0.5 {
            return position + rise;
        }
        let floor = position - vertical(gap);
        position
            + self
                .query
                .sweep(floor, UP * CONTACT_SKIN)
                .map_or(rise, |hit| vertical(CONTACT_SKIN * hit.time * 0.5 - gap))
    }

    /// Slides down from a steep face until planes support the character, as the two sides of a trough do.
    #[cold]
    fn slip(&self, start: Vec3, mut hit: SweepHit, reach: f64, play: f64) -> Option<Vec3> {
        let (mut position, mut motion) = (start, vertical(-reach));
        let mut planes = Planes::default();
        for _ in 0..MAX_SLIDE_ITERATIONS {
            position += motion * hit.time;
            planes.add(hit.normal);
            if horizontal(position - start).length() > play {
                return None;
            }
            if self.holds(&planes) {
                return Some(position);
            }
            let down = planes.project(-UP);
            motion = down * ((reach - (start.y - position.y)) / -down.y);
            hit = self.query.sweep(position, motion)?;
        }
        None
    }

    /// How far below a stride's start `stickToGround` looks for the floor.
    pub fn stick_reach(&self, stride: f64) -> f64 {
        let gradient = lesser((1.0 - self.floor_y * self.floor_y).sqrt() / self.floor_y, MAX_GRADIENT);
        let stair = greater(greater(self.params.step_height, self.params.floor_probe_distance), self.params.radius);
        stair + stride * gradient + 2.0 * CONTACT_SKIN
    }

    /// The move of a grounded character under `stickToGround`. It goes in strides of at most its radius, so that the
    /// ground it follows and the ledges it falls from do not depend on its speed or the tick rate.
    pub fn walk(&self, start: Vec3, velocity: Vec3, seconds: f64, planes: &mut Planes) -> CharacterState {
        let distance = horizontal(velocity).length() * seconds;
        let strides = lesser(distance / self.params.radius + 1.0, MAX_STRIDES) as u32;
        let (stride_seconds, reach) = (seconds / f64::from(strides), self.stick_reach(distance / f64::from(strides)));
        let mut state = CharacterState { position: start, velocity, on_floor: true };
        for _ in 0..strides {
            let (height, grounded) = (state.position.y, state.on_floor);
            // Each stride starts from the velocity wanted, as shorter ticks would, until a steep face lifts the character.
            let wanted = if state.velocity.y > 0.0 { state.velocity } else { velocity };
            state = self.slide(state.position, wanted, stride_seconds, grounded, planes);
            if state.velocity.y > MIN_ASCENT_SPEED {
                continue;
            }
            state.velocity.y = lesser(state.velocity.y, 0.0);
            let rest = if grounded || state.on_floor {
                self.settle(state.position, reach + greater(state.position.y - height, 0.0), reach)
            } else {
                self.probe(state.position)
            };
            (state.position, state.on_floor) = (rest.unwrap_or(state.position), rest.is_some());
            if state.velocity == Vec3::ZERO {
                break;
            }
        }
        state
    }

    /// Whether a fall would end where it starts. Its skin pushes can find edges that hold a capsule and that the probe misses.
    #[cold]
    pub fn is_cradled(&self, position: Vec3) -> bool {
        const FALL: f64 = 0.05;
        let landed = self.slide(position, -UP, FALL, false, &mut Planes::default());
        (landed.position - position).length() <= if landed.on_floor { WEDGE_PLAY } else { TOUCH }
    }

    /// Where a box stands once it has climbed what stopped it, if that is a stair. `position` is one skin off
    /// the riser, and `remaining` is the motion still to come.
    pub fn climb(&self, position: Vec3, riser: Vec3, remaining: Vec3) -> Option<Vec3> {
        let height = self.params.step_height;
        if height == 0.0 || self.is_floor(riser) || riser.y < -1e-3 {
            return None;
        }
        let inward = -direction(horizontal(riser))?;
        let push = remaining.dot(inward);
        if push <= 0.0 {
            return None;
        }
        let rise = self.headroom(position, height);
        self.mount(position, riser, inward, push, rise).or_else(|| {
            // A ceiling that begins right above the stair, as in a doorway, is missed from before it. So measure the
            // headroom again from just over the edge.
            let lower = self.headroom(position + inward * (FOOTHOLD + CONTACT_SKIN), rise);
            (0.0 < lower && lower < rise).then(|| self.mount(position, riser, inward, push, lower))?
        })
    }

    /// How much of `height` a character can rise.
    pub fn headroom(&self, position: Vec3, height: f64) -> f64 {
        let ceiling = self.query.sweep(position, vertical(height));
        ceiling.map_or(height, |hit| greater(height * hit.time - CONTACT_SKIN, height * hit.time * 0.5))
    }

    /// Steps up: rises by `rise`, moves in over the riser, and drops onto a floor. `push` is how far the rest of the
    /// move goes along `inward`.
    fn mount(&self, position: Vec3, riser: Vec3, inward: Vec3, push: f64, rise: f64) -> Option<Vec3> {
        let raised = position + vertical(rise);
        let mut foothold = Foothold { reach: Vec3::ZERO, drop: rise, normal: riser };
        // A rounded edge has several steep faces below its top, and so does a ramp that a box steps onto from the side.
        // Each is climbed like a riser.
        for _ in 0..MAX_RISERS {
            let below = foothold.normal;
            foothold = self.top_of(foothold, raised, inward, rise)?;
            if self.is_floor(foothold.normal) || foothold.normal == below {
                break;
            }
        }
        if !self.is_floor(foothold.normal) {
            return None;
        }
        // If the rest of the move is too short to get the character onto the stair, move it the difference now, or it
        // would drop back off the edge.
        let depth = foothold.reach.dot(inward);
        let above = raised + foothold.reach * (lesser(greater(depth - push, CONTACT_SKIN), depth) / depth);
        let gap =
            self.query.sweep(above, vertical(-foothold.drop)).map_or(foothold.drop, |hit| foothold.drop * hit.time);
        Some(self.rest(above, gap))
    }

    /// The surface behind a riser. If the riser leans back, its top lies further in the higher it is. So this first
    /// looks where a stair of the full height would end, and then again for the height that it found.
    fn top_of(&self, riser: Foothold, raised: Vec3, inward: Vec3, rise: f64) -> Option<Foothold> {
        let lean = lesser(greater(riser.normal.y, 0.0) / greater(-riser.normal.dot(inward), ALONG), 1.0);
        let depth = |height: f64| riser.reach.dot(inward) + FOOTHOLD + greater(height, 0.0) * lean;
        let far = self.foothold(raised, inward, depth(riser.drop), rise)?;
        if lean < 1e-3 || !self.is_floor(far.normal) {
            return Some(far);
        }
        let nearer = self.foothold(raised, inward, depth(riser.drop - far.drop), rise);
        nearer.filter(|nearer| self.is_floor(nearer.normal)).or(Some(far))
    }

    /// What is under the point that lies `depth` inward of `raised`.
    fn foothold(&self, raised: Vec3, inward: Vec3, depth: f64, rise: f64) -> Option<Foothold> {
        let mut reach = inward * depth;
        if let Some(hit) = self.query.sweep(raised, reach) {
            if depth * hit.time > FOOTHOLD + CONTACT_SKIN {
                reach = inward * (depth * hit.time - CONTACT_SKIN);
            } else {
                // A wall beside the stair is in the way, so slide along it.
                let along = remove_along(inward, direction(horizontal(hit.normal))?);
                let progress = along.dot(inward);
                reach = (progress > 0.05).then(|| along * (depth / progress))?;
                self.query.sweep(raised, reach).is_none().then_some(())?;
            }
        }
        let hit = self.query.sweep(raised + reach, vertical(-rise))?;
        Some(Foothold { reach, drop: rise * hit.time, normal: hit.normal })
    }
}

/// A point of a stair, as seen from the raised position.
#[derive(Clone, Copy)]
struct Foothold {
    reach: Vec3,
    drop: f64,
    normal: Vec3,
}
