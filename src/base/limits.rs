//! Every bound that the library enforces on its input.

/// The largest coordinate on any axis, in metres.
pub const MAX_COORDINATE: f64 = 1e6;
/// The coordinate past which a dynamic body draws a correction: its solver works in `f32`, which steps by half a
/// millimetre there.
pub const PRECISE_COORDINATE: f64 = 4096.0;
/// The smallest size, radius or scale.
pub const MIN_SIZE: f64 = 1e-6;
/// The largest size, radius or scale, and the furthest that a mesh or an instance set reaches from its entity.
pub const MAX_SIZE: f64 = 2.0 * MAX_COORDINATE;
/// The largest velocity on any axis, in metres or radians a second.
pub const MAX_SPEED: f64 = 1e6;
/// The largest gravity, buoyancy or character acceleration, in metres a second squared.
pub const MAX_ACCELERATION: f64 = 1e6;
/// The smallest mass of a dynamic body, in kilograms.
pub const MIN_MASS: f64 = 1e-6;
/// The largest mass, in kilograms.
pub const MAX_MASS: f64 = 1e12;
/// The smallest moment of inertia that a body may be given, in kg·m².
pub const MIN_INERTIA: f64 = 1e-12;
/// The largest moment of inertia that a body may be given, in kg·m².
pub const MAX_INERTIA: f64 = 1e18;
/// The largest traction.
pub const MAX_TRACTION: f64 = 1e3;
/// The largest gravity scale, either way.
pub const MAX_GRAVITY_SCALE: f64 = 1e3;
/// The largest stiffness, damping, motor force, or force or torque that breaks a joint.
pub const MAX_COEFFICIENT: f64 = 1e15;
/// The largest radius, half height, step height or floor probe of a character, in metres.
pub const MAX_CHARACTER_SIZE: f64 = 1e3;
/// The longest time for which a character may still jump after it has walked off a floor, in seconds.
pub const MAX_COYOTE_SECONDS: f64 = 10.0;
/// The smallest radius or suspension length of a wheel, in metres.
pub const MIN_WHEEL_SIZE: f64 = 1e-3;
/// The largest radius or suspension length of a wheel, and the furthest that it is from its body's origin on any axis.
pub const MAX_WHEEL_SIZE: f64 = 1e3;

/// The longest force of one command, in newtons.
pub const MAX_FORCE: f64 = 1e6;
/// The longest torque of one command, in newton metres.
pub const MAX_TORQUE: f64 = 1e6;
/// The longest impulse or torque impulse of one command.
pub const MAX_IMPULSE: f64 = 1e5;
/// The fastest launch or belt, and the fastest a character walks or jumps, in metres a second.
pub const MAX_LAUNCH_SPEED: f64 = 1e3;

/// The largest numeric id, tick or sequence: 2^53 - 1, the largest integer that JavaScript holds exactly.
pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;
/// The longest id or layer name, in bytes of UTF-8.
pub const MAX_NAME_BYTES: usize = 1024;
/// The most names in one list of layers.
pub const MAX_LAYERS_PER_LIST: usize = 256;
/// The most layer names that the rigid lane tells apart.
pub const MAX_RIGID_LAYERS: usize = 16;
/// The most entities in a kernel, and the most that a budget may be raised to.
pub const MAX_ENTITIES: usize = 1_000_000;
/// The most joints in a kernel.
pub const MAX_JOINTS: usize = 10_000;
/// The most wheels on one vehicle.
pub const MAX_WHEELS: usize = 32;
/// The most controls in one tick.
pub const MAX_CONTROLS: usize = 1_000_000;
/// The most intents in one tick.
pub const MAX_INTENTS: usize = 1_000_000;
/// The most intents that one character takes in one tick.
pub const MAX_INTENTS_PER_CHARACTER: usize = 8;
/// The most entities that a character's predictor is told are near it.
pub const MAX_NEARBY: usize = 1024;

/// The most vertices in one mesh.
pub const MAX_MESH_VERTICES: usize = 3_000_000;
/// The most triangles in one mesh or one free instance set.
pub const MAX_MESH_TRIANGLES: usize = 1_000_000;
/// The most points that one hull is made from.
pub const MAX_HULL_POINTS: usize = 100_000;
/// The most corners that a hull keeps. Of more, it keeps those that stand out furthest.
pub const MAX_HULL_CORNERS: usize = 256;
/// The most parts in one compound.
pub const MAX_PARTS: usize = 256;
/// The most parts in all of a kernel's compounds together.
pub const MAX_ROOM_PARTS: usize = 1_000_000;
/// The most samples in one heightfield, and in all of a kernel's or a collision snapshot's together.
pub const MAX_HEIGHTFIELD_SAMPLES: usize = 16_000_000;
/// The most triangles in a collision snapshot, unless its host raises that, up to `MAX_ROOM_TRIANGLES`.
pub const MAX_SNAPSHOT_TRIANGLES: usize = 50_000;
/// The most cells in one grid.
pub const MAX_GRID_CELLS: usize = 4_000_000;
/// The most blocks of 8 × 8 × 8 cells that one grid's cells may be scattered over.
pub const MAX_GRID_BLOCKS: usize = 200_000;
/// The largest index of a grid cell on any axis, either way.
pub const MAX_CELL_INDEX: i32 = 1_000_000;
/// The most instances in one free set.
pub const MAX_INSTANCES: usize = 100_000;
/// The most triangles in all of a kernel's meshes and free sets together.
pub const MAX_ROOM_TRIANGLES: usize = 4_000_000;
/// The most cells in all of a kernel's grids together.
pub const MAX_ROOM_CELLS: usize = 16_000_000;
/// The most blocks of 8 × 8 × 8 cells in all of a kernel's grids together.
pub const MAX_ROOM_BLOCKS: usize = 800_000;

/// The highest tick rate, in hertz.
pub const MAX_TICK_RATE_HZ: f64 = 1000.0;
/// The floor under `maxSubstepDtSeconds`, which also bounds a tick to 1,000 substeps.
pub const MIN_SUBSTEP_SECONDS: f64 = 1e-3;
/// The most solver, PGS or stabilisation iterations, and the most CCD substeps.
pub const MAX_ITERATIONS: u32 = 256;
/// The most solver passes in a tick: substeps × CCD substeps × solver iterations × (PGS + stabilisation iterations).
pub const MAX_SOLVER_PASSES: u64 = 100_000;
/// The most threads for one room's solver.
pub const MAX_THREADS: usize = 64;
/// The most ticks of history.
pub const MAX_HISTORY_TICKS: u32 = 10_000;
/// The most ticks that a room's predictor may run ahead of the last confirmed one.
pub const MAX_TICKS_AHEAD: u32 = 1000;

/// The largest save or recording, in bytes.
pub const MAX_FILE_BYTES: usize = i32::MAX as usize;
/// The largest scene file, in bytes. Also the largest scene or tick input in a save or a recording, meshes aside.
pub const MAX_DOCUMENT_BYTES: usize = 256 << 20;
/// The most lists and objects inside one another in any file.
pub const MAX_NESTING: usize = 32;
/// The most ticks that one scene file runs, with its repeats.
pub const MAX_SCRIPTED_TICKS: usize = 1_000_000;
