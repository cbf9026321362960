//! A turn and the model: requests, tool rounds and second tries, until it has nothing more to say.

use std::collections::VecDeque;

use super::state::ShowState;
use super::timing::Loss;
use super::{Effect, direct_calls};
use crate::domain::text::one_line;
use crate::domain::{
    AskId, Event, Guard, Hint, Message, ModelError, ModelEvent, Part, Recollection, Sight, StageAction,
    ToolAccess, ToolCall, ToolOutcome, TurnId, write_header,
};
use crate::prompt::{Task, defuse};
use crate::script::{FilterEvent, ReplyFilter, StageRequest, is_bait};
use crate::shows::TurnSpec;

const MAX_TOOL_ROUNDS: usize = 4;
const MAX_CALLS_PER_ROUND: usize = 4;
const MAX_SHRINKS: usize = 4;
const MAX_REPORT_CHARS: usize = 4500;
const MIN_REPORT_CHARS: usize = 200;

/// What the writing tells its turn.
#[derive(Debug)]
pub enum Progress {
    Filter(FilterEvent),
    /// A reply was stopped, and the model is asked again.
    SecondTry {
        guard: Guard,
        why: String,
        reply: String,
    },
    /// The model is not asked at all, and a set line refuses the viewer's order.
    Decline,
    Action(StageAction),
    Failed(Option<Loss>),
}

/// A tool call that code makes in the model's place.
#[derive(Debug)]
enum DirectCall {
    /// The call comes first, and a small model is then told its result.
    BeforeTheReply(Box<StageRequest>),
    /// The model agreed in words and called nothing.
    AfterTheReply,
}

#[derive(Debug)]
pub struct Writing {
    /// The id of the current request or tool call. Results with another id are stale.
    ask: AskId,
    filter: ReplyFilter,
    memories: Vec<Recollection>,
    reply: String,
    /// The tool calls and results so far, always in pairs by the time of a request.
    rounds: Vec<Message>,
    tool_rounds: usize,
    /// Which tools the turn may use. This only ever narrows.
    access: ToolAccess,
    calls: VecDeque<ToolCall>,
    direct_call: Option<DirectCall>,
    /// The header that code writes for a model that is not asked for one, until the reply's first text.
    given_header: Option<String>,
    reminded: bool,
    tried_again: bool,
    shrinks: usize,
    request_tokens: usize,
}

impl Writing {
    pub fn new(turn: TurnId, spec: &TurnSpec, memories: Vec<Recollection>, state: &ShowState) -> Self {
        Self {
            access: initial_access(spec, &memories, state),
            memories,
            ask: AskId { turn, serial: 0 },
            filter: ReplyFilter::new(
                state.rules.speech_rules.clone(),
                state.style(&spec.task),
                state.participants(spec),
                &Vec::from_iter(state.history.speeches()),
            )
            .with_other_languages(state.languages_of(spec)),
            direct_call: None,
            given_header: None,
            tried_again: false,
            reply: String::new(),
            rounds: Vec::new(),
            tool_rounds: 0,
            calls: VecDeque::new(),
            reminded: false,
            shrinks: 0,
            request_tokens: 0,
        }
    }

    pub fn reply(&self) -> &str {
        &self.reply
    }

    pub fn runs_a_tool(&self) -> bool {
        !self.calls.is_empty()
    }

    pub fn expects(&self, id: AskId) -> bool {
        id == self.ask
    }

    pub fn begin(&mut self, spec: &TurnSpec, state: &mut ShowState) -> Vec<Progress> {
        // A small model obeys whatever it reads, so it is never shown an order from chat.
        if state.model.small
            && spec
                .candidates
                .iter()
                .any(|candidate| matches!(candidate.hint, Some(Hint::Dictation | Hint::Bait)))
        {
            return vec![Progress::Filter(FilterEvent::Answers(vec![1])), Progress::Decline];
        }
        match direct_calls::requested(&spec.candidates, self.access, state).filter(|_| state.model.small) {
            Some(request) => {
                self.call_directly(
                    request.call.clone(),
                    DirectCall::BeforeTheReply(Box::new(request)),
                    state,
                );
                Vec::new()
            }
            None => self.ask(spec, state),
        }
    }

