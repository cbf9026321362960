//! What the host sees of the game.

use std::sync::Arc;

use serde::Serialize;

use super::estimate_tokens;

/// A JPEG that fits in a square of `Screenshot::SIDE` pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screenshot(pub Arc<[u8]>);

impl Screenshot {
    pub const SIDE: u32 = 768;
    /// About what the common models count for a wide picture of that size.
    pub const TOKENS: usize = 450;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LookReason {
    Question,
    /// Chat has suddenly become much busier.
    Eruption,
    /// A glance from time to time. It comes to nothing unless the picture has changed.
    Change,
}

/// A request for a fresh picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    pub id: u64,
    pub reason: LookReason,
    /// What a separate vision model is asked about the picture.
    pub prompt: String,
}

/// What one turn is shown of the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    #[default]
    NotNeeded,
    /// A picture was wanted, and could not be had.
    Unavailable,
    Picture(Screenshot),
    /// A vision model's words.
    Description(String),
}

impl Sight {
    pub fn shows_something(&self) -> bool {
        matches!(self, Self::Picture(_) | Self::Description(_))
    }

    /// What it has cost, or will. A description is written once and read once.
    pub fn tokens(&self) -> usize {
        match self {
            Self::NotNeeded | Self::Unavailable => 0,
            Self::Picture(_) => Screenshot::TOKENS,
            Self::Description(text) => Screenshot::TOKENS + 2 * estimate_tokens(text),
        }
    }
}
