//! A format's prompts and lines: one file, in which each `## name` starts a template.

use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::templates::explain;
use super::{Prompts, TemplateError, quote};
use crate::domain::text::start_of;
use crate::domain::{Character, Tale};

/// Adds each section of `text` as a template named `file#section`. It replaces any earlier one of that name.
pub(super) fn add(templates: &mut Environment<'static>, file: &str, text: &str) -> Result<(), TemplateError> {
    let lines: Vec<&str> = text.lines().collect();
    for (at, name) in lines
        .iter()
        .enumerate()
        .filter_map(|(at, line)| Some((at, line.strip_prefix("## ")?.trim().to_lowercase())))
    {
        let body: Vec<&str> =
            lines[at + 1..].iter().take_while(|line| !line.starts_with("## ")).copied().collect();
        // Leading blank lines make an error's line number match the file.
        templates
            .add_template_owned(format!("{file}#{name}"), "\n".repeat(at + 1) + &body.join("\n"))
            .map_err(|error| explain(file, &error))?;
    }
    Ok(())
}

pub(super) fn add_filters(templates: &mut Environment<'static>) {
    templates.add_filter("quote", |text: String| quote::quote(&text));
}

impl Prompts {
    pub fn section(&self, show: &str, name: &str, mut values: Value) -> Result<String, TemplateError> {
        values["host"] = self.host.as_str().into();
        self.render(&format!("shows/{show}.md#{name}"), &Serde(values).into())
    }

    /// Renders every section whose name starts with `prefix`, keyed by the rest of its name.
    pub fn sections_from(&self, show: &str, prefix: &str) -> serde_json::Map<String, Value> {
        let start = format!("shows/{show}.md#{prefix}");
        let names =
            self.templates.templates().filter_map(|(name, _)| name.strip_prefix(&start).map(str::to_owned));
        names
            .map(|name| {
                (
                    name.clone(),
                    self.section(show, &format!("{prefix}{name}"), json!({})).unwrap_or_default().into(),
                )
            })
            .collect()
    }

    /// The system prompt that tells a character who it is.
    pub fn character(&self, character: &Character) -> Result<String, TemplateError> {
        self.section("story", "character", json!(character))
    }

    /// For a small model, adds a reminder to speak in character after `message`. Without one, it narrates instead.
    pub fn remind_character(
        &self,
        character: &Character,
        message: &str,
        small: bool,
    ) -> Result<String, TemplateError> {
        let reminder =
            if small { self.section("story", "reminder", json!(character))? } else { String::new() };
        Ok(format!("{message}\n{reminder}").trim_end().to_owned())
    }

    /// The message that asks a character of a tale for its next line.
    pub fn cue_character(&self, context: &str, last: &str) -> Result<String, TemplateError> {
        self.section(
            "story",
            "message",
            json!({ "context": context, "last": start_of(last, Tale::RECALLED_CHARS) }),
        )
    }
}
