//! Who is in the audience.
//!
//! The same id or login may mean two people on two platforms, so both carry a prefix, as in `youtube:nina`.
//! Twitch ids and logins have no prefix, because they and their hashes are already stored without one.

use serde::{Deserialize, Serialize};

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
    pub fn is_name(text: &str) -> bool {
        (1..=25).contains(&text.chars().count()) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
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
