//! From a Piper voice's name to its two files.

use std::path::PathBuf;

use anyhow::Result;

use crate::config::{UsageError, VoiceConfig, VoiceKind};
use crate::domain::Language;
use crate::support::hub::{Hub, Refused};

const REPOSITORY: &str = "rhasspy/piper-voices";

pub struct VoiceFiles {
    pub model: PathBuf,
    pub manifest: PathBuf,
}

pub async fn locate(config: &VoiceConfig, hub: &Hub) -> Result<VoiceFiles> {
    let VoiceKind::Piper(Some(name)) = config.kind() else {
        let english = config.usual_voice(Language::ENGLISH);
        return match fetch(config.usual_voice(config.language), hub).await {
            // A host needs some voice. A salon's languages do without, in captions.
            Err(error) if config.language.is_hosted && config.language != Language::ENGLISH => {
                tracing::warn!(
                    "{error:#}. Using {english} instead, with a heavy accent; set voice.name to change it"
                );
                fetch(english, hub).await
            }
            outcome => outcome,
        };
    };
    if !name.to_lowercase().ends_with(".onnx") && !name.contains(['/', '\\']) {
        return fetch(name, hub)
            .await
            .map_err(|error| if error.is::<Refused>() { unknown(name).into() } else { error });
    }
    let model = config.folder.resolve(name);
    let manifest = [model.with_added_extension("json"), model.with_extension("json")]
        .into_iter()
        .find(|path| path.is_file());
    match manifest {
        Some(manifest) if model.is_file() => Ok(VoiceFiles { model, manifest }),
        _ => Err(UsageError(format!(
            "`voice.name`: a voice is two files, and {0} or {0}.json is missing",
            model.display()
        ))
        .into()),
    }
}

fn unknown(name: &str) -> UsageError {
    UsageError(format!(
        "`voice.name`: no voice {name:?} could be downloaded; names look like {:?}, and are listed at huggingface.co/{REPOSITORY}",
        Language::ENGLISH.voice
    ))
}

async fn fetch(name: &str, hub: &Hub) -> Result<VoiceFiles> {
    let lower = name.to_lowercase();
    let [locale, speaker, quality] = lower.split('-').collect::<Vec<_>>()[..] else {
        return Err(unknown(name).into());
    };
    let (language, region) = locale.split_once('_').ok_or_else(|| unknown(name))?;
    let locale = format!("{language}_{}", region.to_uppercase());
    let file = format!("{language}/{locale}/{speaker}/{quality}/{locale}-{speaker}-{quality}.onnx");
    let manifest = hub.fetch(REPOSITORY, &format!("{file}.json")).await?;
    Ok(VoiceFiles { model: hub.fetch(REPOSITORY, &file).await?, manifest })
}
