//! Small worlds, and a character to walk them.

#![allow(dead_code, reason = "shared by several test binaries and a benchmark")]

use twinstep::{
    BodyType, CharacterMovement, CharacterState, Collider, CollisionSnapshot, Entity, Id, Intent, Mesh, MovementParams,
    MovementShape, PlayerState, Primitive, RigidBody, Vec3, derive_collision_snapshot, derive_movement_params,
    step_character, step_player,
};

pub type Point = [f64; 3];
pub type Triangle = [Point; 3];

pub const SKIN: f64 = 1e-3;
/// The height of the default character's centre on a floor at 0.
pub const STAND: f64 = 0.901;
pub const RATES: [f64; 5] = [10.0, 20.0, 30.0, 60.0, 120.0];
pub const SPEEDS: [f64; 5] = [0.5, 2.0, 5.0, 12.0, 30.0];

/// A number from the environment.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.unit() < share
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[(self.unit() * items.len() as f64) as usize]
    }

    pub fn point(&mut self, reach: f64) -> Point {
        [(); 3].map(|()| self.range(-reach, reach))
    }

    /// Holds each direction for a while, rests now and then, and jumps.
    pub fn tape(&mut self, steps: usize) -> Vec<Intent> {
        let mut held = Intent::default();
        let next = |step| {
            if step == 0 || self.chance(0.07) {
                let [x, _, z] = if self.chance(0.1) { [0.0; 3] } else { self.point(1.0) };
                held = if self.chance(0.2) { go(x.round(), z.round()) } else { go(x, z) };
            }
            held.lift(self.chance(0.05))
        };
        (0..steps).map(next).collect()
    }
}

pub fn go(x: f64, z: f64) -> Intent {
    Intent::default().moving(x, z)
}

pub fn rest() -> Intent {
    Intent::default()
}

pub fn jump() -> Intent {
    Intent::default().lift(true)
}

pub fn sin_cos(degrees: f64) -> (f64, f64) {
    libm::sincos(degrees.to_radians())
}

pub fn tan(degrees: f64) -> f64 {
    libm::tan(degrees.to_radians())
}

pub fn heading(degrees: f64) -> Intent {
    let (z, x) = sin_cos(degrees);
    go(x, z)
}

/// The quaternion of a turn about a unit axis.
pub fn turn([x, y, z]: Point, degrees: f64) -> [f64; 4] {
    let (sin, cos) = sin_cos(degrees / 2.0);
    [x * sin, y * sin, z * sin, cos]
}

pub fn cuboid(id: impl Into<Id>, centre: Point, size: Point) -> Entity {
    Entity::new(id).position(centre).collider(Collider::new(Primitive::Box).size(size))
}

pub fn kinematic(entity: Entity) -> Entity {
    entity.rigid_body(RigidBody::new().body_type(BodyType::Kinematic))
}

pub fn floor(top: f64) -> Entity {
    cuboid("floor", [0.0, top - 0.5, 0.0], [2000.0, 1.0, 2000.0])
}

pub fn mesh(id: impl Into<Id>, triangles: &[Triangle]) -> Entity {
    Entity::new(id).collider(Collider::new(Mesh::new(triangles.as_flattened().as_flattened().to_vec(), None)))
}

pub fn quad(a: Point, b: Point, c: Point, d: Point) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// The surface of `cuboid(_, centre, size)`.
pub fn twelve_triangles(centre: Point, size: Point) -> Vec<Triangle> {
    let corner = |bits: usize| std::array::from_fn(|k| centre[k] + size[k] * [-0.5, 0.5][bits >> k & 1]);
    let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    faces.into_iter().flat_map(|[a, b, c, d]| quad(corner(a), corner(b), corner(c), corner(d))).collect()
}

/// A line of (x, y) points, drawn out along z.
pub fn profile(points: &[(f64, f64)]) -> Vec<Triangle> {
    let strip = |pair: &[(f64, f64)]| {
        let [(a, b), (c, d)] = [pair[0], pair[1]];
        quad([a, b, -400.0], [a, b, 400.0], [c, d, 400.0], [c, d, -400.0])
    };
    points.windows(2).flat_map(strip).collect()
}

