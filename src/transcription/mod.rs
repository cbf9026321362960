//! Speech to text: a model in this process, or a server.

mod decoder;
mod local;
mod mel;
mod server;

use anyhow::{Context, Result, ensure};
use tokio::runtime::Handle;

use self::local::LocalModel;
use self::server::Server;
use crate::config::Config;
use crate::domain::text::{one_line, pattern, plain_words};
use crate::support::hub::Hub;
use crate::support::processor::VoiceAtWork;
use crate::support::resample::Resampler;

/// The sample rate that the models take.
pub const RATE: u32 = 16_000;
const MAX_SECONDS: u32 = 30;
const MAX_CHARS: usize = 1000;
/// A recording that never passes this level is refused, because models make words up out of silence.
const AUDIBLE: f32 = 0.01;

pub enum Transcriber {
    Local(Box<LocalModel>),
    Server(Server, Handle),
}

impl Transcriber {
    pub async fn open(config: &Config, hub: &Hub) -> Result<Self> {
        Ok(match &config.settings.ear.base_url {
            Some(url) => Self::Server(Server::new(config, url)?, Handle::current()),
            None => Self::Local(Box::new(LocalModel::open(config, hub).await?)),
        })
    }

    pub fn describe(&self) -> &str {
        match self {
            Self::Local(model) => &model.name,
            Self::Server(server, _) => &server.url,
        }
    }

    /// Whether a transcript costs so little that one may be started before the speaker has surely finished.
    pub fn is_quick(&self) -> bool {
        matches!(self, Self::Local(model) if model.is_quick())
    }

    /// Blocks. The text is empty if the sound holds no words.
    pub fn transcribe(&self, samples: &[f32], is_wanted: &dyn Fn() -> bool) -> Result<String> {
        let text = match self {
            Self::Local(model) => {
                let _goes_before_the_model = VoiceAtWork::begin();
                model.transcribe(samples, is_wanted)?
            }
            Self::Server(server, runtime) => runtime.block_on(server.transcribe(samples))?,
        };
        Ok(spoken_words(&text))
    }
}

/// Transcribes what was recorded while a button was held. The model is loaded for that alone, and takes no memory after.
pub async fn transcribe(config: &Config, wav: Vec<u8>) -> Result<String> {
    let samples = samples_of(&wav)?;
    ensure!(samples.iter().any(|sample| sample.abs() > AUDIBLE), "nothing was heard; check the microphone");
    let transcriber = Transcriber::open(config, &Hub::from_env()).await?;
    let text = tokio::task::spawn_blocking(move || transcriber.transcribe(&samples, &|| true)).await??;
    // This is what Whisper writes for a beep or a breath.
    Some(text)
        .filter(|text| !text.is_empty() && plain_words(text) != ["you"])
        .context("no words were heard; try again, closer to the microphone")
}

/// Leaves out what models learnt from subtitles, their credits and their notes on sounds, and the end of a loop.
fn spoken_words(transcript: &str) -> String {
    let text = pattern!(r"\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|♪[^♪]*♪?").replace_all(transcript, " ");
    if pattern!(r"(?i)amara\.org|subtitles by|sous-titr").is_match(&text)
        || !text.contains(char::is_alphanumeric)
    {
        return String::new();
    }
    // Moonshine also learnt from old books, with their quotation marks and their spellings.
    let text = pattern!(r#"(^|\s)["'“]+|["”]'?"#).replace_all(&text, "$1");
    let text = pattern!(r"(?i)\b(to|give)-(day|night|morrow|away)\b").replace_all(&text, "$1$2");
    let mut words = Vec::from_iter(text.split_whitespace());
    let plain = Vec::from_iter(words.iter().map(|word| plain_words(word)));
    // A loop runs to the end of the text, and holds a phrase three times or more. The first of them was really said.
    let loops = |start: usize, period: usize| plain[start + period..] == plain[start..plain.len() - period];
    let first_end = (0..plain.len()).find_map(|start| {
        (2..=(plain.len() - start) / 3).find(|period| loops(start, *period)).map(|period| start + period)
    });
    words.truncate(first_end.unwrap_or(words.len()));
    one_line(&words.join(" "), MAX_CHARS)
}

fn samples_of(wav: &[u8]) -> Result<Vec<f32>> {
    let reader = hound::WavReader::new(wav)
        .ok()
        .filter(|reader| {
            reader.spec().bits_per_sample == 16 && (8000..=96_000).contains(&reader.spec().sample_rate)
        })
        .context("send a 16-bit WAV file")?;
    let spec = reader.spec();
    ensure!(reader.duration() <= MAX_SECONDS * spec.sample_rate, "speak for {MAX_SECONDS} seconds at most");
    let mono: Vec<f32> = reader
        .into_samples::<i16>()
        .map_while(Result::ok)
        .step_by(spec.channels.into())
        .map(|sample| f32::from(sample) / 32_768.0)
        .collect();
    let mut resampler = Resampler::new(spec.sample_rate, RATE)?;
    Ok([resampler.push(&mono)?, resampler.finish()?].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_on_sounds_credits_and_loops_are_no_words() {
        for invented in ["[Music]", " (beep) ", "♪ la la ♪", "...", "Subtitles by the Amara.org community"]
        {
            assert_eq!(spoken_words(invented), "", "{invented}");
        }
        assert_eq!(spoken_words("no no no no, *coughs* not that"), "no no no no, not that");
        assert_eq!(spoken_words("\"'It's to-morrow.\"'"), "It's tomorrow.");
        assert_eq!(spoken_words("So. Go left. Go left go left go"), "So. Go left.");
    }
}
