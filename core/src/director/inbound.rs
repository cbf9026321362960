//! What the director makes of a platform's news: chat, moderation and the state of the stream.

use super::steering::Steer;
use super::{Director, EveningOrder, Hold, Order};
use crate::domain::{
    Alert, AlertKind, Candidate, ChatMessage, Event, MemoryEvent, Moderation, Rank, Role, Source, StreamNews,
    Supporter,
};

impl Director {
    pub(super) fn hear(&mut self, mut message: ChatMessage) {
        self.state.needs_saving |= self.state.ignored.meet(&message.viewer);
        let steer = Steer::read(&message, &self.state.rules.command_prefix);
        let is_erased = self.hear_privacy(&message);
        if steer.is_none()
            && (self.hear_distress(&message) || self.state.care.is_named_in(&message.text, self.state.now))
        {
            // A cheer is still thanked, without its words.
            if let Some(cheer) = cheer_in(&message) {
                self.sources.alerts.hear(cheer, &mut self.state);
            }
            if !is_erased {
                self.state.chat.push(message);
            }
            return;
        }
        if is_erased {
            return;
        }
        let viewer = &message.viewer;
        self.state.record(Event::Chat {
            user_id: viewer.id.clone(),
            login: viewer.login.clone(),
            text: message.text.clone(),
            foreign: message.foreign,
            id: message.id.clone(),
            first: message.first,
            role: message.own_role(),
            bot: message.is_from_a_bot(),
        });
        self.hear_during_a_break(&message);
        self.state.chat.push(message.clone());
        if !message.foreign && !message.bot {
            self.state.remember(MemoryEvent::Seen(message.viewer.clone()));
        }
        if let Some(steer) = steer {
            return self.steer(steer);
        }
        if let Some(cheer) = cheer_in(&message) {
            // A cheer's text is answered in its thank-you, so it must not be answered as chat too.
            let thanked = self.state.rules.alerts.wants(&cheer);
            self.sources.alerts.hear(cheer, &mut self.state);
            if thanked {
                return;
            }
        }
        if self.state.ignored.has(&message.viewer) || self.is_taken(&message) {
            return;
        }
        if let Some(name) =
            self.state.rules.streamer.as_ref().filter(|_| message.own_role() == Role::Broadcaster)
        {
            message.viewer.name.clone_from(name);
        }
        self.digest_message(&message);
        self.watch_chat(&message.viewer.id);
        self.sources.show.hear(self.state.now, message, &self.state.view());
        // Drop small talk that has not aired yet, or this message would wait for it and for the pause after it.
        if self.turns.next_rank() == Some(Rank::SMALL_TALK)
            && self.show_due().is_some_and(|due| due.rank == Rank::CHAT)
        {
            self.withdraw_next("chat spoke first");
        }
    }

    /// Bots, and viewers whom the settings ignore, have no vote.
    fn is_taken(&mut self, message: &ChatMessage) -> bool {
        !message.bot
            && !self.state.rules.chat.ignored.contains(&message.viewer.login)
            && self.sources.take(message)
    }

    pub(super) fn hear_alert(&mut self, alert: Alert) {
        if let Some(viewer) = alert.by.viewer.clone().filter(|_| !alert.by.text.is_empty()) {
            self.hear_distress(&ChatMessage::new(viewer.alert_message().0, viewer, &alert.by.text));
        }
        let is_redemption = alert.kind == AlertKind::Redeem;
        let alerts = &mut self.sources.alerts;
        alerts.hear(alert, &mut self.state);
        // A redemption's text may have arrived in chat first. Remove that copy, so that it is not answered twice.
        if is_redemption
            && let Some((copy, _)) = self.state.chat.all().rev().find(|(message, _)| alerts.claims(message))
        {
            self.sources.show.moderate(&Moderation::Message(copy.id.clone()));
        }
    }

    /// Like `moderate`, and the journal is told, so that reports and clips leave the message out.
    pub(super) fn delete(&mut self, moderation: &Moderation) {
        let (id, user_id) = match moderation.clone() {
            Moderation::Message(id) => (Some(id), None),
            Moderation::Viewer(viewer) => (None, Some(viewer)),
            Moderation::Everything => (None, None),
        };
        self.state.record(Event::Deleted { id, user_id });
        self.moderate(moderation);
    }

    pub(super) fn moderate(&mut self, moderation: &Moderation) {
        for moderation in self.sources.alerts.translate(moderation).iter().chain([moderation]) {
            for turn in self.turns.iter_mut() {
                turn.moderate(moderation, &mut self.state);
            }
            self.sources.orders.moderate(moderation);
            self.state.care.moderate(moderation);
            self.state.chat.moderate(moderation);
            self.state.history.moderate(moderation);
            self.state.needs_saving |= self.state.tonight.moderate(moderation);
            self.sources.alerts.moderate(moderation, &mut self.state);
            self.sources.show.moderate(moderation);
            self.sources.games.moderate(moderation);
        }
    }

    pub(super) fn follow_stream(&mut self, news: StreamNews) {
        self.follow_twitch(&news);
        let stream = &mut self.state.stream;
        match news {
            StreamNews::Described { title, category } => {
                stream.title = title;
                stream.category = category;
            }
            StreamNews::Online { uptime } => stream.uptime = Some((uptime, self.state.now)),
            StreamNews::Offline => (stream.uptime, stream.viewers) = (None, None),
            StreamNews::Viewers(count) => stream.viewers = Some(count),
            StreamNews::AdBreak(length) => self.hold_for(Hold::AdBreak, Some(length)),
        }
        self.hold_while_offline();
    }

    pub(super) fn hold_while_offline(&mut self) {
        if self.state.rules.only_when_online && self.state.stream.uptime.is_none() {
            self.hold(Hold::Offline);
        } else {
            self.release(Hold::Offline);
        }
    }

    /// `login` may also be a display name, which is what a reply or a mention gives.
    pub(super) fn ignore(&mut self, login: String, ignored: bool) {
        let in_turns = self.turns.iter().flat_map(|turn| &turn.spec.candidates).flat_map(Candidate::authors);
        let viewer = in_turns
            .chain(self.state.care.viewers())
            .chain(self.state.chat.all().rev().map(|(message, _)| &message.viewer))
            .find(|viewer| viewer.login == login || viewer.qualified_name() == login)
            .cloned();
        let login = viewer.as_ref().map_or(login, |viewer| viewer.login.clone());
        if ignored && self.state.ignored.is_full() {
            return;
        }
        self.state.record(Event::Ignored { login: login.clone(), ignored });
        self.state.needs_saving = true;
        if !ignored {
            return self.state.ignored.remove(&login, viewer.as_ref());
        }
        self.state.ignored.add(login, viewer.as_ref());
        if let Some(viewer) = viewer {
            self.state.care.disregard(&viewer.id, self.state.now);
            self.delete(&Moderation::Viewer(viewer.id));
        }
    }

    fn steer(&mut self, steer: Steer) {
        match steer {
            Steer::Skip
                if self.turns.airing.as_ref().is_some_and(|turn| turn.spec.rank == Rank::OPERATOR) => {}
            Steer::Skip => self.skip("skipped by a moderator"),
            Steer::Count(name, change) => self.obey(Order::Evening(EveningOrder::Count(name, change))),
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
