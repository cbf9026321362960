//! Makes a host of a SillyTavern character card, or of a description: the files of a folder in `hosts/`.

mod container;
mod wording;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value;

use self::container::Container;
use self::wording::{Names, expand, harmless};
use super::hosts::{Host, host_id};
use super::{Config, Pronouns, UsageError, avatar, pictures};
use crate::domain::text::{one_line, pattern, plain_words};
use crate::shows::is_feminine;
use crate::support::files;

pub const MAX_BYTES: u64 = 100 << 20;
/// A small model reads the whole persona before its first word. What does not fit is kept as knowledge.
const MAX_PERSONA_CHARS: usize = 4000;
const MAX_EXAMPLES: usize = 6;
const MAX_NAME_CHARS: usize = 40;
/// The viewer of the examples. The shipped examples use this name too.
const EXAMPLE_VIEWER: &str = "Alexis";
/// These tell another program how to write, and are often meant to lift its rules.
const ORDERS: [&str; 2] = ["system_prompt", "post_history_instructions"];

/// A host that is ready to be written.
pub struct NewHost {
    pub id: String,
    pub host: Host,
    /// By their paths from the settings.
    files: BTreeMap<String, Vec<u8>>,
    /// What became of the card, for the streamer to read.
    pub notes: Vec<String>,
}

impl NewHost {
    /// `examples` are things that the host might say, one on each line.
    pub fn described(
        config: &Config,
        name: &str,
        pronouns: Pronouns,
        description: &str,
        examples: &str,
    ) -> Result<Self, UsageError> {
        let sayings: Vec<String> =
            examples.lines().filter_map(wording::speech).map(|line| format!("\"{line}\"")).collect();
        if description.trim().is_empty()
            || description.chars().count() + examples.chars().count() > MAX_PERSONA_CHARS
        {
            return Err(UsageError(format!(
                "describe the host in a few sentences, and at most {MAX_PERSONA_CHARS} characters"
            )));
        }
        let card = serde_json::json!({ "name": name, "description": description, "personality": sayings.join("\n") });
        let mut new = Self::from_text(config, &card).map_err(UsageError)?;
        new.host.pronouns = Some(pronouns);
        new.notes.clear();
        Ok(new)
    }

    pub fn from_card(config: &Config, bytes: &[u8]) -> Result<Self, String> {
        let mut container = Container::open(bytes)?;
        let mut new = Self::from_text(config, &container.card)?;
        new.add_pictures(&mut container);
        Ok(new)
    }

