//! A viewer in distress. The host gives them a helpline at once, keeps their words and their name to the control
//! room, answers what they write next, and holds the lighter parts of the show for a while.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use super::sources::{TurnSource, Turns};
use super::state::ShowState;
use super::{Director, Effect};
use crate::domain::{
    Candidate, CandidateKind, ChatMessage, Event, Hint, Language, Moderation, Moment, Part, Rank, ToolAccess,
    TurnId, Viewer, ViewerId, WakeReason,
};
use crate::prompt::Task;
use crate::script::{hint_for, is_in_crisis, spoken};
use crate::shows::{Due, Ending, TurnSpec, Words};

/// A viewer's messages stay private for this long after their last word of distress.
const PRIVATE_FOR: Duration = Duration::from_secs(30 * 60);
/// Nothing else is said for this long, the helpline included. After that, chat is answered again, without jokes.
const QUIET_FOR: Duration = Duration::from_secs(45);
/// The show is held at most once in this time, so that a troll with many accounts cannot stall it.
const HOLD_EVERY: Duration = Duration::from_secs(10 * 60);
/// The least time between two helplines. It doubles with each one in a row, up to the second value.
const HELPLINE_GAP: (Duration, Duration) = (Duration::from_secs(40), Duration::from_secs(5 * 60));
/// A viewer's first few messages are answered at the first pace, and later ones at the second.
const FOLLOW_UP_GAP: (Duration, Duration) = (Duration::from_secs(5), Duration::from_secs(120));
const PROMPT_FOLLOW_UPS: u32 = 3;
const MAX_CONCERNS: usize = 200;
const KEPT_MESSAGES: usize = 6;

#[derive(Clone, Debug)]
pub struct CareRules {
    /// The operator's own helpline, in place of the one in `care.md`.
    pub resource: Option<String>,
    pub hold: Duration,
}

/// One viewer in distress.
#[derive(Debug)]
struct Concern {
    serial: u64,
    viewer: Viewer,
    /// The language of their first message, if they are answered in it. Later ones may be too short to tell.
    language: Option<Language>,
    since: Moment,
    private_until: Moment,
    /// What they wrote first, and then their latest messages.
    messages: Vec<String>,
    /// What the host last answered them.
    answer: Option<String>,
    /// The operator has seen it, so the control room no longer lists it.
    dismissed: bool,
    unanswered: Option<ChatMessage>,
    follow_ups: u32,
    next_follow_up: Moment,
}

/// A viewer in distress, as the control room lists them.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ListedConcern {
    /// Rises with each new one.
    id: u64,
    login: String,
    name: String,
    messages: Vec<String>,
    answer: Option<String>,
    age_s: u64,
}

#[derive(Debug, Default)]
pub struct Care {
    concerns: VecDeque<Concern>,
    serial: u64,
    helpline_due: Option<Moment>,
    /// The language of all who wait for the helpline. `None` is the host's own.
    helpline_language: Option<Language>,
    last_helpline: Option<Moment>,
    helplines_in_a_row: u32,
    /// The viewer whom the turn under way answers.
    answering: Option<ViewerId>,
    hold_began: Option<Moment>,
    hold_ends: Moment,
}

impl Care {
    /// Until when turns of this rank may neither start nor air.
    pub fn holds_until(&self, rank: Rank) -> Moment {
        match rank {
            Rank::SMALL_TALK | Rank::ERUPTION | Rank::FORMAT | Rank::ALERT | Rank::RAID => self.hold_ends,
            Rank::CHAT | Rank::DECLINE => {
                self.hold_began.map_or(Moment::START, |began| self.hold_ends.min(began + QUIET_FOR))
            }
            _ => Moment::START,
        }
    }

    /// When the hold ends, if the show is held now.
    pub fn hold_end(&self, now: Moment) -> Option<Moment> {
        Some(self.hold_ends).filter(|end| *end > now)
    }

    pub fn is_private(&self, viewer: &ViewerId, now: Moment) -> bool {
        self.current(now).any(|concern| concern.viewer.id == *viewer)
    }

