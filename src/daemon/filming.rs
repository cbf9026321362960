//! Gives a salon's film its voices, and follows the one film that the page is waiting for.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tokio::task::spawn_blocking;

use crate::config::{Config, VoiceConfig};
use crate::domain::salon::{Refusal, Salon};
use crate::domain::{Language, Sound, Speaker, samples_in};
use crate::salon::film::plan::Speech;
use crate::salon::film::{Film, Programs, Shot};
use crate::salon::{Words, replay, samples};
use crate::script::{ReplyFilter, SpeechRules, without_markup};
use crate::support::hub::Hub;
use crate::support::lock;
use crate::voice::Engine;

/// A guest's voice by its name, which may be that of a sample.
pub async fn guest_voice(
    config: &Config,
    data_folder: &Path,
    name: &str,
    language: Language,
) -> Result<Engine> {
    let mut voice = VoiceConfig { sample: None, ..config.voice() };
    if samples::is_a_sample(name) {
        let sample = samples::file_of(data_folder, name).filter(|_| voice.settings.base_url.is_some());
        voice.sample = Some(sample.context("its sample has been deleted, or voice.base_url is not set")?);
    }
    Engine::open_guest(&voice, &Hub::from_env(), name, language).await
}

/// `progress` is told how far the voices are, and stops them by returning false.
pub async fn make_film(
    config: &Config,
    data_folder: &Path,
    salon: &Salon,
    progress: impl Fn(f32) -> bool + Send + 'static,
) -> Result<Film> {
    ensure!(!salon.lines.is_empty(), Refusal::new("silent"));
    let mut config = config.clone();
    if config.settings.persona.language != salon.language {
        config.settings.persona.language = salon.language;
        let voice = &mut config.settings.voice;
        voice.name.take_if(|_| voice.base_url.is_none());
    }
    let narrator = Engine::open_native(&config.voice(), &Hub::from_env()).await?;
    let mut voices = HashMap::new();
    for name in salon.guests.iter().filter_map(|guest| guest.timbre.voice.as_ref()) {
        if !voices.contains_key(name) {
            let voice = guest_voice(&config, data_folder, name, salon.language).await;
            voices.insert(
                name.clone(),
                voice
                    .inspect_err(|why| tracing::warn!("the narrator's voice stands in for {name}: {why:#}"))
                    .ok(),
            );
        }
    }
    let (rules, words) = (SpeechRules::new(&config.settings), Words::of(&config, salon.language)?);
    let (shared, guests) = (replay::shared(salon, false), salon.guests.clone());
    let speak = move |Speech { guest, text, share }: Speech| {
        ensure!(progress(share), "another film is wanted");
        let Some(guest) = guest.map(|at| &guests[at]) else { return sound_of(text, &rules, &narrator) };
        let speaker =
            Speaker { name: guest.name.clone(), timbre: guest.timbre.clone(), language: rules.language };
        let voice = guest.timbre.voice.as_ref().and_then(|name| voices.get(name)?.as_ref());
        sound_of(text, &rules.for_speaker(&speaker), voice.unwrap_or(&narrator))
    };
    let folder = data_folder.to_owned();
    spawn_blocking(move || Film::make(replay::with_portraits(&folder, shared), words, speak)).await?
}

