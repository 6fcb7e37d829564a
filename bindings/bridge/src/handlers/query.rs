//! Raycasts, shapecasts and overlaps.

use serde::Deserialize;
use twinstep::{ErrorCode, Filter, Hit, Id, Kernel, PhysicsError, Quat, QueryShape, Ray, Result, Shape, Vec3};

use crate::call::Call;
use crate::reply::Reply;
use crate::request::Args;

/// Declares a query with a filter's fields beside its own. Serde's `flatten` would let misspelt fields through.
macro_rules! filtered {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {$(
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a query")]
        struct $name {
            $($field: $type,)*
            layers: Option<Vec<String>>,
            exclude: Option<Vec<Id>>,
            include_triggers: Option<bool>,
            at_tick: Option<f64>,
        }

        impl $name {
            fn read(args: &mut Args) -> Result<(($($type),*), Filter)> {
                let query: Self = args.value("")?;
                let mut filter = Filter::new();
                filter.layers = query.layers.unwrap_or_default();
                filter.exclude = query.exclude.unwrap_or_default();
                filter.include_triggers = query.include_triggers.unwrap_or(false);
                filter.at_tick = query.at_tick;
                Ok((($(query.$field),*), filter))
            }
        }
    )*};
}

filtered! {
    RayQuery { origin: Vec3, direction: Vec3, max_distance: Option<f64> }
    RaysQuery { origins: Vec<f64>, directions: Vec<f64>, max_distance: Option<f64> }
    OverlapQuery { shape: Shape, size: Option<Vec3>, position: Vec3, rotation: Option<Quat> }
    SweepQuery {
        shape: Shape, size: Option<Vec3>, position: Vec3, rotation: Option<Quat>,
        direction: Vec3, max_distance: Option<f64>
    }
}

fn ray(origin: Vec3, direction: Vec3, max_distance: Option<f64>) -> Ray {
    Ray::new(origin, direction).max_distance(max_distance.unwrap_or(f64::INFINITY))
}

fn placed(shape: Shape, size: Option<Vec3>, position: Vec3, rotation: Option<Quat>) -> QueryShape {
    QueryShape::new(shape, position).size(size.unwrap_or(Vec3::ONE)).rotation(rotation.unwrap_or_default())
}

impl Reply {
    fn hit(&mut self, hit: Option<Hit>) {
        self.flag(hit.is_some());
        if let Some(hit) = hit {
            self.id(&hit.entity);
            self.number(hit.distance);
            self.vector(hit.point);
            self.vector(hit.normal);
        }
    }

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
    let kernel = call.objects.kernel(call.subject)?;
    let ((origin, direction, max_distance), filter) = RayQuery::read(&mut call.args)?;
    call.reply.hit(kernel.raycast(&ray(origin, direction, max_distance), &filter)?);
    Ok(())
}

pub(crate) fn raycast_many(call: &mut Call) -> Result<()> {
    call.reply.raycast_many(call.objects.kernel(call.subject)?, &mut call.args)
}

pub(crate) fn shapecast(call: &mut Call) -> Result<()> {
    let kernel = call.objects.kernel(call.subject)?;
    let ((shape, size, position, rotation, direction, max_distance), filter) = SweepQuery::read(&mut call.args)?;
    let shape = placed(shape, size, position, rotation);
    call.reply.hit(kernel.shapecast(&shape, direction, max_distance.unwrap_or(f64::INFINITY), &filter)?);
    Ok(())
}

pub(crate) fn overlap(call: &mut Call) -> Result<()> {
    let kernel = call.objects.kernel(call.subject)?;
    let ((shape, size, position, rotation), filter) = OverlapQuery::read(&mut call.args)?;
    call.reply.ids(&kernel.overlap(&placed(shape, size, position, rotation), &filter)?);
    Ok(())
}
