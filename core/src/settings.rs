//! Every key, at its default. `config.toml` explains them, and a test holds the two together.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::domain::Language;

/// Declares a section of the settings file: each key with its type and its default.
macro_rules! section {
    ($name:ident { $($key:ident: $kind:ty = $default:expr),* $(,)? }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $name { $(pub $key: $kind,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }
    };
}

/// Declares a setting that is one of a few words.
macro_rules! choice {
    ($name:ident { $($variant:ident),* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }
    };
}

choice!(JudgeKind { None, Moderation, Model });
choice!(OpinionMode { Wait, Cut });
choice!(OpinionScope { All, Sensitive });
choice!(MicAnswer { Addressed, Always, Never });
choice!(Talkativeness { Addressed, Quiet, Normal, Partner });
choice!(OnFailure { Block, Pass });
choice!(Pronouns { He, She, They });
choice!(HostPlace { Left, Center, Right });
choice!(SearchProvider { Wikipedia, Searxng, Brave, None });

/// A duration as the settings write it. Its range is checked as the settings file is read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seconds(pub f64);

impl Seconds {
    pub fn get(self) -> Duration {
        Duration::try_from_secs_f64(self.0).unwrap_or_default()
    }
}

section!(Settings {
    persona: PersonaSettings = PersonaSettings::default(),
    llm: LlmSettings = LlmSettings::default(),
    voice: VoiceSettings = VoiceSettings::default(),
    audio: AudioSettings = AudioSettings::default(),
    pacing: PacingSettings = PacingSettings::default(),
    chat: ChatSettings = ChatSettings::default(),
    alerts: AlertSettings = AlertSettings::default(),
    guards: GuardSettings = GuardSettings::default(),
    opinion: OpinionSettings = OpinionSettings::default(),
    care: CareSettings = CareSettings::default(),
    notify: NotifySettings = NotifySettings::default(),
    memory: MemorySettings = MemorySettings::default(),
    stage: StageSettings = StageSettings::default(),
    tools: ToolSettings = ToolSettings::default(),
    browse: BrowseSettings = BrowseSettings::default(),
    search: SearchSettings = SearchSettings::default(),
    music: MusicSettings = MusicSettings::default(),
    mcp: BTreeMap<String, McpSettings> = BTreeMap::new(),
    shows: ShowSettings = ShowSettings::default(),
    salon: SalonSettings = SalonSettings::default(),
    mic: MicSettings = MicSettings::default(),
    vision: VisionSettings = VisionSettings::default(),
    ear: TranscriptionSettings = TranscriptionSettings::default(),
    games: GameSettings = GameSettings::default(),
    events: EventSettings = EventSettings::default(),
    youtube: YoutubeSettings = YoutubeSettings::default(),
    broadcast: BroadcastSettings = BroadcastSettings::default(),
    obs: ObsSettings = ObsSettings::default(),
    vtube: VtubeSettings = VtubeSettings::default(),
    schedule: ScheduleSettings = ScheduleSettings::default(),
    twitch: TwitchSettings = TwitchSettings::default(),
    server: ServerSettings = ServerSettings::default(),
});

impl Settings {
    /// The value of a key such as `pacing.pause_s`. Null if it is unset.
    pub fn get(&self, key: &str) -> Value {
        let mut tree = serde_json::to_value(self).unwrap_or_default();
        tree.pointer_mut(&format!("/{}", key.replace('.', "/"))).map(Value::take).unwrap_or_default()
    }

    /// Whether the host stands over a game, and so is in none of its scenes.
    pub fn is_over_a_game(&self) -> bool {
        self.stage.over_game.unwrap_or(self.vision.source.is_some())
    }

    pub fn keys() -> Vec<String> {
        fn leaves(path: &str, value: &Value) -> Vec<String> {
            match value.as_object() {
                Some(table) => {
                    table.iter().flat_map(|(key, value)| leaves(&format!("{path}.{key}"), value)).collect()
                }
                None => vec![path.trim_start_matches('.').to_owned()],
            }
        }
        leaves("", &serde_json::to_value(Self::default()).unwrap_or_default())
    }
}

section!(PersonaSettings {
    host: Option<String> = None,
    name: String = "Gaston".to_owned(),
    pronouns: Option<Pronouns> = None,
    language: Language = Language::ENGLISH,
    other_languages: Vec<Language> = Vec::new(),
    streamer: Option<String> = None,
});

section!(LlmSettings {
    base_url: Option<String> = None,
    model: Option<String> = None,
    api_key_env: String = "OPENAI_API_KEY".to_owned(),
    timeout_s: Seconds = Seconds(20.0),
    max_tokens_per_day: Option<u64> = None,
    price_per_million: Option<f64> = None,
    context_tokens: Option<usize> = None,
    small: Option<bool> = None,
    embedded: Option<String> = None,
    threads: Option<usize> = None,
    extra: serde_json::Map<String, Value> = serde_json::Map::new(),
    fallback: FallbackSettings = FallbackSettings::default(),
});

section!(FallbackSettings {
    base_url: Option<String> = None,
    model: Option<String> = None,
    api_key_env: Option<String> = None,
    embedded: bool = false,
});

section!(VoiceSettings {
    name: Option<String> = None,
    speed: f64 = 1.0,
    speaker: u32 = 0,
    others: Vec<String> = Vec::new(),
    base_url: Option<String> = None,
    sample: Option<String> = None,
    model: String = "tts-1".to_owned(),
    api_key_env: Option<String> = None,
});

section!(AudioSettings {
    output: String = "default".to_owned(),
    volume: f64 = 1.0,
    record: Option<String> = None,
});

section!(PacingSettings {
    batch_s: Seconds = Seconds(3.0),
    pause_s: Seconds = Seconds(30.0),
    quiet_pause_s: Option<Seconds> = None,
    silence_s: Seconds = Seconds(45.0),
    stale_s: Seconds = Seconds(60.0),
    talkativeness: Talkativeness = Talkativeness::Normal,
});

section!(ChatSettings {
    ignore: Vec<String> = Vec::new(),
    max_offered: usize = 8,
    command_prefix: String = "!".to_owned(),
});

section!(AlertSettings {
    follow: bool = true,
    sub: bool = true,
    gift: bool = true,
    cheer: bool = true,
    raid: bool = true,
    redeem: bool = true,
    tip: bool = true,
    min_months: u32 = 1,
    min_gifts: u32 = 1,
    min_bits: u32 = 1,
    min_raiders: u32 = 1,
    rewards: Vec<String> = Vec::new(),
    max_age_s: Seconds = Seconds(300.0),
});

section!(GuardSettings {
    blocked_terms: Vec<String> = Vec::new(),
    allowed_terms: Vec<String> = Vec::new(),
    meaning: bool = true,
    max_words: usize = 90,
    hold_replies: bool = false,
});

section!(OpinionSettings {
    judge: JudgeKind = JudgeKind::None,
    base_url: Option<String> = None,
    model: Option<String> = None,
    api_key_env: Option<String> = None,
    classifiers: Vec<String> = Vec::new(),
    scope: OpinionScope = OpinionScope::All,
    mode: OpinionMode = OpinionMode::Wait,
    on_failure: OnFailure = OnFailure::Block,
    timeout_s: Seconds = Seconds(5.0),
});

impl OpinionSettings {
    /// Whether the operator has set a judge. Without one, the built-in classifiers give the verdicts.
    pub fn is_on(&self) -> bool {
        self.judge != JudgeKind::None
    }
}

section!(CareSettings { resource: Option<String> = None, hold_s: Seconds = Seconds(120.0) });

section!(NotifySettings { url: Option<String> = None });

section!(MemorySettings {
    enabled: bool = true,
    keep_days: f64 = 180.0,
    journal_days: f64 = 1.0,
    journal_mb: u64 = 1000,
    encoder: Option<String> = None,
});

section!(StageSettings {
    scene: String = "lounge".to_owned(),
    avatar: Option<String> = None,
    place: HostPlace = HostPlace::Left,
    size: f64 = 1.0,
    captions: bool = true,
    over_game: Option<bool> = None,
});

section!(ToolSettings { off: Vec<String> = Vec::new(), timeout_s: Seconds = Seconds(20.0) });

section!(BrowseSettings { allow: Vec<String> = vec!["wikipedia.org".to_owned()], chromium: Option<String> = None });

section!(SearchSettings {
    provider: SearchProvider = SearchProvider::Wikipedia,
    url: Option<String> = None,
    api_key_env: String = "BRAVE_API_KEY".to_owned(),
    contact: Option<String> = None,
});

section!(MusicSettings { library: Option<String> = None, volume: f64 = 1.0, continuous: bool = true });

/// One `[mcp.NAME]` section.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct McpSettings {
    pub command: Vec<String>,
    /// The environment variables that the command is given.
    pub env: Vec<String>,
    pub url: Option<String>,
    pub token_env: Option<String>,
    pub tools: Vec<String>,
}

