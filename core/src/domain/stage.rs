//! What the stream's picture shows, and the changes to it that a turn may ask for.

use serde::Serialize;

use super::{AlertKind, Attitude, Language, PageView, PlatformAction, Props, Thanks, Track, Viewer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Scene {
    pub name: String,
    pub description: String,
}

/// A change that viewers will see. It waits until its turn takes the air.
#[derive(Clone, Debug, PartialEq)]
pub enum StageAction {
    ChangeScene(Scene),
    Twitch(PlatformAction),
    /// `None` closes the page.
    Page(Option<PageView>),
    /// `None` stops the music.
    Music(Option<Track>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToolOutcome {
    /// What the model is told.
    pub report: String,
    pub action: Option<StageAction>,
}

/// The state that is sent to the stage page.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct OnAir {
    pub scene: String,
    pub thinking: bool,
    /// A tool is running.
    pub working: bool,
    /// The open page and the music.
    #[serde(flatten)]
    pub props: Props,
    /// The card of the format that is running.
    pub panel: Option<super::Panel>,
    /// The last speech was cut off, so its caption must go at once.
    pub cut: bool,
    pub speech: Option<Speech>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Speech {
    /// The speaker's name, if it is not the host.
    pub speaker: Option<String>,
    /// The avatar's pose.
    pub attitude: Attitude,
    pub caption: String,
    pub quote: Option<Quote>,
    pub banner: Option<Banner>,
}

/// The message being answered.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Quote {
    pub author: Option<String>,
    /// The author's platform, in a room of more than one.
    pub platform: Option<String>,
    /// How many viewers sent it.
    pub people: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Banner {
    pub kind: AlertKind,
    pub names: Vec<String>,
    /// How many supporters, named or not.
    pub people: usize,
    /// The bits, gifted subs or raiders in all. Otherwise it equals `people`.
    pub total: u64,
    /// Zero unless it is for one subscriber.
    pub months: u32,
    /// The title of a channel-point reward.
    pub reward: String,
    /// A tip's amount, with its currency.
    pub amount: String,
    /// The supporters' platform, in a room of more than one.
    pub platform: Option<String>,
    /// The subs are YouTube's memberships.
    pub members: bool,
}

impl Banner {
    pub fn of(thanks: &Thanks, language: Language, marks_platforms: bool) -> Self {
        Self {
            kind: thanks.kind,
            names: thanks.viewers().into_iter().map(|viewer| viewer.name).collect(),
            people: thanks.people,
            total: thanks.total,
            months: thanks.named.first().filter(|_| thanks.people == 1).map_or(0, |one| one.months),
            reward: thanks.reward.clone(),
            amount: thanks.amount.as_ref().map(|amount| amount.written(language)).unwrap_or_default(),
            platform: thanks.platform().filter(|_| marks_platforms).and_then(Viewer::platform_name),
            members: thanks.is_for_members(),
        }
    }
}
