//! What moderators can order from chat.

use super::Count;
use crate::domain::{ChatMessage, Role, Viewer, on_platform_of};

#[derive(Debug, PartialEq, Eq)]
pub enum Steer {
    Skip,
    Pause,
    Resume,
    Ignore(String),
    Unignore(String),
    Count(String, Count),
}

impl Steer {
    /// Parses a moderator's command. A moderator's badge from another channel of a shared chat does not count.
    pub fn read(message: &ChatMessage, prefix: &str) -> Option<Self> {
        if message.role < Role::Moderator || message.foreign {
            return None;
        }
        let text = message.text.to_lowercase();
        // A Twitch reply starts with `@name`. That viewer is the target, if the command names none.
        let (replied_to, text) = text
            .strip_prefix('@')
            .and_then(|rest| rest.split_once(' '))
            .map_or((None, text.as_str()), |(name, rest)| (Some(name), rest));
        let mut words = text.strip_prefix(&prefix.to_lowercase())?.split_whitespace();
        let order = words.next()?;
        if order == "count" {
            // Whatever follows the change is a remark.
            let name = Vec::from_iter(words.clone().take_while(|word| Count::read(word).is_none()));
            let change = words.find_map(Count::read);
            return Some(Self::Count(name.join(" "), change.unwrap_or(Count::By(1))));
        }
        // A name with no platform before it is on the moderator's own.
        let login = words.next().or(replied_to).map(|name| match name.trim_matches(['@', ',']) {
            name if name.contains(':') || message.viewer.is_on_twitch() => name.to_owned(),
            name => on_platform_of(&message.viewer.login, &Viewer::login_for(name)),
        });
        match order {
            "skip" => Some(Self::Skip),
            "pause" => Some(Self::Pause),
            "resume" => Some(Self::Resume),
            "ignore" => login.map(Self::Ignore),
            "unignore" => login.map(Self::Unignore),
            _ => None,
        }
    }
}
