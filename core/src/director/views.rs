//! The director as others see it: the stage, and the operator.

use serde_json::{Value, json};

use super::turn::{Phase, Turn};
use super::{Director, Hold};
use crate::domain::{Banner, Candidate, CandidateKind, Moment, OnAir, TurnId, WakeReason};
use crate::script::Cleared;

/// Older messages are listed only if they were picked.
const LISTED_MESSAGES: usize = 60;
const LISTED_SPEECHES: usize = 12;

impl Director {
    pub fn on_air(&self) -> Cleared<OnAir> {
        let preparing = self.next.as_ref().is_some_and(Turn::is_thinking);
        let cut =
            self.airing.as_ref().map_or(self.last_was_cut, |turn| turn.phase == Phase::Airing { cut: true });
        self.state.rules.speech_rules.clear_on_air(OnAir {
            scene: self.scene().to_owned(),
            thinking: preparing && self.airing.is_none(),
            working: self.airing.as_ref().or(self.next.as_ref()).is_some_and(Turn::is_working),
            props: self.state.props.clone(),
            panel: self.show.panel(),
            cut,
            speech: self
                .airing
                .as_ref()
                .filter(|_| !cut)
                .and_then(|turn| turn.on_stage(&self.state.rules.speech_rules)),
        })
    }

    pub fn scene(&self) -> &str {
        self.state.scene.as_ref().map_or("", |scene| &scene.name)
    }

    /// The director's part of `GET /api/status`.
    pub fn status(&self, now: Moment) -> Value {
        let (activity, detail, until) = self.activity();
        let state = &self.state;
        let older = state.chat.all().len().saturating_sub(LISTED_MESSAGES);
        let chat = state.chat.all().enumerate().filter(|(at, (_, picked))| *at >= older || picked.is_some()).map(|(_, (message, picked))| {
            json!({ "id": message.id.0, "login": message.viewer.login, "name": message.viewer.name, "text": message.text, "picked": picked })
        });
        let speeches = state.history.all().skip(state.history.all().len().saturating_sub(LISTED_SPEECHES));
        let speeches = speeches.map(|exchange| {
            reply(exchange.turn, &exchange.heard, exchange.answered.iter().map(|(_, candidate)| candidate))
        });
        let held = self.held.as_ref().filter(|turn| turn.awaits_approval(state));
        json!({
            "on_air": self.holds.is_empty(),
            "paused": self.holds.has(Hold::Operator),
            "holds": self.holds.all().collect::<Vec<_>>(),
            "activity": activity,
            "detail": detail,
            "countdown_s": until.map(|at| at.since(now).as_millis() as f64 / 1000.0),
            "scene": self.scene(),
            "page": state.props.page.as_ref().map(|view| &view.page.url),
            "music": state.props.music,
            "show": self.show.panel().map(|panel| panel.show),
            "shows": crate::shows::FORMATS.iter().map(|format| format.name).filter(|name| state.rules.shows.obstacle(name).is_none()).collect::<Vec<_>>(),
            "held": held.map(|turn| reply(turn.id, &turn.text(), turn.answered().map(|(_, candidate)| candidate))),
            "chat": chat.collect::<Vec<_>>(),
            "alerts": self.alerts.owed().iter().map(Banner::from).collect::<Vec<_>>(),
            "speeches": speeches.collect::<Vec<_>>(),
            "ignored": state.ignored,
            "delay_ms": state.timing.latest().map(|delay| delay.as_millis() as u64),
            "backlog": self.backlog(),
        })
    }

    /// A word for scripts, a phrase for people, and when it is due to end.
    fn activity(&self) -> (&'static str, &'static str, Option<Moment>) {
        let pause_end = self
            .last_spoke
            .map(|spoke| spoke + self.state.rules.pacing.pause)
            .filter(|end| *end > self.state.now);
        let cue = self.show_cue();
        match (&self.airing, self.holds.all().next(), self.next.as_ref().or(self.held.as_ref())) {
            (Some(turn), ..) if turn.thanks().is_some() => ("speaking", "saying thank you", None),
            (Some(_), ..) => ("speaking", "speaking", None),
            (_, None, Some(turn)) if turn.is_working() => ("thinking", "using a tool", None),
            (_, Some(hold), _) => {
                ("held", hold.why(), self.holds.ad_break_end().filter(|_| hold == Hold::AdBreak))
            }
            (.., Some(turn))
                if turn.is_thinking()
                    || self.next.as_ref().is_some_and(|next| next.awaits_approval(&self.state)) =>
            {
                ("thinking", "thinking", None)
            }
            (.., Some(turn)) if turn.awaits_approval(&self.state) => {
                ("review", "a reply waits for your approval", None)
            }
            (.., Some(turn)) => {
                ("waiting", "ready, and waiting for the pause to end", Some(turn.spec.not_before))
            }
            _ if !self.alerts.is_empty() => ("waiting", "gathering alerts", None),
            _ => match cue {
                None => ("listening", "running a show", self.show.deadline()),
                Some(cue) if cue.reason == WakeReason::Silence => {
                    ("listening", "listening; raises a topic in", Some(cue.at))
                }
                Some(cue)
                    if pause_end.is_some_and(|end| {
                        end >= cue.at && end.since(cue.at) <= self.state.timing.lead()
                    }) =>
                {
                    ("waiting", "in the pause; answers chat in", pause_end)
                }
                _ => ("waiting", "reads chat in", cue.map(|cue| cue.at)),
            },
        }
    }
}

fn reply<'a>(turn: TurnId, text: &str, answered: impl Iterator<Item = &'a Candidate>) -> Value {
    let describe = |candidate: &Candidate| match &candidate.kind {
        CandidateKind::Message { viewer, .. } => format!("{}: {}", viewer.name, candidate.text),
        CandidateKind::Group { people } => format!("{people} people: {}", candidate.text),
        CandidateKind::Alert { .. } => "A thank-you".to_owned(),
    };
    json!({ "turn": turn, "text": text, "answers": answered.map(describe).collect::<Vec<_>>() })
}
