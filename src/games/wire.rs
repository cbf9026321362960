//! The protocol's frames. A game sends `{"command": "context", "game": "Chess", "data": {"message": "…", "silent": true}}`.
//! A `null` counts as absent, and whatever cannot be read is dropped.

use std::time::Duration;

use serde_json::{Value, json};

use crate::domain::text::{is_invisible, one_line};
use crate::domain::{Force, GameAction, GameId, GameLine, GameNews, LineReply, Move, Priority, Schema};

/// Games know this id, and may look for it in the acknowledgement.
const CHARACTER: &str = "neuro";
// Longer texts are cut.
const MAX_NAME_CHARS: usize = 100;
const MAX_ID_CHARS: usize = 256;
const MAX_TEXT_CHARS: usize = 4000;
const MAX_STATE_CHARS: usize = 32_000;
const MAX_SCHEMA_BYTES: usize = 32 * 1024;
const MAX_ACTIONS: usize = 200;
const LONGEST_LINE: Duration = Duration::from_secs(600);

pub struct Frame {
    pub game: String,
    pub news: GameNews,
    /// What was wrong with its actions.
    pub warnings: Vec<String>,
}

pub fn read(bytes: &[u8]) -> Option<Frame> {
    let frame: Value = serde_json::from_slice(bytes).ok()?;
    let data = &frame["data"];
    let mut warnings = Vec::new();
    let news = match frame["command"].as_str()? {
        "startup" => GameNews::Started,
        "context" => GameNews::Context {
            text: text(&data["message"], MAX_TEXT_CHARS)?,
            is_silent: data["silent"] == true,
        },
        "actions/register" => {
            let listed = data["actions"].as_array()?;
            warnings.extend(
                (listed.len() > MAX_ACTIONS)
                    .then(|| format!("only its first {MAX_ACTIONS} actions are taken")),
            );
            GameNews::Registered(
                listed.iter().take(MAX_ACTIONS).filter_map(|one| game_action(one, &mut warnings)).collect(),
            )
        }
        "actions/unregister" => GameNews::Unregistered(names(data)?),
        "actions/force" => GameNews::Force(Force {
            query: text(&data["query"], MAX_TEXT_CHARS).unwrap_or_default(),
            state: text(&data["state"], MAX_STATE_CHARS).unwrap_or_default(),
            action_names: names(data)?,
            is_ephemeral: data["ephemeral_context"] == true,
            is_silent: data["silent"] == true,
            priority: match data["priority"].as_str() {
                Some("critical") => Priority::Critical,
                // These two differ in whether the move waits for the speech, and here none does.
                Some("medium" | "high") => Priority::High,
                _ => Priority::Low,
            },
        }),
        "action/result" => GameNews::Result {
            id: text(&data["id"], MAX_ID_CHARS)?,
            success: data["success"].as_bool()?,
            message: text(&data["message"], MAX_TEXT_CHARS).unwrap_or_default(),
        },
        "speech/started" => GameNews::LineStarted(line(data)?),
        "speech/ended" => GameNews::LineEnded(text(&data["id"], MAX_ID_CHARS)?),
        _ => return None,
    };
    let game = Some(one_line(frame["game"].as_str()?, MAX_NAME_CHARS)).filter(|name| !name.is_empty())?;
    Some(Frame { game, news, warnings })
}

/// Line breaks and spaces stay, since a game may draw its board with them.
fn text(value: &Value, max_chars: usize) -> Option<String> {
    let is_plain = |c: &char| *c == '\n' || !(c.is_control() || is_invisible(*c));
    let written = match value {
        Value::String(text) => text.replace('\t', " "),
        Value::Null => return None,
        other => other.to_string(),
    };
    Some(written.chars().filter(is_plain).take(max_chars).collect())
}

fn names(data: &Value) -> Option<Vec<String>> {
    let listed = data["action_names"].as_array()?.iter().filter_map(Value::as_str);
    Some(listed.filter(|name| name.len() <= MAX_NAME_CHARS).take(MAX_ACTIONS).map(str::to_owned).collect())
}

