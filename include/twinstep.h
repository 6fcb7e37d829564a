// Twinstep: deterministic physics for server-authoritative multiplayer games. MIT OR Apache-2.0.
//
// Units are metres, seconds, kilograms and radians. Y is up, and the axes are right-handed. Fields mean what they do
// in JSON and TypeScript, where their names are in camel case, as they are in error paths. These rules hold for every
// call:
//
// Status    It returns TWINSTEP_OK or an error code, and twinstep_last_error says why. A call that fails writes
//           nothing through its pointers. One that refuses its input changes nothing. The compiler warns of a status
//           that is dropped, but for that of twinstep_free.
// Pointers  NULL is refused, unless the call lists the argument as optional or it is an array with a count of 0. The
//           library copies what it needs, and keeps none of your pointers. Text is UTF-8.
// Lifetime  Whatever comes back through a pointer to a pointer is yours, be it a handle or a result. It and all that
//           it points to stay valid, whatever else is called or freed, until you pass it to twinstep_free.
// Structs   One that starts with struct_size may get more fields in later releases, which go on accepting today's.
//           Make it with TWINSTEP_STRUCT or its init function, or zero it and set struct_size yourself. One inside a
//           result can be passed back in as it is; to edit a copy, first set the copy's struct_size.
// Fields    A twinstep_field_ struct holds a value that may be absent, as it is when zero. Give it one with
//           TWINSTEP_VALUE or TWINSTEP_ASSIGN: a value that is written without its op is ignored.
// Threads   Any thread may make any call. Different kernels run in parallel, and may share inputs and snapshots.
//           So do the calls that take one kernel as const, such as queries; any other call on it waits for them, and
//           they for it. Calls on one feed, predictor or replay take turns.
// Floats    On x86-64 and AArch64 a call works in the default floating-point mode, and then restores yours.

#ifndef TWINSTEP_H
#define TWINSTEP_H

// Generated from src/ffi by `npm run regenerate`. Do not edit.

#include <stddef.h>
#include <stdint.h>

// The release of this header. twinstep_version gives that of the library.
#define TWINSTEP_VERSION_MAJOR 0
#define TWINSTEP_VERSION_MINOR 1
#define TWINSTEP_VERSION_PATCH 0
#define TWINSTEP_VERSION (TWINSTEP_VERSION_MAJOR * 1000000 + TWINSTEP_VERSION_MINOR * 1000 + TWINSTEP_VERSION_PATCH)

// Marks each function that the library exports. On Windows, TWINSTEP_SHARED says that they come from the DLL.
#ifndef TWINSTEP_API
#  if defined(_WIN32) && defined(TWINSTEP_SHARED)
#    define TWINSTEP_API __declspec(dllimport)
#  elif defined(__GNUC__) && !defined(_WIN32)
#    define TWINSTEP_API __attribute__((visibility("default")))
#  else
#    define TWINSTEP_API
#  endif
#endif

// Marks a status that must be used. Define it as nothing to go without the warning.
#ifndef TWINSTEP_NODISCARD
#  if (defined(__cplusplus) && __cplusplus >= 201703L) || (defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#    define TWINSTEP_NODISCARD [[nodiscard]]
#  elif defined(__GNUC__) || defined(__clang__)
#    define TWINSTEP_NODISCARD __attribute__((warn_unused_result))
#  elif defined(_Check_return_)
#    define TWINSTEP_NODISCARD _Check_return_
#  else
#    define TWINSTEP_NODISCARD
#  endif
#endif

// A field that has this value, in an initializer: .mass = TWINSTEP_VALUE(30), .position = TWINSTEP_VALUE({0, 5, 0}).
#define TWINSTEP_VALUE(...) {TWINSTEP_SET, __VA_ARGS__}

// Gives a field a value, in a statement: TWINSTEP_ASSIGN(entity.position, {0, 5, 0}).
#ifdef __cplusplus
#  define TWINSTEP_ASSIGN(field, ...) ((field) = TWINSTEP_VALUE(__VA_ARGS__))
#else
#  define TWINSTEP_ASSIGN(field, ...) ((field) = (__typeof__(field))TWINSTEP_VALUE(__VA_ARGS__))
#endif

// A struct with its size set and these fields, and zero in the rest: TWINSTEP_STRUCT(twinstep_entity, .id = 2). It
// lasts to the end of the enclosing block. C++ has the builders of twinstep.hpp in its place.
#ifndef __cplusplus
#  define TWINSTEP_STRUCT(type, ...) ((type){.struct_size = sizeof(type), __VA_ARGS__})
#endif

// A pointer to item `index` of the twinstep_list that `list` points to, whose items are of `type`.
#define TWINSTEP_AT(type, list, index) \
  ((const type *)(const void *)((const char *)(list)->items + (index) * (list)->stride))

// The version of the ABI, which the shared library's name carries. Releases that share it only add to the header.
#define TWINSTEP_ABI_VERSION 1

// The call succeeded.
#define TWINSTEP_OK 0

// A value is null, out of range, or contradicts another.
#define TWINSTEP_ERROR_INVALID_ARGUMENT 1

// There is more of something than a budget or a limit allows.
#define TWINSTEP_ERROR_BUDGET_EXCEEDED 2

// A force, torque, impulse or launch is past its ceiling.
#define TWINSTEP_ERROR_MAGNITUDE_EXCEEDED 3

// The request is well formed, but this release does not do it.
#define TWINSTEP_ERROR_UNSUPPORTED 4

// The call does not fit the prepare, commit, abort sequence.
#define TWINSTEP_ERROR_TICK_ORDER 5

// A query asked for a tick that the history does not hold.
#define TWINSTEP_ERROR_TICK_NOT_RETAINED 6

// The config names a backend that is not installed.
#define TWINSTEP_ERROR_UNKNOWN_BACKEND 7

// The backend produced something impossible. The tick was aborted.
#define TWINSTEP_ERROR_BACKEND_OUTPUT_INVALID 8

// Stored bytes are damaged or cut short.
#define TWINSTEP_ERROR_CORRUPT_DATA 9

// TypeScript's code for a released object. C cannot detect that, and never returns it.
#define TWINSTEP_ERROR_DISPOSED 10

// A fault inside the library. A pending tick was aborted, and the committed state is whole. Only a fault inside a commit
// loses the kernel: every later call but `twinstep_free` then gives this status.
#define TWINSTEP_ERROR_INTERNAL 11

// Nobody moves the body; a new pose teleports it.
#define TWINSTEP_BODY_STATIC 1

// The host moves the body: it travels to each new pose over the tick.
#define TWINSTEP_BODY_KINEMATIC 2

// The solver moves the body.
#define TWINSTEP_BODY_DYNAMIC 3

// The collider blocks, and reports contacts.
#define TWINSTEP_COLLISION_SOLID 1

// The collider blocks nothing, and reports what enters and leaves it.
#define TWINSTEP_COLLISION_TRIGGER 2

// The collider takes no part.
#define TWINSTEP_COLLISION_NONE 3

// Characters sweep an axis-aligned box in place of a rotated or round shape.
#define TWINSTEP_CHARACTER_SHAPE_BOUNDS 1

// Characters sweep the shape itself, as triangles.
#define TWINSTEP_CHARACTER_SHAPE_EXACT 2

// The controller sweeps a box on the world's axes.
#define TWINSTEP_MOVEMENT_SHAPE_BOX 1

// The controller sweeps an upright capsule, which meets each solid's true shape.
#define TWINSTEP_MOVEMENT_SHAPE_CAPSULE 2

// Instances fill the cells of a grid.
#define TWINSTEP_LAYOUT_GRID 1

// Each instance has its own transform.
#define TWINSTEP_LAYOUT_FREE 2

// The bodies move as one.
#define TWINSTEP_JOINT_FIXED 1

// The bodies turn about the axis.
#define TWINSTEP_JOINT_REVOLUTE 2

// The bodies slide along the axis.
#define TWINSTEP_JOINT_PRISMATIC 3

// The bodies turn freely about the anchors.
#define TWINSTEP_JOINT_SPHERICAL 4

// A spring pulls the anchors to its rest length.
#define TWINSTEP_JOINT_SPRING 5

// The anchors stay within a distance.
#define TWINSTEP_JOINT_ROPE 6

// The second body swings within a cone about the axis, and twists about it.
#define TWINSTEP_JOINT_CONE 7

// The bodies do what `axes` frees, and nothing else.
#define TWINSTEP_JOINT_GENERIC 8

// A pair's coefficient is the mean of its two. Of two rules, the greater value holds.
#define TWINSTEP_COMBINE_AVERAGE 1

