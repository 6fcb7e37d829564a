//! Code that is here only because of how Rapier or Parry behaves. Each file names the cause, so that an upgrade can
//! check whether the file may go.

mod cone_twist;
mod dispatch;
mod gimbals;
mod joint_load;
mod locked_friction;
mod mass_unit;
mod prefetch;
mod quiet_shapes;
mod redundant_rows;
mod rolling_rims;
mod shrink;
mod stale_normals;
mod wide_hinges;

pub(crate) use cone_twist::twist_joint;
pub(crate) use dispatch::Dispatcher;
pub(crate) use gimbals::{gimbal_joint, square_joint};
pub(crate) use joint_load::{in_scalar_order, joint_load};
pub(crate) use locked_friction::turn_leaning_contact;
pub(crate) use mass_unit::{MASS_UNIT, in_mass_units};
pub(crate) use prefetch::Prefetcher;
pub(crate) use quiet_shapes::replace_shapes;
pub(crate) use shrink::shrink_after_burst;
pub(crate) use stale_normals::NEEDS_FRESH_NORMAL;
pub(crate) use wide_hinges::{HALF_WINDOW, wide_hinge};
