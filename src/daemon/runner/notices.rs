//! Sends the operator the notices that the show's events call for.

use std::time::Instant;

use super::Runner;
use crate::domain::{Part, StreamNews};
use crate::notify;

impl Runner {
    pub(super) fn send_notices(&mut self) {
        for notice in self.watch.take_due(Instant::now()) {
            let Some(url) = self.active.config.settings.notify.url.clone() else { continue };
            let show = self.parts.sources.channel().unwrap_or(self.mode.name()).to_owned();
            let signals = self.parts.signals.clone();
            tokio::spawn(async move {
                let report = |outcome| signals.health(Part::Notify, outcome);
                notify::send_until_it_arrives(&url, &show, notice, report).await;
            });
        }
    }

    /// Twitch also knows of a stream that another program sends. One that ends while the host is paused was meant to.
    pub(super) fn follow_twitchs_stream(&mut self, news: &StreamNews) {
        let is_online = match news {
            StreamNews::Online { .. } => true,
            StreamNews::Offline => false,
            _ => return,
        };
        if std::mem::replace(&mut self.is_online, is_online) != is_online {
            self.watch.note_stream(!is_online && !self.director.is_paused());
        }
    }

    /// A stream that is stopped by hand goes off at once. One that drops stays on while it reconnects, unless OBS
    /// itself has gone.
    pub(super) fn watch_for_a_drop(&mut self) {
        let Some(state) = self.parts.outlets.status().map(|status| status.state) else { return };
        let was_live = std::mem::replace(&mut self.was_live, state.live);
        if state.live != was_live {
            let is_obs_gone = self.parts.outlets.check_reachable().is_err();
            self.watch.note_stream(!state.live && (state.on || is_obs_gone));
        }
    }
}
