//! A backend that is Rapier, but for what a test does to its reports and to the bodies that it is given.
//!
//! What Rapier allocates is not counted.

use std::sync::Arc;

use twinstep::internal::{Backend, BodyDesc, BodyState, Geometry, Registry, Report, Statics, World};
use twinstep::{Config, Joint, Kernel, Pose, Result, Scene, Vec3};

#[derive(Clone)]
pub struct Tamper {
    pub on_add: Arc<dyn Fn(&mut BodyDesc) + Send + Sync>,
    pub on_report: Arc<dyn Fn(&mut Report) + Send + Sync>,
}

impl Tamper {
    pub fn adding(on_add: impl Fn(&mut BodyDesc) + Send + Sync + 'static) -> Self {
        Self { on_add: Arc::new(on_add), on_report: Arc::new(|_| ()) }
    }

    pub fn reporting(on_report: impl Fn(&mut Report) + Send + Sync + 'static) -> Self {
        Self { on_add: Arc::new(|_| ()), on_report: Arc::new(on_report) }
    }

    /// A kernel that runs `scene` on this backend.
    pub fn run(self, mut scene: Scene) -> Kernel {
        scene.config.backend = self.id().into();
        Kernel::with_registry(scene, Registry::default().with(self)).unwrap()
    }
}

impl Backend for Tamper {
    fn id(&self) -> &str {
        "tamper"
    }

    fn create(&self, config: &Config) -> Box<dyn World> {
        Box::new(Tampered(Registry::default().find("rapier").unwrap().create(config), self.clone()))
    }

    fn restore(&self, bytes: &[u8], geometry_of: &dyn Fn(u64, usize) -> Option<Geometry>) -> Result<Box<dyn World>> {
        Ok(Box::new(Tampered(Registry::default().find("rapier")?.restore(bytes, geometry_of)?, self.clone())))
    }
}

struct Tampered(Box<dyn World>, Tamper);

macro_rules! pass_on {
    ($($method:ident($($argument:ident: $type:ty),*);)*) => {
        $(fn $method(&mut self, $($argument: $type),*) {
            allocation_counter::opt_out(|| self.0.$method($($argument),*));
        })*
    };
}

impl World for Tampered {
    fn add_body(&mut self, key: u64, body: &BodyDesc, state: &BodyState) {
        let mut body = body.clone();
        (self.1.on_add)(&mut body);
        self.0.add_body(key, &body, state);
    }

    fn has_body(&self, key: u64) -> bool {
        self.0.has_body(key)
    }

    fn step(&mut self, statics: &dyn Statics, report: &mut Report) {
        allocation_counter::opt_out(|| self.0.step(statics, report));
        (self.1.on_report)(report);
    }

    fn contacts(&self, key: u64) -> Vec<twinstep::internal::ContactPoint> {
        self.0.contacts(key)
    }

    fn fork(&self) -> Box<dyn World> {
        Box::new(Self(self.0.fork(), self.1.clone()))
    }

    fn save(&self) -> Result<Vec<u8>> {
        self.0.save()
    }

    pass_on! {
        configure_body(key: u64, body: &BodyDesc);
        expect_missing_statics();
        offer_static(key: u64, body: &BodyDesc, pose: Pose);
        remove_body(key: u64);
        place(key: u64, pose: Pose);
        set_velocity(key: u64, linear: Vec3, angular: Vec3);
        drive(key: u64, from: Pose, to: Pose);
        push(key: u64, force: Vec3, torque: Vec3);
        drive_vehicle(drive: twinstep::internal::Drive);
        add_joint(key: u64, bodies: [u64; 2], joint: &Joint);
        remove_joint(key: u64);
    }
}
