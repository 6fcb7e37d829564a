//! What the pending tick changed, for the host to store.

use std::sync::Arc;

use super::room::Kernel;
use super::state::{PairChange, Record};
use super::transaction::nothing_pending;
use crate::base::Result;
use crate::scene::{Entity, EntityPatch, MotionPatch, SCENE_VERSION, SceneChanges};

impl Kernel {
    /// What to store before a commit. [`apply_changes`](crate::apply_changes) turns [`scene`](Self::scene) and these
    /// into [`pending_scene`](Self::pending_scene). With no tick pending it is `tick_order`.
    pub fn pending_changes(&self) -> Result<SceneChanges> {
        self.list_changes(None)
    }

    /// The same. Given `motions`, it lists there, by key, the entities that did nothing but move.
    pub(crate) fn list_changes(&self, mut motions: Option<&mut Vec<(u64, MotionPatch)>>) -> Result<SceneChanges> {
        let pending = self.pending.as_ref().ok_or_else(nothing_pending)?;
        let (old, new) = (&self.committed, &pending.room);
        let (mut remove, mut set) = (Vec::new(), Vec::new());
        for (change, now) in self.table.changes() {
            remove.extend(change.before.as_ref().filter(|_| change.replaced).map(|before| before.id().clone()));
            let Some(now) = now else { continue };
            if let (Some(motions), Some(before)) = (&mut motions, change.earlier())
                && Arc::ptr_eq(&before.def, &now.def)
                && before.gear == now.gear
            {
                let motion = motion_between(before, now);
                motions.extend((motion != MotionPatch::default()).then_some((change.key, motion)));
                continue;
            }
            let (before, now) = (change.earlier().map(Record::entity), now.entity());
            if before.as_ref() != Some(&now) {
                set.push(EntityPatch::between(&before.unwrap_or_else(|| Entity::new(&now.id)), &now));
            }
        }
        let pairs = |starting: bool, of_sensing: bool| {
            let wanted =
                |change: &&PairChange| change.after.is_some() == starting && change.before.is_some() != starting;
            pending
                .pairs
                .iter()
                .filter(|change| change.is_of_sensing() == of_sensing)
                .filter(wanted)
                .filter_map(|change| self.ids_of(change.pair, starting))
                .collect()
        };
        Ok(SceneChanges {
            version: SCENE_VERSION,
            from_tick: old.tick,
            tick: new.tick,
            config: (new.config != old.config).then(|| (*new.config).clone()),
            epoch_index: (new.epoch != old.epoch).then_some(new.epoch.index),
            layers: (new.layers.names() != old.layers.names()).then(|| new.layers.names().to_vec()),
            remove,
            set,
            remove_touching: pairs(false, false),
            add_touching: pairs(true, false),
            remove_sensing: pairs(false, true),
            add_sensing: pairs(true, true),
        })
    }
}

/// The difference between the entities of two records with one definition, without building either.
fn motion_between(before: &Record, now: &Record) -> MotionPatch {
    fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
        (old != new).then_some(new)
    }
    let (old, new, Entity { rigid_body, velocity, character_movement, .. }) =
        (&before.motion, &now.motion, &now.def.entity);
    let movement = character_movement.as_ref();
    MotionPatch {
        position: changed(old.body.pose.position, new.body.pose.position),
        rotation: changed(old.body.pose.rotation, new.body.pose.rotation),
        linear_velocity: rigid_body.as_ref().and(changed(old.body.linear, new.body.linear)),
        angular_velocity: rigid_body.as_ref().and(changed(old.body.angular, new.body.angular)),
        velocity: velocity.and(changed(old.velocity, new.velocity)),
        on_floor: movement.and(changed(old.on_floor, new.on_floor)),
        last_sequence: movement.and_then(|it| it.last_sequence).and(changed(old.sequence, new.sequence).flatten()),
        air_seconds: changed(old.air_seconds, new.air_seconds),
    }
}
