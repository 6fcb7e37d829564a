//! An entity inside the kernel: what changes every tick, apart from what seldom does.

use std::sync::{Arc, OnceLock};

use super::collidable::{BuiltPart, Class, Collidable};
use super::layers::Layers;
use super::running_gear::RunningGear;
use crate::backend::{BodyDesc, BodyState, Groups, Masses};
use crate::base::{Digest, Id, Pose, Result, Vec3};
use crate::character::{CollisionSnapshot, Figure, LOOSE_SHARE, MovementParams, PlayerState, derive_movement_params};
use crate::collision::PaddedBounds;
use crate::scene::{BodyType, CharacterMovement, Entity, InstanceSet, Vehicle};

#[derive(Clone)]
pub(crate) struct Record {
    pub def: Arc<Definition>,
    pub motion: Motion,
    /// Present on vehicles.
    pub gear: Option<Arc<RunningGear>>,
    /// The tick since which it has been as it is.
    pub since: u64,
}

/// The fields that the simulation writes. Those of a component that the entity lacks are zero.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Motion {
    pub body: BodyState,
    pub velocity: Vec3,
    pub on_floor: bool,
    pub air_seconds: f64,
    /// The last sequence applied. It is part of the scene only for a character that has `lastSequence`.
    pub sequence: Option<u64>,
}

/// The rest of an entity, and all that follows from it. Forks and history share it.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Definition {
    /// First, so that it shares a cache line with the reference count.
    pub summary: Summary,
    digest: OnceLock<[u8; 32]>,
    /// The entity with its motion zeroed.
    pub entity: Entity,
    pub fingerprint: [u8; 32],
    pub body: Option<BodyDesc>,
    pub collider: Option<Collidable>,
    /// Present on governed characters.
    pub character: Option<MovementParams>,
    /// The entity's, for the world to hold during a tick.
    pub vehicle: Option<Arc<Vehicle>>,
}

/// All that a tick reads of a body that merely moves. The rest of a definition spans some twenty cache lines.
#[derive(Clone)]
pub(crate) struct Summary {
    id: Id,
    body_type: Option<BodyType>,
    class: Option<Class>,
    pub is_character: bool,
    pub has_joint: bool,
    pub has_velocity: bool,
    pub has_movement: bool,
    /// Whether it has a collider of which nothing is left.
    pub has_empty_collider: bool,
    /// Whether it is a solid with trigger parts.
    pub has_trigger_parts: bool,
    /// Whether it is in the collision snapshot.
    pub blocks_characters: bool,
}

impl Record {
    /// Splits a checked entity, sharing what it can with `previous`.
    pub fn new(mut entity: Entity, previous: Option<&Self>, layers: &Layers) -> Result<Self> {
        let mut motion = Motion::take_from(&mut entity);
        let gear = entity.vehicle.as_mut().map(|vehicle| Arc::new(RunningGear::take_from(vehicle)));
        let def = match previous {
            Some(previous) if previous.def.entity == entity && previous.def.has_bits_of(layers) => previous.def.clone(),
            _ => Arc::new(Definition::new(entity, previous.and_then(|p| p.def.collider.as_ref()), layers)?),
        };
        if def.character.is_some() && motion.sequence.is_none() {
            motion.sequence = previous.and_then(|previous| previous.motion.sequence);
        }
        Ok(Self { def, motion, gear, since: previous.map_or(0, |previous| previous.since) })
    }

    pub fn id(&self) -> &Id {
        &self.def.summary.id
    }

    /// Whether `id`, which has its key, is not another string with the same key.
    pub fn is_called(&self, id: &Id) -> bool {
        id.check_same(self.id(), "").is_ok()
    }

    pub fn pose(&self) -> Pose {
        self.motion.body.pose
    }

    pub fn entity(&self) -> Entity {
        let (mut entity, motion) = (self.def.entity.clone(), &self.motion);
        (entity.transform.position, entity.transform.rotation) = (self.pose().position, self.pose().rotation);
        if let Some(body) = &mut entity.rigid_body {
            (body.linear_velocity, body.angular_velocity) = (motion.body.linear, motion.body.angular);
        }
        if let (Some(gear), Some(vehicle)) = (&self.gear, &mut entity.vehicle) {
            gear.put_into(vehicle);
        }
        entity.velocity = entity.velocity.and(Some(motion.velocity));
        if let Some(movement) = &mut entity.character_movement {
            movement.on_floor = motion.on_floor;
            movement.air_seconds = (motion.air_seconds != 0.0).then_some(motion.air_seconds);
            movement.last_sequence = movement.last_sequence.and(motion.sequence);
        }
        entity
    }

    /// A governed character's parameters, and what it sweeps as it stands or crouches now.
    pub fn character(&self) -> Option<(&MovementParams, Figure)> {
        self.def.character.as_ref().map(|params| (params, params.figure(is_crouched(&self.def.entity))))
    }

    /// Without its ground.
    pub fn player_state(&self) -> PlayerState {
        let (Motion { velocity, on_floor, air_seconds, .. }, params) = (self.motion, self.def.character.as_ref());
        PlayerState {
            position: self.pose().position,
            velocity,
            on_floor,
            crouched: params.and_then(|it| it.crouch_half_height).map(|_| is_crouched(&self.def.entity)),
            air_seconds: params.and_then(|it| it.coyote_seconds).and(Some(air_seconds)),
            ground: None,
        }
    }

    /// Gives a character another definition. The edit must leave its entity as a check would.
    pub fn edit_movement(&mut self, layers: &Layers, edit: &dyn Fn(&mut CharacterMovement)) -> Result<()> {
        let mut entity = self.entity();
        entity.character_movement.iter_mut().for_each(edit);
        Self::new(entity, Some(self), layers).map(|record| *self = record)
    }

