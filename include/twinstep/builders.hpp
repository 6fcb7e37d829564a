// A builder for each struct that the library reads. Part of twinstep.hpp.
// Generated from twinstep.h by `npm run regenerate`. Do not edit.

#ifndef TWINSTEP_BUILDERS_HPP
#define TWINSTEP_BUILDERS_HPP

#include <string>
#include <vector>

#include "arguments.hpp"

namespace twinstep {

// A method of a temporary returns a value, so that a reference to the result cannot dangle.
#define TWINSTEP_SETTER(Self, name, Type, ...) \
  Self &name([[maybe_unused]] Type value) & { return __VA_ARGS__, *this; } \
  Self name(Type value) && { return name(value); }
// A field that always counts.
#define TWINSTEP_PLAIN(Self, name, Type) TWINSTEP_SETTER(Self, name, Type, Builder::store(raw_.name, value))
// A pointer, and the count beside it.
#define TWINSTEP_ARRAY(Self, name, Type, count) \
  TWINSTEP_SETTER(Self, name, Type, Builder::store(raw_.name, raw_.count, value))
// A field that is absent until it is given a value or `to_default`.
#define TWINSTEP_OPTIONAL(Self, name, Type) \
  TWINSTEP_SETTER(Self, name, Type, Builder::store(raw_.name.value, value), raw_.name.op = TWINSTEP_SET) \
  TWINSTEP_SETTER(Self, name, ToDefault, raw_.name.op = TWINSTEP_RESET)

// Makes an entity a body of the rigid lane.
class RigidBody : public Builder<twinstep_rigid_body> {
public:
  RigidBody() noexcept : Builder(twinstep_rigid_body_init) {}

  // A `TWINSTEP_BODY_` value; dynamic by default.
  TWINSTEP_OPTIONAL(RigidBody, body_type, uint32_t)
  TWINSTEP_OPTIONAL(RigidBody, mass, double)
  TWINSTEP_OPTIONAL(RigidBody, gravity_scale, double)
  TWINSTEP_OPTIONAL(RigidBody, linear_damping, double)
  TWINSTEP_OPTIONAL(RigidBody, angular_damping, double)
  // `TWINSTEP_LOCK_` bits.
  TWINSTEP_OPTIONAL(RigidBody, lock_translations, uint32_t)
  // `TWINSTEP_LOCK_` bits.
  TWINSTEP_OPTIONAL(RigidBody, lock_rotations, uint32_t)
  TWINSTEP_OPTIONAL(RigidBody, linear_velocity, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(RigidBody, angular_velocity, const twinstep_vec3 &)
  // By default, true for a dynamic body alone.
  TWINSTEP_OPTIONAL(RigidBody, ccd_enabled, bool)
  // The room's by default.
  TWINSTEP_OPTIONAL(RigidBody, inertia, const twinstep_inertia &)
  // The axes of principal moments that are given, in the body's frame.
  TWINSTEP_OPTIONAL(RigidBody, inertia_rotation, const twinstep_quat &)
  // In the body's frame. By default, the solid's centroid where the inertia is the shape's, and else the origin.
  TWINSTEP_OPTIONAL(RigidBody, center_of_mass, const twinstep_vec3 &)
};

// Geometry, in its entity's frame. With nothing but a type, it takes its extents from the `size` beside it.
class Shape : public Builder<twinstep_shape> {
public:
  Shape() noexcept : Builder(twinstep_shape_init) {}
  explicit Shape(uint32_t value) : Shape() { type(value); }

