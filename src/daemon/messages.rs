//! The one way into the show's loop. Everything that it can be told or asked is listed here.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};

use super::status::Status;
use crate::control::Answer;
use crate::director::{Input, Order};
use crate::domain::salon::{Found, Invited, Opening, Salon, Visit};
use crate::domain::{Event, Inbound, Part, Person, Request, Screenshot, ToolCall, Track};
use crate::hearing::HearingModels;
use crate::llm::Models;
use crate::prompt::Task;
use crate::salon::SalonPage;
use crate::shows::ShowInput;
use crate::tools::{Reporter, ToolWork};
use crate::voice::Engine;

pub type Reply<T> = oneshot::Sender<T>;

/// The queue needs no limit, since each signal answers an effect or reports a failure. Chat has its own bounded queue.
pub enum Signal {
    Input(Input),
    Record(Event),
    /// Recorded only when the part's health has changed.
    Health(Part, Result<(), String>),
    Command(Command, Reply<Result<Answer>>),
    Query(Query),
    /// The first models have loaded, or they or the first voice cannot, which ends the program.
    Loaded(Result<Arc<Models>>),
    /// New models have read the start of the prompt. The first time, the show begins.
    Ready,
    HearingLoaded(Result<HearingModels>),
    NewVoice(Engine),
    NewModels(Arc<Models>),
    /// A track is about to end. `serial` tells whether it is still the one that is playing.
    TrackEnding {
        track: Track,
        serial: u64,
    },
    NextTrack {
        track: Option<Track>,
        after_serial: u64,
    },
    /// The daemon's own broadcast has its first frame, and perhaps a file.
    BroadcastBegan {
        recording: Option<PathBuf>,
        at: SystemTime,
    },
    /// OBS is recording to this file, or into this folder if the file cannot be seen from here.
    ObsRecords {
        file: PathBuf,
        since: SystemTime,
    },
    /// Erases someone from the running show. `saved` is dropped once the state without them is on disk.
    Forget {
        person: Person,
        saved: std::sync::mpsc::Sender<()>,
    },
}

/// One action of the operator's. It is carried out whole, between two inputs.
pub enum Command {
    Order(Order),
    Interrupt,
    Pause,
    Resume,
    Listen {
        on: bool,
    },
    Play {
        on: bool,
    },
    /// `None` switches the microphone to the other state.
    Mute(Option<bool>),
    GoLive {
        opening: Option<String>,
    },
    Close {
        closing: Option<String>,
    },
    Stream {
        on: bool,
    },
    Show(ShowInput),
    OpenSalon(Opening),
    VisitSalon(Visit),
    /// Made-up chat or an alert, in a rehearsal.
    Rehearse(Inbound),
}

/// Something that only the loop has, for work that is done elsewhere.
pub enum Query {
    Status(Reply<Status>),
    Metrics(Reply<String>),
    LastPicture(Reply<Option<Screenshot>>),
    StartTool(ToolCall, Reply<ToolWork>),
    SalonPage(Reply<SalonPage>),
    /// The salon that is running, or has just closed.
    LatestSalon(Reply<Option<Salon>>),
    LookUpGuest(Invited, Reply<BoxFuture<'static, Found>>),
    /// The request for a text that does not air, with the models to send it to.
    Draft(Task, Reply<Result<(Request, Arc<Models>)>>),
    /// `None` during the operator's pause, when the model is not to be asked.
    BackgroundModels(Reply<Option<Arc<Models>>>),
}

#[derive(Clone)]
pub struct Signals(mpsc::UnboundedSender<Signal>);

impl Signals {
    pub fn channel() -> (Self, mpsc::UnboundedReceiver<Signal>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Self(sender), receiver)
    }

    pub fn send(&self, signal: Signal) {
        let _closing = self.0.send(signal);
    }

    pub fn input(&self, input: Input) {
        self.send(Signal::Input(input));
    }

    pub fn health(&self, part: Part, news: Result<()>) {
        self.send(Signal::Health(part, news.map_err(|error| format!("{error:#}"))));
    }

    /// The same as `health`, as the tools' callback.
    pub fn reporter(&self) -> Reporter {
        let signals = self.clone();
        Arc::new(move |part, news| signals.send(Signal::Health(part, news)))
    }

    pub async fn command(&self, command: Command) -> Result<Answer> {
        self.ask(|reply| Signal::Command(command, reply)).await?
    }

    pub async fn query<T>(&self, query: impl FnOnce(Reply<T>) -> Query) -> Result<T> {
        self.ask(|reply| Signal::Query(query(reply))).await
    }

    async fn ask<T>(&self, signal: impl FnOnce(Reply<T>) -> Signal) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.send(signal(reply));
        answer.await.map_err(|_| anyhow!("antenne is shutting down"))
    }
}

/// Sends a reply. It is not an error if the requester has stopped waiting.
pub fn answer<T>(reply: Reply<T>, value: T) {
    let _hung_up = reply.send(value);
}
