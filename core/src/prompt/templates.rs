//! Loads the prompt files, compiles them, and explains their mistakes.

use std::collections::BTreeMap;

use minijinja::{Environment, UndefinedBehavior, Value};
use serde_json::json;

use super::character::{examples_in, flourishes_in, list_in};
use super::facts::ChannelFacts;
use crate::domain::text::{listed, word};
use crate::domain::{Language, Message, Viewer};
use crate::settings::{PersonaSettings, Pronouns};

/// The most instructions that one rendering may take. The largest shipped prompt takes a few thousand.
const MAX_STEPS: u64 = 500_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {problem}", .line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct TemplateError {
    pub file: String,
    pub line: Option<usize>,
    pub problem: String,
}

/// One language's prompt files, compiled and checked.
#[derive(Debug)]
pub struct Prompts {
    pub(super) templates: Environment<'static>,
    pub(super) host: String,
    pub(super) language: Language,
    /// Whether the settings give pronouns, which the model is then told.
    pub(super) has_pronouns: bool,
    /// `channel.md`, less its comments.
    pub channel: String,
    pub(super) facts: ChannelFacts,
    /// Invented exchanges, from which a small model takes its tone and its length.
    pub(super) examples: Vec<Message>,
    pub(super) turn_shows_the_setting: bool,
    /// `persona.md` as it is written, less its comments.
    pub persona: String,
    pub topics: Vec<String>,
    /// For each kind of support, the remarks that may follow a set thank-you.
    pub(super) flourishes: BTreeMap<String, Vec<String>>,
    /// Each of the channel's emotes, with its meaning.
    pub(super) emotes: Vec<(String, String)>,
}

impl Prompts {
    const TEMPLATES: [&str; 16] = [
        "declines.md",
        "care.md",
        "setting.md",
        "hints.md",
        "refusals.md",
        "persona.md",
        "rules.md",
        "turn.md",
        "earlier.md",
        "retry.md",
        "alert.md",
        "thanks.md",
        "recall.md",
        "facts.md",
        "summary.md",
        "opinion.md",
    ];
    const NOTES: [&str; 5] = ["channel.md", "topics.md", "examples.md", "emotes.md", "flourishes.md"];
    /// The files that make up a host's character. All the others suit any host.
    pub const CHARACTER: [&str; 4] = ["persona.md", "examples.md", "topics.md", "flourishes.md"];

    /// The path of a prompt file such as `persona.md`, relative to the settings file.
    pub fn path(language: Language, file: &str) -> String {
        let is_translated = language.is_hosted || file == "shows/salon.md";
        format!("prompts/{}/{file}", if is_translated { language.code } else { "en" })
    }

    /// The name of every prompt file. `shipped` holds the texts that come with the program, by their paths.
    pub fn files(shipped: &BTreeMap<String, String>) -> impl Iterator<Item = &str> {
        shipped
            .keys()
            .filter_map(|path| path.strip_prefix("prompts/en/"))
            .filter(|file| file.ends_with(".md"))
    }

    /// A file in `own`, which is the host's or the user's edited copy, replaces the shipped one of the same path.
    /// Where the language has neither, the English one stands in.
    pub fn load(
        persona: &PersonaSettings,
        shipped: &BTreeMap<String, String>,
        own: &BTreeMap<String, String>,
    ) -> Result<Self, TemplateError> {
        let language = persona.language;
        let mut prompts = Self::compile(persona, |file| {
            let path = Self::path(language, file);
            let english = shipped.get(&Self::path(Language::ENGLISH, file));
            own.get(&path).or(shipped.get(&path)).or(english).cloned().unwrap_or_default()
        })?;
        // A show's file replaces only the sections that it has, so one copied from an older version still works.
        for file in Self::files(shipped).filter(|file| file.starts_with("shows/")) {
            let path = Self::path(language, file);
            let layers =
                [shipped.get(&Self::path(Language::ENGLISH, file)), shipped.get(&path), own.get(&path)];
            for text in layers.into_iter().flatten() {
                super::sections::add(&mut prompts.templates, file, &without_comments(text))?;
            }
        }
        prompts.check_templates()?;
        Ok(prompts)
    }