  // A `TWINSTEP_SHAPE_` value.
  TWINSTEP_PLAIN(Shape, type, uint32_t)
  TWINSTEP_OPTIONAL(Shape, half_extents, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Shape, radius, double)
  TWINSTEP_OPTIONAL(Shape, half_height, double)
  TWINSTEP_ARRAY(Shape, vertices, const Array<twinstep_vec3> &, vertex_count)
  // Three for each triangle. With none, every three vertices are a triangle.
  TWINSTEP_ARRAY(Shape, indices, const Array<uint32_t> &, index_count)
  // An array of `twinstep_part`, each as long as its `struct_size` says.
  TWINSTEP_ARRAY(Shape, parts, const Array<twinstep_part> &, part_count)
  // How many samples there are along z, and along x.
  TWINSTEP_PLAIN(Shape, rows, uint32_t)
  TWINSTEP_PLAIN(Shape, columns, uint32_t)
  TWINSTEP_PLAIN(Shape, spacing, double)
  // Row by row.
  TWINSTEP_ARRAY(Shape, heights, const Array<double> &, height_count)
  // The row and the column of each cell to leave out. The count is of numbers, two for each cell.
  TWINSTEP_ARRAY(Shape, holes, const Array<uint32_t> &, hole_count)
  TWINSTEP_PLAIN(Shape, moving, bool)
};

// An entity's geometry and material.
class Collider : public Builder<twinstep_collider> {
public:
  Collider() noexcept : Builder(twinstep_collider_init) {}
  explicit Collider(const Shape &value) : Collider() { shape(value); }

  // Required.
  TWINSTEP_OPTIONAL(Collider, shape, const Shape &)
  // The full extents of a shape that gives none of its own.
  TWINSTEP_OPTIONAL(Collider, size, const twinstep_vec3 &)
  // A `TWINSTEP_COLLISION_` value; solid by default.
  TWINSTEP_OPTIONAL(Collider, collision, uint32_t)
  // An empty list means all.
  TWINSTEP_OPTIONAL(Collider, layers, const std::vector<std::string> &)
  // `layers` by default.
  TWINSTEP_OPTIONAL(Collider, collides_with, const std::vector<std::string> &)
  TWINSTEP_OPTIONAL(Collider, friction, double)
  TWINSTEP_OPTIONAL(Collider, restitution, double)
  // A `TWINSTEP_CHARACTER_SHAPE_` value; bounds by default.
  TWINSTEP_OPTIONAL(Collider, character_shape, uint32_t)
  // A `TWINSTEP_COMBINE_` value; the average by default.
  TWINSTEP_OPTIONAL(Collider, friction_combine, uint32_t)
  // A `TWINSTEP_COMBINE_` value; the average by default.
  TWINSTEP_OPTIONAL(Collider, restitution_combine, uint32_t)
  // Makes it a belt. In its own frame.
  TWINSTEP_OPTIONAL(Collider, surface_velocity, const twinstep_vec3 &)
  // Multiplies the acceleration of a character that stands on it.
  TWINSTEP_OPTIONAL(Collider, traction, double)
  // Reports each blow on it at this closing speed or more.
  TWINSTEP_OPTIONAL(Collider, impact_speed, double)
};

// Makes an entity a mover and, with `enable_kcc`, a character that the controller steps.
class CharacterMovement : public Builder<twinstep_character_movement> {
public:
  CharacterMovement() noexcept : Builder(twinstep_character_movement_init) {}
  // Initialises the struct to a person on foot, who falls, jumps, climbs stairs, keeps to the ground, rides platforms
  // and waits for late input. It sets only the fields that differ from the defaults.
  static CharacterMovement walker() noexcept { return CharacterMovement(twinstep_character_movement_init_walker); }
  // The same for a player to steer: a walker that is a capsule of 80 kg, follows a stick, sprints, crouches, slides to
  // a stop, and pushes and is pushed. Its state is a `twinstep_player_state`.
  static CharacterMovement player() noexcept { return CharacterMovement(twinstep_character_movement_init_player); }

