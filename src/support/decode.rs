//! Sound files, read from the disk a packet at a time.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::StandardTag;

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

    pub fn tags(&mut self) -> Tags {
        let mut tags = Tags::default();
        let mut metadata = self.format.metadata();
        while let Some(revision) = metadata.current() {
            let per_track = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
            for tag in revision.media.tags.iter().chain(per_track).filter_map(|tag| tag.std.as_ref()) {
                // Of two versions, the longer is the one that was not cut to fit an old tag format.
                let (field, text) = match tag {
                    StandardTag::TrackTitle(text) => (&mut tags.title, text),
                    StandardTag::Artist(text) => (&mut tags.artist, text),
                    StandardTag::Genre(text) => (&mut tags.genre, text),
                    StandardTag::Album(text)
                    | StandardTag::Mood(text)
                    | StandardTag::Comment(text)
                    | StandardTag::Description(text) => {
                        tags.other.extend(text.chars().take(200).chain([' ']));
                        continue;
                    }
                    _ => continue,
                };
                if text.len() > field.len() {
                    text.trim().clone_into(field);
                }
            }
            if metadata.pop().is_none() {
                break;
            }
        }
        tags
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
