//! Who has followed before, so that following again earns nothing. Only digests of their ids are kept.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::domain::ViewerId;
use crate::support::{digest, files};

/// Past this, the older half is forgotten.
const MAX_FOLLOWERS: usize = 200_000;

pub struct Followers {
    path: PathBuf,
    known: HashSet<u64>,
}

impl Followers {
    pub fn open(folder: &Path) -> Self {
        let path = folder.join("followers.bin");
        let bytes = fs::read(&path).unwrap_or_default();
        let (all, partial) = bytes.as_chunks();
        let kept = if all.len() >= MAX_FOLLOWERS { &all[all.len() - MAX_FOLLOWERS / 2..] } else { all };
        if kept.len() < all.len() || !partial.is_empty() {
            // Write errors are ignored in this file, because the journal already reports a failing disk.
            let _ = files::write_atomically(&path, kept.as_flattened());
        }
        Self { path, known: kept.iter().copied().map(u64::from_le_bytes).collect() }
    }

    /// Records a follow. Returns true if it is this viewer's first.
    pub fn is_new(&mut self, viewer: &ViewerId) -> bool {
        if self.known.len() >= MAX_FOLLOWERS {
            *self = Self::open(files::folder_of(&self.path));
        }
        let digest = digest(&viewer.0);
        let new = self.known.insert(digest);
        if new {
            let file = File::options().create(true).append(true).open(&self.path);
            let _ = file.and_then(|mut file| file.write_all(&digest.to_le_bytes()));
        }
        new
    }
}
