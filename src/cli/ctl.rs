//! `antenne ctl`: steers a running show from a terminal, with the same calls as the control room.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Subcommand;
use serde_json::{Value, json};

use super::{print, summary};
use crate::config::{Settings, UsageError};
use crate::control::Endpoint;
use crate::daemon::DataFolder;
use crate::domain::text::pattern;
use crate::support::net;

/// For calls that may have to download a voice or a model first, or rewrite a large memory.
const LONG_TIMEOUT: Duration = Duration::from_secs(1800);
const TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Subcommand)]
pub enum Ctl {
    /// What the host is doing, and each part's health
    Status {
        /// Everything, for scripts
        #[arg(long)]
        json: bool,
    },
    /// Print the control room's private address
    Link,
    /// Print the addresses to give a game, and an app that sends events
    Addresses,
    /// Stop the host playing games, or let it play again
    Play {
        #[arg(value_parser = ["start", "stop"])]
        switch: String,
    },
    /// Make the host say a text, word for word; it airs even during a pause
    Say {
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Give the host a private direction
    Direct {
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Stop the speech under way
    Interrupt,
    /// Keep the host silent, until `resume`
    Pause,
    /// Let the host speak again
    Resume,
    /// Close your microphone: the host hears nothing, until `unmute`
    Mute,
    /// Let the host hear you again
    Unmute,
    /// Change a setting now, such as pacing.pause_s
    Set {
        key: String,
        /// An empty value unsets the key; a list is written '["a", "b"]'
        #[arg(allow_hyphen_values = true)]
        value: String,
        /// Also write it to the settings file
        #[arg(long)]
        keep: bool,
    },
    /// Change the scene
    Scene { name: String },
    /// Use a tool by hand, such as: play_music query=jazz
    Tool {
        name: String,
        #[arg(value_name = "KEY=VALUE")]
        arguments: Vec<String>,
    },
    /// Stop reading a viewer
    Ignore { login: String },
    /// Read a viewer again
    Unignore { login: String },
    /// Say that you have seen the viewers in distress, and let the show go on
    Seen,
    /// Air the reply that is held, or this text in its place
    Approve { text: Option<String> },
    /// Drop the reply that is held
    Drop,
    /// Say a correction of the last speech, and remember it in its place
    Correct { text: String },
    /// Start or stop a show: trivia, chronicle, vote, song, story, salon, four-in-a-row
    Show {
        #[command(subcommand)]
        order: Show,
    },
    /// Start or stop the stream
    Stream {
        #[arg(value_parser = ["start", "stop"])]
        switch: String,
    },
    /// Pin a note for tonight, such as: the giveaway is at 10 pm
    Note {
        #[arg(required = true, allow_negative_numbers = true)]
        text: Vec<String>,
    },
    /// Remove a note, by the number that `status` gives it
    Unpin { number: u64 },
    /// Change a counter, such as deaths
    Count {
        name: String,
        /// +2, -1, a new value, or off to remove it [default: +1]
        #[arg(allow_hyphen_values = true)]
        change: Option<String>,
    },
    /// Go on to the next segment of the running order
    Next,
    /// Let the host keep the room while you are away
    Break {
        /// Such as 10, or 10 min [default: 5]
        minutes: Vec<String>,
    },
    /// End the break; the host tells you who came and what was asked
    Back,
    /// Say the opening, and resume
    GoLive,
    /// Say the closing, and pause the host
    Close,
}

#[derive(Subcommand)]
pub enum Show {
    /// Start one, in place of any that is running
    Start { name: String, topic: Vec<String> },
    /// Go back to ordinary chat
    Stop,
}

/// Finds the daemon that runs on the given data folder, or else the live one, or else a rehearsal.
pub fn find_daemon(data_dir: Option<&Path>) -> Result<Endpoint> {
    let folders = DataFolder::all(data_dir);
    let running = folders.iter().find(|folder| folder.is_claimed());
    let running = running.with_context(|| {
        format!(
            "no antenne is running on {}; start one, or give the same --data-dir as it has",
            folders[0].path().display()
        )
    })?;
    Endpoint::find(running.path()).context("antenne is still starting; try again in a moment")
}

/// Whether the daemon answers. It may still be loading its voice and model.
pub async fn is_up(endpoint: &Endpoint) -> bool {
    let Ok(client) = net::client().no_proxy().timeout(Duration::from_secs(3)).build() else { return false };
    client.get(format!("{}/healthz", endpoint.url)).send().await.is_ok()
}

/// Calls the daemon's API. If the daemon refuses the request as invalid, the error is a `UsageError`.
pub async fn call(endpoint: &Endpoint, name: &str, body: Value) -> Result<Value> {
    let request = net::client()
        .no_proxy()
        .build()?
        .post(format!("{}/api/{name}", endpoint.url))
        .bearer_auth(&endpoint.token)
        .json(&body);
    let response = request
        .timeout(if ["set", "tool", "memory/forget"].contains(&name) { LONG_TIMEOUT } else { TIMEOUT })
        .send()
        .await;
    let response = response.map_err(|error| {
        anyhow!(
            "antenne does not answer at {} ({}); it may still be starting",
            endpoint.url,
            net::root_cause(&error)
        )
    })?;
    let status = response.status();
    let answer = response.json::<Value>().await?;
    let why = answer["error"].as_str().unwrap_or_default().to_owned();
    match status.as_u16() {
        200 => Ok(answer),
        400 | 413 | 422 => Err(UsageError(why).into()),
        _ => Err(anyhow!(why)),
    }
}

pub async fn run(ctl: Ctl, data_dir: Option<&Path>) -> Result<()> {
    let endpoint = find_daemon(data_dir)?;
    let status = async || call(&endpoint, "status", json!({})).await;
    let held = async || status().await?["held"]["turn"].as_u64().context("no reply is waiting for approval");
    let (name, body) = match ctl {
        Ctl::Status { json } => {
            return status()
                .await
                .map(|status| print(if json { status.to_string() } else { summary::of_status(&status) }));
        }
        Ctl::Link => return status().await.map(|_| print(endpoint.link())),
        Ctl::Addresses => {
            let addresses = call(&endpoint, "addresses", json!({})).await?;
            for name in ["game", "events"] {
                print(format!("{name:<9} {}", addresses[name].as_str().unwrap_or_default()));
            }
            return Ok(());
        }
        Ctl::Play { switch } => ("play", json!({ "on": switch == "start" })),
        Ctl::Say { text } => ("say", json!({ "text": text })),
        Ctl::Direct { text } => ("direct", json!({ "text": text })),
        Ctl::Interrupt => ("interrupt", json!({})),
        Ctl::Pause => ("pause", json!({})),
        Ctl::Resume => ("resume", json!({})),
        Ctl::Mute => ("mute", json!({})),
        Ctl::Unmute => ("unmute", json!({})),
        Ctl::Set { key, value, keep } => {
            ("set", json!({ "value": typed(&key.to_lowercase(), &value), "key": key, "keep": keep }))
        }
        Ctl::Scene { name } => ("scene", json!({ "name": name })),
        Ctl::Tool { name, arguments } => {
            let tools = status().await?["tools"].take();
            let schema = tools
                .as_array()
                .into_iter()
                .flatten()
                .find(|tool| tool["name"] == name)
                .map(|tool| &tool["parameters"]["properties"]);
            let read = |pair: &String| {
                let (key, value) =
                    pair.split_once('=').ok_or_else(|| UsageError(format!("write {pair:?} as KEY=VALUE")))?;
                // A value is read as JSON only if the tool's schema does not take a string there.
                let takes_json = schema.is_some_and(|schema| {
                    schema[key]["type"] != "string"
                        && !(schema[key]["type"].to_string() + &schema[key]["anyOf"].to_string())
                            .contains("\"string\"")
                });
                let typed = if takes_json { serde_json::from_str(value).ok() } else { None };
                Ok((key.to_owned(), typed.unwrap_or(Value::from(value))))
            };
            let arguments: serde_json::Map<_, _> = arguments.iter().map(read).collect::<Result<_>>()?;
            let answer = call(&endpoint, "tool", json!({ "name": name, "arguments": arguments })).await?;
            print(answer["report"].as_str().unwrap_or_default());
            return Ok(());
        }
        Ctl::Ignore { login } => ("ignore", json!({ "login": login })),
        Ctl::Unignore { login } => ("unignore", json!({ "login": login })),
        Ctl::Seen => ("seen", json!({})),
        Ctl::Approve { text } => ("approve", json!({ "turn": held().await?, "text": text })),
        Ctl::Drop => ("drop", json!({ "turn": held().await? })),
        Ctl::Correct { text } => {
            let last =
                status().await?["speeches"].as_array().and_then(|speeches| speeches.last()?["turn"].as_u64());
            ("correct", json!({ "turn": last.context("the host has said nothing yet")?, "text": text }))
        }
        Ctl::Stream { switch } => ("stream", json!({ "on": switch == "start" })),
        Ctl::Show { order: Show::Start { name, topic } } => {
            ("show/start", json!({ "name": name, "topic": topic.join(" ") }))
        }
        Ctl::Show { order: Show::Stop } => ("show/stop", json!({})),
        Ctl::Note { text } => ("note", json!({ "text": text.join(" ") })),
        Ctl::Unpin { number } => ("unpin", json!({ "id": number })),
        Ctl::Count { name, change } => {
            ("count", json!({ "name": name, "change": change.unwrap_or_default() }))
        }
        Ctl::Next => ("next", json!({})),
        Ctl::Break { minutes } => ("break", json!({ "minutes": read_minutes(&minutes.concat())? })),
        Ctl::Back => {
            call(&endpoint, "back", json!({})).await?;
            return status().await.map(|status| print(summary::of_break(&status["tonight"]["last_break"])));
        }
        Ctl::GoLive => ("go-live", json!({})),
        Ctl::Close => ("close", json!({})),
    };
    let answer = call(&endpoint, name, body).await?;
    if let Some(warning) = answer["warning"].as_str() {
        tracing::warn!("{warning}");
    }
    Ok(())
}

/// Gives a value from the command line the type that `key` takes: `30` is a number for a pause, but text for a name.
fn typed(key: &str, written: &str) -> Value {
    let fits = |value: &Value| crate::config::set_key(&mut Settings::default(), key, value.clone()).is_ok();
    let parsed = serde_json::from_str(written)
        .or_else(|_| serde_json::from_str(&written.to_lowercase()))
        .ok()
        .or(written.parse::<f64>().ok().map(Value::from).filter(Value::is_number));
    match (parsed, Value::from(written)) {
        _ if written.is_empty() => Value::Null,
        (Some(parsed), text) if fits(&parsed) || !fits(&text) => parsed,
        (_, text) => text,
    }
}

/// `None` if no length is given.
fn read_minutes(written: &str) -> Result<Option<f64>, UsageError> {
    let number = pattern!(r"(?i)(m|mins?|minutes?)$").replace(written, "").replace(',', ".");
    match number.parse::<f64>() {
        Ok(minutes) if minutes.is_finite() => Ok(Some(minutes)),
        _ if written.is_empty() => Ok(None),
        _ => Err(UsageError("give the break's length in minutes, such as 5".to_owned())),
    }
}
