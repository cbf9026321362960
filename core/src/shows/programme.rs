//! The show that the director holds: ordinary chat, with at most one format running over it.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::task::{Context, Waker};
use std::time::Duration;

use serde_json::json;

use super::chat::ChatShow;
use super::context::{ChatListener, ShowContext, SpeechRequest};
use super::{Cue, Ending, FORMATS, Pacing, Show, ShowEffect, ShowInput, TurnSpec, View, Words};
use crate::domain::text::one_line;
use crate::domain::{ChatMessage, Event, Moderation, Moment, Panel, WakeReason};

const QUESTIONS_PAUSE: Duration = Duration::from_secs(1);

struct Running {
    show: ShowContext,
    script: Pin<Box<dyn Future<Output = ()>>>,
    /// The speech whose turn is under way.
    speaking: Option<SpeechRequest>,
    /// When its clock was last moved on. `None` while it stands still.
    ticked: Option<Moment>,
}

pub struct Programme {
    chat: ChatShow,
    running: Option<Running>,
    chat_has_the_turn: bool,
    effects: Vec<ShowEffect>,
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

    fn start(&mut self, name: &str, topic: &str, view: &View) {
        let Some(format) = FORMATS.iter().find(|format| format.name == name) else { return };
        self.end("stopped");
        let show = ShowContext::new(
            format.name,
            one_line(topic, usize::MAX),
            self.random.u64(..),
            self.last_job,
            view,
        );
        *show.panel() =
            Panel { show: format.name.to_owned(), title: show.text("title", json!({})), ..Panel::default() };
        self.effects.push(ShowEffect::Record(Event::Show { name: format.name, state: "started" }));
        self.running =
            Some(Running { script: (format.script)(show.clone()), show, speaking: None, ticked: None });
    }

    fn end(&mut self, state: &'static str) {
        let Some(Running { show, .. }) = self.running.take() else { return };
        (self.last_job, self.last_ended) = (show.state.borrow().last_job, self.now);
        self.effects
            .extend([ShowEffect::CancelJobs, ShowEffect::Record(Event::Show { name: show.name, state })]);
    }

    fn listeners(&self) -> Vec<Rc<RefCell<dyn ChatListener>>> {
        self.running
            .iter()
            .flat_map(|running| {
                running.show.state.borrow().listeners.iter().filter_map(Weak::upgrade).collect::<Vec<_>>()
            })
            .collect()
    }

    fn with_no_pause<'a>(view: &View<'a>) -> View<'a> {
        View { pacing: Pacing { pause: view.pacing.pause.min(QUESTIONS_PAUSE), ..view.pacing }, ..*view }
    }

    fn questions_cue(chat: &ChatShow, view: &View) -> Option<Cue> {
        chat.cue(&Self::with_no_pause(view)).filter(|cue| cue.reason == WakeReason::Chat)
    }
}

impl Show for Programme {
    fn hear(&mut self, now: Moment, message: ChatMessage, view: &View) {
        let may_play = !message.bot && !view.chat.ignored.contains(&message.viewer.login);
        if !(may_play && self.listeners().iter().rev().any(|listener| listener.borrow_mut().hear(&message))) {
            self.chat.hear(now, message, view);
        }
    }

    fn moderate(&mut self, moderation: &Moderation) {
        self.chat.moderate(moderation);
        self.listeners().iter().for_each(|listener| listener.borrow_mut().moderate(moderation));
    }

    fn drop_backlog(&mut self, now: Moment) {
        self.chat.drop_backlog(now);
    }

    fn thaw(&mut self, since: Moment, now: Moment) {
        self.chat.thaw(since, now);
    }

    fn cue(&self, view: &View) -> Option<Cue> {
        let Some(running) = &self.running else { return self.chat.cue(view) };
        let state = running.show.state.borrow();
        let own = state.speech.as_ref().map(|_| Cue { at: Moment::START, reason: WakeReason::Show });
        own.or_else(|| Self::questions_cue(&self.chat, view).filter(|_| state.takes_questions))
    }

