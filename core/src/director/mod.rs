//! Decides who speaks, and when. It turns timed inputs into effects, and never waits or does I/O.

mod alerts;
mod budget;
mod care;
mod closing;
mod declining;
mod direct_calls;
mod evening;
mod games;
mod hearing;
mod holds;
mod ignoring;
mod inbound;
mod languages;
mod names;
mod order_queue;
mod orders;
mod prompting;
mod protocol;
mod reading_ahead;
mod recent_chat;
mod remarks;
mod remembering;
mod rules;
mod schedule;
mod show_source;
mod sources;
mod state;
mod status;
mod steering;
mod timing;
mod turn;
mod watching;
mod writing;

pub use alerts::AlertRules;
pub use care::ListedConcern;
pub use evening::{Count, EveningOrder};
pub use games::{GameEffect, GameInput};
pub use holds::Hold;
pub use order_queue::ListedOrder;
pub use orders::{Order, check_speech};
pub use protocol::{Effect, Input, SavedState};
pub use rules::{Content, Rules};
pub use sources::{TurnSource, Turns};
pub use state::ShowState;
pub use status::{Activity, ShowStatus};

use self::closing::Closing;
use self::evening::EveningState;
use self::reading_ahead::ReadingAhead;
use self::sources::Sources;
use crate::domain::{AskId, MemoryEvent, Moment, Playback, Rank, Request, TurnId, Verdict};
use crate::prompt::{Task, TemplateError};
use crate::script::Length;
use crate::shows::TurnSpec;

pub struct Director {
    state: ShowState,
    sources: Sources,
    turns: Turns,
    last_turn: TurnId,
    last_was_cut: bool,
    /// When the current run of thank-yous began. A turn of the show ends the run.
    thanking_since: Option<Moment>,
    closing: Option<Closing>,
    ahead: ReadingAhead,
    evening: EveningState,
}

impl Director {
    /// Turns are numbered on from `last_turn`. `seed` orders the topics.
    pub fn new(rules: Rules, last_turn: TurnId, seed: u64) -> Self {
        Self {
            state: ShowState::new(rules),
            sources: Sources::new(seed),
            turns: Turns::default(),
            last_turn,
            last_was_cut: false,
            thanking_since: None,
            closing: None,
            ahead: ReadingAhead::default(),
            evening: EveningState::default(),
        }
    }

    /// Adds a source of turns besides the built-in ones.
    pub fn add_source(&mut self, source: impl TurnSource + 'static) {
        self.sources.added.push(Box::new(source));
    }

    pub fn handle(&mut self, now: Moment, input: Input) -> Vec<Effect> {
        self.state.now = now;
        self.ahead.outdated |= !matches!(input, Input::Tick);
        for source in &mut self.sources.added {
            source.observe(&input, &self.state);
        }
        self.dispatch(input);
        self.begin_tonight_if_free();
        self.state.watch_budget();
        while self.advance() {}
        self.sources.games.set_panel_free(self.sources.show.format().is_none());
        if std::mem::take(&mut self.state.needs_saving) {
            self.state.effects.push(Effect::Save(self.saved_state()));
        }
        std::mem::take(&mut self.state.effects)
    }

    /// No turn is under way, and nothing but a silence would start one.
    pub fn is_quiet(&self) -> bool {
        let Sources { orders, alerts, declines, show, .. } = &self.sources;
        let nothing_waits = orders.waiting() == 0
            && declines.is_empty()
            && self.sources.announcements.is_empty()
            && !self.sources.replies.is_owed()
            && !self.state.care.owes_words()
            && alerts.is_empty()
            && self.show_due().is_none_or(|due| due.rank == Rank::SMALL_TALK);
        self.turns.is_empty()
            && show.format().is_none()
            && (nothing_waits || self.state.holds.has(Hold::Moderator))
    }

    pub fn is_paused(&self) -> bool {
        self.state.holds.has(Hold::Operator)
    }

    pub fn is_on_air(&self) -> bool {
        self.turns.airing.is_some()
    }

    /// A speech is on the air, or being prepared.
    pub fn is_speaking(&self) -> bool {
        self.is_on_air() || self.turns.next.is_some()
    }

