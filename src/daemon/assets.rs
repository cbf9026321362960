//! What is read from the files beside the settings: prompts, scenes, the avatar, tools and the tale.

use std::sync::Arc;

use crate::config::{Config, Look, UsageError};
use crate::director::Content;
use crate::tools::Catalogue;

#[derive(Clone)]
pub struct Assets {
    pub content: Content,
    pub look: Look,
    pub tools: Catalogue,
}

impl Assets {
    pub fn read(config: &Config) -> Result<Self, UsageError> {
        let look = config.look()?;
        let prompts = Arc::new(config.prompts_with(None)?);
        let tools = Catalogue::read(config, &look.scenes)?;
        let content = Content {
            prompts,
            scenes: look.scenes.clone(),
            attitudes: look.attitudes(),
            tale: config.tale()?,
        };
        Ok(Self { content, look, tools })
    }
}
