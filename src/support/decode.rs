//! Sound files, read from the disk a packet at a time.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use lofty::config::ParseOptions;
use lofty::prelude::{ItemKey, TaggedFileExt};
use lofty::probe::Probe;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

/// A few bad packets are skipped. More than this many in a row end the track.
const MAX_BAD_PACKETS: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Tags {
    pub title: String,
    pub artist: String,
    pub genre: String,
    /// Album, mood and comments.
    pub other: String,
}

impl Tags {
    /// A file whose tags cannot be read has none.
    pub fn read(path: &Path) -> Self {
        let options = ParseOptions::new().read_properties(false).read_cover_art(false);
        let file = Probe::open(path)
            .ok()
            .and_then(|probe| probe.options(options).guess_file_type().ok()?.read().ok());
        let texts = |key: ItemKey| {
            file.iter().flat_map(|file| file.tags()).filter_map(move |tag| tag.get_string(key))
        };
        // Of two versions, the longer is the one that was not cut to fit an old tag format.
        let longest =
            |key| texts(key).map(str::trim).max_by_key(|text| text.len()).unwrap_or_default().to_owned();
        let other = [ItemKey::AlbumTitle, ItemKey::Mood, ItemKey::Comment, ItemKey::Description]
            .into_iter()
            .flat_map(texts);
        Self {
            title: longest(ItemKey::TrackTitle),
            artist: longest(ItemKey::TrackArtist),
            genre: longest(ItemKey::Genre),
            other: other.flat_map(|text| text.chars().take(200).chain([' '])).collect(),
        }
    }
}

pub struct Decoder {
    format: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
}

impl Decoder {
    pub fn open(path: &Path) -> Result<Self> {
        let stream = MediaSourceStream::new(Box::new(File::open(path)?), Default::default());
        let format = symphonia::default::get_probe().probe(
            &Hint::new(),
            stream,
            Default::default(),
            Default::default(),
        );
        let format = format.map_err(|_| anyhow!("it is damaged, or not a sound file"))?;
        let track = format.default_track(TrackType::Audio).context("it holds no sound")?;
        let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
        let codec = parameters.and_then(|parameters| {
            symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()).ok()
        });
        Ok(Self {
            track: track.id,
            codec: codec.context("its codec is not supported; convert it to MP3 or FLAC")?,
            format,
        })
    }
}

impl Iterator for Decoder {
    /// Mono samples, and their rate.
    type Item = (Vec<f32>, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let mut bad_packets = 0;
        loop {
            let packet = self.format.next_packet().ok()??;
            if packet.track_id != self.track {
                continue;
            }
            let sound = match self.codec.decode(&packet) {
                Ok(sound) => sound,
                Err(Error::DecodeError(_)) if bad_packets < MAX_BAD_PACKETS => {
                    bad_packets += 1;
                    continue;
                }
                Err(_) => return None,
            };
            let mut samples = vec![0.0f32; sound.samples_interleaved()];
            sound.copy_to_slice_interleaved(&mut samples);
            let mono = samples
                .chunks(sound.spec().channels().count().max(1))
                .map(|frame| frame.iter().sum::<f32>() / frame.len() as f32);
            return Some((
                mono.map(|sample| if sample.is_finite() { sample } else { 0.0 }).collect(),
                sound.spec().rate(),
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
        [name, &(body.len() as u32).to_le_bytes()[..], body].concat()
    }

    #[test]
    fn a_wav_files_title_is_read_from_either_kind_of_tag() {
        let format = chunk(b"fmt ", &[1, 0, 1, 0, 0x40, 0x1f, 0, 0, 0x80, 0x3e, 0, 0, 2, 0, 16, 0]);
        let info = chunk(b"LIST", &[b"INFO", &chunk(b"INAM", b"Low Tides\0")[..]].concat());
        let id3 = chunk(b"id3 ", b"ID3\x03\0\0\0\0\0\x14TIT2\0\0\0\x0a\0\0\0Low Tides");
        for tag in [info, id3] {
            let file = tempfile::NamedTempFile::new().unwrap();
            let body = [b"WAVE", &format[..], &chunk(b"data", &[0; 64]), &tag].concat();
            std::fs::write(&file, chunk(b"RIFF", &body)).unwrap();
            assert_eq!(Tags::read(file.path()).title, "Low Tides");
        }
    }
}
