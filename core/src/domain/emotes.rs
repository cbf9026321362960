//! Tells emotes and laughter from words.

use super::text::is_function_word;
use super::words::list;

pub fn looks_like_reaction(token: &str) -> bool {
    let word: String = token.chars().filter(|c| c.is_alphanumeric()).collect();
    let lower = word.to_lowercase();
    let humped =
        word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    // "KKona" and "PJSalt", but not "TVs" or "PCs".
    let doubly_capital = word.len() > 4
        && word.chars().take(2).all(|c| c.is_ascii_uppercase())
        && word.chars().rev().take(3).all(|c| c.is_ascii_lowercase());
    let laughter = lower.len() > 3 && lower.chars().all(|c| c == 'h' || c == 'a');
    word.is_empty()
        || humped
        || doubly_capital
        || laughter
        || list("reactions").has(&lower)
        || lower.starts_with("omegalul")
}

/// Removes emotes and cheers from `text`. "YouTube" looks like an emote too, so a word that the sentence needs is kept:
/// "on YouTube", "iPhone or Android".
pub fn without_reactions(text: &str) -> String {
    let is_cheer = |token: &str| {
        token.to_lowercase().strip_prefix("cheer").is_some_and(|bits| bits.parse::<u32>().is_ok())
    };
    let tokens: Vec<&str> = text.split(' ').collect();
    let is_needed = |at: usize| {
        let before = at.checked_sub(1).map(|before| tokens[before].to_lowercase()).unwrap_or_default();
        let after = tokens.get(at + 1).copied().unwrap_or_default();
        is_function_word(&before)
            || list("reactions.not_after").has(&before)
            || list("reactions.not_before").has(after)
            || tokens[at].ends_with('?')
    };
    let is_noise = |at: usize| {
        let token = tokens[at];
        is_cheer(token)
            || (looks_like_reaction(token) && token.contains(char::is_alphanumeric) && !is_needed(at))
    };
    let kept: Vec<&str> = (0..tokens.len()).filter(|at| !is_noise(*at)).map(|at| tokens[at]).collect();
    kept.join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn emotes_go_and_names_that_look_like_them_stay() {
        let plain = super::without_reactions;
        assert_eq!(plain("Cheer70 PepeLaugh great show KEKW"), "great show");
        assert_eq!(plain("two TVs and a dog KKona"), "two TVs and a dog");
        assert_eq!(plain("iPhone or Android"), "iPhone or Android");
        assert_eq!(plain("is it on YouTube or TikTok? LUL"), "is it on YouTube or TikTok?");
    }
}