  TWINSTEP_OPTIONAL(CharacterMovement, enable_kcc, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, max_speed, double)
  TWINSTEP_OPTIONAL(CharacterMovement, acceleration, double)
  // Downwards. At the default of 0 the character does not fall.
  TWINSTEP_OPTIONAL(CharacterMovement, gravity, double)
  TWINSTEP_OPTIONAL(CharacterMovement, jump_speed, double)
  // From the collider by default.
  TWINSTEP_OPTIONAL(CharacterMovement, radius, double)
  // From the collider by default.
  TWINSTEP_OPTIONAL(CharacterMovement, half_height, double)
  TWINSTEP_OPTIONAL(CharacterMovement, max_slope_degrees, double)
  TWINSTEP_OPTIONAL(CharacterMovement, floor_probe_distance, double)
  // State, which the kernel writes.
  TWINSTEP_OPTIONAL(CharacterMovement, on_floor, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, step_height, double)
  TWINSTEP_OPTIONAL(CharacterMovement, block_steep_slopes, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, stick_to_ground, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, keep_air_momentum, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, ride_platforms, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, blocked_by_characters, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, step_without_intent, bool)
  // When set, the kernel skips intents whose sequence is not above it, and raises it as it applies them.
  TWINSTEP_OPTIONAL(CharacterMovement, last_sequence, uint64_t)
  // A `TWINSTEP_MOVEMENT_SHAPE_` value; a box by default.
  TWINSTEP_OPTIONAL(CharacterMovement, shape, uint32_t)
  TWINSTEP_OPTIONAL(CharacterMovement, analog_move, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, sprint_speed, double)
  // When absent it cannot crouch.
  TWINSTEP_OPTIONAL(CharacterMovement, crouch_half_height, double)
  TWINSTEP_OPTIONAL(CharacterMovement, crouch_speed, double)
  // When absent, no input stops it at once.
  TWINSTEP_OPTIONAL(CharacterMovement, deceleration, double)
  TWINSTEP_OPTIONAL(CharacterMovement, air_acceleration, double)
  TWINSTEP_OPTIONAL(CharacterMovement, coyote_seconds, double)
  TWINSTEP_OPTIONAL(CharacterMovement, inherit_platform_velocity, bool)
  TWINSTEP_OPTIONAL(CharacterMovement, report_ground, bool)
  // With it, dynamic bodies and other such characters act on it, and it acts on them.
  TWINSTEP_OPTIONAL(CharacterMovement, mass, double)
  TWINSTEP_OPTIONAL(CharacterMovement, max_push_force, double)
  // State, which the kernel writes.
  TWINSTEP_OPTIONAL(CharacterMovement, crouched, bool)
  // State, which the kernel writes.
  TWINSTEP_OPTIONAL(CharacterMovement, air_seconds, double)

private:
  explicit CharacterMovement(Init init) noexcept : Builder(init) {}
};

// A room's settings, or changes to them. A change to any field up to `stabilization_iterations`, or to `inertia`,
// restarts the epoch.
class Config : public Builder<twinstep_config> {
public:
  Config() noexcept : Builder(twinstep_config_init) {}

  // The backend's id; "rapier" by default.
  TWINSTEP_OPTIONAL(Config, backend, const std::string &)
  TWINSTEP_OPTIONAL(Config, tick_rate_hz, double)
  TWINSTEP_OPTIONAL(Config, gravity, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Config, max_substep_dt_seconds, double)
  TWINSTEP_OPTIONAL(Config, max_ccd_substeps, uint32_t)
  TWINSTEP_OPTIONAL(Config, solver_iterations, uint32_t)
  TWINSTEP_OPTIONAL(Config, pgs_iterations, uint32_t)
  TWINSTEP_OPTIONAL(Config, stabilization_iterations, uint32_t)
  TWINSTEP_OPTIONAL(Config, max_rigid_bodies, uint32_t)
  TWINSTEP_OPTIONAL(Config, max_colliders, uint32_t)
  // The most commands in one tick.
  TWINSTEP_OPTIONAL(Config, max_active_forces, uint32_t)
  // One second's worth by default.
  TWINSTEP_OPTIONAL(Config, history_ticks, uint32_t)
  // A `TWINSTEP_HISTORY_` value; raycasts by default.
  TWINSTEP_OPTIONAL(Config, history_queries, uint32_t)
  // Makes an abort leave no trace, at the price of a copy each tick.
  TWINSTEP_OPTIONAL(Config, exact_abort, bool)
  // For the bodies that name none: `TWINSTEP_INERTIA_MASS`, the default, or `TWINSTEP_INERTIA_SHAPE`.
  TWINSTEP_OPTIONAL(Config, inertia, uint32_t)
  // The most triangles in the solids that characters meet; 50,000 by default.
  TWINSTEP_OPTIONAL(Config, max_snapshot_triangles, uint32_t)
};

// Many copies of one shape as a single static collider. `cells` or `instances` applies first, then what is removed,
// then what is added.
class InstanceSet : public Builder<twinstep_instance_set> {
public:
  InstanceSet() noexcept : Builder(twinstep_instance_set_init) {}
  explicit InstanceSet(uint32_t value) : InstanceSet() { layout(value); }

