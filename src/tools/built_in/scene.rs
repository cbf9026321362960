//! Changing the scene.

use serde_json::Value;

use crate::domain::{StageAction, ToolAccess, ToolSpec};
use crate::tools::tool::{Arguments, Services, Tool, ToolContext, ToolRules, ToolWork, done};

pub struct ChangeScene;

impl Tool for ChangeScene {
    fn name(&self) -> &str {
        "change_scene"
    }

    fn rules(&self) -> ToolRules {
        ToolRules {
            access: ToolAccess::Stage,
            uses: 1,
            counted_by: Some(|action| matches!(action, StageAction::ChangeScene(_))),
            ..ToolRules::USUAL
        }
    }

    /// The scene on screen is listed with the others, since a description that never changes keeps a server's cache.
    fn spec(&self, services: &Services) -> ToolSpec {
        let scenes = &services.catalogue.scenes;
        let mut spec = services.catalogue.spec(self.name());
        spec.description
            .extend(scenes.iter().map(|scene| format!("\n{}: {}", scene.name, scene.description)));
        if let Some(name) = spec.parameters.pointer_mut("/properties/name").and_then(Value::as_object_mut) {
            name.insert("enum".to_owned(), scenes.iter().map(|scene| scene.name.as_str()).collect());
        }
        spec
    }

    fn is_set_up(&self, services: &Services) -> bool {
        services.catalogue.scenes.len() > 1 && !services.settings.is_over_a_game()
    }

    fn unavailable(&self, context: &ToolContext) -> Option<String> {
        let why = if context.services.settings.is_over_a_game() {
            "the host is over a game"
        } else {
            "there is only one scene"
        };
        (!self.is_set_up(context.services)).then(|| why.to_owned())
    }

    fn call(&self, arguments: &Arguments, context: &ToolContext) -> Result<ToolWork, String> {
        let scenes = &context.services.catalogue.scenes;
        let wanted = arguments.optional("name").to_lowercase();
        let Some(scene) = scenes.iter().find(|scene| scene.name == wanted) else {
            let names: Vec<&str> = scenes.iter().map(|scene| scene.name.as_str()).collect();
            return Err(format!("name must be one of: {}", names.join(", ")));
        };
        let action = (scene.name != context.scene).then(|| StageAction::ChangeScene(scene.clone()));
        let when = if action.is_some() { "now" } else { "already" };
        Ok(done(format!("The scene is {when} {}: {}.", scene.name, scene.description), action))
    }
}
