//! The show that the director holds: ordinary chat, with at most one format running over it.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::task::{Context, Waker};
use std::time::Duration;

use serde_json::json;

use super::chat::ChatShow;
use super::set::{Floor, Set, Speech};
use super::{Brief, Cue, FORMATS, Note, Outcome, Pacing, Show, Studio, Wish, Words};
use crate::domain::text::one_line;
use crate::domain::{ChatMessage, Event, Moderation, Moment, Panel, WakeReason};

const QUESTIONS_PAUSE: Duration = Duration::from_secs(1);

struct Running {
    set: Set,
    script: Pin<Box<dyn Future<Output = ()>>>,
    /// The speech whose turn is under way.
    speaking: Option<Speech>,
    /// When its clock was last moved on. `None` while it stands still.
    ticked: Option<Moment>,
}

pub struct Programme {
    chat: ChatShow,
    running: Option<Running>,
    chat_has_the_turn: bool,
    wishes: Vec<Wish>,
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
            wishes: Vec::new(),
            last_job: 0,
            last_ended: Moment::START,
            random: fastrand::Rng::with_seed(seed),
            now: Moment::START,
        }
    }

    fn start(&mut self, name: &str, topic: &str, studio: &Studio) {
        let Some(format) = FORMATS.iter().find(|format| format.name == name) else { return };
        self.end("stopped");
        let set =
            Set::new(format.name, one_line(topic, usize::MAX), self.random.u64(..), self.last_job, studio);
        *set.panel() =
            Panel { show: format.name.to_owned(), title: set.text("title", json!({})), ..Panel::default() };
        self.wishes.push(Wish::Record(Event::Show { name: format.name, state: "started" }));
        self.running =
            Some(Running { script: (format.script)(set.clone()), set, speaking: None, ticked: None });
    }

    fn end(&mut self, state: &'static str) {
        let Some(Running { set, .. }) = self.running.take() else { return };
        (self.last_job, self.last_ended) = (set.state.borrow().last_job, self.now);
        self.wishes.extend([Wish::Strike, Wish::Record(Event::Show { name: set.name, state })]);
    }

    fn floors(&self) -> Vec<Rc<RefCell<dyn Floor>>> {
        self.running
            .iter()
            .flat_map(|running| {
                running.set.state.borrow().floors.iter().filter_map(Weak::upgrade).collect::<Vec<_>>()
            })
            .collect()
    }

    fn with_no_pause<'a>(studio: &Studio<'a>) -> Studio<'a> {
        Studio {
            pacing: Pacing { pause: studio.pacing.pause.min(QUESTIONS_PAUSE), ..studio.pacing },
            ..*studio
        }
    }

    fn questions_cue(chat: &ChatShow, studio: &Studio) -> Option<Cue> {
        chat.cue(&Self::with_no_pause(studio)).filter(|cue| cue.reason == WakeReason::Chat)
    }
}

impl Show for Programme {
    fn hear(&mut self, now: Moment, message: ChatMessage, studio: &Studio) {
        let may_play = !message.bot && !studio.chat.ignored.contains(&message.viewer.login);
        if !(may_play && self.floors().iter().rev().any(|floor| floor.borrow_mut().hear(&message))) {
            self.chat.hear(now, message, studio);
        }
    }

    fn moderate(&mut self, moderation: &Moderation) {
        self.chat.moderate(moderation);
        self.floors().iter().for_each(|floor| floor.borrow_mut().moderate(moderation));
    }

    fn drop_backlog(&mut self, now: Moment) {
        self.chat.drop_backlog(now);
    }

    fn thaw(&mut self, since: Moment, now: Moment) {
        self.chat.thaw(since, now);
    }

    fn cue(&self, studio: &Studio) -> Option<Cue> {
        let Some(running) = &self.running else { return self.chat.cue(studio) };
        let state = running.set.state.borrow();
        let own = state.speech.as_ref().map(|_| Cue { at: Moment::START, reason: WakeReason::Show });
        own.or_else(|| Self::questions_cue(&self.chat, studio).filter(|_| state.takes_questions))
    }

