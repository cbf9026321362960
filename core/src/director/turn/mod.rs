//! One turn, from its start to its last sample. This file covers the steps up to its airing.

mod ending;
mod judging;
mod phase;
mod recalling;
mod reciting;
mod showing;
mod stopping;

use self::judging::Judging;
use self::phase::{Fate, Phase, Playout};
use super::Effect;
use super::recent_chat::Picked;
use super::sources::SourceId;
use super::state::ShowState;
use super::writing::{Progress, Writing};
use crate::domain::{
    AskId, Candidate, CandidateKind, Chosen, Event, Guard, Language, Line, ModelEvent, Moment, StageAction,
    Thanks, ToolOutcome, TurnId,
};
use crate::script::{Cleared, FilterEvent};
use crate::shows::{TurnSpec, Words};

#[derive(Debug)]
pub struct Turn {
    pub id: TurnId,
    pub source: SourceId,
    pub spec: TurnSpec,
    phase: Phase,
    fate: Fate,
    started: Moment,
    /// When it began to wait for a picture, or for the memory.
    waiting_since: Moment,
    /// The model's delay to the first sound is still to be measured.
    is_timed: bool,
    judging: Option<Judging>,
    /// It was stopped for what it said, or for what it answered.
    was_unsafe: bool,
    /// Why nothing came of it, in the operator's words.
    pub failure: Option<String>,
    /// The operator has been shown the reply, so only the operator lets it air, even if hold mode ends.
    pub is_under_review: bool,
    /// The model goes on writing while the first pieces air. `None` once there is no more to say.
    writing: Option<Writing>,
    /// The numbers of the candidates that the turn answers, once known. An empty list addresses the whole room.
    answers: Option<Vec<usize>>,
    /// For each candidate that a header adds, the index of the next piece, and the candidate's number.
    headers: Vec<(usize, usize)>,
    lines: Vec<Cleared<Line>>,
    /// The stage actions from the turn's tool calls. They are held back until it airs.
    actions: Vec<StageAction>,
}

impl Turn {
    pub fn start(id: TurnId, source: SourceId, mut spec: TurnSpec, state: &mut ShowState) -> Self {
        state.add_hints(&mut spec);
        let authors = spec.candidates.iter().flat_map(Candidate::authors);
        state.record(Event::Wake {
            turn: id,
            reason: spec.reason,
            waiting: spec.waiting,
            offered: spec.candidates.len(),
            user_ids: authors.map(|viewer| viewer.id.clone()).collect(),
            private: spec.policy.private,
        });
        for candidate in &spec.candidates {
            state.chat.mark(candidate, Picked::Offered);
        }
        let mut turn = Self {
            id,
            source,
            spec,
            phase: Phase::Recalling,
            fate: Fate::Usual,
            started: state.now,
            waiting_since: state.now,
            is_timed: true,
            judging: state.rules.opinion.map(Judging::new),
            was_unsafe: false,
            failure: None,
            is_under_review: false,
            writing: None,
            answers: None,
            headers: Vec::new(),
            lines: Vec::new(),
            actions: Vec::new(),
        };
        if turn.thanks().is_some() {
            turn.answers = Some(vec![1]);
        }
        if let Words::Fixed(text) = turn.spec.words.clone() {
            turn.say_only(text, state);
        } else if let Some(look) = state.look_for(&mut turn.spec) {
            turn.phase = Phase::Looking(look);
        } else {
            turn.recall(state);
        }
        turn.seek_opinions(state);
        turn
    }

    /// The alerts that this turn thanks, if it is a thank-you.
    pub fn thanks(&self) -> Option<&Thanks> {
        match &self.spec.candidates.first()?.kind {
            CandidateKind::Alert { thanks, .. } => Some(thanks),
            _ => None,
        }
    }

    /// Each candidate that the turn answers, with its number in the prompt.
    pub fn answered(&self) -> impl Iterator<Item = (usize, &Candidate)> {
        let answers = self.answers.as_deref().unwrap_or_default();
        (1..).zip(&self.spec.candidates).filter(|(number, _)| answers.contains(number))
    }