// It is the smaller.
#define TWINSTEP_COMBINE_MIN 2

// It is the product.
#define TWINSTEP_COMBINE_MULTIPLY 3

// It is the larger.
#define TWINSTEP_COMBINE_MAX 4

// The inertia is the same number as the mass, about every axis.
#define TWINSTEP_INERTIA_MASS 1

// The inertia is that of the mass spread evenly through the solid.
#define TWINSTEP_INERTIA_SHAPE 2

// The inertia is given as `moments`. It is for a body, and not for a room.
#define TWINSTEP_INERTIA_MOMENTS 3

// Only raycasts may rewind.
#define TWINSTEP_HISTORY_RAYCAST 1

// Shapecasts and overlaps may rewind too.
#define TWINSTEP_HISTORY_ALL 2

// Locks the x axis. Locks combine with `|`.
#define TWINSTEP_LOCK_X 1

// Locks the y axis.
#define TWINSTEP_LOCK_Y 2

// Locks the z axis.
#define TWINSTEP_LOCK_Z 4

// Locks every axis.
#define TWINSTEP_LOCK_ALL 7

// The field is absent: a patch leaves it as it is, and anything else takes the default.
#define TWINSTEP_KEEP 0

// The field has its `value`. A patch merges a component, and replaces anything else whole.
#define TWINSTEP_SET 1

// The field goes back to its default, or the component is removed.
#define TWINSTEP_RESET 2

// Two solids began to touch.
#define TWINSTEP_EVENT_CONTACT_START 1

// Two solids stopped touching.
#define TWINSTEP_EVENT_CONTACT_END 2

// `b` entered the trigger `a`.
#define TWINSTEP_EVENT_TRIGGER_ENTER 3

// `b` left the trigger `a`.
#define TWINSTEP_EVENT_TRIGGER_EXIT 4

// The joint of `a` broke, and is gone. `b` was its `body_b`.
#define TWINSTEP_EVENT_JOINT_BREAK 5

// A launch set the velocity of a character or another mover.
#define TWINSTEP_EFFECT_CHARACTER_LAUNCHED 1

// A box, with `half_extents`.
#define TWINSTEP_SHAPE_BOX 1

// A ball, with `radius`.
#define TWINSTEP_SHAPE_SPHERE 2

// A cylinder standing on Y, with `radius` and `half_height`.
#define TWINSTEP_SHAPE_DISC 3

// A capsule standing on Y, with `radius` and `half_height`, which ends where either cap begins.
#define TWINSTEP_SHAPE_CAPSULE 4

// Two-sided triangles, with `vertices` and perhaps `indices`. For static bodies, and with `moving` for
// kinematic ones too.
#define TWINSTEP_SHAPE_MESH 5

// The convex hull of `vertices`.
#define TWINSTEP_SHAPE_CONVEX 6

// Several `parts` that move as one.
#define TWINSTEP_SHAPE_COMPOUND 7

// Terrain, with `rows`, `columns`, `spacing`, `heights` and perhaps `holes`. For static bodies only.
#define TWINSTEP_SHAPE_HEIGHTFIELD 8

// Loads exactly where that can be done, and else from the scene.
#define TWINSTEP_LOAD_BEST 1

// Refuses a save from another simulation version.
#define TWINSTEP_LOAD_EXACT 2

// Skips the solver's state. Use it for a save that you do not trust.
#define TWINSTEP_LOAD_SCENE 3

// What a server sends so that its clients can predict the whole room.
typedef struct twinstep_feed twinstep_feed;

// Everything that changes a world in one tick. It applies in the order config, remove, set, commands, intents, and
// its values are checked when the tick is prepared. Any number of kernels and ticks may use one.
typedef struct twinstep_input twinstep_input;

// One room's physics.
typedef struct twinstep_kernel twinstep_kernel;

// The character controller of a client: it steps ahead of the server, and replays when the server disagrees.
typedef struct twinstep_predictor twinstep_predictor;

// A stored state, to which a log of ticks is being applied.
typedef struct twinstep_recovery twinstep_recovery;

// A recording that is being played.
typedef struct twinstep_replay twinstep_replay;

// A client's prediction of a whole room.
typedef struct twinstep_room_predictor twinstep_room_predictor;

// The solids that characters collide with. It never changes, so threads use one at the same time without waiting.
typedef struct twinstep_snapshot twinstep_snapshot;

// What every call returns: `TWINSTEP_OK`, or one of the `TWINSTEP_ERROR_` codes. Later releases may add codes.
typedef int32_t twinstep_status;

// What a field says: `TWINSTEP_KEEP`, `TWINSTEP_SET` or `TWINSTEP_RESET`.
typedef uint32_t twinstep_op;

typedef struct {
  twinstep_op op;
  uint32_t value;
} twinstep_field_u32;

typedef struct {
  twinstep_op op;
  double value;
} twinstep_field_f64;

// A point or a direction.
typedef struct {
  double x;
  double y;
  double z;
} twinstep_vec3;

typedef struct {
  twinstep_op op;
  twinstep_vec3 value;
} twinstep_field_vec3;

// False when 0, else true.
typedef uint8_t twinstep_bool;

typedef struct {
  twinstep_op op;
  twinstep_bool value;
} twinstep_field_bool;

// How hard a body is to turn. This struct never grows.
typedef struct {
  // A `TWINSTEP_INERTIA_` value.
  uint32_t kind;
  // The principal moments, for `TWINSTEP_INERTIA_MOMENTS`.
  twinstep_vec3 moments;
} twinstep_inertia;

typedef struct {
  twinstep_op op;
  twinstep_inertia value;
} twinstep_field_inertia;

// A rotation; none is {0, 0, 0, 1}. It is normalised on entry.
typedef struct {
  double x;
  double y;
  double z;
  double w;
} twinstep_quat;

typedef struct {
  twinstep_op op;
  twinstep_quat value;
} twinstep_field_quat;

// Makes an entity a body of the rigid lane.
typedef struct {
  size_t struct_size;
  // A `TWINSTEP_BODY_` value; dynamic by default.
  twinstep_field_u32 body_type;
  twinstep_field_f64 mass;
  twinstep_field_f64 gravity_scale;
  twinstep_field_f64 linear_damping;
  twinstep_field_f64 angular_damping;
  // `TWINSTEP_LOCK_` bits.
  twinstep_field_u32 lock_translations;
  // `TWINSTEP_LOCK_` bits.
  twinstep_field_u32 lock_rotations;
  twinstep_field_vec3 linear_velocity;
  twinstep_field_vec3 angular_velocity;
  // By default, true for a dynamic body alone.
  twinstep_field_bool ccd_enabled;
  // The room's by default.
  twinstep_field_inertia inertia;
  // The axes of principal moments that are given, in the body's frame.
  twinstep_field_quat inertia_rotation;
  // In the body's frame. By default, the solid's centroid where the inertia is the shape's, and else the origin.
  twinstep_field_vec3 center_of_mass;
} twinstep_rigid_body;

// Geometry, in its entity's frame. With nothing but a type, it takes its extents from the `size` beside it.
typedef struct {
  size_t struct_size;
  // A `TWINSTEP_SHAPE_` value.
  uint32_t type;
  twinstep_field_vec3 half_extents;
  twinstep_field_f64 radius;
  twinstep_field_f64 half_height;
  const twinstep_vec3 *vertices;
  size_t vertex_count;
  // Three for each triangle. With none, every three vertices are a triangle.
  const uint32_t *indices;
  size_t index_count;
  // An array of `twinstep_part`, each as long as its `struct_size` says.
  const void *parts;
  size_t part_count;
  // How many samples there are along z, and along x.
  uint32_t rows;
  uint32_t columns;
  double spacing;
  // Row by row.
  const double *heights;
  size_t height_count;
  // The row and the column of each cell to leave out. The count is of numbers, two for each cell.
  const uint32_t *holes;
  size_t hole_count;
  twinstep_bool moving;
} twinstep_shape;

typedef struct {
  twinstep_op op;
  const twinstep_shape *value;
} twinstep_field_shape;

// Layer names.
typedef struct {
  const char *const *items;
  size_t count;
} twinstep_names;

typedef struct {
  twinstep_op op;
  twinstep_names value;
} twinstep_field_names;

