//! Helpers to read, write and find files.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Reads a text file as people's editors save it, in any encoding and with any line ending.
pub fn read_text(path: &Path, max_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} KiB; shorten it",
            max_bytes / 1024
        )));
    }
    let text = decode_text(&bytes);
    if text.contains('\0') {
        return Err(io::Error::other("it is not a text file; save it as UTF-8 text"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Replaces a file whole or not at all. On Unix the new file is readable by its owner alone.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder_of(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// On Unix, only its owner can enter it. Elsewhere, the user's own data folder is private already.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Whether this is the half-written copy that replacing a file goes through.
pub fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tmp"))
}

/// Deletes the drafts that a killed program left behind. They may hold what has been erased since.
pub fn remove_drafts(folder: &Path) {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    for draft in paths.filter(|path| is_draft(path)) {
        let _not_a_file = fs::remove_file(draft);
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn is_older_than(path: &Path, age: std::time::Duration) -> bool {
    path.metadata()
        .and_then(|file| file.modified())
        .is_ok_and(|at| at.elapsed().is_ok_and(|since| since > age))
}

/// A bitmap's format, by its first bytes.
pub fn picture_format(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xFF, 0xD8, 0xFF, ..] => "jpeg",
        [b'G', b'I', b'F', b'8', ..] => "gif",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
        _ => return None,
    })
}

/// Finds `relative` under `folder`, whatever the letter case of its parts.
pub fn find_ignoring_case(folder: &Path, relative: &str) -> Option<PathBuf> {
    relative.split('/').try_fold(folder.to_owned(), |folder, part| {
        let exact = folder.join(part);
        if exact.exists() {
            return Some(exact);
        }
        fs::read_dir(folder)
            .ok()?
            .flatten()
            .find(|entry| entry.file_name().eq_ignore_ascii_case(part))
            .map(|entry| entry.path())
    })
}

/// `path`, or `name-2.ext` and so on if a file or its subtitles (`.srt`) have that name already.
pub fn unused_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let numbered = (2u32..).map(|number| path.with_file_name(format!("{stem}-{number}.{extension}")));
    std::iter::once(path.to_owned())
        .chain(numbered)
        .find(|name| !name.exists() && !name.with_extension("srt").exists())
        .unwrap_or_default()
}
