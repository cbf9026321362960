//! The erasures that have been asked for and are not finished, so that a kill or a full disk only delays them.
//!
//! A request is an empty file for each of the viewer's names, with the id and that name in the file's own name.
//! An empty file can still be created on a disk that has no room for a byte.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::domain::{Person, ViewerId};

const FOR_GOOD: &str = "optout";
const ONCE: &str = "forget";
/// With its ending, a longer one would pass the 255 bytes that a file's name may have.
const MAX_STEM_BYTES: usize = 240;

#[derive(Clone, Debug, PartialEq)]
pub struct Erasure {
    pub person: Person,
    /// The viewer also opts out.
    pub for_good: bool,
}

#[derive(Clone)]
pub struct Requests(PathBuf);

impl Requests {
    pub fn in_folder(data_folder: &Path) -> Self {
        let folder = data_folder.join("erasing");
        let _storing_says_why = fs::create_dir_all(&folder);
        Self(folder)
    }

    pub fn store(&self, erasure: &Erasure) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        self.paths(erasure).try_for_each(|path| File::create(path).map(drop))
    }

    pub fn remove(&self, erasure: &Erasure) -> io::Result<()> {
        self.paths(erasure).filter(|path| path.exists()).try_for_each(fs::remove_file)
    }

    pub fn all(&self) -> Vec<Erasure> {
        let mut people: BTreeMap<(String, bool), Person> = BTreeMap::new();
        for path in fs::read_dir(&self.0).into_iter().flatten().flatten().map(|file| file.path()) {
            let stem = path.file_stem().and_then(|stem| URL_SAFE_NO_PAD.decode(stem.as_encoded_bytes()).ok());
            let text = String::from_utf8(stem.unwrap_or_default()).unwrap_or_default();
            let Some((id, name)) = text.split_once('\n') else { continue };
            let ids = Vec::from_iter((!id.is_empty()).then(|| ViewerId(id.to_owned())));
            let for_good = path.extension().is_some_and(|ending| ending == FOR_GOOD);
            people
                .entry((id.to_owned(), for_good))
                .or_default()
                .add(Person { ids, names: vec![name.to_owned()] });
        }
        people.into_iter().map(|((_, for_good), person)| Erasure { person, for_good }).collect()
    }

    fn paths(&self, erasure: &Erasure) -> impl Iterator<Item = PathBuf> {
        let id = erasure.person.ids.first().map_or("", |id| &id.0);
        let ending = if erasure.for_good { FOR_GOOD } else { ONCE };
        let stems =
            erasure.person.names.iter().map(move |name| URL_SAFE_NO_PAD.encode(format!("{id}\n{name}")));
        stems
            .filter(|stem| stem.len() <= MAX_STEM_BYTES)
            .map(move |stem| self.0.join(format!("{stem}.{ending}")))
    }
}