    /// The name of the format that is running.
    pub fn format(&self) -> Option<&'static str> {
        self.sources.show.format()
    }

    /// How many messages and thank-yous are waiting.
    pub fn backlog(&self) -> usize {
        self.sources.show.chat.backlog() + self.sources.alerts.owed().len()
    }

    /// A request outside any turn: for a draft, or for a model to read the prompt's start ahead of time.
    pub fn request_for(&mut self, task: Task) -> Result<Request, TemplateError> {
        self.state.request(&TurnSpec::outside_a_turn(task), &[], &[], false)
    }

    /// Why the persona or the channel file does not fit in the model's context, if one does not.
    pub fn overflow_warning(&self) -> Option<&str> {
        self.state.overflow_warning.as_deref()
    }

    /// Advice for when a small model is given the long rules of a copied `rules.md`.
    pub fn outdated_rules(&self) -> Option<&'static str> {
        (self.state.model.small && self.state.asks_for_a_header()).then_some(
            "your rules.md gives this small model the long rules and no examples, which makes it slower and duller; \
             delete rules.md, turn.md and earlier.md from your prompts folder, unless you have changed them",
        )
    }

    /// The length that replies to chat are held to.
    pub fn reply_length(&self) -> Option<Length> {
        self.state.reply_length()
    }

    fn dispatch(&mut self, input: Input) {
        let state = &mut self.state;
        match input {
            Input::Tick => {}
            Input::Clock(reading) => self.set_clock(reading),
            Input::StreamSwitched { on: true } => self.switch_stream_on(),
            Input::StreamSwitched { on: false } => self.end_tonight(),
            Input::QuestionVerdict(id, verdict) => self.on_question_verdict(&id, &verdict),
            Input::Passages(passages) => state.passages = passages,
            Input::Restore(saved) => self.restore(saved),
            Input::Chat(message) => self.hear(message),
            Input::Hearing(hearing) => self.on_hearing(hearing),
            Input::Mute(muted) => self.mute(muted),
            Input::Seen(id, sight) => self.on_seen(id, sight),
            Input::Alert(alert) => self.hear_alert(alert),
            Input::Happening(happening) => state.hear_happening(happening),
            Input::Game(input) => self.sources.games.handle(input, state),
            Input::Stream(news) => self.follow_stream(news),
            Input::Moderation(moderation) => {
                self.delete(&moderation);
                self.state.effects.push(Effect::Remember(MemoryEvent::Removed(moderation)));
            }
            Input::Model(ask, event) => {
                if let Some(turn) = self.turns.find(ask.turn) {
                    turn.on_model(ask, event, state);
                }
            }
            Input::ToolEnded(ask, result) => {
                if let Some(turn) = self.turns.find(ask.turn) {
                    turn.on_tool(ask, result, state);
                }
            }
            Input::Verdict(ask, verdict) => self.on_verdict(ask, verdict),
            Input::NameVerdict(name, verdict) => state.on_name_verdict(name, &verdict),
            Input::Playback(playback) => self.on_playback(playback),
            Input::Recalled(id, memories) if id > self.last_turn => self.ahead.memories = memories,
            Input::Recalled(id, memories) => {
                if let Some(turn) = self.turns.find(id) {
                    turn.on_recalled(memories, state);
                }
            }
            Input::Show(input) => self.tell_show(input),
            Input::Past(past) => {
                state.past = past;
                state.measure_prompt();
            }
            Input::ModelTraits(traits) => {
                state.model = traits;
                state.measure_prompt();
                self.forget_reading_ahead();
            }
            Input::VoicedLanguages(languages) => state.voiced_languages = languages,
            Input::NewModel => state.looks.is_refused = false,
            Input::Forget(person) => {
                self.forget(&person);
                self.forget_reading_ahead();
            }
            Input::Order(order) => self.obey(order),
            Input::Rules(rules) => self.change_rules(*rules),
            Input::Interrupt => self.interrupt(),
            Input::Hold(hold) => self.hold(hold),
            Input::Release(hold) => self.release(hold),
            Input::CloseEvening(last_words) => self.close_evening(last_words),
            Input::Gap => {
                for turn in self.turns.airing.iter_mut().chain(&mut self.turns.next) {
                    turn.stop("the machine slept", state);
                }
                self.sources.show.chat.drop_backlog(state.now);
            }
        }
    }

    /// Takes up new settings or prompts, and drops what held only under the old ones.
    fn change_rules(&mut self, rules: Rules) {
        let state = &mut self.state;
        if rules.opinion != state.rules.opinion {
            state.names = Default::default();
        }
        let old = std::mem::replace(&mut state.rules, rules);
        state.find_place_again(&old.running_order);
        // A new host would take the last one's speeches for its own.
        if old.speech_rules.host != state.rules.speech_rules.host {
            state.history = Default::default();
        }
        if old.prompts.topics != state.rules.prompts.topics {
            state.draw_subjects_again();
        }
        state.measure_prompt();
        self.hold_while_offline();
    }

    fn saved_state(&self) -> SavedState {
        let mut tonight = self.state.tonight.clone();
        if !self.state.rules.remembers {
            tonight.leave_out(|_| true);
        }
        SavedState {
            tonight,
            alerts: self.sources.alerts.unsaid(),
            ignored: self.state.ignored.clone(),
            paused: self.is_paused(),
            muted: self.is_muted(),
            stopped_playing: self.sources.games.is_stopped,
            paused_by_moderator: self.state.holds.has(Hold::Moderator),
        }
    }

    fn restore(&mut self, saved: SavedState) {
        for thanks in saved.alerts {
            self.sources.alerts.restore(thanks, &mut self.state);
        }
        self.state.ignored = saved.ignored;
        self.state.mic.is_muted = saved.muted;
        self.sources.games.is_stopped = saved.stopped_playing;
        self.restore_tonight(saved.tonight);
        if saved.paused {
            self.hold(Hold::Operator);
        }
        if saved.paused_by_moderator {
            self.hold(Hold::Moderator);
        }
        self.hold_while_offline();
    }

    /// Silences the host, and keeps the operator's waiting orders from following. A held reply is left alone.
    fn interrupt(&mut self) {
        if self.turns.next_rank() == Some(Rank::OPERATOR) {
            self.withdraw_next("interrupt");
        }
        self.sources.orders.fail_waiting("you interrupted the host");
        self.sources.replies.clear();
        if let Some(turn) = &mut self.turns.next {
            turn.stop("interrupt", &mut self.state);
        }
        self.skip("interrupt");
    }

    /// Stops the speech on the air for good, and the one being prepared unless it is the operator's or a helpline.
    fn skip(&mut self, why: &str) {
        if let Some(turn) = &mut self.turns.airing {
            turn.abandon();
            turn.stop(why, &mut self.state);
        }
        if let Some(turn) = self.turns.next.as_mut().filter(|turn| turn.spec.rank < Rank::CARE) {
            turn.stop(why, &mut self.state);
        }
    }

    fn on_verdict(&mut self, ask: AskId, verdict: Verdict) {
        let Some(turn) = self.turns.find(ask.turn) else { return };
        for removal in turn.on_verdict(ask.serial, verdict, &mut self.state) {
            self.delete(&removal);
        }
    }

    fn on_playback(&mut self, playback: Playback) {
        let state = &mut self.state;
        match playback {
            Playback::Ready(id) => {
                if let Some(turn) = self.turns.find(id) {
                    turn.on_voiced(state);
                }
            }
            Playback::PieceStarted { turn: id, index } => {
                if let Some(turn) = self.turns.find(id) {
                    turn.on_piece_started(index, state);
                    if turn.has_said_its_names() {
                        self.sources.alerts.names_said(id, state);
                    }
                }
            }
            Playback::Ended { turn: id, heard, gaps, underruns } => {
                let Some(mut turn) = self.turns.airing.take_if(|turn| turn.id == id) else { return };
                self.last_was_cut = turn.is_cut();
                let ending = turn.end(heard, gaps, underruns, state);
                state.last_sound = Some(state.now);
                if turn.spec.policy.starts_pause {
                    state.last_spoke = state.last_sound;
                }
                self.report_ending(turn, ending);
            }
        }
    }
}
