//! Characters as HTTP services, and the tales that several of them tell.

pub mod client;
pub mod service;
pub mod tale;

use serde::{Deserialize, Serialize};

/// A character service's answer. The field names are fixed by the HTTP contract (`personnage` is the
/// character's name).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub personnage: String,
    pub reply: String,
}

pub const MAX_MESSAGE_CHARS: usize = 4000;
