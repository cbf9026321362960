//! What the director is told, and what it orders.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ignoring::IgnoreList;
use super::{GameEffect, GameInput, Hold, Order, Rules};
use crate::domain::{
    Alert, AnyJob, AskId, ChatMessage, ClockReading, Event, Happening, Hearing, JobId, Language, Line, Look,
    MemoryEvent, MessageId, ModelEvent, ModelTraits, Moderation, Past, Person, PlatformAction, Playback,
    Recollection, Request, Sight, StageAction, StreamNews, Thanks, Tonight, ToolAccess, ToolCall,
    ToolOutcome, TurnId, Verdict, Viewer, ViewerId,
};
use crate::script::Cleared;

#[derive(Clone, Debug)]
pub enum Input {
    /// The deadline has come.
    Tick,
    /// It comes at the start, before `Restore`, and then every minute.
    Clock(ClockReading),
    /// What the last run saved. It must come before any input that saves.
    Restore(SavedState),
    Chat(ChatMessage),
    Hearing(Hearing),
    Mute(bool),
    /// What came of the `Look` with this id.
    Seen(u64, Sight),
    Alert(Alert),
    Happening(Happening),
    Game(GameInput),
    Stream(StreamNews),
    Moderation(Moderation),
    Model(AskId, ModelEvent),
    ToolEnded(AskId, Result<ToolOutcome, String>),
    Verdict(AskId, Verdict),
    NameVerdict(String, Verdict),
    QuestionVerdict(MessageId, Verdict),
    Playback(Playback),
    /// The passages that were found for each text of a `LookUp`.
    Passages(BTreeMap<String, Vec<String>>),
    Recalled(TurnId, Vec<Recollection>),
    Past(Past),
    Show(crate::shows::ShowInput),
    Forget(Person),
    Order(Order),
    /// Settings or prompts have changed.
    Rules(Box<Rules>),
    /// What is known of the model has changed.
    ModelTraits(ModelTraits),
    /// The model may be another, after an outage or a change of settings, so pictures are worth another try.
    NewModel,
    /// Those of `persona.other_languages` whose voices have loaded.
    VoicedLanguages(Vec<Language>),
    Interrupt,
    Hold(Hold),
    Release(Hold),
    /// The scheduled hours are over. These last words are said, and then comes `Effect::EveningOver`.
    CloseEvening(Option<String>),
    /// The operator has started a stream, or ended it. What belongs to tonight goes at its end.
    StreamSwitched {
        on: bool,
    },
    /// The machine slept.
    Gap,
}

/// What outlives a restart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedState {
    pub alerts: Vec<Thanks>,
    #[serde(flatten)]
    pub ignored: IgnoreList,
    pub paused: bool,
    pub paused_by_moderator: bool,
    pub muted: bool,
    pub stopped_playing: bool,
    pub tonight: Tonight,
}

impl SavedState {
    /// Takes these viewers' names out of the thank-yous, which are still owed.
    pub fn leave_out(&mut self, is_them: impl Fn(&Viewer) -> bool) {
        for thanks in &mut self.alerts {
            thanks.named.retain(|one| !one.viewer.as_ref().is_some_and(&is_them));
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Replaces the turn's earlier request. The daemon adds the tools that are usable now and within `access`.
    Ask {
        id: AskId,
        request: Request,
        access: ToolAccess,
    },
    /// Has the model cache the likely start of the next request. It replaces the last `ReadAhead`, and has no reply.
    ReadAhead(Request),
    RunTool(AskId, ToolCall),
    Synthesise(TurnId, Cleared<Line>),
    /// The turn has no more to say: its request or tool is cancelled, and its speech may end.
    FinishWriting(TurnId),
    /// Answered by exactly one `Input::Verdict`.
    Judge(AskId, String),
    /// Answered by exactly one `Input::NameVerdict`.
    JudgeName(String),
    /// Asks whether a question may be read out after a break. Answered by `Input::QuestionVerdict`.
    JudgeQuestion(MessageId, String),
    /// Only this many pieces may play, until the next `Allow`. Without one, all may.
    Allow(TurnId, usize),
    /// Lets the speech sound. The mixer answers with exactly one `Playback::Ended`.
    Air(TurnId),
    /// Holds the speech on the air where it is, or lets it go on.
    Pause(TurnId, bool),
    /// Finishes the writing, and throws away whatever has not sounded. Safe to repeat.
    Cancel(TurnId),
    /// Ends the speech with the piece of this index.
    EndAfter(TurnId, usize),
    /// Answered by exactly one `Input::Seen`.
    Look(Look),
    Game(GameEffect),
    Stage(StageAction),
    Act(Cleared<PlatformAction>),
    Save(SavedState),
    /// Takes what a viewer has written out of the journal, so that no report or clip can hold it.
    Unrecord(ViewerId),
    /// Looks these texts up in `knowledge/`. A `Recall` follows, and `Input::Passages` comes before its answer.
    LookUp(Vec<String>),
    /// Looks up each viewer, with what they wrote, in the memory. The turn waits briefly for `Input::Recalled`.
    Recall(TurnId, Vec<(ViewerId, String)>),
    Remember(MemoryEvent),
    /// Its result comes back as `Input::Show`.
    Job(JobId, AnyJob),
    /// Stops every job.
    CancelJobs,
    /// The closing has been said, and the stream may stop.
    EveningOver,
    Record(Event),
}
