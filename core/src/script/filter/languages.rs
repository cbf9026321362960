//! Follows the language of a reply, where the host may answer viewers in theirs. Each piece keeps the language that it
//! was cut in, which decides how its numbers are read and which voice says it.

use super::ReplyFilter;
use crate::domain::Language;
use crate::script::SpeechRules;
use crate::script::cutter::Piece;

#[derive(Debug, Default)]
pub struct OtherLanguages {
    /// The rules of each language that has a voice, besides the host's own.
    pub rules: Vec<SpeechRules>,
    /// The language in which each line of the prompt is to be answered. `None` is the host's own.
    pub of_lines: Vec<Option<Language>>,
}

impl ReplyFilter {
    pub fn with_other_languages(self, other_languages: OtherLanguages) -> Self {
        Self { other_languages, ..self }
    }

    pub(super) fn rules_in(&self, language: Language) -> &SpeechRules {
        self.other_languages
            .rules
            .iter()
            .find(|rules| rules.language == language)
            .unwrap_or(&self.speech_rules)
    }

    /// What follows a header is taken to be in the language of the lines that it names, if they have one in common.
    pub(super) fn expect_language_of(&mut self, numbers: &[usize]) {
        let languages = self.other_languages.of_lines.iter().zip(1..);
        let named = languages.filter(|(_, number)| numbers.is_empty() || numbers.contains(number));
        let shared = Language::shared_by(named.map(|(language, _)| *language));
        self.cutter.language = shared.unwrap_or(self.speech_rules.language);
    }

    /// A model may not do as it was told, so a sentence that clearly starts in another language is said in that one.
    pub(super) fn follow_language_of(&mut self, piece: &mut Piece) {
        if self.other_languages.rules.is_empty() || !self.sentence.is_empty() {
            return;
        }
        let written = piece.language.other_in(&piece.text);
        if let Some(language) = written.filter(|language| self.rules_in(*language).language == *language) {
            piece.language = language;
            self.cutter.language = language;
        }
    }
}
