//! Asking Twitch for a stream marker or a clip.

use std::time::Duration;

use crate::domain::text::one_line;
use crate::domain::{PlatformAction, StageAction};
use crate::tools::tool::{Arguments, Services, Tool, ToolContext, ToolRules, ToolWork, done};

const SELDOM: ToolRules = ToolRules { uses: 1, window: Duration::from_secs(120), ..ToolRules::USUAL };

fn ask_twitch(action: PlatformAction) -> ToolWork {
    done("Twitch will be asked as you speak.", Some(StageAction::Twitch(action)))
}

pub struct MarkMoment;

impl Tool for MarkMoment {
    fn name(&self) -> &str {
        "mark_moment"
    }

    fn rules(&self) -> ToolRules {
        SELDOM
    }

    fn is_set_up(&self, services: &Services) -> bool {
        services.on_twitch && services.settings.twitch.actions.marker
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        (!self.is_set_up(context.services))
            .then(|| "it needs a live show with twitch.actions.marker".to_owned())
    }

    fn call(&self, arguments: &Arguments, _: &ToolContext) -> Result<ToolWork, String> {
        Ok(ask_twitch(PlatformAction::Marker(one_line(arguments.optional("description"), 140))))
    }
}

pub struct MakeClip;

impl Tool for MakeClip {
    fn name(&self) -> &str {
        "make_clip"
    }

    fn rules(&self) -> ToolRules {
        SELDOM
    }

    fn is_set_up(&self, services: &Services) -> bool {
        services.on_twitch && services.settings.twitch.actions.clip
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        (!self.is_set_up(context.services))
            .then(|| "it needs a live show with twitch.actions.clip".to_owned())
    }

    fn call(&self, _: &Arguments, _: &ToolContext) -> Result<ToolWork, String> {
        Ok(ask_twitch(PlatformAction::Clip))
    }
}