    /// Whether the two have one definition and one pose.
    pub fn is_placed_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.def, &other.def) && self.pose() == other.pose()
    }
}

fn is_crouched(entity: &Entity) -> bool {
    entity.character_movement.as_ref().is_some_and(|movement| movement.crouched.is_some())
}

impl Motion {
    fn take_from(entity: &mut Entity) -> Self {
        use std::mem::take;
        let mut motion = Self::default();
        let transform = &mut entity.transform;
        motion.body.pose = Pose { position: take(&mut transform.position), rotation: take(&mut transform.rotation) };
        if let Some(body) = &mut entity.rigid_body {
            motion.body.linear = take(&mut body.linear_velocity);
            motion.body.angular = take(&mut body.angular_velocity);
        }
        motion.velocity = entity.velocity.as_mut().map(take).unwrap_or_default();
        if let Some(movement) = &mut entity.character_movement {
            motion.on_floor = take(&mut movement.on_floor);
            motion.air_seconds = movement.air_seconds.take().unwrap_or(0.0);
            motion.sequence = movement.last_sequence.as_mut().map(take);
        }
        motion
    }
}

impl Definition {
    fn new(entity: Entity, previous: Option<&Collidable>, layers: &Layers) -> Result<Self> {
        let character = entity.owns_kcc_governance().then(|| derive_movement_params(&entity)).transpose()?;
        let (body_type, figure) = (entity.body_type(), character.as_ref().map(|it| it.figure(is_crouched(&entity))));
        let collider = Collidable::of(&entity, figure, previous, layers);
        let body = body_type.map(|body_type| {
            let (settings, is_dynamic) =
                (entity.rigid_body.clone().unwrap_or_default(), body_type == BodyType::Dynamic);
            let moving = collider.as_ref().filter(|_| body_type != BodyType::Static);
            let moments = moving.map(Collidable::moments).unwrap_or_default();
            BodyDesc {
                body_type,
                masses: Masses::new(&settings, moments),
                ccd: settings.ccd_enabled.unwrap_or(is_dynamic),
                settings,
                is_character: character.is_some(),
                max_pushed_mass: character.as_ref().and_then(|params| params.mass).map(|mass| mass * LOOSE_SHARE),
                solids: collider.as_ref().map(|collider| collider.solids(&entity)).unwrap_or_default(),
            }
        });
        let is_mixed = |it: &Collidable| it.class != Class::Trigger && it.parts.iter().any(|part| part.is_trigger);
        let summary = Summary {
            id: entity.id.clone(),
            body_type,
            class: collider.as_ref().map(|collider| collider.class),
            is_character: character.is_some(),
            has_joint: entity.joint.is_some(),
            has_velocity: entity.velocity.is_some(),
            has_movement: entity.character_movement.is_some(),
            has_empty_collider: collider.as_ref().is_some_and(|collider| collider.parts.is_empty()),
            has_trigger_parts: collider.as_ref().is_some_and(is_mixed),
            blocks_characters: CollisionSnapshot::is_solid(&entity),
        };
        let fingerprint = entity.fingerprint().finish();
        let vehicle = entity.vehicle.clone().map(Arc::new);
        Ok(Self { summary, digest: OnceLock::new(), fingerprint, entity, body, collider, character, vehicle })
    }

    pub fn id(&self) -> &Id {
        &self.summary.id
    }

    /// The entity's hash. It is made on demand, since that of a free set reads every instance.
    pub fn digest(&self) -> &[u8; 32] {
        self.digest.get_or_init(|| Digest::new("entity").put(&self.entity).finish())
    }

    /// False once a name of its collider that was dropped has been given a bit.
    fn has_bits_of(&self, layers: &Layers) -> bool {
        self.parts().iter().all(|part| part.groups == layers.groups(&self.entity.settings(part.index)))
    }

    /// The layers of each part, as bits.
    pub fn groups(&self) -> impl Iterator<Item = Groups> {
        self.parts().iter().map(|part| part.groups)
    }

    /// The memory of its shapes or its instance set, as authored and as built.
    pub fn geometry_bytes(&self) -> usize {
        let Entity { collider, instance_set, .. } = &self.entity;
        collider.as_ref().map_or(0, |collider| collider.shape.memory_bytes())
            + instance_set.as_ref().map_or(0, InstanceSet::memory_bytes)
            + self.parts().iter().map(|part| part.geometry.view().memory_bytes()).sum::<usize>()
    }

    pub fn body_type(&self) -> Option<BodyType> {
        self.summary.body_type
    }

    pub fn is_dynamic(&self) -> bool {
        self.body_type() == Some(BodyType::Dynamic)
    }

    pub fn class(&self) -> Option<Class> {
        self.summary.class
    }

    /// The query trees that it is in.
    pub fn trees(&self) -> impl Iterator<Item = Class> + use<> {
        self.class().into_iter().chain(self.summary.has_trigger_parts.then_some(Class::Trigger))
    }

    pub fn is_in(&self, tree: Class) -> bool {
        self.trees().any(|own| own == tree)
    }

    pub fn parts(&self) -> &[BuiltPart] {
        self.collider.as_ref().map_or(&[], |collider| &collider.parts)
    }

    /// A bound on the distance of any of its parts from its origin.
    pub fn reach(&self) -> f64 {
        self.parts().iter().map(BuiltPart::reach).fold(0.0, f64::max)
    }

    /// Holds all that queries and events can see of it at `pose`.
    pub fn bounds(&self, pose: Pose) -> Option<PaddedBounds> {
        self.collider.as_ref()?.bounds(pose)
    }
}
