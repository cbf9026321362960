//! What the director makes of Twitch's news: chat, moderation and the state of the stream.

use super::steering::Steer;
use super::{Director, Hold};
use crate::domain::text::fingerprint;
use crate::domain::{
    Alert, AlertKind, ChatMessage, Event, Memo, Moderation, Source, StreamNews, Supporter, WakeReason,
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
        self.desk.record(Event::Chat { user_id, login, text, foreign: message.foreign });
        self.desk.chat.push(message.clone());
        if !message.foreign && !message.bot {
            self.desk.memo(Memo::Seen(message.viewer.clone()));
        }
        if let Some(steer) = Steer::read(&message, &self.desk.rules.command_prefix) {
            return self.steer(steer);
        }
        if let Some(cheer) = cheer_in(&message) {
            // Its words are answered with the thank-you, and not a second time.
            let thanked = self.desk.rules.alerts.wants(&cheer);
            self.alerts.hear(cheer, &mut self.desk);
            if thanked {
                return;
            }
        }
        if self.desk.ignores(&message.viewer) || self.alerts.claims(&message) {
            return;
        }
        self.show.hear(self.desk.now, message, &self.desk.studio(self.last_spoke, self.last_sound));
        // Small talk that has not started would make a real message wait out a whole pause.
        let small_talk = self.next.as_ref().is_some_and(|turn| turn.brief.reason == WakeReason::Silence);
        if small_talk && self.show_cue().is_some_and(|cue| cue.reason == WakeReason::Chat) {
            self.withdraw_next("chat spoke first");
        }
    }

    pub(super) fn hear_alert(&mut self, alert: Alert) {
        let is_redemption = alert.kind == AlertKind::Redeem;
        self.alerts.hear(alert, &mut self.desk);
        // Chat may have carried its words first.
        let copy = self
            .desk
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
                .for_each(|turn| turn.moderate(moderation, &mut self.desk));
            self.orders.retain_mut(|brief| {
                brief.offers.iter_mut().all(|offer| {
                    offer.moderate(moderation);
                    !offer.deleted
                })
            });
            self.desk.chat.moderate(moderation);
            self.desk.history.moderate(moderation);
            self.alerts.moderate(moderation, &mut self.desk);
            self.show.moderate(moderation);
        }
    }

    pub(super) fn follow_stream(&mut self, news: StreamNews) {
        let (now, stream) = (self.desk.now, &mut self.desk.stream);
        match news {
            StreamNews::Described { title, category } => (stream.title, stream.category) = (title, category),
            StreamNews::Online { uptime } => {
                stream.uptime = Some((uptime, now));
                self.release(Hold::Offline);
            }
            StreamNews::Offline => {
                stream.uptime = None;
                if self.desk.rules.only_when_online {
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
            .flat_map(|turn| &turn.brief.offers)
            .flat_map(|offer| offer.authors());
        let viewer = known
            .chain(self.desk.chat.all().map(|(message, _)| &message.viewer))
            .find(|viewer| viewer.login == login || viewer.name.to_lowercase() == login)
            .cloned();
        let login = viewer.as_ref().map_or(login, |viewer| viewer.login.clone());
        self.desk.record(Event::Ignored { login: login.clone(), ignored });
        self.desk.changed = true;
        if !ignored {
            self.desk.ignored.retain(|known| *known != login && *known != fingerprint(&login));
        } else if self.desk.ignored.len() < MAX_IGNORED {
            self.desk.ignored.insert(login);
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
