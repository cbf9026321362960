use serde::{Deserialize, Serialize};

/// Twitch's user id: the one thing about a viewer that a rename does not change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ViewerId(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewer {
    pub id: ViewerId,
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

    /// A viewer who exists only in a rehearsal or a test.
    pub fn invented(name: &str) -> Self {
        let login = name.to_lowercase();
        Self { id: ViewerId(format!("local-{login}")), login, name: name.to_owned(), say_as: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Viewer,
    Moderator,
    Broadcaster,
}
