//! Describes each setting for the set-up page. The words are the comments of the shipped `config.toml`, so that the
//! page and the file cannot disagree.

use serde::Serialize;
use serde_json::Value;

use super::{Settings, checks};

const SHIPPED: &str = include_str!("../../config.toml");
/// These only point antenne at a stand-in for Twitch or YouTube.
const FOR_TESTS: [&str; 5] =
    ["twitch.irc_url", "twitch.eventsub_url", "twitch.helix_url", "twitch.auth_url", "youtube.api_url"];

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingsSection {
    pub title: &'static str,
    pub settings: Vec<SettingHelp>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingHelp {
    pub key: String,
    pub help: &'static str,
    pub kind: SettingKind,
    /// The words that it takes, if it takes only some.
    pub choices: Vec<String>,
    /// Whether it may be left unset.
    pub is_optional: bool,
    /// Its default, or an example if it has none.
    #[cfg_attr(test, ts(type = "string | number | boolean | string[]"))]
    pub example: Value,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SettingKind {
    Switch,
    Number,
    Text,
    List,
}

pub fn sections() -> Vec<SettingsSection> {
    let defaults = Settings::default();
    let mut sections: Vec<SettingsSection> = Vec::new();
    let mut path = "";
    for line in SHIPPED.lines() {
        let (code, comment) = line.split_once("  # ").unwrap_or((line, ""));
        if let Some(name) = code.trim().strip_prefix('[').and_then(|code| code.strip_suffix(']')) {
            path = name;
            sections.push(SettingsSection { title: comment, settings: Vec::new() });
        }
        let assignment =
            code.trim_start_matches("# ").parse::<toml::Table>().ok().filter(|_| code.contains(" = "));
        let (Some(section), Some((name, example))) =
            (sections.last_mut(), assignment.and_then(|table| table.into_iter().next()))
        else {
            continue;
        };
        let key = format!("{path}.{name}");
        if !FOR_TESTS.contains(&key.as_str()) {
            section.settings.push(SettingHelp {
                help: comment,
                kind: match example {
                    toml::Value::Boolean(_) => SettingKind::Switch,
                    toml::Value::Integer(_) | toml::Value::Float(_) => SettingKind::Number,
                    toml::Value::Array(_) => SettingKind::List,
                    _ => SettingKind::Text,
                },
                choices: checks::choices(&key),
                is_optional: defaults.get(&key).is_null(),
                example: serde_json::to_value(example).unwrap_or_default(),
                key,
            });
        }
    }
    sections.retain(|section| !section.settings.is_empty());
    sections
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_has_a_line_of_help_that_suits_any_host() {
        let sections = sections();
        let described: Vec<&SettingHelp> = sections.iter().flat_map(|section| &section.settings).collect();
        for key in Settings::keys().iter().filter(|key| !FOR_TESTS.contains(&key.as_str())) {
            let setting = described.iter().find(|setting| setting.key == *key).expect(key);
            let words = crate::domain::text::plain_words(&setting.help.replace("\"he\"", ""));
            assert!(words.len() > 1, "{key} has no help");
            assert!(
                !words.iter().any(|word| ["he", "him", "his", "gaston"].contains(&word.as_str())),
                "{key}"
            );
        }
        assert!(sections.iter().all(|section| !section.title.is_empty()));
    }
}
