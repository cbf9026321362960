//! The host's face: taking an uploaded one, and showing each host's.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::*;
use serde_json::json;

use super::{Guide, changes};
use crate::config::{Content, Face};
use crate::control::{Answer, Upload};
use crate::domain::text::one_line;
use crate::support::files;

const MAX_PICTURES: usize = 100;

impl Guide {
    /// The files get a new folder under `faces/`, so that no earlier face is written over.
    pub(super) async fn choose_face(&self, uploads: &[Upload]) -> Result<()> {
        let _alone = self.changing.lock().await;
        ensure!(uploads.len() <= MAX_PICTURES, "a face may have {MAX_PICTURES} pictures; choose fewer");
        let names: Vec<String> = uploads.iter().map(Upload::plain_name).collect();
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