    fn wake(&mut self, now: Moment, view: &View) -> Option<TurnSpec> {
        let rules = view.shows;
        let is_slow = self.running.is_none()
            && self.chat.cue(view).is_some_and(|cue| cue.reason == WakeReason::Silence);
        let possible =
            || rules.host_may_start.iter().filter(|name| rules.obstacle(name).is_none()).collect::<Vec<_>>();
        if is_slow
            && now.since(self.last_ended) >= rules.rest
            && let Some(name) = self.random.choice(possible())
        {
            self.start(name, "", view);
            return None;
        }
        let speech = self.running.as_mut().and_then(|running| {
            let mut state = running.show.state.borrow_mut();
            running.speaking = state.speech.take();
            running.speaking.clone().map(|speech| (speech, state.time))
        });
        let spec = match speech {
            Some((SpeechRequest { task, words, not_before }, time)) => {
                self.chat_has_the_turn = false;
                return Some(TurnSpec {
                    reason: WakeReason::Show,
                    task,
                    words,
                    candidates: Vec::new(),
                    waiting: 0,
                    must_answer: false,
                    not_before: now + not_before.saturating_sub(time),
                });
            }
            None if self.running.is_some() => self.chat.wake(now, &Self::with_no_pause(view)),
            None => self.chat.wake(now, view),
        };
        self.chat_has_the_turn = spec.is_some();
        spec
    }

    fn preview(&self, now: Moment, view: &View) -> Option<TurnSpec> {
        self.chat.preview(now, view)
    }

    fn settle(&mut self, now: Moment, outcome: Ending) {
        if std::mem::take(&mut self.chat_has_the_turn) {
            return self.chat.settle(now, outcome);
        }
        let Some((speech, show)) =
            self.running.as_mut().and_then(|running| Some((running.speaking.take()?, &running.show)))
        else {
            return;
        };
        let mut state = show.state.borrow_mut();
        match outcome {
            Ending::Withdrawn => state.speech = Some(speech),
            // It gave way to a raid or a pause, and goes on from there.
            Ending::Spoke { rest, .. } if !rest.is_empty() => {
                state.speech = Some(SpeechRequest { words: Words::Fixed(rest), ..speech })
            }
            Ending::Spoke { heard, lasted, .. } => {
                // The show's clock is moved on only after an input has been taken in.
                let time = state.time + now.since(self.now);
                (state.heard, state.began) = (Some(heard), time.saturating_sub(lasted));
            }
            Ending::Nothing => state.heard = Some(String::new()),
        }
    }

    fn backlog(&self) -> usize {
        self.chat.backlog()
    }

    fn note(&mut self, note: ShowInput, view: &View) {
        match (note, &self.running) {
            (ShowInput::Start { name, topic }, _) => self.start(&name, &topic, view),
            (ShowInput::Stop, _) => self.end("stopped"),
            (ShowInput::Job(id, result), Some(running)) if id.0 > self.last_job => {
                drop(running.show.state.borrow_mut().results.insert(id, result))
            }
            (ShowInput::Remark(remark), Some(running)) => running.show.take_remark(remark),
            (ShowInput::Job(..) | ShowInput::Remark(_), _) => {}
        }
    }

    fn run(&mut self, now: Moment, view: &View) -> Vec<ShowEffect> {
        self.now = now;
        if let Some(running) = &mut self.running {
            let mut state = running.show.state.borrow_mut();
            state.time += std::mem::replace(&mut running.ticked, (!view.is_taken).then_some(now))
                .map_or(Duration::ZERO, |then| now.since(then));
            state.questions_wait = state.takes_questions
                && (self.chat_has_the_turn || Self::questions_cue(&self.chat, view).is_some());
            // Each wait sets it again as it is polled.
            state.timer = None;
            drop(state);
            let ended = !view.is_taken
                && running.script.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready();
            self.effects.append(&mut running.show.state.borrow_mut().effects);
            if ended {
                self.end("ended");
            }
        }
        std::mem::take(&mut self.effects)
    }

    fn deadline(&self) -> Option<Moment> {
        let running = self.running.as_ref()?;
        let state = running.show.state.borrow();
        Some(running.ticked? + state.timer?.saturating_sub(state.time))
    }

    fn panel(&self) -> Option<Panel> {
        let state = self.running.as_ref()?.show.state.borrow();
        let seconds = |span: Duration| span.as_secs_f64().ceil() as u64;
        let mut panel = Panel {
            countdown: state
                .countdown
                .map(|(end, span)| (seconds(end.saturating_sub(state.time)), seconds(span))),
            ..state.panel.clone()
        };
        self.listeners().iter().for_each(|listener| listener.borrow().draw(&mut panel));
        Some(panel)
    }
}
