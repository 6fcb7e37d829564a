//! A compound's parts, with their entity's scale worked in.

use super::authored::Part;
use super::mirror::Mirror;
use super::scaled::{ROUND_TOLERANCE, ScaledPart, ScaledShape};
use crate::base::{PhysicsError, Pose, Quat, Result, Vec3};
use crate::scene::material::Collision;

impl ScaledShape {
    pub fn has_trigger_part(&self) -> bool {
        matches!(self, Self::Compound(parts) if parts.iter().any(|part| part.is_trigger))
    }

    /// The checked parts of a collider with this `size` and `collision`, without those that take no part.
    pub(super) fn compound(parts: &[Part], size: Vec3, collision: Collision, scale: Vec3) -> Result<Self> {
        let mut scaled = Vec::with_capacity(parts.len());
        for (part, index) in parts.iter().zip(0..) {
            let of_part = |error: PhysicsError| match error.path().strip_prefix("collider.") {
                Some(field) => PhysicsError::invalid(&format!("collider.shape.parts[{index}].{field}"), error.detail()),
                None => PhysicsError::invalid(error.path(), format!("in part {index}, {}", error.detail())),
            };
            let rotation = part.rotation.unwrap_or_default();
            let own_scale = scale_within(rotation, scale).map_err(of_part)?;
            let shape = Self::of(&part.shape, part.size.unwrap_or(size), collision, own_scale).map_err(of_part)?;
            let position = part.position.unwrap_or_default().scaled(scale).canonical();
            let pose = Pose { position, rotation: Mirror::of(scale).rotation(rotation) };
            let collision = part.collision.unwrap_or(collision);
            if collision != Collision::None {
                scaled.push(ScaledPart {
                    index: Some(index),
                    pose,
                    shape,
                    is_trigger: collision == Collision::Trigger,
                });
            }
        }
        Ok(Self::Compound(scaled.into()))
    }
}

/// What an entity's scale does along the axes of a part that is turned by `rotation`.
fn scale_within(rotation: Quat, scale: Vec3) -> Result<Vec3> {
    if rotation == Quat::IDENTITY || scale.abs() == Vec3::ONE * scale.x.abs() {
        return Ok(scale);
    }
    let mut stretches = [0.0; 3];
    for (stretch, axis) in stretches.iter_mut().zip(Vec3::AXES.map(|axis| rotation.rotate(axis))) {
        let stretched = axis.scaled(scale.abs());
        *stretch = stretched.length();
        // Ten times what a rotation that was stored in `f32` can be off.
        if stretched.cross(axis).length() > 10.0 * ROUND_TOLERANCE * scale.max_abs() {
            let detail = "the scale would shear a turned shape; scale it evenly, or only along that shape's own axes";
            return Err(PhysicsError::invalid("transform.scale", detail));
        }
    }
    Ok(Vec3::from(stretches).scaled(Mirror::of(scale).signs()))
}
