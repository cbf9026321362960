//! How many threads the model uses.
//!
//! llama.cpp's threads spin while they wait for each other, so one that shares its core with another program slows
//! them all tenfold. The model therefore starts with as many threads as help, and gives up half while other programs
//! need the cores.

use std::time::{Duration, Instant};

use crate::support::processor::wait_for_the_voice;

/// Beyond this, writing is limited by memory and not by cores.
const MAX_THREADS: usize = 8;
/// Up to this many, the system's processors are taken to be real cores and not their hyper-threads.
const FEW_CORES: usize = 4;
/// The model's share of the CPU is measured over this much work.
const WINDOW: Duration = Duration::from_millis(1500);
/// If its threads get less than this share of their cores, the model uses fewer.
const FAIR_SHARE: f64 = 0.72;
/// After this long on fewer threads, all are tried again.
const RETRY: Duration = Duration::from_secs(300);
/// The longest that a step waits for the voice, which needs less than this even for a long sentence.
const MAX_VOICE_WAIT: Duration = Duration::from_secs(2);

pub struct Threads {
    cores: usize,
    most: usize,
    /// Whether the operator chose the number, which is then never reduced.
    fixed: bool,
    reduced_at: Option<Instant>,
    elapsed: Duration,
    processor_time: Duration,
}

impl Threads {
    pub fn new(chosen: Option<usize>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            cores,
            most: chosen.unwrap_or((cores / 2).clamp(cores.min(FEW_CORES), MAX_THREADS)),
            fixed: chosen.is_some(),
            reduced_at: None,
            elapsed: Duration::ZERO,
            processor_time: Duration::ZERO,
        }
    }

    pub fn count(&self) -> usize {
        if self.reduced_at.is_some() { self.most.div_ceil(2) } else { self.most }
    }

    /// Runs `work` with the number of threads to use, and notes how much of the processor it got.
    pub fn watch<T>(&mut self, work: impl FnOnce(usize) -> T) -> T {
        if 2 * self.count() > self.cores {
            wait_for_the_voice(MAX_VOICE_WAIT);
        }
        let started = Instant::now();
        let used_before = processor_time();
        let outcome = work(self.count());
        if let (Some(before), Some(after)) = (used_before, processor_time()) {
            self.record(Instant::now(), started.elapsed(), after.saturating_sub(before));
        }
        outcome
    }

    fn record(&mut self, now: Instant, elapsed: Duration, processor_time: Duration) {
        self.reduced_at.take_if(|since| now.duration_since(*since) >= RETRY);
        if self.fixed || self.most == 1 || self.reduced_at.is_some() {
            return;
        }
        // One long step means that a context was made or the computer slept. It says little of other programs, so cap it.
        let weight = (WINDOW / 2).div_duration_f64(elapsed).min(1.0);
        self.elapsed += elapsed.mul_f64(weight);
        self.processor_time += processor_time.mul_f64(weight);
        if self.elapsed >= WINDOW {
            let share = self.processor_time.div_duration_f64(self.elapsed) / self.most as f64;
            self.elapsed = Duration::ZERO;
            self.processor_time = Duration::ZERO;
            if share < FAIR_SHARE {
                tracing::debug!(
                    "other programs need the processor, so the model uses fewer threads for a while"
                );
                self.reduced_at = Some(now);
            }
        }
    }
}

/// The CPU time of the whole process, so that the voice does not count as another program.
#[cfg(unix)]
fn processor_time() -> Option<Duration> {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to `time`, which outlives it.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time) };
    (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(unix))]
fn processor_time() -> Option<Duration> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_the_threads_are_given_up_while_a_neighbour_is_busy() {
        let mut threads = Threads { most: 4, ..Threads::new(None) };
        let start = Instant::now();
        let step = Duration::from_millis(100);
        let mut work = |at: Duration, cores: u32| {
            for _ in 0..15 {
                threads.record(start + at, step, step * cores);
            }
            threads.count()
        };
        assert_eq!(
            [work(Duration::ZERO, 4), work(step, 2), work(RETRY, 2), work(RETRY + step, 4)],
            [4, 2, 2, 4]
        );
    }
}
