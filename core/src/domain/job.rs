//! Work that a format hands to the daemon, because it needs I/O or takes time. Each job says what it gives back.

use serde_json::Value;

use super::salon::{Found, Invited, Opening, Portrait, PortraitSubject, Salon};
use super::{HeaderForm, Language, Question, Reference, Request, ViewerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(pub u64);

/// An error is a sentence for the operator.
pub type JobResult = Result<JobOutput, String>;

pub trait Job: Into<AnyJob> {
    type Output: 'static;

    fn wrap(output: Self::Output) -> JobOutput;

    /// `None` for another kind of job's output.
    fn unwrap(output: JobOutput) -> Option<Self::Output>;
}

/// Declares each job as a struct, with a variant of the same name in `AnyJob` and in `JobOutput`.
macro_rules! jobs {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),* } -> $output:ty;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyJob { $($name($name),)* }

        #[derive(Clone, Debug)]
        pub enum JobOutput { $($name($output),)* }

        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq)]
            pub struct $name { $(pub $field: $kind,)* }

            impl From<$name> for AnyJob {
                fn from(job: $name) -> Self {
                    Self::$name(job)
                }
            }

            impl Job for $name {
                type Output = $output;

                fn wrap(output: $output) -> JobOutput {
                    JobOutput::$name(output)
                }

                fn unwrap(output: JobOutput) -> Option<$output> {
                    if let JobOutput::$name(output) = output { Some(output) } else { None }
                }
            }
        )*
    };
}

jobs! {
    /// Has the model write a text, between speeches.
    Write { prompt: String } -> String;
    /// Has the model write a JSON object, between speeches.
    WriteJson { prompt: String } -> Value;
    /// Has the model write a line or two for another speaker. With no `form`, it has no header.
    Speak { system: String, prompt: String, form: Option<HeaderForm> } -> String;
    /// Has the model choose a move, and gives its reply.
    ChooseMove { request: Box<Request> } -> String;
    /// Asks a character service for its line.
    AskCharacter { url: String, message: String } -> String;
    /// Asks whether the second opinion lets this text be shown.
    Judge { text: String } -> bool;
    /// Asks the same of a viewer's name.
    JudgeName { name: String } -> bool;
    /// Runs a tool, whose effect takes the air at once.
    RunTool { name: &'static str, arguments: Value } -> ();
    /// Finds articles on a subject, or reads the feed at that address.
    Research { subject: String } -> Vec<Reference>;
    /// Reads a trivia pack, if there is one of that name. An empty name is the usual pack.
    ReadPack { name: String } -> Option<Vec<Question>>;
    /// Adds to the lasting leaderboard, and gives its top as ids, names and points.
    Score { points: Vec<(ViewerId, u32)> } -> Vec<(ViewerId, String, u32)>;
    /// Lists the music library's styles and some of its titles.
    ListStyles {} -> Vec<String>;
    /// Plays a track that has every word of the query, if the library has one, and gives its title.
    PlayIfFound { query: String } -> Option<String>;
    /// Has a song made, and gives its title once it is in the library.
    Compose { title: String, lyrics: String } -> String;
    /// Loads other speakers' voices.
    LoadVoices { names: Vec<String>, language: Language } -> ();
    /// Finds what there is on a guest: a real figure's quotations, or else an article.
    LookUpGuest { guest: Invited } -> Found;
    MakePortrait { subject: PortraitSubject } -> Portrait;
    /// Takes what the page or the command line has prepared for a salon.
    TakeOpening {} -> Option<Opening>;
    /// Reads the stored salons, newest first.
    LoadSalons {} -> Vec<Salon>;
    /// Stores a salon, and shows it on its page. The chronicle comes when it has closed.
    SaveSalon { salon: Box<Salon>, chronicle: Option<String> } -> ();
}
