//! Twinstep.
