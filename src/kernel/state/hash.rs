//! The state hash, at a cost that follows what changed since it was last asked for.

use super::record::Record;
use super::room_state::RoomState;
use super::table::{DirtySlots, Table};
use super::touching::Touching;
use crate::backend::BodyState;
use crate::base::{Digest, Pose, SetSum};

/// The sum of the committed entities' hashes, and what each slot last put into it.
#[derive(Clone, Default)]
pub(crate) struct StateHasher {
    pub dirty: DirtySlots,
    digests: Vec<[u8; 32]>,
    sum: SetSum,
}

impl StateHasher {
    pub fn hash(&mut self, table: &Table, room: &RoomState, touching: &Touching) -> String {
        self.digests.resize(table.slot_count(), [0; 32]);
        for &slot in self.dirty.slots() {
            let digest = &mut self.digests[slot as usize];
            self.sum.remove(digest);
            *digest = table.committed_at(slot).map_or([0; 32], digest_with_gear);
            self.sum.add(digest);
        }
        self.dirty.clear();
        let mut digest = Digest::new("state");
        digest.put(&*room.config).put(&room.tick).put(&room.epoch.index).put(room.layers.names());
        digest.put(&self.sum).put(touching.sum()).hex()
    }
}

fn digest_with_gear(record: &Record) -> [u8; 32] {
    let digest = digest_of(record);
    record.gear.as_deref().map_or(digest, |gear| Digest::new("vehicle").bytes(&digest).put(gear).finish())
}

/// An entity's hash. For a plain body the input is 24 bytes of its definition's hash and 13 numbers, which fits in two
/// blocks of blake3.
fn digest_of(Record { def, motion, .. }: &Record) -> [u8; 32] {
    let mut words = [[0; 8]; 22];
    words[..3].copy_from_slice(&def.digest().as_chunks().0[..3]);
    let BodyState { pose: Pose { position: p, rotation: q }, linear: l, angular: a } = motion.body;
    let v = motion.velocity;
    let numbers = [p.x, p.y, p.z, l.x, l.y, l.z, a.x, a.y, a.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z];
    words[3..19].copy_from_slice(&numbers.map(f64::to_le_bytes));
    let movement = def.summary.has_movement.then(|| def.entity.character_movement.as_ref()).flatten();
    words[19][0] = motion.on_floor.into();
    words[20] = movement.and_then(|m| m.last_sequence).and(motion.sequence).unwrap_or(0).to_le_bytes();
    words[21] = motion.air_seconds.to_le_bytes();
    let used =
        if movement.is_some() || def.summary.has_velocity { 21 + usize::from(motion.air_seconds != 0.0) } else { 16 };
    blake3::hash(words[..used].as_flattened()).into()
}