    fn call_directly(&mut self, call: ToolCall, direct_call: DirectCall, state: &mut ShowState) {
        self.ask.serial += 1;
        state.effects.push(Effect::RunTool(self.ask, call.clone()));
        self.calls = [call].into();
        self.direct_call = Some(direct_call);
    }

    fn ask(&mut self, spec: &TurnSpec, state: &mut ShowState) -> Vec<Progress> {
        self.ask.serial += 1;
        self.filter.next_reply();
        self.reply.clear();
        self.fit_results(state.room_for_results());
        self.access =
            self.rounds.iter().map(|round| access_after(round, state)).fold(self.access, ToolAccess::min);
        match state.request(spec, &self.memories, &self.rounds, self.reminded) {
            Ok(request) => {
                self.request_tokens = request.tokens();
                self.given_header = request.form.is_none().then(|| header_for(spec, self.ask.turn, state));
                state.effects.push(Effect::Ask {
                    id: self.ask,
                    request,
                    access: if self.tool_rounds < MAX_TOOL_ROUNDS {
                        self.access
                    } else {
                        ToolAccess::Nothing
                    },
                });
                Vec::new()
            }
            Err(error) => {
                state.record(Event::fault(Part::Prompts, error));
                vec![Progress::Failed(None)]
            }
        }
    }

    pub fn on_model(
        &mut self,
        event: ModelEvent,
        spec: &mut TurnSpec,
        state: &mut ShowState,
    ) -> Vec<Progress> {
        match event {
            ModelEvent::Text(chunk) => {
                self.reply.push_str(&chunk);
                let filtered = self.filter.feed(&(self.given_header.take().unwrap_or_default() + &chunk));
                self.follow(filtered, spec, state)
            }
            ModelEvent::Done(calls) if calls.is_empty() || self.tool_rounds >= MAX_TOOL_ROUNDS => {
                let filtered = self.filter.finish();
                self.follow(filtered, spec, state)
            }
            ModelEvent::Done(calls) => self.start_tools(calls, spec, state),
            ModelEvent::Failed(ModelError::TooLong)
                if self.shrinks < MAX_SHRINKS && self.reply.is_empty() =>
            {
                self.shrinks += 1;
                state.shrink_below(self.request_tokens);
                self.ask(spec, state)
            }
            ModelEvent::Failed(error @ (ModelError::NoPictures | ModelError::NotThisPicture))
                if matches!(spec.sight, Sight::Picture(_)) =>
            {
                if error == ModelError::NoPictures {
                    state.note_refused_picture();
                }
                spec.sight = Sight::Unavailable;
                // A remark on a picture has no subject without it.
                if matches!(spec.task, Task::Remark { .. }) {
                    vec![Progress::Failed(None)]
                } else {
                    self.ask(spec, state)
                }
            }
            ModelEvent::Failed(error) => {
                let loss = (error == ModelError::TimedOut).then_some(Loss::TimedOut);
                state.record(Event::fault(Part::Model, error));
                vec![Progress::Failed(loss)]
            }
        }
    }

    pub fn on_tool(
        &mut self,
        result: Result<ToolOutcome, String>,
        spec: &mut TurnSpec,
        state: &mut ShowState,
    ) -> Vec<Progress> {
        let Some(call) = self.calls.pop_front() else { return Vec::new() };
        if let (Some(DirectCall::BeforeTheReply(request)), [candidate]) =
            (&self.direct_call, &mut spec.candidates[..])
        {
            candidate.hint = direct_calls::hint(request, &result, state);
        }
        let ok = result.is_ok();
        let ToolOutcome { report, action } =
            result.unwrap_or_else(|why| ToolOutcome { report: format!("Error: {why}"), action: None });
        state.record(Event::Tool {
            turn: self.ask.turn,
            name: one_line(&call.name, 60),
            ok,
            detail: one_line(&report, 200),
        });
        let mut progress = Vec::from_iter(action.map(Progress::Action));
        match self.direct_call.take() {
            Some(DirectCall::AfterTheReply) => progress.push(Progress::Filter(FilterEvent::Closed)),
            Some(DirectCall::BeforeTheReply(_)) => {
                self.access = if ok { ToolAccess::Nothing } else { self.access };
                progress.extend(self.ask(spec, state));
            }
            None => {
                let text = defuse(&one_line(&report, MAX_REPORT_CHARS));
                self.rounds.push(Message::Tool { call_id: call.id, text });
                progress.extend(self.run_next_tool(spec, state));
            }
        }
        progress
    }

