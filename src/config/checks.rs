//! What each key accepts beyond its type.

use std::net::SocketAddr;

use serde_json::Value;

use super::{
    HostPlace, JudgeKind, MicAnswer, OnFailure, OpinionMode, OpinionScope, Pronouns, SearchProvider,
    Talkativeness, hours, languages, youtube,
};
use crate::domain::text::word;

const YEAR_S: f64 = 366.0 * 86_400.0;
const MAX_TEXT_CHARS: usize = 1000;
const MAX_LIST: usize = 5000;

/// The value as the program will use it, or what is wrong with it.
pub fn check(key: &str, value: Value) -> Result<Value, String> {
    match value {
        Value::Number(ref number) => in_range(key, number.as_f64().unwrap_or(f64::NAN)).map(|()| value),
        Value::String(text) => text_of(key, text.trim()).map(Value::String),
        Value::Array(items) if items.len() > MAX_LIST => {
            Err(format!("has more than {MAX_LIST} entries; shorten it"))
        }
        Value::Array(items) => items.into_iter().map(|item| check(key, item)).collect(),
        other => Ok(other),
    }
}

fn in_range(key: &str, number: f64) -> Result<(), String> {
    let (least, most) = match key {
        "llm.timeout_s" | "tools.timeout_s" | "opinion.timeout_s" => (0.01, 3600.0),
        "llm.context_tokens" => (500.0, 200_000.0),
        "broadcast.height" => (180.0, 2160.0),
        "broadcast.fps" => (10.0, 60.0),
        "broadcast.bitrate_kbps" => (200.0, 20_000.0),
        "shows.questions" | "shows.rounds" => (1.0, 100.0),
        "shows.answer_s" | "shows.vote_s" | "shows.song_timeout_s" => (0.01, 3600.0),
        "games.vote_s" | "games.think_s" => (0.01, 600.0),
        "youtube.hours" => (0.1, 24.0),
        "youtube.daily_quota" => (10.0, 1e9),
        "shows.stream_delay_s" => (0.0, 900.0),
        "care.hold_s" => (0.0, 3600.0),
        "salon.turns" => (1.0, 500.0),
        "llm.threads" => (1.0, 256.0),
        "voice.speed" => (0.5, 2.0),
        "stage.size" => (0.2, 1.2),
        "memory.keep_days" | "memory.journal_days" => (0.00001, 3650.0),
        "memory.journal_mb" => (1.0, 1e6),
        "music.volume" => (0.0, 2.0),
        "audio.volume" | "mic.volume" => (0.0, 4.0),
        "vision.max_tokens_per_hour" => (1000.0, 1e8),
        "pacing.silence_s" | "pacing.stale_s" => (0.01, YEAR_S),
        "chat.max_offered" => (1.0, 50.0),
        "guards.max_words" => (10.0, 400.0),
        _ if key.ends_with("_s") => (0.0, YEAR_S),
        _ => (0.0, 1e15),
    };
    if (least..=most).contains(&number) {
        Ok(())
    } else {
        Err(format!("is {number}; write a number from {least} to {most}"))
    }
}

