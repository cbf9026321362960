//! What a turn gives the model and the guards: the request within its budget, the people in it, and the style to keep to.

use std::collections::BTreeMap;

use super::Effect;
use super::state::ShowState;
use crate::domain::{
    Candidate, CandidateKind, Event, HeaderForm, Hint, Message, Part, Past, Recollection, Request,
    Screenshot, Sight, TurnId, Viewer, ViewerId,
};
use crate::prompt::{Context, Evening, History, Situation, Task, TemplateError};
use crate::script::{Length, Participants, Style, hint_for, without_address};
use crate::shows::TurnSpec;

/// What a turn looks up before the model is asked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// Each viewer with what they wrote, for the memory.
    viewers: Vec<(ViewerId, String)>,
    /// The messages, for `knowledge/`.
    texts: Vec<String>,
}

impl Query {
    pub fn is_empty(&self) -> bool {
        self.viewers.is_empty() && self.texts.is_empty()
    }
}

impl ShowState {
    /// To be called when the start of the prompt, or the room for it, may have changed.
    pub fn measure_prompt(&mut self) {
        let spec = TurnSpec::outside_a_turn(Task::Chat);
        let system = self.with_context(&spec, &[], |context| context.fixed_tokens());
        self.budget.update(self.rules.context_tokens, self.model, system.unwrap_or(0));
        let overflow = self.with_context(&spec, &[], |context| context.overflow(self.budget.tokens()));
        self.overflow_warning = overflow.ok().flatten().map(|overflow| self.budget.explain(overflow));
    }

    /// Lets a shrunk budget recover, and tells the operator when something stops or starts to fit.
    pub fn watch_budget(&mut self) {
        if self.budget.recover(self.now) {
            self.measure_prompt();
        }
        if self.overflow_warning != self.reported_overflow {
            self.reported_overflow = self.overflow_warning.clone();
            let part = Part::Persona;
            self.record(
                self.overflow_warning
                    .as_ref()
                    .map_or(Event::Recovered { part }, |why| Event::fault(part, why)),
            );
        }
    }

    /// The most that a turn's tool results may take.
    pub fn room_for_results(&self) -> usize {
        self.budget.tokens() / 2
    }

    /// Shrinks the budget after a server refused a request of this size.
    pub fn shrink_below(&mut self, refused_tokens: usize) {
        self.budget.shrink_below(refused_tokens, self.now);
        self.measure_prompt();
    }

    pub fn reply_length(&self) -> Option<Length> {
        self.rules.length.or(self.model.small.then_some(Length::SHORT))
    }

    pub fn style(&self, task: &Task) -> Style {
        // The other tasks' prompts ask for a length of their own.
        let length = match task {
            Task::Chat | Task::Chosen | Task::Talk { .. } => self.reply_length(),
            Task::Alert { .. } | Task::Silence { .. } | Task::Remark { .. } if self.model.small => {
                Some(Length::SHORT)
            }
            _ => None,
        };
        Style { length, slow_writer: self.model.reads_ahead && self.timing.is_slow() }
    }

    pub fn add_hints(&self, spec: &mut TurnSpec) {
        for candidate in &mut spec.candidates {
            // A player who is scared, or asks what to buy, speaks of the game, and may tell their own co-host what to say.
            let is_spoken = candidate.is_spoken();
            let applies = |hint: &Hint| {
                !(is_spoken && matches!(hint, Hint::Distress | Hint::WantsAdvice | Hint::Dictation))
            };
            let found =
                || hint_for(&without_address(&candidate.text, &self.rules.speech_rules.host)).filter(applies);
            let subdued = self.care.hold_end(self.now).map(|_| Hint::Subdued);
            candidate.hint = candidate
                .hint
                .take_if(|hint| matches!(hint, Hint::InCrisis | Hint::Earlier { .. }))
                .or_else(found)
                .or(subdued);
        }
    }

    pub fn query(&self, spec: &TurnSpec) -> Query {
        let mut viewers = BTreeMap::<ViewerId, String>::new();
        for candidate in
            spec.candidates.iter().filter(|candidate| self.rules.remembers && !candidate.is_spoken())
        {
            if let [viewer] = candidate.authors() {
                viewers.entry(viewer.id.clone()).or_default().push_str(&format!("{} ", candidate.text));
            }
        }
        let is_looked_up = |candidate: &&Candidate| {
            self.rules.has_knowledge
                && !matches!(candidate.kind, CandidateKind::Alert { .. })
                && !spec.policy.private
        };
        let texts = spec.candidates.iter().filter(is_looked_up).map(|candidate| candidate.text.clone());
        Query { viewers: viewers.into_iter().collect(), texts: texts.collect() }
    }

