//! Reads the settings one key at a time, so that each mistake is pinned to its line.

use std::fmt;

use serde_json::Value;
use toml_edit::{Document, Item, TableLike};

use super::{McpSettings, Settings, checks};
use crate::domain::text::is_invisible;

const MAX_MISTAKES: usize = 20;

#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    line: usize,
    pub problem: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.problem)
    }
}

pub fn parse(text: &str) -> Result<Settings, Vec<Mistake>> {
    let document = Document::parse(text).map_err(|error| vec![syntax(text, &error)])?;
    let mut reader = Reader { text, settings: Settings::default(), mistakes: Vec::new() };
    reader.table("", document.as_table());
    let schedule = &reader.settings.schedule;
    if reader.mistakes.is_empty() && schedule.start.is_some() != schedule.end.is_some() {
        reader.mistakes.push(Mistake {
            line: line_of(text, text.find("schedule").unwrap_or(0)),
            problem: "`[schedule]` needs both `start` and `end`".to_owned(),
        });
    }
    let pacing = &reader.settings.pacing;
    if pacing.batch_s.0 >= pacing.stale_s.0 {
        tracing::warn!(
            "pacing.stale_s is not above pacing.batch_s, so most messages go stale before they are read; raise it"
        );
    }
    if reader.mistakes.is_empty() { Ok(reader.settings) } else { Err(reader.mistakes) }
}

/// Sets one key, such as `pacing.pause_s`, or says why not.
pub fn set_key(settings: &mut Settings, key: &str, value: Value) -> Result<(), String> {
    if key.starts_with("llm.extra") {
        return Err(
            "`[llm.extra]` is set in the settings file, where a saved edit applies at once".to_owned()
        );
    }
    let mut tree = serde_json::to_value(&*settings).map_err(|error| error.to_string())?;
    let pointer = format!("/{}", key.replace('.', "/"));
    let Some(slot) = tree.pointer_mut(&pointer).filter(|slot| !slot.is_object() && !key.starts_with("mcp"))
    else {
        return Err(format!("unknown key `{key}`; did you mean `{}`?", nearest(key, Settings::keys())));
    };
    let value = match value {
        Value::String(_) if slot.is_array() => Value::Array(vec![value]),
        other => other,
    };
    let is_empty = value.is_null();
    *slot = checks::check(key, value).map_err(|problem| format!("`{key}` {problem}"))?;
    *settings = serde_json::from_value(tree).map_err(|error| {
        if is_empty {
            format!("`{key}` cannot be empty")
        } else {
            format!("`{key}`: {}", in_plain_words(&error))
        }
    })?;
    Ok(())
}

struct Reader<'a> {
    text: &'a str,
    settings: Settings,
    mistakes: Vec<Mistake>,
}

impl Reader<'_> {
    fn table(&mut self, path: &str, table: &dyn TableLike) {
        for (name, item) in table.iter() {
            if self.mistakes.len() >= MAX_MISTAKES {
                return;
            }
            let key = joined(path, &name.to_lowercase());
            let outcome = match item.as_table_like() {
                Some(inner) if key == "mcp" => {
                    self.table(&key, inner);
                    continue;
                }
                Some(inner) if path == "mcp" => server(inner)
                    .map(|server| {
                        self.settings.mcp.insert(name.to_lowercase(), server);
                    })
                    .map_err(|why| format!("`[{key}]` {why}")),
                None if path == "mcp" => {
                    Err("each MCP server needs a section of its own, such as `[mcp.weather]`".to_owned())
                }
                Some(inner) if key == "llm.extra" => {
                    extra(inner).map(|extra| self.settings.llm.extra = extra)
                }
                None if key == "llm.extra" => {
                    Err("`llm.extra` is a section; write `[llm.extra]`, then one field a line".to_owned())
                }
                Some(inner) if sections().contains(&key) => {
                    self.table(&key, inner);
                    continue;
                }
                Some(_) => {
                    Err(format!("unknown section `[{key}]`; did you mean `[{}]`?", nearest(&key, sections())))
                }
                None => json(item)
                    .ok_or(format!("`{key}` has a value of a kind that no key takes"))
                    .and_then(|value| set_key(&mut self.settings, &key, value)),
            };
            if let Err(problem) = outcome {
                let at = table.key(name).and_then(toml_edit::Key::span).map_or(0, |span| span.start);
                self.mistakes.push(Mistake { line: line_of(self.text, at), problem });
            }
        }
    }
}

