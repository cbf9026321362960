//! A turn's dealings with the model: requests, tool rounds and second tries, until it has nothing more to say.

use std::collections::VecDeque;

use super::desk::Desk;
use super::timing::Loss;
use super::{Effect, errands};
use crate::domain::text::one_line;
use crate::domain::{
    AskId, Attitude, Event, Guard, Hint, Message, ModelError, ModelEvent, Part, Reach, Recollection,
    StageAction, ToolCall, ToolOutcome, TurnId, WakeReason, write_header,
};
use crate::prompt::defuse;
use crate::script::{Ruling, Screen, StageRequest, is_bait};
use crate::shows::Brief;

const MAX_TOOL_ROUNDS: usize = 4;
const MAX_CALLS_PER_ROUND: usize = 4;
const MAX_SHRINKS: usize = 4;
const MAX_REPORT_CHARS: usize = 4500;
const MIN_REPORT_CHARS: usize = 200;

/// What the writing tells its turn.
#[derive(Debug)]
pub enum Progress {
    Ruling(Ruling),
    /// A reply was stopped, and the model is asked again.
    SecondTry {
        guard: Guard,
        why: String,
        reply: String,
    },
    /// The model is not asked at all, and a set line declines.
    Decline,
    Action(StageAction),
    Failed(Option<Loss>),
}

/// A tool call that code makes in the model's place.
#[derive(Debug)]
enum Errand {
    /// A small model is asked afterwards, and told what came of it.
    BeforeTheReply(Box<StageRequest>),
    /// The model agreed in words and called nothing.
    AfterTheReply,
}

#[derive(Debug)]
pub struct Writing {
    /// Only what carries this id is still expected.
    ask: AskId,
    screen: Screen,
    memories: Vec<Recollection>,
    reply: String,
    /// The tool calls and results so far, always in pairs by the time of a request.
    rounds: Vec<Message>,
    tool_rounds: usize,
    /// It only ever narrows.
    reach: Reach,
    calls: VecDeque<ToolCall>,
    errand: Option<Errand>,
    /// The header that code writes for a model that is not asked for one, until the reply's first text.
    given_header: Option<String>,
    reminded: bool,
    tried_again: bool,
    shrinks: usize,
    request_tokens: usize,
}