    fn from_text(config: &Config, card: &Value) -> Result<Self, String> {
        let field = |name: &str| card[name].as_str().unwrap_or_default().trim();
        let name = harmless(
            [field("nickname"), field("name")].into_iter().find(|name| !name.is_empty()).unwrap_or_default(),
        );
        // A card's name is often a title, such as "Morgana | the bog witch".
        let name = one_line(name.split(['|', '(', '[', ',']).next().unwrap_or_default(), MAX_NAME_CHARS);
        if !name.contains(char::is_alphanumeric) {
            return Err("it gives no name; a character needs one".to_owned());
        }
        let someone = config.settings.persona.language.stage.someone.to_lowercase();
        let names = Names { host: &name, user: &someone };
        let text = |written: &str| harmless(&expand(written, names));

        let lore = lore_entries(card);
        let always =
            lore.iter().filter(|entry| entry["constant"] == true).map(|entry| text(&content_of(entry)));
        let about = ["description", "personality", "scenario"].map(|name| text(field(name)));
        let about =
            about.into_iter().chain(always).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n");
        if about.is_empty() {
            return Err("it does not describe its character; fill in its description".to_owned());
        }
        let (persona, rest) = split_at_a_sentence(&about, MAX_PERSONA_CHARS);
        let pronouns = match is_feminine(&name, &about) {
            _ if pattern!(r"(?i)they ?/ ?them|non-? ?binary").is_match(&about) => Pronouns::They,
            Some(true) => Pronouns::She,
            Some(false) => Pronouns::He,
            None => Pronouns::They,
        };
        let about_line =
            one_line(persona.split_inclusive(['.', '!', '?', '\n']).next().unwrap_or_default(), 120);
        let host =
            Host { name: name.clone(), pronouns: Some(pronouns), about: about_line, ..Host::default() };
        let mut new = Self { id: host_id(&name), host, files: BTreeMap::new(), notes: Vec::new() };
        new.note(format!(
            "{name} goes by \"{}\", as far as the card tells.",
            crate::domain::text::word(&pronouns)
        ));
        new.add("persona.md", framed(&config.neutral_prompt("persona.md"), persona));
        new.add_examples(config, field("mes_example"), field("first_mes"));

        let passage = |entry: &&Value| {
            let keys = entry["keys"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let keys: Vec<&str> = keys.filter(|key| !key.starts_with('/')).collect();
            let title = text(&keys.join(", ")).replace('\n', " ");
            format!("# {}\n\n{}\n", if title.is_empty() { &name } else { &title }, text(&content_of(entry)))
        };
        let mut passages: Vec<String> =
            lore.iter().filter(|entry| entry["constant"] != true).map(passage).collect();
        if !passages.is_empty() {
            new.note(format!("Lorebook entries that are now knowledge: {}.", passages.len()));
        }
        if !rest.is_empty() {
            new.note(format!("The description is long, so what follows its first {MAX_PERSONA_CHARS} characters is kept as knowledge."));
            passages.push(format!("# {name}\n\n{}\n", rest.replace('\n', "\n\n")));
        }
        if !passages.is_empty() {
            new.files.insert(Config::lorebook_path(&new.id), passages.join("\n").into_bytes());
        }
        if ORDERS.iter().any(|name| !field(name).is_empty()) {
            new.note("The card's own instructions to the model are left out, since antenne's rules apply.");
        }
        Ok(new)
    }

    fn add(&mut self, file: &str, contents: impl Into<Vec<u8>>) {
        self.files.insert(format!("hosts/{}/{file}", self.id), contents.into());
    }

    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    fn add_examples(&mut self, config: &Config, examples: &str, greeting: &str) {
        let names = Names { host: &self.host.name, user: EXAMPLE_VIEWER };
        let greeting = wording::speech(&expand(greeting, names)).map(|said| ("hey".to_owned(), said));
        let exchanges = greeting.into_iter().chain(wording::exchanges(examples, names)).take(MAX_EXAMPLES);
        let written = |(asked, answer): (String, String)| {
            format!("> {EXAMPLE_VIEWER}: {}\n{answer}", Value::String(asked))
        };
        let own: Vec<String> = exchanges.map(written).collect();
        if own.is_empty() {
            return;
        }
        // The shipped examples of two lines teach how to thank and how to use a fact. The others only set a tone.
        let neutral = config.neutral_prompt("examples.md");
        let is_needed = |example: &&str| {
            own.len() < 3 || example.lines().filter(|line| line.starts_with('>')).count() > 1
        };
        let kept = neutral.trim().split("\n\n").filter(is_needed).map(str::to_owned);
        let text = kept.chain(own.iter().cloned()).collect::<Vec<_>>().join("\n\n") + "\n";
        self.add(&format!("{}/examples.md", config.settings.persona.language.code), text);
    }

    fn add_pictures(&mut self, container: &mut Container) {
        let mut faces = BTreeMap::new();
        let mut left_out = 0;
        for asset in container.card["assets"].as_array().cloned().unwrap_or_default() {
            let field = |name: &str| asset[name].as_str().unwrap_or_default();
            let label = match (field("type"), field("name")) {
                ("icon", name) if name == "main" || !faces.contains_key("calm") => "calm".to_owned(),
                ("emotion", name) => one_line(
                    &plain_words(name).concat().replace(|c: char| !c.is_ascii_alphanumeric(), ""),
                    20,
                ),
                ("background", _) if self.host.scene.is_none() => String::new(),
                _ => continue,
            };
            let has_room = label == "calm" || faces.len() + 1 < avatar::MAX_ATTITUDES;
            let bytes = has_room.then(|| container.asset(field("uri"), pictures::MAX_BYTES)).flatten();
            match bytes.and_then(|bytes| Some((files::picture_format(&bytes)?, bytes))) {
                Some((format, bytes)) if field("type") == "background" => {
                    self.files.insert(format!("scenes/{}/background.{format}", self.id), bytes);
                    self.host.scene = Some(self.id.clone());
                }
                Some(picture) => drop(faces.insert(label, picture)),
                None => left_out += usize::from(field("uri") != "ccdefault:"),
            }
        }
        if let Some(picture) =
            container.own_picture().filter(|bytes| bytes.len() as u64 <= pictures::MAX_BYTES)
        {
            faces.entry("calm".to_owned()).or_insert(("png", picture));
        }
        if faces.is_empty() {
            self.note("The card has no picture, so the host has a plain face for now.");
        }
        if left_out > 0 {
            self.note(format!("Pictures left out, since they are on the web, too large, too many or of an unknown kind: {left_out}."));
        }
        for (attitude, (format, bytes)) in faces {
            self.add(&format!("avatar/{attitude}-closed.{format}"), bytes);
        }
    }

    /// What this host would be written over, by its path from the settings.
    pub fn in_the_way(&self, config: &Config) -> Vec<String> {
        let scene = self.host.scene.as_ref().map(|name| format!("scenes/{name}"));
        let paths = [format!("hosts/{}", self.id), Config::lorebook_path(&self.id)].into_iter().chain(scene);
        paths.filter(|path| config.own(path).is_some()).collect()
    }

    /// Whatever is in the way is first moved into `replaced/`, so that nothing is lost.
    pub fn write(&self, config: &Config) -> Result<()> {
        let aside = format!("replaced/{}", jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S%.3f"));
        for relative in self.in_the_way(config) {
            let (Some(old), new) = (config.own(&relative), config.resolve(&format!("{aside}/{relative}")))
            else {
                continue;
            };
            std::fs::create_dir_all(files::folder_of(&new))
                .and_then(|()| std::fs::rename(&old, &new))
                .with_context(|| format!("cannot move {} aside", old.display()))?;
        }
        for (relative, contents) in &self.files {
            config.save_beside(relative, contents)?;
        }
        config.save_host(&self.id, &self.host)
    }
}

/// The lorebook's entries that are switched on, in their order.
fn lore_entries(card: &Value) -> Vec<&Value> {
    let entries = &card["character_book"]["entries"];
    let listed = entries.as_array().into_iter().flatten();
    let numbered = entries.as_object().into_iter().flat_map(|entries| entries.values());
    let is_on = |entry: &&Value| entry["enabled"] != false && !content_of(entry).trim().is_empty();
    let mut entries: Vec<&Value> = listed.chain(numbered).filter(is_on).collect();
    entries.sort_by_key(|entry| entry["insertion_order"].as_i64());
    entries
}

/// An entry's text, without the `@@` lines that tell another program where to put it.
fn content_of(entry: &Value) -> String {
    let lines = entry["content"].as_str().unwrap_or_default().lines();
    lines.filter(|line| !line.starts_with("@@")).collect::<Vec<_>>().join("\n")
}

fn split_at_a_sentence(text: &str, max_chars: usize) -> (&str, &str) {
    let Some((limit, _)) = text.char_indices().nth(max_chars) else { return (text, "") };
    let end = text[..limit].rfind(['.', '!', '?', '\n']).map_or(limit, |at| at + 1);
    (text[..end].trim(), text[end..].trim())
}

/// The neutral persona, with `character` in place of its middle. Its first line says that the host is an AI on a stream,
/// and its last how to treat viewers.
fn framed(neutral: &str, character: &str) -> String {
    let after_comment = neutral.rsplit("-->").next().unwrap_or(neutral);
    let lines: Vec<&str> = after_comment.trim().lines().collect();
    format!("{}\n{character}\n{}\n", lines.first().unwrap_or(&""), lines.last().unwrap_or(&""))
}
