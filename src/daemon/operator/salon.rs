//! The calls of the salon's page. Its refusals are put in the page's language.

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use serde_json::json;
use tokio::task::spawn_blocking;

use super::{Operator, done};
use crate::control::Answer;
use crate::daemon::messages::{Command, Query};
use crate::domain::Language;
use crate::domain::salon::{Invitation, Invited, Opening, Refusal, Salon, SalonCall, Visit};
use crate::salon::{self, Words, hall, lessons, replay, samples, sheet, store};

/// How many of a figure's quotations the page shows before the evening.
const QUOTES_SHOWN: usize = 2;

impl Operator {
    pub(super) async fn call_salon(&self, call: SalonCall) -> Result<Answer> {
        let outcome = self.answer_salon(call).await;
        outcome.map_err(|error| self.reloader.active().salon_words().explain(error))
    }

    async fn answer_salon(&self, call: SalonCall) -> Result<Answer> {
        let active = self.reloader.active();
        let (config, folder) = (&active.config, self.folder.clone());
        let blocklist = active.rules.speech_rules.blocklist.clone();
        let is_safe = move |text: &str| !blocklist.blocks(text);
        let visit = async |visit| self.signals.command(Command::VisitSalon(visit)).await;
        match call {
            SalonCall::State {} => Answer::json(&self.signals.query(Query::SalonPage).await?),
            SalonCall::Ask { guest, text } => visit(Visit::Ask { guest, text }).await,
            SalonCall::Candle {} => visit(Visit::Candle).await,
            SalonCall::End {} => visit(Visit::End).await,
            SalonCall::Invite(guest) => visit(Visit::Invite(guest)).await,
            SalonCall::GoOn {} => visit(Visit::GoOn).await,
            SalonCall::LookUp(guest) => self.look_up(guest, is_safe).await,
            SalonCall::Convene { question, guests } => {
                let invitation =
                    Invitation::new(&question, guests).map_err(|_| Refusal::new("invitation"))?;
                ensure!(is_safe(&invitation.text()), Refusal::new("blocked"));
                self.open_salon(Opening::New(Box::new(invitation))).await
            }
            SalonCall::Lesson { name, file } => {
                let file = match name {
                    Some(name) => {
                        let text = lessons::shipped(&name).ok_or(Refusal::with("unknown", name))?;
                        self.hold_salons_in(Language::default()).await?;
                        text.into()
                    }
                    None => bytes_of(&file.unwrap_or_default())?,
                };
                let (invitation, language) = lessons::read(&file, is_safe)?;
                if let Some(language) = language {
                    self.hold_salons_in(language).await?;
                }
                self.open_salon(Opening::New(Box::new(invitation))).await
            }
            SalonCall::Resume { id } => {
                let salon = self.stored(id).await?;
                ensure!(!salon.is_whole() && !salon.is_imported, Refusal::new("finished"));
                self.hold_salons_in(salon.language).await?;
                self.open_salon(Opening::Resume(Box::new(salon))).await
            }
            SalonCall::Language { language } => done(self.hold_salons_in(language).await),
            SalonCall::List {} => Answer::json(&spawn_blocking(move || hall::list(&folder)).await?),
            SalonCall::Open { id } => Answer::json(&self.stored(id).await?.without_memories()),
            SalonCall::Sheet { id } => {
                let salon = self.stored(id).await?;
                sheet::page(&salon, &Words::of(config, salon.language)?).map(Answer::Html)
            }
            SalonCall::Export { id, with_questions } => {
                let salon = match id {
                    Some(id) => self.stored(id).await?,
                    None => self.signals.query(Query::LatestSalon).await?.ok_or(Refusal::new("silent"))?,
                };
                let words = Words::of(config, salon.language)?;
                Ok(Answer::Html(
                    spawn_blocking(move || replay::page(&folder, &salon, with_questions, &words)).await?,
                ))
            }
            SalonCall::Import { file } => {
                let key =
                    spawn_blocking(move || salon::import(&folder, &bytes_of(&file)?, &is_safe)).await??;
                Ok(Answer::Json(json!({ "id": key })))
            }
            SalonCall::Remove { id } => done(store::remove(&folder, &id)),
            SalonCall::Voice { name, file, consent, signed } => {
                let guest = Invited { name, ..Invited::default() }
                    .checked()
                    .map_err(|_| Refusal::new("invitation"))?;
                done(samples::keep(config, &folder, &guest.name, &bytes_of(&file)?, consent, &signed).await)
            }
            SalonCall::ForgetVoice { name } => {
                self.studio.clear();
                done(samples::forget(&folder, &name))
            }
            SalonCall::Film { id } => {
                Answer::json(&self.studio.progress(config, &folder, self.stored(id).await?)?)
            }
            SalonCall::FilmSave { id } => done(self.studio.save(config, &self.stored(id).await?)),
            SalonCall::FilmSound { id } => Ok(Answer::File(
                "audio/wav",
                std::fs::File::open(self.studio.film(&self.stored(id).await?)?.sound())?,
            )),
            SalonCall::FilmFile { id } => Ok(Answer::File(
                "video/mp4",
                std::fs::File::open(self.studio.saved_film(&self.stored(id).await?)?.video())?,
            )),
        }
    }

    async fn stored(&self, key: String) -> Result<Salon> {
        let folder = self.folder.clone();
        spawn_blocking(move || store::find(&folder, &key)).await?
    }

    async fn open_salon(&self, opening: Opening) -> Result<Answer> {
        self.signals.command(Command::OpenSalon(opening)).await
    }

    async fn look_up(&self, guest: Invited, is_safe: impl Fn(&str) -> bool) -> Result<Answer> {
        let guest = guest.checked().map_err(|_| Refusal::new("invitation"))?;
        ensure!(is_safe(&format!("{}\n{}", guest.name, guest.description)), Refusal::new("blocked"));
        let has_sample = samples::voice_of(&self.folder, &guest.name).is_some();
        let may_clone = samples::check_allowed(&self.reloader.active().config, &guest.name).await.is_ok();
        let mut grounding =
            self.signals.query(|reply| Query::LookUpGuest(guest, reply)).await?.await.grounding;
        grounding.quotes.truncate(QUOTES_SHOWN);
        Ok(Answer::Json(json!({ "grounding": grounding, "has_sample": has_sample, "may_clone": may_clone })))
    }

    /// On a stream, a salon is in the host's language.
    async fn hold_salons_in(&self, language: Language) -> Result<()> {
        if self.reloader.active().config.settings.persona.language == language {
            return Ok(());
        }
        let readiness = self.signals.query(Query::SalonPage).await?.readiness;
        ensure!(readiness.is_alone, Refusal::with("language", language.code));
        ensure!(!readiness.running, Refusal::new("running"));
        ensure!(readiness.is_ready, Refusal::new("loading"));
        self.reloader.set("persona.language", language.code.into()).await
    }
}

fn bytes_of(file: &str) -> Result<Vec<u8>> {
    BASE64_STANDARD.decode(file).context("send the file in base64")
}
