//! Tells emotes and laughter from words.

use super::text::is_function_word;

/// Laughter, and the emotes of BTTV, FFZ and 7TV that do not give themselves away by a capital in the middle.
const REACTIONS: &str = "lol lmao lmfao rofl lul lulw omegalul kek kekw xd mdr ptdr kappa pog poggers pogu pogey clap \
    ez gg f w l d o7 xdd sadge pepega monkas ayaya hypers 4head 5head 3head aware classic wtf omg";

pub fn looks_like_reaction(token: &str) -> bool {
    let word: String = token.chars().filter(|c| c.is_alphanumeric()).collect();
    let lower = word.to_lowercase();
    let humped =
        word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    let laughter = lower.len() > 3 && lower.chars().all(|c| c == 'h' || c == 'a');
    word.is_empty()
        || humped
        || laughter
        || REACTIONS.split_ascii_whitespace().any(|known| known == lower)
        || lower.starts_with("omegalul")
}

/// `text` less its emotes and cheers, unless they are all there is. "YouTube" looks like an emote too, so what follows
/// a word such as "on" or "like" is kept.
pub fn without_reactions(text: &str) -> String {
    let is_cheer = |token: &str| {
        token.to_lowercase().strip_prefix("cheer").is_some_and(|bits| bits.parse::<u32>().is_ok())
    };
    let leads_to_a_noun = |token: &str| {
        let word = token.to_lowercase();
        is_function_word(&word) || ["like", "play", "use", "watch"].contains(&word.as_str())
    };
    let mut kept: Vec<&str> = Vec::new();
    for token in text.split(' ') {
        let is_noise =
            is_cheer(token) || (looks_like_reaction(token) && token.contains(char::is_alphanumeric));
        if !is_noise || token.ends_with('?') || kept.last().is_some_and(|last| leads_to_a_noun(last)) {
            kept.push(token);
        }
    }
    if kept.is_empty() { text.to_owned() } else { kept.join(" ") }
}

#[cfg(test)]
mod tests {
    #[test]
    fn emotes_go_and_names_that_look_like_them_stay() {
        let plain = super::without_reactions;
        assert_eq!(plain("Cheer70 PepeLaugh great show KEKW"), "great show");
        assert_eq!(plain("is it on YouTube or TikTok? LUL"), "is it on YouTube or TikTok?");
    }
}
