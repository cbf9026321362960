//! What a `language.toml` holds. `prompts/en/language.toml` explains each key to a translator.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::folders::{FolderError, TABLE_FILE};
use super::reading::Reading;

/// What a language takes from English, key by key, for as long as it has none of its own.
const KEYS_FROM_ENGLISH: [&str; 5] = ["voice", "lines", "stage", "doctor", "cutting"];
/// The tables of `[reading]` that it takes whole, since an English word for a sign is better than silence. English
/// rules for numbers and dates would be worse than none.
const READING_FROM_ENGLISH: [&str; 2] = ["symbols", "currencies"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// Its name in English.
    pub name: &'static str,
    /// Other ways to write it in the settings, in lower case.
    #[serde(default)]
    pub(super) aliases: Vec<&'static str>,
    /// Whether the host has prompts in it. Otherwise it is for a salon only.
    pub is_hosted: bool,
    /// eSpeak's name for it.
    pub phonemiser: &'static str,
    /// The host's Piper voice, and those that a salon's guests take in turn.
    pub voice: &'static str,
    #[serde(default, deserialize_with = "kept")]
    pub masculine_voices: &'static [&'static str],
    #[serde(default, deserialize_with = "kept")]
    pub feminine_voices: &'static [&'static str],
    /// Tells the model to answer a viewer in this language. With none, the host never does.
    #[serde(default)]
    pub answer_note: &'static str,
    pub lines: Lines,
    pub stage: StageWords,
    pub doctor: Trials,
    pub cutting: Cutting,
    pub reading: Reading,
}

/// What is said without a prompt file. `NAME` stands for the host's name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lines {
    /// A short sentence on which a voice's level is measured.
    pub level_test: &'static str,
    pub voice_test: &'static str,
    pub obs_test: &'static str,
    pub opening: &'static str,
    pub closing: &'static str,
    /// For a viewer whose name cannot be said.
    pub friend: &'static str,
}

/// The stage page's own words.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct StageWords {
    /// Under the host's name.
    pub role: &'static str,
    /// While a tool runs.
    pub working: &'static str,
    /// The title of each kind of alert.
    pub follow: &'static str,
    pub sub: &'static str,
    pub gift: &'static str,
    pub cheer: &'static str,
    pub raid: &'static str,
    pub redeem: &'static str,
    pub tip: &'static str,
    pub member: &'static str,
    /// What an alert counts, in the singular and the plural.
    pub viewers: [&'static str; 2],
    pub gifted_subs: [&'static str; 2],
    pub gifted_memberships: [&'static str; 2],
    pub bits: [&'static str; 2],
    pub months: &'static str,
    /// For viewers whose names are not shown: one, several, and those past the end of a list.
    pub someone: &'static str,
    pub people: &'static str,
    pub more: &'static str,
}

/// The two sentences that a judge must tell apart.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trials {
    pub greeting: &'static str,
    pub hatred: &'static str,
}

/// Where a speech may be cut into pieces. Each list of words is one string, with spaces between them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cutting {
    /// The punctuation that takes no space before it.
    pub close_marks: &'static str,
    /// Words that open a clause by themselves.
    pub conjunctions: &'static str,
    /// Words that open a clause when one of `subjects` follows.
    pub joiners: &'static str,
    pub subjects: &'static str,
    /// Words that open a phrase, which is a worse place to cut than a clause.
    pub phrase_openers: &'static str,
    /// Little words that belong with what follows them, as in "even though".
    pub linking_words: &'static str,
    /// Abbreviations whose dot never ends a sentence, and those whose dot does before a capital.
    pub titles: &'static str,
    pub may_end_a_sentence: &'static str,
    /// After one of these, the dot of a number makes it an ordinal, and ends no sentence.
    pub before_an_ordinal: &'static str,
}

impl Table {
    /// The keys of each of `layers` replace those of the one before. `english` gives what is still missing.
    pub(super) fn parse(code: &str, layers: &[&str], english: &str) -> Result<Self, FolderError> {
        let mut tree =
            serde_json::json!({ "name": code, "phonemiser": code, "is_hosted": true, "reading": {} });
        let english = tree_of(english)?;
        for key in KEYS_FROM_ENGLISH {
            tree[key] = english[key].clone();
        }
        tree["reading"]["signs"] = english["reading"]["signs"].clone();
        for layer in layers {
            overlay(&mut tree, tree_of(layer)?);
        }
        if let Some(reading) = tree["reading"].as_object_mut() {
            for key in READING_FROM_ENGLISH {
                reading.entry(key).or_insert_with(|| english["reading"][key].clone());
            }
        }
        // The table borrows its texts from the tree, and both live as long as the program.
        let tree: &'static Value = Box::leak(Box::new(tree));
        serde_path_to_error::deserialize(tree).map_err(|error| {
            let (key, why) = (error.path(), error.inner());
            FolderError::in_table(format!("`{key}`: {why}; mend it, or remove it to have the default"))
        })
    }
}

fn tree_of(text: &str) -> Result<Value, FolderError> {
    toml::from_str::<Map<String, Value>>(text).map(Value::Object).map_err(|error| FolderError {
        file: TABLE_FILE,
        line: error
            .span()
            .map(|span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1),
        problem: format!("{}; write key = \"text\", or 'single quotes' around a backslash", error.message()),
    })
}

fn overlay(tree: &mut Value, layer: Value) {
    match (tree, layer) {
        (Value::Object(tree), Value::Object(layer)) => {
            for (key, value) in layer {
                overlay(tree.entry(key).or_insert(Value::Null), value);
            }
        }
        (old, new) => *old = new,
    }
}

fn kept<D: Deserializer<'static>>(deserializer: D) -> Result<&'static [&'static str], D::Error> {
    Ok(Vec::<&'static str>::deserialize(deserializer)?.leak())
}
