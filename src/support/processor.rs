//! Shares the processor: the embedded model stands aside for the voice, and indexing for both. A lower priority is not
//! enough on few cores, since a spinning thread still delays the voice's, which is heard as a stutter.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::lock;

const MAX_THREADS: usize = 4;

/// The threads on which a local voice or a transcriber runs.
pub fn thread_pool() -> Arc<rten::ThreadPool> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Arc::new(rten::ThreadPool::with_num_threads(cores.min(MAX_THREADS)))
}

struct AtWork {
    /// How many pieces of speech are being made.
    voices: usize,
    /// How many requests the model is reading or answering.
    requests: usize,
}

static AT_WORK: Mutex<AtWork> = Mutex::new(AtWork { voices: 0, requests: 0 });
static FINISHED: Condvar = Condvar::new();

/// Held by the voice while it makes a piece, and while the streamer's speech is transcribed.
pub struct VoiceAtWork(());

/// Held while the model works on a turn.
pub struct ModelAtWork(());

impl VoiceAtWork {
    pub fn begin() -> Self {
        lock(&AT_WORK).voices += 1;
        Self(())
    }
}

impl Drop for VoiceAtWork {
    fn drop(&mut self) {
        lock(&AT_WORK).voices -= 1;
        FINISHED.notify_all();
    }
}

impl ModelAtWork {
    pub fn begin() -> Self {
        lock(&AT_WORK).requests += 1;
        Self(())
    }
}

impl Drop for ModelAtWork {
    fn drop(&mut self) {
        lock(&AT_WORK).requests -= 1;
        FINISHED.notify_all();
    }
}

/// Blocks until the voice is idle, or for `timeout` at most.
pub fn wait_for_the_voice(timeout: Duration) {
    drop(FINISHED.wait_timeout_while(lock(&AT_WORK), timeout, |work| work.voices > 0));
}

/// Blocks until the voice and the model are idle, or for `timeout` at most.
pub fn wait_until_idle(timeout: Duration) {
    drop(FINISHED.wait_timeout_while(lock(&AT_WORK), timeout, |work| work.voices + work.requests > 0));
}

/// Lowers the priority of this thread, and of those that it starts. Elsewhere than on Linux, that would lower the
/// whole program's.
pub fn lower_priority(steps: i32) {
    #[cfg(target_os = "linux")]
    // SAFETY: `nice` takes and returns plain integers, and touches no memory.
    unsafe {
        libc::nice(steps);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = steps;
}
