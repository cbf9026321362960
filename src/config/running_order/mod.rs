//! Reads `running-order.txt`: one segment on each line, with a time or a length, and what happens in it.

mod timing;

use self::timing::Timing;
use super::{Config, UsageError};
use crate::domain::text::{one_line, pattern, plain_words};
use crate::domain::{Plan, Scene, Segment};
use crate::script::SpeechRules;
use crate::shows::{self, FORMATS};

pub const RUNNING_ORDER: &str = "running-order.txt";
const MAX_BYTES: usize = 64 * 1024;
const MAX_SEGMENTS: usize = 60;
const MAX_TEXT_CHARS: usize = 200;
const AS_A_SUBJECT: &str = "If the host should only talk about it, put \"subject:\" before it";
const FREE_CHAT: [&str; 9] = [
    "chat",
    "free chat",
    "just chatting",
    "open chat",
    "q a",
    "ama",
    "chat libre",
    "discussion libre",
    "questions",
];

impl Config {
    /// Reads the running order, or `edit` in its place, to try that before it is saved.
    pub fn running_order(&self, edit: Option<&str>, scenes: &[Scene]) -> Result<Vec<Segment>, UsageError> {
        let text = edit.map_or_else(|| self.text(RUNNING_ORDER), |text| Ok(text.to_owned()))?;
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let scenes: Vec<&str> = scenes.iter().map(|scene| scene.name.as_str()).collect();
        let blocklist = SpeechRules::new(&self.settings).blocklist;
        let check = |plan: &Plan| match plan {
            Plan::Subject { text } | Plan::Show { topic: text, .. } if blocklist.blocks(text) => {
                Err("it holds a blocked term".to_owned())
            }
            Plan::Show { name, topic } if name == "trivia" => {
                self.pack(topic).map(drop).map_err(|error| format!("{error}. {AS_A_SUBJECT}"))
            }
            Plan::Show { name, topic } => shows::check_topic(name, topic),
            _ => Ok(()),
        };
        read(&text, &scenes, check).map_err(|why| UsageError(format!("{RUNNING_ORDER}, {why}")))
    }
}

fn read(
    text: &str,
    scenes: &[&str],
    check: impl Fn(&Plan) -> Result<(), String>,
) -> Result<Vec<Segment>, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("as a whole: it is larger than {} KiB; shorten it", MAX_BYTES / 1024));
    }
    let mut segments: Vec<Segment> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let at_line = |why: String| format!("line {number}: {why}");
        let Some(segment) = read_line(line, scenes, segments.is_empty()).map_err(at_line)? else { continue };
        check(&segment.plan).map_err(at_line)?;
        let is_first_time = segments.iter().all(|earlier| earlier.start.is_none());
        if is_first_time
            && segment.start.is_some_and(|time| time.since_midnight_s < 3600 && !line.contains("12"))
        {
            let advice =
                "times are by the clock; write a length such as 20 min, or 12:20 am for after midnight";
            return Err(at_line(advice.to_owned()));
        }
        if segments.len() == MAX_SEGMENTS {
            return Err(at_line(format!("a running order has at most {MAX_SEGMENTS} segments")));
        }
        segments.push(segment);
    }
    Ok(segments)
}

/// `None` for a line that holds no segment: an empty one, a comment, or a title.
fn read_line(line: &str, scenes: &[&str], may_be_a_title: bool) -> Result<Option<Segment>, String> {
    let line = one_line(&line.replace("**", ""), 4 * MAX_TEXT_CHARS);
    if line.starts_with('#') || !line.contains(char::is_alphanumeric) {
        return Ok(None);
    }
    let line = pattern!(r"^(?:[-*•–—|]\s*|\d{1,2}[.)]\s+)").replace(&line, "");
    let (Timing { start, minutes }, what) = timing::take(&line)?;
    if what.chars().count() > MAX_TEXT_CHARS {
        return Err(format!("a segment has at most {MAX_TEXT_CHARS} characters; shorten it"));
    }
    if let Some(zone) =
        pattern!(r"^\(?([ECMP][SD]?T|UTC|GMT|BST|CES?T)\b").captures(what).filter(|_| start.is_some())
    {
        return Err(format!(
            "times are by this computer's clock; write that time, and leave out {}",
            &zone[1]
        ));
    }
    let plan = match named_plan(what, scenes)? {
        Some(plan) => plan,
        None if what.is_empty() => return Err("say what happens then, such as: chat".to_owned()),
        None if start.is_some() || minutes.is_some() => Plan::Subject { text: what.to_owned() },
        None if may_be_a_title && is_a_title(what) => return Ok(None),
        None => {
            return Err(format!(
                "give it a length or a time, as in \"15 min {what}\", or start a comment with #"
            ));
        }
    };
    Ok(Some(Segment { start, minutes, plan }))
}

