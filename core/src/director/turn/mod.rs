//! One turn, from its wake to its last sample.

mod ending;
mod judging;
mod recalling;
mod reciting;
mod showing;

use self::judging::Judging;
use super::Effect;
use super::recent_chat::Picked;
use super::state::ShowState;
use super::timing::Loss;
use super::writing::{Progress, Writing};
use crate::domain::text::one_line;
use crate::domain::{
    AskId, Candidate, CandidateKind, Chosen, Event, Guard, Line, ModelEvent, Moderation, Moment, Part,
    StageAction, Thanks, ToolOutcome, TurnId, WakeReason,
};
use crate::script::{Cleared, Ruling};
use crate::shows::{TurnSpec, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Nothing of it can be seen or heard yet.
    Preparing {
        voiced: bool,
    },
    /// The model had nothing to say. What it did with tools still waits for the air.
    Mute,
    Airing {
        cut: bool,
    },
    /// It ended before taking the air.
    Lost,
}

#[derive(Debug)]
pub struct Turn {
    pub id: TurnId,
    pub spec: TurnSpec,
    pub phase: Phase,
    /// Someone wanted it stopped, or it cannot be said: it is not to be tried again.
    pub abandoned: bool,
    /// It fell for one message, so the others that it was offered are to be read again.
    pub gives_back: bool,
    woke: Moment,
    delay_noted: bool,
    judging: Option<Judging>,
    aired: Moment,
    /// `None` once there is no more to say.
    writing: Option<Writing>,
    /// The numbers of the lines answered, once the header is read. Empty is the whole room.
    answers: Option<Vec<usize>>,
    lines: Vec<Cleared<Line>>,
    lines_started: usize,
    actions: Vec<StageAction>,
    /// Why it must stop at the end of a sentence, and the piece where that is, once written.
    giving_way: Option<&'static str>,
    last_line: Option<usize>,
    trailed_off: bool,
    approved: bool,
    /// It waits for the memory before it asks the model.
    recalling: bool,
    /// It answers someone who has been forgotten, so nothing of it is kept.
    erased: bool,
}

impl Turn {
    pub fn start(id: TurnId, mut spec: TurnSpec, state: &mut ShowState) -> Self {
        state.add_hints(&mut spec);
        state.record(Event::Wake {
            turn: id,
            reason: spec.reason,
            waiting: spec.waiting,
            offered: spec.candidates.len(),
            user_ids: spec
                .candidates
                .iter()
                .flat_map(Candidate::authors)
                .map(|viewer| viewer.id.clone())
                .collect(),
        });
        spec.candidates.iter().for_each(|candidate| state.chat.mark(candidate, Picked::Offered));
        let answers = (spec.reason == WakeReason::Alert).then(|| vec![1]);
        let mut turn = Self {
            id,
            spec,
            phase: Phase::Preparing { voiced: false },
            woke: state.now,
            aired: state.now,
            abandoned: false,
            gives_back: false,
            delay_noted: false,
            judging: state.rules.opinion.map(Judging::new),
            writing: None,
            answers,
            lines: Vec::new(),
            lines_started: 0,
            actions: Vec::new(),
            giving_way: None,
            last_line: None,
            trailed_off: false,
            approved: false,
            recalling: false,
            erased: false,
        };
        if let Words::Fixed(text) = turn.spec.words.clone() {
            turn.say_only(text, state);
        } else {
            turn.recall(state);
        }
        turn.seek_opinions(state);
        turn
    }

    /// The alerts that it thanks.
    pub fn thanks(&self) -> Option<&Thanks> {
        match &self.spec.candidates.first()?.kind {
            CandidateKind::Alert { thanks, .. } => Some(thanks),
            _ => None,
        }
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
        if self.phase == (Phase::Preparing { voiced: false }) {
            self.phase = Phase::Preparing { voiced: true };
            self.note_delay(state);
        }
    }

    fn note_delay(&mut self, state: &mut ShowState) {
        if self.is_ready()
            && self.spec.words == Words::Model
            && !std::mem::replace(&mut self.delay_noted, true)
        {
            state.timing.measure(state.now.since(self.woke));
        }
    }

