//! A tick's input, built up call by call.

use std::ffi::c_char;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::boundary::export;
use super::character::twinstep_intent;
use super::config::twinstep_config;
use super::convert::{Lift, lift};
use super::entity::twinstep_entity;
use super::field::twinstep_field;
use super::owned::{hand_over, handle};
use super::pointers::{self, Out, init, prefixed, read, usable};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_id, twinstep_quat, twinstep_vec3};
use super::vehicles::twinstep_control;
use crate::{CharacterIntent, Command, Result, Teleport, TickInput};

/// Everything that changes a world in one tick. It applies in the order config, remove, set, commands, intents, and
/// its values are checked when the tick is prepared. Any number of kernels and ticks may use one.
pub struct twinstep_input(RwLock<TickInput>);

/// Shared, so that rooms which take the same input do not wait for each other.
pub(super) unsafe fn read_input<'a>(input: *const twinstep_input) -> Result<RwLockReadGuard<'a, TickInput>> {
    Ok(unsafe { handle(input, "input") }?.0.read().unwrap_or_else(PoisonError::into_inner))
}

unsafe fn input_at<'a>(input: *mut twinstep_input) -> Result<RwLockWriteGuard<'a, TickInput>> {
    Ok(unsafe { handle(input, "input") }?.0.write().unwrap_or_else(PoisonError::into_inner))
}

/// Acts on one body, in the order teleport, reset, launch, then impulses and forces.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_command {
    pub struct_size: usize,
    pub entity: twinstep_id,
    /// Acts for this tick only.
    pub force: twinstep_field<twinstep_vec3>,
    pub impulse: twinstep_field<twinstep_vec3>,
    /// Acts for this tick only.
    pub torque: twinstep_field<twinstep_vec3>,
    pub torque_impulse: twinstep_field<twinstep_vec3>,
    /// The world point at which this command's force and impulse act.
    pub apply_at_point: twinstep_field<twinstep_vec3>,
    pub teleport_position: twinstep_field<twinstep_vec3>,
    pub teleport_rotation: twinstep_field<twinstep_quat>,
    /// Zeroes the velocities and the forces so far.
    pub reset: twinstep_bool,
    /// Sets the velocity of the body or, with an effect, of the character.
    pub launch: twinstep_field<twinstep_vec3>,
}
prefixed!(twinstep_command);

impl Lift<Command> for twinstep_command {
    unsafe fn lift(self) -> Result<Command> {
        // SAFETY: the struct holds no pointer.
        unsafe {
            let mut teleport = Teleport::new();
            teleport.position = lift(self.teleport_position, "teleport.position")?;
            teleport.rotation = lift(self.teleport_rotation, "teleport.rotation")?;
            let mut command = Command::new(self.entity);
            command.force = lift(self.force, "force")?;
            command.impulse = lift(self.impulse, "impulse")?;
            command.torque = lift(self.torque, "torque")?;
            command.torque_impulse = lift(self.torque_impulse, "torqueImpulse")?;
            command.apply_at_point = lift(self.apply_at_point, "applyAtPoint")?;
            command.teleport = (teleport != Teleport::new()).then_some(teleport);
            command.reset = self.reset != 0;
            command.launch = lift(self.launch, "launch")?;
            Ok(command)
        }
    }
}

/// Adds an item, whose errors have the path that it would have in the list.
unsafe fn push<C, R>(list: &mut Vec<R>, name: &str, item: *const C, argument: &str) -> Result<()>
where
    *const C: Lift<R>,
{
    usable(item, argument)?;
    list.push(unsafe { item.lift() }.map_err(|e| e.within_item(name, list.len()))?);
    Ok(())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_command_init(command: *mut twinstep_command, size: usize) -> twinstep_status {
    unsafe { init(command, size) }
}

/// An empty input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_new(input: *mut *mut twinstep_input) -> twinstep_status {
    export(|| unsafe { Out::new(input, "input")?.put(hand_over(twinstep_input(RwLock::default()))) })
}

/// An input from the JSON of one, which later calls can add to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_from_json(
    json: *const c_char,
    size: usize,
    input: *mut *mut twinstep_input,
) -> twinstep_status {
    export(|| unsafe {
        Out::new(input, "input")?.put(hand_over(twinstep_input(RwLock::new(pointers::json(json, size, "json")?))))
    })
}

/// Empties the input for the next tick, and keeps its memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_clear(input: *mut twinstep_input) -> twinstep_status {
    export(|| {
        let mut input = unsafe { input_at(input) }?;
        input.set.clear();
        input.remove.clear();
        input.commands.clear();
        input.intents.clear();
        input.controls.clear();
        input.config = None;
        Ok(())
    })
}

/// Creates an entity, or patches it. An id may be set once in a tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_set(
    input: *mut twinstep_input,
    entity: *const twinstep_entity,
) -> twinstep_status {
    export(|| unsafe { push(&mut input_at(input)?.set, "set", entity, "entity") })
}

/// Removes an entity. One that is also set is replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_remove(input: *mut twinstep_input, entity: twinstep_id) -> twinstep_status {
    export(|| unsafe { input_at(input) }.map(|mut input| input.remove.push(entity.into())))
}

/// Adds a command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_command(
    input: *mut twinstep_input,
    command: *const twinstep_command,
) -> twinstep_status {
    export(|| unsafe { push(&mut input_at(input)?.commands, "commands", command, "command") })
}

/// Adds one step of a character. The output reports the last sequence that was applied. Optional: sequence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_intent(
    input: *mut twinstep_input,
    entity: twinstep_id,
    intent: *const twinstep_intent,
    sequence: *const u64,
) -> twinstep_status {
    export(|| unsafe {
        let mut step = CharacterIntent::new(entity, lift(intent, "intent")?);
        step.sequence = (!sequence.is_null()).then(|| read(sequence, "sequence")).transpose()?;
        input_at(input).map(|mut input| input.intents.push(step))
    })
}

/// Adds a vehicle's controls. Of several for one vehicle, the last counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_control(
    input: *mut twinstep_input,
    control: *const twinstep_control,
) -> twinstep_status {
    export(|| unsafe { push(&mut input_at(input)?.controls, "controls", control, "control") })
}

/// Sets the changes to the room's config, in place of any that the input holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_input_config(
    input: *mut twinstep_input,
    config: *const twinstep_config,
) -> twinstep_status {
    export(|| unsafe {
        let patch = lift(config, "config")?;
        input_at(input).map(|mut input| input.config = Some(patch))
    })
}
