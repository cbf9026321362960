//! Ordinary chat, with at most one format running over it.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::task::{Context, Waker};
use std::time::Duration;

use serde_json::json;

use super::chat::ChatShow;
use super::context::{ChatListener, ShowContext, SpeechRequest};
use super::{Due, Ending, FORMATS, Pacing, ShowEffect, ShowInput, TurnSpec, View, Words};
use crate::domain::text::one_line;
use crate::domain::{ChatMessage, Event, Moderation, Moment, Panel, Rank, ToolAccess, WakeReason};
use crate::prompt::Task;
use crate::settings::Talkativeness;

/// The pause between answers while a format takes questions.
const QUESTIONS_PAUSE: Duration = Duration::from_secs(1);

struct RunningFormat {
    show: ShowContext,
    script: Pin<Box<dyn Future<Output = ()>>>,
    /// The speech whose turn is under way.
    speaking: Option<SpeechRequest>,
    /// When the format's clock was last moved on. `None` while it stands still.
    ticked: Option<Moment>,
}

pub struct Programme {
    pub chat: ChatShow,
    running: Option<RunningFormat>,
    chat_has_the_turn: bool,
    effects: Vec<ShowEffect>,
    /// The last job of the formats that are over. A result up to this id is late.
    last_job: u64,
    last_ended: Moment,
    random: fastrand::Rng,
    now: Moment,
}

impl Programme {
    pub fn new(seed: u64) -> Self {
        Self {
            chat: ChatShow::new(seed),
            running: None,
            chat_has_the_turn: false,
            effects: Vec::new(),
            last_job: 0,
            last_ended: Moment::START,
            random: fastrand::Rng::with_seed(seed),
            now: Moment::START,
        }
    }

    /// The format may take the message, as a vote or a guess. Otherwise it is ordinary chat.
    pub fn hear(&mut self, now: Moment, message: ChatMessage, view: &View) {
        let may_play = !message.bot && !view.chat.ignored.contains(&message.viewer.login);
        if !(may_play && self.listeners().iter().rev().any(|listener| listener.borrow_mut().hear(&message))) {
            // A format that asks for questions must get them, however little the host talks otherwise.
            let is_invited =
                self.running.as_ref().is_some_and(|running| running.show.state.borrow().takes_questions);
            let talkativeness = if is_invited { Talkativeness::Normal } else { view.talkativeness };
            self.chat.hear(now, message, &View { talkativeness, ..*view });
        }
    }

    pub fn moderate(&mut self, moderation: &Moderation) {
        self.chat.moderate(moderation);
        for listener in self.listeners() {
            listener.borrow_mut().moderate(moderation);
        }
    }

    pub fn handle(&mut self, input: ShowInput, view: &View) {
        match (input, &self.running) {
            (ShowInput::Start { name, topic }, _) => self.start_format(&name, &topic, view),
            (ShowInput::Stop, _) => self.end_format("stopped"),
            (ShowInput::Job(id, result), Some(running)) if id.0 > self.last_job => {
                running.show.finish_job(id, result);
            }
            (ShowInput::Remark(remark), Some(running)) => running.show.take_remark(remark),
            (ShowInput::Job(..) | ShowInput::Remark(_), _) => {}
        }
    }

    pub fn due(&self, view: &View) -> Option<Due> {
        let Some(running) = &self.running else {
            let is_wanted =
                |due: &Due| due.rank != Rank::SMALL_TALK || view.talkativeness >= Talkativeness::Normal;
            return Some(self.chat.due(view)).filter(is_wanted);
        };
        let state = running.show.state.borrow();
        if state.speech.is_some() {
            return Some(Due { at: Moment::START, rank: Rank::FORMAT });
        }
        if state.takes_questions { question_due(&self.chat, view) } else { None }
    }

    /// Called when a turn is due. In a long silence, it may start a format instead.
    pub fn start_turn(&mut self, now: Moment, view: &View) -> Option<TurnSpec> {
        let spec = match &mut self.running {
            Some(running) => {
                if let Some(spec) = running.start_turn(now) {
                    self.chat_has_the_turn = false;
                    return Some(spec);
                }
                self.chat.start(now, &with_short_pause(view))
            }
            None => {
                if let Some(name) = self.format_for_a_silence(now, view) {
                    self.start_format(name, "", view);
                    return None;
                }
                self.chat.start(now, view)
            }
        };
        self.chat_has_the_turn = spec.is_some();
        spec
    }

    pub fn turn_ended(&mut self, now: Moment, ending: Ending, view: &View) {
        if std::mem::take(&mut self.chat_has_the_turn) {
            return self.chat.ended(now, ending, view);
        }
        let Some(running) = &mut self.running else { return };
        let Some(speech) = running.speaking.take() else { return };
        let mut state = running.show.state.borrow_mut();
        match ending {
            Ending::Withdrawn => state.speech = Some(speech),
            // It gave way to a raid or a pause, and goes on from there.
            Ending::Spoke { rest, .. } if !rest.is_empty() => {
                state.speech = Some(SpeechRequest { words: Words::Fixed(rest), ..speech })
            }
            Ending::Spoke { heard, lasted, .. } => {
                // `state.time` is behind, since `run` has not been called for this input yet.
                let time = state.time + now.since(self.now);
                state.heard = Some(heard);
                state.began = time.saturating_sub(lasted);
            }
            Ending::Nothing => state.heard = Some(String::new()),
        }
    }

