//! Collision snapshots.

use twinstep::internal::wire::fields::nullable;
use twinstep::limits::MAX_SNAPSHOT_TRIANGLES;
use twinstep::{CollisionSnapshot, Entity, EntityPatch, Id, Result, derive_large_collision_snapshot, read_fields};

use super::hits::{read_overlap, read_ray, read_sweep};
use crate::call::Call;
use crate::objects::{Object, SMALL_OBJECT_BYTES};

#[derive(Default)]
struct SnapshotChanges {
    set: Vec<Entity>,
    remove: Vec<Id>,
    patch: Vec<EntityPatch>,
}

read_fields! {
    SnapshotChanges: "{set, remove, patch}" = Self::default();
    required {}
    optional { set "set" by nullable, remove "remove" by nullable, patch "patch" by nullable, }
}

#[derive(Default)]
struct DeriveOptions {
    max_triangles: Option<u32>,
}

read_fields! {
    DeriveOptions: "{maxTriangles}" = Self::default();
    required {}
    optional { max_triangles "maxTriangles", }
}

/// Replies with a snapshot that shares its memory with no other.
fn reply_with_unshared(call: &mut Call, snapshot: CollisionSnapshot) {
    let bytes = snapshot.memory_bytes();
    call.reply_with(Object::Snapshot(snapshot), bytes);
}

pub(crate) fn derive(call: &mut Call) -> Result<()> {
    let entities: Vec<Entity> = call.args.value("entities")?;
    let DeriveOptions { max_triangles } = call.args.value_or_default("")?;
    let limit = max_triangles.map_or(MAX_SNAPSHOT_TRIANGLES, |count| count as usize);
    let snapshot = derive_large_collision_snapshot(&entities, limit)?;
    reply_with_unshared(call, snapshot);
    Ok(())
}

pub(crate) fn from_bytes(call: &mut Call) -> Result<()> {
    let snapshot = CollisionSnapshot::from_bytes(call.args.blob()?)?;
    reply_with_unshared(call, snapshot);
    Ok(())
}

pub(crate) fn with(call: &mut Call) -> Result<()> {
    // The new snapshot shares all but the changed solids, whose memory is estimated from the size of the request.
    let bytes = SMALL_OBJECT_BYTES + 4 * size_of_val(call.args.0.words);
    let SnapshotChanges { set, remove, patch } = call.args.value_or_default("")?;
    let next = call.objects.snapshot(call.subject)?.with_patches(&set, &remove, &patch)?;
    call.reply_with(Object::Snapshot(next), bytes);
    Ok(())
}

pub(crate) fn hash(call: &mut Call) -> Result<()> {
    call.reply.text(&call.objects.snapshot(call.subject)?.hash());
    Ok(())
}

pub(crate) fn to_bytes(call: &mut Call) -> Result<()> {
    call.reply.blob(&call.objects.snapshot(call.subject)?.to_bytes());
    Ok(())
}

pub(crate) fn debug_lines(call: &mut Call) -> Result<()> {
    call.reply.floats(&call.objects.snapshot(call.subject)?.debug_lines());
    Ok(())
}

pub(crate) fn raycast(call: &mut Call) -> Result<()> {
    let (snapshot, (ray, filter)) = (call.objects.snapshot(call.subject)?, read_ray(&mut call.args)?);
    call.reply.hit(snapshot.raycast(&ray, &filter)?);
    Ok(())
}

pub(crate) fn shapecast(call: &mut Call) -> Result<()> {
    let snapshot = call.objects.snapshot(call.subject)?;
    let (shape, direction, max_distance, filter) = read_sweep(&mut call.args)?;
    call.reply.hit(snapshot.shapecast(&shape, direction, max_distance, &filter)?);
    Ok(())
}

pub(crate) fn overlap(call: &mut Call) -> Result<()> {
    let (snapshot, (shape, filter)) = (call.objects.snapshot(call.subject)?, read_overlap(&mut call.args)?);
    call.reply.ids(&snapshot.overlap(&shape, &filter)?);
    Ok(())
}