fn server(table: &dyn TableLike) -> Result<McpSettings, String> {
    let field = |(name, item): (&str, &Item)| {
        let name = name.to_lowercase();
        let value = match json(item).ok_or(format!("`{name}` must be a text or a list of texts"))? {
            Value::String(line) if name == "command" => line.split_whitespace().collect(),
            Value::String(one) if name == "tools" || name == "env" => vec![one].into(),
            other => other,
        };
        checks::check(&format!("mcp_{name}"), value)
            .map(|value| (name.clone(), value))
            .map_err(|why| format!("`{name}` {why}"))
    };
    let server: McpSettings =
        serde_json::from_value(Value::Object(table.iter().map(field).collect::<Result<_, String>>()?))
            .map_err(|error| error.to_string())?;
    if server.command.is_empty() == server.url.is_some() {
        Ok(server)
    } else {
        Err("needs either a `command` or a `url`".to_owned())
    }
}

/// Reads `[llm.extra]`. These fields go to the model's server, so their names and values are kept as written.
fn extra(table: &dyn TableLike) -> Result<serde_json::Map<String, Value>, String> {
    let field = |(name, item): (&str, &Item)| match name {
        "messages" | "stream" | "tools" => {
            Err(format!("`llm.extra.{name}` is antenne's own to send; remove it"))
        }
        _ => Ok((
            name.to_owned(),
            json(item).ok_or(format!("`llm.extra.{name}` is not a value that JSON has"))?,
        )),
    };
    table.iter().map(field).collect()
}

fn json(item: &Item) -> Option<Value> {
    fn convert(value: &toml_edit::Value) -> Option<Value> {
        match value {
            toml_edit::Value::String(text) => Some(text.value().as_str().into()),
            toml_edit::Value::Integer(number) => Some((*number.value()).into()),
            toml_edit::Value::Float(number) => {
                serde_json::Number::from_f64(*number.value()).map(Value::Number)
            }
            toml_edit::Value::Boolean(switch) => Some((*switch.value()).into()),
            toml_edit::Value::Array(items) => items.iter().map(convert).collect(),
            toml_edit::Value::Datetime(time) => Some(time.value().to_string().into()),
            toml_edit::Value::InlineTable(table) => {
                table.iter().map(|(name, value)| Some((name, convert(value)?))).collect()
            }
        }
    }
    convert(&item.clone().into_value().ok()?)
}

fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

fn sections() -> Vec<String> {
    Settings::keys().iter().filter_map(|key| Some(key.rsplit_once('.')?.0.to_owned())).collect()
}

/// The valid key most like `key`. It finds a right key in the wrong section as well as a misspelt one.
fn nearest(key: &str, valid: Vec<String>) -> String {
    let split = |key: &str| {
        key.rsplit_once('.').map_or((String::new(), key.to_owned()), |(a, b)| (a.to_owned(), b.to_owned()))
    };
    let (section, name) = split(key);
    let closeness = |candidate: &String| {
        let (their_section, their_name) = split(candidate);
        strsim::jaro_winkler(&name, &their_name) + if their_section == section { 0.12 } else { 0.0 }
    };
    valid.into_iter().rev().max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or_default()
}

fn in_plain_words(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let remedy = match message.rsplit_once("expected ").map(|(_, expected)| expected) {
        Some("f32" | "f64") => "write a number, with no quotes and no unit",
        Some("u32" | "u64" | "usize") => "write a whole number, with no quotes",
        Some("a string") => "write text between double quotes",
        Some("a boolean") => "write true or false, with no quotes",
        Some("a sequence") => "write a list, such as [\"one\", \"two\"]",
        _ => return message,
    };
    remedy.to_owned()
}

fn line_of(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}

