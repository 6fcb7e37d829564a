//! What follows when a patch puts a character somewhere else, or makes it larger.

use crate::base::Result;
use crate::character::{CollisionSnapshot, LocalQuery, free_place, has_floor};
use crate::kernel::output::{Correction, CorrectionCode};
use crate::kernel::state::{Layers, Table};
use crate::scene::{EntityPatch, Field};

/// Moves each character that a patch has grown clear of the solids. One that has no room keeps its size.
pub(super) fn make_room(
    table: &mut Table,
    patches: &[EntityPatch],
    (snapshot, layers): (&CollisionSnapshot, &Layers),
    corrections: &mut Vec<Correction>,
) -> Result<()> {
    for key in patches.iter().map(|patch| patch.id.key()) {
        let before = table.slot_of(key).and_then(|slot| table.change_at(slot)?.earlier());
        let Some(((was, small), (params, large))) =
            before.and_then(|it| it.character()).zip(table.current(key).and_then(|it| it.character()))
        else {
            continue;
        };
        let growth = large.half - small.half;
        if growth.x <= 0.0 && growth.y <= 0.0 && (large.is_capsule || !small.is_capsule) {
            continue;
        }
        let position = table.current(key).map(|record| record.pose().position).unwrap_or_default();
        let place = free_place(&LocalQuery::new(snapshot, params, large, &[]), position);
        let (was, was_crouched) = (was.clone(), before.and_then(|before| before.player_state().crouched));
        let Some((_, record)) = table.edit_existing(key) else { continue };
        if let Some(position) = place {
            record.motion.body.pose.position = position.canonical();
            continue;
        }
        record.edit_movement(layers, &|movement| {
            (movement.radius, movement.half_height, movement.shape) =
                (Some(was.radius), Some(was.half_height), was.shape);
            (movement.crouch_half_height, movement.crouched) = (was.crouch_half_height, was_crouched.filter(|is| *is));
        })?;
        corrections.push(
            CorrectionCode::CharacterHasNoRoom.about(record.id(), "it has no room to grow, so it keeps its size"),
        );
    }
    Ok(())
}

/// Takes `on_floor` from each character that a patch has put where there is no floor, unless the patch sets it too.
pub(super) fn check_floors(table: &mut Table, patches: &[EntityPatch], snapshot: &CollisionSnapshot) {
    for patch in patches {
        let key = patch.id.key();
        let (Some(before), Some(record)) = (table.committed(key), table.current(key)) else { continue };
        let Some((params, figure)) = record.character().filter(|_| record.motion.on_floor) else { continue };
        // An entity that was not governed, such as a driver in a car, may have been taken anywhere.
        let is_placed = !patch.transform.is_keep() && record.pose().position != before.pose().position
            || before.def.character.is_none();
        let is_stated = matches!(&patch.character_movement, Field::Set(movement) if !movement.on_floor.is_keep());
        if is_placed
            && !is_stated
            && !has_floor(record.pose().position, &LocalQuery::new(snapshot, params, figure, &[]))
            && let Some((_, record)) = table.edit_existing(key)
        {
            record.motion.on_floor = false;
        }
    }
}
