//! What C cannot test from outside: that its field lists are Rust's, panics, and structs that have grown.

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::fmt::Debug;
use std::ptr;

use super::boundary::export;
use super::convert::Whole;
use super::kernel::{kernel_at, kernel_handle, kernel_mut, twinstep_kernel_step};
use super::library::twinstep_last_error;
use super::owned::twinstep_free;
use super::pointers::{Limit, each_prefixed, init, prefixed};
use super::status::{TWINSTEP_ERROR_INTERNAL, TWINSTEP_ERROR_INVALID_ARGUMENT, TWINSTEP_OK};
use crate::*;

const HEADER: &str = include_str!("../../include/twinstep.h");

fn c_fields(name: &str) -> BTreeSet<&'static str> {
    let (before, _) = HEADER.split_once(&format!("}} twinstep_{name};")).expect(name);
    let (_, body) = before.rsplit_once("typedef struct {").expect(name);
    let declarations = body.lines().filter(|line| !line.contains("//")).filter_map(|line| line.strip_suffix(';'));
    declarations.filter_map(|line| line.rsplit([' ', '*']).next()).filter(|&field| field != "struct_size").collect()
}

fn fields_of(rust: &dyn Debug) -> Vec<String> {
    let shown = format!("{rust:#?}");
    let outermost = shown.lines().filter_map(|line| line.strip_prefix("    ")).filter(|line| !line.starts_with(' '));
    outermost.filter_map(|line| Some(line.split_once(':')?.0.into())).collect()
}

/// `renamed` gives the C fields that stand for each Rust field that has no namesake.
#[track_caller]
fn assert_fields(c_name: &str, rust: &dyn Debug, renamed: &[(&str, &[&str])]) {
    let fields = fields_of(rust);
    let in_c = |field| renamed.iter().find(|(name, _)| *name == field).map_or(vec![field], |(_, names)| names.to_vec());
    let wanted = fields.iter().map(String::as_str).flat_map(in_c).collect();
    assert_eq!(c_fields(c_name), wanted, "twinstep_{c_name} in src/ffi must follow Rust");
}

#[test]
fn input_structs_have_the_fields_of_the_rust_ones() {
    assert_fields("rigid_body", &RigidBodyPatch::new(), &[]);
    assert_fields("collider", &ColliderPatch::new(), &[]);
    assert_fields("instance_set", &InstanceSetPatch::new(), &[]);
    assert_fields("instance", &Transform::new(), &[]);
    assert_fields("joint", &JointPatch::new(), &[]);
    assert_fields("motor", &Motor::new(), &[]);
    assert_fields("character_movement", &CharacterMovementPatch::new(), &[]);
    assert_fields("config", &ConfigPatch::new(), &[]);
    assert_fields("intent", &Intent::default(), &[]);
    assert_fields("movement_params", &MovementParams::default(), &[]);
    assert_fields("ray", &Ray::new(Vec3::ZERO, Vec3::ONE), &[]);
    assert_fields("query_shape", &QueryShape::new(Primitive::Box, Vec3::ZERO), &[]);
    assert_fields("filter", &Filter::new(), &[("exclude", &["exclude", "exclude_count"])]);

    let transform = Vec::from_iter(c_fields("instance"));
    assert_fields("entity", &EntityPatch::new(1), &[("id", &["id", "name"]), ("transform", &transform)]);
    assert_eq!(format!("{:?}", Teleport::new()), "Teleport { position: None, rotation: None }");
    assert_fields("command", &Command::new(1), &[("teleport", &["teleport_position", "teleport_rotation"])]);
}

#[test]
fn each_part_of_a_tick_input_has_its_call() {
    let parts = "TickInput { config: None, remove: [], set: [], commands: [], intents: [], controls: [] }";
    assert_eq!(format!("{:?}", TickInput::new()), parts, "src/ffi/input.rs must follow Rust");
    // C's intents have types, so it has no use for `wrong_type`.
    let step =
        format!("CharacterIntent {{ entity: 1, intent: {:?}, sequence: None, wrong_type: None }}", Intent::default());
    assert_eq!(format!("{:?}", CharacterIntent::new(1, Intent::default())), step, "src/ffi/input.rs must follow Rust");
}

