//! Takes a picture of the game when the director asks, and keeps the last one that was sent for the control room.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::status::SentPicture;
use super::{Signal, Signals};
use crate::broadcast::obs;
use crate::config::{Config, VisionSettings};
use crate::director::Input;
use crate::domain::{Event, Look, LookReason, Part, Screenshot, Sight};
use crate::llm::{Describer, Models};
use crate::support::lock;
use crate::vision::{self, Frame, Source};

/// A file may be read just as it is being written.
const READ_AGAIN_AFTER: Duration = Duration::from_millis(200);

/// It is made anew when the source or a model changes.
pub struct Viewfinder {
    config: Config,
    source: Source,
    describer: Option<Describer>,
    last: Mutex<Option<Sent>>,
}

struct Sent {
    frame: Frame,
    id: u64,
    reason: LookReason,
    model: String,
    description: Option<String>,
    at: Instant,
}

impl Viewfinder {
    /// `None` when there is nothing to look at.
    pub fn of(config: &Config) -> Result<Option<Self>> {
        let Some(source) = Source::of(config) else { return Ok(None) };
        Ok(Some(Self {
            config: config.clone(),
            source,
            describer: Describer::of(&config.settings)?,
            last: Mutex::default(),
        }))
    }

    pub fn fits(&self, config: &Config) -> bool {
        let (own, other) = (&self.config.settings, &config.settings);
        let VisionSettings { every_s, max_tokens_per_hour, .. } = own.vision;
        own.vision == VisionSettings { every_s, max_tokens_per_hour, ..other.vision.clone() }
            && own.obs == other.obs
            && own.llm == other.llm
    }

    pub async fn answer(self: Arc<Self>, look: Look, models: Arc<Models>, signals: Signals) {
        let (id, reason) = (look.id, look.reason);
        let sight = self
            .look(look, &models, |model| signals.send(Signal::Record(Event::Look { reason, model })))
            .await;
        let (sight, news) =
            sight.map_or_else(|error| (Sight::Unavailable, Err(error)), |sight| (sight, Ok(())));
        signals.health(Part::Vision, news);
        signals.input(Input::Seen(id, sight));
    }

    /// `on_sending` is given the name of the model that gets the picture.
    pub async fn look(&self, look: Look, models: &Models, on_sending: impl FnOnce(String)) -> Result<Sight> {
        let frame = self.capture().await.context("no picture of the game (vision.source)")?;
        let is_known = |last: &Sent| {
            !frame.differs_from(&last.frame) && last.description.is_some() == self.describer.is_some()
        };
        if look.reason == LookReason::Change && lock(&self.last).as_ref().is_some_and(is_known) {
            return Ok(Sight::NotNeeded);
        }
        let picture = frame.screenshot.clone();
        let model = self
            .describer
            .as_ref()
            .map(Describer::name)
            .or(models.would_send_a_picture().then(|| models.describe()));
        if let Some(model) = model {
            on_sending(model.clone());
            *lock(&self.last) = Some(Sent {
                frame,
                id: look.id,
                reason: look.reason,
                model,
                description: None,
                at: Instant::now(),
            });
        }
        let Some(describer) = &self.describer else { return Ok(Sight::Picture(picture)) };
        let description =
            describer.describe(picture, look.prompt, models).await.context("the vision model fails")?;
        if let Some(sent) = lock(&self.last).as_mut().filter(|sent| sent.id == look.id) {
            sent.description = Some(description.clone());
        }
        Ok(Sight::Description(description))
    }

    pub fn last_picture(&self) -> Option<Screenshot> {
        lock(&self.last).as_ref().map(|sent| sent.frame.screenshot.clone())
    }

    pub fn status(&self) -> Option<SentPicture> {
        lock(&self.last).as_ref().map(|sent| SentPicture {
            id: sent.id,
            reason: sent.reason,
            model: sent.model.clone(),
            description: sent.description.clone(),
            age_s: sent.at.elapsed().as_secs(),
        })
    }

    async fn capture(&self) -> Result<Frame> {
        let bytes = match &self.source {
            Source::Obs(name) => obs::screenshot(&self.config.settings.obs, name).await?,
            Source::Address(address) => vision::download(address).await?,
            Source::File(path) => {
                let path = path.clone();
                let read = move || Frame::decode(&vision::read(&path)?);
                let read_twice = move || {
                    read().or_else(|_| {
                        std::thread::sleep(READ_AGAIN_AFTER);
                        read()
                    })
                };
                return tokio::task::spawn_blocking(read_twice).await?;
            }
        };
        tokio::task::spawn_blocking(move || Frame::decode(&bytes)).await?
    }
}