    fn wake(&mut self, now: Moment, studio: &Studio) -> Option<Brief> {
        let rules = studio.shows;
        let is_slow = self.running.is_none()
            && self.chat.cue(studio).is_some_and(|cue| cue.reason == WakeReason::Silence);
        let possible =
            || rules.host_may_start.iter().filter(|name| rules.obstacle(name).is_none()).collect::<Vec<_>>();
        if is_slow
            && now.since(self.last_ended) >= rules.rest
            && let Some(name) = self.random.choice(possible())
        {
            self.start(name, "", studio);
            return None;
        }
        let speech = self.running.as_mut().and_then(|running| {
            let mut state = running.set.state.borrow_mut();
            running.speaking = state.speech.take();
            running.speaking.clone().map(|speech| (speech, state.time))
        });
        let brief = match speech {
            Some((Speech { task, words, not_before }, time)) => {
                self.chat_has_the_turn = false;
                return Some(Brief {
                    reason: WakeReason::Show,
                    task,
                    words,
                    offers: Vec::new(),
                    waiting: 0,
                    must_answer: false,
                    not_before: now + not_before.saturating_sub(time),
                });
            }
            None if self.running.is_some() => self.chat.wake(now, &Self::with_no_pause(studio)),
            None => self.chat.wake(now, studio),
        };
        self.chat_has_the_turn = brief.is_some();
        brief
    }

    fn preview(&self, now: Moment, studio: &Studio) -> Option<Brief> {
        self.chat.preview(now, studio)
    }

    fn settle(&mut self, now: Moment, outcome: Outcome) {
        if std::mem::take(&mut self.chat_has_the_turn) {
            return self.chat.settle(now, outcome);
        }
        let Some((speech, set)) =
            self.running.as_mut().and_then(|running| Some((running.speaking.take()?, &running.set)))
        else {
            return;
        };
        let mut state = set.state.borrow_mut();
        match outcome {
            Outcome::Withdrawn => state.speech = Some(speech),
            // It gave way to a raid or a pause, and goes on from there.
            Outcome::Spoke { rest, .. } if !rest.is_empty() => {
                state.speech = Some(Speech { words: Words::Fixed(rest), ..speech })
            }
            Outcome::Spoke { heard, lasted, .. } => {
                // The show's clock is moved on only after an input has been taken in.
                let time = state.time + now.since(self.now);
                (state.heard, state.began) = (Some(heard), time.saturating_sub(lasted));
            }
            Outcome::Nothing => state.heard = Some(String::new()),
        }
    }

    fn backlog(&self) -> usize {
        self.chat.backlog()
    }

    fn note(&mut self, note: Note, studio: &Studio) {
        match (note, &self.running) {
            (Note::Start { name, topic }, _) => self.start(&name, &topic, studio),
            (Note::Stop, _) => self.end("stopped"),
            (Note::Job(id, result), Some(running)) if id.0 > self.last_job => {
                drop(running.set.state.borrow_mut().results.insert(id, result))
            }
            (Note::Remark(remark), Some(running)) => running.set.take_remark(remark),
            (Note::Job(..) | Note::Remark(_), _) => {}
        }
    }

    fn run(&mut self, now: Moment, studio: &Studio) -> Vec<Wish> {
        self.now = now;
        if let Some(running) = &mut self.running {
            let mut state = running.set.state.borrow_mut();
            state.time += std::mem::replace(&mut running.ticked, (!studio.is_taken).then_some(now))
                .map_or(Duration::ZERO, |then| now.since(then));
            state.questions_wait = state.takes_questions
                && (self.chat_has_the_turn || Self::questions_cue(&self.chat, studio).is_some());
            // Each wait sets it again as it is polled.
            state.timer = None;
            drop(state);
            let ended = !studio.is_taken
                && running.script.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready();
            self.wishes.append(&mut running.set.state.borrow_mut().wishes);
            if ended {
                self.end("ended");
            }
        }
        std::mem::take(&mut self.wishes)
    }

    fn deadline(&self) -> Option<Moment> {
        let running = self.running.as_ref()?;
        let state = running.set.state.borrow();
        Some(running.ticked? + state.timer?.saturating_sub(state.time))
    }

    fn panel(&self) -> Option<Panel> {
        let state = self.running.as_ref()?.set.state.borrow();
        let seconds = |span: Duration| span.as_secs_f64().ceil() as u64;
        let mut panel = Panel {
            countdown: state
                .countdown
                .map(|(end, span)| (seconds(end.saturating_sub(state.time)), seconds(span))),
            ..state.panel.clone()
        };
        self.floors().iter().for_each(|floor| floor.borrow().draw(&mut panel));
        Some(panel)
    }
}