// An entity's geometry and material.
typedef struct {
  size_t struct_size;
  // Required.
  twinstep_field_shape shape;
  // The full extents of a shape that gives none of its own.
  twinstep_field_vec3 size;
  // A `TWINSTEP_COLLISION_` value; solid by default.
  twinstep_field_u32 collision;
  // An empty list means all.
  twinstep_field_names layers;
  // `layers` by default.
  twinstep_field_names collides_with;
  twinstep_field_f64 friction;
  twinstep_field_f64 restitution;
  // A `TWINSTEP_CHARACTER_SHAPE_` value; bounds by default.
  twinstep_field_u32 character_shape;
  // A `TWINSTEP_COMBINE_` value; the average by default.
  twinstep_field_u32 friction_combine;
  // A `TWINSTEP_COMBINE_` value; the average by default.
  twinstep_field_u32 restitution_combine;
  // Makes it a belt. In its own frame.
  twinstep_field_vec3 surface_velocity;
  // Multiplies the acceleration of a character that stands on it.
  twinstep_field_f64 traction;
  // Reports each blow on it at this closing speed or more.
  twinstep_field_f64 impact_speed;
} twinstep_collider;

typedef struct {
  twinstep_op op;
  uint64_t value;
} twinstep_field_u64;

// Makes an entity a mover and, with `enable_kcc`, a character that the controller steps.
typedef struct {
  size_t struct_size;
  twinstep_field_bool enable_kcc;
  twinstep_field_f64 max_speed;
  twinstep_field_f64 acceleration;
  // Downwards. At the default of 0 the character does not fall.
  twinstep_field_f64 gravity;
  twinstep_field_f64 jump_speed;
  // From the collider by default.
  twinstep_field_f64 radius;
  // From the collider by default.
  twinstep_field_f64 half_height;
  twinstep_field_f64 max_slope_degrees;
  twinstep_field_f64 floor_probe_distance;
  // State, which the kernel writes.
  twinstep_field_bool on_floor;
  twinstep_field_f64 step_height;
  twinstep_field_bool block_steep_slopes;
  twinstep_field_bool stick_to_ground;
  twinstep_field_bool keep_air_momentum;
  twinstep_field_bool ride_platforms;
  twinstep_field_bool blocked_by_characters;
  twinstep_field_bool step_without_intent;
  // When set, the kernel skips intents whose sequence is not above it, and raises it as it applies them.
  twinstep_field_u64 last_sequence;
  // A `TWINSTEP_MOVEMENT_SHAPE_` value; a box by default.
  twinstep_field_u32 shape;
  twinstep_field_bool analog_move;
  twinstep_field_f64 sprint_speed;
  // When absent it cannot crouch.
  twinstep_field_f64 crouch_half_height;
  twinstep_field_f64 crouch_speed;
  // When absent, no input stops it at once.
  twinstep_field_f64 deceleration;
  twinstep_field_f64 air_acceleration;
  twinstep_field_f64 coyote_seconds;
  twinstep_field_bool inherit_platform_velocity;
  twinstep_field_bool report_ground;
  // With it, dynamic bodies and other such characters act on it, and it acts on them.
  twinstep_field_f64 mass;
  twinstep_field_f64 max_push_force;
  // State, which the kernel writes.
  twinstep_field_bool crouched;
  // State, which the kernel writes.
  twinstep_field_f64 air_seconds;
} twinstep_character_movement;

typedef struct {
  twinstep_op op;
  const char *value;
} twinstep_field_text;

// A room's settings, or changes to them. A change to any field up to `stabilization_iterations`, or to
// `inertia`, restarts the epoch.
typedef struct {
  size_t struct_size;
  // The backend's id; "rapier" by default.
  twinstep_field_text backend;
  twinstep_field_f64 tick_rate_hz;
  twinstep_field_vec3 gravity;
  twinstep_field_f64 max_substep_dt_seconds;
  twinstep_field_u32 max_ccd_substeps;
  twinstep_field_u32 solver_iterations;
  twinstep_field_u32 pgs_iterations;
  twinstep_field_u32 stabilization_iterations;
  twinstep_field_u32 max_rigid_bodies;
  twinstep_field_u32 max_colliders;
  // The most commands in one tick.
  twinstep_field_u32 max_active_forces;
  // One second's worth by default.
  twinstep_field_u32 history_ticks;
  // A `TWINSTEP_HISTORY_` value; raycasts by default.
  twinstep_field_u32 history_queries;
  // Makes an abort leave no trace, at the price of a copy each tick.
  twinstep_field_bool exact_abort;
  // For the bodies that name none: `TWINSTEP_INERTIA_MASS`, the default, or `TWINSTEP_INERTIA_SHAPE`.
  twinstep_field_u32 inertia;
  // The most triangles in the solids that characters meet; 50,000 by default.
  twinstep_field_u32 max_snapshot_triangles;
} twinstep_config;

// An entity's id: a number below 2^53, or what `twinstep_id_from_name` makes of a string.
typedef uint64_t twinstep_id;

typedef struct {
  twinstep_op op;
  const twinstep_rigid_body *value;
} twinstep_field_rigid_body;

typedef struct {
  twinstep_op op;
  const twinstep_collider *value;
} twinstep_field_collider;

// A grid cell. It spans from x to x + 1 cell sizes, and so on, in its entity's frame.
typedef struct {
  int32_t x;
  int32_t y;
  int32_t z;
} twinstep_cell;

typedef struct {
  const twinstep_cell *items;
  size_t count;
} twinstep_cells;

typedef struct {
  twinstep_op op;
  twinstep_cells value;
} twinstep_field_cells;

// One copy in a free instance set, in its entity's frame. Every field counts, so a scale of 0 is refused.
typedef struct {
  twinstep_vec3 position;
  twinstep_quat rotation;
  twinstep_vec3 scale;
} twinstep_instance;

typedef struct {
  const twinstep_instance *items;
  size_t count;
} twinstep_instances;

typedef struct {
  twinstep_op op;
  twinstep_instances value;
} twinstep_field_instances;

typedef struct {
  const uint32_t *items;
  size_t count;
} twinstep_indices;

// Many copies of one shape as a single static collider. `cells` or `instances` applies first, then what is removed,
// then what is added.
typedef struct {
  size_t struct_size;
  // A `TWINSTEP_LAYOUT_` value. Required.
  twinstep_field_u32 layout;
  // Required for a grid.
  twinstep_field_vec3 cell_size;
  // All of a grid's cells.
  twinstep_field_cells cells;
  // Cells to empty, at a cost that follows the edit and not the grid.
  twinstep_cells remove_cells;
  // Cells to fill, likewise.
  twinstep_cells add_cells;
  // All of a free set's copies of the collider's shape.
  twinstep_field_instances instances;
  // The indices of instances to remove. The others keep their order.
  twinstep_indices remove_instances;
  // Instances to put at the end of the list.
  twinstep_instances add_instances;
} twinstep_instance_set;

typedef struct {
  twinstep_op op;
  const twinstep_instance_set *value;
} twinstep_field_instance_set;

typedef struct {
  twinstep_op op;
  twinstep_id value;
} twinstep_field_id;

// The range of a turn, in radians, or of a slide, in metres.
typedef struct {
  double min;
  double max;
} twinstep_limits;

typedef struct {
  twinstep_op op;
  twinstep_limits value;
} twinstep_field_limits;

// What drives a turn or a slide.
typedef struct {
  size_t struct_size;
  twinstep_field_f64 target_velocity;
  twinstep_field_f64 target_position;
  twinstep_field_f64 stiffness;
  twinstep_field_f64 damping;
  twinstep_field_f64 max_force;
} twinstep_motor;

typedef struct {
  twinstep_op op;
  const twinstep_motor *value;
} twinstep_field_motor;

// An axis of a generic joint that is not locked. With neither field it is free.
typedef struct {
  size_t struct_size;
  twinstep_field_limits limits;
  twinstep_field_motor motor;
} twinstep_joint_axis;

typedef struct {
  twinstep_op op;
  const twinstep_joint_axis *value;
} twinstep_field_joint_axis;

// The slides and turns that a generic joint allows. One that is not set is locked.
typedef struct {
  size_t struct_size;
  twinstep_field_joint_axis x;
  twinstep_field_joint_axis y;
  twinstep_field_joint_axis z;
  twinstep_field_joint_axis turn_x;
  twinstep_field_joint_axis turn_y;
  twinstep_field_joint_axis turn_z;
} twinstep_joint_axes;

typedef struct {
  twinstep_op op;
  const twinstep_joint_axes *value;
} twinstep_field_joint_axes;

