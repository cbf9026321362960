//! The audition, run from the page.

use serde::Serialize;

use super::{Background, Guide};
use crate::daemon::audition::{self, Exchange};
use crate::support::lock;

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditionState {
    is_running: bool,
    exchanges: Vec<Exchange>,
    /// How many moments there are in all.
    count: usize,
    result: Option<AuditionResult>,
    error: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditionResult {
    is_fit: bool,
    verdict: String,
    warnings: Vec<String>,
    first_sound_s: Option<f64>,
    tokens_per_evening: u64,
}

impl Guide {
    /// Stopping it keeps the replies so far.
    pub(super) fn audition(&self, on: bool) {
        let mut background = lock(&self.audition);
        if on == background.state.is_running {
            return;
        }
        if !on {
            *background =
                Background::stopped(AuditionState { is_running: false, ..background.state.clone() });
            return;
        }
        let (config, shared) = (self.reloader.chosen(), self.audition.clone());
        let running = AuditionState { is_running: true, ..AuditionState::default() };
        *background = Background::start(running, move || async move {
            let progress = |exchange: &Exchange, _, count| {
                let state = &mut lock(&shared).state;
                state.exchanges.push(exchange.clone());
                state.count = count;
            };
            let outcome = audition::run(config, progress).await;
            let state = &mut lock(&shared).state;
            state.is_running = false;
            state.error = outcome.as_ref().err().map(|error| format!("{error:#}"));
            state.result = outcome.ok().map(|report| AuditionResult {
                is_fit: report.is_fit(),
                verdict: report.verdict(),
                warnings: report.warnings(),
                first_sound_s: report.first_sound_s,
                tokens_per_evening: report.tokens_per_evening,
            });
        });
    }
}