    /// Lets the format go as far as it can. Called after every input, and at the deadline.
    pub fn run(&mut self, now: Moment, view: &View) -> Vec<ShowEffect> {
        self.now = now;
        if let Some(running) = &mut self.running {
            let mut state = running.show.state.borrow_mut();
            if let Some(then) = running.ticked {
                state.time += now.since(then);
            }
            running.ticked = (!view.is_taken).then_some(now);
            state.questions_wait =
                state.takes_questions && (self.chat_has_the_turn || question_due(&self.chat, view).is_some());
            // Each wait sets the timer again as it is polled.
            state.timer = None;
            drop(state);
            let ended = !view.is_taken
                && running.script.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready();
            self.effects.append(&mut running.show.state.borrow_mut().effects);
            if ended {
                self.end_format("ended");
            }
        }
        std::mem::take(&mut self.effects)
    }

    pub fn deadline(&self) -> Option<Moment> {
        let running = self.running.as_ref()?;
        let state = running.show.state.borrow();
        Some(running.ticked? + state.timer?.saturating_sub(state.time))
    }

    /// The name of the format that is running.
    pub fn format(&self) -> Option<&'static str> {
        self.running.as_ref().map(|running| running.show.name)
    }

    pub fn panel(&self) -> Option<Panel> {
        let state = self.running.as_ref()?.show.state.borrow();
        let seconds = |span: Duration| span.as_secs_f64().ceil() as u64;
        let countdown =
            state.countdown.map(|(end, span)| (seconds(end.saturating_sub(state.time)), seconds(span)));
        let mut panel = Panel { countdown, ..state.panel.clone() };
        for listener in self.listeners() {
            listener.borrow().draw(&mut panel);
        }
        Some(panel)
    }

    fn format_for_a_silence<'a>(&mut self, now: Moment, view: &View<'a>) -> Option<&'a String> {
        let rules = view.shows;
        if self.chat.due(view).rank != Rank::SMALL_TALK || now.since(self.last_ended) < rules.rest {
            return None;
        }
        let possible: Vec<_> =
            rules.host_may_start.iter().filter(|name| rules.obstacle(name).is_none()).collect();
        self.random.choice(possible)
    }

    fn start_format(&mut self, name: &str, topic: &str, view: &View) {
        let Some(format) = FORMATS.iter().find(|format| format.name == name) else { return };
        self.end_format("stopped");
        let topic = one_line(topic, usize::MAX);
        let show = ShowContext::new(format.name, topic, self.random.u64(..), self.last_job, view);
        *show.panel() =
            Panel { show: format.name.to_owned(), title: show.text("title", json!({})), ..Panel::default() };
        self.effects.push(ShowEffect::Record(Event::Show { name: format.name, state: "started" }));
        let script = (format.script)(show.clone());
        self.running = Some(RunningFormat { script, show, speaking: None, ticked: None });
    }

    /// `state` is the journal's word for how it ended.
    fn end_format(&mut self, state: &'static str) {
        let Some(RunningFormat { show, .. }) = self.running.take() else { return };
        self.last_job = show.state.borrow().last_job;
        self.last_ended = self.now;
        self.effects.push(ShowEffect::CancelJobs);
        self.effects.push(ShowEffect::Record(Event::Show { name: show.name, state }));
    }

    fn listeners(&self) -> Vec<Rc<RefCell<dyn ChatListener>>> {
        let Some(running) = &self.running else { return Vec::new() };
        running.show.state.borrow().listeners.iter().filter_map(Weak::upgrade).collect()
    }
}

impl RunningFormat {
    /// The turn for the speech that the format waits to give, if there is one.
    fn start_turn(&mut self, now: Moment) -> Option<TurnSpec> {
        let mut state = self.show.state.borrow_mut();
        self.speaking = state.speech.take();
        let SpeechRequest { task, words, not_before } = self.speaking.clone()?;
        let mut spec = TurnSpec::new(WakeReason::Show, Rank::FORMAT, task, words);
        spec.not_before = now + not_before.saturating_sub(state.time);
        spec.policy.reviewed = matches!(spec.task, Task::Show { reviewed: true, .. });
        spec.policy.remembered = false;
        spec.policy.tools = ToolAccess::Nothing;
        Some(spec)
    }
}

fn with_short_pause<'a>(view: &View<'a>) -> View<'a> {
    View { pacing: Pacing { pause: view.pacing.pause.min(QUESTIONS_PAUSE), ..view.pacing }, ..*view }
}

/// When a message will be answered, while a format takes questions.
fn question_due(chat: &ChatShow, view: &View) -> Option<Due> {
    Some(chat.due(&with_short_pause(view))).filter(|due| due.rank == Rank::CHAT)
}
