//! What the director makes of Twitch's news: chat, moderation and the state of the stream.

use super::steering::Steer;
use super::{Director, Hold};
use crate::domain::text::fingerprint;
use crate::domain::{
    Alert, AlertKind, ChatMessage, Event, MemoryEvent, Moderation, Source, StreamNews, Supporter, WakeReason,
};

/// Past this, the list takes no more names.
const MAX_IGNORED: usize = 5000;

impl Director {
    pub(super) fn hear(&mut self, message: ChatMessage) {
        if self.hear_privacy(&message) {
            return;
        }
        let viewer = &message.viewer;
        let (user_id, login, text) = (viewer.id.clone(), viewer.login.clone(), message.text.clone());
        self.state.record(Event::Chat { user_id, login, text, foreign: message.foreign });
        self.state.chat.push(message.clone());
        if !message.foreign && !message.bot {
            self.state.remember(MemoryEvent::Seen(message.viewer.clone()));
        }
        if let Some(steer) = Steer::read(&message, &self.state.rules.command_prefix) {
            return self.steer(steer);
        }
        if let Some(cheer) = cheer_in(&message) {
            // Its words are answered with the thank-you, and not a second time.
            let thanked = self.state.rules.alerts.wants(&cheer);
            self.alerts.hear(cheer, &mut self.state);
            if thanked {
                return;
            }
        }
        if self.state.ignores(&message.viewer) || self.alerts.claims(&message) {
            return;
        }
        self.show.hear(self.state.now, message, &self.state.view(self.last_spoke, self.last_sound));
        // Small talk that has not started would make a real message wait out a whole pause.
        let small_talk = self.next.as_ref().is_some_and(|turn| turn.spec.reason == WakeReason::Silence);
        if small_talk && self.show_cue().is_some_and(|cue| cue.reason == WakeReason::Chat) {
            self.withdraw_next("chat spoke first");
        }
    }

    pub(super) fn hear_alert(&mut self, alert: Alert) {
        let is_redemption = alert.kind == AlertKind::Redeem;
        self.alerts.hear(alert, &mut self.state);
        // Chat may have carried its words first.
        let copy = self
            .state
            .chat
            .all()
            .rev()
            .filter(|_| is_redemption)
            .find(|(message, _)| self.alerts.claims(message));
        if let Some(id) = copy.map(|(message, _)| message.id.clone()) {
            self.show.moderate(&Moderation::Message(id));
        }
    }

    pub(super) fn moderate(&mut self, moderation: &Moderation) {
        for moderation in self.alerts.translate(moderation).iter().chain([moderation]) {
            self.airing
                .iter_mut()
                .chain(&mut self.next)
                .chain(&mut self.held)
                .for_each(|turn| turn.moderate(moderation, &mut self.state));
            self.orders.retain_mut(|spec| {
                spec.candidates.iter_mut().all(|candidate| {
                    candidate.moderate(moderation);
                    !candidate.deleted
                })
            });
            self.state.chat.moderate(moderation);
            self.state.history.moderate(moderation);
            self.alerts.moderate(moderation, &mut self.state);
            self.show.moderate(moderation);
        }
    }

    pub(super) fn follow_stream(&mut self, news: StreamNews) {
        let (now, stream) = (self.state.now, &mut self.state.stream);
        match news {
            StreamNews::Described { title, category } => (stream.title, stream.category) = (title, category),
            StreamNews::Online { uptime } => {
                stream.uptime = Some((uptime, now));
                self.release(Hold::Offline);
            }
            StreamNews::Offline => {
                stream.uptime = None;
                if self.state.rules.only_when_online {
                    self.hold(Hold::Offline);
                }
            }
            StreamNews::AdBreak(length) => {
                self.holds.ad_break_ends = self.holds.ad_break_ends.max(now + length);
                self.hold(Hold::AdBreak);
            }
        }
    }

    /// `login` may also be a display name, which is what a reply or a mention gives.
    pub(super) fn ignore(&mut self, login: String, ignored: bool) {
        let known = self
            .next
            .iter()
            .chain(&self.airing)
            .chain(&self.held)
            .flat_map(|turn| &turn.spec.candidates)
            .flat_map(|candidate| candidate.authors());
        let viewer = known
            .chain(self.state.chat.all().map(|(message, _)| &message.viewer))
            .find(|viewer| viewer.login == login || viewer.name.to_lowercase() == login)
            .cloned();
        let login = viewer.as_ref().map_or(login, |viewer| viewer.login.clone());
        self.state.record(Event::Ignored { login: login.clone(), ignored });
        self.state.changed = true;
        if !ignored {
            self.state.ignored.retain(|known| *known != login && *known != fingerprint(&login));
        } else if self.state.ignored.len() < MAX_IGNORED {
            self.state.ignored.insert(login);
            viewer.into_iter().for_each(|viewer| self.moderate(&Moderation::Viewer(viewer.id)));
        }
    }

    fn steer(&mut self, steer: Steer) {
        match steer {
            Steer::Skip if self.airing.as_ref().is_some_and(Self::is_operators) => {}
            Steer::Skip => self.skip("skipped by a moderator"),
            Steer::Pause => self.hold(Hold::Moderator),
            Steer::Resume => self.release(Hold::Moderator),
            Steer::Ignore(login) => self.ignore(login, true),
            Steer::Unignore(login) => self.ignore(login, false),
        }
    }
}

fn cheer_in(message: &ChatMessage) -> Option<Alert> {
    let cheer = message.cheer.filter(|_| !message.foreign)?;
    let viewer = (!cheer.anonymous).then(|| message.viewer.clone());
    let by = Supporter { viewer, count: cheer.bits, text: message.text.clone(), ..Supporter::default() };
    Some(Alert {
        id: message.id.clone(),
        source: Source::Chat,
        kind: AlertKind::Cheer,
        by,
        reward: String::new(),
        at: cheer.at,
    })
}
