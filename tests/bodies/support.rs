//! Rooms from JSON, and what the tests read from them.

use serde_json::{Value, json};
use twinstep::internal::wire::from_json;
use twinstep::{CorrectionCode, Kernel, PhysicsError, Quat, TickOutput, Vec3};

pub struct Room(pub Kernel);

pub fn try_room(config: Value, entities: Value) -> Result<Room, PhysicsError> {
    Kernel::new(from_json(&json!({"config": config, "entities": entities}).to_string())?).map(Room)
}

pub fn room(entities: Value) -> Room {
    try_room(json!({}), entities).unwrap()
}

pub fn weightless(entities: Value) -> Room {
    try_room(json!({"gravity": [0, 0, 0]}), entities).unwrap()
}

impl Room {
    pub fn try_step(&mut self, input: Value) -> Result<TickOutput, PhysicsError> {
        self.0.step(&from_json(&input.to_string())?)
    }

    pub fn step(&mut self, input: Value) -> TickOutput {
        self.try_step(input).unwrap()
    }

    pub fn run(&mut self, ticks: usize) -> Vec<TickOutput> {
        (0..ticks).map(|_| self.step(json!({}))).collect()
    }

    /// Aborts a tick, so that the next one builds the world cold.
    pub fn rebuild(&mut self) {
        self.0.prepare(self.0.tick() + 1, &Default::default()).unwrap();
        self.0.abort();
    }

    pub fn at(&self, id: &str) -> Vec3 {
        self.0.get(id).unwrap().transform.position
    }

    pub fn rotation(&self, id: &str) -> Quat {
        self.0.get(id).unwrap().transform.rotation
    }

    /// The angle of a body that has turned about Y alone.
    pub fn yaw(&self, id: &str) -> f64 {
        let q = self.rotation(id);
        libm::remainder(2.0 * libm::atan2(q.y, q.w), std::f64::consts::TAU)
    }

    pub fn velocity(&self, id: &str) -> Vec3 {
        self.0.get(id).unwrap().rigid_body.unwrap().linear_velocity
    }

    pub fn spin(&self, id: &str) -> Vec3 {
        self.0.get(id).unwrap().rigid_body.unwrap().angular_velocity
    }
}

pub fn codes(output: &TickOutput) -> Vec<CorrectionCode> {
    output.corrections.iter().map(|correction| correction.code).collect()
}

#[track_caller]
pub fn near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual}, expected {expected} ± {tolerance}");
}

pub fn yawed(angle: f64) -> [f64; 4] {
    [0.0, libm::sin(angle / 2.0), 0.0, libm::cos(angle / 2.0)]
}

pub fn cuboid(size: [f64; 3]) -> Value {
    json!({"shape": "box", "size": size})
}

pub fn ball(radius: f64) -> Value {
    json!({"shape": {"type": "sphere", "radius": radius}})
}

pub fn body(id: &str, position: [f64; 3], rigid_body: Value, collider: Value) -> Value {
    json!({"id": id, "transform": {"position": position}, "rigidBody": rigid_body, "collider": collider})
}

pub fn fixed(id: &str, position: [f64; 3], collider: Value) -> Value {
    body(id, position, Value::Null, collider)
}

pub fn kinematic(id: &str, position: [f64; 3], collider: Value) -> Value {
    body(id, position, json!({"bodyType": "kinematic"}), collider)
}

pub fn unit_crate(id: &str, position: [f64; 3], rigid_body: Value) -> Value {
    body(id, position, rigid_body, cuboid([1.0; 3]))
}

pub fn floor() -> Value {
    fixed("floor", [0.0, -0.5, 0.0], cuboid([400.0, 1.0, 400.0]))
}

pub fn moved_to(id: &str, position: [f64; 3]) -> Value {
    json!({"set": [{"id": id, "transform": {"position": position}}]})
}

/// A sheet of `tiles` × `tiles` squares, two triangles each, with `place` giving each corner.
pub fn sheet(tiles: i32, place: impl Fn(f64, f64) -> [f64; 3]) -> Value {
    let corners = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
    let squares = (0..tiles * tiles).flat_map(|n| corners.map(|(u, v)| (n / tiles + u, n % tiles + v)));
    let centred = |index: i32| f64::from(index) - f64::from(tiles) / 2.0;
    let vertices: Vec<f64> = squares.flat_map(|(u, v)| place(centred(u), centred(v))).collect();
    json!({"shape": {"type": "mesh", "vertices": vertices}})
}

/// Seeded numbers from -1 to 1.
pub fn noise(mut seed: u32) -> impl FnMut() -> f64 {
    move || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(seed >> 8) / f64::from(1 << 23) - 1.0
    }
}
