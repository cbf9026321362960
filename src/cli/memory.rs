//! `antenne memory`: reads and edits the memory. If a daemon is running, the call goes through it, so that the show
//! sees the change at once.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Subcommand;
use serde_json::{Value, json};

use super::summary::{items, text};
use super::{ctl, print};
use crate::config::{Config, UsageError};
use crate::control::{Endpoint, MemoryCall};
use crate::daemon::{DataFolder, MemoryService, UNERASABLE};
use crate::memory::Store;

#[derive(Subcommand)]
pub enum MemoryCommand {
    /// The viewers last seen, or those whose name or facts hold a text
    List { query: Option<String> },
    /// What is remembered of a viewer
    Show {
        login: String,
        #[arg(long)]
        json: bool,
    },
    /// Add a fact, which the model can never overwrite
    Note {
        login: String,
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Set how a name is said; "" goes back to the usual reading
    SayAs { login: String, spoken: String },
    /// Rewrite a fact, by the number that `show` gives
    Edit { id: i64, text: String },
    /// Delete a fact for good, by the number that `show` gives
    Delete { id: i64 },
    /// Erase a viewer from the memory, the journal and the running show
    Forget { login: String },
    /// Print everything as JSON
    Export,
}

pub async fn run(command: MemoryCommand, config: Config, data_dir: Option<&Path>) -> Result<()> {
    let folder = DataFolder::live(data_dir);
    folder.create()?;
    let (call, describe): (MemoryCall, fn(&Value) -> String) = match command {
        MemoryCommand::List { query } => {
            (MemoryCall::List { query: query.unwrap_or_default() }, describe_list)
        }
        MemoryCommand::Show { login, json: true } => {
            (MemoryCall::Show { login }, |viewer| format!("{viewer:#}"))
        }
        MemoryCommand::Show { login, .. } => (MemoryCall::Show { login }, describe_viewer),
        MemoryCommand::Note { login, text } => (MemoryCall::Note { login, text, existing: false }, |noted| {
            format!("Noted, as fact {}.{}", noted["id"], note_if_unseen(noted))
        }),
        MemoryCommand::SayAs { login, spoken } => {
            (MemoryCall::SayAs { login, spoken, existing: false }, |set| {
                format!("Done.{}", note_if_unseen(set))
            })
        }
        MemoryCommand::Edit { id, text } => (MemoryCall::Edit { id, text }, |_| "Done.".to_owned()),
        MemoryCommand::Delete { id } => (MemoryCall::Delete { id }, |_| "Deleted.".to_owned()),
        MemoryCommand::Forget { login } => (MemoryCall::Forget { login }, describe_erasure),
        MemoryCommand::Export => return export(&folder),
    };
    let endpoint = Endpoint::find(folder.path()).filter(|_| folder.is_claimed());
    let answer = match endpoint {
        Some(endpoint) if ctl::is_up(&endpoint).await => {
            let asked = json!(call);
            let (name, body) = asked
                .as_object()
                .and_then(|call| call.iter().next())
                .ok_or_else(|| UsageError("no such call".to_owned()))?;
            ctl::call(&endpoint, &format!("memory/{name}"), body.clone())
                .await
                .map_err(|refusal| anyhow::anyhow!("{refusal:#}"))?
        }
        _ => {
            // Only the daemon may rewrite a journal that it is writing.
            let claim = matches!(call, MemoryCall::Forget { .. }).then(|| folder.claim());
            ensure!(
                !matches!(claim, Some(Err(_))),
                "antenne is starting on this data folder; try again in a moment"
            );
            MemoryService::open(folder.path())?
                .answer(call, &crate::script::SpeechRules::new(&config.settings))?
        }
    };
    print(describe(&answer));
    Ok(())
}

fn export(folder: &DataFolder) -> Result<()> {
    match Store::open(folder.path())?.export(std::io::stdout().lock()) {
        // A reader such as `head` has seen enough.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        outcome => outcome,
    }
}

fn day(value: &Value) -> &str {
    text(value).get(..10).unwrap_or("never")
}

fn note_if_unseen(answer: &Value) -> &'static str {
    if answer["seen"] == true {
        ""
    } else {
        " Nobody has been seen with that login; it applies to the first newcomer who has it."
    }
}

fn describe_list(list: &Value) -> String {
    let row = |viewer: &Value| {
        format!(
            "{:<26}last seen {}, streams: {}, facts: {}",
            text(&viewer["last_login"]),
            day(&viewer["last_seen"]),
            viewer["streams"],
            viewer["facts"]
        )
    };
    let count = format!("{} of {} viewers", items(&list["viewers"]).count(), list["total"]);
    items(&list["viewers"]).map(row).chain([count]).collect::<Vec<_>>().join("\n")
}

fn describe_viewer(viewer: &Value) -> String {
    let mut lines = vec![
        format!("{} (id {})", text(&viewer["name"]), viewer["user_id"].as_str().unwrap_or("not seen yet")),
        format!(
            "first seen {}, last seen {}, streams: {}",
            day(&viewer["first_seen"]),
            day(&viewer["last_seen"]),
            viewer["streams"]
        ),
        format!(
            "followed {}, subs: {}, gifts: {}, raids: {}",
            day(&viewer["followed"]),
            viewer["subs"],
            viewer["gifts"],
            viewer["raids"]
        ),
    ];
    if let Some(spoken) = viewer["say_as"].as_str() {
        lines.push(format!("said as \"{spoken}\", by the {}", text(&viewer["say_as_by"])));
    }
    for fact in items(&viewer["facts"]) {
        lines.push(format!(
            "fact {}: {} ({}, {})",
            fact["id"],
            text(&fact["text"]),
            text(&fact["author"]),
            day(&fact["at"])
        ));
        if let Some(source) = fact["source"].as_str() {
            lines.push(format!("    from \"{source}\""));
        }
    }
    lines.extend(items(&viewer["exchanges"]).map(|last| {
        format!("last said \"{}\", and was told \"{}\"", text(&last["said"]), text(&last["reply"]))
    }));
    lines.join("\n")
}

fn describe_erasure(answer: &Value) -> String {
    let found = if answer["known"] == true {
        "Erased from the memory and the journal."
    } else {
        "The memory had nobody by that login; any trace in the journal is erased."
    };
    format!("{found} antenne cannot erase:\n  - {}", UNERASABLE.join("\n  - "))
}
