//! A panic or a NaN at each stage of a tick, and at each call of the backend.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use serde_json::json;
use twinstep::Pose;
use twinstep::internal::injection::{self, Fault};
use twinstep::internal::{Backend, BodyDesc, BodyState, Geometry, Registry, Report, Statics, World};
use twinstep::*;

use crate::support::{body, floor, read};

/// A dynamic body, a kinematic one, a character, a static solid and a trigger.
const VICTIMS: [u64; 5] = [1, 2, 3, 4, 5];

fn scene(config: Config) -> Scene {
    let solid = |id, position| Entity::new(id).position(position).collider(Collider::new(Primitive::Box));
    Scene::new().config(config).entities([
        floor(),
        body(1, Primitive::Box, [0.0, 0.5, 0.0]),
        solid(2, [4.0, 0.5, 0.0]).rigid_body(RigidBody::new().body_type(BodyType::Kinematic)),
        Entity::new(3).position([-3.0, 0.95, 0.0]).character_movement(CharacterMovement::walker()),
        solid(4, [0.0, 0.5, 4.0]),
        solid(5, [0.0, 1.0, 0.0]).collider(Collider::new(Primitive::Sphere).collision(Collision::Trigger)),
        body(6, Primitive::Disc, [0.0, 1.5, 0.0]).joint(Joint::new(JointType::Spherical, 1).anchor_b([0.0, 1.0, 0.0])),
        body(7, Primitive::Sphere, [8.0, 0.5, 0.0]),
    ])
}

/// A tick with work for every stage and every call of the backend.
fn busy() -> TickInput {
    let input = json!({
        "remove": [7],
        "set": [{"id": 2, "transform": {"position": [4.2, 0.5, 0]}}, {"id": 1, "rigidBody": {"mass": 3}},
            {"id": 6, "joint": {"anchorA": [0, 0.1, 0]}}, {"id": 8, "rigidBody": {}, "transform": {"position": [0, 9, 9]}}],
        "commands": [{"entity": 1, "force": [9, 0, 0], "impulse": [1, 0, 0], "teleport": {"position": [0.1, 0.5, 0]}}],
        "intents": [{"entity": 3, "move": {"x": 1, "z": 0}}],
    });
    read(&input).unwrap()
}

fn settled(mut kernel: Kernel) -> Kernel {
    (0..5).for_each(|_| drop(kernel.step(&TickInput::new()).unwrap()));
    kernel
}

fn down() -> Ray {
    Ray::new([4.6, 9.0, 0.0], [0.0, -1.0, 0.0])
}

fn future(kernel: &mut Kernel) -> Vec<String> {
    let step = |input| kernel.step(&input).map(|_| kernel.state_hash()).expect("a tick after the fault fails");
    [busy(), TickInput::new(), TickInput::new()].map(step).into()
}

/// Runs the busy tick with a fault armed. If it fails it must be an abort; if not, the damage must be contained.
fn strike(kernel: &mut Kernel) -> Option<PhysicsError> {
    let (before, hash, mut bystander) = (kernel.scene(), kernel.state_hash(), kernel.fork());
    let seen = |kernel: &Kernel| kernel.raycast(&down(), &Filter::new()).unwrap();
    let outcome = kernel.step(&busy());
    injection::has_struck();
    let Err(error) = outcome else {
        assert!(read::<Scene>(&json!(kernel.scene())).is_ok_and(|back| back == kernel.scene()), "NaN is committed");
        settled(kernel.fork());
        return None;
    };
    // A NaN that is planted just before its entity is patched is caught by the patch's own check, as a refusal.
    let is_refusal = error.code() == ErrorCode::InvalidArgument && error.path().starts_with("set[");
    assert!(is_refusal || matches!(error.code(), ErrorCode::Internal | ErrorCode::BackendOutputInvalid), "{error}");
    assert_eq!((kernel.scene(), kernel.state_hash(), kernel.pending_tick()), (before.clone(), hash, None), "{error}");
    assert_eq!(seen(kernel), seen(&bystander), "{error}");

    // The fork shares all geometry with the kernel, and must go on as a room that was never near a fault.
    let config = before.config.clone().backend("rapier");
    let (mut warm, mut cold) = (settled(Kernel::new(scene(config.clone())).unwrap()), before.clone());
    cold.config = config;
    let bodies = |kernel: &mut Kernel| (future(kernel), kernel.scene().entities).1;
    let (warm, cold, ours) = (bodies(&mut warm), bodies(&mut Kernel::new(cold).unwrap()), bodies(kernel));
    assert_eq!(bodies(&mut bystander), warm, "{error}");
    assert!(ours == if before.config.exact_abort || is_refusal { warm } else { cold }, "{error}");
    Some(error)
}