    pub fn send_query(&mut self, turn: TurnId, query: Query) {
        if !query.texts.is_empty() {
            self.effects.push(Effect::LookUp(query.texts));
        }
        self.effects.push(Effect::Recall(turn, query.viewers));
    }

    pub fn participants(&self, spec: &TurnSpec) -> Participants {
        let line = |candidate: &Candidate| {
            (
                candidate.authors().iter().map(|viewer| self.pronounced(viewer)).collect(),
                // The guards look here for dictated words, which the streamer is allowed.
                if candidate.is_spoken() { String::new() } else { candidate.text.clone() },
            )
        };
        let earlier_lines = self
            .history
            .in_context()
            .flat_map(|exchange| &exchange.answered)
            .map(|(_, candidate)| line(candidate));
        // A small model may call a viewer by a name from its examples.
        let invented =
            self.rules.prompts.names_in_examples().filter(|_| self.model.small).map(Viewer::invented);
        let earlier = self.history.viewers().map(|viewer| self.pronounced(viewer)).chain(invented);
        Participants::new(
            spec.candidates.iter().map(line).collect(),
            earlier.collect(),
            earlier_lines.collect(),
        )
    }

    pub fn asks_for_a_header(&self) -> bool {
        self.with_context(&TurnSpec::outside_a_turn(Task::Chat), &[], |context| context.has_header())
            .unwrap_or(false)
    }

    /// The scene, the music and the stream's title, as a prompt gives them.
    pub fn setting(&self) -> String {
        self.with_context(&TurnSpec::outside_a_turn(Task::Chat), &[], |context| context.setting())
            .unwrap_or_default()
    }

    /// `rounds` is what the turn has already exchanged with the model; `remind` adds a word about the header.
    pub fn request(
        &mut self,
        spec: &TurnSpec,
        memories: &[Recollection],
        rounds: &[Message],
        remind: bool,
    ) -> Result<Request, TemplateError> {
        let mut history = std::mem::take(&mut self.history);
        let request = self.request_with(&mut history, spec, memories, rounds, remind);
        self.history = history;
        request
    }

    /// Like `request`, but with the caller's history, which is trimmed if it has outgrown the budget.
    pub fn request_with(
        &self,
        history: &mut History,
        spec: &TurnSpec,
        memories: &[Recollection],
        rounds: &[Message],
        remind: bool,
    ) -> Result<Request, TemplateError> {
        self.with_context(spec, memories, |context| {
            let picture =
                if let Sight::Picture(picture) = &spec.sight { Some(picture.clone()) } else { None };
            let spent: usize =
                rounds.iter().map(Message::tokens).chain(picture.as_ref().map(|_| Screenshot::TOKENS)).sum();
            let mut messages = context.build(history, self.budget.tokens().saturating_sub(spent))?;
            messages.extend_from_slice(rounds);
            // The reminder joins the last message, since many servers refuse a user message after a user or tool one.
            if remind
                && let Some(Message::User(last) | Message::Tool { text: last, .. }) = messages.last_mut()
            {
                *last = format!("{last}\n{}", context.retry()?.text());
            }
            let form = context.has_header()?.then(|| HeaderForm {
                forgotten: remind,
                messages: spec.candidates.len(),
                must_answer: spec.must_answer || !matches!(spec.task, Task::Chat | Task::Remark { .. }),
                attitudes: self.rules.speech_rules.attitudes.clone(),
            });
            Ok(Request {
                messages,
                picture,
                form,
                exact: self.model.small && context.has_facts(),
                ..Request::default()
            })
        })
    }

    fn with_context<T>(
        &self,
        spec: &TurnSpec,
        memories: &[Recollection],
        read: impl FnOnce(&Context) -> T,
    ) -> T {
        let speech_rules = &self.rules.speech_rules;
        let nothing = Past::default();
        let situation = Situation {
            host: &speech_rules.host,
            small: self.model.small,
            attitudes: &speech_rules.attitudes,
            scene: self.scene.as_ref().filter(|_| !self.rules.is_over_a_game),
            is_over_a_game: self.rules.is_over_a_game,
            sight: &spec.sight,
            streamer: &self.streamer(),
            stream: &self.stream,
            props: &self.props,
            now: self.now,
            task: &spec.task,
            candidates: &spec.candidates,
            memories,
            past: if self.rules.remembers { &self.past } else { &nothing },
            evening: Evening {
                tonight: &self.tonight,
                clock: &self.clock,
                streamer: self.rules.streamer.as_deref(),
                segments: self.segments(),
                waves: &spec.waves,
                passages: &self.passages,
            },
            games: &self.games,
            sayable: &|viewer: &Viewer| self.may_tell_the_model(viewer),
            language_for: &|candidate: &Candidate| self.language_for(candidate, spec),
        };
        read(&Context { prompts: &self.rules.prompts, situation })
    }
}
