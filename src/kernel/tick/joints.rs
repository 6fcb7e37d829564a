//! Which joints a tick must make again, and what they find when they take hold.

use std::collections::BTreeSet;

use crate::base::Result;
use crate::kernel::output::{Correction, CorrectionCode, Event, EventKind};
use crate::kernel::state::{Layers, Record, RoomState, Table, Teleports};
use crate::scene::Joint;

/// The committed joints of each body, as pairs of a body's key and a joint's, whether or not the body exists.
#[derive(Clone, Default)]
pub(crate) struct Attachments(BTreeSet<(u64, u64)>);

fn joint_of(record: Option<&Record>) -> Option<(&Joint, [u64; 2])> {
    let entity = &record.filter(|record| record.def.summary.has_joint)?.def.entity;
    entity.joint.as_ref().map(|joint| (joint, joint.bodies(&entity.id).map(|id| id.key())))
}

/// The joint of this entity and its bodies' keys, if both bodies exist in `view`.
pub(crate) fn holding<'a>(key: u64, view: impl Fn(u64) -> Option<&'a Record>) -> Option<(&'a Joint, [u64; 2])> {
    let has_body = |key: &u64| view(*key).is_some_and(|record| record.def.body.is_some());
    joint_of(view(key)).filter(|(_, bodies)| bodies.iter().all(has_body))
}

impl Attachments {
    pub fn commit(&mut self, table: &Table) {
        for (change, now) in table.changes() {
            let [old, new] = [change.before.as_ref(), now].map(|record| joint_of(record).map(|(_, bodies)| bodies));
            if old != new {
                old.into_iter().flatten().for_each(|body| _ = self.0.remove(&(body, change.key)));
                self.0.extend(new.into_iter().flatten().map(|body| (body, change.key)));
            }
        }
    }

    /// The joints that changed, or whose body is recreated or gone, sorted.
    pub fn affected(&self, table: &Table, cold: bool) -> Vec<u64> {
        let mut keys = Vec::new();
        for (change, now) in table.changes() {
            let (old, new) = (joint_of(change.before.as_ref()), joint_of(now));
            if old != new || (new.is_some() && (cold || change.replaced)) {
                keys.push(change.key);
            }
            if change.replaces_body(now, cold) {
                keys.extend(self.0.range((change.key, 0)..=(change.key, u64::MAX)).map(|&(_, joint)| joint));
            }
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

/// Writes the rest rotation of each of these joints that takes hold without one, and reports those that begin to wait.
pub(crate) fn settle(
    table: &mut Table,
    keys: &[u64],
    teleports: &Teleports,
    layers: &Layers,
    corrections: &mut Vec<Correction>,
) -> Result<()> {
    for &key in keys {
        let (Some(record), Some((joint, bodies))) = (table.current(key), joint_of(table.current(key))) else {
            continue;
        };
        if holding(key, |key| table.current(key)).is_none() {
            let was_waiting = joint_of(table.committed(key)).is_some_and(|(_, old)| old == bodies)
                && holding(key, |key| table.committed(key)).is_none();
            if !was_waiting {
                let [a, b] = joint.bodies(record.id());
                let what = format!("its joint waits until {a} and {b} both exist, each with a body or a collider");
                corrections.push(CorrectionCode::JointBodyMissing.about(record.id(), what));
            }
            continue;
        }
        if joint.holds_rotation() && joint.rest_rotation.is_none() {
            // A kinematic body is still where it starts the tick.
            let [a, b] = bodies.map(|body| table.current(body).map(|body| teleports.start_of(body, table)));
            let rest = a.unwrap_or_default().rotation.inverse().after(b.unwrap_or_default().rotation).normalised();
            let settled = Record::new(record.entity().joint(joint.clone().rest_rotation(rest)), Some(record), layers)?;
            *table.edit(key).1 = Some(settled);
        }
    }
    Ok(())
}

/// Takes the joints that broke from their entities, and gives an event for each.
pub(crate) fn remove_broken(table: &mut Table, keys: &[u64], room: &mut RoomState) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    for &key in keys {
        let Some((_, record)) = table.edit_existing(key) else { continue };
        let mut entity = record.entity();
        let Some(joint) = entity.joint.take() else { continue };
        *record = Record::new(entity, Some(record), &room.layers)?;
        room.counts.joints -= 1;
        let a = record.id().clone();
        let b = table.current(joint.body_b.key()).map_or(joint.body_b, |body| body.id().clone());
        events.push(Event { kind: EventKind::JointBreak, a, b });
    }
    Ok(events)
}
