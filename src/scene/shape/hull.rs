//! Convex hulls, shared between every copy of an entity.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::mesh::inspect_points;
use super::quickhull::hull_of;
use super::triangles::Triangles;
use crate::base::limits::MAX_HULL_POINTS;
use crate::base::{Digest, Feed, PhysicsError, Result, Vec3};

/// The smallest convex solid that holds some points. Cloning and comparing cost the same for any size.
#[derive(Clone)]
pub struct Hull(Arc<HullData>);

struct HullData {
    vertices: Vec<f64>,
    /// The largest coordinate on each axis, or why the points cannot be used.
    reach: Result<Vec3>,
    digest: [u8; 32],
    /// Found when it is first needed. `None` if the points span no volume.
    surface: OnceLock<Option<Triangles>>,
}

impl Hull {
    /// The hull of x, y, z triples, in any order, inner ones too. A fault in the data is reported when the hull is
    /// used, with its full path.
    pub fn new(mut vertices: Vec<f64>) -> Self {
        let reach = inspect_points(&mut vertices, MAX_HULL_POINTS);
        let digest = Digest::new("hull").bulk(&vertices, f64::to_le_bytes).finish();
        Self(Arc::new(HullData { vertices, reach, digest, surface: OnceLock::new() }))
    }

    /// The x, y, z triples that it was given.
    pub fn vertices(&self) -> &[f64] {
        &self.0.vertices
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.0.reach.clone()?;
        let detail = "the points span no volume: a hull must be at least 1/100,000 as thick as it is long";
        self.found().map(drop).ok_or_else(|| PhysicsError::invalid("vertices", detail))
    }

    fn found(&self) -> Option<&Triangles> {
        let points = || Vec::from_iter(self.vertices().as_chunks().0.iter().map(|&point| Vec3::from(point)));
        self.0.surface.get_or_init(|| hull_of(&points())).as_ref()
    }

    /// The corners and the triangles of a checked hull.
    pub(crate) fn surface(&self) -> &Triangles {
        self.found().expect("a hull is checked before it is used")
    }

    pub(crate) fn reach(&self) -> Vec3 {
        *self.0.reach.as_ref().unwrap_or(&Vec3::ZERO)
    }
}

impl PartialEq for Hull {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

impl Feed for Hull {
    fn feed(&self, to: &mut Digest) {
        to.bytes(&self.0.digest);
    }
}

impl fmt::Debug for Hull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hull({} points)", self.vertices().len() / 3)
    }
}
