//! Takes a character card out of its file: plain JSON, a PNG that carries it, or a CHARX archive.

use std::io::{Cursor, Read};

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};
use serde_json::Value;
use zip::ZipArchive;

use crate::support::files;

const MAX_JSON_BYTES: u64 = 8 << 20;
/// The keywords of the PNG chunks that may hold a card, the newer format first.
const KEYWORDS: [&str; 2] = ["ccv3", "chara"];
const NO_CARD_IN_THE_PICTURE: &str = "this picture holds no character card. Chat apps and picture editors strip it, so \
    use the original PNG, or export the card as JSON";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub struct Container<'a> {
    /// The card's fields, whatever its version.
    pub card: Value,
    bytes: &'a [u8],
    archive: Option<ZipArchive<Cursor<&'a [u8]>>>,
}

impl<'a> Container<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let format = files::picture_format(bytes);
        // Some programs put the archive behind a JPEG, so that it shows as a picture.
        let mut archive = ZipArchive::new(Cursor::new(bytes)).ok().filter(|_| format != Some("png"));
        let json = match (&mut archive, format) {
            (Some(archive), _) => unpack(archive, "card.json", MAX_JSON_BYTES)
                .ok_or("this archive has no card.json of at most 8 MiB, so it is no CHARX card")?,
            (None, Some("png")) => in_png(bytes)?,
            (None, Some(_)) => return Err(NO_CARD_IN_THE_PICTURE.to_owned()),
            (None, None) => bytes.to_vec(),
        };
        if json.len() as u64 > MAX_JSON_BYTES {
            return Err("its text is larger than 8 MiB; shorten its lorebook".to_owned());
        }
        let mut whole: Value = serde_json::from_str(&files::decode_text(&json)).map_err(
            |_| "it is not a character card, or it is damaged; export the card as PNG, JSON or CHARX",
        )?;
        let card = if whole["data"].is_object() { whole["data"].take() } else { whole };
        Ok(Self { card, bytes, archive })
    }

    /// The picture that the card came in, if it did.
    pub fn own_picture(&self) -> Option<Vec<u8>> {
        (files::picture_format(self.bytes) == Some("png")).then(|| self.bytes.to_vec())
    }

    /// The file at one of the card's addresses. One on the web is never fetched.
    pub fn asset(&mut self, address: &str, max_bytes: u64) -> Option<Vec<u8>> {
        let bytes = match address.split_once(':')? {
            ("ccdefault", _) => self.own_picture(),
            // The first spelling is the standard's.
            ("embeded" | "embedded", path) => {
                unpack(self.archive.as_mut()?, path.trim_start_matches('/'), max_bytes)
            }
            ("data", rest) => BASE64.decode(rest.split_once(";base64,")?.1).ok(),
            _ => None,
        };
        bytes.filter(|bytes| bytes.len() as u64 <= max_bytes)
    }
}

fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, path: &str, max_bytes: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.by_name(path).ok()?.take(max_bytes + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 <= max_bytes).then_some(bytes)
}

fn in_png(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let damaged = |_| "this PNG is damaged; download it again".to_owned();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
    // The card stands after the pixels, which this skips.
    reader.finish().map_err(damaged)?;
    let chunks = &reader.info().uncompressed_latin1_text;
    let named = |keyword: &&str| chunks.iter().find(|chunk| chunk.keyword.eq_ignore_ascii_case(keyword));
    let mut cards =
        KEYWORDS.iter().filter_map(named).filter_map(|chunk| BASE64.decode(chunk.text.trim()).ok());
    cards.next().ok_or(NO_CARD_IN_THE_PICTURE.to_owned())
}