    fn compile(persona: &PersonaSettings, read: impl Fn(&str) -> String) -> Result<Self, TemplateError> {
        let host = &persona.name;
        let mut templates = Environment::new();
        templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        templates.set_fuel(Some(MAX_STEPS));
        templates.add_global("pronouns", word(&persona.pronouns.unwrap_or(Pronouns::They)));
        super::sections::add_filters(&mut templates);
        for file in Self::TEMPLATES {
            templates
                .add_template_owned(file, without_comments(&read(file)))
                .map_err(|error| explain(file, &error))?;
        }
        let [channel, topics, examples, emotes, flourishes] =
            Self::NOTES.map(|file| without_comments(&read(file)));
        let shows_the_scene = |turn: minijinja::Template| turn.undeclared_variables(false).contains("scene");
        let prompts = Self {
            turn_shows_the_setting: templates.get_template("turn.md").is_ok_and(shows_the_scene),
            templates,
            host: host.to_owned(),
            language: persona.language,
            has_pronouns: persona.pronouns.is_some(),
            flourishes: flourishes_in(&flourishes),
            channel: tidy(&channel),
            facts: ChannelFacts::new(&channel),
            examples: examples_in(&examples.replace("{{ name }}", host))?,
            persona: without_comments(&read("persona.md")),
            topics: list_in(&topics),
            emotes: super::emotes::read(&emotes)?,
        };
        Ok(prompts)
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub(super) fn render(&self, file: &str, values: &Value) -> Result<String, TemplateError> {
        let template = self.templates.get_template(file).map_err(|error| explain(file, &error))?;
        template.render(values.clone()).map(|text| tidy(&text)).map_err(|error| {
            let explained = explain(file, &error);
            let problem = unknown_variable(&template, &error, values).unwrap_or(explained.problem);
            TemplateError { problem, ..explained }
        })
    }

    /// The names of the viewers in the examples: the word before each colon that opens a quotation.
    pub fn names_in_examples(&self) -> impl Iterator<Item = &str> {
        let shown = self.examples.iter().filter(|message| matches!(message, Message::User(_)));
        shown
            .filter_map(|message| Some(message.text().split_once(": \"")?.0.trim()))
            .filter(|name| Viewer::is_name(name))
    }

    /// What a judging model is asked about `text`.
    pub fn opinion(&self, text: &str, small: bool) -> Result<String, TemplateError> {
        self.job("opinion.md", json!({ "text": text, "small": small }))
    }
}

/// Names the variable that a template's line lacks, and the one that was probably meant.
fn unknown_variable(
    template: &minijinja::Template,
    error: &minijinja::Error,
    values: &Value,
) -> Option<String> {
    let line = template.source().lines().nth(error.line()?.checked_sub(1)?)?;
    let known: Vec<String> = values.try_iter().ok()?.map(|key| key.to_string()).collect();
    let undeclared = template.undeclared_variables(false);
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
    let unknown = words.find(|word| undeclared.contains(*word) && !known.iter().any(|name| name == word))?;
    // Character cards call the host `char`.
    let wanted = if listed("char character bot host", &unknown.to_lowercase()) { "name" } else { unknown };
    let likeness = |name: &&String| (100.0 * strsim::jaro_winkler(name, &wanted.to_lowercase())) as u32;
    let remedy = match known.iter().filter(|name| likeness(name) >= 80).max_by_key(likeness) {
        Some(name) => format!("did you mean {{{{ {name} }}}}?"),
        None => "write plain words in its place".to_owned(),
    };
    (error.kind() == minijinja::ErrorKind::UndefinedError)
        .then(|| format!("there is no variable `{unknown}`; {remedy}"))
}

pub(super) fn explain(file: &str, error: &minijinja::Error) -> TemplateError {
    let detail = error.detail().map(|detail| format!(" ({detail})")).unwrap_or_default();
    let problem = if error.kind() == minijinja::ErrorKind::OutOfFuel {
        format!("it takes more than {MAX_STEPS} steps to fill in; shorten its loops")
    } else {
        format!("{}{detail}; check what stands between {{{{ }}}} or {{% %}} there", error.kind())
    };
    TemplateError { file: file.to_owned(), line: error.line(), problem }
}

/// `<!-- -->` comments are for the operator. Their line breaks stay, so that errors name the right line.
fn without_comments(text: &str) -> String {
    let mut parts = text.split("<!--");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (comment, after) = part.split_once("-->").unwrap_or((part, ""));
        kept.extend(comment.chars().filter(|&c| c == '\n'));
        kept.push_str(after);
    }
    kept
}

/// Template tags leave blank lines behind, and each one costs a token.
fn tidy(text: &str) -> String {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_variable_names_its_file_and_line() {
        let check = |persona: &str| {
            let read = |file: &str| if file == "persona.md" { persona } else { "" }.to_owned();
            let mut prompts = Prompts::compile(&PersonaSettings::default(), read).unwrap();
            crate::prompt::sections::add(&mut prompts.templates, "shows/events.md", "## thanks\n## alert\n")
                .unwrap();
            prompts.check_templates().unwrap_err()
        };
        let error = check("<!-- a\nnote -->\nYou are {{ nmae }}.");
        assert_eq!((error.file.as_str(), error.line), ("persona.md", Some(3)));
        let problem = check("{{char}} is a keeper.").problem;
        assert_eq!(problem, "there is no variable `char`; did you mean {{ name }}?");
    }
}
