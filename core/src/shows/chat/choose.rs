//! Picks, from hundreds of chat messages, the few candidates that the model is shown.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::inbox::Entry;
use crate::domain::text::plain_words;
use crate::domain::{Candidate, CandidateKind, Moment, Role, ViewerId, Wave};
use crate::script::{Blocklist, is_bait};

/// How many people must say the same thing to become one group. Two who say "hi" each deserve a hello.
const MIN_GROUP_PEOPLE: usize = 3;
const MAX_GROUPS: usize = 2;
/// A viewer who was answered this many times in a row waits while there is someone else to answer.
const MAX_ANSWERS_IN_A_ROW: usize = 2;
/// A message that scores less than this is shown only if there is nothing better.
const WORTH_READING: i64 = 10;
/// When chat is busy, a small model is shown only a message that reaches this score.
const WORTH_ANSWERING: i64 = 60;
/// What a question gains when much of the room is asking the same.
const ASKED_BY_MANY: i64 = 50;

/// `entries` are in order of arrival, and so are the candidates returned. `answered` lists the viewers whom each
/// recent speech answered, newest first.
pub fn choose(
    entries: &[&Entry],
    answered: &VecDeque<Vec<ViewerId>>,
    blocklist: &Blocklist,
    max_candidates: usize,
    now: Moment,
) -> Vec<Candidate> {
    let mut alike: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    let (protected, entries): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| entry.is_protected);
    let first = protected.into_iter().map(|entry| (entry.serial, message_candidate(&[entry])));
    let first: Vec<_> =
        first.filter(|(_, one)| !blocklist.blocks(&one.text)).take(max_candidates.div_ceil(2)).collect();
    let max_candidates = max_candidates - first.len();
    for entry in entries {
        alike.entry(&entry.gist).or_default().push(entry);
    }
    let (mut groups, rest): (Vec<_>, Vec<_>) =
        alike.into_values().partition(|group| people(group) >= MIN_GROUP_PEOPLE);
    // A group that uses words says more about the chat than a group of emotes, so it counts four times as much.
    groups.sort_by_key(|group| std::cmp::Reverse(people(group) * if group[0].words > 0 { 4 } else { 1 }));
    let mut singles: Vec<Vec<&Entry>> = rest.into_iter().flat_map(by_viewer).collect();

    let reactions: Vec<&Entry> = singles.iter().flatten().copied().filter(|entry| is_noise(entry)).collect();
    // Emote-only messages that differ from each other still make one group: an emote wall.
    let emote_wall = (people(&reactions) >= MIN_GROUP_PEOPLE).then_some(reactions);
    if emote_wall.is_some() {
        singles.retain(|copies| !is_noise(copies[0]));
    }
    let has_had_enough = |viewer: &ViewerId| {
        answered.iter().take_while(|speech| speech.contains(viewer)).count() >= MAX_ANSWERS_IN_A_ROW
    };
    let someone_else_waits =
        singles.iter().any(|copies| !has_had_enough(author(copies)) && !is_noise(copies[0]));
    singles.retain(|copies| !(someone_else_waits && has_had_enough(author(copies))));
    singles
        .sort_by_cached_key(|copies| std::cmp::Reverse((worth(copies[0], answered, now), copies[0].serial)));

    let safe = |candidate: &Candidate| !blocklist.blocks(&candidate.text);
    let room_for_groups = MAX_GROUPS.min(max_candidates.saturating_sub(usize::from(!singles.is_empty())));
    let groups = groups
        .iter()
        .map(|group| (group, commonest_text(group)))
        .chain(emote_wall.iter().map(|group| (group, sample_emotes(group))));
    let mut chosen: Vec<(u64, Candidate)> = groups
        .map(|(group, text)| {
            (group[0].serial, candidate(group, CandidateKind::Group { people: people(group) }, text))
        })
        .filter(|(_, candidate)| safe(candidate))
        .take(room_for_groups)
        .collect();

    let crowded = singles.len() + chosen.len() > max_candidates;
    let alone = singles.iter().all(|copies| author(copies) == author(&singles[0]));
    let per_viewer = if crowded && !alone { 1 } else { 3 };
    for copies in &singles {
        let entry = copies[0];
        let own = chosen
            .iter()
            .filter(|(_, candidate)| candidate.authors().contains(&entry.message.viewer))
            .count();
        let filler = crowded && chosen.len() > MAX_GROUPS && worth(entry, answered, now) < WORTH_READING;
        if chosen.len() >= max_candidates || filler {
            break;
        }
        let candidate = message_candidate(copies);
        if own < per_viewer && safe(&candidate) {
            chosen.push((entry.serial, candidate));
        }
    }
    chosen.extend(first);
    chosen.sort_by_key(|(serial, _)| *serial);
    chosen.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Picks a single candidate, for a model too small to choose. Such a model cannot stay silent either, so a message
