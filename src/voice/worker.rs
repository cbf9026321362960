//! The thread that speaks a show's pieces, in the host's voice or a guest's.

use std::collections::HashMap;
use std::sync::mpsc;

use anyhow::Result;

use super::Engine;
use crate::domain::{Line, Sound, Timbre, TurnId};
use crate::script::Cleared;

pub enum Report {
    /// The speech's first samples are with the mixer.
    Ready(TurnId),
    /// How the last piece went. One that failed airs as a caption, unless the error is `FellBack`.
    Piece(Result<()>),
}

enum Work {
    Say(TurnId, Cleared<Line>, mpsc::Sender<Sound>),
    Replace(Engine),
    AddGuest(String, Engine),
    DismissGuest(String),
    DismissGuests,
}

/// The voice's thread. Pieces are made in the order given, which is the order in which they air.
#[derive(Clone)]
pub struct Voice(mpsc::Sender<Work>);

impl Voice {
    pub fn start(mut engine: Engine, report: impl Fn(Report) + Send + 'static) -> Result<Self> {
        let (pieces, queue) = mpsc::channel();
        std::thread::Builder::new().name("voice".to_owned()).spawn(move || {
            let mut guests = HashMap::<String, Engine>::new();
            for work in queue {
                let (turn, line, speech) = match work {
                    Work::Say(turn, line, speech) => (turn, line, speech),
                    Work::Replace(new) => {
                        engine = new;
                        continue;
                    }
                    Work::AddGuest(name, guest) => {
                        guests.insert(name, guest);
                        continue;
                    }
                    Work::DismissGuest(name) => {
                        guests.remove(&name);
                        continue;
                    }
                    Work::DismissGuests => {
                        guests.retain(|name, _| name.starts_with(Timbre::FOR_A_LANGUAGE));
                        continue;
                    }
                };
                let mut started = || {
                    if line.index == 0 {
                        report(Report::Ready(turn));
                    }
                };
                let engine = line.timbre.voice.as_ref().and_then(|name| guests.get(name)).unwrap_or(&engine);
                report(Report::Piece(engine.speak(&line, &speech, &mut started)));
            }
        })?;
        Ok(Self(pieces))
    }

    /// The queue is bounded by the length of the two speeches that can be under way.
    pub fn say(&self, turn: TurnId, line: Cleared<Line>, speech: mpsc::Sender<Sound>) {
        let _stopped = self.0.send(Work::Say(turn, line, speech));
    }

    pub fn add_guest(&self, name: String, engine: Engine) {
        let _stopped = self.0.send(Work::AddGuest(name, engine));
    }

    pub fn dismiss_guest(&self, name: String) {
        let _stopped = self.0.send(Work::DismissGuest(name));
    }

    /// The host's voices for other languages stay.
    pub fn dismiss_guests(&self) {
        let _stopped = self.0.send(Work::DismissGuests);
    }

    pub fn replace(&self, engine: Engine) {
        let _stopped = self.0.send(Work::Replace(engine));
    }
}
