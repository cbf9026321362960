//! A salon as a short film. The page and the saved file are drawn by the same script, from the same shots.

pub mod plan;
mod recorder;

use anyhow::Result;

pub use self::plan::Shot;
pub use self::recorder::Programs;
use super::Words;
use crate::domain::SAMPLE_RATE;
use crate::domain::salon::Salon;
use crate::support::wav;

pub struct Film {
    /// With its portraits in it.
    salon: Salon,
    words: Words,
    pub shots: Vec<Shot>,
    /// Holds the sound and, once it is recorded, the film.
    folder: tempfile::TempDir,
}

const SOUND: &str = "sound.wav";
const VIDEO: &str = "film.mp4";

impl Film {
    /// Blocks while `speak` gives the sound of each shot's words.
    pub fn make(
        salon: Salon,
        words: Words,
        speak: impl FnMut(plan::Speech) -> Result<Vec<f32>>,
    ) -> Result<Self> {
        let (shots, samples) = plan::cut(&salon, &words, speak)?;
        let folder = tempfile::Builder::new().prefix("antenne-film-").tempdir()?;
        std::fs::write(folder.path().join(SOUND), wav::encode(&samples, SAMPLE_RATE)?)?;
        Ok(Self { salon, words, shots, folder })
    }

    pub fn seconds(&self) -> f32 {
        self.shots.last().map_or(0.0, |shot| shot.start + shot.seconds)
    }

    pub fn sound(&self) -> std::path::PathBuf {
        self.folder.path().join(SOUND)
    }

    /// Where `record` leaves it.
    pub fn video(&self) -> std::path::PathBuf {
        self.folder.path().join(VIDEO)
    }
}
