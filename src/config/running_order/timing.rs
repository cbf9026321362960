//! Takes a segment's time and length off its line, whether they stand first or last.

use jiff::civil::Time;

use crate::config::hours::time_of_day;
use crate::domain::TimeOfDay;
use crate::domain::text::pattern;

const MAX_MINUTES: f64 = 600.0;
const DAY_S: i64 = 86_400;
const SEPARATORS: [char; 9] = [' ', ':', ',', ';', '|', '-', '–', '—', '"'];

/// In French, `20h` is a time of day and `2h` a length, so only up to four hours may be written that way.
const LENGTH: &str = r"(?:~ ?|about |environ )?(?:(?:(?<short>[0-4](?:[.,][0-9])?) ?h|(?<hours>[0-9]+(?:[.,][0-9]+)?) ?(?:hours?|hrs?|heures?))(?: ?(?<more>[0-9]{1,2}) ?(?:minutes?|mins?|mn|m)|(?<bare>[0-9]{2}))?|(?<minutes>[0-9]+(?:[.,][0-9]+)?) ?(?:minutes?|mins?|mn|m))\b";
const TIME: &str = r"[0-9]{1,2}(?:(?:[:.h][0-9]{2})?(?::00)? ?[ap]\.?m\b\.?|[:.h][0-9]{2}(?::00)?\b|h\b)";

fn range() -> String {
    format!(r"(?:(?<from>{TIME}|[0-9]{{1,2}}) ?(?:-|–|—|to) ?)?(?<time>{TIME})")
}

#[derive(Default)]
pub struct Timing {
    pub start: Option<TimeOfDay>,
    pub minutes: Option<u32>,
}

/// Returns the timing, and what is left of the line.
pub fn take(line: &str) -> Result<(Timing, &str), String> {
    let at_the_start = (
        pattern!(format!(r"(?i)^[(\[]?{LENGTH}[)\]]?")),
        pattern!(format!(r"(?i)^(?:at |à |@ ?|[(\[])?{}[)\]]?", range())),
    );
    let at_the_end = (
        pattern!(format!(r"(?i)(?: for | pendant |[(\[,;|: ]){LENGTH}[)\].]?$")),
        pattern!(format!(r"(?i)(?: at | à |@ ?|[(\[]|[,;|] ?| [-–—] ){}[)\]]?$", range())),
    );
    let mut timing = Timing::default();
    let mut rest = line.trim_matches(SEPARATORS);
    for (length, time) in [at_the_start, at_the_end] {
        // The two may stand in either order.
        for _ in 0..2 {
            let as_length = length.captures(rest);
            let as_time = time.captures(rest).filter(|_| timing.start.is_none() && as_length.is_none());
            let found = if let Some(found) = as_length.filter(|_| timing.minutes.is_none()) {
                timing.minutes = Some(within_limits(minutes_in(&found))?);
                found.get_match()
            } else if let Some(found) = as_time {
                timing.take_times(found.name("from").map(|from| from.as_str()), &found["time"])?;
                found.get_match()
            } else {
                break;
            };
            rest = if found.start() == 0 { &rest[found.end()..] } else { &rest[..found.start()] };
            rest = rest.trim_matches(SEPARATORS);
        }
    }
    if timing.start.is_none()
        && timing.minutes.is_none()
        && let Some(number) = pattern!(r"^[0-9]{1,3}\b").find(rest).map(|number| number.as_str())
    {
        return Err(format!(
            "{number} could be a length or a time; write {number} min, or a time such as 21:00"
        ));
    }
    Ok((timing, rest))
}

impl Timing {
    /// With `from`, the two make a range, which also gives the length.
    fn take_times(&mut self, from: Option<&str>, time: &str) -> Result<(), String> {
        let end = read_time(time)?;
        let Some(mut start) = from.map(read_time).transpose()? else {
            self.start = Some(end);
            return Ok(());
        };
        let period = if start.is_either_half || end.is_either_half { DAY_S / 2 } else { DAY_S };
        let seconds = (end.since_midnight_s - start.since_midnight_s).rem_euclid(period);
        if start.is_either_half {
            start = TimeOfDay { since_midnight_s: (end.since_midnight_s - seconds).rem_euclid(DAY_S), ..end };
        }
        self.start = Some(start);
        self.minutes = Some(within_limits(seconds as f64 / 60.0)?);
        Ok(())
    }
}

fn read_time(written: &str) -> Result<TimeOfDay, String> {
    let time = time_of_day(&pattern!(r"\.([0-9])").replace(written, ":$1"))
        .ok_or_else(|| format!("{written} is not a time of day; write one such as 21:00 or 9 pm"))?;
    let is_bare = !written.contains(char::is_alphabetic) && !written.starts_with('0');
    Ok(TimeOfDay {
        since_midnight_s: time.duration_since(Time::midnight()).as_secs(),
        is_either_half: is_bare && (1..=12).contains(&time.hour()),
    })
}

fn minutes_in(length: &regex::Captures) -> f64 {
    let number =
        |name| length.name(name).and_then(|part| part.as_str().replace(',', ".").parse::<f64>().ok());
    let sum = |names: &[&'static str]| names.iter().copied().filter_map(number).sum::<f64>();
    60.0 * sum(&["short", "hours"]) + sum(&["more", "bare", "minutes"])
}

fn within_limits(minutes: f64) -> Result<u32, String> {
    if (1.0..=MAX_MINUTES).contains(&minutes) {
        Ok(minutes.round() as u32)
    } else {
        Err(format!("a segment lasts 1 to {MAX_MINUTES} minutes"))
    }
}
