//! Raycasts, shapecasts and overlaps. They see the pending tick if there is one, and never change the simulation.

use super::arena::twinstep_list;
use super::boundary::export;
use super::convert::{Lift, lift, lift_each, lift_optional};
use super::entity::ENTITIES;
use super::field::twinstep_field;
use super::geometry::twinstep_shape;
use super::kernel::{kernel_at, twinstep_kernel};
use super::owned::{list_result, result};
use super::pointers::{Limit, Out, PrefixedOut, array, init, prefixed, read};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_id, twinstep_names, twinstep_quat, twinstep_vec3};
use crate::limits::MAX_ENTITIES;
use crate::{Filter, Hit, Id, QueryShape, Ray, Result, Shape};

const RAYS: Limit = Limit(MAX_ENTITIES, "rays");

/// What a query may find. It looks at the newest tick, committed or not, and changes nothing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_filter {
    pub struct_size: usize,
    /// An empty list means all.
    pub layers: twinstep_names,
    pub exclude: *const twinstep_id,
    pub exclude_count: usize,
    pub include_triggers: twinstep_bool,
    /// Rewinds to a committed tick or, when fractional, to between two.
    pub at_tick: twinstep_field<f64>,
}
prefixed!(twinstep_filter);

impl Lift<Filter> for twinstep_filter {
    unsafe fn lift(self) -> Result<Filter> {
        let mut filter = Filter::default();
        unsafe {
            filter.layers = lift(self.layers, "layers")?;
            let exclude = array(self.exclude, self.exclude_count, ENTITIES, "exclude")?;
            filter.exclude = exclude.iter().map(|&id| id.into()).collect();
            filter.at_tick = lift(self.at_tick, "atTick")?;
        }
        filter.include_triggers = self.include_triggers != 0;
        Ok(filter)
    }
}

unsafe fn filter_at(filter: *const twinstep_filter) -> Result<Filter> {
    unsafe { lift_optional(filter, "filter") }.map(Option::unwrap_or_default)
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_ray {
    pub struct_size: usize,
    pub origin: twinstep_vec3,
    /// Of any length but zero.
    pub direction: twinstep_vec3,
    /// Unlimited by default.
    pub max_distance: twinstep_field<f64>,
}
prefixed!(twinstep_ray);

impl Lift<Ray> for twinstep_ray {
    unsafe fn lift(self) -> Result<Ray> {
        let mut ray = Ray::new(self.origin, self.direction);
        // SAFETY: the field holds no pointer.
        ray.max_distance =
            unsafe { lift::<Option<f64>>(self.max_distance, "maxDistance") }?.unwrap_or(ray.max_distance);
        Ok(ray)
    }
}

/// A box, a sphere or a capsule at a place in the world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_query_shape {
    pub struct_size: usize,
    pub shape: *const twinstep_shape,
    /// The full extents of a shape that gives none of its own.
    pub size: twinstep_field<twinstep_vec3>,
    pub position: twinstep_vec3,
    pub rotation: twinstep_field<twinstep_quat>,
}
prefixed!(twinstep_query_shape);

impl Lift<QueryShape> for twinstep_query_shape {
    unsafe fn lift(self) -> Result<QueryShape> {
        unsafe {
            let mut query = QueryShape::new(lift::<Shape>(self.shape, "shape")?, self.position);
            query.size = lift::<Option<_>>(self.size, "size")?.unwrap_or(query.size);
            query.rotation = lift::<Option<_>>(self.rotation, "rotation")?.unwrap_or(query.rotation);
            Ok(query)
        }
    }
}

/// The first thing that a cast met.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_hit {
    pub struct_size: usize,
    /// When false, the other fields are zero.
    pub found: twinstep_bool,
    pub entity: twinstep_id,
    pub distance: f64,
    pub point: twinstep_vec3,
    pub normal: twinstep_vec3,
}
prefixed!(twinstep_hit);

impl From<Option<Hit>> for twinstep_hit {
    fn from(hit: Option<Hit>) -> Self {
        hit.map_or_else(Self::default, |hit| Self {
            struct_size: 0,
            found: 1,
            entity: hit.entity.key(),
            distance: hit.distance,
            point: hit.point.into(),
            normal: hit.normal.into(),
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_filter_init(filter: *mut twinstep_filter, size: usize) -> twinstep_status {
    unsafe { init(filter, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_ray_init(ray: *mut twinstep_ray, size: usize) -> twinstep_status {
    unsafe { init(ray, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_query_shape_init(query: *mut twinstep_query_shape, size: usize) -> twinstep_status {
    unsafe { init(query, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_hit_init(hit: *mut twinstep_hit, size: usize) -> twinstep_status {
    unsafe { init(hit, size) }
}

/// Fills in a hit that has its size set. Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_raycast(
    kernel: *const twinstep_kernel,
    ray: *const twinstep_ray,
    filter: *const twinstep_filter,
    hit: *mut twinstep_hit,
) -> twinstep_status {
    export(|| unsafe {
        PrefixedOut::new(hit, "hit")?.put(kernel_at(kernel)?.raycast(&lift(ray, "ray")?, &filter_at(filter)?)?.into())
    })
}

/// Casts many rays with one filter. Gives a list with a `twinstep_hit` for each. Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_raycast_many(
    kernel: *const twinstep_kernel,
    rays: *const twinstep_ray,
    count: usize,
    filter: *const twinstep_filter,
    hits: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe {
        let (kernel, filter, rays) = (kernel_at(kernel)?, filter_at(filter)?, lift_each(rays, count, RAYS, "rays")?);
        let found = kernel.raycast_many(&rays, &filter)?.into_iter().map(twinstep_hit::from).collect();
        Out::new(hits, "hits")?.put(result(|arena| arena.prefixed_list(found)))
    })
}

/// Sweeps a shape along `direction`, and fills in a hit that has its size set. `max_distance` may be infinite.
/// Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_shapecast(
    kernel: *const twinstep_kernel,
    query: *const twinstep_query_shape,
    direction: *const twinstep_vec3,
    max_distance: f64,
    filter: *const twinstep_filter,
    hit: *mut twinstep_hit,
) -> twinstep_status {
    export(|| unsafe {
        let (query, direction, filter) =
            (lift(query, "query")?, read(direction, "direction")?.into(), filter_at(filter)?);
        PrefixedOut::new(hit, "hit")?
            .put(kernel_at(kernel)?.shapecast(&query, direction, max_distance, &filter)?.into())
    })
}

/// What a shape overlaps, as a list of `twinstep_id` in order. Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_overlap(
    kernel: *const twinstep_kernel,
    query: *const twinstep_query_shape,
    filter: *const twinstep_filter,
    ids: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe {
        let found = kernel_at(kernel)?.overlap(&lift(query, "query")?, &filter_at(filter)?)?;
        Out::new(ids, "ids")?.put(list_result(found.iter().map(Id::key).collect()))
    })
}
