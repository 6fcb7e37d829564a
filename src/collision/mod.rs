//! Geometry on Parry: rays, casts, nearest points and trees. The solver and the queries share one copy of each shape.

pub(crate) mod cast;
mod clearance;
mod closest;
mod contacts;
mod convert;
mod custom;
mod editable;
mod face_cast;
mod free_set;
mod gap;
mod geometry;
mod grid;
mod hull;
mod hull_faces;
mod mesh;
mod nearest;
mod placed;
mod probe;
mod rays;
mod round_rays;
mod seams;
mod simplex;
mod slide;
mod terrain;
mod touches;
mod tree;
mod view;

pub use geometry::Geometry;

pub(crate) use cast::{MovingShape, RigidMotion, TimeOfImpact};
pub(crate) use clearance::{Approach, Obstacle, rounding_at};
pub(crate) use contacts::{ContactPair, FacePair, correct_false_depth, flush_tolerance};
pub(crate) use convert::{narrow, narrow_bounds, narrow_pose, narrow_rotation, widen, widen_pose};
pub(crate) use face_cast::advance_to_face;
pub(crate) use nearest::separation;
pub(crate) use probe::{Probe, SurfaceHit};
pub(crate) use touches::Touch;
pub(crate) use tree::{PaddedBounds, Tree};
pub(crate) use view::ShapeView;
