//! Who is in the audience.
//!
//! The same id or login may mean two people on two platforms, so both carry a prefix, as in `youtube:nina`.
//! Twitch ids and logins have no prefix, because they and their hashes are already stored without one.

use serde::{Deserialize, Serialize};

use super::text::one_line;

/// The platform's user id: the one thing about a viewer that a rename does not change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ViewerId(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewer {
    pub id: ViewerId,
    /// In lower case.
    pub login: String,
    /// The display name, which may be in any script.
    pub name: String,
    /// How the name is said, when someone has set that. Filled in as a turn starts.
    #[serde(skip)]
    pub say_as: Option<String>,
}

impl Viewer {
    pub const TWITCH: &str = "twitch";
    pub const YOUTUBE: &str = "youtube";
    /// For an event that does not say where it comes from.
    pub const ELSEWHERE: &str = "other";
    const MAX_LOGIN_CHARS: usize = 25;
    const MAX_NAME_CHARS: usize = 40;

    pub fn is_name(text: &str) -> bool {
        (1..=Self::MAX_LOGIN_CHARS).contains(&text.chars().count())
            && text.chars().all(|c| c.is_alphanumeric() || c == '_')
    }

    /// Whether this is a name, with or without a platform before it.
    pub fn is_login(text: &str) -> bool {
        text.splitn(2, ':').all(Self::is_name)
    }

    /// A viewer of another platform than Twitch.
    pub fn on_platform(platform: &str, id: &str, login: &str, name: &str) -> Self {
        Self {
            id: ViewerId(format!("{platform}:{id}")),
            login: format!("{platform}:{login}").to_lowercase(),
            name: name.to_owned(),
            say_as: None,
        }
    }

    /// A viewer of a platform where a name can be any text. Without its dots and signs, it cannot pass for a link.
    pub fn with_free_name(platform: &str, id: &str, written: &str) -> Self {
        let is_plain = |c: char| {
            c.is_alphanumeric() || "_'-".contains(c) || unicode_normalization::char::is_combining_mark(c)
        };
        let name =
            one_line(&one_line(written, usize::MAX).replace(|c| !is_plain(c), " "), Self::MAX_NAME_CHARS);
        let name = if name.contains(char::is_alphanumeric) { &name } else { "Viewer" };
        Self::on_platform(platform, id, &Self::login_for(name), name)
    }

    /// A name as prompts and thank-yous write it, in letters, digits and `_` alone: "Jo Smith" is `JoSmith`.
    pub fn in_one_word(name: &str) -> String {
        name.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect()
    }

    /// A name in the form of a login.
    pub fn login_for(name: &str) -> String {
        let login = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
        login.chars().take(Self::MAX_LOGIN_CHARS).collect()
    }

    pub fn platform(&self) -> &str {
        self.login.split_once(':').map_or(Self::TWITCH, |(platform, _)| platform)
    }

    /// A platform as people write it. `None` if it is not known.
    pub fn platform_name(platform: &str) -> Option<String> {
        const NAMES: [&str; 6] = ["YouTube", "Ko-fi", "TikTok", "StreamElements", "PayPal", "DLive"];
        let known = NAMES.iter().find(|name| name.replace('-', "").eq_ignore_ascii_case(platform));
        let (first, rest) = platform.split_at_checked(1).filter(|_| platform != Self::ELSEWHERE)?;
        Some(known.map_or_else(|| first.to_uppercase() + rest, |name| (*name).to_owned()))
    }

    pub fn is_on_twitch(&self) -> bool {
        !self.login.contains(':')
    }

    /// The login without its platform, as people write and say it.
    pub fn handle(&self) -> &str {
        without_platform(&self.login)
    }

    /// The display name in the form of a login: in lower case, after its platform.
    pub fn qualified_name(&self) -> String {
        on_platform_of(&self.login, &self.name.to_lowercase())
    }

    /// The display name, with the login too if that is spelt differently.
    pub fn written_names(&self) -> String {
        if self.name.to_lowercase() == self.handle() {
            self.name.clone()
        } else {
            format!("{} {}", self.name, self.handle())
        }
    }

    /// A viewer who exists only in a rehearsal or a test.
    pub fn invented(name: &str) -> Self {
        let login = name.to_lowercase();
        Self { id: ViewerId(format!("local-{login}")), login, name: name.to_owned(), say_as: None }
    }
}

pub fn without_platform(login: &str) -> &str {
    login.split_once(':').map_or(login, |(_, handle)| handle)
}

/// `name` with the same prefix as `login`, if that has one.
pub fn on_platform_of(login: &str, name: &str) -> String {
    match login.split_once(':') {
        Some((platform, _)) => format!("{platform}:{name}"),
        None => name.to_owned(),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Viewer,
    Subscriber,
    Vip,
    Moderator,
    Broadcaster,
}