  // A `TWINSTEP_LAYOUT_` value. Required.
  TWINSTEP_OPTIONAL(InstanceSet, layout, uint32_t)
  // Required for a grid.
  TWINSTEP_OPTIONAL(InstanceSet, cell_size, const twinstep_vec3 &)
  // All of a grid's cells.
  TWINSTEP_OPTIONAL(InstanceSet, cells, const Array<twinstep_cell> &)
  // Cells to empty, at a cost that follows the edit and not the grid.
  TWINSTEP_PLAIN(InstanceSet, remove_cells, const Array<twinstep_cell> &)
  // Cells to fill, likewise.
  TWINSTEP_PLAIN(InstanceSet, add_cells, const Array<twinstep_cell> &)
  // All of a free set's copies of the collider's shape.
  TWINSTEP_OPTIONAL(InstanceSet, instances, const Array<twinstep_instance> &)
  // The indices of instances to remove. The others keep their order.
  TWINSTEP_PLAIN(InstanceSet, remove_instances, const Array<uint32_t> &)
  // Instances to put at the end of the list.
  TWINSTEP_PLAIN(InstanceSet, add_instances, const Array<twinstep_instance> &)
};

// What drives a turn or a slide.
class Motor : public Builder<twinstep_motor> {
public:
  Motor() noexcept : Builder(twinstep_motor_init) {}

  TWINSTEP_OPTIONAL(Motor, target_velocity, double)
  TWINSTEP_OPTIONAL(Motor, target_position, double)
  TWINSTEP_OPTIONAL(Motor, stiffness, double)
  TWINSTEP_OPTIONAL(Motor, damping, double)
  TWINSTEP_OPTIONAL(Motor, max_force, double)
};

// An axis of a generic joint that is not locked. With neither field it is free.
class JointAxis : public Builder<twinstep_joint_axis> {
public:
  JointAxis() noexcept : Builder(twinstep_joint_axis_init) {}

  TWINSTEP_OPTIONAL(JointAxis, limits, const twinstep_limits &)
  TWINSTEP_OPTIONAL(JointAxis, motor, const Motor &)
};

// The slides and turns that a generic joint allows. One that is not set is locked.
class JointAxes : public Builder<twinstep_joint_axes> {
public:
  JointAxes() noexcept : Builder(twinstep_joint_axes_init) {}

  TWINSTEP_OPTIONAL(JointAxes, x, const JointAxis &)
  TWINSTEP_OPTIONAL(JointAxes, y, const JointAxis &)
  TWINSTEP_OPTIONAL(JointAxes, z, const JointAxis &)
  TWINSTEP_OPTIONAL(JointAxes, turn_x, const JointAxis &)
  TWINSTEP_OPTIONAL(JointAxes, turn_y, const JointAxis &)
  TWINSTEP_OPTIONAL(JointAxes, turn_z, const JointAxis &)
};

// Joins two bodies.
class Joint : public Builder<twinstep_joint> {
public:
  Joint() noexcept : Builder(twinstep_joint_init) {}
  explicit Joint(uint32_t value) : Joint() { joint_type(value); }

