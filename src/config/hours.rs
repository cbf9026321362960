//! The hours of `[schedule]`, as people write them.

use jiff::civil::{Date, Time, Weekday};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::ScheduleSettings;
use crate::domain::ClockReading;

const DAYS: [[&str; 2]; 7] = [
    ["monday", "lundi"],
    ["tuesday", "mardi"],
    ["wednesday", "mercredi"],
    ["thursday", "jeudi"],
    ["friday", "vendredi"],
    ["saturday", "samedi"],
    ["sunday", "dimanche"],
];

/// `20:30`, `20h30`, `8:30 pm` or `8pm`.
pub fn time_of_day(written: &str) -> Option<Time> {
    let text = written.to_lowercase().replace([' ', '.'], "");
    let clock = text.trim_end_matches(['a', 'p', 'm']);
    let parts: Vec<i8> =
        clock.trim_end_matches('h').split([':', 'h']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let hour = match (&text[clock.len()..], parts[0]) {
        ("", 24) | ("am", 12) => 0,
        ("", hour) | ("am", hour @ 1..12) | ("pm", hour @ 12) => hour,
        ("pm", hour @ 1..12) => hour + 12,
        _ => return None,
    };
    if parts.len() > 3 {
        return None;
    }
    Time::new(hour, *parts.get(1).unwrap_or(&0), *parts.get(2).unwrap_or(&0), 0).ok()
}

pub fn weekday(written: &str) -> Option<Weekday> {
    let written = written.to_lowercase();
    let day = DAYS
        .iter()
        .position(|names| written.len() >= 3 && names.iter().any(|name| name.starts_with(&written)))?;
    Weekday::from_monday_zero_offset(day as i8).ok()
}

/// The streamer's time zone, which may not be this machine's.
fn zone(schedule: &ScheduleSettings) -> TimeZone {
    schedule.timezone.as_deref().and_then(|name| TimeZone::get(name).ok()).unwrap_or_else(TimeZone::system)
}

pub fn clock_reading(schedule: &ScheduleSettings, now: Timestamp) -> ClockReading {
    let local = zone(schedule).to_datetime(now);
    ClockReading {
        unix: now.as_second(),
        since_midnight_s: local.time().duration_since(Time::midnight()).as_secs(),
        weekday: local.weekday().to_monday_zero_offset() as u8,
        date: local.date().to_string(),
    }
}

/// If `now` is within the scheduled hours, the date on which those hours began. They may run past midnight.
pub fn evening_at(schedule: &ScheduleSettings, now: Timestamp) -> Option<Date> {
    let start = time_of_day(schedule.start.as_ref()?)?;
    let end = time_of_day(schedule.end.as_ref()?)?;
    let zone = zone(schedule);
    let today = zone.to_datetime(now).date();
    let holds_now = |day: &Date| {
        let last_day = day.saturating_add(i32::from(end <= start).days());
        let from = zone.to_timestamp(day.to_datetime(start)).ok();
        let to = zone.to_timestamp(last_day.to_datetime(end)).ok();
        let is_listed = schedule.days.iter().any(|name| weekday(name) == Some(day.weekday()));
        (schedule.days.is_empty() || is_listed)
            && from.zip(to).is_some_and(|(from, to)| (from..to).contains(&now))
    };
    [today, today.yesterday().ok()?].into_iter().find(holds_now)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        let read = |text| time_of_day(text).map(|time| (time.hour(), time.minute()));
        assert_eq!(["20:30", "20h30", "8:30 P.M.", "20:30:00"].map(read), [Some((20, 30)); 4]);
        assert_eq!(["24:00", "12am", "0h"].map(read), [Some((0, 0)); 3]);
        assert_eq!(["", "25:00", "13pm", "soon", "20:61"].map(read), [None; 5]);
    }

    #[test]
    fn an_evening_runs_past_midnight_and_through_a_change_of_clocks() {
        let hours = ScheduleSettings {
            start: Some("22:00".into()),
            end: Some("4:00".into()),
            days: vec!["Sat".into()],
            timezone: Some("Europe/Paris".into()),
            title: None,
        };
        let holds = |utc: &str| evening_at(&hours, format!("2026-10-{utc}:00Z").parse().unwrap()).is_some();
        assert_eq!(
            ["24T19:59", "24T20:00", "25T02:59", "25T03:00", "25T22:00"].map(holds),
            [false, true, true, false, false]
        );
    }
}