fn text_of(key: &str, text: &str) -> Result<String, String> {
    if text.chars().count() > MAX_TEXT_CHARS || text.contains(char::is_control) {
        return Err(format!(
            "must be one line of at most {MAX_TEXT_CHARS} characters; write a Windows path between 'single quotes'"
        ));
    }
    match key {
        "persona.name" | "persona.streamer" if !(1..=40).contains(&text.chars().count()) => {
            Err("must have 1 to 40 characters".to_owned())
        }
        "persona.other_languages" => languages::other_language(text),
        "voice.others" => languages::other_voice(text).map(|_| text.to_owned()),
        "stage.place" => one_of(&text.to_lowercase().replace("centre", "center"), &choices(key)),
        // People write "she/her".
        "persona.pronouns" => one_of(text.split('/').next().unwrap_or(text).trim(), &choices(key)),
        _ if !choices(key).is_empty() => one_of(text, &choices(key)),
        "persona.host" if !text.is_empty() => Ok(text.to_lowercase()),
        "vision.source" if text.eq_ignore_ascii_case("obs:") || text.eq_ignore_ascii_case("obs") => {
            Err("names no source; write its name in OBS, such as \"obs:Game Capture\"".to_owned())
        }
        "vision.source" if text.contains("://") => address(text, &["http", "https"]).map(|_| text.to_owned()),
        "server.hosts" if text.contains([':', '/']) => {
            Err(format!("holds {text:?}; write a bare name, such as \"studio.local\""))
        }
        "broadcast.rtmp_url" => ingest(text),
        "broadcast.record"
            if ![".mp4", ".mkv", ".flv", ".ts"].iter().any(|end| text.to_lowercase().ends_with(end)) =>
        {
            Err(format!("is {text:?}; write a file name that ends in .mp4, .mkv, .flv or .ts"))
        }
        "broadcast.encoder" if !text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
            Err(format!("is {text:?}; write \"auto\", or one encoder's name, such as \"libx264\""))
        }
        "obs.url" | "vtube.url" if !text.is_empty() && !text.contains("://") => {
            address(&format!("ws://{text}"), &["ws"])
        }
        "obs.url" | "vtube.url" => address(text, &["ws"]),
        "schedule.start" | "schedule.end" if hours::time_of_day(text).is_none() => {
            Err(format!("is {text:?}; write a time of day, such as \"20:30\""))
        }
        "schedule.days" if hours::weekday(text).is_none() => {
            Err(format!("holds {text:?}; write days such as [\"mon\", \"fri\"]"))
        }
        "schedule.timezone" if jiff::tz::TimeZone::get(text).is_err() => {
            Err(format!("is {text:?}; write a zone such as \"Europe/Paris\""))
        }
        "schedule.title" if text.chars().count() > 140 => {
            Err("is longer than Twitch's 140 characters; shorten it".to_owned())
        }
        "shows.host_may_start" => {
            match (text.to_lowercase(), crate::shows::FORMATS.map(|format| format.name)) {
                (name, known) if known.contains(&name.as_str()) => Ok(name),
                (_, known) => Err(format!("holds {text:?}; the shows are: {}", known.join(", "))),
            }
        }
        "shows.feed_url" => address(text, &["http", "https"]).map(|_| text.to_owned()),
        // The address is a secret, so it is not quoted.
        "notify.url" => match url::Url::parse(text) {
            Ok(url) if url.scheme().starts_with("http") && url.has_host() => Ok(text.to_owned()),
            _ => Err("must be a whole address, such as \"https://ntfy.sh/your-topic\"".to_owned()),
        },
        "salon.quotes_url" if text.is_empty() => Ok(String::new()),
        "search.url" => address(text, &["http", "https"]),
        "browse.allow" => site(text),
        "twitch.channel" => channel_login(text),
        "youtube.video" => youtube::video_id(text),
        "youtube.channel" => youtube::channel(text),
        "chat.ignore" => Ok(text.trim_start_matches('@').to_lowercase()),
        "twitch.irc_url" => address(text, &["ircs", "irc"]),
        "twitch.eventsub_url" => address(text, &["wss", "ws"]),
        "server.listen" => match text.replace("localhost", "127.0.0.1").parse::<SocketAddr>() {
            Ok(address) => Ok(address.to_string()),
            Err(_) => Err(format!("is {text:?}; write an address and a port, such as \"127.0.0.1:7878\"")),
        },
        "guards.blocked_terms" | "guards.allowed_terms" if !text.contains(char::is_alphanumeric) => {
            Err(format!("holds {text:?}, which has no letter or digit; remove it"))
        }
        // The value may be the secret itself, so it is not quoted.
        _ if key.ends_with("_env") && !text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => Err(
            "must be the name of an environment variable, such as \"OPENAI_API_KEY\", never the key itself"
                .to_owned(),
        ),
        _ if key.ends_with("_url") => address(text, &["http", "https"]),
        _ if text.is_empty() && !key.ends_with("_env") => {
            Err("is empty; give it a value, or remove the line".to_owned())
        }
        _ => Ok(text.to_owned()),
    }
}

