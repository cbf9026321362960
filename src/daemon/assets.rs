//! What is read from the files beside the settings: prompts, scenes, the avatar, tools and the tale.

use std::sync::Arc;

use crate::config::{Config, StageAssets, UsageError};
use crate::director::Content;
use crate::tools::Catalogue;

#[derive(Clone)]
pub struct Assets {
    pub content: Content,
    pub stage_assets: StageAssets,
    pub tools: Catalogue,
}

impl Assets {
    pub fn read(config: &Config) -> Result<Self, UsageError> {
        let stage_assets = config.stage_assets()?;
        let prompts = Arc::new(config.prompts_with(None)?);
        let tools = Catalogue::read(config, &stage_assets.scenes)?;
        let content = Content {
            prompts,
            scenes: stage_assets.scenes.clone(),
            attitudes: stage_assets.attitudes(),
            tale: config.tale()?,
        };
        Ok(Self { content, stage_assets, tools })
    }
}