  // A `TWINSTEP_JOINT_` value. Required.
  TWINSTEP_OPTIONAL(Joint, joint_type, uint32_t)
  // This entity by default.
  TWINSTEP_OPTIONAL(Joint, body_a, twinstep_id)
  // Required.
  TWINSTEP_OPTIONAL(Joint, body_b, twinstep_id)
  // In A's frame.
  TWINSTEP_OPTIONAL(Joint, anchor_a, const twinstep_vec3 &)
  // In B's frame.
  TWINSTEP_OPTIONAL(Joint, anchor_b, const twinstep_vec3 &)
  // In A's frame.
  TWINSTEP_OPTIONAL(Joint, axis, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Joint, limits, const twinstep_limits &)
  TWINSTEP_OPTIONAL(Joint, motor, const Motor &)
  // For a spring.
  TWINSTEP_OPTIONAL(Joint, rest_length, double)
  // For a spring.
  TWINSTEP_OPTIONAL(Joint, stiffness, double)
  // For a spring.
  TWINSTEP_OPTIONAL(Joint, damping, double)
  // Required for a rope.
  TWINSTEP_OPTIONAL(Joint, max_distance, double)
  // B relative to A at angle 0. By default, what the kernel finds as the joint takes hold.
  TWINSTEP_OPTIONAL(Joint, rest_rotation, const twinstep_quat &)
  TWINSTEP_OPTIONAL(Joint, contacts_enabled, bool)
  // Required for a cone: how far B may lean away from the axis, in radians.
  TWINSTEP_OPTIONAL(Joint, swing_angle, double)
  // For a cone; free by default.
  TWINSTEP_OPTIONAL(Joint, twist, const twinstep_limits &)
  // The x, y and z of a generic joint, in A's frame.
  TWINSTEP_OPTIONAL(Joint, frame, const twinstep_quat &)
  // For a generic joint.
  TWINSTEP_OPTIONAL(Joint, axes, const JointAxes &)
  // Past this force or this torque the joint goes, with a `TWINSTEP_EVENT_JOINT_BREAK`.
  TWINSTEP_OPTIONAL(Joint, break_force, double)
  TWINSTEP_OPTIONAL(Joint, break_torque, double)
};

// One wheel: a ray that points down its body's Y, with a spring and a tyre.
class Wheel : public Builder<twinstep_wheel> {
public:
  Wheel() noexcept : Builder(twinstep_wheel_init) {}
  explicit Wheel(const twinstep_vec3 &value) : Wheel() { position(value); }

  // Required. The top of its suspension, in the body's frame.
  TWINSTEP_OPTIONAL(Wheel, position, const twinstep_vec3 &)
  // Required.
  TWINSTEP_OPTIONAL(Wheel, radius, double)
  TWINSTEP_OPTIONAL(Wheel, steers, bool)
  TWINSTEP_OPTIONAL(Wheel, driven, bool)
  TWINSTEP_OPTIONAL(Wheel, grip, double)
  TWINSTEP_OPTIONAL(Wheel, suspension_length, double)
  TWINSTEP_OPTIONAL(Wheel, stiffness, double)
  TWINSTEP_OPTIONAL(Wheel, damping, double)
};

// Puts a dynamic body on wheels. Its front is +Z.
class Vehicle : public Builder<twinstep_vehicle> {
public:
  Vehicle() noexcept : Builder(twinstep_vehicle_init) {}
  explicit Vehicle(const Array<twinstep_wheel> &value) : Vehicle() { wheels(value); }

  // Required.
  TWINSTEP_OPTIONAL(Vehicle, wheels, const Array<twinstep_wheel> &)
  TWINSTEP_OPTIONAL(Vehicle, max_engine_force, double)
  TWINSTEP_OPTIONAL(Vehicle, max_brake_force, double)
  TWINSTEP_OPTIONAL(Vehicle, max_speed, double)
  TWINSTEP_OPTIONAL(Vehicle, max_steer_degrees, double)
  // The kernel keeps this and the next.
  TWINSTEP_OPTIONAL(Vehicle, steering, double)
  TWINSTEP_OPTIONAL(Vehicle, wheel_rotations, const Array<double> &)
};

// One thing in a room or, in a tick's input, changes to it. One that was read back sets or resets every field.
class Entity : public Builder<twinstep_entity> {
public:
  Entity() noexcept : Builder(twinstep_entity_init) {}
  explicit Entity(twinstep_id value) : Entity() { id(value); }

