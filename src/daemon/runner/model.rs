//! The model's life in a running show: its warm-up, what is learnt of it, and a download that failed.

use std::sync::Arc;
use std::time::Duration;

use super::Runner;
use crate::daemon::{Mode, Signal, Signals};
use crate::director::Input;
use crate::domain::Part;
use crate::llm::Models;
use crate::support::hub::Hub;

const DOWNLOAD_AGAIN_AFTER: Duration = Duration::from_secs(60);

impl Runner {
    pub(super) fn replace_models(&mut self, models: Models) {
        (self.parts.models, self.model_traits) = (Arc::new(models), None);
        self.greet_models();
    }

    /// To be called once for each `Models`.
    pub(super) fn greet_models(&mut self) {
        self.follow_model_traits();
        let models = self.parts.models.clone();
        match models.missing().or(models.substitution()) {
            Some(why) if !self.mode.is_live() => tracing::warn!("{why}"),
            why => {
                self.on_signal(Signal::Health(Part::Download, why.map_or(Ok(()), |why| Err(why.to_owned()))))
            }
        }
        if models.missing().is_some() {
            tokio::spawn(download_again(self.parts.signals.clone()));
        }
        tokio::spawn(async move { models.warm_up().await });
    }

    pub(super) fn follow_model_traits(&mut self) {
        let mut traits = self.parts.models.traits();
        // A salon on its own has no host whose prompt would be worth reading.
        traits.reads_ahead &= !matches!(self.mode, Mode::Salon { .. });
        if self.model_traits.replace(traits) != Some(traits) {
            self.handle(Input::ModelTraits(traits));
        }
    }
}

/// A show that runs alone should get its model when the network is back, without a restart.
async fn download_again(signals: Signals) -> anyhow::Result<()> {
    loop {
        tokio::time::sleep(DOWNLOAD_AGAIN_AFTER).await;
        let stage_assets = |runner: &mut Runner| {
            runner.parts.models.missing().map(|_| (runner.config.clone(), runner.parts.folder.clone()))
        };
        let Some((config, folder)) = signals.visit(stage_assets).await? else { return Ok(()) };
        if let Ok(models) = Models::open(&config, &Hub::from_env(), folder.path()).await {
            // The settings may have brought another model meanwhile.
            let install = move |runner: &mut Runner| {
                if runner.parts.models.missing().is_some() {
                    runner.replace_models(models);
                }
            };
            return signals.visit(install).await;
        }
    }
}