    fn follow(
        &mut self,
        mut filtered: Vec<FilterEvent>,
        spec: &mut TurnSpec,
        state: &mut ShowState,
    ) -> Vec<Progress> {
        let is_first_try = !self.tried_again && self.tool_rounds == 0;
        let may_try_again = is_first_try && !self.filter.has_cleared_lines();
        let owes_words = if self.filter.has_cleared_lines() {
            self.filter.has_only_a_fragment()
                && !filtered.iter().any(|event| matches!(event, FilterEvent::Line(_)))
        } else {
            spec.must_answer || state.model.small
        };
        match filtered.last() {
            Some(FilterEvent::Blocked(Guard::Malformed, why)) if !self.reminded => {
                self.reminded = true;
                return self.try_again(Some((Guard::Malformed, why)), spec, state);
            }
            // A small model's second try is often fine, and it is cheap because the prompt is cached.
            Some(FilterEvent::Blocked(guard @ (Guard::Repeat | Guard::WrongViewer), why))
                if may_try_again && state.model.small =>
            {
                self.tried_again = true;
                return self.try_again(Some((*guard, why)), spec, state);
            }
            Some(FilterEvent::Closed) if is_first_try && owes_words => {
                self.tried_again = true;
                for candidate in spec
                    .candidates
                    .iter_mut()
                    .filter(|candidate| candidate.hint.is_none() && !state.model.small)
                {
                    candidate.hint = Some(Hint::Unanswered);
                }
                return self.try_again(None, spec, state);
            }
            Some(FilterEvent::Closed) => {
                if let Some(request) = self.neglected_request(spec, state) {
                    filtered.pop();
                    self.call_directly(request.call, DirectCall::AfterTheReply, state);
                }
            }
            _ => {}
        }
        filtered.into_iter().map(Progress::Filter).collect()
    }

    /// `blocked` is the guard that stopped the first reply, with its reason.
    fn try_again(
        &mut self,
        blocked: Option<(Guard, &String)>,
        spec: &TurnSpec,
        state: &mut ShowState,
    ) -> Vec<Progress> {
        let reply = self.reply.clone();
        let report = |(guard, why)| Progress::SecondTry { guard, why: format!("{why}; asking again"), reply };
        let mut progress = Vec::from_iter(blocked.map(report));
        if !self.filter.has_cleared_lines() {
            self.filter.discard_reply();
        }
        progress.extend(self.ask(spec, state));
        progress
    }

    /// A request that the model has answered without saying no, and without calling any tool.
    fn neglected_request(&self, spec: &TurnSpec, state: &ShowState) -> Option<StageRequest> {
        let agreed = self.filter.has_cleared_lines() && !direct_calls::declines(&self.reply);
        let is_answered =
            |number: &usize| self.filter.answers().contains(number) || spec.candidates.len() == 1;
        let answered = (1..)
            .zip(&spec.candidates)
            .filter(|(number, _)| is_answered(number))
            .map(|(_, candidate)| candidate);
        direct_calls::requested(answered, self.access, state)
            .filter(|_| agreed && self.tool_rounds == 0 && !state.model.small)
    }

    fn start_tools(
        &mut self,
        mut calls: Vec<ToolCall>,
        spec: &mut TurnSpec,
        state: &mut ShowState,
    ) -> Vec<Progress> {
        // Without a header, text beside a call is the model thinking aloud: it neither airs nor counts as a fault.
        let spoke = self.filter.has_header();
        let mut filtered = if spoke { self.filter.finish() } else { Vec::new() };
        filtered.retain(|event| *event != FilterEvent::Closed);
        let blocked = filtered
            .iter()
            .any(|event| matches!(event, FilterEvent::Blocked(..) | FilterEvent::Violation(_)));
        let mut progress: Vec<Progress> = filtered.into_iter().map(Progress::Filter).collect();
        if !blocked {
            calls.truncate(MAX_CALLS_PER_ROUND);
            let text = if spoke { std::mem::take(&mut self.reply) } else { String::new() };
            self.rounds.push(Message::Assistant { text, calls: calls.clone() });
            self.tool_rounds += 1;
            self.calls = calls.into();
            progress.extend(self.run_next_tool(spec, state));
        }
        progress
    }

