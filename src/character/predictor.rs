//! The client's side: steps ahead of the server, and replays when the server disagrees.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use super::controller::{carry_player, step_among};
use super::intent::Intent;
use super::obstacle::Obstacle;
use super::params::MovementParams;
use super::snapshot::CollisionSnapshot;
use super::state::{CharacterState, PlayerState};
use crate::base::limits::{MAX_NEARBY, MAX_SIZE, MAX_TICK_RATE_HZ};
use crate::base::{PhysicsError, Result, Vec3, check};
use crate::scene::Entity;

/// The most steps kept for replay: over 8 seconds at 120 Hz.
const HISTORY: usize = 1024;
/// An offset shorter than this, in metres, has been eased out.
const EASED_OUT: f64 = 1e-6;

/// Predicts one character with the function that the server runs, so that the two agree bit for bit until the server
/// knows something that the client did not.
///
/// ```
/// use twinstep::{CharacterPredictor, CharacterState, CollisionSnapshot, Intent, MovementParams};
///
/// let (state, params) = (CharacterState::default(), MovementParams::default());
/// let mut predictor = CharacterPredictor::new(state, params, CollisionSnapshot::default(), 20.0)?;
/// let sequence = predictor.predict(&Intent::default().moving(1.0, 0.0), None)?;
/// let from_the_server = predictor.state();
/// assert!(!predictor.reconcile(sequence, &from_the_server)?.corrected);
/// # Ok::<(), twinstep::PhysicsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CharacterPredictor {
    params: Arc<MovementParams>,
    snapshot: CollisionSnapshot,
    dt_seconds: f64,
    /// The last sequence that was reconciled or fell out of the history, and the state after it.
    base_sequence: u64,
    base: PlayerState,
    /// Every step since then.
    history: VecDeque<Step>,
    /// The characters and bodies that the client last saw around it.
    nearby: Vec<Obstacle>,
    /// Where the latest step started, for drawing.
    previous: Vec3,
    /// What is left of past corrections, for drawing.
    offset: Vec3,
    half_life_seconds: f64,
    snap_distance: f64,
}

#[derive(Clone, Debug)]
struct Step {
    intent: Intent,
    params: Arc<MovementParams>,
    snapshot: CollisionSnapshot,
    carries: bool,
    after: PlayerState,
}

/// What [`CharacterPredictor::reconcile`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reconciliation {
    /// Whether the server's state differed from the prediction in any way.
    pub corrected: bool,
    /// The present position as it was predicted, less the present position after the replay.
    pub error: Vec3,
}

impl Step {
    fn run(&mut self, state: &PlayerState, dt_seconds: f64, nearby: &[Obstacle]) -> Result<()> {
        let carried = if self.carries { &carry_player(state, &self.params, &self.snapshot)? } else { state };
        (self.after, _) = step_among(carried, &self.intent, &self.params, &self.snapshot, dt_seconds, nearby)?;
        Ok(())
    }
}

impl CharacterPredictor {
    /// Starts from the server's `state`, which counts as sequence 0. `tick_rate_hz` must be the room's.
    ///
    /// # Errors
    /// When a number is not finite or is out of range.
    pub fn new(
        state: CharacterState,
        params: MovementParams,
        snapshot: CollisionSnapshot,
        tick_rate_hz: f64,
    ) -> Result<Self> {
        Self::for_player(&state.into(), params, snapshot, tick_rate_hz)
    }

    /// The same, for a character that may be crouching or falling as the predictor starts.
    ///
    /// # Errors
    /// When a number is not finite or is out of range.
    pub fn for_player(
        state: &PlayerState,
        params: MovementParams,
        snapshot: CollisionSnapshot,
        mut tick_rate_hz: f64,
    ) -> Result<Self> {
        let state = state.checked(&params, "state")?;
        params.check().map_err(|e| e.within("params"))?;
        check::range(&mut tick_rate_hz, f64::MIN, MAX_TICK_RATE_HZ, "tickRateHz")?;
        Ok(Self {
            params: params.into(),
            snapshot,
            dt_seconds: 1.0 / tick_rate_hz.max(1.0),
            base_sequence: 0,
            previous: state.position,
            base: state,
            history: VecDeque::new(),
            nearby: Vec::new(),
            offset: Vec3::ZERO,
            half_life_seconds: 0.05,
            snap_distance: 2.0,
        })
    }

    /// The state after the latest prediction.
    pub fn state(&self) -> CharacterState {
        self.latest().into()
    }

    /// The same, with its crouch, its coyote time and its ground.
    pub fn player_state(&self) -> PlayerState {
        let mut state = self.latest().under(&self.params);
        state.find_ground(&self.params, &self.snapshot, &self.nearby);
        state
    }

    /// Says where the other characters and the dynamic bodies around it are, as whole entities at the poses that the
    /// client has for them. Predictions and replays meet those that block it under its present parameters, until the next
    /// call. Other entities are passed over.
    ///
    /// # Errors
    /// When an entity is invalid, or there are more than [`MAX_NEARBY`](crate::limits::MAX_NEARBY). Nothing has changed then.
    pub fn set_nearby(&mut self, entities: &[Entity]) -> Result<()> {
        check::count(entities.len(), MAX_NEARBY, "entities", "entities")?;
        let mut nearby = Vec::new();
        for (i, entity) in entities.iter().enumerate() {
            Obstacle::list(entity, &self.params, &mut nearby).map_err(|e| e.within_item("entities", i))?;
        }
        self.nearby = nearby;
        Ok(())
    }

    /// What the next prediction uses.
    pub fn params(&self) -> &MovementParams {
        &self.params
    }

