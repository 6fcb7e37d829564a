//! Runs operations on a kernel, and checks each against the model and against a sheltered twin.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use twinstep::{
    CollisionSnapshot, ErrorCode, Filter, Hit, Id, Kernel, LoadMode, PhysicsError, QueryShape, Ray, Result, Scene,
    TickInput, TickOutput, Vec3, apply_changes,
};

use super::ledger::Ledger;
use super::mistakes::MISTAKES;
use crate::support::read;

pub struct Room {
    kernel: Kernel,
    /// Sees the committed ticks alone: no refusal, query, fork or save. An abort rebuilds it from the scene.
    twin: Kernel,
    ledger: Ledger,
    pub committed: u64,
    pub refused: u64,
    pub events: u64,
}

/// JSON has no NaN or infinity, and reading checks every range, so what survives this is finite.
fn through_json<T: Serialize + DeserializeOwned + PartialEq>(value: &T) -> T {
    let back: T = read(&json!(value)).expect("the kernel's own data cannot be read");
    assert!(back == *value, "data does not survive JSON");
    back
}

fn rebuilt(scene: &Scene) -> Kernel {
    Kernel::new(through_json(scene)).expect("the kernel's own scene is refused")
}

fn assert_is_refusal(error: &PhysicsError) {
    let fault = matches!(error.code(), ErrorCode::Internal | ErrorCode::BackendOutputInvalid);
    assert!(!fault, "input causes a fault: {error}");
}

/// Without what a rebuild does not keep: it repeats the scene's corrections, and forgets the last sequences.
fn comparable(mut output: TickOutput) -> TickOutput {
    output.corrections.clear();
    output.characters.iter_mut().for_each(|character| character.sequence = None);
    output
}

impl Room {
    pub fn new() -> Self {
        let [kernel, twin] = [(); 2].map(|()| rebuilt(&Scene::new()));
        Self { kernel, twin, ledger: Ledger::default(), committed: 0, refused: 0, events: 0 }
    }

    pub fn run(&mut self, operation: &Value) {
        let kernel = &mut self.kernel;
        match operation["do"].as_str() {
            Some("fork") => *kernel = kernel.fork(),
            Some("rebuild") => (*kernel, self.twin) = (rebuilt(&kernel.scene()), rebuilt(&self.twin.scene())),
            Some("save") => {
                *kernel = Kernel::load(&kernel.save().unwrap(), LoadMode::Exact).expect("a save is refused")
            }
            Some("saveScene") => {
                *kernel = Kernel::load(&kernel.save().unwrap(), LoadMode::Scene).expect("a save's scene is refused");
                self.twin = rebuilt(&self.twin.scene());
            }
            Some("snapshot") => {
                let snapshot = kernel.collision_snapshot().expect("a small level has no snapshot");
                let sent = CollisionSnapshot::from_bytes(&snapshot.to_bytes()).expect("a snapshot's bytes are refused");
                assert_eq!(sent.hash(), snapshot.hash(), "a snapshot changes on its way");
                assert!(kernel.debug_lines().iter().all(|c| c.is_finite()), "a debug line is not finite");
            }
            Some("outOfOrder") => {
                kernel.abort();
                let errors = [kernel.commit().err(), kernel.prepare(kernel.tick(), &TickInput::new()).err()];
                assert_eq!(errors.map(|error| error.map(|e| e.code())), [Some(ErrorCode::TickOrder); 2]);
            }
            _ if operation.get("tick").is_some() => self.tick(operation),
            _ => self.ask(&operation["ask"]),
        }
        let scene = self.kernel.scene();
        assert!(scene == self.twin.scene(), "the twin has another scene");
        assert_eq!(self.kernel.state_hash(), self.twin.state_hash(), "the twin has another hash");
        self.ledger.assert_matches(&scene);
    }