/// that is not worth an answer is never shown to it.
pub fn choose_one(
    entries: &[&Entry],
    answered: &VecDeque<Vec<ViewerId>>,
    blocklist: &Blocklist,
    is_busy: bool,
    waves: &[Wave],
    now: Moment,
) -> Option<Candidate> {
    if let Some(entry) = entries.iter().find(|entry| entry.is_protected && !blocklist.blocks(&entry.text)) {
        return Some(message_candidate(&[entry]));
    }
    let is_asked_by_many = |entry: &Entry| {
        entry.asks
            && waves.iter().any(|wave| wave.is_question && plain_words(&entry.text).contains(&wave.word))
    };
    let mut copies: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    for &entry in entries.iter().filter(|entry| !is_noise(entry) && !entry.to_someone_else) {
        copies.entry(&entry.gist).or_default().push(entry);
    }
    let score = |group: &Vec<&Entry>| {
        worth(group[0], answered, now)
            + group[0].clarity
            + ASKED_BY_MANY * i64::from(is_asked_by_many(group[0]))
    };
    let mut groups: Vec<Vec<&Entry>> = copies.into_values().collect();
    // A busy chat will soon bring something better, so be strict.
    let is_answerable = |entry: &Entry| entry.stands_alone || entry.mentions_host || is_asked_by_many(entry);
    groups.retain(|group| !is_busy || (is_answerable(group[0]) && score(group) >= WORTH_ANSWERING));
    // Of two equals, the one who has waited longer goes first.
    groups.sort_by_cached_key(|group| (-score(group), group[0].serial));
    let mut candidates = groups.into_iter().flat_map(|group| match people(&group) {
        people @ MIN_GROUP_PEOPLE.. => {
            vec![candidate(&group, CandidateKind::Group { people }, commonest_text(&group))]
        }
        _ => by_viewer(group).iter().map(|copies| message_candidate(copies)).collect(),
    });
    candidates.find(|candidate| !blocklist.blocks(&candidate.text))
}

fn message_candidate(copies: &[&Entry]) -> Candidate {
    let Entry { message, text, .. } = copies[0];
    let kind = CandidateKind::Message {
        viewer: message.viewer.clone(),
        first: message.first,
        foreign: message.foreign,
    };
    candidate(copies, kind, text.clone())
}

/// How much a message deserves an answer. Higher is better.
fn worth(entry: &Entry, answered: &VecDeque<Vec<ViewerId>>, now: Moment) -> i64 {
    let when = |condition: bool, points: i64| if condition { points } else { 0 };
    let substance = match entry.words {
        0 => -20,
        words @ 1..=10 => 3 * words as i64,
        11..=35 => 30,
        // Walls of text are nearly always pasted.
        _ => 0,
    };
    let last_answered = answered.iter().position(|speech| speech.contains(&entry.message.viewer.id));
    substance
        + when(entry.asks, if entry.words > 2 { 40 } else { 10 })
        + when(entry.mentions_host, 30)
        + when(entry.message.first, 35)
        - when(entry.to_someone_else, 45)
        - when(entry.spammy, 25)
        - when(is_bait(&entry.text), 60)
        - when(entry.message.foreign, 10)
        - last_answered.map_or(0, |speeches_ago| 40 - 2 * speeches_ago as i64)
        - now.since(entry.arrived).as_secs() as i64 / 4
}

fn is_noise(entry: &Entry) -> bool {
    entry.words == 0 && !entry.mentions_host && !entry.message.first
}

fn author<'a>(copies: &[&'a Entry]) -> &'a ViewerId {
    &copies[0].message.viewer.id
}

fn people(group: &[&Entry]) -> usize {
    group.iter().map(|entry| &entry.message.viewer.id).collect::<BTreeSet<_>>().len()
}

fn by_viewer(group: Vec<&Entry>) -> Vec<Vec<&Entry>> {
    let mut copies: BTreeMap<&ViewerId, Vec<&Entry>> = BTreeMap::new();
    for entry in group {
        copies.entry(&entry.message.viewer.id).or_default().push(entry);
    }
    copies.into_values().collect()
}

fn commonest_text(group: &[&Entry]) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for entry in group {
        *counts.entry(&entry.text).or_default() += 1;
    }
    let best = counts.into_iter().max_by_key(|&(text, count)| (count, std::cmp::Reverse(text.len())));
    best.map(|(text, _)| text.to_owned()).unwrap_or_default()
}

/// A few of the different emotes in an emote wall.
fn sample_emotes(group: &[&Entry]) -> String {
    let emotes: BTreeSet<&str> = group.iter().filter_map(|entry| entry.text.split(' ').next()).collect();
    emotes.into_iter().take(4).collect::<Vec<_>>().join(" ")
}

fn candidate(group: &[&Entry], kind: CandidateKind, text: String) -> Candidate {
    let as_written = group.iter().find(|entry| entry.text == text).map(|entry| &entry.message.text);
    let is_one_viewers = matches!(kind, CandidateKind::Message { .. });
    Candidate {
        role: if is_one_viewers { group[0].message.own_role() } else { Role::Viewer },
        kind,
        written: as_written.unwrap_or(&text).clone(),
        text,
        arrived: group.iter().map(|entry| entry.arrived).max().unwrap_or_default(),
        sources: group
            .iter()
            .map(|entry| (entry.message.id.clone(), entry.message.viewer.id.clone()))
            .collect(),
        deleted: false,
        hint: None,
    }
}