    /// The language of the viewers whom the turn answers, if it is not the host's own.
    pub fn language(&self, state: &ShowState) -> Option<Language> {
        let answers = self.answers.as_deref().unwrap_or_default();
        let lines = (1..)
            .zip(&self.spec.candidates)
            .filter(|(number, _)| answers.is_empty() || answers.contains(number));
        let languages = lines.map(|(_, candidate)| state.language_for(candidate, &self.spec));
        self.spec.language.or_else(|| Language::shared_by(languages))
    }

    /// Whether the turn is prepared and cleared, and only waits for its time to air.
    pub fn is_ready(&self) -> bool {
        matches!(self.phase, Phase::Ready | Phase::Silent) && !self.awaits_opinion()
    }

    pub fn on_model(&mut self, ask: AskId, event: ModelEvent, state: &mut ShowState) {
        if let Some(writing) = self.writing.as_mut().filter(|writing| writing.expects(ask)) {
            let progress = writing.on_model(event, &mut self.spec, state);
            self.follow(progress, state);
        }
    }

    pub fn on_tool(&mut self, ask: AskId, result: Result<ToolOutcome, String>, state: &mut ShowState) {
        if let Some(writing) = self.writing.as_mut().filter(|writing| writing.expects(ask)) {
            let progress = writing.on_tool(result, &mut self.spec, state);
            self.follow(progress, state);
        }
    }

    pub fn on_voiced(&mut self, state: &mut ShowState) {
        if self.phase == Phase::Preparing {
            self.phase = Phase::Ready;
            self.measure_delay(state);
        }
    }

    /// The last gate before anything is seen or heard. Returns whether the turn is now on the air.
    pub fn take_air(&mut self, state: &mut ShowState) -> bool {
        if self.phase != Phase::Silent {
            self.check_freshness(state);
        }
        if self.phase == Phase::Dropped {
            return false;
        }
        for action in self.actions.drain(..) {
            state.commit(action);
        }
        if self.phase == Phase::Silent {
            self.phase = Phase::Dropped;
            return false;
        }
        self.phase = Phase::Airing(Playout::new(state.now));
        state.timing.aired();
        for (_, candidate) in self.answered() {
            state.chat.mark(candidate, Picked::Answered);
        }
        self.allow_cleared_pieces(state);
        state.effects.push(Effect::Air(self.id));
        true
    }

    pub fn on_piece_started(&mut self, index: usize, state: &mut ShowState) {
        let (Phase::Airing(playout), Some(line)) = (&mut self.phase, self.lines.get(index)) else { return };
        playout.lines_started = index + 1;
        let authors = self.answered().flat_map(|(_, candidate)| candidate.authors());
        let mut to: Vec<String> = authors.map(|viewer| viewer.login.clone()).collect();
        to.dedup();
        let speaker = self.spec.task.speaker().map_or(&state.rules.speech_rules.host, |other| &other.name);
        state.record(Event::Line {
            turn: self.id,
            speaker: speaker.clone(),
            to,
            attitude: line.attitude.clone(),
            text: line.text.clone(),
            spoken: line.spoken.clone(),
            delay_ms: self.delay_ms(state.now),
        });
    }

    fn measure_delay(&mut self, state: &mut ShowState) {
        if self.is_timed && self.is_ready() && self.spec.words == Words::Model {
            self.is_timed = false;
            state.timing.measure(state.now.since(self.started));
        }
    }

