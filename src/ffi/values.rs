//! The small values that the larger structs are made of. None of them will ever grow.

use std::ffi::c_char;

use super::arena::Arena;
use super::boundary::export;
use super::convert::{Lift, Lower, plain};
use super::pointers::{self, Limit, Out, array};
use super::status::twinstep_status;
use crate::limits::MAX_LAYERS_PER_LIST;
use crate::{Id, Quat, Result, Vec3};

/// False when 0, else true.
pub type twinstep_bool = u8;

/// An entity's id: a number below 2^53, or what `twinstep_id_from_name` makes of a string.
pub type twinstep_id = u64;

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation; none is {0, 0, 0, 1}. It is normalised on entry.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_quat {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// Layer names.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_names {
    pub items: *const *const c_char,
    pub count: usize,
}

/// A blake3 hash.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct twinstep_hash {
    /// 64 hex digits and a zero.
    pub hex: [c_char; 65],
}

impl From<twinstep_vec3> for Vec3 {
    fn from(twinstep_vec3 { x, y, z }: twinstep_vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for twinstep_vec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<twinstep_quat> for Quat {
    fn from(twinstep_quat { x, y, z, w }: twinstep_quat) -> Self {
        Self { x, y, z, w }
    }
}

impl From<Quat> for twinstep_quat {
    fn from(Quat { x, y, z, w }: Quat) -> Self {
        Self { x, y, z, w }
    }
}

plain!(f64, f64, |value| value, |value| *value);
plain!(u32, u32, |value| value, |value| *value);
plain!(u64, u64, |value| value, |value| *value);
plain!(twinstep_bool, bool, |value| value != 0, |value| (*value).into());
plain!(twinstep_id, Id, Id::from, Id::key);
plain!(twinstep_vec3, Vec3, Into::into, |value| (*value).into());
plain!(twinstep_quat, Quat, Into::into, |value| (*value).into());

impl Lift<Vec<String>> for twinstep_names {
    unsafe fn lift(self) -> Result<Vec<String>> {
        unsafe {
            let names = array(self.items, self.count, Limit(MAX_LAYERS_PER_LIST, "layers"), "")?;
            (0..).zip(names).map(|(i, name)| name.lift().map_err(|e| e.within_item("", i))).collect()
        }
    }
}

impl Lower<Vec<String>> for twinstep_names {
    fn lower(names: &Vec<String>, arena: &mut Arena) -> Result<Self> {
        let items = (0..).zip(names).map(|(i, name)| arena.name(name).map_err(|e| e.within_item("", i)));
        let items = items.collect::<Result<Vec<_>>>()?;
        Ok(Self { count: items.len(), items: arena.array(items) })
    }
}

impl From<&str> for twinstep_hash {
    fn from(hex: &str) -> Self {
        assert_eq!(hex.len(), 64, "the length of a hash");
        Self { hex: std::array::from_fn(|i| hex.as_bytes().get(i).map_or(0, |&digit| digit as c_char)) }
    }
}

impl Default for twinstep_hash {
    fn default() -> Self {
        Self { hex: [0; 65] }
    }
}

/// The id of a string: the same on every target and in every release, with the top bit set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_id_from_name(name: *const c_char, id: *mut twinstep_id) -> twinstep_status {
    export(|| unsafe { Out::new(id, "id")?.put(Id::from(pointers::name(name, "name")?).key()) })
}
