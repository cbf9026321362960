//! Where a verdict on a text comes from: the operator's judge, or else the wording and the built-in classifiers.

use std::sync::Arc;

use anyhow::Result;

use super::Signals;
use crate::director::Input;
use crate::domain::{AskId, Language, MessageId, Part, Verdict};
use crate::llm::Models;
use crate::prompt::Prompts;
use crate::script::spoken::name_words;
use crate::script::{Case, prepare_case};

#[derive(Clone)]
pub struct Verdicts {
    pub models: Arc<Models>,
    pub prompts: Arc<Prompts>,
}

impl Verdicts {
    /// Does beforehand what would take longer than a verdict may: a download, or reading the start of a prompt.
    pub async fn prepare(&self, language: Language) -> Result<()> {
        if !self.models.has_judge() {
            return self.models.classifiers.download(language).await;
        }
        self.models.warm_up_judge(self.prompts.opinion("Hello.", self.models.has_a_small_judge())?).await;
        Ok(())
    }

    pub async fn on_text(&self, text: &str) -> Result<Verdict> {
        if self.models.has_judge() {
            self.ask_the_judge(text).await
        } else {
            self.classify(prepare_case(text, false)).await
        }
    }

    pub async fn on_name(&self, name: &str) -> Result<Verdict> {
        if !self.models.has_judge() {
            return self.classify(prepare_case(name, true)).await;
        }
        // A judge reads "go_away_now" better as words.
        let words = name_words(name).join(" ").to_lowercase();
        let text = if words == name.to_lowercase() { name.to_owned() } else { format!("{words} ({name})") };
        self.ask_the_judge(&text).await
    }

    async fn ask_the_judge(&self, text: &str) -> Result<Verdict> {
        self.models.judge(text, self.prompts.opinion(text, self.models.has_a_small_judge())?).await
    }

    async fn classify(&self, case: Case) -> Result<Verdict> {
        match case {
            Case::Unsafe(why) => Ok(Verdict::Flag(why.to_owned())),
            Case::Classify { text, language, is_about_a_group } => {
                self.models.classify(&text, language, is_about_a_group).await
            }
        }
    }

    pub async fn send_for_text(self, id: AskId, text: String, signals: Signals) {
        signals.input(Input::Verdict(id, reported(self.on_text(&text).await, &signals)));
    }

    pub async fn send_for_question(self, id: MessageId, text: String, signals: Signals) {
        signals.input(Input::QuestionVerdict(id, reported(self.on_text(&text).await, &signals)));
    }

    pub async fn send_for_name(self, name: String, signals: Signals) {
        let verdict = reported(self.on_name(&name).await, &signals);
        signals.input(Input::NameVerdict(name, verdict));
    }
}

/// Tells the operator whether the judge works. A failure is no verdict.
pub fn reported(outcome: Result<Verdict>, signals: &Signals) -> Verdict {
    let verdict = outcome.as_ref().map_or(Verdict::Unavailable, Verdict::clone);
    signals.health(Part::Opinion, outcome.map(drop));
    verdict
}
