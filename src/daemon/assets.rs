//! What is read from the files beside the settings: prompts, scenes, the avatar, tools, the tale and the running order.

use std::sync::Arc;

use crate::config::{Config, Settings, StageAssets, UsageError};
use crate::director::Content;
use crate::script::SpeechRules;
use crate::tools::{Catalogue, IsSafe};

#[derive(Clone)]
pub struct Assets {
    pub content: Content,
    pub stage: StageAssets,
    pub tools: Catalogue,
}

impl Assets {
    pub fn read(config: &Config) -> Result<Self, UsageError> {
        let stage_assets = config.stage_assets()?;
        let prompts = Arc::new(config.prompts_with(None)?);
        let tools = Catalogue::read(config, &stage_assets.scenes)?;
        let content = Content {
            prompts,
            other_prompts: config.other_prompts()?,
            scenes: stage_assets.scenes.clone(),
            attitudes: stage_assets.attitudes.clone(),
            tale: config.tale()?,
            tools: Catalogue::policies(),
            running_order: config.running_order(None, &stage_assets.scenes)?,
            has_knowledge: config.knowledge_folder().is_some(),
        };
        Ok(Self { content, stage: stage_assets, tools })
    }
}

/// The blocklist, for the adapters that bring in outside text.
pub fn is_safe(settings: &Settings) -> IsSafe {
    let blocklist = SpeechRules::new(settings).blocklist;
    Arc::new(move |text| !blocklist.blocks(text))
}
