//! Finds a guest's portrait: the streamer's own picture, an image server's, a public-domain one, or else
//! one from the built-in painter. Each is made once, and cached.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use base64::prelude::*;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageReader};
use serde_json::{Value, json};

use super::wikiquote::Wikiquote;
use super::{painter, store};
use crate::config::{Config, entries};
use crate::domain::salon::phrasing::name_words;
use crate::domain::salon::{Guest, Portrait, PortraitSubject};
use crate::support::secrets;
use crate::support::{digest, files, net};

const MAX_BYTES: usize = 12 << 20;
pub const TIMEOUT: Duration = Duration::from_secs(120);
/// A portrait that is shared is made no wider or taller than this.
const SHARED_PIXELS: u32 = 720;

fn folder(data_folder: &Path) -> PathBuf {
    data_folder.join("portraits")
}

fn media_type(extension: &str) -> String {
    format!("image/{}", extension.replace("svg", "svg+xml"))
}

/// Returns a portrait's media type and bytes. Only names of the form that this module makes are accepted.
pub(super) fn read(data_folder: &Path, file: &str) -> Option<(String, Vec<u8>)> {
    let (_, extension) = file.split_once('.').filter(|(name, extension)| {
        name.chars().all(|c| c.is_ascii_hexdigit())
            && ["png", "jpeg", "gif", "webp", "svg"].contains(extension)
    })?;
    Some((media_type(extension), std::fs::read(folder(data_folder).join(file)).ok()?))
}

/// A small copy with its extension. A photograph loses its notes, which may say where it was taken.
pub(super) fn to_share<'a>(data_folder: &Path, file: &'a str) -> Option<(&'a str, Vec<u8>)> {
    let (_, bytes) = read(data_folder, file)?;
    Some(small_jpeg(&bytes).map_or((file.rsplit('.').next()?, bytes), |small| ("jpeg", small)))
}

pub(super) fn data_address(data_folder: &Path, file: &str) -> Option<String> {
    let (extension, bytes) = to_share(data_folder, file)?;
    Some(format!("data:{};base64,{}", media_type(extension), BASE64_STANDARD.encode(bytes)))
}

/// Stores the portrait that a stranger's replay holds at this address. A bitmap is encoded anew, a drawing is kept
/// only if our own painter made it, and anything else is replaced by a painted one.
pub(super) fn take_in(data_folder: &Path, address: &str, guest: &Guest) -> Result<Portrait> {
    let encoded = address.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,"));
    let bytes = encoded.and_then(|(_, encoded)| BASE64_STANDARD.decode(encoded).ok()).unwrap_or_default();
    let (extension, bytes, credit) = match small_jpeg(&bytes) {
        Some(jpeg) => ("jpeg", jpeg, guest.portrait.credit.clone()),
        None => {
            let subject = PortraitSubject { name: guest.name.clone(), ..PortraitSubject::default() };
            let drawing = String::from_utf8(bytes).ok().filter(|drawing| painter::has_painted(drawing));
            ("svg", drawing.unwrap_or_else(|| painter::paint(&subject)).into_bytes(), String::new())
        }
    };
    let file = format!("{:016x}.{extension}", digest(&BASE64_STANDARD.encode(&bytes)));
    store::write(&folder(data_folder).join(&file), &bytes)?;
    Ok(Portrait { file, credit })
}

fn small_jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_decoder().ok()?;
    let orientation = Some(decoder.orientation().ok()?).filter(|_| decoder.total_bytes() <= 200 << 20)?;
    let mut picture = DynamicImage::from_decoder(decoder).ok()?;
    if picture.width().max(picture.height()) > SHARED_PIXELS {
        picture = picture.thumbnail(SHARED_PIXELS, SHARED_PIXELS);
    }
    picture.apply_orientation(orientation);
    let mut jpeg = Vec::new();
    picture.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 88)).ok()?;
    Some(jpeg)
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
    let name = name_words(&subject.name);
    let settings = &config.settings.salon;
    let mut trouble = None;

    let own = config
        .own("portraits")
        .iter()
        .flat_map(|folder| entries(folder))
        .find(|path| path.file_stem().is_some_and(|stem| name_words(&stem.to_string_lossy()) == name));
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
    if let Some(key) = settings.images_key_env.as_deref().and_then(secrets::key) {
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
