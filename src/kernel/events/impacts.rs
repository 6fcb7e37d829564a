//! From the blows of each substep to a tick's impacts. The solver can take several substeps over one blow, and the end
//! of a tick can come between them.

use crate::backend::Blow;
use crate::base::{Arrange, Vec3};
use crate::kernel::output::Impact;
use crate::kernel::state::{RecentBlow, RoomState, Table, pair};

/// A blow goes on while its pair closes in again within this many seconds, or within a substep if that is longer.
const PAUSE: f64 = 0.04;
/// And only while the cosine between its normals is above this.
const ALIKE: f64 = 0.5;

/// The tick's impacts. It also brings the room's recent blows up to the end of the tick.
pub(crate) fn impacts_of(blows: &mut [Blow], room: &mut RoomState, table: &Table) -> Vec<Impact> {
    let mut impacts = Vec::new();
    if blows.is_empty() && room.recent_blows.is_empty() {
        return impacts;
    }
    let (timestep, mut recent) = (room.config.timestep(), Vec::new());
    let pause = PAUSE.max(1.5 * timestep.dt);
    let pair_of = |blow: &Blow| pair(blow.contact.keys[0], blow.contact.keys[1]);
    blows.arrange_by(|a, b| {
        pair_of(a).cmp(&pair_of(b)).then(a.fraction.total_cmp(&b.fraction)).then(a.contact.keys.cmp(&b.contact.keys))
    });
    for of_one_pair in blows.chunk_by(|a, b| pair_of(a) == pair_of(b)) {
        let pair = pair_of(&of_one_pair[0]);
        let mut last =
            room.recent_blows.binary_search_by_key(&pair, |old| old.pair).ok().map(|at| room.recent_blows[at]);
        let first = impacts.len();
        for blow in of_one_pair {
            let contact = if blow.contact.keys == pair { blow.contact } else { blow.contact.reversed() };
            let now = RecentBlow { pair, normal: contact.normal, time: blow.fraction * timestep.tick_interval };
            let goes_on = last.replace(now).is_some_and(|last| {
                now.time - last.time <= pause && Vec3::from(now.normal).dot(last.normal.into()) > ALIKE
            });
            if !goes_on {
                impacts.extend(impact_of(blow, table));
            } else if let Some(Impact { speed, impulse, .. }) = impacts[first..].last_mut() {
                (*speed, *impulse) = (speed.max(blow.speed), impulse.max(blow.contact.impulse));
            }
        }
        recent.extend(last);
    }
    recent.append(&mut room.recent_blows);
    recent.arrange_by_key(|blow| blow.pair);
    recent.dedup_by_key(|blow| blow.pair);
    recent.retain_mut(|blow| {
        blow.time -= timestep.tick_interval;
        blow.time > -pause
    });
    room.recent_blows = recent;
    impacts.arrange_by_key(|impact| (impact.a.key(), impact.b.key()));
    impacts
}

fn impact_of(&Blow { contact, parts: [part_a, part_b], speed, .. }: &Blow, table: &Table) -> Option<Impact> {
    let [a, b] = contact.keys.map(|key| table.current(key).map(|record| record.id().clone()));
    let (point, normal) = (Vec3::from(contact.point).canonical(), (-Vec3::from(contact.normal)).canonical());
    Some(Impact { a: a?, b: b?, point, normal, speed, impulse: contact.impulse, part_a, part_b })
}
