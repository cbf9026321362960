//! The few questions that `init` asks on a terminal.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};

use anyhow::{Result, bail};
use serde_json::Value;

use super::print;
use crate::config::Settings;
use crate::domain::Language;
use crate::llm::discovery::{self, FoundModel, USUAL_SERVERS};

const MAX_MODELS: usize = 20;

/// Asks the questions, and returns the settings that differ from the defaults.
pub async fn run(servers: Vec<url::Url>, has_a_language: bool) -> Result<BTreeMap<String, Value>> {
    let mut answers = BTreeMap::new();
    print(
        "A few questions. Enter takes the answer in brackets, and all can be changed later in config.toml.\n",
    );
    let hosted = Language::all().filter(|language| language.is_hosted);
    let languages: Vec<String> =
        hosted.map(|language| format!("{} ({})", language.name, language.code)).collect();
    let language_question = format!("Does the host speak {}?", languages.join(" or "));
    let which_language = || format!("Answer {}", Language::hosted_codes());
    for (key, question, default) in [
        ("persona.name", "What is the host's name?", "Gaston"),
        ("persona.language", language_question.as_str(), "en"),
        ("twitch.channel", "What is your Twitch channel?", "none yet"),
    ] {
        if key == "persona.language" && has_a_language {
            continue;
        }
        let check = |answer: &str| {
            let mut settings = Settings::default();
            if answer != default {
                crate::config::set_key(&mut settings, key, answer.into())
                    .map_err(|why| if key == "persona.language" { which_language() } else { why })?;
            }
            if !settings.persona.language.is_hosted {
                return Err(which_language());
            }
            Ok((answer != default).then(|| settings.get(key)))
        };
        if let Some(value) = ask(question, default, check).await? {
            answers.insert(key.to_owned(), value);
        }
    }
    if let Some(FoundModel { url, model, .. }) = choose_model(servers).await? {
        answers.extend([("llm.base_url".to_owned(), url.into()), ("llm.model".to_owned(), model.into())]);
        let yes_or_no = |answer: &str| match answer.to_lowercase().as_str() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("Answer yes or no".to_owned()),
        };
        let question = "Should that model judge each sentence, in place of the built-in guard? A large one knows more, and is slower.";
        if ask(question, "no", yes_or_no).await? {
            answers.insert("opinion.judge".to_owned(), "model".into());
        }
    }
    print("");
    Ok(answers)
}

/// Lets the user pick among the models that servers list. Returns `None` for the embedded model.
async fn choose_model(given: Vec<url::Url>) -> Result<Option<FoundModel>> {
    let mut servers: Vec<(String, String)> =
        given.iter().map(|url| (url.authority().to_owned(), discovery::api_of(url))).collect();
    if servers.is_empty() {
        servers.extend(USUAL_SERVERS.map(|(name, url)| (name.to_owned(), url.to_owned())));
    }
    let mut found = discovery::models_of_all(&servers).await;
    found.truncate(MAX_MODELS);
    if found.is_empty() {
        let names: Vec<String> = servers.into_iter().map(|(name, _)| name).collect();
        print(format!(
            "No server offers a model ({}), so the host will use the embedded model: 1.1 GB, downloaded at the first start.",
            names.join(", ")
        ));
        return Ok(None);
    }
    print("\nThese models can be the host's mind:");
    for (number, one) in (1..).zip(&found) {
        print(format!("  {number}. {}, from {}", one.model, one.server));
    }
    let embedded = found.len() + 1;
    print(format!("  {embedded}. the embedded model (1.1 GB, downloaded at the first start)"));
    let in_the_list = |answer: &str| {
        let number = answer.trim_end_matches('.').parse().ok();
        number
            .filter(|number| (1..=embedded).contains(number))
            .ok_or(format!("Write a number from 1 to {embedded}"))
    };
    let number = ask("Which one?", "1", in_the_list).await?;
    Ok((number < embedded).then(|| found.swap_remove(number - 1)))
}

/// Asks until `check` accepts.
async fn ask<T>(question: &str, default: &str, check: impl Fn(&str) -> Result<T, String>) -> Result<T> {
    loop {
        write!(std::io::stdout(), "{question} [{default}] ")?;
        std::io::stdout().flush()?;
        let Some(line) = tokio::task::spawn_blocking(|| std::io::stdin().lock().split(b'\n').next()).await?
        else {
            bail!(
                "the questions were left unanswered, so nothing is written; `antenne init --plain` asks none"
            );
        };
        let line = String::from_utf8(line?).ok().filter(|line| !line.trim().contains(char::is_control));
        let Some(line) = line else {
            print("  That holds a key that cannot be read here, such as an arrow; type it again.");
            continue;
        };
        match check(Some(line.trim()).filter(|answer| !answer.is_empty()).unwrap_or(default)) {
            Ok(answer) => return Ok(answer),
            Err(why) => print(format!("  {why}.")),
        }
    }
}
