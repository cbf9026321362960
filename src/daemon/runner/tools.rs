//! Tools at work: their calls, and what they put on the air.

use std::sync::Arc;
use std::time::Instant;

use super::Runner;
use crate::audio::{self, Command};
use crate::config::Settings;
use crate::daemon::{Signal, Signals};
use crate::director::{Input, Order};
use crate::domain::{AskId, Part, StageAction, ToolCall, Track};
use crate::tools::{IsSafe, Reporter};

pub fn is_safe(settings: &Settings) -> IsSafe {
    let blocklist = crate::script::SpeechRules::new(settings).blocklist;
    Arc::new(move |text| !blocklist.blocks(text))
}

pub(in crate::daemon) fn reporter(signals: &Signals) -> Reporter {
    let signals = signals.clone();
    Arc::new(move |part, news| signals.send(Signal::Health(part, news)))
}

impl Runner {
    /// It takes the place of the turn's request, so whatever cancels the turn cancels it.
    pub(super) fn run_tool(&mut self, id: AskId, call: &ToolCall) {
        let (work, signals) =
            (self.parts.toolbox.run(Some(id.turn), call, Instant::now()), self.parts.signals.clone());
        let task = tokio::spawn(async move {
            let result = work.await;
            signals.send(Signal::Visit(Box::new(move |runner| {
                if let Some(action) = result
                    .as_ref()
                    .ok()
                    .and_then(|outcome| outcome.action.as_ref())
                    .filter(|_| runner.requests.contains_key(&id.turn))
                {
                    runner.parts.toolbox.draft(id.turn, action);
                }
                runner.handle(Input::ToolEnded(id, result));
            })));
        });
        self.requests.insert(id.turn, task.abort_handle());
    }

    pub(super) fn stage(&mut self, action: &StageAction) {
        self.parts.toolbox.commit(action, Instant::now());
        if let StageAction::Music(track) = action {
            self.tracks_started += 1;
            let (serial, signals) = (self.tracks_started, self.parts.signals.clone());
            let chunks = track.clone().map(|track| {
                audio::stream_music(&track.clone(), move |outcome| {
                    signals.health(
                        Part::Music,
                        outcome
                            .map_err(|error| error.context(format!("cannot play {}", track.path.display()))),
                    );
                    signals.send(Signal::Visit(Box::new(move |runner| runner.follow_track(track, serial))));
                })
            });
            self.parts.audio.send(Command::Music(chunks));
        }
    }

    pub(super) fn put_stale_page_away(&mut self) {
        if self.parts.toolbox.page_is_stale(Instant::now()) && !self.director.is_on_air() {
            self.handle(Input::Order(Order::Stage(StageAction::Page(None))));
        }
    }

    fn follow_track(&mut self, ending: Track, serial: u64) {
        let (next, signals) = (self.parts.toolbox.track_after(ending), self.parts.signals.clone());
        tokio::spawn(async move {
            // A track shorter than the crossfade must not set off a race through the library.
            let (next, ()) = tokio::join!(next, tokio::time::sleep(audio::MUSIC_NOTICE));
            signals.send(Signal::Visit(Box::new(move |runner| {
                if runner.tracks_started == serial {
                    runner.handle(Input::Order(Order::Stage(StageAction::Music(next))));
                }
            })));
        });
    }
}
