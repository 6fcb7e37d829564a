//! A kernel's queries.

use twinstep::{ErrorCode, Id, Kernel, PhysicsError, Result};

use super::hits::{PointQuery, RaysQuery, ray, read_overlap, read_ray, read_sweep};
use crate::call::Call;
use crate::reply::Reply;
use crate::request::Args;

impl Reply {
    /// A count, all the distances, points and normals, then the entity of each ray that hit.
    fn raycast_many(&mut self, kernel: &Kernel, args: &mut Args) -> Result<()> {
        let ((origins, directions, max_distance), filter) = RaysQuery::read(args)?;
        let refuse = |path, detail: String| Err(PhysicsError::new(ErrorCode::InvalidArgument, path, detail));
        if !origins.len().is_multiple_of(3) {
            return refuse("origins", format!("expected 3 numbers for each ray, got {}", origins.len()));
        }
        if directions.len() != origins.len() {
            let detail = format!("expected {} numbers, as in origins, got {}", origins.len(), directions.len());
            return refuse("directions", detail);
        }
        let count = origins.len() / 3;
        self.count(count);
        let [distances, points, normals] = [0, count, 4 * count].map(|offset| self.words.len() + offset);
        self.words.resize(distances + 7 * count, 0.0);
        for (i, (&origin, &direction)) in origins.as_chunks().0.iter().zip(directions.as_chunks().0).enumerate() {
            let hit = kernel.raycast(&ray(origin.into(), direction.into(), max_distance), &filter);
            let Some(hit) = hit.map_err(|error| of_ray(error, i))? else {
                self.words[distances + i] = f64::INFINITY;
                continue;
            };
            self.words[distances + i] = hit.distance;
            self.words[points + 3 * i..][..3].copy_from_slice(&hit.point.to_array());
            self.words[normals + 3 * i..][..3].copy_from_slice(&hit.normal.to_array());
            self.id(&hit.entity);
        }
        Ok(())
    }
}

/// A raycast's error, with the path of ray `index` of a batch.
#[cold]
fn of_ray(error: PhysicsError, index: usize) -> PhysicsError {
    let Some(field) = ["origin", "direction"].into_iter().find(|field| error.path().starts_with(field)) else {
        return error;
    };
    let axis = [".x", ".y", ".z"].iter().position(|axis| error.path().ends_with(axis)).unwrap_or(0);
    PhysicsError::new(error.code(), format!("{field}s[{}]", 3 * index + axis), error.detail())
}

pub(crate) fn raycast(call: &mut Call) -> Result<()> {
    let (kernel, (ray, filter)) = (call.objects.kernel(call.subject)?, read_ray(&mut call.args)?);
    call.reply.hit(kernel.raycast(&ray, &filter)?);
    Ok(())
}

/// Each hit, and then none.
pub(crate) fn raycast_all(call: &mut Call) -> Result<()> {
    let (kernel, (ray, filter)) = (call.objects.kernel(call.subject)?, read_ray(&mut call.args)?);
    kernel.raycast_all(&ray, &filter)?.into_iter().map(Some).chain([None]).for_each(|hit| call.reply.hit(hit));
    Ok(())
}

pub(crate) fn raycast_many(call: &mut Call) -> Result<()> {
    call.reply.raycast_many(call.objects.kernel(call.subject)?, &mut call.args)
}

pub(crate) fn shapecast(call: &mut Call) -> Result<()> {
    let kernel = call.objects.kernel(call.subject)?;
    let (shape, direction, max_distance, filter) = read_sweep(&mut call.args)?;
    call.reply.hit(kernel.shapecast(&shape, direction, max_distance, &filter)?);
    Ok(())
}

pub(crate) fn overlap(call: &mut Call) -> Result<()> {
    let (kernel, (shape, filter)) = (call.objects.kernel(call.subject)?, read_overlap(&mut call.args)?);
    call.reply.ids(&kernel.overlap(&shape, &filter)?);
    Ok(())
}

pub(crate) fn closest_point(call: &mut Call) -> Result<()> {
    let kernel = call.objects.kernel(call.subject)?;
    let ((position, max_distance), filter) = PointQuery::read(&mut call.args)?;
    call.reply.hit(kernel.closest_point(position, max_distance.unwrap_or(f64::INFINITY), &filter)?);
    Ok(())
}

pub(crate) fn contacts(call: &mut Call) -> Result<()> {
    let contacts = call.objects.kernel(call.subject)?.contacts(call.args.value::<Id>("id")?);
    call.reply.count(contacts.len());
    for contact in contacts {
        call.reply.id(&contact.entity);
        call.reply.vector(contact.point);
        call.reply.vector(contact.normal);
        call.reply.number(contact.impulse);
    }
    Ok(())
}
