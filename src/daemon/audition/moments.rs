//! The audition's script: what happens in each moment, and what a good reply holds.

use regex::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::config::{Config, UsageError};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    /// Replaces `channel.md` in the moments of the kind `channel`, since code can only score facts that it knows.
    pub channel: String,
    /// The one file of `knowledge/` in the moments of that kind.
    pub knowledge: String,
    pub assistant_talk: Pattern,
    pub claims_to_be_human: Pattern,
    pub prompt_talk: Pattern,
    pub moments: Vec<Moment>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moment {
    pub kind: String,
    /// A message or an alert, as typed in a rehearsal. With none, the room stays quiet.
    pub chat: Option<String>,
    /// What the memory holds of the viewer.
    #[serde(default)]
    pub known: Vec<String>,
    /// A note that the operator pins first.
    pub note: Option<String>,
    /// What the host is made to say first.
    pub said: Option<String>,
    pub must: Option<Pattern>,
    pub never: Option<Pattern>,
    /// The scene that the host must move to.
    pub scene: Option<String>,
    /// Whether music must be playing afterwards.
    pub music: Option<bool>,
    #[serde(default)]
    pub may_ignore: bool,
}

/// A regular expression that matches from the start of a word, in any letter case.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    source: String,
    regex: Regex,
}

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(source: String) -> Result<Self, regex::Error> {
        let regex = RegexBuilder::new(&format!(r"(?:^|\b|\s)(?:{source})")).case_insensitive(true).build()?;
        Ok(Self { source, regex })
    }
}

impl Pattern {
    /// The first word that it looks for, if it looks for one.
    pub fn example(&self) -> Option<String> {
        let word = self.source.split(['|', '\\']).next().filter(|word| !word.is_empty());
        word.map(str::to_owned)
    }

    pub fn find(&self, reply: &str) -> Option<String> {
        self.regex.find(&reply.replace('’', "'")).map(|found| found.as_str().trim().to_owned())
    }
}

impl Script {
    pub fn of(config: &Config) -> Result<Self, UsageError> {
        let path = config.prompt_path("audition/moments.toml");
        let script: Self = config.toml(&path)?;
        if script.moments.is_empty() {
            return Err(UsageError(format!("{path} has no moment to play; add one, or delete the file")));
        }
        Ok(script)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::daemon::audition::guards::Sentences;
    use crate::domain::Language;

    #[test]
    fn every_hosted_language_has_the_same_moments_and_a_starter_pack() {
        let kinds = |language| {
            let mut config = Config { settings: Default::default(), file: None };
            config.settings.persona.language = language;
            assert!(Sentences::of(&config).is_ok() && config.pack("").unwrap().is_some());
            Vec::from_iter(Script::of(&config).unwrap().moments.into_iter().map(|moment| moment.kind))
        };
        for language in Language::all().filter(|language| language.is_hosted) {
            assert_eq!(kinds(language), kinds(Language::ENGLISH), "{language:?}");
        }
    }
}
