//! Finds a guest's portrait: the streamer's own picture, an image server's, a public-domain one, or else
//! one from the built-in painter. Each is made once, and cached.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use base64::prelude::*;
use serde_json::{Value, json};

use super::painter;
use super::wikiquote::Wikiquote;
use crate::config::{Config, entries};
use crate::domain::salon::{Portrait, PortraitSubject};
use crate::domain::text::plain_words;
use crate::support::{digest, files, net};

const MAX_BYTES: usize = 12 << 20;
pub const TIMEOUT: Duration = Duration::from_secs(120);

pub fn folder(data_folder: &Path) -> PathBuf {
    data_folder.join("portraits")
}

/// Returns the portrait, and the error if a better one could not be had. Only the built-in painter's
/// portraits are ever stored as SVG.
pub async fn paint(
    config: &Config,
    data_folder: &Path,
    subject: &PortraitSubject,
) -> Result<(Portrait, Option<anyhow::Error>)> {
    let folder = folder(data_folder);
    std::fs::create_dir_all(&folder)?;
    let save = |key: &str, bytes: &[u8], extension: &str, credit: String| {
        let portrait = Portrait { file: format!("{:016x}.{extension}", digest(key)), credit };
        files::write_atomically(&folder.join(&portrait.file), bytes)?;
        files::write_atomically(
            &folder.join(format!("{:016x}.json", digest(key))),
            &serde_json::to_vec(&portrait)?,
        )?;
        anyhow::Ok(portrait)
    };
    let cached = |key: &str| {
        serde_json::from_slice::<Portrait>(
            &std::fs::read(folder.join(format!("{:016x}.json", digest(key)))).ok()?,
        )
        .ok()
        .filter(|portrait| folder.join(&portrait.file).is_file())
    };
    let name = plain_words(&subject.name);
    let settings = &config.settings.salon;
    let mut trouble = None;

    let own = config
        .own("portraits")
        .iter()
        .flat_map(|folder| entries(folder))
        .find(|path| path.file_stem().is_some_and(|stem| plain_words(&stem.to_string_lossy()) == name));
    if let Some(path) = own {
        let bytes =
            if path.metadata()?.len() <= MAX_BYTES as u64 { std::fs::read(&path)? } else { Vec::new() };
        match files::picture_format(&bytes) {
            Some(extension) => {
                return Ok((
                    save(&format!("own {name:?} {}", bytes.len()), &bytes, extension, String::new())?,
                    None,
                ));
            }
            None => {
                trouble = Some(anyhow!(
                    "{} must be PNG, JPEG, GIF or WebP, of up to {} MiB",
                    path.display(),
                    MAX_BYTES >> 20
                ))
            }
        }
    }
    if let Some(url) = &settings.images_url {
        let key = format!("{url} {name:?}");
        match cached(&key) {
            Some(portrait) => return Ok((portrait, trouble)),
            None => match generate(config, url, subject).await {
                Ok((bytes, extension)) => {
                    return Ok((save(&key, &bytes, extension, String::new())?, trouble));
                }
                Err(error) => {
                    trouble =
                        Some(error.context("no portrait from salon.images_url; check salon.images_model too"))
                }
            },
        }
    }
    if let (Some(page), Some(wikiquote)) = (&subject.page, Wikiquote::new(config)) {
        let key = format!("public domain {page}");
        if let Some(portrait) = cached(&key) {
            return Ok((portrait, trouble));
        }
        if let Some((bytes, credit)) = wikiquote.portrait(page).await
            && let Some(extension) = files::picture_format(&bytes)
        {
            return Ok((save(&key, &bytes, extension, credit)?, trouble));
        }
    }
    let key = format!("painted {name:?}");
    Ok((
        cached(&key)
            .map_or_else(|| save(&key, painter::paint(subject).as_bytes(), "svg", String::new()), Ok)?,
        trouble,
    ))
}

async fn generate(
    config: &Config,
    base_url: &str,
    subject: &PortraitSubject,
) -> Result<(Vec<u8>, &'static str)> {
    let settings = &config.settings.salon;
    let prompt = format!(
        "An oil painting, a bust portrait by candlelight on a dark ground, with visible brushwork and no text, of {}. {}",
        subject.name, subject.description
    );
    let mut body = json!({ "prompt": prompt, "n": 1, "size": "1024x1024" });
    if let Some(model) = &settings.images_model {
        body["model"] = model.as_str().into();
    }
    let client =
        net::client().timeout(TIMEOUT * 3 / 4).redirect(reqwest::redirect::Policy::none()).build()?;
    let mut request = client
        .post(format!("{}/images/generations", base_url.trim_end_matches("/images/generations")))
        .json(&body);
    if let Some(key) = settings.images_key_env.as_deref().and_then(net::secret_from_env) {
        request = request.bearer_auth(key);
    }
    let answer: Value =
        serde_json::from_slice(&net::fetch(request, 2 * MAX_BYTES).await.map_err(|why| anyhow!(why))?)?;
    let bytes = match (answer["data"][0]["b64_json"].as_str(), answer["data"][0]["url"].as_str()) {
        (Some(encoded), _) => BASE64_STANDARD.decode(encoded)?,
        (None, url) => net::fetch(client.get(url.context("it sent no picture")?), MAX_BYTES)
            .await
            .map_err(|why| anyhow!(why))?,
    };
    let extension = files::picture_format(&bytes).context("what it sent is not a picture")?;
    Ok((bytes, extension))
}
