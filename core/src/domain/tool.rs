//! What the director needs to know about tools, so that it knows none by name.

use std::collections::BTreeMap;

/// Which tools a turn may use. The more that strangers' text could be steering the model, the fewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ToolAccess {
    Nothing,
    /// Searching, and pages on the allowed sites.
    Reading,
    /// Scenes and music too.
    Stage,
    /// Twitch and the operator's own tools too.
    #[default]
    Everything,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ToolPolicy {
    /// The least access that a turn needs to call the tool.
    pub access: ToolAccess,
    /// Its result holds strangers' text, after which the turn may only read.
    pub untrusted: bool,
}

/// By tool name. A tool that is not listed needs full access.
#[derive(Clone, Debug, Default)]
pub struct ToolPolicies(pub BTreeMap<String, ToolPolicy>);

impl ToolPolicies {
    pub fn of(&self, tool: &str) -> ToolPolicy {
        self.0.get(tool).copied().unwrap_or_default()
    }
}