    /// Shortens the tool results to fit in `room` tokens, the oldest first, since the model has read those once.
    fn fit_results(&mut self, room: usize) {
        for at in 0..self.rounds.len() {
            let excess = self.rounds.iter().map(Message::tokens).sum::<usize>().saturating_sub(room);
            if let Message::Tool { text, .. } = &mut self.rounds[at]
                && excess > 0
            {
                let keep = text.chars().count().saturating_sub(4 * excess).max(MIN_REPORT_CHARS);
                *text = text.chars().take(keep).collect();
            }
        }
    }

    fn run_next_tool(&mut self, spec: &mut TurnSpec, state: &mut ShowState) -> Vec<Progress> {
        match self.calls.front() {
            None => self.ask(spec, state),
            Some(call) if state.rules.tools.of(&call.name).access <= self.access => {
                self.ask.serial += 1;
                state.effects.push(Effect::RunTool(self.ask, call.clone()));
                Vec::new()
            }
            Some(_) => self.on_tool(
                Err("that tool is not available in this turn; answer without it".to_owned()),
                spec,
                state,
            ),
        }
    }
}

/// The header for a model that writes none. Attitudes alternate with the resting pose, except for a viewer in distress
/// and for an alert.
fn header_for(spec: &TurnSpec, turn: TurnId, state: &ShowState) -> String {
    let attitudes = &state.rules.speech_rules.attitudes;
    let attitude = match spec.candidates.first() {
        Some(candidate)
            if matches!(candidate.hint, Some(Hint::Distress | Hint::InCrisis | Hint::Subdued)) =>
        {
            attitudes.first()
        }
        _ if matches!(spec.task, Task::Alert { .. }) => state.rules.speech_rules.cheerful_attitude(),
        _ if turn.0.is_multiple_of(2) => attitudes.first(),
        _ => attitudes.get(turn.0 as usize / 2 % attitudes.len().max(1)).filter(|one| one.suits_anything()),
    };
    let to = if spec.candidates.is_empty() { "all" } else { "1" };
    write_header(to, attitude.map_or("", |attitude| &attitude.0)) + " "
}

/// The tool access that a turn starts with, given all that strangers have written in its prompt.
fn initial_access(spec: &TurnSpec, memories: &[Recollection], state: &ShowState) -> ToolAccess {
    let remembered = memories.iter().flat_map(|memory| {
        memory.facts.iter().map(|fact| &fact.text).chain(memory.last.as_ref().map(|last| &last.said))
    });
    let baited =
        spec.candidates.iter().map(|candidate| &candidate.text).chain(remembered).any(|text| is_bait(text));
    let access = match &state.props.page {
        _ if baited => ToolAccess::Nothing,
        // Code cannot tell what is written in a picture.
        _ if spec.sight.shows_something() => ToolAccess::Nothing,
        Some(view) if is_bait(&view.text()) => ToolAccess::Reading,
        Some(_) => ToolAccess::Stage,
        None if state.games.is_playing() => ToolAccess::Stage,
        None => ToolAccess::Everything,
    };
    access.min(spec.policy.tools)
}

/// The access that is left once the model has read this part of a tool round.
fn access_after(round: &Message, state: &ShowState) -> ToolAccess {
    let is_untrusted = |call: &ToolCall| state.rules.tools.of(&call.name).untrusted;
    match round {
        Message::Assistant { calls, .. } if calls.iter().any(is_untrusted) => ToolAccess::Reading,
        Message::Tool { text, .. } if is_bait(text) => ToolAccess::Reading,
        _ => ToolAccess::Everything,
    }
}
