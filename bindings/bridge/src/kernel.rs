//! The kernel's requests: the transaction, and reading its state.

use serde::Deserialize;
use twinstep::{Entity, ErrorCode, Id, Kernel, PhysicsError, Result, TickOutput, apply_changes};

use crate::character::SMALL_OBJECT_BYTES;
use crate::objects::Object;
use crate::op::Op;
use crate::reply::Reply;
use crate::request::Args;
use crate::room::Room;
use crate::session::Session;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{pending}")]
struct SceneOptions {
    pending: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{threads}")]
struct PoolOptions {
    threads: Option<u32>,
}

impl Reply {
    pub fn tick_output(&mut self, output: &TickOutput) -> Result<()> {
        self.number(output.tick as f64);
        self.flag(output.epoch_restarted);
        let moved = &output.moved;
        self.ids(&moved.ids);
        self.numbers(&moved.positions);
        self.numbers(&moved.rotations);
        self.numbers(&moved.linear_velocities);
        self.numbers(&moved.angular_velocities);
        self.count(output.characters.len());
        for character in &output.characters {
            self.id(&character.entity);
            self.state(&character.state);
            self.optional_tick(character.sequence);
        }
        self.count(output.events.len());
        for event in &output.events {
            self.name(event.kind.as_str());
            self.id(&event.a);
            self.id(&event.b);
        }
        let has_rare = !(output.effects.is_empty() && output.corrections.is_empty());
        self.flag(has_rare);
        if has_rare { self.json(&(&output.effects, &output.corrections)) } else { Ok(()) }
    }

    /// A tick or a sequence; -1 for none.
    pub fn optional_tick(&mut self, tick: Option<u64>) {
        self.number(tick.map_or(-1.0, |tick| tick as f64));
    }
}

impl Session {
    pub(crate) fn add_kernel(&mut self, kernel: Kernel) {
        let bytes = kernel.memory_bytes();
        self.reply.count(self.objects.insert(Object::Room(Room::new(kernel).into()), bytes));
    }

    fn finish_tick(&mut self, subject: usize, output: &TickOutput) -> Result<()> {
        if let Some(bytes) = self.objects.room(subject)?.measure() {
            self.objects.resize(subject, bytes);
        }
        self.reply.tick_output(output)
    }

    pub(crate) fn kernel(&mut self, op: Op, subject: usize, args: &mut Args) -> Result<()> {
        let Self { objects, reply, .. } = self;
        match op {
            Op::ApplyChanges => reply.json(&apply_changes(&args.value("scene")?, &args.value("changes")?)?)?,
            Op::BodyFingerprint => reply.text(&args.value::<Entity>("")?.body_fingerprint()?),
            Op::KernelNew => self.add_kernel(Kernel::new(args.value_or_default("")?)?),
            Op::Fork => {
                let copy = objects.kernel(subject)?.fork();
                self.add_kernel(copy);
            }

            Op::Prepare => {
                let output = objects.room(subject)?.kernel.prepare(args.value("tick")?, &args.value_or_default("")?)?;
                self.finish_tick(subject, &output)?;
            }
            Op::Step => {
                // The reply is written before the commit, so that a failure to write it aborts the tick.
                let kernel = &mut objects.room(subject)?.kernel;
                let output = kernel.prepare(kernel.tick() + 1, &args.value_or_default("")?)?;
                self.finish_tick(subject, &output)?;
                self.running = Some((Op::Commit, subject));
                self.objects.room(subject)?.kernel.commit()?;
            }
            Op::Commit => objects.room(subject)?.kernel.commit()?,
            Op::Abort => objects.room(subject)?.kernel.abort(),
            Op::Enqueue => objects.room(subject)?.enqueue(args.value("tick")?, args.value_or_default("")?),
            Op::Collect => {
                let output = objects.room(subject)?.collect()?;
                self.finish_tick(subject, &output)?;
            }
            Op::ThreadCount => match args.value_or_default::<PoolOptions>("options")?.threads {
                Some(0) => {
                    let detail = "expected at least 1, got 0";
                    return Err(PhysicsError::new(ErrorCode::InvalidArgument, "options.threads", detail));
                }
                threads => reply.number(threads.unwrap_or(u32::MAX).into()),
            },

            Op::Tick => reply.number(objects.kernel(subject)?.tick() as f64),
            Op::PendingTick => reply.optional_tick(objects.kernel(subject)?.pending_tick()),
            Op::OldestTick => reply.number(objects.kernel(subject)?.oldest_tick() as f64),
            Op::Epoch => reply.json(objects.kernel(subject)?.epoch())?,
            Op::Config => reply.json(objects.kernel(subject)?.config())?,
            Op::Timestep => {
                let timestep = objects.kernel(subject)?.timestep();
                reply.numbers(&[timestep.tick_interval, timestep.substeps_per_tick.into(), timestep.dt]);
            }
            Op::Get => reply.json(&objects.kernel(subject)?.get(args.value::<Id>("id")?))?,
            Op::Scene => {
                let kernel = objects.kernel(subject)?;
                let pending = args.value_or_default::<SceneOptions>("options")?.pending.unwrap_or(false);
                reply.json(&if pending { kernel.pending_scene() } else { kernel.scene() })?;
            }
            Op::PendingChanges => reply.json(&objects.kernel(subject)?.pending_changes()?)?,
            Op::StateHash => reply.text(&objects.kernel(subject)?.state_hash()),
            Op::CollisionSnapshot => {
                let snapshot = objects.kernel(subject)?.collision_snapshot()?;
                self.add_snapshot(snapshot, SMALL_OBJECT_BYTES);
            }
            Op::DebugLines => reply.floats(&objects.kernel(subject)?.debug_lines()),
            Op::MemoryBytes => reply.count(objects.kernel(subject)?.memory_bytes()),

            Op::Raycast | Op::RaycastMany | Op::Shapecast | Op::Overlap => self.query(op, subject, args)?,
            _ => self.persist(op, subject, args)?,
        }
        Ok(())
    }
}
