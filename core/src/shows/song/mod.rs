//! Chat picks a theme, the host writes the words, and the operator's generator makes the track.

use std::time::Duration;

use serde_json::json;

use super::context::ShowContext;
use super::vote;
use crate::domain::text::one_line;
use crate::domain::words::list;
use crate::domain::{Row, job};
use crate::script::without_markup;

const MAX_LINES: usize = 24;
const SHOWN_LINES: usize = 6;
/// The host keeps quiet for this long while the track plays.
const LISTENING: Duration = Duration::from_secs(30);

pub async fn run(show: ShowContext) {
    let mut themes: Vec<String> = show.text("themes", json!({})).lines().map(str::to_owned).collect();
    fastrand::Rng::with_seed(show.seed).shuffle(&mut themes);
    let voted = if show.topic.is_empty() {
        vote::hold(&show, show.text("which", json!({})), themes, true).await
    } else {
        vec![show.topic.clone()]
    };
    let Some(theme) = voted.first() else { return };
    show.panel().text = theme.clone();
    let writing = show.start(job::Write { prompt: show.text("lyrics-prompt", json!({ "theme": theme })) });
    show.say("writing", json!({})).await;
    let written: String = show.result_amid_chat(writing).await.unwrap_or_default();
    let lines: Vec<String> = written
        .lines()
        .map(|line| one_line(line, 120))
        .filter(|line| is_sung(line))
        .map(|line| without_markup(&line).trim().to_owned())
        .take(MAX_LINES)
        .collect();
    let lyrics = lines.join("\n");
    if lyrics.is_empty() || show.speech_rules.blocklist.blocks(&lyrics) {
        return show.say("no-words", json!({})).await;
    }
    // In hold mode, this is where the operator can stop words that nobody has read.
    if show.speak(show.text("words", json!({ "lines": lines })), None, true, Duration::ZERO).await.is_empty()
    {
        return;
    }
    show.panel().rows = lines
        .iter()
        .take(SHOWN_LINES)
        .map(|line| Row { key: "♪".to_owned(), label: line.clone(), ..Row::default() })
        .collect();
    show.panel().note = show.text("making", json!({}));
    let making = show.start(job::Compose { title: theme.clone(), lyrics });
    let track = show.result_amid_chat(making).await;
    show.panel().note.clear();
    let Some(track) = track else { return show.say("no-track", json!({})).await };
    show.relay("ready", json!({ "theme": theme })).await;
    if show.run(job::RunTool { name: "play_music", arguments: json!({ "query": track }) }).await.is_some() {
        show.wait(LISTENING.min(show.rules.vote), || false).await;
    }
}

/// Whether a line is part of the lyrics, rather than a heading or the model's chatter around the song.
fn is_sung(line: &str) -> bool {
    let is_heading = line.starts_with(['[', '(', '#', '*', '`', '-']) || line.ends_with(':');
    !line.is_empty() && !is_heading && !list("song.chatter").is_match(line)
}
