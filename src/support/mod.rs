//! Utilities that several adapters share. Nothing here knows about the show.

pub mod backoff;
pub mod child;
pub mod chromium;
pub mod decode;
pub mod downloads;
pub mod files;
pub mod hub;
pub mod net;
pub mod processor;
pub mod rate;
pub mod resample;
pub mod secrets;
pub mod sound_cards;
pub mod tensors;
pub mod wav;
pub mod web;

use std::sync::{Mutex, MutexGuard, PoisonError};

use sha2::{Digest, Sha256};

/// Locks a mutex even if it is poisoned, so that a panic elsewhere does not stop the show.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A hash by which a text is recognised without keeping it. Digests are stored, so this must never change.
pub fn digest(text: &str) -> u64 {
    Sha256::digest(text).iter().take(8).fold(0, |digest, &byte| digest << 8 | u64::from(byte))
}
