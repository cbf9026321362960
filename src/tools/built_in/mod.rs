//! The tools that come with antenne. Each has its description in `tools/NAME.toml` at the top of the repository.

mod music;
mod scene;
mod twitch;
mod web;

use super::tool::Tool;

/// In the order in which the model is shown them.
pub const BUILT_IN: &[&dyn Tool] = &[
    &scene::ChangeScene,
    &web::Search,
    &web::OpenPage,
    &web::ScrollPage,
    &web::ClosePage,
    &music::PlayMusic,
    &music::StopMusic,
    &twitch::MarkMoment,
    &twitch::MakeClip,
];