    /// Acts on what the model's latest output has led to.
    fn follow(&mut self, progress: Vec<Progress>, state: &mut ShowState) {
        for step in progress {
            let playout = self.phase.playout();
            match step {
                _ if self.writing.is_none() => break,
                Progress::Filter(FilterEvent::Answers(numbers)) => self.choose(numbers, state),
                Progress::Filter(FilterEvent::Line(line)) if self.misstates_a_tip(&line.spoken, state) => {
                    self.block(Guard::Unsafe, "it gives another sum than the tip's", state)
                }
                Progress::Filter(FilterEvent::Line(line)) => {
                    self.add_line(line, state);
                    if self.rambles() {
                        self.conclude(state);
                    }
                    if let Some(why) = playout.and_then(|playout| playout.giving_way) {
                        self.give_way(why, state);
                    }
                }
                Progress::Filter(FilterEvent::Blocked(guard, why)) => self.block(guard, &why, state),
                Progress::Filter(FilterEvent::Violation(violation)) => self.refuse(violation, state),
                Progress::Filter(FilterEvent::Closed) if self.lines.is_empty() => self.stay_silent(state),
                Progress::Filter(FilterEvent::Closed) => self.conclude(state),
                Progress::SecondTry { guard, why, reply } => self.record_block(guard, why, &reply, state),
                Progress::Decline => self.decline(state),
                Progress::Action(action) if playout.is_some() => state.commit(action),
                Progress::Action(action) => self.actions.push(action),
                Progress::Failed(_) if playout.is_some() => self.trail_off("the model failed", state),
                // Whole sentences are worth airing even if the rest never comes.
                Progress::Failed(_) if self.lines.last().is_some_and(|line| line.ends_sentence) => {
                    self.conclude(state)
                }
                Progress::Failed(loss) => self.lose(loss, state),
            }
        }
        self.seek_opinions(state);
    }

    /// The reply's header has said which candidates it answers.
    fn choose(&mut self, numbers: Vec<usize>, state: &mut ShowState) {
        if self.answers.as_ref() == Some(&numbers) || self.thanks().is_some() {
            return;
        }
        let added = numbers.iter().find(|number| !self.answers.iter().flatten().any(|old| old == *number));
        self.headers.extend(added.map(|number| (self.lines.len(), *number)));
        self.answers = Some(numbers);
        let chosen = |(_, candidate): (usize, &Candidate)| Chosen {
            user_id: candidate.authors().first().map(|viewer| viewer.id.clone()),
            login: candidate.authors().first().map(|viewer| viewer.login.clone()),
            name: candidate.authors().first().map(|viewer| viewer.name.clone()),
            people: candidate.people(),
            id: candidate.sources.last().map(|(id, _)| id.clone()),
            text: candidate.written.clone(),
        };
        for viewer in self.answered().flat_map(|(_, candidate)| candidate.authors()) {
            state.ask_about_name(viewer);
        }
        state.record(Event::Choice {
            turn: self.id,
            messages: self.answered().filter(|_| !self.spec.policy.private).map(chosen).collect(),
            delay_ms: self.delay_ms(state.now),
        });
        self.check_deletion(state);
        if self.phase.is_upcoming() {
            self.check_freshness(state);
        }
    }

    fn add_line(&mut self, line: Cleared<Line>, state: &mut ShowState) {
        state.effects.push(Effect::Synthesise(self.id, line.clone()));
        self.lines.push(line);
    }

    fn conclude(&mut self, state: &mut ShowState) {
        self.add_missing_names(state);
        self.finish_writing(state);
    }

    fn stay_silent(&mut self, state: &mut ShowState) {
        state.record(Event::Silent { turn: self.id, delay_ms: self.delay_ms(state.now) });
        if self.has_template() {
            return self.fall_back("the model stays silent", state);
        }
        self.finish_writing(state);
        self.failure = self.actions.is_empty().then(|| "the host chose to say nothing".to_owned());
        self.phase = Phase::Silent;
    }

    fn finish_writing(&mut self, state: &mut ShowState) {
        if self.writing.take().is_some() {
            state.effects.push(Effect::FinishWriting(self.id));
        }
    }

    fn delay_ms(&self, now: Moment) -> u64 {
        now.since(self.started).as_millis() as u64
    }
}

fn text_of(lines: &[Cleared<Line>]) -> String {
    lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ")
}
