//! A whole evening, unattended: the stream, its title, the opening and the closing.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;

use super::Runner;
use crate::config::evening_at;
use crate::control::Script;
use crate::daemon::evening::{Evening, Facts, Step};
use crate::daemon::scripts;
use crate::director::{Hold, Input, Order, check_speech};
use crate::domain::PlatformAction;
use crate::support::files;

#[derive(Default)]
pub struct Schedule {
    evening: Evening,
    /// The schedule has opened an evening, which has not ended yet.
    pub is_evening: bool,
    /// The director is saying the closing, and nothing else happens until that is over.
    is_closing: bool,
    /// The operator has been told that their pause holds the evening back.
    has_warned: bool,
}

impl Runner {
    pub(super) fn follow_schedule(&mut self) {
        while self.mode.is_live() && !self.schedule.is_closing {
            let facts = self.schedule_facts();
            let is_held_back =
                self.schedule.evening == Evening::Waiting && facts.evening.is_some() && facts.paused;
            if is_held_back && !self.schedule.has_warned {
                tracing::warn!("the evening is due, but you have the air; `antenne ctl resume` starts it");
            }
            self.schedule.has_warned = is_held_back;
            let Some(step) = self.schedule.evening.step(&facts) else { return };
            self.take_step(step, &facts);
        }
    }

    pub(super) fn end_evening(&mut self) {
        self.schedule.is_closing = false;
        self.schedule.is_evening = false;
        self.set_stream(false);
    }

    fn take_step(&mut self, step: Step, facts: &Facts) {
        let may_speak = facts.live && !facts.paused;
        match step {
            // The schedule was set in the middle of its own hours, so the show goes on.
            Step::Wait if may_speak && facts.evening.is_some() => {}
            Step::Wait => self.handle(Input::Hold(Hold::Schedule)),
            Step::StartStream => {
                let title = self.active.config.settings.schedule.title.clone().map(PlatformAction::Title);
                if let Some(title) =
                    title.and_then(|title| self.active.rules.speech_rules.clear_action(title))
                {
                    self.parts.sources.act(title);
                }
                self.set_stream(true);
            }
            Step::Open(date) => {
                if !facts.paused && self.is_first_start(date) {
                    self.handle(Input::Order(Order::Say(self.script(Script::Opening))));
                }
                self.schedule.is_evening = date.is_some();
                self.handle(Input::Release(Hold::Schedule));
            }
            Step::Release => {
                self.schedule.is_evening = false;
                self.handle(Input::Release(Hold::Schedule));
            }
            Step::Close => {
                self.schedule.is_closing = true;
                self.handle(Input::CloseEvening(may_speak.then(|| self.script(Script::Closing))));
            }
        }
    }

    fn schedule_facts(&self) -> Facts {
        let now = Timestamp::now();
        let schedule = &self.active.config.settings.schedule;
        let stream = self.parts.outlets.status().map(|status| status.state);
        Facts {
            now: now.as_second(),
            scheduled: schedule.is_set(),
            evening: evening_at(schedule, now),
            paused: self.director.is_paused(),
            live: stream.is_none_or(|stream| stream.live),
            uptime: Duration::from_secs(
                stream.filter(|stream| stream.on).map_or(0, |stream| stream.uptime_s),
            ),
        }
    }

    /// The date is kept on disk, so that a restart in mid-evening does not greet everyone again.
    fn is_first_start(&self, date: Option<Date>) -> bool {
        let Some(date) = date else { return true };
        let path = self.parts.folder.path().join("last-evening");
        let is_first = files::read_text(&path, 100).ok() != Some(date.to_string());
        let _greets_twice_at_worst = files::write_atomically(&path, date.to_string().as_bytes());
        is_first
    }

    /// The saved text, or a plain one if there is none that can be said.
    fn script(&self, which: Script) -> String {
        let saved = scripts::read(self.parts.folder.path(), which);
        match check_speech(&self.active.rules.speech_rules, &saved) {
            Ok(()) => saved,
            Err(_) => which.plain(&self.active.config.settings.persona),
        }
    }
}
