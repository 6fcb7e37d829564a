//! Writing a reply: 0 and the results, or 1 and an error's code, path and detail.

use twinstep::limits::MAX_SAFE_INTEGER;
use twinstep::{Id, PhysicsError, Vec3};

use crate::names::Names;

/// A buffer that has grown past this many words is freed, so that one large reply does not hold memory for good.
const KEPT_WORDS: usize = 1 << 19;

#[derive(Default)]
pub(crate) struct Reply {
    pub words: Vec<f64>,
    pub names: Names,
}

impl Reply {
    /// Starts the reply to a request that succeeds.
    #[inline]
    pub fn begin(&mut self) {
        if self.words.capacity() > KEPT_WORDS {
            self.words = Vec::new();
        }
        self.words.clear();
        self.words.push(0.0);
    }

    /// Replaces whatever was written.
    #[cold]
    pub fn fail(&mut self, error: &PhysicsError) {
        self.words.clear();
        self.words.push(1.0);
        self.text(error.code().as_str());
        self.text(error.path());
        self.text(error.detail());
    }

    #[inline]
    pub fn number(&mut self, value: f64) {
        self.words.push(value);
    }

    #[inline]
    pub fn count(&mut self, value: usize) {
        self.number(value as f64);
    }

    #[inline]
    pub fn flag(&mut self, value: bool) {
        self.number(u8::from(value).into());
    }

    #[inline]
    pub fn numbers(&mut self, values: &[f64]) {
        self.words.extend_from_slice(values);
    }

    #[inline]
    pub fn vector(&mut self, value: Vec3) {
        self.numbers(&value.to_array());
    }

    /// A length in bytes, then those bytes, padded to a whole word.
    pub fn blob(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        let start = self.words.len();
        self.words.resize(start + bytes.len().div_ceil(8), 0.0);
        bytemuck::cast_slice_mut(&mut self.words[start..])[..bytes.len()].copy_from_slice(bytes);
    }

    pub fn floats(&mut self, values: &[f32]) {
        self.blob(bytemuck::cast_slice(values));
    }

    pub fn text(&mut self, text: &str) {
        self.blob(text.as_bytes());
    }

    #[cfg(feature = "kernel")]
    pub fn json(&mut self, value: &impl serde::Serialize) -> twinstep::Result<()> {
        let failure =
            |cause: serde_json::Error| PhysicsError::new(twinstep::ErrorCode::Internal, "", cause.to_string());
        self.blob(&serde_json::to_vec(value).map_err(failure)?);
        Ok(())
    }

    /// Writes `-1 - number`, which no numeric id can be. A name that is new is followed by its text.
    pub fn name(&mut self, name: &str) {
        let (number, is_new) = self.names.number(name);
        self.number(-1.0 - number as f64);
        if is_new {
            self.text(name);
        }
    }

    #[inline]
    pub fn id(&mut self, id: &Id) {
        match id.name() {
            Some(name) => self.name(name),
            None if id.key() <= MAX_SAFE_INTEGER => self.number(id.key() as f64),
            None => self.name(&format!("#{:x}", id.key())),
        }
    }

    pub fn ids(&mut self, ids: &[Id]) {
        self.count(ids.len());
        ids.iter().for_each(|id| self.id(id));
    }

    pub fn texts(&mut self, texts: &[impl AsRef<str>]) {
        self.count(texts.len());
        texts.iter().for_each(|text| self.text(text.as_ref()));
    }
}
