//! Playing a track from the music library, and stopping it.

use serde_json::json;

use crate::domain::text::one_line;
use crate::domain::{StageAction, ToolAccess, ToolOutcome};
use crate::tools::tool::{Arguments, Services, Tool, ToolContext, ToolRules, ToolWork, done, quoted};

const NO_LIBRARY: &str = "music.library is not set";

pub struct PlayMusic;

impl Tool for PlayMusic {
    fn name(&self) -> &str {
        "play_music"
    }

    fn rules(&self) -> ToolRules {
        ToolRules { access: ToolAccess::Stage, uses: 3, ..ToolRules::USUAL }
    }

    fn is_set_up(&self, services: &Services) -> bool {
        services.jukebox.is_some()
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        match &context.services.jukebox {
            Some(jukebox) if jukebox.has_tracks() => None,
            Some(_) => Some("the music library has no track".to_owned()),
            None => Some(NO_LIBRARY.to_owned()),
        }
    }

    fn call(&self, arguments: &Arguments, context: &ToolContext) -> Result<ToolWork, String> {
        let jukebox = context.services.jukebox.clone().ok_or(NO_LIBRARY)?;
        let is_safe = context.services.is_safe.clone();
        let query = one_line(arguments.optional("query"), 200);
        let choosing = tokio::task::spawn_blocking(move || jukebox.choose(&query, None, &is_safe));
        Ok(Box::pin(async {
            let track = choosing.await.map_err(|_| "the track cannot be read")??;
            Ok(ToolOutcome {
                report: quoted("This track starts as you speak", &json!(track)),
                action: Some(StageAction::Music(Some(track))),
            })
        }))
    }
}

pub struct StopMusic;

impl Tool for StopMusic {
    fn name(&self) -> &str {
        "stop_music"
    }

    fn rules(&self) -> ToolRules {
        ToolRules { access: ToolAccess::Stage, uses: 60, ..ToolRules::USUAL }
    }

    fn is_set_up(&self, services: &Services) -> bool {
        services.jukebox.is_some()
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        context.props.music.is_none().then(|| "no music is playing".to_owned())
    }

    fn call(&self, _: &Arguments, _: &ToolContext) -> Result<ToolWork, String> {
        Ok(done("The music stops.", Some(StageAction::Music(None))))
    }
}
