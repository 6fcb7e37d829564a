//! What the springs and the tyres of one vehicle do in one substep.
//!
//! They are solved together, as impulses on the velocity with which the substep will end. That is stable for any
//! stiffness and any inertia, and lets a brake cancel the pull of a slope exactly, so that a parked car does not creep.

use super::drive::Drive;
use crate::base::{Quat, Vec3, greater, lesser};

const MOST_ITERATIONS: usize = 40;
/// The solver stops once a pass changes the vehicle's velocities by less than this, in metres and radians a second.
const CONVERGED: f64 = 2e-5;
/// The share of its travel by which a default spring is compressed at rest.
const SAG: f64 = 1.0 / 3.0;
const DAMPING_RATIO: f64 = 0.5;
/// The default force of the engine, as a share of the weight.
const ENGINE: f64 = 0.6;
/// What slows a vehicle whose throttle is closed, as a share of its weight.
const ROLLING_RESISTANCE: f64 = 0.05;
/// The top speed in reverse, as a share of that ahead.
const REVERSE_SPEED: f64 = 0.4;
/// The engine fades out over this last share of its top speed.
const FADE: f64 = 0.1;
/// Tyre forces act this share of the way from the centre of mass down to the ground. At the ground itself, a box on
/// wheels would roll over in an ordinary turn.
const TYRE_LEVER: f64 = 0.3;
/// The sideways force for each radian of slip angle, as a multiple of the load: of a wheel that steers, and of one that
/// does not. The second is the stiffer, so that a vehicle runs straight by itself.
const CORNERING_STIFFNESS: [f64; 2] = [25.0, 30.0];
/// The fastest that a spring which is compressed past its end is pushed out again, in metres a second.
const BUMP_STOP_SPEED: f64 = 1.0;
/// Tyres take a body under them to have at least this share of the vehicle's mass. A lighter one nearly always lies on
/// something else, and would give no grip if it counted as free.
const LIGHTEST_GROUND: f64 = 0.25;
/// The most that one wheel's load accelerates the body under it, in metres a second squared. More would shoot a pebble
/// out from under a truck.
const GROUND_ACCELERATION: f64 = 300.0;

/// A body, as impulses move it. One that is not dynamic has no inverse mass.
#[derive(Clone, Copy, Default)]
pub(crate) struct MovingBody {
    pub mass: f64,
    pub centre: Vec3,
    pub linear: Vec3,
    pub angular: Vec3,
    /// On each world axis; 0 on one that is locked.
    pub inverse_mass: Vec3,
    /// The rows of the tensor, on the world's axes.
    pub inverse_inertia: [Vec3; 3],
}

/// The vehicle's own body.
pub(crate) struct Chassis {
    /// With the velocities that it would have after the substep, if no wheel touched anything.
    pub body: MovingBody,
    pub rotation: Quat,
    /// The acceleration from which its defaults are worked out, in metres a second squared.
    pub gravity: f64,
}

/// What a wheel's ray met.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    /// The suspension length at which the tyre touches it. It may be negative, or beyond the wheel's reach.
    pub length: f64,
    pub point: Vec3,
    pub normal: Vec3,
    /// Multiplies the tyre's grip.
    pub grip: f64,
    /// The velocity of a belt, or of a kinematic body at the point.
    pub velocity: Vec3,
    /// The index of its body, if that is dynamic and awake.
    pub body: Option<usize>,
}

/// One direction in which a wheel pushes, and the impulse along it so far.
#[derive(Clone, Copy, Default)]
struct Row {
    direction: Vec3,
    /// The torque impulse of a unit impulse: on the chassis, and on the ground.
    levers: [Vec3; 2],
    /// The change of the relative speed for a unit impulse.
    response: f64,
    impulse: f64,
}