    fn tick(&mut self, operation: &Value) {
        let Ok(input) = read::<TickInput>(&operation["tick"]) else { return };
        let (before, tick) = (self.kernel.scene(), self.kernel.tick() + 1 + operation["gap"].as_u64().unwrap_or(0));
        if let Some(mistake) = operation["mistake"].as_u64() {
            let refusal = self.kernel.prepare(tick, &MISTAKES[mistake as usize](input));
            return assert_is_refusal(&refusal.expect_err("a mistake is accepted"));
        }
        let output = match self.kernel.prepare(tick, &input) {
            Ok(output) => output,
            Err(error) => {
                assert_is_refusal(&error);
                assert!(input.config.is_some() || !input.set.is_empty(), "ordinary play fails a tick: {error}");
                self.refused += 1;
                return;
            }
        };
        assert!(!json!(output).to_string().contains("null"), "an output is not finite");
        if operation["fork"] == true {
            self.kernel = self.kernel.fork();
        }
        self.ask(&operation["ask"]);
        let (pending, changes) = (self.kernel.pending_scene(), through_json(&self.kernel.pending_changes().unwrap()));
        assert!(self.kernel.scene() == before, "a pending tick shows in the committed scene");
        assert!(apply_changes(&before, &changes).unwrap() == pending, "the changes do not give the pending scene");
        assert_eq!(self.kernel.step(&input).unwrap_err().code(), ErrorCode::TickOrder);

        if operation["abort"] == true {
            self.kernel.abort();
            if !(before.config.exact_abort || pending.config.exact_abort) {
                self.twin = rebuilt(&before);
            }
            return;
        }
        self.kernel.commit().unwrap();
        assert!(self.kernel.scene() == pending, "a commit does not give the pending scene");
        assert_eq!(rebuilt(&pending).state_hash(), self.kernel.state_hash(), "the hash is not the scene's");
        assert_replicates(&before, &output, &pending);
        self.ledger.commit(&operation["tick"], &output);
        (self.committed, self.events) = (self.committed + 1, self.events + output.events.len() as u64);
        let expected = self.twin.prepare(tick, &input).expect("the twin refuses a tick");
        self.twin.commit().unwrap();
        assert!(comparable(output) == comparable(expected), "the twin has another output");
    }

    fn ask(&self, query: &Value) {
        let Ok(position) = read::<Vec3>(&query["position"]) else { return };
        let mut filter: Filter = read(&query["filter"]).unwrap_or_default();
        filter.at_tick = query["ticksBack"].as_f64().map(|back| self.kernel.tick() as f64 - back);
        let (hit, ids) = match answer(&self.kernel, position, query, &filter) {
            Ok(found) => found,
            Err(error) => return assert_is_refusal(&error),
        };
        if let Some(hit) = &hit {
            let reach = query["maxDistance"].as_f64().unwrap_or(f64::MAX);
            assert!((0.0..=reach).contains(&hit.distance), "a hit is out of reach: {hit:?}");
            assert!(hit.point.length().is_finite() && (hit.normal.length() - 1.0).abs() < 1e-6, "a bad hit: {hit:?}");
        }
        let mut found = ids.iter().chain(hit.as_ref().map(|hit| &hit.entity));
        assert!(found.all(|id| !filter.exclude.contains(id)), "an excluded entity is found");
        if filter.at_tick.is_none() {
            let fresh = answer(&rebuilt(&self.kernel.pending_scene()), position, query, &filter).unwrap();
            let brief = |(hit, ids): (Option<Hit>, Vec<Id>)| (hit.map(|hit| hit.entity), ids);
            assert_eq!(brief((hit, ids)), brief(fresh), "a fresh kernel finds something else");
        }
    }
}

fn answer(kernel: &Kernel, position: Vec3, query: &Value, filter: &Filter) -> Result<(Option<Hit>, Vec<Id>)> {
    let reach = query["maxDistance"].as_f64().unwrap_or(f64::INFINITY);
    let direction = read::<Vec3>(&query["direction"]);
    let Ok(shape) = read::<twinstep::Shape>(&query["shape"]) else {
        return Ok((kernel.raycast(&Ray::new(position, direction?).max_distance(reach), filter)?, Vec::new()));
    };
    let mut shape = QueryShape::new(shape, position);
    (shape.size, shape.rotation) =
        (read(&query["size"]).unwrap_or(Vec3::ONE), read(&query["rotation"]).unwrap_or_default());
    match direction {
        Ok(direction) => Ok((kernel.shapecast(&shape, direction, reach, filter)?, Vec::new())),
        Err(_) => Ok((None, kernel.overlap(&shape, filter)?)),
    }
}

/// A client that applies the output has every entity where the server has it.
fn assert_replicates(before: &Scene, output: &TickOutput, after: &Scene) {
    for entity in &after.entities {
        let Some(earlier) = before.entities.iter().find(|earlier| earlier.id == entity.id) else { continue };
        let moved =
            output.moved.ids.iter().zip(output.moved.positions.as_chunks::<3>().0).map(|(id, &p)| (id, p.into()));
        let mut told = moved.chain(output.characters.iter().map(|report| (&report.entity, report.state.position)));
        let simulated = entity.rigid_body.as_ref().is_some_and(|body| body.body_type != twinstep::BodyType::Static);
        let known = told.find(|(id, _)| **id == entity.id).map(|(_, position)| position);
        let known = known.or(simulated.then_some(earlier.transform.position));
        assert!(known.is_none_or(|known| known == entity.transform.position), "a move is not reported: {}", entity.id);
    }
}