// Joins two bodies.
typedef struct {
  size_t struct_size;
  // A `TWINSTEP_JOINT_` value. Required.
  twinstep_field_u32 joint_type;
  // This entity by default.
  twinstep_field_id body_a;
  // Required.
  twinstep_field_id body_b;
  // In A's frame.
  twinstep_field_vec3 anchor_a;
  // In B's frame.
  twinstep_field_vec3 anchor_b;
  // In A's frame.
  twinstep_field_vec3 axis;
  twinstep_field_limits limits;
  twinstep_field_motor motor;
  // For a spring.
  twinstep_field_f64 rest_length;
  // For a spring.
  twinstep_field_f64 stiffness;
  // For a spring.
  twinstep_field_f64 damping;
  // Required for a rope.
  twinstep_field_f64 max_distance;
  // B relative to A at angle 0. By default, what the kernel finds as the joint takes hold.
  twinstep_field_quat rest_rotation;
  twinstep_field_bool contacts_enabled;
  // Required for a cone: how far B may lean away from the axis, in radians.
  twinstep_field_f64 swing_angle;
  // For a cone; free by default.
  twinstep_field_limits twist;
  // The x, y and z of a generic joint, in A's frame.
  twinstep_field_quat frame;
  // For a generic joint.
  twinstep_field_joint_axes axes;
  // Past this force or this torque the joint goes, with a `TWINSTEP_EVENT_JOINT_BREAK`.
  twinstep_field_f64 break_force;
  twinstep_field_f64 break_torque;
} twinstep_joint;

typedef struct {
  twinstep_op op;
  const twinstep_joint *value;
} twinstep_field_joint;

typedef struct {
  twinstep_op op;
  const twinstep_character_movement *value;
} twinstep_field_character_movement;

// One wheel: a ray that points down its body's Y, with a spring and a tyre.
typedef struct {
  size_t struct_size;
  // Required. The top of its suspension, in the body's frame.
  twinstep_field_vec3 position;
  // Required.
  twinstep_field_f64 radius;
  twinstep_field_bool steers;
  twinstep_field_bool driven;
  twinstep_field_f64 grip;
  twinstep_field_f64 suspension_length;
  twinstep_field_f64 stiffness;
  twinstep_field_f64 damping;
} twinstep_wheel;

// An array of wheels.
typedef struct {
  // In a result, step from one to the next by `stride`, since a later release may have made them longer.
  const twinstep_wheel *items;
  size_t count;
  // Set in results, so that `TWINSTEP_AT` works. It is not read.
  size_t stride;
} twinstep_wheels;

typedef struct {
  twinstep_op op;
  twinstep_wheels value;
} twinstep_field_wheels;

// One number for each wheel.
typedef struct {
  const double *items;
  size_t count;
} twinstep_numbers;

typedef struct {
  twinstep_op op;
  twinstep_numbers value;
} twinstep_field_numbers;

// Puts a dynamic body on wheels. Its front is +Z.
typedef struct {
  size_t struct_size;
  // Required.
  twinstep_field_wheels wheels;
  twinstep_field_f64 max_engine_force;
  twinstep_field_f64 max_brake_force;
  twinstep_field_f64 max_speed;
  twinstep_field_f64 max_steer_degrees;
  // The kernel keeps this and the next.
  twinstep_field_f64 steering;
  twinstep_field_numbers wheel_rotations;
} twinstep_vehicle;

typedef struct {
  twinstep_op op;
  const twinstep_vehicle *value;
} twinstep_field_vehicle;

// One thing in a room or, in a tick's input, changes to it. One that was read back sets or resets every field.
typedef struct {
  size_t struct_size;
  // May be left 0 when there is a name.
  twinstep_id id;
  // The string that the id is made from, or NULL. The kernel keeps the one that the entity is created with.
  const char *name;
  // In a patch: whether a missing entity is created, as by default, or is a correction.
  twinstep_field_bool create;
  // The centre of the shape. This and the next two are `transform` in JSON and in error paths.
  twinstep_field_vec3 position;
  twinstep_field_quat rotation;
  twinstep_field_vec3 scale;
  twinstep_field_rigid_body rigid_body;
  twinstep_field_collider collider;
  twinstep_field_instance_set instance_set;
  twinstep_field_joint joint;
  // The velocity of a character or a host-moved entity.
  twinstep_field_vec3 velocity;
  twinstep_field_character_movement character_movement;
  twinstep_field_vehicle vehicle;
} twinstep_entity;

// A blake3 hash.
typedef struct {
  // 64 hex digits and a zero.
  char hex[65];
} twinstep_hash;

// Stored bytes or JSON text, as a result.
typedef struct {
  // A zero follows the last byte, so that text is a C string too.
  const char *data;
  size_t size;
} twinstep_bytes;

// One shape of a compound. Where it does not set a field of a collider, its collider's holds.
typedef struct {
  size_t struct_size;
  // Required. Any shape but a compound.
  twinstep_field_shape shape;
  // In its entity's frame.
  twinstep_field_vec3 position;
  twinstep_field_quat rotation;
  twinstep_field_vec3 size;
  twinstep_field_u32 collision;
  twinstep_field_names layers;
  twinstep_field_names collides_with;
  twinstep_field_f64 friction;
  twinstep_field_f64 restitution;
  twinstep_field_u32 character_shape;
  twinstep_field_u32 friction_combine;
  twinstep_field_u32 restitution_combine;
  twinstep_field_vec3 surface_velocity;
  twinstep_field_f64 traction;
  twinstep_field_f64 impact_speed;
} twinstep_part;

// Drives a vehicle for one tick. Each value is clamped, and one that is not finite is a correction.
typedef struct {
  size_t struct_size;
  twinstep_id entity;
  // From -1, full reverse, to 1.
  double throttle;
  // From -1, full left, to 1, full right.
  double steer;
  // From 0 to 1.
  double brake;
} twinstep_control;

// Returns `size` bytes, never 0, at a multiple of `alignment`, a power of two. Returning NULL ends the process.
typedef void *(*twinstep_allocate_fn)(void *context, size_t size, size_t alignment);

// Takes back a block, with the size and the alignment that it was asked for with.
typedef void (*twinstep_deallocate_fn)(void *context, void *block, size_t size, size_t alignment);

// Where the library gets its memory. Any thread may call the functions, several at once, and as late as its own exit.
// They must neither throw nor call the library.
typedef struct {
  size_t struct_size;
  twinstep_allocate_fn allocate;
  twinstep_deallocate_fn deallocate;
  // Passed to both.
  void *context;
} twinstep_allocator;

// What a player asks for in one step.
typedef struct {
  size_t struct_size;
  // With `move_z`, the direction to walk in. Its length counts only with `analog_move`.
  double move_x;
  double move_z;
  // Jumps, if the character is on a floor.
  twinstep_bool lift;
  // An upward acceleration against gravity.
  double buoyancy;
  // A vertical speed in gravity's place, as on a ladder. Never take it from a client.
  twinstep_field_f64 climb;
  // Is added to the velocity, as by a dash or a blast. Never take it from a client.
  twinstep_field_vec3 add_velocity;
  // Goes at the character's `sprint_speed`.
  twinstep_bool sprint;
  // Crouches, if the character has a `crouch_half_height`.
  twinstep_bool crouch;
} twinstep_intent;

// A character's tuning, size and layers, all filled in. Its defaults are not zero, so it needs its init function.
typedef struct {
  size_t struct_size;
  double max_speed;
  double acceleration;
  double gravity;
  double jump_speed;
  double radius;
  double half_height;
  double max_slope_degrees;
  double floor_probe_distance;
  double step_height;
  twinstep_bool block_steep_slopes;
  twinstep_bool stick_to_ground;
  twinstep_bool keep_air_momentum;
  twinstep_bool ride_platforms;
  twinstep_bool blocked_by_characters;
  twinstep_bool step_without_intent;
  // An empty list means all.
  twinstep_names layers;
  // An empty list means all.
  twinstep_names collides_with;
  // A `TWINSTEP_MOVEMENT_SHAPE_` value; a box by default.
  twinstep_field_u32 shape;
  twinstep_field_bool analog_move;
  twinstep_field_f64 sprint_speed;
  // When absent it cannot crouch.
  twinstep_field_f64 crouch_half_height;
  twinstep_field_f64 crouch_speed;
  // When absent, no input stops it at once.
  twinstep_field_f64 deceleration;
  twinstep_field_f64 air_acceleration;
  twinstep_field_f64 coyote_seconds;
  twinstep_field_bool inherit_platform_velocity;
  twinstep_field_bool report_ground;
  // With it, dynamic bodies and other such characters act on it, and it acts on them.
  twinstep_field_f64 mass;
  twinstep_field_f64 max_push_force;
} twinstep_movement_params;

