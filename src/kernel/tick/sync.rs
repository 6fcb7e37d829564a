//! Makes the world match the table.

use std::sync::Arc;

use super::commands::Forces;
use super::joints;
use crate::backend::{BodyDesc, BodyState, World};
use crate::base::{Pose, Vec3};
use crate::kernel::state::{Change, Record, Table, Teleports};
use crate::scene::BodyType;

/// What the earlier stages of a tick hand to the world, beside the table.
pub(crate) struct WorldSync<'a> {
    /// Whether the world is new, and so has no body yet.
    pub cold: bool,
    /// Whether the world is left to fetch the static bodies that it needs.
    pub has_many_statics: bool,
    /// The keys of the joints to make again, sorted.
    pub joints: &'a [u64],
    pub teleports: &'a Teleports,
    pub forces: &'a Forces,
    /// The part of each character's move that pushes bodies, sorted by key.
    pub pushes: &'a [(u64, Vec3)],
}

impl WorldSync<'_> {
    /// The table's changes must be sorted.
    pub fn run(&self, world: &mut dyn World, table: &Table) {
        let &Self { cold, joints, teleports, pushes, .. } = self;
        if self.has_many_statics {
            world.expect_missing_statics();
        }
        joints.iter().for_each(|&key| world.remove_joint(key));
        for (change, now) in table.changes() {
            if change.replaces_body(now, cold) {
                world.remove_body(change.key);
            }
        }
        for (change, now) in table.changes() {
            let Some((record, desc)) = now.and_then(|record| Some((record, record.def.body.as_ref()?))) else {
                continue;
            };
            let mut start = teleports.start(change);
            if let Ok(at) = pushes.binary_search_by_key(&change.key, |push| push.0)
                && pushes[at].1 != record.pose().position - start.position
            {
                start.position = record.pose().position - pushes[at].1;
            }
            self.sync_body(world, change, record, desc, start);
        }
        for &key in joints {
            if let Some((joint, bodies)) = joints::holding(key, |key| table.current(key)) {
                for record in bodies.into_iter().filter_map(|body| table.current(body)) {
                    if let Some(desc) = record.def.body.as_ref().filter(|_| !world.has_body(record.id().key())) {
                        world.add_body(record.id().key(), desc, &record.motion.body);
                    }
                }
                world.add_joint(key, bodies, joint);
            }
        }
    }

    fn sync_body(&self, world: &mut dyn World, change: &Change, record: &Record, desc: &BodyDesc, start: Pose) {
        let (key, state) = (change.key, record.motion.body);
        let is_static = desc.body_type == BodyType::Static;
        let is_new = change.replaces_body(Some(record), self.cold) || (is_static && !world.has_body(key));
        match change.before.as_ref().filter(|_| !is_new) {
            None if is_static && self.has_many_statics => world.offer_static(key, desc, start),
            None => world.add_body(key, desc, &BodyState { pose: start, ..state }),
            Some(before) => {
                let (old, new) = (&before.def.entity, &record.def.entity);
                let is_alike = || {
                    (&old.rigid_body, &old.collider, &old.instance_set, old.transform.scale)
                        == (&new.rigid_body, &new.collider, &new.instance_set, new.transform.scale)
                        && before.def.groups().eq(record.def.groups())
                        && old.vehicle == new.vehicle
                };
                if !Arc::ptr_eq(&before.def, &record.def) && !is_alike() {
                    world.configure_body(key, desc);
                }
                if start != before.pose() {
                    world.place(key, start);
                }
                let old = before.motion.body;
                if desc.body_type == BodyType::Dynamic && (state.linear, state.angular) != (old.linear, old.angular) {
                    world.set_velocity(key, state.linear, state.angular);
                }
            }
        }
        if desc.body_type == BodyType::Kinematic && start != state.pose {
            world.drive(key, start, state.pose);
        }
        if desc.body_type == BodyType::Dynamic
            && let Some(&(force, torque)) = self.forces.get(&key)
            && (force, torque) != (Vec3::ZERO, Vec3::ZERO)
        {
            world.push(key, force, torque);
        }
    }
}
