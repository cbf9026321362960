//! I/O for the salon, a show in which simulated guests debate: their sources, portraits and voices, the stored salons,
//! and what is made of one: a replay, a sheet, a film, a hall.

pub mod film;
pub mod guests;
pub mod hall;
pub mod lessons;
pub mod pages;
mod painter;
pub mod portraits;
pub mod replay;
pub mod samples;
mod session;
pub mod sheet;
pub mod store;
mod strangers;
mod wikiquote;
mod wikitext;
mod words;

pub use session::{Readiness, SalonPage, SalonSession};
pub use strangers::{MAX_REPLAY_BYTES, import};
pub use words::Words;