// The whole state of a character that neither crouches nor has coyote time. Any other needs a `twinstep_player_state`.
typedef struct {
  // The centre of the character.
  twinstep_vec3 position;
  twinstep_vec3 velocity;
  twinstep_bool on_floor;
} twinstep_character_state;

// An array in a result. Its items may grow in later releases, so index it with `TWINSTEP_AT`.
typedef struct {
  // The first item; NULL when there is none.
  const void *items;
  size_t count;
  // The bytes from one item to the next.
  size_t stride;
} twinstep_list;

// What a tick produced. Later releases may append fields.
typedef struct {
  uint64_t tick;
  twinstep_bool epoch_restarted;
  // Of `twinstep_moved`: what to replicate.
  twinstep_list moved;
  // Of `twinstep_character_report`: every governed character.
  twinstep_list characters;
  // Of `twinstep_event`.
  twinstep_list events;
  // Of `twinstep_effect`.
  twinstep_list effects;
  // Of `twinstep_correction`.
  twinstep_list corrections;
  // Of `twinstep_impact`: the blows on colliders that have an `impact_speed`.
  twinstep_list impacts;
  // Of `twinstep_vehicle_report`: every vehicle.
  twinstep_list vehicles;
} twinstep_output;

// What a predictor made of the feed's bytes. Later releases may append fields.
typedef struct {
  // How many predicted ticks it ran again.
  uint32_t replayed;
  // Whether a confirmed tick has had another hash than the server's. It stays true until a new welcome.
  twinstep_bool desynced;
  // Of `twinstep_event`: those of the confirmed ticks, each once.
  twinstep_list events;
  // Of `twinstep_impact`: the same.
  twinstep_list impacts;
} twinstep_confirmation;

// Where a room's predictor stands.
typedef struct {
  size_t struct_size;
  // The predicted present.
  uint64_t tick;
  // The last tick that the server is known to have committed.
  uint64_t confirmed_tick;
  // The first tick since the welcome whose hash was not the server's, if any.
  twinstep_field_u64 desynced_tick;
  // Whether it is as far ahead as it may be.
  twinstep_bool waiting;
} twinstep_prediction_info;

// Acts on one body, in the order teleport, reset, launch, then impulses and forces.
typedef struct {
  size_t struct_size;
  twinstep_id entity;
  // Acts for this tick only.
  twinstep_field_vec3 force;
  twinstep_field_vec3 impulse;
  // Acts for this tick only.
  twinstep_field_vec3 torque;
  twinstep_field_vec3 torque_impulse;
  // The world point at which this command's force and impulse act.
  twinstep_field_vec3 apply_at_point;
  twinstep_field_vec3 teleport_position;
  twinstep_field_quat teleport_rotation;
  // Zeroes the velocities and the forces so far.
  twinstep_bool reset;
  // Sets the velocity of the body or, with an effect, of the character.
  twinstep_field_vec3 launch;
} twinstep_command;

// Why a call failed, in the words that TypeScript gets. Later releases may append fields.
typedef struct {
  // What the call returned.
  twinstep_status status;
  // The status as text, such as "invalid_argument".
  const char *code;
  // The field at fault, such as "commands[3].impulse"; empty when no one field is.
  const char *path;
  // The path, the value, and the limit that it broke.
  const char *message;
} twinstep_error;

// What a recording holds.
typedef struct {
  size_t struct_size;
  // The last committed tick that it holds whole.
  uint64_t last_tick;
  // Whether it was cut off, as a crash may leave it.
  twinstep_bool truncated;
  // Whether hashes are verified. They cannot be when the first state was rebuilt cold.
  twinstep_bool verified;
} twinstep_recording_info;

// A scene file's content. Later releases may append fields.
typedef struct {
  // JSON for `twinstep_kernel_from_json`.
  twinstep_bytes scene;
  // Of `twinstep_scripted_tick`.
  twinstep_list ticks;
} twinstep_scene_file;

// What a character stands on. This struct never grows.
typedef struct {
  // False in the air and without `report_ground`. The other fields are then zero.
  twinstep_bool found;
  twinstep_id entity;
  twinstep_vec3 normal;
  // Its index in a mesh or a heightfield.
  twinstep_field_u32 triangle;
  // Its index in a compound.
  twinstep_field_u32 part;
} twinstep_ground;

// All that a character carries from one step to the next.
typedef struct {
  size_t struct_size;
  // The centre of the character.
  twinstep_vec3 position;
  twinstep_vec3 velocity;
  twinstep_bool on_floor;
  // Is read only with `crouch_half_height`.
  twinstep_bool crouched;
  // How much of its `coyote_seconds` is used up. Is read only with those.
  double air_seconds;
  // Is never read.
  twinstep_ground ground;
} twinstep_player_state;

// What a query may find. It looks at the newest tick, committed or not, and changes nothing.
typedef struct {
  size_t struct_size;
  // An empty list means all.
  twinstep_names layers;
  const twinstep_id *exclude;
  size_t exclude_count;
  twinstep_bool include_triggers;
  // Rewinds to a committed tick or, when fractional, to between two.
  twinstep_field_f64 at_tick;
  // Unlike `layers`, it skips the colliders that name no layer.
  twinstep_names only_layers;
} twinstep_filter;

typedef struct {
  size_t struct_size;
  twinstep_vec3 origin;
  // Of any length but zero.
  twinstep_vec3 direction;
  // Unlimited by default.
  twinstep_field_f64 max_distance;
} twinstep_ray;

// A box, a sphere or a capsule at a place in the world.
typedef struct {
  size_t struct_size;
  const twinstep_shape *shape;
  // The full extents of a shape that gives none of its own.
  twinstep_field_vec3 size;
  twinstep_vec3 position;
  twinstep_field_quat rotation;
} twinstep_query_shape;

typedef struct {
  twinstep_op op;
  twinstep_cell value;
} twinstep_field_cell;

// The first thing that a cast met.
typedef struct {
  size_t struct_size;
  // When false, the other fields are zero.
  twinstep_bool found;
  twinstep_id entity;
  double distance;
  twinstep_vec3 point;
  twinstep_vec3 normal;
  // What was hit of a compound, a mesh or a heightfield, a free set, or a grid, as the host numbered them.
  twinstep_field_u32 part;
  twinstep_field_u32 triangle;
  twinstep_field_u32 instance;
  twinstep_field_cell cell;
} twinstep_hit;

// Where a kernel stands.
typedef struct {
  size_t struct_size;
  // The last committed tick.
  uint64_t tick;
  // The tick that is prepared and not yet committed, if any.
  twinstep_field_u64 pending_tick;
  // The earliest tick that a query can rewind to.
  uint64_t oldest_tick;
  // How often the epoch has restarted.
  uint64_t epoch_index;
  // The hash of the settings that are frozen for the epoch.
  twinstep_hash epoch_key;
  // Whether the kernel was loaded from a save and continues it bit for bit.
  twinstep_bool loaded_exactly;
  uint32_t substeps_per_tick;
  // The length of a tick, in seconds.
  double tick_interval;
  // The length of a substep, in seconds.
  double dt;
} twinstep_room_info;

// Where an entity is.
typedef struct {
  size_t struct_size;
  // When false, there is no such entity, and the other fields are zero.
  twinstep_bool found;
  twinstep_vec3 position;
  twinstep_quat rotation;
} twinstep_pose;

// A body that moved. Later releases may append fields.
typedef struct {
  twinstep_id entity;
  twinstep_vec3 position;
  twinstep_quat rotation;
  twinstep_vec3 linear_velocity;
  twinstep_vec3 angular_velocity;
} twinstep_moved;

// What a client reconciles with. Later releases may append fields.
typedef struct {
  twinstep_id entity;
  twinstep_character_state state;
  // The last sequence that was applied, if any.
  twinstep_field_u64 sequence;
  // These three complete a `twinstep_player_state`.
  twinstep_bool crouched;
  double air_seconds;
  twinstep_ground ground;
} twinstep_character_report;

// A pair that met or parted. Later releases may append fields.
typedef struct {
  // A `TWINSTEP_EVENT_` value. Skip those that you do not know.
  uint32_t type;
  twinstep_id a;
  twinstep_id b;
} twinstep_event;

// One blow. Later releases may append fields.
typedef struct {
  // The entity whose `impact_speed` was reached; of two, the lower id.
  twinstep_id a;
  twinstep_id b;
  twinstep_vec3 point;
  // From `a` to `b`.
  twinstep_vec3 normal;
  double speed;
  double impulse;
  // The index of each one's part, in a compound.
  twinstep_field_u32 part_a;
  twinstep_field_u32 part_b;
} twinstep_impact;

