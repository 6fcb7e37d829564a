//! The character lane's requests.
//!
//! A state, an intent and parameters each start with a flag: set when they follow as bare numbers, clear when they
//! follow as any value, for the reader to accept or to refuse in its own words.

use serde::Deserialize;
use twinstep::{
    CharacterPredictor, CharacterState, CollisionSnapshot, Entity, Id, Intent, MovementParams, Result, carry_character,
    derive_collision_snapshot, derive_movement_params, step_character,
};

use crate::objects::Object;
use crate::op::Op;
use crate::reply::Reply;
use crate::request::Args;
use crate::session::Session;

/// What the collector is told of a predictor, and of a snapshot beyond what it was given: most of its memory is shared.
pub(crate) const SMALL_OBJECT_BYTES: usize = 4096;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{set, remove}")]
struct SnapshotChanges {
    set: Option<Vec<Entity>>,
    remove: Option<Vec<Id>>,
}

impl Args<'_> {
    #[inline]
    fn state(&mut self, name: &str) -> Result<CharacterState> {
        if !self.flag()? {
            return self.value(name);
        }
        let &[x, y, z, vx, vy, vz, on_floor] = self.words()?;
        Ok(CharacterState { position: [x, y, z].into(), velocity: [vx, vy, vz].into(), on_floor: on_floor != 0.0 })
    }

    #[inline]
    fn intent(&mut self) -> Result<Intent> {
        if !self.flag()? {
            return self.value("intent");
        }
        let &[x, z, lift, buoyancy] = self.words()?;
        Ok(Intent::default().moving(x, z).lift(lift != 0.0).buoyancy(buoyancy))
    }

    /// Overwrites `params`. Their bare form ends with a flag: whether the two lists of layers follow, or stay.
    #[inline]
    fn params(&mut self, params: &mut MovementParams) -> Result<()> {
        if !self.flag()? {
            return self.value("params").map(|read| *params = read);
        }
        let (p, words) = (params, self.words::<16>()?);
        let flag = |at: usize| words[at] != 0.0;
        [p.max_speed, p.acceleration, p.gravity, p.jump_speed, p.radius, p.half_height, ..] = *words;
        (p.max_slope_degrees, p.floor_probe_distance, p.step_height) = (words[6], words[7], words[8]);
        (p.block_steep_slopes, p.stick_to_ground, p.keep_air_momentum) = (flag(9), flag(10), flag(11));
        (p.ride_platforms, p.blocked_by_characters, p.step_without_intent) = (flag(12), flag(13), flag(14));
        if flag(15) {
            p.layers = self.value("params.layers")?;
            p.collides_with = self.value("params.collidesWith")?;
        }
        Ok(())
    }
}

impl Reply {
    #[inline]
    pub fn state(&mut self, state: &CharacterState) {
        let (p, v) = (state.position, state.velocity);
        self.numbers(&[p.x, p.y, p.z, v.x, v.y, v.z, u8::from(state.on_floor).into()]);
    }

    fn params(&mut self, p: &MovementParams) {
        self.numbers(&[p.max_speed, p.acceleration, p.gravity, p.jump_speed, p.radius, p.half_height]);
        self.numbers(&[p.max_slope_degrees, p.floor_probe_distance, p.step_height]);
        self.numbers(&[p.block_steep_slopes, p.stick_to_ground, p.keep_air_momentum].map(f64::from));
        self.numbers(&[p.ride_platforms, p.blocked_by_characters, p.step_without_intent].map(f64::from));
        self.texts(&p.layers);
        self.texts(&p.collides_with);
    }
}

impl Session {
    pub(crate) fn step_character(&mut self, snapshot: usize, args: &mut Args) -> Result<()> {
        let (state, intent) = (args.state("state")?, args.intent()?);
        args.params(&mut self.params)?;
        let next = step_character(&state, &intent, &self.params, self.objects.snapshot(snapshot)?, args.number("dt")?)?;
        self.reply.state(&next);
        Ok(())
    }