    pub fn on_piece_started(&mut self, index: usize, state: &mut ShowState) {
        let Some(line) = self.lines.get(index) else { return };
        self.lines_started = index + 1;
        let mut to: Vec<String> = self
            .answered()
            .flat_map(|(_, candidate)| candidate.authors())
            .map(|viewer| viewer.login.clone())
            .collect();
        to.dedup();
        state.record(Event::Line {
            turn: self.id,
            speaker: self
                .spec
                .task
                .speaker()
                .map_or(&state.rules.speech_rules.host, |speaker| &speaker.name)
                .clone(),
            to,
            attitude: line.attitude.clone(),
            text: line.text.clone(),
            spoken: line.spoken.clone(),
            delay_ms: self.delay_ms(state.now),
        });
    }

    pub fn moderate(&mut self, moderation: &Moderation, state: &mut ShowState) {
        self.spec.candidates.iter_mut().for_each(|candidate| candidate.moderate(moderation));
        if self.is_deleted() {
            self.block(Guard::Deleted, "a moderator removed the message or its author", state);
        }
    }

    /// Whether only the clock keeps it off the air.
    pub fn is_ready(&self) -> bool {
        matches!(self.phase, Phase::Preparing { voiced: true } | Phase::Mute) && !self.awaits_opinion()
    }

    pub fn has_actions(&self) -> bool {
        !self.actions.is_empty()
    }

    /// The last gate before anything is seen or heard.
    pub fn take_air(&mut self, state: &mut ShowState) {
        if self.phase != Phase::Mute {
            self.check_freshness(state);
        }
        if self.phase == Phase::Lost {
            return;
        }
        self.actions.drain(..).for_each(|action| state.commit(action));
        self.phase = if self.phase == Phase::Mute { Phase::Lost } else { Phase::Airing { cut: false } };
        if self.phase != Phase::Lost {
            state.timing.aired();
            self.aired = state.now;
            self.answered().for_each(|(_, candidate)| state.chat.mark(candidate, Picked::Answered));
            self.open_gate(state);
            state.effects.push(Effect::Air(self.id));
        }
    }

    /// Stops everything at once. Doing it twice is harmless.
    pub fn stop(&mut self, why: &str, state: &mut ShowState) {
        match self.phase {
            Phase::Airing { cut: true } | Phase::Lost => return,
            Phase::Airing { cut: false } => state.record(Event::Cut { turn: self.id, why: why.to_owned() }),
            Phase::Preparing { .. } | Phase::Mute => {
                state.record(Event::Dropped { turn: self.id, why: why.to_owned() })
            }
        }
        self.cancel(state);
    }

    fn follow(&mut self, progress: Vec<Progress>, state: &mut ShowState) {
        for step in progress {
            match step {
                _ if self.writing.is_none() => break,
                Progress::Ruling(Ruling::Answers(numbers)) => self.choose(numbers, state),
                Progress::Ruling(Ruling::Line(line)) => {
                    self.add_line(line, state);
                    if self.rambles() {
                        self.conclude(state);
                    }
                    self.giving_way.into_iter().for_each(|why| self.give_way(why, state));
                }
                Progress::Ruling(Ruling::Blocked(guard, why)) => self.block(guard, &why, state),
                Progress::Ruling(Ruling::Breach(breach)) => self.refuse(breach, state),
                Progress::Ruling(Ruling::Closed) if self.lines.is_empty() => self.stay_silent(state),
                Progress::Ruling(Ruling::Closed) => self.conclude(state),
                Progress::SecondTry { guard, why, reply } => self.record_block(guard, why, &reply, state),
                Progress::Decline => self.decline(state),
                Progress::Action(action) if matches!(self.phase, Phase::Airing { .. }) => {
                    state.commit(action)
                }
                Progress::Action(action) => self.actions.push(action),
                Progress::Failed(_) if matches!(self.phase, Phase::Airing { .. }) => {
                    self.trail_off("the model failed", state)
                }
                // Whole sentences are worth airing even if the rest never comes.
                Progress::Failed(_) if self.lines.last().is_some_and(|line| line.ends_sentence) => {
                    self.conclude(state)
                }
                Progress::Failed(loss) => self.lose(loss, state),
            }
        }
        self.seek_opinions(state);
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
        self.phase = Phase::Mute;
    }

    fn choose(&mut self, numbers: Vec<usize>, state: &mut ShowState) {
        if self.answers.as_ref() == Some(&numbers) || self.thanks().is_some() {
            return;
        }
        self.answers = Some(numbers);
        let chosen = |(_, candidate): (usize, &Candidate)| Chosen {
            user_id: candidate.authors().first().map(|viewer| viewer.id.clone()),
            login: candidate.authors().first().map(|viewer| viewer.login.clone()),
            people: if let CandidateKind::Group { people } = candidate.kind { people } else { 1 },
            text: candidate.text.clone(),
        };
        state.record(Event::Choice {
            turn: self.id,
            messages: self.answered().map(chosen).collect(),
            delay_ms: self.delay_ms(state.now),
        });
        if self.is_deleted() {
            self.block(Guard::Deleted, "a moderator removed the message or its author", state);
        } else if matches!(self.phase, Phase::Preparing { .. }) {
            self.check_freshness(state);
        }
    }