/// A wheel that is on the ground, or about to be.
struct Contact {
    wheel: usize,
    ground: Ground,
    /// The index of the body under it. The first of the bodies stands for all that cannot move.
    under: usize,
    spring: Row,
    bump_stop: Row,
    along: Row,
    across: Row,
    /// How fast the ground rises along its normal.
    rise: f64,
    /// The spring's impulse at rest, and what it loses for each metre a second of extension.
    preload: f64,
    resistance: f64,
    /// The least speed along the normal that keeps the spring within its travel.
    least_speed: f64,
    friction: f64,
    /// The sideways speed at which the tyre gives an impulse as great as its load.
    give: f64,
    steers: bool,
    is_driven: bool,
    slip: f64,
}

/// The solver, kept for its memory.
#[derive(Default)]
pub(crate) struct Tyres {
    /// Each with the share of a tyre's impulse that it really takes.
    bodies: Vec<(MovingBody, f64)>,
    contacts: Vec<Contact>,
}

impl MovingBody {
    pub fn spin(&self, torque_impulse: Vec3) -> Vec3 {
        self.inverse_inertia.map(|row| row.dot(torque_impulse)).into()
    }

    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.linear + self.angular.cross(point - self.centre)
    }

    fn response(&self, direction: Vec3, lever: Vec3) -> f64 {
        direction.dot(direction.scaled(self.inverse_mass)) + lever.dot(self.spin(lever))
    }

    fn push(&mut self, direction: Vec3, lever: Vec3, impulse: f64) {
        self.linear += direction.scaled(self.inverse_mass) * impulse;
        self.angular += self.spin(lever) * impulse;
    }
}

impl Row {
    /// `points` are where it acts on each of the two `bodies`.
    fn new(direction: Vec3, bodies: [&MovingBody; 2], points: [Vec3; 2]) -> Self {
        let levers = [0, 1].map(|i| (points[i] - bodies[i].centre).cross(direction));
        let response = bodies[0].response(direction, levers[0]) + bodies[1].response(direction, levers[1]);
        // Locks can leave a direction in which nothing moves.
        Self { direction, levers, response: greater(response, 1e-15), impulse: 0.0 }
    }

    /// The relative speed along it, without its own impulse.
    fn free_speed(&self, own: &MovingBody, other: &MovingBody) -> f64 {
        (own.linear - other.linear).dot(self.direction) + own.angular.dot(self.levers[0])
            - other.angular.dot(self.levers[1])
            - self.impulse * self.response
    }

    fn set(&mut self, impulse: f64, own: &mut MovingBody, other: &mut MovingBody) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        own.push(self.direction, self.levers[0], change);
        other.push(self.direction, self.levers[1], -change);
    }
}

impl Contact {
    fn load(&self) -> f64 {
        self.spring.impulse + self.bump_stop.impulse
    }

    /// The ground does not give way to a spring here. If it can, the solver moves it, and the next substep sees that.
    fn solve_suspension(&mut self, own: &mut MovingBody) {
        let fixed = &mut MovingBody::default();
        let speed = self.spring.free_speed(own, fixed) - self.rise;
        let impulse = (self.preload - self.resistance * speed) / (1.0 + self.resistance * self.spring.response);
        self.spring.set(greater(impulse, 0.0), own, fixed);
        let speed = self.bump_stop.free_speed(own, fixed) - self.rise;
        self.bump_stop.set(greater((self.least_speed - speed) / self.bump_stop.response, 0.0), own, fixed);
    }

    /// `engine` is an impulse that it must give, and `brake` the most that it may add to stop.
    fn solve_tyre(&mut self, own: &mut MovingBody, other: &mut MovingBody, engine: f64, brake: f64) {
        let speed = |row: &Row| row.free_speed(own, other) - self.ground.velocity.dot(row.direction);
        let load = greater(self.load(), f64::MIN_POSITIVE);
        let along = engine + greater(-brake, lesser(brake, -speed(&self.along) / self.along.response - engine));
        let across = -speed(&self.across) / (self.across.response + self.give / load);
        let (limit, wanted) = (self.friction * self.load(), Vec3::new(along, 0.0, across).length());
        let share = if wanted > limit { limit / wanted } else { 1.0 };
        self.slip = 1.0 - share;
        let (along, across) = if self.steers || wanted <= limit {
            (along * share, across * share)
        } else {
            // A wheel that does not steer holds its line first, so that neither engine nor brake spins the vehicle.
            let kept = lesser(across.abs(), limit);
            (lesser(along.abs(), (limit * limit - kept * kept).sqrt()).copysign(along), kept.copysign(across))
        };
        self.along.set(along, own, other);
        self.across.set(across, own, other);
    }
}

