//! Chat picks a theme, the host writes the words, and the operator's generator makes the track.

use std::time::Duration;

use serde_json::{Value, json};

use super::set::Set;
use super::vote;
use crate::domain::text::one_line;
use crate::domain::{Job, Row};

const MAX_LINES: usize = 24;
const SHOWN_LINES: usize = 6;
/// He keeps quiet for this long while it plays.
const LISTENING: Duration = Duration::from_secs(30);

pub async fn run(set: Set) {
    let mut themes: Vec<String> = set.text("themes", json!({})).lines().map(str::to_owned).collect();
    fastrand::Rng::with_seed(set.seed).shuffle(&mut themes);
    let voted = if set.topic.is_empty() {
        vote::hold(&set, set.text("which", json!({})), themes, true).await
    } else {
        vec![set.topic.clone()]
    };
    let Some(theme) = voted.first() else { return };
    set.panel().text = theme.clone();
    let writing = set.start(Job::Write {
        system: String::new(),
        prompt: set.text("lyrics-prompt", json!({ "theme": theme })),
        json: false,
    });
    set.say("writing", json!({})).await;
    let written: String = writing.result().await.unwrap_or_default();
    let lines: Vec<String> = written
        .lines()
        .map(|line| one_line(line, 120))
        .filter(|line| is_sung(line))
        .take(MAX_LINES)
        .collect();
    let lyrics = lines.join("\n");
    if lyrics.is_empty() || set.house.blocklist.blocks(&lyrics) {
        return set.say("no-words", json!({})).await;
    }
    // In hold mode, this is where the operator can stop words that nobody has read.

    if set.speak(set.text("words", json!({ "lines": lines })), None, true, Duration::ZERO).await.is_empty() {
        return;
    }
    set.panel().rows = lines
        .iter()
        .take(SHOWN_LINES)
        .map(|line| Row { key: "♪".to_owned(), label: line.clone(), ..Row::default() })
        .collect();
    set.panel().note = set.text("making", json!({}));
    let making = set.start(Job::Compose { title: theme.clone(), lyrics });
    set.take_questions(set.until(|| making.is_done())).await;
    set.panel().note.clear();
    let Some(track) = making.result::<String>().await else { return set.say("no-track", json!({})).await };
    set.relay("ready", json!({ "theme": theme })).await;
    if set
        .run::<Value>(Job::Tool { name: "play_music", arguments: json!({ "query": track }) })
        .await
        .is_some()
    {
        set.wait(LISTENING.min(set.rules.vote), || false).await;
    }
}

/// Not a heading, nor the model's own chatter around the song.
fn is_sung(line: &str) -> bool {
    let lower = line.to_lowercase();
    let is_heading = line.starts_with(['[', '(', '#', '*', '`', '-']) || line.ends_with(':');
    !line.is_empty()
        && !is_heading
        && !["sure!", "sure,", "hope you", "i hope you", "let me know", "bien sûr", "j'espère que"]
            .iter()
            .any(|start| lower.starts_with(start))
}
