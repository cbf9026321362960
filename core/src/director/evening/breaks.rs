//! The host keeps the room while the streamer is away, and briefs them when they are back.

use serde_json::json;

use crate::director::order_queue::OrderKind;
use crate::director::{Director, Effect, Hold};
use crate::domain::text::{opens_a_question, pattern, plain_words};
use crate::domain::words::list;
use crate::domain::{
    Break, ChatMessage, EntryKind, Event, MessageId, Panel, Part, Rank, Remark, Role, Verdict, WakeReason,
};
use crate::prompt::{Task, TemplateError};
use crate::shows::chat::is_a_plain_question;
use crate::shows::{TurnSpec, Words};

const MAX_NEWCOMERS: usize = 500;
const MAX_QUESTIONS: usize = 30;
/// A streamer who leaves again this soon has had no time for the questions, so they are kept.
const SAME_BREAK_S: i64 = 120;
/// A briefing is a few sentences. The control room lists the rest.
const NAMED: usize = 3;
const MAX_READ_OUT_CHARS: usize = 120;

impl Director {
    /// If a break is already under way, this only sets the time that is left.
    pub(super) fn begin_break(&mut self, minutes: f64) {
        let now = self.state.unix_now();
        let until = now + (60.0 * minutes).ceil() as i64;
        let was_paused = self.is_paused();
        let tonight = self.state.tonight_mut();
        if let Some(under_way) = tonight.last_break.as_mut().filter(|pause| !pause.is_over) {
            under_way.until = until;
            return;
        }
        let earlier = tonight.last_break.take().filter(|pause| now - pause.until <= SAME_BREAK_S);
        tonight.last_break =
            Some(Break { began: now, until, was_paused, is_over: false, ..earlier.unwrap_or_default() });
        self.state.record(Event::Break { on: true });
        self.release(Hold::Operator);
        let values = json!({ "streamer": self.state.rules.streamer, "minutes": minutes.ceil() as u32 });
        self.announce(self.state.rules.prompts.evening("break", values), &[]);
    }

    pub(super) fn end_break(&mut self) {
        let Some(pause) = self.state.tonight.on_break().cloned() else { return };
        let now = self.state.unix_now();
        self.state.tonight_mut().last_break = Some(Break { is_over: true, until: now, ..pause.clone() });
        self.state.record(Event::Break { on: false });
        self.state.postpone_segment(now - pause.began);
        if pause.was_paused {
            self.hold(Hold::Operator);
        }
        // In hold mode, no viewer's words air unless the operator has approved them.
        let is_readable = |question: &&Remark| {
            question.is_cleared
                && !self.state.rules.hold_replies
                && question.text.chars().count() <= MAX_READ_OUT_CHARS
        };
        let mut read_out = Vec::from_iter(pause.questions.iter().filter(is_readable));
        // A line that merely ends in a question mark is often a remark.
        read_out
            .sort_by_key(|question| (!opens_a_question(&plain_words(&question.text)), question.is_answered));
        read_out.truncate(NAMED);
        self.announce(self.briefing(&pause, &read_out), &read_out);
    }

    /// To be called before the message joins the recent chat, which tells who was already here.
    pub(in crate::director) fn hear_during_a_break(&mut self, message: &ChatMessage) {
        let state = &self.state;
        let Some(pause) = state.tonight.on_break() else { return };
        let viewer = &message.viewer;
        if message.is_from_a_bot()
            || message.foreign
            || message.role == Role::Broadcaster
            || state.ignored.has(viewer)
        {
            return;
        }
        let is_newcomer = pause.newcomers.len() < MAX_NEWCOMERS
            && !state.tonight.met.contains(&viewer.id)
            && !pause.newcomers.contains(viewer)
            && !state.chat.all().any(|(earlier, _)| earlier.viewer.id == viewer.id);
        let is_a_new_question = pause.questions.len() < MAX_QUESTIONS
            && !pause.questions.iter().any(|asked| asked.text.eq_ignore_ascii_case(&message.text))
            && !asks_where_they_are(&message.text, &state.streamer().name)
            && is_a_plain_question(message, &state.view());
        if !is_newcomer && !is_a_new_question {
            return;
        }
        let needs_a_verdict = state.rules.opinion.is_some();
        let mut question = state.remark(message);
        question.is_cleared = !needs_a_verdict;
        if is_a_new_question && needs_a_verdict {
            self.state.effects.push(Effect::JudgeQuestion(message.id.clone(), message.text.clone()));
            self.state.ask_about_name(viewer);
        }
        if let Some(pause) = &mut self.state.tonight_mut().last_break {
            pause.newcomers.extend(is_newcomer.then(|| viewer.clone()));
            pause.questions.extend(is_a_new_question.then_some(question));
        }
    }

