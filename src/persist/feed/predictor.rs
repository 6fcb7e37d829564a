//! The client's end: one kernel that takes only confirmed ticks, and a fork of it that runs ahead on guesses.

use super::easing::Easing;
use super::packet::{FeedTag, Kind, Packet};
use super::ticks::{FedTick, PackedInput, Rosters, TickReader, short_hash};
use super::welcome::{Welcome, meshes_of};
use crate::base::limits::{MAX_SAFE_INTEGER, MAX_TICKS_AHEAD};
use crate::base::{ErrorCode, Id, PhysicsError, Pose, Result, check};
use crate::character::Intent;
use crate::kernel::{Event, Impact, Kernel, TickInput, TickOutput};
use crate::persist::bytes::{ByteReader, corrupt};
use crate::scene::Scene;

/// Predicts a whole room from a [`RoomFeed`](crate::RoomFeed). It runs the player's input at once, guesses that
/// everybody else carries on, and replays when the feed says otherwise.
///
/// ```
/// use twinstep::{Command, Entity, Kernel, RigidBody, RoomFeed, RoomPredictor, Scene, TickInput};
///
/// let mut server = Kernel::new(Scene::new().entities([Entity::new("ball").rigid_body(RigidBody::new())]))?;
/// let feed = RoomFeed::new(&mut server)?;
/// let mut client = RoomPredictor::new(&feed.welcome(&server)?)?;
///
/// let kick = TickInput::new().command(Command::new("ball").impulse([0.0, 5.0, 0.0]));
/// client.predict(&kick)?;
/// server.step(&kick)?;
/// assert_eq!(client.confirm(&feed.take())?.replayed, 0);
/// assert_eq!(client.kernel().state_hash(), server.state_hash());
/// # Ok::<(), twinstep::PhysicsError>(())
/// ```
pub struct RoomPredictor {
    feed: FeedTag,
    rosters: Rosters,
    welcome_tick: u64,
    confirmed: Kernel,
    present: Kernel,
    /// One for each tick from the confirmed one to the present, oldest first.
    guesses: Vec<Guess>,
    /// Whether the present does not follow from the confirmed tick and the guesses.
    is_stale: bool,
    /// The keys that the player has lately given controls or intents, each with the last tick at which it did.
    own: Vec<(u64, u64)>,
    max_ticks_ahead: u32,
    desynced_tick: Option<u64>,
    /// The present's characters and vehicles, once it has to wait.
    standstill: TickOutput,
    easing: Easing,
}

struct Guess {
    tick: u64,
    /// What the player gave.
    own: TickInput,
    /// That, and what everybody else was taken to do.
    whole: PackedInput,
}

/// What [`RoomPredictor::confirm`] did.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Confirmation {
    /// How many predicted ticks it ran again.
    pub replayed: u32,
    /// Whether a confirmed tick has had another hash than the server's. It stays true until a new welcome.
    pub desynced: bool,
    /// The events of the ticks that it confirmed, oldest first. Each comes once, and really happened.
    pub events: Vec<Event>,
    /// The same for their impacts.
    pub impacts: Vec<Impact>,
}

impl RoomPredictor {
    /// Starts from a feed's [`welcome`](crate::RoomFeed::welcome). Like an exact save, that must come from a server
    /// that you trust.
    ///
    /// # Errors
    /// `CorruptData` for bytes that are damaged or no welcome; `Unsupported` for another simulation version.
    pub fn new(welcome: &[u8]) -> Result<Self> {
        Self::with_level(welcome, &Scene::new())
    }

    /// The same for a welcome [that leaves out](crate::RoomFeed::welcome_without) the meshes of `level`.
    ///
    /// # Errors
    /// Also `InvalidArgument` if `level` lacks such a mesh.
    pub fn with_level(welcome: &[u8], level: &Scene) -> Result<Self> {
        let Welcome { feed, rosters, kernel } = Welcome::read(welcome, &meshes_of(level.clone()))?;
        Ok(Self {
            feed,
            rosters,
            welcome_tick: kernel.tick(),
            present: kernel.fork(),
            guesses: Vec::new(),
            is_stale: false,
            own: Vec::new(),
            max_ticks_ahead: (kernel.config().tick_rate_hz.ceil() as u32).clamp(1, MAX_TICKS_AHEAD),
            desynced_tick: None,
            standstill: TickOutput::default(),
            easing: Easing::default(),
            confirmed: kernel,
        })
    }

    /// Starts again from a new welcome, which may leave out the meshes that the confirmed room has. The predicted ticks
    /// after it are run again, and the difference is eased out. The events of the ticks that it skips are lost.
    ///
    /// # Errors
    /// Those of [`with_level`](Self::with_level). Nothing has changed then.
    pub fn rejoin(&mut self, welcome: &[u8]) -> Result<()> {
        let Welcome { feed, rosters, kernel } = Welcome::read(welcome, &meshes_of(self.confirmed.scene()))?;
        // A room that has gone back in time makes the guesses meaningless.
        let first = if kernel.tick() < self.confirmed_tick() { u64::MAX } else { kernel.tick() + 1 };
        self.guesses.retain(|guess| guess.tick >= first);
        (self.feed, self.rosters, self.welcome_tick, self.desynced_tick) = (feed, rosters, kernel.tick(), None);
        self.confirmed = kernel;
        self.replay();
        Ok(())
    }