    /// Whether a text names a viewer whose name must stay private. A troll could call themselves after an everyday
    /// word, so a name counts as people would say it only during the hold.
    pub fn is_named_in(&self, text: &str, now: Moment) -> bool {
        let is_holding = self.hold_end(now).is_some();
        self.current(now).map(|concern| &concern.viewer).any(|viewer| {
            let is_handle = |word: &str| word.eq_ignore_ascii_case(viewer.handle()) || word == viewer.name;
            text.split(|c: char| !c.is_alphanumeric() && c != '_').any(is_handle)
                || (is_holding && spoken::is_named_in(viewer, text))
        })
    }

    pub fn viewers(&self) -> impl Iterator<Item = &Viewer> {
        self.concerns.iter().map(|concern| &concern.viewer)
    }

    pub fn owes_words(&self) -> bool {
        self.helpline_due.is_some() || self.concerns.iter().any(|concern| concern.unanswered.is_some())
    }

    pub fn listed(&self, now: Moment) -> Vec<ListedConcern> {
        let listed = self.concerns.iter().filter(|concern| !concern.dismissed).map(|concern| ListedConcern {
            id: concern.serial,
            login: concern.viewer.login.clone(),
            name: concern.viewer.name.clone(),
            messages: concern.messages.clone(),
            answer: concern.answer.clone(),
            age_s: now.since(concern.since).as_secs(),
        });
        let mut listed: Vec<ListedConcern> = listed.collect();
        listed.sort_by_key(|concern| concern.id);
        listed
    }

    /// The operator has seen every concern up to `last`. With none left, the show goes on.
    pub fn dismiss(&mut self, last: u64, now: Moment) {
        self.dismiss_where(|concern| concern.serial <= last, now);
    }

    /// A moderator or the operator has ignored this viewer, so they are taken for a troll.
    pub fn disregard(&mut self, viewer: &ViewerId, now: Moment) {
        if self.is_private(viewer, now) {
            self.moderate(&Moderation::Viewer(viewer.clone()));
            self.dismiss_where(|concern| concern.viewer.id == *viewer, now);
        }
    }

    fn dismiss_where(&mut self, is_seen: impl Fn(&Concern) -> bool, now: Moment) {
        for concern in self.concerns.iter_mut().filter(|concern| is_seen(concern)) {
            concern.dismissed = true;
            concern.messages.clear();
            concern.answer = None;
        }
        if self.concerns.iter().all(|concern| concern.dismissed) {
            self.hold_ends = self.hold_ends.min(now);
        }
    }

    /// A deleted message gets no answer. The helpline is still given, since moderators often delete such messages.
    pub fn moderate(&mut self, moderation: &Moderation) {
        for concern in &mut self.concerns {
            concern.unanswered.take_if(|message| moderation.covers(&message.id, &message.viewer.id));
        }
    }

    fn current(&self, now: Moment) -> impl Iterator<Item = &Concern> {
        self.concerns.iter().filter(move |concern| concern.private_until > now)
    }

    fn open(&mut self, message: &ChatMessage, language: Option<Language>, now: Moment) {
        self.concerns.retain(|concern| concern.viewer.id != message.viewer.id);
        if self.concerns.len() == MAX_CONCERNS {
            self.concerns.pop_front();
        }
        self.serial += 1;
        self.concerns.push_back(Concern {
            serial: self.serial,
            viewer: message.viewer.clone(),
            language,
            since: now,
            private_until: now + PRIVATE_FOR,
            messages: vec![message.text.clone()],
            answer: None,
            dismissed: false,
            unanswered: None,
            follow_ups: 0,
            next_follow_up: now,
        });
    }

    /// Returns whether the operator must look again, at a viewer whom they had already seen.
    fn add_message(&mut self, message: &ChatMessage, is_distress: bool, now: Moment) -> bool {
        let Some(concern) = self.concerns.iter_mut().find(|concern| concern.viewer.id == message.viewer.id)
        else {
            return false;
        };
        let is_new = !concern.messages.contains(&message.text);
        if is_new && !message.text.is_empty() && message.command().is_none() {
            concern.unanswered = Some(message.clone());
        }
        let is_reopened = is_distress && std::mem::take(&mut concern.dismissed);
        if is_reopened {
            self.serial += 1;
            concern.serial = self.serial;
            concern.since = now;
        }
        if is_distress {
            concern.private_until = now + PRIVATE_FOR;
        }
        if is_new && !concern.dismissed {
            if concern.messages.len() == KEPT_MESSAGES {
                concern.messages.remove(1);
            }
            concern.messages.push(message.text.clone());
        }
        is_reopened
    }

