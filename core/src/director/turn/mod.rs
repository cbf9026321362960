//! One turn, from its wake to its last sample.

mod ending;
mod judging;
mod recalling;
mod reciting;
mod showing;

use self::judging::Judging;
use super::Effect;
use super::desk::Desk;
use super::recent_chat::Picked;
use super::timing::Loss;
use super::writing::{Progress, Writing};
use crate::domain::text::one_line;
use crate::domain::{
    AskId, Chosen, Event, Guard, Line, ModelEvent, Moderation, Moment, Offer, OfferKind, Part, StageAction,
    Thanks, ToolOutcome, TurnId, WakeReason,
};
use crate::script::{Cleared, Ruling};
use crate::shows::{Brief, Words};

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
    pub brief: Brief,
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
    pub fn start(id: TurnId, mut brief: Brief, desk: &mut Desk) -> Self {
        desk.add_hints(&mut brief);
        desk.record(Event::Wake {
            turn: id,
            reason: brief.reason,
            waiting: brief.waiting,
            offered: brief.offers.len(),
            user_ids: brief.offers.iter().flat_map(Offer::authors).map(|viewer| viewer.id.clone()).collect(),
        });
        brief.offers.iter().for_each(|offer| desk.chat.mark(offer, Picked::Offered));
        let answers = (brief.reason == WakeReason::Alert).then(|| vec![1]);
        let mut turn = Self {
            id,
            brief,
            phase: Phase::Preparing { voiced: false },
            woke: desk.now,
            aired: desk.now,
            abandoned: false,
            gives_back: false,
            delay_noted: false,
            judging: desk.rules.opinion.map(Judging::new),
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
        if let Words::Fixed(text) = turn.brief.words.clone() {
            turn.say_only(text, desk);
        } else {
            turn.recall(desk);
        }
        turn.seek_opinions(desk);
        turn
    }

    /// The alerts that it thanks.
    pub fn thanks(&self) -> Option<&Thanks> {
        match &self.brief.offers.first()?.kind {
            OfferKind::Alert { thanks, .. } => Some(thanks),
            _ => None,
        }
    }

    pub fn on_model(&mut self, ask: AskId, event: ModelEvent, desk: &mut Desk) {
        if let Some(writing) = self.writing.as_mut().filter(|writing| writing.expects(ask)) {
            let progress = writing.on_model(event, &mut self.brief, desk);
            self.follow(progress, desk);
        }
    }

    pub fn on_tool(&mut self, ask: AskId, result: Result<ToolOutcome, String>, desk: &mut Desk) {
        if let Some(writing) = self.writing.as_mut().filter(|writing| writing.expects(ask)) {
            let progress = writing.on_tool(result, &mut self.brief, desk);
            self.follow(progress, desk);
        }
    }

    pub fn on_voiced(&mut self, desk: &mut Desk) {
        if self.phase == (Phase::Preparing { voiced: false }) {
            self.phase = Phase::Preparing { voiced: true };
            self.note_delay(desk);
        }
    }

    fn note_delay(&mut self, desk: &mut Desk) {
        if self.is_ready()
            && self.brief.words == Words::Model
            && !std::mem::replace(&mut self.delay_noted, true)
        {
            desk.timing.measure(desk.now.since(self.woke));
        }
    }

    pub fn on_piece_started(&mut self, index: usize, desk: &mut Desk) {
        let Some(line) = self.lines.get(index) else { return };
        self.lines_started = index + 1;
        let mut to: Vec<String> = self
            .answered()
            .flat_map(|(_, offer)| offer.authors())
            .map(|viewer| viewer.login.clone())
            .collect();
        to.dedup();
        desk.record(Event::Line {
            turn: self.id,
            speaker: self
                .brief
                .task
                .speaker()
                .map_or(&desk.rules.house.host, |speaker| &speaker.name)
                .clone(),
            to,
            attitude: line.attitude.clone(),
            text: line.text.clone(),
            spoken: line.spoken.clone(),
            delay_ms: self.delay_ms(desk.now),
        });
    }

    pub fn moderate(&mut self, moderation: &Moderation, desk: &mut Desk) {
        self.brief.offers.iter_mut().for_each(|offer| offer.moderate(moderation));
        if self.is_deleted() {
            self.block(Guard::Deleted, "a moderator removed the message or its author", desk);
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
    pub fn take_air(&mut self, desk: &mut Desk) {
        if self.phase != Phase::Mute {
            self.check_freshness(desk);
        }
        if self.phase == Phase::Lost {
            return;
        }
        self.actions.drain(..).for_each(|action| desk.commit(action));
        self.phase = if self.phase == Phase::Mute { Phase::Lost } else { Phase::Airing { cut: false } };
        if self.phase != Phase::Lost {
            desk.timing.aired();
            self.aired = desk.now;
            self.answered().for_each(|(_, offer)| desk.chat.mark(offer, Picked::Answered));
            self.open_gate(desk);
            desk.effects.push(Effect::Air(self.id));
        }
    }

    /// Stops everything at once. Doing it twice is harmless.
    pub fn stop(&mut self, why: &str, desk: &mut Desk) {
        match self.phase {
            Phase::Airing { cut: true } | Phase::Lost => return,
            Phase::Airing { cut: false } => desk.record(Event::Cut { turn: self.id, why: why.to_owned() }),
            Phase::Preparing { .. } | Phase::Mute => {
                desk.record(Event::Dropped { turn: self.id, why: why.to_owned() })
            }
        }
        self.cancel(desk);
    }

    fn follow(&mut self, progress: Vec<Progress>, desk: &mut Desk) {
        for step in progress {
            match step {
                _ if self.writing.is_none() => break,
                Progress::Ruling(Ruling::Answers(numbers)) => self.choose(numbers, desk),
                Progress::Ruling(Ruling::Line(line)) => {
                    self.add_line(line, desk);
                    if self.rambles() {
                        self.conclude(desk);
                    }
                    self.giving_way.into_iter().for_each(|why| self.give_way(why, desk));
                }
                Progress::Ruling(Ruling::Blocked(guard, why)) => self.block(guard, &why, desk),
                Progress::Ruling(Ruling::Breach(breach)) => self.refuse(breach, desk),
                Progress::Ruling(Ruling::Closed) if self.lines.is_empty() => self.stay_silent(desk),
                Progress::Ruling(Ruling::Closed) => self.conclude(desk),
                Progress::SecondTry { guard, why, reply } => self.record_block(guard, why, &reply, desk),
                Progress::Decline => self.decline(desk),
                Progress::Action(action) if matches!(self.phase, Phase::Airing { .. }) => desk.commit(action),
                Progress::Action(action) => self.actions.push(action),
                Progress::Failed(_) if matches!(self.phase, Phase::Airing { .. }) => {
                    self.trail_off("the model failed", desk)
                }
                // Whole sentences are worth airing even if the rest never comes.
                Progress::Failed(_) if self.lines.last().is_some_and(|line| line.ends_sentence) => {
                    self.conclude(desk)
                }
                Progress::Failed(loss) => self.lose(loss, desk),
            }
        }
        self.seek_opinions(desk);
    }

    fn add_line(&mut self, line: Cleared<Line>, desk: &mut Desk) {
        desk.effects.push(Effect::Synthesise(self.id, line.clone()));
        self.lines.push(line);
    }

    fn conclude(&mut self, desk: &mut Desk) {
        self.add_missing_names(desk);
        self.seal(desk);
    }

    fn stay_silent(&mut self, desk: &mut Desk) {
        desk.record(Event::Silent { turn: self.id, delay_ms: self.delay_ms(desk.now) });
        if self.has_template() {
            return self.fall_back("the model stays silent", desk);
        }
        self.seal(desk);
        self.phase = Phase::Mute;
    }

    fn choose(&mut self, numbers: Vec<usize>, desk: &mut Desk) {
        if self.answers.as_ref() == Some(&numbers) || self.thanks().is_some() {
            return;
        }
        self.answers = Some(numbers);
        let chosen = |(_, offer): (usize, &Offer)| Chosen {
            user_id: offer.authors().first().map(|viewer| viewer.id.clone()),
            login: offer.authors().first().map(|viewer| viewer.login.clone()),
            people: if let OfferKind::Fold { people } = offer.kind { people } else { 1 },
            text: offer.text.clone(),
        };
        desk.record(Event::Choice {
            turn: self.id,
            messages: self.answered().map(chosen).collect(),
            delay_ms: self.delay_ms(desk.now),
        });
        if self.is_deleted() {
            self.block(Guard::Deleted, "a moderator removed the message or its author", desk);
        } else if matches!(self.phase, Phase::Preparing { .. }) {
            self.check_freshness(desk);
        }
    }

    pub fn answered(&self) -> impl Iterator<Item = (usize, &Offer)> {
        (1..)
            .zip(&self.brief.offers)
            .filter(|(number, _)| self.answers.iter().flatten().any(|answer| answer == number))
    }

    /// A speech to the whole room falls only with everything that it could be about.
    fn is_deleted(&self) -> bool {
        let offers = &self.brief.offers;
        self.answered().any(|(_, offer)| offer.deleted)
            || (!offers.is_empty() && offers.iter().all(|offer| offer.deleted))
    }

    fn check_freshness(&mut self, desk: &mut Desk) {
        let newest = self.brief.offers.iter().map(|offer| offer.arrived).max();
        let oldest_answered = self.answered().map(|(_, offer)| offer.arrived).min();
        let Some(age) = oldest_answered.or(newest).map(|arrived| desk.now.since(arrived)) else { return };
        // What the operator chose or approves is never too late.
        if age > desk.rules.pacing.stale
            && self.brief.reason == WakeReason::Chat
            && !self.approved
            && !desk.rules.hold_replies
        {
            if self.phase == (Phase::Preparing { voiced: false }) {
                desk.timing.measure(desk.now.since(self.woke));
            }
            self.block(Guard::Stale, &format!("the message is {:.1} s old", age.as_secs_f32()), desk);
        }
    }

    fn block(&mut self, guard: Guard, why: &str, desk: &mut Desk) {
        if matches!(self.phase, Phase::Lost | Phase::Airing { cut: true }) {
            return;
        }
        let reply = self.writing.as_ref().map_or_else(|| self.text(), |writing| writing.reply().to_owned());
        self.record_block(guard, why.to_owned(), &reply, desk);
        match (self.phase, guard) {
            (Phase::Airing { .. }, Guard::Deleted) => self.stop("deleted", desk),
            (Phase::Airing { .. }, Guard::Unsafe) => self.stop("unsafe", desk),
            (Phase::Airing { .. }, _) => self.trail_off("blocked", desk),
            // Its template names the same people, so it has to be made anew.
            (_, Guard::Deleted) => self.cancel(desk),
            (_, Guard::Unsafe) if self.has_template() => self.fall_back("the reply was blocked", desk),
            (_, Guard::Stale) => self.lose(Some(Loss::Stale), desk),
            (_, Guard::Malformed) => self.lose(Some(Loss::Malformed), desk),
            _ => self.lose(None, desk),
        }
    }

    fn record_block(&self, guard: Guard, detail: String, reply: &str, desk: &mut Desk) {
        desk.record(Event::Blocked {
            turn: self.id,
            guard,
            detail,
            text: one_line(reply, 400),
            delay_ms: self.delay_ms(desk.now),
        });
    }

    /// What was cleared plays to its end; nothing is added to it.
    fn trail_off(&mut self, why: &str, desk: &mut Desk) {
        desk.record(Event::Cut { turn: self.id, why: why.to_owned() });
        self.trailed_off = true;
        self.seal(desk);
        self.seek_opinions(desk);
    }

    fn lose(&mut self, loss: Option<Loss>, desk: &mut Desk) {
        if self.has_template() {
            return self.fall_back("the model failed", desk);
        }
        self.cancel(desk);
        if let Some(advice) = loss.and_then(|loss| desk.timing.lost(loss, &desk.rules.pacing)) {
            desk.record(Event::fault(Part::Pacing, advice));
        }
    }

    fn cancel(&mut self, desk: &mut Desk) {
        self.writing = None;
        self.phase = if matches!(self.phase, Phase::Airing { .. }) {
            Phase::Airing { cut: true }
        } else {
            Phase::Lost
        };
        desk.effects.push(Effect::Cancel(self.id));
    }

    fn seal(&mut self, desk: &mut Desk) {
        if self.writing.take().is_some() {
            desk.effects.push(Effect::Seal(self.id));
        }
    }

    fn delay_ms(&self, now: Moment) -> u64 {
        now.since(self.woke).as_millis() as u64
    }
}