  // May be left 0 when there is a name.
  TWINSTEP_PLAIN(Entity, id, twinstep_id)
  // The string that the id is made from, or NULL. The kernel keeps the one that the entity is created with.
  TWINSTEP_PLAIN(Entity, name, const std::string &)
  // In a patch: whether a missing entity is created, as by default, or is a correction.
  TWINSTEP_OPTIONAL(Entity, create, bool)
  // The centre of the shape. This and the next two are `transform` in JSON and in error paths.
  TWINSTEP_OPTIONAL(Entity, position, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Entity, rotation, const twinstep_quat &)
  TWINSTEP_OPTIONAL(Entity, scale, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Entity, rigid_body, const RigidBody &)
  TWINSTEP_OPTIONAL(Entity, collider, const Collider &)
  TWINSTEP_OPTIONAL(Entity, instance_set, const InstanceSet &)
  TWINSTEP_OPTIONAL(Entity, joint, const Joint &)
  // The velocity of a character or a host-moved entity.
  TWINSTEP_OPTIONAL(Entity, velocity, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Entity, character_movement, const CharacterMovement &)
  TWINSTEP_OPTIONAL(Entity, vehicle, const Vehicle &)
};

// One shape of a compound. Where it does not set a field of a collider, its collider's holds.
class Part : public Builder<twinstep_part> {
public:
  Part() noexcept : Builder(twinstep_part_init) {}
  explicit Part(const Shape &value) : Part() { shape(value); }

  // Required. Any shape but a compound.
  TWINSTEP_OPTIONAL(Part, shape, const Shape &)
  // In its entity's frame.
  TWINSTEP_OPTIONAL(Part, position, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Part, rotation, const twinstep_quat &)
  TWINSTEP_OPTIONAL(Part, size, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Part, collision, uint32_t)
  TWINSTEP_OPTIONAL(Part, layers, const std::vector<std::string> &)
  TWINSTEP_OPTIONAL(Part, collides_with, const std::vector<std::string> &)
  TWINSTEP_OPTIONAL(Part, friction, double)
  TWINSTEP_OPTIONAL(Part, restitution, double)
  TWINSTEP_OPTIONAL(Part, character_shape, uint32_t)
  TWINSTEP_OPTIONAL(Part, friction_combine, uint32_t)
  TWINSTEP_OPTIONAL(Part, restitution_combine, uint32_t)
  TWINSTEP_OPTIONAL(Part, surface_velocity, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Part, traction, double)
  TWINSTEP_OPTIONAL(Part, impact_speed, double)
};

// Drives a vehicle for one tick. Each value is clamped, and one that is not finite is a correction.
class Control : public Builder<twinstep_control> {
public:
  Control() noexcept : Builder(twinstep_control_init) {}
  explicit Control(twinstep_id value) : Control() { entity(value); }

  TWINSTEP_PLAIN(Control, entity, twinstep_id)
  // From -1, full reverse, to 1.
  TWINSTEP_PLAIN(Control, throttle, double)
  // From -1, full left, to 1, full right.
  TWINSTEP_PLAIN(Control, steer, double)
  // From 0 to 1.
  TWINSTEP_PLAIN(Control, brake, double)
};

// Where the library gets its memory. Any thread may call the functions, several at once, and as late as its own exit.
// They must neither throw nor call the library.
class Allocator : public Builder<twinstep_allocator> {
public:
  Allocator() noexcept : Builder(twinstep_allocator_init) {}

  TWINSTEP_PLAIN(Allocator, allocate, twinstep_allocate_fn)
  TWINSTEP_PLAIN(Allocator, deallocate, twinstep_deallocate_fn)
  // Passed to both.
  TWINSTEP_PLAIN(Allocator, context, void *)
};

// What a player asks for in one step.
class Intent : public Builder<twinstep_intent> {
public:
  Intent() noexcept : Builder(twinstep_intent_init) {}