    pub(crate) fn add_snapshot(&mut self, snapshot: CollisionSnapshot, bytes: usize) {
        self.reply.count(self.objects.insert(Object::Snapshot(snapshot), bytes));
    }

    fn add_whole_snapshot(&mut self, snapshot: CollisionSnapshot) {
        let bytes = snapshot.memory_bytes();
        self.add_snapshot(snapshot, bytes);
    }

    pub(crate) fn character_lane(&mut self, op: Op, subject: usize, args: &mut Args) -> Result<()> {
        let Self { objects, reply, .. } = self;
        match op {
            Op::OwnsGovernance => reply.flag(args.value::<Entity>("")?.owns_kcc_governance()),
            Op::DeriveParams => reply.params(&derive_movement_params(&args.value("")?)?),
            Op::CarryCharacter => {
                let state = args.state("state")?;
                args.params(&mut self.params)?;
                reply.state(&carry_character(&state, &self.params, objects.snapshot(subject)?)?);
            }

            Op::SnapshotDerive => {
                self.add_whole_snapshot(derive_collision_snapshot(&args.value::<Vec<Entity>>("entities")?)?);
            }
            Op::SnapshotWith => {
                let bytes = SMALL_OBJECT_BYTES + 4 * size_of_val(args.0.words);
                let SnapshotChanges { set, remove } = args.value_or_default("")?;
                let next = objects.snapshot(subject)?.with(&set.unwrap_or_default(), &remove.unwrap_or_default())?;
                self.add_snapshot(next, bytes);
            }
            Op::SnapshotFromBytes => self.add_whole_snapshot(CollisionSnapshot::from_bytes(args.blob()?)?),
            Op::SnapshotHash => reply.text(&objects.snapshot(subject)?.hash()),
            Op::SnapshotToBytes => reply.blob(&objects.snapshot(subject)?.to_bytes()),
            Op::SnapshotDebugLines => reply.floats(&objects.snapshot(subject)?.debug_lines()),

            Op::PredictorNew => {
                let (state, params) = (args.state("state")?, args.value("params")?);
                let snapshot = objects.snapshot(args.handle()?)?.clone();
                let predictor = CharacterPredictor::new(state, params, snapshot, args.value("tickRateHz")?)?;
                reply.count(objects.insert(Object::Predictor(predictor.into()), SMALL_OBJECT_BYTES));
            }
            Op::PredictorState => reply.state(&objects.predictor(subject)?.state()),
            Op::PredictorSetParams => objects.predictor(subject)?.set_params(args.value("params")?)?,
            Op::Predict => {
                let intent = args.intent()?;
                let snapshot = if args.flag()? { Some(objects.snapshot(args.handle()?)?.clone()) } else { None };
                args.params(&mut self.params)?;
                let predictor = objects.predictor(subject)?;
                if *predictor.params() != self.params {
                    predictor.set_params(self.params.clone())?;
                }
                reply.number(predictor.predict(&intent, snapshot.as_ref())? as f64);
            }
            Op::Reconcile => {
                let (sequence, authority) = (args.value("sequence")?, args.state("authority")?);
                let outcome = objects.predictor(subject)?.reconcile(sequence, &authority)?;
                reply.flag(outcome.corrected);
                reply.vector(outcome.error);
            }
            Op::DrawPosition => reply.vector(objects.predictor(subject)?.draw_position(args.value("alpha")?)?),
            Op::Ease => objects.predictor(subject)?.ease(args.value("elapsedSeconds")?)?,
            Op::SetEasing => {
                objects.predictor(subject)?.set_easing(args.value("halfLifeSeconds")?, args.value("snapDistance")?)?;
            }

            #[cfg(feature = "kernel")]
            _ => return self.kernel(op, subject, args),
            #[cfg(not(feature = "kernel"))]
            _ => return Err(crate::request::malformed()),
        }
        Ok(())
    }
}
