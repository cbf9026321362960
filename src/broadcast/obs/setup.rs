//! Adds the stage to OBS as a browser source, and checks that its sound is neither missing nor doubled.

use anyhow::{Context, Result, ensure};
use obws::Client;
use obws::common::MonitorType;
use obws::requests::inputs::{Create, SetSettings};
use serde_json::{Value, json};

pub const SOURCE: &str = "antenne";
const KIND: &str = "browser_source";
const TOO_OLD: &str =
    "this OBS is too old for that; update it to 30.2 or later, or add the browser source by hand";

/// Returns a description of what it did. A source that is there already keeps its place, size and options.
pub async fn add_stage(client: &Client, stage_url: &str) -> Result<String> {
    let inputs = client.inputs();
    ensure!(
        inputs.list_kinds(true).await?.iter().any(|kind| kind == KIND),
        "this OBS has no browser source; install the build from obsproject.com, or go live without OBS through [broadcast]"
    );
    if let Ok(old) = inputs.settings::<Value>(SOURCE.into()).await {
        ensure!(old.kind == KIND, "OBS has another source named {SOURCE:?}; rename it, and try again");
        if old.settings["url"].as_str().is_some_and(|url| url.starts_with(stage_url)) {
            let _best_effort = inputs.press_properties_button(SOURCE.into(), "refreshnocache").await;
            return Ok(format!("OBS has the source {SOURCE:?} already; nothing was changed"));
        }
        inputs
            .set_settings(SetSettings {
                input: SOURCE.into(),
                settings: &json!({ "url": stage_url }),
                overlay: Some(true),
            })
            .await?;
        return Ok(format!("the source {SOURCE:?} now shows {stage_url}"));
    }
    let scene = client.scenes().current_program_scene().await.context(TOO_OLD)?.id.name;
    let canvas = client.config().video_settings().await?;
    let settings = json!({ "url": stage_url, "width": canvas.base_width, "height": canvas.base_height, "reroute_audio": true });
    inputs
        .create(Create {
            scene: scene.as_str().into(),
            input: SOURCE,
            kind: KIND,
            settings: Some(settings),
            enabled: Some(true),
        })
        .await?;
    Ok(format!("added the source {SOURCE:?} to the scene {scene:?}"))
}

/// Why viewers would hear the host twice, or not at all. `output` is `audio.output`.
pub async fn sound_trouble(client: &Client, output: &str) -> Result<Option<String>> {
    let inputs = client.inputs();
    let specials = inputs.specials().await?;
    let mut desktop = false;
    for name in [specials.desktop1, specials.desktop2].into_iter().flatten() {
        desktop |= !inputs.muted(name.as_str().into()).await?;
    }
    let mut stages = 0;
    let mut copies = 0;
    for input in inputs.list(Some(KIND)).await.context(TOO_OLD)? {
        let id = || input.id.name.as_str().into();
        let settings = inputs.settings::<Value>(id()).await?.settings;
        if settings["url"].as_str().is_some_and(|url| url.contains("/stage") && !url.contains("muted")) {
            stages += 1;
            // The page's sound comes out of the speakers if OBS does not capture it, or if OBS monitors it.
            let (direct, through_speakers) = match inputs.audio_monitor_type(id()).await? {
                _ if settings["reroute_audio"] != true => (false, true),
                _ if inputs.muted(id()).await? => (false, false),
                monitor => (monitor != MonitorType::MonitorOnly, monitor != MonitorType::None),
            };
            copies += usize::from(direct) + usize::from(through_speakers && desktop);
        }
    }
    let trouble = match (output.to_lowercase().as_str(), stages, copies) {
        ("stage", 0, _) => "missing sound: OBS has no stage; run `antenne obs`",
        ("stage", _, 0) => "missing sound: unmute the stage's source, and tick its Control audio via OBS",
        ("stage", 1, 2..) => {
            "doubled sound: the stage is monitored, and Desktop Audio picks that up; turn one of them off"
        }
        ("stage", _, 2..) => {
            "doubled sound: several sources show the stage; add ?muted to the address of all but one"
        }
        ("none", ..) => "missing sound: audio.output is \"none\"; set it to \"stage\"",
        (device, ..) if device != "stage" && !desktop => {
            "missing sound: the voice plays on a sound card, and OBS takes no Desktop Audio; set audio.output = \"stage\""
        }
        _ => return Ok(None),
    };
    Ok(Some(trouble.to_owned()))
}
