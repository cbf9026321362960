//! The daemon's status, in a few lines for a terminal.

use serde_json::Value;

/// Empty if `value` is not a string.
pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Empty if `value` is not an array.
pub(super) fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub fn of_status(status: &Value) -> String {
    let countdown =
        status["countdown_s"].as_f64().map(|left| format!(" {} s", left.ceil())).unwrap_or_default();
    let air = if status["on_air"] == true { "on air" } else { "off air" };
    let mut lines = vec![
        format!("{}, {air}: {}{countdown}", text(&status["mode"]), text(&status["detail"])),
        format!("scene     {}", text(&status["scene"])),
        format!("alerts    {} waiting", status["alerts"].as_array().map_or(0, Vec::len)),
        format!("tokens    {} today", status["tokens"]["today"]),
    ];
    for concern in status["care"].as_array().into_iter().flatten().rev() {
        lines
            .insert(0, format!("IN DISTRESS  {}: {}", text(&concern["name"]), text(&concern["messages"][0])));
    }
    if status["mic"]["muted"] == true {
        lines.push("MUTED     the host does not hear your microphone".to_owned());
    }
    if let Some(show) = status["show"].as_str() {
        lines.push(format!("show      {show}"));
    }
    let stopped = if status["games"]["playing"] == false { ", but the host is stopped" } else { "" };
    for game in items(&status["games"]["connected"]) {
        lines.push(format!("playing   {}: {}{stopped}", text(&game["name"]), text(&game["state"])));
    }
    if let Some(left) = status["youtube"]["quota_left"].as_u64() {
        let video = status["youtube"]["video"].as_str().unwrap_or("no live video yet");
        lines.push(format!("quota     {left} of {} left on YouTube ({video})", status["youtube"]["quota"]));
    }
    lines.extend(tonight(&status["tonight"]));
    let stream = &status["stream"];
    let state = if stream["live"] == true {
        "live"
    } else if stream["on"] == true {
        "connecting"
    } else {
        "stopped"
    };
    if let Some(outlet) = stream["outlet"].as_str() {
        lines.push(format!("stream    {state} ({outlet}), {} frames dropped", stream["dropped_frames"]));
    }
    if let Some(delay) = status["delay_ms"].as_f64() {
        lines.push(format!("delay     {:.1} s", delay / 1000.0));
    }
    if let Some(reply) = status["held"]["text"].as_str() {
        lines.push(format!("held      {reply}"));
    }
    lines.extend(
        status["health"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(part, error)| format!("{part:<9} {}", error.as_str().unwrap_or("ok"))),
    );
    lines.join("\n")
}

fn tonight(tonight: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    let pause = &tonight["last_break"];
    if let Some(left) = pause["left_s"].as_i64().filter(|_| pause["is_over"] == false) {
        let state = if left < 0 { "over time" } else { "left" };
        lines.push(format!("break     {}:{:02} {state}", left.abs() / 60, left.abs() % 60));
    }
    let name = |segment: &Value| format!("{} {}", text(&segment["kind"]), text(&segment["text"]));
    if let Some(segment) = items(&tonight["segments"]).find(|segment| segment["is_current"] == true) {
        lines.push(format!("segment   {}", name(segment).trim_end()));
    }
    if let Some(segment) = items(&tonight["segments"]).find(|segment| segment["due"].is_string()) {
        lines.push(format!("next      {} {}", text(&segment["due"]), name(segment).trim_end()));
    }
    lines.extend(
        items(&tonight["notes"])
            .map(|note| format!("note {:<4} {}", note["id"].to_string(), text(&note["text"]))),
    );
    let counters = tonight["counters"].as_object().into_iter().flatten();
    lines.extend(counters.map(|(name, count)| format!("counter   {name} {count}")));
    lines
}

/// Everyone who came during a break, and every question, of which the host says only the first few.
pub fn of_break(pause: &Value) -> String {
    let newcomers: Vec<&str> = items(&pause["newcomers"]).map(text).collect();
    let came = if newcomers.is_empty() { "nobody new".to_owned() } else { newcomers.join(", ") };
    let asked =
        |question: &Value| format!("\nasked     {}: {}", text(&question["name"]), text(&question["text"]));
    format!("came      {came}{}", items(&pause["questions"]).map(asked).collect::<String>())
}