/// Turns triangles about Y, so that +x comes to point along `heading(degrees)`.
pub fn yawed(triangles: &[Triangle], degrees: f64) -> Vec<Triangle> {
    let (sin, cos) = sin_cos(degrees);
    triangles.iter().map(|t| t.map(|[x, y, z]| [x * cos - z * sin, y, x * sin + z * cos])).collect()
}

/// The equations alone, with gravity.
pub fn plain() -> CharacterMovement {
    CharacterMovement::new().enable_kcc(true).gravity(9.81)
}

pub fn walker() -> CharacterMovement {
    CharacterMovement::walker()
}

pub fn capsule() -> CharacterMovement {
    walker().shape(MovementShape::Capsule)
}

pub fn params(movement: CharacterMovement) -> MovementParams {
    derive_movement_params(&Entity::new("hero").character_movement(movement)).unwrap()
}

pub fn snapshot(solids: &[Entity]) -> CollisionSnapshot {
    derive_collision_snapshot(solids).unwrap()
}

pub fn standing(position: Point) -> CharacterState {
    CharacterState { position: position.into(), velocity: Vec3::ZERO, on_floor: true }
}

pub fn bits(state: &CharacterState) -> ([u64; 3], [u64; 3], bool) {
    (state.position.to_array().map(f64::to_bits), state.velocity.to_array().map(f64::to_bits), state.on_floor)
}

/// The furthest that a step goes against the one before it. Creeping one way along a wall is none.
pub fn backtracking(states: &[CharacterState]) -> f64 {
    let mut steps: Vec<_> = states.windows(2).map(|pair| pair[1].position - pair[0].position).collect();
    steps.retain(|step| step.length() > 1e-9);
    let against = |[a, b]: [Vec3; 2]| -(a.x * b.x + a.y * b.y + a.z * b.z) / a.length();
    steps.windows(2).map(|pair| against([pair[0], pair[1]])).fold(0.0, f64::max)
}

#[track_caller]
pub fn near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "got {actual}, expected {expected} ± {tolerance}");
}

/// One character in one world.
#[derive(Clone)]
pub struct Run {
    pub snapshot: CollisionSnapshot,
    pub params: MovementParams,
    pub state: CharacterState,
    pub hz: f64,
}

impl Run {
    pub fn new(solids: &[Entity], movement: CharacterMovement, position: Point, hz: f64) -> Self {
        Self { snapshot: snapshot(solids), params: params(movement), state: standing(position), hz }
    }

    pub fn airborne(mut self) -> Self {
        self.state.on_floor = false;
        self
    }

    pub fn step(&mut self, intent: Intent) -> CharacterState {
        self.state = step_character(&self.state, &intent, &self.params, &self.snapshot, 1.0 / self.hz).unwrap();
        self.state
    }

    /// Every state while `intent` is held.
    pub fn hold(&mut self, intent: Intent, seconds: f64) -> Vec<CharacterState> {
        (0..(seconds * self.hz).round() as usize).map(|_| self.step(intent)).collect()
    }

    /// The position after `intent` was held.
    pub fn after(&mut self, intent: Intent, seconds: f64) -> Vec3 {
        self.hold(intent, seconds);
        self.state.position
    }
}

/// Every pair of a tick rate and a speed.
pub fn rates_and_speeds() -> impl Iterator<Item = (f64, f64)> + Clone {
    RATES.into_iter().flat_map(|hz| SPEEDS.map(|speed| (hz, speed)))
}

/// Every state of a character that starts on a floor and takes these steps.
pub fn play(
    solids: &[Entity],
    movement: CharacterMovement,
    position: Point,
    hz: f64,
    tape: &[Intent],
) -> Vec<PlayerState> {
    let (snapshot, params, mut state) = (snapshot(solids), params(movement), PlayerState::from(standing(position)));
    let step = |intent| {
        state = step_player(&state, intent, &params, &snapshot, 1.0 / hz).unwrap();
        state.clone()
    };
    tape.iter().map(step).collect()
}
