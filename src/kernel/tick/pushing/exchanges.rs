//! The order of a tick's exchanges, before the solver and after it.

use super::blows::{self, Knock};
use super::forces::{self, Push, Ride};
use super::lane::{LEVEL, Lane, Stride};
use super::shoves::shove_neighbour;
use crate::backend::{ContactChange, Report, World};
use crate::base::{Arrange, Vec3};
use crate::character::{CONTACT_SKIN, Gap, Obstacle, ObstacleKind, vertical};
use crate::kernel::state::Touching;
use crate::kernel::tick::neighbours::is_fast_body;

/// A character touches a body within this distance, as two bodies do, in metres.
const TOUCHING: f64 = 0.02;
/// The most bodies that push one character out of themselves in a tick.
const MAX_EVICTIONS: usize = 4;

/// What lasts from before the solver until after it.
#[derive(Default)]
pub(crate) struct Exchanges {
    /// One for each character that has a mass, by key.
    pub(in crate::kernel::tick) strides: Vec<Stride>,
    rides: Vec<Ride>,
    pushes: Vec<Push>,
    knocks: Vec<Knock>,
    fast: Vec<u64>,
    /// Where the solver left each character.
    solved: Vec<Vec3>,
}

impl Exchanges {
    pub fn clear(&mut self) {
        self.strides.clear();
        self.rides.clear();
        self.pushes.clear();
        self.knocks.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.strides.is_empty()
    }

    /// `moves` has the move that the solver sees of each character, by key.
    pub(in crate::kernel::tick) fn before_solver(&mut self, lane: &mut Lane, fast: &[u64], moves: &mut [(u64, Vec3)]) {
        if self.is_empty() {
            return;
        }
        for stride in self.strides.iter().filter(|stride| stride.wanted != Vec3::ZERO) {
            shove_neighbour(lane, stride, &self.strides);
        }
        lane.neighbours.line_up(lane.table, &lane.room.characters);
        self.fast.clear();
        self.fast.extend(fast.iter().copied().chain(lane.table.changes().map(|(change, _)| change.key)));
        self.fast.retain(|&key| lane.table.current(key).is_some_and(is_fast_body));
        self.fast.arrange();
        self.fast.dedup();
        for stride in &self.strides {
            let (Some(own), Some(record)) = (lane.pusher(stride.key), lane.table.current(stride.key)) else { continue };
            lane.neighbours.find_threats((lane.table, lane.index), record, &self.fast, lane.seconds());
            if lane.neighbours.obstacles.iter().all(|other| other.is_character()) {
                continue;
            }
            let ride = forces::weigh(lane, &own, stride);
            let ground = ride.as_ref().map(|ride| &ride.body);
            forces::push(lane, &own, stride, ground, &mut self.pushes);
            if let Some(mut knock) = blows::foresee(lane, &own, ground) {
                knock.give_way(lane);
                // The solver must see the speed after the blow, and not the mean over the tick.
                if let Ok(at) = moves.binary_search_by_key(&own.key, |it| it.0) {
                    let lacking = knock.speeds[0] * lane.seconds() - moves[at].1.dot(knock.way);
                    moves[at].1 += knock.way * lacking.max(0.0);
                }
                self.knocks.push(knock);
            }
            self.rides.extend(ride);
        }
    }

    /// Tells `world` of what it changes, and adds to the `report` of the solver.
    pub(in crate::kernel::tick) fn after_solver(
        &mut self,
        lane: &mut Lane,
        touching: &Touching,
        report: &mut Report,
        world: Option<&mut dyn World>,
    ) {
        self.solved.clear();
        self.solved
            .extend(self.strides.iter().map(|stride| lane.pusher(stride.key).map_or(Vec3::ZERO, |it| it.centre)));
        self.knocks.iter().for_each(|knock| _ = knock.finish(lane, report));
        self.rides.iter().for_each(|ride| _ = ride.follow(lane));
        self.pushes.iter().for_each(|push| _ = push.follow(lane));

        // The solver saw each character before it caught up, so what it touches is judged afresh.
        let has_mass = |key: &u64| self.strides.binary_search_by_key(key, |stride| stride.key).is_ok();
        for i in 0..report.contacts.len() {
            let (keys, _) = report.contacts[i];
            report.contacts.extend(keys.iter().any(has_mass).then_some((keys, ContactChange::Stopped)));
        }
        for &Stride { key, .. } in &self.strides {
            report.contacts.extend(touching.solver_pairs_of(key).map(|pair| (pair, ContactChange::Stopped)));
            evict(lane, key);
            let Some(own) = lane.pusher(key) else { continue };
            let bodies = lane.neighbours.obstacles.iter().filter(|other| !other.is_character());
            let touched = bodies.filter(|other| own.gap_within(other, TOUCHING).is_some());
            report.contacts.extend(touched.map(|other| ([key, other.id.key()], ContactChange::Started)));
        }

        let Some(world) = world else { return };
        for (record, solved) in
            self.strides.iter().zip(&self.solved).filter_map(|(it, at)| Some((lane.table.current(it.key)?, at)))
        {
            if record.pose().position != *solved {
                world.place(record.id().key(), record.pose());
            }
        }
        for record in self.knocks.iter().filter_map(|knock| lane.table.current(knock.body.key())) {
            world.set_velocity(record.id().key(), record.motion.body.linear, record.motion.body.angular);
        }
    }
}

/// Moves a character out of the bodies that have come into it, as far as the solids allow. A light body is left to the
/// solver. It ends with the character's neighbours found.
fn evict(lane: &mut Lane, key: u64) -> Option<()> {
    lane.look_around(key, 0.0);
    for _ in 0..MAX_EVICTIONS {
        let own = lane.pusher(key)?;
        let heavy = lane.neighbours.obstacles.iter().filter(|other| other.kind == ObstacleKind::Body);
        let overlaps = heavy.filter_map(|other| Some((own.gap_within(other, 0.0)?, other)));
        let is_in_reach = |(gap, other): &(Gap, &Obstacle)| {
            gap.normal.y.abs() > LEVEL || !lane.is_shielded(&own, other.id.key(), own.side(-gap.normal, own.centre.y))
        };
        let (gap, other) = overlaps.filter(is_in_reach).min_by(|a, b| a.0.distance.total_cmp(&b.0.distance))?;
        let (depth, body) = (CONTACT_SKIN - gap.distance, other.id.clone());
        // Straight up out of a floor, so that nobody creeps down a plank.
        let way_out = if gap.normal.y > LEVEL { vertical(depth / gap.normal.y) } else { gap.normal * depth };
        let made = lane.displace(key, way_out, Some(&body));
        lane.look_around(key, 0.0);
        if made.dot(gap.normal) < depth / 2.0 {
            break;
        }
    }
    Some(())
}
