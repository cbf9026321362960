//! The salon's side of the loop: beginning one, its page, its visitors, and looking a guest up.

use anyhow::{Result, ensure};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::json;

use super::{Phase, Runner};
use crate::daemon::Mode;
use crate::director::Input;
use crate::domain::Part;
use crate::domain::salon::{Found, Invitation, Invited, Opening, Refusal, Visit};
use crate::salon::{Readiness, SalonPage, guests};
use crate::shows::ShowInput;

impl Runner {
    fn is_salon_running(&self) -> bool {
        self.director.format() == Some("salon")
    }

    pub(super) fn open_salon(&mut self, opening: Opening) -> Result<()> {
        ensure!(!self.is_starting(), Refusal::new("loading"));
        ensure!(self.director.format().is_none(), Refusal::new("running"));
        self.salon.prepare(opening);
        let (name, topic) = ("salon".to_owned(), Invitation::PREPARED.to_owned());
        self.handle(Input::Show(ShowInput::Start { name, topic }));
        Ok(())
    }

    pub(super) fn salon_page(&mut self) -> SalonPage {
        let readiness = Readiness {
            running: self.is_salon_running(),
            language: self.active.rules.speech_rules.language,
            voiced: self.monitor.works(Part::Voice),
            is_ready: !self.is_starting(),
            is_alone: self.mode.is_salon(),
            is_leaving: matches!(self.phase, Phase::Finishing),
        };
        self.salon.page(readiness, self.active.salon_words())
    }

    pub(super) fn visit_salon(&mut self, visit: Visit) -> Result<()> {
        ensure!(self.is_salon_running(), Refusal::new("over"));
        let blocklist = &self.active.rules.speech_rules.blocklist;
        let visit = self.salon.accept(visit, |text| !blocklist.blocks(text))?;
        self.handle(Input::Show(ShowInput::Remark(json!(visit))));
        Ok(())
    }

    pub(super) fn look_up_guest(&self, guest: Invited) -> BoxFuture<'static, Found> {
        let search = self.parts.toolbox.research(guests::subject_of(&guest));
        let (active, folder) = (self.active.clone(), self.parts.folder.path().to_owned());
        async move {
            let is_safe = |text: &str| !active.rules.speech_rules.blocklist.blocks(text);
            guests::look_up(&active.config, &folder, &guest, search, is_safe).await
        }
        .boxed()
    }

    /// Fails if `antenne salon --turns` was cut short, so that the exit status shows it.
    pub(super) fn salon_outcome(&self) -> Result<()> {
        let advice = match self.salon.latest() {
            None => return Ok(()),
            Some(_) if self.salon.is_whole() => return Ok(()),
            Some(salon) if salon.guests.is_empty() => {
                "the salon was stopped before its guests had come; begin it again"
            }
            Some(_) => "the salon was cut short; `antenne salon --resume` takes it up again",
        };
        ensure!(!matches!(self.mode, Mode::Salon { turns: Some(_), .. }), advice);
        if self.mode.is_salon() {
            tracing::info!("{advice}");
        }
        Ok(())
    }
}