// A vehicle after a tick. Later releases may append fields.
typedef struct {
  twinstep_id entity;
  // Along its own Z.
  double speed;
  // Of `twinstep_wheel_report`.
  twinstep_list wheels;
} twinstep_vehicle_report;

// A wheel after a tick. Later releases may append fields.
typedef struct {
  // What it stands on, unless it is in the air.
  twinstep_field_id ground;
  // How far its centre is below its position.
  double suspension_length;
  // About the vehicle's +X.
  double rotation;
  // To the right, which is about the vehicle's -Y.
  double steer;
  // 0 while it grips, near 1 in a skid.
  double slip;
} twinstep_wheel_report;

// A solid that an entity touches. Later releases may append fields.
typedef struct {
  twinstep_id entity;
  twinstep_vec3 point;
  // Out of `entity`.
  twinstep_vec3 normal;
  // Along the normal, over the tick.
  double impulse;
} twinstep_contact;

// Something that clients should hear of. Later releases may append fields.
typedef struct {
  // A `TWINSTEP_EFFECT_` value. Skip those that you do not know.
  uint32_t type;
  twinstep_id entity;
  twinstep_vec3 velocity;
} twinstep_effect;

// Input that the tick passed over or adjusted, without failing. Later releases may append fields.
typedef struct {
  // Permanent, and starts with "physics.".
  const char *code;
  twinstep_id entity;
  const char *message;
} twinstep_correction;

// A line segment to draw. A list of them is also a vertex buffer of floats: this struct never grows.
typedef struct {
  float start[3];
  float end[3];
} twinstep_line;

// One entry of a scene file's `ticks`. Later releases may append fields.
typedef struct {
  // JSON for `twinstep_input_from_json`.
  twinstep_bytes input;
  // How many times to run it.
  uint32_t repeat;
  // Whether to abort the tick in place of committing it.
  twinstep_bool abort;
} twinstep_scripted_tick;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Frees any handle or result, with all that it points to. NULL is allowed.
TWINSTEP_API twinstep_status twinstep_free(const void *object);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_rigid_body_init(twinstep_rigid_body *body, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_collider_init(twinstep_collider *collider, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_character_movement_init(twinstep_character_movement *movement,
                                                 size_t size);

// Initialises the struct to a person on foot, who falls, jumps, climbs stairs, keeps to the ground, rides platforms
// and waits for late input. It sets only the fields that differ from the defaults.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_character_movement_init_walker(twinstep_character_movement *movement,
                                                        size_t size);

// The same for a player to steer: a walker that is a capsule of 80 kg, follows a stick, sprints, crouches, slides to a
// stop, and pushes and is pushed. Its state is a `twinstep_player_state`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_character_movement_init_player(twinstep_character_movement *movement,
                                                        size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_config_init(twinstep_config *config, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_entity_init(twinstep_entity *entity, size_t size);

// A hash that changes exactly when the kernel recreates the entity's body.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_entity_body_fingerprint(const twinstep_entity *entity,
                                                 twinstep_hash *fingerprint);

// Whether the character controller steps the entity. Server and client both decide by this alone.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_entity_owns_kcc_governance(const twinstep_entity *entity,
                                                    twinstep_bool *governed);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_instance_set_init(twinstep_instance_set *set, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_motor_init(twinstep_motor *motor, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_joint_init(twinstep_joint *joint, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_joint_axis_init(twinstep_joint_axis *axis, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_joint_axes_init(twinstep_joint_axes *axes, size_t size);

// What the pending tick changed, as compact bytes with a version and a checksum: what to store before the commit.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_pending_changes_bytes(const twinstep_kernel *kernel,
                                                      const twinstep_bytes **bytes);

// Starts a recovery from the JSON of a scene.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_recovery_from_json(const char *json,
                                            size_t size,
                                            twinstep_recovery **recovery);

// Starts a recovery from the scene in a save.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_recovery_from_save(const void *bytes,
                                            size_t size,
                                            twinstep_recovery **recovery);

// Applies the next tick, from `twinstep_kernel_pending_changes_bytes`. It skips one that the base already holds. A retry
// of the last replaces it. After a failure the recovery is still at the tick before.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_recovery_apply_bytes(twinstep_recovery *recovery,
                                              const void *bytes,
                                              size_t size);

// The same for the JSON of `twinstep_kernel_pending_changes`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_recovery_apply_json(twinstep_recovery *recovery,
                                             const char *json,
                                             size_t size);

// The room at the last tick that was applied, built cold.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_recovery_to_kernel(const twinstep_recovery *recovery,
                                            twinstep_kernel **kernel);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_shape_init(twinstep_shape *shape, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_part_init(twinstep_part *part, size_t size);

// The id of a string: the same on every target and in every release, with the top bit set.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_id_from_name(const char *name, twinstep_id *id);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_wheel_init(twinstep_wheel *wheel, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_vehicle_init(twinstep_vehicle *vehicle, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_control_init(twinstep_control *control, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_allocator_init(twinstep_allocator *allocator, size_t size);

// Makes the library take all of its memory from the host, for the rest of the process. Call it once, and first: it is
// `TWINSTEP_ERROR_UNSUPPORTED` once any call has allocated, as every call that fails does.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_set_allocator(const twinstep_allocator *allocator);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_intent_init(twinstep_intent *intent, size_t size);

// Fills in the parameters of an entity with no components.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_movement_params_init(twinstep_movement_params *params,
                                              size_t size);

// An entity's parameters, from its character movement and its collider, as the server derives them.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_entity_movement_params(const twinstep_entity *entity,
                                                const twinstep_movement_params **params);

// Takes one step: the pure function that the kernel and the predictor run. `next` may be `state`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_character_step(const twinstep_character_state *state,
                                        const twinstep_intent *intent,
                                        const twinstep_movement_params *params,
                                        const twinstep_snapshot *snapshot,
                                        double dt_seconds,
                                        twinstep_character_state *next);

// Carries and pushes a character by the motion of the snapshot's solids. Call it once a tick, before that tick's
// steps. `next` may be `state`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_character_carry(const twinstep_character_state *state,
                                         const twinstep_movement_params *params,
                                         const twinstep_snapshot *snapshot,
                                         twinstep_character_state *next);

// Starts to listen to a kernel, until the feed is freed. It grows until it is taken.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_feed_new(twinstep_kernel *kernel, twinstep_feed **feed);

// The ticks that were committed since the last call. Send the same bytes to every client, reliably and in order.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_feed_take(twinstep_feed *feed, const twinstep_bytes **bytes);

// The exact committed state of the feed's kernel, for a client that joins or has fallen out of step. It leaves out
// the meshes with these hashes.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_feed_welcome(const twinstep_feed *feed,
                                      const twinstep_kernel *kernel,
                                      const twinstep_hash *omit_meshes,
                                      size_t count,
                                      const twinstep_bytes **bytes);

// The hash of each distinct mesh in a room, as a list of `twinstep_hash`, for `twinstep_feed_welcome`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_mesh_hashes(const twinstep_kernel *kernel,
                                            const twinstep_list **hashes);

// A predictor from a welcome, which must come from a server that you trust. `level` is a room that holds the meshes
// which the welcome leaves out. Optional: level.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_new(const void *welcome,
                                            size_t size,
                                            const twinstep_kernel *level,
                                            twinstep_room_predictor **predictor);

// Starts again from a new welcome, and runs the predicted ticks after it again.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_rejoin(twinstep_room_predictor *predictor,
                                               const void *welcome,
                                               size_t size);

// Runs the next tick with the player's input, while everybody else carries on. A predictor that is waiting drops the
// input, and gives the present tick again. Optional: input, output.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_predict(twinstep_room_predictor *predictor,
                                                const twinstep_input *input,
                                                const twinstep_output **output);

// Takes the next bytes of the feed, and replays if a guess was wrong. Optional: confirmation.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_confirm(twinstep_room_predictor *predictor,
                                                const void *bytes,
                                                size_t size,
                                                const twinstep_confirmation **confirmation);

// A fork of the predicted present, to read and to query. Free it before the next prediction, which else has to copy
// the solver's state.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_fork(const twinstep_room_predictor *predictor,
                                             twinstep_kernel **kernel);

TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_prediction_info_init(twinstep_prediction_info *info,
                                              size_t size);

// Fills in a struct that has its size set.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_info(const twinstep_room_predictor *predictor,
                                             twinstep_prediction_info *info);