/// How many checkpoints the busy tick passes.
fn checkpoints() -> u32 {
    let room = settled(Kernel::new(scene(Config::new())).unwrap());
    let strikes = |&passed: &u32| {
        injection::plan(Fault::NanIn(404), passed);
        room.fork().step(&busy()).unwrap();
        injection::has_struck()
    };
    (0..).take_while(strikes).count() as u32
}

#[test]
fn a_panic_at_any_stage_is_an_abort() {
    let mut stages = BTreeSet::new();
    for (exact, passed) in (0..checkpoints()).flat_map(|passed| [(false, passed), (true, passed)]) {
        let mut kernel = settled(Kernel::new(scene(Config::new().exact_abort(exact))).unwrap());
        kernel.start_recording().unwrap();
        injection::plan(Fault::Panic, passed);
        let error = strike(&mut kernel).expect("a panic is an error").to_string();
        assert!(passed < 2 || error.contains("it was changing"), "{error}");
        stages.insert(error.rsplit(' ').next().unwrap().to_owned());

        let mut replay = Replay::open(&kernel.stop_recording()).unwrap();
        while replay.advance().unwrap().is_some() {}
        assert_eq!(replay.kernel().state_hash(), kernel.state_hash(), "{error}");
    }
    assert!(stages.len() >= 12, "{stages:?}");
}

#[test]
fn a_nan_at_any_stage_is_never_committed() {
    for (victim, passed) in (0..checkpoints()).flat_map(|passed| VICTIMS.map(|victim| (victim, passed))) {
        let mut kernel = settled(Kernel::new(scene(Config::new())).unwrap());
        injection::plan(Fault::NanIn(victim), passed);
        if let Some(error) = strike(&mut kernel) {
            let patch = busy().set.iter().position(|patch| patch.id == victim.into());
            let names_patch = patch.is_some_and(|i| error.path().starts_with(&format!("set[{i}]")));
            assert!(names_patch || error.to_string().contains(&victim.to_string()), "{victim} at {passed}: {error}");
        }
    }
}

#[test]
fn a_panic_in_a_query_or_while_building_is_an_error() {
    injection::plan(Fault::Panic, 0);
    assert_eq!(Kernel::new(scene(Config::new())).unwrap_err().code(), ErrorCode::Internal);
    let kernel = settled(Kernel::new(scene(Config::new())).unwrap());
    let overlap = || kernel.overlap(&QueryShape::new(Primitive::Box, [0.0, 0.4, 0.0]), &Filter::new());
    let expected = overlap().unwrap();
    assert!(expected.contains(&1.into()));
    injection::plan(Fault::Panic, 1);
    assert_eq!(overlap().unwrap_err().code(), ErrorCode::Internal);
    assert_eq!(overlap().unwrap(), expected);
}

/// Rapier, with a fault at the call that brings the count to 0.
struct Faulty<T> {
    inner: T,
    countdown: Arc<AtomicI32>,
    panics: bool,
}

impl<T> Faulty<T> {
    fn wrap(&self, inner: Box<dyn World>) -> Box<dyn World> {
        Box::new(Faulty { inner, countdown: self.countdown.clone(), panics: self.panics })
    }

    fn spoil(&self, mut vector: Vec3) -> Vec3 {
        if self.countdown.fetch_sub(1, Relaxed) == 0 {
            assert!(!self.panics, "injected in the backend");
            vector.x = f64::NAN;
        }
        vector
    }

    fn spoil_pose(&self, pose: Pose) -> Pose {
        Pose { position: self.spoil(pose.position), ..pose }
    }
}

impl Backend for Faulty<Arc<dyn Backend>> {
    fn id(&self) -> &str {
        "faulty"
    }

    fn create(&self, config: &Config) -> Box<dyn World> {
        self.wrap(self.inner.create(config))
    }

    fn restore(&self, bytes: &[u8], geometry_of: &dyn Fn(u64, usize) -> Option<Geometry>) -> Result<Box<dyn World>> {
        self.inner.restore(bytes, geometry_of).map(|world| self.wrap(world))
    }
}

impl World for Faulty<Box<dyn World>> {
    fn add_body(&mut self, key: u64, body: &BodyDesc, state: &BodyState) {
        self.inner.add_body(key, body, &BodyState { pose: self.spoil_pose(state.pose), ..*state });
    }

    fn configure_body(&mut self, key: u64, body: &BodyDesc) {
        let mut body = body.clone();
        body.settings.linear_damping += self.spoil(Vec3::ZERO).x;
        self.inner.configure_body(key, &body);
    }

