/// How far the model's tools reach. The more that strangers' text could be steering it, the less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ToolAccess {
    Nothing,
    /// Searching, and pages on the allowed sites.
    Reading,
    /// Scenes and music too.
    Stage,
    /// Twitch and the operator's own tools too.
    Everything,
}

impl ToolAccess {
    pub fn needed_by(tool: &str) -> Self {
        match tool {
            "search" | "open_page" | "scroll_page" | "close_page" => Self::Reading,
            "change_scene" | "play_music" | "stop_music" => Self::Stage,
            _ => Self::Everything,
        }
    }

    pub fn allows(self, tool: &str) -> bool {
        Self::needed_by(tool) <= self
    }
}
