//! What is in a character's way beside the snapshot: other characters, and dynamic bodies.

use super::params::{MovementParams, derive_movement_params};
use super::sweep::{Convex, Figure, Gap, TruePart};
use crate::base::{Bounds, Id, Pose, Result, Vec3};
use crate::scene::{Collision, Entity, ScaledPart, ScaledShape};

/// A body with less than this share of a character's mass gives way to it.
pub(crate) const LOOSE_SHARE: f64 = 0.125;

/// Another character, or one solid part of a dynamic body.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    pub id: Id,
    pub part: Option<u32>,
    pub kind: ObstacleKind,
    /// Of the whole body.
    pub velocity: Vec3,
    pub bounds: Bounds,
    shape: ScaledShape,
    pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ObstacleKind {
    /// Characters meet each other as boxes, whatever their shapes. Against a flat face a step does not depend on where along
    /// it the other one is, so a client that sees the others late still predicts most steps exactly.
    Character,
    Body,
    /// A body so light that the character kicks it, and does not step onto it.
    LooseBody,
}

impl Obstacle {
    pub fn of_character(id: &Id, centre: Vec3, figure: Figure) -> Self {
        let shape = ScaledShape::Box { half_extents: figure.half };
        let (bounds, pose) = (Bounds::around(centre, figure.half), Pose { position: centre, ..Pose::default() });
        Self { id: id.clone(), part: None, kind: ObstacleKind::Character, velocity: Vec3::ZERO, bounds, shape, pose }
    }

    /// One part of a checked dynamic body at `pose`, if it blocks the character that has these parameters.
    pub fn of_body(
        entity: &Entity,
        part: &ScaledPart,
        (pose, velocity): (Pose, Vec3),
        params: &MovementParams,
    ) -> Option<Self> {
        let (settings, is_loose) =
            (entity.settings(part.index), entity.rigid_body.as_ref()?.mass < LOOSE_SHARE * params.mass?);
        (!part.is_trigger && params.meets_layers(settings.layers, settings.meets)).then(|| {
            let (pose, shape) = (pose.transform_pose(part.pose), part.shape.clone());
            let kind = if is_loose { ObstacleKind::LooseBody } else { ObstacleKind::Body };
            let bounds = Bounds::around(Vec3::ZERO, shape.reach()).placed(pose);
            Self { id: entity.id.clone(), part: part.index, kind, velocity, bounds, shape, pose }
        })
    }

    /// Appends what there is of an entity in the way of the character that has these parameters.
    pub fn list(entity: &Entity, params: &MovementParams, to: &mut Vec<Self>) -> Result<()> {
        let mut entity = entity.clone();
        entity.check()?;
        let pose = Pose { position: entity.transform.position, rotation: entity.transform.rotation };
        if entity.collision() != Collision::Solid {
            return Ok(());
        } else if entity.owns_kcc_governance() {
            let theirs = derive_movement_params(&entity)?;
            let figure = theirs.figure(entity.character_movement.is_some_and(|movement| movement.crouched.is_some()));
            to.extend(params.is_blocked_by(&theirs).then(|| Self::of_character(&entity.id, pose.position, figure)));
        } else if let Some(body) = entity.rigid_body.as_ref().filter(|_| entity.is_dynamic()) {
            for part in entity.scaled_shape().map(|shape| shape.into_parts(false)).unwrap_or_default() {
                to.extend(Self::of_body(&entity, &part, (pose, body.linear_velocity), params));
            }
        }
        Ok(())
    }

    pub fn is_character(&self) -> bool {
        self.kind == ObstacleKind::Character
    }

    /// From a character at `centre`.
    pub fn gap(&self, figure: Figure, centre: Vec3) -> Gap {
        self.true_part().gap(&Figure { is_capsule: figure.is_capsule && !self.is_character(), ..figure }, centre)
    }

    pub fn true_part(&self) -> TruePart<'_> {
        TruePart::of_convex(Convex::of(&self.shape, self.pose), self.bounds)
    }
}
