//! Tools at work: their calls, and what they put on the air.

use std::time::Instant;

use anyhow::Context;

use super::Runner;
use crate::audio::{self, Command};
use crate::daemon::Signal;
use crate::director::{Input, Order};
use crate::domain::{AskId, Part, StageAction, ToolCall, ToolOutcome, Track};

impl Runner {
    /// The call takes the place of the turn's request, so whatever cancels the turn cancels it.
    pub(super) fn run_tool(&mut self, id: AskId, call: &ToolCall) {
        let work = self.parts.toolbox.run(Some(id.turn), call, Instant::now());
        let signals = self.parts.signals.clone();
        let task = tokio::spawn(async move { signals.input(Input::ToolEnded(id, work.await)) });
        self.requests.insert(id.turn, task.abort_handle());
    }

    /// A turn's next tool must see the page that its last one opened, although that has not aired yet.
    pub(super) fn draft_tool_result(&mut self, input: &Input) {
        if let Input::ToolEnded(id, Ok(ToolOutcome { action: Some(action), .. })) = input
            && self.requests.contains_key(&id.turn)
        {
            self.parts.toolbox.draft(id.turn, action);
        }
    }

    pub(super) fn show_action(&mut self, action: StageAction) {
        self.parts.toolbox.commit(&action, Instant::now());
        let StageAction::Music(track) = action else { return };
        self.tracks_started += 1;
        let serial = self.tracks_started;
        let signals = self.parts.signals.clone();
        let chunks = track.map(|track| {
            audio::stream_music(&track.clone(), move |outcome| {
                signals.health(
                    Part::Music,
                    outcome.with_context(|| format!("cannot play {}", track.path.display())),
                );
                signals.send(Signal::TrackEnding { track, serial });
            })
        });
        self.parts.audio.send(Command::Music(chunks));
    }

    pub(super) fn choose_next_track(&self, ending: Track, after_serial: u64) {
        let next = self.parts.toolbox.track_after(ending);
        let signals = self.parts.signals.clone();
        tokio::spawn(async move {
            // A track shorter than the crossfade must not set off a race through the library.
            let (track, ()) = tokio::join!(next, tokio::time::sleep(audio::MUSIC_NOTICE));
            signals.send(Signal::NextTrack { track, after_serial });
        });
    }

    /// Does nothing if someone has changed or stopped the music meanwhile.
    pub(super) fn play_next_track(&mut self, track: Option<Track>, after_serial: u64) {
        if self.tracks_started == after_serial {
            self.handle(Input::Order(Order::Stage(StageAction::Music(track))));
        }
    }
}
