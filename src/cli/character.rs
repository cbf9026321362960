//! `antenne character`: one character, served over HTTP.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use anyhow::Result;
use futures_util::FutureExt;
use serde_json::json;

use super::{bounded, print};
use crate::characters::service::{self, Replier};
use crate::config::{Config, UsageError};
use crate::daemon::{DataFolder, is_safe};
use crate::domain::{Character, ModelError};
use crate::llm::Models;
use crate::prompt::defuse;
use crate::support::hub::Hub;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, value_parser = bounded::<80>)]
    name: String,
    #[arg(long, value_parser = bounded::<500>)]
    role: String,
    #[arg(long, value_parser = bounded::<500>)]
    goal: String,
    #[arg(long)]
    port: u16,
    /// Where to listen; 0.0.0.0 lets in the local network, with no password
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Answer with a fixed line, and use no model
    #[arg(long)]
    simulate: bool,
}

pub async fn run(options: Options, config: Config, folder: DataFolder) -> Result<()> {
    let Options { name, role, goal, port, host, simulate } = options;
    let prompts = config.prompts_with(None)?;
    let character = Character { name: name.clone(), role, goal, ..Character::default() };
    let address = SocketAddr::new(host, port);
    let listener = tokio::net::TcpListener::bind(address).await.map_err(|error| {
        UsageError(format!("cannot listen on {address} ({error}); choose another --port or --host"))
    })?;
    let replier: Replier = if simulate {
        let line = prompts.section("story", "simulated", json!(character))?;
        Arc::new(move |_| std::future::ready(Ok(line.clone())).boxed())
    } else {
        folder.create()?;
        let models = Arc::new(Models::open(&config.models(), &Hub::from_env(), folder.path()).await?);
        let system = prompts.character(&character)?;
        let is_safe = is_safe(&config.settings);
        Arc::new(move |message| {
            let models = models.clone();
            let system = system.clone();
            let is_safe = is_safe.clone();
            let name = character.name.clone();
            let message = defuse(&message);
            let message =
                prompts.remind_character(&character, &message, models.traits().small).unwrap_or(message);
            async move {
                let reply = Some(crate::script::own_words(&name, &models.write(system, message).await?))
                    .filter(|reply| !reply.is_empty())
                    .ok_or(ModelError::Other("the model wrote nothing".to_owned()))?;
                if is_safe(&reply) {
                    Ok(reply)
                } else {
                    Err(ModelError::Other("the reply held a blocked term, and was not sent".to_owned()))
                }
            }
            .boxed()
        })
    };
    print(format!("{name} listens at http://{}/message", listener.local_addr()?));
    Ok(axum::serve(listener, service::routes(name, replier)).await?)
}
