//! The log, to be read like a transcript: one line for each wake, choice, block and spoken line.

use tracing::{debug, info, warn};

use crate::domain::text::{one_line, word};
use crate::domain::{Chosen, Event, Part, WakeReason};

pub fn log(event: &Event) {
    match event {
        Event::Ready { listen } => info!("ready, listening on {listen}"),
        Event::Connected { part: Part::Youtube } => info!("connected to YouTube chat"),
        Event::Connected { part } => info!("connected to Twitch {}", word(part)),
        Event::Chat { login, text, .. } => debug!("{login}: {text}"),
        Event::Alert { kind, login, count, thanked, .. } => {
            info!(
                "{} from {login} ({count}){}",
                word(kind),
                if *thanked { "" } else { ", which [alerts] leaves unthanked" }
            )
        }
        Event::Heard { text, addressed } => {
            info!("the streamer says{}: {text}", if *addressed { " to the host" } else { "" })
        }
        Event::Mic { muted } => info!("the microphone is {}", if *muted { "muted" } else { "open" }),
        Event::Look { reason, model } => info!("a picture goes to {model} ({})", word(reason)),
        Event::Template { turn, why } => info!("{turn} uses a template: {why}"),
        Event::Action { name, detail } => info!("on Twitch, {name}: {detail}"),
        Event::Held { why } if why.starts_with("paused") => {
            info!("off the air: {why}; `antenne ctl resume` ends the pause")
        }
        Event::Held { why } => info!("off the air: {why}"),
        Event::Released { why } => info!("no longer held off the air by: {why}"),
        Event::Forgotten { for_good } => {
            info!("a viewer has been erased{}", if *for_good { ", and has opted out" } else { "" })
        }
        Event::Care { .. } => {
            warn!("a viewer is in distress; their message is at the top of the control room")
        }
        Event::Ignored { login, ignored } => {
            info!("{login} is {}", if *ignored { "ignored" } else { "no longer ignored" })
        }
        Event::Skipped { count } => warn!("skipped {count} malformed chat line{}", plural(*count as usize)),
        Event::Wake { turn, reason: WakeReason::Chat, offered: 0, .. } => {
            info!("{turn} wakes on chat, with no line to answer")
        }
        Event::Wake { turn, reason: WakeReason::Chat, waiting, offered, .. } => {
            info!(
                "{turn} wakes on chat: {offered} line{} offered from {waiting} message{}",
                plural(*offered),
                plural(*waiting)
            );
        }
        Event::Wake { turn, reason: WakeReason::Operator, .. } => {
            info!("{turn} wakes on the operator's order")
        }
        Event::Wake { turn, reason, .. } => info!("{turn} wakes on {}", word(reason)),
        Event::Choice { turn, messages, delay_ms } if messages.is_empty() => {
            info!("{turn} {} speaks to the room", delay(*delay_ms))
        }
        Event::Choice { turn, messages, delay_ms } => {
            info!(
                "{turn} {} answers {}",
                delay(*delay_ms),
                messages.iter().map(chosen).collect::<Vec<_>>().join(" and ")
            );
        }
        Event::Tool { turn, name, detail, .. } => info!("{turn} uses {name}: {detail}"),
        Event::Page { url } => info!("on screen: {}", url.as_deref().unwrap_or("no page")),
        Event::Music { title } => info!("music: {}", title.as_deref().unwrap_or("none")),
        Event::Stream { on, .. } => info!("the stream has {}", if *on { "begun" } else { "ended" }),
        Event::Recording { file, .. } => info!("recording to {file}"),
        Event::Deleted { .. } => debug!("a message was removed"),
        Event::Segment { number, kind } => info!("segment {number} of the running order begins: {kind}"),
        Event::Break { on } => info!("the break has {}", if *on { "begun" } else { "ended" }),
        Event::Online { .. } => info!("the channel is live on Twitch"),
        Event::Spent { tokens } => debug!("{tokens} tokens spent"),
        Event::Show { name, state } => info!("the {name} show has {state}"),
        Event::Reflection { after } => info!("the guests have reflected, after {after} lines"),
        Event::Votes { counts } => info!("the votes: {counts:?}"),
        Event::Scene { name } => info!("the scene is now {name}"),
        Event::Silent { turn, delay_ms } => info!("{turn} {} stays silent", delay(*delay_ms)),
        Event::Blocked { turn, guard, detail, delay_ms, .. } => {
            warn!("{turn} {} blocked ({}): {detail}", delay(*delay_ms), word(guard))
        }
        Event::Happening { text, .. } => info!("it has happened: {text}"),
        Event::Game { name, connected } => {
            info!("{name} has {}", if *connected { "connected" } else { "left" })
        }
        Event::Move { game, action, detail, by, .. } => {
            info!("{game}: {action} {} (by {})", one_line(detail, 120), word(by))
        }
        Event::MoveResult { success: true, text, .. } => {
            debug!("the game takes the move: {}", one_line(text, 120))
        }
        Event::MoveResult { text, .. } => info!("the game refuses the move: {}", one_line(text, 120)),
        Event::Dropped { turn, why } => info!("{turn} dropped: {why}"),
        Event::Line { turn, speaker, attitude, text, delay_ms, .. } => {
            info!("{turn} {} {speaker} ({}): {text}", delay(*delay_ms), attitude.0)
        }
        Event::Cut { turn, why } => info!("{turn} cut short: {why}"),
        Event::Done { turn, underruns: 0, .. } => debug!("{turn} done"),
        Event::Done { turn, underruns, .. } => warn!(
            "{turn} stuttered {underruns} time{}: the processor is too busy",
            plural(*underruns as usize)
        ),
        Event::Fault { part, error } => warn!("{}: {error}", word(part)),
        Event::Recovered { part } => info!("{}: working again", word(part)),
    }
}

fn chosen(message: &Chosen) -> String {
    let who = message.login.clone().unwrap_or_else(|| format!("{} people", message.people));
    format!("{who}: \"{}\"", one_line(&message.text, 120))
}

/// Formats the time since the turn woke.
fn delay(millis: u64) -> String {
    format!("+{:.1}s", millis as f64 / 1000.0)
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
