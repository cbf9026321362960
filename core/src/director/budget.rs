//! How many tokens a prompt may take.

use std::time::Duration;

use crate::domain::{ModelTraits, Moment};
use crate::prompt::Overflow;

/// For a whole request, unless a long persona needs more or the settings say otherwise.
const USUAL_TOKENS: usize = 3000;
/// A larger model with room to spare gets half of its context, up to this, for a longer conversation.
const ROOMY_TOKENS: usize = 8000;
/// What a request needs besides the persona, the rules and the channel file.
const BEYOND_THE_PERSONA: usize = 2000;
/// Kept out of the budget for the tools' descriptions and the reply.
const RESERVED_TOKENS: usize = 600;
const MIN_BUDGET: usize = 150;
/// How long a shrunk budget lasts. By then the server may have a larger context, or its refusal may prove a fluke.
const SHRUNK_FOR: Duration = Duration::from_secs(1800);

#[derive(Debug, Default)]
pub struct Budget {
    /// `llm.context_tokens`.
    setting: Option<usize>,
    model_context: Option<usize>,
    is_small: bool,
    /// The size of the persona, the rules and the channel file.
    system_tokens: usize,
    /// The reduced budget after a server refused a request as too long, and when it expires.
    shrunk: Option<(usize, Moment)>,
}

impl Budget {
    pub fn update(&mut self, setting: Option<usize>, model: ModelTraits, system_tokens: usize) {
        let model_context = model.context_tokens;
        self.is_small = model.small;
        if (setting, model_context) != (self.setting, self.model_context) {
            self.shrunk = None;
        }
        self.setting = setting;
        self.model_context = model_context;
        self.system_tokens = system_tokens;
    }

    pub fn tokens(&self) -> usize {
        let whole =
            self.wanted().min(self.model_context.unwrap_or(usize::MAX)).saturating_sub(RESERVED_TOKENS);
        self.shrunk.map_or(whole, |(left, _)| left.min(whole)).max(MIN_BUDGET)
    }

    fn wanted(&self) -> usize {
        let roomy =
            self.model_context.filter(|_| !self.is_small).map_or(0, |context| ROOMY_TOKENS.min(context / 2));
        self.setting.unwrap_or(USUAL_TOKENS.max(roomy).max(self.system_tokens + BEYOND_THE_PERSONA))
    }

    /// A server refused a request of this size. The smaller budget lasts, so that later turns are not refused too.
    pub fn shrink_below(&mut self, refused_tokens: usize, now: Moment) {
        self.shrunk = Some((refused_tokens.min(self.tokens()) * 2 / 3, now + SHRUNK_FOR));
    }

    /// Returns whether the budget has just grown back.
    pub fn recover(&mut self, now: Moment) -> bool {
        self.shrunk.take_if(|(_, until)| *until <= now).is_some()
    }

    /// Tells the operator what is lost, and what to do.
    pub fn explain(&self, overflow: Overflow) -> String {
        let lost = match overflow {
            Overflow::History => "the host keeps almost nothing of the conversation",
            Overflow::Channel => "the host loses the end of channel.md, and the conversation",
            Overflow::Persona => {
                "the host loses the end of persona.md, all of channel.md, and the conversation"
            }
        };
        let limit = match self.model_context.filter(|context| *context <= self.wanted()) {
            _ if self.shrunk.is_some() => {
                "the server refuses longer requests; give it a larger context".to_owned()
            }
            Some(context) => format!("the model's context is {context}; give it a larger one"),
            None => format!("llm.context_tokens is {}; raise or remove it", self.wanted()),
        };
        format!(
            "the prompt does not fit, so {lost}. persona.md, rules.md and channel.md take about {} tokens, and {limit}, or shorten them",
            self.system_tokens
        )
    }
}
