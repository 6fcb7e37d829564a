//! What the queries of a kernel and of a snapshot both read and write. `bindings/ts/boundary/hits.ts` reads a hit.

use serde::Deserialize;
use twinstep::{Filter, Hit, Id, Quat, QueryShape, Ray, Result, Shape, Vec3};

use crate::reply::Reply;
use crate::request::Args;

/// Declares a query with a filter's fields beside its own. Serde's `flatten` would let misspelt fields through.
macro_rules! filtered {
    ($($(#[$attribute:meta])* $name:ident { $($field:ident: $type:ty),* })*) => {$(
        $(#[$attribute])*
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a query")]
        pub(crate) struct $name {
            $($field: $type,)*
            layers: Option<Vec<String>>,
            only_layers: Option<Vec<String>>,
            exclude: Option<Vec<Id>>,
            include_triggers: Option<bool>,
            at_tick: Option<f64>,
        }

        $(#[$attribute])*
        impl $name {
            pub fn read(args: &mut Args) -> Result<(($($type),*), Filter)> {
                let query: Self = args.value("")?;
                let mut filter = Filter::new();
                filter.layers = query.layers.unwrap_or_default();
                filter.only_layers = query.only_layers.unwrap_or_default();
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
    #[cfg(feature = "kernel")]
    PointQuery { position: Vec3, max_distance: Option<f64> }
    #[cfg(feature = "kernel")]
    RaysQuery { origins: Vec<f64>, directions: Vec<f64>, max_distance: Option<f64> }
    OverlapQuery { shape: Shape, size: Option<Vec3>, position: Vec3, rotation: Option<Quat> }
    SweepQuery {
        shape: Shape, size: Option<Vec3>, position: Vec3, rotation: Option<Quat>,
        direction: Vec3, max_distance: Option<f64>
    }
}

pub(crate) fn ray(origin: Vec3, direction: Vec3, max_distance: Option<f64>) -> Ray {
    Ray::new(origin, direction).max_distance(max_distance.unwrap_or(f64::INFINITY))
}

fn placed(shape: Shape, size: Option<Vec3>, position: Vec3, rotation: Option<Quat>) -> QueryShape {
    QueryShape::new(shape, position).size(size.unwrap_or(Vec3::ONE)).rotation(rotation.unwrap_or_default())
}

pub(crate) fn read_ray(args: &mut Args) -> Result<(Ray, Filter)> {
    let ((origin, direction, max_distance), filter) = RayQuery::read(args)?;
    Ok((ray(origin, direction, max_distance), filter))
}

pub(crate) fn read_overlap(args: &mut Args) -> Result<(QueryShape, Filter)> {
    let ((shape, size, position, rotation), filter) = OverlapQuery::read(args)?;
    Ok((placed(shape, size, position, rotation), filter))
}

/// The shape, its direction, how far it goes, and the filter.
pub(crate) fn read_sweep(args: &mut Args) -> Result<(QueryShape, Vec3, f64, Filter)> {
    let ((shape, size, position, rotation, direction, max_distance), filter) = SweepQuery::read(args)?;
    Ok((placed(shape, size, position, rotation), direction, max_distance.unwrap_or(f64::INFINITY), filter))
}

impl Reply {
    pub fn hit(&mut self, hit: Option<Hit>) {
        self.flag(hit.is_some());
        if let Some(hit) = hit {
            self.id(&hit.entity);
            self.number(hit.distance);
            self.vector(hit.point);
            self.vector(hit.normal);
            self.numbers(&[hit.part, hit.triangle, hit.instance].map(|index| index.map_or(-1.0, f64::from)));
            self.flag(hit.cell.is_some());
            hit.cell.into_iter().for_each(|cell| self.numbers(&cell.map(f64::from)));
        }
    }
}