// Where to draw an entity: `alpha` (0 to 1) of the way through the latest tick, plus the corrections that are still
// being eased out. When there is no such entity, only `found` is written.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_draw_pose(const twinstep_room_predictor *predictor,
                                                  twinstep_id id,
                                                  double alpha,
                                                  twinstep_bool *found,
                                                  twinstep_vec3 *position,
                                                  twinstep_quat *rotation);

// Lets time pass for the drawn poses. Call it once a frame. It never changes the state.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_ease(twinstep_room_predictor *predictor,
                                             double elapsed_seconds);

// Sets the time in which half of a correction is eased out (0 for no easing), and the distance beyond which one is
// shown at once.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_set_easing(twinstep_room_predictor *predictor,
                                                   double half_life_seconds,
                                                   double snap_distance);

// Sets how far it runs ahead of the confirmed tick before it waits: a second's worth at first.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_room_predictor_set_max_ticks_ahead(twinstep_room_predictor *predictor,
                                                            uint32_t ticks);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_command_init(twinstep_command *command, size_t size);

// An empty input.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_input_new(twinstep_input **input);

// An input from the JSON of one, which later calls can add to.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_input_from_json(const char *json,
                                         size_t size,
                                         twinstep_input **input);

// Empties the input for the next tick, and keeps its memory.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_input_clear(twinstep_input *input);

// Creates an entity, or patches it. An id may be set once in a tick.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_input_set(twinstep_input *input,
                                   const twinstep_entity *entity);

// Removes an entity. One that is also set is replaced.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_input_remove(twinstep_input *input, twinstep_id entity);

// Adds a command.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_input_command(twinstep_input *input,
                                       const twinstep_command *command);

// Adds one step of a character. The output reports the last sequence that was applied. Optional: sequence.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_input_intent(twinstep_input *input,
                                      twinstep_id entity,
                                      const twinstep_intent *intent,
                                      const uint64_t *sequence);

// Adds a vehicle's controls. Of several for one vehicle, the last counts.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_input_control(twinstep_input *input,
                                       const twinstep_control *control);

// Sets the changes to the room's config, in place of any that the input holds.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_input_config(twinstep_input *input,
                                      const twinstep_config *config);

// A room at tick 0 with these entities. Optional: config.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_new(const twinstep_config *config,
                                    const twinstep_entity *entities,
                                    size_t count,
                                    twinstep_kernel **kernel);

// A room from the JSON of a scene, such as `twinstep_kernel_scene` or `twinstep_apply_changes` writes.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_from_json(const char *json,
                                          size_t size,
                                          twinstep_kernel **kernel);

// An exact, independent copy: the checkpoint for rollback.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_fork(const twinstep_kernel *kernel,
                                     twinstep_kernel **copy);

// Simulates one interval as `tick`, which must be past the last committed one, and leaves it pending. After a
// refusal the same tick can be prepared again. Optional: input, output.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_prepare(twinstep_kernel *kernel,
                                        uint64_t tick,
                                        const twinstep_input *input,
                                        const twinstep_output **output);

// Makes the pending tick the committed one.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_kernel_commit(twinstep_kernel *kernel);

// Drops the pending tick and its input, if there is one.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_kernel_abort(twinstep_kernel *kernel);

// Prepares the next tick and commits it. Optional: input, output.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_step(twinstep_kernel *kernel,
                                     const twinstep_input *input,
                                     const twinstep_output **output);

// Spreads the solver of this room, and of its later forks, over threads of their own. Results are the same for any
// number. More than 1 is `TWINSTEP_ERROR_UNSUPPORTED` unless the library was built with threads.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_kernel_set_threads(twinstep_kernel *kernel, uint32_t threads);

// Describes the latest call that failed on this thread. Before any has, the status is `TWINSTEP_OK` and the texts
// are empty.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_last_error(const twinstep_error **error);

// The release of the library that is linked, in the form of `TWINSTEP_VERSION`. It must be at least that of the header.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_version(uint32_t *version);

// Equal simulation versions give equal bits for equal input, on every target. A client compares its own with the
// server's on joining.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_simulation_version(uint32_t *version);

// The committed state, which continues bit for bit on any target.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_save(const twinstep_kernel *kernel,
                                     const twinstep_bytes **bytes);

// A room from a save. `mode` is a `TWINSTEP_LOAD_` value.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_load(const void *bytes,
                                     size_t size,
                                     uint32_t mode,
                                     twinstep_kernel **kernel);

// Starts a recording: a save, and then each tick's input, aborts and hash.
TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_kernel_start_recording(twinstep_kernel *kernel);

// The recording's bytes since the last call, to append to a file.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_take_recording(twinstep_kernel *kernel,
                                               const twinstep_bytes **bytes);

// Ends the recording, and gives the bytes that were not yet taken.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_stop_recording(twinstep_kernel *kernel,
                                               const twinstep_bytes **bytes);

// Opens a recording at its start. One that was cut off plays up to its last whole tick. `mode` is the
// `TWINSTEP_LOAD_` value for its first state.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_replay_from_bytes(const void *bytes,
                                           size_t size,
                                           uint32_t mode,
                                           twinstep_replay **replay);

// Plays the next committed tick and verifies its hash. Gives NULL at the end. When the hash differs, the call fails
// with the room at that tick, and the replay may go on.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_replay_advance(twinstep_replay *replay,
                                        const twinstep_output **output);

// A fork of the room as far as it has been played.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_replay_fork(const twinstep_replay *replay,
                                     twinstep_kernel **kernel);

TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_recording_info_init(twinstep_recording_info *info,
                                             size_t size);

// Fills in a struct that has its size set.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_replay_info(const twinstep_replay *replay,
                                     twinstep_recording_info *info);

// Reads a scene file as people save it: UTF-8 or UTF-16, with or without a byte order mark. Errors give the line.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_scene_file_from_bytes(const void *bytes,
                                               size_t size,
                                               const twinstep_scene_file **file);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_player_state_init(twinstep_player_state *state, size_t size);

// `twinstep_character_step` for any character. `next` must have its size set, and may be `state`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_player_step(const twinstep_player_state *state,
                                     const twinstep_intent *intent,
                                     const twinstep_movement_params *params,
                                     const twinstep_snapshot *snapshot,
                                     double dt_seconds,
                                     twinstep_player_state *next);

// `twinstep_character_carry` for any character. `next` must have its size set, and may be `state`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_player_carry(const twinstep_player_state *state,
                                      const twinstep_movement_params *params,
                                      const twinstep_snapshot *snapshot,
                                      twinstep_player_state *next);

// Starts from the server's state, which counts as sequence 0. `tick_rate_hz` must be the room's.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_new(const twinstep_character_state *state,
                                       const twinstep_movement_params *params,
                                       const twinstep_snapshot *snapshot,
                                       double tick_rate_hz,
                                       twinstep_predictor **predictor);

// The same, for a character that may be crouching or falling as the predictor starts.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_new_player(const twinstep_player_state *state,
                                              const twinstep_movement_params *params,
                                              const twinstep_snapshot *snapshot,
                                              double tick_rate_hz,
                                              twinstep_predictor **predictor);

// Fills in a state that has its size set: the whole of that after the latest prediction.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_player_state(const twinstep_predictor *predictor,
                                                twinstep_player_state *state);

// Says where the other characters and the dynamic bodies around it are, as whole entities. Predictions and replays meet
// those that block it, until the next call.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_set_nearby(twinstep_predictor *predictor,
                                              const twinstep_entity *entities,
                                              size_t count);

// The state after the latest prediction.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_state(const twinstep_predictor *predictor,
                                         twinstep_character_state *state);

// The parameters that the next prediction uses.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_params(const twinstep_predictor *predictor,
                                          const twinstep_movement_params **params);

// Changes the parameters from the next prediction on. A replay uses what each step used.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_set_params(twinstep_predictor *predictor,
                                              const twinstep_movement_params *params);

// Takes one step, and gives the sequence to send with the intent: 1, 2, 3 and so on. Given the tick's snapshot, it
// first carries the character by that snapshot's motion, and keeps it for later steps. Optional: snapshot.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_predict(twinstep_predictor *predictor,
                                           const twinstep_intent *intent,
                                           const twinstep_snapshot *snapshot,
                                           uint64_t *sequence);

// Takes the server's state after it applied `sequence`, and replays the later steps if the prediction differed. A
// message that arrives after a newer one does nothing. `error` is the position as predicted, less the position after
// the replay. Optional: corrected, error.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_reconcile(twinstep_predictor *predictor,
                                             uint64_t sequence,
                                             const twinstep_character_state *authority,
                                             twinstep_bool *corrected,
                                             twinstep_vec3 *error);

