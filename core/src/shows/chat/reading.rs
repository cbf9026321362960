//! Classifies a chat message: a question, a mention, a reaction, or nothing meant for the host.

use super::inbox::Entry;
use crate::domain::emotes::looks_like_reaction;
use crate::domain::text::{is_function_word, opens_a_question, plain_words};
use crate::domain::words::list;
use crate::domain::{ChatMessage, Moment, Role};
use crate::script::{Mentions, has_link, hint_for, is_common};
use crate::shows::View;

const MIN_QUESTION_WORDS: usize = 3;

impl Entry {
    /// Returns `None` for bots, commands, and people whom the operator ignores.
    pub fn read(now: Moment, serial: u64, message: ChatMessage, view: &View) -> Option<Self> {
        let (host, rules) = (&view.speech_rules.host, view.chat);
        let login = &message.viewer.login;
        if message.is_from_a_bot()
            || message.command().is_some()
            || message.text.is_empty()
            || rules.ignored.contains(login)
        {
            return None;
        }
        let tokens: Vec<&str> = message.text.split(' ').collect();
        let squeezed = squeeze(&tokens);
        let is_reaction =
            |token: &str| message.emotes.iter().any(|emote| emote == token) || looks_like_reaction(token);
        let spoken: Vec<&str> =
            squeezed.iter().copied().filter(|token| !token.starts_with('@') && !is_reaction(token)).collect();
        let words = plain_words(&spoken.join(" "));

        let names = [
            plain_words(host).concat(),
            rules.channel.as_deref().map(plain_words).unwrap_or_default().concat(),
        ];
        let names_host = |token: &str| {
            !token.is_empty()
                && names.iter().any(|name| !name.is_empty() && *name == plain_words(token).concat())
        };
        let mentions_host = squeezed.iter().any(|token| token.split('\'').next().is_some_and(names_host));
        let shouted = !spoken.iter().any(|token| token.contains(char::is_lowercase));
        let has_question_mark = message.text.contains(['?', '？']) && !words.is_empty();
        // Chinese and Japanese have no spaces, so two characters count as a word.
        let word_count = words
            .len()
            .max(spoken.concat().chars().filter(|&c| c > '\u{2E80}' && c.is_alphabetic()).count() / 2);
        let asks = has_question_mark || (opens_a_question(&words) && !shouted);
        let is_touchy =
            words.iter().any(|word| list("touchy").has(word.trim_end_matches('s')) || word.contains("fuck"));
        let to_someone_else =
            !mentions_host && squeezed.iter().any(|token| token.len() > 1 && token.starts_with('@'));
        // A small model answers whatever it is shown, so it is spared what staff say to others.
        let is_for_the_host =
            mentions_host || (!to_someone_else && (asks || message.own_role() == Role::Broadcaster));
        Some(Self {
            is_protected: message.own_role() >= Role::Moderator
                && (word_count > 0 || mentions_host)
                && (is_for_the_host || !view.small_model),
            is_touchy,
            arrived: now.earlier_by(message.age),
            serial,
            text: squeezed.join(" "),
            gist: gist(&words, &squeezed),
            words: word_count,
            clarity: clarity(&words, squeezed.len() - spoken.len(), shouted, is_touchy),
            stands_alone: !shouted && stands_alone(&words) && !opens_with_a_name(&squeezed),
            asks,
            mentions_host,
            to_someone_else,
            spammy: squeezed.len() * 2 < tokens.len()
                || (shouted && words.len() > 2)
                || message.text.contains("://"),
            passed_over: false,
            message,
        })
    }

    /// Whether it is a real question, with nothing in it that a guard would have to look at.
    pub fn is_a_plain_question(&self, view: &View) -> bool {
        let text = &self.message.text;
        self.asks
            && self.words >= MIN_QUESTION_WORDS
            && !(self.to_someone_else || self.spammy || self.is_touchy || self.message.foreign)
            && !view.speech_rules.blocklist.blocks(text)
            && hint_for(text).is_none()
            && !has_link(text)
            && !Mentions::in_text(text).is_sensitive()
    }
}

fn clarity(words: &[String], reactions: usize, shouted: bool, is_touchy: bool) -> i64 {
    let joining = words.iter().filter(|word| is_function_word(word)).count().min(4) as i64;
    let known = words.iter().filter(|word| is_common(word) || is_function_word(word)).count();
    let known_share = (40 * known / words.len().max(1)) as i64;
    // The host cannot see whom or what such a line points at.
    let points_elsewhere = words.iter().take(4).any(|word| list("chat.opening_persons").has(word))
        || words.windows(2).any(|pair| list("chat.points_elsewhere").has(&pair.join("_")));
    let faults = [
        (shouted, 10),
        (words.len() < 4, 15),
        (words.len() > 25, 30),
        (points_elsewhere, 50),
        (is_touchy, 60),
    ];
    let penalty: i64 = faults.iter().filter(|(has_it, _)| *has_it).map(|(_, points)| points).sum();
    6 * joining + known_share - 8 * reactions.min(4) as i64 - penalty
}

/// Whether a line names its own subject, so that it makes sense without the screen or the messages before it.
fn stands_alone(words: &[String]) -> bool {
    let [first, second, _, .., last] = words else { return false };
    let names_a_subject = words.iter().any(|word| !is_function_word(word) && !list("chat.vague").has(word));
    names_a_subject
        && ![first, second, last].into_iter().any(|word| list("chat.pointers").has(word))
        && !words.iter().any(|word| list("chat.third_persons").has(word))
}

/// Whether a line seems to speak to another chatter, without the @: "Tilda, well played".
fn opens_with_a_name(tokens: &[&str]) -> bool {
    let Some(opening) = tokens.first().and_then(|token| token.strip_suffix([',', ':'])) else { return false };
    plain_words(opening).iter().any(|word| !is_common(word) && !is_function_word(word))
}

/// Removes repetitions: "go left go left go left" becomes "go left", even if Twitch's limit cut the last copy short.
fn squeeze<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let repeats = |period: &usize| {
        let body = &tokens[..tokens.len() - usize::from(tokens.len() > 2 * period)];
        body.iter().zip(&body[*period..]).all(|(a, b)| a == b)
            && tokens[(tokens.len() - 1) % period].starts_with(tokens[tokens.len() - 1])
    };
    let once = &tokens[..(1..=tokens.len() / 2).find(repeats).unwrap_or(tokens.len())];
    // A word may come twice for a reason, as in "Bora Bora".
    let runs = once.chunk_by(|a, b| a == b);
    runs.flat_map(|run| if run.len() > 2 || looks_like_reaction(run[0]) { &run[..1] } else { run })
        .copied()
        .collect()
}

/// The words without their stretched letters; for a pure reaction, its first emote.
fn gist(words: &[String], tokens: &[&str]) -> String {
    let text = if words.is_empty() {
        tokens.first().map(|token| token.to_lowercase()).unwrap_or_default()
    } else {
        words.join(" ")
    };
    let mut letters: Vec<char> = text.chars().collect();
    letters.dedup_by(|a, b| a == b && !a.is_numeric());
    letters.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_loses_its_own_repetitions() {
        let squeezed = |text: &str| squeeze(&text.split(' ').collect::<Vec<_>>()).join(" ");
        assert_eq!(squeezed("go left go left go le"), "go left");
        assert_eq!(squeezed("no no no way"), "no way");
        assert_eq!(squeezed("is Bora Bora nice LUL LUL"), "is Bora Bora nice LUL");
        assert_eq!(squeezed("to be or not to be"), "to be or not to be");
    }
}