#[test]
fn output_structs_have_the_fields_of_the_rust_ones() -> Result<()> {
    let gate = Entity::new(1).collider(Collider::new(Primitive::Box).collision(Collision::Trigger));
    let hero = Entity::new(2).character_movement(CharacterMovement::walker());
    let mut kernel = Kernel::new(Scene::new().entities([gate, hero]))?;
    let launch = |id| Command::new(id).launch([0.0, 1.0, 0.0]);
    let output = kernel.step(&TickInput::new().command(launch(2)).command(launch(3)))?;
    let hit = kernel.raycast(&Ray::new([0.0, 9.0, 0.0], [0.0, -1.0, 0.0]), &Filter::new())?.expect("the hero");

    assert_fields("output", &output, &[]);
    assert_fields("character_report", &output.characters[0], &[]);
    assert_fields("player_state", &output.characters[0].player_state(), &[]);
    assert_fields("character_state", &output.characters[0].state, &[]);
    assert_fields("event", &output.events[0], &[("kind", &["type"])]);
    assert_fields("effect", &output.effects[0], &[("kind", &["type"])]);
    assert_fields("correction", &output.corrections[0], &[]);
    assert_fields("hit", &hit, &[("entity", &["found", "entity"])]);
    let info = c_fields("room_info");
    assert!(fields_of(&kernel.timestep()).iter().all(|field| info.contains(field.as_str())));
    assert_eq!(fields_of(kernel.epoch()), ["key", "index"], "twinstep_room_info in src/ffi must follow Rust");
    let file = SceneFile::parse(br#"{"ticks": [{}]}"#)?;
    assert_fields("scripted_tick", &file.ticks[0], &[]);
    let columns: [(_, &[_]); 5] = [
        ("ids", &["entity"]),
        ("positions", &["position"]),
        ("rotations", &["rotation"]),
        ("linear_velocities", &["linear_velocity"]),
        ("angular_velocities", &["angular_velocity"]),
    ];
    assert_fields("moved", &output.moved, &columns);
    Ok(())
}

#[test]
fn the_walker_is_the_rust_one() {
    assert_eq!(
        super::components::as_patch(&crate::CharacterMovement::walker()).whole(),
        Ok(CharacterMovement::walker())
    );
}

#[test]
fn a_panic_is_a_status_and_the_kernel_goes_on_from_its_committed_state() -> Result<()> {
    let scene = Scene::new().entities([Entity::new(1).rigid_body(RigidBody::new())]);
    let mut untouched = Kernel::new(scene.clone())?;
    let (kernel, mut error) = (kernel_handle(Kernel::new(scene)?), ptr::null());
    // SAFETY: every pointer is null, or comes from the library and is freed last.
    unsafe {
        let status = export(|| {
            let mut locked = kernel_mut(kernel)?;
            locked.prepare(1, &TickInput::new().remove(1))?;
            panic!("on purpose")
        });
        assert_eq!((status, twinstep_last_error(&mut error)), (TWINSTEP_ERROR_INTERNAL, TWINSTEP_OK));
        assert_eq!(CStr::from_ptr((*error).message), c"a fault inside the library: on purpose");

        assert_eq!(twinstep_kernel_step(kernel, ptr::null(), ptr::null_mut()), TWINSTEP_OK);
        untouched.step(&TickInput::new())?;
        assert_eq!(kernel_at(kernel)?.state_hash(), untouched.state_hash());
        twinstep_free(error.cast());
        twinstep_free(kernel.cast());
    }
    Ok(())
}

#[test]
fn a_panic_in_a_call_that_only_reads_aborts_the_pending_tick_once() -> Result<()> {
    let kernel = kernel_handle(Kernel::new(Scene::new())?);
    // SAFETY: the pointer comes from the library and is freed last.
    unsafe {
        kernel_mut(kernel)?.prepare(1, &TickInput::new())?;
        let status = export(|| {
            let _locked = kernel_at(kernel)?;
            panic!("on purpose")
        });
        assert_eq!((status, kernel_at(kernel)?.pending_tick()), (TWINSTEP_ERROR_INTERNAL, None));
        kernel_mut(kernel)?.prepare(1, &TickInput::new())?;
        assert_eq!(kernel_at(kernel)?.pending_tick(), Some(1));
        twinstep_free(kernel.cast());
    }
    Ok(())
}

/// Panics in the one part of a commit that a test can reach.
struct FailingJournal;

impl crate::kernel::Journal for FailingJournal {
    fn prepared(&mut self, _: u64, _: &TickInput) {}

    fn committed(&mut self, _: &str) {
        panic!("on purpose");
    }

    fn aborted(&mut self, _: bool) {}

    fn went_cold(&mut self) {}
}

#[test]
fn a_panic_inside_a_commit_loses_the_kernel() -> Result<()> {
    let mut room = Kernel::new(Scene::new())?;
    room.journals_mut().push(Box::new(FailingJournal));
    let kernel = kernel_handle(room);
    // SAFETY: every pointer is null, or comes from the library and is freed last.
    unsafe {
        assert_eq!(twinstep_kernel_step(kernel, ptr::null(), ptr::null_mut()), TWINSTEP_ERROR_INTERNAL);
        for _ in 0..2 {
            assert!(kernel_mut(kernel).unwrap_err().detail().contains("lost"));
            assert!(kernel_at(kernel).is_err_and(|error| error.detail().contains("lost")));
        }
        assert_eq!(twinstep_free(kernel.cast()), TWINSTEP_OK);
    }
    Ok(())
}

/// A struct as a first release had it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Old {
    struct_size: usize,
    first: usize,
}

/// The same struct in a later release.
#[repr(C)]
#[derive(Clone, Copy)]
struct Grown {
    struct_size: usize,
    first: usize,
    added: [usize; 2],
}
prefixed!(Grown, grew at added);

impl Default for Grown {
    fn default() -> Self {
        Self { struct_size: 0, first: 1, added: [2, 3] }
    }
}

#[test]
fn an_older_shorter_struct_is_written_to_its_end_and_read_with_the_new_defaults() {
    let mut old = [Old::default(); 2];
    let first = old.as_mut_ptr().cast::<Grown>();
    // SAFETY: each size that is accepted is that of `Old`, of which there are two.
    unsafe {
        assert_eq!(init(first, size_of::<Old>() + size_of::<usize>()), TWINSTEP_ERROR_INVALID_ARGUMENT);
        assert_eq!(init(first, size_of::<Old>()), TWINSTEP_OK);
    }
    assert_eq!(old, [Old { struct_size: size_of::<Old>(), first: 1 }, Old::default()]);

    old[1] = Old { first: 7, ..old[0] };
    let fields = |item: Grown| Ok((item.first, item.added));
    // SAFETY: as above.
    let read = unsafe { each_prefixed(old.as_ptr().cast(), 2, Limit(2, "items"), "items", fields) };
    assert_eq!(read, Ok(vec![(1, [2, 3]), (7, [2, 3])]));
}
