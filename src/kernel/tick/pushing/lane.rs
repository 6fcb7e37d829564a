//! What the exchanges work on, and the small steps that they share.

use crate::base::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::base::{Id, Vec3};
use crate::character::{
    CONTACT_SKIN, CollisionSnapshot, Figure, Gap, LocalQuery, Obstacle, horizontal, shove, vertical,
};
use crate::kernel::input::Command;
use crate::kernel::output::TickOutput;
use crate::kernel::state::{Index, Record, RoomState, Table};
use crate::kernel::tick::commands::{self, Forces};
use crate::kernel::tick::neighbours::Neighbours;

/// A character presses on what is within this distance, in metres.
const PRESSING: f64 = 5.0 * CONTACT_SKIN;
/// A normal with more than this upward or downward part belongs to a floor or a ceiling.
pub(super) const LEVEL: f64 = 0.7;
/// The force of a character that names none, in newtons for each kilogram of its mass.
const PUSH_FORCE_PER_MASS: f64 = 10.0;

pub(crate) struct Lane<'a> {
    pub table: &'a mut Table,
    pub index: &'a Index,
    pub room: &'a RoomState,
    pub snapshot: &'a CollisionSnapshot,
    pub(in crate::kernel::tick) neighbours: &'a mut Neighbours,
    pub forces: &'a mut Forces,
    pub output: &'a mut TickOutput,
}

/// What a character's steps came to in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub key: u64,
    /// The velocity that its last step would have had in the open.
    pub wanted: Vec3,
    /// The one that it would reach there in time.
    pub gait: Vec3,
    /// How long its steps took together.
    pub seconds: f64,
    pub made: Vec3,
    /// How fast it was falling before them.
    pub fall: f64,
}

impl Stride {
    /// How fast it means to go along a unit vector. One step's speed alone would depend on the tick rate.
    pub(super) fn urge(&self, way: Vec3) -> f64 {
        self.wanted.dot(way).max(self.gait.dot(way))
    }
}

/// A character as it is now.
#[derive(Clone, Copy)]
pub(super) struct Pusher {
    pub key: u64,
    pub centre: Vec3,
    pub velocity: Vec3,
    pub on_floor: bool,
    pub figure: Figure,
    pub mass: f64,
    pub max_force: f64,
}

impl Pusher {
    pub fn of(record: &Record) -> Option<Self> {
        let ((params, figure), motion) = (record.character()?, &record.motion);
        Some(Self {
            key: record.id().key(),
            centre: motion.body.pose.position,
            velocity: motion.velocity,
            on_floor: motion.on_floor,
            figure,
            mass: params.mass?,
            max_force: params.max_push_force.unwrap_or(PUSH_FORCE_PER_MASS * params.mass?),
        })
    }

    pub fn gap_to(&self, other: &Obstacle) -> Gap {
        other.gap(self.figure, self.centre)
    }

    /// The same, if it is no wider than `limit`.
    pub fn gap_within(&self, other: &Obstacle, limit: f64) -> Option<Gap> {
        let is_near = other.bounds.grown(self.figure.half).distance(self.centre) <= limit;
        is_near.then(|| self.gap_to(other)).filter(|gap| gap.distance <= limit)
    }

    /// The level unit vector into an obstacle that its side touches.
    pub fn way_into(&self, other: &Obstacle) -> Option<Vec3> {
        let gap = self.gap_within(other, PRESSING).filter(|gap| gap.normal.y.abs() < LEVEL)?;
        horizontal(-gap.normal).direction()
    }

    /// The point of its side that faces along `way`, as near to `height` as it has one.
    pub fn side(&self, way: Vec3, height: f64) -> Vec3 {
        let half = self.figure.half;
        self.centre + way * half.x + vertical((height - self.centre.y).clamp(-half.y, half.y))
    }
}

/// A point of a dynamic body, and a direction there.
pub(super) struct Lever {
    /// How fast the point goes that way.
    pub speed: f64,
    /// The mass that the body seems to have there. It is infinite where locks bear the load.
    pub mass: f64,
}

impl Lever {
    /// The impulse that brings the point and a character of this mass to one speed, for each m/s between them.
    pub fn reduced_mass(&self, other: f64) -> f64 {
        other / (1.0 + other / self.mass)
    }
}