/// Without a voice for the language, this is a silence long enough to read the caption.
fn sound_of(text: &str, rules: &SpeechRules, voice: &Engine) -> Result<Vec<f32>> {
    let lines =
        ReplyFilter::recite(rules, &[], &without_markup(text)).map_err(|_| Refusal::new("blocked"))?;
    let (speech, sounds) = std::sync::mpsc::channel();
    match voice {
        Engine::Loaded(_) => voice.speak_each(&lines, &speech)?,
        // With no voice, each line fails and leaves the silence of its caption.
        Engine::Missing(_) => lines.iter().for_each(|line| drop(voice.speak(line, &speech, &mut || {}))),
    }
    let samples = sounds.try_iter().flat_map(|sound| match sound {
        Sound::PieceStart => Vec::new(),
        Sound::Samples(samples) => samples,
        Sound::PieceEnd { breath } => vec![0.0; samples_in(breath)],
    });
    Ok(samples.collect())
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum FilmStep {
    #[default]
    Voices,
    Ready,
    Saving,
    Saved,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FilmProgress {
    step: FilmStep,
    /// How far this step is, from 0 to 1.
    share: f32,
    shots: Vec<Shot>,
}

#[derive(Default)]
struct Work {
    /// The salon as it was when the work began. A later state of it needs a new film.
    salon: Salon,
    step: FilmStep,
    share: f32,
    film: Option<Arc<Film>>,
    failure: Option<anyhow::Error>,
}

/// It holds one film at a time, since making one keeps a small machine busy.
#[derive(Default)]
pub struct Studio(Mutex<Arc<Mutex<Work>>>);

impl Studio {
    /// Starts on this salon's film if that is needed. A failure is told once, and the next call tries again.
    pub fn progress(&self, config: &Config, data_folder: &Path, salon: Salon) -> Result<FilmProgress> {
        let mut current = lock(&self.0);
        if !is_same_evening(&lock(&current).salon, &salon) {
            ensure!(lock(&current).step != FilmStep::Saving, Refusal::new("filming"));
            *current = Arc::new(Mutex::new(Work { salon: salon.clone(), ..Work::default() }));
            let (config, folder, work) = (config.clone(), data_folder.to_owned(), Arc::downgrade(&current));
            tokio::spawn(async move {
                let watcher = work.clone();
                let progress = move |share| watcher.upgrade().map(|work| lock(&work).share = share).is_some();
                let made = make_film(&config, &folder, &salon, progress).await;
                let Some(work) = work.upgrade() else { return };
                let mut work = lock(&work);
                match made {
                    Ok(film) => (work.step, work.film) = (FilmStep::Ready, Some(Arc::new(film))),
                    Err(why) => work.failure = Some(why),
                }
            });
        }
        let mut work = lock(&current);
        if let Some(why) = work.failure.take() {
            if work.film.is_none() {
                *work = Work::default();
            }
            return Err(why);
        }
        let shots = work.film.as_ref().map(|film| film.shots.clone()).unwrap_or_default();
        Ok(FilmProgress { step: work.step, share: work.share, shots })
    }

    /// Starts to record it, unless that is done or under way.
    pub fn save(&self, config: &Config, salon: &Salon) -> Result<()> {
        let (film, programs, work) = (self.film(salon)?, Programs::find(config)?, lock(&self.0).clone());
        let mut state = lock(&work);
        if state.step != FilmStep::Ready {
            return Ok(());
        }
        (state.step, state.share) = (FilmStep::Saving, 0.0);
        drop(state);
        tokio::spawn(async move {
            let failure = film.record(&programs, |share| lock(&work).share = share).await.err();
            let mut work = lock(&work);
            work.step = if failure.is_some() { FilmStep::Ready } else { FilmStep::Saved };
            work.failure = failure;
        });
        Ok(())
    }

    pub fn film(&self, salon: &Salon) -> Result<Arc<Film>, Refusal> {
        let current = lock(&self.0);
        let work = lock(&current);
        work.film.clone().filter(|_| is_same_evening(&work.salon, salon)).ok_or(Refusal::new("no-film"))
    }

    pub fn saved_film(&self, salon: &Salon) -> Result<Arc<Film>, Refusal> {
        let is_saved = lock(&lock(&self.0)).step == FilmStep::Saved;
        self.film(salon).ok().filter(|_| is_saved).ok_or(Refusal::new("no-film"))
    }

    /// Drops the film, whose sound may hold a voice that has since been deleted.
    pub fn clear(&self) {
        *lock(&self.0) = Arc::default();
    }
}

fn is_same_evening(one: &Salon, other: &Salon) -> bool {
    one.id == other.id
        && one.lines.len() == other.lines.len()
        && one.synthesis == other.synthesis
        && !one.guests.is_empty()
}