impl Tyres {
    /// Solves a substep of `dt` seconds, and rolls the wheels on. `grounds` has an entry for each wheel, and refers to
    /// `bodies`.
    pub fn solve(
        &mut self,
        drive: &mut Drive,
        chassis: &Chassis,
        grounds: &[Option<Ground>],
        bodies: &[MovingBody],
        dt: f64,
    ) {
        let (tuning, weight) = (&*drive.tuning, chassis.body.mass * chassis.gravity);
        self.take_bodies(bodies, chassis.body.mass);
        self.contacts.clear();
        for (wheel, ground) in grounds.iter().enumerate() {
            let contact = ground.and_then(|ground| self.contact(drive, chassis, wheel, ground, dt));
            self.contacts.extend(contact);
        }
        let mut own = chassis.body;
        let ahead = chassis.rotation.rotate(Vec3::AXES[2]);
        let speed = self.speed_over_ground(&own, ahead);
        let top_speed = tuning.max_speed * if drive.throttle < 0.0 { REVERSE_SPEED } else { 1.0 };
        let headroom = top_speed - speed * drive.throttle.signum();
        let fade = if headroom > 0.0 { lesser(headroom / (FADE * top_speed), 1.0) } else { 0.0 };
        let driven = greater(tuning.wheels.iter().filter(|wheel| wheel.driven).count() as f64, 1.0);
        let engine = drive.throttle * fade * tuning.max_engine_force.unwrap_or(ENGINE * weight) * dt / driven;
        let resistance = if drive.throttle == 0.0 { ROLLING_RESISTANCE * weight } else { 0.0 };
        let brake = greater(drive.brake * tuning.max_brake_force.unwrap_or(weight), resistance) * dt;

        for iteration in 0..MOST_ITERATIONS {
            let (linear, angular) = (own.linear, own.angular);
            self.contacts.iter_mut().for_each(|contact| contact.solve_suspension(&mut own));
            // The brake is shared out by load, so that no wheel locks before the others.
            let load = greater(self.contacts.iter().map(Contact::load).sum(), f64::MIN_POSITIVE);
            // The tyres wait a turn for the loads to even out.
            for contact in self.contacts.iter_mut().filter(|_| iteration > 0) {
                let (engine, brake) = (if contact.is_driven { engine } else { 0.0 }, brake * (contact.load() / load));
                contact.solve_tyre(&mut own, &mut self.bodies[contact.under].0, engine, brake);
            }
            if iteration > 1 && linear.distance(own.linear) + angular.distance(own.angular) < CONVERGED {
                break;
            }
            // One fixed order would favour a side, and the vehicle would pull to it.
            self.contacts.reverse();
        }
        self.roll(drive, &own, own.linear.dot(ahead), dt);
    }

    /// What the wheels do to the chassis: an impulse, and a torque impulse.
    pub fn on_chassis(&self) -> (Vec3, Vec3) {
        let rows = self.contacts.iter().flat_map(|it| [&it.spring, &it.bump_stop, &it.along, &it.across]);
        rows.fold(Default::default(), |(linear, angular): (Vec3, Vec3), row| {
            (linear + row.direction * row.impulse, angular + row.levers[0] * row.impulse)
        })
    }

    /// What the wheels do to the bodies under them: the index of each, an impulse, and its torque impulse.
    pub fn on_grounds(&self, dt: f64) -> impl Iterator<Item = (usize, Vec3, Vec3)> {
        self.contacts.iter().filter_map(move |contact| {
            let (Contact { ground, along, across, .. }, (body, share)) = (contact, &self.bodies[contact.under]);
            let load = lesser(contact.load(), GROUND_ACCELERATION * body.mass * dt);
            let tyre = along.direction * along.impulse + across.direction * across.impulse;
            let impulse = -(ground.normal * load + tyre * *share);
            Some((ground.body?, impulse, (ground.point - body.centre).cross(impulse)))
        })
    }

