//! The velocity that a character wants for one step, before anything is in its way.

use crate::base::{Vec3, greater, lesser};
use crate::character::intent::Intent;
use crate::character::params::MovementParams;
use crate::character::state::PlayerState;
use crate::character::vector::{Vector, horizontal, vertical};

/// An input direction no longer than this counts as no input.
const EPSILON: f64 = 1e-6;

pub(super) struct Steering<'a> {
    pub state: &'a PlayerState,
    pub intent: &'a Intent,
    pub params: &'a MovementParams,
    pub traction: f64,
    pub dt: f64,
}

impl Steering<'_> {
    /// The unit direction of the move, if there is one.
    #[inline]
    pub fn heading(&self) -> Option<Vec3> {
        let wish = self.stick();
        match wish.length() {
            ..=EPSILON => None,
            f64::INFINITY => wish.direction(),
            length => Some(wish.over(length)),
        }
    }

    #[inline]
    pub fn velocity(&self, heading: Option<Vec3>) -> Vec3 {
        let own = self.horizontal_velocity(heading) + vertical(self.vertical_velocity());
        self.intent.add_velocity.map_or(own, |added| own + added)
    }

    /// What `air_seconds` becomes. Only walking off a floor leaves any of the coyote time.
    #[inline]
    pub fn air_seconds(&self, ends_on_floor: bool) -> Option<f64> {
        let (coyote, used) = (self.params.coyote_seconds?, self.state.air_seconds?);
        let is_thrown = self.intent.add_velocity.is_some_and(|added| added.y > 0.0);
        Some(match (ends_on_floor, self.jumps() || is_thrown) {
            (true, _) => 0.0,
            (false, true) => coyote,
            (false, false) if self.state.on_floor => 0.0,
            (false, false) => lesser(used + self.dt, coyote),
        })
    }

    fn stick(&self) -> Vec3 {
        Vec3::new(self.intent.move_x, 0.0, self.intent.move_z)
    }

    #[inline]
    fn speed(&self) -> f64 {
        let Self { state, intent, params, .. } = self;
        let gait =
            if state.is_crouched() { params.crouch_speed } else { params.sprint_speed.filter(|_| intent.sprint) };
        let top = gait.unwrap_or(params.max_speed);
        if params.analog_move == Some(true) { top * lesser(self.stick().length(), 1.0) } else { top }
    }

    #[inline]
    fn horizontal_velocity(&self, heading: Option<Vec3>) -> Vec3 {
        let &Self { state, intent, params, traction, dt } = self;
        // Hands on a ladder hold as well as feet on a floor.
        let (current, is_climbing) = (horizontal(state.velocity), intent.climb.is_some());
        let braking = params.deceleration.map(|rate| rate * traction * dt);
        let Some(heading) = heading else {
            let keeps_momentum =
                params.keep_air_momentum && !is_climbing && (!state.on_floor || state.velocity.y > 0.0);
            return if keeps_momentum {
                current
            } else {
                approach(current, Vec3::ZERO, braking.unwrap_or(f64::INFINITY))
            };
        };
        let (speed, most) = (self.speed(), params.acceleration * traction * dt);
        if let Some(rate) = params.air_acceleration.filter(|_| !(state.on_floor || is_climbing)) {
            // The target is no faster than the character or its gait, so no way of steering gains speed beyond those.
            return approach(current, heading * greater(speed, current.dot(heading)), rate * dt);
        }
        let Some(braking) = braking else { return approach(current, heading * speed, most) };
        let within_gait = approach(Vec3::ZERO, current, speed);
        approach(within_gait, heading * speed, most) + approach(current - within_gait, Vec3::ZERO, braking)
    }

    #[inline]
    fn jumps(&self) -> bool {
        let Self { state, intent, params, .. } = self;
        let is_late = || state.air_seconds < params.coyote_seconds && state.velocity.y < params.jump_speed;
        intent.lift && (state.on_floor || is_late())
    }

    #[inline]
    fn vertical_velocity(&self) -> f64 {
        let &Self { state, intent, params, dt, .. } = self;
        if self.jumps() {
            params.jump_speed
        } else if let Some(speed) = intent.climb {
            speed
        } else if state.on_floor && state.velocity.y <= 0.0 && intent.buoyancy <= 0.0 {
            0.0
        } else {
            state.velocity.y + (intent.buoyancy - params.gravity) * dt
        }
    }
}

/// The level velocity that an intent would reach in the open, given time.
#[cfg(feature = "rapier")]
pub(crate) fn gait_velocity(state: &PlayerState, intent: &Intent, params: &MovementParams) -> Vec3 {
    let steering = Steering { state, intent, params, traction: 1.0, dt: 0.0 };
    steering.heading().map_or(Vec3::ZERO, |heading| heading * steering.speed())
}

#[inline]
fn approach(current: Vec3, target: Vec3, most: f64) -> Vec3 {
    let change = target - current;
    let length = change.length();
    if length <= most { target } else { current + change.over(length) * most }
}