    fn remove_body(&mut self, key: u64) {
        self.spoil(Vec3::ZERO);
        self.inner.remove_body(key);
    }

    fn place(&mut self, key: u64, pose: Pose) {
        self.inner.place(key, self.spoil_pose(pose));
    }

    fn set_velocity(&mut self, key: u64, linear: Vec3, angular: Vec3) {
        self.inner.set_velocity(key, self.spoil(linear), self.spoil(angular));
    }

    fn drive(&mut self, key: u64, from: Pose, to: Pose) {
        self.inner.drive(key, from, self.spoil_pose(to));
    }

    fn push(&mut self, key: u64, force: Vec3, torque: Vec3) {
        self.inner.push(key, self.spoil(force), self.spoil(torque));
    }

    fn drive_vehicle(&mut self, drive: twinstep::internal::Drive) {
        self.inner.drive_vehicle(drive);
    }

    fn add_joint(&mut self, key: u64, bodies: [u64; 2], joint: &Joint) {
        self.inner.add_joint(key, bodies, &joint.clone().anchor_a(self.spoil(joint.anchor_a)));
    }

    fn remove_joint(&mut self, key: u64) {
        self.spoil(Vec3::ZERO);
        self.inner.remove_joint(key);
    }

    fn has_body(&self, key: u64) -> bool {
        self.inner.has_body(key)
    }

    fn expect_missing_statics(&mut self) {
        self.inner.expect_missing_statics();
    }

    fn offer_static(&mut self, key: u64, body: &BodyDesc, pose: Pose) {
        self.inner.offer_static(key, body, self.spoil_pose(pose));
    }

    fn step(&mut self, statics: &dyn Statics, report: &mut Report) {
        self.inner.step(statics, report);
        for (_, state) in &mut report.bodies {
            (state.pose, state.angular) = (self.spoil_pose(state.pose), self.spoil(state.angular));
        }
    }

    fn contacts(&self, key: u64) -> Vec<twinstep::internal::ContactPoint> {
        self.inner.contacts(key)
    }

    fn fork(&self) -> Box<dyn World> {
        self.wrap(self.inner.fork())
    }

    fn save(&self) -> Result<Vec<u8>> {
        self.inner.save()
    }
}

#[test]
fn a_panic_or_a_nan_at_any_call_of_the_backend_is_contained() {
    for (panics, exact) in [(true, false), (true, true), (false, false), (false, true)] {
        let countdown = Arc::new(AtomicI32::new(-1));
        let inner = Registry::default().find("rapier").unwrap().clone();
        let registry = Registry::default().with(Faulty { inner, countdown: countdown.clone(), panics });
        let room = settled(
            Kernel::with_registry(scene(Config::new().backend("faulty").exact_abort(exact)), registry).unwrap(),
        );
        countdown.store(-1, Relaxed);
        room.fork().step(&busy()).unwrap();
        let calls = -1 - countdown.load(Relaxed);
        assert!(calls > 15);
        for call in 0..calls {
            countdown.store(call, Relaxed);
            let error = strike(&mut room.fork());
            assert!(error.is_some() || !panics, "call {call}");
        }
    }
}

#[test]
fn a_body_that_falls_for_ever_or_blows_up_is_stopped_and_troubles_nobody() {
    let runaways = [
        json!([{"id": 1, "transform": {"position": [500, 0, 0]}, "rigidBody": {"gravityScale": 1000}}]),
        json!([{"id": 1, "transform": {"position": [500, 0, 0]}, "rigidBody": {"mass": 1e-6},
            "joint": {"type": "fixed", "bodyB": 2, "anchorA": [1e6, 1e6, 0], "anchorB": [-1e6, 0, 1e6]}},
            {"id": 2, "transform": {"position": [600, 0, 0]}, "rigidBody": {"mass": 1e12, "angularVelocity": [1e6, 1e6, 0]}}]),
    ];
    for runaway in runaways {
        let mut entities: Vec<Entity> = read(&runaway).unwrap();
        entities.extend([floor(), body(9, Primitive::Box, [0.0, 0.5, 0.0])]);
        let (mut kernel, mut stopped) = (Kernel::new(Scene::new().entities(entities)).unwrap(), 0);
        for _ in 0..400 {
            for correction in kernel.step(&TickInput::new()).unwrap().corrections {
                assert_ne!(correction.entity, 9.into());
                stopped += usize::from(correction.code == CorrectionCode::BodyOutOfRange);
            }
        }
        assert!(stopped > 0, "{runaway}");
        assert!((kernel.get(9).unwrap().transform.position.y - 0.5).abs() < 0.01);
        Kernel::new(kernel.scene()).unwrap();
    }
}