  // With `move_z`, the direction to walk in. Its length counts only with `analog_move`.
  TWINSTEP_PLAIN(Intent, move_x, double)
  TWINSTEP_PLAIN(Intent, move_z, double)
  // Jumps, if the character is on a floor.
  TWINSTEP_PLAIN(Intent, lift, bool)
  // An upward acceleration against gravity.
  TWINSTEP_PLAIN(Intent, buoyancy, double)
  // A vertical speed in gravity's place, as on a ladder. Never take it from a client.
  TWINSTEP_OPTIONAL(Intent, climb, double)
  // Is added to the velocity, as by a dash or a blast. Never take it from a client.
  TWINSTEP_OPTIONAL(Intent, add_velocity, const twinstep_vec3 &)
  // Goes at the character's `sprint_speed`.
  TWINSTEP_PLAIN(Intent, sprint, bool)
  // Crouches, if the character has a `crouch_half_height`.
  TWINSTEP_PLAIN(Intent, crouch, bool)
};

// A character's tuning, size and layers, all filled in. Its defaults are not zero, so it needs its init function.
class MovementParams : public Builder<twinstep_movement_params> {
public:
  MovementParams() noexcept : Builder(twinstep_movement_params_init) {}

  TWINSTEP_PLAIN(MovementParams, max_speed, double)
  TWINSTEP_PLAIN(MovementParams, acceleration, double)
  TWINSTEP_PLAIN(MovementParams, gravity, double)
  TWINSTEP_PLAIN(MovementParams, jump_speed, double)
  TWINSTEP_PLAIN(MovementParams, radius, double)
  TWINSTEP_PLAIN(MovementParams, half_height, double)
  TWINSTEP_PLAIN(MovementParams, max_slope_degrees, double)
  TWINSTEP_PLAIN(MovementParams, floor_probe_distance, double)
  TWINSTEP_PLAIN(MovementParams, step_height, double)
  TWINSTEP_PLAIN(MovementParams, block_steep_slopes, bool)
  TWINSTEP_PLAIN(MovementParams, stick_to_ground, bool)
  TWINSTEP_PLAIN(MovementParams, keep_air_momentum, bool)
  TWINSTEP_PLAIN(MovementParams, ride_platforms, bool)
  TWINSTEP_PLAIN(MovementParams, blocked_by_characters, bool)
  TWINSTEP_PLAIN(MovementParams, step_without_intent, bool)
  // An empty list means all.
  TWINSTEP_PLAIN(MovementParams, layers, const std::vector<std::string> &)
  // An empty list means all.
  TWINSTEP_PLAIN(MovementParams, collides_with, const std::vector<std::string> &)
  // A `TWINSTEP_MOVEMENT_SHAPE_` value; a box by default.
  TWINSTEP_OPTIONAL(MovementParams, shape, uint32_t)
  TWINSTEP_OPTIONAL(MovementParams, analog_move, bool)
  TWINSTEP_OPTIONAL(MovementParams, sprint_speed, double)
  // When absent it cannot crouch.
  TWINSTEP_OPTIONAL(MovementParams, crouch_half_height, double)
  TWINSTEP_OPTIONAL(MovementParams, crouch_speed, double)
  // When absent, no input stops it at once.
  TWINSTEP_OPTIONAL(MovementParams, deceleration, double)
  TWINSTEP_OPTIONAL(MovementParams, air_acceleration, double)
  TWINSTEP_OPTIONAL(MovementParams, coyote_seconds, double)
  TWINSTEP_OPTIONAL(MovementParams, inherit_platform_velocity, bool)
  TWINSTEP_OPTIONAL(MovementParams, report_ground, bool)
  // With it, dynamic bodies and other such characters act on it, and it acts on them.
  TWINSTEP_OPTIONAL(MovementParams, mass, double)
  TWINSTEP_OPTIONAL(MovementParams, max_push_force, double)
};

// Acts on one body, in the order teleport, reset, launch, then impulses and forces.
class Command : public Builder<twinstep_command> {
public:
  Command() noexcept : Builder(twinstep_command_init) {}
  explicit Command(twinstep_id value) : Command() { entity(value); }

