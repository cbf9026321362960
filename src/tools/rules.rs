//! When each tool can work, and how often the model may use it.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use super::Toolbox;
use crate::config::Settings;
use crate::domain::Props;
use crate::domain::text::one_line;

/// So many uses in so many seconds. Chat would otherwise have him flick through scenes and tracks all night.
fn allowance(tool: &str) -> (usize, u64) {
    match tool {
        "change_scene" => (1, 60),
        "mark_moment" | "make_clip" => (1, 120),
        "play_music" => (3, 60),
        "open_page" => (8, 60),
        "scroll_page" | "close_page" | "stop_music" => (60, 60),
        _ => (12, 60),
    }
}

#[derive(Debug, Default)]
pub struct Usage(HashMap<String, VecDeque<Instant>>);

impl Usage {
    pub fn note(&mut self, tool: &str, now: Instant) {
        let uses = self.0.entry(tool.to_owned()).or_default();
        uses.push_front(now);
        uses.truncate(allowance(tool).0);
    }

    fn is_spent(&self, tool: &str, now: Instant) -> bool {
        let (uses, seconds) = allowance(tool);
        self.0
            .get(tool)
            .and_then(|times| times.get(uses - 1))
            .is_some_and(|oldest| now.duration_since(*oldest) < Duration::from_secs(seconds))
    }
}

impl Toolbox {
    /// Why a tool cannot work now, whoever asks.
    pub(super) fn obstacle(&self, tool: &str, props: &Props, now: Instant) -> Option<String> {
        let why = match tool {
            "change_scene" | "mark_moment" | "make_clip" => self.lasting_obstacle(tool),
            "search" => return self.search.obstacle(now),
            "open_page" => self.web.allow.is_empty().then_some("browse.allow lists no site"),
            "scroll_page" | "close_page" => props.page.is_none().then_some("no page is open"),
            "play_music" => match &self.jukebox {
                Some((_, jukebox)) => (!jukebox.has_tracks()).then_some("the music library has no track"),
                None => Some("music.library is not set"),
            },
            "stop_music" => props.music.is_none().then_some("no music is playing"),
            _ => match self.outside().find(|(name, ..)| name == tool) {
                Some((_, server, own)) => {
                    server.spec(own).is_none().then_some("its server is down, or has no such tool")
                }
                None => return Some(format!("there is no tool named {:?}", one_line(tool, 60))),
            },
        };
        why.map(str::to_owned)
    }

    /// For the tools that only their set-up can hinder.
    fn lasting_obstacle(&self, tool: &str) -> Option<&'static str> {
        let actions = &self.settings.twitch.actions;
        match tool {
            "change_scene" => (self.catalogue.scenes.len() < 2).then_some("there is only one scene"),
            "mark_moment" => (!(self.on_twitch && actions.marker))
                .then_some("it needs a live show with twitch.actions.marker"),
            "make_clip" => {
                (!(self.on_twitch && actions.clip)).then_some("it needs a live show with twitch.actions.clip")
            }
            _ => None,
        }
    }

    /// Whether the settings let the model use it, at least at some moments.
    pub(super) fn is_set_up(&self, tool: &str) -> bool {
        let Settings { browse, music, search, shows, .. } = &self.settings;
        let has_what_it_needs = match tool {
            "change_scene" | "mark_moment" | "make_clip" => self.lasting_obstacle(tool).is_none(),
            "search" => search.provider != "none",
            "open_page" | "scroll_page" | "close_page" => !browse.allow.is_empty(),
            "play_music" | "stop_music" => music.library.is_some(),
            _ => shows.song_tool.as_deref() != Some(tool),
        };
        has_what_it_needs && !self.is_off(tool)
    }

    /// Why the model may not use it now. The operator always may.
    pub(super) fn restraint(&self, tool: &str, now: Instant) -> Option<String> {
        match () {
            () if self.is_off(tool) => Some("the producer has switched that tool off".to_owned()),
            () if self.settings.shows.song_tool.as_deref() == Some(tool) => {
                Some("that tool is for the song show".to_owned())
            }
            () => self
                .usage
                .is_spent(tool, now)
                .then(|| "that was done a moment ago; leave it for now".to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_comes_back_as_its_uses_age() {
        let (mut usage, start) = (Usage::default(), Instant::now());
        let at = |seconds| start + Duration::from_secs(seconds);
        [0, 10, 20].into_iter().for_each(|seconds| usage.note("play_music", at(seconds)));
        assert_eq!([59, 60].map(|seconds| usage.is_spent("play_music", at(seconds))), [true, false]);
    }
}
