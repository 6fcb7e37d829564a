//! One function for each call of the manifest. Each reads its arguments in order, and then writes its reply.

pub(crate) mod character;
#[cfg(feature = "kernel")]
pub(crate) mod feed;
mod hits;
#[cfg(feature = "kernel")]
pub(crate) mod kernel;
#[cfg(feature = "kernel")]
mod output;
pub(crate) mod package;
#[cfg(feature = "kernel")]
pub(crate) mod persist;
pub(crate) mod predictor;
#[cfg(feature = "kernel")]
pub(crate) mod query;
#[cfg(feature = "kernel")]
pub(crate) mod recovery;
pub(crate) mod snapshot;
#[cfg(feature = "kernel")]
pub(crate) mod view;
