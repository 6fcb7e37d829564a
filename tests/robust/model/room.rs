//! Runs operations on a kernel, and checks each against the model and against a sheltered twin.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use twinstep::{
    CollisionSnapshot, ErrorCode, EventKind, Kernel, LoadMode, PhysicsError, Scene, TickInput, TickOutput,
    apply_changes,
};

use super::ledger::Ledger;
use super::{mistakes, queries};
use crate::support::read;

/// How much of each kind happened, to show that the operations reach it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub committed: u64,
    pub refused: u64,
    pub events: u64,
    pub breaks: u64,
    pub impacts: u64,
    pub sensed: u64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.committed += more.committed;
        self.refused += more.refused;
        self.events += more.events;
        self.breaks += more.breaks;
        self.impacts += more.impacts;
        self.sensed += more.sensed;
    }
}

pub struct Room {
    kernel: Kernel,
    /// Sees the committed ticks alone: no refusal, query, fork or save. An abort rebuilds it from the scene.
    twin: Kernel,
    ledger: Ledger,
    /// The scene at each committed tick.
    past: Vec<Scene>,
    pub tally: Tally,
}

/// JSON has no NaN or infinity, and reading checks every range, so what survives this is finite.
fn through_json<T: Serialize + DeserializeOwned + PartialEq>(value: &T) -> T {
    let back: T = read(&json!(value)).expect("the kernel's own data cannot be read");
    assert!(back == *value, "data does not survive JSON");
    back
}

pub fn rebuilt(scene: &Scene) -> Kernel {
    Kernel::new(through_json(scene)).expect("the kernel's own scene is refused")
}

pub fn assert_is_refusal(error: &PhysicsError) {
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
        Self { kernel, twin, ledger: Ledger::default(), past: Vec::new(), tally: Tally::default() }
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
                assert!(sent.to_bytes() == snapshot.to_bytes(), "a snapshot's bytes change on their way");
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
        for id in scene.entities.iter().map(|entity| &entity.id) {
            assert_eq!(self.kernel.contacts(id), self.twin.contacts(id), "the twin has other contacts: of {id}");
        }
    }

    fn tick(&mut self, operation: &Value) {
        let Ok(input) = read::<TickInput>(&operation["tick"]) else { return };
        let (before, tick) = (self.kernel.scene(), self.kernel.tick() + 1 + operation["gap"].as_u64().unwrap_or(0));
        if let Some(mistake) = operation["mistake"].as_u64() {
            let (alone, field) = mistakes::spoil(TickInput::new(), mistake as usize);
            if let Some(field) = field {
                let refusal = self.kernel.prepare(tick, &alone).expect_err("a mistake is accepted");
                assert_eq!(refusal.path(), format!("set[0].{field}"), "a refusal names another field");
            }
            let refusal = self.kernel.prepare(tick, &mistakes::spoil(input, mistake as usize).0);
            return assert_is_refusal(&refusal.expect_err("a mistake is accepted"));
        }
        let output = match self.kernel.prepare(tick, &input) {
            Ok(output) => output,
            Err(error) => {
                assert_is_refusal(&error);
                assert!(input.config.is_some() || !input.set.is_empty(), "ordinary play fails a tick: {error}");
                self.tally.refused += 1;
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
        queries::assert_reads_pending(&self.kernel, &before, &pending);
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
        self.tally += Tally {
            committed: 1,
            refused: 0,
            events: output.events.len() as u64,
            breaks: output.events.iter().filter(|event| event.kind == EventKind::JointBreak).count() as u64,
            impacts: output.impacts.len() as u64,
            sensed: changes.add_sensing.len() as u64,
        };
        self.past.push(pending);
        let expected = self.twin.prepare(tick, &input).expect("the twin refuses a tick");
        self.twin.commit().unwrap();
        assert!(comparable(output) == comparable(expected), "the twin has another output");
    }

    fn ask(&self, query: &Value) {
        if !query.is_null() {
            queries::ask(&self.kernel, query);
            queries::assert_remembers(&self.kernel, &self.past);
        }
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
