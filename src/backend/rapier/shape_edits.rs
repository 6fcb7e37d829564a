//! Edits of a grid or a free set, which wake only the bodies that they touch.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::RigidBodyHandle;

use super::workarounds::replace_shapes;
use super::world::RapierWorld;
use crate::backend::body::BodyDesc;
use crate::base::Arrange;
use crate::collision::{ShapeView, narrow_bounds};

impl RapierWorld {
    /// Applies `desc` if all that it changes is some cells or instances, and tells whether it did.
    pub(crate) fn edit_shape(&mut self, handle: RigidBodyHandle, desc: &BodyDesc) -> bool {
        let (&[edited], [solid]) = (self.physics.bodies[handle].colliders(), &desc.solids[..]) else { return false };
        let collider = &self.physics.colliders[edited];
        let is_alike = (collider.friction(), collider.friction_combine_rule()) == solid.friction()
            && (collider.collision_groups(), *self.data.solid(edited)) == (solid.interaction_groups(), solid.data())
            && self.data.body(handle).ccd == desc.ccd;
        let shapes = ShapeView::editable(collider.shape()).zip(ShapeView::editable(&*solid.geometry.shape));
        let Some(changes) = shapes.filter(|_| is_alike).and_then(|(old, new)| old.changes(new)) else { return false };

        // Rapier keeps a pair's contacts while the body moves by less than the recycling distance.
        let parameters = &self.physics.integration_parameters;
        let margin = parameters.prediction_distance() + parameters.contact_recycle_distance();
        let (frame, mut touched) = (*collider.position(), Vec::new());
        for bounds in changes.iter().map(|bounds| narrow_bounds(bounds).loosened(margin)) {
            self.for_each_solid_in(bounds.transform_by(&frame), |body, other| {
                let collider = &self.physics.colliders[other];
                if self.can_meet(edited, other)
                    && collider.shape().compute_aabb(&frame.inv_mul(collider.position())).intersects(&bounds)
                {
                    touched.push(body);
                }
            });
        }
        touched.arrange_by_key(|body| body.into_raw_parts());
        touched.dedup();

        replace_shapes(&mut self.physics.colliders, vec![(edited, solid.geometry.shape.clone())]);
        self.update_tree(handle);
        self.data.body_mut(handle).reach = solid.geometry.reach() as f32;
        for body in touched {
            self.physics.bodies[body].wake_up(true);
            self.forget_contacts(body);
        }
        true
    }
}
