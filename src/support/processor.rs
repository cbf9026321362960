//! Lets the embedded model stand aside while the voice needs the processor. A lower priority is not enough on few
//! cores: the model's spinning threads still delay the voice's, which is heard as a stutter.

use std::sync::{Condvar, Mutex};
use std::time::Duration;

use super::lock;

/// How many pieces of speech are being made.
static SPEAKERS: Mutex<usize> = Mutex::new(0);
static FINISHED: Condvar = Condvar::new();

/// Held by the voice while it makes a piece.
pub struct VoiceAtWork(());

impl VoiceAtWork {
    pub fn begin() -> Self {
        *lock(&SPEAKERS) += 1;
        Self(())
    }
}

impl Drop for VoiceAtWork {
    fn drop(&mut self) {
        *lock(&SPEAKERS) -= 1;
        FINISHED.notify_all();
    }
}

/// Blocks until the voice is idle, or for `timeout` at most.
pub fn wait_for_the_voice(timeout: Duration) {
    drop(FINISHED.wait_timeout_while(lock(&SPEAKERS), timeout, |speakers| *speakers > 0));
}
