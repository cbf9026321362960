//! Who the host is, and their face.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::{Guide, changes};
use crate::config::card::NewHost;
use crate::config::{Config, Content, Face, Pronouns, is_a_shipped_host};
use crate::control::{Answer, Upload};
use crate::domain::text::one_line;
use crate::support::files;

const MAX_PICTURES: usize = 100;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OfferedHost {
    id: String,
    name: String,
    about: String,
    is_shipped: bool,
}

pub fn offered(config: &Config) -> Vec<OfferedHost> {
    let describe = |id: String| {
        let host = config.host(&id).ok()?;
        Some(OfferedHost { name: host.name, about: host.about, is_shipped: is_a_shipped_host(&id), id })
    };
    config.host_ids().into_iter().filter_map(describe).collect()
}

/// The name of an uploaded file, with nothing that could lead out of a folder or that Windows refuses.
pub fn file_name(upload: &Upload) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " -_.".contains(c);
    let name: String = upload.name.chars().map(|c| if is_plain(c) { c } else { '-' }).collect();
    let tail = name.chars().skip(name.chars().count().saturating_sub(80)).collect::<String>();
    Some(tail.trim_matches(['.', ' ']).to_owned())
        .filter(|name| !name.is_empty())
        .unwrap_or("file".to_owned())
}

impl Guide {
    pub async fn choose_host(&self, id: &str) -> Result<()> {
        let _alone = self.changing.lock().await;
        let config = self.ready_to_write().await?;
        if config.settings.persona.host.as_deref() == Some(id) {
            return Ok(());
        }
        self.reloader.save(config.switch_host(id)?).await
    }

    pub(super) async fn describe_host(
        &self,
        name: &str,
        pronouns: Pronouns,
        description: &str,
        examples: &str,
    ) -> Result<()> {
        let _alone = self.changing.lock().await;
        let config = self.ready_to_write().await?;
        let new = NewHost::described(&config, name, pronouns, description, examples)?;
        ensure!(
            new.in_the_way(&config).is_empty(),
            "there is a host called {} already; choose that one above and edit it, or give another name",
            new.host.name
        );
        self.bring_in(&config, &new).await
    }

    pub(super) async fn import_card(&self, file: &Upload, replace: bool) -> Result<Answer> {
        let _alone = self.changing.lock().await;
        let config = self.ready_to_write().await?;
        let new = NewHost::from_card(&config, &file.bytes()?)
            .map_err(|why| anyhow!("{}: {why}", file_name(file)))?;
        if !replace && !new.in_the_way(&config).is_empty() {
            return Ok(Answer::Json(json!({ "exists": new.host.name })));
        }
        self.bring_in(&config, &new).await?;
        Ok(Answer::Json(json!({ "notes": new.notes })))
    }

    async fn bring_in(&self, config: &Config, new: &NewHost) -> Result<()> {
        new.write(config)?;
        self.reloader.save(config.switch_host(&new.id)?).await
    }

    /// The files get a new folder under `faces/`, so that no earlier face is written over.
    pub(super) async fn choose_face(&self, uploads: &[Upload]) -> Result<()> {
        let _alone = self.changing.lock().await;
        ensure!(uploads.len() <= MAX_PICTURES, "a face may have {MAX_PICTURES} pictures; choose fewer");
        let names: Vec<String> = uploads.iter().map(file_name).collect();
        if names
            .iter()
            .any(|name| name.to_lowercase().contains(".moc3") || name.to_lowercase().ends_with("model3.json"))
        {
            bail!(
                "that is a Live2D model. Show it in VTube Studio, which antenne can drive; the manual says how"
            );
        }
        let config = self.ready_to_write().await?;
        let mut numbered = (1..).map(|number| format!("faces/{number}"));
        let folder = numbered.find(|folder| !config.resolve(folder).exists()).unwrap_or_default();
        let model = names.iter().find(|name| files::has_extension(Path::new(name), &["vrm", "glb"]));
        let only = model.or(names.first().filter(|_| names.len() == 1));
        let avatar = only.map_or(folder.clone(), |name| format!("{folder}/{name}"));
        let choose = async {
            for (upload, name) in uploads.iter().zip(&names) {
                config.save_beside(&format!("{folder}/{name}"), upload.bytes()?)?;
            }
            self.reloader.save(changes(json!({ "stage.avatar": avatar }))).await
        };
        choose.await.map_err(|error| {
            let _best_effort = std::fs::remove_dir_all(config.resolve(&folder));
            // The streamer knows the file by its name, and not by where it was copied to.
            let inside = format!("{}/", config.resolve(&folder).display());
            anyhow!(one_line(&format!("{error:#}").replace("`stage.avatar`: ", "").replace(&inside, ""), 500))
        })
    }

    /// A host's resting picture, as an address that holds it. A drawing or a 3D model has none.
    pub(super) fn portrait(&self, id: &str) -> Result<Answer> {
        let config = self.reloader.chosen();
        let host = config.host(id)?;
        let face =
            config.with(&changes(json!({ "persona.host": id, "stage.avatar": host.avatar })))?.face()?;
        let Face::Pictures(poses) = face else {
            return Ok(Answer::Json(json!({ "is_drawing": face == Face::Gaston })));
        };
        let picture = &poses.first().context("it has no picture")?.closed;
        let bytes = match &picture.content {
            Content::Shipped(bytes) => BASE64_STANDARD.encode(bytes),
            Content::File(path) => BASE64_STANDARD.encode(std::fs::read(path)?),
        };
        Ok(Answer::Json(json!({ "picture": format!("data:{};base64,{bytes}", picture.media_type) })))
    }
}