impl Lane<'_> {
    pub(super) fn seconds(&self) -> f64 {
        self.room.config.timestep().tick_interval
    }

    pub(super) fn pusher(&self, key: u64) -> Option<Pusher> {
        Pusher::of(self.table.current(key)?)
    }

    pub(super) fn centre_of_mass(&self, body: u64) -> Option<Vec3> {
        let record = self.table.current(body)?;
        Some(
            record
                .pose()
                .transform_point(record.def.body.as_ref()?.masses.under(self.room.config.default_inertia()).centre),
        )
    }

    pub(super) fn lever(&self, body: u64, point: Vec3, way: Vec3) -> Option<Lever> {
        let record = self.table.current(body).filter(|record| record.def.is_dynamic())?;
        let (desc, state, arm) = (record.def.body.as_ref()?, &record.motion.body, point - self.centre_of_mass(body)?);
        let mass = desc.masses.under(self.room.config.default_inertia());
        let turn = desc.settings.lock_rotations.mask(arm.cross(way));
        let yielding = mass.linear_change(desc.settings.lock_translations.mask(way)).dot(way)
            + mass.angular_change(turn, state.pose.rotation).dot(turn);
        Some(Lever { speed: (state.linear + state.angular.cross(arm)).dot(way), mass: yielding.recip() })
    }

    /// Acts on a body as a host's command would.
    pub(super) fn command(&mut self, command: &Command) {
        if let Some((_, record)) = self.table.edit_existing(command.entity.key()) {
            commands::push(command, record, self.room.config.default_inertia(), self.forces, self.output);
        }
    }

    /// Finds what a character could meet within `travel` metres.
    pub(super) fn look_around(&mut self, key: u64, travel: f64) {
        if let Some(record) = self.table.current(key) {
            self.neighbours.find((self.table, self.index), record, record.pose().position, travel);
        }
    }

    /// The query of a character among its neighbours as they were last found.
    pub(super) fn query(&self, key: u64) -> Option<LocalQuery<'_>> {
        let (params, figure) = self.table.current(key)?.character()?;
        Some(LocalQuery::new(self.snapshot, params, figure, &self.neighbours.obstacles))
    }

    /// Whether a solid lies between a character and a body whose surface is at `point`. The solver lets a heavy body sink
    /// through a thin wall for a moment, so the line goes on into the body.
    pub(super) fn is_shielded(&self, own: &Pusher, body: u64, point: Vec3) -> bool {
        const DEPTH: f64 = 0.5;
        let inwards = self.centre_of_mass(body).map_or(Vec3::ZERO, |centre| centre - point);
        let inside = point + inwards * (DEPTH / inwards.length()).min(1.0);
        let axis =
            own.centre + vertical((point.y - own.centre.y).clamp(-own.figure.half_axis(), own.figure.half_axis()));
        self.query(own.key).is_some_and(|query| query.is_wall_between(axis, inside))
    }

    /// Moves a character as far as solids and its neighbours allow, but for the one that moves it. Gives how far that was.
    pub(super) fn displace(&mut self, key: u64, motion: Vec3, by: Option<&Id>) -> Vec3 {
        let Some(pusher) = self.pusher(key).filter(|_| motion != Vec3::ZERO) else { return Vec3::ZERO };
        self.look_around(key, motion.length());
        self.neighbours.obstacles.retain(|other| Some(&other.id) != by);
        let end = self.query(key).map_or(pusher.centre, |query| shove(&query, pusher.centre, motion, false));
        let end = end.map(|c| c.clamp(-MAX_COORDINATE, MAX_COORDINATE)).canonical();
        if let Some((_, record)) = self.table.edit_existing(key) {
            record.motion.body.pose.position = end;
        }
        self.neighbours.note_shove(end - pusher.centre);
        end - pusher.centre
    }

    /// Gives a character at least this speed along a unit vector.
    pub(super) fn speed_up(&mut self, key: u64, way: Vec3, speed: f64) {
        let lacking = self.pusher(key).map_or(0.0, |pusher| speed - pusher.velocity.dot(way));
        if lacking > 0.0
            && let Some((_, record)) = self.table.edit_existing(key)
        {
            let velocity = record.motion.velocity + way * lacking;
            record.motion.velocity = velocity.map(|c| c.clamp(-MAX_SPEED, MAX_SPEED)).canonical();
        }
    }
}
