//! Canonical hashing: the same value feeds the same bytes on every target.

use super::id::Id;
use super::quat::Quat;
use super::vec3::Vec3;

/// A blake3 hash in the making.
pub(crate) struct Digest(blake3::Hasher);

impl Digest {
    /// Starts a hash whose `subject` keeps it apart from every other kind.
    pub fn new(subject: &str) -> Self {
        let mut digest = Self(blake3::Hasher::new());
        digest.put(subject);
        digest
    }

    pub fn put<T: Feed + ?Sized>(&mut self, value: &T) -> &mut Self {
        value.feed(self);
        self
    }

    /// Feeds bytes whose length is fixed, or was fed before.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(bytes);
        self
    }

    /// Feeds a long list in blocks, which blake3 hashes many times faster than single values.
    pub fn bulk<T: Copy, const N: usize>(&mut self, values: &[T], to_bytes: impl Fn(T) -> [u8; N]) -> &mut Self {
        self.put(&(values.len() as u64));
        let mut block = Vec::new();
        for chunk in values.chunks(4096) {
            block.clear();
            block.extend(chunk.iter().flat_map(|&value| to_bytes(value)));
            self.0.update(&block);
        }
        self
    }

    pub fn finish(&self) -> [u8; 32] {
        self.0.finalize().into()
    }

    pub fn hex(&self) -> String {
        self.0.finalize().to_hex().as_str().into()
    }
}

/// The hash of a set, as the sum of its members' hashes, so that adding or removing one costs the same in any set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SetSum([u64; 4]);

impl SetSum {
    pub fn add(&mut self, member: &[u8; 32]) {
        self.combine(member, u64::wrapping_add);
    }

    pub fn remove(&mut self, member: &[u8; 32]) {
        self.combine(member, u64::wrapping_sub);
    }

    fn combine(&mut self, member: &[u8; 32], operation: impl Fn(u64, u64) -> u64) {
        for (lane, bytes) in self.0.iter_mut().zip(member.as_chunks().0) {
            *lane = operation(*lane, u64::from_le_bytes(*bytes));
        }
    }
}

/// A value with one canonical byte form, from which it could be read back.
pub(crate) trait Feed {
    fn feed(&self, to: &mut Digest);
}

macro_rules! feeds {
    ($($type:ty: |$value:ident, $to:ident| $body:expr;)*) => {
        $(impl Feed for $type {
            fn feed(&self, $to: &mut Digest) {
                let $value = self;
                $body;
            }
        })*
    };
}

feeds! {
    bool: |value, to| to.bytes(&[u8::from(*value)]);
    u32: |value, to| to.bytes(&value.to_le_bytes());
    u64: |value, to| to.bytes(&value.to_le_bytes());
    f64: |value, to| to.bytes(&value.to_le_bytes());
    str: |value, to| to.put(&(value.len() as u64)).bytes(value.as_bytes());
    String: |value, to| to.put(value.as_str());
    Id: |value, to| to.put(&value.key());
    Vec3: |value, to| to.put(&value.x).put(&value.y).put(&value.z);
    Quat: |value, to| to.put(&value.x).put(&value.y).put(&value.z).put(&value.w);
    SetSum: |value, to| to.put(&value.0[..]);
}

impl<T: Feed> Feed for Option<T> {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.is_some());
        if let Some(value) = self {
            to.put(value);
        }
    }
}

impl<T: Feed> Feed for [T] {
    fn feed(&self, to: &mut Digest) {
        to.put(&(self.len() as u64));
        self.iter().for_each(|item| item.feed(to));
    }
}

impl<T: Feed> Feed for Vec<T> {
    fn feed(&self, to: &mut Digest) {
        to.put(&self[..]);
    }
}
