//! The part of `antenne` that decides. It has no clock, no I/O and no unseeded randomness.
//! It is internal to the program: nothing here is a stable interface.
#![doc(hidden)]

pub mod director;
pub mod domain;
pub mod prompt;
pub mod script;
pub mod settings;
pub mod shows;
