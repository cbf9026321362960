//! SentencePiece's way of cutting words, for models with a quarter of a million tokens. The `tokenizers` crate keeps
//! such a vocabulary in 300 MB, and a sorted list takes 7.

use std::borrow::Cow;
use std::ops::Range;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

const WORD_START: char = '▁';
const LONGEST_PIECE: usize = 16;
/// The score of a character that no piece covers.
const UNKNOWN_SCORE: f32 = -30.0;

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    model: Model<'a>,
}

#[derive(Deserialize)]
struct Model<'a> {
    unk_id: u32,
    #[serde(borrow)]
    vocab: Vec<Entry<'a>>,
}

#[derive(Deserialize)]
struct Entry<'a>(#[serde(borrow)] Cow<'a, str>, f32);

struct Piece {
    /// Where it is in `Unigram::texts`.
    place: Range<u32>,
    token: u32,
    /// The logarithm of its frequency.
    score: f32,
}

pub struct Unigram {
    texts: String,
    /// In the order of their texts.
    pieces: Vec<Piece>,
    start: u32,
    end: u32,
    unknown: u32,
}

impl Unigram {
    /// `None` if this `tokenizer.json` is of another kind.
    pub fn read(json: &str) -> Option<Self> {
        let Model { unk_id, vocab } = serde_json::from_str::<File>(json).ok()?.model;
        let token_of = |text: &str| Some(vocab.iter().position(|entry| entry.0 == text)? as u32);
        let (start, end) = (token_of("<s>")?, token_of("</s>")?);
        // The control tokens have no score. They are left out, since a viewer's "<s>" is only text.
        let mut entries = Vec::from_iter((0..).zip(&vocab).filter(|(_, entry)| entry.1 != 0.0));
        entries.sort_unstable_by_key(|(_, entry)| &entry.0);
        let mut texts = String::new();
        let add = |(token, Entry(text, score)): (u32, &Entry)| {
            let from = texts.len() as u32;
            texts += text;
            Piece { place: from..texts.len() as u32, token, score: *score }
        };
        let pieces = entries.into_iter().map(add).collect();
        Some(Self { texts, pieces, start, end, unknown: unk_id })
    }

    pub fn tokens(&self, text: &str) -> Vec<u32> {
        let text: String = text.nfkc().collect();
        let words = text.split_whitespace().flat_map(|word| self.cut(&format!("{WORD_START}{word}")));
        let mut tokens = Vec::from_iter([self.start].into_iter().chain(words).chain([self.end]));
        tokens.dedup_by(|a, b| a == b && *a == self.unknown);
        tokens
    }

    /// The likeliest pieces that make up the word, by Viterbi's algorithm.
    fn cut(&self, word: &str) -> Vec<u32> {
        let bounds = Vec::from_iter(word.char_indices().map(|(at, _)| at).chain([word.len()]));
        // For each bound: the best score up to it, the bound where its last piece begins, and that piece's token.
        let mut best = vec![(0.0, 0, self.unknown)];
        for until in 1..bounds.len() {
            let known = (until.saturating_sub(LONGEST_PIECE)..until).filter_map(|from| {
                let piece = self.find(&word[bounds[from]..bounds[until]])?;
                Some((best[from].0 + piece.score, from, piece.token))
            });
            let unknown = (best[until - 1].0 + UNKNOWN_SCORE, until - 1, self.unknown);
            best.push(known.fold(unknown, |a, b| if b.0 > a.0 { b } else { a }));
        }
        let (mut tokens, mut at) = (Vec::new(), bounds.len() - 1);
        while at > 0 {
            tokens.push(best[at].2);
            at = best[at].1;
        }
        tokens.reverse();
        tokens
    }

    fn find(&self, text: &str) -> Option<&Piece> {
        let text_of = |piece: &Piece| &self.texts[piece.place.start as usize..piece.place.end as usize];
        self.pieces.binary_search_by_key(&text, text_of).ok().map(|at| &self.pieces[at])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::hub::Hub;

    #[tokio::test]
    async fn it_cuts_any_text_as_the_tokenizers_crate_does() {
        let repository = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
        let path = Hub::from_env().fetch(repository, "tokenizer.json").await.unwrap();
        let ours = Unigram::read(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let theirs = tokenizers::from_file(&path).unwrap();
        let pieces = Vec::from_iter(
            "chat|ons| | |L'été|œuf|?|ﬁn|\"|星星|𓀀|42|anticonstitutionnel|😂|e\u{301}".split('|'),
        );
        let mut rng = fastrand::Rng::with_seed(17);
        for _ in 0..300 {
            let text: String = (0..rng.usize(1..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let expected = theirs.encode(text.as_str(), &Default::default()).wait().unwrap();
            assert_eq!(ours.tokens(&text), expected[0].ids(), "{text}");
        }
        assert_eq!(ours.tokens("</s>").iter().filter(|token| **token == ours.end).count(), 1);
    }
}
