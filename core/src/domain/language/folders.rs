//! Where the languages come from: the folders that are compiled in, and the streamer's own.

use std::sync::OnceLock;

use super::table::Table;
use super::word_file;

pub const TABLE_FILE: &str = "language.toml";
pub const WORDS_FILE: &str = "words.txt";

/// Each language's code, `language.toml` and `words.txt`, as `build.rs` lists them. English is first.
const SHIPPED: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

static SHIPPED_TABLES: [OnceLock<Table>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];
static OWN: OnceLock<Vec<OwnFolder>> = OnceLock::new();

/// A language's files beside the settings, checked. For a shipped language, they add to the shipped ones.
pub struct OwnFolder {
    code: &'static str,
    table: Option<Table>,
    words: &'static str,
}

#[derive(Debug, PartialEq, Eq)]
pub struct FolderError {
    pub file: &'static str,
    /// `None` when the problem names a key instead.
    pub line: Option<usize>,
    pub problem: String,
}

impl OwnFolder {
    /// The texts are kept for as long as the program runs, so this is not for files that are read again and again.
    pub fn read(code: &str, table: Option<&str>, words: &str) -> Result<Self, FolderError> {
        let code: &'static str = code.to_owned().leak();
        let shipped = shipped_place(code).map(|at| SHIPPED[at].1);
        let read_table = |own: &str| {
            let table = Table::parse(code, &Vec::from_iter(shipped.into_iter().chain([own])), SHIPPED[0].1)?;
            table.reading.check().map_err(FolderError::in_table)?;
            Ok(table)
        };
        let table = table.map(read_table).transpose()?;
        if table.is_none() && shipped.is_none() {
            return Err(FolderError::in_table("it is missing; an empty one will do".to_owned()));
        }
        word_file::check(words, SHIPPED[0].2)?;
        Ok(Self { code, table, words: words.to_owned().leak() })
    }

    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }
}

impl FolderError {
    pub(super) fn in_table(problem: String) -> Self {
        Self { file: TABLE_FILE, line: None, problem }
    }
}

/// Adds the streamer's own folders. Only the first call that succeeds counts, and it must come before the first use of
/// a list of words, since the lists are merged only once.
pub fn register<E>(read: impl FnOnce() -> Result<Vec<OwnFolder>, E>) -> Result<(), E> {
    if OWN.get().is_none() {
        let _first_wins = OWN.set(read()?);
    }
    Ok(())
}

fn own() -> &'static [OwnFolder] {
    OWN.get().map_or(&[], Vec::as_slice)
}

fn shipped_place(code: &str) -> Option<usize> {
    SHIPPED.iter().position(|(shipped, ..)| *shipped == code)
}

pub(super) fn is_shipped(code: &str) -> bool {
    shipped_place(code).is_some()
}

pub(super) fn codes() -> impl Iterator<Item = &'static str> {
    let added = own().iter().map(|folder| folder.code).filter(|code| !is_shipped(code));
    SHIPPED.iter().map(|(code, ..)| *code).chain(added)
}

pub(super) fn table(code: &'static str) -> &'static Table {
    if let Some(table) = own().iter().find(|folder| folder.code == code).and_then(OwnFolder::table) {
        return table;
    }
    let at = shipped_place(code).unwrap_or_default();
    #[allow(clippy::expect_used, reason = "the file is compiled in, and the tests load it")]
    SHIPPED_TABLES[at]
        .get_or_init(|| Table::parse(code, &[SHIPPED[at].1], SHIPPED[0].1).expect("a valid language.toml"))
}

/// Every `words.txt` with its language's code, the English one first.
pub(super) fn word_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let shipped = SHIPPED.iter().map(|(code, _, words)| (*code, *words));
    shipped.chain(own().iter().map(|folder| (folder.code, folder.words)))
}
