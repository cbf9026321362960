//! I/O for the salon, a show in which simulated guests debate: Wikiquote, portraits, stored salons and pages.

pub mod pages;
mod painter;
pub mod portraits;
mod session;
pub mod store;
pub mod wikiquote;
mod wikitext;

pub use session::{SalonPage, SalonSession};
