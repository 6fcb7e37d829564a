//! Queries of a kernel or a snapshot. A kernel's see the pending tick if there is one, and never change the simulation.

use super::arena::twinstep_list;
use super::boundary::export;
use super::convert::{Lift, lift, lift_each, lift_optional};
use super::entity::ENTITIES;
use super::field::twinstep_field;
use super::instances::twinstep_cell;
use super::kernel::{kernel_at, twinstep_kernel};
use super::owned::{list_result, result};
use super::pointers::{Limit, Out, PrefixedOut, array, init, prefixed, read};
use super::shapes::twinstep_shape;
use super::snapshot::{snapshot_at, twinstep_snapshot};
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
    /// Unlike `layers`, it skips the colliders that name no layer.
    pub only_layers: twinstep_names,
}
prefixed!(twinstep_filter, grew at only_layers);

impl Lift<Filter> for twinstep_filter {
    unsafe fn lift(self) -> Result<Filter> {
        let mut filter = Filter::default();
        unsafe {
            filter.layers = lift(self.layers, "layers")?;
            filter.only_layers = lift(self.only_layers, "onlyLayers")?;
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
    /// What was hit of a compound, a mesh or a heightfield, a free set, or a grid, as the host numbered them.
    pub part: twinstep_field<u32>,
    pub triangle: twinstep_field<u32>,
    pub instance: twinstep_field<u32>,
    pub cell: twinstep_field<twinstep_cell>,
}
prefixed!(twinstep_hit, grew at part);

impl From<Option<Hit>> for twinstep_hit {
    fn from(hit: Option<Hit>) -> Self {
        hit.map_or_else(Self::default, |hit| Self {
            struct_size: 0,
            found: 1,
            entity: hit.entity.key(),
            distance: hit.distance,
            point: hit.point.into(),
            normal: hit.normal.into(),
            part: hit.part.into(),
            triangle: hit.triangle.into(),
            instance: hit.instance.into(),
            cell: hit.cell.map(|[x, y, z]| twinstep_cell { x, y, z }).into(),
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
        let (query, direction, filter) = (lift(query, "query")?, read(direction, "direction")?, filter_at(filter)?);
        PrefixedOut::new(hit, "hit")?
            .put(kernel_at(kernel)?.shapecast(&query, direction.into(), max_distance, &filter)?.into())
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

/// Where a ray first meets each collider along it, as a list of `twinstep_hit`, the nearest first. Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_raycast_all(
    kernel: *const twinstep_kernel,
    ray: *const twinstep_ray,
    filter: *const twinstep_filter,
    hits: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe {
        let found = kernel_at(kernel)?.raycast_all(&lift(ray, "ray")?, &filter_at(filter)?)?;
        let found = found.into_iter().map(|hit| twinstep_hit::from(Some(hit))).collect();
        Out::new(hits, "hits")?.put(result(|arena| arena.prefixed_list(found)))
    })
}

/// Fills in a hit that has its size set, with the point of any collider that is nearest to `position`. `max_distance`
/// may be infinite. Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_closest_point(
    kernel: *const twinstep_kernel,
    position: *const twinstep_vec3,
    max_distance: f64,
    filter: *const twinstep_filter,
    hit: *mut twinstep_hit,
) -> twinstep_status {
    export(|| unsafe {
        let found = kernel_at(kernel)?.closest_point(read(position, "position")?, max_distance, &filter_at(filter)?)?;
        PrefixedOut::new(hit, "hit")?.put(found.into())
    })
}

/// A solid that an entity touches. Later releases may append fields.
#[repr(C)]
pub struct twinstep_contact {
    pub entity: twinstep_id,
    pub point: twinstep_vec3,
    /// Out of `entity`.
    pub normal: twinstep_vec3,
    /// Along the normal, over the tick.
    pub impulse: f64,
}

/// What an entity touches, or bounced off within the newest tick, as a list of `twinstep_contact`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_contacts(
    kernel: *const twinstep_kernel,
    id: twinstep_id,
    contacts: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe {
        let found = kernel_at(kernel)?.contacts(id).into_iter().map(|contact| twinstep_contact {
            entity: contact.entity.key(),
            point: contact.point.into(),
            normal: contact.normal.into(),
            impulse: contact.impulse,
        });
        Out::new(contacts, "contacts")?.put(list_result(found.collect()))
    })
}

/// As `twinstep_kernel_raycast`, against the true shapes of a snapshot's solids. Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_raycast(
    snapshot: *const twinstep_snapshot,
    ray: *const twinstep_ray,
    filter: *const twinstep_filter,
    hit: *mut twinstep_hit,
) -> twinstep_status {
    export(|| unsafe {
        PrefixedOut::new(hit, "hit")?
            .put(snapshot_at(snapshot)?.raycast(&lift(ray, "ray")?, &filter_at(filter)?)?.into())
    })
}

/// As `twinstep_kernel_shapecast`, against the true shapes of a snapshot's solids. Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_shapecast(
    snapshot: *const twinstep_snapshot,
    query: *const twinstep_query_shape,
    direction: *const twinstep_vec3,
    max_distance: f64,
    filter: *const twinstep_filter,
    hit: *mut twinstep_hit,
) -> twinstep_status {
    export(|| unsafe {
        let (query, direction, filter) = (lift(query, "query")?, read(direction, "direction")?, filter_at(filter)?);
        PrefixedOut::new(hit, "hit")?
            .put(snapshot_at(snapshot)?.shapecast(&query, direction.into(), max_distance, &filter)?.into())
    })
}

/// As `twinstep_kernel_overlap`, a list of `twinstep_id`, against the true shapes of a snapshot's solids.
/// Optional: filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_snapshot_overlap(
    snapshot: *const twinstep_snapshot,
    query: *const twinstep_query_shape,
    filter: *const twinstep_filter,
    ids: *mut *const twinstep_list,
) -> twinstep_status {
    export(|| unsafe {
        let found = snapshot_at(snapshot)?.overlap(&lift(query, "query")?, &filter_at(filter)?)?;
        Out::new(ids, "ids")?.put(list_result(found.iter().map(Id::key).collect()))
    })
}
