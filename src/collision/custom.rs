//! What Parry's `Shape` asks of each shape of our own, and all of them answer alike.

macro_rules! custom_shape {
    () => {
        fn clone_dyn(&self) -> Box<dyn Shape> {
            Box::new(self.clone())
        }

        /// It is scaled before it is built.
        fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
            None
        }

        /// A body's mass never comes from its colliders.
        fn mass_properties(&self, _: f32) -> rapier3d::parry::mass_properties::MassProperties {
            Default::default()
        }

        fn shape_type(&self) -> rapier3d::parry::shape::ShapeType {
            rapier3d::parry::shape::ShapeType::Custom
        }

        fn as_typed_shape(&self) -> rapier3d::parry::shape::TypedShape<'_> {
            rapier3d::parry::shape::TypedShape::Custom(self)
        }

        fn ccd_angular_thickness(&self) -> f32 {
            std::f32::consts::FRAC_PI_4
        }
    };
}

pub(super) use custom_shape;
