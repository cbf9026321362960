//! From a call to its work. Dropping the work cancels it.

use std::future::ready;
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::{Toolbox, quoted};
use crate::domain::text::one_line;
use crate::domain::{PlatformAction, StageAction, ToolCall, ToolOutcome, Track, TurnId};

/// An error is for the model to read, and decide again.
type Work = BoxFuture<'static, Result<ToolOutcome, String>>;

fn done(report: impl Into<String>, action: Option<StageAction>) -> Work {
    ready(Ok(ToolOutcome { report: report.into(), action })).boxed()
}

impl Toolbox {
    /// With no `turn`, it is the operator's call.
    pub fn run(&mut self, turn: Option<TurnId>, call: &ToolCall, now: Instant) -> Work {
        let limit = self.settings.tools.timeout_s.get();
        match self.begin(turn, call, now) {
            Ok(work) => async move {
                tokio::time::timeout(limit, work)
                    .await
                    .unwrap_or_else(|_| Err("it took too long, and was stopped".to_owned()))
            }
            .boxed(),
            Err(why) => ready(Err(why)).boxed(),
        }
    }

    /// What follows a track that is ending: another like it, if there is one.
    pub fn track_after(&self, track: Track) -> impl Future<Output = Option<Track>> + use<> {
        let (jukebox, is_safe) =
            (self.jukebox.clone().filter(|_| self.settings.music.continuous), self.is_safe.clone());
        let choose = move || jukebox?.1.choose(&track.query, Some(&track.path), &is_safe).ok();
        tokio::task::spawn_blocking(choose).map(|chosen| chosen.ok().flatten())
    }

    fn begin(&mut self, turn: Option<TurnId>, call: &ToolCall, now: Instant) -> Result<Work, String> {
        let (tool, page) = (call.name.as_str(), self.props_of(turn).page.clone());
        self.obstacle(tool, self.props_of(turn), now)
            .or_else(|| turn.and_then(|_| self.restraint(tool, now)))
            .map_or(Ok(()), Err)?;
        let arguments = serde_json::from_str::<Value>(&call.arguments)
            .ok()
            .filter(Value::is_object)
            .ok_or("the arguments must be a JSON object")?;
        // A model's stray argument is harmless, but the operator's is a typo.
        let schema = self
            .all()
            .into_iter()
            .find(|spec| turn.is_none() && spec.name == tool)
            .and_then(|spec| spec.parameters["properties"].as_object().cloned());
        if let Some((known, stray)) = schema.as_ref().and_then(|known| {
            Some((known, arguments.as_object()?.keys().find(|name| !known.contains_key(*name))?))
        }) {
            return Err(format!(
                "{tool} takes no {stray:?}; it takes: {}",
                known.keys().cloned().collect::<Vec<_>>().join(", ")
            ));
        }
        let optional = |name: &str| arguments[name].as_str().unwrap_or_default().trim().to_owned();
        let required = |name: &str| {
            Some(optional(name))
                .filter(|text| !text.is_empty())
                .ok_or(format!("`{name}` is missing; give it as text"))
        };
        let (web, is_safe) = (self.web.clone(), self.is_safe.clone());
        let work = match (tool, page, &self.jukebox) {
            // Its minute starts when the scene really changes.
            ("change_scene", ..) => return self.change_scene(&optional("name").to_lowercase()),
            ("search", ..) => {
                let number = arguments["page"].as_u64().or(optional("page").parse().ok()).unwrap_or(1);
                self.search.clone().run(web, required("query")?, number, is_safe).boxed()
            }
            ("open_page", page, _) => web.open(required("url")?, page, is_safe, self.report.clone()).boxed(),
            ("scroll_page", Some(page), _) => {
                ready(web.scroll(page, &optional("direction"), &optional("find"))).boxed()
            }
            ("close_page", ..) => done("The page is put away.", Some(StageAction::Page(None))),
            ("play_music", _, Some((_, jukebox))) => {
                let (jukebox, query) = (jukebox.clone(), one_line(&optional("query"), 200));
                let chosen = tokio::task::spawn_blocking(move || jukebox.choose(&query, None, &is_safe));
                let announce = |track: Track| ToolOutcome {
                    report: quoted("This track starts as you speak", &json!(track)),
                    action: Some(StageAction::Music(Some(track))),
                };
                chosen
                    .map(move |chosen| {
                        chosen.unwrap_or_else(|_| Err("the track cannot be read".to_owned())).map(announce)
                    })
                    .boxed()
            }
            ("stop_music", ..) => done("The music stops.", Some(StageAction::Music(None))),
            ("mark_moment", ..) => done(
                "Twitch will be asked as you speak.",
                Some(StageAction::Twitch(PlatformAction::Marker(one_line(&optional("description"), 140)))),
            ),
            ("make_clip", ..) => {
                done("Twitch will be asked as you speak.", Some(StageAction::Twitch(PlatformAction::Clip)))
            }
            _ => self
                .outside()
                .find(|(name, ..)| name == tool)
                .map(|(_, server, own)| server.call(own, arguments.clone()).boxed())
                .ok_or("it cannot be used now")?,
        };
        if turn.is_some() {
            self.usage.note(tool, now);
        }
        Ok(work)
    }

    fn change_scene(&self, wanted: &str) -> Result<Work, String> {
        let scenes = &self.catalogue.scenes;
        let names = || scenes.iter().map(|scene| scene.name.as_str()).collect::<Vec<_>>().join(", ");
        let scene = scenes
            .iter()
            .find(|scene| scene.name == wanted)
            .ok_or_else(|| format!("name must be one of: {}", names()))?;
        let action = (scene.name != self.scene).then(|| StageAction::ChangeScene(scene.clone()));
        Ok(done(
            format!(
                "The scene is {} {}: {}.",
                if action.is_some() { "now" } else { "already" },
                scene.name,
                scene.description
            ),
            action,
        ))
    }
}
