//! End-to-end tests, in one binary because each takes long to link.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod pictures;
mod samples;
mod sound;
