//! A second opinion on what a text means.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpinionRules {
    /// A sentence waits for its verdict. Otherwise it airs, and is cut by a bad one.
    pub waits: bool,
    pub failure_blocks: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    /// With the judge's own word for it.
    Flag(String),
    Unavailable,
}
