//! The operator's commands, and the questions that only the loop can answer.

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use serde_json::json;

use super::Runner;
use crate::control::Answer;
use crate::daemon::messages::{Command, Query, answer};
use crate::daemon::status::{Status, Tokens};
use crate::director::{EveningOrder, GameInput, Hold, Input, Order};
use crate::domain::Part;
use crate::shows::ShowInput;

impl Runner {
    pub(super) fn on_command(&mut self, command: Command) -> Result<Answer> {
        let needs_the_show = matches!(
            command,
            Command::GoLive { .. }
                | Command::Stream { .. }
                | Command::Order(Order::Evening(EveningOrder::Break { .. }))
                | Command::Show(ShowInput::Start { .. })
        );
        ensure!(
            !(needs_the_show && self.is_starting()),
            "the voice and the model are still loading; try again when they are ready"
        );
        match command {
            Command::Order(order) => self.order(order)?,
            Command::Interrupt => self.handle(Input::Interrupt),
            Command::Pause => self.handle(Input::Hold(Hold::Operator)),
            Command::Resume => self.resume(),
            Command::Listen { on: true } => self.handle(Input::Hold(Hold::Listening)),
            Command::Listen { on: false } => self.handle(Input::Release(Hold::Listening)),
            Command::Play { on } => {
                ensure!(self.active.config.settings.games.enabled, "games are off; set games.enabled = true");
                self.handle(Input::Game(GameInput::Play(on)));
            }
            Command::Mute(muted) => {
                ensure!(
                    self.active.config.settings.mic.input.is_some(),
                    "there is no microphone; set mic.input"
                );
                self.mute(muted);
                return Ok(Answer::Json(json!({ "ok": true, "muted": self.director.is_muted() })));
            }
            Command::GoLive { opening } => {
                if let Some(text) = opening.filter(|text| !self.director.is_saying(text)) {
                    self.order(Order::Say(text))?;
                }
                self.switch_evening(true);
                self.handle(Input::Release(Hold::Schedule));
                // A schedule keeps the stream off outside its hours, so opening the show by hand must start it.
                if self.active.config.settings.schedule.is_set() {
                    self.set_stream(true);
                }
                self.resume();
            }
            Command::Close { closing: Some(text) }
                if self.director.is_paused() && self.director.is_saying(&text) => {}
            Command::Close { closing } => {
                self.handle(Input::Hold(Hold::Operator));
                self.order(Order::Clear)?;
                self.handle(Input::Show(ShowInput::Stop));
                if let Some(text) = closing {
                    self.order(Order::Say(text))?;
                }
                self.switch_evening(false);
            }
            Command::Stream { on } => {
                self.parts.outlets.check_reachable()?;
                self.set_stream(on);
                // A stop may only be to mend a glitch, so the evening ends only if it lasts.
                if on {
                    self.switch_evening(true);
                }
            }
            Command::Show(input) => self.handle(Input::Show(input)),
            Command::OpenSalon(opening) => self.open_salon(opening)?,
            Command::VisitSalon(visit) => self.visit_salon(visit)?,
            Command::Rehearse(inbound) => self.on_inbound(inbound),
        }
        Ok(Answer::Done)
    }

    pub(super) fn on_query(&mut self, query: Query) {
        let models = self.parts.models.clone();
        match query {
            Query::Status(reply) => answer(reply, self.status()),
            Query::Metrics(reply) => answer(reply, self.monitor.metrics(&self.status())),
            Query::LastPicture(reply) => {
                answer(reply, self.viewfinder.as_ref().and_then(|viewfinder| viewfinder.last_picture()))
            }
            Query::StartTool(call, reply) => {
                answer(reply, self.parts.toolbox.run(None, &call, Instant::now()))
            }
            Query::SalonPage(reply) => answer(reply, self.salon_page()),
            Query::LatestSalon(reply) => answer(reply, self.salon.latest().cloned()),
            Query::LookUpGuest(guest, reply) => answer(reply, self.look_up_guest(guest)),
            Query::Draft(task, reply) => {
                let request = self.director.request_for(task);
                answer(reply, request.map(|request| (request, models)).map_err(Into::into));
            }
            Query::BackgroundModels(reply) => answer(reply, (!self.director.is_paused()).then_some(models)),
        }
    }

    pub(super) fn order(&mut self, order: Order) -> Result<()> {
        self.director.check(&order).map_err(|why| anyhow!(why))?;
        self.handle(Input::Order(order));
        Ok(())
    }

    pub(super) fn set_stream(&mut self, on: bool) {
        self.parts.outlets.set_stream(on);
        if !on {
            self.is_online = false;
            for part in [Part::Ingest, Part::Encoder, Part::Camera] {
                self.monitor.retire(part);
            }
        }
    }

    /// Lifts the operator's pause, and a moderator's too.
    fn resume(&mut self) {
        self.handle(Input::Release(Hold::Moderator));
        self.handle(Input::Release(Hold::Operator));
    }

    fn status(&self) -> Status {
        let parts = &self.parts;
        let (today, cap) = parts.models.tokens_today();
        Status {
            director: self.director.status(self.now()),
            health: self.monitor.health(),
            blocked: self.monitor.blocked(),
            mode: self.mode.name(),
            channel: parts.sources.channel().map(str::to_owned),
            tokens: Tokens { today, cap },
            stage_pages: parts.stage.pages(),
            tools: parts.toolbox.status(Instant::now()),
            stream: parts.outlets.status(),
            mic_level: parts.microphone.link.level(),
            picture: self.viewfinder.as_ref().and_then(|viewfinder| viewfinder.status()),
            youtube: parts.sources.youtube_status(),
            downloads: crate::support::downloads::under_way(),
            model: parts.models.missing().is_none().then(|| parts.models.describe()),
            voice: self.voice_name.clone(),
            voice_warning: self.voice_warning.clone(),
            run: self.run,
            revision: format!("{:x}", self.active.revision),
        }
    }
}
