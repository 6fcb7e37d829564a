//! The other characters and the dynamic bodies that are in a character's way.

use crate::base::{Arrange, Bounds, Vec3};
use crate::character::{MovementParams, Obstacle};
use crate::collision::PaddedBounds;
use crate::kernel::state::{Class, Index, Record, Table};

/// A body that is faster than this on some axis, in metres a second, is listed as fast. Any other can only strike a
/// character that it is already near.
const FAST: f64 = 5.0;

pub(crate) fn is_fast_body(record: &Record) -> bool {
    record.def.is_dynamic() && record.motion.body.linear.max_abs() > FAST
}

#[derive(Default)]
pub(super) struct Neighbours {
    /// Those of the latest search: the characters, and then each body's parts, in the order of the bodies' keys.
    pub obstacles: Vec<Obstacle>,
    /// Each character's x as they lined up, and its key, sorted; filled only if somebody can be blocked.
    crowd: Vec<(f64, u64)>,
    /// The widest character's radius.
    widest: f64,
    /// The furthest that any character has moved along x since.
    drift: f64,
    bodies: Vec<u64>,
}

impl Neighbours {
    pub fn line_up(&mut self, table: &Table, characters: &[u64]) {
        let records = characters.iter().filter_map(|&key| table.current(key));
        let all_params = records.clone().filter_map(|record| record.def.character.as_ref());
        self.crowd.clear();
        if all_params.clone().any(can_be_blocked) {
            self.crowd.extend(records.map(|record| (record.pose().position.x, record.id().key())));
            self.crowd.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            (self.widest, self.drift) = (all_params.fold(0.0, |widest, params| params.radius.max(widest)), 0.0);
        }
    }

    /// Must be told of each character's own move, until they line up again.
    pub fn note_move(&mut self, by: Vec3) {
        self.drift = self.drift.max(by.x.abs());
    }

    /// The same for a move on top of that, of which one character may get several.
    pub fn note_shove(&mut self, by: Vec3) {
        self.drift += by.x.abs();
    }

    /// Finds what a character at `centre` could meet within `travel` metres.
    pub fn find(&mut self, (table, index): (&Table, &Index), own: &Record, centre: Vec3, travel: f64) {
        self.search(table, index, own, (centre, travel));
    }

    /// Finds what is beside a character, and the bodies that could strike it within `seconds`. `fast` has the keys of the
    /// [fast](is_fast_body) ones.
    pub fn find_threats(&mut self, (table, index): (&Table, &Index), own: &Record, fast: &[u64], seconds: f64) {
        self.search(table, index, own, (own.pose().position, FAST * seconds));
        let Some((params, figure)) = own.character() else { return };
        let region = Bounds::around(own.pose().position, figure.half);
        for body in
            fast.iter().filter(|key| self.bodies.binary_search(key).is_err()).filter_map(|&key| table.current(key))
        {
            let (from, motion) = (body.pose().position, body.motion.body.linear * seconds);
            if Bounds::spanning(from, from + motion).grown(Vec3::ONE * body.def.reach()).meets(&region) {
                list_parts(body, params, &mut self.obstacles);
            }
        }
    }

    fn search(&mut self, table: &Table, index: &Index, own: &Record, (centre, travel): (Vec3, f64)) {
        self.obstacles.clear();
        self.bodies.clear();
        let Some(params) = own.def.character.as_ref().filter(|params| can_be_blocked(params)) else { return };
        let reach = 2.0 * (params.radius + travel) + self.widest + self.drift;
        let from = self.crowd.partition_point(|other| other.0 < centre.x - reach);
        let near = self.crowd[from..].iter().take_while(|other| other.0 <= centre.x + reach);
        for other in near.filter(|other| other.1 != own.id().key()).filter_map(|other| table.current(other.1)) {
            if let Some((theirs, figure)) = other.character()
                && (other.pose().position.z - centre.z).abs() <= reach
                && other.def.class() == Some(Class::Placed)
                && params.is_blocked_by(theirs)
            {
                self.obstacles.push(Obstacle::of_character(other.id(), other.pose().position, figure));
            }
        }
        if !has_mass(own) {
            return;
        }
        // A step may also look for its floor, or over a stair.
        let around = travel + params.radius + params.step_height + params.floor_probe_distance;
        let Bounds { min, max } = Bounds::around(centre, params.figure(false).half + Vec3::ONE * around);
        let region = PaddedBounds::between(min, max);
        // A leaf's box can be left larger than its solid's, and no result may depend on that.
        let is_near = |body: &&Record| body.def.bounds(body.pose()).is_some_and(|bounds| bounds.meets(region));
        let mut consider = |slot| self.bodies.extend(table.at(slot).filter(is_near).map(|body| body.id().key()));
        index.read(Class::Dynamic, table, |tree| tree.overlapping(region, &mut consider));
        self.bodies.arrange();
        for body in self.bodies.iter().filter_map(|&key| table.current(key)) {
            list_parts(body, params, &mut self.obstacles);
        }
    }
}

/// Whether it is a solid character that has a mass.
pub(super) fn has_mass(record: &Record) -> bool {
    record.def.character.as_ref().is_some_and(|params| params.mass.is_some())
        && record.def.class() == Some(Class::Placed)
}

fn can_be_blocked(params: &MovementParams) -> bool {
    params.blocked_by_characters || params.mass.is_some()
}

fn list_parts(body: &Record, params: &MovementParams, to: &mut Vec<Obstacle>) {
    let motion = (body.pose(), body.motion.body.linear);
    let parts = body.def.parts().iter().filter(|_| body.def.is_dynamic());
    to.extend(parts.filter_map(|part| Obstacle::of_body(&body.def.entity, &part.source, motion, params)));
}
