//! A character's state, intent and parameters on their way across. `bindings/ts/character/packing.ts` is the other end.
//!
//! In a request each starts with a flag. When it is set, the fields follow as plain numbers, which is fast. When it is
//! clear, any JavaScript value follows, and the tape's reader accepts it or names the field that is wrong.

use serde::de::DeserializeOwned;
use twinstep::internal::wire::Packed;
use twinstep::{MovementParams, PlayerState, Result};

use crate::errors::malformed;
use crate::reply::Reply;
use crate::request::Args;

impl Args<'_> {
    /// A state or an intent.
    #[inline(always)]
    pub fn packed<T: Packed + Default + DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        if !self.flag()? {
            return self.unpacked(name);
        }
        let mut value = T::default();
        value.unpack(&mut self.0.words).ok_or_else(malformed)?;
        Ok(value)
    }

    /// Kept out of line, so that the packed path stays short.
    #[inline(never)]
    fn unpacked<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        self.value(name)
    }

    /// Overwrites `params`. The packed form ends with a flag, which is set when new lists of layers follow.
    #[inline]
    pub fn params(&mut self, params: &mut MovementParams) -> Result<()> {
        if !self.flag()? {
            return self.unpacked("params").map(|read| *params = read);
        }
        params.unpack(&mut self.0.words).ok_or_else(malformed)?;
        if self.flag()? {
            params.layers = self.value("params.layers")?;
            params.collides_with = self.value("params.collidesWith")?;
        }
        Ok(())
    }
}

impl Reply {
    #[inline]
    pub fn packed<T: Packed>(&mut self, value: &T) {
        value.pack(&mut self.words);
    }

    /// Its row, and then its ground.
    #[inline]
    pub fn state(&mut self, state: &PlayerState) {
        self.packed(state);
        self.flag(state.ground.is_some());
        if let Some(ground) = &state.ground {
            self.id(&ground.entity);
            self.vector(ground.normal);
            self.numbers(&[ground.triangle, ground.part].map(|index| index.map_or(-1.0, f64::from)));
        }
    }
}