fn is_a_title(text: &str) -> bool {
    text.ends_with(':')
        || pattern!(r"(?i)running order|run of show|run ?down|schedule|agenda|\bplan\b|programme?|conducteur|tonight|ce soir|^(time|when|start|heure)\b|\b(to|mon|tues|wednes|thurs|fri|satur|sun)day\b|(lun|mar|mercre|jeu|vendre|same)di|dimanche")
            .is_match(text)
}

/// The plan of a text that says which kind of segment it is.
fn named_plan(what: &str, scenes: &[&str]) -> Result<Option<Plan>, String> {
    let whole = plain_words(what).join(" ");
    let scene_called = |name: &str| {
        let name = plain_words(name).join(" ");
        let name = name.trim_start_matches("the ");
        let scene = scenes.iter().find(|scene| plain_words(scene).join(" ") == name);
        scene.map(|scene| Plan::Scene { name: (*scene).to_owned() })
    };
    if FREE_CHAT.contains(&whole.as_str()) {
        return Ok(Some(Plan::Chat));
    }
    if let Some(format) =
        FORMATS.iter().find(|format| format.name.replace('-', " ") == whole.trim_start_matches("show "))
    {
        return Ok(Some(show(format.name, "")));
    }
    if ["break", "pause", "brb"].contains(&whole.as_str()) {
        return Err(
            "a break starts when you leave: press Take a break, or run `antenne ctl break`".to_owned()
        );
    }
    let Some(parts) = pattern!(r"^(\w+)(\s*[:=,;|]\s*|\s+[-–—]\s+|\s+|$)(.*)$").captures(what) else {
        return Ok(None);
    };
    let kind = plain_words(&parts[1]).concat();
    let rest = parts.get(3).map_or("", |rest| rest.as_str());
    // "Story of my week" is a subject, and "Story: dragons" is a show.
    let is_set_apart = rest.is_empty() || !parts[2].trim().is_empty();
    let shows = || FORMATS.map(|format| format.name);
    Ok(match kind.as_str() {
        "subject" | "topic" | "sujet" if rest.is_empty() => return Err("say which subject".to_owned()),
        "subject" | "topic" | "sujet" => Some(Plan::Subject { text: rest.to_owned() }),
        "chat" | "talk" if is_set_apart && !rest.is_empty() => Some(Plan::Subject { text: rest.to_owned() }),
        "scene" | "decor" => Some(scene_called(rest).ok_or_else(|| {
            format!("there is no such scene; the scenes are: {}. {AS_A_SUBJECT}", scenes.join(", "))
        })?),
        "show" => {
            let (name, topic) = rest.split_once([' ', ':']).unwrap_or((rest, ""));
            let name = shows().into_iter().find(|known| known.eq_ignore_ascii_case(name));
            if name.is_none() && is_set_apart {
                return Err(format!("there is no such show; the shows are: {}", shows().join(", ")));
            }
            name.map(|name| show(name, topic))
        }
        "trivia" | "quiz" => Some(show("trivia", rest)),
        name if is_set_apart && shows().contains(&name) => Some(show(name, rest)),
        _ => scene_called(what),
    })
}

