//! What the tests share.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use twinstep::internal::wire::from_json;
use twinstep::{
    Collider, Entity, ErrorCode, Kernel, Mesh, PhysicsError, Primitive, Result, RigidBody, Scene, SceneFile, TickInput,
};

pub fn path(from_root: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(from_root)
}

pub fn typed<T: DeserializeOwned>(value: Value) -> T {
    from_json(&value.to_string()).unwrap()
}

#[track_caller]
pub fn refusal<T>(result: Result<T>, code: ErrorCode) -> PhysicsError {
    let error = result.map(drop).expect_err("it was accepted");
    assert_eq!(error.code(), code, "{error}");
    error
}

#[track_caller]
pub fn assert_mentions(text: impl ToString + Debug, parts: &[&str]) {
    let text = text.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in: {text}"));
}

/// A scene file with every component and every kind of input, and something in mid-impact at each tick.
pub const PLAYGROUND: &str = include_str!("fixtures/v1/scene.json");

/// One prepare, and whether it is aborted.
#[derive(Clone)]
pub struct Attempt {
    pub input: TickInput,
    pub abort: bool,
}

pub struct Script {
    pub scene: Scene,
    pub attempts: Vec<Attempt>,
}

impl Script {
    pub fn parse(bytes: &[u8]) -> Self {
        let file = SceneFile::parse(bytes).unwrap();
        let repeated = file.ticks.iter().flat_map(|tick| (0..tick.repeat).map(move |_| tick));
        let attempts = repeated.map(|tick| Attempt { input: tick.input.clone(), abort: tick.abort }).collect();
        Self { scene: file.scene, attempts }
    }

    pub fn playground() -> Self {
        Self::parse(PLAYGROUND.as_bytes())
    }

    /// The kernel after the first `count` attempts.
    pub fn after(&self, count: usize) -> Kernel {
        let mut kernel = Kernel::new(self.scene.clone()).unwrap();
        play(&mut kernel, &self.attempts[..count]);
        kernel
    }
}

/// Makes each attempt, and gives all that a host sees of it: its output, and the hash after it.
pub fn play(kernel: &mut Kernel, attempts: &[Attempt]) -> Vec<String> {
    let seen = attempts.iter().map(|Attempt { input, abort }| {
        let output = kernel.prepare(kernel.tick() + 1, input).unwrap();
        if *abort {
            kernel.abort();
        } else {
            kernel.commit().unwrap();
        }
        format!("{} {}", kernel.state_hash(), json!(output))
    });
    seen.collect()
}

pub fn idle(count: usize) -> Vec<Attempt> {
    vec![Attempt { input: TickInput::default(), abort: false }; count]
}

/// Rough ground of 50,000 indexed triangles, with coordinates that need all 64 bits.
pub fn level() -> Mesh {
    let (columns, rows) = (201, 126);
    let point = |i: u32| {
        let (x, z) = (f64::from(i % columns), f64::from(i / columns));
        [x * 0.7 - 70.0, f64::from(i * 7 % 11) * 0.01 - 0.1, z * 0.7 - 44.0]
    };
    let corners = (0..columns * (rows - 1)).filter(|i| i % columns != columns - 1);
    let indices = Vec::from_iter(corners.flat_map(|i| [i, i + columns, i + 1, i + 1, i + columns, i + columns + 1]));
    assert_eq!(indices.len(), 3 * 50_000);
    Mesh::new((0..columns * rows).flat_map(point).collect(), Some(indices))
}

pub fn ground(id: &str, mesh: &Mesh) -> Entity {
    Entity::new(id).collider(Collider::new(mesh.clone()))
}

/// A leaning stack of boxes.
pub fn crates(count: u32) -> Vec<Entity> {
    let at = |i: u32| [f64::from(i % 3) * 0.9, 0.6 + f64::from(i) * 0.7, f64::from(i % 2) * 0.4];
    let body = |i: u32| Entity::new(u64::from(i)).position(at(i)).rigid_body(RigidBody::new());
    (0..count).map(|i| body(i).collider(Collider::new(Primitive::Box))).collect()
}

/// The layouts of `docs/formats.md`, written a second time, for making files that no release would write.
pub mod layout {
    pub fn header(magic: &[u8; 8], format_version: u32, simulation_version: u32) -> Vec<u8> {
        [&magic[..], &format_version.to_le_bytes(), &simulation_version.to_le_bytes()].concat()
    }

    pub fn word(bytes: &[u8], at: usize) -> u32 {
        u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap())
    }

    /// The scene block and the exact state.
    pub fn save_parts(save: &[u8]) -> (&[u8], &[u8]) {
        let end = 20 + word(save, 16) as usize;
        (&save[20..end], &save[end + 4..save.len() - 32])
    }

    pub fn save(simulation_version: u32, scene: &[u8], exact: &[u8]) -> Vec<u8> {
        let mut bytes = header(b"TWSTSAVE", 1, simulation_version);
        for part in [scene, exact] {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
        bytes.extend(*blake3::hash(&bytes).as_bytes());
        bytes
    }

    /// The first is a save.
    pub fn payloads(recording: &[u8]) -> Vec<Vec<u8>> {
        let (mut at, mut payloads) = (16, Vec::new());
        while at < recording.len() {
            let length = word(recording, at) as usize;
            payloads.push(recording[at + 8..][..length].to_vec());
            at += 8 + length + 16;
        }
        payloads
    }

    pub fn recording(payloads: &[Vec<u8>]) -> Vec<u8> {
        let mut bytes = header(b"TWSTRECD", 1, word(&payloads[0], 12));
        for payload in payloads {
            let checksum = blake3::hash(&[&bytes[bytes.len() - 16..], payload].concat());
            let length = payload.len() as u32;
            bytes.extend(
                [&length.to_le_bytes()[..], &(!length).to_le_bytes(), payload, &checksum.as_bytes()[..16]].concat(),
            );
        }
        bytes
    }

    /// The save as the next simulation version would write it: the same scene, and solver state that is unreadable.
    pub fn of_next_simulation(bytes: &[u8]) -> Vec<u8> {
        save(twinstep::SIMULATION_VERSION + 1, save_parts(bytes).0, &[0xFF; 300])
    }
}
