//! The guards that read text. `stale` and `deleted` depend on time, and belong to the director.

mod address;
mod bait;
mod blocklist;
mod dictation;
mod honesty;
mod human;
mod repeat;

pub use address::Participants;
pub use bait::is_bait;
pub use blocklist::Blocklist;
pub use dictation::Dictation;
pub use honesty::{Honesty, Violation};
pub use human::{asks_if_human, claims_to_be_human};
pub use repeat::{Recent, Repetition, loops};