fn show(name: &str, topic: &str) -> Plan {
    Plan::Show { name: name.to_owned(), topic: topic.trim_matches([' ', ':']).to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Result<String, String> {
        let show = |segment: &Segment| {
            let start = segment.start.map(|time| {
                let minutes = time.since_midnight_s / 60;
                format!("{}:{:02}{}", minutes / 60, minutes % 60, if time.is_either_half { "?" } else { "" })
            });
            let plan = serde_json::to_value(&segment.plan).unwrap();
            let plan = plan.as_object().unwrap().values().map(|value| value.as_str().unwrap().to_owned());
            let parts =
                start.into_iter().chain(segment.minutes.map(|minutes| format!("{minutes}'"))).chain(plan);
            parts.collect::<Vec<_>>().join(" ").trim().to_owned()
        };
        let segments = read(text, &["roof", "night-club"], |_| Ok(()))?;
        Ok(segments.iter().map(show).collect::<Vec<_>>().join("; "))
    }

    #[test]
    fn segments_are_read_as_people_write_them() {
        for (line, expected) in [
            ("20 min chat", "20' chat"),
            ("- 20m | Just Chatting", "20' chat"),
            ("3. Q&A (15 minutes)", "15' chat"),
            ("21:00 trivia: space", "21:00 show trivia space"),
            ("9pm\tQUIZ", "21:00 show trivia"),
            ("at 9:30 P.M. - Scene: Roof", "21:30 scene roof"),
            ("9:30 the Night Club", "9:30? scene night-club"),
            ("21h30, 10 min, sujet : les hiboux", "21:30 10' subject les hiboux"),
            ("20:00-20:45 old films", "20:00 45' subject old films"),
            ("8-9pm old films", "20:00 60' subject old films"),
            ("23:30 – 0:15 chat", "23:30 45' chat"),
            ("1h Story of my week", "60' subject Story of my week"),
            ("1h30 story: dragons", "90' show story dragons"),
            ("1.5 hours;chat", "90' chat"),
            ("1 hour 15 min chat", "75' chat"),
            ("20h chat", "20:00 chat"),
            ("Owls - 10 min", "10' subject Owls"),
            ("Owls at 10pm", "22:00 subject Owls"),
            ("| **21:00** | show: vote tea or coffee |", "21:00 show vote tea or coffee"),
            ("10 min 5 minute meals", "10' subject 5 minute meals"),
            ("10 min 2001: A Space Odyssey", "10' subject 2001: A Space Odyssey"),
            ("21:00 amazing maps", "21:00 subject amazing maps"),
            ("15 min show and tell", "15' subject show and tell"),
            ("~20 min owls", "20' subject owls"),
            ("owls (about 20 min)", "20' subject owls"),
            ("10 min Four in a row", "10' show four-in-a-row"),
            ("10 min subject: quiz the streamer", "10' subject quiz the streamer"),
            ("chronicle", "show chronicle"),
            ("Friday's plan\n=====\n\n# a comment\n10 min chat\n\nroof", "10' chat; scene roof"),
        ] {
            assert_eq!(shown(line).as_deref(), Ok(expected), "{line}");
        }
    }

    #[test]
    fn what_is_unclear_is_refused_with_its_line() {
        for (text, why) in [
            ("10 min chat\nowls", "line 2: give it a length or a time, as in \"15 min owls\""),
            ("Birthday stories\n10 min chat", "line 1: give it a length"),
            ("9pm ET trivia", "leave out ET"),
            ("10 min scene analysis of Dune", "put \"subject:\" before it"),
            ("20 owls", "20 min"),
            ("0:00 intro\n0:20 owls", "times are by the clock"),
            ("25:00 chat", "not a time of day"),
            ("0 min chat", "1 to 600 minutes"),
            ("10 min scene: cellar", "the scenes are: roof, night-club"),
            ("10 min show: karaoke", "the shows are: trivia"),
            ("21:00 Break", "antenne ctl break"),
            ("21:00", "say what happens"),
            (&"5 min chat\n".repeat(61), "line 61: a running order has at most 60"),
        ] {
            assert!(shown(text).is_err_and(|error| error.contains(why)), "{text}: {:?}", shown(text));
        }
    }

    #[test]
    fn any_text_gives_a_message_or_segments_within_the_limits() {
        let pieces = Vec::from_iter(
            "0/1/9/12/30/99999999999/٣/:/./,/h/ min/pm/am/ / /-/–/(/)/|/\n/#/at /scene/show/chat/roof/é/星"
                .split('/'),
        );
        let mut rng = fastrand::Rng::with_seed(17);
        let mut segments = 0;
        for _ in 0..20_000 {
            let text: String = (0..rng.usize(1..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            for segment in read(&text, &["roof"], |_| Ok(())).unwrap_or_default() {
                segments += 1;
                assert!(segment.minutes.is_none_or(|minutes| (1..=600).contains(&minutes)), "{text}");
                assert!(
                    segment.start.is_none_or(|time| (0..86_400).contains(&time.since_midnight_s)),
                    "{text}"
                );
            }
        }
        assert!(segments > 200, "{segments}");
    }
}
