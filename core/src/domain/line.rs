use std::time::Duration;

use serde::Serialize;

use super::TurnId;
use super::text::listed;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Attitude(pub String);

impl Attitude {
    /// The attitudes of a host with no avatar. In any list of attitudes, the first is the resting pose.
    pub fn standard() -> Vec<Self> {
        ["calm", "animated"].map(|name| Self(name.to_owned())).to_vec()
    }

    pub fn of_gaston() -> Vec<Self> {
        ["calm", "animated", "cigar", "whisky"].map(|name| Self(name.to_owned())).to_vec()
    }

    /// Whether it can go with any ordinary reply, unlike an avatar's sad or angry face.
    pub fn suits_anything(&self) -> bool {
        listed("calm animated cigar whisky smug curious watering happy relaxed", &self.0)
    }
}

impl Default for Attitude {
    fn default() -> Self {
        Self("calm".to_owned())
    }
}

/// One piece of a speech: a clause or a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its place in the speech, from 0.
    pub index: usize,
    /// The caption.
    pub text: String,
    /// What the voice is given.
    pub spoken: String,
    pub attitude: Attitude,
    pub timbre: super::Timbre,
    pub ends_sentence: bool,
}

/// What became of a speech's sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playback {
    /// The speech's first samples have reached the mixer.
    Ready(TurnId),
    PieceStarted {
        turn: TurnId,
        index: usize,
    },
    /// The last sample has gone out. `heard` is the share of the last started piece that played.
    Ended {
        turn: TurnId,
        heard: f32,
        gaps: Duration,
        underruns: u32,
    },
}