    fn owe_helpline(&mut self, language: Option<Language>, now: Moment) {
        self.helpline_language =
            language.filter(|_| self.helpline_due.is_none() || self.helpline_language == language);
        let recent = self.last_helpline.filter(|last| now.since(*last) < PRIVATE_FOR);
        if recent.is_none() {
            self.helplines_in_a_row = 0;
        }
        let doublings = self.helplines_in_a_row.saturating_sub(1).min(10);
        let gap = (HELPLINE_GAP.0 * 2u32.pow(doublings)).min(HELPLINE_GAP.1);
        self.helpline_due.get_or_insert(recent.map_or(now, |last| now.max(last + gap)));
    }

    /// Returns whether a hold has begun.
    fn begin_hold(&mut self, length: Duration, now: Moment) -> bool {
        let may_hold = self.hold_began.is_none_or(|began| now.since(began) >= HOLD_EVERY.max(2 * length));
        if may_hold {
            self.hold_began = Some(now);
            self.hold_ends = now + length;
        }
        may_hold
    }

    /// The place of the viewer whose message can be answered soonest.
    fn next_follow_up(&self) -> Option<usize> {
        let waiting = (0..self.concerns.len()).filter(|&at| self.concerns[at].unanswered.is_some());
        waiting.min_by_key(|&at| self.concerns[at].next_follow_up)
    }
}

impl Director {
    /// Returns whether the message is private, and so must go no further than the control room.
    pub(super) fn hear_distress(&mut self, message: &ChatMessage) -> bool {
        let is_ignored = self.state.ignored.has(&message.viewer);
        let is_distress = !message.bot && is_in_crisis(&message.text);
        if self.state.care.is_private(&message.viewer.id, self.state.now) {
            if !is_ignored && self.state.care.add_message(message, is_distress, self.state.now) {
                self.state.record(Event::Care { holds: false });
            }
            return true;
        }
        if is_distress {
            self.open_concern(message, is_ignored);
        }
        is_distress
    }

    fn open_concern(&mut self, message: &ChatMessage, is_ignored: bool) {
        const WHY: &str = "a viewer is in distress";
        let now = self.state.now;
        let id = &message.viewer.id;
        let language = self.state.language_of(&message.text);
        self.state.care.open(message, language, now);
        let holds = !is_ignored && self.state.care.begin_hold(self.state.rules.care.hold, now);
        if !is_ignored {
            self.state.care.owe_helpline(language, now);
        }
        self.state.record(Event::Care { holds });
        if holds && self.turns.next_rank().is_some_and(|rank| rank < Rank::CARE) {
            self.withdraw_next(WHY);
        }
        self.take_off_the_air(&|viewer| viewer.id == *id, WHY);
        self.state.effects.push(Effect::Unrecord(id.clone()));
        self.state.tonight.leave_out(|own| own == id);
        self.state.needs_saving = true;
        self.moderate(&Moderation::Viewer(id.clone()));
    }
}

/// Asks for the turns that `Care` owes.
pub struct CareSource;

impl TurnSource for CareSource {
    fn name(&self) -> &'static str {
        "a viewer in distress"
    }

    fn due(&self, state: &ShowState, turns: &Turns) -> Option<Due> {
        let care = &state.care;
        if turns.next_rank().is_some_and(|rank| matches!(rank, Rank::CARE | Rank::FOLLOW_UP)) {
            return None;
        }
        let helpline = care.helpline_due.map(|at| Due { at, rank: Rank::CARE });
        let follow_up = care
            .next_follow_up()
            .map(|at| Due { at: care.concerns[at].next_follow_up, rank: Rank::FOLLOW_UP });
        helpline.into_iter().chain(follow_up).min_by_key(|due| due.at.max(state.now))
    }

    fn start(&mut self, turn: TurnId, state: &mut ShowState, _: &Turns) -> Option<TurnSpec> {
        let now = state.now;
        match state.care.helpline_due.take_if(|due| *due <= now) {
            // After a long pause, the viewer is no longer waiting for it.
            Some(due) if now.since(due) > PRIVATE_FOR => None,
            Some(_) => helpline(turn, state),
            None => follow_up(turn, state),
        }
    }

    fn ended(&mut self, _: TurnId, spec: TurnSpec, ending: Ending, state: &mut ShowState) {
        let care = &mut state.care;
        match (spec.rank, ending) {
            // The number comes last, so a helpline that was stopped by a pause or an ad break is given again.
            (Rank::CARE, Ending::Withdrawn) => care.helpline_due = Some(state.now),
            (Rank::CARE, Ending::Spoke { rest, .. }) if !rest.is_empty() => {
                care.helpline_due = Some(state.now)
            }
            (Rank::FOLLOW_UP, Ending::Spoke { heard, .. }) => {
                let answered = care
                    .concerns
                    .iter_mut()
                    .find(|concern| Some(&concern.viewer.id) == care.answering.as_ref());
                if let Some(concern) = answered.filter(|concern| !concern.dismissed) {
                    concern.answer = Some(heard);
                }
            }
            _ => {}
        }
    }
}