impl Writing {
    pub fn new(turn: TurnId, brief: &Brief, memories: Vec<Recollection>, desk: &Desk) -> Self {
        Self {
            reach: reach_of(brief, &memories, desk),
            memories,
            ask: AskId { turn, serial: 0 },
            screen: Screen::new(
                desk.rules.house.clone(),
                desk.style(&brief.task),
                desk.cast(brief),
                &Vec::from_iter(desk.history.speeches()),
            ),
            errand: None,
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

    pub fn begin(&mut self, brief: &Brief, desk: &mut Desk) -> Vec<Progress> {
        // A small model obeys whatever it reads, so it is never shown an order from chat.
        if desk.model.small
            && brief.offers.iter().any(|offer| matches!(offer.hint, Some(Hint::Dictation | Hint::Bait)))
        {
            return vec![Progress::Ruling(Ruling::Answers(vec![1])), Progress::Decline];
        }
        match errands::requested(&brief.offers, self.reach, desk).filter(|_| desk.model.small) {
            Some(request) => {
                self.run_errand(request.call.clone(), Errand::BeforeTheReply(Box::new(request)), desk);
                Vec::new()
            }
            None => self.ask(brief, desk),
        }
    }

    fn run_errand(&mut self, call: ToolCall, errand: Errand, desk: &mut Desk) {
        self.ask.serial += 1;
        desk.effects.push(Effect::RunTool(self.ask, call.clone()));
        (self.calls, self.errand) = ([call].into(), Some(errand));
    }

    fn ask(&mut self, brief: &Brief, desk: &mut Desk) -> Vec<Progress> {
        self.ask.serial += 1;
        self.screen.next_reply();
        self.reply.clear();
        self.fit_results(desk.room_for_results());
        self.reach = self.rounds.iter().map(reach_after).fold(self.reach, Reach::min);
        match desk.request(brief, &self.memories, &self.rounds, self.reminded) {
            Ok(request) => {
                self.request_tokens = request.tokens();
                self.given_header = request.form.is_none().then(|| header_for(brief, self.ask.turn, desk));
                desk.effects.push(Effect::Ask {
                    id: self.ask,
                    request,
                    reach: if self.tool_rounds < MAX_TOOL_ROUNDS { self.reach } else { Reach::Nothing },
                });
                Vec::new()
            }
            Err(error) => {
                desk.record(Event::fault(Part::Prompts, error));
                vec![Progress::Failed(None)]
            }
        }
    }

    pub fn on_model(&mut self, event: ModelEvent, brief: &mut Brief, desk: &mut Desk) -> Vec<Progress> {
        match event {
            ModelEvent::Text(chunk) => {
                self.reply.push_str(&chunk);
                let rulings = self.screen.feed(&(self.given_header.take().unwrap_or_default() + &chunk));
                self.follow(rulings, brief, desk)
            }
            ModelEvent::Done(calls) if calls.is_empty() || self.tool_rounds >= MAX_TOOL_ROUNDS => {
                let rulings = self.screen.finish();
                self.follow(rulings, brief, desk)
            }
            ModelEvent::Done(calls) => self.start_tools(calls, brief, desk),
            ModelEvent::Failed(ModelError::TooLong)
                if self.shrinks < MAX_SHRINKS && self.reply.is_empty() =>
            {
                self.shrinks += 1;
                desk.shrink_below(self.request_tokens);
                self.ask(brief, desk)
            }
            ModelEvent::Failed(error) => {
                let loss = (error == ModelError::TimedOut).then_some(Loss::TimedOut);
                desk.record(Event::fault(Part::Model, error));
                vec![Progress::Failed(loss)]
            }
        }
    }

    pub fn on_tool(
        &mut self,
        result: Result<ToolOutcome, String>,
        brief: &mut Brief,
        desk: &mut Desk,
    ) -> Vec<Progress> {
        let Some(call) = self.calls.pop_front() else { return Vec::new() };
        if let (Some(Errand::BeforeTheReply(request)), [offer]) = (&self.errand, &mut brief.offers[..]) {
            offer.hint = errands::hint(request, &result, desk);
        }
        let ok = result.is_ok();
        let ToolOutcome { report, action } =
            result.unwrap_or_else(|why| ToolOutcome { report: format!("Error: {why}"), action: None });
        desk.record(Event::Tool {
            turn: self.ask.turn,
            name: one_line(&call.name, 60),
            ok,
            detail: one_line(&report, 200),
        });
        let mut progress = Vec::from_iter(action.map(Progress::Action));
        match self.errand.take() {
            Some(Errand::AfterTheReply) => progress.push(Progress::Ruling(Ruling::Closed)),
            Some(Errand::BeforeTheReply(_)) => {
                self.reach = if ok { Reach::Nothing } else { self.reach };
                progress.extend(self.ask(brief, desk));
            }
            None => {
                let text = defuse(&one_line(&report, MAX_REPORT_CHARS));
                self.rounds.push(Message::Tool { call_id: call.id, text });
                progress.extend(self.run_next_tool(brief, desk));
            }
        }
        progress
    }

    fn follow(&mut self, mut rulings: Vec<Ruling>, brief: &mut Brief, desk: &mut Desk) -> Vec<Progress> {
        let is_first_try = !self.tried_again && self.tool_rounds == 0;
        let may_try_again = is_first_try && !self.screen.has_cleared_lines();
        let owes_words = if self.screen.has_cleared_lines() {
            self.screen.has_only_a_fragment()
                && !rulings.iter().any(|ruling| matches!(ruling, Ruling::Line(_)))
        } else {
            brief.must_answer || desk.model.small
        };
        match rulings.last() {
            Some(Ruling::Blocked(Guard::Malformed, why)) if !self.reminded => {
                self.reminded = true;
                return self.try_again(Some((Guard::Malformed, why)), brief, desk);
            }
            // A small model's next draw is often fine, and its prompt is already read.
            Some(Ruling::Blocked(guard @ (Guard::Repeat | Guard::WrongViewer), why))
                if may_try_again && desk.model.small =>
            {
                self.tried_again = true;
                return self.try_again(Some((*guard, why)), brief, desk);
            }
            Some(Ruling::Closed) if is_first_try && owes_words => {
                self.tried_again = true;
                for offer in brief.offers.iter_mut().filter(|offer| offer.hint.is_none() && !desk.model.small)
                {
                    offer.hint = Some(Hint::Unanswered);
                }
                return self.try_again(None, brief, desk);
            }
            Some(Ruling::Closed) => {
                if let Some(request) = self.neglected_request(brief, desk) {
                    rulings.pop();
                    self.run_errand(request.call, Errand::AfterTheReply, desk);
                }
            }
            _ => {}
        }
        rulings.into_iter().map(Progress::Ruling).collect()
    }

    /// `blocked` is the guard that stopped the first reply, with its reason.
    fn try_again(
        &mut self,
        blocked: Option<(Guard, &String)>,
        brief: &Brief,
        desk: &mut Desk,
    ) -> Vec<Progress> {
        let reply = self.reply.clone();
        let report = |(guard, why)| Progress::SecondTry { guard, why: format!("{why}; asking again"), reply };
        let mut progress = Vec::from_iter(blocked.map(report));
        if !self.screen.has_cleared_lines() {
            self.screen.discard_reply();
        }
        progress.extend(self.ask(brief, desk));
        progress
    }

    /// A request that the model has answered without saying no, and without calling any tool.
    fn neglected_request(&self, brief: &Brief, desk: &Desk) -> Option<StageRequest> {
        let agreed = self.screen.has_cleared_lines() && !errands::declines(&self.reply);
        let is_answered = |number: &usize| self.screen.answers().contains(number) || brief.offers.len() == 1;
        let answered =
            (1..).zip(&brief.offers).filter(|(number, _)| is_answered(number)).map(|(_, offer)| offer);
        errands::requested(answered, self.reach, desk)
            .filter(|_| agreed && self.tool_rounds == 0 && !desk.model.small)
    }

    fn start_tools(&mut self, mut calls: Vec<ToolCall>, brief: &mut Brief, desk: &mut Desk) -> Vec<Progress> {
        // Without a header, text beside a call is the model thinking aloud: it neither airs nor counts as a fault.
        let spoke = self.screen.has_header();
        let mut rulings = if spoke { self.screen.finish() } else { Vec::new() };
        rulings.retain(|ruling| *ruling != Ruling::Closed);
        let blocked = rulings.iter().any(|ruling| matches!(ruling, Ruling::Blocked(..) | Ruling::Breach(_)));
        let mut progress: Vec<Progress> = rulings.into_iter().map(Progress::Ruling).collect();
        if !blocked {
            calls.truncate(MAX_CALLS_PER_ROUND);
            let text = if spoke { std::mem::take(&mut self.reply) } else { String::new() };
            self.rounds.push(Message::Assistant { text, calls: calls.clone() });
            self.tool_rounds += 1;
            self.calls = calls.into();
            progress.extend(self.run_next_tool(brief, desk));
        }
        progress
    }

    /// Older results give way first: the model has read them once.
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

    fn run_next_tool(&mut self, brief: &mut Brief, desk: &mut Desk) -> Vec<Progress> {
        match self.calls.front() {
            None => self.ask(brief, desk),
            Some(call) if self.reach.allows(&call.name) => {
                self.ask.serial += 1;
                desk.effects.push(Effect::RunTool(self.ask, call.clone()));
                Vec::new()
            }
            Some(_) => self.on_tool(
                Err("that tool is not available in this turn; answer without it".to_owned()),
                brief,
                desk,
            ),
        }
    }
}

/// The attitudes take turns, except where the mood is plain.
fn header_for(brief: &Brief, turn: TurnId, desk: &Desk) -> String {
    let attitudes = &desk.rules.house.attitudes;
    let attitude = match brief.offers.first() {
        Some(offer) if offer.hint == Some(Hint::Distress) => attitudes.first(),
        _ if brief.reason == WakeReason::Alert => desk.rules.house.cheerful_attitude(),
        // Every other speech is at rest, which is the first. An avatar's own attitudes may be sad or angry ones.
        _ if turn.0.is_multiple_of(2) => attitudes.first(),
        _ => attitudes
            .get(turn.0 as usize / 2 % attitudes.len().max(1))
            .filter(|one| Attitude::standard().contains(one)),
    };
    let to = if brief.offers.is_empty() { "all" } else { "1" };
    write_header(to, attitude.map_or("", |attitude| &attitude.0)) + " "
}

/// What the turn starts with, given all that strangers have written in its prompt.
fn reach_of(brief: &Brief, memories: &[Recollection], desk: &Desk) -> Reach {
    let remembered = memories.iter().flat_map(|memory| {
        memory.facts.iter().map(|fact| &fact.text).chain(memory.last.as_ref().map(|last| &last.said))
    });
    let baited = brief.offers.iter().map(|offer| &offer.text).chain(remembered).any(|text| is_bait(text));
    match &desk.props.page {
        _ if baited || brief.reason == WakeReason::Show => Reach::Nothing,
        Some(view) if is_bait(&view.text()) => Reach::Reading,
        Some(_) => Reach::Stage,
        None => Reach::Everything,
    }
}

/// What is left once the model has read this part of a tool round.
fn reach_after(round: &Message) -> Reach {
    let read_the_web =
        |call: &ToolCall| Reach::needed_by(&call.name) == Reach::Reading && call.name != "close_page";
    match round {
        Message::Assistant { calls, .. } if calls.iter().any(read_the_web) => Reach::Reading,
        Message::Tool { text, .. } if is_bait(text) => Reach::Reading,
        _ => Reach::Everything,
    }
}