/// The words that a key takes. Empty if it takes others too.
pub fn choices(key: &str) -> Vec<String> {
    fn words(all: &[impl serde::Serialize]) -> Vec<String> {
        all.iter().map(word).collect()
    }
    match key {
        "persona.pronouns" => words(Pronouns::ALL),
        "stage.place" => words(HostPlace::ALL),
        "mic.answer" => words(MicAnswer::ALL),
        "pacing.talkativeness" => words(Talkativeness::ALL),
        "opinion.judge" => words(JudgeKind::ALL),
        "opinion.scope" => words(OpinionScope::ALL),
        "opinion.mode" => words(OpinionMode::ALL),
        "opinion.on_failure" => words(OnFailure::ALL),
        "search.provider" => words(SearchProvider::ALL),
        _ => Vec::new(),
    }
}

fn one_of(text: &str, choices: &[String]) -> Result<String, String> {
    let lower = text.to_lowercase();
    if choices.contains(&lower) {
        return Ok(lower);
    }
    let quoted: Vec<String> = choices.iter().map(|choice| format!("{choice:?}")).collect();
    Err(format!("is {text:?}; write {}", quoted.join(" or ")))
}

/// Checks a streaming server's address. The error does not quote it, since it may hold the stream key.
fn ingest(text: &str) -> Result<String, String> {
    let url = address(text.trim_end_matches("{stream_key}"), &["rtmp", "rtmps"]).ok();
    url.filter(|url| !url.contains("/live_")).ok_or_else(|| {
        "must be the ingest's address without the stream key, such as \"rtmp://live.twitch.tv/app\"; \
         the key goes in TWITCH_STREAM_KEY"
            .to_owned()
    })
}

fn address(text: &str, schemes: &[&str]) -> Result<String, String> {
    match url::Url::parse(text) {
        Ok(url) if url.password().is_some() => {
            Err("holds a password; secrets go in the environment".to_owned())
        }
        Ok(url) if schemes.contains(&url.scheme()) && url.has_host() => {
            let base = url.as_str().trim_end_matches('/');
            let routes = ["/chat/completions", "/audio/speech", "/moderations"];
            Ok(routes.iter().fold(base, |base, route| base.trim_end_matches(route)).to_owned())
        }
        _ => Err(format!("is {text:?}; write an address that starts with {}://", schemes.join(":// or "))),
    }
}

/// Turns a site, as people paste it, into a domain or `host:port`.
fn site(written: &str) -> Result<String, String> {
    let bare = written
        .rsplit("://")
        .next()
        .unwrap_or(written)
        .trim_start_matches("*.")
        .trim_start_matches('.')
        .trim_end_matches('/');
    // The parser drops a scheme's default port, so a made-up scheme is used to keep whichever port is written.
    let port = url::Url::parse(&format!("site://{bare}"))
        .ok()
        .and_then(|url| url.port())
        .map(|port| format!(":{port}"));
    let url = url::Url::parse(&format!("http://{bare}"))
        .ok()
        .filter(|url| url.path() == "/" && url.username().is_empty() && !bare.contains('*'));
    let host = url.as_ref().and_then(url::Url::host_str).ok_or(format!(
        "holds {written:?}; write a whole site, such as \"wikipedia.org\", or \"host:port\""
    ))?;
    Ok(format!("{}{}", host.trim_end_matches('.'), port.unwrap_or_default()))
}

/// Turns a channel, as people paste it (`#Name`, `@Name` or its address), into its Twitch login.
pub fn channel_login(written: &str) -> Result<String, String> {
    let name = written
        .trim()
        .split_once("twitch.tv/")
        .map_or(written.trim(), |(_, path)| path.split(['/', '?']).next().unwrap_or(path));
    let login = name.trim_start_matches(['#', '@']).to_lowercase();
    let valid =
        (1..=25).contains(&login.len()) && login.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if valid {
        Ok(login)
    } else {
        Err(format!("is {written:?}; write the name that follows twitch.tv/ in the channel's address"))
    }
}
