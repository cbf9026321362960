//! The checks of the microphone and of the view of the game.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde_json::json;

use super::Finding;
use crate::config::Config;
use crate::daemon::looking::Viewfinder;
use crate::domain::{Look, LookReason, Message, ModelError, Purpose, Request, Sight};
use crate::hearing::{HearingModels, Source};
use crate::llm::Models;
use crate::prompt::Prompts;
use crate::support::hub::Hub;
use crate::support::sound_cards::Direction;

const LISTENING: Duration = Duration::from_secs(1);

pub async fn microphone(config: &Config, hub: &Hub) -> Result<Finding> {
    let names = Direction::Input.names();
    let devices =
        format!("Microphones: {}", if names.is_empty() { "none".to_owned() } else { names.join("; ") });
    let Some(wanted) = &config.settings.mic.input else {
        return Ok(Finding::Fine(format!("off until mic.input is set. {devices}")));
    };
    let transcriber = HearingModels::open(config, hub).await?.transcriber;
    let source = Source::of(config, wanted);
    let listen = move || {
        let mut input = match source.open() {
            Ok(input) => input,
            Err(error) => bail!("{error:#}. {devices}"),
        };
        std::thread::sleep(LISTENING);
        let is_silent =
            matches!(source, Source::Device(_)) && input.read()?.iter().all(|sample| *sample == 0.0);
        transcriber.transcribe(&[0.0; 8000], &|| true)?;
        let text = format!("{}, with {}", input.name, transcriber.describe());
        Ok(match is_silent {
            true => Finding::Note(format!(
                "{text}, gave pure silence; if that lasts when you speak, unmute it or let antenne use it. {devices}"
            )),
            false => Finding::Fine(format!("{text}. {devices}")),
        })
    };
    tokio::task::spawn_blocking(listen).await?
}

/// Takes a real picture, and has it described.
pub async fn vision(config: &Config, prompts: &Prompts, models: &Models) -> Result<Finding> {
    let Some(viewfinder) = Viewfinder::of(config)? else { return Ok(Finding::Fine("off".to_owned())) };
    let (prompt, started) = (prompts.cohost("describe", json!({ "question": null }))?, Instant::now());
    let look = Look { id: 0, reason: LookReason::Question, prompt: prompt.clone() };
    let description = match viewfinder.look(look, models, drop).await? {
        Sight::Description(text) => text,
        sight => {
            let picture = if let Sight::Picture(picture) = sight { Some(picture) } else { None };
            let request = Request {
                messages: vec![Message::User(prompt)],
                picture,
                purpose: Purpose::BackgroundText,
                ..Request::default()
            };
            match models.ask_in_background(&request).await {
                Err(error @ ModelError::NoPictures) => bail!("{error}, or set vision.base_url"),
                reply => reply?,
            }
        }
    };
    let description = crate::domain::text::one_line(&description, 200);
    Ok(Finding::Fine(format!("seen in {:.1} s: {description}", started.elapsed().as_secs_f32())))
}