    pub fn answered(&self) -> impl Iterator<Item = (usize, &Candidate)> {
        (1..)
            .zip(&self.spec.candidates)
            .filter(|(number, _)| self.answers.iter().flatten().any(|answer| answer == number))
    }

    /// A speech to the whole room falls only with everything that it could be about.
    fn is_deleted(&self) -> bool {
        let candidates = &self.spec.candidates;
        self.answered().any(|(_, candidate)| candidate.deleted)
            || (!candidates.is_empty() && candidates.iter().all(|candidate| candidate.deleted))
    }

    fn check_freshness(&mut self, state: &mut ShowState) {
        let newest = self.spec.candidates.iter().map(|candidate| candidate.arrived).max();
        let oldest_answered = self.answered().map(|(_, candidate)| candidate.arrived).min();
        let Some(age) = oldest_answered.or(newest).map(|arrived| state.now.since(arrived)) else { return };
        // What the operator chose or approves is never too late.
        if age > state.rules.pacing.stale
            && self.spec.reason == WakeReason::Chat
            && !self.approved
            && !state.rules.hold_replies
        {
            if self.phase == (Phase::Preparing { voiced: false }) {
                state.timing.measure(state.now.since(self.woke));
            }
            self.block(Guard::Stale, &format!("the message is {:.1} s old", age.as_secs_f32()), state);
        }
    }

    fn block(&mut self, guard: Guard, why: &str, state: &mut ShowState) {
        if matches!(self.phase, Phase::Lost | Phase::Airing { cut: true }) {
            return;
        }
        let reply = self.writing.as_ref().map_or_else(|| self.text(), |writing| writing.reply().to_owned());
        self.record_block(guard, why.to_owned(), &reply, state);
        match (self.phase, guard) {
            (Phase::Airing { .. }, Guard::Deleted) => self.stop("deleted", state),
            (Phase::Airing { .. }, Guard::Unsafe) => self.stop("unsafe", state),
            (Phase::Airing { .. }, _) => self.trail_off("blocked", state),
            // Its template names the same people, so it has to be made anew.
            (_, Guard::Deleted) => self.cancel(state),
            (_, Guard::Unsafe) if self.has_template() => self.fall_back("the reply was blocked", state),
            (_, Guard::Stale) => self.lose(Some(Loss::Stale), state),
            (_, Guard::Malformed) => self.lose(Some(Loss::Malformed), state),
            _ => self.lose(None, state),
        }
    }

    fn record_block(&self, guard: Guard, detail: String, reply: &str, state: &mut ShowState) {
        state.record(Event::Blocked {
            turn: self.id,
            guard,
            detail,
            text: one_line(reply, 400),
            delay_ms: self.delay_ms(state.now),
        });
    }

    /// What was cleared plays to its end; nothing is added to it.
    fn trail_off(&mut self, why: &str, state: &mut ShowState) {
        state.record(Event::Cut { turn: self.id, why: why.to_owned() });
        self.trailed_off = true;
        self.finish_writing(state);
        self.seek_opinions(state);
    }

    fn lose(&mut self, loss: Option<Loss>, state: &mut ShowState) {
        if self.has_template() {
            return self.fall_back("the model failed", state);
        }
        self.cancel(state);
        if let Some(advice) = loss.and_then(|loss| state.timing.lost(loss, &state.rules.pacing)) {
            state.record(Event::fault(Part::Pacing, advice));
        }
    }

    fn cancel(&mut self, state: &mut ShowState) {
        self.writing = None;
        self.phase = if matches!(self.phase, Phase::Airing { .. }) {
            Phase::Airing { cut: true }
        } else {
            Phase::Lost
        };
        state.effects.push(Effect::Cancel(self.id));
    }

    fn finish_writing(&mut self, state: &mut ShowState) {
        if self.writing.take().is_some() {
            state.effects.push(Effect::FinishWriting(self.id));
        }
    }

    fn delay_ms(&self, now: Moment) -> u64 {
        now.since(self.woke).as_millis() as u64
    }
}