fn set_line(step: &str, language: Option<Language>, turn: TurnId, state: &mut ShowState) -> Option<String> {
    // The operator's own helpline is written for those who speak the host's language.
    let resource = state.rules.care.resource.as_deref().filter(|_| language.is_none());
    let line = state.prompts_in(language).care(step, resource, turn.0);
    line.inspect_err(|error| state.record(Event::fault(Part::Prompts, error))).ok()
}

fn helpline(turn: TurnId, state: &mut ShowState) -> Option<TurnSpec> {
    state.care.last_helpline = Some(state.now);
    state.care.helplines_in_a_row += 1;
    let language = state.care.helpline_language;
    let words = Words::Fixed(set_line("helpline", language, turn, state)?);
    Some(private_turn(Rank::CARE, Task::Helpline, words, language))
}

fn follow_up(turn: TurnId, state: &mut ShowState) -> Option<TurnSpec> {
    let now = state.now;
    let at = state.care.next_follow_up()?;
    let concern = &mut state.care.concerns[at];
    let message = concern.unanswered.take().filter(|_| concern.private_until > now)?;
    concern.follow_ups += 1;
    let language = concern.language;
    state.care.answering = Some(concern.viewer.id.clone());
    let gap = if concern.follow_ups < PROMPT_FOLLOW_UPS { FOLLOW_UP_GAP.0 } else { FOLLOW_UP_GAP.1 };
    // The gap is shared, so that many accounts get no more of the air than one.
    let others_wait = if state.care.hold_end(now).is_none() { FOLLOW_UP_GAP.1 / 2 } else { Duration::ZERO };
    for (place, concern) in state.care.concerns.iter_mut().enumerate() {
        let wait = if place == at { gap } else { others_wait };
        concern.next_follow_up = concern.next_follow_up.max(now + wait);
    }
    // A model is not trusted with more words of distress, nor with an order or a request for advice.
    let is_grave = is_in_crisis(&message.text);
    let needs_a_set_line = is_grave
        || state.rules.hold_replies
        || hint_for(&message.text).is_some_and(|hint| hint != Hint::Distress)
        || state.rules.speech_rules.blocklist.blocks(&message.text);
    let line = set_line(if is_grave { "again" } else { "listening" }, language, turn, state)?;
    if needs_a_set_line {
        return Some(private_turn(Rank::FOLLOW_UP, Task::SetLine, Words::Fixed(line), language));
    }
    // A group has no author, so the model is not told the name, and neither is the journal.
    let nameless = Candidate {
        kind: CandidateKind::Group { people: 1 },
        hint: Some(Hint::InCrisis),
        ..Candidate::of_message(&message, now)
    };
    Some(TurnSpec {
        candidates: vec![nameless],
        waiting: 1,
        must_answer: true,
        ..private_turn(Rank::FOLLOW_UP, Task::Chat, Words::ModelOr(line), language)
    })
}

fn private_turn(rank: Rank, task: Task, words: Words, language: Option<Language>) -> TurnSpec {
    let mut spec = TurnSpec { language, ..TurnSpec::new(WakeReason::Chat, rank, task, words) };
    spec.policy.private = true;
    spec.policy.remembered = false;
    spec.policy.starts_pause = rank == Rank::CARE;
    spec.policy.tools = ToolAccess::Nothing;
    spec
}