    /// The predicted present, to read and to query.
    pub fn kernel(&self) -> &Kernel {
        &self.present
    }

    /// The last tick that the server is known to have committed.
    pub fn confirmed_tick(&self) -> u64 {
        self.confirmed.tick()
    }

    /// The first tick since the welcome whose hash was not the server's.
    pub fn desynced_tick(&self) -> Option<u64> {
        self.desynced_tick
    }

    /// Whether it is as far ahead as it may be, so that [`predict`](Self::predict) does nothing.
    pub fn is_waiting(&self) -> bool {
        self.guesses.len() >= self.max_ticks_ahead as usize
    }

    /// Sets how far it runs ahead of the confirmed tick before it waits: a second's worth at first.
    ///
    /// # Errors
    /// For 0, or more than 1,000.
    pub fn set_max_ticks_ahead(&mut self, ticks: u32) -> Result<()> {
        check::range(&mut ticks.into(), 1.0, MAX_TICKS_AHEAD.into(), "maxTicksAhead")?;
        self.max_ticks_ahead = ticks;
        Ok(())
    }

    /// Runs the next tick with the player's input. Everybody else repeats their last confirmed controls or move, without
    /// a jump or a dash.
    ///
    /// While it [waits](Self::is_waiting) it drops the input, and gives the present tick again, with nothing moved.
    ///
    /// # Errors
    /// Those of [`Kernel::step`].
    pub fn predict(&mut self, input: &TickInput) -> Result<TickOutput> {
        if self.is_waiting() {
            self.easing.stand_still();
            return Ok(TickOutput { tick: self.present.tick(), ..self.standstill.clone() });
        }
        let (tick, known) = (self.present.tick() + 1, self.own.len());
        let keys = input.controls.iter().map(|it| &it.entity).chain(input.intents.iter().map(|it| &it.entity));
        self.own.extend(keys.map(|id| (id.key(), tick)));
        let whole = self.with_others(input, tick);
        let output = self.present.prepare(tick, &whole).inspect_err(|error| {
            self.own.truncate(known);
            // A fault inside a tick drops the solver's state, which the server still has.
            self.is_stale |= matches!(error.code(), ErrorCode::Internal | ErrorCode::BackendOutputInvalid);
        })?;
        self.easing.follow(&self.present);
        self.present.commit()?;
        self.guesses.push(Guess { tick, own: input.clone(), whole: PackedInput::of(&whole) });
        self.note_standstill(&output);
        Ok(output)
    }

    /// Takes the next bytes of the feed, and runs the predicted ticks again if a guess was wrong. It skips ticks up to
    /// its welcome's. Ticks beyond the present advance it.
    ///
    /// # Errors
    /// `CorruptData` for bytes that are damaged or of another feed, `TickOrder` for bytes that are missing or repeated,
    /// and `Unsupported` for another simulation version. Nothing has changed then.
    pub fn confirm(&mut self, taken: &[u8]) -> Result<Confirmation> {
        let packet = Packet::read(taken, Kind::Ticks)?;
        self.check_ticks(&packet)?;
        let (mut ticks, mut confirmation) =
            (TickReader { from: ByteReader(packet.body), tick: packet.tick }, Confirmation::default());
        while let Some(fed) = ticks.next_after(self.confirmed_tick(), &mut self.rosters)? {
            let TickOutput { mut events, mut impacts, .. } = self.take_tick(&fed)?;
            confirmation.events.append(&mut events);
            confirmation.impacts.append(&mut impacts);
        }
        let confirmed_tick = self.confirmed_tick();
        self.own.retain(|&(_, tick)| tick >= confirmed_tick);
        if confirmed_tick > self.present.tick() {
            (self.present, self.is_stale) = (self.confirmed.fork(), false);
        } else if self.is_stale {
            self.replay();
            confirmation.replayed = self.guesses.len() as u32;
        }
        Ok(Confirmation { desynced: self.desynced_tick.is_some(), ..confirmation })
    }

    /// Where to draw an entity: `alpha` of the way through the latest tick, plus the corrections that are still being
    /// eased out. `alpha` is clamped to 0 to 1.
    ///
    /// # Errors
    /// When `alpha` is not finite.
    pub fn draw_pose(&self, id: impl Into<Id>, mut alpha: f64) -> Result<Option<Pose>> {
        check::finite(&mut alpha, "alpha")?;
        let id = id.into();
        Ok(self.present.pose(&id).map(|now| self.easing.draw(id.key(), now, alpha)))
    }