    fn take_bodies(&mut self, bodies: &[MovingBody], own_mass: f64) {
        self.bodies.clear();
        self.bodies.push((MovingBody::default(), 1.0));
        for &body in bodies {
            let share = lesser(body.mass / (LIGHTEST_GROUND * own_mass), 1.0);
            let (inverse_mass, inverse_inertia) =
                (body.inverse_mass * share, body.inverse_inertia.map(|row| row * share));
            self.bodies.push((MovingBody { inverse_mass, inverse_inertia, ..body }, share));
        }
    }

    fn contact(&self, drive: &Drive, chassis: &Chassis, index: usize, ground: Ground, dt: f64) -> Option<Contact> {
        let (wheel, Ground { point, normal, length, .. }) = (&drive.tuning.wheels[index], ground);
        let under = ground.body.map_or(0, |body| body + 1);
        let (own, (other, share)) = (&chassis.body, &self.bodies[under]);
        let steer = drive.wheels[index].steer;
        let axle = chassis.rotation.rotate(Vec3::new(libm::cos(steer), 0.0, libm::sin(steer)));
        let along = axle.cross(normal).direction()?;
        let raised = point - normal * ((point - own.centre).dot(normal) * (1.0 - TYRE_LEVER));
        let [along, across] = [along, normal.cross(along)].map(|it| Row::new(it, [own, other], [raised, point]));
        let spring = Row::new(normal, [own, &MovingBody::default()], [point; 2]);

        let borne = own.mass / drive.wheels.len() as f64;
        let stiffness = wheel.stiffness.unwrap_or(borne * chassis.gravity / (SAG * wheel.travel()));
        let damping = wheel.damping.unwrap_or(2.0 * DAMPING_RATIO * (stiffness * borne).sqrt());
        let (upright, reaches) = (normal.dot(chassis.rotation.rotate(Vec3::AXES[1])), length <= wheel.travel());
        let carried = other.velocity_at(point);
        let rolling = (own.velocity_at(raised) - carried - ground.velocity).dot(along.direction);
        Some(Contact {
            wheel: index,
            ground,
            under,
            spring,
            bump_stop: spring,
            along,
            across,
            // A light body's speed counts for less, or the damper would shake it.
            rise: (ground.velocity + carried * *share).dot(normal),
            // A spring that is still in the air counts too, or a stiff one would hop from substep to substep.
            preload: stiffness * (wheel.travel() - length) * upright * dt,
            resistance: (if reaches { damping } else { 0.0 } + stiffness * dt) * dt,
            least_speed: lesser(-length * upright / dt, BUMP_STOP_SPEED),
            friction: wheel.grip * ground.grip,
            give: rolling.abs() / CORNERING_STIFFNESS[usize::from(!wheel.steers)],
            steers: wheel.steers,
            is_driven: wheel.driven,
            slip: 0.0,
        })
    }

    /// Along `ahead`, over what the first wheel stands on.
    fn speed_over_ground(&self, own: &MovingBody, ahead: Vec3) -> f64 {
        let ground = |it: &Contact| self.bodies[it.under].0.velocity_at(it.ground.point) + it.ground.velocity;
        (own.linear - self.contacts.first().map(ground).unwrap_or_default()).dot(ahead)
    }

    /// Turns each wheel by what it covers. One in the air keeps up with the vehicle's `speed`, unless it is braked.
    fn roll(&self, drive: &mut Drive, own: &MovingBody, speed: f64, dt: f64) {
        for (index, (wheel, state)) in drive.tuning.wheels.iter().zip(&mut drive.wheels).enumerate() {
            let contact = self.contacts.iter().find(|contact| contact.wheel == index && contact.load() > 0.0);
            let speed = contact.map_or(speed * (1.0 - drive.brake), |Contact { along, ground, under, .. }| {
                along.free_speed(own, &self.bodies[*under].0) + along.impulse * along.response
                    - ground.velocity.dot(along.direction)
            });
            state.rotation += speed * dt / wheel.radius;
            state.slip = contact.map_or(0.0, |contact| contact.slip);
        }
    }
}
