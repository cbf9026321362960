//! Generates a song with the operator's MCP tool. No schema is standard, so parameters are filled in by their names.

use std::path::{Path, PathBuf};

use base64::prelude::*;
use serde_json::{Map, Value};

use super::{Tool, Toolbox, Web};
use crate::domain::text::plain_words;

const MAX_BYTES: u64 = 64 << 20;
const AUDIO_EXTENSIONS: [&str; 5] = ["mp3", "wav", "flac", "ogg", "m4a"];

fn arguments(schema: &Value, title: &str, lyrics: &str, style: &str) -> Map<String, Value> {
    let names: Vec<&String> = schema["properties"].as_object().into_iter().flat_map(Map::keys).collect();
    let takes_lyrics = names.iter().any(|name| name.to_lowercase().contains("lyric"));
    let fill = |name: &&String| {
        let value = match name.to_lowercase().as_str() {
            lower if lower.contains("lyric") => lyrics,
            "title" | "name" | "theme" => title,
            "prompt" | "text" | "description" if !takes_lyrics => lyrics,
            "style" | "genre" | "tags" | "prompt" | "description" => style,
            _ => return None,
        };
        Some(((*name).clone(), value.into()))
    };
    names.iter().filter_map(fill).collect()
}

/// Returns the audio embedded in the result, or else loads the first sound file that it names by path or URL.
async fn sound_in(result: &Value, web: &Web, folder: &Path) -> Result<Vec<u8>, String> {
    let parts = || result["content"].as_array().into_iter().flatten();
    if let Some(encoded) = parts().find_map(|part| {
        part["data"].as_str().filter(|_| part["type"] == "audio").or(part["resource"]["blob"].as_str())
    }) {
        return BASE64_STANDARD.decode(encoded).map_err(|_| "the generator sent damaged sound".to_owned());
    }
    let texts: Vec<String> = parts()
        .flat_map(|part| [&part["uri"], &part["text"], &part["resource"]["uri"]])
        .filter_map(Value::as_str)
        .map(str::to_owned)
        .chain([result["structuredContent"].to_string()])
        .collect();
    let is_sound = |word: &&str| {
        AUDIO_EXTENSIONS.iter().any(|ending| {
            word.split('?').next().unwrap_or_default().to_lowercase().ends_with(&format!(".{ending}"))
        })
    };
    // A path may hold spaces, so every suffix of a line that starts at a word is tried too.
    let lines = texts
        .iter()
        .flat_map(|text| text.split(['\n', '"', '`']))
        .map(|line| line.trim().trim_end_matches('.'));
    let paths_or_urls = lines
        .flat_map(|line| {
            line.split(' ').chain([line]).chain(line.match_indices(' ').map(|(at, _)| &line[at + 1..]))
        })
        .filter(is_sound);
    let paths_or_urls: Vec<String> = paths_or_urls.map(str::to_owned).collect();
    for place in &paths_or_urls {
        match url::Url::parse(place) {
            Ok(url) if url.scheme().starts_with("http") => return web.download(url).await,
            url => {
                let path =
                    url.ok().and_then(|url| url.to_file_path().ok()).unwrap_or_else(|| folder.join(place));
                if path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_BYTES) {
                    return tokio::fs::read(&path)
                        .await
                        .map_err(|error| format!("cannot read {}: {error}", path.display()));
                }
            }
        }
    }
    Err(format!(
        "the generator gave no sound, and no path or address of a sound file of up to {} MiB",
        MAX_BYTES >> 20
    ))
}

impl Toolbox {
    /// Generates a song, adds it to the library, and returns the query that finds it.
    /// The generator's relative paths start at `folder`.
    pub fn compose(
        &self,
        title: String,
        lyrics: &str,
        folder: PathBuf,
    ) -> impl Future<Output = Result<String, String>> + use<> {
        let shows = &self.services.settings.shows;
        let wanted = shows.song_tool.as_deref().unwrap_or_default();
        let generator =
            self.mcp_tools.iter().find(|tool| tool.name() == wanted || tool.name_on_server == wanted);
        let call = generator.and_then(|tool| {
            let schema = tool.described()?.parameters;
            Some(tool.send(&arguments(&schema, &title, lyrics, &shows.song_style).into()))
        });
        let web = self.services.web.clone();
        let jukebox = self.services.jukebox.clone();
        async move {
            let (call, jukebox) = call.zip(jukebox).ok_or(
                "the generator is down, or shows.song_tool is not among the `tools` of an [mcp] section",
            )?;
            let sound = sound_in(&call.await?, &web, &folder).await?;
            // A viewer chose the title, so only its letters and digits name the file.
            let name =
                format!("Song of {}", plain_words(&title).join(" ").chars().take(60).collect::<String>());
            tokio::task::spawn_blocking(move || {
                jukebox.add(&name, &sound).map_err(|error| format!("the song cannot be kept: {error:#}"))
            })
            .await
            .map_err(|error| error.to_string())?
        }
    }
}
