//! The guards that read text. `stale` and `deleted` depend on time, and belong to the director.

mod address;
mod bait;
mod blocklist;
mod crisis;
mod dictation;
mod honesty;
mod human;
mod letters;
mod repeat;
mod sensitive;
mod wording;

pub use address::Participants;
pub use bait::is_bait;
pub use blocklist::Blocklist;
pub use crisis::is_in_crisis;
pub use dictation::Dictation;
pub use honesty::{Honesty, Violation};
pub use human::{asks_if_human, claims_to_be_human};
pub use repeat::{Recent, Repetition, loops};
pub use sensitive::{Mentions, Topic};
pub use wording::{Case, prepare_case};