    /// Changes the parameters from the next prediction on. A replay uses what each step used.
    ///
    /// # Errors
    /// When a number is not finite or is out of range.
    pub fn set_params(&mut self, params: MovementParams) -> Result<()> {
        params.check().map_err(|e| e.within("params"))?;
        self.params = params.into();
        Ok(())
    }

    /// Takes one step, and returns the sequence to send with the intent: 1, 2, 3 and so on.
    ///
    /// Given the tick's `snapshot`, it first carries the character by that snapshot's motion, and keeps the snapshot
    /// for later steps.
    ///
    /// # Errors
    /// When the intent is not finite. Nothing has changed then.
    pub fn predict(&mut self, intent: &Intent, snapshot: Option<&CollisionSnapshot>) -> Result<u64> {
        let before = self.latest();
        let mut step = Step {
            intent: *intent,
            params: self.params.clone(),
            snapshot: snapshot.unwrap_or(&self.snapshot).clone(),
            carries: snapshot.is_some(),
            after: PlayerState::default(),
        };
        step.run(before, self.dt_seconds, &self.nearby)?;
        // A crouch moves the centre at once, like the height that is drawn around it, so it is not spread over the step.
        let half_height = |state: &PlayerState| self.params.figure(state.is_crouched()).half.y;
        self.previous = before.position + Vec3::AXES[1] * (half_height(&step.after) - half_height(before));
        if let Some(snapshot) = snapshot {
            self.snapshot = snapshot.clone();
        }
        if self.history.len() == HISTORY {
            self.retire_oldest();
        }
        self.history.push_back(step);
        Ok(self.latest_sequence())
    }

    /// Takes the server's state after it applied `sequence`, and replays the later steps if the prediction differed.
    ///
    /// A message does nothing if a newer one came first, or if it is over 1,024 steps old. One may be repeated.
    ///
    /// # Errors
    /// When the state is invalid, the sequence has not been predicted yet, or the parameters need a [`PlayerState`].
    /// Nothing has changed then.
    pub fn reconcile(&mut self, sequence: u64, authority: &CharacterState) -> Result<Reconciliation> {
        self.params.check_needs_no_player_state()?;
        self.reconcile_player(sequence, &(*authority).into())
    }

    /// [`reconcile`](Self::reconcile) for any character.
    ///
    /// # Errors
    /// When the state is invalid, or the sequence has not been predicted yet. Nothing has changed then.
    pub fn reconcile_player(&mut self, sequence: u64, authority: &PlayerState) -> Result<Reconciliation> {
        let authority = authority.checked(&self.params, "authority")?;
        let latest = self.latest_sequence();
        if sequence > latest {
            let detail = format!("expected a sequence that was predicted, up to {latest}, got {sequence}");
            return Err(PhysicsError::invalid("sequence", detail));
        }
        while self.base_sequence < sequence {
            self.retire_oldest();
        }
        if sequence < self.base_sequence || authority == self.base.under(&self.params) {
            return Ok(Reconciliation::default());
        }
        let predicted = self.state().position;
        self.base = authority;
        let mut state = &self.base;
        for step in &mut self.history {
            step.run(state, self.dt_seconds, &self.nearby)?;
            state = &step.after;
        }
        // Add to the offset what the correction took from the position, so that the drawn position does not jump.
        let error = predicted - state.position;
        self.previous -= error;
        self.offset += error;
        if self.offset.length() > self.snap_distance || self.half_life_seconds == 0.0 {
            self.offset = Vec3::ZERO;
        }
        Ok(Reconciliation { corrected: true, error })
    }

    /// Where to draw the character: `alpha` of the way through the latest step, plus the correction that is still
    /// being eased out. `alpha` is clamped to 0 to 1.
    ///
    /// # Errors
    /// When `alpha` is not finite.
    pub fn draw_position(&self, mut alpha: f64) -> Result<Vec3> {
        check::finite(&mut alpha, "alpha")?;
        let present = self.state().position;
        Ok((present + (self.previous - present) * (1.0 - alpha.clamp(0.0, 1.0)) + self.offset).canonical())
    }

    /// Lets time pass for the drawn position. Call it once a frame. It never changes the state.
    ///
    /// # Errors
    /// When `elapsed_seconds` is negative or not finite.
    pub fn ease(&mut self, mut elapsed_seconds: f64) -> Result<()> {
        check::range(&mut elapsed_seconds, 0.0, f64::MAX, "elapsedSeconds")?;
        if elapsed_seconds > 0.0 {
            let left = self.offset * libm::exp(-std::f64::consts::LN_2 * elapsed_seconds / self.half_life_seconds);
            self.offset = if left.length() < EASED_OUT { Vec3::ZERO } else { left };
        }
        Ok(())
    }

    /// Sets the time in which half of a correction is eased out (0.05 s at first; 0 for no easing), and the distance
    /// beyond which one is a teleport and is shown at once (2 m at first).
    ///
    /// # Errors
    /// When either is negative or not finite.
    pub fn set_easing(&mut self, mut half_life_seconds: f64, mut snap_distance: f64) -> Result<()> {
        check::range(&mut half_life_seconds, 0.0, 1e6, "halfLifeSeconds")?;
        check::range(&mut snap_distance, 0.0, MAX_SIZE, "snapDistance")?;
        (self.half_life_seconds, self.snap_distance) = (half_life_seconds, snap_distance);
        Ok(())
    }

    fn latest(&self) -> &PlayerState {
        self.history.back().map_or(&self.base, |step| &step.after)
    }

    fn latest_sequence(&self) -> u64 {
        self.base_sequence + self.history.len() as u64
    }

    fn retire_oldest(&mut self) {
        if let Some(step) = self.history.pop_front() {
            self.base = step.after;
        }
        self.base_sequence += 1;
    }
}