section!(ShowSettings {
    host_may_start: Vec<String> = Vec::new(),
    draft_running_order: bool = true,
    rest_s: Seconds = Seconds(900.0),
    stream_delay_s: Seconds = Seconds(4.0),
    answer_s: Seconds = Seconds(20.0),
    vote_s: Seconds = Seconds(25.0),
    questions: usize = 5,
    pack: Option<String> = None,
    feed_url: Option<String> = None,
    rounds: usize = 3,
    song_tool: Option<String> = None,
    song_style: String = "warm cabaret jazz".to_owned(),
    song_timeout_s: Seconds = Seconds(300.0),
});

section!(SalonSettings {
    turns: usize = 16,
    hosted: bool = true,
    questions_s: Seconds = Seconds(300.0),
    male_voices: Vec<String> = Vec::new(),
    female_voices: Vec<String> = Vec::new(),
    quotes_url: Option<String> = None,
    images_url: Option<String> = None,
    images_model: Option<String> = None,
    images_key_env: Option<String> = None,
});

section!(MicSettings {
    input: Option<String> = None,
    answer: MicAnswer = MicAnswer::Addressed,
    names: Vec<String> = Vec::new(),
    cancel_echo: bool = true,
    broadcast: bool = false,
    volume: f64 = 1.0,
    detector: Option<String> = None,
});

