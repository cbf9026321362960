//! What the microphone reports.

/// Each `Began` is followed by any number of `Said`, and then by one `Ended`. A cough has no `Said`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hearing {
    Began,
    Said(String),
    Ended,
}
