//! Text to the espeak-ng phonemes that Piper and Kokoro voices take.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use espeak_ng::translate::Translator;
use unicode_normalization::UnicodeNormalization;

use crate::config::UsageError;

/// The version of the `espeak-ng` crate. It is in the name of the folder that holds that crate's data.
const DATA_VERSION: &str = "0.2";

/// Words that the Rust port reads differently from espeak-ng itself, spelt so that it reads them right.
const RESPELLINGS: [(&str, &str); 9] = [
    ("opened", "opend"),
    ("timeout", "time out"),
    ("timestamp", "time stamp"),
    ("recipes", "ressipees"),
    ("delays", "dilays"),
    ("unused", "un used"),
    ("moyen", "moi-yin"),
    ("moyens", "moi-yins"),
    ("delà", "de là"),
];

pub struct Phonemiser {
    translator: Translator,
}

impl Phonemiser {
    /// The dictionaries are compiled in, but the library reads them from files, so they are unpacked under `assets`.
    pub fn new(espeak_voice: &str, assets: &Path) -> Result<Self> {
        let dictionaries = dictionaries_for(espeak_voice)?;
        let data = assets.join(format!("espeak-ng-{DATA_VERSION}-only-{}", dictionaries.join("-")));
        if !data.is_dir() {
            unpack(assets, &data, &dictionaries).with_context(|| {
                format!("cannot write to {}; set HF_HOME to a writable folder", assets.display())
            })?;
        }
        Ok(Self { translator: Translator::new(espeak_voice, Some(&data))? })
    }

    /// Each clause keeps its closing mark, which gives the voice its tune.
    pub fn phonemes(&self, text: &str) -> Result<String> {
        let mut phonemes = String::new();
        for clause in clauses(text) {
            let mark = clause.chars().last().filter(|mark| ",;:.!?".contains(*mark));
            let ipa = self.translator.text_to_ipa(&respell(clause))?;
            // The port forgets to weaken an unstressed "con-" or "com-".
            let ipa = ipa.replace("kɒn", "kən").replace("kɒm", "kəm").replace("kɒŋ", "kəŋ");
            phonemes.push_str(
                without_language_flags(&ipa).split_whitespace().collect::<Vec<_>>().join(" ").as_str(),
            );
            phonemes.extend(mark);
            phonemes.push(' ');
        }
        let ends_sentence = phonemes.trim_end().ends_with(['.', '!', '?']);
        Ok(if ends_sentence { phonemes.trim_end() } else { &phonemes }.nfd().collect())
    }
}

/// The voice's own dictionary, and the English one, by which the other languages read the words that they have borrowed.
fn dictionaries_for(espeak_voice: &str) -> Result<Vec<&str>, UsageError> {
    let own = espeak_voice.split('-').next().unwrap_or_default();
    if !espeak_ng::has_bundled_language(own) {
        return Err(UsageError(format!(
            "Piper cannot speak {espeak_voice:?} here, since antenne has no dictionary for it, only for {}. Set \
             voice.base_url to a speech server that speaks it, or write one of those as `phonemiser` in its language.toml",
            espeak_ng::bundled_languages().join(", ")
        )));
    }
    Ok(if own == "en" { vec![own] } else { vec![own, "en"] })
}

fn unpack(assets: &Path, data: &Path, dictionaries: &[&str]) -> std::io::Result<()> {
    fs::create_dir_all(assets)?;
    let draft = tempfile::tempdir_in(assets)?;
    espeak_ng::install_bundled_languages(draft.path(), dictionaries)?;
    drop_other_languages(&draft.path().join("lang"), dictionaries)?;
    // Losing the race to another antenne is as good as winning it.
    fs::rename(draft.path(), data).or_else(|error| if data.is_dir() { Ok(()) } else { Err(error) })
}

/// The library reads every language's file several times for each clause, which took 15 ms.
fn drop_other_languages(folder: &Path, kept: &[&str]) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            drop_other_languages(&entry.path(), kept)?;
            let _still_in_use = fs::remove_dir(entry.path());
        } else if !entry
            .file_name()
            .to_string_lossy()
            .split('-')
            .next()
            .is_some_and(|code| kept.contains(&code))
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn respell(clause: &str) -> String {
    // The port drops the rest of a French word at an "î", which sounds like any "i".
    let clause = clause.replace('î', "i").replace('Î', "I");
    let respelt = |word: &str| {
        let bare = word.trim_end_matches(|c: char| !c.is_alphabetic());
        let known = RESPELLINGS.iter().find(|(written, _)| *written == bare.to_lowercase());
        known.map_or(word.to_owned(), |(_, spelt)| format!("{spelt}{}", &word[bare.len()..]))
    };
    clause.split_inclusive([' ', '-']).map(respelt).collect()
}

fn clauses(text: &str) -> Vec<&str> {
    let ends = text
        .match_indices(' ')
        .map(|(at, _)| at)
        .filter(|&at| text[..at].ends_with([',', ';', ':', '!', '?']));
    let mut start = 0;
    ends.chain([text.len()]).map(|end| text[std::mem::replace(&mut start, end)..end].trim()).collect()
}

/// espeak-ng wraps a borrowed word in `(en)…(fr)`.
fn without_language_flags(ipa: &str) -> String {
    ipa.split('(').map(|part| part.split_once(')').map_or(part, |(_, after)| after)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ports_known_misreadings_are_mended() {
        let assets = tempfile::tempdir().unwrap();
        let read = |voice, text| {
            Phonemiser::new(voice, assets.path()).unwrap().phonemes(text).unwrap().replace(['ˈ', 'ˌ'], "")
        };
        assert_eq!(read("en", "Opened, compare comet."), "əʊpənd, kəmpeə kɒmɪt.");
        assert_eq!(read("en", "recipes delays."), "ɹɛsɪpiːz dɪleɪz.");
        assert_eq!(read("fr", "chaîne, moyen."), "ʃɛn, mwajɛ̃.");
    }

    #[test]
    fn a_language_is_read_by_its_own_dictionary_or_refused() {
        let assets = tempfile::tempdir().unwrap();
        for (voice, text, sound) in
            [("es", "La noche.", "tʃe"), ("de", "Ich nicht.", "nɪ"), ("pt-br", "Boa noite.", "tʃ")]
        {
            let read = Phonemiser::new(voice, assets.path()).unwrap().phonemes(text).unwrap();
            assert!(read.replace(['ˈ', 'ˌ'], "").contains(sound), "{read}");
        }
        assert!(!assets.path().join(format!("espeak-ng-{DATA_VERSION}-only-de-en/es_dict")).exists());
        let refusal = Phonemiser::new("ka", assets.path()).err().unwrap();
        assert!(refusal.is::<UsageError>() && refusal.to_string().contains("voice.base_url"), "{refusal}");
    }
}