section!(VisionSettings {
    source: Option<String> = None,
    base_url: Option<String> = None,
    model: Option<String> = None,
    api_key_env: Option<String> = None,
    every_s: Seconds = Seconds(120.0),
    max_tokens_per_hour: usize = 40_000,
});

impl VisionSettings {
    /// Whether a model other than the host's looks at the picture.
    pub fn has_own_model(&self) -> bool {
        self.base_url.is_some() || self.model.is_some()
    }
}

section!(TranscriptionSettings {
    model: Option<String> = None,
    base_url: Option<String> = None,
    api_key_env: Option<String> = None,
});

section!(GameSettings {
    enabled: bool = false,
    chat_votes: bool = false,
    vote_s: Seconds = Seconds(12.0),
    think_s: Seconds = Seconds(30.0),
});

section!(EventSettings { enabled: bool = false });

section!(YoutubeSettings {
    video: Option<String> = None,
    channel: Option<String> = None,
    key_env: String = "YOUTUBE_API_KEY".to_owned(),
    hours: f64 = 8.0,
    daily_quota: u32 = 10_000,
    api_url: String = "https://youtube.googleapis.com/youtube/v3".to_owned(),
});

impl YoutubeSettings {
    pub fn is_set(&self) -> bool {
        self.video.is_some() || self.channel.is_some()
    }
}

section!(BroadcastSettings {
    rtmp_url: Option<String> = None,
    key_env: String = "TWITCH_STREAM_KEY".to_owned(),
    record: Option<String> = None,
    height: u32 = 720,
    fps: u32 = 30,
    bitrate_kbps: u32 = 3000,
    encoder: String = "auto".to_owned(),
    ffmpeg: String = "ffmpeg".to_owned(),
});

section!(ObsSettings { url: Option<String> = None, password_env: String = "OBS_PASSWORD".to_owned() });

section!(VtubeSettings { url: Option<String> = None, mouth: String = "MouthOpen".to_owned() });

section!(ScheduleSettings {
    start: Option<String> = None,
    end: Option<String> = None,
    days: Vec<String> = Vec::new(),
    timezone: Option<String> = None,
    title: Option<String> = None,
});

impl ScheduleSettings {
    pub fn is_set(&self) -> bool {
        self.start.is_some() && self.end.is_some()
    }
}

section!(TwitchSettings {
    channel: Option<String> = None,
    client_id: Option<String> = None,
    irc_url: String = "ircs://irc.chat.twitch.tv:6697".to_owned(),
    eventsub_url: String = "wss://eventsub.wss.twitch.tv/ws".to_owned(),
    helix_url: String = "https://api.twitch.tv/helix".to_owned(),
    auth_url: String = "https://id.twitch.tv/oauth2".to_owned(),
    only_when_online: bool = false,
    actions: ActionSettings = ActionSettings::default(),
});

section!(ActionSettings {
    reply: bool = false,
    shoutout: bool = false,
    marker: bool = false,
    clip: bool = false
});

section!(ServerSettings { listen: String = "127.0.0.1:7878".to_owned(), hosts: Vec<String> = Vec::new(), open_browser: bool = false });