// The same for any character. Optional: corrected, error.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_reconcile_player(twinstep_predictor *predictor,
                                                    uint64_t sequence,
                                                    const twinstep_player_state *authority,
                                                    twinstep_bool *corrected,
                                                    twinstep_vec3 *error);

// Where to draw the character: `alpha` (0 to 1) of the way through the latest step, plus the correction that is
// still being eased out.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_draw_position(const twinstep_predictor *predictor,
                                                 double alpha,
                                                 twinstep_vec3 *position);

// Lets time pass for the drawn position. Call it once a frame. It never changes the state.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_ease(twinstep_predictor *predictor,
                                        double elapsed_seconds);

// Sets the time in which half of a correction is eased out (0 for no easing), and the distance beyond which one is
// shown at once.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_predictor_set_easing(twinstep_predictor *predictor,
                                              double half_life_seconds,
                                              double snap_distance);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_filter_init(twinstep_filter *filter, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_ray_init(twinstep_ray *ray, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_query_shape_init(twinstep_query_shape *query, size_t size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_hit_init(twinstep_hit *hit, size_t size);

// Fills in a hit that has its size set. Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_raycast(const twinstep_kernel *kernel,
                                        const twinstep_ray *ray,
                                        const twinstep_filter *filter,
                                        twinstep_hit *hit);

// Casts many rays with one filter. Gives a list with a `twinstep_hit` for each. Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_raycast_many(const twinstep_kernel *kernel,
                                             const twinstep_ray *rays,
                                             size_t count,
                                             const twinstep_filter *filter,
                                             const twinstep_list **hits);

// Sweeps a shape along `direction`, and fills in a hit that has its size set. `max_distance` may be infinite.
// Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_shapecast(const twinstep_kernel *kernel,
                                          const twinstep_query_shape *query,
                                          const twinstep_vec3 *direction,
                                          double max_distance,
                                          const twinstep_filter *filter,
                                          twinstep_hit *hit);

// What a shape overlaps, as a list of `twinstep_id` in order. Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_overlap(const twinstep_kernel *kernel,
                                        const twinstep_query_shape *query,
                                        const twinstep_filter *filter,
                                        const twinstep_list **ids);

// Where a ray first meets each collider along it, as a list of `twinstep_hit`, the nearest first. Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_raycast_all(const twinstep_kernel *kernel,
                                            const twinstep_ray *ray,
                                            const twinstep_filter *filter,
                                            const twinstep_list **hits);

// Fills in a hit that has its size set, with the point of any collider that is nearest to `position`. `max_distance`
// may be infinite. Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_closest_point(const twinstep_kernel *kernel,
                                              const twinstep_vec3 *position,
                                              double max_distance,
                                              const twinstep_filter *filter,
                                              twinstep_hit *hit);

// What an entity touches, or bounced off within the newest tick, as a list of `twinstep_contact`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_contacts(const twinstep_kernel *kernel,
                                         twinstep_id id,
                                         const twinstep_list **contacts);

// As `twinstep_kernel_raycast`, against the true shapes of a snapshot's solids. Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_raycast(const twinstep_snapshot *snapshot,
                                          const twinstep_ray *ray,
                                          const twinstep_filter *filter,
                                          twinstep_hit *hit);

// As `twinstep_kernel_shapecast`, against the true shapes of a snapshot's solids. Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_shapecast(const twinstep_snapshot *snapshot,
                                            const twinstep_query_shape *query,
                                            const twinstep_vec3 *direction,
                                            double max_distance,
                                            const twinstep_filter *filter,
                                            twinstep_hit *hit);

// As `twinstep_kernel_overlap`, a list of `twinstep_id`, against the true shapes of a snapshot's solids.
// Optional: filter.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_overlap(const twinstep_snapshot *snapshot,
                                          const twinstep_query_shape *query,
                                          const twinstep_filter *filter,
                                          const twinstep_list **ids);

// The solids among these entities.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_new(const twinstep_entity *entities,
                                      size_t count,
                                      twinstep_snapshot **snapshot);

// The same with another limit on triangles, which the snapshots made from it keep.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_new_large(const twinstep_entity *entities,
                                            size_t count,
                                            uint32_t max_triangles,
                                            twinstep_snapshot **snapshot);

// This snapshot one tick on. Give whole entities: their moves carry riders, and all other solids are shared.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_with(const twinstep_snapshot *snapshot,
                                       const twinstep_entity *set,
                                       size_t set_count,
                                       const twinstep_id *remove,
                                       size_t remove_count,
                                       twinstep_snapshot **next);

// The same, with patches like those of a tick's input, so that an edit of a grid costs what it changes.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_with_patches(const twinstep_snapshot *snapshot,
                                               const twinstep_entity *set,
                                               size_t set_count,
                                               const twinstep_id *remove,
                                               size_t remove_count,
                                               const twinstep_entity *patch,
                                               size_t patch_count,
                                               twinstep_snapshot **next);

// Equal for equal solids and motion, however they were arrived at.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_hash(const twinstep_snapshot *snapshot,
                                       twinstep_hash *hash);

// The solids and their motion, for sending to a client or for storing.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_to_bytes(const twinstep_snapshot *snapshot,
                                           const twinstep_bytes **bytes);

// Reads what `twinstep_snapshot_to_bytes` wrote, in any language and on any target.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_from_bytes(const void *bytes,
                                             size_t size,
                                             twinstep_snapshot **snapshot);

// Every edge that characters collide with, as a list of `twinstep_line`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_debug_lines(const twinstep_snapshot *snapshot,
                                              const twinstep_list **lines);

// About how much memory the snapshot keeps alive, counting what it shares with others.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_snapshot_memory_bytes(const twinstep_snapshot *snapshot,
                                               size_t *size);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_room_info_init(twinstep_room_info *info, size_t size);

// Fills in a struct that has its size set.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_info(const twinstep_kernel *kernel,
                                     twinstep_room_info *info);

TWINSTEP_NODISCARD TWINSTEP_API twinstep_status twinstep_pose_init(twinstep_pose *pose, size_t size);

// Fills in a pose that has its size set, with that of a committed entity. It allocates nothing.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_pose(const twinstep_kernel *kernel,
                                     twinstep_id id,
                                     twinstep_pose *pose);

// A committed entity, with its name and its current pose and velocity. Gives NULL when there is none.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_get(const twinstep_kernel *kernel,
                                    twinstep_id id,
                                    const twinstep_entity **entity);

// The same as the pending tick leaves it; the committed one when no tick is pending.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_get_pending(const twinstep_kernel *kernel,
                                            twinstep_id id,
                                            const twinstep_entity **entity);

// The same as it was at a tick of the history or, when that is fractional, with its pose between two.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_get_at(const twinstep_kernel *kernel,
                                       twinstep_id id,
                                       double tick,
                                       const twinstep_entity **entity);

// Every committed entity, as a list of `twinstep_entity` in the order of their ids. Its `items` and `count` can be
// passed to any call that takes an array of entities.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_entities(const twinstep_kernel *kernel,
                                         const twinstep_list **entities);

// The committed config.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_config(const twinstep_kernel *kernel,
                                       const twinstep_config **config);

// The committed scene as JSON: all that a cold rebuild starts from.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_scene(const twinstep_kernel *kernel,
                                      const twinstep_bytes **json);

// The scene as the pending tick leaves it, as JSON; the committed one when no tick is pending.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_pending_scene(const twinstep_kernel *kernel,
                                              const twinstep_bytes **json);

// What the pending tick changed, as JSON: what to store before the commit.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_pending_changes(const twinstep_kernel *kernel,
                                                const twinstep_bytes **json);

// The scene after one tick's changes, all three as JSON. Changes that the scene already holds leave it as it is.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_apply_changes(const char *scene,
                                       size_t scene_size,
                                       const char *changes,
                                       size_t changes_size,
                                       const twinstep_bytes **json);

// The hash of exactly what the committed scene holds.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_state_hash(const twinstep_kernel *kernel,
                                           twinstep_hash *hash);

// The committed solids that characters collide with.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_collision_snapshot(const twinstep_kernel *kernel,
                                                   twinstep_snapshot **snapshot);

// The outlines of the colliders, as a list of `twinstep_line`.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_debug_lines(const twinstep_kernel *kernel,
                                            const twinstep_list **lines);

// About how much memory the kernel holds. Geometry counts in full, even where forks share it.
TWINSTEP_NODISCARD TWINSTEP_API
twinstep_status twinstep_kernel_memory_bytes(const twinstep_kernel *kernel,
                                             size_t *size);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TWINSTEP_H */