    /// Lets time pass for the drawn poses. Call it once a frame. It never changes the state.
    ///
    /// # Errors
    /// When `elapsed_seconds` is negative or not finite.
    pub fn ease(&mut self, elapsed_seconds: f64) -> Result<()> {
        self.easing.ease(elapsed_seconds)
    }

    /// Sets the time in which half of a correction is eased out (0.1 s at first; 0 for no easing), and the distance
    /// beyond which one is shown at once (4 m at first).
    ///
    /// # Errors
    /// When either is negative or not finite.
    pub fn set_easing(&mut self, half_life_seconds: f64, snap_distance: f64) -> Result<()> {
        self.easing.configure(half_life_seconds, snap_distance)
    }

    /// Reads every tick once without running any, so that bytes which are refused change nothing.
    fn check_ticks(&self, packet: &Packet<'_>) -> Result<()> {
        let (confirmed, after) = (self.confirmed_tick(), packet.tick);
        if packet.feed != self.feed {
            return Err(corrupt("these ticks are from another feed than the welcome was; ask for a new welcome"));
        }
        if after > confirmed || (after < confirmed && confirmed > self.welcome_tick) {
            let detail =
                format!("expected the ticks after {confirmed}, got those after {after}; give each take once, in order");
            return Err(PhysicsError::new(ErrorCode::TickOrder, "bytes", detail));
        }
        let (mut ticks, mut rosters) =
            (TickReader { from: ByteReader(packet.body), tick: after }, self.rosters.clone());
        while let Some(fed) = ticks.next_after(confirmed, &mut rosters)? {
            fed.input.unpack()?;
        }
        if ticks.tick <= MAX_SAFE_INTEGER { Ok(()) } else { Err(corrupt("a tick is out of range")) }
    }

    /// Commits a tick of the server's, and retires the guess at it.
    fn take_tick(&mut self, fed: &FedTick) -> Result<TickOutput> {
        let guess = self.guesses.first().filter(|guess| guess.tick == fed.tick);
        self.is_stale |= fed.is_cold || guess.is_none_or(|guess| guess.whole != fed.input);
        self.guesses.retain(|guess| guess.tick > fed.tick);
        if fed.is_cold {
            self.confirmed.go_cold();
        }
        // Only a room that is out of step refuses what the server took. It keeps the server's time, and its hash tells.
        let taken = self.confirmed.prepare(fed.tick, &fed.input.unpack()?);
        self.is_stale |= taken.is_err();
        let output = taken.or_else(|_| self.confirmed.prepare(fed.tick, &TickInput::new()))?;
        if fed.tick > self.present.tick() {
            self.easing.follow(&self.confirmed);
        }
        self.confirmed.commit()?;
        if fed.tick == self.present.tick() && self.is_stale {
            self.replay();
        }
        if self.desynced_tick.is_none() && short_hash(&self.confirmed.state_hash()) != fed.hash {
            self.desynced_tick = Some(fed.tick);
        }
        Ok(output)
    }

    /// Makes the present anew from the confirmed tick, with fresh guesses at what the others do.
    fn replay(&mut self) {
        let guessed = std::mem::replace(&mut self.present, self.confirmed.fork());
        let mut latest = TickOutput::default();
        for mut guess in std::mem::take(&mut self.guesses) {
            let mut whole = self.with_others(&guess.own, guess.tick);
            let stepped = self.present.step(&whole).or_else(|_| {
                // What the room took before it may refuse now, such as a spawn once a budget is full.
                whole = TickInput {
                    controls: std::mem::take(&mut whole.controls),
                    intents: std::mem::take(&mut whole.intents),
                    ..TickInput::new()
                };
                self.present.step(&whole)
            });
            let Ok(output) = stepped else { break };
            (guess.whole, latest) = (PackedInput::of(&whole), output);
            self.guesses.push(guess);
        }
        self.note_standstill(&latest);
        self.is_stale = false;
        if self.present.tick() == guessed.tick() {
            self.easing.correct(&guessed, &self.present);
        } else {
            self.easing.stand_still();
        }
    }

    /// The player's input, and what everybody else will do at `tick` if they carry on.
    fn with_others(&self, own: &TickInput, tick: u64) -> TickInput {
        let [controls, intents] = self.rosters.each_ref().map(|roster| {
            let expected = roster.expected(tick - self.confirmed_tick());
            expected.filter(|(key, _)| self.own.iter().all(|(own, _)| own != key))
        });
        let mut whole = own.clone();
        whole.controls.extend(controls.map(|(key, row)| row.control(key)));
        whole.intents.extend(intents.map(|(key, row)| {
            let mut step = row.intent(key);
            step.intent = Intent { lift: false, add_velocity: None, ..step.intent };
            step
        }));
        whole
    }

    fn note_standstill(&mut self, latest: &TickOutput) {
        if self.is_waiting() {
            self.standstill.characters.clone_from(&latest.characters);
            self.standstill.vehicles.clone_from(&latest.vehicles);
        }
    }
}

impl std::fmt::Debug for RoomPredictor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "RoomPredictor(tick {}, confirmed {})", self.present.tick(), self.confirmed_tick())
    }
}
