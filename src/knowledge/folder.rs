//! Lists the files of `knowledge/`, within its limits.

use std::io;
use std::path::{Path, PathBuf};

use crate::support::files;

const MAX_BYTES: u64 = 20 << 20;
const MAX_ENTRIES: usize = 5000;
const MARKDOWN: [&str; 2] = ["md", "markdown"];
const PLAIN: [&str; 2] = ["txt", "text"];
/// Files that were surely meant to be read. Others, such as a guide's pictures, are passed over in silence.
const DOCUMENTS: [&str; 12] =
    ["pdf", "doc", "docx", "odt", "rtf", "pages", "html", "htm", "epub", "csv", "xlsx", "json"];

#[derive(Debug, Default, PartialEq)]
pub struct Listing {
    pub(super) files: Vec<ListedFile>,
    /// Why each other file is left out.
    pub(super) left_out: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(super) struct ListedFile {
    /// Its path within the folder.
    pub name: String,
    /// Changes when the file does.
    pub stamp: String,
    path: PathBuf,
    bytes: u64,
}

impl Listing {
    pub fn of(folder: &Path) -> Self {
        let mut listing = Self::default();
        let mut paths = vec![folder.to_owned()];
        for _ in 0..MAX_ENTRIES {
            let Some(path) = paths.pop() else { break };
            let Ok(metadata) = path.metadata() else { continue };
            let name = path.strip_prefix(folder).unwrap_or(&path).display().to_string();
            if metadata.is_dir() {
                let entries = path.read_dir().into_iter().flatten().flatten();
                // Editors keep their drafts and locks under such names.
                let visible =
                    entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '~']));
                paths.extend(visible.map(|entry| entry.path()));
            } else if files::has_extension(&path, &DOCUMENTS) {
                listing.left_out.push(format!("{name}: save it as text (.txt) or Markdown (.md)"));
            } else if metadata.is_file()
                && (path.extension().is_none() || files::has_extension(&path, &[MARKDOWN, PLAIN].concat()))
            {
                let stamp = format!("{} {:?}", metadata.len(), metadata.modified().ok());
                listing.files.push(ListedFile { name, stamp, path, bytes: metadata.len() });
            }
        }
        if !paths.is_empty() {
            listing.left_out.push(format!("the files past the first {MAX_ENTRIES}: join some of them"));
        }
        listing.keep_within_the_limit();
        listing.left_out.sort();
        listing
    }

    /// The same listing, less the files at `paths`.
    pub fn without(mut self, paths: &[PathBuf]) -> Self {
        self.files.retain(|file| !paths.contains(&file.path));
        self
    }

    /// The largest files are the ones left out, so that one huge file does not cost all the others.
    fn keep_within_the_limit(&mut self) {
        self.files.sort_by(|a, b| (a.bytes, &a.name).cmp(&(b.bytes, &b.name)));
        let mut total = 0;
        let is_too_much = |file: &mut ListedFile| {
            total += file.bytes;
            total > MAX_BYTES
        };
        for file in self.files.extract_if(.., is_too_much) {
            self.left_out.push(format!(
                "{}: the folder may hold {} MB in all; shorten it",
                file.name,
                MAX_BYTES >> 20
            ));
        }
    }
}

impl ListedFile {
    pub fn read(&self) -> io::Result<String> {
        files::read_text(&self.path, MAX_BYTES)
    }

    pub fn is_markdown(&self) -> bool {
        files::has_extension(&self.path, &MARKDOWN)
    }

    pub fn title(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ")
    }
}
