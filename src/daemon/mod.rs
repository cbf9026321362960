//! Starts the adapters, feeds the director, and carries out what it orders.

mod asking;
mod assets;
pub mod audition;
mod data_folder;
mod edits;
mod evening;
pub mod filming;
pub mod guide;
pub mod looking;
mod messages;
mod microphone;
mod mode;
mod monitor;
mod operator;
mod outlets;
mod rehearsal;
mod reloader;
mod remembering;
mod reports;
mod runner;
mod scripts;
pub mod search;
mod sources;
mod start;
mod state_writer;
pub mod status;
mod trial;
mod verdicts;

pub use assets::{Assets, is_safe};
pub use data_folder::DataFolder;
pub use mode::Mode;
pub use remembering::{MemoryService, UNERASABLE};
pub use reports::options as report_options;
pub use start::{Ending, prompt_start, run};
pub use verdicts::Verdicts;

use self::messages::{Signal, Signals};
