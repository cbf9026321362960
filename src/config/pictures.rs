//! Picture files for the stage, recognised by what they hold rather than by their names.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::UsageError;
use crate::support::digest;
use crate::support::files;

const EXTENSIONS: [&str; 7] = ["png", "apng", "gif", "webp", "svg", "jpg", "jpeg"];
pub const MAX_BYTES: u64 = 20 << 20;
const MAX_FILES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Shipped(&'static [u8]),
    File(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Changes whenever the picture does, so that a browser may cache it for good.
    pub id: String,
    pub media_type: String,
    pub content: Content,
}

impl Picture {
    pub fn shipped_svg(bytes: &'static [u8]) -> Self {
        Self {
            id: format!("{:x}", digest(&String::from_utf8_lossy(bytes))),
            media_type: "image/svg+xml".to_owned(),
            content: Content::Shipped(bytes),
        }
    }

    pub fn open(path: &Path) -> Result<Self, UsageError> {
        let refuse = |why: &dyn std::fmt::Display| UsageError(format!("{}: {why}", path.display()));
        let mut start = Vec::new();
        let metadata = fs::metadata(path).map_err(|error| refuse(&error))?;
        File::open(path)
            .and_then(|file| file.take(8192).read_to_end(&mut start))
            .map_err(|error| refuse(&error))?;
        if metadata.len() > MAX_BYTES {
            return Err(refuse(&format!("it is larger than {} MiB; export it smaller", MAX_BYTES >> 20)));
        }
        let is_svg = || encoding_rs::UTF_8.decode(&start).0.contains("<svg");
        let format = files::picture_format(&start).or_else(|| is_svg().then_some("svg+xml"));
        let format = format
            .ok_or_else(|| refuse(&"it is not a PNG, GIF, WebP, JPEG or SVG picture; export it again"))?;
        Ok(Self::of_file(path, &metadata, format!("image/{format}")))
    }

    pub(super) fn of_file(path: &Path, metadata: &fs::Metadata, media_type: String) -> Self {
        let id = digest(&format!("{path:?} {:?} {}", metadata.modified().ok(), metadata.len()));
        Self { id: format!("{id:x}"), media_type, content: Content::File(path.to_owned()) }
    }
}

/// What a folder holds, in order, without the hidden files that systems leave there.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let visible = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<PathBuf> = visible.take(MAX_FILES).map(|entry| entry.path()).collect();
    paths.sort_by_key(|path| path.to_string_lossy().to_lowercase());
    paths
}

pub fn pictures_in(folder: &Path) -> Vec<PathBuf> {
    let is_picture = |path: &PathBuf| path.is_file() && files::has_extension(path, &EXTENSIONS);
    entries(folder).into_iter().filter(is_picture).collect()
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
