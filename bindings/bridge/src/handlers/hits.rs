//! What the queries of a kernel and of a snapshot both read and write. `bindings/ts/boundary/hits.ts` reads a hit.

use twinstep::internal::wire::fields::nullable;
use twinstep::{Filter, Hit, Primitive, Quat, QueryShape, Ray, Result, Shape, Vec3, read_fields};

use crate::reply::Reply;
use crate::request::Args;

/// Declares a query with a filter's fields beside its own. A required field has a value that stands in until it is read.
macro_rules! filtered {
    ($(
        $(#[$attribute:meta])*
        $name:ident { $($r:ident $r_key:literal: $r_type:ty = $stand_in:expr),*; $($o:ident $o_key:literal: $o_type:ty),* }
    )*) => {$(
        $(#[$attribute])*
        pub(crate) struct $name {
            $($r: $r_type,)*
            $($o: Option<$o_type>,)*
            filter: Filter,
        }

        $(#[$attribute])*
        read_fields! {
            $name: "a query" = Self { $($r: $stand_in,)* $($o: None,)* filter: Filter::new() };
            required { $($r $r_key,)* }
            optional {
                $($o $o_key,)*
                filter.layers "layers" by nullable,
                filter.only_layers "onlyLayers" by nullable,
                filter.exclude "exclude" by nullable,
                filter.include_triggers "includeTriggers" by nullable,
                filter.at_tick "atTick",
            }
        }

        $(#[$attribute])*
        impl $name {
            pub fn read(args: &mut Args) -> Result<(($($r_type,)* $(Option<$o_type>,)*), Filter)> {
                args.value("").map(|query: Self| (($(query.$r,)* $(query.$o,)*), query.filter))
            }
        }
    )*};
}

filtered! {
    RayQuery { origin "origin": Vec3 = Vec3::ZERO, direction "direction": Vec3 = Vec3::ZERO; most "maxDistance": f64 }
    #[cfg(feature = "kernel")]
    PointQuery { position "position": Vec3 = Vec3::ZERO; most "maxDistance": f64 }
    #[cfg(feature = "kernel")]
    RaysQuery {
        origins "origins": Vec<f64> = Vec::new(), directions "directions": Vec<f64> = Vec::new();
        most "maxDistance": f64
    }
    OverlapQuery {
        shape "shape": Shape = Primitive::Box.into(), position "position": Vec3 = Vec3::ZERO;
        size "size": Vec3, rotation "rotation": Quat
    }
    SweepQuery {
        shape "shape": Shape = Primitive::Box.into(), position "position": Vec3 = Vec3::ZERO,
        direction "direction": Vec3 = Vec3::ZERO;
        size "size": Vec3, rotation "rotation": Quat, most "maxDistance": f64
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
    let ((shape, position, size, rotation), filter) = OverlapQuery::read(args)?;
    Ok((placed(shape, size, position, rotation), filter))
}

/// The shape, its direction, how far it goes, and the filter.
pub(crate) fn read_sweep(args: &mut Args) -> Result<(QueryShape, Vec3, f64, Filter)> {
    let ((shape, position, direction, size, rotation, max_distance), filter) = SweepQuery::read(args)?;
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
