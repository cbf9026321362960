//! How often the model has used each tool. Chat would otherwise have the host flick through scenes and tracks all night.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use super::tool::Tool;

/// By tool name, the times of its latest uses, newest first.
#[derive(Debug, Default)]
pub struct Usage(HashMap<String, VecDeque<Instant>>);

impl Usage {
    pub fn count(&mut self, tool: &dyn Tool, now: Instant) {
        let uses = self.0.entry(tool.name().to_owned()).or_default();
        uses.push_front(now);
        uses.truncate(tool.rules().uses);
    }

    pub fn is_spent(&self, tool: &dyn Tool, now: Instant) -> bool {
        let rules = tool.rules();
        let oldest = self.0.get(tool.name()).and_then(|times| times.get(rules.uses - 1));
        oldest.is_some_and(|oldest| now.duration_since(*oldest) < rules.window)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::built_in::BUILT_IN;

    #[test]
    fn an_allowance_comes_back_as_its_uses_age() {
        let tool = *BUILT_IN.iter().find(|tool| tool.name() == "play_music").unwrap();
        let mut usage = Usage::default();
        let start = Instant::now();
        let at = |seconds| start + std::time::Duration::from_secs(seconds);
        for seconds in [0, 10, 20] {
            usage.count(tool, at(seconds));
        }
        assert_eq!([59, 60].map(|seconds| usage.is_spent(tool, at(seconds))), [true, false]);
    }
}
