//! The wrapper that marks a value as checked by the guards.

use std::ops::Deref;

/// Proof that the guards have read a value. Only `script` can make one, and the voice takes nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cleared<T>(T);

impl<T> Cleared<T> {
    pub(super) fn new(value: T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Cleared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
