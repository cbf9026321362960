//! A tale's file, and the record beside it of what is source, what was generated, and what was edited.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::support::files;

const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    /// What the orchestrator was given. No character wrote any of it.
    pub given: Given,
    pub lines: Vec<Line>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Given {
    pub source: Option<String>,
    pub context: String,
    pub opening: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Line {
    pub round: u32,
    pub character: String,
    pub service: String,
    pub at: jiff::Timestamp,
    /// As the character wrote it. It never changes.
    pub generated: String,
    pub edits: Vec<Edit>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Edit {
    pub text: String,
    pub reason: String,
    pub at: jiff::Timestamp,
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Tour {} — {} : {}",
            self.round,
            self.character,
            self.edits.last().map_or(&self.generated, |edit| &edit.text)
        )
    }
}

impl Record {
    pub const FORMAT: u32 = 1;

    pub fn path_beside(tale: &Path) -> PathBuf {
        tale.with_added_extension("provenance.json")
    }

    fn text(&self) -> String {
        self.given
            .source
            .iter()
            .chain([&self.given.context])
            .cloned()
            .chain(self.lines.iter().map(Line::to_string))
            .collect::<Vec<_>>()
            .join("\n\n")
            + "\n"
    }

    /// Refuses a tale that was changed by hand, since writing it again would lose that change.
    pub fn load(tale: &Path) -> Result<Self> {
        let path = Self::path_beside(tale);
        let text = files::read_text(&path, MAX_BYTES).with_context(|| {
            format!("cannot read {}, which `antenne story` writes beside its tale", path.display())
        })?;
        let record: Self =
            serde_json::from_str(&text).with_context(|| format!("{} is damaged", path.display()))?;
        ensure!(
            record.format <= Self::FORMAT,
            "{} comes from a newer antenne; update this one",
            path.display()
        );
        let written = files::read_text(tale, MAX_BYTES).unwrap_or_else(|_| record.text());
        ensure!(
            written.split_whitespace().eq(record.text().split_whitespace()),
            "{} has been changed by hand, and this would undo that; move it aside first",
            tale.display()
        );
        Ok(record)
    }

    /// Writes the tale and its record. Both are complete on the disk before either replaces an older file.
    pub fn save(&self, tale: &Path) -> Result<()> {
        let draft = |bytes: &[u8]| {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            let mut file = builder.tempfile_in(files::folder_of(tale))?;
            file.write_all(bytes).and_then(|()| file.as_file().sync_all()).map(|()| file)
        };
        let write = || {
            let text = draft(self.text().as_bytes())?;
            let record = draft(&serde_json::to_vec_pretty(self)?)?;
            record.persist(Self::path_beside(tale))?;
            text.persist(tale)?;
            anyhow::Ok(())
        };
        write().with_context(|| format!("cannot write {}", tale.display()))
    }
}