  TWINSTEP_PLAIN(Command, entity, twinstep_id)
  // Acts for this tick only.
  TWINSTEP_OPTIONAL(Command, force, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Command, impulse, const twinstep_vec3 &)
  // Acts for this tick only.
  TWINSTEP_OPTIONAL(Command, torque, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Command, torque_impulse, const twinstep_vec3 &)
  // The world point at which this command's force and impulse act.
  TWINSTEP_OPTIONAL(Command, apply_at_point, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Command, teleport_position, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(Command, teleport_rotation, const twinstep_quat &)
  // Zeroes the velocities and the forces so far.
  TWINSTEP_PLAIN(Command, reset, bool)
  // Sets the velocity of the body or, with an effect, of the character.
  TWINSTEP_OPTIONAL(Command, launch, const twinstep_vec3 &)
};

// All that a character carries from one step to the next.
class PlayerState : public Builder<twinstep_player_state> {
public:
  PlayerState() noexcept : Builder(twinstep_player_state_init) {}

  // The centre of the character.
  TWINSTEP_PLAIN(PlayerState, position, const twinstep_vec3 &)
  TWINSTEP_PLAIN(PlayerState, velocity, const twinstep_vec3 &)
  TWINSTEP_PLAIN(PlayerState, on_floor, bool)
  // Is read only with `crouch_half_height`.
  TWINSTEP_PLAIN(PlayerState, crouched, bool)
  // How much of its `coyote_seconds` is used up. Is read only with those.
  TWINSTEP_PLAIN(PlayerState, air_seconds, double)
  // Is never read.
  TWINSTEP_PLAIN(PlayerState, ground, const twinstep_ground &)
};

// What a query may find. It looks at the newest tick, committed or not, and changes nothing.
class Filter : public Builder<twinstep_filter> {
public:
  Filter() noexcept : Builder(twinstep_filter_init) {}

  // An empty list means all.
  TWINSTEP_PLAIN(Filter, layers, const std::vector<std::string> &)
  TWINSTEP_ARRAY(Filter, exclude, const Array<twinstep_id> &, exclude_count)
  TWINSTEP_PLAIN(Filter, include_triggers, bool)
  // Rewinds to a committed tick or, when fractional, to between two.
  TWINSTEP_OPTIONAL(Filter, at_tick, double)
  // Unlike `layers`, it skips the colliders that name no layer.
  TWINSTEP_PLAIN(Filter, only_layers, const std::vector<std::string> &)
};

class Ray : public Builder<twinstep_ray> {
public:
  Ray() noexcept : Builder(twinstep_ray_init) {}

  TWINSTEP_PLAIN(Ray, origin, const twinstep_vec3 &)
  // Of any length but zero.
  TWINSTEP_PLAIN(Ray, direction, const twinstep_vec3 &)
  // Unlimited by default.
  TWINSTEP_OPTIONAL(Ray, max_distance, double)
};

// A box, a sphere or a capsule at a place in the world.
class QueryShape : public Builder<twinstep_query_shape> {
public:
  QueryShape() noexcept : Builder(twinstep_query_shape_init) {}
  explicit QueryShape(const Shape &value) : QueryShape() { shape(value); }

  TWINSTEP_PLAIN(QueryShape, shape, const Shape &)
  // The full extents of a shape that gives none of its own.
  TWINSTEP_OPTIONAL(QueryShape, size, const twinstep_vec3 &)
  TWINSTEP_PLAIN(QueryShape, position, const twinstep_vec3 &)
  TWINSTEP_OPTIONAL(QueryShape, rotation, const twinstep_quat &)
};

#undef TWINSTEP_SETTER
#undef TWINSTEP_PLAIN
#undef TWINSTEP_ARRAY
#undef TWINSTEP_OPTIONAL

} // namespace twinstep

#endif