/// Explains a TOML syntax error. The line's value is not quoted back, since people paste secrets there.
fn syntax(text: &str, error: &toml_edit::TomlError) -> Mistake {
    let line = line_of(text, error.span().map_or(0, |span| span.start));
    let written = text.lines().nth(line - 1).unwrap_or_default();
    let (key, value) = written
        .split_once('=')
        .map_or((String::new(), ""), |(key, value)| (format!("`{}`: ", key.trim()), value.trim()));
    let has_odd_space = written.contains(|c: char| !c.is_ascii() && (c.is_whitespace() || is_invisible(c)));
    let remedy = match value {
        _ if has_odd_space => {
            "the line has a no-break or invisible space, as text copied from a page often does; retype its spaces"
        }
        _ if error.message().contains("duplicate") => "it is already set above; keep one of the two",
        _ if value.contains('\\') => "write a Windows path between 'single quotes'",
        _ if value.contains(['“', '”', '‘', '’']) => "use straight \"quotes\", not curly ones",
        _ if value.starts_with(|c: char| c.is_ascii_digit()) => {
            "write a plain number, with a point for decimals and no unit"
        }
        _ => "write key = value, with text between \"quotes\", and true or false in lower case",
    };
    Mistake { line, problem: format!("{key}{}; {remedy}", error.message().trim()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIPPED: &str = include_str!("../../config.toml");

    fn mistake(text: &str) -> String {
        parse(text).unwrap_err()[0].to_string()
    }

    #[test]
    fn the_shipped_file_shows_every_key_at_its_default() {
        assert_eq!(parse(SHIPPED).unwrap(), Settings::default());
        let is_setting = |line: &&str| line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '));
        let uncommented: Vec<&str> =
            SHIPPED.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line)).collect();
        let uncommented = uncommented.join("\n");
        parse(&uncommented).unwrap();
        let document = Document::parse(uncommented).unwrap();
        for key in Settings::keys() {
            assert!(
                key.split('.').try_fold(document.as_item(), |item, part| item.get(part)).is_some(),
                "{key} is missing"
            );
        }
    }

    #[test]
    fn mistakes_name_the_line_the_key_and_the_remedy() {
        assert_eq!(
            mistake("[pacing]\n\npuase_s = 3"),
            "3: unknown key `pacing.puase_s`; did you mean `pacing.pause_s`?"
        );
        assert_eq!(
            mistake("[audio]\npause_s = 3"),
            "2: unknown key `audio.pause_s`; did you mean `pacing.pause_s`?"
        );
        assert_eq!(mistake("[pasing]"), "1: unknown section `[pasing]`; did you mean `[pacing]`?");
        assert_eq!(
            mistake("[pacing]\npause_s = \"3\""),
            "2: `pacing.pause_s`: write a number, with no quotes and no unit"
        );
        assert_eq!(mistake("[audio]\nvolume = -1"), "2: `audio.volume` is -1; write a number from 0 to 4");
        assert!(
            mistake("[mcp.a]\ntools = [\"b\"]").ends_with("either a `command` or a `url`")
                && mistake("[mcp.a]\ncomand = \"b\"").contains("expected one of `command`")
        );
        assert!(mistake("[pacing]\npause_s\u{a0}= 3").contains("no-break"));
        assert!(mistake("[pacing]\npause_s = nan").starts_with("2: `pacing.pause_s`"));
        assert!(mistake("[pacing]\npause_s = 2,5").ends_with("with a point for decimals and no unit"));
        assert!(mistake("[audio]\nrecord = \"C:\\Users\\air.wav\"").ends_with("between 'single quotes'"));
    }

    #[test]
    fn extra_fields_are_kept_as_written() {
        let text = "[llm.extra]\ntopK = 5\nstop = [\"\\n\"]\nreasoning = { effort = \"low\" }\n[llm.extra.provider]\nsort = \"latency\"";
        assert_eq!(
            Value::Object(parse(text).unwrap().llm.extra),
            serde_json::json!({ "topK": 5, "stop": ["\n"], "reasoning": { "effort": "low" }, "provider": { "sort": "latency" } })
        );
        assert!(mistake("[llm.extra]\nstream = false").contains("llm.extra.stream"));
    }

    #[test]
    fn a_pasted_secret_is_never_echoed() {
        for line in ["api_key = \"sk-secret\"", "api_key_env = \"sk-secret\"", "api_key_env = sk-secret"] {
            assert!(!mistake(&format!("[llm]\n{line}")).contains("sk-secret"));
        }
    }

    #[test]
    fn letter_case_and_pasted_addresses_are_forgiven() {
        let settings =
            parse("[Twitch]\nChannel = \"https://www.twitch.tv/Demo_1\"\n[persona]\nlanguage = \"FR\"")
                .unwrap();
        assert_eq!(
            (settings.twitch.channel.as_deref(), settings.persona.language.code),
            (Some("demo_1"), "fr")
        );
    }

    #[test]
    fn names_in_a_list_are_taken_as_people_type_them() {
        let settings = parse("[chat]\nignore = \"@Troll\"\n[shows]\nhost_may_start = [\"Trivia\"]").unwrap();
        assert_eq!(settings.chat.ignore, ["troll"]);
        assert_eq!(settings.shows.host_may_start, ["trivia"]);
    }
}
