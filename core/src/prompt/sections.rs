//! A format's prompts and lines: one file, in which each `## name` starts a template.

use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::templates::explain;
use super::{Prompts, TemplateError, quote};
use crate::domain::{Character, Tale};

/// A later section of the same name replaces an earlier one.
pub(super) fn add(templates: &mut Environment<'static>, file: &str, text: &str) -> Result<(), TemplateError> {
    let lines: Vec<&str> = text.lines().collect();
    for (at, name) in lines
        .iter()
        .enumerate()
        .filter_map(|(at, line)| Some((at, line.strip_prefix("## ")?.trim().to_lowercase())))
    {
        let body: Vec<&str> =
            lines[at + 1..].iter().take_while(|line| !line.starts_with("## ")).copied().collect();
        // The blank lines make an error name the file's own line.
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

    /// Every section whose name starts with `prefix`, by the rest of its name.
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

    /// What a character is told that it is.
    pub fn character(&self, character: &Character) -> Result<String, TemplateError> {
        self.section("story", "character", json!(character))
    }

    /// A character's `message`, as its model is to read it. A small one narrates unless it is reminded last to speak.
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

    /// What each character of a tale is sent.
    pub fn cue_character(&self, context: &str, last: &str) -> Result<String, TemplateError> {
        self.section("story", "message", json!({ "context": context, "last": last.chars().take(Tale::RECALLED_CHARS).collect::<String>() }))
    }
}
