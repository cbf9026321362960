//! Brings somebody else's replay into the hall. The file is untrusted: only its line of data is read, nothing in it is
//! run, and what is kept is checked, limited and written anew.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{portraits, replay, store};
use crate::domain::salon::{Place, Refusal, Salon};
use crate::support::{digest, files};

pub const MAX_REPLAY_BYTES: usize = 32 << 20;
const MAX_TEXT_CHARS: usize = 2000;
const MAX_NAME_CHARS: usize = 80;
const MAX_LINES: usize = 1500;
/// For all of its texts together, without the portraits.
const MAX_KEPT_BYTES: usize = 4 << 20;
/// In percent. No guest of ours is further from their voice's own pitch and pace.
const MAX_SHIFT: i8 = 25;

/// Returns the key that it is stored under. One that is here already is not stored twice.
pub fn import(data_folder: &Path, file: &[u8], is_safe: &dyn Fn(&str) -> bool) -> Result<String> {
    ensure!(
        file.len() <= MAX_REPLAY_BYTES,
        Refusal::with("large", format!("{} MiB", MAX_REPLAY_BYTES >> 20))
    );
    let mut salon = read(&files::decode_text(file))?;
    let own = store::find(data_folder, &store::key(&salon)).ok();
    if own.is_some_and(|own| own.question == salon.question && own.lines.len() >= salon.lines.len()) {
        return Ok(store::key(&salon));
    }
    let pictures =
        Vec::from_iter(salon.guests.iter_mut().map(|guest| std::mem::take(&mut guest.portrait.file)));
    let value = serde_json::to_value(&salon)?;
    let (texts, json) = (texts_in(&value), value.to_string());
    let is_too_long = |text: &&str| text.chars().count() > MAX_TEXT_CHARS;
    ensure!(json.len() <= MAX_KEPT_BYTES && !texts.iter().any(is_too_long), Refusal::new("replay"));
    ensure!(texts.into_iter().all(is_safe), Refusal::new("blocked"));
    for (guest, picture) in salon.guests.iter_mut().zip(pictures) {
        guest.portrait = portraits::take_in(data_folder, &picture, guest)?;
    }
    // A later copy of the same evening, or one with its questions, takes the place of the first.
    let first_line = salon.lines.iter().find(|said| said.speaker.is_some()).map(|said| &said.text);
    let views = Vec::from_iter(salon.guests.iter().take(2).map(|guest| &guest.first_view));
    salon.id = format!("{:016x}", digest(&json!([salon.question, views, first_line]).to_string()));
    store::save(data_folder, &salon)?;
    Ok(store::key(&salon))
}

fn read(page: &str) -> Result<Salon, Refusal> {
    let data = page.lines().find_map(|line| line.trim().strip_prefix(replay::DATA_LINE)?.strip_suffix(';'));
    let read = data.and_then(|data| serde_json::from_str::<(Salon, serde::de::IgnoredAny)>(data).ok());
    let (salon, _) = read.ok_or(Refusal::new("replay"))?;
    if salon.format > Salon::FORMAT {
        return Err(Refusal::new("newer"));
    }
    let is_within_limits = (1..=MAX_LINES).contains(&salon.lines.len())
        && salon.reflections.len() <= salon.lines.len()
        && salon.guests.iter().all(|guest| (1..=MAX_NAME_CHARS).contains(&guest.name.chars().count()));
    let mut salon = replay::shared(&salon, salon.shares_questions);
    if !is_within_limits || !store::is_valid(&salon) {
        return Err(Refusal::new("replay"));
    }
    salon.is_imported = true;
    salon.date = salon.date.parse::<jiff::civil::Date>().map(|date| date.to_string()).unwrap_or_default();
    // A voice's name may be a path or a download, so only the language's own are kept.
    let known = [salon.language.masculine_voices, salon.language.feminine_voices].concat();
    for guest in &mut salon.guests {
        let timbre = &mut guest.timbre;
        timbre.voice.take_if(|voice| !known.contains(&voice.as_str()));
        [timbre.pitch, timbre.pace] =
            [timbre.pitch, timbre.pace].map(|shift| shift.clamp(-MAX_SHIFT, MAX_SHIFT));
        guest.place = Place::Seat;
    }
    Ok(salon)
}

fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts_in).collect(),
        Value::Object(fields) => fields.values().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::salon::{Words, film, sheet};

    fn stored() -> Value {
        serde_json::from_str(include_str!("../../tests/fixtures/salon-format-2.json")).unwrap()
    }

    fn bring_in(folder: &Path, salon: &Value) -> Result<Salon> {
        let page = format!("<script>alert(1)\r\n{}{};\r\n</script>", replay::DATA_LINE, json!([salon, {}]));
        store::find(folder, &import(folder, page.as_bytes(), &|text| !text.contains("turnip"))?)
    }

    #[test]
    fn a_strangers_salon_keeps_its_words_and_nothing_that_could_act_here() {
        let (folder, mut salon) = (tempfile::tempdir().unwrap(), stored());
        salon["id"] = "../../operator-token".into();
        salon["guests"][0]["timbre"] = json!({ "voice": "/etc/voice.onnx", "pitch": -100, "pace": 0 });
        salon["guests"][0]["portrait"]["file"] =
            "data:image/svg+xml;base64,PHN2ZyBvbmxvYWQ9ImEoKSIvPg==".into();
        salon["guests"][1]["portrait"]["file"] = "https://example.org/tracker.png".into();
        let kept = bring_in(folder.path(), &salon).unwrap();
        assert_eq!((&kept.guests[0].timbre.voice, kept.guests[0].timbre.pitch), (&None, -MAX_SHIFT));
        assert_eq!(kept.lines[0].text, salon["lines"][0]["text"]);
        for guest in &kept.guests {
            let (_, picture) = portraits::read(folder.path(), &guest.portrait.file).unwrap();
            assert!(guest.memories.is_empty() && !String::from_utf8(picture).unwrap().contains("onload"));
        }
        assert!(kept.lines.iter().all(|said| said.speaker.is_some() || said.text.is_empty()));
        salon["shares_questions"] = true.into();
        assert_eq!(bring_in(folder.path(), &salon).unwrap().id, kept.id);
        assert_eq!((store::all(folder.path()).len(), store::latest(folder.path()).len()), (1, 0));
    }

    #[test]
    fn what_is_past_a_limit_or_blocked_is_refused() {
        for (field, value, refusal) in [
            ("/question", json!("a".repeat(2001)), "replay "),
            ("/lines/0/speaker", json!(7), "replay "),
            ("/lines/0/citations", json!([99]), "replay "),
            ("/lines/0/valences", json!([[0, 0, 0, 0, 0, 0, 0]]), "replay "),
            ("/guests/1/view", json!("A turnip."), "blocked "),
            ("/format", json!(3), "newer "),
        ] {
            let (folder, mut salon) = (tempfile::tempdir().unwrap(), stored());
            *salon.pointer_mut(field).unwrap() = value;
            assert_eq!(bring_in(folder.path(), &salon).unwrap_err().to_string(), refusal, "{field}");
            assert!(store::all(folder.path()).is_empty());
        }
    }

    #[test]
    fn whatever_numbers_a_file_holds_its_film_and_sheet_can_be_made() {
        let (text, mut random, mut taken) = (stored().to_string(), fastrand::Rng::with_seed(3), 0);
        let numbers = Vec::from_iter(crate::domain::text::pattern!(r"[:,\[][0-9]+[,\]}]").find_iter(&text));
        for _ in 0..300 {
            let (mut text, at) = (text.clone(), numbers[random.usize(..numbers.len())].range());
            text.replace_range(
                at.start + 1..at.end - 1,
                ["0", "2", "4", "9", "4000000000", "null", "1e39"][random.usize(..7)],
            );
            if let Ok(salon) = read(&format!("{}[{text},0];", replay::DATA_LINE)) {
                let words = Words(serde_json::Map::new());
                film::plan::cut(&salon, &words, |_| Ok(vec![0.0; 480])).unwrap();
                sheet::page(&salon, &words).unwrap();
                taken += 1;
            }
        }
        assert!((30..290).contains(&taken), "{taken}");
    }
}
