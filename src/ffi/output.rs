//! What a tick produces.

use std::ffi::c_char;

use super::arena::twinstep_list;
use super::character::twinstep_character_state;
use super::field::twinstep_field;
use super::owned::result;
use super::player::twinstep_ground;
use super::values::{twinstep_bool, twinstep_id, twinstep_quat, twinstep_vec3};
use super::vehicles::vehicle_reports;
use crate::{EffectKind, Event, EventKind, Impact, Moved, TickOutput};

/// Two solids began to touch.
pub const TWINSTEP_EVENT_CONTACT_START: u32 = 1;
/// Two solids stopped touching.
pub const TWINSTEP_EVENT_CONTACT_END: u32 = 2;
/// `b` entered the trigger `a`.
pub const TWINSTEP_EVENT_TRIGGER_ENTER: u32 = 3;
/// `b` left the trigger `a`.
pub const TWINSTEP_EVENT_TRIGGER_EXIT: u32 = 4;

/// The joint of `a` broke, and is gone. `b` was its `body_b`.
pub const TWINSTEP_EVENT_JOINT_BREAK: u32 = 5;

/// A launch set the velocity of a character or another mover.
pub const TWINSTEP_EFFECT_CHARACTER_LAUNCHED: u32 = 1;

/// What a tick produced. Later releases may append fields.
#[repr(C)]
pub struct twinstep_output {
    pub tick: u64,
    pub epoch_restarted: twinstep_bool,
    /// Of `twinstep_moved`: what to replicate.
    pub moved: twinstep_list,
    /// Of `twinstep_character_report`: every governed character.
    pub characters: twinstep_list,
    /// Of `twinstep_event`.
    pub events: twinstep_list,
    /// Of `twinstep_effect`.
    pub effects: twinstep_list,
    /// Of `twinstep_correction`.
    pub corrections: twinstep_list,
    /// Of `twinstep_impact`: the blows on colliders that have an `impact_speed`.
    pub impacts: twinstep_list,
    /// Of `twinstep_vehicle_report`: every vehicle.
    pub vehicles: twinstep_list,
}

/// A body that moved. Later releases may append fields.
#[repr(C)]
pub struct twinstep_moved {
    pub entity: twinstep_id,
    pub position: twinstep_vec3,
    pub rotation: twinstep_quat,
    pub linear_velocity: twinstep_vec3,
    pub angular_velocity: twinstep_vec3,
}

/// What a client reconciles with. Later releases may append fields.
#[repr(C)]
pub struct twinstep_character_report {
    pub entity: twinstep_id,
    pub state: twinstep_character_state,
    /// The last sequence that was applied, if any.
    pub sequence: twinstep_field<u64>,
    /// These three complete a `twinstep_player_state`.
    pub crouched: twinstep_bool,
    pub air_seconds: f64,
    pub ground: twinstep_ground,
}

/// A pair that met or parted. Later releases may append fields.
#[repr(C)]
pub struct twinstep_event {
    /// A `TWINSTEP_EVENT_` value. Skip those that you do not know.
    pub r#type: u32,
    pub a: twinstep_id,
    pub b: twinstep_id,
}

/// One blow. Later releases may append fields.
#[repr(C)]
pub struct twinstep_impact {
    /// The entity whose `impact_speed` was reached; of two, the lower id.
    pub a: twinstep_id,
    pub b: twinstep_id,
    pub point: twinstep_vec3,
    /// From `a` to `b`.
    pub normal: twinstep_vec3,
    pub speed: f64,
    pub impulse: f64,
    /// The index of each one's part, in a compound.
    pub part_a: twinstep_field<u32>,
    pub part_b: twinstep_field<u32>,
}

/// Something that clients should hear of. Later releases may append fields.
#[repr(C)]
pub struct twinstep_effect {
    /// A `TWINSTEP_EFFECT_` value. Skip those that you do not know.
    pub r#type: u32,
    pub entity: twinstep_id,
    pub velocity: twinstep_vec3,
}

/// Input that the tick passed over or adjusted, without failing. Later releases may append fields.
#[repr(C)]
pub struct twinstep_correction {
    /// Permanent, and starts with "physics.".
    pub code: *const c_char,
    pub entity: twinstep_id,
    pub message: *const c_char,
}

fn moved(moved: &Moved) -> Vec<twinstep_moved> {
    let vector = |flat: &[f64], i: usize| twinstep_vec3 { x: flat[3 * i], y: flat[3 * i + 1], z: flat[3 * i + 2] };
    let rows = (0..).zip(&moved.ids).zip(moved.rotations.as_chunks().0);
    let rows = rows.map(|((i, id), &[x, y, z, w])| twinstep_moved {
        entity: id.key(),
        position: vector(&moved.positions, i),
        rotation: twinstep_quat { x, y, z, w },
        linear_velocity: vector(&moved.linear_velocities, i),
        angular_velocity: vector(&moved.angular_velocities, i),
    });
    rows.collect()
}

pub(super) fn events(events: &[Event]) -> Vec<twinstep_event> {
    let events = events.iter().map(|event| twinstep_event {
        r#type: match event.kind {
            EventKind::ContactStart => TWINSTEP_EVENT_CONTACT_START,
            EventKind::ContactEnd => TWINSTEP_EVENT_CONTACT_END,
            EventKind::TriggerEnter => TWINSTEP_EVENT_TRIGGER_ENTER,
            EventKind::TriggerExit => TWINSTEP_EVENT_TRIGGER_EXIT,
            EventKind::JointBreak => TWINSTEP_EVENT_JOINT_BREAK,
        },
        a: event.a.key(),
        b: event.b.key(),
    });
    events.collect()
}

pub(super) fn impacts(impacts: &[Impact]) -> Vec<twinstep_impact> {
    let impacts = impacts.iter().map(|impact| twinstep_impact {
        a: impact.a.key(),
        b: impact.b.key(),
        point: impact.point.into(),
        normal: impact.normal.into(),
        speed: impact.speed,
        impulse: impact.impulse,
        part_a: impact.part_a.into(),
        part_b: impact.part_b.into(),
    });
    impacts.collect()
}

pub(super) fn output_result(output: &TickOutput) -> *const twinstep_output {
    let characters = output.characters.iter().map(|report| twinstep_character_report {
        entity: report.entity.key(),
        state: report.state.into(),
        sequence: report.sequence.into(),
        crouched: report.crouched.unwrap_or(false).into(),
        air_seconds: report.air_seconds.unwrap_or(0.0),
        ground: report.ground.as_ref().into(),
    });
    let effects = output.effects.iter().map(|effect| twinstep_effect {
        r#type: match effect.kind {
            EffectKind::CharacterLaunched => TWINSTEP_EFFECT_CHARACTER_LAUNCHED,
        },
        entity: effect.entity.key(),
        velocity: effect.velocity.into(),
    });
    result(|arena| {
        let corrections = output.corrections.iter().map(|correction| twinstep_correction {
            code: arena.message(correction.code.as_str()),
            entity: correction.entity.key(),
            message: arena.message(&correction.message),
        });
        let corrections = corrections.collect();
        twinstep_output {
            tick: output.tick,
            epoch_restarted: output.epoch_restarted.into(),
            moved: arena.list(moved(&output.moved)),
            characters: arena.list(characters.collect()),
            events: arena.list(events(&output.events)),
            effects: arena.list(effects.collect()),
            corrections: arena.list(corrections),
            impacts: arena.list(impacts(&output.impacts)),
            vehicles: vehicle_reports(&output.vehicles, arena),
        }
    })
}
