//! Times Rapier's three steps a tick on a scene of `bench/scenes.mjs`. Nothing is read out.
//!
//! It reads a [`Scene`] and then [`Request`]s as JSON, and answers each request with a line of JSON.

use std::time::Instant;

use rapier3d::prelude::*;
use serde::Deserialize;
use serde_json::json;

/// As in the addon.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Scene {
    floor_half_width: f32,
    bodies: Vec<Body>,
    ccd: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Runs a tick, and answers with its time and the count of bodies that are awake.
    Tick(Vec<Kick>),
    /// Each body's height.
    Heights,
    /// The MiB that the world has added to this process.
    Memory,
}

#[derive(Deserialize)]
struct Body {
    shape: String,
    position: [f32; 3],
}

#[derive(Deserialize)]
struct Kick {
    entity: usize,
    impulse: Impulse,
}

#[derive(Deserialize)]
struct Impulse {
    x: f32,
    y: f32,
    z: f32,
}

/// Resident memory in MiB, where the system tells.
fn resident() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    kib.unwrap_or(0.0) / 1024.0
}

fn main() -> Result<(), serde_json::Error> {
    let mut input = serde_json::Deserializer::from_reader(std::io::stdin().lock());
    let scene = Scene::deserialize(&mut input)?;
    let before = resident();
    let mut world = PhysicsWorld::new();
    world.integration_parameters.max_ccd_substeps = scene.ccd.into();
    let floor = ColliderBuilder::cuboid(scene.floor_half_width, 0.5, scene.floor_half_width);
    world.colliders.insert(floor.translation(Vector::new(0.0, -0.5, 0.0)));
    let insert = |body: &Body| {
        let collider = match body.shape.as_str() {
            "box" => ColliderBuilder::cuboid(0.5, 0.5, 0.5),
            "sphere" => ColliderBuilder::ball(0.5),
            _ => ColliderBuilder::capsule_y(0.25, 0.25),
        };
        let mass = MassProperties::new(Vector::ZERO, 1.0, Vector::ONE);
        let builder = RigidBodyBuilder::dynamic().translation(body.position.into()).additional_mass_properties(mass);
        world.insert(builder.ccd_enabled(scene.ccd), collider.density(0.0)).0
    };
    let handles: Vec<_> = scene.bodies.iter().map(insert).collect();

    for request in input.into_iter() {
        let reply = match request? {
            Request::Tick(kicks) => {
                let start = Instant::now();
                for Kick { entity, impulse } in kicks {
                    world.bodies[handles[entity]].apply_impulse(Vector::new(impulse.x, impulse.y, impulse.z), true);
                }
                (0..3).for_each(|_| world.step());
                let ms = start.elapsed().as_secs_f64() * 1e3;
                json!({"ms": ms, "moved": world.islands.active_bodies().count()})
            }
            Request::Heights => handles.iter().map(|&handle| world.bodies[handle].translation().y).collect(),
            Request::Memory => json!(resident() - before),
        };
        println!("{reply}");
    }
    Ok(())
}
