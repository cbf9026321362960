//! A second opinion on what a text means.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpinionRules {
    /// If true, a sentence waits for its verdict. Otherwise it airs at once, and is cut off if flagged.
    pub waits: bool,
    pub failure_blocks: bool,
    /// If false, only a text on a sensitive topic, and what follows it, needs a verdict.
    pub reads_everything: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    /// The text was flagged. The string is the judge's label for it.
    Flag(String),
    Unavailable,
}