    pub(in crate::director) fn on_question_verdict(&mut self, id: &MessageId, verdict: &Verdict) {
        let Some(pause) = &mut self.state.tonight_mut().last_break else { return };
        pause.questions.retain(|question| question.message != *id || !matches!(verdict, Verdict::Flag(_)));
        for question in pause.questions.iter_mut().filter(|question| question.message == *id) {
            question.is_cleared = *verdict == Verdict::Pass;
        }
    }

    /// The stage's panel: a source's, or else the break's. During a break, a source's panel tells of it in its step.
    pub(in crate::director) fn panel(&self) -> Option<Panel> {
        let state = &self.state;
        let shown = self.sources.all().find_map(|(_, source)| source.panel(state));
        let Some(pause) = state.tonight.on_break() else { return shown };
        let left = (pause.until - state.unix_now()).max(0);
        let values = json!({ "streamer": state.rules.streamer, "minutes": (left + 59) / 60 });
        let text = |section| state.rules.prompts.evening(section, values.clone()).unwrap_or_default();
        Some(match shown {
            Some(panel) => Panel { step: format!("{} · {}", panel.step, text("break-step")), ..panel },
            None => Panel {
                show: "break".to_owned(),
                title: text("break-title"),
                text: text("break-text"),
                note: text("break-note"),
                countdown: (left > 0).then_some((left as u64, (pause.until - pause.began) as u64)),
                is_own: true,
                ..Panel::default()
            },
        })
    }

    fn briefing(&self, pause: &Break, read_out: &[&Remark]) -> Result<String, TemplateError> {
        let state = &self.state;
        let raids = state.tonight.digest.of_kind(EntryKind::Raid).filter(|raid| raid.at >= pause.began);
        let raids: Vec<_> = raids
            .map(|raid| {
                let raider = raid.viewer.as_ref().filter(|viewer| state.may_name(viewer));
                json!({ "name": raider.map(|viewer| &viewer.name), "count": raid.count })
            })
            .collect();
        let names: Vec<&String> = pause
            .newcomers
            .iter()
            .filter(|viewer| state.may_name(viewer))
            .take(NAMED)
            .map(|viewer| &viewer.name)
            .collect();
        let questions: Vec<_> = read_out
            .iter()
            .map(|question| {
                let name = state.may_name(&question.viewer).then_some(&question.viewer.name);
                json!({ "name": name, "text": format!("{}?", question.text.trim_end_matches(['?', ' ', '.', '!'])) })
            })
            .collect();
        let values = json!({
            "streamer": state.rules.streamer, "raids": raids, "names": names, "others": pause.newcomers.len() - names.len(),
            "more_questions": pause.questions.len() - questions.len(), "questions": questions,
        });
        state.rules.prompts.evening("briefing", values)
    }

    /// It goes as the operator's own order, so that it airs at once, in a pause too, and can be withdrawn. It stops if
    /// one of the messages that it quotes is deleted, and is private, so that their words go no further.
    fn announce(&mut self, text: Result<String, TemplateError>, quoted: &[&Remark]) {
        match text {
            Ok(text) if text.is_empty() => {}
            Ok(text) => {
                let words = Words::Fixed(text.clone());
                let mut spec = TurnSpec::new(WakeReason::Operator, Rank::OPERATOR, Task::SetLine, words);
                spec.candidates = quoted.iter().map(|remark| remark.candidate(self.state.now)).collect();
                (spec.policy.private, spec.policy.remembered) = (true, false);
                self.sources.orders.push(OrderKind::Say, text, spec);
            }
            Err(error) => self.state.record(Event::fault(Part::Prompts, error)),
        }
    }
}

/// The host answers this itself, and it is no news to the streamer.
fn asks_where_they_are(text: &str, streamer: &str) -> bool {
    let plain = plain_words(text).join(" ");
    let whom = pattern!(format!(
        r"(?-u)^(?:\w+ ){{0,2}}{} (?<whom>\w+)(?: go| gone| at)?$",
        list("break.where").any()
    ));
    let is_the_streamer =
        |word: &str| list("break.streamer").has(word) || plain_words(streamer).iter().any(|own| own == word);
    whom.captures(&plain).is_some_and(|found| is_the_streamer(&found["whom"]))
        || list("break.when_back").is_match(&plain)
}