fn game_action(written: &Value, warnings: &mut Vec<String>) -> Option<GameAction> {
    let name = written["name"].as_str()?;
    if !(1..=MAX_NAME_CHARS).contains(&name.len()) || name.contains(char::is_control) {
        warnings.push(format!(
            "an action is left out, as its name is not one line of 1 to {MAX_NAME_CHARS} characters"
        ));
        return None;
    }
    let source = Some(&written["schema"])
        .filter(|schema| schema.as_object().is_some_and(|keywords| !keywords.is_empty()));
    if source.is_some_and(|schema| schema.to_string().len() > MAX_SCHEMA_BYTES) {
        warnings.push(format!(
            "{name} is left out, as its schema is larger than {} KiB",
            MAX_SCHEMA_BYTES / 1024
        ));
        return None;
    }
    let schema = source.and_then(|source| {
        let warn = |why: &String| {
            warnings.push(format!("the arguments of {name} go unchecked, as its schema is wrong ({why})"))
        };
        Schema::new(source.clone()).inspect_err(warn).ok().or_else(|| Schema::unchecked(source.clone()))
    });
    let description = text(&written["description"], MAX_TEXT_CHARS).unwrap_or_default();
    Some(GameAction { name: name.to_owned(), description, schema })
}

fn line(data: &Value) -> Option<GameLine> {
    let is_for_another = data["responder"].as_str().is_some_and(|responder| responder != CHARACTER);
    let length =
        data["expected_duration_ms"].as_f64().map(|ms| Duration::from_millis(ms as u64).min(LONGEST_LINE));
    Some(GameLine {
        id: text(&data["id"], MAX_ID_CHARS)?,
        speaker: one_line(data["speaker"].as_str().unwrap_or_default(), MAX_NAME_CHARS),
        text: text(&data["text"], MAX_TEXT_CHARS).unwrap_or_default(),
        length,
        reply: match data["reply"].as_str() {
            _ if is_for_another => LineReply::Never,
            Some("never") => LineReply::Never,
            Some("always") => LineReply::Always,
            _ => LineReply::Maybe,
        },
    })
}

pub fn reregister_all() -> String {
    json!({ "command": "actions/reregister_all" }).to_string()
}

pub fn acknowledgement(game: GameId, host: &str) -> String {
    let session = json!({ "sessionId": format!("{:x}-{}", fastrand::u32(..), game.0), "characterId": CHARACTER, "displayName": host });
    json!({ "command": "startup", "data": { "session": session } }).to_string()
}

/// The arguments go as a JSON string. Strict clients refuse a `null` in their place.
pub fn action(id: &str, chosen: &Move) -> String {
    let mut data = json!({ "id": id, "name": chosen.action });
    if let Some(arguments) = &chosen.arguments {
        data["data"] = arguments.to_string().into();
    }
    json!({ "command": "action", "data": data }).to_string()
}

pub fn speech_finished(was_cut: bool) -> String {
    let data = match was_cut {
        true => json!({ "isFinal": true, "cancelled": true, "reason": "interrupted" }),
        false => json!({ "isFinal": true }),
    };
    json!({ "command": "speech_finished", "data": data }).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(command: &str, data: Value) -> Option<Frame> {
        read(json!({ "command": command, "game": "Chess", "data": data }).to_string().as_bytes())
    }

    #[test]
    fn nulls_are_absent_and_a_board_keeps_its_lines() {
        let data = json!({ "query": "Go.", "state": "x  o\r\n.\u{1b}", "action_names": ["a", 1], "priority": null, "silent": null });
        let force = Force {
            query: "Go.".into(),
            state: "x  o\n.".into(),
            action_names: vec!["a".into()],
            ..Force::default()
        };
        assert_eq!(frame("actions/force", data).unwrap().news, GameNews::Force(force));
    }

    #[test]
    fn a_wrong_action_is_reported_and_the_others_stay() {
        let actions = json!([
            { "name": "pass", "schema": {} }, { "name": "" }, 7,
            { "name": "aim", "schema": { "type": "object", "properties": { "x": { "type": "int" } } } },
        ]);
        let Frame { news, warnings, .. } = frame("actions/register", json!({ "actions": actions })).unwrap();
        let GameNews::Registered(actions) = news else { panic!("{news:?}") };
        assert_eq!(
            Vec::from_iter(actions.iter().map(|one| (&*one.name, one.schema.is_some()))),
            [("pass", false), ("aim", true)]
        );
        assert!(warnings.len() == 2 && warnings[1].contains("aim go unchecked"), "{warnings:?}");
    }

    #[test]
    fn unknown_commands_and_missing_fields_are_dropped() {
        for (command, data) in
            [("voice/start", json!({})), ("context", Value::Null), ("action/result", json!({ "id": "1" }))]
        {
            assert!(frame(command, data).is_none(), "{command}");
        }
    }
}
